//! The pairs that are close enough to touch, listed again only when something has moved far enough to matter.
//! The list only saves work: the contacts that are found do not depend on its margin.

use super::Shapes;
use super::boxes::Bounds;
use super::terrain::Terrain;
use crate::layout::Layout;
use crate::rows::Motion;
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Nearby {
    /// (node, face), in ascending order.
    pub nodes: Vec<(usize, usize)>,
    /// (member, corner).
    pub members: Vec<(usize, usize)>,
    /// The nodes' displacements when the lists were made, and how far along an axis each may move from there.
    anchors: Vec<DVec2>,
    margin: f64,
    least_margin: f64,
}

impl Nearby {
    pub fn new(layout: &Layout) -> Self {
        let (nodes, least_margin) = (layout.nodes().len(), 0.25 * layout.length_scale());
        let room = || Vec::with_capacity(4 * nodes + 64);
        Self { nodes: room(), members: room(), anchors: vec![DVec2::ZERO; nodes], margin: -1.0, least_margin }
    }

    /// Makes the lists cover the way from the current state to the trial one.
    pub fn update(&mut self, terrain: &Terrain, shapes: &Shapes, motion: &Motion) {
        if self.furthest_from_anchor(&motion.trial.displacement) <= self.margin {
            return;
        }
        let count = self.anchors.len();
        self.anchors.copy_from_slice(&motion.current.displacement[..count]);
        self.margin = self.least_margin.max(2.0 * self.furthest_from_anchor(&motion.trial.displacement));
        let position = |node: usize| shapes.built[node] + self.anchors[node];
        self.nodes.clear();
        for node in (0..count).filter(|&node| shapes.free[node] != DVec2::ZERO && !shapes.colliders[node].is_covered) {
            let bounds =
                Bounds::around(position(node), position(node)).grown(self.margin + shapes.colliders[node].radius);
            terrain.faces_near(bounds, |face| self.nodes.push((node, face)));
        }
        self.members.clear();
        for (member, span) in shapes.spans.iter().enumerate() {
            let Some(span) = span else { continue };
            let bounds = Bounds::around(position(span.ends[0]), position(span.ends[1])).grown(self.margin);
            terrain.faces_near(bounds, |face| {
                for corner in terrain.faces[face].corners.into_iter().flatten() {
                    let point = terrain.corners[corner].point;
                    if bounds.meets(Bounds::around(point, point)) && self.members.last() != Some(&(member, corner)) {
                        self.members.push((member, corner));
                    }
                }
            });
        }
    }

    fn furthest_from_anchor(&self, displacements: &[DVec2]) -> f64 {
        let moves = self.anchors.iter().zip(displacements).map(|(anchor, moved)| (moved - anchor).abs());
        moves.fold(DVec2::ZERO, DVec2::max).max_element()
    }
}
