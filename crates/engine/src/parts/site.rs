//! What a definition sees while it installs itself.
//!
//! A part takes its lengths and angles from the pose in which it was added: its *birth*. For a part of the first model
//! that is the built pose. One that joined a running world keeps a record of it, and is installed the same ever after.

use super::{Definitions, Handle, Parts};
use crate::error::{Error, Place};
use crate::ids::{BodyId, NodeId};
use crate::layout::{Freedom, Layout, Span};
use glam::DVec2;

/// Where one freedom was at a birth.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Placement {
    pub owner: u64,
    pub is_rotation: bool,
    pub position: [f64; 2],
    pub displacement: [f64; 2],
}

impl Placement {
    fn of<'a>(birth: &'a [Self], freedom: &Freedom) -> Option<&'a Self> {
        birth.iter().find(|it| (it.owner, it.is_rotation) == (freedom.owner, freedom.is_rotation))
    }

    /// Of a freedom at a birth, m.
    pub(super) fn position(birth: &[Self], freedom: &Freedom) -> DVec2 {
        Self::of(birth, freedom).map_or(freedom.built, |placement| placement.position.into())
    }
}

pub(crate) struct Site<'a, 'b> {
    pub definitions: &'a Definitions,
    pub layout: &'b mut Layout,
    /// Those that are installed so far.
    pub parts: &'b mut Parts,
    pub place: Place<'a>,
    /// The stamp of the part's handle.
    pub owner: u64,
    pub birth: &'a [Placement],
}

impl Site<'_, '_> {
    /// The place of something that the part joins. For a node, that is its freedom.
    pub fn index<H: Handle>(&self, handle: H) -> Result<usize, Error> {
        let fault = || format!("its {} is from another model, or has been removed", H::KIND.words());
        self.definitions.position(handle).ok_or_else(|| self.place.refuse(fault()))
    }

    pub fn name(&self, freedom: usize) -> &str {
        &self.layout.freedoms[freedom].name
    }

    /// At the part's birth, m.
    pub fn position(&self, freedom: usize) -> DVec2 {
        Placement::position(self.birth, &self.layout.freedoms[freedom])
    }

    /// At the part's birth; m, or rad along x for a rotation.
    pub fn displacement(&self, freedom: usize) -> DVec2 {
        Placement::of(self.birth, &self.layout.freedoms[freedom]).map_or(DVec2::ZERO, |it| it.displacement.into())
    }

    /// The angle of a rotation at the part's birth, or 0 for the ground; rad.
    pub fn angle(&self, rotation: Option<usize>) -> f64 {
        rotation.map_or(0.0, |rotation| self.displacement(rotation).x)
    }

    /// From the first freedom to the second at the part's birth, m.
    pub fn between(&self, [first, second]: [usize; 2]) -> DVec2 {
        self.position(second) - self.position(first)
    }

    /// The line between two different nodes that are apart at the part's birth.
    pub fn span(&self, [first, second]: [NodeId; 2]) -> Result<Span, Error> {
        let ends = [self.index(first)?, self.index(second)?];
        if ends[0] == ends[1] {
            return Err(self.place.refuse(format!("it joins node `{}` to itself", self.name(ends[0]))));
        }
        self.place.positive("its length", self.between(ends).length())?;
        Ok(Span { ends, built: self.between(ends) - (self.displacement(ends[1]) - self.displacement(ends[0])) })
    }

    /// The rotation of a body that must carry a node.
    pub fn rotation_at(&self, body: BodyId, node: usize) -> Result<usize, Error> {
        let body = &self.parts.bodies[self.index(body)?];
        if body.nodes().any(|carried| carried == node) {
            return Ok(body.rotation);
        }
        let [body, node] = [body.rotation, node].map(|freedom| self.name(freedom));
        Err(self.place.refuse(format!("body `{body}` does not carry node `{node}`")))
    }

    /// Adds a free point at rest, and returns its freedom.
    pub fn add_point(&mut self, built: DVec2, mass: f64) -> usize {
        self.layout.freedoms.push(Freedom::point(self.place, self.owner, built, mass));
        self.layout.freedoms.len() - 1
    }

    /// Adds a rotation that starts at zero, and returns its freedom.
    pub fn add_rotation(&mut self, inertia: f64, spin: f64) -> usize {
        let rotation = self.add_point(DVec2::ZERO, inertia);
        let freedom = &mut self.layout.freedoms[rotation];
        (freedom.is_rotation, freedom.velocity, freedom.free) = (true, spin * DVec2::X, DVec2::X);
        rotation
    }
}
