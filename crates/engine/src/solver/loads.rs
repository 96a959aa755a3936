//! Weights and node forces, as time passes.

use crate::layout::{Environment, Layout};
use crate::model::Model;
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Loads {
    environment: Environment,
    weights: Vec<DVec2>,
    /// Each weight with the even loads of beams.
    steady: Vec<DVec2>,
    forces: Vec<DVec2>,
    /// That + the force on each freedom, before the gravity ramp.
    pub totals: Vec<DVec2>,
    /// The share of `totals` that the gravity ramp lets act.
    pub factor: f64,
    ramps: Vec<Ramp>,
    /// The rotations that have lost beams, each with the most moment that it still takes; N·m.
    weakened: Vec<(usize, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Ramp {
    node: usize,
    from: DVec2,
    to: DVec2,
    start: f64,
    duration: f64,
}

/// A ramp on the node with this stamp, or on the rotation of that body or wheel.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct SavedRamp {
    owner: u64,
    from: [f64; 2],
    to: [f64; 2],
    start: f64,
    duration: f64,
}

impl Loads {
    pub fn new(model: &Model) -> Self {
        let environment = model.layout.environment;
        let fall = |is_rotation: bool| if is_rotation { DVec2::ZERO } else { DVec2::NEG_Y * environment.gravity };
        let weights: Vec<_> =
            model.layout.freedoms.iter().map(|freedom| freedom.mass * fall(freedom.is_rotation)).collect();
        let forces: Vec<_> = model.layout.freedoms.iter().map(|freedom| freedom.force).collect();
        let steady =
            Vec::from_iter(weights.iter().zip(&model.layout.freedoms).map(|(weight, it)| weight + it.beam_load));
        let totals = steady.iter().zip(&forces).map(|(steady, force)| steady + force).collect();
        Self {
            environment,
            weights,
            steady,
            forces,
            totals,
            factor: environment.load_factor(0.0),
            ramps: Vec::new(),
            weakened: Vec::new(),
        }
    }

    /// Its size, m/s².
    pub fn gravity(&self) -> f64 {
        self.environment.gravity.abs()
    }

    /// The share of the loads that acts at a time.
    pub fn factor_at(&self, time: f64) -> f64 {
        self.environment.load_factor(time)
    }

    /// 1/s.
    pub fn drag(&self) -> f64 {
        self.environment.drag
    }

    /// Before the gravity ramp, N or N·m.
    pub fn force(&self, freedom: usize) -> DVec2 {
        self.forces[freedom]
    }

    pub fn save_ramps(&self, layout: &Layout) -> Vec<SavedRamp> {
        let save = |&Ramp { node, from, to, start, duration }| SavedRamp {
            owner: layout.freedoms[node].owner,
            from: from.into(),
            to: to.into(),
            start,
            duration,
        };
        self.ramps.iter().map(save).collect()
    }

    pub fn restore_ramps(&mut self, saved: &[SavedRamp], layout: &Layout, time: f64) {
        let restore = |&SavedRamp { owner, from, to, start, duration }| {
            let node = layout.freedoms.iter().rposition(|freedom| freedom.owner == owner)?;
            Some(Ramp { node, from: from.into(), to: to.into(), start, duration })
        };
        self.ramps = saved.iter().filter_map(restore).collect();
        self.factor = self.environment.load_factor(time);
    }

    pub fn applied_force(&self, node: usize) -> DVec2 {
        self.factor * self.forces[node]
    }

    /// Whether the loads have reached their last values.
    pub fn is_steady(&self) -> bool {
        self.factor == 1.0 && self.ramps.is_empty()
    }

    /// Starts a node's force towards a new value, and says whether that changes anything.
    pub fn ramp(&mut self, node: usize, to: DVec2, start: f64, duration: f64) -> bool {
        self.ramps.retain(|ramp| ramp.node != node);
        let from = self.forces[node];
        if from != to {
            self.ramps.push(Ramp { node, from, to, start, duration });
            self.advance_to(start);
        }
        from != to
    }

    /// Takes away a node's share of a beam's even load, N.
    pub fn unload(&mut self, node: usize, load: DVec2) {
        self.steady[node] -= load;
        self.totals[node] = self.steady[node] + self.forces[node];
    }

    /// Limits the moment on a rotation for good, to less than any limit before; N·m.
    pub fn weaken(&mut self, rotation: usize, most: f64) {
        self.weakened.push((rotation, most));
    }

    /// Each freedom's load, N or N·m.
    pub fn each(&self) -> impl Iterator<Item = DVec2> {
        self.totals.iter().map(|total| self.factor * total)
    }

    /// Each freedom's weight under full gravity, N.
    pub fn weights(&self) -> &[DVec2] {
        &self.weights
    }

    /// Brings the loads to their values at a time, which may be an earlier one.
    pub fn advance_to(&mut self, time: f64) {
        self.factor = self.environment.load_factor(time);
        for ramp in &self.ramps {
            let elapsed = time - ramp.start;
            let force = if ramp.is_running(time) { ramp.from.lerp(ramp.to, elapsed / ramp.duration) } else { ramp.to };
            self.forces[ramp.node] = force;
            self.totals[ramp.node] = self.steady[ramp.node] + force;
        }
        for &(rotation, most) in &self.weakened {
            self.totals[rotation].x = self.forces[rotation].x.clamp(-most, most);
        }
    }

    /// Forgets the ramps that are over at a time that has been accepted.
    pub fn commit(&mut self, time: f64) {
        self.ramps.retain(|ramp| ramp.is_running(time));
    }
}

impl Ramp {
    fn is_running(&self, time: f64) -> bool {
        time - self.start < self.duration
    }
}
