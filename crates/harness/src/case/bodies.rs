//! The checked model's rigid bodies, hinges and ray-cast wheels.

use super::Span;
use super::model::{Model, Vector};

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub id: String,
    /// At least one.
    pub nodes: Vec<usize>,
    pub mass: f64,
    /// About its centre. If not given, it is a uniform rod between its two nodes.
    pub inertia: Option<f64>,
    /// The mean of its nodes if not given.
    pub centre: Option<Vector>,
    /// At t = 0. If neither this nor the spin is given, it moves as its nodes do.
    pub velocity: Option<Vector>,
    pub spin: Option<f64>,
    /// For drawing. It may be empty.
    pub outline: Vec<Vector>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HingeMotor {
    Torque(f64),
    Speed { speed: f64, max_torque: f64 },
}

#[derive(Clone, Debug, Default)]
pub struct Hinge {
    pub id: String,
    pub node: usize,
    pub body: usize,
    /// The ground if not given.
    pub base: Option<usize>,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<HingeMotor>,
    pub stiffness: f64,
    pub rest_angle: f64,
    pub damping: f64,
    pub span: Span,
}

/// A spring along a ray from a body's node. The harness applies its forces; the engine knows nothing of it.
#[derive(Clone, Debug, Default)]
pub struct RayWheel {
    pub id: String,
    pub node: usize,
    pub body: usize,
    /// The ray's unit direction, as built.
    pub down: Vector,
    pub rest_length: f64,
    pub stiffness: f64,
    pub damping: f64,
    /// A quarter turn counter-clockwise from `down` is forwards.
    pub speed: f64,
    pub friction: f64,
    /// The number of frames before its speed becomes 0.
    pub brake_frame: Option<usize>,
    pub span: Span,
}

impl HingeMotor {
    /// The torque or the speed that it is set to.
    pub fn setting(&mut self) -> &mut f64 {
        match self {
            Self::Torque(value) | Self::Speed { speed: value, .. } => value,
        }
    }
}

impl Model {
    /// A body's centre of mass, as built.
    pub fn centre(&self, body: &Body) -> Vector {
        let sum = |axis: usize| body.nodes.iter().map(|&node| self.nodes[node].at[axis]).sum::<f64>();
        body.centre.unwrap_or_else(|| [0, 1].map(|axis| sum(axis) / body.nodes.len() as f64))
    }
}
