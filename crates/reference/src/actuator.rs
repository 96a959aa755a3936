//! A linear actuator with limits on force, speed and stroke.

use crate::error::{Error, Result, answer, each, finite, non_negative, positive};

/// An actuator's ratings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actuator {
    /// In N.
    pub force: f64,
    /// In m/s.
    pub speed: f64,
    /// How far it moves each way, as a share of its built length.
    pub stroke: f64,
    /// In kg, shared by its two ends.
    pub mass: f64,
}

impl Actuator {
    /// The kit's actuator.
    pub const KIT: Self = Self { force: 50.0, speed: 0.025, stroke: 0.25, mass: 0.06 };

    /// The heaviest payload, in kg, that it can lift straight up along with half of itself: F/g − m/2.
    pub fn heaviest_load(&self, gravity: f64) -> Result<f64> {
        each(positive, &[("the force", self.force), ("gravity", gravity)])?;
        non_negative("the mass", self.mass)?;
        answer(self.force / gravity - self.mass / 2.0)
    }

    /// Its length at `time` under a load that it can move: from `built` towards `target` at full speed, within the
    /// stroke.
    pub fn length(&self, built: f64, target: f64, time: f64) -> Result<f64> {
        each(positive, &[("the built length", built), ("the speed", self.speed)])?;
        each(non_negative, &[("the stroke", self.stroke), ("the time", time)])?;
        finite("the target", target)?;
        let reach = (self.stroke * built).min(self.speed * time);
        answer(target.clamp(built - reach, built + reach))
    }

    /// Its length at `time` as it moves a `mass` from rest, with a steady `load` on that mass that tends to extend it.
    ///
    /// It reaches its speed with its whole force, and so lags [`length`](Self::length) by v²/2a. The overshoot at the
    /// target, which is of the same size and soon made good, is left out. A load above its force drives it back to a
    /// stop at (|load| − F)/m.
    pub fn length_under(&self, built: f64, target: f64, mass: f64, load: f64, time: f64) -> Result<f64> {
        self.length(built, target, time)?;
        each(positive, &[("the force", self.force), ("the mass", mass)])?;
        finite("the load", load)?;
        if load.abs() >= self.force {
            if (target - built) * load > 0.0 {
                return Err(Error::NoSolution("it is sent the way that a load above its force already drives it"));
            }
            let driven = (load.abs() - self.force) / mass * time * time / 2.0;
            return answer(built + driven.min(self.stroke * built).copysign(load));
        }
        let rise = self.speed * mass / (self.force + (target - built).signum() * load);
        self.length(built, target, if time < rise { time * time / (2.0 * rise) } else { time - rise / 2.0 })
    }
}
