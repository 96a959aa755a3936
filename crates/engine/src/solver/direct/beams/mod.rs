//! The beams' elements, four at a time.
//!
//! Compression is in the matrix, since a stiff strut would otherwise flutter far below its buckling load. But a matrix that
//! is not positive definite would hold a column straight above that load. So when one is met, the beams are *wary* for a
//! while: compression acts from the predicted pose alone, which lets every unstable shape grow.

mod assembly;
mod quad;

use crate::layout::Element;
use crate::model::Model;
use crate::rows::{Changes, Stage};
use crate::solver::System;
use crate::solver::lanes::{LANES, Lanes};
use crate::solver::ledger::Strain;
use crate::solver::sparse::Matrix;
use assembly::Assembly;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::DVec2;
use quad::{Conditions, Quad, Strains};

/// For how many stages they stay wary.
const WARY_STAGES: u8 = 8;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Beams {
    /// The elements fill the first lane of every quad, then the second, and so on.
    quads: Vec<Quad>,
    assembly: Assembly,
    /// One for each quad, while an impact is resolved.
    aside: Vec<Aside>,
    /// Those of the last assembly.
    conditions: Conditions,
    wary_stages: u8,
    /// Whether a matrix of this stage had compression in it, and was not positive definite.
    has_buckled: bool,
}

/// What will read an assembled matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    /// Only [`Beams::solve`], which watches its pivots.
    Solve,
    /// A refinement, and then that.
    Refinement,
    /// The solver of a crowd, which does not.
    Crowd,
}

#[derive(Clone, Copy, Debug, Default)]
struct Aside {
    /// As the stage's positions left them.
    strains: Strains,
    forces: Strains,
    /// Had nothing struck, and what the impact adds to that.
    smooth: Strains,
    jump: Strains,
}

kept!(Beams: quads, wary_stages; not assembly, aside, conditions, has_buckled);

impl Beams {
    /// `None` if a factorisation would pass the limit on work.
    pub fn new(model: &Model) -> Option<Self> {
        let (elements, count) = (&model.layout.elements, model.layout.elements.len().div_ceil(LANES));
        let displacements = Vec::from_iter(model.layout.freedoms.iter().map(|freedom| freedom.displacement));
        let quad = |index: usize| {
            let lanes: [_; LANES] = std::array::from_fn(|lane| elements.get(lane * count + index));
            let mut quad = Quad::new(lanes.map(|element| element.unwrap_or(&elements[index])), &displacements);
            (0..LANES).filter(|&lane| lanes[lane].is_none()).for_each(|spare| quad.empty_lane(spare));
            quad
        };
        let quads = Vec::from_iter((0..count).map(quad));
        Some(Self {
            assembly: Assembly::new(model, &quads)?,
            quads,
            aside: vec![Aside::default(); count],
            conditions: Conditions::new(&Stage::default(), 0.0, false),
            wary_stages: 0,
            has_buckled: false,
        })
    }

    /// Finds each element's direction and strains at the trial state.
    pub fn linearise(&mut self, level: Level, system: &System) {
        if !self.try_to_linearise(level, system) {
            let count = self.quads.len();
            for (index, element) in system.elements.iter().enumerate() {
                self.quads[index % count].move_anchor(index / count, element, &system.motion.trial.displacement);
            }
            self.try_to_linearise(level, system);
        }
    }

    /// Says whether every anchor was near enough.
    fn try_to_linearise(&mut self, level: Level, system: &System) -> bool {
        let conditions = Conditions::new(&system.motion.stage, system.loads.factor, false);
        dispatch!(level, simd => {
            let mut furthest = f64x4::splat(simd, 0.0);
            let (quads, displacements) = (&mut self.quads[..], &system.motion.trial.displacement[..]);
            // Each quad is one long chain of operations, so the next is begun before this one is finished.
            let mut next = quads[0].measure(simd, displacements);
            for index in 0..quads.len() {
                let chord = next;
                if let Some(later) = quads.get_mut(index + 1) {
                    next = later.measure(simd, displacements);
                }
                furthest = furthest.max(quads[index].linearise(simd, chord, conditions));
            }
            furthest.reduce_max() <= 1.0
        })
    }

    /// Starts the blocks below the diagonal afresh, and adds the linearised elements.
    pub(super) fn assemble(&mut self, level: Level, system: &System, matrix: &mut Matrix, reader: Reader) {
        let counts_compression = reader != Reader::Crowd && self.wary_stages == 0;
        let is_apart = reader == Reader::Solve && system.contacts.count() == 0;
        self.conditions = Conditions::new(&system.motion.stage, system.loads.factor, counts_compression);
        self.assembly.assemble(level, (&self.quads, self.conditions), matrix, is_apart);
    }

    /// Leaves the solution in the matrix.
    pub fn solve(&mut self, level: Level, matrix: &mut Matrix) {
        let is_definite = self.assembly.solve(level, (&self.quads, self.conditions), matrix);
        self.has_buckled |= !is_definite && self.wary_stages == 0;
    }

    pub fn count_compression(&mut self) {
        self.wary_stages = 0;
    }

    pub fn has_buckled(&self) -> bool {
        self.has_buckled
    }

    /// Reads the forces from the linearised elements. Returns the most that one turned or curved, rad.
    pub fn read_forces(&mut self, level: Level, correction: &[DVec2]) -> f64 {
        dispatch!(level, simd => {
            let mut largest = f64x4::splat(simd, 0.0);
            for quad in &mut self.quads {
                largest = largest.max(quad.read_forces(simd, self.conditions, correction));
            }
            largest.reduce_max()
        })
    }

    /// The fastest that a chord turns at these velocities, rad/s.
    pub fn fastest_turning(&self, level: Level, velocities: &[DVec2]) -> f64 {
        dispatch!(level, simd => {
            let mut fastest = f64x4::splat(simd, 0.0);
            for quad in &self.quads {
                fastest = fastest.max(quad.where_present(simd, quad.changes(simd, velocities)[3].abs()));
            }
            fastest.reduce_max()
        })
    }

    /// Accepts the last solve, and books its impulses as [`Stage::book`] does.
    pub fn commit(&mut self, level: Level, stage: Stage, frame_rate: f64) {
        let (carry, share) = (stage.carry, stage.weight * frame_rate);
        self.wary_stages = self.wary_stages.saturating_sub(1);
        dispatch!(level, simd => for quad in &mut self.quads {
            quad.strains.push(quad.trial, &stage);
            for strain in 0..3 {
                let last = quad.impulses[strain].load(simd);
                let impulse = last * carry + quad.forces[strain].load(simd) * share;
                quad.means[strain].add(if stage.keeps_previous { impulse - last } else { impulse });
                quad.impulses[strain] = impulse.into();
            }
        });
    }

    /// After a refused stage, takes each force from its impulse in the last step, which held for a share of a frame.
    pub fn undo(&mut self, share: f64) {
        self.quads.iter_mut().for_each(|quad| quad.forces = quad.impulses.map(|impulse| impulse * share.recip()));
        if std::mem::take(&mut self.has_buckled) {
            self.wary_stages = WARY_STAGES;
        }
    }

    /// Keeps the solved stage, before an impact is resolved.
    pub fn note_landed(&mut self) {
        for (quad, aside) in self.quads.iter().zip(&mut self.aside) {
            (aside.strains, aside.forces) = (quad.trial, quad.forces);
        }
    }

    /// Takes the last solve as the one without the impact.
    pub fn note_smooth(&mut self) {
        for (quad, aside) in self.quads.iter_mut().zip(&mut self.aside) {
            aside.smooth = std::mem::replace(&mut quad.forces, aside.forces);
        }
    }

    /// Takes the last solve as the one with the impact, and leaves the landed strains and the smooth forces.
    pub fn note_jump(&mut self) {
        for (quad, aside) in self.quads.iter_mut().zip(&mut self.aside) {
            aside.jump = [0, 1, 2].map(|strain| quad.forces[strain] - aside.smooth[strain]);
            (quad.trial, quad.forces) = (aside.strains, aside.smooth);
        }
    }

    /// Once the stage is accepted, books the jumps for a share of the frame, and follows a shift in the past.
    pub fn commit_jump(&mut self, level: Level, share: f64, shift: &[DVec2]) {
        dispatch!(level, simd => for (quad, aside) in self.quads.iter_mut().zip(&self.aside) {
            for (strain, change) in quad.changes(simd, shift).into_iter().enumerate().take(3) {
                quad.means[strain].add(aside.jump[strain].load(simd) * share);
                quad.strains.previous[strain].add(change);
            }
        });
    }

    pub fn begin_frame(&mut self) {
        self.quads.iter_mut().for_each(|quad| quad.means = Strains::default());
    }

    /// Visits each element with its quad and its lane.
    #[inline]
    fn each(&self, elements: &[Element], mut visit: impl FnMut(&Element, &Quad, usize)) {
        for (lane, own) in elements.chunks(self.quads.len()).enumerate() {
            own.iter().zip(&self.quads).for_each(|(element, quad)| visit(element, quad, lane % LANES));
        }
    }

    pub fn read_mean_forces(&self, elements: &[Element], forces: &mut [f64]) {
        self.each(elements, |element, quad, lane| {
            element.places().into_iter().zip(&quad.means).for_each(|(place, mean)| forces[place] = mean.0[lane]);
        });
    }

    pub fn read_strains(&self, elements: &[Element], strains: &mut [Strain]) {
        self.each(elements, |element, quad, lane| {
            for (strain, place) in element.places().into_iter().enumerate() {
                let (mean_tension, stretch) = (quad.means[strain].0[lane], quad.strains.current[strain].0[lane]);
                strains[place] = Strain { mean_tension, stretch };
            }
        });
    }

    /// Visits each element that is not gone, with its strains at the current state and at the trial one.
    pub fn visit_strains(&self, elements: &[Element], mut visit: impl FnMut(&Element, [[f64; 3]; 2])) {
        self.each(elements, |element, quad, lane| {
            if quad.axial.0[lane] > 0.0 {
                visit(element, [quad.strains.current, quad.trial].map(|it| it.map(|Lanes(lanes)| lanes[lane])));
            }
        });
    }

    pub fn energy(&self, elements: &[Element]) -> f64 {
        let mut energy = 0.0;
        self.visit_strains(elements, |element, [strains, _]| energy += element.energy(strains));
        energy
    }

    pub fn remove(&mut self, element: usize) {
        let count = self.quads.len();
        self.quads[element % count].empty_lane(element / count);
    }

    pub fn show_changes(&mut self, changes: &mut Changes) {
        for quad in &mut self.quads {
            for strain in 0..3 {
                changes.values(&quad.strains.current[strain].0, &mut quad.strains.previous[strain].0);
                changes.impulses(&mut quad.impulses[strain].0);
            }
        }
    }

    pub fn halt(&mut self) {
        self.quads.iter_mut().for_each(|quad| quad.strains.previous = quad.strains.current);
    }
}
