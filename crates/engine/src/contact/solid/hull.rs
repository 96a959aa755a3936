//! A solid as contact takes it: its sizes, where it is in a pose, and how a push on it reaches its two freedoms.

use super::convex::Convex;
use crate::contact::boxes::Bounds;
use crate::contact::terrain::Face;
use crate::layout::{Carrier, Layout, Solid};
use glam::DVec2;
use std::ops::Range;

/// As a share of a member's radius, or of half of its length as built.
const SHORTEST_ARM: f64 = 0.5;

/// A push that moves a supported solid by less than this share of what it would move a free one by goes straight to the support.
const LEAST_YIELD: f64 = 1e-5;

/// The full slop, as a share of a solid's size, and at most; m.
const SLOP: (f64, f64) = (1e-5, 1e-5);

/// The displacements of a solid's two freedoms.
pub(super) type Pose = [DVec2; 2];

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Hull {
    pub solid: Solid,
    pub freedoms: [usize; 2],
    built: [DVec2; 2],
    free: [DVec2; 2],
    /// Of a rigid core that has not turned.
    normals: Vec<DVec2>,
    /// Its place in a [`Placed`].
    range: Range<usize>,
    /// From its point or its middle to its furthest corner, m.
    pub reach: f64,
    /// The least and the most that it measures across; m.
    pub width: f64,
    pub size: f64,
    /// Of its lighter end, or of its point; kg. It is infinite if that is fixed.
    pub mass: f64,
    /// Whether supports hold its outline still, and whether it has any.
    pub is_fixed: bool,
    pub is_supported: bool,
    /// Its only supported node, from its point as built, and the axes along which that can move.
    bearing: Option<(DVec2, DVec2)>,
    /// The share of the full slop that it has.
    pub fineness: f64,
    /// Whether its member has broken.
    pub is_gone: bool,
}

/// No point of a core moves further from `shift` than `turn`; m.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Movement {
    pub shift: DVec2,
    pub turn: f64,
}

impl Movement {
    pub fn against(self, other: Self) -> Self {
        Self { shift: self.shift - other.shift, turn: self.turn + other.turn }
    }

    pub fn travel(self) -> f64 {
        self.shift.abs().element_sum() + self.turn
    }
}

impl Hull {
    /// One for each of a layout's solids.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let mut first = 0;
        let hull = |solid: &Solid| {
            let hull = Self::new(layout, solid, first);
            first = hull.range.end;
            hull
        };
        layout.solids.iter().map(hull).collect()
    }

    fn new(layout: &Layout, solid: &Solid, first: usize) -> Self {
        let (freedoms, corners) = (solid.freedoms(), solid.corners());
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        let normals = Vec::from_iter(ends.map(|(start, end)| (start - end).perp().normalize_or_zero()));
        let furthest = |from: DVec2| corners.iter().map(|corner| corner.distance(from)).fold(0.0, f64::max);
        let (count, reach, length) = match solid.carrier {
            Carrier::Rigid { .. } => {
                (corners.len(), furthest(DVec2::ZERO), corners.iter().map(|&it| furthest(it)).fold(0.0, f64::max))
            }
            Carrier::Span(span) => (2, 0.5 * span.built.length(), span.built.length()),
        };
        let depth =
            |(edge, normal): (&DVec2, &DVec2)| corners.iter().map(|it| normal.dot(edge - it)).fold(0.0, f64::max);
        let nodes = || solid.nodes.iter().map(|&node| &layout.freedoms[node]);
        let movable = freedoms.iter().map(|&it| &layout.freedoms[it]).filter(|it| !it.is_rotation && !it.is_fixed());
        let point = layout.freedoms[freedoms[0]].built;
        let mut bearings = nodes().filter(|node| node.is_supported()).map(|node| (node.built - point, node.free));
        // An element inside a beam has the nodes of the whole, which do not hold it.
        let holds = |node: &&usize| solid.spring.is_none() || freedoms.contains(node);
        let pins = solid.nodes.iter().filter(holds).filter(|&&node| layout.freedoms[node].is_fixed()).count();
        let turns_in_place = reach == 0.0 && layout.freedoms[freedoms[0]].is_fixed();
        Self {
            solid: solid.clone(),
            freedoms,
            built: freedoms.map(|freedom| layout.freedoms[freedom].built),
            free: freedoms.map(|freedom| layout.freedoms[freedom].free),
            range: first..first + count,
            reach,
            width: corners.iter().zip(&normals).map(depth).reduce(f64::min).unwrap_or(0.0) + 2.0 * solid.radius,
            size: length + 2.0 * solid.radius,
            mass: movable.map(|point| point.felt_mass()).fold(f64::INFINITY, f64::min),
            normals,
            is_fixed: turns_in_place || pins > 1,
            is_supported: nodes().any(|node| node.is_supported()),
            bearing: bearings.next().filter(|_| bearings.next().is_none()),
            fineness: 1.0,
            is_gone: false,
        }
    }

    /// The overlap that does not matter, from the tolerance of rigid rows; m.
    pub fn slop(&self, tolerance: f64) -> f64 {
        (self.fineness * (SLOP.0 * self.size).min(SLOP.1)).max(100.0 * tolerance)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let (own, others) = (&self.solid, &other.solid);
        !(own.owner == others.owner
            || (own.group != 0 && own.group == others.group)
            || (own.is_wheel() && others.is_wheel())
            || (self.is_fixed && other.is_fixed)
            || own.nodes.iter().any(|node| others.nodes.contains(node)))
    }

    /// A wheel meets the terrain as its node's disc.
    pub fn meets_terrain(&self) -> bool {
        !self.is_fixed && !self.solid.is_wheel()
    }

    pub fn pose(&self, displacements: &[DVec2]) -> Pose {
        self.freedoms.map(|freedom| displacements[freedom])
    }

    /// Its point, or its first end.
    pub fn anchor(&self, pose: Pose) -> DVec2 {
        self.built[0] + pose[0]
    }

    /// Of a member, from its first end to its second.
    fn axis(&self, pose: Pose) -> DVec2 {
        (self.built[1] - self.built[0]) + (pose[1] - pose[0])
    }

    /// Of a member, which needs no placing for that.
    pub fn member_bounds(&self, pose: Pose) -> Option<Bounds> {
        let around = || Bounds::around(self.anchor(pose), self.built[1] + pose[1]).grown(self.solid.radius);
        matches!(self.solid.carrier, Carrier::Span(_)).then(around)
    }

    pub fn movement(&self, from: Pose, to: Pose) -> Movement {
        let (first, second) = (to[0] - from[0], to[1] - from[1]);
        match self.solid.carrier {
            Carrier::Rigid { .. } => Movement { shift: first, turn: second.x.abs() * self.reach },
            Carrier::Span(_) => {
                Movement { shift: first.midpoint(second), turn: 0.5 * (first - second).abs().element_sum() }
            }
        }
    }

    /// Of the movement of a point of its surface along each of two directions, of which the first is into it.
    ///
    /// On a member, the two ends share a force by the lever rule, and take its moment about the axis as a couple.
    pub fn gradients(&self, pose: Pose, point: DVec2, directions: [DVec2; 2]) -> [[DVec2; 2]; 2] {
        let arm = point - self.anchor(pose);
        let Carrier::Span(_) = self.solid.carrier else {
            return directions.map(|direction| [direction, DVec2::X * arm.perp_dot(direction)]);
        };
        let axis = self.axis(pose);
        let inverse = axis.length_squared().max(f64::MIN_POSITIVE).recip();
        let share = (axis.dot(arm + self.solid.radius * directions[0]) * inverse).clamp(0.0, 1.0);
        // A slack cable can shrink to nothing, and would then spin at no cost. So the couple's arm stops shrinking.
        let least_arm = SHORTEST_ARM * self.solid.radius.min(self.reach);
        let inverse = inverse.min((least_arm * least_arm).recip());
        directions.map(|direction| {
            let second = share * direction + (arm - share * axis).perp_dot(direction) * inverse * axis.perp();
            [direction - second, second]
        })
    }

    /// The direction that the first two parts of a gradient are for.
    pub fn direction(&self, gradient: &[DVec2]) -> DVec2 {
        if matches!(self.solid.carrier, Carrier::Span(_)) { gradient[0] + gradient[1] } else { gradient[0] }
    }

    /// Whether its supports let it move along a gradient by more than round-off.
    pub fn can_yield(&self, pose: Pose, [first, second]: [DVec2; 2]) -> bool {
        let (pushing, turning) = match (&self.solid.carrier, self.bearing) {
            (Carrier::Span(_), _) => (first * self.free[0], (second * self.free[1]).length()),
            // Its nodes are tied to it, so the push is taken about the supported one.
            (_, Some((arm, free))) => {
                let (sine, cosine) = libm::sincos(pose[1].x);
                (first * free, (second.x - DVec2::new(cosine, sine).rotate(arm).perp_dot(first)) / self.size)
            }
            (_, None) => (first * self.free[0], second.x / self.size),
        };
        pushing.length_squared() + turning * turning > LEAST_YIELD * LEAST_YIELD
    }
}

/// The corners and normals of every hull, each in the pose in which it was last placed.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(super) struct Placed {
    corners: Vec<DVec2>,
    normals: Vec<DVec2>,
}

impl Placed {
    pub fn new(hulls: &[Hull]) -> Self {
        let zeros = vec![DVec2::ZERO; hulls.last().map_or(0, |hull| hull.range.end)];
        Self { corners: zeros.clone(), normals: zeros }
    }

    pub fn place(&mut self, hull: &Hull, pose: Pose) {
        let (corners, normals) = (&mut self.corners[hull.range.clone()], &mut self.normals[hull.range.clone()]);
        let anchor = hull.anchor(pose);
        if let Carrier::Span(_) = hull.solid.carrier {
            let axis = hull.axis(pose);
            let normal = axis.perp().normalize_or(DVec2::Y);
            corners.copy_from_slice(&[anchor, anchor + axis]);
            return normals.copy_from_slice(&[-normal, normal]);
        }
        let (sine, cosine) = if hull.reach == 0.0 { (0.0, 1.0) } else { libm::sincos(hull.built[1].x + pose[1].x) };
        let turn = DVec2::new(cosine, sine);
        corners.iter_mut().zip(hull.solid.corners()).for_each(|(placed, own)| *placed = anchor + turn.rotate(*own));
        normals.iter_mut().zip(&hull.normals).for_each(|(placed, own)| *placed = turn.rotate(*own));
    }

    pub fn convex(&self, hull: &Hull) -> Convex<'_> {
        let (corners, normals) = (&self.corners[hull.range.clone()], &self.normals[hull.range.clone()]);
        Convex { corners, normals, radius: hull.solid.radius }
    }

    pub fn bounds(&self, hull: &Hull) -> Bounds {
        let corners = self.corners[hull.range.clone()].iter();
        corners
            .fold(Bounds::EMPTY, |bounds, &corner| bounds.with(Bounds::around(corner, corner)))
            .grown(hull.solid.radius)
    }
}

/// Looks at a face of the terrain as a core. It has two sides and no thickness, and the sweep keeps a solid on its own side.
pub(super) fn with_face<T>(face: &Face, look: impl FnOnce(&Convex) -> T) -> T {
    let (corners, normals) = ([face.start, face.start + face.length * face.tangent], [-face.normal(), face.normal()]);
    look(&Convex { corners: &corners, normals: &normals, radius: 0.0 })
}
