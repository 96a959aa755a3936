//! What presses on each wheel, member and body through shapes and solid members.

use super::{Body, Definitions, Member, View, Wheel};
use crate::layout::Owner;
use glam::DVec2;

/// For each kind, each part's force and its sum of normal forces, as means over the last frame; N. A list is empty until
/// something has pressed.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(crate) struct Pressures([Vec<(DVec2, f64)>; 3]);

fn place(owner: Owner) -> (usize, usize) {
    match owner {
        Owner::Wheel(index) => (0, index),
        Owner::Member(index) => (1, index),
        Owner::Body(index) => (2, index),
    }
}

impl Pressures {
    pub fn clear(&mut self, Definitions { wheels, members, bodies, .. }: &Definitions) {
        for (list, count) in self.0.iter_mut().zip([wheels.entries.len(), members.entries.len(), bodies.entries.len()])
        {
            list.clear();
            list.resize(count, Default::default());
        }
    }

    pub fn add(&mut self, owner: Owner, force: DVec2, normal_force: f64) {
        let (kind, index) = place(owner);
        let sums = &mut self.0[kind][index];
        *sums = (sums.0 + force, sums.1 + normal_force);
    }

    fn on(&self, owner: Owner) -> (DVec2, f64) {
        let (kind, index) = place(owner);
        self.0[kind].get(index).copied().unwrap_or_default()
    }
}

impl View<'_, Wheel> {
    /// Of shapes and solid members on it, with friction; N. The terrain's is not in it.
    pub fn contact_force(&self) -> [f64; 2] {
        self.of.pressures.on(Owner::Wheel(self.index)).0.into()
    }
}

impl View<'_, Member> {
    /// Of the terrain and other parts on it, with friction; N. It is 0 unless the member is solid.
    pub fn contact_force(&self) -> [f64; 2] {
        self.of.pressures.on(Owner::Member(self.index)).0.into()
    }

    /// The sum of the normal forces in that, N.
    pub fn normal_force(&self) -> f64 {
        self.of.pressures.on(Owner::Member(self.index)).1
    }
}

impl View<'_, Body> {
    /// Of the terrain and other parts on its shapes, with friction; N.
    pub fn contact_force(&self) -> [f64; 2] {
        self.of.pressures.on(Owner::Body(self.index)).0.into()
    }

    /// The sum of the normal forces in that, N.
    pub fn normal_force(&self) -> f64 {
        self.of.pressures.on(Owner::Body(self.index)).1
    }
}
