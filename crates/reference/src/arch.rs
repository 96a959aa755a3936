//! Snap-through of a symmetric two-bar arch (the von Mises truss), in closed form.

use crate::error::{Result, answer, answers, each, finite, non_negative, positive};
use crate::solve;

/// Two equal bars from pins to an apex that is pushed down. Loads and deflections are positive downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arch {
    /// a, in m.
    pub half_span: f64,
    /// h, in m. With none, the bars are in line.
    pub rise: f64,
    /// EA, in N.
    pub axial_stiffness: f64,
}

impl Arch {
    /// P = 2 EA (L − l)/L × (h − w)/l at deflection w, with L² = a² + h² and l² = a² + (h − w)².
    pub fn load(&self, deflection: f64) -> Result<f64> {
        each(positive, &[("the half span", self.half_span), ("EA", self.axial_stiffness)])?;
        non_negative("the rise", self.rise)?;
        finite("the deflection", deflection)?;
        let height = self.rise - deflection;
        let (rest, length) = (self.half_span.hypot(self.rise), self.half_span.hypot(height));
        let shortening = deflection * (self.rise + height) / (rest + length);
        answer(2.0 * self.axial_stiffness * shortening / rest * height / length)
    }

    /// The deflection and the load at which it snaps through: dP/dw = 0 where l³ = a² L.
    pub fn limit(&self) -> Result<[f64; 2]> {
        self.load(0.0)?;
        // (h − w)² = l² − a² = a² ((1 + h²/a²)^⅓ − 1).
        let height = self.half_span * ((self.rise / self.half_span).powi(2).ln_1p() / 3.0).exp_m1().sqrt();
        answers([self.rise - height, self.load(self.rise - height)?])
    }

    /// Where it rests under a `load` that has risen slowly: before the limit, or inverted if the load is past it.
    pub fn deflection(&self, load: f64) -> Result<f64> {
        non_negative("the load", load)?;
        let [turning, limit] = self.limit()?;
        let far = 2.0 * self.rise + (self.half_span + self.rise) * (2.0 + load / self.axial_stiffness);
        let (from, to) = if load <= limit { (0.0, turning) } else { (2.0 * self.rise, far) };
        answer(solve::boundary(to, from, |deflection| self.load(deflection).is_ok_and(|held| held > load)))
    }
}
