//! Closed-form inverse kinematics of an arm with two servos.

use crate::error::{Error, Item, Place};
use crate::kinds::ItemKind;
use crate::{Model, ServoId};
use glam::DVec2;
use std::f64::consts::TAU;

/// Which of the two poses that reach a point to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums, reason = "a triangle has two sides")]
pub enum Elbow {
    /// Left of the line from the shoulder to the target: above it, for a target towards +x. The forearm turns clockwise.
    Up,
    /// Right of that line.
    Down,
}

/// An arm whose shoulder servo drives the upper arm, and whose elbow servo joins that to the forearm.
///
/// Targets are in the model's coordinates, with the shoulder and its base as built.
#[derive(Clone, Debug, PartialEq)]
pub struct TwoLinkArm {
    shoulder: DVec2,
    /// The upper arm and the forearm, as built.
    links: [DVec2; 2],
    servos: [(Item, [f64; 2]); 2],
}

/// Lets a target on the very edge of the reach or of a range pass despite round-off; a share of the reach, or rad.
const ROUND_OFF: f64 = 1e-13;

fn direction(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

impl TwoLinkArm {
    /// Reads the arm's geometry and ranges from a model. Its tip is the far end of the elbow's second member.
    ///
    /// # Errors
    /// If the shoulder's second member is not the elbow's first.
    pub fn new(model: &Model, shoulder: ServoId, elbow: ServoId) -> Result<Self, Error> {
        let servos = [shoulder, elbow].map(|servo| model.definitions.index(servo));
        let [first, second] = servos.map(|servo| &model.parts.servos[servo]);
        let places = servos.map(|servo| Place(ItemKind::Servo, &model.definitions.servos.entries[servo].name));
        let (upper, forearm) = (first.angle.arms[1], second.angle.arms[1]);
        if first.angle.members[1] != second.angle.members[0] || upper.ends[1] != forearm.ends[0] {
            let reason =
                format!("to be an elbow, its first member must be the one that servo `{}` drives", places[0].1);
            return Err(places[1].refuse(reason));
        }
        Ok(Self {
            shoulder: model.layout.freedoms[upper.ends[0]].built,
            links: [upper.built, forearm.built],
            servos: [(places[0].item(), first.range), (places[1].item(), second.range)],
        })
    }

    /// The shoulder's and the elbow's angle, in radians, that put the tip on a target.
    ///
    /// # Errors
    /// [`Error::OutOfReach`], or [`Error::OutOfRange`] if this elbow needs an angle that a servo does not have.
    pub fn solve(&self, target: [f64; 2], elbow: Elbow) -> Result<[f64; 2], Error> {
        let offset = Place(ItemKind::Controller, "").vector("target", target)? - self.shoulder;
        let [upper, forearm] = self.links.map(DVec2::length);
        let (distance, nearest, furthest) = (offset.length(), (upper - forearm).abs(), upper + forearm);
        if (distance - furthest).max(nearest - distance) > ROUND_OFF * furthest {
            return Err(Error::OutOfReach { distance, nearest, furthest });
        }
        // The law of cosines in half angles, tan²(bend/2) = (furthest² − d²)/(d² − nearest²), keeps its digits when
        // the arm is nearly straight or nearly folded.
        let root = |long: f64, short: f64| ((long - short) * (long + short)).max(0.0).sqrt();
        let size = 2.0 * libm::atan2(root(furthest, distance), root(distance, nearest));
        let bend = if elbow == Elbow::Up { -size } else { size };
        let heading = direction(offset) - libm::atan2(forearm * libm::sin(bend), upper + forearm * libm::cos(bend));
        let [built_upper, built_forearm] = self.links.map(direction);
        Ok([self.within_range(0, heading - built_upper)?, self.within_range(1, bend - built_forearm + built_upper)?])
    }

    /// Of the angles that are whole turns from `angle`, the smallest that a servo can reach.
    fn within_range(&self, servo: usize, angle: f64) -> Result<f64, Error> {
        let (item, range @ [low, high]) = &self.servos[servo];
        let smallest = angle - TAU * libm::round(angle / TAU);
        let fewest_turns = libm::ceil((low - ROUND_OFF - smallest) / TAU);
        let most_turns = libm::floor((high + ROUND_OFF - smallest) / TAU);
        if fewest_turns > most_turns {
            return Err(Error::OutOfRange { item: item.clone(), angle: smallest, range: *range });
        }
        Ok(smallest + TAU * 0.0_f64.clamp(fewest_turns, most_turns))
    }
}
