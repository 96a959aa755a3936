use super::*;
use mechanica_engine::{Material, Member, Motor, Mount, Servo, ServoModel, Wheel};

/// A lopsided plate of 2 kg and 0.3 kg·m², with its centre at (1, 2).
fn thrown_plate(builder: &mut ModelBuilder) -> (NodeId, BodyId) {
    let corners = [("a", [1.5, 2.0]), ("b", [1.7, 2.4]), ("c", [0.9, 2.1])];
    let nodes = corners.map(|(name, at)| builder.add_node(name, Node::at(at)));
    let mut plate = Body::new(nodes, 2.0, 0.3).centred_at([1.0, 2.0]);
    (plate.velocity, plate.spin) = (Some([3.0, 4.0]), Some(2.0));
    (nodes[0], builder.add_body("plate", plate))
}

#[test]
fn a_body_starts_with_the_stated_mass_centre_and_inertia() {
    let mut builder = ModelBuilder::new();
    let (corner, _) = thrown_plate(&mut builder);
    let world = start(&builder, Solver::Direct);
    let exact = |measured, expected| assert_near(Solver::Direct, measured, expected, 1e-13);
    exact(world.energy(), 25.0 + 0.6 + 2.0 * GRAVITY * 2.0);
    exact(world.momentum()[1], 8.0);
    exact(world.angular_momentum(), 0.6 + 2.0 * (4.0 - 2.0 * 3.0));
    exact(world.velocity(corner)[1], 5.0);
    assert_eq!(world.model().node_mass(corner), 0.0);
}

#[test]
fn a_thrown_body_spins_steadily_along_a_parabola() {
    for (solver, error) in SOLVERS {
        let mut builder = ModelBuilder::new();
        let (corner, plate) = thrown_plate(&mut builder);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.body_position(plate)[0], 4.0, error);
        assert_near(solver, world.body_position(plate)[1], 6.0 - 0.5 * GRAVITY, error);
        assert_near(solver, world.body_velocity(plate)[1], 4.0 - GRAVITY, error);
        assert_near(solver, world.body_angle(plate), 2.0, error);
        assert_near(solver, world.position(corner)[0], 4.0 + 0.5 * 2f64.cos(), error);
    }
}

#[test]
fn drag_slows_a_spin_at_the_same_rate_as_a_flight() {
    for (solver, error) in SOLVERS {
        let (mut builder, mut environment) = (ModelBuilder::new(), Environment::default());
        environment.drag = 1.0;
        builder.set_environment(environment);
        let (_, plate) = thrown_plate(&mut builder);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.body_spin(plate), 2.0 * (-1f64).exp(), error);
        assert_near(solver, world.body_velocity(plate)[0], 3.0 * (-1f64).exp(), error);
    }
}

#[test]
fn a_body_takes_its_motion_from_its_nodes() {
    let mut builder = ModelBuilder::new();
    let pin = builder.add_node("pin", Node::at([0.0, 0.0]).supported(Support::Pin));
    let mut top = Node::at([0.0, 2.0]);
    top.velocity = [1.0, 0.0];
    let top = builder.add_node("top", top);
    let rod = builder.add_body("rod", Body::rod([top, pin], 1.0));
    let world = start(&builder, Solver::Direct);
    assert_near(Solver::Direct, world.body_spin(rod), -0.5, 1e-15);
    assert_near(Solver::Direct, world.body_velocity(rod)[0], 0.5, 1e-15);
}

#[test]
fn supports_and_members_share_a_body_s_weight_by_the_lever_rule() {
    for (solver, error) in SOLVERS {
        let mut builder = ModelBuilder::new();
        let left = builder.add_node("left", Node::at([0.0, 0.0]).supported(Support::RollerX));
        let right = builder.add_node("right", Node::at([1.0, 0.0]));
        let hook = builder.add_node("hook", Node::at([1.0, 1.0]).supported(Support::Pin));
        let mut steel = Material::new(2e11, 1e-6);
        steel.damping = 0.01;
        let hanger = builder.add_member("hanger", Member::new([hook, right], steel));
        builder.add_body("beam", Body::new([left, right], 4.0, 0.5).centred_at([0.25, 0.0]));
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.reaction(left)[1], 3.0 * GRAVITY, error * GRAVITY);
        assert_near(solver, world.member_force(hanger), GRAVITY, error * GRAVITY);
    }
}

#[test]
fn a_chain_of_light_bodies_swings_a_heavy_load_without_losing_it() {
    let mut builder = ModelBuilder::new();
    let mut end = builder.add_node("pin", Node::at([0.0, 0.0]).supported(Support::Pin));
    for link in 1..=5 {
        let along = 0.2 * f64::from(link);
        let node = Node::at([0.6 * along, -0.8 * along]).with_mass(if link == 5 { 1000.0 } else { 0.0 });
        let next = builder.add_node(format!("n{link}"), node);
        builder.add_body(format!("link{link}"), Body::rod([end, next], 2e-3));
        end = next;
    }
    let mut world = start(&builder, Solver::Direct);
    let energy = world.energy();
    run(&mut world, 3.0);
    let [x, y] = world.position(end);
    assert_near(Solver::Direct, x.hypot(y), 1.0, 1e-5);
    assert_near(Solver::Direct, world.energy(), energy, 1e-3 * 1000.0 * GRAVITY * 0.2);
}

#[test]
fn a_body_that_starts_in_the_ground_is_lifted_out_whole() {
    for (solver, _) in SOLVERS {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-5.0, 0.0], [5.0, 0.0]]);
        let axles = [("rear", -1.0), ("front", 1.0)].map(|(name, x)| builder.add_node(name, Node::at([x, 0.2])));
        for (name, axle) in ["back", "fore"].into_iter().zip(axles) {
            builder.add_wheel(name, Wheel::new(axle, 0.3, 1.0));
        }
        let chassis = builder.add_body("chassis", Body::new(axles, 10.0, 4.0).centred_at([0.0, 0.5]));
        let mut world = start(&builder, solver);
        run(&mut world, 0.5);
        assert_near(solver, world.body_position(chassis)[1], 0.6, 1e-4);
        assert_near(solver, world.normal_force(axles[0]), 6.0 * GRAVITY, 0.1);
    }
}

#[test]
fn a_governed_wheel_spins_up_at_its_torque_limit_and_turns_its_body_back() {
    for (solver, error) in SOLVERS {
        let mut builder = weightless();
        let axle = builder.add_node("axle", Node::at([0.0, 0.0]));
        let frame = builder.add_body("frame", Body::new([axle], 1.0, 4.0));
        let mut wheel = Wheel::new(axle, 1.0, 2.0);
        (wheel.motor, wheel.mount, wheel.throttle) = (Some(Motor::governed(2.0, 10.0)), Some(Mount::Body(frame)), 0.5);
        let wheel = builder.add_wheel("wheel", wheel);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.wheel_spin(wheel), -2.0, error);
        run(&mut world, 2.0);
        assert_near(solver, world.wheel_spin(wheel), -4.0, error);
        assert_near(solver, world.body_spin(frame), 1.0, error);
    }
}

#[test]
fn a_servo_plans_for_a_body_on_its_arm_as_for_the_same_point_mass() {
    let angles = [false, true].map(|is_body| {
        let mut builder = weightless();
        let [base, joint] = [("base", -0.1), ("joint", 0.0)]
            .map(|(name, x)| builder.add_node(name, Node::at([x, 0.0]).supported(Support::Pin)));
        let tip = builder.add_node("tip", Node::at([0.1, 0.0]).with_mass(if is_body { 0.0 } else { 0.1 }));
        let members = [("fixed", base), ("arm", tip)]
            .map(|(name, end)| builder.add_member(name, Member::new([joint, end], Material::pine())));
        if is_body {
            builder.add_body("load", Body::rod([joint, tip], 0.3));
        }
        let mut servo = Servo::new(joint, members, ServoModel::standard());
        servo.target = 1.0;
        let servo = builder.add_servo("servo", servo);
        let mut world = start(&builder, Solver::Direct);
        run(&mut world, 0.2);
        world.servo_angle(servo)
    });
    assert_near(Solver::Direct, angles[1], angles[0], 1e-4);
}

#[test]
fn a_body_with_no_meaning_is_refused_by_name() {
    let refused = |change: fn(&mut Body), message: &str| {
        let mut builder = ModelBuilder::new();
        let pin = builder.add_node("pin", Node::at([0.0, 0.0]).supported(Support::Pin));
        let mut rod = Body::rod([pin, builder.add_node("tip", Node::at([1.0, 0.0]))], 1.0);
        change(&mut rod);
        builder.add_body("rod", rod);
        assert_refused(&builder, &format!("body `rod`: {message}"));
    };
    refused(|rod| rod.mass = 0.0, "mass must be more than zero");
    refused(|rod| rod.inertia = Some(-1.0), "inertia must be more than zero");
    refused(|rod| rod.centre = Some([f64::NAN, 0.0]), "centre must be a number");
    refused(|rod| rod.spin = Some(f64::INFINITY), "spin must be a number");
    refused(|rod| rod.nodes[1] = rod.nodes[0], "it lists node `pin` twice");
    refused(|rod| rod.nodes.truncate(1), "it needs an `inertia`");
    refused(|rod| *rod = Body::new([], 1.0, 1.0), "it needs a node or a `centre`");
    refused(|rod| rod.velocity = Some([1.0, 0.0]), "it would start node `pin` at [1.0000, 0.0000] m/s");
}
