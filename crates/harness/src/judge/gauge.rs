//! A measure on its own, for judging a run outside a check.

use super::formula::Names;
use super::measure::{Measure, Numbers};
use super::signal::signals;
use super::take::{Take, is_before};
use crate::case::check::CheckTable;
use crate::case::{Dimension, Instance, Problem};
use crate::expect::Record;

/// One number from a run. Its names are those of the model that it was read against, whatever else a run holds.
pub struct Gauge(Numbers);

impl Gauge {
    /// Reads `measure`, `take` and the time window of `table`.
    pub fn read(table: &CheckTable, instance: &Instance) -> Result<Self, Problem> {
        let names = Names { scope: &instance.scope, signals: &signals(&instance.model), reference: None };
        match Measure::read(table, names)? {
            Measure::Numbers(numbers) if !numbers.is_set && numbers.take != Take::Every => Ok(Self(numbers)),
            _ => Err(Problem::at(table.name.span, "this must measure one number")),
        }
    }

    pub fn dimension(&self) -> Dimension {
        self.0.dimension()
    }

    /// The trace columns that it needs.
    pub fn columns(&self) -> Vec<String> {
        super::measure::columns(&self.0.items)
    }

    /// Its value in the part of `run` from the time `start`, if it has one.
    pub fn value(&self, run: &Record, start: f64) -> Option<f64> {
        let mut curve = self.0.measured(&self.0.items[0], run).ok()?;
        curve.retain(|&(time, _)| !is_before(time, start));
        self.0.take.apply(&curve, None).ok()?.first().copied()
    }
}
