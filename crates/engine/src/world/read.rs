//! What a world can be asked.

use super::{Breakage, World};
use crate::ids::{ActuatorId, MemberId, NodeId, RigidJointId, ServoId, WheelId};
use crate::model::Model;
use crate::settings::Settings;
use crate::solver::SolverCounts;
use glam::DVec2;

/// Positions and velocities are those at the end of the last frame. Forces and torques are means over that frame,
/// and 0 before the first. A mean is the impulse ÷ the length of the frame, so the forces add up to the change in momentum.
impl World {
    /// The model that is running.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The settings that it runs with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// s.
    pub fn time(&self) -> f64 {
        self.frames as f64 / self.settings.frame_rate
    }

    /// With [`Settings::settle`], whether the model has come to rest under its full load.
    pub fn is_settled(&self) -> bool {
        self.settling.as_ref().is_some_and(|settling| settling.is_at_rest)
    }

    /// Everything that has broken under load, in order of time, and within a frame the most overloaded first.
    pub fn breakages(&self) -> &[Breakage] {
        &self.breakages
    }

    /// What the solver has done since the start.
    pub fn solver_counts(&self) -> SolverCounts {
        self.system.counts
    }

    /// m.
    pub fn position(&self, node: NodeId) -> [f64; 2] {
        (self.model.nodes()[node.0].built + self.displacements()[node.0]).into()
    }

    /// From the built position, m. It keeps digits that a difference of positions would lose.
    pub fn displacement(&self, node: NodeId) -> [f64; 2] {
        self.displacements()[self.model.freedom_of(node)].into()
    }

    /// m/s.
    pub fn velocity(&self, node: NodeId) -> [f64; 2] {
        self.system.motion.current.velocity[self.model.freedom_of(node)].into()
    }

    /// The force that is applied to a node now, without its weight, and with the gravity ramp; N.
    pub fn applied_force(&self, node: NodeId) -> [f64; 2] {
        self.system.loads.applied_force(self.model.freedom_of(node)).into()
    }

    /// The force of a node's support on it, N. Zero for a free node.
    pub fn reaction(&self, node: NodeId) -> [f64; 2] {
        let parts = &self.system.parts;
        let stops = parts.roller_stops.iter().filter(|stop| stop.node == node.0);
        let held = self.system.mean_reactions[self.model.freedom_of(node)] + self.bearing_reaction(node.0);
        stops.fold(held, |sum, stop| sum + stop.track * parts.mean_force(stop)).into()
    }

    /// The total normal force of the terrain on a node or its wheel, N. It is one of many that balance if the node
    /// [is jammed](Self::is_jammed).
    pub fn normal_force(&self, node: NodeId) -> f64 {
        self.system.contacts.mean_normal_forces[node.0]
    }

    /// The tension in a member, N. It is exactly 0 while a cable is slack, and from the frame after a member breaks.
    pub fn member_force(&self, member: MemberId) -> f64 {
        self.member_forces[member.0]
    }

    /// A member's force as a share of the limit that it would meet. It breaks at 1.
    pub fn member_utilization(&self, member: MemberId) -> f64 {
        let force = self.member_force(member);
        force.abs() / self.model.members[member.0].limits.against(force).1
    }

    /// Whether a member has broken or been cut.
    pub fn is_member_broken(&self, member: MemberId) -> bool {
        self.is_member_broken[member.0]
    }

    /// Counter-clockwise from the start, never wrapped; rad.
    pub fn wheel_angle(&self, wheel: WheelId) -> f64 {
        self.displacements()[self.system.parts.wheels[wheel.0].rotation].x
    }

    /// Counter-clockwise, rad/s.
    pub fn wheel_spin(&self, wheel: WheelId) -> f64 {
        self.system.motion.current.velocity[self.system.parts.wheels[wheel.0].rotation].x
    }

    /// The motor's torque on a wheel, counter-clockwise; N·m.
    pub fn wheel_torque(&self, wheel: WheelId) -> f64 {
        self.system.parts.mean_force(&self.system.parts.wheels[wheel.0]) + 0.0
    }

    /// From −1 to 1.
    pub fn wheel_throttle(&self, wheel: WheelId) -> f64 {
        self.system.parts.wheels[wheel.0].throttle
    }

    /// The second member's rotation against the first, from the built pose, never wrapped; rad.
    pub fn servo_angle(&self, servo: ServoId) -> f64 {
        self.system.parts.servos[servo.0].angle.history.current
    }

    /// The angle that a servo is moving to, rad.
    pub fn servo_target(&self, servo: ServoId) -> f64 {
        self.system.parts.servos[servo.0].target
    }

    /// On the second member, counter-clockwise; N·m.
    pub fn servo_torque(&self, servo: ServoId) -> f64 {
        self.system.parts.mean_force(&self.system.parts.servos[servo.0])
    }

    /// m.
    pub fn actuator_length(&self, actuator: ActuatorId) -> f64 {
        self.system.parts.actuators[actuator.0].span.vector(self.displacements()).length()
    }

    /// The length that an actuator is moving to, m.
    pub fn actuator_target(&self, actuator: ActuatorId) -> f64 {
        self.system.parts.actuators[actuator.0].target
    }

    /// The tension in an actuator, with that of its stops; N.
    pub fn actuator_force(&self, actuator: ActuatorId) -> f64 {
        0.0 - self.system.parts.mean_force(&self.system.parts.actuators[actuator.0])
    }

    /// On the second member, counter-clockwise; N·m.
    pub fn rigid_joint_moment(&self, joint: RigidJointId) -> f64 {
        self.system.parts.mean_force(&self.system.parts.rigid_joints[joint.0])
    }

    /// Whether a rigid joint has broken, or lost one of its members.
    pub fn is_rigid_joint_broken(&self, joint: RigidJointId) -> bool {
        self.system.parts.rigid_joints[joint.0].is_broken
    }

    /// Kinetic energy + gravitational energy from y = 0, under full gravity, + the elastic energy of members and hinges; J.
    pub fn energy(&self) -> f64 {
        self.kinetic_and_elastic_energy() + self.weighed_heights(|energy| energy)
    }

    pub(super) fn kinetic_and_elastic_energy(&self) -> f64 {
        self.system.kinetic_energy() + self.stepper.bar_energy(&self.system) + self.system.parts.stored_energy()
    }

    /// The sum of a function of each point's gravitational energy, J.
    pub(super) fn weighed_heights(&self, of: impl Fn(f64) -> f64) -> f64 {
        let points = self.model.freedoms.iter().zip(self.displacements()).filter(|(point, _)| !point.is_rotation);
        points.map(|(point, moved)| of(self.model.environment.gravity * point.mass * (point.built.y + moved.y))).sum()
    }

    /// kg·m/s.
    pub fn momentum(&self) -> [f64; 2] {
        let all = self.model.freedoms.iter().zip(&self.system.motion.current.velocity);
        all.filter(|(point, _)| !point.is_rotation)
            .map(|(point, velocity)| point.mass * *velocity)
            .sum::<DVec2>()
            .into()
    }

    /// About the origin, counter-clockwise; kg·m²/s.
    pub fn angular_momentum(&self) -> f64 {
        let state = self.displacements().iter().zip(&self.system.motion.current.velocity);
        let each = self.model.freedoms.iter().zip(state).map(|(freedom, (moved, velocity))| {
            freedom.mass * if freedom.is_rotation { velocity.x } else { (freedom.built + *moved).perp_dot(*velocity) }
        });
        each.sum()
    }

    /// The distance along a ray to the first surface of the terrain that faces it, m.
    pub fn cast_ray(&self, origin: [f64; 2], direction: [f64; 2]) -> Option<f64> {
        self.system.contacts.terrain.cast_ray(origin.into(), DVec2::from(direction).try_normalize()?)
    }

    /// A digest of every position, velocity and breakage. Runs that give the same bits give the same hash.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        let state = &self.system.motion.current;
        for value in state.displacement.iter().chain(&state.velocity).flat_map(DVec2::to_array) {
            hasher.update(&value.to_le_bytes());
        }
        let joints = self.system.parts.rigid_joints.iter().map(|joint| joint.is_broken);
        for is_broken in self.is_member_broken.iter().copied().chain(joints) {
            hasher.update(&[u8::from(is_broken)]);
        }
        hasher.digest()
    }

    fn displacements(&self) -> &[DVec2] {
        &self.system.motion.current.displacement
    }
}
