//! Reading the ledger, and entering what happens between substeps.

use super::World;
use crate::ids::NodeId;
use crate::solver::Ledger;

/// The share of the energy's own terms that is round-off.
const ROUND_OFF: f64 = 64.0 * f64::EPSILON;

/// The ledger as of the last frame, and what it needs beside the solver's books.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Statement {
    pub totals: Totals,
    is_jammed: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    start_energy: f64,
    ledger: Ledger,
}

kept!(Totals: start_energy, ledger);
kept!(Statement: totals, is_jammed);

impl World {
    /// The run's account of its energy, its momentum and its solver's work, if [`Settings::ledger`](crate::Settings) is on.
    ///
    /// ```
    /// use mechanica_engine::{ModelBuilder, Node, Settings, World};
    ///
    /// // 2 kg falls 1 m, and the ground takes all of its energy.
    /// let mut builder = ModelBuilder::new();
    /// builder.add_terrain([[-1.0, 0.0], [1.0, 0.0]]);
    /// builder.add_node("weight", Node::at([0.0, 1.0]).with_mass(2.0));
    /// let mut settings = Settings::default();
    /// settings.ledger = true;
    /// let mut world = World::new(&builder.build()?, settings)?;
    /// for _ in 0..60 {
    ///     world.step()?;
    /// }
    /// let ledger = world.ledger().unwrap();
    /// assert!((ledger.dissipated - 2.0 * 9.81).abs() < 1e-6);
    /// assert!(ledger.error.abs() < 1e-6);
    /// # Ok::<(), mechanica_engine::Error>(())
    /// ```
    pub fn ledger(&self) -> Option<Ledger> {
        self.statement.as_ref().map(|statement| statement.totals.ledger)
    }

    /// With the ledger, the mean size of the terrain's friction on a node or its wheel, N. Otherwise 0.
    pub fn friction_force(&self, node: NodeId) -> f64 {
        self.system.books.as_ref().map_or(0.0, |books| books.outside.mean_frictions[self.model.definitions.index(node)])
    }

    /// With the ledger, whether friction wedges a node, its wheel or its body between two surfaces.
    ///
    /// Any squeeze between them is then in balance, so its [`normal_force`](Self::normal_force) is one of many. A node or
    /// wheel comes to the one with the least friction. A body keeps the squeeze that it landed with.
    pub fn is_jammed(&self, node: NodeId) -> bool {
        self.statement.as_ref().is_some_and(|statement| statement.is_jammed[self.model.definitions.index(node)])
    }

    pub(super) fn open_ledger(&mut self) {
        let is_jammed = vec![false; self.model.layout.nodes().len()];
        self.statement =
            Some(Statement { totals: Totals { ledger: Ledger::default(), start_energy: self.energy() }, is_jammed });
        self.close_books();
    }

    /// Makes a change that dissipates whatever energy it removes.
    pub(super) fn dissipate(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.system.books.is_some().then(|| self.kinetic_and_elastic_energy());
        change(self);
        let removed = before.map(|before| before - self.kinetic_and_elastic_energy());
        if let (Some(books), Some(removed)) = (&mut self.system.books, removed) {
            books.dissipate(removed);
        }
    }

    /// Enters a change from outside, before which the model had this energy.
    pub(super) fn book_work_since(&mut self, energy: f64) {
        let work = self.energy() - energy;
        if let Some(books) = &mut self.system.books {
            books.totals.work += work;
            books.has_begun = false;
        }
        self.close_books();
    }

    /// Brings the ledger up to the present state.
    pub(super) fn close_books(&mut self) {
        let (Some(books), Some(mut statement)) = (&self.system.books, self.statement.take()) else { return };
        let (energy, stored, counts) = (self.energy(), self.kinetic_and_elastic_energy(), self.system.counts);
        let error = energy - statement.totals.start_energy - books.totals.work + books.totals.dissipated;
        let in_play = (stored + books.totals.dissipated + (-error).max(0.0))
            .max(books.totals.work.abs())
            .max(statement.totals.ledger.in_play);
        let round_off = ROUND_OFF * (stored + self.weighed_heights(f64::abs));
        statement.totals.ledger = Ledger {
            work: books.totals.work,
            dissipated: books.totals.dissipated,
            error,
            in_play,
            resolution: statement.totals.ledger.resolution.max(books.resolution(in_play) + round_off),
            solves: counts.solves - books.counts.solves,
            retries: counts.retries - books.counts.retries,
            residual: books.residual,
            load_force: books.outside.loads.mean.into(),
            terrain_force: books.outside.terrain.mean.into(),
            drag_force: books.outside.drag.mean.into(),
            crowded_steps: books.crowded_steps,
            friction_excess: books.outside.friction_excess(),
        };
        statement.is_jammed.fill(false);
        let system = &self.system;
        system.contacts.visit_jammed(&system.motion, &system.parts.rows, |node| statement.is_jammed[node] = true);
        self.statement = Some(statement);
    }
}
