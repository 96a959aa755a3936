//! Keeps a frame within its cap on substeps, and counts what that costs.

/// However calm the run has been, enough is kept for the rest of the frame in steps of this many even shares of it.
const LONGEST_SHARES: f64 = 1.25;

/// How a run with an [`accuracy`](crate::Settings::accuracy) is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effort {
    /// The substeps that the last frame tried.
    pub substeps: u32,
    /// Whether that frame needed more than it could have.
    pub is_capped: bool,
    /// A rough estimate of the error that all such frames have added, as a multiple of the error that is allowed. That
    /// grows with the motion, so this can fall. Above 1, the accuracy may be lost.
    pub shortfall: f64,
}

kept!(Effort: substeps, is_capped, shortfall);

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    most_substeps: u32,
    /// s.
    frame: f64,
    /// The error that steps have added by being too long, m.
    lost: f64,
    pub effort: Effort,
}

kept!(Budget: lost, effort; not most_substeps, frame);

impl Budget {
    pub fn new(most_substeps: Option<u32>, frame: f64) -> Self {
        Self { most_substeps: most_substeps.unwrap_or(u32::MAX), frame, lost: 0.0, effort: Effort::default() }
    }

    pub fn begin_frame(&mut self) {
        (self.effort.substeps, self.effort.is_capped) = (0, false);
    }

    /// Counts a substep, of which `wanted` would cover what is `left` of the frame. If the cap rules, returns how many may.
    /// Very short steps are soon over, so they may use all that the rest of the frame can spare at its `calm_step`; s.
    pub fn spend(&mut self, wanted: f64, left: f64, calm_step: f64) -> Option<f64> {
        let spare = f64::from(self.most_substeps - self.effort.substeps);
        let longest = calm_step.min(LONGEST_SHARES * self.frame / f64::from(self.most_substeps));
        self.effort.substeps += 1;
        (spare <= libm::ceil(left / longest).min(wanted + 1.0)).then(|| wanted.min(spare))
    }

    /// Takes the error that a substep has added, m.
    pub fn enter(&mut self, lost: f64) {
        self.lost += lost;
        self.effort.is_capped |= lost > 0.0;
    }

    /// Sets all of it against the error that is allowed, m.
    pub fn weigh(&mut self, allowed: f64) {
        self.effort.shortfall = self.lost / allowed;
    }
}
