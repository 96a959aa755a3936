//! Bounds hold for a step's impulse, and not for the force at its end.
//!
//! After a kick, the scheme goes on pushing with the row's credit. A bilateral row takes that back with a force of the
//! other sign, but a bound on the force would forbid it, and the kick would overshoot by half. So while the rows are
//! solved, each stop and each bounded rigid row stands for its net force, and its credit is taken off the loads. A stop
//! that is slack then gives no impulse at all.

use crate::model::Model;
use crate::rows::{Piece, Row, Stage};
use glam::DVec2;

/// A cable whose (ωγ)² is below this takes many steps to stop its load, which is smooth motion.
const SOFT: f64 = 0.1;
/// Taking back a soft cable's credit would cost it energy. So once it is slack, the credit runs on for this many stages,
/// and only the last thousandth of it is taken back.
const TAIL_STAGES: u8 = 6;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Credit {
    /// 1/mass, for each coordinate that can move.
    inverse_masses: Vec<DVec2>,
    /// The rows that stand for their net force.
    netted: Vec<usize>,
    /// Those that did in the last solve.
    ended: Vec<usize>,
}

impl Credit {
    pub fn new(model: &Model, rows: usize) -> Self {
        let each =
            model.layout.freedoms.iter().map(|it| if it.is_fixed() { it.free } else { it.free / it.felt_mass() });
        Self { inverse_masses: each.collect(), netted: Vec::with_capacity(rows), ended: Vec::with_capacity(rows) }
    }

    /// How far a unit of force in a row moves it in a stage, against inertia alone.
    #[inline]
    pub fn mobility(&self, row: &Row, gamma: f64) -> f64 {
        row.mobility(&self.inverse_masses) * gamma * gamma
    }

    /// The same across its gradient.
    pub fn mobility_across(&self, row: &Row, gamma: f64) -> f64 {
        row.terms().map(|(on, part)| part.perp().dot(part.perp() * self.inverse_masses[on])).sum::<f64>()
            * gamma
            * gamma
    }

    pub fn is_soft(&self, row: &Row, gamma: f64) -> bool {
        row.compliance != 0.0 && self.mobility(row, gamma) < SOFT * row.compliance
    }

    /// Makes a freshly linearised row stand for its net force, if it is to. `carried` is the stage's carry ÷ its weight.
    #[inline(always)]
    pub fn net(&mut self, index: usize, row: &mut Row, gamma: f64, carried: f64) {
        let is_netted = if row.is_stop() {
            row.compliance == 0.0 || row.memory.slack_stages >= TAIL_STAGES || !self.is_soft(row, gamma)
        } else {
            row.compliance == 0.0 && row.bounds[1].is_finite()
        };
        if is_netted {
            row.bounds = [0, 1].map(|side| row.bounds[side] + carried * row.memory.bound_impulses[side]);
            if row.memory.credit != 0.0 {
                row.force += row.memory.credit;
                row.error -= row.memory.credit * row.compliance;
                self.netted.push(index);
            }
        }
    }

    /// Takes the credits off the loads.
    pub fn assemble(&self, rows: &[Row], loads: &mut [DVec2]) {
        for row in self.netted.iter().map(|&index| &rows[index]) {
            let credit = row.memory.credit;
            row.visit_terms(|freedom, part| loads[freedom] -= credit * part);
        }
    }

    /// Turns the solved rows back.
    pub fn end(&mut self, rows: &mut [Row]) {
        for &index in &self.netted {
            let row = &mut rows[index];
            row.force -= row.memory.credit;
            row.error += row.memory.credit * row.compliance;
        }
        std::mem::swap(&mut self.netted, &mut self.ended);
        self.netted.clear();
    }

    /// Bounds hold for a step's impulse, so a row lets go up to half a step after its force has passed one. This is the most
    /// speed that a row gave in a solved stage by holding on, m/s.
    pub fn late_release(&self, rows: &[Row], stage: &Stage) -> f64 {
        let holds = |row: &&Row| row.piece == Piece::Free && row.memory.piece == Piece::Free;
        let speed = |row: &Row| {
            let [least, most] =
                [0, 1].map(|side| row.bounds[side] - stage.carry / stage.weight * row.memory.bound_impulses[side]);
            (least - row.force).max(row.force - most) * 0.25 * stage.duration * self.mobility(row, 1.0)
        };
        self.ended.iter().filter_map(|&index| rows.get(index)).filter(holds).map(speed).fold(0.0, f64::max)
    }
}
