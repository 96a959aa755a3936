//! The energy that the time step itself made or lost in a run, and how many substeps would keep it.

use crate::case::limits;
use crate::case::model::Model;
use crate::run::{Ending, Ledger, Settings, Simulation, Solver};

/// The share of the energy in play above which a user is told.
pub const NOTABLE: f64 = 0.01;
/// What a guess aims at, so that the first one mostly does.
const AIM: f64 = 0.7 * NOTABLE;
/// The substeps × parts that the search may run in all: a few seconds.
const BUDGET: f64 = 4e7;
/// A substep costs as much as this many parts, before it has any.
const OVERHEAD: usize = 5;

/// Follows a run's ledger.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// The largest so far, with its sign; J. Later gains must not hide a loss.
    pub error: f64,
    in_play: f64,
    resolution: f64,
}

/// A number of substeps at which the loss is not notable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enough {
    /// With the share that was lost in a run with it.
    Tried(usize, f64),
    Estimated(usize),
    Unknown,
}

impl Loss {
    pub fn observe(&mut self, ledger: &Ledger) {
        if ledger.error.abs() > self.error.abs() {
            self.error = ledger.error;
        }
        (self.in_play, self.resolution) = (ledger.in_play, self.resolution.max(ledger.resolution));
    }

    /// Of the energy in play.
    pub fn share(self) -> f64 {
        if self.error == 0.0 { 0.0 } else { self.error.abs() / self.in_play.max(self.error.abs()) }
    }

    pub fn is_notable(self) -> bool {
        self.error.abs() > NOTABLE * self.in_play + self.resolution
    }

    /// Steady damping leaves e⁻ˣ of the energy. This is x, which goes with a power of the step where the share cannot.
    fn decay(self) -> f64 {
        -libm::log1p(-self.share().min(0.999))
    }
}

/// Runs `model` with more and more substeps than in `settings`, which gave `loss`, for as long as the budget lasts.
pub fn enough_substeps(model: &Model, settings: Settings, mut loss: Loss) -> Enough {
    let parts = OVERHEAD + model.nodes.len() + model.members.len() + 4 * (model.bodies.len() + model.wheels.len());
    let (mut substeps, mut budget) = (settings.substeps.unwrap_or(model.run.substeps), BUDGET);
    // BDF2 damps a smooth motion with the cube of the step, and backward Euler with the step.
    let mut order = if settings.solver == Solver::Direct { 3.0 } else { 1.0 };
    loop {
        let needed = substeps as f64 * libm::pow(loss.decay() / AIM, 1.0 / order).max(1.25);
        let next = round_up(needed);
        let steps = next as f64 * model.run.frames as f64;
        if next > limits::SUBSTEPS || steps > limits::STEPS as f64 {
            return Enough::Unknown;
        }
        budget -= steps * parts as f64;
        if budget < 0.0 {
            return Enough::Estimated(next);
        }
        let Some(finer) = measure(model, Settings { substeps: Some(next), ..settings }) else { return Enough::Unknown };
        if !finer.is_notable() {
            return Enough::Tried(next, finer.share());
        }
        // A loss that has hardly begun to fall shows no order yet.
        order = (libm::log(loss.decay() / finer.decay()) / libm::log(next as f64 / substeps as f64)).clamp(1.0, 3.0);
        if finer.share() > 0.3 && settings.solver == Solver::Direct {
            order = 3.0;
        }
        (substeps, loss) = (next, finer);
    }
}

fn measure(model: &Model, settings: Settings) -> Option<Loss> {
    let (mut simulation, mut loss) = (Simulation::with_ledger(model, settings).ok()?, Loss::default());
    while simulation.step() {
        loss.observe(&simulation.ledger());
    }
    (!matches!(simulation.ending(), Ending::Diverged(_))).then_some(loss)
}

/// To a whole number with two significant digits.
fn round_up(count: f64) -> usize {
    let unit = libm::exp10((libm::log10(count).floor() - 1.0).max(0.0)).round();
    ((count / unit).ceil() * unit) as usize
}
