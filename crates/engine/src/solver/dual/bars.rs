//! Bars as XPBD distance constraints, damped along their gradient (Macklin et al. 2016, equation 26).

use super::shift;
use crate::layout::Spring;
use crate::model::Model;
use crate::rows::{Motion, Row, gradient};
use crate::solver::ledger::Strain;
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Bars {
    /// In the order of their members.
    pub list: Vec<Bar>,
    /// Those that were removed in this frame, and still have their share of its mean.
    gone: Vec<Bar>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    member: usize,
    pub spring: Spring,
    /// Of the spring and the damper together, 1/(k + c/h).
    compliance: f64,
    touches_support: bool,
    axis: DVec2,
    pub tension: f64,
    mean_tension: f64,
}

impl Bar {
    /// Turns the axis to the trial state, and returns the error there.
    fn linearise(&mut self, motion: &Motion) -> f64 {
        let (spring, length);
        (spring, (self.axis, length)) = (&self.spring, self.spring.span.axis(&motion.trial.displacement));
        let rate = self.axis.dot(spring.span.across(&motion.trial.velocity));
        (spring.stiffness * spring.stretch(&motion.trial.displacement, length) + spring.damping * rate)
            * self.compliance
    }

    fn stretch(&self, displacements: &[DVec2]) -> f64 {
        self.spring.stretch(displacements, self.spring.span.vector(displacements).length())
    }

    pub fn row(&mut self, motion: &Motion) -> Row {
        let mut row = Row::new(&self.spring.span.ends);
        row.set_law(self.linearise(motion), self.compliance);
        row.gradient = gradient([-self.axis, self.axis]);
        row
    }
}

impl Bars {
    pub fn new(model: &Model, step: f64) -> Self {
        let bars = model.layout.members.iter().enumerate().filter(|(_, spring)| spring.is_bar());
        let list = bars.map(|(member, spring)| Bar {
            member,
            spring: spring.clone(),
            compliance: (spring.stiffness + spring.damping / step).recip(),
            touches_support: spring.span.ends.iter().any(|&end| model.layout.freedoms[end].is_supported()),
            axis: DVec2::ZERO,
            tension: 0.0,
            mean_tension: 0.0,
        });
        Self { list: list.collect(), gone: Vec::new() }
    }

    /// One Gauss–Seidel pass.
    pub fn relax(&mut self, motion: &mut Motion, mobilities: &[DVec2]) {
        for bar in &mut self.list {
            let error = bar.linearise(motion);
            let [near, far] = bar.spring.span.ends;
            let (near_give, far_give) = (mobilities[near] * bar.axis, mobilities[far] * bar.axis);
            let added = (error - bar.compliance * bar.tension) / (bar.compliance + bar.axis.dot(near_give + far_give));
            bar.tension += added;
            shift(motion, near, near_give * added);
            shift(motion, far, far_give * -added);
        }
    }

    /// The force on each end of every bar that has an end on a support.
    pub fn pulls_at_supports(&self) -> impl Iterator<Item = (usize, DVec2)> {
        self.list.iter().filter(|bar| bar.touches_support).flat_map(|bar| {
            let ([near, far], pull) = (bar.spring.span.ends, bar.axis * bar.tension);
            [(near, pull), (far, -pull)]
        })
    }

    /// Accepts the tensions, which hold for a share of the frame, and starts the next substep's at zero.
    pub fn commit(&mut self, share: f64) {
        self.list.iter_mut().for_each(|bar| bar.mean_tension += share * std::mem::take(&mut bar.tension));
    }

    pub fn begin_frame(&mut self) {
        self.list.iter_mut().for_each(|bar| bar.mean_tension = 0.0);
        self.gone.clear();
    }

    pub fn read_mean_tensions(&self, tensions: &mut [f64]) {
        tensions.fill(0.0);
        self.list.iter().chain(&self.gone).for_each(|bar| tensions[bar.member] = bar.mean_tension);
    }

    /// At the trial state.
    pub fn read_strains(&self, motion: &Motion, strains: &mut [Strain]) {
        for bar in &self.list {
            let stretch = bar.stretch(&motion.trial.displacement);
            strains[bar.member] = Strain { mean_tension: bar.mean_tension, stretch };
        }
    }

    pub fn energy(&self, motion: &Motion) -> f64 {
        let each = self.list.iter().map(|bar| (bar.spring.stiffness, bar.stretch(&motion.current.displacement)));
        each.map(|(stiffness, stretch)| 0.5 * stiffness * stretch * stretch).sum()
    }

    pub fn remove(&mut self, member: usize) {
        self.gone.extend(self.list.extract_if(.., |bar| bar.member == member));
    }
}
