//! `[wheels]`, `[servos]`, `[actuators]` and `[rigid_joints]`.

use super::ids::Kind;
use super::{Builder, Built, optional};
use crate::case::file::{ActuatorTable, PidTable, ServoTable, WheelTable};
use crate::case::model::{Actuator, Motor, Pid, RigidJoint, Servo, StockServo, Support, Wheel};
use crate::case::value::{At, Name, Number, OrTable, Pair};
use crate::case::{Dimension as D, Problem, Span};

const MOTORS: [(&str, Option<Motor>); 2] = [("tt", Some(Motor::Tt)), ("none", None)];
const SERVOS: [(&str, StockServo); 2] = [("micro", StockServo::Micro), ("standard", StockServo::Standard)];

impl Builder<'_> {
    pub(super) fn machine(&mut self) -> Built {
        for (index, (id, table)) in self.file.wheels.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Wheel, index)?;
            self.model.wheels.push(self.wheel(id, table)?);
        }
        for (index, (id, table)) in self.file.servos.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Servo, index)?;
            self.model.servos.push(self.servo(id, table)?);
        }
        for (index, (id, table)) in self.file.actuators.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Actuator, index)?;
            self.model.actuators.push(self.actuator(id, table)?);
        }
        for (index, (id, table)) in self.file.rigid_joints.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::RigidJoint, index)?;
            let (node, members) = self.hinge(id, &table.node, &table.members)?;
            self.model.rigid_joints.push(RigidJoint { id: id.value.clone(), node, members, span: id.span });
        }
        Ok(())
    }

    fn wheel(&self, id: &At<String>, table: &WheelTable) -> Built<Wheel> {
        let motor = optional(&table.motor, |motor| match &motor.value {
            OrTable::Plain(name) => self.scope.choice(&At { value: name.clone(), span: motor.span }, "motor", &MOTORS),
            OrTable::Table(constants) => {
                let stall_torque = self.scope.positive(&constants.stall_torque, D::TORQUE)?;
                let no_load_speed = self.scope.positive(&constants.no_load_speed, D::SPIN)?;
                Ok(Some(match self.flag(&constants.governed)? {
                    Some(true) => Motor::Governed { max_torque: stall_torque, speed: no_load_speed },
                    _ => Motor::Custom { stall_torque, no_load_speed },
                }))
            }
        })?;
        let node = self.index(&table.node, Kind::Node)?;
        let named =
            |problem: Problem| Problem { message: format!("wheel `{}`: {}", id.value, problem.message), ..problem };
        let wheel = Wheel {
            id: id.value.clone(),
            node,
            radius: self.positive(&table.radius, D::LENGTH).map_err(named)?,
            mass: self.non_negative(&table.mass, D::MASS).map_err(named)?,
            inertia: self.positive(&table.inertia, D::INERTIA).map_err(named)?,
            friction: self.friction(&table.friction)?,
            spin: self.number(&table.spin, D::SPIN)?.unwrap_or(0.0),
            motor: motor.flatten(),
            throttle: optional(&table.throttle, |throttle| self.throttle(throttle))?.unwrap_or(0.0),
            mount: optional(&table.mount, |mount| self.mount(mount, node))?,
            span: id.span,
        };
        let refuse = |fault: &str| Problem::at(id.span, format!("the wheel `{}` {fault}", id.value));
        if wheel.motor != Some(Motor::Tt) && (wheel.radius.is_none() || wheel.mass.is_none()) {
            return Err(refuse("needs a `radius` and a `mass`"));
        }
        // `motor = "none"` may keep a throttle, so that a sweep can switch the motor off.
        if table.motor.is_none() && wheel.throttle != 0.0 {
            return Err(refuse("has a throttle but no motor"));
        }
        if wheel.motor.is_some() && wheel.mount.is_none() && self.model.nodes[wheel.node].support != Some(Support::Pin)
        {
            return Err(refuse("has nothing to take its motor's reaction")
                .help("name a member or body as its `mount`, or pin its node"));
        }
        Ok(wheel)
    }

    pub(super) fn throttle(&self, written: &Number) -> Built<f64> {
        let throttle = self.scope.number(written, D::NONE)?;
        match throttle.abs() <= 1.0 {
            true => Ok(throttle),
            false => Err(Problem::at(written.span, "a throttle is from -1 to 1").help("write 60 % as 0.6 or \"60 %\"")),
        }
    }

    fn servo(&self, id: &At<String>, table: &ServoTable) -> Built<Servo> {
        let (node, members) = self.hinge(id, &table.node, &table.members)?;
        let range = |pair: &Pair| match self.scope.vector(pair, D::ANGLE)? {
            [low, high] if low <= high => Ok([low, high]),
            _ => Err(Problem::at(pair.span, "a range is [low, high]")),
        };
        let servo = Servo {
            id: id.value.clone(),
            node,
            members,
            stock: optional(&table.model, |model| self.scope.choice(model, "servo model", &SERVOS))?,
            stall_torque: self.positive(&table.stall_torque, D::TORQUE)?,
            top_speed: self.positive(&table.top_speed, D::SPIN)?,
            mass: self.non_negative(&table.mass, D::MASS)?,
            range: optional(&table.range, range)?,
            target: 0.0,
            pid: table.pid.as_ref().map(|pid| self.pid(pid)).transpose()?,
            law: Default::default(),
            span: id.span,
        };
        if servo.stock.is_none() && (servo.stall_torque.is_none() || servo.top_speed.is_none()) {
            let message = format!("the servo `{}` needs a `model`, or `stall_torque` and `top_speed`", id.value);
            return Err(Problem::at(id.span, message));
        }
        Ok(Servo {
            target: optional(&table.target, |target| self.servo_target(&servo, target))?.unwrap_or(0.0),
            ..servo
        })
    }

    pub(super) fn servo_target(&self, servo: &Servo, written: &Number) -> Built<f64> {
        let angle = self.scope.number(written, D::ANGLE)?;
        let [low, high] = servo.range.unwrap_or([-90f64.to_radians(), 90f64.to_radians()]);
        if !(low - 1e-9..=high + 1e-9).contains(&angle) {
            let [angle, low, high] = [angle, low, high].map(f64::to_degrees);
            let id = &servo.id;
            let message = format!("{angle:.1}° is outside the range of `{id}`, and is held to {low:.1}° to {high:.1}°");
            self.scope.warn(Problem::at(written.span, message).help("a bare angle is in radians"));
        }
        Ok(angle)
    }

    fn pid(&self, table: &PidTable) -> Built<Pid> {
        Ok(Pid {
            p: self.scope.positive(&table.p, D::TORSION)?,
            i: self.non_negative(&table.i, D::RATE)?.unwrap_or(0.0),
            d: self.non_negative(&table.d, D::NONE)?.unwrap_or(0.0),
        })
    }

    fn actuator(&self, id: &At<String>, table: &ActuatorTable) -> Built<Actuator> {
        let stroke = |written: &Number| match self.scope.positive(written, D::NONE)? {
            stroke if stroke < 1.0 => Ok(stroke),
            _ => Err(Problem::at(written.span, "a stroke is a fraction of the built length, below 1")),
        };
        Ok(Actuator {
            id: id.value.clone(),
            nodes: self.ends(&table.nodes, id)?,
            target: self.positive(&table.target, D::LENGTH)?,
            max_force: self.positive(&table.max_force, D::FORCE)?,
            top_speed: self.positive(&table.top_speed, D::SPEED)?,
            stroke: optional(&table.stroke, stroke)?,
            mass: self.non_negative(&table.mass, D::MASS)?,
            span: id.span,
        })
    }

    /// A node, and two members that meet there.
    fn hinge(&self, id: &str, node: &Name, members: &Pair) -> Built<(usize, [usize; 2])> {
        let (node, indices) = (self.index(node, Kind::Node)?, self.two(members, Kind::Member, id)?);
        for (member, name) in indices.into_iter().zip(members.iter()) {
            self.far_end(member, node, name.span)?;
        }
        Ok((node, indices))
    }

    /// The other end of a member that must end at `node`.
    pub(super) fn far_end(&self, member: usize, node: usize, span: Span) -> Built<usize> {
        let member = &self.model.members[member];
        match member.nodes {
            [near, far] | [far, near] if near == node => Ok(far),
            _ => Err(Problem::at(
                span,
                format!("`{}` does not end at the node `{}`", member.id, self.model.nodes[node].id),
            )),
        }
    }
}
