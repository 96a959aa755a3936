//! Free flight under gravity and linear drag: v′ = g − c v.

use crate::error::{Result, answers, each, finite, non_negative};

/// A point mass in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// In m.
    pub position: [f64; 2],
    /// In m/s.
    pub velocity: [f64; 2],
    /// Towards −y, in m/s².
    pub gravity: f64,
    /// c, in 1/s.
    pub drag: f64,
}

impl Flight {
    /// The same flight `time` later. With no drag it is the parabola x₀ + v₀t + ½gt².
    pub fn after(&self, time: f64) -> Result<Self> {
        each(non_negative, &[("the time", time), ("the drag", self.drag)])?;
        finite("gravity", self.gravity)?;
        let [x, vx] = answers(relax(self.position[0], self.velocity[0], 0.0, self.drag, time))?;
        let [y, vy] = answers(relax(self.position[1], self.velocity[1], -self.gravity, self.drag, time))?;
        Ok(Self { position: [x, y], velocity: [vx, vy], ..*self })
    }
}

/// Position and speed under v′ = a − c v: x = x₀ + v₀ φ₁ + a φ₂ and v = v₀ e^(−ct) + a φ₁, where
/// φ₁ = (1 − e^(−ct))/c and φ₂ = (t − φ₁)/c.
pub(crate) fn relax(position: f64, speed: f64, acceleration: f64, drag: f64, time: f64) -> [f64; 2] {
    let z = drag * time;
    let (first, second) = if z < 0.1 {
        // The closed form cancels, so sum φ₂ = t² Σ (−z)ⁿ/(n + 2)!.
        let series = (3..16).rev().fold(1.0, |tail, n| 1.0 - z / f64::from(n) * tail) / 2.0;
        (time * (1.0 - z * series), time * time * series)
    } else {
        let first = -(-z).exp_m1() / drag;
        (first, (time - first) / drag)
    };
    [position + speed * first + acceleration * second, speed * (-z).exp() + acceleration * first]
}
