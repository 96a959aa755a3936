//! A model in motion, one frame at a time.

use super::{Breakage, Ending, Settings, Work};
use crate::case::Problem;
use crate::case::columns::Reading;
use crate::case::model::Model;

/// The engine's world for a model, with the model's events and controllers.
pub struct Simulation<'a> {
    model: &'a Model,
    breakages: Vec<Breakage>,
    ending: Ending,
}

impl<'a> Simulation<'a> {
    pub fn new(_model: &'a Model, _settings: Settings) -> Result<Self, Problem> {
        Err(Problem::new("models cannot be run yet"))
    }

    /// Takes one frame, and returns false instead once the run is over. It records nothing, so it can be timed.
    pub fn step(&mut self) -> bool {
        false
    }

    /// A column's value after the last frame.
    pub fn read(&self, _reading: Reading) -> f64 {
        f64::NAN
    }

    pub fn breakages(&self) -> &[Breakage] {
        &self.breakages
    }

    /// Why the run stopped, once `step` has returned false.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    pub fn state_hash(&self) -> u64 {
        0
    }

    pub fn work(&self) -> Work {
        Work::default()
    }
}
