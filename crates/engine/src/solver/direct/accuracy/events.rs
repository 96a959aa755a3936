//! Closes in on something sudden, by halving the step that met it.

use super::super::credit::Credit;
use super::extent::HORIZON;
use crate::contact::SLIDING_SPEED;
use crate::rows::{Motion, Piece, Row};
use crate::solver::System;

/// A miss that rises by this factor as its step halves comes from no event.
const RISE: f64 = 1.6;
/// The share by which the time of a blow may be off, as it is worked out from the speed alone.
const DOUBT: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Search {
    event: Option<Event>,
    refusals: Option<Refusals>,
    /// Whether the next step is to be taken, whatever its miss.
    is_over: bool,
}

kept!(Search: event; not refusals, is_over);

/// Where a refused step has shown that something happens.
#[derive(Clone, Copy, Debug, Default)]
struct Event {
    /// It comes within this time, and a step of the second length would place it well enough; s.
    within: f64,
    enough: f64,
    /// The share of the first that the next step takes.
    split: f64,
}

kept!(Event: within, enough, split);

/// Since the last step that was taken.
#[derive(Clone, Copy, Debug)]
struct Refusals {
    /// m/s.
    last_miss: f64,
    least_miss: f64,
    /// The substep that had the least, s.
    best_step: f64,
}

impl Search {
    pub fn is_on(&self) -> bool {
        self.event.is_some()
    }

    /// The step that it asks for, if that is under the `wanted` one; s.
    pub fn step(&self, wanted: f64) -> Option<f64> {
        let Event { within, enough, split } = self.event?;
        Some(if within > enough { split * within } else { within }).filter(|&step| step < wanted)
    }

    pub fn end(&mut self) {
        (self.event, self.is_over) = (None, true);
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes a refused substep whose miss moved things very little. What the last solve left of a rigid length is put right in
    /// one step, and takes more speed the shorter that is. If the miss shows that, this ends the search with the step to take; s.
    pub fn suspect(&mut self, step: f64, miss: f64) -> Option<f64> {
        let (least_miss, best_step) = match self.refusals {
            Some(refusals) if miss > RISE * refusals.last_miss => {
                self.end();
                return Some(refusals.best_step);
            }
            Some(refusals) if refusals.least_miss < miss => (refusals.least_miss, refusals.best_step),
            _ => (miss, step),
        };
        self.refusals = Some(Refusals { last_miss: miss, least_miss, best_step });
        None
    }

    /// It comes `within` a time, and may be `due` at a known one; s.
    pub fn expect(&mut self, within: f64, due: Option<f64>, enough: f64) {
        let (from, within) = match due.filter(|&due| 0.0 < due && due < within) {
            Some(due) => ((1.0 - DOUBT) * due, within.min((1.0 + DOUBT) * due + 0.5 * enough)),
            None => (0.0, within),
        };
        self.event = Some(Event { within, enough, split: (from / within).max(0.5) });
    }

    /// Takes an accepted stage of this length, s.
    pub fn pass(&mut self, duration: f64) {
        let event = self.event.map(|event| Event { within: event.within - duration, split: 0.5, ..event });
        *self = Self { event: event.filter(|event| event.within > 1e-3 * duration), ..Self::default() };
    }
}

/// The most speed that a law gave in a solved stage after it should have changed, m/s. No miss shows that until the next.
pub(in super::super) fn lag(system: &mut System, credit: &Credit) -> f64 {
    let motion @ Motion { stage, current, trial, .. } = &system.motion;
    let half_of = |row: &Row| 0.5 * row.stage_impulse(stage).abs() * credit.mobility(row, 1.0);
    let mut most = credit.late_release(&system.parts.rows, stage);
    for (index, (_, [normal, friction])) in system.contacts.each(&system.parts.rows).enumerate() {
        let [slid, slides] = [current, trial].map(|state| friction.along(&state.velocity).abs() > SLIDING_SPEED);
        if slid != slides && friction.piece != Piece::Free {
            most = most.max(half_of(friction));
        }
        if system.contacts.is_stale(index, motion) {
            most = most.max(half_of(normal));
        }
    }
    system.parts.for_each(|part, rows| {
        let rows = &rows[part.rows.clone()];
        if part.is_stale(motion, rows) {
            // A stop that is open may have been due to close.
            let travel = |row: &Row| (row.along(&trial.displacement) - row.along(&current.displacement)).abs();
            most = rows.iter().map(|row| half_of(row) + travel(row) / HORIZON).fold(most, f64::max);
        }
    });
    most
}
