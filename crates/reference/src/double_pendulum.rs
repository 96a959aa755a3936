//! Two point masses on rigid, massless rods, from Lagrange's equations in the two angles from straight down.

use nalgebra::Vector2;

use crate::error::{Result, each, finite, positive};
use crate::ode;
use crate::pendulum::Swing;

/// The pendulum and its start. Pairs of values are for the upper rod, then the lower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoublePendulum {
    /// In kg.
    pub masses: [f64; 2],
    /// In m.
    pub lengths: [f64; 2],
    /// At time 0, each from straight down.
    pub angles: [f64; 2],
    /// At time 0, in rad/s.
    pub spins: [f64; 2],
    /// In m/s².
    pub gravity: f64,
}

impl DoublePendulum {
    /// Both masses at each of the rising `times`, with positions from the fixed pivot. With Δ = θ₁ − θ₂ and
    /// μ = m₂/(m₁ + m₂):
    ///
    /// ```text
    /// l₁ θ₁″ + μ l₂ θ₂″ cos Δ = −μ l₂ θ₂′² sin Δ − g sin θ₁
    /// l₂ θ₂″ +   l₁ θ₁″ cos Δ =    l₁ θ₁′² sin Δ − g sin θ₂
    /// ```
    pub fn motion(&self, times: &[f64]) -> Result<Vec<[Swing; 2]>> {
        let Self { masses: [m1, m2], lengths: [l1, l2], angles, spins, gravity } = *self;
        each(positive, &[("each mass", m1), ("each mass", m2), ("each length", l1), ("each length", l2)])?;
        finite("gravity", gravity)?;
        let share = m2 / (m1 + m2);
        let rate = |[a1, a2, w1, w2]: [f64; 4]| {
            let (sin, cos) = (a1 - a2).sin_cos();
            let upper = -share * l2 * w2 * w2 * sin - gravity * a1.sin();
            let lower = l1 * w1 * w1 * sin - gravity * a2.sin();
            let determinant = 1.0 - share * cos * cos;
            [w1, w2, (upper - share * cos * lower) / (determinant * l1), (lower - cos * upper) / (determinant * l2)]
        };
        let swings = |[a1, a2, w1, w2]: [f64; 4]| {
            let (upper, mut lower) = (Swing::new(l1, a1, w1), Swing::new(l2, a2, w2));
            lower.position = (Vector2::from(upper.position) + Vector2::from(lower.position)).into();
            lower.velocity = (Vector2::from(upper.velocity) + Vector2::from(lower.velocity)).into();
            [upper, lower]
        };
        Ok(ode::integrate(rate, [angles[0], angles[1], spins[0], spins[1]], times)?.into_iter().map(swings).collect())
    }

    /// The horizon of predictability: the first of the `times` at which an error of `disturbance` in either starting
    /// angle has moved the lower mass by more than `distance`. `None` if it never does.
    pub fn horizon(&self, disturbance: f64, distance: f64, times: &[f64]) -> Result<Option<f64>> {
        each(positive, &[("the disturbance", disturbance), ("the distance", distance)])?;
        let [a1, a2] = self.angles;
        let run = |angles| Self { angles, ..*self }.motion(times);
        let (base, others) = (run([a1, a2])?, [run([a1 + disturbance, a2])?, run([a1, a2 + disturbance])?]);
        let apart = |a: [f64; 2], b: [f64; 2]| Vector2::from(a).metric_distance(&Vector2::from(b)) > distance;
        let lost = |&i: &usize| others.iter().any(|other| apart(other[i][1].position, base[i][1].position));
        Ok((0..times.len()).find(lost).map(|i| times[i]))
    }
}
