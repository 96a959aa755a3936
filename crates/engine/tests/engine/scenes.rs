//! Models and helpers that several tests share.

use mechanica_engine::{
    Environment, Material, Member, MemberId, Model, ModelBuilder, Motor, Mount, Node, NodeId, Settings, Solver,
    Support, Wheel, WheelId, World,
};
use proptest::test_runner::{Config, RngSeed};

pub const GRAVITY: f64 = 9.81;
pub const SOLVERS: [Solver; 3] = [Solver::Direct, Solver::Classic, Solver::GaussSeidel];

/// `PROPTEST_CASES` in the environment overrides the count.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

pub fn settings(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    change(&mut settings);
    settings
}

pub fn start(builder: &ModelBuilder, solver: Solver) -> World {
    World::new(&builder.build().unwrap(), settings(|settings| settings.solver = solver)).unwrap()
}

pub fn run(world: &mut World, seconds: f64) {
    (0..(seconds * world.settings().frame_rate).round() as usize).for_each(|_| world.step().unwrap());
}

pub fn settle(model: &Model) -> World {
    let mut world = World::new(model, settings(|settings| settings.settle = true)).unwrap();
    while !world.is_settled() {
        assert!(world.time() < 30.0, "it did not settle");
        world.step().unwrap();
    }
    world
}

pub fn weightless() -> ModelBuilder {
    let (mut builder, mut environment) = (ModelBuilder::new(), Environment::default());
    environment.gravity = 0.0;
    builder.set_environment(environment);
    builder
}

pub fn pin(position: [f64; 2]) -> Node {
    Node::at(position).supported(Support::Pin)
}

pub fn thrown(position: [f64; 2], velocity: [f64; 2], mass: f64) -> Node {
    let mut node = Node::at(position).with_mass(mass);
    node.velocity = velocity;
    node
}

/// A massless bar with this EA, N.
pub fn bar(rigidity: f64) -> Material {
    Material::new(rigidity, 1.0)
}

pub fn cable(rigidity: f64) -> Material {
    let mut material = bar(rigidity);
    material.cable = true;
    material
}

/// Joins each node to the two before it, which makes a strip of triangles.
pub fn add_strip(builder: &mut ModelBuilder, nodes: &[NodeId], material: Material) -> Vec<MemberId> {
    let pairs =
        (1..nodes.len()).flat_map(|far| (far.saturating_sub(2)..far).map(move |near| [nodes[near], nodes[far]]));
    pairs.map(|ends| builder.add_member(format!("{ends:?}"), Member::new(ends, material))).collect()
}

pub fn driven_wheel(node: NodeId, mount: MemberId, throttle: f64) -> Wheel {
    let mut wheel = Wheel::new(node, 0.0325, 0.05);
    (wheel.motor, wheel.mount, wheel.throttle) = (Some(Motor::tt()), Some(Mount::Member(mount)), throttle);
    wheel
}

/// A 15 cm cart at full throttle, standing on y = 0 with its rear axle at x = 0. Returns (rear, front).
pub fn add_cart(builder: &mut ModelBuilder) -> ([NodeId; 2], [WheelId; 2]) {
    let axles =
        [("rear", 0.0), ("front", 0.15)].map(|(name, x)| builder.add_node(name, Node::at([x, 0.0325]).with_mass(0.2)));
    let chassis = builder.add_member("chassis", Member::new(axles, Material::pine()));
    (axles, axles.map(|axle| builder.add_wheel(format!("wheel {axle:?}"), driven_wheel(axle, chassis, 1.0))))
}
