//! The tables of a machine's parts.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{At, Flag, Name, Number, OrTable, Pair, Scalar};

/// A disc on a node.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct WheelTable {
    /// The id of its axle's node.
    pub node: Name,
    /// Its radius (m); 32.5 mm by default with the "tt" motor.
    pub radius: Option<Number>,
    /// Its mass with the motor (kg); 50 g by default with the "tt" motor.
    pub mass: Option<Number>,
    /// Its moment of inertia (kg·m²); a uniform disc's by default.
    pub inertia: Option<Number>,
    /// The coefficients [static, kinetic] against terrain; [0.9, 0.75] by default.
    pub friction: Option<Pair>,
    /// Its counter-clockwise spin at t = 0 (rad/s).
    pub spin: Option<Number>,
    /// "tt", "none", or a motor's constants. Without it the wheel is free.
    pub motor: Option<At<OrTable<Scalar, MotorTable>>>,
    /// From -1 to 1. Positive turns clockwise, which drives towards +x, and 0 brakes.
    pub throttle: Option<Number>,
    /// The member or body that takes the motor's reaction. On a pinned node the ground can take it.
    pub mount: Option<Name>,
}

/// A DC motor: torque = stall_torque * (throttle - speed / no_load_speed).
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MotorTable {
    /// Its torque at rest and full throttle (N·m).
    pub stall_torque: Number,
    /// Its speed without load (rad/s).
    pub no_load_speed: Number,
    /// Holds throttle * no_load_speed instead, with up to stall_torque either way.
    pub governed: Option<Flag>,
}

/// Sets the second member's rotation against the first, from the built pose.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct ServoTable {
    /// The id of the node where the members meet.
    pub node: Name,
    /// The ids of the base member and the driven member.
    pub members: Pair,
    /// "micro" or "standard". Without it, give stall_torque and top_speed.
    #[schemars(extend("examples" = ["micro", "standard"]))]
    pub model: Option<Name>,
    /// Its largest torque (N·m).
    pub stall_torque: Option<Number>,
    /// Its speed without load (rad/s).
    pub top_speed: Option<Number>,
    /// Its mass (kg); the model's, or else 0, by default.
    pub mass: Option<Number>,
    /// The limits [low, high] of its target; ±90° by default.
    pub range: Option<Pair>,
    /// The angle to move to (rad); 0 by default.
    pub target: Option<Number>,
    pub pid: Option<PidTable>,
}

/// The user's own gains, with no planning of the set point.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { p = 30, i = 0, d = 0.7 }")]
pub struct PidTable {
    /// The torque per angle of error: stall torque ÷ proportional band (N·m/rad).
    #[serde(alias = "P")]
    pub p: Number,
    /// This times the error's integral is added to the set point (1/s); 0 by default.
    #[serde(alias = "I")]
    pub i: Option<Number>,
    /// The damping ratio; 0 by default.
    #[serde(alias = "D")]
    pub d: Option<Number>,
}

/// A member that changes its length.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct ActuatorTable {
    /// The ids of its two ends.
    pub nodes: Pair,
    /// The length to move to (m); the built length by default.
    pub target: Option<Number>,
    /// The force beyond which it is driven back; 50 N by default.
    pub max_force: Option<Number>,
    /// Its speed; 25 mm/s by default.
    pub top_speed: Option<Number>,
    /// Its travel each way, as a fraction of the built length; 25 % by default.
    pub stroke: Option<Number>,
    /// Its mass, shared by its ends; 60 g by default.
    pub mass: Option<Number>,
}

/// Holds the angle between two members, up to their bending limit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct RigidJointTable {
    /// The id of the node where the members meet.
    pub node: Name,
    /// The ids of the two members.
    pub members: Pair,
}
