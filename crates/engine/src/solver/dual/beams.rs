//! Each element's stretch, bend and sway as three XPBD constraints, damped along their gradients.

use super::shift;
use crate::layout::Element;
use crate::rows::Motion;
use crate::solver::System;
use crate::solver::ledger::Strain;
use glam::DVec2;

/// For each element.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Beams(Vec<Forces>);

/// The tension, and the whole moments on the bend and on the sway.
#[derive(Clone, Copy, Debug, Default)]
struct Forces {
    is_gone: bool,
    means: [f64; 3],
}

impl Beams {
    pub fn new(count: usize) -> Self {
        Self(vec![Forces::default(); count])
    }

    /// One Gauss–Seidel pass, whose forces hold for a share of the frame. It adds what it puts on each freedom to `pushes`.
    pub fn relax(&mut self, system: &mut System, (mobilities, share): (&[DVec2], f64), pushes: &mut [DVec2]) {
        let System { elements, motion, loads, .. } = system;
        let step = motion.stage.duration;
        for (element, forces) in elements.iter().zip(&mut self.0).filter(|(_, forces)| !forces.is_gone) {
            let freedoms = element.freedoms();
            let mut push = |motion: &mut Motion, gradient: [DVec2; 4], force: f64| {
                for (freedom, part) in freedoms.into_iter().zip(gradient) {
                    shift(motion, freedom, mobilities[freedom] * part * force);
                    pushes[freedom] += part * force;
                }
            };
            forces.means[1] -= share * loads.factor * element.couple_moment(&motion.current.displacement);
            push(motion, element.couple_loads(&motion.current.displacement), loads.factor);
            for (strain, stiffness) in element.stiffnesses().into_iter().enumerate() {
                let deformation = element.deformation(&motion.trial.displacement);
                let terms = freedoms.into_iter().zip(deformation.gradients()[strain]);
                let rate: f64 = terms.clone().map(|(on, part)| part.dot(motion.trial.velocity[on])).sum();
                let mobility: f64 = terms.map(|(on, part)| part.dot(part * mobilities[on])).sum();
                let unrelaxed = stiffness * (deformation.strains[strain] + element.damping_time() * rate);
                let force = unrelaxed / (1.0 + stiffness * (1.0 + element.damping_time() / step) * mobility);
                push(motion, deformation.gradients()[strain], -force);
                forces.means[strain] += share * force;
                if strain == 0 {
                    (0..2).for_each(|curve| forces.means[1 + curve] += share * force * deformation.bowing[curve]);
                }
            }
        }
    }

    pub fn begin_frame(&mut self) {
        self.0.iter_mut().for_each(|forces| forces.means = [0.0; 3]);
    }

    pub fn read_mean_forces(&self, elements: &[Element], all: &mut [f64]) {
        for (element, forces) in elements.iter().zip(&self.0) {
            element.places().into_iter().zip(forces.means).for_each(|(place, mean)| all[place] = mean);
        }
    }

    /// At the trial state.
    pub fn read_strains(&self, elements: &[Element], motion: &Motion, all: &mut [Strain]) {
        for (element, forces) in elements.iter().zip(&self.0) {
            let strains = element.deformation(&motion.trial.displacement).strains;
            for (strain, place) in element.places().into_iter().enumerate() {
                all[place] = Strain { mean_tension: forces.means[strain], stretch: strains[strain] };
            }
        }
    }

    pub fn energy(&self, system: &System) -> f64 {
        let present = system.elements.iter().zip(&self.0).filter(|(_, forces)| !forces.is_gone);
        present.map(|(it, _)| it.energy(it.deformation(&system.motion.current.displacement).strains)).sum()
    }

    pub fn remove(&mut self, element: usize) {
        self.0[element].is_gone = true;
    }
}
