//! Wheels, servos, actuators and rigid joints, in every solver that can carry the load.

use crate::scenes::{GRAVITY, SOLVERS, add_cart, bar, pin, run, start, thrown, weightless};
use approx::assert_relative_eq;
use mechanica_engine::{
    Actuator, FailureMode, Material, Member, MemberId, ModelBuilder, Motor, Node, NodeId, RigidJoint, Servo,
    ServoModel, Solver, Support,
};

/// A 10 cm arm that carries a mass, level with a pinned base. Returns the joint, and the base and the arm.
fn add_arm(builder: &mut ModelBuilder, mass: f64, material: Material) -> (NodeId, [MemberId; 2]) {
    let joint = builder.add_node("joint", pin([0.0, 0.0]));
    let ends = [("base", pin([-0.1, 0.0])), ("arm", Node::at([0.1, 0.0]).with_mass(mass))];
    let members = ends.map(|(name, end)| {
        let end = builder.add_node(format!("{name} end"), end);
        builder.add_member(name, Member::new([end, joint], material))
    });
    (joint, members)
}

#[test]
fn a_cart_reaches_its_motors_free_speed() {
    for solver in SOLVERS {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-1.0, 0.0], [9.0, 0.0]]);
        let (axles, wheels) = add_cart(&mut builder);
        let mut world = start(&builder, solver);
        run(&mut world, 2.0);
        assert_relative_eq!(world.velocity(axles[0])[0], Motor::tt().no_load_speed * 0.0325, max_relative = 1e-6);
        assert_relative_eq!(world.wheel_spin(wheels[1]), -Motor::tt().no_load_speed, max_relative = 1e-6);
    }
}

#[test]
fn a_free_cart_that_spins_its_wheels_keeps_its_momentum() {
    let mut builder = weightless();
    let (_, wheels) = add_cart(&mut builder);
    let mut world = start(&builder, Solver::Direct);
    run(&mut world, 1.0);
    let in_wheels = 2.0 * 0.5 * 0.05 * 0.0325 * 0.0325 * world.wheel_spin(wheels[0]).abs();
    assert!(in_wheels > 1e-3 && world.angular_momentum().abs() < 1e-5 * in_wheels, "{}", world.angular_momentum());
    assert!(world.momentum().iter().all(|momentum| momentum.abs() < 1e-12));
}

#[test]
fn a_servo_droops_until_its_spring_holds_the_load() {
    for solver in SOLVERS {
        let mut builder = ModelBuilder::new();
        let (joint, members) = add_arm(&mut builder, 0.16, bar(1e9));
        let servo = builder.add_servo("servo", Servo::new(joint, members, ServoModel::micro()));
        let mut world = start(&builder, solver);
        run(&mut world, 3.0);
        let moment = 0.16 * GRAVITY * 0.1 * world.servo_angle(servo).cos();
        assert_relative_eq!(world.servo_torque(servo), moment, max_relative = 1e-4);
        assert_relative_eq!(world.servo_angle(servo), -0.06 * moment / 0.176, max_relative = 1e-4);
    }
}

#[test]
fn a_servo_counts_whole_turns_and_keeps_to_its_range_and_top_speed() {
    let mut builder = weightless();
    let (joint, members) = add_arm(&mut builder, 2e-3, bar(1e6));
    let mut servo = Servo::new(joint, members, ServoModel::micro());
    (servo.range, servo.target) = ([-1.0, 15.0], 20.0);
    let (top_speed, servo) = (servo.model.top_speed, builder.add_servo("servo", servo));
    let mut world = start(&builder, Solver::Direct);
    for _ in 0..150 {
        let before = world.servo_angle(servo);
        world.step().unwrap();
        assert!((world.servo_angle(servo) - before) * 60.0 <= top_speed * (1.0 + 1e-6));
    }
    assert_relative_eq!(world.servo_angle(servo), 15.0, max_relative = 1e-9);
}

#[test]
fn an_actuator_lifts_at_its_speed_and_is_driven_back_to_its_stop_by_too_much() {
    for (solver, mass) in SOLVERS.into_iter().flat_map(|solver| [(solver, 3.0), (solver, 6.0)]) {
        let mut builder = ModelBuilder::new();
        let foot = builder.add_node("foot", pin([0.0, 0.0]));
        let load = builder.add_node("load", Node::at([0.0, 0.2]).supported(Support::RollerY).with_mass(mass));
        let mut actuator = Actuator::new([foot, load]);
        actuator.target = Some(1.0);
        let actuator = builder.add_actuator("actuator", actuator);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_relative_eq!(world.velocity(load)[1], if mass < 5.0 { 0.025 } else { 0.0 }, epsilon = 1e-9);
        run(&mut world, 2.0);
        assert_relative_eq!(world.actuator_length(actuator), if mass < 5.0 { 0.25 } else { 0.15 }, epsilon = 1e-9);
        assert_relative_eq!(world.actuator_force(actuator), -(mass + 0.03) * GRAVITY, max_relative = 1e-6);
    }
}

#[test]
fn an_actuator_comes_to_rest_after_a_knock_or_a_move_with_a_heavy_load() {
    let trials = [(1.0, 0.5, 0.2), (5.0, -0.3, 0.2), (20.0, 0.0, 0.21), (100.0, 0.0, 0.19)];
    for (solver, (mass, knock, target)) in SOLVERS.into_iter().flat_map(|solver| trials.map(|trial| (solver, trial))) {
        let mut builder = weightless();
        let foot = builder.add_node("foot", pin([0.0, 0.0]));
        let load = builder.add_node("load", thrown([0.2, 0.0], [knock, 0.0], mass).supported(Support::RollerX));
        let mut actuator = Actuator::new([foot, load]);
        actuator.target = Some(target);
        let actuator = builder.add_actuator("actuator", actuator);
        let mut world = start(&builder, solver);
        run(&mut world, 2.0);
        assert_relative_eq!(world.actuator_length(actuator), target, epsilon = 1e-9);
        assert!(
            world.velocity(load)[0].abs() < 1e-8 && world.actuator_force(actuator).abs() < 1e-4,
            "{solver:?} {mass}"
        );
    }
}

#[test]
fn a_rigid_joint_holds_below_its_bending_limit_and_breaks_above_it() {
    let mut material = Material::balsa();
    material.density = 0.0;
    let limit = 20e6 * 5e-3_f64.powi(3) / 6.0;
    for (solver, share) in SOLVERS.into_iter().flat_map(|solver| [(solver, 0.999), (solver, 1.001)]) {
        let mut builder = ModelBuilder::new();
        let (node, members) = add_arm(&mut builder, share * limit / (0.1 * GRAVITY), material);
        let joint = builder.add_rigid_joint("weld", RigidJoint::new(node, members));
        let mut world = start(&builder, solver);
        run(&mut world, 0.2);
        let modes: Vec<_> = world.breakages().iter().map(|breakage| breakage.mode).collect();
        assert_eq!(modes, if share > 1.0 { vec![FailureMode::Bending] } else { vec![] }, "{solver:?}");
        assert_eq!(world.is_rigid_joint_broken(joint), share > 1.0);
        assert_relative_eq!(
            world.rigid_joint_moment(joint),
            if share > 1.0 { 0.0 } else { share * limit },
            max_relative = 1e-6
        );
    }
}

#[test]
fn an_actuator_between_pins_pushes_on_them_with_its_whole_force() {
    for (solver, (target, push)) in
        SOLVERS.into_iter().flat_map(|solver| [(solver, (0.25, 50.0)), (solver, (0.2, 0.0))])
    {
        let mut builder = weightless();
        let ends = [0.0, 0.2].map(|x| builder.add_node(format!("{x}"), pin([x, 0.0])));
        let mut actuator = Actuator::new(ends);
        actuator.target = Some(target);
        let actuator = builder.add_actuator("actuator", actuator);
        let mut world = start(&builder, solver);
        run(&mut world, 0.1);
        assert_relative_eq!(world.actuator_force(actuator), -push, epsilon = 1e-9);
        assert_relative_eq!(world.reaction(ends[0])[0], push, epsilon = 1e-9);
    }
}
