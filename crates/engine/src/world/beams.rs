//! The forces along beams over a frame, and which element of an overloaded one breaks.

use super::{Breakage, BrokenPart, World};
use crate::error::Item;
use crate::ids::MemberId;
use crate::kinds::ItemKind;
use crate::layout::{Beam, Element, Layout};
use crate::parts::SectionForces;
use crate::rows::{Row, State};
use glam::DVec2;

/// Of two elements that are loaded this nearly alike, the first breaks. Round-off would otherwise choose.
const TIE: f64 = 1e-6;
/// An element's chord shrinks to nothing at a bend of √24, and a sway of π loses count of its turns; rad.
const OVERBENT: f64 = 2.5;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct BeamLoads {
    /// For each element.
    pub sections: Vec<SectionForces>,
    /// For each node, unless there are no beams: its displacement and its velocity when the frame began.
    starts: Vec<[DVec2; 2]>,
    /// Over the last frame: its mean displacement, and gravity less its drag and its acceleration.
    middles: Vec<DVec2>,
    felt_gravities: Vec<DVec2>,
    /// The share of the loads that acted in the middle of that frame.
    factor: f64,
    /// The ends of each element, the lower first, in ascending order; and that element.
    chords: Vec<([usize; 2], usize)>,
}

kept!(BeamLoads: middles, felt_gravities, factor; not sections, starts, chords);

impl BeamLoads {
    pub fn new(layout: &Layout) -> Self {
        let zeros = vec![DVec2::ZERO; if layout.beams.is_empty() { 0 } else { layout.nodes().len() }];
        let (sections, starts) =
            (vec![SectionForces::default(); layout.elements.len()], vec![Default::default(); zeros.len()]);
        let sorted = |[first, second]: [usize; 2]| [first.min(second), first.max(second)];
        let mut chords = Vec::from_iter(layout.elements.iter().map(|it| sorted(it.chord.span.ends)).zip(0..));
        chords.sort_unstable();
        Self { chords, sections, starts, middles: zeros.clone(), felt_gravities: zeros, factor: 0.0 }
    }

    pub fn begin_frame(&mut self, State { displacement, velocity }: &State) {
        for (start, (displacement, velocity)) in self.starts.iter_mut().zip(displacement.iter().zip(velocity)) {
            *start = [*displacement, *velocity];
        }
    }
}

impl World {
    /// Once the frame's mean forces are collected.
    pub(super) fn collect_beam_loads(&mut self) {
        let (environment, rate) = (&self.model.layout.environment, self.settings.frame_rate);
        let factor = environment.load_factor(self.time() - 0.5 / rate);
        let (BeamLoads { starts, middles, felt_gravities, .. }, end) =
            (&mut self.beam_loads, &self.system.motion.current);
        for (node, &[displacement, velocity]) in starts.iter().enumerate() {
            let resisted =
                rate * (end.velocity[node] - velocity) + environment.drag * velocity.midpoint(end.velocity[node]);
            felt_gravities[node] = factor * environment.gravity * DVec2::NEG_Y - resisted;
            middles[node] = displacement.midpoint(end.displacement[node]);
        }
        self.beam_loads.factor = factor;
        let mut sections = std::mem::take(&mut self.beam_loads.sections);
        self.load_sections(&mut sections, &self.member_forces, |rows| rows.each_ref().map(|row| row.mean_force));
        self.beam_loads.sections = sections;
    }

    /// Over the last substep, from the `forces` on the strains.
    ///
    /// A contact counts by its force at the end. A blow has no duration, so its impulse ÷ the substep would grow without
    /// bound as that shrinks; it counts by its share of the frame's mean, as it does when means are judged.
    pub(super) fn load_sections_at_peak(&self, sections: &mut [SectionForces], forces: &[f64]) {
        self.load_sections(sections, forces, |rows| {
            let is_struck = rows[0].mean_force > rows[0].memory.force;
            rows.each_ref().map(|row| if is_struck { row.mean_force } else { row.memory.force })
        });
    }

    /// `of_contact` gives the forces of a contact's normal row and its friction.
    fn load_sections(&self, sections: &mut [SectionForces], forces: &[f64], of_contact: fn(&[Row; 2]) -> [f64; 2]) {
        for beam in &self.model.layout.beams {
            beam.elements.clone().for_each(|it| sections[it] = self.section_forces(beam, it, forces));
        }
        self.press_between_stations(sections, of_contact);
    }

    /// A contact's force reaches the solver at the two ends of an element. This adds what it bends between them.
    fn press_between_stations(&self, sections: &mut [SectionForces], of_contact: fn(&[Row; 2]) -> [f64; 2]) {
        let (chords, pose) = (&self.beam_loads.chords, &self.system.motion.current.displacement);
        for (_, rows @ [normal, _]) in self.system.contacts.each(&self.system.parts.rows) {
            let pairs =
                normal.freedoms().iter().flat_map(|&first| normal.freedoms().iter().map(move |&it| [first, it]));
            for found in pairs.filter_map(|ends| chords.binary_search_by_key(&ends, |chord| chord.0).ok()) {
                let (index, element) = (chords[found].1, &self.model.layout.elements[chords[found].1]);
                let on = |row: &Row, end: usize| row.terms().filter(|it| it.0 == end).map(|it| it.1).sum::<DVec2>();
                let [first, second] = element.chord.span.ends;
                let each = rows.iter().zip(of_contact(rows));
                let force: DVec2 = each.map(|(row, force)| force * (on(row, first) + on(row, second))).sum();
                let share = on(normal, second).dot(on(normal, first) + on(normal, second));
                if !self.is_member_broken[element.spring] {
                    sections[index].press(share.clamp(0.0, 1.0), element.chord.span.vector(pose).perp_dot(force));
                }
            }
        }
    }

    #[inline]
    fn section_forces(&self, beam: &Beam, index: usize, forces: &[f64]) -> SectionForces {
        let (element, loads) = (&self.model.layout.elements[index], &self.beam_loads);
        if self.is_member_broken[element.spring] {
            return SectionForces::default();
        }
        SectionForces::new(
            (beam, index - beam.elements.start, element),
            element.places().map(|place| forces[place]),
            (loads.factor * beam.load, element.chord.span.ends.map(|end| beam.line_mass * loads.felt_gravities[end])),
            [&loads.middles, &self.system.motion.current.displacement],
        )
    }

    /// An element that is taken out takes its load with it. A node has no inertia to turn, so from then on it takes no more
    /// moment than its other beams can carry.
    pub(super) fn shed_loads(&mut self, beam: &Beam, ends: [usize; 2]) {
        let (layout, share) = (&self.model.layout, 0.5 * beam.load * (beam.rest_length / beam.elements.len() as f64));
        for node in ends {
            self.system.loads.unload(node, share);
            let Some(rotation) = layout.joint(node).map(|joint| joint.rotation) else { continue };
            let holds = |beam: &&Beam| {
                let outer = [beam.elements.start, beam.elements.end - 1].map(|element| layout.elements[element].spring);
                (0..2).any(|end| beam.end_rotations[end] == rotation && !self.is_member_broken[outer[end]])
            };
            let freedom = &layout.freedoms[rotation];
            if freedom.kind == ItemKind::Node && !freedom.is_fixed() && !holds(&beam) {
                let left = layout.beams.iter().filter(holds).fold(0.0, |sum, beam| sum + beam.plastic_moment);
                self.system.loads.weaken(rotation, left);
            }
        }
    }

    /// A beam with an element that is bent past all meaning, which is then why a step failed.
    pub(super) fn overbent_beam(&self) -> Option<Item> {
        let is_overbent = |element: &&Element| {
            let [_, bend, sway] = element.deformation(&self.system.motion.current.displacement).strains;
            !self.is_member_broken[element.spring] && bend.abs().max(sway.abs()) > OVERBENT
        };
        let element = self.model.layout.elements.iter().find(is_overbent)?;
        Some(self.model.place_of_member(element.chord.member).item())
    }

    /// Each beam that reaches its limit, with the chord of its worst element.
    pub(super) fn beam_overloads(
        &self,
        sections: &[SectionForces],
        time: f64,
    ) -> impl Iterator<Item = (Breakage, usize)> {
        self.model.layout.beams.iter().filter_map(move |beam| {
            let each = beam.elements.clone().filter_map(|index| {
                let element = &self.model.layout.elements[index];
                let section = sections[index];
                section.may_break(element).then(|| (section.utilization(element), element.spring))
            });
            let worst = each.filter(|((utilization, ..), _)| *utilization >= 1.0);
            let ((utilization, mode, load), spring) =
                worst.reduce(|worst, it| if it.0.0 > worst.0.0 * (1.0 + TIE) { it } else { worst })?;
            let part = BrokenPart::Member(MemberId(self.model.definitions.members.entries[beam.member].key));
            Some((Breakage { part, time, mode, load, limit: load.abs() / utilization }, spring))
        })
    }
}
