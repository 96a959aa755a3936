//! Kinetic damping: the motion is halted at each peak of kinetic energy, where it is nearest to equilibrium. That has
//! no parameter, and leaves every equilibrium where it is.

use crate::model::Model;
use glam::DVec2;

/// The movement that still counts as rest, as a share of the largest displacement. The distance from equilibrium is
/// about the movement in one swing, so this leaves a tenfold margin on the promised 1e-9.
const REST: f64 = 1e-10;

#[derive(Clone, Debug)]
pub(super) struct Settling {
    pub is_at_rest: bool,
    kinetic_energy: f64,
    /// In substeps, as are the next two.
    since_peak: u64,
    longest_swing: u64,
    still_for: u64,
    /// The displacements from which stillness is measured.
    anchor: Vec<DVec2>,
    round_off: f64,
}

impl Settling {
    pub fn new(model: &Model) -> Self {
        Self {
            is_at_rest: false,
            kinetic_energy: 0.0,
            since_peak: 0,
            longest_swing: 0,
            still_for: 0,
            anchor: vec![DVec2::ZERO; model.freedoms.len()],
            round_off: 4.0 * f64::EPSILON * model.length_scale(),
        }
    }

    /// Takes the kinetic energy after a substep, and says whether to halt.
    pub fn passed_peak(&mut self, kinetic_energy: f64) -> bool {
        self.since_peak += 1;
        self.still_for += 1;
        self.longest_swing = self.longest_swing.max(self.since_peak);
        let passed = kinetic_energy <= self.kinetic_energy;
        (self.kinetic_energy, self.since_peak) = if passed { (0.0, 0) } else { (kinetic_energy, self.since_peak) };
        passed
    }

    /// Rest is stillness for as long as the slowest swing so far: fast modes cannot then be hiding a slow one.
    pub fn end_frame(&mut self, displacements: &[DVec2], is_fully_loaded: bool) {
        let (mut largest, mut moved) = (0.0_f64, 0.0_f64);
        for (displacement, anchor) in displacements.iter().zip(&self.anchor) {
            largest = largest.max(displacement.abs().max_element());
            moved = moved.max((displacement - anchor).abs().max_element());
        }
        if moved > REST * largest + self.round_off || !is_fully_loaded {
            self.anchor.copy_from_slice(displacements);
            self.still_for = 0;
        }
        self.is_at_rest = self.still_for > self.longest_swing;
    }

    pub fn disturb(&mut self) {
        self.is_at_rest = false;
        self.still_for = 0;
    }
}
