//! The steepest slope that a two-axle cart can climb, with weight transfer.

use std::f64::consts::FRAC_PI_2;

use crate::error::{Result, answers, each, finite, non_negative_or_infinite, positive};
use crate::slope::check_friction;
use crate::solve;

/// A rigid cart that faces uphill. Pairs of values are for the rear axle, then the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cart {
    /// W, in N.
    pub weight: f64,
    /// L, in m.
    pub wheelbase: f64,
    /// The centre of mass: a, ahead of the rear axle, and h, above the ground, in m.
    pub centre: [f64; 2],
    /// The most that each axle's motor can push, in N: stall torque × throttle ÷ radius, or 0 for free wheels.
    pub thrust: [f64; 2],
    /// μs and μk.
    pub friction: [f64; 2],
}

impl Cart {
    /// The normal forces at steady speed, from moments about the contacts: W (a cos α − h sin α)/L at the front, and
    /// the rest of W cos α at the rear.
    pub fn normal_forces(&self, slope: f64) -> Result<[f64; 2]> {
        each(positive, &[("the weight", self.weight), ("the wheelbase", self.wheelbase)])?;
        each(finite, &[("the slope", slope), ("the centre", self.centre[0]), ("the height", self.centre[1])])?;
        let front = self.weight * (self.centre[0] * slope.cos() - self.centre[1] * slope.sin()) / self.wheelbase;
        answers([self.weight * slope.cos() - front, front])
    }

    /// The slope at which the axles' pull falls to W sin α, or the cart tips over backwards.
    ///
    /// An axle pulls with its whole thrust if μs N can hold that. Otherwise its wheels spin, and it pulls with μk N.
    pub fn steepest_slope(&self) -> Result<f64> {
        self.normal_forces(0.0)?;
        check_friction(self.friction)?;
        self.thrust.into_iter().try_for_each(|thrust| non_negative_or_infinite("the thrust", thrust))?;
        let [sticking, sliding] = self.friction;
        let pull = |thrust: f64, normal: f64| if thrust <= sticking * normal { thrust } else { sliding * normal };
        let climbs = |slope: f64| {
            self.normal_forces(slope).is_ok_and(|[rear, front]| {
                let total = pull(self.thrust[0], rear) + pull(self.thrust[1], front);
                rear.min(front) >= 0.0 && total >= self.weight * slope.sin()
            })
        };
        Ok(solve::first_boundary(0.0, FRAC_PI_2, 9000, climbs).unwrap_or(FRAC_PI_2))
    }
}
