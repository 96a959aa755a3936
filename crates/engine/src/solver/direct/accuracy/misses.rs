//! Judges a solved stage by its miss, and by the misses before it.

use super::extent::{Extent, HORIZON, Reading};
use super::order::Order;
use crate::rows::Motion;

/// A miss is sudden if it, and the x‴ that it stands for, are this many times the largest of late.
const SUDDEN: f64 = 4.0;
/// The share of those largest that is kept with each step, but for this many steps after an event.
const FADE: f64 = 0.9;
const AFTERMATH: f64 = 8.0;
/// A blow's travel in its step counts this many times over. Stiff parts that it sets moving within the step share in its jump.
const BLOW: f64 = 16.0;
/// A stage with no past leaves rigid parts with wrong speeds. They are up to this many times its miss, of which each later stage
/// keeps that share, and show for this many stages.
const MISFIT: f64 = 2.0;
const MISFIT_KEPT: f64 = 0.3;
const MISFIT_STAGES: u8 = 3;
/// (2π)²: what swings at the rate ω = √(x‴/speed) has made a cycle once (ωt)² is this.
const CYCLE: f64 = 40.0;
/// A vibration may then be excused with this many steps since the last event, or with any after this long; s.
const STEPS_TO_TRUST: f64 = 20.0;
const TIME_TO_TRUST: f64 = 0.2;
/// Until then, a bounce may lose 3/this times the drift.
const BOUNCE: f64 = 0.4;
/// A smooth motion is expected to last this many times as long as it has.
const STAMINA: f64 = 30.0;
/// The speed ÷ drift at which the steps of BDF4 are 6 times longer.
const FINE: f64 = 4000.0;

/// What a solved stage is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in super::super) enum Course {
    /// It has no past: the first of the starter, or a step of backward Euler.
    #[default]
    Fresh,
    /// It goes on from a step of this length, s.
    After(f64),
    /// Something rigid struck in it. The blow was `due` about that far into it, s.
    Struck { last_step: Option<f64>, due: Option<f64> },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Judged {
    pub course: Course,
    pub reading: Reading,
    pub duration: f64,
    /// Of BDF2, and of BDF4 if it took the stage; m/s.
    pub miss: f64,
    pub fourth_order_miss: Option<f64>,
    /// x‴, m/s³.
    jerk: f64,
    pub is_sudden: bool,
    /// The factor by which it is too long.
    pub excess: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Misses {
    /// The time since the last event, s.
    quiet: f64,
    /// In that time: the top speed, m/s; and whether what the misses come from has made a whole cycle.
    top_speed: f64,
    has_swung: bool,
    /// The largest of late, m/s; and the largest x‴ that they stand for, m/s³.
    recent_miss: f64,
    recent_jerk: f64,
    /// What is left of the last [`MISFIT`], m/s; and the stages since it began, but for those of a search.
    misfit: f64,
    stages: u8,
}

kept!(Misses: quiet, top_speed, has_swung, recent_miss, recent_jerk, misfit, stages);

impl Judged {
    /// Of a stage of BDF4. Its `miss` is the one that BDF2 would have had in its own step, s.
    pub fn of_fourth_order(extent: &Extent, motion: &Motion, order: &Order, second_order_step: f64) -> Self {
        let [miss, fourth_order_miss] = order.expected().map(|changes| extent.miss(motion, changes));
        let (duration, last_step) = (motion.stage.duration, order.last_step());
        let shorter = (second_order_step / duration).min(1.0);
        Self {
            course: Course::After(last_step),
            reading: extent.read(motion),
            duration,
            miss: miss * shorter * shorter,
            fourth_order_miss: Some(fourth_order_miss),
            jerk: 2.0 * miss / (duration * (duration + last_step)),
            ..Self::default()
        }
    }

    /// What BDF2 would have missed by in this very step, m/s.
    pub fn full_miss(&self) -> f64 {
        self.jerk * self.duration * self.duration
    }
}

impl Misses {
    /// Of any other stage. One that has no past is at worst `over_first` times too long.
    pub fn judge(&self, extent: &Extent, motion: &Motion, course: Course, over_first: f64) -> Judged {
        let duration = motion.stage.duration;
        let last_step = match course {
            Course::After(last_step) | Course::Struck { last_step: Some(last_step), .. } => last_step,
            _ => f64::INFINITY,
        };
        let changes = motion.current.velocity.iter().zip(&motion.previous.velocity);
        let miss = extent.miss(motion, changes.map(|(now, before)| duration / last_step * (now - before)));
        let jerk = 2.0 * miss / (duration * (duration + last_step));
        let reading @ Reading { allowed, drift, speed, .. } = extent.read(motion);
        let is_unheralded = miss > self.misfit.max(SUDDEN * self.recent_miss) && jerk > SUDDEN * self.recent_jerk;
        // BDF2 is left with about a third of the speed that a kink makes it miss.
        let kink = miss / (3.0 * drift);
        let (excess, is_sudden) = match course {
            // Backward Euler misplaces things by half of the change in speed × the step.
            Course::Fresh => (libm::sqrt(5.0 * miss * duration / allowed).min(over_first), false),
            // The impact's jump is exact, but what struck may be out of place by its travel in the step.
            Course::Struck { .. } => (kink.min(BLOW * duration * speed.max(miss) / allowed), kink > 1.0),
            Course::After(_) if is_unheralded => (kink, kink > 1.0),
            Course::After(_) => (0.0, false),
        };
        Judged { course, reading, duration, miss, fourth_order_miss: None, jerk, is_sudden, excess }
    }

    pub fn accept(
        &mut self,
        &Judged { course, reading, duration, miss, jerk, is_sudden, .. }: &Judged,
        is_searching: bool,
    ) {
        if let Course::After(_) = course {
            let kept = if self.quiet > AFTERMATH * duration { FADE } else { 0.0 };
            self.recent_miss = (kept * self.recent_miss).max(miss);
            self.recent_jerk = (kept * self.recent_jerk).max(jerk);
        }
        self.quiet = if is_sudden || is_searching { 0.0 } else { self.quiet + duration };
        self.top_speed = if self.quiet > 0.0 { self.top_speed.max(reading.speed) } else { reading.speed };
        let is_swinging = self.quiet * self.quiet * self.recent_jerk > CYCLE * self.top_speed;
        self.has_swung = self.quiet > 0.0 && (self.has_swung || is_swinging);
        (self.misfit, self.stages) = match course {
            Course::Fresh => (MISFIT * miss, 0),
            _ => (MISFIT_KEPT * self.misfit, self.stages.saturating_add(u8::from(!is_searching))),
        };
    }

    /// The step with which the error of BDF2 grows at the rate `drift`, s.
    pub fn step(&self, drift: f64) -> f64 {
        libm::sqrt(3.0 * drift / self.recent_jerk)
    }

    /// The longest that may be taken in spite of the misses, s.
    pub fn trusted_step(&self, drift: f64) -> f64 {
        match self.has_swung {
            _ if self.quiet > TIME_TO_TRUST => f64::INFINITY,
            true => self.quiet / STEPS_TO_TRUST,
            // It may be a bounce, which is as small as a vibration, but whose speed stays. N steps lose about 3/N² of that.
            false => self.quiet / STEPS_TO_TRUST.max(libm::sqrt(BOUNCE * self.top_speed / drift)),
        }
    }

    pub fn distrust(&mut self) {
        (self.quiet, self.has_swung) = (0.0, false);
    }

    /// Whether BDF4 is likely to repay its trial. Its steps are about (speed/(3 × drift))^¼ times longer.
    pub fn is_fine(&self, drift: f64) -> bool {
        self.top_speed > FINE * drift
    }

    /// BDF4 changes the energy of what turns at a rate ω, and so that rate. In a time T, that adds about h ω² T times its own
    /// error. This is the drift that is left for that, m/s.
    pub fn fourth_order_drift(&self, drift: f64, step: f64) -> f64 {
        let rate_squared = if self.top_speed > 0.0 { self.recent_jerk / self.top_speed } else { 0.0 };
        drift / (1.0 + step * rate_squared * HORIZON.min(STAMINA * self.quiet))
    }

    /// About the error in position that comes of taking a stage that is too long, m.
    pub fn harm(&self, &Judged { course, reading, duration, miss, .. }: &Judged) -> f64 {
        match course {
            // The solver cuts a step short at a blow, to 1/32 of it.
            Course::Struck { .. } => duration * reading.speed / 32.0,
            // A bounce that the step does not resolve loses its speed for good.
            Course::After(_) if miss > 0.1 * self.top_speed => 0.5 * HORIZON * miss / 3.0,
            // Later stages take most of it back, and the path shows the rest.
            _ => 0.1 * miss * duration,
        }
    }

    /// Whether what looked like an event may be the misfit of a start, which another start would only renew.
    pub fn has_just_started(&self) -> bool {
        self.stages <= MISFIT_STAGES
    }
}
