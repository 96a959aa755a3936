//! When a model is taken as a crowd, such as a heap that is poured or a stack that falls.
//!
//! A crowd has impacts in every step, which makes any scheme first order. So its forces are found to a looser
//! [tolerance](super::forces), its solids may overlap by a few slops, and it takes backward Euler steps, in which a plastic
//! impact needs no solves of its own. Those would drain whatever moves beside the heap, so then BDF2 stays. A body in free
//! flight needs no such care: its steps are made exact.

use super::groups::Groups;
use crate::model::Model;
use crate::rows::Motion;
use crate::solver::System;

/// A model with this many contacts is a crowd as soon as Newton's method cycles.
pub(super) const MANY_CONTACTS: usize = 48;
/// One with fewer is so only if it is refused at this share of a substep.
const LAST_RESORT: f64 = 1.0 / 16.0;
/// It is one until this many stages in a row are calm. Each time that this proves too soon, it waits twice as long, up to the
/// second number.
const CALM_STAGES: (u64, u64) = (4, 256);
/// This many assemblies that are near each other are a heap. If none are, the most are.
const HEAP: usize = 8;
/// What moves by under this many tolerances in a substep is at rest.
const RESTING: f64 = 10.0;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Crowding {
    pub is_crowded: bool,
    /// The calm stages in a row in a crowd, or else those since it was one; and how many end it.
    stages: u64,
    patience: u64,
    /// The freedoms of the nodes, which are all that a mechanism is made of.
    nodes: usize,
    /// For each assembly, whether it has been in a heap since the crowd began.
    is_jostled: Vec<bool>,
    /// For each assembly: how many it leads, whether it is one body with no nodes, and whether that has no contacts.
    sizes: Vec<usize>,
    is_bare: Vec<bool>,
    is_flying: Vec<bool>,
}

kept!(Crowding: is_crowded, stages, patience, is_jostled; not nodes, sizes, is_bare, is_flying);

impl Crowding {
    pub fn new(model: &Model, groups: &Groups) -> Self {
        let (nodes, none) = (model.layout.nodes().len(), vec![false; groups.count()]);
        let mut is_bare = none.clone();
        for solid in model.layout.solids.iter().filter(|solid| solid.nodes.is_empty()) {
            is_bare[groups.assembly(&solid.freedoms())] = true;
        }
        let joined = model.couplings().into_iter().flatten();
        joined.filter(|&freedom| freedom < nodes).for_each(|node| is_bare[groups.assembly(&[node])] = false);
        Self {
            is_crowded: false,
            stages: CALM_STAGES.1,
            patience: CALM_STAGES.0,
            nodes,
            is_jostled: none.clone(),
            sizes: vec![0; groups.count()],
            is_bare,
            is_flying: none,
        }
    }

    pub fn has_many_contacts(system: &System) -> bool {
        system.contacts.has_solids() && system.contacts.count() >= MANY_CONTACTS
    }

    /// After a stage in which no fitting contacts or forces were found. Says whether to try it again as a crowd.
    pub fn begins(&mut self, system: &System, had_many_contacts: bool) -> bool {
        let is_last_resort =
            system.contacts.has_solids() && system.motion.stage.duration <= LAST_RESORT * system.substep();
        if self.is_crowded || !(had_many_contacts || is_last_resort) {
            return false;
        }
        self.patience =
            if self.stages < self.patience { (2 * self.patience).min(CALM_STAGES.1) } else { CALM_STAGES.0 };
        (self.is_crowded, self.stages) = (true, 0);
        self.is_jostled.fill(false);
        true
    }

    /// Counts an accepted stage.
    pub fn count(&mut self, is_calm: bool) {
        self.stages = if is_calm || !self.is_crowded { self.stages + 1 } else { 0 };
        if self.is_crowded && self.stages >= self.patience {
            (self.is_crowded, self.stages) = (false, 0);
        }
    }

    /// Whether it is a crowd, and all that moves is in free flight or has been in a heap. A node must still be pressed on.
    #[inline]
    pub fn is_first_order(&mut self, system: &System, groups: &mut Groups) -> bool {
        self.is_crowded && self.only_heaps_move(system, groups)
    }

    fn only_heaps_move(&mut self, system: &System, groups: &mut Groups) -> bool {
        self.is_flying.copy_from_slice(&self.is_bare);
        for (_, [normal, _]) in system.contacts.each(&system.parts.rows) {
            normal.freedoms().chunks(2).for_each(|solid| self.is_flying[groups.assembly(solid)] = false);
        }
        if self.is_jostled[1..].contains(&false) {
            groups.join_near(system);
            self.count_groups(groups);
            let heap = self.sizes.iter().fold(0, |most, &size| size.max(most)).min(HEAP);
            let each = self.is_jostled.iter_mut().zip(groups.leaders());
            each.for_each(|(is_jostled, &leader)| *is_jostled |= self.sizes[leader] >= heap);
        }
        if self.nodes > 0 {
            groups.join(system);
            self.count_groups(groups);
        }
        let resting = RESTING * system.contacts.tolerance() / system.substep();
        system.motion.current.velocity.iter().enumerate().all(|(freedom, velocity)| {
            let assembly = groups.assembly(&[freedom]);
            let is_in_heap =
                self.is_jostled[assembly] && (freedom >= self.nodes || self.sizes[groups.leaders()[assembly]] > 1);
            is_in_heap || self.is_flying[assembly] || velocity.abs().max_element() <= resting
        })
    }

    fn count_groups(&mut self, groups: &Groups) {
        self.sizes.fill(0);
        groups.leaders().iter().for_each(|&leader| self.sizes[leader] += 1);
    }

    /// Backward Euler moves a body by h × its speed at the end, which is a h²/2 too far for an acceleration a. This takes that
    /// off the prediction of each body in free flight.
    pub fn correct_flight(&self, system: &mut System, groups: &Groups) {
        let Motion { stage, trial, .. } = &mut system.motion;
        for (freedom, (load, inertia)) in system.loads.each().zip(&system.inertias).enumerate() {
            if self.is_flying[groups.assembly(&[freedom])] {
                let acceleration = inertia.free * (load - inertia.drag * trial.velocity[freedom]) / inertia.mass;
                trial.displacement[freedom] -= 0.5 * stage.duration * stage.duration * acceleration;
            }
        }
    }
}
