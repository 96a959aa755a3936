//! Rigid joints: the angle between two members is held as built.

use super::joint_angle::JointAngle;
use super::{Installed, Part};
use crate::error::{Error, Place};
use crate::ids::{MemberId, NodeId};
use crate::model::Model;
use crate::rows::{Motion, Row};
use glam::DVec2;

/// Holds the angle between two members. It breaks at the weaker one's bending strength × section modulus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidJoint {
    /// Where the members meet.
    pub node: NodeId,
    /// Both end at `node`.
    pub members: [MemberId; 2],
}

impl RigidJoint {
    /// A joint between two members that end at `node`.
    pub fn new(node: NodeId, members: [MemberId; 2]) -> Self {
        Self { node, members }
    }

    pub(crate) fn install(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let angle = JointAngle::new(self.node, self.members, place, model)?;
        let [first, second] = angle.members.map(|member| model.members[member].limits.bending);
        let row = angle.row();
        let weld = Weld { angle, limit: first.min(second) };
        model.parts.rigid_joints.push(Installed::new(weld, [row], &mut model.parts.rows));
        Ok(())
    }
}

/// A running rigid joint.
#[derive(Clone, Debug)]
pub(crate) struct Weld {
    angle: JointAngle,
    /// N·m.
    pub limit: f64,
}

impl Part for Weld {
    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        rows[0].gradient = self.angle.gradient(&motion.trial.displacement);
        rows[0].set_law(self.angle.at(&motion.trial.displacement), 0.0);
    }

    /// The angle is off by a member's turn × its strain, so stretching counts as turning.
    fn turn(&self, rows: &[Row], correction: &[DVec2]) -> f64 {
        let joint = correction[rows[0].freedoms()[0]];
        let arms = rows[0].terms().skip(1).map(|(end, part)| part.length() * (correction[end] - joint).length());
        arms.fold(0.0, f64::max)
    }

    fn needs_member(&self, member: usize) -> bool {
        self.angle.members.contains(&member)
    }
}
