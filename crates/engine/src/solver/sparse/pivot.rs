//! A 2 × 2 block on the diagonal, ready to divide by.
//!
//! The block [a b; b d] is split into the scalar pivots a and d − m b, with m = b/a. It is never inverted: a stiff
//! member makes it nearly singular, and an explicit inverse would lose digits with the square of its condition.

use crate::solver::lanes::Lanes;
use glam::DVec2;

#[derive(Clone, Copy, Default)]
pub(super) struct Pivot {
    pub inverses: [f64; 2],
    pub multiplier: f64,
}

impl Pivot {
    #[inline(always)]
    pub fn new(&Lanes([a, b, _, d]): &Lanes) -> Self {
        // The second pivot is (a d − b²)/a, so neither division waits for the other.
        let inverses = [1.0 / a, a / (a * d - b * b)];
        Self { inverses, multiplier: b * inverses[0] }
    }

    /// Turns a right-hand side into the solution with all later freedoms held. Returns it with x eliminated from y.
    #[inline(always)]
    pub fn solve(&self, vector: &mut DVec2) -> [f64; 2] {
        let [x, y] = [vector.x, vector.y - self.multiplier * vector.x];
        let alone_y = y * self.inverses[1];
        *vector = DVec2::new(x * self.inverses[0] - self.multiplier * alone_y, alone_y);
        [x, y]
    }
}
