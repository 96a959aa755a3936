//! The tables of powertrains, air drag, gears and escapements.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{At, Flag, List, Name, Number, Pair};

/// An engine and a gearbox that drive a wheel, and react on its `mount`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct PowertrainTable {
    /// The id of the wheel, which has no motor.
    pub wheel: Name,
    /// The engine's largest torque (N·m).
    pub peak_torque: Number,
    /// Pairs of [engine speed, share of the peak torque], each holding up to the next. The first speed is idle.
    pub curve: Vec<Pair>,
    /// The engine speed from which it stops driving (rad/s).
    pub speed_limit: Number,
    /// The engine's torque against its motion with the throttle closed (N·m); 0 by default.
    pub braking: Option<Number>,
    /// The pedal, from 0 to 1.
    pub throttle: Option<Number>,
    /// The time constant with which the engine follows the pedal (s); 0 by default.
    pub throttle_lag: Option<Number>,
    /// Whether the forward gears drive towards -x.
    pub faces_left: Option<Flag>,
    /// The forward ratios, from first upwards.
    pub gears: At<List>,
    /// The size of the reverse ratio. Without it there is no reverse.
    pub reverse: Option<Number>,
    /// Multiplies every ratio; 1 by default.
    pub final_drive: Option<Number>,
    /// The share of the engine's torque that reaches the wheel; 1 by default.
    pub efficiency: Option<Number>,
    /// The engine speed from which it shifts up: one for all gears, or one for each but the top (rad/s).
    pub shift_up: Option<At<List>>,
    /// The engine speed under which it shifts down: one for all gears, or one for each from second (rad/s).
    pub shift_down: Option<At<List>>,
    /// The road speed from which the engine stops driving, or "none": one for all gears, or one for each (m/s).
    pub speed_cap: Option<At<List>>,
    /// The least time from a shift to an automatic one; 1 s by default.
    pub automatic_interval: Option<Number>,
    /// The least time from a shift to a manual one; 0.3 s by default.
    pub manual_interval: Option<Number>,
    /// The gear at t = 0: a number, "neutral" or "reverse"; first by default.
    pub gear: Option<Name>,
    /// Whether it shifts by its table; by default, if it has one and starts in a forward gear.
    pub automatic: Option<Flag>,
}

/// A force of density * coefficient * area * speed² / 2 against a node's velocity.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct AirDragTable {
    /// The id of the node at which it acts.
    pub node: Name,
    /// The drag coefficient.
    pub coefficient: Number,
    /// The frontal area (m²).
    pub area: Number,
    /// The density of the air; 1.2 kg/m³ by default.
    pub density: Option<Number>,
}

/// A spur gear on a body, whose mass and inertia it has.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct GearTable {
    /// The id of its body. Without it, the gear is fixed to the ground at a pinned `node`.
    pub body: Option<Name>,
    /// The id of its axle; the body's first node by default.
    pub node: Option<Name>,
    /// How many teeth it has.
    pub teeth: Number,
    /// Its pitch diameter over its teeth (m). Write a unit, as in "0.5 mm".
    pub module: Number,
    /// Whether it is a ring, with its teeth on the inside.
    pub internal: Option<Flag>,
}

/// Two gears in mesh. Both axles are pinned, or both are nodes of a third body.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct MeshTable {
    /// The ids of the gears, in either order.
    pub gears: Pair,
    /// The whole play along the pitch circle (m); 0 by default.
    pub backlash: Option<Number>,
}

/// A deadbeat escapement between two bodies, each of which turns about its first node.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct EscapementTable {
    /// The id of the escape wheel's body.
    pub wheel: Name,
    /// The id of the body that has the pallets: the pendulum or the balance.
    pub anchor: Name,
    /// How many teeth the wheel has.
    pub teeth: Number,
    /// The anchor's turn while a tooth slides along an impulse face (rad).
    pub lift: Number,
    /// The anchor's turn from where a tooth lands on a dead face to where that face ends (rad).
    pub lock: Number,
    /// The wheel's free turn from one pallet to the other (rad).
    pub drop: Number,
    /// How far the anchor is built from the middle of its swing, counter-clockwise (rad); 0 by default.
    pub anchor_angle: Option<Number>,
    /// Whether the wheel is driven clockwise; true by default.
    pub clockwise: Option<Flag>,
}
