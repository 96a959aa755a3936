use super::*;
use mechanica_engine::{Hinge, HingeId, HingeMotor};

fn hinged_rod(mut builder: ModelBuilder, fit: impl FnOnce(&mut Hinge)) -> (ModelBuilder, HingeId) {
    let ([pin, _], rod) = pinned_rod(&mut builder);
    let mut hinge = Hinge::new(pin, None, rod);
    fit(&mut hinge);
    let hinge = builder.add_hinge("hinge", hinge);
    (builder, hinge)
}

#[test]
fn a_torque_motor_accelerates_evenly_and_its_angle_never_wraps() {
    let (builder, hinge) = hinged_rod(weightless(), |hinge| hinge.motor = Some(HingeMotor::Torque(2.0)));
    for (solver, error) in SOLVERS {
        let mut world = start(&builder, solver);
        run(&mut world, 2.0);
        assert_near(solver, world.hinge_angle(hinge), 4.0, 4.0 * error);
        assert_near(solver, world.hinge_torque(hinge), 2.0, 1e-12);
        world.set_hinge_motor(hinge, HingeMotor::Torque(0.0)).unwrap();
        run(&mut world, 0.25);
        assert_near(solver, world.hinge_speed(hinge), 4.0, 4.0 * error);
    }
}

#[test]
fn a_speed_motor_holds_its_speed_within_its_torque_and_is_driven_back_beyond_it() {
    let weight_moment = 1.5 * GRAVITY;
    for (solver, error) in SOLVERS {
        let outcome = |max_torque, seconds| {
            let motor = Some(HingeMotor::Speed { speed: 0.1, max_torque });
            let (builder, hinge) = hinged_rod(ModelBuilder::new(), |hinge| hinge.motor = motor);
            let mut world = start(&builder, solver);
            run(&mut world, seconds);
            (world.hinge_speed(hinge), world.hinge_motor_torque(hinge), world.hinge_angle(hinge))
        };
        let (speed, torque, angle) = outcome(20.0, 1.0);
        assert_near(solver, speed, 0.1, error);
        assert_near(solver, torque, weight_moment * (angle - 0.1 / 120.0).cos(), error * weight_moment);
        let (speed, torque, _) = outcome(14.0, 0.1);
        assert_near(solver, speed, 0.1 * (14.0 - weight_moment), error);
        assert_near(solver, torque, 14.0, 1e-12);
    }
}

#[test]
fn a_spring_and_damper_ring_down_as_the_oscillator_does() {
    // ω² = 26 − 1², so θ = 0.5 (1 − e^−t (cos 5t + sin 5t / 5)).
    let (builder, hinge) =
        hinged_rod(weightless(), |hinge| (hinge.stiffness, hinge.damping, hinge.rest_angle) = (26.0, 2.0, 0.5));
    for (solver, error) in SOLVERS {
        let mut world = start(&builder, solver);
        assert_near(solver, world.energy(), 0.5 * 26.0 * 0.25, 1e-12);
        run(&mut world, 1.0);
        let expected = 0.5 * (1.0 - (-1f64).exp() * (5f64.cos() + 5f64.sin() / 5.0));
        assert_near(solver, world.hinge_angle(hinge), expected, error);
    }
}

#[test]
fn a_stop_catches_a_falling_body_and_carries_its_weight() {
    let (builder, hinge) = hinged_rod(ModelBuilder::new(), |hinge| hinge.limits = Some([-0.5, 0.1]));
    for (solver, error) in SOLVERS {
        let mut world = start(&builder, solver);
        // One Gauss–Seidel pass cannot stop the whole body at once, so there it bounces before it rests.
        run(&mut world, if solver == Solver::GaussSeidel { 2.0 } else { 0.3 });
        for _ in 0..30 {
            world.step().unwrap();
            assert_near(solver, world.hinge_angle(hinge), -0.5, 1e-8);
        }
        assert_near(solver, world.hinge_torque(hinge), 1.5 * GRAVITY * 0.5f64.cos(), error * GRAVITY);
    }
}

#[test]
fn a_motor_between_free_bodies_keeps_their_momentum() {
    for (solver, error) in SOLVERS {
        let mut builder = weightless();
        let nodes = [("a", -1.0), ("b", 0.0), ("c", 0.5)].map(|(name, x)| builder.add_node(name, Node::at([x, 0.0])));
        let base = builder.add_body("base", Body::rod([nodes[0], nodes[1]], 2.0));
        let arm = builder.add_body("arm", Body::rod([nodes[1], nodes[2]], 1.0));
        let mut hinge = Hinge::new(nodes[1], Some(base), arm);
        hinge.motor = Some(HingeMotor::Speed { speed: 2.0, max_torque: 1.0 });
        let hinge = builder.add_hinge("hinge", hinge);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.hinge_speed(hinge), 2.0, error);
        assert_near(solver, world.momentum()[1], 0.0, 1e-9);
        assert_near(solver, world.angular_momentum(), 0.0, 0.1 * error);
    }
}

#[test]
fn a_hinge_with_no_meaning_is_refused_by_name() {
    let refused = |fit: fn(&mut Hinge), message: &str| {
        assert_refused(&hinged_rod(ModelBuilder::new(), fit).0, &format!("hinge `hinge`: {message}"));
    };
    refused(|hinge| hinge.base = Some(hinge.body), "it joins body `rod` to itself");
    refused(|hinge| hinge.limits = Some([0.1, 0.2]), "its lower limit must be zero or less");
    refused(|hinge| hinge.stiffness = -1.0, "stiffness must be zero or more");
    refused(|hinge| hinge.damping = f64::NAN, "damping must be a number");
    refused(|hinge| hinge.motor = Some(HingeMotor::Speed { speed: 1.0, max_torque: 0.0 }), "max_torque must be");

    let mut builder = ModelBuilder::new();
    let ([_, tip], rod) = pinned_rod(&mut builder);
    let stray = builder.add_node("stray", Node::at([2.0, 0.0]).with_mass(1.0));
    for (node, message) in [(tip, "it needs a `base` body, or a support"), (stray, "body `rod` does not carry node")] {
        let mut builder = builder.clone();
        builder.add_hinge("hinge", Hinge::new(node, None, rod));
        assert_refused(&builder, &format!("hinge `hinge`: {message}"));
    }

    let (builder, hinge) = hinged_rod(ModelBuilder::new(), |_| {});
    let error = start(&builder, Solver::Direct).set_hinge_motor(hinge, HingeMotor::Torque(1.0)).unwrap_err();
    assert_eq!(error.to_string(), "hinge `hinge`: it was built with no motor");
}

#[test]
fn a_speed_motor_that_starts_roughly_then_takes_one_solve_a_step() {
    let motor = Some(HingeMotor::Speed { speed: 0.5, max_torque: 30.0 });
    let (builder, _) = hinged_rod(ModelBuilder::new(), |hinge| hinge.motor = motor);
    let mut world =
        mechanica_engine::World::new(&builder.build().unwrap(), mechanica_engine::Settings::default().with_substeps(1))
            .unwrap();
    run(&mut world, 0.5);
    let solves = world.solver_counts().solves;
    run(&mut world, 1.0);
    assert_eq!((world.solver_counts().solves - solves, world.solver_counts().retries), (60, 0));
}
