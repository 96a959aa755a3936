//! Newton's method on the potential energy, damped as Levenberg and Marquardt do so that every step goes downhill.

use super::step::Model;
use super::truss::{Geometry, Pose, Truss};
use crate::dense::largest;
use crate::{Error, Result};

/// The imbalance, relative to the largest force, below which nothing shows in a 16-digit result.
pub(super) const ROUND_OFF: f64 = 1e-17;
/// No step may move a member's ends against each other by more than this share of its length.
const LARGEST_TURN: f64 = 0.3;
const CORRECTIONS: usize = 6;

/// Moves `pose` downhill until no force is out of balance by more than `tolerance` times the largest force.
pub(super) fn settle(truss: &Truss, pose: &mut Pose, load_factor: f64, tolerance: f64) -> Result<()> {
    let exact = truss.geometry == Geometry::Exact;
    let loads = truss.per_freedom(&truss.loads);
    // A misfit may relax to no force at all, so a trace of its first force stays in the scale.
    let least_scale = largest(loads.iter().map(|load| load * load_factor)).max(1e-6 * largest(truss.built().forces()));
    let longest = largest(pose.bars.iter().map(|bar| bar.length));
    let least_drag = 1e-12 * least_scale / if longest > 0.0 { longest } else { 1.0 };
    // No equilibrium lies far beyond all members laid end to end, each stretched by the whole load.
    let total_load: f64 = loads.iter().map(|load| load.abs()).sum();
    let reach: f64 = truss.bars.iter().map(|bar| longest + bar.rest_length.0 + total_load / bar.stiffness).sum();

    let mut drag = 0.0;
    let mut forces = if exact { pose.forces() } else { vec![0.0; truss.bars.len()] };
    for _ in 0..if exact { 3000 } else { 150 } {
        let residual = truss.residual(pose, load_factor);
        let scale = least_scale.max(largest(pose.forces()));
        if scale.is_finite() && largest(residual.iter().copied()) <= tolerance * scale {
            return Ok(());
        }
        let displacements = pose.rounded();
        if largest(displacements.iter().copied()) > if exact { 1e8 } else { 1e20 } * reach {
            let motion = truss.describe(pose, &displacements, std::slice::from_ref(&displacements));
            return Err(Error::NoEquilibrium(motion));
        }
        match downhill(Model::new(truss, pose, residual, &forces, drag), load_factor) {
            Some((next, predicted)) => {
                *pose = next;
                drag /= 5.0;
                if exact {
                    forces = predicted;
                }
            }
            None => drag = (4.0 * drag).max(least_drag),
        }
    }
    Err(Error::NoConvergence("Newton's method for statics"))
}

/// The model's best pose, if the true energy is no higher there, with the forces that the model predicts for it.
///
/// A straight step stretches each member that turns, which in a stiff member costs more energy than the step gains. So
/// the model is told of that stretch and solved again (a second-order correction).
fn downhill(mut model: Model, load_factor: f64) -> Option<(Pose, Vec<f64>)> {
    let (truss, pose) = (model.truss, model.pose);
    let (before, size) = truss.energy(pose, load_factor);
    let exact = truss.geometry == Geometry::Exact;
    for _ in 0..if exact { CORRECTIONS } else { 1 } {
        let step = model.minimise()?;
        let turns = pose.bars.iter().enumerate().map(|(index, now)| {
            let shift = truss.relative(index, now.along(), &step).hypot(truss.relative(index, now.across(), &step));
            shift / now.length.max(truss.bars[index].rest_length.0)
        });
        if exact && largest(turns) > LARGEST_TURN {
            return None;
        }
        let next = truss.moved(pose, &step);
        // The energy's own round-off includes each force acting through the last digit of a displacement.
        let noise = 1e-29 * (size + largest(pose.forces()) * largest(pose.rounded()));
        if (truss.energy(&next, load_factor).0 - before).0 <= noise {
            return Some((next, model.forces(&step)));
        }
        model.correct(&step, &next);
    }
    None
}
