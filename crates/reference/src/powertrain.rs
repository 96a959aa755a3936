//! A car on level ground whose wheels do not slip: (m + I/r²) v′ = τ n η/r − ½ ρ Cd A v |v|.
//!
//! n is the gear's ratio times the final drive, and the engine turns at n v/r, or at idle while the clutch slips. At
//! throttle u its torque τ is u × peak × scale − (1 − u) × braking. It does not brake below idle, and does not drive at
//! or above its speed limit or the gear's speed cap. The throttle follows the pedal with a first-order lag.

use crate::error::{
    Error, Result, answer, answers, each, finite, non_negative, non_negative_or_infinite, positive, require,
};
use crate::ode;

/// The torque jumps with engine speed, and the car can rest on a jump, where an adaptive step would never get on. So
/// the step is fixed, and each jump that is crossed costs at most this much time, in s.
const STEP: f64 = 2.5e-4;
const LONGEST_RUN: f64 = 3600.0;

/// The car. Engine speeds are in rad/s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Car {
    /// m, with the wheels, in kg.
    pub mass: f64,
    /// I, of all wheels together, in kg·m².
    pub wheel_inertia: f64,
    /// r, in m.
    pub radius: f64,
    /// ½ ρ Cd A, in kg/m.
    pub air_drag: f64,
    /// In N·m.
    pub peak_torque: f64,
    /// Rising engine speeds, each with the scale on the peak torque that holds from there on. The first is idle.
    pub curve: Vec<[f64; 2]>,
    /// The engine's speed limit.
    pub speed_limit: f64,
    /// The engine's torque against its motion with the throttle closed, in N·m.
    pub braking: f64,
    /// The throttle's time constant, in s.
    pub throttle_lag: f64,
    /// The gears that the run may use, lowest first. Reverse is a list of one negative ratio.
    pub gears: Vec<Gear>,
    /// The final drive's ratio.
    pub final_drive: f64,
    /// η, applied to driving and braking alike.
    pub efficiency: f64,
    /// The least time between two shifts, in s.
    pub shift_interval: f64,
}

/// One gear and its row of the shift table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gear {
    /// Engine turns for one turn of the gearbox's output.
    pub ratio: f64,
    /// The engine speed from which it shifts up; infinite to stay.
    pub up: f64,
    /// The engine speed under which it shifts down; 0 to stay.
    pub down: f64,
    /// The road speed from which the engine stops driving, in m/s; it may be infinite.
    pub speed_cap: f64,
}

/// The car at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// In m.
    pub distance: f64,
    /// In m/s.
    pub speed: f64,
    /// An index into [`Car::gears`] for the frame that has just ended, or `None` in neutral.
    pub gear: Option<usize>,
    /// In rad/s.
    pub engine_speed: f64,
    /// In N·m.
    pub engine_torque: f64,
}

impl Car {
    /// n v/r, or idle if that is more.
    pub fn engine_speed(&self, gear: usize, speed: f64) -> Result<f64> {
        self.check(Some(gear), speed)?;
        answer(self.coupled(gear, speed).max(self.curve[0][0]))
    }

    /// The torque on all driven wheels together at full throttle, τ n η, in N·m.
    pub fn wheel_torque(&self, gear: usize, speed: f64) -> Result<f64> {
        self.check(Some(gear), speed)?;
        answer(self.engine_torque(gear, speed, 1.0) * self.ratio(gear) * self.efficiency)
    }

    /// The speed at which the car stops gaining in a `gear` at full throttle, in m/s.
    pub fn top_speed(&self, gear: usize) -> Result<f64> {
        self.check(Some(gear), 0.0)?;
        let limit = 1.001 * self.speed_limit * self.radius / self.ratio(gear);
        let gains = |speed: f64| self.acceleration(Some(gear), speed, 1.0) * limit > 0.0;
        answer(crate::solve::first_boundary(0.0, limit, 10_000, gains).unwrap_or(limit))
    }

    /// The car at time 0 and at the end of each of `frames` frames, from `speed` in `gear` with the throttle closed
    /// and the `pedal` held. The gearbox looks at its table at the start of each frame.
    pub fn run(
        &self,
        speed: f64,
        mut gear: Option<usize>,
        pedal: f64,
        frame_rate: f64,
        frames: usize,
    ) -> Result<Vec<Progress>> {
        self.check(gear, speed)?;
        require("the pedal", pedal, (0.0..=1.0).contains(&pedal), "between 0 and 1")?;
        positive("the frame rate", frame_rate)?;
        let duration = frames as f64 / frame_rate;
        require("the duration", duration, duration <= LONGEST_RUN, "at most an hour")?;
        let throttle =
            |time: f64| if self.throttle_lag > 0.0 { -pedal * (-time / self.throttle_lag).exp_m1() } else { pedal };
        let progress = |gear: Option<usize>, [time, distance, speed]: [f64; 3]| Progress {
            distance,
            speed,
            gear,
            engine_speed: gear.map_or(0.0, |gear| self.coupled(gear, speed)).max(self.curve[0][0]),
            engine_torque: gear.map_or(0.0, |gear| self.engine_torque(gear, speed, throttle(time))),
        };
        let steps = (1.0 / frame_rate / STEP).ceil();
        let (mut state, mut last_shift) = ([0.0, 0.0, speed], f64::NEG_INFINITY);
        let mut trace = vec![progress(gear, state)];
        for frame in (0..frames).map(|frame| frame as f64) {
            let wanted = gear.map(|gear| self.wanted_gear(gear, state[2]));
            if wanted != gear && (frame - last_shift) / frame_rate >= self.shift_interval {
                (gear, last_shift) = (wanted, frame);
            }
            let rate = |[time, _, speed]: [f64; 3]| [1.0, speed, self.acceleration(gear, speed, throttle(time))];
            state = answers((0..steps as usize).fold(state, |y, _| ode::step(&rate, y, 1.0 / frame_rate / steps)))?;
            trace.push(progress(gear, state));
        }
        Ok(trace)
    }

    fn wanted_gear(&self, gear: usize, speed: f64) -> usize {
        let engine = self.coupled(gear, speed).max(self.curve[0][0]);
        if engine >= self.gears[gear].up && gear + 1 < self.gears.len() {
            gear + 1
        } else {
            gear.saturating_sub(usize::from(engine < self.gears[gear].down))
        }
    }

    fn ratio(&self, gear: usize) -> f64 {
        self.gears[gear].ratio * self.final_drive
    }

    fn coupled(&self, gear: usize, speed: f64) -> f64 {
        self.ratio(gear) * speed / self.radius
    }

    fn engine_torque(&self, gear: usize, speed: f64, throttle: f64) -> f64 {
        let engine = self.coupled(gear, speed);
        let scale = self.curve.iter().rfind(|point| point[0] <= engine).unwrap_or(&self.curve[0])[1];
        let cut = engine >= self.speed_limit || speed.abs() >= self.gears[gear].speed_cap;
        let driving = if cut { 0.0 } else { throttle * self.peak_torque * scale };
        driving - if engine > self.curve[0][0] { (1.0 - throttle) * self.braking } else { 0.0 }
    }

    fn acceleration(&self, gear: Option<usize>, speed: f64, throttle: f64) -> f64 {
        let torque = gear.map_or(0.0, |gear| self.engine_torque(gear, speed, throttle) * self.ratio(gear));
        let force = torque * self.efficiency / self.radius - self.air_drag * speed * speed.abs();
        force / (self.mass + self.wheel_inertia / self.radius.powi(2))
    }

    fn check(&self, gear: Option<usize>, speed: f64) -> Result<()> {
        finite("the speed", speed)?;
        each(positive, &[("the mass", self.mass), ("the radius", self.radius), ("the peak torque", self.peak_torque)])?;
        each(positive, &[("the final drive", self.final_drive), ("the efficiency", self.efficiency)])?;
        positive("the engine's speed limit", self.speed_limit)?;
        each(non_negative, &[("the wheels' inertia", self.wheel_inertia), ("the air drag", self.air_drag)])?;
        each(non_negative, &[("the engine braking", self.braking), ("the throttle lag", self.throttle_lag)])?;
        non_negative("the shift interval", self.shift_interval)?;
        self.curve.as_flattened().iter().try_for_each(|&value| non_negative("the torque curve", value))?;
        if self.curve.is_empty() || !self.curve.is_sorted_by(|a, b| a[0] < b[0]) {
            return Err(Error::Invalid { what: "the torque curve".into(), must_be: "a list of rising speeds".into() });
        }
        for gear in &self.gears {
            require("each gear's ratio", gear.ratio, gear.ratio != 0.0, "other than 0")?;
            for limit in [gear.up, gear.down, gear.speed_cap] {
                non_negative_or_infinite("each gear's shift speeds and cap", limit)?;
            }
        }
        gear.map_or(Ok(()), |gear| require("the gear", gear as f64, gear < self.gears.len(), "one of the car's"))
    }
}
