//! What the damping of bars, cables and ropes takes.
//!
//! A damper c takes c Δe²/h in a step h, for a change Δe in stretch. A vibration that is too fast for the step is lost
//! in the scheme instead, and shows as work done on the member that it does not store. If the member's damping time c/k
//! is at least the step, its damper would have taken that vibration just as soon, so the loss counts as dissipated. With
//! less damping, only that share of it does, and the rest is the scheme's error.
//!
//! An impact can also stop a mass through a member within one step. The stop is then charged with ½ P v, for the impulse P
//! and the closing speed v. But the member would have stored that, and given back e^(−2πζ) of it, so that much is error.

use super::{Entry, Resolution};
use crate::layout::Span;
use crate::model::Model;
use crate::rows::{Motion, Pull, steady_part};
use crate::solver::System;
use glam::DVec2;

/// A member after a stage.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strain {
    /// Its impulse since the frame began ÷ the length of a frame, N.
    pub mean_tension: f64,
    /// Never negative for a cable, m.
    pub stretch: f64,
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Members {
    /// Every one.
    pub strains: Vec<Strain>,
    /// Those that are not gone.
    list: Vec<Member>,
}

#[derive(Clone, Debug)]
struct Member {
    member: usize,
    span: Span,
    stiffness: f64,
    /// c/k, s.
    damping_time: f64,
    /// After the last stage. The tension is the mean over that stage, and the speed is that at which the ends part.
    strain: Strain,
    tension: f64,
    speed: f64,
}

kept!(Strain: mean_tension, stretch);
kept!(Member: strain, tension, speed; not member, span, stiffness, damping_time);
kept!(Members: list; not strains);

fn parting_speed(span: &Span, displacements: &[DVec2], velocities: &[DVec2]) -> f64 {
    let vector = span.vector(displacements);
    vector.dot(span.across(velocities)) / (vector.length() + Span::SHORTEST)
}

impl Members {
    pub fn new(model: &Model) -> Self {
        let (displacements, velocities): (Vec<_>, Vec<_>) =
            model.layout.freedoms.iter().map(|it| (it.displacement, it.velocity)).unzip();
        let list =
            model.layout.members.iter().enumerate().filter(|(_, it)| it.element.is_none()).map(|(member, spring)| {
                let stretch = if spring.is_cable { spring.start_stretch.max(0.0) } else { spring.start_stretch };
                Member {
                    member,
                    span: spring.span,
                    stiffness: spring.stiffness,
                    damping_time: spring.damping / spring.stiffness,
                    strain: Strain { mean_tension: 0.0, stretch },
                    tension: spring.stiffness * stretch,
                    speed: parting_speed(&spring.span, &displacements, &velocities),
                }
            });
        Self { strains: vec![Strain::default(); model.layout.count_strains()], list: list.collect() }
    }

    pub fn begin_frame(&mut self) {
        self.list.iter_mut().for_each(|member| member.strain.mean_tension = 0.0);
    }

    pub fn remove(&mut self, member: usize) {
        self.list.retain(|it| it.member != member);
    }

    /// `closing` is the speed of the stage's hardest impact, or 0.
    pub fn enter(&mut self, system: &System, closing: f64, read_bars: impl FnOnce(&System, &mut [Strain])) -> Entry {
        let Motion { stage, trial, .. } = &system.motion;
        read_bars(system, &mut self.strains);
        for cable in &system.parts.cables {
            let row = &system.parts.rows[cable.rows.start];
            let mean_tension = -(row.mean_force + row.stage_impulse(stage) * system.frame_rate());
            self.strains[cable.member] = Strain { mean_tension, stretch: cable.taut_stretch() };
        }
        let (stages, mut entry) = ((stage.duration * system.frame_rate()).recip(), Entry::default());
        let rates = [stage.duration, system.substep()].map(f64::recip);
        for member in &mut self.list {
            let (last, strain) = (member.strain, self.strains[member.member]);
            let tension = (strain.mean_tension - last.mean_tension) * stages;
            let speed = parting_speed(&member.span, &trial.displacement, &trial.velocity);
            let pull = Pull {
                stiffness: member.stiffness,
                damping_time: member.damping_time,
                stretches: [last.stretch, strain.stretch],
                tensions: [member.tension, tension],
                speeds: [member.speed, speed],
            };
            entry.add_pull(pull, stage.duration, rates, closing);
            (member.strain, member.tension, member.speed) = (strain, tension, speed);
        }
        system.parts.rope_pulls(&system.motion).for_each(|pull| entry.add_pull(pull, stage.duration, rates, closing));
        entry
    }
}

impl Entry {
    /// The rates are the inverses of the stage's duration and of the substep.
    #[inline(always)]
    pub(super) fn add_pull(&mut self, pull: Pull, duration: f64, [rate, step_rate]: [f64; 2], closing: f64) {
        let Pull { stiffness, damping_time, stretches: [last, stretch], tensions: [before, tension], speeds } = pull;
        let (travel, coasted) = (stretch - last, 0.5 * duration * (speeds[0] + speeds[1]));
        // A change of tension that stops a speed works over more than the stretch shows.
        let stopping = (tension - steady_part(before, tension)) * (coasted - travel);
        let stored = 0.5 * stiffness * (stretch + last) * travel;
        let lost = tension * travel + stopping.max(0.0) - stored;
        let resolved = stiffness * damping_time * travel * travel * rate;
        self.wobble += Resolution::of_spring(stiffness, travel);
        self.taken += resolved + (damping_time * step_rate).min(1.0) * (lost - resolved);
        let impulse = (tension - steady_part(before, tension)).abs() * duration;
        if closing * impulse > 0.0 {
            // 2ζ = ω c/k, for the mass P/v that it stopped.
            let damping = damping_time * (stiffness * closing / impulse).sqrt();
            self.rebound += 0.5 * impulse * closing * libm::exp(-std::f64::consts::PI * damping);
        }
    }
}
