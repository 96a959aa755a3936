//! The engine's account of a run.

use std::collections::HashSet;

use mechanica_engine as engine;

use super::{Breakage, Simulation};
use crate::case::columns::Entry;
use crate::case::model::Vec2;

/// As [`engine::Ledger`], which only the engine can make. Energies are since t = 0, and the rest is of the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    pub work: f64,
    pub dissipated: f64,
    pub error: f64,
    /// The most energy that has been in play, by which `error` is judged.
    pub in_play: f64,
    /// The energy that one substep cannot resolve.
    pub resolution: f64,
    pub solves: u64,
    pub retries: u64,
    pub residual: f64,
    pub load_force: Vec2,
    pub terrain_force: Vec2,
    pub drag_force: Vec2,
    /// The worst misfit to Coulomb's law, as a share of the largest contact force.
    pub friction_excess: f64,
    pub crowded_steps: u64,
    /// Those that the last frame tried.
    pub substeps: u32,
    /// The error that the cap on substeps has added, as a multiple of the accuracy.
    pub shortfall: f64,
}

impl From<engine::Ledger> for Ledger {
    fn from(kept: engine::Ledger) -> Self {
        let engine::Ledger { work, dissipated, error, in_play, resolution, solves, retries, residual, .. } = kept;
        Self {
            work,
            dissipated,
            error,
            in_play,
            resolution,
            solves,
            retries,
            residual,
            load_force: kept.load_force.into(),
            terrain_force: kept.terrain_force.into(),
            drag_force: kept.drag_force.into(),
            friction_excess: kept.friction_excess,
            crowded_steps: kept.crowded_steps,
            ..Self::default()
        }
    }
}

impl Ledger {
    pub fn read(&self, entry: Entry) -> f64 {
        match entry {
            Entry::Work => self.work,
            Entry::Dissipated => self.dissipated,
            Entry::Error => self.error,
            Entry::Solves => self.solves as f64,
            Entry::Retries => self.retries as f64,
            Entry::Residual => self.residual,
            Entry::Substeps => self.substeps.into(),
            Entry::Shortfall => self.shortfall,
        }
    }
}

/// These are for a simulation from [`Simulation::with_ledger`].
impl Simulation<'_> {
    pub fn ledger(&self) -> Ledger {
        let kept = self.world.ledger().expect("only a simulation that keeps a ledger is asked for it");
        let fixed = if self.frame() == 0 { 0 } else { self.world.settings().substeps };
        let (substeps, shortfall) = self.world.effort().map_or((fixed, 0.0), |it| (it.substeps, it.shortfall));
        Ledger { substeps, shortfall, ..kept.into() }
    }

    /// The last frame's mean size of friction on a node or its wheel, N.
    pub fn friction_force(&self, node: usize) -> f64 {
        self.world.friction_force(self.handles.nodes[node])
    }

    /// Whether friction wedged a node or its wheel between two surfaces in the last frame.
    pub fn is_jammed(&self, node: usize) -> bool {
        self.world.is_jammed(self.handles.nodes[node])
    }

    /// The worst peak of each part that passed its limit, though no frame's mean ever did; the furthest over first.
    pub fn unseen_overloads(&self) -> Vec<Breakage> {
        // The way to rest is not physical.
        if self.model.run.settle {
            return Vec::new();
        }
        let broken: HashSet<_> = self.world.breakages().iter().map(|it| it.part).collect();
        let unbroken = self.world.unseen_overloads().iter().filter(|peak| !broken.contains(&peak.part));
        let mut peaks = Vec::from_iter(unbroken.map(|peak| self.named(peak)));
        peaks.sort_by(|a, b| b.overload().total_cmp(&a.overload()));
        peaks
    }
}
