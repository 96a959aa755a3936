//! The rule by which members, rigid joints and ropes break.

use super::World;
use crate::ids::{MemberId, RigidJointId, RopeId};
use crate::layout::FailureMode;
use std::sync::Arc;

/// Something that can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub enum BrokenPart {
    /// A bar, a cable or a beam.
    Member(MemberId),
    /// A rigid joint.
    RigidJoint(RigidJointId),
    /// A rope.
    Rope(RopeId),
}

/// What broke, when and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Breakage {
    /// What broke.
    pub part: BrokenPart,
    /// The end of the frame in which it broke, or of the substep if peaks are judged; s.
    pub time: f64,
    /// The limit that it reached.
    pub mode: FailureMode,
    /// Its tension (N) or moment (N·m), averaged over that frame or substep. For a beam, it is the one of the two that takes more
    /// of its limit.
    pub load: f64,
    /// The size of the limit, in the same unit. For a beam, it is the load at which the two together would have reached theirs.
    pub limit: f64,
}

impl Breakage {
    /// The load as a share of the limit.
    pub(super) fn overload(&self) -> f64 {
        self.load.abs() / self.limit
    }
}

impl World {
    /// The load on every strain of the members, every rigid joint and then every reach of rope, over the frame so far.
    pub(super) fn mean_loads(&self) -> impl Iterator<Item = f64> {
        let parts = &self.system.parts;
        let joints = parts.rigid_joints.iter().map(|joint| parts.mean_force(joint));
        self.member_forces.iter().copied().chain(joints).chain(parts.rope_tensions().map(|(_, tension)| tension))
    }

    /// The parts other than beams that reach their limits under loads in the order of [`mean_loads`](Self::mean_loads).
    #[inline]
    pub(super) fn overloads(&self, loads: impl Iterator<Item = f64>, time: f64) -> impl Iterator<Item = Breakage> {
        let (members, joints) = (&self.model.layout.members, &self.system.parts.rigid_joints);
        let definitions = &*self.model.definitions;
        let mut ropes = self.system.parts.rope_tensions().map(|(rope, _)| rope);
        loads.enumerate().filter_map(move |(index, load)| {
            let (part, (mode, limit)) = match index.checked_sub(self.member_forces.len()) {
                None if members.get(index).is_none_or(|member| member.element.is_some()) => return None,
                None => (
                    BrokenPart::Member(MemberId(definitions.members.entries[index].key)),
                    members[index].limits.against(load),
                ),
                Some(index) if index >= joints.len() => {
                    let rope = ropes.next()?;
                    let part = BrokenPart::Rope(RopeId(definitions.ropes.entries[rope].key));
                    (part, (FailureMode::Tension, self.system.parts.ropes[rope].limit()))
                }
                Some(index) => (
                    BrokenPart::RigidJoint(RigidJointId(definitions.rigid_joints.entries[index].key)),
                    (FailureMode::Bending, joints[index].limit),
                ),
            };
            (load.abs() >= limit).then_some(Breakage { part, time, mode, load, limit })
        })
    }

    /// Breaks every part whose load, averaged over the frame, has reached its limit.
    pub(super) fn break_overloaded_parts(&mut self) {
        // In nearly every frame, this quick look is all that there is to do.
        let mut members = self.member_forces.iter().zip(&self.model.layout.members);
        let members_hold = members.all(|(&load, member)| load.abs() < member.limits.against(load).1);
        if !members_hold || !self.system.parts.rigid_joints.is_empty() || !self.system.parts.ropes.is_empty() {
            let overloads = self.overloads(self.mean_loads(), self.time()).collect();
            self.break_parts(overloads, self.beam_overloads(&self.beam_loads.sections, self.time()).collect());
        } else if !self.model.layout.beams.is_empty() {
            self.break_parts(Vec::new(), self.beam_overloads(&self.beam_loads.sections, self.time()).collect());
        }
    }

    /// Each beam comes with the chord of the element that goes.
    pub(super) fn break_parts(&mut self, mut overloads: Vec<Breakage>, beams: Vec<(Breakage, usize)>) {
        if overloads.is_empty() && beams.is_empty() {
            return;
        }
        // What is left of a beam can break again, but it is listed once.
        overloads.extend(beams.iter().map(|it| it.0).filter(|overload| !self.is_broken_part(overload.part)));
        overloads.sort_by(|a, b| b.overload().total_cmp(&a.overload()));
        // A rope breaks once, in its worst reach.
        let mut seen = std::collections::HashSet::new();
        overloads.retain(|overload| seen.insert(overload.part));
        self.dissipate(|world| {
            beams.iter().for_each(|&(_, chord)| world.remove_member(chord));
            for overload in &overloads {
                match overload.part {
                    BrokenPart::Member(member) if world.member(member).beam().is_some() => {}
                    BrokenPart::Member(member) => world.remove_member(world.model.definitions.index(member)),
                    BrokenPart::RigidJoint(joint) => {
                        let parts = &mut world.system.parts;
                        parts.rigid_joints[world.model.definitions.index(joint)].break_off(&mut parts.rows);
                        world.disturb_if(true);
                    }
                    BrokenPart::Rope(rope) => {
                        let parts = &mut world.system.parts;
                        parts.ropes[world.model.definitions.index(rope)].break_off(&mut parts.rows);
                        world.disturb_if(true);
                    }
                }
            }
        });
        self.breakages.extend(overloads);
    }

    pub(super) fn is_broken_part(&self, part: BrokenPart) -> bool {
        match part {
            BrokenPart::Member(member) => self.member(member).is_broken(),
            BrokenPart::RigidJoint(joint) => self.rigid_joint(joint).is_broken(),
            BrokenPart::Rope(rope) => self.system.parts.ropes[self.model.definitions.index(rope)].is_broken,
        }
    }

    /// Takes out one of the layout's members. The stubs of a weightless beam would have no inertia, so it goes whole.
    pub(super) fn remove_member(&mut self, index: usize) {
        let model = Arc::clone(&self.model);
        let layout = &model.layout;
        let beam = layout.beam(layout.members[index].member);
        let weightless = beam.filter(|beam| beam.line_mass == 0.0);
        let chords = weightless.into_iter().flat_map(|beam| &layout.elements[beam.elements.clone()]);
        for index in chords.map(|element| element.spring).chain([index]) {
            if !std::mem::replace(&mut self.is_member_broken[index], true) {
                self.stepper.remove(index, layout.members[index].element);
                self.system.remove_member(index, &layout.members[index]);
                if let Some(beam) = beam {
                    self.shed_loads(beam, layout.members[index].span.ends);
                }
                self.disturb_if(true);
            }
        }
    }
}
