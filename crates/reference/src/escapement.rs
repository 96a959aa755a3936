//! A pendulum or balance that a train drives through a deadbeat escapement, in two angles, from event to event.
//!
//! The anchor obeys I θ″ = −m g d sin θ − k θ − c θ′ and the escape wheel J ψ″ = T. The wheel is free, or locked, or
//! slides along a pallet's impulse face, where the two move as one. Its impacts conserve momentum and do not rebound.

use std::f64::consts::TAU;

use crate::error::{Error, Result, answer, answers, each, finite, non_negative, positive, require};
use crate::ode;

/// The error of the phase is then 5e-10 of it.
const STEPS_PER_PERIOD: f64 = 400.0;
const MAX_STEPS: usize = 20_000_000;

/// The oscillator, the train as its escape wheel feels it, and the pallets. Angles of the anchor are from its rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// I, about the anchor's axis, in kg·m².
    pub inertia: f64,
    /// m g d, in N·m; 0 for a balance.
    pub weight_moment: f64,
    /// k, in N·m/rad; 0 for a pendulum.
    pub stiffness: f64,
    /// c, in N·m·s/rad.
    pub damping: f64,
    /// J, in kg·m².
    pub train_inertia: f64,
    /// T at the start, in N·m.
    pub drive: f64,
    /// How T falls as a spring unwinds, in N·m for each radian of the escape wheel.
    pub drive_fall: f64,
    /// On the escape wheel.
    pub teeth: u32,
    /// The anchor's turn along an impulse face.
    pub lift: f64,
    /// The anchor's turn from where a tooth lands to where the impulse face begins.
    pub lock: f64,
    /// The wheel's free turn between the pallets.
    pub drop: f64,
}

/// The clock at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// θ.
    pub angle: f64,
    /// θ′.
    pub spin: f64,
    /// The escape wheel's turn since the start.
    pub advance: f64,
    /// The teeth that have escaped.
    pub beats: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Free,
    Locked,
    Impulse,
}

/// The state as the pallet that holds the wheel sees it: [u, u′, x, x′]. u is θ or −θ, and rises as the pallet is
/// drawn out. x is the wheel's turn from that pallet's dead face.
type State = [f64; 4];

struct Movement<'a> {
    clock: &'a Clock,
    phase: Phase,
    beats: u32,
    /// x at the start.
    first: f64,
}

impl Clock {
    /// The least amplitude that lets a tooth escape, (lift + lock)/2.
    pub fn escaping_angle(&self) -> Result<f64> {
        self.check()?;
        answer((self.lift + self.lock) / 2.0)
    }

    /// The clock at each of the rising `times`, from an anchor at `angle` and `spin` and a wheel at rest on a pallet.
    pub fn run(&self, angle: f64, spin: f64, times: &[f64]) -> Result<Vec<Tick>> {
        self.check()?;
        each(finite, &[("the angle", angle), ("the spin", spin)])?;
        let first_side = if angle > 0.0 { -1.0 } else { 1.0 };
        let first = self.face(-angle.abs());
        let mut movement = Movement { clock: self, phase: Phase::Free, beats: 0, first };
        let mut state = [first_side * angle, first_side * spin, first, 0.0];
        let rate = ((self.weight_moment + self.stiffness) / self.inertia).sqrt() + self.damping / self.inertia;
        let (longest, mut now, mut steps) = (TAU / rate / STEPS_PER_PERIOD, 0.0, 0);
        let mut ticks = Vec::with_capacity(times.len());
        for &time in times {
            require("each time", time, time >= now, "at least 0 and the time before it")?;
            while now < time {
                let taken = movement.advance(&mut state, longest.min(time - now));
                now = if taken == time - now { time } else { now + taken };
                steps += 1;
                if steps > MAX_STEPS {
                    return Err(Error::NoConvergence("the integration of the escapement"));
                }
            }
            let [drawn, speed, turn, _] = answers(state)?;
            let side = if movement.beats.is_multiple_of(2) { first_side } else { -first_side };
            let (advance, beats) = (movement.turned(turn), movement.beats);
            ticks.push(Tick { angle: side * drawn, spin: side * speed, advance, beats });
        }
        Ok(ticks)
    }

    fn half_pitch(&self) -> f64 {
        TAU / f64::from(self.teeth) / 2.0
    }

    /// dx/du along an impulse face.
    fn slope(&self) -> f64 {
        (self.half_pitch() - self.drop) / self.lift
    }

    /// The u at which the dead face ends.
    fn corner(&self) -> f64 {
        (self.lock - self.lift) / 2.0
    }

    /// The most that x can be at u.
    fn face(&self, drawn: f64) -> f64 {
        self.slope() * (drawn - self.corner()).max(0.0)
    }

    fn check(&self) -> Result<()> {
        each(positive, &[("the inertia", self.inertia), ("the train's inertia", self.train_inertia)])?;
        each(positive, &[("the drive", self.drive), ("the lift", self.lift), ("the drop", self.drop)])?;
        each(
            positive,
            &[("the teeth", self.teeth.into()), ("the restoring torque", self.weight_moment + self.stiffness)],
        )?;
        each(non_negative, &[("the damping", self.damping), ("the lock", self.lock), ("the fall", self.drive_fall)])?;
        require("the drop", self.drop, self.drop < self.half_pitch(), "less than half of the angle between teeth")
    }
}

impl Movement<'_> {
    fn turned(&self, turn: f64) -> f64 {
        f64::from(self.beats) * self.clock.half_pitch() + turn - self.first
    }

    /// u″ and x″ in a phase.
    fn accelerations(&self, phase: Phase, [drawn, speed, turn, _]: State) -> [f64; 2] {
        let clock = self.clock;
        let torque = -clock.weight_moment * drawn.sin() - clock.stiffness * drawn - clock.damping * speed;
        let (drive, slope) = (clock.drive - clock.drive_fall * self.turned(turn), clock.slope());
        let together = (torque + slope * drive) / (clock.inertia + slope * slope * clock.train_inertia);
        match phase {
            Phase::Free => [torque / clock.inertia, drive / clock.train_inertia],
            Phase::Locked => [torque / clock.inertia, 0.0],
            Phase::Impulse => [together, slope * together],
        }
    }

    fn has_escaped(&self, turn: f64) -> bool {
        turn > self.clock.half_pitch() - self.clock.drop
    }

    /// Whether a state lies past the end of the present phase.
    fn has_ended(&self, state: State) -> bool {
        let [drawn, speed, turn, turning] = state;
        let is_lifting = drawn > self.clock.corner();
        let face_speed = if is_lifting { self.clock.slope() * speed } else { 0.0 };
        let lags = || self.accelerations(Phase::Free, state)[1] < self.accelerations(Phase::Impulse, state)[1];
        match self.phase {
            Phase::Free => self.has_escaped(turn) || (turn > self.clock.face(drawn) && turning > face_speed),
            Phase::Locked => is_lifting,
            Phase::Impulse => self.has_escaped(turn) || !is_lifting || lags(),
        }
    }

    /// Steps as far as the next event, if one comes within `step`, and returns the time taken.
    fn advance(&mut self, state: &mut State, step: f64) -> f64 {
        let rate = |y: State| {
            let [anchor, wheel] = self.accelerations(self.phase, y);
            [y[1], anchor, y[3], wheel]
        };
        let after = |time: f64| ode::step(&rate, *state, time);
        let end = after(step);
        if !self.has_ended(end) {
            *state = end;
            return step;
        }
        let (mut before, mut past) = (0.0, step);
        while past - before > 1e-10 * step {
            let middle = f64::midpoint(before, past);
            *(if self.has_ended(after(middle)) { &mut past } else { &mut before }) = middle;
        }
        (self.phase, *state) = self.next_phase(after(past));
        past
    }

    fn next_phase(&mut self, state: State) -> (Phase, State) {
        let ([drawn, speed, turn, turning], clock) = (state, self.clock);
        if self.has_escaped(turn) {
            self.beats += 1;
            (Phase::Free, [-drawn, -speed, turn - clock.half_pitch(), turning])
        } else if self.phase != Phase::Free {
            (Phase::Free, state)
        } else if drawn <= clock.corner() {
            (Phase::Locked, [drawn, speed, 0.0, 0.0])
        } else {
            let (slope, wheel) = (clock.slope(), clock.train_inertia);
            let shared = (clock.inertia * speed + slope * wheel * turning) / (clock.inertia + slope * slope * wheel);
            (Phase::Impulse, [drawn, shared, clock.face(drawn), slope * shared])
        }
    }
}
