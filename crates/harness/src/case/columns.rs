//! The columns of a model's trace. They follow from the model alone, so a check can be verified without a run.

use super::Dimension as D;
use super::drivetrain::Gauge;
use super::model::{Action, Model};

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub dimension: D,
    pub reading: Reading,
}

/// What a column holds: the index of a node or part, then the axis where there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Time,
    Energy,
    Position(usize, usize),
    Velocity(usize, usize),
    Reaction(usize, usize),
    /// The force applied to a node that an event loads, at the frame's end.
    Load(usize, usize),
    Normal(usize),
    MemberForce(usize),
    MemberBroken(usize),
    BodyPosition(usize, usize),
    BodyVelocity(usize, usize),
    BodyAngle(usize),
    BodySpin(usize),
    HingeAngle(usize),
    HingeSpeed(usize),
    HingeTorque(usize),
    HingeMotorTorque(usize),
    /// Where a ray-cast wheel's ray ends.
    RayFoot(usize, usize),
    RayForce(usize),
    WheelAngle(usize),
    WheelSpin(usize),
    ServoAngle(usize),
    ServoTorque(usize),
    ActuatorLength(usize),
    ActuatorForce(usize),
    JointMoment(usize),
    JointBroken(usize),
    SensorDistance(usize),
    Drivetrain(usize, Gauge),
    Part(usize, &'static str),
    Ledger(Entry),
}

/// What a column of the ledger holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Work,
    Dissipated,
    Error,
    Solves,
    Retries,
    Residual,
}

/// No node or part has any of these fields, so one may have the id `ledger`.
const LEDGER: [(&str, D, Entry); 6] = [
    ("ledger.work", D::ENERGY, Entry::Work),
    ("ledger.dissipated", D::ENERGY, Entry::Dissipated),
    ("ledger.error", D::ENERGY, Entry::Error),
    ("ledger.solves", D::NONE, Entry::Solves),
    ("ledger.retries", D::NONE, Entry::Retries),
    ("ledger.residual", D::NONE, Entry::Residual),
];

impl Column {
    pub fn is_of_ledger(&self) -> bool {
        matches!(self.reading, Reading::Ledger(_))
    }
}

impl Model {
    /// The usual columns, and then the ledger's.
    pub fn columns_with_ledger(&self) -> Vec<Column> {
        let ledger = LEDGER.map(|(name, dimension, entry)| Column {
            name: name.into(),
            dimension,
            reading: Reading::Ledger(entry),
        });
        self.columns().into_iter().chain(ledger).collect()
    }

    pub fn columns(&self) -> Vec<Column> {
        use Reading::*;
        let mut loaded = vec![false; self.nodes.len()];
        for event in &self.events {
            if let Action::Force { node, .. } = event.action {
                loaded[node] = true;
            }
        }
        let mut columns = vec![
            Column { name: "t".into(), dimension: D::TIME, reading: Time },
            Column { name: "energy".into(), dimension: D::ENERGY, reading: Energy },
        ];
        let mut add = |id: &str, fields: &[(&str, D, Reading)]| {
            let column = |&(field, dimension, reading)| Column { name: format!("{id}.{field}"), dimension, reading };
            columns.extend(fields.iter().map(column));
        };
        for (i, node) in self.nodes.iter().enumerate() {
            add(&node.id, &[("x", D::LENGTH, Position(i, 0)), ("y", D::LENGTH, Position(i, 1))]);
            add(&node.id, &[("vx", D::SPEED, Velocity(i, 0)), ("vy", D::SPEED, Velocity(i, 1))]);
            if node.support.is_some() {
                add(&node.id, &[("rx", D::FORCE, Reaction(i, 0)), ("ry", D::FORCE, Reaction(i, 1))]);
            }
            if !self.terrain.is_empty() || !self.later_terrain.is_empty() {
                add(&node.id, &[("normal", D::FORCE, Normal(i))]);
            }
            if loaded[i] {
                add(&node.id, &[("fx", D::FORCE, Load(i, 0)), ("fy", D::FORCE, Load(i, 1))]);
            }
        }
        for (i, member) in self.members.iter().enumerate() {
            add(&member.id, &[("force", D::FORCE, MemberForce(i)), ("broken", D::NONE, MemberBroken(i))]);
        }
        for (i, body) in self.bodies.iter().enumerate() {
            add(&body.id, &[("x", D::LENGTH, BodyPosition(i, 0)), ("y", D::LENGTH, BodyPosition(i, 1))]);
            add(&body.id, &[("vx", D::SPEED, BodyVelocity(i, 0)), ("vy", D::SPEED, BodyVelocity(i, 1))]);
            add(&body.id, &[("angle", D::ANGLE, BodyAngle(i)), ("spin", D::SPIN, BodySpin(i))]);
        }
        for (i, hinge) in self.hinges.iter().enumerate() {
            add(&hinge.id, &[("angle", D::ANGLE, HingeAngle(i)), ("spin", D::SPIN, HingeSpeed(i))]);
            add(&hinge.id, &[("torque", D::TORQUE, HingeTorque(i))]);
            if hinge.motor.is_some() {
                add(&hinge.id, &[("motor_torque", D::TORQUE, HingeMotorTorque(i))]);
            }
        }
        for (i, wheel) in self.ray_wheels.iter().enumerate() {
            add(&wheel.id, &[("x", D::LENGTH, RayFoot(i, 0)), ("y", D::LENGTH, RayFoot(i, 1))]);
            add(&wheel.id, &[("force", D::FORCE, RayForce(i))]);
        }
        for (i, wheel) in self.wheels.iter().enumerate() {
            add(&wheel.id, &[("angle", D::ANGLE, WheelAngle(i)), ("spin", D::SPIN, WheelSpin(i))]);
        }
        for (i, servo) in self.servos.iter().enumerate() {
            add(&servo.id, &[("angle", D::ANGLE, ServoAngle(i)), ("torque", D::TORQUE, ServoTorque(i))]);
        }
        for (i, actuator) in self.actuators.iter().enumerate() {
            add(&actuator.id, &[("length", D::LENGTH, ActuatorLength(i)), ("force", D::FORCE, ActuatorForce(i))]);
        }
        for (i, joint) in self.rigid_joints.iter().enumerate() {
            add(&joint.id, &[("moment", D::TORQUE, JointMoment(i)), ("broken", D::NONE, JointBroken(i))]);
        }
        for part in self.drivetrain.parts() {
            for &(field, dimension, gauge) in part.fields {
                add(part.id, &[(field, dimension, Drivetrain(part.index, gauge))]);
            }
        }
        for (i, part) in self.parts.iter().enumerate() {
            part.form
                .fields()
                .into_iter()
                .for_each(|(field, dimension)| add(&part.id, &[(field, dimension, Part(i, field))]));
        }
        for (i, sensor) in self.sensors.iter().enumerate() {
            add(&sensor.id, &[("distance", D::LENGTH, SensorDistance(i))]);
        }
        columns
    }
}
