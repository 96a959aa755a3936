//! The linearised equations of a stage: what goes into the matrix, and what is read from its solution.

use super::bars::Bars;
use super::beams::{Beams, Reader};
use super::credit::Credit;
use super::nodes::{self, Nodes};
use super::pattern::Pattern;
use super::row_springs::RowSprings;
use crate::error::Error;
use crate::model::Model;
use crate::rows::Row;
use crate::solver::ledger::Strain;
use crate::solver::sparse::{MOST_WORK, Matrix};
use crate::solver::{Refusal, System};
use crate::tape::{Kept, Tape};
use fearless_simd::Level;
use glam::DVec2;

/// The geometric stiffness, as a share of the inertia, that counts.
const STRAINED: f64 = 1e-2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Equations {
    pub nodes: Nodes,
    pub bars: Bars,
    pub beams: Option<Box<Beams>>,
    pub credit: Credit,
    pub row_springs: RowSprings,
    /// Once solved, its vector is the correction Δ.
    pub matrix: Matrix,
    pattern: Pattern,
    /// Whether the trial state is still where inertia alone put it.
    pub is_at_prediction: bool,
    /// While a solution is refined, that solution. Otherwise empty.
    origin: Vec<DVec2>,
    /// The instruction set.
    pub level: Level,
}

impl Kept for Equations {
    fn keep(&mut self, tape: &mut Tape) {
        self.bars.keep(tape);
        self.nodes.keep(tape);
        self.pattern.keep(tape);
        self.beams.iter_mut().for_each(|beams| beams.keep(tape));
    }
}

impl Equations {
    /// With room for this many rows.
    pub fn new(model: &Model, step: f64, rows: usize) -> Result<Self, Error> {
        let too_much = || Error::TooInterconnected { limit: MOST_WORK };
        let (pattern, matrix) = Pattern::new(model).ok_or_else(too_much)?;
        let beams = (!model.layout.beams.is_empty()).then(|| Beams::new(model).map(Box::new).ok_or_else(too_much));
        Ok(Self {
            nodes: Nodes::new(model, step),
            bars: Bars::new(model, &matrix),
            beams: beams.transpose()?,
            credit: Credit::new(model, rows),
            row_springs: RowSprings::new(rows),
            matrix,
            pattern,
            is_at_prediction: false,
            origin: Vec::with_capacity(model.layout.freedoms.len()),
            level: Level::new(),
        })
    }

    /// Carries the motion, the contacts and the rows' impulses on into a new stage.
    pub fn predict(&mut self, system: &mut System) {
        nodes::predict(self.level, &mut system.motion);
        self.is_at_prediction = system.settlements.is_empty();
        if !self.is_at_prediction {
            system.impose_settlements();
        }
        let (motion, rows) = (&system.motion, &mut system.parts.rows);
        if !rows.is_empty() {
            system.contacts.follow(motion, rows);
            let carried = motion.stage.carry / motion.stage.weight;
            rows.iter_mut().for_each(|row| row.memory.credit = carried * row.memory.impulse);
        }
    }

    /// Gives the matrix a block for each contact between solids.
    #[inline]
    pub fn fit_contacts(&mut self, system: &mut System) -> Result<(), Refusal> {
        if system.contacts.has_solids() && self.pattern.fit(system, &mut self.matrix).ok_or(Refusal::Crowded)? {
            self.bars.follow_plan(&self.matrix);
            self.row_springs.forget_plan();
        }
        Ok(())
    }

    pub fn linearise(&mut self, system: &mut System) {
        self.bars.linearise(self.level, &system.motion);
        if let Some(beams) = &mut self.beams {
            beams.linearise(self.level, system);
        }
        system.linearise();
    }

    /// Starts the matrix afresh, with each row on its present piece.
    pub fn assemble(&mut self, system: &System) {
        let reader = if self.origin.is_empty() { Reader::Solve } else { Reader::Refinement };
        self.assemble_with(system, &system.parts.rows, reader);
    }

    /// The same with no contacts, but for their credit, for another matrix to copy.
    pub fn assemble_parts(&mut self, system: &System) {
        self.assemble_with(system, &system.parts.rows[..system.contacts.first_row], Reader::Crowd);
    }

    #[inline(always)]
    fn assemble_with(&mut self, system: &System, rows: &[Row], reader: Reader) {
        let matrix = &mut self.matrix;
        self.nodes.assemble(self.level, system, self.is_at_prediction, matrix);
        match &mut self.beams {
            Some(beams) => beams.assemble(self.level, system, matrix, reader),
            None => matrix.clear_blocks(),
        }
        self.bars.assemble(self.level, &system.motion.stage, matrix);
        self.credit.assemble(&system.parts.rows, &mut matrix.vector);
        if rows.is_empty() && self.origin.is_empty() {
            return;
        }
        self.row_springs.add_across(self.level, &system.parts.rows[..system.contacts.first_row], matrix);
        if !self.origin.is_empty() {
            matrix.subtract_product(&self.origin);
        }
        self.row_springs.add_pieces(self.level, rows, matrix);
    }

    /// Makes later solves give what is to be added to the present solution. The caller moves the rows' laws.
    pub fn move_origin(&mut self) {
        self.origin.clone_from(&self.matrix.vector);
    }

    /// Adds the origin back to the solution.
    pub fn restore_origin(&mut self) {
        self.matrix.vector.iter_mut().zip(self.origin.drain(..)).for_each(|(moved, first)| *moved += first);
    }

    /// Solves the assembled matrix.
    pub fn solve(&mut self, system: &mut System) {
        match &mut self.beams {
            Some(beams) => beams.solve(self.level, &mut self.matrix),
            None => self.matrix.solve(self.level),
        }
        system.counts.solves += 1;
        system.counts.factorisations += 1;
    }

    /// Reads the reactions and the members' forces from the correction. Returns the most that it turns one, rad.
    pub fn read_forces(&mut self, system: &System) -> f64 {
        self.nodes.take_reactions(system, &mut self.matrix.vector);
        let of_bars = self.bars.read_tensions(self.level, &system.motion.stage, &self.matrix.vector);
        self.beams.as_mut().map_or(of_bars, |beams| beams.read_forces(self.level, &self.matrix.vector).max(of_bars))
    }

    /// Reads the forces, and moves the trial state by the correction. Returns the most that this turned anything, rad.
    pub fn correct(&mut self, system: &mut System) -> Result<f64, Refusal> {
        let (bars, correction) = (self.read_forces(system), &self.matrix.vector);
        self.is_at_prediction = false;
        nodes::correct(self.level, &mut system.motion, correction)?;
        if system.parts.rows.is_empty() {
            return Ok(bars);
        }
        let mut turn = bars.max(system.contacts.largest_turn(&system.motion, correction));
        system.parts.for_each(|part, rows| turn = turn.max(part.turn(&rows[part.rows.clone()], correction)));
        Ok(turn.max(largest_turn(&system.parts.rows[..system.contacts.first_row], correction)))
    }

    /// The fastest that a bar, a beam, a taut cable, an actuator or a body turns at these velocities, rad/s.
    pub fn fastest_turning(&self, rows: &[Row], velocities: &[DVec2]) -> f64 {
        let rows = rows.iter().filter(|row| row.inverse_length != 0.0 && !row.is_slack());
        let of_rows = rows.map(|row| row.across(velocities).abs() * row.inverse_length);
        let of_beams = self.beams.iter().map(|beams| beams.fastest_turning(self.level, velocities));
        of_rows.chain(of_beams).fold(self.bars.fastest_turning(self.level, velocities), f64::max)
    }

    /// Whether a body or an actuator is under so much tension that its geometric stiffness counts beside its inertia.
    /// If what balances that is in compression, one solve leaves it as an inertia that is not there.
    pub fn is_strained(&self, system: &System) -> bool {
        let mut rows = system.parts.rows.iter().filter(|row| row.stiffness_across != 0.0 && !row.is_stop());
        rows.any(|row| row.stiffness_across * self.credit.mobility_across(row, system.motion.stage.gamma) > STRAINED)
    }

    /// Whether a matrix of this stage has shown that compression must be left out of it.
    #[inline]
    pub fn has_buckled(&self) -> bool {
        self.beams.as_ref().is_some_and(|beams| beams.has_buckled())
    }

    /// Keeps the solved stage, before an impact is resolved.
    pub fn note_landed(&mut self) {
        self.bars.note_landed();
        self.beams.iter_mut().for_each(|beams| beams.note_landed());
    }

    /// Takes the last solve as the one without the impact.
    pub fn note_smooth(&mut self) {
        self.nodes.note_smooth();
        self.bars.note_smooth();
        self.beams.iter_mut().for_each(|beams| beams.note_smooth());
    }

    /// Takes the last solve as the one with the impact.
    pub fn note_jump(&mut self) {
        self.bars.note_jump();
        self.beams.iter_mut().for_each(|beams| beams.note_jump());
    }

    /// With the shift in the past, if there was an impact.
    pub fn commit(&mut self, system: &mut System, shift: Option<&[DVec2]>) {
        let (level, stage, frame_rate) = (self.level, system.motion.stage, system.frame_rate());
        self.nodes.commit(system);
        self.bars.commit(level, stage, frame_rate);
        self.beams.iter_mut().for_each(|beams| beams.commit(level, stage, frame_rate));
        if let Some(shift) = shift {
            self.bars.commit_jump(level, stage.weight * frame_rate, shift);
            self.beams.iter_mut().for_each(|beams| beams.commit_jump(level, stage.weight * frame_rate, shift));
        }
    }

    pub fn read_strains(&self, system: &System, strains: &mut [Strain]) {
        self.bars.read_strains(strains);
        self.beams.iter().for_each(|beams| beams.read_strains(&system.elements, strains));
    }

    pub fn halt(&mut self) {
        self.bars.halt();
        self.beams.iter_mut().for_each(|beams| beams.halt());
    }

    /// Forgets a refused stage. The last accepted step held for a share of a frame.
    pub fn undo(&mut self, last_share: f64) {
        self.nodes.undo();
        self.bars.undo(last_share);
        self.beams.iter_mut().for_each(|beams| beams.undo(last_share));
    }
}

/// The most that a correction turns a cable, an actuator or a body, rad. A slack cable counts only if it is now taut,
/// which its linearised row may not show.
fn largest_turn(rows: &[Row], correction: &[DVec2]) -> f64 {
    let turn = |row: &Row| {
        let across = row.across(correction).abs() * row.inverse_length;
        if !row.is_slack() {
            return across;
        }
        // As shares of its length before. Its ends may have passed each other.
        let (along, taut) = (1.0 + row.travel * row.inverse_length, 1.0 - row.error * row.inverse_length);
        if along * along + across * across > taut * taut { across.max(-along) } else { 0.0 }
    };
    rows.iter().filter(|row| row.inverse_length != 0.0).map(turn).fold(0.0, f64::max)
}
