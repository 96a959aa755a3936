//! Air drag, powertrains, gears and escapements, in every solver.

mod clockwork;
mod powertrain;

use crate::bodies::{assert_near, assert_refused};
use crate::scenes::{GRAVITY, SOLVERS, pin, run, start, thrown, weightless};
use mechanica_engine::{AirDrag, ModelBuilder, Solver};

/// The relative error that a solver's order allows in a smooth motion of about a second.
fn error_of(solver: Solver) -> f64 {
    if solver == Solver::Direct { 1e-5 } else { 3e-3 }
}

#[test]
fn drag_opposes_the_velocity_with_the_square_of_the_speed() {
    // ½ ρ Cd A = 0.3 kg/m, so v = v₀/(1 + 0.3 v₀ t/m) along the same line.
    for solver in SOLVERS {
        let mut builder = weightless();
        let ball = builder.add_node("ball", thrown([0.0, 0.0], [-3.0, 4.0], 1.5));
        builder.add_air_drag("air", AirDrag::new(ball, 0.5, 1.0));
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.velocity(ball)[0], -1.5, error_of(solver));
        assert_near(solver, world.velocity(ball)[1], 2.0, error_of(solver));
    }
}

#[test]
fn a_fall_from_rest_ends_with_the_drag_equal_to_the_weight() {
    for (solver, mass) in SOLVERS.into_iter().flat_map(|solver| [(solver, 0.1), (solver, 1e-9)]) {
        let mut builder = ModelBuilder::new();
        let ball = builder.add_node("ball", thrown([0.0, 0.0], [0.0, 0.0], mass));
        let air = builder.add_air_drag("air", AirDrag::new(ball, 0.5, 1.0));
        let mut world = start(&builder, solver);
        run(&mut world, 3.0);
        assert_near(solver, world.air_drag(air) / mass, GRAVITY, 1e-6);
        if solver == Solver::Direct {
            assert_near(solver, world.velocity(ball)[1] / (mass * GRAVITY / 0.3).sqrt(), -1.0, 1e-9);
        }
    }
}

#[test]
fn drag_with_no_meaning_is_refused_by_name() {
    for (coefficient, area, message) in
        [(0.0, 1.0, "coefficient must be more"), (1.0, f64::NAN, "area must be a number")]
    {
        let mut builder = ModelBuilder::new();
        let node = builder.add_node("ball", pin([0.0, 0.0]));
        builder.add_air_drag("air", AirDrag::new(node, coefficient, area));
        assert_refused(&builder, &format!("air drag `air`: {message}"));
    }
}
