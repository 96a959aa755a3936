//! The stated limits on input. Each is checked before the work or the memory that it guards is spent.

use std::ops::RangeInclusive;

use super::{Problem, Span};

/// Bytes in a case file.
pub const FILE_BYTES: usize = 8 << 20;
/// Nodes in a model.
pub const NODES: usize = 100_000;
/// Members in a model.
pub const MEMBERS: usize = 200_000;
/// Elements in one beam.
pub const BEAM_ELEMENTS: usize = 1_000;
/// Elements in all of a model's beams.
pub const ELEMENTS: usize = 1_000_000;
/// Shapes in a model.
pub const SHAPES: usize = 100_000;
/// Corners of one polygon.
pub const CORNERS: usize = 64;
/// Nodes and wheels along one rope. The time that `gauss-seidel` takes grows with their square.
pub const WAYPOINTS: usize = 200;
/// Points in all of a model's terrain.
pub const TERRAIN_POINTS: usize = 200_000;
/// Nodes in a model that is given to the dense reference, which takes 3,000 freedoms.
pub const REFERENCE_NODES: usize = 1_500;
/// The size of any number in SI, so that no product of a few overflows.
pub const MAGNITUDE: f64 = 1e30;
/// Metres from the origin, in x or y.
pub const COORDINATE: f64 = 1e12;
/// Characters in an id.
pub const ID_LENGTH: usize = 200;
/// Points in a sweep.
pub const SWEEP_POINTS: usize = 10_000;
/// Nodes and members over all the load cases of `analyze`, which keeps their results.
pub const LOAD_CASE_PARTS: usize = 500_000;
/// Natural modes that `analyze` is asked for.
pub const MODES: usize = 100;
/// Checks times their points, in one case. Each is a row of the report.
pub const TRIALS: usize = 100_000;
/// Substeps in a frame.
pub const SUBSTEPS: usize = 1_000_000;
/// The accuracy that a run may ask for.
pub const ACCURACY: RangeInclusive<f64> = 1e-8..=0.1;
/// Frames times substeps in a run, or in all the runs of a case's sweeps.
pub const STEPS: usize = 1_000_000_000;
/// Numbers in a trace that is kept in memory.
pub const TRACE_VALUES: usize = 100_000_000;
/// Characters in one number with its unit or arithmetic. It also bounds the depth of brackets.
pub const EXPRESSION_LENGTH: usize = 500;

/// Refuses a `count` of `things` above `limit`.
pub fn within(count: f64, limit: usize, things: &str, span: Span) -> Result<(), Problem> {
    if count <= limit as f64 {
        return Ok(());
    }
    let count = if count < 1e15 { count.to_string() } else { format!("{count:.1e}") };
    Err(Problem::at(span, format!("this makes {count} {things}, and the limit is {limit}")))
}

/// Refuses a run of too many steps.
pub fn steps(frames: f64, substeps: usize, span: Span) -> Result<(), Problem> {
    within(frames * substeps as f64, STEPS, "steps (frames times substeps)", span)
}
