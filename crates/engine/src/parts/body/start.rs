//! The motion with which a body and its nodes start.

use super::{Body, RunningBody, Tie};
use crate::error::{Error, Place};
use crate::kinds::ItemKind;
use crate::layout::{Freedom, Layout};
use crate::parts::{Definitions, Parts};
use glam::DVec2;
use std::collections::HashMap;

/// How far a node's starting velocity may be from its body's, as a share of the fastest. In a state that a coarse step gave,
/// it is off by (ωh)²/3. The first step takes the misfit out, as a plastic impact would.
const VELOCITY_TOLERANCE: f64 = 0.25;
/// The same for a body at rest, whose nodes keep the round-off of their positions ÷ the step; m/s.
const RESTING: f64 = 1e-5;

impl Body {
    /// Gives the installed bodies and their nodes one consistent motion. Those that state theirs go first.
    ///
    /// In a running world, the bodies in `moving` keep theirs. A new one may join nodes that move apart, as an impact.
    pub(crate) fn start_moving(
        definitions: &Definitions,
        parts: &Parts,
        Layout { freedoms, .. }: &mut Layout,
        moving: Option<&HashMap<u64, DVec2>>,
    ) -> Result<(), Error> {
        let is_new = |owner: u64| moving.is_none_or(|moving| !moving.contains_key(&owner));
        let all = || definitions.bodies.entries.iter().zip(&parts.bodies).filter(|(_, body)| is_new(body.owner));
        for (entry, body) in all().filter(|(entry, _)| entry.definition.states_motion()) {
            entry.definition.impose_motion(body, Place(ItemKind::Body, &entry.name), freedoms)?;
        }
        for (_, body) in all().filter(|(entry, _)| !entry.definition.states_motion()) {
            let old = Vec::from_iter(body.ties.iter().copied().filter(|tie| !is_new(freedoms[tie.node].owner)));
            if old.is_empty() { body.follow_nodes(freedoms) } else { body.follow_old_nodes(&old, freedoms) }
        }
        let mut checked = all().filter(|_| moving.is_none());
        checked.try_for_each(|(entry, body)| body.check_motion(Place(ItemKind::Body, &entry.name), freedoms))
    }

    fn states_motion(&self) -> bool {
        self.velocity.is_some() || self.spin.is_some()
    }

    fn impose_motion(&self, frame: &RunningBody, place: Place, freedoms: &mut [Freedom]) -> Result<(), Error> {
        let spin = place.finite("spin", self.spin.unwrap_or(0.0))?;
        let support = frame.points().find(|tie| freedoms[tie.node].is_supported());
        let (pivot, velocity) = match (self.velocity, support.or(frame.points().find(|tie| tie.node == frame.core))) {
            (Some(velocity), _) => (frame.centre, place.vector("velocity", velocity)?),
            (None, Some(tie)) => (tie.arm, freedoms[tie.node].velocity),
            (None, None) => (frame.centre, DVec2::ZERO),
        };
        let moving = |arm: DVec2| velocity + spin * (arm - pivot).perp();
        for Tie { node, arm, .. } in frame.points() {
            let node = &mut freedoms[node];
            if node.velocity == DVec2::ZERO {
                node.velocity = moving(arm) * node.free;
            }
        }
        if frame.is_core_a_node {
            refuse_misfit(&freedoms[frame.core], velocity, velocity.length(), place)?;
        } else {
            freedoms[frame.core].velocity = moving(DVec2::ZERO);
        }
        freedoms[frame.rotation].velocity.x = spin;
        Ok(())
    }
}

fn refuse_misfit(node: &Freedom, wanted: DVec2, fastest: f64, place: Place) -> Result<(), Error> {
    if node.velocity.distance(wanted) <= VELOCITY_TOLERANCE * fastest + RESTING {
        return Ok(());
    }
    let Freedom { name, velocity, .. } = node;
    Err(place.refuse(format!("it would start node `{name}` at {wanted:.4} m/s, but that node starts at {velocity:.4}")))
}

impl RunningBody {
    /// Takes the rigid motion that fits the nodes' velocities best.
    fn follow_nodes(&self, freedoms: &mut [Freedom]) {
        let Some(first) = self.ties.first() else { return };
        let (mut turning, mut spread) = (0.0, 0.0);
        for tie in &self.ties {
            let arm = tie.arm - first.arm;
            turning += arm.perp_dot(freedoms[tie.node].velocity - freedoms[first.node].velocity);
            spread += arm.length_squared();
        }
        let spin = if spread > 0.0 { turning / spread } else { 0.0 };
        freedoms[self.core].velocity = freedoms[first.node].velocity - spin * first.arm.perp();
        freedoms[self.rotation].velocity.x = spin;
    }

    /// For a body that joins a running world: takes the rigid motion that fits the nodes that were there, and gives it to
    /// its new nodes that state none.
    fn follow_old_nodes(&self, old: &[Tie], freedoms: &mut [Freedom]) {
        let mean = |of: &dyn Fn(&Tie) -> DVec2| old.iter().map(of).sum::<DVec2>() / old.len() as f64;
        let (middle, velocity) = (mean(&|tie| tie.arm), mean(&|tie| freedoms[tie.node].velocity));
        let turning: f64 = old.iter().map(|tie| (tie.arm - middle).perp_dot(freedoms[tie.node].velocity)).sum();
        let spread: f64 = old.iter().map(|tie| tie.arm.distance_squared(middle)).sum();
        let spin = if spread > 0.0 { turning / spread } else { 0.0 };
        let moving = |arm: DVec2| velocity + spin * (arm - middle).perp();
        (freedoms[self.core].velocity, freedoms[self.rotation].velocity.x) = (moving(DVec2::ZERO), spin);
        for tie in &self.ties {
            let node = &mut freedoms[tie.node];
            if node.velocity == DVec2::ZERO {
                node.velocity = moving(tie.arm) * node.free;
            }
        }
    }

    /// For a body that joins a running world: the mass that it lent to each node brings its own momentum there.
    pub fn share_motion(&self, freedoms: &mut [Freedom]) {
        let (velocity, spin) = (freedoms[self.core].velocity, freedoms[self.rotation].velocity.x);
        for &(node, share) in &self.loans {
            let Some(tie) = self.ties.iter().find(|tie| tie.node == node) else { continue };
            let node = &mut freedoms[node];
            node.velocity += share / node.mass * (velocity + spin * tie.arm.perp() - node.velocity) * node.free;
        }
    }

    fn check_motion(&self, place: Place, freedoms: &[Freedom]) -> Result<(), Error> {
        let (velocity, spin) = (freedoms[self.core].velocity, freedoms[self.rotation].velocity.x);
        let fastest = velocity.length() + spin.abs() * self.reach();
        let fits = |tie: &Tie| refuse_misfit(&freedoms[tie.node], velocity + spin * tie.arm.perp(), fastest, place);
        self.ties.iter().try_for_each(fits)
    }
}
