//! The solver's side of substeps that an [accuracy](super::accuracy) chooses.

use super::accuracy::{Course, Effort, Verdict, lag};
use super::equations::Equations;
use super::{Direct, Retry};
use crate::rows::{Changes, Stage};
use crate::solver::{Refusal, System};

impl Direct {
    pub fn effort(&self) -> Option<Effort> {
        self.accuracy.as_ref().map(|accuracy| accuracy.effort())
    }

    pub fn begin_frame(&mut self) {
        self.accuracy.iter_mut().for_each(|accuracy| accuracy.begin_frame());
    }

    /// Tries a substep of the length that the accuracy needs, out of what is `left` of the frame. Returns how far it got, s.
    pub fn chosen_substep(&mut self, system: &mut System, time: f64, left: f64) -> Result<f64, Refusal> {
        let goes_on = self.pace.is_under_way();
        let choose =
            |accuracy: &mut Box<super::Accuracy>| accuracy.next_substep(left, goes_on, system.parts.rows.len());
        let step = self.accuracy.as_mut().map_or(left, choose);
        self.pace.set_substep(step);
        system.set_substep(step);
        let undone = self.substep(system, time)?;
        if let Some(accuracy) = self.accuracy.as_mut().filter(|_| undone == 0.0) {
            accuracy.end_substep(&system.motion, time + step);
        }
        Ok(step - undone)
    }

    /// The stage to take in place of this one. It may be of fourth order, and then the past is rewritten for it.
    #[inline]
    pub(super) fn raise_order(&mut self, system: &mut System, stage: Stage) -> Stage {
        let Some(accuracy) = &mut self.accuracy else { return stage };
        let is_plain = self.pace.is_under_way() && stage.duration == accuracy.substep();
        let walk = |changes: &mut Changes| walk(&mut self.equations, system, changes);
        accuracy.order.begin_stage(is_plain.then(|| self.pace.last_step()), stage, walk)
    }

    pub(super) fn is_fourth_order(&self) -> bool {
        self.accuracy.as_ref().is_some_and(|accuracy| accuracy.order.is_fourth())
    }

    /// After a refused stage. If that was of fourth order, gives BDF2 a past to go on from, and says how.
    pub(super) fn lower_order(&mut self, system: &mut System) -> Option<Retry> {
        let accuracy = self.accuracy.as_mut()?;
        let last_step = accuracy.lower_order(|changes| walk(&mut self.equations, system, changes))?;
        self.pace.set_last_step(last_step);
        Some(if accuracy.is_forced() { Retry::Again } else { Retry::Finer })
    }

    /// Refuses a solved stage that is too long for the accuracy.
    pub(super) fn judge_accuracy(&mut self, system: &mut System, has_struck: bool) -> Result<(), Retry> {
        let Some(accuracy) = &mut self.accuracy else { return Ok(()) };
        // A cable that is too stiff for this step may well bounce in shorter ones.
        let is_rigid_blow = has_struck && !self.impact.has_snatched(&system.parts.rows);
        let lag = lag(system, &self.equations.credit);
        let is_smooth = !has_struck && accuracy.order.has_same_laws(&system.parts.rows);
        let course = match (self.pace.smooth_past(), is_rigid_blow) {
            (last_step, true) => Course::Struck { last_step, due: self.impact.first_hard_impact(system) },
            (Some(last_step), false) => Course::After(last_step),
            (None, false) => Course::Fresh,
        };
        match accuracy.judge(&system.motion, course, lag, is_smooth) {
            Verdict::Good => Ok(()),
            Verdict::TooLong => Err(Retry::Finer),
        }
    }
}

fn walk(equations: &mut Equations, system: &mut System, changes: &mut Changes) {
    system.show_changes(changes);
    equations.nodes.show_changes(changes);
    equations.bars.show_changes(changes);
    equations.beams.iter_mut().for_each(|beams| beams.show_changes(changes));
}
