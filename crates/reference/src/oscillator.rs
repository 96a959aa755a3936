//! The damped linear oscillator, m x″ + c x′ + k x = F: a mass on a member, or a balance wheel on its spring.

use std::f64::consts::{PI, TAU};

use crate::error::{Error, Result, answer, answers, each, finite, non_negative, positive};

/// One freedom, which may be a length or an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oscillator {
    /// m, or the moment of inertia.
    pub mass: f64,
    /// k.
    pub stiffness: f64,
    /// c.
    pub damping: f64,
}

impl Oscillator {
    /// ω₀ = √(k/m), in rad/s.
    pub fn natural_rate(&self) -> Result<f64> {
        each(positive, &[("the mass", self.mass), ("the stiffness", self.stiffness)])?;
        non_negative("the damping", self.damping)?;
        answer((self.stiffness / self.mass).sqrt())
    }

    /// ζ = c/(2 m ω₀).
    pub fn damping_ratio(&self) -> Result<f64> {
        answer(self.damping / (2.0 * self.mass * self.natural_rate()?))
    }

    /// The damped period, 2π/(ω₀ √(1 − ζ²)).
    pub fn period(&self) -> Result<f64> {
        let ratio = self.damping_ratio()?;
        if ratio >= 1.0 {
            return Err(Error::NoSolution("an oscillator with a damping ratio of 1 or more has no period"));
        }
        answer(TAU / (self.natural_rate()? * (1.0 - ratio * ratio).sqrt()))
    }

    /// How far a step response passes its end value, as a share of the step: exp(−πζ/√(1 − ζ²)). A suddenly applied
    /// load stretches a spring to 1 + this times the static stretch, which is twice with no damping.
    pub fn overshoot(&self) -> Result<f64> {
        let ratio = self.damping_ratio()?;
        Ok(if ratio >= 1.0 { 0.0 } else { (-PI * ratio / (1.0 - ratio * ratio).sqrt()).exp() })
    }

    /// Position and speed at `time`, from the position and speed in `start`, under a constant `force`.
    ///
    /// With y = x − F/k and σ = ζω₀, y = y₀ C + (v₀ + σ y₀) S. C and S are e^(−σt) times cos ωt and sin(ωt)/ω, where
    /// ω² = ω₀² − σ², or their hyperbolic forms if that is negative.
    pub fn at(&self, start: [f64; 2], force: f64, time: f64) -> Result<[f64; 2]> {
        each(finite, &[("the position", start[0]), ("the speed", start[1]), ("the force", force)])?;
        non_negative("the time", time)?;
        let natural = self.natural_rate()?;
        let decay = self.damping_ratio()? * natural;
        let rate = ((natural - decay) * (natural + decay)).abs().sqrt();
        let (even, odd) = if rate == 0.0 {
            ((-decay * time).exp(), time * (-decay * time).exp())
        } else if decay < natural {
            ((-decay * time).exp() * (rate * time).cos(), (-decay * time).exp() * (rate * time).sin() / rate)
        } else {
            // Taken from the slow root, so that heavy damping neither overflows nor cancels.
            let (slow, gap) = ((-natural * natural / (decay + rate) * time).exp(), (-2.0 * rate * time).exp_m1());
            (slow * (1.0 + gap / 2.0), -slow * gap / (2.0 * rate))
        };
        let rest = force / self.stiffness;
        let (offset, speed) = (start[0] - rest, start[1]);
        answers([
            rest + offset * even + (speed + decay * offset) * odd,
            speed * even - (decay * speed + natural * natural * offset) * odd,
        ])
    }
}
