//! The tables of rigid bodies, their hinges, and the baseline's ray-cast wheels.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{At, List, Name, Number, Pair};

/// A rigid body that carries nodes. Bodies that share a node turn freely about it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct BodyTable {
    /// The ids of the nodes that move with it.
    pub nodes: At<List>,
    /// Its mass (kg).
    pub mass: Number,
    /// Its moment of inertia about its centre (kg·m²); with two nodes, a uniform rod's by default.
    pub inertia: Option<Number>,
    /// Its centre of mass [x, y] (m); the mean of its nodes by default.
    pub centre: Option<Pair>,
    /// Its centre's velocity [vx, vy] at t = 0 (m/s). Without this and `spin`, it moves as its nodes do.
    pub velocity: Option<Pair>,
    /// Its counter-clockwise spin at t = 0 (rad/s).
    pub spin: Option<Number>,
    /// The corners [x, y] with which it is drawn (m). They touch nothing.
    #[serde(default)]
    pub outline: Vec<Pair>,
}

/// Limits, a motor, a spring and a damper on a body's rotation against its base, from the built pose.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct HingeTable {
    /// The id of the node that both bodies carry.
    pub node: Name,
    /// The id of the body that turns.
    pub body: Name,
    /// The id of the body that takes the reaction. Without it the ground does, and the node needs a support.
    pub base: Option<Name>,
    /// Hard stops [low, high] on either side of 0 (rad).
    pub limits: Option<Pair>,
    /// A motor's constant, counter-clockwise torque (N·m).
    pub torque: Option<Number>,
    /// The counter-clockwise speed that a motor holds instead (rad/s). It needs `max_torque`.
    pub speed: Option<Number>,
    /// The most torque with which `speed` is held (N·m).
    pub max_torque: Option<Number>,
    /// Its spring's stiffness (N·m/rad).
    pub stiffness: Option<Number>,
    /// The angle at which the spring carries nothing (rad); 0 by default.
    pub rest_angle: Option<Number>,
    /// Its damper's torque per speed (N·m·s/rad).
    pub damping: Option<Number>,
}

/// A baseline for a wheel: a spring along a ray, with no rim.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct RayWheelTable {
    /// The id of the node from which the ray points down.
    pub node: Name,
    /// The id of the body that carries the node, and turns the ray.
    pub body: Name,
    /// The ray's length, at which the spring carries nothing (m).
    pub rest_length: Number,
    /// The spring's stiffness (N/m).
    pub stiffness: Number,
    /// The damper's force per speed (N·s/m).
    pub damping: Number,
    /// The speed towards +x that it drives at (m/s).
    pub speed: Number,
    /// Its traction is at most this times its spring's force.
    pub friction: Number,
    /// The time at which it starts to brake (s); never by default.
    pub brake_at: Option<Number>,
}
