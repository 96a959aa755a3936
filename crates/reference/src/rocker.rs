//! A rigid arm on two equal wheels at a step: its pose, and the highest step that it can climb slowly.
//!
//! A chassis that is hinged on the arm away from its centre of mass is a [`Pendulum`](crate::pendulum::Pendulum): it
//! swings if the hinge is above that centre, and topples to its stop if the hinge is below.

use nalgebra::{Rotation2, Vector2};

use crate::error::{Result, answers, each, finite, non_negative, non_negative_or_infinite, positive, require};
use crate::solve;

/// The vehicle, which drives towards +x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rocker {
    /// Between the axles, in m.
    pub wheelbase: f64,
    /// Of the wheels, in m.
    pub radius: f64,
    /// Where the whole weight acts, fixed to the arm: ahead of the rear axle, and above the line of the axles, in m.
    /// A chassis that is hinged at its centre of mass weighs on its hinge.
    pub centre: [f64; 2],
    /// In N.
    pub weight: f64,
    /// μ.
    pub friction: f64,
    /// The limit of each wheel's motor, in N·m; it may be infinite.
    pub torque: f64,
}

/// One of the two wheels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wheel {
    /// It meets the step first, while the rear wheel pushes from below.
    Front,
    /// It meets the step last, while the front wheel pulls from on top.
    Rear,
}

/// The rocker with its front wheel on a step. Heights are from the lower ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// asin(step/wheelbase).
    pub arm_angle: f64,
    /// In m.
    pub front_axle_height: f64,
    /// Of [`Rocker::centre`], in m.
    pub centre_height: f64,
}

impl Rocker {
    /// The pose with the front wheel at rest on a `step`.
    pub fn on_step(&self, step: f64) -> Result<Stance> {
        each(positive, &[("the wheelbase", self.wheelbase), ("the radius", self.radius)])?;
        each(finite, &[("the centre", self.centre[0]), ("the centre's height", self.centre[1])])?;
        require("the step", step, step.abs() < self.wheelbase, "less than the wheelbase")?;
        let arm_angle = (step / self.wheelbase).asin();
        let [front_axle_height, centre_height] =
            answers([step, self.centre_at(arm_angle)[1]].map(|height| height + self.radius))?;
        Ok(Stance { arm_angle, front_axle_height, centre_height })
    }

    fn centre_at(&self, angle: f64) -> [f64; 2] {
        (Rotation2::new(angle) * Vector2::from(self.centre)).into()
    }

    /// The highest step that one `wheel` can climb with the vehicle in equilibrium all the way, and both contact
    /// forces inside their friction cones and torque limits. The vehicle's limit is the lower of the two wheels'.
    /// `None` if the wheel climbs every step up to half the wheelbase.
    pub fn step_limit(&self, wheel: Wheel) -> Result<Option<f64>> {
        self.on_step(0.0)?;
        positive("the weight", self.weight)?;
        non_negative("the friction", self.friction)?;
        non_negative_or_infinite("the torque limit", self.torque)?;
        let climbs = |step: f64| (0..=100).all(|share| self.holds(wheel, step, step * f64::from(share) / 100.0));
        Ok(solve::first_boundary(0.0, self.wheelbase / 2.0, 500, climbs))
    }

    /// Whether equilibrium is possible when the climbing wheel has risen by `lift`. Four contact forces meet three
    /// equations, which leaves the other wheel's traction free. Every limit is linear in it, so each cuts an interval.
    fn holds(&self, wheel: Wheel, step: f64, lift: f64) -> bool {
        // The normal points from the step's edge to the axle, or straight out of its wall.
        let cos = ((self.radius + lift - step) / self.radius).clamp(0.0, 1.0);
        let sin = (1.0 - cos * cos).sqrt();
        let angle = (if wheel == Wheel::Front { lift } else { step - lift } / self.wheelbase).asin();
        let front = self.wheelbase * Vector2::new(angle.cos(), angle.sin());
        let (climber, other) =
            if wheel == Wheel::Front { (front, Vector2::zeros()) } else { (Vector2::zeros(), front) };
        let edge = climber + self.radius * Vector2::new(sin, -cos);
        let ground = other - Vector2::new(0.0, self.radius) - edge;
        // Forces are shares of the weight.
        let most = (self.torque / self.radius / self.weight).min(1e3);
        let margins = |traction: f64| {
            // Moments about the edge give the other wheel's load, and the sum of forces gives the edge's force.
            let load = (self.centre_at(angle)[0] - edge[0] + traction * ground[1]) / ground[0];
            let normal = traction * sin + (1.0 - load) * cos;
            let tangent = -traction * cos + (1.0 - load) * sin;
            [(traction, load), (tangent, normal)].map(|(along, into)| {
                [into, self.friction * into - along, self.friction * into + along, most - along, most + along]
            })
        };
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for (&at_zero, &at_one) in margins(0.0).as_flattened().iter().zip(margins(1.0).as_flattened()) {
            match at_one - at_zero {
                slope if slope > 0.0 => low = low.max(-at_zero / slope),
                slope if slope < 0.0 => high = high.min(-at_zero / slope),
                _ if at_zero >= 0.0 => {}
                _ => return false,
            }
        }
        low <= high
    }
}
