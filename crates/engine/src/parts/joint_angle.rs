//! The angle between two members at a shared node, for servos and rigid joints.

use crate::error::{Error, Place};
use crate::ids::{MemberId, NodeId};
use crate::model::{Model, Span};
use crate::rows::{History, Row};
use glam::DVec2;
use std::f64::consts::TAU;

/// The second member's rotation against the first, from the built pose.
#[derive(Clone, Debug)]
pub(crate) struct JointAngle {
    pub members: [usize; 2],
    /// Each from the joint outwards.
    pub arms: [Span; 2],
    /// Accumulated, never wrapped; rad.
    pub history: History<f64>,
}

/// The turn from one vector to another, as a multiple of (cos, sin).
fn turn(from: DVec2, to: DVec2) -> DVec2 {
    DVec2::new(from.dot(to), from.perp_dot(to))
}

impl JointAngle {
    pub fn new(node: NodeId, members: [MemberId; 2], place: Place, model: &Model) -> Result<Self, Error> {
        let joint = model.node(node, place)?;
        let arm = |member: MemberId| {
            let spring = model.member(member, place)?;
            let Span { ends: [first, second], built } = spring.span;
            let name = &model.member_names[member.0];
            if spring.is_cable {
                Err(place.refuse(format!("member `{name}` is a cable, which cannot carry a moment")))
            } else if first == joint {
                Ok(spring.span)
            } else if second == joint {
                Ok(Span { ends: [second, first], built: -built })
            } else {
                Err(place.refuse(format!("member `{name}` does not end at node `{}`", model.freedoms[joint].name)))
            }
        };
        let arms = [arm(members[0])?, arm(members[1])?];
        if arms[0].ends == arms[1].ends {
            return Err(place.refuse("its two members join the same nodes, so there is no angle between them"));
        }
        Ok(Self { members: members.map(MemberId::index), arms, history: History::steady(0.0) })
    }

    pub fn row(&self) -> Row {
        Row::new(&[self.arms[0].ends[0], self.arms[0].ends[1], self.arms[1].ends[1]])
    }

    /// The angle in a pose, taken within half a turn of the current one.
    pub fn at(&self, displacements: &[DVec2]) -> f64 {
        let [first, second] = self.arms.map(|arm| turn(arm.built, arm.vector(displacements)));
        let relative = turn(first, second);
        let wrapped = libm::atan2(relative.y, relative.x);
        wrapped + TAU * libm::round((self.history.current - wrapped) / TAU)
    }

    /// The angle's gradient at the joint and at the two far ends.
    pub fn gradient(&self, displacements: &[DVec2]) -> [DVec2; 3] {
        let [first, second] = self.arms.map(|arm| turning_gradient(&arm, displacements));
        [first - second, -first, second]
    }
}

/// How a span's direction, in radians, changes as its second end moves.
pub(super) fn turning_gradient(span: &Span, displacements: &[DVec2]) -> DVec2 {
    let vector = span.vector(displacements);
    vector.perp() / vector.length_squared().max(Span::SHORTEST)
}
