//! One-call forms of the views' readings and of the parts' commands. A new kind of part needs none.

use super::World;
use crate::error::Error;
use crate::ids::*;
use crate::parts::{HingeMotor, Selector};

macro_rules! readings {
    ($($name:ident($id:ident) -> $type:ty = $one:ident.$reading:ident;)*) => {
        impl World {$(
            #[doc = concat!("Short for `world.", stringify!($one), "(id).", stringify!($reading), "()`, of a [`View`](crate::View).")]
            #[track_caller]
            pub fn $name(&self, id: $id) -> $type {
                self.$one(id).$reading()
            }
        )*}
    };
}

macro_rules! commands {
    ($($name:ident($id:ident, $value:ident: $type:ty) = $command:ident;)*) => {
        impl World {$(
            #[doc = concat!("Short for `world.control(id)?.", stringify!($command), "(", stringify!($value), ")`.")]
            ///
            /// # Errors
            /// Those of that command of [`Controls`](crate::Controls).
            pub fn $name(&mut self, id: $id, $value: $type) -> Result<(), Error> {
                self.control(id)?.$command($value)
            }
        )*}
    };
}

readings! {
    position(NodeId) -> [f64; 2] = node.position;
    displacement(NodeId) -> [f64; 2] = node.displacement;
    velocity(NodeId) -> [f64; 2] = node.velocity;
    reaction(NodeId) -> [f64; 2] = node.reaction;
    normal_force(NodeId) -> f64 = node.normal_force;
    member_force(MemberId) -> f64 = member.force;
    member_utilization(MemberId) -> f64 = member.utilization;
    is_member_broken(MemberId) -> bool = member.is_broken;
    wheel_angle(WheelId) -> f64 = wheel.angle;
    wheel_spin(WheelId) -> f64 = wheel.spin;
    wheel_torque(WheelId) -> f64 = wheel.torque;
    wheel_throttle(WheelId) -> f64 = wheel.throttle;
    servo_angle(ServoId) -> f64 = servo.angle;
    servo_target(ServoId) -> f64 = servo.target;
    servo_torque(ServoId) -> f64 = servo.torque;
    actuator_length(ActuatorId) -> f64 = actuator.length;
    actuator_target(ActuatorId) -> f64 = actuator.target;
    actuator_force(ActuatorId) -> f64 = actuator.force;
    rigid_joint_moment(RigidJointId) -> f64 = rigid_joint.moment;
    is_rigid_joint_broken(RigidJointId) -> bool = rigid_joint.is_broken;
    body_position(BodyId) -> [f64; 2] = body.position;
    body_velocity(BodyId) -> [f64; 2] = body.velocity;
    body_angle(BodyId) -> f64 = body.angle;
    body_spin(BodyId) -> f64 = body.spin;
    hinge_angle(HingeId) -> f64 = hinge.angle;
    hinge_speed(HingeId) -> f64 = hinge.speed;
    hinge_torque(HingeId) -> f64 = hinge.torque;
    hinge_motor_torque(HingeId) -> f64 = hinge.motor_torque;
    powertrain_gear(PowertrainId) -> i32 = powertrain.gear;
    engine_speed(PowertrainId) -> f64 = powertrain.engine_speed;
    engine_torque(PowertrainId) -> f64 = powertrain.engine_torque;
    engine_power(PowertrainId) -> f64 = powertrain.engine_power;
    drive_torque(PowertrainId) -> f64 = powertrain.drive_torque;
    air_drag(AirDragId) -> f64 = drag.force;
    mesh_torques(MeshId) -> [f64; 2] = mesh.torques;
    mesh_slip(MeshId) -> f64 = mesh.slip;
    escapement_beats(EscapementId) -> i64 = escapement.beats;
}

commands! {
    set_throttle(WheelId, throttle: f64) = set_throttle;
    set_servo_target(ServoId, angle: f64) = set_target;
    set_actuator_target(ActuatorId, length: f64) = set_target;
    set_hinge_motor(HingeId, motor: HingeMotor) = set_motor;
    set_pedal(PowertrainId, pedal: f64) = set_pedal;
    select_gear(PowertrainId, selector: Selector) = select_gear;
}
