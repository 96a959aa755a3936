//! Two axles that a frame holds apart, for gears and escapements.
//!
//! A part between them measures each body's turn against the frame, so it works however the frame moves.

use super::Site;
use crate::error::Error;
use crate::ids::{BodyId, Key, NodeId};
use crate::rows::{Gradient, Row};
use glam::DVec2;

/// Where a gear, an escape wheel or an anchor turns, and what turns with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Arbor {
    /// Its axis.
    pub node: NodeId,
    /// The body that it is part of, which carries `node`. `None` is fixed to the ground, and needs a pin at `node`.
    pub body: Option<BodyId>,
}

impl Arbor {
    /// Part of a body, which turns about a node.
    pub fn new(node: NodeId, body: BodyId) -> Self {
        Self { node, body: Some(body) }
    }

    /// Fixed to the ground at a pin, as the ring or the sun of a planetary train may be.
    pub fn fixed(node: NodeId) -> Self {
        Self { node, body: None }
    }

    pub(super) fn references(self) -> impl Iterator<Item = Key> {
        self.body.map(|body| body.0).into_iter().chain([self.node.0])
    }

    fn rotation(&self, site: &Site) -> Result<Option<usize>, Error> {
        let node = site.index(self.node)?;
        let Some(body) = self.body else {
            let axle = &site.layout.freedoms[node];
            let fault = || site.place.refuse(format!("it needs a body, or a pin, at node `{}`", axle.name));
            return if axle.is_fixed() { Ok(None) } else { Err(fault()) };
        };
        site.rotation_at(body, node).map(Some)
    }
}

/// A checked pair of arbors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArborPair {
    pub axles: [usize; 2],
    /// Those of the two arbors and of the frame. `None` is the ground.
    rotations: [Option<usize>; 3],
    /// The arbors' angles against the frame at the part's birth.
    born: [f64; 2],
}

impl ArborPair {
    /// The frame is the ground if both axles are pinned, and otherwise a third body that carries both.
    pub(super) fn new(arbors: [Arbor; 2], site: &Site) -> Result<Self, Error> {
        let turning = [arbors[0].rotation(site)?, arbors[1].rotation(site)?];
        if turning[0] == turning[1] {
            return Err(site.place.refuse("its two sides are one piece, so neither can turn the other"));
        }
        let axles = [site.index(arbors[0].node)?, site.index(arbors[1].node)?];
        let mut frame = None;
        if !axles.iter().all(|&axle| site.layout.freedoms[axle].is_fixed()) {
            let mut others = site.parts.bodies.iter().filter(|body| !turning.contains(&Some(body.rotation)));
            let carrier = others.find(|body| axles.iter().all(|&axle| body.nodes().any(|node| node == axle)));
            let [first, second] = axles.map(|axle| &site.layout.freedoms[axle].name);
            let fault =
                || format!("nothing holds axles `{first}` and `{second}`: pin both, or put both on a carrier body");
            frame = Some(carrier.ok_or_else(|| site.place.refuse(fault()))?.rotation);
        }
        let born = turning.map(|rotation| site.angle(rotation) - site.angle(frame));
        Ok(Self { axles, rotations: [turning[0], turning[1], frame], born })
    }

    pub fn is_on_ground(&self) -> bool {
        self.rotations[2].is_none()
    }

    pub(super) fn row(&self, kind: fn(&[usize]) -> Row) -> Row {
        kind(&self.rotations.into_iter().flatten().collect::<Vec<_>>())
    }

    /// Each arbor's value less the frame's. From velocities, those are the spins.
    pub fn relative(&self, values: &[DVec2]) -> [f64; 2] {
        let [first, second, frame] = self.rotations.map(|rotation| rotation.map_or(0.0, |rotation| values[rotation].x));
        [first - frame, second - frame]
    }

    /// Each arbor's turn against the frame since the part's birth, rad.
    pub fn angles(&self, displacements: &[DVec2]) -> [f64; 2] {
        let [first, second] = self.relative(displacements);
        [first - self.born[0], second - self.born[1]]
    }

    /// The gradient of a weighted sum of the two [`angles`](Self::angles).
    pub(super) fn gradient(&self, [first, second]: [f64; 2]) -> Gradient {
        let weights = self.rotations.into_iter().zip([first, second, -first - second]);
        let mut present = weights.filter_map(|(rotation, weight)| rotation.map(|_| weight * DVec2::X));
        std::array::from_fn(|_| present.next().unwrap_or_default())
    }
}
