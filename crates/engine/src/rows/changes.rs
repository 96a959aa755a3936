//! The last three changes of everything that a [stage](super::Stage) carries on.
//!
//! A stage knows only each quantity's last change. A scheme with a longer memory takes the same stage, once that change has
//! been replaced by a blend of the last three. An impulse is a change of momentum, so it is blended alike, and forces still
//! balance the motion.

use super::History;
use crate::tape::{Kept, Tape};
use glam::DVec2;

/// Every walk must show it the same quantities in the same order.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Changes {
    /// The latest first.
    noted: Vec<[f64; 3]>,
    /// Of the walk that is under way.
    place: usize,
    is_noting: bool,
    blend: Option<[f64; 3]>,
}

impl Kept for Changes {
    fn keep(&mut self, tape: &mut Tape) {
        tape.list(&mut self.noted, [0.0; 3]);
    }
}

impl Changes {
    pub fn with_capacity(quantities: usize) -> Self {
        Self { noted: Vec::with_capacity(quantities), place: 0, is_noting: false, blend: None }
    }

    /// Begins a walk that notes each change, and replaces it if there are weights.
    pub fn note(&mut self, blend: Option<[f64; 3]>) -> &mut Self {
        (self.place, self.is_noting, self.blend) = (0, true, blend);
        self
    }

    /// Begins a walk that replaces each by another blend of what was noted.
    pub fn blend_again(&mut self, blend: [f64; 3]) -> &mut Self {
        (self.place, self.is_noting, self.blend) = (0, false, Some(blend));
        self
    }

    /// A blend for each of the vectors with which the walks begin.
    pub fn of_first_vectors(&self, weights: [f64; 3]) -> impl Iterator<Item = DVec2> {
        self.noted.as_chunks().0.iter().map(move |[x, y]| DVec2::new(dot(x, weights), dot(y, weights)))
    }

    #[inline]
    fn replace(&mut self, change: f64) -> Option<f64> {
        if self.place == self.noted.len() {
            self.noted.push([0.0; 3]);
        }
        let noted = &mut self.noted[self.place];
        self.place += 1;
        if self.is_noting {
            *noted = [change, noted[0], noted[1]];
        }
        self.blend.map(|weights| dot(noted, weights))
    }

    #[inline]
    pub fn impulses(&mut self, impulses: &mut [f64]) {
        impulses.iter_mut().for_each(|impulse| *impulse = self.replace(*impulse).unwrap_or(*impulse));
    }

    #[inline]
    pub fn values(&mut self, current: &[f64], previous: &mut [f64]) {
        for (current, previous) in current.iter().zip(previous) {
            *previous = self.replace(current - *previous).map_or(*previous, |change| current - change);
        }
    }

    pub fn history(&mut self, history: &mut History<f64>) {
        self.values(&[history.current], std::slice::from_mut(&mut history.previous));
    }
}

#[inline]
fn dot(changes: &[f64; 3], weights: [f64; 3]) -> f64 {
    weights[0] * changes[0] + weights[1] * changes[1] + weights[2] * changes[2]
}
