//! A row's impulse and work over a stage, and what it remembers for the next.
//!
//! The scheme carries a share of each force's last impulse into the next step (see [`Stage`]). As a force, that share
//! is the row's *credit*, and its force + its credit is its *net force*: the step's impulse ÷ γ.

use super::{Gradient, Motion, Piece, Row, Stage};
use glam::DVec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    /// What the scheme carries into this stage, N.
    pub credit: f64,
    /// What an impact adds to the force in this stage, N. It is not carried on.
    pub jump: f64,
    /// Whether that impact is a bounce, after which the row is open.
    pub is_parting: bool,
    /// Over the last step, without any jump; N·s.
    pub impulse: f64,
    /// The same, had the force been at each bound throughout.
    pub bound_impulses: [f64; 2],
    /// The rest are from the last accepted stage. The mean is over that stage, with any jump.
    pub mean_force: f64,
    pub force: f64,
    pub piece: Piece,
    pub gradient: Gradient,
    /// Whether it ended with an impulse.
    pub is_closed: bool,
    /// How many stages in a row have ended with no force.
    pub slack_stages: u8,
}

kept!(Memory: credit, jump, impulse, bound_impulses, mean_force, force, piece, gradient, is_closed, slack_stages;
    not is_parting);

/// The work of a force over a stage, J.
///
/// Kinetic energy changes by impulse × mean speed, and potential energy by force × travel. In smooth motion the two
/// agree, but not where a speed jumps. So the part of the force that was there before counts by its travel, and the rest,
/// which made the jump, by the mean speed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub done: f64,
    /// The part of `done` that is not in the kinetic energy, because a jump is placed only to a step.
    pub misplaced: f64,
    /// m.
    pub travel: f64,
}

/// A damped spring before and after a stage. Its tensions are means over the last stage and over this one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pull {
    pub stiffness: f64,
    /// c/k, s.
    pub damping_time: f64,
    pub stretches: [f64; 2],
    pub tensions: [f64; 2],
    /// At which its ends part.
    pub speeds: [f64; 2],
}

/// What two successive mean forces have in common.
pub(crate) fn steady_part(last: f64, force: f64) -> f64 {
    force.clamp(last.min(0.0), last.max(0.0))
}

impl Row {
    #[inline]
    pub fn net_force(&self) -> f64 {
        self.force + self.memory.credit
    }

    /// J · `values`, with the gradient of the last accepted stage.
    #[inline]
    pub fn along_last(&self, values: &[DVec2]) -> f64 {
        self.freedoms().iter().zip(&self.memory.gradient).map(|(&freedom, part)| part.dot(values[freedom])).sum()
    }

    /// The impulse that falls in a solved stage, N·s.
    #[inline]
    pub fn stage_impulse(&self, stage: &Stage) -> f64 {
        let so_far = stage.weight * (self.net_force() + self.memory.jump);
        if stage.keeps_previous { so_far - self.memory.impulse } else { so_far }
    }

    /// The work that the row does on the model in a solved stage.
    pub fn work(&self, Motion { stage, trial, current, .. }: &Motion) -> Work {
        let (force, last) = (self.stage_impulse(stage) / stage.duration, self.memory.mean_force);
        let start = if last == 0.0 { self.gradient } else { self.memory.gradient };
        let (mut travel, mut speeds) = (0.0, 0.0);
        for ((freedom, end), start) in self.terms().zip(start) {
            travel += 0.5 * (start + end).dot(trial.displacement[freedom] - current.displacement[freedom]);
            speeds += start.dot(current.velocity[freedom]) + end.dot(trial.velocity[freedom]);
        }
        let coasted = 0.5 * speeds * stage.duration;
        let misplaced = steady_part(last, force) * (travel - coasted);
        Work { done: force * coasted + misplaced, misplaced, travel }
    }

    /// Accepts the solution, which holds for a share of the frame.
    #[inline]
    pub fn commit(&mut self, stage: &Stage, share: f64) {
        let (net_force, mean_force) = (self.net_force(), self.stage_impulse(stage) / stage.duration);
        if net_force == 0.0 {
            self.force = 0.0;
        }
        self.mean_force += share * mean_force;
        let memory = &mut self.memory;
        memory.is_closed = net_force + memory.jump != 0.0 && !memory.is_parting;
        (memory.credit, memory.jump, memory.is_parting) = (0.0, 0.0, false);
        memory.impulse = stage.weight * net_force;
        memory.bound_impulses = self.bounds.map(|bound| if bound.is_finite() { stage.weight * bound } else { 0.0 });
        (memory.mean_force, memory.force, memory.piece) = (mean_force, self.force, self.piece);
        memory.gradient = self.gradient;
        memory.slack_stages = if self.force == 0.0 { memory.slack_stages.saturating_add(1) } else { 0 };
    }

    /// Goes back to the last accepted solution.
    pub fn undo(&mut self) {
        (self.force, self.piece) = (self.memory.force, self.memory.piece);
        (self.memory.credit, self.memory.jump, self.memory.is_parting) = (0.0, 0.0, false);
    }
}
