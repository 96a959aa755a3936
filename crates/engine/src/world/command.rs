//! What can be changed while a world runs. A command acts from the start of the next frame.

use super::World;
use crate::error::{Error, ItemKind, Place};
use crate::ids::{ActuatorId, MemberId, NodeId, ServoId, WheelId};

impl World {
    /// Replaces the force on a node, N. The gravity ramp scales it too.
    ///
    /// # Errors
    /// If the force is not finite.
    pub fn set_force(&mut self, node: NodeId, force: [f64; 2]) -> Result<(), Error> {
        self.ramp_force(node, force, 0.0)
    }

    /// Takes the force on a node linearly, substep by substep, from what it is now to `force` (N) over `duration` (s).
    ///
    /// # Errors
    /// If a number is not finite, or the duration is negative.
    pub fn ramp_force(&mut self, node: NodeId, force: [f64; 2], duration: f64) -> Result<(), Error> {
        let place = self.model.nodes()[node.0].place();
        let (force, duration) = (place.vector("force", force)?, place.non_negative("duration", duration)?);
        let changed = self.system.loads.ramp(node.0, force, self.time(), duration);
        self.disturb_if(changed);
        Ok(())
    }

    /// Removes a member, along with any joint, servo or motor that needs it. Its mass stays on its nodes.
    pub fn cut(&mut self, member: MemberId) {
        self.dissipate(|world| world.remove_member(member));
        self.close_books();
    }

    /// Sets a motor's throttle, from −1 to 1.
    ///
    /// # Errors
    /// If the throttle is outside that range, or the wheel has no motor.
    pub fn set_throttle(&mut self, wheel: WheelId, throttle: f64) -> Result<(), Error> {
        let wheel = &mut self.system.parts.wheels[wheel.0];
        let place = self.model.freedoms[wheel.rotation].place();
        let changed = wheel.set_throttle(throttle, place)?;
        self.disturb_if(changed);
        Ok(())
    }

    /// Sends a servo to an angle in radians, or as near to it as its range allows.
    ///
    /// # Errors
    /// If the angle is not finite.
    pub fn set_servo_target(&mut self, servo: ServoId, angle: f64) -> Result<(), Error> {
        let servo = &mut self.system.parts.servos[servo.0];
        Place(ItemKind::Servo, &servo.name).finite("target", angle)?;
        let changed = servo.aim(angle);
        self.disturb_if(changed);
        Ok(())
    }

    /// Sends an actuator to a length in metres, or as near to it as its stroke allows.
    ///
    /// # Errors
    /// If the length is not finite and positive.
    pub fn set_actuator_target(&mut self, actuator: ActuatorId, length: f64) -> Result<(), Error> {
        let actuator = &mut self.system.parts.actuators[actuator.0];
        Place(ItemKind::Actuator, &actuator.name).positive("target", length)?;
        let changed = actuator.aim(length);
        self.disturb_if(changed);
        Ok(())
    }

    /// A force has jumped, so the steps before it say nothing of those to come.
    pub(super) fn disturb_if(&mut self, changed: bool) {
        if changed {
            self.stepper.restart();
            if let Some(settling) = &mut self.settling {
                settling.disturb();
            }
        }
    }
}
