//! Rigid bodies: a core that moves and turns, with ordinary nodes tied to it.
//!
//! A *tie* is two rigid rows, one along each axis e, that hold a node at C = e·(node − core − R(θ) arm) = 0 (m). J is e on
//! the node, −e on the core, and e × R(θ) arm on the rotation θ (rad). Supports, members, wheels and contacts then act on a
//! body through its nodes, and two bodies that share a node are hinged there.
//!
//! The dual solvers need mass on every node, so a body lends its nodes some of its own. The core keeps what makes the
//! total mass, its centre and the inertia come out as stated. `direct` takes the loans back: BDF2 would brake a mass
//! that goes round in a circle.

mod shape;
mod start;

pub use shape::Shape;

use super::{Definition, Install, Part, Site, View};
use crate::error::Error;
use crate::ids::{Key, NodeId};
use crate::layout::{Carrier, Freedom, Layout, Owner, Solid};
use crate::rows::{Hold, Motion, Row, gradient};
use glam::DVec2;
use std::ops::Range;

/// A rigid body that carries nodes, shapes or both. It meets the terrain through its shapes, its nodes, their wheels and
/// any members between them.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Body {
    /// The points that move with it. They need no mass of their own, and keep what they have.
    pub nodes: Vec<NodeId>,
    /// kg.
    pub mass: f64,
    /// About its centre, kg·m². `None` is that of its shapes if they were uniform, or else of a uniform rod between its
    /// two nodes.
    pub inertia: Option<f64>,
    /// Its centre of mass, m. `None` is the centroid of its shapes, or else the mean of its nodes.
    pub centre: Option<[f64; 2]>,
    /// Of its centre at the start, m/s. With this or `spin`, the body sets its nodes' velocities. With neither, it
    /// takes its motion from them.
    pub velocity: Option<[f64; 2]>,
    /// At the start, counter-clockwise, rad/s. With no `velocity` it turns about its first supported node, or else
    /// about its centre.
    pub spin: Option<f64>,
    /// With which it meets other parts, but none that has one of its nodes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub shapes: Vec<Shape>,
    /// Parts with the same group do not meet, unless it is 0, which is the default.
    #[cfg_attr(feature = "serde", serde(default))]
    pub group: u32,
}

impl Body {
    /// From its nodes, its mass in kg, and its inertia about its centre in kg·m².
    pub fn new(nodes: impl Into<Vec<NodeId>>, mass: f64, inertia: f64) -> Self {
        let (nodes, inertia, shapes) = (nodes.into(), Some(inertia), Vec::new());
        Self { nodes, mass, inertia, centre: None, velocity: None, spin: None, shapes, group: 0 }
    }

    /// A uniform body with no nodes, from its shapes and its mass in kg.
    pub fn solid(shapes: impl Into<Vec<Shape>>, mass: f64) -> Self {
        Self { inertia: None, ..Self::new([], mass, 0.0) }.with_shapes(shapes)
    }

    /// The same body, carrying these nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: impl Into<Vec<NodeId>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// The same body, with these shapes.
    #[must_use]
    pub fn with_shapes(self, shapes: impl Into<Vec<Shape>>) -> Self {
        Self { shapes: shapes.into(), ..self }
    }

    /// A uniform rod between two nodes, from its mass in kg.
    pub fn rod(nodes: [NodeId; 2], mass: f64) -> Self {
        Self { inertia: None, ..Self::new(nodes, mass, 0.0) }
    }

    /// The same body with its centre of mass at a point, m.
    pub fn centred_at(self, centre: [f64; 2]) -> Self {
        Self { centre: Some(centre), ..self }
    }
}

setters!(Body {
    with_velocity(velocity: [f64; 2]) -> Some,
    with_spin(spin: f64) -> Some,
    with_inertia(inertia: f64) -> Some,
    with_group(group: u32),
});

impl Definition for Body {
    fn references(&self) -> Vec<Key> {
        self.nodes.iter().map(|node| node.0).collect()
    }

    fn position(&self) -> Option<[f64; 2]> {
        self.shapes.first()?.corners.first().copied()
    }
}

impl Install for Body {
    type Running = RunningBody;

    fn install(&self, site: &mut Site) -> Result<(RunningBody, Vec<Row>), Error> {
        let place = site.place;
        let nodes = self.distinct_nodes(site)?;
        let points: Vec<_> = nodes.iter().map(|&node| site.position(node)).collect();
        let mass = place.positive("mass", self.mass)?;
        let cores = self.shapes.iter().map(|shape| shape.checked_corners(place)).collect::<Result<Vec<_>, _>>()?;
        let uniform = shape::uniform(&cores, &self.shapes);
        let inertia = match (self.inertia.or(uniform.map(|(_, spread)| mass * spread)), points.as_slice()) {
            (Some(inertia), _) => place.positive("inertia", inertia)?,
            (None, [first, second]) => {
                mass * place.positive("its length squared", first.distance_squared(*second))? / 12.0
            }
            (None, _) => {
                return Err(place.refuse("it needs an `inertia`, unless it has a shape or is a rod between two nodes"));
            }
        };
        let centre = match self.centre.or(uniform.map(|(centroid, _)| centroid.into())) {
            Some(centre) => place.vector("centre", centre)?,
            None if nodes.is_empty() => return Err(place.refuse("it needs a node or a `centre`")),
            None => points.iter().sum::<DVec2>() / points.len() as f64,
        };
        let mut loans = Vec::new();
        let (core, core_inertia, offset) = if points == [centre] {
            // A gear or a flywheel on its axle: the node is the core, and there is nothing to tie.
            site.layout.freedoms[nodes[0]].borrow_mass(mass);
            (nodes[0], inertia, DVec2::ZERO)
        } else {
            let (core_mass, core_inertia, offset) = lend_mass(&nodes, centre, mass, inertia, site, &mut loans);
            (site.add_point(centre + offset, core_mass), core_inertia, offset)
        };
        let rotation = site.add_rotation(core_inertia, 0.0);
        let ties = nodes.iter().zip(points).filter(|(node, _)| **node != core);
        let ties: Vec<_> = ties
            .map(|(&node, point)| Tie { node, arm: (point - centre) - offset, born: site.displacement(node) })
            .collect();
        let tie_rows = ties.iter().flat_map(|tie| [Row::new(&[tie.node, core, rotation]).with_hold(Hold::Tight); 2]);
        let rows: Vec<_> = tie_rows.chain((!ties.is_empty()).then(|| Row::turning(rotation))).collect();
        let (is_core_a_node, lent_inertia) = (nodes == [core], inertia - core_inertia);
        let solids = self.install_shapes(cores, [core, rotation], centre + offset, &nodes, site);
        let frame = RunningBody { core, is_core_a_node, rotation, centre: -offset, ties, solids, loans, lent_inertia };
        frame.note_lever(site.layout);
        for node in nodes {
            site.layout.colliders[node].rigid_group.get_or_insert(rotation);
        }
        Ok((frame, rows))
    }
}

impl Body {
    /// The core is at `origin`. Returns their places among the solids.
    fn install_shapes(
        &self,
        cores: Vec<Vec<DVec2>>,
        [point, rotation]: [usize; 2],
        origin: DVec2,
        nodes: &[usize],
        site: &mut Site,
    ) -> Range<usize> {
        let (first, owner, group) = (site.layout.solids.len(), Owner::Body(site.parts.bodies.len()), self.group);
        for (&Shape { radius, friction, restitution, .. }, corners) in self.shapes.iter().zip(cores) {
            for &node in nodes {
                let (position, collider) = (site.position(node), &mut site.layout.colliders[node]);
                collider.is_covered |=
                    collider.rotation.is_none() && shape::covers(&corners, radius, position, collider.radius);
            }
            let carrier = Carrier::Rigid { point, rotation, corners: corners.iter().map(|it| it - origin).collect() };
            site.layout.solids.push(Solid {
                owner,
                carrier,
                spring: None,
                radius,
                friction,
                restitution,
                group,
                nodes: nodes.into(),
            });
        }
        first..site.layout.solids.len()
    }

    fn distinct_nodes(&self, site: &Site) -> Result<Vec<usize>, Error> {
        let mut seen = std::collections::BTreeSet::new();
        let each = self.nodes.iter().map(|&node| match site.index(node)? {
            node if seen.insert(node) => Ok(node),
            node => Err(site.place.refuse(format!("it lists node `{}` twice", site.name(node)))),
        });
        each.collect()
    }
}

/// Lends the nodes that can move up to half of the mass and a quarter of the inertia. Returns the core's mass, its
/// inertia and its offset from the centre. By Cauchy–Schwarz the offset takes at most another quarter.
fn lend_mass(
    nodes: &[usize],
    centre: DVec2,
    mass: f64,
    inertia: f64,
    site: &mut Site,
    loans: &mut Vec<(usize, f64)>,
) -> (f64, f64, DVec2) {
    let (mut core_mass, mut core_inertia, mut moment) = (mass, inertia, DVec2::ZERO);
    for &index in nodes {
        let (arm, node) = (site.position(index) - centre, &mut site.layout.freedoms[index]);
        if !node.is_fixed() {
            let share = (0.5 * mass).min(0.25 * inertia / arm.length_squared()) / nodes.len() as f64;
            node.borrow_mass(share);
            loans.push((index, share));
            core_mass -= share;
            core_inertia -= share * arm.length_squared();
            moment += share * arm;
        }
    }
    (core_mass, core_inertia - moment.length_squared() / core_mass, -moment / core_mass)
}

/// A node, where it lies from the core at the body's birth, and its displacement then.
#[derive(Clone, Copy, Debug)]
struct Tie {
    node: usize,
    arm: DVec2,
    born: DVec2,
}

/// A running body. Its rows are each tie's x and y, then one for its turning.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct RunningBody {
    /// The freedom that carries it along: its own, or its only node if that lies at its centre.
    pub core: usize,
    is_core_a_node: bool,
    pub rotation: usize,
    /// The centre of mass, from the core in the built pose.
    pub centre: DVec2,
    ties: Vec<Tie>,
    /// Its shapes, among the layout's solids.
    solids: Range<usize>,
    /// The mass that it lent to each node, and the inertia that this cost the core.
    loans: Vec<(usize, f64)>,
    lent_inertia: f64,
}

kept!(RunningBody: ; not core, is_core_a_node, rotation, centre, ties, solids, loans, lent_inertia);

/// R(θ) − 1 as a complex factor, in half angles so that a tiny turn keeps its digits.
pub(crate) fn swing(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(0.5 * angle);
    2.0 * sine * DVec2::new(-sine, cosine)
}

impl RunningBody {
    /// Every node, with the core if it is one.
    fn points(&self) -> impl Iterator<Item = Tie> {
        self.ties.iter().copied().chain(self.is_core_a_node.then_some(Tie {
            node: self.core,
            arm: DVec2::ZERO,
            born: DVec2::ZERO,
        }))
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.points().map(|tie| tie.node)
    }

    /// Each node, and where it lies from the core when the body has not turned.
    pub fn arms(&self) -> impl Iterator<Item = (usize, DVec2)> {
        self.points().map(|tie| (tie.node, tie.arm))
    }

    /// The distance from the core to its furthest node, m.
    fn reach(&self) -> f64 {
        self.ties.iter().map(|tie| tie.arm.length()).fold(0.0, f64::max)
    }

    fn note_lever(&self, layout: &mut Layout) {
        let reach = |solid: &Solid| solid.radius + solid.corners().iter().map(|it| it.length()).fold(0.0, f64::max);
        let shapes = layout.solids[self.solids.clone()].iter();
        layout.freedoms[self.rotation].lever = shapes.map(reach).fold(self.reach(), f64::max);
    }

    /// Puts the whole mass and inertia on the core, and the core at the centre of mass.
    pub fn recall_loans(&mut self, layout: &mut Layout) {
        let freedoms: &mut [Freedom] = &mut layout.freedoms;
        for (node, share) in self.loans.drain(..) {
            freedoms[self.core].mass += share;
            let node = &mut freedoms[node];
            node.mass = (node.mass - share).max(0.0);
            node.borrowed_mass -= share;
            node.backing += share;
        }
        let (centre, spin) = (std::mem::take(&mut self.centre), freedoms[self.rotation].velocity.x);
        freedoms[self.rotation].mass += std::mem::take(&mut self.lent_inertia);
        freedoms[self.core].built += centre;
        freedoms[self.core].velocity += spin * centre.perp();
        self.ties.iter_mut().for_each(|tie| tie.arm -= centre);
        layout.solids[self.solids.clone()].iter_mut().for_each(|solid| solid.move_point(centre));
        self.note_lever(layout);
    }
}

impl Part for RunningBody {
    /// It carries many, which [`nodes`](Self::nodes) lists.
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let Some((turning, rows)) = rows.split_last_mut() else { return };
        let moved = &motion.trial.displacement;
        let swing = swing(moved[self.rotation].x);
        let mut outward_pull = 0.0;
        for (tie, rows) in self.ties.iter().zip(rows.as_chunks_mut::<2>().0) {
            let swung = swing.rotate(tie.arm);
            let (arm, gap) = (tie.arm + swung, moved[tie.node] - tie.born - moved[self.core] - swung);
            for (row, axis) in rows.iter_mut().zip(DVec2::AXES) {
                row.gradient = gradient([axis, -axis, DVec2::X * axis.perp_dot(arm)]);
                row.set_law(axis.dot(gap), 0.0);
                outward_pull -= row.force * axis.dot(arm);
            }
        }
        // Forces that pull the nodes outwards resist a turn, as tension does across a member.
        turning.stiffness_across = outward_pull.max(0.0);
    }
}

impl View<'_, Body> {
    /// Of its centre of mass, m.
    pub fn position(&self) -> [f64; 2] {
        let RunningBody { core, centre, .. } = **self.running();
        let swung = swing(self.angle()).rotate(centre);
        ((self.of.layout.freedoms[core].built + centre) + (self.of.state.displacement[core] + swung)).into()
    }

    /// Of its centre of mass, m/s.
    pub fn velocity(&self) -> [f64; 2] {
        let RunningBody { core, centre, .. } = **self.running();
        let arm = centre + swing(self.angle()).rotate(centre);
        (self.of.state.velocity[core] + self.spin() * arm.perp()).into()
    }

    /// Counter-clockwise from the built pose, never wrapped; rad.
    pub fn angle(&self) -> f64 {
        self.of.state.displacement[self.running().rotation].x
    }

    /// Counter-clockwise, rad/s.
    pub fn spin(&self) -> f64 {
        self.of.state.velocity[self.running().rotation].x
    }

    /// Its shapes as they now stand, with their corners counter-clockwise.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Shape> {
        let (core, swing) = (self.of.position(self.running().core), swing(self.angle()));
        self.of.layout.solids[self.running().solids.clone()].iter().map(move |solid| Shape {
            corners: solid.corners().iter().map(|&corner| (core + corner + swing.rotate(corner)).into()).collect(),
            radius: solid.radius,
            friction: solid.friction,
            restitution: solid.restitution,
        })
    }

    /// About its centre, kg·m².
    pub fn inertia(&self) -> f64 {
        self.of.layout.freedoms[self.running().rotation].mass + self.running().lent_inertia
    }
}
