//! Refuses a stage that makes energy.
//!
//! BDF2 damps any linear motion, but a hard enough turn or jerk can throw it, and friction that locks a wedge can take
//! any amount of work to push out a small overlap. So whenever a stage takes more than one solve or something turns
//! fast, and for a few stages after, the energy of each assembly is set against the work of its loads and drives. Small
//! gains add up. Assemblies are judged apart, so that a large one cannot hide a small one's gain. Those that press on
//! each other pool their accounts.

use super::equations::Equations;
use super::groups::Groups;
use crate::model::Model;
use crate::rows::{Motion, Role, Row};
use crate::solver::ledger::{MOST_WOBBLE, Resolution};
use crate::solver::{Refusal, System};

/// How many stages BDF2 takes to forget a rough one.
const WATCHED_STAGES: u8 = 3;
/// A turn of θ in each substep can make about θ² of the energy. From this θ on, that is watched; rad.
const FAST_TURN: f64 = 0.01;
/// How often the turning is looked at, in stages. One solve changes it by only about 1e-3 rad in a step.
const LOOK_INTERVAL: u8 = 8;
/// What an assembly may gain in all, as a share of its energy in play.
const MOST_MADE: f64 = 3e-4;
/// The share of its allowance that it may still gain in each stage after that. This doubles with each refusal in a row,
/// up to the whole, since what the last solve leaves unsolved does not shrink with the step.
const TRICKLE: f64 = 1.0 / 256.0;
/// A gain is excused if a step of this share of the substep could not resolve it. From rest, no step is short enough to
/// make a gain small beside the energy in play.
const EXCUSED_STEP: f64 = 0.125;
/// It may also regain what it has just lost, up to this share. The starter's second stage gives back its first one's loss.
const MOST_REGAINED: f64 = 5e-3;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Passivity {
    /// For each assembly.
    accounts: Vec<Account>,
    changes: Vec<Change>,
    /// The same for each group's leader, with those of the rest of its group added.
    pools: Vec<(Account, Change)>,
    resolution: Resolution,
    /// Of the watch, and until the next look at the turning.
    stages_left: u8,
    stages_to_look: u8,
    trickle: f64,
    is_overdrawn: bool,
}

/// All in joules.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    /// The most kinetic and elastic energy that it has been seen with.
    in_play: f64,
    /// What it has lost in this watch and not regained. It is negative if the assembly has gained.
    lost: f64,
    /// The part of that gain which came in steps that could not resolve it. Calmer steps do not have to make it good.
    excused: f64,
}

/// Over one stage, in joules.
#[derive(Clone, Copy, Debug, Default)]
struct Change {
    /// Kinetic and elastic, before and after.
    energies: [f64; 2],
    loaded: f64,
    driven: f64,
    unresolved: f64,
    /// What BDF2 may lend to cables and hinges' springs, and to bars. A bar is loaded so fast only by an impact, which keeps
    /// the loan.
    wobble: f64,
    bar_wobble: f64,
}

kept!(Account: in_play, lost, excused);
kept!(Passivity: accounts, stages_left, stages_to_look, trickle, is_overdrawn; not pools, changes, resolution);

impl Change {
    fn add(&mut self, [before, after]: [f64; 2]) {
        self.energies = [self.energies[0] + before, self.energies[1] + after];
    }

    fn merge(&mut self, other: &Self) {
        self.add(other.energies);
        (self.loaded, self.driven) = (self.loaded + other.loaded, self.driven + other.driven);
        self.unresolved += other.unresolved;
        (self.wobble, self.bar_wobble) = (self.wobble + other.wobble, self.bar_wobble + other.bar_wobble);
    }

    fn largest_energy(&self) -> f64 {
        self.energies[0].max(self.energies[1])
    }

    fn gain(&self) -> f64 {
        self.energies[1] - self.energies[0] - self.loaded - self.driven
    }
}

impl Account {
    fn merge(&mut self, other: &Self) {
        self.in_play += other.in_play;
        (self.lost, self.excused) = (self.lost + other.lost, self.excused + other.excused);
    }

    /// What it may gain in this stage before its allowance is spent.
    fn room(&self, change: &Change) -> f64 {
        let in_play = self.in_play.max(change.largest_energy());
        let lent = change.wobble.min(MOST_WOBBLE * in_play) + change.bar_wobble.min(MOST_MADE * in_play);
        MOST_MADE * in_play + self.lost + lent + change.unresolved.max(self.excused)
    }

    fn allows(&self, change: &Change, trickle: f64) -> bool {
        let in_play = self.in_play.max(change.largest_energy());
        change.gain() <= self.room(change).max(trickle * (MOST_MADE * in_play + change.unresolved))
    }

    fn enter(&mut self, change: &Change) {
        self.in_play = self.in_play.max(change.largest_energy());
        self.lost = (self.lost - change.gain()).min(MOST_REGAINED * self.in_play + 0.1 * change.unresolved);
        self.excused = self.excused.max(change.unresolved).min(-self.lost).max(0.0);
    }
}

impl Passivity {
    pub fn new(model: &Model, groups: &Groups) -> Self {
        let count = groups.count();
        let (accounts, changes) = (vec![Account::default(); count], vec![Change::default(); count]);
        let resolution = Resolution::new(model);
        Self {
            pools: vec![Default::default(); count],
            accounts,
            changes,
            resolution,
            stages_left: 1,
            stages_to_look: 0,
            trickle: TRICKLE,
            is_overdrawn: false,
        }
    }

    /// Takes a solved stage, which is then accepted unless this refuses it.
    #[inline]
    pub fn check(
        &mut self,
        system: &mut System,
        equations: &Equations,
        groups: &mut Groups,
        [is_calm, is_crowded]: [bool; 2],
    ) -> Result<(), Refusal> {
        if !is_calm {
            self.watch_for(1 + WATCHED_STAGES);
            self.stages_to_look = 0;
        } else if self.stages_to_look > 0 {
            self.stages_to_look -= 1;
        } else {
            self.stages_to_look = LOOK_INTERVAL - 1;
            let turning = equations.fastest_turning(&system.parts.rows, &system.motion.trial.velocity);
            if turning * system.substep() > FAST_TURN || equations.is_strained(system) {
                self.watch_for(LOOK_INTERVAL + WATCHED_STAGES);
            }
        }
        if self.stages_left == 0 {
            return Ok(());
        }
        // In a crowd, what is near shares a tolerance, and may be jostled by it.
        if is_crowded {
            groups.join_near(system)
        } else {
            groups.join(system)
        }
        self.watch(system, equations, groups)
    }

    /// Whether the last stages were rough, or turned fast.
    pub fn is_watching(&self) -> bool {
        self.stages_left > 0
    }

    /// From when an assembly has spent its allowance, until it has half of it back.
    pub fn is_overdrawn(&self) -> bool {
        self.is_overdrawn
    }

    fn watch_for(&mut self, stages: u8) {
        if self.stages_left == 0 {
            self.accounts.iter_mut().for_each(|account| (account.lost, account.excused) = (0.0, 0.0));
        }
        self.stages_left = self.stages_left.max(stages);
    }

    fn watch(&mut self, system: &mut System, equations: &Equations, groups: &Groups) -> Result<(), Refusal> {
        system.at_mid_stage(|system| self.measure(system, equations, groups));
        self.pool(groups.leaders());
        let leads = |(assembly, _): &(usize, _)| groups.leaders()[*assembly] == *assembly;
        let mut assemblies = self.pools.iter().enumerate().skip(1).filter(leads).map(|(_, pool)| pool);
        let reserve = if self.is_overdrawn { 0.5 * MOST_MADE } else { 0.0 };
        self.is_overdrawn = assemblies
            .clone()
            .any(|(account, change)| change.gain() > account.room(change) - reserve * account.in_play);
        if !assemblies.all(|(account, change)| account.allows(change, self.trickle)) {
            self.stages_left = self.stages_left.max(WATCHED_STAGES);
            self.trickle = (2.0 * self.trickle).min(1.0);
            return Err(Refusal::Energy);
        }
        self.enter(groups.leaders());
        (self.stages_left, self.trickle) = (self.stages_left - 1, TRICKLE);
        Ok(())
    }

    fn pool(&mut self, leaders: &[usize]) {
        for (assembly, (account, change)) in self.accounts.iter().zip(&self.changes).enumerate() {
            self.pools[assembly] = (*account, *change);
            if leaders[assembly] != assembly {
                let (pooled, changes) = &mut self.pools[leaders[assembly]];
                pooled.merge(account);
                changes.merge(change);
            }
        }
    }

    /// A group's leader keeps what the group has lost.
    fn enter(&mut self, leaders: &[usize]) {
        for (assembly, account) in self.accounts.iter_mut().enumerate() {
            let (pooled, change) = &mut self.pools[assembly];
            pooled.enter(change);
            account.in_play = account.in_play.max(self.changes[assembly].largest_energy());
            (account.lost, account.excused) =
                if leaders[assembly] == assembly { (pooled.lost, pooled.excused) } else { (0.0, 0.0) };
        }
    }

    fn measure(&mut self, system: &mut System, equations: &Equations, groups: &Groups) {
        let Self { changes, resolution, .. } = self;
        let assembly = |freedoms: &[usize]| groups.assembly(freedoms);
        let motion @ Motion { stage, trial, current, .. } = &system.motion;
        let excused_step = stage.duration.min(EXCUSED_STEP * system.substep());
        let lifted = system.contacts.lift();
        changes.fill(Change::default());
        for (freedom, (load, inertia)) in system.loads.each().zip(&system.inertias).enumerate() {
            let (change, velocities) =
                (&mut changes[assembly(&[freedom])], [current, trial].map(|it| it.velocity[freedom]));
            change.add(velocities.map(|velocity| 0.5 * inertia.mass.dot(velocity * velocity)));
            change.loaded += load.dot(trial.displacement[freedom] - current.displacement[freedom]);
            change.unresolved +=
                load.abs().element_sum() * lifted + resolution.of_freedom(freedom, load, velocities, excused_step);
        }
        for settlement in &system.settlements {
            let change = &mut changes[assembly(&[settlement.node])];
            change.driven += settlement.work(motion);
            change.unresolved += settlement.unresolved(motion);
        }
        if let Some(beams) = &equations.beams {
            beams.visit_strains(&system.elements, |element, strains @ [before, after]| {
                let change = &mut changes[assembly(&element.freedoms())];
                change.add(strains.map(|strains| element.energy(strains)));
                change.loaded +=
                    system.loads.factor * element.couple_work([&current.displacement, &trial.displacement]);
                // Bending is as soft as any spring.
                let [stretch, bend, sway] = [0, 1, 2].map(|strain| after[strain] - before[strain]);
                change.bar_wobble += element.energy([stretch, 0.0, 0.0]);
                change.wobble += element.energy([0.0, bend, sway]);
            });
        }
        equations.bars.visit_stretches(|ends, stiffness, stretches| {
            let change = &mut changes[assembly(&ends)];
            change.add(stretches.map(|stretch| 0.5 * stiffness * stretch * stretch));
            change.bar_wobble += Resolution::of_spring(stiffness, stretches[1] - stretches[0]);
        });
        system.parts.for_each(|part, rows| {
            let own: &[Row] = &rows[part.rows.clone()];
            let Some(first) = own.first() else { return };
            let change = &mut changes[assembly(first.freedoms())];
            change.add([part.stored_energy(), part.trial_energy(motion, own)]);
            change.wobble += own.iter().map(|row| Resolution::of_elastic_row(row, motion)).sum::<f64>();
            for row in own.iter().filter(|row| row.role == Role::Drive) {
                let work = row.work(motion);
                change.driven += work.done;
                change.unresolved += resolution.of_drive(row, &work, stage);
            }
        });
    }
}
