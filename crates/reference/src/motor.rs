//! DC motors, τ = τs (u − ω/ω₀), and carts that they drive without slip.

use std::f64::consts::TAU;

use crate::error::{Error, Result, answer, answers, each, finite, non_negative, positive};
use crate::flight::relax;
use crate::solve;

/// The radius of the wheel that comes with [`Motor::TT`], in m.
pub const TT_WHEEL_RADIUS: f64 = 0.065 / 2.0;
/// The mass of that wheel and its motor, in kg.
pub const TT_WHEEL_MASS: f64 = 0.05;

/// A motor's ratings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// τs, in N·m. Equal motors that drive together act as one with the sum of their stall torques.
    pub stall_torque: f64,
    /// ω₀, in rad/s.
    pub no_load_speed: f64,
}

impl Motor {
    /// The kit's 1:48 gear motor: 0.0785 N·m and 200 rpm.
    pub const TT: Self = Self { stall_torque: 0.0785, no_load_speed: 200.0 * TAU / 60.0 };

    /// The angle and spin at `time` of a wheel of this `inertia` that turns freely from rest, positive as it is
    /// driven: ω = u ω₀ (1 − e^(−t/T)), with T = I ω₀/τs.
    pub fn spin_up(&self, inertia: f64, throttle: f64, time: f64) -> Result<[f64; 2]> {
        Drive { motor: *self, throttle, radius: 1.0, mass: 0.0, inertia, slope: 0.0, gravity: 0.0 }.at(0.0, time)
    }
}

/// A cart whose wheels do not slip: (m + I/r²) v′ = (τs/r)(u − v/(ω₀ r)) − m g sin α.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    /// All its motors together.
    pub motor: Motor,
    /// u.
    pub throttle: f64,
    /// r, of every wheel, in m.
    pub radius: f64,
    /// m, with the wheels, in kg.
    pub mass: f64,
    /// I, of all wheels together, driven or not, in kg·m².
    pub inertia: f64,
    /// α, positive uphill.
    pub slope: f64,
    /// g, in m/s².
    pub gravity: f64,
}

impl Drive {
    /// a and c in v′ = a − c v.
    fn coefficients(&self) -> Result<[f64; 2]> {
        let Self { motor: Motor { stall_torque, no_load_speed }, throttle, radius, mass, inertia, slope, gravity } =
            *self;
        each(
            positive,
            &[("the stall torque", stall_torque), ("the no-load speed", no_load_speed), ("the radius", radius)],
        )?;
        each(non_negative, &[("the mass", mass), ("the inertia", inertia)])?;
        each(finite, &[("the throttle", throttle), ("the slope", slope), ("gravity", gravity)])?;
        let (moving, force) = (mass + inertia / radius.powi(2), stall_torque / radius);
        positive("the moving mass", moving)?;
        answers([(force * throttle - mass * gravity * slope.sin()) / moving, force / (no_load_speed * radius * moving)])
    }

    /// The steady speed, ω₀ r (u − m g r sin α/τs), in m/s.
    pub fn top_speed(&self) -> Result<f64> {
        self.coefficients().and_then(|[push, drag]| answer(push / drag))
    }

    /// T = (m r² + I) ω₀/τs, in s.
    pub fn time_constant(&self) -> Result<f64> {
        self.coefficients().and_then(|[_, drag]| answer(1.0 / drag))
    }

    /// The distance and speed at `time`, from `speed` at time 0.
    pub fn at(&self, speed: f64, time: f64) -> Result<[f64; 2]> {
        let [push, drag] = self.coefficients()?;
        finite("the speed", speed)?;
        non_negative("the time", time)?;
        answers(relax(0.0, speed, push, drag, time))
    }

    /// The gap at rest, negative for a crash, of a cart that starts from rest on the level a `gap` from a wall.
    ///
    /// Its sensor is read at the start of each frame. From the first reading under `threshold` the throttle is 0, and
    /// the motors brake it over a further v T. All gaps are measured from the sensor.
    pub fn stopping_gap(&self, gap: f64, threshold: f64, frame_rate: f64) -> Result<f64> {
        each(finite, &[("the gap", gap), ("the threshold", threshold)])?;
        each(positive, &[("the frame rate", frame_rate), ("the throttle", self.throttle)])?;
        if self.slope != 0.0 {
            return Err(Error::NoSolution("motors that only brake never stop a cart on a slope"));
        }
        if gap < threshold {
            return Ok(gap);
        }
        let late = 2.0 * (self.time_constant()? + (gap - threshold) / self.top_speed()?);
        let crossing = solve::boundary(0.0, late, |time| self.at(0.0, time).is_ok_and(|[x, _]| gap - x >= threshold));
        let [distance, speed] = self.at(0.0, (crossing * frame_rate).ceil() / frame_rate)?;
        answer(gap - distance - speed * self.time_constant()?)
    }
}
