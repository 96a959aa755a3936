//! Controllers and inverse kinematics.

use crate::scenes::{add_cart, bar, pin, seeded, start, weightless};
use glam::DVec2;
use mechanica_engine::control::{Controller, DistanceRule, DistanceSensor, Elbow, JointProgram, TwoLinkArm};
use mechanica_engine::{Error, Member, ModelBuilder, Node, NodeId, Servo, ServoId, ServoModel, Solver, World};
use proptest::prelude::*;

const SHOULDER: DVec2 = DVec2::new(0.3, 0.2);
const LINKS: [DVec2; 2] = [DVec2::new(0.06, 0.08), DVec2::new(0.07, 0.0)];

fn arm(range: f64) -> (ModelBuilder, [ServoId; 2], NodeId) {
    let mut builder = weightless();
    let places = [SHOULDER - DVec2::Y, SHOULDER, SHOULDER + LINKS[0], SHOULDER + LINKS[0] + LINKS[1]];
    let nodes = [0, 1, 2, 3].map(|index| {
        let place = places[index].into();
        builder.add_node(format!("node {index}"), if index < 2 { pin(place) } else { Node::at(place).with_mass(0.01) })
    });
    let links =
        [0, 1, 2].map(|i| builder.add_member(format!("link {i}"), Member::new([nodes[i], nodes[i + 1]], bar(1e6))));
    let servos = [0, 1].map(|index| {
        let mut servo = Servo::new(nodes[index + 1], [links[index], links[index + 1]], ServoModel::standard());
        servo.range = [-range, range];
        builder.add_servo(format!("servo {index}"), servo)
    });
    (builder, servos, nodes[3])
}

fn tip([shoulder, elbow]: [f64; 2]) -> DVec2 {
    SHOULDER + DVec2::from_angle(shoulder).rotate(LINKS[0] + DVec2::from_angle(elbow).rotate(LINKS[1]))
}

fn drive(world: &mut World, controller: &mut impl Controller, frames: usize) {
    (0..frames).try_for_each(|_| controller.update(world).and_then(|()| world.step())).unwrap();
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_elbows_reach_any_point_of_the_workspace(angles in [-3.0..3.0, -3.0..3.0]) {
        let (builder, [shoulder, elbow], _) = arm(4.0);
        let arm = TwoLinkArm::new(&builder.build().unwrap(), shoulder, elbow).unwrap();
        for (elbow, side) in [(Elbow::Up, 1.0), (Elbow::Down, -1.0)] {
            let solved = arm.solve(tip(angles).into(), elbow).unwrap();
            prop_assert!(tip(solved).distance(tip(angles)) < 1e-15);
            prop_assert!(side * (tip(angles) - SHOULDER).perp_dot(DVec2::from_angle(solved[0]).rotate(LINKS[0])) > 0.0);
        }
    }
}

#[test]
fn targets_out_of_reach_or_range_are_refused() {
    let (builder, [shoulder, elbow], _) = arm(1.0);
    let model = builder.build().unwrap();
    let arm = TwoLinkArm::new(&model, shoulder, elbow).unwrap();
    for offset in [0.171, 0.029] {
        assert!(matches!(arm.solve([SHOULDER.x + offset, SHOULDER.y], Elbow::Up), Err(Error::OutOfReach { .. })));
    }
    assert!(matches!(arm.solve(tip([0.0, 0.0]).into(), Elbow::Down), Err(Error::OutOfRange { .. })));
    assert!(TwoLinkArm::new(&model, elbow, shoulder).is_err());
}

#[test]
fn a_program_visits_each_pose() {
    let (builder, servos, hand) = arm(1.5);
    let poses = [[0.5, -1.0], [-1.2, 0.3]];
    let mut program = JointProgram::new(&servos, &poses, JointProgram::INTERVAL).unwrap();
    let mut world = start(&builder, Solver::Direct);
    for pose in poses {
        drive(&mut world, &mut program, 72);
        assert!(DVec2::from(world.position(hand)).distance(tip(pose)) < 1e-9);
    }
    assert!(program.is_finished() && JointProgram::new(&servos, &[[0.0]], 1.0).is_err());
}

#[test]
fn the_distance_rule_brakes_short_of_a_wall() {
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-1.0, 0.0], [1.15, 0.0], [1.15, 1.0]]);
    let ([rear, front], wheels) = add_cart(&mut builder);
    let (sensor, mut world) = (DistanceSensor::new(front, rear), start(&builder, Solver::Direct));
    assert!((sensor.read(&world).unwrap() - 1.0).abs() < 1e-15);
    assert_eq!(DistanceSensor::new(rear, front).read(&world), None);
    assert!(DistanceRule::new(sensor, wheels, f64::NAN, 1.0).is_err());
    drive(&mut world, &mut DistanceRule::new(sensor, wheels, 0.2, 1.0).unwrap(), 240);
    assert!((0.1..0.2).contains(&sensor.read(&world).unwrap()) && world.velocity(front)[0].abs() < 1e-9);
}
