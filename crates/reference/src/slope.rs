//! Coulomb friction on a straight slope: a sled, and a disc that rolls or slips.

use std::f64::consts::FRAC_PI_2;

use crate::error::{Result, answer, answers, each, finite, non_negative, positive, require};

/// The kit's static and kinetic coefficients for a node.
pub const NODE_FRICTION: [f64; 2] = [0.5, 0.4];
/// The kit's static and kinetic coefficients for a wheel.
pub const WHEEL_FRICTION: [f64; 2] = [0.9, 0.75];

/// The steepest slope on which a sled stays at rest: atan μs.
pub fn friction_angle(static_friction: f64) -> Result<f64> {
    non_negative("the static friction", static_friction)?;
    Ok(static_friction.atan())
}

/// Straight ground. Distances, speeds and accelerations are positive downhill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// α, from 0 (level) to π/2.
    pub angle: f64,
    /// μs and μk.
    pub friction: [f64; 2],
    /// g, in m/s².
    pub gravity: f64,
}

/// A disc at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roll {
    /// How far its centre has gone, in m.
    pub distance: f64,
    /// Of its centre, in m/s.
    pub speed: f64,
    /// Its radius times its spin, in m/s, signed so that it equals `speed` when it rolls.
    pub rim_speed: f64,
}

pub(crate) fn check_friction([sticking, sliding]: [f64; 2]) -> Result<()> {
    non_negative("the kinetic friction", sliding)?;
    require("the static friction", sticking, sticking >= sliding, "at least the kinetic friction")
}

impl Slope {
    /// Gravity along the slope and into it.
    fn components(&self) -> Result<(f64, f64)> {
        require("the slope", self.angle, (0.0..=FRAC_PI_2).contains(&self.angle), "between 0° and 90°")?;
        non_negative("gravity", self.gravity)?;
        check_friction(self.friction)?;
        Ok((self.gravity * self.angle.sin(), self.gravity * self.angle.cos()))
    }

    /// A sled released from rest: 0 while tan α ≤ μs, and g (sin α − μk cos α) beyond.
    pub fn sliding_acceleration(&self) -> Result<f64> {
        let (along, into) = self.components()?;
        answer(if along <= self.friction[0] * into { 0.0 } else { along - self.friction[1] * into })
    }

    /// The accelerations of the centre and the rim of a disc released from rest, whose `inertia_ratio` β is I/(m r²),
    /// or ½ if it is uniform. It rolls at g sin α/(1 + β) while tan α ≤ μs (1 + β)/β, and slips beyond.
    pub fn disc_accelerations(&self, inertia_ratio: f64) -> Result<[f64; 2]> {
        positive("the inertia ratio", inertia_ratio)?;
        let (along, into) = self.components()?;
        let rolling = along / (1.0 + inertia_ratio);
        if inertia_ratio * rolling <= self.friction[0] * into {
            Ok([rolling; 2])
        } else {
            self.slipping(inertia_ratio, 1.0)
        }
    }

    /// While the centre outruns the rim (`sense` 1) or lags it (−1): g (sin α ∓ μk cos α), and ±μk g cos α/β.
    fn slipping(&self, inertia_ratio: f64, sense: f64) -> Result<[f64; 2]> {
        let (along, into) = self.components()?;
        let friction = sense * self.friction[1] * into;
        answers([along - friction, friction / inertia_ratio])
    }

    /// A disc `time` after it is put down with any `speed` and `rim_speed`. It slips until the two are equal, if they
    /// ever are, and then goes on as one released from rest does.
    pub fn disc(&self, inertia_ratio: f64, speed: f64, rim_speed: f64, time: f64) -> Result<Roll> {
        each(finite, &[("the speed", speed), ("the rim speed", rim_speed)])?;
        non_negative("the time", time)?;
        let later = self.disc_accelerations(inertia_ratio)?;
        let slip = speed - rim_speed;
        let first = self.slipping(inertia_ratio, slip.signum())?;
        let closing = (first[1] - first[0]) * slip.signum();
        let skid = if slip == 0.0 {
            0.0
        } else if closing > 0.0 {
            (slip.abs() / closing).min(time)
        } else {
            time
        };
        let advance =
            |[x, v, rim]: [f64; 3], ([a, b], t): ([f64; 2], f64)| [x + v * t + a * t * t / 2.0, v + a * t, rim + b * t];
        let end = [(first, skid), (later, time - skid)].into_iter().fold([0.0, speed, rim_speed], advance);
        let [distance, speed, rim_speed] = answers(end)?;
        Ok(Roll { distance, speed, rim_speed })
    }
}
