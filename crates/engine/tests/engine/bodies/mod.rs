//! Rigid bodies and hinges, in every solver.

mod hinges;
mod motion;

use crate::scenes::{GRAVITY, run, start, weightless};
use mechanica_engine::{Body, BodyId, Environment, ModelBuilder, Node, NodeId, Solver, Support};

/// Each solver, with the relative error that its order and its 1/1200 s step allow in a motion of about a second.
const SOLVERS: [(Solver, f64); 3] = [(Solver::Direct, 3e-5), (Solver::Classic, 1e-2), (Solver::GaussSeidel, 2e-2)];

/// A rod of 1 m and 3 kg along +x from a pin at the origin. Its inertia about the pin is 1 kg·m².
fn pinned_rod(builder: &mut ModelBuilder) -> ([NodeId; 2], BodyId) {
    let pin = builder.add_node("pin", Node::at([0.0, 0.0]).supported(Support::Pin));
    let tip = builder.add_node("tip", Node::at([1.0, 0.0]));
    ([pin, tip], builder.add_body("rod", Body::rod([pin, tip], 3.0)))
}

#[track_caller]
pub fn assert_near(solver: Solver, measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{solver:?}: {measured} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_refused(builder: &ModelBuilder, message: &str) {
    let error = builder.build().unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}
