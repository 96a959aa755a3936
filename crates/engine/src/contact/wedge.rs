//! Contacts that friction locks against each other.
//!
//! A disc that sticks to two surfaces at once can be squeezed between them by any force, with friction holding it in.
//! Rigid rows would keep whatever squeeze the last impact left, which depends on the step. A squeeze is in balance by
//! itself, so it is taken out of the solved forces, which changes no motion: the disc has the least friction that holds it.

use super::Shapes;
use super::touch::Touch;
use crate::layout::Layout;
use crate::rows::{Motion, Piece, Row};

/// Surfaces, or a surface and the line between two contacts, are parallel within this; rad.
const LEAST_LEAN: f64 = 1e-6;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Wedges {
    /// For each node, a contact at which it sticks. All are `None` between calls.
    stuck_at: Vec<Option<usize>>,
}

/// Each contact at which a node sticks, with that node.
fn stuck<'a>(touches: &'a [Touch], rows: &'a [[Row; 2]]) -> impl Iterator<Item = (usize, usize)> + Clone {
    let nodes = touches.iter().enumerate().filter_map(|(index, touch)| Some((index, touch.node()?)));
    nodes.filter(|&(index, _)| sticks(&rows[index]))
}

fn sticks([normal, friction]: &[Row; 2]) -> bool {
    normal.piece == Piece::Free && friction.piece == Piece::Free
}

/// Takes two contacts of one disc as near as their cones allow to the friction that only holds its turning, if it turns.
fn unsqueeze(pair: [&mut [Row; 2]; 2], turns: bool) {
    let [normals, frictions] = [0, 1].map(|row| [0, 1].map(|contact| pair[contact][row].net_force()));
    let [first, second] = [0, 1].map(|contact| pair[contact][0].gradient[0]);
    let opening = first.perp_dot(second);
    if opening.abs() < LEAST_LEAN {
        return;
    }
    let kept = if turns { frictions[0].midpoint(frictions[1]) } else { 0.0 };
    let friction_changes = frictions.map(|friction| kept - friction);
    // The normal forces take over what friction gives up.
    let given_up = -(friction_changes[0] * first + friction_changes[1] * second).perp();
    let normal_changes = [given_up.perp_dot(second) / opening, first.perp_dot(given_up) / opening];
    let mut share = 1.0_f64;
    for (contact, side) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        let coefficient = pair[contact][1].coefficient;
        let room = coefficient * normals[contact] + side * frictions[contact];
        let shrinking = -(coefficient * normal_changes[contact] + side * friction_changes[contact]);
        if shrinking > 0.0 {
            share = share.min(room.max(0.0) / shrinking);
        }
    }
    for (contact, [normal, friction]) in pair.into_iter().enumerate() {
        normal.force += share * normal_changes[contact];
        friction.force += share * friction_changes[contact];
    }
}

impl Wedges {
    pub fn new(layout: &Layout) -> Self {
        Self { stuck_at: vec![None; layout.nodes().len()] }
    }

    /// Leaves a wedged disc only the friction that holds its turning.
    pub fn ease(&mut self, touches: &[Touch], shapes: &Shapes, rows: &mut [[Row; 2]]) {
        for (index, touch) in touches.iter().enumerate() {
            let Some(node) = touch.node().filter(|_| sticks(&rows[index])) else { continue };
            if let Some(other) = self.stuck_at[node].replace(index) {
                let pair = rows.get_disjoint_mut([index, other]).expect("the contacts differ");
                unsqueeze(pair, shapes.colliders[node].rotation.is_some());
            }
        }
        touches.iter().filter_map(Touch::node).for_each(|node| self.stuck_at[node] = None);
    }

    /// Visits each node that sticks at two places, or that is one of two at which a rigid body is squeezed.
    pub fn visit_jammed(
        touches: &[Touch],
        shapes: &Shapes,
        motion: &Motion,
        rows: &[[Row; 2]],
        mut visit: impl FnMut(usize),
    ) {
        let group =
            |node: usize| shapes.colliders[node].rigid_group.filter(|_| shapes.colliders[node].rotation.is_none());
        let position = |node: usize| shapes.built[node] + motion.current.displacement[node];
        for (index, node) in stuck(touches, rows) {
            let is_squeezed_by = |(other_index, other): (usize, usize)| {
                if other == node {
                    return other_index != index;
                }
                let lean = || (position(other) - position(node)).normalize_or_zero().dot(rows[index][0].gradient[0]);
                group(node).is_some() && group(node) == group(other) && lean().abs() > LEAST_LEAN
            };
            if stuck(touches, rows).any(is_squeezed_by) {
                visit(node);
            }
        }
    }
}
