//! Point masses, their supports and their friction.

use crate::error::{Error, Place};
use glam::{DVec2, dvec2};

/// How the ground holds a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Support {
    /// Fixed in both directions.
    Pin,
    /// Slides along x.
    RollerX,
    /// Slides along y.
    RollerY,
}

/// Coulomb friction against the terrain. The kinetic coefficient applies above 1 mm/s of slip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Friction {
    /// The coefficient while sticking.
    pub sticking: f64,
    /// The coefficient while sliding. At most `sticking`.
    pub sliding: f64,
}

impl Friction {
    /// From the static and the kinetic coefficient.
    pub fn new(sticking: f64, sliding: f64) -> Self {
        Self { sticking, sliding }
    }

    pub(crate) fn check(self, place: Place) -> Result<Self, Error> {
        place.non_negative("static friction", self.sticking)?;
        place.non_negative("kinetic friction", self.sliding)?;
        place.require(self.sliding <= self.sticking, "kinetic friction", "at most static friction", self.sliding)?;
        Ok(self)
    }
}

/// A point mass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// m.
    pub position: [f64; 2],
    /// At the start, m/s.
    pub velocity: [f64; 2],
    /// Added to the hub, the node's parts and half of each attached member; kg.
    pub mass: f64,
    /// N.
    pub force: [f64; 2],
    /// Default: none.
    pub support: Option<Support>,
    /// Default: 0.5 static, 0.4 kinetic.
    pub friction: Friction,
}

impl Node {
    /// A free node at rest, with no mass of its own.
    pub fn at(position: [f64; 2]) -> Self {
        let friction = Friction::new(0.5, 0.4);
        Self { position, velocity: [0.0; 2], mass: 0.0, force: [0.0; 2], support: None, friction }
    }

    /// The same node on a support.
    pub fn supported(self, support: Support) -> Self {
        Self { support: Some(support), ..self }
    }

    /// The same node with a mass of its own, kg.
    pub fn with_mass(self, mass: f64) -> Self {
        Self { mass, ..self }
    }

    /// 1 along each axis where the node can move, and 0 where it is held.
    pub(super) fn free_axes(&self) -> DVec2 {
        match self.support {
            None => DVec2::ONE,
            Some(Support::Pin) => DVec2::ZERO,
            Some(Support::RollerX) => dvec2(1.0, 0.0),
            Some(Support::RollerY) => dvec2(0.0, 1.0),
        }
    }
}
