//! What can touch other parts: a body's shape, a solid member or a wheel.

use super::{Friction, Span};
use glam::DVec2;

/// Of a core. The work of finding a contact grows with the product of two cores' corners.
pub(crate) const MOST_CORNERS: usize = 64;

/// The part that a solid belongs to, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Wheel(usize),
    Member(usize),
    Body(usize),
}

/// The two freedoms that move a solid.
#[derive(Debug)]
pub(crate) enum Carrier {
    /// The corners run counter-clockwise, and are given from the point when the rotation is 0; m.
    Rigid {
        point: usize,
        rotation: usize,
        corners: Vec<DVec2>,
    },
    Span(Span),
}

impl Clone for Carrier {
    fn clone(&self) -> Self {
        let mut clone = Self::Rigid { point: 0, rotation: 0, corners: Vec::new() };
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        *self = match *source {
            Self::Span(span) => Self::Span(span),
            Self::Rigid { point, rotation, corners: ref given } => {
                let mut corners =
                    if let Self::Rigid { corners, .. } = self { std::mem::take(corners) } else { Vec::new() };
                corners.clone_from(given);
                Self::Rigid { point, rotation, corners }
            }
        };
    }
}

/// A convex *core* of one or more corners, grown by a radius.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Solid {
    pub owner: Owner,
    pub carrier: Carrier,
    /// For a member or a beam's element, its place among the layout's members. It goes when that does.
    pub spring: Option<usize>,
    /// m.
    pub radius: f64,
    pub friction: Friction,
    pub restitution: f64,
    /// Solids with the same group do not meet, unless it is 0.
    pub group: u32,
    /// Those of its part. Solids that share one do not meet.
    pub nodes: Vec<usize>,
}

impl Solid {
    pub fn freedoms(&self) -> [usize; 2] {
        match self.carrier {
            Carrier::Rigid { point, rotation, .. } => [point, rotation],
            Carrier::Span(span) => span.ends,
        }
    }

    pub fn is_wheel(&self) -> bool {
        matches!(self.owner, Owner::Wheel(_))
    }

    /// For a rigid one, its corners from its point. A member has none that stay.
    pub fn corners(&self) -> &[DVec2] {
        match &self.carrier {
            Carrier::Rigid { corners, .. } => corners,
            Carrier::Span(_) => &[],
        }
    }

    /// Follows a move of its point within its part.
    pub fn move_point(&mut self, by: DVec2) {
        if let Carrier::Rigid { corners, .. } = &mut self.carrier {
            corners.iter_mut().for_each(|corner| *corner -= by);
        }
    }
}
