//! The rows' share of the matrix.

use crate::rows::{Line, Row};
use crate::solver::sparse::{Matrix, Places};
use fearless_simd::{Level, dispatch};
use glam::DVec2;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct RowSprings {
    /// For each row. A contact that takes another's place finds its own when it is next added.
    places: Vec<Places>,
}

impl RowSprings {
    /// With room for this many rows.
    pub fn new(rows: usize) -> Self {
        Self { places: vec![Places::default(); rows] }
    }

    pub fn forget_plan(&mut self) {
        self.places.fill(Places::default());
    }

    /// Adds the geometric stiffness of the parts' rows.
    pub fn add_across(&mut self, level: Level, rows: &[Row], matrix: &mut Matrix) {
        dispatch!(level, simd => {
            let mut springs = matrix.springs(simd);
            for (row, places) in rows.iter().zip(&mut self.places[..rows.len()]) {
                if row.stiffness_across != 0.0 {
                    springs.add(places, row.freedoms(), &row.gradient.map(DVec2::perp), 0.0, row.stiffness_across);
                }
            }
        });
    }

    /// Adds each row on its present piece.
    pub fn add_pieces(&mut self, level: Level, rows: &[Row], matrix: &mut Matrix) {
        if self.places.len() < rows.len() {
            self.places.resize(rows.len(), Places::default());
        }
        dispatch!(level, simd => {
            let mut springs = matrix.springs(simd);
            for (row, places) in rows.iter().zip(&mut self.places) {
                match row.line(row.piece) {
                    Line::Fixed(0.0) => {}
                    Line::Fixed(force) => row.visit_terms(|freedom, part| springs.push(freedom, part, force)),
                    Line::Spring { error, compliance } => {
                        let stiffness = compliance.recip();
                        springs.add(places, row.freedoms(), &row.gradient, -error * stiffness, stiffness);
                    }
                }
            }
        });
    }

    /// After the pieces, adds rows on lines of their own: each with its index, its force at no travel and its stiffness.
    pub fn add_lines<'a>(
        &mut self,
        level: Level,
        lines: impl Iterator<Item = (usize, &'a Row, f64, f64)>,
        matrix: &mut Matrix,
    ) {
        dispatch!(level, simd => {
            let mut springs = matrix.springs(simd);
            for (index, row, force, stiffness) in lines {
                springs.add(&mut self.places[index], row.freedoms(), &row.gradient, force, stiffness);
            }
        });
    }
}
