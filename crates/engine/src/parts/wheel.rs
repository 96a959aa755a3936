//! Wheels: a disc and a rotation on a node, free or driven by a DC motor.

use super::joint_angle::turning_gradient;
use super::{Installed, Part};
use crate::error::{Error, Place};
use crate::ids::{BodyId, MemberId, NodeId};
use crate::model::{Friction, Model, Span};
use crate::rows::{Motion, Row};
use glam::DVec2;

/// A DC motor: at throttle u and speed ω against its mount, it gives τ = stall torque × (u − ω/no-load speed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// N·m.
    pub stall_torque: f64,
    /// rad/s.
    pub no_load_speed: f64,
    /// Whether a controller holds it at throttle × no-load speed instead, with up to the stall torque either way.
    pub is_governed: bool,
}

impl Motor {
    /// From a stall torque in N·m and a no-load speed in rad/s.
    pub fn new(stall_torque: f64, no_load_speed: f64) -> Self {
        Self { stall_torque, no_load_speed, is_governed: false }
    }

    /// A speed-controlled drive, from its torque limit in N·m and its speed at full throttle in rad/s.
    pub fn governed(max_torque: f64, speed: f64) -> Self {
        Self { is_governed: true, ..Self::new(max_torque, speed) }
    }

    /// The TT gear motor, 1:48: 0.0785 N·m and 200 rpm. With its wheel, of radius 32.5 mm, it weighs 50 g.
    pub fn tt() -> Self {
        Self::new(0.0785, 200.0 * std::f64::consts::TAU / 60.0)
    }
}

/// What takes the reaction of a wheel's motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mount {
    /// A member.
    Member(MemberId),
    /// A body that carries the wheel's node.
    Body(BodyId),
}

/// A disc that turns on a node and meets the terrain in the node's place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wheel {
    /// Its axle. A node carries at most one wheel.
    pub node: NodeId,
    /// m.
    pub radius: f64,
    /// With its motor, kg.
    pub mass: f64,
    /// kg·m². `None` is a uniform disc.
    pub inertia: Option<f64>,
    /// Default: 0.9 static, 0.75 kinetic.
    pub friction: Friction,
    /// At the start, counter-clockwise, rad/s.
    pub spin: f64,
    /// `None` is a free wheel.
    pub motor: Option<Motor>,
    /// From −1 to 1. Positive turns clockwise, which drives towards +x, and 0 brakes. Default: 0.
    pub throttle: f64,
    /// What takes the reaction of a motor or a powertrain. Each needs one unless its node is supported, when the ground
    /// takes it.
    pub mount: Option<Mount>,
}

impl Wheel {
    /// A free wheel at rest, from its radius in m and its mass in kg.
    pub fn new(node: NodeId, radius: f64, mass: f64) -> Self {
        let friction = Friction::new(0.9, 0.75);
        Self { node, radius, mass, inertia: None, friction, spin: 0.0, motor: None, throttle: 0.0, mount: None }
    }

    pub(crate) fn install_disc(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let node = model.node(self.node, place)?;
        if model.colliders[node].rotation.is_some() {
            return Err(place.refuse(format!("node `{}` already has a wheel", model.freedoms[node].name)));
        }
        let radius = place.positive("radius", self.radius)?;
        model.freedoms[node].mass += place.non_negative("mass", self.mass)?;
        let inertia = match self.inertia {
            Some(inertia) => place.positive("inertia", inertia)?,
            None => 0.5 * place.positive("mass", self.mass)? * radius * radius,
        };
        let rotation = Some(model.add_rotation(place, inertia, place.finite("spin", self.spin)?));
        let collider = &mut model.colliders[node];
        (collider.radius, collider.friction, collider.rotation) = (radius, self.friction.check(place)?, rotation);
        Ok(())
    }

    /// Follows [`install_disc`](Self::install_disc), the members and the bodies.
    pub(crate) fn install_motor(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let axle = &model.freedoms[self.node.0];
        let rotation = model.colliders[self.node.0].rotation.expect("the disc is installed first");
        let mount = match self.mount {
            None => Stator::Ground,
            Some(Mount::Member(member)) => Stator::Member(member.0, model.member(member, place)?.span),
            Some(Mount::Body(body)) => Stator::Body(model.rotation_at(body, self.node.0, place)?),
        };
        if let Some(motor) = self.motor {
            place.positive("stall_torque", motor.stall_torque)?;
            place.positive("no_load_speed", motor.no_load_speed)?;
            if self.mount.is_none() && !axle.is_supported() {
                return Err(place.refuse("its motor needs a `mount`: a member or body to take the reaction"));
            }
        }
        let mut drive = WheelDrive { axle: self.node.0, rotation, motor: self.motor, mount, throttle: 0.0 };
        if self.throttle != 0.0 {
            drive.set_throttle(self.throttle, place)?;
        }
        let row = self.motor.map(|_| mount.row(rotation));
        model.parts.wheels.push(Installed::new(drive, row, &mut model.parts.rows));
        Ok(())
    }
}

/// A checked mount: a member's index and span, or a body's rotation.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stator {
    Ground,
    Member(usize, Span),
    Body(usize),
}

impl Stator {
    /// A row on a wheel's rotation and on this mount.
    pub(super) fn row(self, rotation: usize) -> Row {
        match self {
            Self::Ground => Row::new(&[rotation]),
            Self::Member(_, span) => Row::new(&[rotation, span.ends[0], span.ends[1]]),
            Self::Body(body) => Row::new(&[rotation, body]),
        }
    }

    /// Of the wheel's turn against this mount.
    pub(super) fn gradient(self, displacements: &[DVec2]) -> [DVec2; 3] {
        match self {
            Self::Ground => [DVec2::X, DVec2::ZERO, DVec2::ZERO],
            Self::Member(_, span) => {
                let turning = turning_gradient(&span, displacements);
                [DVec2::X, turning, -turning]
            }
            Self::Body(_) => [DVec2::X, DVec2::NEG_X, DVec2::ZERO],
        }
    }

    pub(super) fn is_member(self, member: usize) -> bool {
        matches!(self, Self::Member(mount, _) if mount == member)
    }
}

/// A running wheel. It has a row only if it has a motor; its contacts are the collider's.
#[derive(Clone, Debug)]
pub(crate) struct WheelDrive {
    pub axle: usize,
    pub rotation: usize,
    motor: Option<Motor>,
    pub mount: Stator,
    pub throttle: f64,
}

impl WheelDrive {
    /// Sets the throttle, and says whether that changed it.
    pub fn set_throttle(&mut self, throttle: f64, place: Place) -> Result<bool, Error> {
        if self.motor.is_none() {
            return Err(place.refuse("it has no motor to throttle"));
        }
        place.require(throttle.abs() <= 1.0, "throttle", "from -1 to 1", throttle)?;
        Ok(std::mem::replace(&mut self.throttle, throttle) != throttle)
    }
}

impl Part for WheelDrive {
    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let (Some(motor), [row]) = (self.motor, rows) else { return };
        row.gradient = self.mount.gradient(&motion.trial.displacement);
        // A DC motor is a damper on the difference from its free speed, which is clockwise for a positive throttle.
        let excess_speed = row.along(&motion.trial.velocity) + self.throttle * motor.no_load_speed;
        let gamma = motion.stage.gamma;
        row.drive_at(self.throttle);
        if motor.is_governed {
            row.hold_speed(gamma * excess_speed, motor.stall_torque);
        } else {
            row.set_law(gamma * excess_speed, gamma * motor.no_load_speed / motor.stall_torque);
        }
    }

    fn needs_member(&self, member: usize) -> bool {
        self.mount.is_member(member)
    }
}
