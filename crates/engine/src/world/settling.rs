//! Kinetic damping: the motion is halted at each peak of kinetic energy, where it is nearest to equilibrium. That has
//! no parameter, and leaves every equilibrium where it is.

use crate::model::Model;
use glam::DVec2;

/// The movement that still counts as rest, as a share of the largest displacement. The distance from equilibrium is
/// about the movement in one swing, so this leaves a tenfold margin on the promised 1e-9.
const REST: f64 = 1e-10;
/// An overdamped model creeps and has no swing. Reaching [`REST`] took it about 23 time constants, so stillness for
/// this part of the time that it took is stillness for one of them.
const CREEP_PARTS: u64 = 20;
/// Two rests that differ by under this share of the largest displacement are one. Friction keeps a little of a nudge.
const RETURNED: f64 = 0.1;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Settling {
    pub is_at_rest: bool,
    kinetic_energy: f64,
    /// In substeps, as are the next three.
    since_peak: u64,
    loaded_for: u64,
    longest_swing: u64,
    still_for: u64,
    /// The displacements from which stillness is measured.
    anchor: Vec<DVec2>,
    /// The displacements a frame ago.
    previous: Vec<DVec2>,
    /// Whether this frame began with a change. Rigid parts take that up without moving, but its mean forces show it.
    is_disturbed: bool,
    /// The displacements at the last nudge, if there was one.
    nudged_at: Vec<DVec2>,
    round_off: f64,
}

kept!(Settling: is_at_rest, kinetic_energy, since_peak, loaded_for, longest_swing, still_for, anchor, previous,
    is_disturbed; not round_off, nudged_at);

/// Along any axis, m or rad.
fn furthest(displacements: &[DVec2]) -> f64 {
    displacements.iter().map(|displacement| displacement.abs().max_element()).fold(0.0, f64::max)
}

impl Settling {
    pub fn new(model: &Model) -> Self {
        Self {
            is_at_rest: false,
            kinetic_energy: 0.0,
            since_peak: 0,
            loaded_for: 0,
            longest_swing: 0,
            still_for: 0,
            anchor: vec![DVec2::ZERO; model.layout.freedoms.len()],
            previous: vec![DVec2::ZERO; model.layout.freedoms.len()],
            is_disturbed: true,
            nudged_at: Vec::new(),
            round_off: 4.0 * f64::EPSILON * model.layout.length_scale(),
        }
    }

    /// Takes the kinetic energy after a substep, and says whether to halt.
    pub fn passed_peak(&mut self, kinetic_energy: f64) -> bool {
        self.since_peak += 1;
        self.loaded_for += 1;
        self.still_for += 1;
        self.longest_swing = self.longest_swing.max(self.since_peak);
        let passed = kinetic_energy <= self.kinetic_energy;
        (self.kinetic_energy, self.since_peak) = if passed { (0.0, 0) } else { (kinetic_energy, self.since_peak) };
        passed
    }

    /// Rest is stillness for as long as the slowest swing so far: fast modes cannot then be hiding a slow one.
    pub fn end_frame(&mut self, displacements: &[DVec2], is_fully_loaded: bool) {
        let largest = furthest(displacements);
        let moved_from = |start: &[DVec2]| {
            displacements.iter().zip(start).map(|(to, from)| (to - from).abs().max_element()).fold(0.0, f64::max)
        };
        // A speed too small to change the last digit can grow for ever, which is no swing.
        if moved_from(&self.previous) <= f64::EPSILON * largest {
            self.since_peak = 0;
        }
        self.previous.copy_from_slice(displacements);
        let has_changed = std::mem::take(&mut self.is_disturbed) || !is_fully_loaded;
        if has_changed {
            self.loaded_for = 0;
        }
        if has_changed || moved_from(&self.anchor) > REST * largest + self.round_off {
            self.anchor.copy_from_slice(displacements);
            self.still_for = 0;
        }
        self.is_at_rest = self.still_for > self.longest_swing.max(self.loaded_for / CREEP_PARTS);
    }

    /// Says whether this rest is a new one. One that the model has come back to after a nudge is stable.
    pub fn takes_nudge(&mut self, displacements: &[DVec2]) -> bool {
        let largest = furthest(displacements);
        let is_near = |(now, then): (&DVec2, &DVec2)| now.abs_diff_eq(*then, RETURNED * largest);
        let has_returned = !self.nudged_at.is_empty() && displacements.iter().zip(&self.nudged_at).all(is_near);
        displacements.clone_into(&mut self.nudged_at);
        !has_returned
    }

    pub fn disturb(&mut self) {
        self.is_at_rest = false;
        self.is_disturbed = true;
    }
}
