//! Reading and driving powertrains, gears, escapements and air drag.

use super::World;
use crate::error::Error;
use crate::ids::{AirDragId, EscapementId, MeshId, PowertrainId};
use crate::parts::Selector;
use glam::DVec2;

impl World {
    /// Sets a powertrain's pedal, from 0 to 1. The throttle follows with its lag.
    ///
    /// # Errors
    /// If the pedal is outside that range.
    pub fn set_pedal(&mut self, powertrain: PowertrainId, pedal: f64) -> Result<(), Error> {
        let changed = self.system.parts.powertrains[powertrain.0].set_pedal(pedal)?;
        self.disturb_if(changed);
        Ok(())
    }

    /// Asks a gearbox for a gear, or to shift by its table.
    ///
    /// # Errors
    /// If it has no such gear.
    pub fn select_gear(&mut self, powertrain: PowertrainId, selector: Selector) -> Result<(), Error> {
        self.system.parts.powertrains[powertrain.0].select(selector)
    }

    /// The gear of the last frame: −1 is reverse, 0 is neutral, and 1 is first.
    pub fn powertrain_gear(&self, powertrain: PowertrainId) -> i32 {
        self.system.parts.powertrains[powertrain.0].shifter.gear
    }

    /// The wheel's speed × gear × final drive, or idle in neutral and while the clutch slips; rad/s.
    pub fn engine_speed(&self, powertrain: PowertrainId) -> f64 {
        self.system.parts.powertrains[powertrain.0].engine_speed(&self.system.motion.current)
    }

    /// What the engine passes to the gearbox, negative while it brakes; N·m.
    pub fn engine_torque(&self, powertrain: PowertrainId) -> f64 {
        self.system.parts.powertrains[powertrain.0].output()[0]
    }

    /// The engine's torque × its speed, as a mean over the last frame; W.
    pub fn engine_power(&self, powertrain: PowertrainId) -> f64 {
        self.system.parts.powertrains[powertrain.0].output()[1]
    }

    /// On the driven wheel, forwards; N·m.
    pub fn drive_torque(&self, powertrain: PowertrainId) -> f64 {
        self.engine_torque(powertrain) * self.system.parts.powertrains[powertrain.0].leverage() + 0.0
    }

    /// The size of the drag, N.
    pub fn air_drag(&self, drag: AirDragId) -> f64 {
        let parts = &self.system.parts;
        0.0 - parts.rows[parts.air_drags[drag.0].rows.start].mean_force
    }

    /// The torque of the teeth on each of a mesh's gears, counter-clockwise; N·m.
    pub fn mesh_torques(&self, mesh: MeshId) -> [f64; 2] {
        let teeth = &self.system.parts.meshes[mesh.0];
        teeth.radii.map(|radius| radius * self.system.parts.mean_force(teeth) + 0.0)
    }

    /// How far a mesh's teeth are from the middle of their backlash, along the pitch circle; m. It rises as an external
    /// gear turns counter-clockwise.
    pub fn mesh_slip(&self, mesh: MeshId) -> f64 {
        self.system.parts.meshes[mesh.0].slip(&self.system.motion.current.displacement)
    }

    /// How many teeth have escaped from the pallets: two in each period of a clock that misses none.
    pub fn escapement_beats(&self, escapement: EscapementId) -> i64 {
        self.system.parts.escapements[escapement.0].beats()
    }

    /// Lets each gearbox shift, before a frame.
    pub(super) fn shift_gears(&mut self) {
        let (time, mut shifted) = (self.time(), false);
        for drive in &mut self.system.parts.powertrains {
            shifted |= drive.begin_frame(time, &self.system.motion.current);
        }
        self.disturb_if(shifted);
    }

    /// What a pin supplies against the tooth forces of the gears on it.
    pub(super) fn bearing_reaction(&self, node: usize) -> DVec2 {
        let parts = &self.system.parts;
        parts.meshes.iter().map(|teeth| teeth.bearing_reaction(node) * parts.mean_force(teeth)).sum()
    }
}
