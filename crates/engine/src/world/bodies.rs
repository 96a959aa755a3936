//! Reading and driving bodies and hinges.

use super::World;
use crate::error::Error;
use crate::ids::{BodyId, HingeId};
use crate::parts::{HingeMotor, swing};

impl World {
    /// Of a body's centre of mass, m.
    pub fn body_position(&self, body: BodyId) -> [f64; 2] {
        let frame = &self.system.parts.bodies[body.0];
        let moved = self.system.motion.current.displacement[frame.core];
        let swung = swing(self.body_angle(body)).rotate(frame.centre);
        ((self.model.freedoms[frame.core].built + frame.centre) + (moved + swung)).into()
    }

    /// Of a body's centre of mass, m/s.
    pub fn body_velocity(&self, body: BodyId) -> [f64; 2] {
        let frame = &self.system.parts.bodies[body.0];
        let arm = frame.centre + swing(self.body_angle(body)).rotate(frame.centre);
        (self.system.motion.current.velocity[frame.core] + self.body_spin(body) * arm.perp()).into()
    }

    /// Counter-clockwise from the built pose, never wrapped; rad.
    pub fn body_angle(&self, body: BodyId) -> f64 {
        self.system.motion.current.displacement[self.system.parts.bodies[body.0].rotation].x
    }

    /// Counter-clockwise, rad/s.
    pub fn body_spin(&self, body: BodyId) -> f64 {
        self.system.motion.current.velocity[self.system.parts.bodies[body.0].rotation].x
    }

    /// The body's rotation against its base, from the built pose, never wrapped; rad.
    pub fn hinge_angle(&self, hinge: HingeId) -> f64 {
        self.system.parts.hinges[hinge.0].relative(&self.system.motion.current.displacement)
    }

    /// The body's spin against its base, rad/s.
    pub fn hinge_speed(&self, hinge: HingeId) -> f64 {
        self.system.parts.hinges[hinge.0].relative(&self.system.motion.current.velocity)
    }

    /// The torque of the motor, spring, damper and stops together on the body, counter-clockwise; N·m.
    pub fn hinge_torque(&self, hinge: HingeId) -> f64 {
        self.system.parts.mean_force(&self.system.parts.hinges[hinge.0]) + 0.0
    }

    /// The motor's share of [`hinge_torque`](Self::hinge_torque), N·m.
    pub fn hinge_motor_torque(&self, hinge: HingeId) -> f64 {
        let pivot = &self.system.parts.hinges[hinge.0];
        if pivot.has_motor() { self.system.parts.rows[pivot.rows.start].mean_force } else { 0.0 }
    }

    /// Replaces a hinge's motor from the next frame. A torque of 0 lets it coast.
    ///
    /// # Errors
    /// If the hinge was built with no motor, or a number has no meaning.
    pub fn set_hinge_motor(&mut self, hinge: HingeId, motor: HingeMotor) -> Result<(), Error> {
        let changed = self.system.parts.hinges[hinge.0].drive(motor)?;
        self.disturb_if(changed);
        Ok(())
    }
}
