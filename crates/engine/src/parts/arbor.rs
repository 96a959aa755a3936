//! Two axles that a frame holds apart, for gears and escapements.
//!
//! A part between them measures each body's turn against the frame, so it works however the frame moves.

use crate::error::{Error, Place};
use crate::ids::{BodyId, NodeId};
use crate::model::Model;
use crate::rows::Row;
use glam::DVec2;

/// Where a gear, an escape wheel or an anchor turns, and what turns with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    fn rotation(&self, place: Place, model: &Model) -> Result<Option<usize>, Error> {
        let node = model.node(self.node, place)?;
        let Some(body) = self.body else {
            let axle = &model.freedoms[node];
            let fault = || place.refuse(format!("it needs a body, or a pin, at node `{}`", axle.name));
            return if axle.is_fixed() { Ok(None) } else { Err(fault()) };
        };
        model.rotation_at(body, node, place).map(Some)
    }
}

/// A checked pair of arbors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArborPair {
    pub axles: [usize; 2],
    /// Those of the two arbors and of the frame. `None` is the ground.
    rotations: [Option<usize>; 3],
}

impl ArborPair {
    /// The frame is the ground if both axles are pinned, and otherwise a third body that carries both.
    pub(super) fn new(arbors: [Arbor; 2], place: Place, model: &Model) -> Result<Self, Error> {
        let turning = [arbors[0].rotation(place, model)?, arbors[1].rotation(place, model)?];
        if turning[0] == turning[1] {
            return Err(place.refuse("its two sides are one piece, so neither can turn the other"));
        }
        let axles = arbors.map(|arbor| arbor.node.0);
        let mut frame = None;
        if !axles.iter().all(|&axle| model.freedoms[axle].is_fixed()) {
            let mut others = model.parts.bodies.iter().filter(|body| !turning.contains(&Some(body.rotation)));
            let carrier = others.find(|body| axles.iter().all(|&axle| body.nodes().any(|node| node == axle)));
            let [first, second] = axles.map(|axle| &model.freedoms[axle].name);
            let fault =
                || format!("nothing holds axles `{first}` and `{second}`: pin both, or put both on a carrier body");
            frame = Some(carrier.ok_or_else(|| place.refuse(fault()))?.rotation);
        }
        Ok(Self { axles, rotations: [turning[0], turning[1], frame] })
    }

    pub fn is_on_ground(&self) -> bool {
        self.rotations[2].is_none()
    }

    /// From the first axle to the second, as built.
    pub fn line_of_centres(&self, model: &Model) -> DVec2 {
        model.freedoms[self.axles[1]].built - model.freedoms[self.axles[0]].built
    }

    pub(super) fn row(&self, kind: fn(&[usize]) -> Row) -> Row {
        kind(&self.rotations.into_iter().flatten().collect::<Vec<_>>())
    }

    /// Each arbor's value less the frame's: the angles from displacements, or the spins from velocities.
    pub fn relative(&self, values: &[DVec2]) -> [f64; 2] {
        let [first, second, frame] = self.rotations.map(|rotation| rotation.map_or(0.0, |rotation| values[rotation].x));
        [first - frame, second - frame]
    }

    /// The gradient of a weighted sum of the two [`relative`](Self::relative) angles.
    pub(super) fn gradient(&self, [first, second]: [f64; 2]) -> [DVec2; 3] {
        let weights = self.rotations.into_iter().zip([first, second, -first - second]);
        let mut present = weights.filter_map(|(rotation, weight)| rotation.map(|_| weight * DVec2::X));
        std::array::from_fn(|_| present.next().unwrap_or_default())
    }
}
