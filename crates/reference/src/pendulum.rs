//! Simple, compound and inverted pendulums: I θ″ = −m g d sin θ, with θ from straight down.

use std::f64::consts::PI;

use crate::error::{Error, Result, answer, each, finite, non_negative, positive, require};
use crate::flight::Flight;
use crate::ode;

/// A rigid body that swings about a fixed pivot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pendulum {
    /// m, in kg.
    pub mass: f64,
    /// About its centre of mass, in kg·m². About the pivot, I = `inertia` + m d².
    pub inertia: f64,
    /// d, from the pivot to the centre of mass, in m.
    pub length: f64,
    /// g, in m/s².
    pub gravity: f64,
}

/// A pendulum at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swing {
    /// From straight down, never wrapped.
    pub angle: f64,
    /// In rad/s.
    pub spin: f64,
    /// Of the centre of mass, from the pivot.
    pub position: [f64; 2],
    /// Of the centre of mass.
    pub velocity: [f64; 2],
}

impl Pendulum {
    /// A point mass on a rigid, massless rod.
    pub fn simple(length: f64, gravity: f64) -> Self {
        Self { mass: 1.0, inertia: 0.0, length, gravity }
    }

    /// ω₀ = √(m g d/I), in rad/s: the frequency of small swings, and the rate at which a tilt from upright grows.
    pub fn rate(&self) -> Result<f64> {
        each(positive, &[("the mass", self.mass), ("the length", self.length), ("gravity", self.gravity)])?;
        non_negative("the inertia", self.inertia)?;
        answer((self.gravity * self.length / (self.inertia / self.mass + self.length.powi(2))).sqrt())
    }

    /// The exact period from rest at `amplitude`: T = 4 K(sin²(θ₀/2))/ω₀, with K the complete elliptic integral.
    pub fn period(&self, amplitude: f64) -> Result<f64> {
        require("the amplitude", amplitude, amplitude.abs() < PI, "less than 180°")?;
        let quarter = ellip::ellipk((amplitude / 2.0).sin().powi(2)).map_err(Error::NoSolution)?;
        answer(4.0 * quarter / self.rate()?)
    }

    /// The speed of the centre of mass at `angle`, from rest at `amplitude`: d ω₀ √(2 (cos θ − cos θ₀)). For a simple
    /// pendulum that is √(2 g Δh).
    pub fn speed(&self, amplitude: f64, angle: f64) -> Result<f64> {
        let drop = 2.0 * ((amplitude + angle) / 2.0).sin() * ((amplitude - angle) / 2.0).sin();
        require("the angle", angle, drop >= 0.0, "within the amplitude")?;
        answer(self.length * self.rate()? * (2.0 * drop).sqrt())
    }

    /// The time to topple from rest at a `tilt` from upright to the larger tilt `stop`:
    /// (K(m) − F(φ, m))/ω₀, with m = cos²(tilt/2) and sin φ = cos(stop/2)/cos(tilt/2).
    pub fn toppling_time(&self, tilt: f64, stop: f64) -> Result<f64> {
        positive("the tilt", tilt)?;
        require("the stop", stop, (tilt..=PI).contains(&stop), "between the tilt and 180°")?;
        let modulus = (tilt / 2.0).cos();
        let integral = |to: f64| ellip::ellipf(to, modulus * modulus).map_err(Error::NoSolution);
        answer((integral(PI / 2.0)? - integral(((stop / 2.0).cos() / modulus).asin())?) / self.rate()?)
    }

    /// The motion from `angle` and `spin`, at each of the rising `times`. Upright is an angle of π.
    pub fn motion(&self, angle: f64, spin: f64, times: &[f64]) -> Result<Vec<Swing>> {
        each(finite, &[("the angle", angle), ("the spin", spin)])?;
        let square = self.rate()?.powi(2);
        let states = ode::integrate(|[angle, spin]| [spin, -square * angle.sin()], [angle, spin], times)?;
        Ok(states.into_iter().map(|[angle, spin]| Swing::new(self.length, angle, spin)).collect())
    }

    /// The free flight of the centre of mass, if it is released from rest at `amplitude` and cut loose at `time`.
    pub fn cut(&self, amplitude: f64, time: f64) -> Result<Flight> {
        let Swing { position, velocity, .. } = self.motion(amplitude, 0.0, &[time])?[0];
        Ok(Flight { position, velocity, gravity: self.gravity, drag: 0.0 })
    }
}

impl Swing {
    pub(crate) fn new(length: f64, angle: f64, spin: f64) -> Self {
        let (x, y) = (length * angle.sin(), -length * angle.cos());
        Self { angle, spin, position: [x, y], velocity: [-spin * y, spin * x] }
    }
}
