//! `[bodies]`, `[hinges]` and `[ray_wheels]`.

use super::ids::Kind;
use super::{Builder, Built, optional};
use crate::case::file::{BodyTable, HingeTable, RayWheelTable};
use crate::case::model::{Action, Body, Hinge, HingeMotor, Mount, RayWheel};
use crate::case::value::{At, Name, Number, Pair};
use crate::case::{Dimension as D, Problem};

impl Builder<'_> {
    pub(super) fn bodies(&mut self) -> Built {
        for (index, (id, table)) in self.file.bodies.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Body, index)?;
            self.model.bodies.push(self.body(id, table)?);
        }
        for (index, (id, table)) in self.file.hinges.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Hinge, index)?;
            self.model.hinges.push(self.body_hinge(id, table)?);
        }
        Ok(())
    }

    fn body(&self, id: &At<String>, table: &BodyTable) -> Built<Body> {
        let nodes = self.several(&table.nodes, Kind::Node)?;
        if table.inertia.is_none() && nodes.len() != 2 {
            return Err(Problem::at(id.span, format!("the body `{}` needs an `inertia`", id.value))
                .help("only a uniform rod between two nodes can go without"));
        }
        Ok(Body {
            id: id.value.clone(),
            nodes,
            mass: self.scope.positive(&table.mass, D::MASS)?,
            inertia: self.positive(&table.inertia, D::INERTIA)?,
            centre: self.vector(&table.centre, D::LENGTH)?,
            velocity: self.vector(&table.velocity, D::SPEED)?,
            spin: self.number(&table.spin, D::SPIN)?,
            outline: table.outline.iter().map(|corner| self.scope.vector(corner, D::LENGTH)).collect::<Built<_>>()?,
            span: id.span,
        })
    }

    /// The body that `name` refers to, which must carry `node`.
    pub(in crate::case) fn body_at(&self, name: &Name, node: usize) -> Built<usize> {
        let index = self.index(name, Kind::Body)?;
        let body = &self.model.bodies[index];
        if body.nodes.contains(&node) {
            return Ok(index);
        }
        let message = format!("the body `{}` does not carry the node `{}`", body.id, self.model.nodes[node].id);
        Err(Problem::at(name.span, message).help("add the node to its `nodes`"))
    }

    /// The member or body that takes the reaction of a wheel's motor.
    pub(super) fn mount(&self, name: &Name, axle: usize) -> Built<Mount> {
        let (id, has_only_bodies) =
            (self.scope.text(name)?, self.model.members.is_empty() && !self.model.bodies.is_empty());
        if has_only_bodies || self.ids.get(&id, Kind::Body).is_some() {
            self.body_at(name, axle).map(Mount::Body)
        } else {
            self.index(name, Kind::Member).map(Mount::Member)
        }
    }

    fn body_hinge(&self, id: &At<String>, table: &HingeTable) -> Built<Hinge> {
        let node = self.index(&table.node, Kind::Node)?;
        let limits = |pair: &Pair| match self.scope.vector(pair, D::ANGLE)? {
            [low, high] if low <= 0.0 && high >= 0.0 => Ok([low, high]),
            _ => Err(Problem::at(pair.span, "limits are [low, high], on either side of the built pose at 0")),
        };
        let motor = match (&table.torque, &table.speed, &table.max_torque) {
            (None, None, None) => None,
            (Some(torque), None, None) => Some(HingeMotor::Torque(self.scope.number(torque, D::TORQUE)?)),
            (None, Some(speed), Some(most)) => Some(HingeMotor::Speed {
                speed: self.scope.number(speed, D::SPIN)?,
                max_torque: self.scope.positive(most, D::TORQUE)?,
            }),
            _ => {
                let message = format!("the motor of `{}` has a `torque`, or a `speed` and a `max_torque`", id.value);
                return Err(Problem::at(id.span, message));
            }
        };
        if let (Some(angle), None) = (&table.rest_angle, &table.stiffness) {
            return Err(Problem::at(angle.span, "a `rest_angle` needs a `stiffness`"));
        }
        Ok(Hinge {
            id: id.value.clone(),
            node,
            body: self.body_at(&table.body, node)?,
            base: optional(&table.base, |base| self.body_at(base, node))?,
            limits: optional(&table.limits, limits)?,
            motor,
            stiffness: self.non_negative(&table.stiffness, D::TORSION)?.unwrap_or(0.0),
            rest_angle: self.number(&table.rest_angle, D::ANGLE)?.unwrap_or(0.0),
            damping: self.non_negative(&table.damping, D::TORSION.times(D::TIME))?.unwrap_or(0.0),
            span: id.span,
        })
    }

    /// An event's new setting for a hinge's motor.
    pub(super) fn hinge_target(&self, hinge: usize, target: &Number) -> Built<Action> {
        let part = &self.model.hinges[hinge];
        let no_motor = || Problem::at(target.span, format!("the hinge `{}` has no motor", part.id));
        let mut motor = part.motor.ok_or_else(no_motor)?;
        let dimension = if matches!(motor, HingeMotor::Torque(_)) { D::TORQUE } else { D::SPIN };
        *motor.setting() = self.scope.number(target, dimension)?;
        Ok(Action::HingeMotor { hinge, motor })
    }

    /// Follows the events, since each ray-cast wheel needs its node's force to itself.
    pub(super) fn ray_wheels(&mut self) -> Built {
        let mut is_loaded: Vec<_> = self.model.nodes.iter().map(|node| node.force != [0.0; 2]).collect();
        for event in &self.model.events {
            if let Action::Force { node, .. } = event.action {
                is_loaded[node] = true;
            }
        }
        for (index, (id, table)) in self.file.ray_wheels.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::RayWheel, index)?;
            let wheel = self.ray_wheel(id, table)?;
            if std::mem::replace(&mut is_loaded[wheel.node], true) {
                return Err(Problem::at(table.node.span, "a ray-cast wheel needs a node with no other force on it"));
            }
            self.model.ray_wheels.push(wheel);
        }
        Ok(())
    }

    fn ray_wheel(&self, id: &At<String>, table: &RayWheelTable) -> Built<RayWheel> {
        let node = self.index(&table.node, Kind::Node)?;
        let stiffness = D::FORCE.over(D::LENGTH);
        Ok(RayWheel {
            id: id.value.clone(),
            node,
            body: self.body_at(&table.body, node)?,
            down: [0.0, -1.0],
            rest_length: self.scope.positive(&table.rest_length, D::LENGTH)?,
            stiffness: self.scope.positive(&table.stiffness, stiffness)?,
            damping: self.scope.non_negative(&table.damping, stiffness.times(D::TIME))?,
            speed: self.scope.number(&table.speed, D::SPEED)?,
            friction: self.scope.non_negative(&table.friction, D::NONE)?,
            brake_frame: optional(&table.brake_at, |time| self.frames(time))?,
            span: id.span,
        })
    }
}
