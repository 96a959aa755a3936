//! Takes smooth stretches by BDF4.
//!
//! Its error in position grows at the rate h⁴ |x⁽⁵⁾|/5, so a fine accuracy allows it steps that are many times longer. But it
//! needs three smooth steps behind it, and it feeds a vibration of 1 to 9 steps a cycle, which BDF2 would damp. So it is only
//! ever on trial: anything rough, and any vibration that shows in its miss, hands the run back to BDF2.

use crate::model::Model;
use crate::rows::{Changes, Row, Stage};

/// A step costs this many of BDF2's, as it takes two solves.
pub(super) const PRICE: f64 = 2.5;
/// How fast its steps may go on growing. It is unstable from 1.28.
pub(super) const GROWTH: f64 = 1.25;
/// It aims at a miss of 5 times the drift, and is refused from this many.
pub(super) const MOST_MISS: f64 = 15.0;
/// The share of the largest x⁽⁵⁾ that is kept with each step.
const FADE: f64 = 0.5;
/// The changes that it needs, and the steps after which the change of scheme no longer shows in the miss.
const NEEDED: u8 = 3;
const SETTLED: u8 = 10;
/// The steps of BDF2 between trials. They double with each trial in vain.
const LEAST_PATIENCE: f64 = 4.0;
const MOST_PATIENCE: f64 = 256.0;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(in super::super) struct Order {
    changes: Changes,
    /// The step that is under way, and the three of the changes, the latest first; s.
    steps: [f64; 4],
    /// The smooth steps in a row whose changes were noted, and the number of rows in them.
    noted: u8,
    rows: usize,
    /// Whether to note changes, and the time that must first pass; s.
    is_wanted: bool,
    wait: f64,
    patience: f64,
    /// The largest x⁽⁵⁾ of late, m/s⁵.
    fifth: f64,
}

kept!(Order: changes, steps, noted, rows, is_wanted, wait, patience, fifth);

impl Order {
    pub fn new(model: &Model, rows: usize) -> Self {
        let (layout, has_solids) = (&model.layout, model.layout.first_shape().is_some());
        let quantities = 6 * (layout.freedoms.len() + layout.members.len() + layout.elements.len() + 8) + 4 * rows;
        Self {
            changes: Changes::with_capacity(if has_solids { 0 } else { quantities }),
            steps: [0.0; 4],
            noted: 0,
            rows: 0,
            is_wanted: false,
            // The points at which solids touch come and go in any step.
            wait: if has_solids { f64::INFINITY } else { 0.0 },
            patience: LEAST_PATIENCE,
            fifth: 0.0,
        }
    }

    /// Whether the stage that is under way, or else the last one, is.
    pub fn is_fourth(&self) -> bool {
        self.noted >= NEEDED
    }

    /// Forgets the changes, unless the next substep goes on from the last with the same rows.
    pub(super) fn begin_substep(&mut self, goes_on: bool, rows: usize) {
        if !goes_on || std::mem::replace(&mut self.rows, rows) != rows {
            self.forget();
        }
    }

    pub(super) fn forget(&mut self) {
        (self.noted, self.fifth) = (0, 0.0);
    }

    /// `last_step` is given if the `stage` is a whole substep of BDF2. Returns the stage to take.
    pub fn begin_stage(&mut self, last_step: Option<f64>, stage: Stage, walk: impl FnOnce(&mut Changes)) -> Stage {
        let Some(last_step) = last_step.filter(|_| self.is_wanted) else {
            self.forget();
            return stage;
        };
        self.steps = [stage.duration, last_step, self.steps[1], self.steps[2]];
        self.noted = self.noted.saturating_add(1);
        let fourth = self.is_fourth().then(|| self.bdf4());
        walk(self.changes.note(fourth.map(|(_, blend)| blend)));
        fourth.map_or(stage, |(gamma, _)| Stage::blended(stage.duration, gamma))
    }

    /// Whether a solved stage has the rows of the last one, on the same pieces.
    pub fn has_same_laws(&self, rows: &[Row]) -> bool {
        rows.len() == self.rows && rows.iter().all(|row| row.piece == row.memory.piece)
    }

    /// Of the four past values, before the end of the step; s.
    fn ages(&self) -> [f64; 4] {
        let [a, b, c, d] = self.steps;
        [a, a + b, a + b + c, a + b + c + d]
    }

    /// The weights of the past values in their cubic, at an age.
    fn cubic(&self, age: f64) -> [f64; 4] {
        let ages = self.ages();
        let factor = |own: usize, other: usize| (age - ages[other % 4]) / (ages[own] - ages[other % 4]);
        std::array::from_fn(|own| factor(own, own + 1) * factor(own, own + 2) * factor(own, own + 3))
    }

    /// Its γ and its blend. The slope of the quartic through the new value and the past ones is the rate.
    fn bdf4(&self) -> (f64, [f64; 3]) {
        let (ages, cubic) = (self.ages(), self.cubic(0.0));
        let gamma = ages.iter().map(|age| age.recip()).sum::<f64>().recip();
        (gamma, of_changes(std::array::from_fn(|past| gamma * cubic[past] / ages[past])))
    }

    /// The change in each velocity over this step: by the line through the last two, and by the cubic.
    pub(super) fn expected(&self) -> [impl Iterator<Item = glam::DVec2>; 2] {
        let line = [self.steps[0] / self.steps[1], 0.0, 0.0];
        [line, of_changes(self.cubic(0.0))].map(|weights| self.changes.of_first_vectors(weights))
    }

    /// Takes how far the velocities of an accepted step missed their cubic, m/s.
    pub(super) fn accept(&mut self, miss: f64) {
        self.fifth = (FADE * self.fifth).max(24.0 * miss / self.ages().iter().product::<f64>());
    }

    /// Ends a trial whose step was refused, with the past of a last step of `last_step`; s.
    pub(super) fn fall_back(&mut self, last_step: f64, walk: impl FnOnce(&mut Changes)) {
        let blend = of_changes(self.cubic(self.steps[0] + last_step)).map(|weight| -weight);
        walk(self.changes.blend_again(blend));
        // Whatever spoiled that step comes within it.
        self.give_up(last_step, self.steps[0]);
    }

    pub(super) fn last_step(&self) -> f64 {
        self.steps[1]
    }

    fn give_up(&mut self, second_order_step: f64, least_wait: f64) {
        self.wait = least_wait.max(self.patience * second_order_step);
        (self.patience, self.is_wanted) = ((2.0 * self.patience).min(MOST_PATIENCE), false);
        self.forget();
    }

    /// After a substep, with the step that BDF2 would need if a longer one is of use; s. If BDF4 is to go on, returns the step
    /// with which its error grows at the rate `drift`.
    pub(super) fn end_substep(&mut self, step: f64, second_order_step: Option<f64>, drift: f64) -> Option<f64> {
        self.wait -= step;
        self.is_wanted = self.wait <= 0.0 && second_order_step.is_some();
        let rival = second_order_step.filter(|_| self.is_fourth())?;
        let needed = libm::sqrt(libm::sqrt(5.0 * drift / self.fifth));
        if needed > PRICE * rival {
            self.patience = if step > PRICE * rival { LEAST_PATIENCE } else { self.patience };
        } else if self.noted >= SETTLED || needed < 0.8 * rival {
            self.give_up(rival, 0.0);
            return None;
        }
        Some(needed)
    }
}

/// A weighted mean of the past values, less the latest, as weights of their changes.
fn of_changes([_, b, c, d]: [f64; 4]) -> [f64; 3] {
    [-(b + c + d), -(c + d), -d]
}
