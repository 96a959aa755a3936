//! A motor, a spring, a damper and two stops on one coordinate q: a hinge's angle (rad) or a slider's place (m).
//!
//! ```text
//! motor    a constant force, or C = γ (q̇ − speed) within ± its most force
//! spring   C = q − rest,   compliance 1/k
//! damper   C = γ q̇,        compliance γ/c
//! stops    q − low ≥ 0,    high − q ≥ 0
//! ```
//!
//! All share the gradient of q. Each has a row only if it is fitted, in this order.

use crate::error::{Error, Place};
use crate::rows::{Gradient, Role, Row};
use crate::tape::{Kept, Tape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Push {
    Constant(f64),
    Speed { speed: f64, most: f64 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fittings {
    pub motor: Option<Push>,
    pub stiffness: f64,
    pub rest: f64,
    pub damping: f64,
    pub limits: Option<[f64; 2]>,
}

impl Fittings {
    /// Checks all but the motor and the rest, whose names differ from part to part, and gives the rows.
    pub fn rows(&self, on: &[usize], place: Place) -> Result<Vec<Row>, Error> {
        if let Some(limits) = self.limits {
            let [low, high] = place.vector("limits", limits)?.into();
            place.require(low <= 0.0, "its lower limit", "zero or less, as it is built at 0", low)?;
            place.require(high >= 0.0, "its upper limit", "zero or more, as it is built at 0", high)?;
        }
        for (quantity, value) in [("stiffness", self.stiffness), ("damping", self.damping)] {
            if place.non_negative(quantity, value)? != 0.0 {
                place.positive(quantity, value)?;
            }
        }
        let rows = (self.motor.map(|_| Row::new(on).idle().with_role(Role::Drive)).into_iter())
            .chain((self.stiffness > 0.0).then(|| Row::new(on).with_role(Role::Elastic)))
            .chain((self.damping > 0.0).then(|| Row::new(on).with_role(Role::Passive)))
            .chain(self.limits.into_iter().flat_map(|_| [Row::stop(on); 2]));
        Ok(rows.collect())
    }

    /// Replaces the motor, and says whether that changed it.
    pub fn drive(&mut self, motor: Push, place: Place) -> Result<bool, Error> {
        let old = self.motor.as_mut().ok_or_else(|| place.refuse("it was built with no motor"))?;
        Ok(std::mem::replace(old, motor) != motor)
    }

    /// The motor's mean force, from the fittings' rows.
    pub fn motor_force(&self, rows: &[Row]) -> f64 {
        self.motor.map_or(0.0, |_| rows[0].mean_force)
    }

    /// Of the spring, J.
    pub fn energy(&self, value: f64) -> f64 {
        let stretch = value - self.rest;
        0.5 * self.stiffness * stretch * stretch
    }

    /// Writes the rows, where q has this gradient, value and rate.
    pub fn linearise(&self, mut rows: &mut [Row], gradient: Gradient, [value, rate]: [f64; 2], gamma: f64) {
        rows.iter_mut().for_each(|row| row.gradient = gradient);
        if let Some(motor) = self.motor {
            match motor {
                Push::Constant(force) => {
                    rows[0].role = Role::Drive;
                    rows[0].set_constant_force(force);
                }
                Push::Speed { speed, most } => {
                    rows[0].drive_at(speed);
                    rows[0].hold_speed(gamma * (rate - speed), most);
                }
            }
            rows = &mut rows[1..];
        }
        if self.stiffness > 0.0 {
            rows[0].set_law(value - self.rest, self.stiffness.recip());
            rows = &mut rows[1..];
        }
        if self.damping > 0.0 {
            rows[0].set_law(gamma * rate, gamma / self.damping);
            rows = &mut rows[1..];
        }
        if let Some(limits) = self.limits {
            Row::keep_within(rows, gradient, value, limits);
        }
    }
}

/// Only the motor changes.
impl Kept for Fittings {
    fn keep(&mut self, tape: &mut Tape) {
        let Some(motor) = &mut self.motor else { return };
        tape.variant(motor, &[Push::Constant(0.0), Push::Speed { speed: 0.0, most: 0.0 }]);
        match motor {
            Push::Constant(force) => force.keep(tape),
            Push::Speed { speed, most } => [speed, most].into_iter().for_each(|number| number.keep(tape)),
        }
    }
}
