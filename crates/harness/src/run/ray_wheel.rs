//! The baseline for vehicles: one body on ray-cast springs.
//!
//! Once a frame, each wheel casts a ray down the body and sets the force on its node. It has no rim, so it never meets
//! the face of a step: the ray just finds the ground nearer. It uses only the engine's public interface.

use mechanica_engine::control::Controller;
use mechanica_engine::{BodyId, Error, NodeId, World};

use super::assemble::Handles;
use crate::case::model::{Model, RayWheel, Vector};

/// The shares of an error in speed that the drive takes out in one frame, and that it adds to its steady pull.
const PROPORTIONAL: f64 = 0.5;
const INTEGRAL: f64 = 0.1;

#[derive(Clone)]
pub struct RayCaster {
    wheel: RayWheel,
    node: NodeId,
    body: BodyId,
    /// The force that changes the speed of this wheel's share of the body by 1 m/s in a frame, in N·s/m.
    gain: f64,
    steady_pull: f64,
    frames: usize,
    /// The spring's push over the last frame, in N.
    pub push: f64,
}

impl RayCaster {
    pub fn all(model: &Model, handles: &Handles) -> Vec<Self> {
        let mut counts = vec![0.0; model.bodies.len()];
        model.ray_wheels.iter().for_each(|wheel| counts[wheel.body] += 1.0);
        let caster = |wheel: &RayWheel| Self {
            wheel: wheel.clone(),
            node: handles.nodes[wheel.node],
            body: handles.bodies[wheel.body],
            gain: model.bodies[wheel.body].mass / counts[wheel.body] * model.run.frame_rate,
            steady_pull: 0.0,
            frames: 0,
            push: 0.0,
        };
        model.ray_wheels.iter().map(caster).collect()
    }

    /// The ray's direction, and the distance to the ground if that is within reach.
    fn cast(&self, world: &World) -> (Vector, Option<f64>) {
        let ([x, y], (sin, cos)) = (self.wheel.down, libm::sincos(world.body_angle(self.body)));
        let down = [cos * x - sin * y, sin * x + cos * y];
        (down, world.cast_ray(world.position(self.node), down).filter(|&length| length < self.wheel.rest_length))
    }

    /// Where the ray ends.
    pub fn foot(&self, world: &World) -> Vector {
        let (down, length) = self.cast(world);
        [0, 1].map(|axis| world.position(self.node)[axis] + down[axis] * length.unwrap_or(self.wheel.rest_length))
    }
}

impl Controller for RayCaster {
    fn update(&mut self, world: &mut World) -> Result<(), Error> {
        let (wheel, (down, length)) = (&self.wheel, self.cast(world));
        let (forwards, velocity) = ([-down[1], down[0]], world.velocity(self.node));
        let speed_along = |axis: Vector| axis[0] * velocity[0] + axis[1] * velocity[1];
        let spring = |length: f64| wheel.stiffness * (wheel.rest_length - length) + wheel.damping * speed_along(down);
        self.push = length.map_or(0.0, spring).max(0.0);

        let wanted = if wheel.brake_frame.is_some_and(|frame| self.frames >= frame) { 0.0 } else { wheel.speed };
        let (lacking, grip) = (self.gain * (wanted - speed_along(forwards)), wheel.friction * self.push);
        let asked = self.steady_pull + PROPORTIONAL * lacking;
        if asked.abs() < grip {
            self.steady_pull += INTEGRAL * lacking;
        }
        let pull = asked.min(grip).max(-grip);
        self.frames += 1;
        world.set_force(self.node, [0, 1].map(|axis| pull * forwards[axis] - self.push * down[axis]))
    }
}
