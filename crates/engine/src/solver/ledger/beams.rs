//! What the damping of beams takes, and the work of their loads' couples. Each strain is entered as a [bar's](super::members).

use super::{Entry, Strain};
use crate::layout::Element;
use crate::model::Model;
use crate::rows::{Motion, Pull};
use crate::solver::System;
use glam::DVec2;

/// For each element.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Beams(Vec<Last>);

/// An element's three strains after the last stage.
#[derive(Clone, Copy, Debug)]
struct Last {
    is_gone: bool,
    strains: [Strain; 3],
    /// Of each spring and its damper, as means over that stage.
    forces: [f64; 3],
    rates: [f64; 3],
}

kept!(Last: strains, forces, rates; not is_gone);

impl crate::tape::Kept for Beams {
    fn keep(&mut self, tape: &mut crate::tape::Tape) {
        self.0.keep(tape);
    }
}

fn rates(element: &Element, displacements: &[DVec2], velocities: &[DVec2]) -> [f64; 3] {
    let rate =
        |parts: [DVec2; 4]| element.freedoms().into_iter().zip(parts).map(|(on, it)| it.dot(velocities[on])).sum();
    element.deformation(displacements).gradients().map(rate)
}

impl Beams {
    pub fn new(model: &Model) -> Self {
        let (displacements, velocities): (Vec<_>, Vec<_>) =
            model.layout.freedoms.iter().map(|it| (it.displacement, it.velocity)).unzip();
        let start = |element: &Element| {
            let strains = element.deformation(&displacements).strains;
            Last {
                is_gone: false,
                strains: strains.map(|stretch| Strain { mean_tension: 0.0, stretch }),
                forces: [0, 1, 2].map(|strain| element.stiffnesses()[strain] * strains[strain]),
                rates: rates(element, &displacements, &velocities),
            }
        };
        Self(model.layout.elements.iter().map(start).collect())
    }

    pub fn begin_frame(&mut self) {
        self.0.iter_mut().flat_map(|last| &mut last.strains).for_each(|strain| strain.mean_tension = 0.0);
    }

    pub fn remove(&mut self, element: usize) {
        self.0[element].is_gone = true;
    }

    /// With the loads as they are half way through the stage. Returns their couples' work, J.
    pub fn enter(&mut self, system: &System, (all, closing): (&[Strain], f64), entry: &mut Entry) -> f64 {
        let Motion { stage, trial, current, .. } = &system.motion;
        let (stages, poses) =
            ((stage.duration * system.frame_rate()).recip(), [current, trial].map(|it| &it.displacement[..]));
        let (step_rates, mut work) = ([stage.duration, system.substep()].map(f64::recip), 0.0);
        for (element, last) in system.elements.iter().zip(&mut self.0).filter(|(_, last)| !last.is_gone) {
            let strains = element.places().map(|place| all[place]);
            let [tension, bend, sway] =
                [0, 1, 2].map(|it| (strains[it].mean_tension - last.strains[it].mean_tension) * stages);
            let bowing = element.bowing([0, 1, 2].map(|it| strains[it].stretch.midpoint(last.strains[it].stretch)));
            let couple =
                system.loads.factor * element.couple_moment(poses[0]).midpoint(element.couple_moment(poses[1]));
            let forces = [tension, bend - tension * bowing[0] + couple, sway - tension * bowing[1]];
            let rates = rates(element, &trial.displacement, &trial.velocity);
            for (it, stiffness) in element.stiffnesses().into_iter().enumerate() {
                let pull = Pull {
                    stiffness,
                    damping_time: element.damping_time(),
                    stretches: [last.strains[it].stretch, strains[it].stretch],
                    tensions: [last.forces[it], forces[it]],
                    speeds: [last.rates[it], rates[it]],
                };
                // The closing speed is in m/s, which only the stretch shares.
                entry.add_pull(pull, stage.duration, step_rates, if it == 0 { closing } else { 0.0 });
            }
            work += system.loads.factor * element.couple_work(poses);
            *last = Last { is_gone: false, strains, forces, rates };
        }
        work
    }
}
