//! The rule by which members and rigid joints break.

use super::World;
use crate::ids::{MemberId, RigidJointId};
use crate::model::FailureMode;

/// Something that can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrokenPart {
    /// A bar or cable.
    Member(MemberId),
    /// A rigid joint.
    RigidJoint(RigidJointId),
}

/// What broke, when and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breakage {
    /// What broke.
    pub part: BrokenPart,
    /// The end of the frame in which it broke, s.
    pub time: f64,
    /// The limit that it reached.
    pub mode: FailureMode,
    /// Its tension (N) or moment (N·m), averaged over that frame.
    pub load: f64,
    /// The size of the limit, in the same unit.
    pub limit: f64,
}

impl World {
    /// Breaks every part whose load, averaged over the frame, has reached its limit.
    pub(super) fn break_overloaded_parts(&mut self) {
        let (time, first_new) = (self.time(), self.breakages.len());
        for (index, (member, &load)) in self.model.members.iter().zip(&self.member_forces).enumerate() {
            let (mode, limit) = member.limits.against(load);
            if load.abs() >= limit {
                self.breakages.push(Breakage { part: BrokenPart::Member(MemberId(index)), time, mode, load, limit });
            }
        }
        for (index, joint) in self.system.parts.rigid_joints.iter().enumerate() {
            let load = self.system.parts.mean_force(joint);
            if load.abs() >= joint.limit {
                let part = BrokenPart::RigidJoint(RigidJointId(index));
                self.breakages.push(Breakage { part, time, mode: FailureMode::Bending, load, limit: joint.limit });
            }
        }
        let overload = |breakage: &Breakage| breakage.load.abs() / breakage.limit;
        self.breakages[first_new..].sort_by(|a, b| overload(b).total_cmp(&overload(a)));
        for index in first_new..self.breakages.len() {
            match self.breakages[index].part {
                BrokenPart::Member(member) => self.cut(member),
                BrokenPart::RigidJoint(joint) => {
                    let parts = &mut self.system.parts;
                    parts.rigid_joints[joint.0].break_off(&mut parts.rows);
                    self.disturb_if(true);
                }
            }
        }
    }
}
