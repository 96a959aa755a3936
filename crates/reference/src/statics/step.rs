//! One Newton step: the minimum of the energy with each elongation linear in the step, and cables free to go slack.

use super::truss::{Geometry, Pose, Truss};
use crate::dense::{self, Inverse, add_scaled, dot};

/// m(p) = Σ ½ k (e + b·p + c)² + Σ ½ (N/l)(n·p)² + ½ drag |p|² − f·p, where b·p and n·p are a member's relative end
/// movement along and across it, and a cable's first term counts only while its bracket is positive.
pub(super) struct Model<'a> {
    pub truss: &'a Truss<'a>,
    pub pose: &'a Pose,
    residual: Vec<f64>,
    /// N. The last model's forces serve better than the true ones, which jump when a stiff member turns.
    tensions: &'a [f64],
    drag: f64,
    /// c: the part of each elongation that a straight step misses.
    corrections: Vec<f64>,
    /// The last set of taut members, with its factorised stiffness.
    factored: Option<(Vec<bool>, Inverse)>,
}

impl<'a> Model<'a> {
    pub fn new(truss: &'a Truss<'a>, pose: &'a Pose, residual: Vec<f64>, tensions: &'a [f64], drag: f64) -> Self {
        Self { truss, pose, residual, tensions, drag, corrections: vec![0.0; truss.bars.len()], factored: None }
    }

    /// The active-set method: solve with the cables that are taut, go to the lowest point on that line, and repeat.
    ///
    /// Cables leave and return freely. The model falls at every pass, so it cannot cycle; the bound on passes only
    /// guards against round-off. `None` if the model has no minimum, and so needs more drag.
    pub fn minimise(&mut self) -> Option<Vec<f64>> {
        let mut step = vec![0.0; self.truss.size];
        for _ in 0..50 {
            let taut = self.taut(&step);
            let imbalance = self.imbalance(&step);
            let direction = self.inverse(&taut)?(&imbalance);
            let slope = dot(&direction, &imbalance);
            if !(slope.is_finite() && slope >= 0.0) {
                return None;
            }
            let along = |share: f64| {
                let mut point = step.clone();
                add_scaled(&mut point, share, &direction);
                point
            };
            if self.taut(&along(1.0)) == taut {
                return Some(along(1.0));
            }
            let next = along(self.lowest_share(&step, &direction, slope, &taut));
            if next == step {
                break;
            }
            step = next;
        }
        Some(step)
    }

    /// How much of a Newton `direction` reaches the lowest point on its line. The model falls at `slope` × (1 − share),
    /// less the work of each cable that has changed sides since `step`.
    fn lowest_share(&self, step: &[f64], direction: &[f64], slope: f64, taut: &[bool]) -> f64 {
        let mut changes = Vec::new();
        for (index, (bar, now)) in self.truss.bars.iter().zip(&self.pose.bars).enumerate() {
            let start = now.elongation.0 + self.stretch(index, step);
            let rate = self.truss.relative(index, now.along(), direction);
            if bar.cable && (start + rate >= 0.0) != taut[index] {
                changes.push((bar.stiffness, start, rate, if taut[index] { -1.0 } else { 1.0 }));
            }
        }
        let falls = |share: f64| {
            let work = changes.iter().map(|(k, start, rate, side)| k * rate * (side * (start + share * rate)).max(0.0));
            slope * (1.0 - share) >= work.sum()
        };
        crate::solve::boundary(0.0, 1.0, falls)
    }

    /// Makes the model's elongations at `step` equal to the true ones in `reached`.
    pub fn correct(&mut self, step: &[f64], reached: &Pose) {
        for (index, (from, to)) in self.pose.bars.iter().zip(&reached.bars).enumerate() {
            let linear = self.truss.relative(index, from.along(), step);
            self.corrections[index] = (to.elongation - from.elongation).0 - linear;
        }
    }

    pub fn forces(&self, step: &[f64]) -> Vec<f64> {
        self.pose.bars.iter().enumerate().map(|(index, now)| now.force.0 + self.force_change(index, step)).collect()
    }

    fn stretch(&self, index: usize, step: &[f64]) -> f64 {
        self.truss.relative(index, self.pose.bars[index].along(), step) + self.corrections[index]
    }

    fn taut(&self, step: &[f64]) -> Vec<bool> {
        let bars = self.truss.bars.iter().zip(&self.pose.bars).enumerate();
        bars.map(|(index, (bar, now))| !bar.cable || now.elongation.0 + self.stretch(index, step) >= 0.0).collect()
    }

    /// Written as a change, so that a tiny step is not lost against a large force.
    fn force_change(&self, index: usize, step: &[f64]) -> f64 {
        let (bar, elongation) = (&self.truss.bars[index], self.pose.bars[index].elongation.0);
        let stretch = self.stretch(index, step);
        bar.stiffness
            * match (bar.cable, elongation > 0.0) {
                (false, _) => stretch,
                (true, true) => stretch.max(-elongation),
                (true, false) => (elongation + stretch).max(0.0),
            }
    }

    /// −∇m.
    fn imbalance(&self, step: &[f64]) -> Vec<f64> {
        let mut net = self.residual.clone();
        add_scaled(&mut net, -self.drag, step);
        for (index, now) in self.pose.bars.iter().enumerate() {
            let sideways = self.tensions[index] / now.length * self.truss.relative(index, now.across(), step);
            for (force, direction) in [(self.force_change(index, step), now.along()), (sideways, now.across())] {
                self.truss.row(index, direction).for_each(|(freedom, share)| net[freedom] -= force * share);
            }
        }
        net
    }

    fn inverse(&mut self, taut: &[bool]) -> Option<&Inverse> {
        if self.factored.as_ref().is_none_or(|(set, _)| set != taut) {
            let mut matrix = self.truss.stiffness(self.pose, taut, self.tensions);
            (0..self.truss.size).for_each(|i| matrix[(i, i)] += self.drag);
            // Only compression across turning members can make the matrix indefinite, which Cholesky's method detects.
            let inverse = match self.truss.geometry {
                Geometry::Linear => dense::lu(&matrix),
                Geometry::Exact => dense::cholesky(&matrix)?,
            };
            self.factored = Some((taut.to_vec(), inverse));
        }
        self.factored.as_ref().map(|(_, inverse)| inverse)
    }
}
