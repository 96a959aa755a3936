//! A member against a corner of the terrain.

use super::Margins;
use crate::layout::Span;
use glam::DVec2;

/// A member, and a corner given from the member's first node as built.
#[derive(Clone, Copy, Debug)]
pub(super) struct MemberOnCorner {
    pub member: usize,
    pub corner: usize,
    pub span: Span,
    pub offset: DVec2,
    /// +1 if the ground is on the member's right, and −1 if on its left.
    pub side: f64,
}

/// Where the corner is, seen from the member.
pub(super) struct Bearing {
    /// From the corner to the member.
    pub normal: DVec2,
    pub gap: f64,
    /// The share of the way from the first end to the second.
    pub share: f64,
    length: f64,
}

impl Bearing {
    /// At the very ends it is the node that touches.
    pub fn is_between_ends(&self, margins: Margins) -> bool {
        self.share.min(1.0 - self.share) * self.length > margins.touching
    }
}

impl MemberOnCorner {
    pub fn bearing(&self, displacements: &[DVec2]) -> Bearing {
        let (axis, length) = self.span.axis(displacements);
        let (corner, normal) = (self.offset - displacements[self.span.ends[0]], self.side * axis.perp());
        Bearing { normal, gap: -normal.dot(corner), share: axis.dot(corner) / length, length }
    }

    /// How far a correction, which is in the displacements already, turned the member; rad.
    ///
    /// A turn θ leaves an error of ½ l θ² in a length, and also of θ × how far an end slid in the gap. So that counts.
    pub fn turn(&self, displacements: &[DVec2], correction: &[DVec2]) -> f64 {
        let after = self.span.vector(displacements);
        let before = after - self.span.across(correction);
        let turn = libm::atan2(before.perp_dot(after), before.dot(after)).abs();
        let [first, second] = self.span.ends.map(|end| after.dot(correction[end]).abs());
        let slid = first.max(second) / after.length_squared().max(f64::MIN_POSITIVE);
        (turn * (turn + 2.0 * slid)).sqrt()
    }

    /// The same with its side set, if the member passes into the corner from outside on its way between two poses.
    #[inline]
    pub fn sweep(mut self, outward: DVec2, from: &[DVec2], to: &[DVec2], margins: Margins) -> Option<Self> {
        let along = self.span.vector(from);
        self.side = along.perp_dot(outward).signum();
        // Depths × the length, which needs no root. Most corners are clear of the member's line, or were far past it.
        let was_in = self.side * along.perp_dot(self.offset - from[self.span.ends[0]]);
        let is_in = self.side * self.span.vector(to).perp_dot(self.offset - to[self.span.ends[0]]);
        if is_in.min(margins.behind * along.abs().element_sum() - was_in) <= 0.0 {
            return None;
        }
        let (start, end) = (self.bearing(from), self.bearing(to));
        let fraction = if start.gap > 0.0 { start.gap / (start.gap - end.gap) } else { 0.0 };
        let crossing = Bearing { share: start.share + fraction * (end.share - start.share), ..start };
        let passes_in = start.gap >= -margins.behind && end.gap < -margins.touching;
        (passes_in && (crossing.is_between_ends(margins) || end.is_between_ends(margins))).then_some(self)
    }
}
