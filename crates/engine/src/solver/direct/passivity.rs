//! Refuses a stage that makes energy.
//!
//! BDF2 damps any linear motion, but a hard enough turn or jerk can throw it, and friction that locks a wedge can take
//! any amount of work to push out a small overlap. So whenever a stage takes more than one solve, and for a few stages
//! after, the energy of each assembly is set against the work of its loads and drives. Assemblies are judged apart, so
//! that a large one cannot hide a small one's gain.

use super::bars::Bars;
use crate::model::{Model, reachable};
use crate::rows::{Motion, Role, Row};
use crate::solver::ledger::Resolution;
use crate::solver::{Refusal, System};

/// How many stages BDF2 takes to forget a rough one.
const WATCHED_STAGES: u8 = 3;
/// What an assembly may gain while it is watched, as shares of its energy in play: over its start, and over its lowest.
const MOST_MADE: f64 = 3e-4;
const MOST_REGAINED: f64 = 5e-3;
/// A stage that gains less than this share is not to blame for passing those.
const NEGLIGIBLE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Passivity {
    /// For each freedom, its assembly: what can move and is joined to it. 0 stands for all that is fixed.
    assembly_of: Vec<usize>,
    accounts: Vec<Account>,
    changes: Vec<Change>,
    resolution: Resolution,
    stages_left: u8,
}

/// All in joules.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    /// The most kinetic and elastic energy that it has been seen with.
    in_play: f64,
    /// Since this watch began: the work of its drives, its gain, the lowest that this has been, and the most that a stage
    /// could not resolve.
    driven: f64,
    gain: f64,
    lowest: f64,
    unresolved: f64,
}

/// Over one stage, in joules.
#[derive(Clone, Copy, Debug, Default)]
struct Change {
    /// Kinetic and elastic, before and after.
    energies: [f64; 2],
    loaded: f64,
    driven: f64,
    unresolved: f64,
}

impl Change {
    fn add(&mut self, [before, after]: [f64; 2]) {
        self.energies = [self.energies[0] + before, self.energies[1] + after];
    }

    fn gain(&self) -> f64 {
        self.energies[1] - self.energies[0] - self.loaded - self.driven
    }
}

impl Account {
    fn after(self, change: &Change, starts_a_step: bool) -> Self {
        let driven = self.driven + change.driven;
        Self {
            in_play: self.in_play.max(change.energies[0]).max(driven.abs()),
            driven,
            gain: self.gain + change.gain(),
            // The starter's first stage loses energy that its second gives back.
            lowest: if starts_a_step { self.lowest.min(self.gain) } else { self.lowest },
            unresolved: self.unresolved.max(change.unresolved),
        }
    }

    fn is_overdrawn(&self, change: &Change) -> bool {
        let in_play = self.in_play.max(change.energies[1]);
        let allowed = (MOST_MADE * in_play).min(self.lowest + MOST_REGAINED * in_play) + self.unresolved;
        self.gain > allowed && change.gain() > NEGLIGIBLE * in_play + change.unresolved
    }
}

impl Passivity {
    pub fn new(model: &Model) -> Self {
        let (neighbours, mut assembly_of, mut count) = (model.neighbours(), vec![0; model.freedoms.len()], 1);
        let can_move = |freedom: usize| !model.freedoms[freedom].is_fixed();
        for start in (0..assembly_of.len()).filter(|&start| can_move(start)) {
            if assembly_of[start] == 0 {
                reachable(&neighbours, start, can_move).into_iter().for_each(|freedom| assembly_of[freedom] = count);
                count += 1;
            }
        }
        let (accounts, changes) = (vec![Account::default(); count], vec![Change::default(); count]);
        Self { assembly_of, accounts, changes, resolution: Resolution::new(model), stages_left: 0 }
    }

    /// Takes a solved stage, which is then accepted unless this refuses it.
    #[inline]
    pub fn check(&mut self, system: &mut System, bars: &Bars, is_calm: bool) -> Result<(), Refusal> {
        if is_calm && self.stages_left == 0 { Ok(()) } else { self.watch(system, bars, is_calm) }
    }

    fn watch(&mut self, system: &mut System, bars: &Bars, is_calm: bool) -> Result<(), Refusal> {
        if self.stages_left == 0 {
            self.accounts.iter_mut().for_each(|it| *it = Account { in_play: it.in_play, ..Account::default() });
        }
        system.at_mid_stage(|system| self.measure(system, bars));
        let starts_a_step = !system.motion.stage.keeps_previous;
        let mut each = self.accounts.iter().zip(&self.changes).skip(1);
        if each.any(|(account, change)| account.after(change, starts_a_step).is_overdrawn(change)) {
            self.stages_left = WATCHED_STAGES;
            return Err(Refusal::Energy);
        }
        self.accounts.iter_mut().zip(&self.changes).for_each(|(it, change)| *it = it.after(change, starts_a_step));
        self.stages_left = if is_calm { self.stages_left - 1 } else { WATCHED_STAGES };
        Ok(())
    }

    fn measure(&mut self, system: &mut System, bars: &Bars) {
        let Self { assembly_of, changes, resolution, .. } = self;
        let assembly = |freedoms: &[usize]| freedoms.iter().map(|&freedom| assembly_of[freedom]).max().unwrap_or(0);
        let motion @ Motion { stage, trial, current, .. } = &system.motion;
        changes.fill(Change::default());
        for (freedom, (load, inertia)) in system.loads.each().zip(&system.inertias).enumerate() {
            let (change, velocities) =
                (&mut changes[assembly_of[freedom]], [current, trial].map(|it| it.velocity[freedom]));
            change.add(velocities.map(|velocity| 0.5 * inertia.mass.dot(velocity * velocity)));
            change.loaded += load.dot(trial.displacement[freedom] - current.displacement[freedom]);
            change.unresolved += resolution.of_load(load, velocities, stage.duration);
        }
        bars.visit_energies(|ends, energies| changes[assembly(&ends)].add(energies));
        system.parts.for_each(|part, rows| {
            let own: &[Row] = &rows[part.rows.clone()];
            let Some(first) = own.first() else { return };
            let change = &mut changes[assembly(first.freedoms())];
            change.add([part.stored_energy(), part.trial_energy(motion, own)]);
            for row in own.iter().filter(|row| row.role == Role::Drive) {
                change.driven += row.work(motion).done;
            }
        });
    }
}
