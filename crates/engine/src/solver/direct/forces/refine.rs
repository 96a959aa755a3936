//! Takes the round-off of very stiff rows out of a solution.
//!
//! A row's force is its travel ÷ its compliance, so it has the round-off of the correction Δ × its stiffness. On a light
//! node that can be 1e-4 of the forces, by which they would then miss the change in momentum. So the same equations are
//! solved again with Δ as their origin. What is left to correct is tiny, and so is its round-off.

use crate::model::Model;
use crate::rows::Row;
use crate::solver::direct::equations::Equations;

/// The round-off in a row's force, as a share of that force and of the inertia that it moves, that needs no refining.
pub(super) const NOISE: f64 = 1e-7;
/// The same for solids that turn fast, as after a glancing blow. Their many solves add their round-off up.
pub(super) const NOISE_IN_A_SPIN: f64 = 1e-8;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Refinement {
    /// Each row's error and travel before the origin moved.
    first: Vec<[f64; 2]>,
    /// Among solids, the weight that a row moves counts beside that inertia. Otherwise the ties of a truck that rolls steadily
    /// would be refined against next to no force. In m/s², and 0 with no solids.
    gravity: f64,
}

impl Refinement {
    /// With room for this many rows.
    pub fn new(model: &Model, rows: usize) -> Self {
        let gravity = model.layout.first_shape().map_or(0.0, |_| model.layout.environment.gravity.abs());
        Self { first: Vec::with_capacity(rows), gravity }
    }

    /// Whether a row that is this many times stiffer than the inertia that it acts on can ever need refining.
    pub fn may_be_needed(stiffness_ratio: f64, noise: f64) -> bool {
        f64::EPSILON * stiffness_ratio > noise
    }

    pub fn is_needed(&self, row: &Row, equations: &Equations, gamma: f64, noise: f64) -> bool {
        let moves: f64 = row.terms().map(|(on, part)| part.abs().dot(equations.matrix.vector[on].abs())).sum();
        // The first test is the quicker, and nearly always enough.
        f64::EPSILON * moves > noise * row.force.abs() * row.compliance
            && f64::EPSILON * moves / row.compliance
                > noise
                    * (row.force.abs() + (moves + self.gravity * gamma * gamma) / equations.credit.mobility(row, gamma))
    }

    /// Makes the solved correction the origin of the equations and the rows.
    pub fn begin(&mut self, equations: &mut Equations, rows: &mut [Row]) {
        equations.move_origin();
        self.first.clear();
        self.first.extend(rows.iter().map(|row| [row.error, row.travel]));
        for row in rows {
            row.error += row.travel;
            row.fade.iter_mut().for_each(|fade| fade.coasting += row.travel);
        }
    }

    /// Adds the two corrections.
    pub fn end(&mut self, equations: &mut Equations, rows: &mut [Row]) {
        equations.restore_origin();
        for (row, &[error, travel]) in rows.iter_mut().zip(&self.first) {
            (row.error, row.travel) = (error, travel + row.travel);
            row.fade.iter_mut().for_each(|fade| fade.coasting -= travel);
        }
    }
}
