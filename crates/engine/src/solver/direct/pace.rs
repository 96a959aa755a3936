//! Which stage comes next.
//!
//! A substep is one step of BDF2, unless that is refused. It is then covered in shorter steps, which grow back as they
//! are accepted. BDF2 allows for the changing length, so the whole model stays second order through all of it.

use super::accuracy::MOST_GROWTH;
use crate::rows::Stage;
use crate::tape::{Kept, Tape};

/// The shortest step, as a share of the substep.
const SHORTEST: f64 = 1.0 / 65_536.0;
/// How fast the allowed step grows back.
const GROWTH: f64 = 1.5;
/// The step that takes up a jolt, as a share of the next.
const JOLT: f64 = 1.0 / 64.0;
/// A step under this share of the substep is brief. What the last solve left of a stiff length is put right in one step, so
/// in a brief one that takes a speed, and its energy.
const BRIEF: f64 = 1.0 / 256.0;
/// The most that a step may be longer than the last. BDF2 is unstable from 1 + √2.
const LARGEST_RATIO: f64 = 2.0;

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// BDF2 over a whole substep, after another.
    steady: Stage,
    /// What is left of this substep, the longest step that may be tried, and the last one accepted; s.
    left: f64,
    allowed: f64,
    last_step: f64,
    /// The length of the next step, if it is to end at an impact; s.
    to_impact: Option<f64>,
    next: Next,
    /// Whether the steps are of backward Euler, for a crowd.
    pub is_first_order: bool,
}

#[derive(Clone, Copy, Debug)]
enum Next {
    Bdf2,
    Bdf2AfterHalt,
    /// The past says nothing of what is to come.
    Starter,
    SecondStage(Stage),
    /// The same, and the velocities may not fit the rigid parts. One very short step makes them fit.
    Jolt,
}

kept!(Pace: allowed, last_step, next; not steady, left, to_impact, is_first_order);

/// Between substeps, no step is half done.
impl Kept for Next {
    fn keep(&mut self, tape: &mut Tape) {
        tape.variant(self, &[Self::Bdf2, Self::Bdf2AfterHalt, Self::Starter, Self::Jolt]);
    }
}

impl Pace {
    pub fn new(substep: f64) -> Self {
        Self {
            steady: Stage::bdf2(substep, substep),
            left: 0.0,
            allowed: substep,
            last_step: substep,
            to_impact: None,
            next: Next::Starter,
            is_first_order: false,
        }
    }

    pub fn restart(&mut self) {
        if !matches!(self.next, Next::Jolt) {
            self.next = Next::Starter;
        }
    }

    pub fn jolt(&mut self) {
        self.next = Next::Jolt;
    }

    pub fn halt(&mut self) {
        if let Next::Bdf2 = self.next {
            self.next = Next::Bdf2AfterHalt;
        }
    }

    /// Changes the length of the substeps to come, s.
    pub fn set_substep(&mut self, substep: f64) {
        if substep != self.steady.duration {
            let is_held_back = self.allowed < self.steady.duration;
            self.allowed = if is_held_back { self.allowed.min(substep) } else { substep };
            if self.allowed > 1.001 * MOST_GROWTH * self.last_step {
                self.restart();
            }
            self.steady = Stage::bdf2(substep, substep);
        }
    }

    /// Ends the substep where it stands, after a refused stage. Returns what was left of it, s.
    pub fn break_off(&mut self) -> f64 {
        if let Next::SecondStage(_) = self.next {
            // The first stage stands, as a step of its own.
            self.next = Next::Bdf2;
        }
        self.to_impact = None;
        std::mem::take(&mut self.left)
    }

    /// Forgets that refused steps have held the next ones back.
    pub fn release(&mut self) {
        self.allowed = self.steady.duration;
    }

    /// The last step, if the stage that is under way goes on from it; s.
    pub fn smooth_past(&self) -> Option<f64> {
        (matches!(self.next, Next::Bdf2 | Next::SecondStage(_)) && !self.is_first_order).then_some(self.last_step)
    }

    pub fn begin_substep(&mut self) {
        self.left = self.steady.duration;
    }

    pub fn last_step(&self) -> f64 {
        self.last_step
    }

    /// For a past that has been rewritten, s.
    pub fn set_last_step(&mut self, step: f64) {
        self.last_step = step;
    }

    /// The stage to try, and how far into the substep it starts, s. `None` once the substep is covered.
    #[inline]
    pub fn next_stage(&self) -> Option<(Stage, f64)> {
        if self.left == 0.0 {
            return None;
        }
        let (step, substep) = (self.step(), self.steady.duration);
        let stage = match self.next {
            _ if self.is_first_order => Stage::backward_euler(step),
            Next::Bdf2 if step == substep && self.last_step == substep => self.steady,
            Next::Bdf2 => Stage::bdf2(step, self.last_step),
            Next::Bdf2AfterHalt => Stage::bdf2(step, step).after_halt(),
            Next::Starter => Stage::starter(step)[0],
            Next::SecondStage(stage) => stage,
            Next::Jolt => Stage::backward_euler(JOLT * step),
        };
        Some((stage, substep - self.left))
    }

    /// What is left, in equal steps.
    fn step(&self) -> f64 {
        match self.to_impact {
            Some(step) => step,
            None if self.left <= self.allowed => self.left,
            None => self.left / libm::ceil(self.left / self.allowed - 1e-9),
        }
    }

    /// Whether the next step may be cut short.
    pub fn is_under_way(&self) -> bool {
        matches!(self.next, Next::Bdf2) && !self.is_first_order
    }

    /// Gives the next step this length, s.
    pub fn stop_after(&mut self, step: f64) {
        self.to_impact = Some(step);
        if let Next::SecondStage(_) = self.next {
            // The first stage stands, as a step of its own.
            (self.to_impact, self.next) = (Some(step.min(LARGEST_RATIO * self.last_step)), Next::Bdf2);
        }
    }

    /// If a step to an impact is brief, makes it less so. Says whether it did.
    pub fn lengthen_brief_step(&mut self) -> bool {
        let longer = (BRIEF * self.steady.duration).min(self.left).min(self.allowed);
        self.to_impact.as_mut().filter(|step| **step < longer).map(|step| *step = longer).is_some()
    }

    /// Makes the starter's first stage, if that is what was solved, a step of its own.
    pub fn end_starter(&mut self) {
        if let Next::Starter = self.next {
            self.next = Next::Bdf2;
        }
    }

    #[inline]
    pub fn accept(&mut self, stage: &Stage) {
        if self.is_first_order {
            (self.next, self.last_step) = (Next::Starter, stage.duration);
            self.allowed = (LARGEST_RATIO * self.allowed).min(self.steady.duration);
        } else if let Next::Starter = self.next {
            self.next = Next::SecondStage(Stage::starter(self.step())[1]);
            self.last_step = stage.duration;
        } else if let Next::Jolt = self.next {
            (self.next, self.last_step) = (Next::Starter, stage.duration);
        } else {
            let substep = self.steady.duration;
            // The starter's two stages add up to their step only to round-off.
            self.last_step = if stage.step() > (1.0 - SHORTEST) * substep { substep } else { stage.step() };
            self.allowed = (GROWTH * self.allowed).min(LARGEST_RATIO * self.last_step).min(substep);
            self.next = Next::Bdf2;
        }
        self.left -= stage.duration;
        self.to_impact = None;
        if self.left < 1e-9 * self.steady.duration {
            self.left = 0.0;
        }
    }

    /// Halves the step after a refused stage, and says whether there is a shorter one to try.
    pub fn shorten(&mut self, stage: &Stage) -> bool {
        (self.allowed, self.to_impact) = (0.5 * self.step(), None);
        if stage.keeps_previous {
            // The first stage stands, as a step of its own.
            (self.allowed, self.next) = (0.5 * stage.duration, Next::Bdf2);
        }
        self.allowed >= SHORTEST * self.steady.duration
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_pattern_of_refusals_covers_each_substep_exactly_in_steps_that_at_most_double() {
        for pattern in 0..1024_u32 {
            let (mut pace, mut tries) = (Pace::new(0.1), 0);
            for _ in 0..40 {
                let mut covered = 0.0;
                pace.begin_substep();
                while let Some((stage, elapsed)) = pace.next_stage() {
                    assert!((elapsed - covered).abs() < 1e-15);
                    assert!(stage.keeps_previous || stage.beta <= 0.8 + 1e-8, "{stage:?}");
                    tries += 1;
                    if tries <= 10 && pattern >> (tries - 1) & 1 == 1 {
                        assert!(pace.shorten(&stage));
                    } else {
                        pace.accept(&stage);
                        covered += stage.duration;
                    }
                }
                assert!((covered - 0.1).abs() < 1e-15);
            }
            assert_eq!(pace.last_step(), 0.1);
        }
    }

    #[test]
    fn endless_refusals_end() {
        let mut pace = Pace::new(0.1);
        pace.begin_substep();
        let retries = (0..100).take_while(|_| pace.shorten(&pace.next_stage().unwrap().0)).count();
        assert_eq!(retries, 16);
    }
}
