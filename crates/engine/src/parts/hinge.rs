//! Hinges: a spring, a damper, a motor and stops on the angle between two bodies, or between a body and the ground.

use super::{Installed, Part};
use crate::error::{Error, ItemKind, Place};
use crate::ids::{BodyId, NodeId};
use crate::model::Model;
use crate::rows::{Motion, Role, Row};
use glam::DVec2;

/// What drives a hinge. Positive is counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    fn check(self, place: Place) -> Result<Self, Error> {
        match self {
            Self::Torque(torque) => place.finite("torque", torque)?,
            Self::Speed { speed, max_torque } => {
                place.finite("speed", speed).and(place.positive("max_torque", max_torque))?
            }
        };
        Ok(self)
    }
}

/// Acts on a body's rotation against its base, measured from the built pose and never wrapped.
///
/// Bodies that share a node turn freely about it. A hinge adds what resists or drives that.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub(crate) fn install(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let node = model.node(self.node, place)?;
        let rotation = model.rotation_at(self.body, node, place)?;
        let base = self.base.map(|base| model.rotation_at(base, node, place)).transpose()?;
        if base == Some(rotation) {
            return Err(place.refuse(format!("it joins body `{}` to itself", model.freedoms[rotation].name)));
        }
        if base.is_none() && !model.freedoms[node].is_supported() {
            let name = &model.freedoms[node].name;
            return Err(place.refuse(format!("it needs a `base` body, or a support at node `{name}`")));
        }
        if let Some(limits) = self.limits {
            let [low, high] = place.vector("limits", limits)?.into();
            place.require(low <= 0.0, "its lower limit", "zero or less, as it is built at 0", low)?;
            place.require(high >= 0.0, "its upper limit", "zero or more, as it is built at 0", high)?;
        }
        for (quantity, value) in [("stiffness", self.stiffness), ("damping", self.damping)] {
            if place.non_negative(quantity, value)? != 0.0 {
                place.positive(quantity, value)?;
            }
        }
        place.finite("rest_angle", self.rest_angle)?;
        self.motor.map(|motor| motor.check(place)).transpose()?;
        let on: Vec<_> = std::iter::once(rotation).chain(base).collect();
        let pivot = Pivot { name: place.1.to_owned(), hinge: *self, rotation, base, angle: 0.0 };
        let rows = (self.motor.map(|_| Row::new(&on).idle().with_role(Role::Drive)).into_iter())
            .chain((self.stiffness > 0.0).then(|| Row::new(&on).with_role(Role::Elastic)))
            .chain((self.damping > 0.0).then(|| Row::new(&on).with_role(Role::Passive)))
            .chain(self.limits.into_iter().flat_map(|_| [Row::stop(&on); 2]));
        model.parts.hinges.push(Installed::new(pivot, rows, &mut model.parts.rows));
        Ok(())
    }
}

/// A running hinge. Its rows, each only if it has that fitting, are the motor, the spring, the damper and two stops.
#[derive(Clone, Debug)]
pub(crate) struct Pivot {
    name: String,
    hinge: Hinge,
    rotation: usize,
    base: Option<usize>,
    /// At the last accepted state.
    angle: f64,
}

impl Pivot {
    /// The body's value less the base's: the angle from displacements, or the speed from velocities.
    pub fn relative(&self, values: &[DVec2]) -> f64 {
        values[self.rotation].x - self.base.map_or(0.0, |base| values[base].x)
    }

    pub fn has_motor(&self) -> bool {
        self.hinge.motor.is_some()
    }

    /// Replaces the motor, and says whether that changed it.
    pub fn drive(&mut self, motor: HingeMotor) -> Result<bool, Error> {
        let place = Place(ItemKind::Hinge, &self.name);
        let old = self.hinge.motor.as_mut().ok_or_else(|| place.refuse("it was built with no motor"))?;
        Ok(std::mem::replace(old, motor.check(place)?) != motor)
    }

    fn spring_energy(&self, angle: f64) -> f64 {
        let twist = angle - self.hinge.rest_angle;
        0.5 * self.hinge.stiffness * twist * twist
    }
}

impl Part for Pivot {
    fn linearise(&self, motion: &Motion, mut rows: &mut [Row]) {
        let (Hinge { stiffness, rest_angle, damping, .. }, gamma) = (self.hinge, motion.stage.gamma);
        let (angle, spin) = (self.relative(&motion.trial.displacement), self.relative(&motion.trial.velocity));
        let gradient = [DVec2::X, self.base.map_or(DVec2::ZERO, |_| DVec2::NEG_X), DVec2::ZERO];
        rows.iter_mut().for_each(|row| row.gradient = gradient);
        if let Some(motor) = self.hinge.motor {
            match motor {
                HingeMotor::Torque(torque) => {
                    rows[0].role = Role::Drive;
                    rows[0].set_constant_force(torque);
                }
                HingeMotor::Speed { speed, max_torque } => {
                    rows[0].drive_at(speed);
                    rows[0].hold_speed(gamma * (spin - speed), max_torque);
                }
            }
            rows = &mut rows[1..];
        }
        if stiffness > 0.0 {
            rows[0].set_law(angle - rest_angle, stiffness.recip());
            rows = &mut rows[1..];
        }
        if damping > 0.0 {
            rows[0].set_law(gamma * spin, gamma / damping);
            rows = &mut rows[1..];
        }
        if let Some(limits) = self.hinge.limits {
            Row::keep_within(rows, gradient, angle, limits);
        }
    }

    fn commit(&mut self, motion: &Motion, _rows: &[Row]) {
        self.angle = self.relative(&motion.trial.displacement);
    }

    fn stored_energy(&self) -> f64 {
        self.spring_energy(self.angle)
    }

    fn trial_energy(&self, motion: &Motion, _rows: &[Row]) -> f64 {
        self.spring_energy(self.relative(&motion.trial.displacement))
    }
}
