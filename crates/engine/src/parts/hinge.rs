//! Hinges: a spring, a damper, a motor and stops on the angle between two bodies, or between a body and the ground.
//!
//! The angle is q = θ − θb (rad), for the body's rotation θ and the base's θb, so J is 1 on θ and −1 on θb. The rows are
//! those of its [fittings](super::fittings), and their forces are torques (N·m).

use super::fittings::{Fittings, Push};
use super::{Controls, Definition, Install, Part, Site, View};
use crate::error::{Error, Place};
use crate::ids::{BodyId, Key, NodeId};
use crate::rows::{Motion, Row, gradient};
use glam::DVec2;

/// What drives a hinge. Positive is counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub enum HingeMotor {
    /// A constant torque, N·m.
    Torque(f64),
    /// Holds a speed exactly, unless that takes too much torque. At a speed of 0 it is a brake, or dry friction.
    Speed {
        /// rad/s.
        speed: f64,
        /// N·m.
        max_torque: f64,
    },
}

impl HingeMotor {
    fn check(self, place: Place) -> Result<Push, Error> {
        Ok(match self {
            Self::Torque(torque) => Push::Constant(place.finite("torque", torque)?),
            Self::Speed { speed, max_torque } => {
                Push::Speed { speed: place.finite("speed", speed)?, most: place.positive("max_torque", max_torque)? }
            }
        })
    }
}

/// Acts on a body's rotation against its base, measured from the built pose and never wrapped.
///
/// Bodies that share a node turn freely about it. A hinge adds what resists or drives that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Hinge {
    /// Its axis, which both bodies carry.
    pub node: NodeId,
    /// What takes the reaction. `None` is the ground, and needs a support at `node`.
    pub base: Option<BodyId>,
    /// What turns.
    pub body: BodyId,
    /// Hard stops on either side of the built pose, rad. They do not rebound. Default: none.
    pub limits: Option<[f64; 2]>,
    /// Default: none.
    pub motor: Option<HingeMotor>,
    /// Of its spring, N·m/rad. Default: 0.
    pub stiffness: f64,
    /// Where the spring carries nothing, rad. Default: 0.
    pub rest_angle: f64,
    /// N·m·s/rad. Default: 0.
    pub damping: f64,
}

impl Hinge {
    /// A free hinge, which only measures its angle.
    pub fn new(node: NodeId, base: Option<BodyId>, body: BodyId) -> Self {
        Self { node, base, body, limits: None, motor: None, stiffness: 0.0, rest_angle: 0.0, damping: 0.0 }
    }
}

setters!(Hinge {
    with_limits(limits: [f64; 2]) -> Some,
    with_motor(motor: HingeMotor) -> Some,
    with_stiffness(stiffness: f64),
    with_rest_angle(rest_angle: f64),
    with_damping(damping: f64),
});

impl Definition for Hinge {
    fn references(&self) -> Vec<Key> {
        self.base.into_iter().chain([self.body]).map(|body| body.0).chain([self.node.0]).collect()
    }
}

impl Install for Hinge {
    type Running = RunningHinge;

    fn install(&self, site: &mut Site) -> Result<(RunningHinge, Vec<Row>), Error> {
        let place = site.place;
        let node = site.index(self.node)?;
        let rotation = site.rotation_at(self.body, node)?;
        let base = self.base.map(|base| site.rotation_at(base, node)).transpose()?;
        if base == Some(rotation) {
            return Err(place.refuse(format!("it joins body `{}` to itself", site.name(rotation))));
        }
        if base.is_none() && !site.layout.freedoms[node].is_supported() {
            return Err(place.refuse(format!("it needs a `base` body, or a support at node `{}`", site.name(node))));
        }
        let fittings = Fittings {
            motor: self.motor.map(|motor| motor.check(place)).transpose()?,
            stiffness: self.stiffness,
            rest: place.finite("rest_angle", self.rest_angle)?,
            damping: self.damping,
            limits: self.limits,
        };
        let rows = fittings.rows(&Vec::from_iter([rotation].into_iter().chain(base)), place)?;
        let born_angle = site.angle(Some(rotation)) - site.angle(base);
        Ok((RunningHinge { rotation, base, born_angle, fittings, angle: 0.0 }, rows))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningHinge {
    rotation: usize,
    base: Option<usize>,
    born_angle: f64,
    fittings: Fittings,
    /// At the last accepted state.
    angle: f64,
}

kept!(RunningHinge: fittings, angle; not rotation, base, born_angle);

impl RunningHinge {
    /// The body's value less the base's.
    fn relative(&self, values: &[DVec2]) -> f64 {
        values[self.rotation].x - self.base.map_or(0.0, |base| values[base].x)
    }

    fn angle_at(&self, displacements: &[DVec2]) -> f64 {
        self.relative(displacements) - self.born_angle
    }
}

impl Part for RunningHinge {
    /// The bodies' shared node does.
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let (angle, spin) = (self.angle_at(&motion.trial.displacement), self.relative(&motion.trial.velocity));
        let gradient = gradient([DVec2::X, self.base.map_or(DVec2::ZERO, |_| DVec2::NEG_X)]);
        self.fittings.linearise(rows, gradient, [angle, spin], motion.stage.gamma);
    }

    fn commit(&mut self, motion: &Motion, _rows: &[Row]) {
        self.follow_pose(&motion.trial.displacement);
    }

    fn follow_pose(&mut self, displacements: &[DVec2]) {
        self.angle = self.angle_at(displacements);
    }

    fn stored_energy(&self) -> f64 {
        self.fittings.energy(self.angle)
    }

    fn trial_energy(&self, motion: &Motion, _rows: &[Row]) -> f64 {
        self.fittings.energy(self.angle_at(&motion.trial.displacement))
    }
}

impl View<'_, Hinge> {
    /// The body's rotation against its base, from the built pose, never wrapped; rad.
    pub fn angle(&self) -> f64 {
        self.running().angle_at(&self.of.state.displacement)
    }

    /// The body's spin against its base, rad/s.
    pub fn speed(&self) -> f64 {
        self.running().relative(&self.of.state.velocity)
    }

    /// Of the motor, spring, damper and stops together on the body, counter-clockwise; N·m.
    pub fn torque(&self) -> f64 {
        self.mean_force() + 0.0
    }

    /// The motor's share of [`torque`](Self::torque), N·m.
    pub fn motor_torque(&self) -> f64 {
        self.running().fittings.motor_force(self.rows())
    }

    /// Its motor, as last commanded.
    pub fn motor(&self) -> Option<HingeMotor> {
        self.running().fittings.motor.map(|motor| match motor {
            Push::Constant(torque) => HingeMotor::Torque(torque),
            Push::Speed { speed, most } => HingeMotor::Speed { speed, max_torque: most },
        })
    }
}

impl Controls<'_, Hinge> {
    /// Replaces its motor. A torque of 0 lets it coast.
    ///
    /// # Errors
    /// If it was built with no motor, or a number has no meaning.
    pub fn set_motor(&mut self, motor: HingeMotor) -> Result<(), Error> {
        let place = self.place;
        *self.has_changed |= self.running().fittings.drive(motor.check(place)?, place)?;
        Ok(())
    }
}
