//! Which freedoms can pass energy to each other in a stage.
//!
//! An *assembly* is what can move and is joined by members and parts. A *group* is the assemblies that press on each other.

use crate::layout::reachable;
use crate::model::Model;
use crate::rows::Row;
use crate::solver::System;
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Groups {
    /// For each freedom. 0 stands for all that is fixed.
    assembly_of: Vec<usize>,
    /// For each assembly, the lowest of its group.
    leaders: Vec<usize>,
}

impl Groups {
    pub fn new(model: &Model) -> Self {
        let (neighbours, mut assembly_of, mut count) = (model.neighbours(), vec![0; model.layout.freedoms.len()], 1);
        let can_move = |freedom: usize| {
            let freedom = &model.layout.freedoms[freedom];
            !freedom.is_fixed() || freedom.settlement != DVec2::ZERO
        };
        for start in (0..assembly_of.len()).filter(|&start| can_move(start)) {
            if assembly_of[start] == 0 {
                reachable(&neighbours, start, can_move).into_iter().for_each(|freedom| assembly_of[freedom] = count);
                count += 1;
            }
        }
        Self { assembly_of, leaders: (0..count).collect() }
    }

    /// Of assemblies.
    pub fn count(&self) -> usize {
        self.leaders.len()
    }

    /// Of freedoms that are joined.
    #[inline]
    pub fn assembly(&self, freedoms: &[usize]) -> usize {
        freedoms.iter().map(|&freedom| self.assembly_of[freedom]).max().unwrap_or(0)
    }

    /// Of a row's group.
    pub fn leader(&self, row: &Row) -> usize {
        self.leaders[self.assembly(row.freedoms())]
    }

    /// For each assembly, as of the last [`join`](Self::join).
    pub fn leaders(&self) -> &[usize] {
        &self.leaders
    }

    /// Joins the assemblies whose contacts push in a solved stage, or did in the last.
    pub fn join(&mut self, system: &System) {
        self.join_where(system, |row| row.net_force() != 0.0 || row.memory.jump != 0.0 || row.memory.mean_force != 0.0);
    }

    /// Joins those that have any contact, even an open one.
    pub fn join_near(&mut self, system: &System) {
        self.join_where(system, |_| true);
    }

    fn join_where(&mut self, system: &System, joins: impl Fn(&Row) -> bool) {
        if !system.contacts.has_solids() {
            return;
        }
        self.leaders.iter_mut().enumerate().for_each(|(assembly, leader)| *leader = assembly);
        for (_, [normal, _]) in system.contacts.each(&system.parts.rows) {
            if let (true, [a, b, c, d]) = (joins(normal), normal.freedoms()) {
                let [first, second] = [[*a, *b], [*c, *d]].map(|solid| self.find(self.assembly(&solid)));
                if first.min(second) != 0 {
                    self.leaders[first.max(second)] = first.min(second);
                }
            }
        }
        (0..self.leaders.len()).for_each(|assembly| self.leaders[assembly] = self.leaders[self.leaders[assembly]]);
    }

    fn find(&mut self, mut assembly: usize) -> usize {
        while self.leaders[assembly] != assembly {
            self.leaders[assembly] = self.leaders[self.leaders[assembly]];
            assembly = self.leaders[assembly];
        }
        assembly
    }
}
