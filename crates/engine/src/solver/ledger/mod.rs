//! Keeps account of where energy and momentum come from and go to. It reads each accepted stage, and changes nothing.

mod beams;
mod members;
mod momentum;
mod resolution;

pub(crate) use members::Strain;
pub(crate) use resolution::{MOST_WOBBLE, Resolution};

use super::system::Solved;
use super::{SolverCounts, System};
use crate::model::Model;
use crate::rows::{Motion, Role};
use beams::Beams;
use members::Members;
use momentum::Outside;

/// A run's account of itself, from [`World::ledger`](crate::World::ledger).
///
/// Energies are in joules, since t = 0. The other fields are for the last frame, and their forces are means over it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ledger {
    /// Done by loads, drives and supports that settle, by the ramp that holds gravity back, by new ground that lifts the model,
    /// and by edits and impulses.
    pub work: f64,
    /// Taken by dampers, drag, friction, brakes, impacts, breakage and settling. It never falls.
    pub dissipated: f64,
    /// [`energy`](crate::World::energy) − its start − `work` + `dissipated`: what the scheme itself made, or if negative
    /// lost.
    pub error: f64,
    /// The scale to judge `error` by: the most that kinetic + elastic + dissipated + lost energy has been, or the work.
    pub in_play: f64,
    /// What a step cannot resolve: the work of the loads over the distance to which it places a change in speed and
    /// holds a length or a contact, what it lends to springs, and round-off.
    pub resolution: f64,
    /// Global linear systems solved.
    pub solves: u64,
    /// Steps that were undone and tried again smaller.
    pub retries: u64,
    /// The most that an accepted step left unsolved, as a share of its tolerance. Only `direct` has one.
    pub residual: f64,
    /// All weights and node forces, N. With the next two, the reactions, and the forces of tethers and of sliders on the
    /// ground, it is the rate of change of momentum.
    pub load_force: [f64; 2],
    /// Of the terrain on nodes, wheels, members and shapes, N.
    pub terrain_force: [f64; 2],
    /// Of the environment's drag and of air drag, N.
    pub drag_force: [f64; 2],
    /// The furthest that a contact's friction was from Coulomb's law in any step, as a share of the largest contact force.
    /// In a crowded step, only friction beyond μN counts.
    pub friction_excess: f64,
    /// Steps in which so many contacts changed that they were solved as a crowd: to a looser tolerance, and as a rule to first
    /// order.
    pub crowded_steps: u64,
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Books {
    pub totals: Totals,
    resolution: Resolution,
    members: Members,
    beams: Beams,
    pub outside: Outside,
    /// The counts when this frame began, and its worst residual so far.
    pub counts: SolverCounts,
    pub residual: f64,
    pub crowded_steps: u64,
    /// Whether a stage has been entered since the motion was last set from outside.
    pub has_begun: bool,
}

/// Since t = 0, J.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub work: f64,
    /// What passive parts have taken. The scheme's error can make that wobble, so `dissipated` is the most it has been.
    taken: f64,
    pub dissipated: f64,
    /// The most that a stage could not resolve, of loads and drives and of springs.
    unresolved: f64,
    wobble: f64,
}

kept!(Totals: work, taken, dissipated, unresolved, wobble);
kept!(Books: members, outside, counts, residual, has_begun, crowded_steps, beams; not totals, resolution);
kept!(Ledger: work, dissipated, error, in_play, resolution, solves, retries, residual, load_force, terrain_force, drag_force,
    friction_excess, crowded_steps);

impl Books {
    pub fn new(model: &Model) -> Self {
        Self {
            totals: Totals::default(),
            resolution: Resolution::new(model),
            members: Members::new(model),
            beams: Beams::new(model),
            outside: Outside::new(model),
            counts: SolverCounts::default(),
            residual: 0.0,
            crowded_steps: 0,
            has_begun: false,
        }
    }

    pub fn begin_frame(&mut self, counts: SolverCounts) {
        (self.counts, self.residual, self.crowded_steps) = (counts, 0.0, 0);
        self.members.begin_frame();
        self.beams.begin_frame();
        self.outside.begin_frame();
    }

    pub fn dissipate(&mut self, energy: f64) {
        self.totals.taken += energy;
        self.totals.dissipated = self.totals.dissipated.max(self.totals.taken);
    }

    /// What the steps so far could not resolve, J. A wobble builds up over two steps or so.
    pub fn resolution(&self, in_play: f64) -> f64 {
        self.totals.unresolved + 2.0 * self.totals.wobble.min(MOST_WOBBLE * in_play)
    }

    pub fn remove_member(&mut self, member: usize, element: Option<usize>) {
        match element {
            Some(element) => self.beams.remove(element),
            None => self.members.remove(member),
        }
    }

    /// Enters a stage that the bars and the parts have accepted, before the rows and the motion do.
    pub(super) fn enter(
        &mut self,
        system: &mut System,
        solved: Solved,
        read_bars: impl FnOnce(&System, &mut [Strain]),
    ) {
        self.residual = self.residual.max(solved.residual);
        self.crowded_steps += u64::from(solved.is_crowded);
        self.outside.enter(system, solved);
        let closing = if solved.smooth_velocities.is_some() { closing_speed(system) } else { 0.0 };
        let mut of_members = self.members.enter(system, closing, read_bars);
        let of_loads = system.at_mid_stage(|system| {
            self.totals.work += self.beams.enter(system, (&self.members.strains, closing), &mut of_members);
            self.enter_loads(system)
        });
        let of_rows = self.enter_rows(system);
        // Where in the step an impact came is part of what it took.
        let misplaced = match solved {
            Solved { smooth_velocities: Some(_), .. } => of_loads.misplaced + of_rows.misplaced,
            // Backward Euler spreads an impact over two steps, so its force only seems steady. What it loses of a free
            // fall is error.
            Solved { is_crowded: true, .. } if system.motion.stage.beta == 0.0 => of_loads.stopped + of_rows.misplaced,
            _ => 0.0,
        };
        let rebound = of_members.rebound.min(of_rows.taken.max(0.0));
        self.dissipate(of_members.taken + of_loads.taken + of_rows.taken + misplaced - rebound);
        self.totals.unresolved = self.totals.unresolved.max(of_loads.unresolved + of_rows.unresolved);
        self.totals.wobble = self.totals.wobble.max(of_members.wobble + of_rows.wobble);
        self.has_begun = true;
    }

    fn enter_loads(&mut self, system: &System) -> Entry {
        let (Motion { stage, trial, current, .. }, mut entry) = (&system.motion, Entry::default());
        let (rate, lift) = (stage.duration.recip(), system.contacts.lift());
        let each = system.loads.each().zip(system.loads.weights()).zip(&system.inertias);
        for (freedom, ((load, weight), inertia)) in each.enumerate() {
            let moved = trial.displacement[freedom] - current.displacement[freedom];
            let velocities = [current.velocity[freedom], trial.velocity[freedom]];
            // The energy counts gravity in full.
            self.totals.work += (load - weight).dot(moved);
            entry.taken += inertia.drag.dot(moved * moved) * rate;
            let misplaced = load.dot(moved - 0.5 * stage.duration * (velocities[0] + velocities[1]));
            (entry.misplaced, entry.stopped) = (entry.misplaced + misplaced, entry.stopped + misplaced.min(0.0));
            entry.unresolved +=
                load.abs().element_sum() * lift + self.resolution.of_freedom(freedom, load, velocities, stage.duration);
        }
        for settlement in &system.settlements {
            self.totals.work += settlement.work(&system.motion);
            entry.unresolved += settlement.unresolved(&system.motion);
        }
        entry
    }

    fn enter_rows(&mut self, system: &System) -> Entry {
        let mut entry = Entry::default();
        for row in &system.parts.rows {
            entry.wobble += Resolution::of_elastic_row(row, &system.motion);
            // Rigid parts do work only at the start, where they stop a motion that they do not allow: an impact.
            if row.role == Role::Elastic || (row.role == Role::Rigid && self.has_begun) {
                continue;
            }
            let work = row.work(&system.motion);
            entry.misplaced += work.misplaced;
            if row.role == Role::Drive {
                self.totals.work += work.done;
                entry.unresolved += self.resolution.of_drive(row, &work, &system.motion.stage);
            } else {
                entry.taken -= work.done;
            }
        }
        entry
    }
}

/// The fastest that a contact was closing when it took up load, m/s.
fn closing_speed(system: &System) -> f64 {
    let velocities = &system.motion.current.velocity;
    let contacts = system.contacts.each(&system.parts.rows).map(|(_, [normal, _])| normal);
    contacts
        .filter(|row| !row.memory.is_closed && row.stage_impulse(&system.motion.stage) != 0.0)
        .map(|row| -row.along(velocities))
        .fold(0.0, f64::max)
}

/// For one stage, J.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    taken: f64,
    /// The work that is not in the kinetic energy, because a jump in speed is placed only to a step.
    misplaced: f64,
    /// That of the loads whose motion was slowed.
    stopped: f64,
    /// What members would have given back after an impact, had the step resolved it.
    rebound: f64,
    unresolved: f64,
    wobble: f64,
}
