//! A running rope. Its rows are one for each leg, and then the legs' stops.

use super::leg::Leg;
use super::reach::Reach;
use crate::error::{Error, Place};
use crate::layout::{Freedom, Material};
use crate::parts::cable::Strand;
use crate::parts::{Part, Parts};
use crate::rows::{Changes, Motion, Pull, Row};
use crate::settings::Solver;
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct RunningRope {
    pub(super) legs: Vec<Leg>,
    pub(super) reaches: Vec<Reach>,
    pub is_attached: bool,
    pub(super) material: Material,
    pub(super) rest_length: Option<f64>,
}

kept!(RunningRope: legs, reaches, is_attached; not material, rest_length);

impl RunningRope {
    /// The tension that breaks it, N.
    pub fn limit(&self) -> f64 {
        self.material.tensile_strength.map_or(f64::INFINITY, |strength| strength * self.material.area)
    }

    /// The mean tension of each reach, from the rope's own rows; N.
    pub fn tensions<'a>(&'a self, rows: &'a [Row]) -> impl ExactSizeIterator<Item = f64> + Clone + 'a {
        self.reaches.iter().map(|reach| 0.0 - rows[reach.legs.start].mean_force)
    }

    pub fn fit_solver(&mut self, solver: Solver, freedoms: &mut [Freedom]) {
        self.reaches.iter_mut().for_each(|reach| reach.fit_solver(solver, &self.legs, freedoms));
    }

    /// The most that a leg is stiffer than the inertia that it moves, in a stage.
    pub fn stiffness_ratio(&self, gamma: f64) -> f64 {
        self.reaches.iter().map(|it| it.stiffness_ratio(&self.legs, gamma, self.material.damping)).fold(0.0, f64::max)
    }

    /// Of each leg with half of the wrap at each of its ends, m.
    pub(super) fn lengths(&self, displacements: &[DVec2]) -> Vec<f64> {
        let mut lengths = Vec::from_iter(self.legs.iter().map(|leg| leg.line(displacements).1));
        for (index, pair) in self.legs.windows(2).enumerate() {
            let wrap = pair[0].wrap(&pair[1], displacements);
            lengths[index..][..2].iter_mut().for_each(|length| *length += 0.5 * wrap);
        }
        lengths
    }

    /// Takes its lengths from this pose, with one strain throughout, and gives its rows.
    pub fn attach(&mut self, displacements: &[DVec2], freedoms: &[Freedom], place: Place) -> Result<Vec<Row>, Error> {
        if let Some(leg) = self.legs.iter().find(|leg| leg.gap(displacements) <= 0.0) {
            let [first, second] = leg.span.ends.map(|end| &freedoms[end].name);
            return Err(place.refuse(format!("it has no room to run between nodes `{first}` and `{second}`")));
        }
        let lengths = self.lengths(displacements);
        lengths.iter().try_for_each(|&length| place.positive("the length of each leg", length).map(drop))?;
        let whole: f64 = lengths.iter().sum();
        let rest = self.rest_length.unwrap_or(whole);
        self.legs.iter_mut().for_each(|leg| leg.set_stop(displacements));
        for reach in &mut self.reaches {
            let share = lengths[reach.legs.clone()].iter().sum::<f64>() / whole;
            let stiffness = self.material.youngs_modulus * self.material.area / (share * rest);
            reach.strand = Strand::new(stiffness, self.material.damping * stiffness, 0.0);
            reach.hold_at(share * (whole - rest), &mut self.legs, displacements);
        }
        self.is_attached = true;
        let stops = self.legs.iter().filter(|leg| leg.has_stop).map(|leg| Row::stop(&leg.span.ends));
        Ok(self.reaches.iter().flat_map(|reach| reach.rows(&self.legs)).chain(stops).collect())
    }

    /// None once it has let go.
    fn pulling(&self) -> &[Reach] {
        if self.is_attached { &self.reaches } else { &[] }
    }
}

impl Parts {
    /// For the ledger, of every reach that holds.
    pub fn rope_pulls(&self, motion: &Motion) -> impl Iterator<Item = Pull> {
        self.ropes.iter().filter(|rope| !rope.is_broken).flat_map(move |rope| {
            let rows = &self.rows[rope.rows.clone()];
            rope.pulling().iter().map(move |reach| reach.pull(&rope.legs, motion, rows, rope.material.damping))
        })
    }

    /// The mean tension of every reach, with the index of its rope.
    pub fn rope_tensions(&self) -> impl Iterator<Item = (usize, f64)> {
        let ropes = self.ropes.iter().enumerate();
        ropes.flat_map(|(index, rope)| rope.tensions(&self.rows[rope.rows.clone()]).map(move |it| (index, it)))
    }
}

impl Part for RunningRope {
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        if !self.is_attached {
            return rows.iter_mut().for_each(Row::release);
        }
        self.reaches.iter().for_each(|reach| reach.linearise(&self.legs, motion, rows));
        let stopped = self.legs.iter().filter(|leg| leg.has_stop);
        stopped.zip(&mut rows[self.legs.len()..]).for_each(|(leg, row)| leg.linearise_stop(motion, row));
    }

    fn commit(&mut self, motion: &Motion, rows: &[Row]) {
        self.reaches.iter_mut().for_each(|reach| reach.commit(&self.legs, motion, rows));
        self.legs.iter_mut().for_each(|leg| leg.follow(&motion.trial.displacement));
    }

    fn show_changes(&mut self, changes: &mut Changes) {
        self.reaches.iter_mut().for_each(|reach| changes.history(&mut reach.strand.stretch));
    }

    fn shift_past(&mut self, shift: &[DVec2], rows: &[Row]) {
        for reach in &mut self.reaches {
            reach.strand.stretch.previous += rows[reach.legs.clone()].iter().map(|row| row.along(shift)).sum::<f64>();
        }
    }

    fn follow_pose(&mut self, displacements: &[DVec2]) {
        self.legs.iter_mut().for_each(|leg| leg.follow(displacements));
        for reach in &mut self.reaches {
            reach.hold_at(reach.stretch(&self.legs, displacements), &mut self.legs, displacements);
        }
    }

    fn halt(&mut self) {
        self.reaches.iter_mut().for_each(|reach| reach.strand.halt());
    }

    fn stored_energy(&self) -> f64 {
        self.pulling().iter().map(|reach| reach.strand.energy_at(reach.strand.stretch.current)).sum()
    }

    fn trial_energy(&self, motion: &Motion, rows: &[Row]) -> f64 {
        self.pulling().iter().map(|reach| reach.strand.energy_at(reach.trial_stretch(&self.legs, motion, rows))).sum()
    }
}
