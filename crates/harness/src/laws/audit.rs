//! The count of the runs that were held to the laws, from any number of threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::case::Problem;
use crate::case::columns::Column;
use crate::case::model::Model;
use crate::results::{Breach, Tally};
use crate::run::{Run, Settings};

#[derive(Default)]
pub struct Audit(Mutex<(Tally, Option<Breach>)>);

impl Audit {
    /// [`super::run()`], counted.
    pub fn run(&self, model: &Model, settings: Settings, keep: &dyn Fn(&Column) -> bool) -> Result<Run, Problem> {
        let run = super::run(model, settings, keep)?;
        if super::apply_to(settings) {
            self.count(run.breach.clone());
        }
        Ok(run)
    }

    /// Counts one run, with its breach if it had one.
    pub fn count(&self, breach: Option<Breach>) {
        let (tally, earliest) = &mut *self.found();
        tally.runs += 1;
        tally.breaches += usize::from(breach.is_some());
        // By time and then by words, so that the order in which threads finish does not show.
        let order = |a: &Breach, b: &Breach| a.time.total_cmp(&b.time).then_with(|| a.to_string().cmp(&b.to_string()));
        *earliest = earliest.take().into_iter().chain(breach).min_by(order);
    }

    pub fn tally(&self) -> Tally {
        self.found().0
    }

    /// Of all the breaches, the one that came soonest in its run.
    pub fn earliest(&self) -> Option<Breach> {
        self.found().1.clone()
    }

    fn found(&self) -> MutexGuard<'_, (Tally, Option<Breach>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
