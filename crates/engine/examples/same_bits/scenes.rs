//! Scenes that use every kind of part, and every solver. They are built with plain arithmetic, since the standard library's
//! trigonometry differs from one platform to the next.

use super::workshop::workshop;
use mechanica_engine::control::*;
use mechanica_engine::*;

pub const FRAMES: usize = 120;

pub struct Scene {
    pub name: &'static str,
    pub world: World,
    pub controller: Box<dyn Controller + Send>,
}

pub fn scenes() -> Result<Vec<Scene>, Error> {
    let (plain, coarse) = (Settings::default(), Settings::default().with_substeps(5));
    let whole = plain.with_breakage(false);
    Ok(vec![
        Scene::new("workshop", &workshop(), whole.with_ledger(true))?,
        Scene::new("workshop, classic", &workshop(), whole.with_solver(Solver::Classic))?,
        Scene::new("workshop, gauss-seidel", &workshop(), whole.with_solver(Solver::GaussSeidel))?,
        Scene::new("bridge", &bridge(), plain)?,
        Scene::new("bridge, peaks", &bridge(), coarse.with_peak_breakage(true).with_ledger(true))?,
        Scene::new("portal", &portal(), coarse.with_ledger(true))?,
        Scene::new("portal, settling", &portal(), coarse.with_settle(true))?,
        Scene::new("pile", &pile(), plain.with_substeps(1))?,
        crane("crane", plain.with_ledger(true))?,
        crane("crane, to an accuracy", plain.with_accuracy(1e-4))?,
        Scene::new("workshop, capped", &workshop(), whole.with_accuracy(1e-3).with_most_substeps(40))?,
        robot(plain)?,
    ])
}

impl Scene {
    fn new(name: &'static str, builder: &ModelBuilder, settings: Settings) -> Result<Self, Error> {
        Ok(Self {
            name,
            world: World::new(&builder.build()?, settings)?,
            controller: Box::new(TimedCommands::default()),
        })
    }
}

fn on_ground<const N: usize>(outline: [[f64; 2]; N]) -> ModelBuilder {
    let mut builder = ModelBuilder::new();
    builder.add_terrain(outline);
    builder
}

fn pinned(position: [f64; 2]) -> Node {
    Node::at(position).supported(Support::Pin)
}

/// A truss takes a rising load until it breaks, and falls into a ditch.
fn bridge() -> ModelBuilder {
    let mut builder = on_ground([[-1.0, -0.1], [0.4, -0.3], [2.0, -0.1]]);
    let kit = Environment::kit();
    builder.set_environment(kit.with_gravity_ramp(1.0).with_kit(kit.kit.with_roller_travel(0.02)));
    let mut nodes = Vec::new();
    for index in 0..=8 {
        let node = Node::at([0.1 * f64::from(index), 0.12 * f64::from(index % 2)]);
        let node = match index {
            0 => node.supported(Support::Pin),
            4 => node.with_mass(8.0),
            8 => node.supported(Support::RollerX),
            _ => node.with_mass(0.05),
        };
        let node = builder.add_node(format!("node {index}"), node);
        for (back, &other) in nodes.iter().rev().take(2).enumerate() {
            builder.add_member(format!("bar {index}.{back}"), Member::new([other, node], Material::balsa()));
        }
        nodes.push(node);
    }
    builder
}

/// A frame of warm, bowed beams stands on a foot that sinks. A ball lands on it, and it yields.
fn portal() -> ModelBuilder {
    let mut builder = on_ground([[-20.0, -0.5], [20.0, -0.5]]);
    builder.set_environment(Environment::default().with_gravity_ramp(0.2));
    let steel = Material::new(200e9, 1.0).with_section(Section::Rectangle { width: 0.04, depth: 0.015 });
    let steel = steel.with_density(7850.0).with_expansion(1.2e-5).with_plastic_moment(200.0);
    let corners = [
        ("left foot", Node::at([0.0, 0.0]).supported(Support::Fixed)),
        ("left knee", Node::at([0.0, 1.0]).with_force([40.0, 0.0])),
        ("right knee", Node::at([2.0, 1.0]).with_moment(10.0)),
        ("right foot", pinned([2.0, 0.0]).with_settlement([0.0, -0.01])),
    ];
    let [a, b, c, d] = corners.map(|(name, node)| builder.add_node(name, node));
    let bending = Bending::default().with_elements(4);
    builder.add_member("left post", Member::new([a, b], steel).with_bending(bending.with_bow(0.002)));
    builder.add_member("right post", Member::new([d, c], steel).with_bending(bending).with_temperature_change(30.0));
    let loaded = bending.with_load([0.0, -50.0]).with_temperature_gradient(100.0);
    builder.add_member("lintel", Member::new([b, c], steel).with_bending(loaded).with_radius(0.01));
    builder.add_body("ball", Body::solid([Shape::circle([0.9, 1.5], 0.1)], 15.0).with_velocity([0.0, -2.0]));
    builder
}

/// Every kind of shape, poured into a bin.
fn pile() -> ModelBuilder {
    let mut builder = on_ground([[-0.1, 4.0], [0.0, 0.0], [1.7, 0.0], [1.8, 4.0]]);
    for index in 0..56 {
        let [x, y] =
            [0.15 + 0.22 * f64::from(index % 7) + 0.001 * f64::from(index), 0.15 + 0.22 * f64::from(index / 7)];
        let shape = match index % 4 {
            0 => Shape::circle([x, y], 0.09).with_restitution(0.4),
            1 => Shape::rectangle([x, y], [0.16, 0.12], 0.3 * f64::from(index)),
            2 => Shape::capsule([[x - 0.04, y], [x + 0.04, y + 0.02]], 0.05),
            _ => Shape::polygon([[x - 0.09, y - 0.07], [x + 0.09, y - 0.05], [x, y + 0.09]]),
        };
        builder.add_body(format!("shape {index}"), Body::solid([shape], 1.0 + f64::from(index % 3)));
    }
    builder
}

/// A winch lifts a swinging double pendulum over a pulley, and lets it drop.
fn crane(name: &'static str, settings: Settings) -> Result<Scene, Error> {
    let mut builder = on_ground([[-9.0, 0.2], [9.0, -0.2]]);
    let [low, high] = [("low", [-1.0, 0.5]), ("high", [0.0, 2.5])].map(|(name, at)| builder.add_node(name, pinned(at)));
    let winch = Wheel::new(low, 0.08, 0.5).with_motor(Motor::governed(9.0, 3.0)).with_throttle(-1.0);
    let [drum, sheave] = [builder.add_wheel("drum", winch), builder.add_wheel("sheave", Wheel::new(high, 0.1, 0.3))];
    let [hook, link, load] = [("hook", [0.2, 1.5]), ("link", [0.6, 1.5]), ("load", [0.6, 1.9])]
        .map(|(name, at)| builder.add_node(name, Node::at(at).with_mass(1.0).with_restitution(0.5)));
    builder.add_member("shackle", Member::new([hook, link], Material::aluminium()));
    builder.add_member("sling", Member::new([link, load], Material::wire()));
    let path = [Waypoint::Clockwise(drum), Waypoint::Clockwise(sheave), hook.into()];
    let hoist = builder.add_rope("hoist", Rope::new(path, Material::wire()));
    let controller = Box::new(TimedCommands::new([(1.2, Command::Release(hoist.into()))])?);
    Ok(Scene { controller, ..Scene::new(name, &builder, settings)? })
}

/// A cart's sensor stops it short of a wall, while an arm follows the cart.
fn robot(settings: Settings) -> Result<Scene, Error> {
    let mut builder = on_ground([[-1.0, 0.0], [0.2, 0.0], [0.25, 0.004], [0.3, 0.0], [0.7, 0.0], [0.7, 0.3]]);
    let [tail, nose] =
        [("tail", 0.0), ("nose", 0.14)].map(|(it, x)| builder.add_node(it, Node::at([x, 0.03]).with_mass(0.1)));
    let frame = Mount::Member(builder.add_member("frame", Member::new([tail, nose], Material::pine())));
    let wheels = [("back", tail), ("fore", nose)].map(|(name, axle)| {
        builder.add_wheel(name, Wheel::new(axle, 0.03, 0.04).with_motor(Motor::tt()).with_mount(frame))
    });
    let mut rule = DistanceRule::new(DistanceSensor::new(nose, tail), wheels, 0.2, 1.0)?;

    let [wall, shoulder] = [("wall", 0.0), ("shoulder", 0.1)].map(|(it, x)| builder.add_node(it, pinned([x, 1.0])));
    let [elbow, hand] =
        [("elbow", 0.25), ("hand", 0.4)].map(|(it, x)| builder.add_node(it, Node::at([x, 1.0]).with_mass(0.02)));
    let [root, upper, lower] = [("root", [wall, shoulder]), ("upper", [shoulder, elbow]), ("lower", [elbow, hand])]
        .map(|(name, ends)| builder.add_member(name, Member::new(ends, Material::aluminium())));
    let servos = [("first", shoulder, [root, upper]), ("second", elbow, [upper, lower])]
        .map(|(name, node, members)| builder.add_servo(name, Servo::new(node, members, ServoModel::standard())));
    let scene = Scene::new("robot", &builder, settings)?;
    let arm = TwoLinkArm::new(scene.world.model(), servos[0], servos[1])?;
    let controller = Box::new(move |world: &mut World| {
        let angles = arm.solve([0.36, 0.9 + 0.3 * world.position(tail)[0]], Elbow::Up)?;
        servos.into_iter().zip(angles).try_for_each(|(servo, angle)| world.set_servo_target(servo, angle))?;
        rule.update(world)
    });
    Ok(Scene { controller, ..scene })
}
