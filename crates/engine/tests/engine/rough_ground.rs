//! Random trusses and machines on jagged ground: nothing sinks in, and no energy appears.

use crate::scenes::{GRAVITY, SOLVERS, add_strip, driven_wheel, pin, run, seeded, settings, start, thrown, weightless};
use glam::{DVec2, dvec2};
use mechanica_engine::{
    Actuator, Environment, Material, Member, ModelBuilder, Motor, Node, NodeId, RigidJoint, Servo, ServoModel, Solver,
    Wheel, World,
};
use proptest::prelude::*;

const DEEPEST: f64 = 1e-5;

#[derive(Clone, Debug)]
struct Drop {
    ground: Vec<DVec2>,
    nodes: Vec<DVec2>,
    velocity: DVec2,
    payload: f64,
    hub_radius: f64,
}

fn drops() -> impl Strategy<Value = Drop> {
    let ground = (0.0..0.08, prop::collection::vec((-0.02..0.02, -1.0..1.0), 121)).prop_map(|(roughness, offsets)| {
        let points = offsets.iter().enumerate().map(|(i, &(x, y))| dvec2(0.05 * i as f64 - 3.0 + x, roughness * y));
        [dvec2(-3.1, 20.0)].into_iter().chain(points).chain([dvec2(3.1, 20.0)]).collect()
    });
    let nodes =
        (-3.2..3.2, prop::collection::vec((-0.015..0.015, -0.015..0.015), 3..8)).prop_map(|(angle, offsets)| {
            let place =
                |(i, &(x, y)): (usize, &(f64, f64))| dvec2(0.05 * i as f64 - 0.15 + x, 0.08 * (i % 2) as f64 + y);
            offsets
                .iter()
                .enumerate()
                .map(|node| DVec2::from_angle(angle).rotate(place(node)) + 0.35 * DVec2::Y)
                .collect()
        });
    let velocity = (-2.0..2.0, -4.0..0.0).prop_map(DVec2::from);
    (ground, nodes, velocity, prop_oneof![Just(0.0), 0.0..5.0], prop_oneof![Just(0.0), Just(0.006)]).prop_map(
        |(ground, nodes, velocity, payload, hub_radius)| Drop { ground, nodes, velocity, payload, hub_radius },
    )
}

impl Drop {
    fn builder(&self) -> (ModelBuilder, Vec<NodeId>) {
        let (mut builder, mut environment) = (ModelBuilder::new(), Environment::default());
        (environment.kit.hub_mass, environment.kit.hub_radius) = (2e-3, self.hub_radius);
        builder.set_environment(environment);
        builder.add_terrain(self.ground.iter().map(DVec2::to_array).collect::<Vec<_>>());
        let nodes = self.nodes.iter().enumerate().map(|(index, &position)| {
            let mass = if index == 1 { self.payload } else { 0.0 };
            builder.add_node(format!("node {index}"), thrown(position.into(), self.velocity.into(), mass))
        });
        let nodes = nodes.collect();
        (builder, nodes)
    }

    /// The distance from the ground, negative in it.
    fn clearance(&self, point: DVec2) -> f64 {
        let distance = |ends: &[DVec2]| {
            let share = ((point - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1])).clamp(0.0, 1.0);
            point.distance(ends[0].lerp(ends[1], share))
        };
        let under = self.ground.windows(2).find(|ends| (ends[0].x..=ends[1].x).contains(&point.x)).unwrap();
        let sign = (under[1] - under[0]).perp_dot(point - under[0]).signum();
        sign * self.ground.windows(2).map(distance).fold(f64::INFINITY, f64::min)
    }

    /// How far the highest vertex between two points stands above the line through them.
    fn cut_depth(&self, [first, second]: [DVec2; 2]) -> f64 {
        let (left, right) = if first.x < second.x { (first, second) } else { (second, first) };
        let between = self.ground.iter().filter(|vertex| left.x < vertex.x && vertex.x < right.x);
        between.map(|vertex| (right - left).normalize().perp_dot(vertex - left)).fold(0.0, f64::max)
    }

    /// `power` bounds what the motors can put in, W.
    fn check(
        &self,
        builder: &ModelBuilder,
        discs: &[(NodeId, f64)],
        bars: &[[NodeId; 2]],
        power: f64,
    ) -> Result<(), String> {
        let mut world = World::new(&builder.build().unwrap(), settings(|settings| settings.breakage = false)).unwrap();
        // BDF2 keeps an energy of two steps together. That of one step wobbles about it by a few per cent of what a
        // barely resolved vibration holds, so it may come back a little, but never past the start.
        let (start, allowance) = (world.energy() * (1.0 + 1e-9), 1e-3 * world.energy());
        let mut least = start;
        for _ in 0..90 {
            world.step().map_err(|error| error.to_string())?;
            let at = |node: NodeId| DVec2::from(world.position(node));
            let sunk = discs.iter().map(|&(node, radius)| radius - self.clearance(at(node)));
            let depth = sunk.chain(bars.iter().map(|ends| self.cut_depth(ends.map(at)))).fold(0.0, f64::max);
            let unpaid = world.energy() - power * world.time();
            if depth > DEEPEST || unpaid > start.min(least + allowance) {
                return Err(format!("at {} s: {depth:e} m deep, {:e} J gained", world.time(), unpaid - least));
            }
            least = least.min(unpaid);
        }
        Ok(())
    }
}

fn strip_ends(nodes: &[NodeId]) -> Vec<[NodeId; 2]> {
    nodes.windows(2).map(|w| [w[0], w[1]]).chain(nodes.windows(3).map(|w| [w[0], w[2]])).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn dropped_trusses_stay_out_of_the_ground_and_gain_no_energy(drop in drops()) {
        let (mut builder, nodes) = drop.builder();
        add_strip(&mut builder, &nodes, Material::balsa());
        let discs: Vec<_> = nodes.iter().map(|&node| (node, drop.hub_radius)).collect();
        prop_assert_eq!(drop.check(&builder, &discs, &strip_ends(&nodes), 0.0), Ok(()));
    }

    #[test]
    fn machines_stay_out_of_the_ground_and_gain_no_more_than_their_motors_give(
        drop in drops(),
        throttles in [-1.0..1.0_f64, -1.0..1.0],
        targets in (-1.5..1.5, 0.05..0.1),
        is_welded: bool,
    ) {
        let (mut builder, nodes) = drop.builder();
        let members = add_strip(&mut builder, &nodes, Material::pine());
        let mut discs: Vec<_> = nodes.iter().map(|&node| (node, drop.hub_radius)).collect();
        for (index, throttle) in [0, nodes.len() - 1].into_iter().zip(throttles) {
            builder.add_wheel(format!("wheel {index}"), driven_wheel(nodes[index], members[0], throttle));
            discs[index].1 = 0.0325;
        }
        let [tip, foot] = [(1, 0.06), (2, 0.04)].map(|(from, reach)| {
            let position = drop.nodes[from] + reach * (drop.nodes[from] - drop.nodes[0]).normalize().perp();
            builder.add_node(format!("limb {from}"), thrown(position.into(), drop.velocity.into(), 0.01))
        });
        let arm = builder.add_member("arm", Member::new([nodes[1], tip], Material::pine()));
        builder.add_member("leg", Member::new([nodes[2], foot], Material::pine()));
        let mut servo = Servo::new(nodes[1], [members[0], arm], ServoModel::micro());
        let mut actuator = Actuator::new([nodes[0], foot]);
        (servo.target, actuator.target) = (targets.0, Some(targets.1));
        if is_welded {
            builder.add_rigid_joint("weld", RigidJoint::new(nodes[1], [members[0], arm]));
        } else {
            builder.add_servo("servo", servo);
        }
        builder.add_actuator("actuator", actuator);
        discs.extend([(tip, drop.hub_radius), (foot, drop.hub_radius)]);
        let bars = [strip_ends(&nodes), vec![[nodes[1], tip], [nodes[2], foot]]].concat();
        // A torque that falls in a line to zero gives its most power, a quarter of stall × top speed, at half speed.
        let motors = throttles.iter().map(|u| u * u * Motor::tt().stall_torque * Motor::tt().no_load_speed / 4.0);
        let power = motors.sum::<f64>() + servo.model.stall_torque * servo.model.top_speed / 4.0 + actuator.force * actuator.speed;
        prop_assert_eq!(drop.check(&builder, &discs, &bars, power), Ok(()));
    }
}

#[test]
fn a_dropped_mass_lands_without_a_rebound_and_rests_with_its_weight() {
    for solver in SOLVERS {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-1.0, 0.0], [1.0, 0.0]]);
        let mass = builder.add_node("mass", Node::at([0.0, 1.0]).with_mass(2.0));
        let mut world = start(&builder, solver);
        run(&mut world, (2.0 / GRAVITY).sqrt() + 0.02);
        for _ in 0..20 {
            world.step().unwrap();
            assert!(world.position(mass)[1].abs() < 1e-9, "{solver:?}: {:?}", world.position(mass));
        }
        approx::assert_relative_eq!(world.normal_force(mass), 2.0 * GRAVITY, max_relative = 1e-9);
    }
}

#[test]
fn a_foot_that_its_leg_drives_into_the_ground_stops_the_load_in_the_same_substep() {
    for solver in [Solver::Direct, Solver::Classic] {
        let mut builder = weightless();
        builder.add_terrain([[-1.0, 0.0], [1.0, 0.0]]);
        let foot = builder.add_node("foot", Node::at([0.0, 1e-4]).with_mass(2e-3));
        let load = builder.add_node("load", thrown([0.0, 0.1], [0.0, -2.0], 5.0));
        builder.add_member("leg", Member::new([foot, load], Material::new(1e7, 1.0)));
        let each_substep = settings(|run| (run.solver, run.frame_rate, run.substeps) = (solver, 1200.0, 1));
        let mut world = World::new(&builder.build().unwrap(), each_substep).unwrap();
        let start = world.energy();
        world.step().unwrap();
        assert!(world.energy() < start, "{solver:?}: {} J from {start} J", world.energy());
    }
}

#[test]
fn nothing_tunnels_through_a_wall_at_ten_kilometres_a_second() {
    for (solver, radius) in SOLVERS.into_iter().flat_map(|solver| [(solver, 0.0), (solver, 0.01)]) {
        let mut builder = weightless();
        builder.add_terrain([[5.0, -0.1], [5.0, 0.1], [5.001, 0.1], [5.001, -0.1]]);
        let shot = builder.add_node("shot", thrown([0.0, 0.0], [1e4, 0.0], 1.0));
        if radius > 0.0 {
            builder.add_wheel("wheel", Wheel::new(shot, radius, 1.0));
        }
        let mut world = start(&builder, solver);
        world.step().unwrap();
        assert!((world.position(shot)[0] - (5.0 - radius)).abs() < 1e-8, "{solver:?}: {:?}", world.position(shot));
    }
}

#[test]
fn a_lever_rests_on_a_ridge_by_the_law_of_moments() {
    for solver in [Solver::Direct, Solver::Classic] {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[0.15, -0.5], [0.25, 0.0], [0.35, -0.5]]);
        let (heel, toe) =
            (builder.add_node("heel", pin([0.0, 0.0])), builder.add_node("toe", Node::at([1.0, 0.0]).with_mass(1.0)));
        builder.add_member("lever", Member::new([heel, toe], Material::new(1e7, 1.0)));
        let mut world = start(&builder, solver);
        run(&mut world, 0.5);
        // The ridge is a quarter of the way along, so it carries four weights and the pin holds down three.
        approx::assert_relative_eq!(world.reaction(heel)[1], -3.0 * GRAVITY, max_relative = 1e-6);
    }
}

#[test]
fn ground_in_separate_pieces_gives_the_same_bits_as_in_one() {
    let hash = |pieces: u32| {
        let mut builder = ModelBuilder::new();
        let x = |piece: u32| 20.0 * f64::from(piece) / f64::from(pieces) - 1.0;
        (0..pieces).rev().for_each(|piece| builder.add_terrain([[x(piece), 0.0], [x(piece + 1), 0.0]]));
        let hub = builder.add_node("hub", thrown([0.0, 0.25], [5.0, 0.0], 0.0));
        builder.add_wheel("wheel", Wheel::new(hub, 0.25, 1.0));
        let mut world = start(&builder, Solver::Direct);
        run(&mut world, 2.0);
        // A sliding disc ends up rolling at two thirds of its speed.
        approx::assert_relative_eq!(world.velocity(hub)[0], 10.0 / 3.0, max_relative = 1e-9);
        world.state_hash()
    };
    assert_eq!(hash(1), hash(200));
}

/// A step with an impact takes three solves if every guess is right.
#[test]
fn a_long_train_on_jagged_ground_takes_under_five_solves_a_step() {
    let mut builder = ModelBuilder::new();
    builder.add_terrain(Vec::from_iter((0..450).map(|i| [0.053 * f64::from(i) - 1.0, 0.002 * f64::from(i * i).sin()])));
    let nodes =
        Vec::from_iter((0..201).map(|i| builder.add_node(format!("n{i}"), Node::at([0.1 * f64::from(i), 0.04]))));
    for (i, ends) in nodes.windows(2).enumerate() {
        let link = builder.add_member(format!("m{i}"), Member::new([ends[0], ends[1]], Material::pine()));
        builder.add_wheel(format!("w{i}"), driven_wheel(ends[0], link, 1.0));
    }
    let mut world = start(&builder, Solver::Direct);
    run(&mut world, 0.3);
    let counts = world.solver_counts();
    assert!(world.node(nodes[100]).velocity()[0] > 0.5 && counts.solves < 5 * counts.substeps, "{counts:?}");
}
