//! Restitution: how fast the contacts that struck must part.
//!
//! Each parts at e × the speed u at which it closed, or faster (Newton's law). The smooth motion would have gone a depth d
//! further, under an acceleration a, and the landed state has not. So u² = u\*² − 2 a d, and a ball with e = 1 keeps its
//! energy wherever in the step it lands.
//!
//! With friction, or with contacts of unequal e, that law can add energy. The impulses P change the kinetic energy by
//! Σ P (speed before + speed after)/2. In a group where that is positive, every e is lowered in one proportion until it is not.

use super::groups::Groups;
use crate::rows::Row;
use crate::solver::System;
use glam::DVec2;

/// The proportion is found to within 2 to the minus this.
const BISECTIONS: usize = 14;
/// A gain under this share of what the bounces take and give back is the rigid rows' tolerance.
const NO_GAIN: f64 = 1e-6;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Rebound {
    bounces: Vec<Bounce>,
    /// One for each assembly, of which only the groups' leaders count.
    shares: Vec<Share>,
    trials: usize,
}

#[derive(Clone, Copy, Debug)]
struct Bounce {
    row: usize,
    restitution: f64,
    /// At the impact, and what the smooth motion adds to that by the end of the stage; m/s.
    closing: f64,
    gained: f64,
    /// Its group's leader.
    group: usize,
}

/// The share of its restitutions that a group is tried with, and the range in which the right one lies.
#[derive(Clone, Copy, Debug)]
struct Share {
    tried: f64,
    range: [f64; 2],
    /// Twice the energy that the impact adds ÷ the stage's weight, W.
    gain: f64,
}

const WHOLE: Share = Share { tried: 1.0, range: [0.0, 1.0], gain: 0.0 };

impl Rebound {
    pub fn new(groups: &Groups) -> Self {
        Self { bounces: Vec::with_capacity(8), shares: vec![WHOLE; groups.count()], trials: 0 }
    }

    /// Lists the struck rows that bounce. The smooth motion has these velocities, and ends `overshoot` past the trial state.
    pub fn find(&mut self, system: &System, struck: &[usize], smooth_velocities: &[DVec2], overshoot: &[DVec2]) {
        self.bounces.clear();
        self.trials = 0;
        for &index in struck {
            let (row, restitution) = (&system.parts.rows[index], system.contacts.restitution(index));
            if restitution == 0.0 || row.memory.is_closed {
                continue;
            }
            let late = -row.along(smooth_velocities);
            let acceleration = (late + row.along(&system.motion.current.velocity)) / system.motion.stage.duration;
            let closing = (late * late - 2.0 * acceleration * (-row.along(overshoot)).max(0.0)).max(0.0).sqrt();
            // A step cannot resolve a shorter flight.
            if late > 0.0 && 2.0 * restitution * closing > acceleration * system.substep() {
                self.bounces.push(Bounce { row: index, restitution, closing, gained: late - closing, group: 0 });
            }
        }
        if !self.bounces.is_empty() {
            self.shares.fill(WHOLE);
        }
    }

    /// Makes rows that hold their speeds at zero part instead.
    pub fn part(&self, rows: &mut [Row], gamma: f64) {
        for Bounce { row, restitution, closing, group, .. } in &self.bounces {
            rows[*row].error -= gamma * self.shares[*group].tried * restitution * closing;
        }
    }

    /// Says whether a solved jump will do, and otherwise chooses what to try next. `smooth` has the rows with their smooth
    /// forces, and the jump is the trial velocities + `correction`/γ.
    pub fn accepts(
        &mut self,
        system: &System,
        groups: &mut Groups,
        smooth: (&[Row], &[DVec2]),
        correction: &[DVec2],
    ) -> bool {
        if self.bounces.is_empty() || self.trials > BISECTIONS {
            return true;
        }
        let (rows, motion) = (&system.parts.rows, &system.motion);
        if self.trials == 0 {
            groups.join(system);
        }
        let group = |row: &Row| groups.leader(row);
        let jump = |index: usize| rows[index].force - smooth.0[index].force;
        self.shares.iter_mut().for_each(|share| share.gain = 0.0);
        for (index, row) in rows.iter().enumerate().skip(system.contacts.first_row) {
            let after = row.along(&motion.trial.velocity) + row.along(correction) / motion.stage.gamma;
            self.shares[group(row)].gain += jump(index) * (row.along(smooth.1) + after);
        }
        for bounce in &mut self.bounces {
            bounce.group = group(&rows[bounce.row]);
            self.shares[bounce.group].gain += jump(bounce.row) * (bounce.gained - NO_GAIN * bounce.closing);
        }
        if self.trials == 0 && self.bounces.iter().all(|bounce| self.shares[bounce.group].gain <= 0.0) {
            return true;
        }
        self.trials += 1;
        for Share { tried, range, gain } in &mut self.shares {
            range[usize::from(*gain > 0.0)] = *tried;
            *tried = if self.trials > BISECTIONS { range[0] } else { range[0].midpoint(range[1]) };
        }
        false
    }

    /// Notes in their rows that the contacts have bounced.
    pub fn finish(&self, rows: &mut [Row]) {
        self.bounces.iter().for_each(|bounce| rows[bounce.row].memory.is_parting = true);
    }
}
