//! How long and how short a substep may be.

use super::super::rigidity;
use crate::model::Model;
use crate::rows::Stage;
use crate::settings::Settings;

/// All in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// A frame or 1/60 s, unless the model is too stiff for that.
    pub longest: f64,
    /// The first step of a run, or after a command. No miss can show its error in speed, so it is far shorter than usual.
    pub start: f64,
    /// One that is short enough to start anything.
    pub first: f64,
    /// The forces of very short steps are mostly round-off. So none is shorter than this, unless the path asks for it.
    pub finest: f64,
    pub shortest: f64,
}

impl Limits {
    pub fn new(model: &Model, settings: &Settings, accuracy: f64) -> Self {
        let (usual, frame) = (settings.substep(), settings.frame_rate.recip());
        let is_too_long = |step| rigidity::refuse_excess_stiffness(model, Stage::bdf2(step, step).gamma).is_err();
        let mut longest = frame.min(1.0 / 60.0);
        while longest > usual && is_too_long(longest) {
            longest = (0.5 * longest).max(usual);
        }
        // A short frame tells of a fast model.
        let (first, shortest) = ((1e-3 * frame).min(1e-6), (1e-4 * frame).min(1e-8));
        let finest = (0.03 * accuracy).max(1e-7).min(first);
        Self { longest, start: (usual / 30.0).max(first), first, finest, shortest }
    }
}
