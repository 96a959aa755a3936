//! Each substep's force, which a frame's mean can hide.

use super::{Breakage, World};
use crate::model::Model;
use crate::parts::SectionForces;

/// After a blow that is shorter than a substep, the scheme overshoots with a load of the other sign. That is under this
/// share of the blow, and fades faster than by this factor in each substep.
const OVERSHOOT: f64 = 0.25;
const FADING: f64 = 0.6;

/// The loads of every member, rigid joint and reach of rope.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Peaks {
    /// The means over the frame, as they stood after the last substep.
    so_far: Vec<f64>,
    /// Over the last substep, or 0 if that was overshoot.
    loads: Vec<f64>,
    /// The largest of the last loads, fading.
    blows: Vec<f64>,
    /// For each element, over the last substep.
    sections: Vec<SectionForces>,
    /// The worst overload of each part in this frame, and in any earlier frame that it came through whole.
    in_frame: Vec<Breakage>,
    pub unseen: Vec<Breakage>,
}

kept!(Peaks: blows; not so_far, loads, sections, in_frame, unseen);

impl Peaks {
    pub fn new(model: &Model) -> Self {
        let reaches = model.parts.rope_tensions().count();
        let zeros = vec![0.0; model.layout.count_strains() + model.parts.rigid_joints.len() + reaches];
        let sections = vec![SectionForces::default(); model.layout.elements.len()];
        let (in_frame, unseen) = (Vec::new(), Vec::new());
        Self { so_far: zeros.clone(), loads: zeros.clone(), blows: zeros, sections, in_frame, unseen }
    }
}

fn keep_worst(list: &mut Vec<Breakage>, overload: Breakage) {
    match list.iter_mut().find(|listed| listed.part == overload.part) {
        Some(listed) if overload.overload() > listed.overload() => *listed = overload,
        Some(_) => {}
        None => list.push(overload),
    }
}

impl World {
    /// With the ledger, each part whose force passed its limit in a substep of a frame whose mean did not break it. Each
    /// is listed once, with its worst substep.
    pub fn unseen_overloads(&self) -> &[Breakage] {
        self.peaks.as_ref().map_or(&[], |peaks| &peaks.unseen)
    }

    /// Judges the loads in the substep that ended at `time`, of which a frame would hold this many.
    pub(super) fn watch_peaks(&mut self, time: f64, substeps: f64) {
        let Some(mut peaks) = self.peaks.take() else { return };
        self.collect_member_forces();
        for ((mean, so_far), load) in self.mean_loads().zip(&mut peaks.so_far).zip(&mut peaks.loads) {
            *load = (mean - std::mem::replace(so_far, mean)) * substeps;
        }
        for (load, blow) in peaks.loads.iter_mut().zip(&mut peaks.blows) {
            let is_overshoot = *load * *blow < 0.0 && load.abs() < OVERSHOOT * blow.abs();
            *blow = if load.abs() > FADING * blow.abs() { *load } else { FADING * *blow };
            *load = if is_overshoot { 0.0 } else { *load };
        }
        if !peaks.sections.is_empty() {
            self.load_sections_at_peak(&mut peaks.sections, &peaks.loads);
        }
        let (parts, beams) =
            (self.overloads(peaks.loads.iter().copied(), time), self.beam_overloads(&peaks.sections, time));
        if self.settings.peak_breakage {
            let (parts, beams) = (parts.collect(), beams.collect());
            self.break_parts(parts, beams);
        } else {
            parts.chain(beams.map(|it| it.0)).for_each(|it| keep_worst(&mut peaks.in_frame, it));
        }
        self.peaks = Some(peaks);
    }

    /// Once the frame's means have broken what they will.
    pub(super) fn close_peaks(&mut self) {
        let Some(mut peaks) = self.peaks.take() else { return };
        peaks.so_far.fill(0.0);
        for overload in peaks.in_frame.drain(..).filter(|overload| !self.is_broken_part(overload.part)) {
            keep_worst(&mut peaks.unseen, overload);
        }
        self.peaks = Some(peaks);
    }
}
