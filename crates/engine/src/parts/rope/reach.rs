//! A length of rope with one tension: from an end or a wheel, through any nodes, to the next end or wheel.
//!
//! It is a cable whose stretch is the sum of what its legs take up. That sum has too many freedoms for one row, so each leg
//! is a spring with an equal share of the compliance, and at each inner node a *feed* is the rope that has run through: a
//! freedom that lengthens one leg as it shortens the next. A feed has next to no mass, so the springs are in series, and
//! carry one force. Only the first cannot push.

use super::leg::Leg;
use crate::layout::Freedom;
use crate::parts::cable::Strand;
use crate::rows::{History, Motion, Pull, Role, Row};
use crate::settings::Solver;
use glam::DVec2;
use std::ops::Range;

/// A feed's mass, as a share of what the legs move. `direct` needs one only once the rope has let go.
const FEED_MASS: f64 = 1e-15;
/// `classic` divides by it, and loses as many digits.
const CLASSIC_FEED_MASS: f64 = 1e-6;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Reach {
    /// Its place among the rope's legs, and so among the rope's rows.
    pub legs: Range<usize>,
    pub strand: Strand,
    /// Before the last accepted stage; never negative, m.
    last_stretch: f64,
    solver: Solver,
    /// For each freedom that it moves but the feeds, 1/mass along each axis.
    inverse_masses: Vec<(usize, DVec2)>,
}

kept!(Reach: strand; not legs, last_stretch, solver, inverse_masses);

impl Reach {
    pub fn new(legs: Range<usize>) -> Self {
        Self {
            legs,
            strand: Strand::new(0.0, 0.0, 0.0),
            last_stretch: 0.0,
            solver: Solver::Direct,
            inverse_masses: Vec::new(),
        }
    }

    /// One for each leg, carrying the present stretch.
    pub fn rows(&self, legs: &[Leg]) -> impl Iterator<Item = Row> {
        legs[self.legs.clone()].iter().enumerate().map(|(index, leg)| {
            let kind = if index == 0 { Row::stop } else { Row::new };
            let mut row = kind(&Vec::from_iter(leg.levers().map(|it| it.0))).with_role(Role::Elastic);
            row.preload(-self.strand.stiffness * self.strand.taut_stretch());
            row
        })
    }

    /// Gives the feeds the mass that a solver needs. One pass of `gauss-seidel` would move nothing but them, so it holds them.
    pub fn fit_solver(&mut self, solver: Solver, legs: &[Leg], freedoms: &mut [Freedom]) {
        let legs = &legs[self.legs.clone()];
        let inverse = |freedom: usize| match &freedoms[freedom] {
            it if it.is_fixed() => DVec2::ZERO,
            it => it.free / it.felt_mass(),
        };
        let wheels = [legs[0].movers[0], legs[legs.len() - 1].movers[1]].into_iter().flatten();
        let moved = Vec::from_iter(legs.iter().flat_map(|leg| leg.span.ends.map(|end| (end, 1.0))).chain(wheels));
        let mobility: f64 = moved.iter().map(|&(freedom, lever)| lever * lever * inverse(freedom).max_element()).sum();
        (self.solver, self.inverse_masses) = (solver, moved.iter().map(|it| (it.0, inverse(it.0))).collect());
        self.inverse_masses.sort_by_key(|it| it.0);
        self.inverse_masses.dedup();
        // The solver then judges from the first row alone whether a snatch is an impact.
        let backing = if mobility > 0.0 { legs.len() as f64 / mobility } else { 1.0 };
        for (feed, _) in legs[1..].iter().filter_map(|leg| leg.movers[0]) {
            let feed = &mut freedoms[feed];
            feed.backing = backing;
            feed.mass = backing * if solver == Solver::Classic { CLASSIC_FEED_MASS } else { FEED_MASS };
            feed.free = if solver == Solver::GaussSeidel { DVec2::ZERO } else { DVec2::X };
        }
    }

    /// The stiffness of a leg in a stage × γ² ÷ the least mass that it moves.
    pub fn stiffness_ratio(&self, legs: &[Leg], gamma: f64, damping_time: f64) -> f64 {
        let terms = legs[self.legs.clone()].iter().flat_map(Leg::levers);
        let inverse =
            |freedom: usize| self.inverse_masses.iter().find(|it| it.0 == freedom).map(|it| it.1.max_element());
        let lightest = terms.filter_map(|(freedom, lever)| Some(lever * lever * inverse(freedom)?)).fold(0.0, f64::max);
        self.legs.len() as f64 * self.strand.stiffness * (gamma + damping_time) * gamma * lightest
    }

    /// From the geometry; m.
    pub fn stretch(&self, legs: &[Leg], displacements: &[DVec2]) -> f64 {
        legs[self.legs.clone()].iter().map(|leg| leg.taken_up(displacements)).sum()
    }

    /// Makes this its stretch in a pose, with the feeds where they are, as if that had held for ever.
    pub fn hold_at(&mut self, stretch: f64, legs: &mut [Leg], displacements: &[DVec2]) {
        legs[self.legs.clone()].iter_mut().for_each(|leg| leg.offset -= leg.taken_up(displacements));
        legs[self.legs.start].offset += stretch;
        self.strand.stretch = History::steady(stretch);
    }

    pub fn linearise(&self, legs: &[Leg], motion: &Motion, rows: &mut [Row]) {
        let (rows, (slack_point, stiffness)) = (&mut rows[self.legs.clone()], self.strand.slack_point(motion));
        let (tension, compliance) = (-rows[0].force, (stiffness * rows.len() as f64).recip());
        for (leg, row) in legs[self.legs.clone()].iter().zip(rows.iter_mut()) {
            leg.linearise(motion, tension, row);
            row.compliance = compliance;
        }
        rows[0].error -= slack_point;
        rows[0].bounds = [f64::NEG_INFINITY, 0.0];
        if self.solver == Solver::GaussSeidel {
            // The rows are relaxed in turn. The first finds the force of the whole reach, and the rest repeat it.
            let tension = if tension != 0.0 { tension } else { self.tension_alone(rows, motion.stage.gamma) };
            rows.iter_mut().for_each(|row| row.set_constant_force(-tension));
        }
    }

    /// If nothing else acted in a step; N.
    fn tension_alone(&self, rows: &[Row], step: f64) -> f64 {
        let excess: f64 = rows.iter().map(|row| row.error).sum();
        if excess <= 0.0 {
            return 0.0;
        }
        let mobility = |&(freedom, inverse_mass): &(usize, DVec2)| {
            let parts = rows.iter().flat_map(Row::terms).filter(|term| term.0 == freedom);
            let gradient: DVec2 = parts.map(|term| term.1).sum();
            step * step * gradient.dot(gradient * inverse_mass)
        };
        let give = self.inverse_masses.iter().map(mobility).chain(rows.iter().map(|row| row.compliance));
        excess / give.sum::<f64>()
    }

    pub fn commit(&mut self, legs: &[Leg], motion: &Motion, rows: &[Row]) {
        self.last_stretch = self.strand.taut_stretch();
        self.strand.stretch.push(self.trial_stretch(legs, motion, rows), &motion.stage);
    }

    /// Over a stage that it has accepted, and its rows have not.
    pub fn pull(&self, legs: &[Leg], motion: &Motion, rows: &[Row], damping_time: f64) -> Pull {
        let (row, legs) = (&rows[self.legs.start], &legs[self.legs.clone()]);
        Pull {
            stiffness: self.strand.stiffness,
            damping_time,
            stretches: [self.last_stretch, self.strand.taut_stretch()],
            tensions: [-row.memory.mean_force, -row.stage_impulse(&motion.stage) / motion.stage.duration],
            speeds: [&motion.current, &motion.trial].map(|state| legs.iter().map(|leg| leg.speed(state)).sum()),
        }
    }

    /// In `direct`, from the solved rows, which the forces balance exactly.
    pub fn trial_stretch(&self, legs: &[Leg], motion: &Motion, rows: &[Row]) -> f64 {
        if self.solver != Solver::Direct {
            return self.stretch(legs, &motion.trial.displacement);
        }
        rows[self.legs.clone()].iter().map(|row| row.error + row.travel).sum::<f64>()
            + self.strand.slack_point(motion).0
    }
}
