//! Where the freedoms are and how they move.

use super::stage::Stage;
use glam::DVec2;

/// Displacements are from the built pose, so that neither a tiny strain nor a far origin costs digits.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct State {
    pub displacement: Vec<DVec2>,
    pub velocity: Vec<DVec2>,
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Motion {
    /// The stage that is being solved.
    pub stage: Stage,
    /// The best guess so far of the end of the stage. Rows are linearised here.
    pub trial: State,
    pub current: State,
    pub previous: State,
}

kept!(State: displacement, velocity);
kept!(Motion: current, previous; not stage, trial);

impl Motion {
    pub fn new(state: State) -> Self {
        Self { stage: Stage::default(), trial: state.clone(), current: state.clone(), previous: state }
    }

    /// Makes the trial state the current one.
    pub fn commit(&mut self) {
        if !self.stage.keeps_previous {
            std::mem::swap(&mut self.previous, &mut self.current);
        }
        std::mem::swap(&mut self.current, &mut self.trial);
    }

    /// Stops everything where it is, as if it had always been there.
    pub fn halt(&mut self) {
        self.current.velocity.fill(DVec2::ZERO);
        self.previous.velocity.fill(DVec2::ZERO);
        self.previous.displacement.copy_from_slice(&self.current.displacement);
    }
}
