//! Ground that changes while the world runs.

use crate::scenes::{SOLVERS, add_cart, run, start};
use approx::assert_abs_diff_eq;
use mechanica_engine::{Body, Error, ModelBuilder, NodeId, Solver, World, height_profile};

fn level(height: f64) -> Vec<[f64; 2]> {
    height_profile(-1.0, 0.5, &[height; 12])
}

fn cart_at_speed(solver: Solver) -> (World, [NodeId; 2]) {
    let mut builder = ModelBuilder::new();
    builder.add_terrain(level(0.0));
    let (axles, _) = add_cart(&mut builder);
    builder.add_body("load", Body::new(axles, 0.1, 1e-3).centred_at([0.075, 0.05]));
    let mut world = start(&builder, solver);
    run(&mut world, 1.0);
    (world, axles)
}

#[test]
fn ground_that_rises_lifts_a_cart_without_launching_or_slowing_it() {
    for solver in SOLVERS {
        let (mut world, [rear, _]) = cart_at_speed(solver);
        let mut undisturbed = world.clone();
        for frame in 1..=20 {
            let height = 1e-3 * f64::from(frame);
            world.set_terrain(&[level(height)]).unwrap();
            world.step().unwrap();
            undisturbed.step().unwrap();
            assert_abs_diff_eq!(world.position(rear)[1], 0.0325 + height, epsilon = 1e-5);
            assert_abs_diff_eq!(world.velocity(rear)[0], undisturbed.velocity(rear)[0], epsilon = 1e-3);
        }
    }
}

#[test]
fn a_cart_falls_when_the_ground_sinks_or_goes() {
    for solver in SOLVERS {
        let (mut world, [rear, _]) = cart_at_speed(solver);
        world.set_terrain(&[level(-0.05)]).unwrap();
        run(&mut world, 1.0);
        assert_abs_diff_eq!(world.position(rear)[1], 0.0325 - 0.05, epsilon = 1e-5);
        assert_abs_diff_eq!(world.cast_ray([0.0, 1.0], [0.0, -1.0]).unwrap(), 1.05);
        world.set_terrain(&[]).unwrap();
        run(&mut world, 0.5);
        assert!(world.position(rear)[1] < -1.0);
        assert_eq!(world.normal_force(rear), 0.0);
    }
}

#[test]
fn ground_that_is_refused_changes_nothing() {
    let (mut world, _) = cart_at_speed(Solver::Direct);
    let mut undisturbed = world.clone();
    assert!(matches!(world.set_terrain(&[level(1.0)]), Err(Error::InsideGround { .. })));
    assert!(matches!(world.set_terrain(&[level(f64::NAN)]), Err(Error::InvalidValue { .. })));
    run(&mut world, 0.1);
    run(&mut undisturbed, 0.1);
    assert_eq!(world.state_hash(), undisturbed.state_hash());
}
