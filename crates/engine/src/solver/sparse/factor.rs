//! LDLᵀ with a whole 2 × 2 block in each SIMD vector, and the forward substitution fused in.
//!
//! Chains and trusses have only short columns. With a known height, their loops unroll into registers.

use super::panel::{self, Row};
use super::pivot::Pivot;
use super::plan::{Column, Plan};
use crate::solver::lanes::{Lanes, load_pair, to_vector};
use fearless_simd::{Simd, SimdFrom, f64x2, f64x4, prelude::*};
use glam::DVec2;

/// The matrix as slices, whose addresses and lengths can stay in registers.
pub(super) struct Factor<'a, S> {
    pub simd: S,
    pub diagonal: &'a mut [Lanes],
    pub blocks: &'a mut [Lanes],
    pub vector: &'a mut [DVec2],
}

/// A block below a pivot as two columns, with the first eliminated from the second.
/// (p q p q) × (r r s s) is the outer product of (p q) and (r s).
#[derive(Clone, Copy)]
struct Below<S: Simd> {
    /// Divided by their pivots, as (p q p q).
    lower: [f64x4<S>; 2],
    /// Undivided, as (r r s s).
    upper: [f64x4<S>; 2],
}

impl<S: Simd> Below<S> {
    #[inline(always)]
    fn new(simd: S, Lanes([xx, yx, xy, yy]): Lanes, pivot: &Pivot) -> Self {
        let along_x = f64x4::simd_from(simd, [xx, yx, xx, yx]);
        let along_y = f64x4::simd_from(simd, [xy, yy, xy, yy]) - along_x * pivot.multiplier;
        Self {
            lower: [along_x * pivot.inverses[0], along_y * pivot.inverses[1]],
            upper: [spread_out(along_x), spread_out(along_y)],
        }
    }

    #[inline(always)]
    fn update(&self, earlier: &Self, block: &mut Lanes) {
        let ([x, y], upper) = (self.lower, earlier.upper);
        block.subtract(x * upper[0] + y * upper[1]);
    }
}

#[inline(always)]
fn spread_out<S: Simd>(twice: f64x4<S>) -> f64x4<S> {
    f64x4::simd_from(twice.simd, [twice[0], twice[0], twice[3], twice[3]])
}

impl<S: Simd> Factor<'_, S> {
    /// Leaves each freedom's solution as its entry of `vector` − Σ block × the solution at the block's row.
    #[inline(always)]
    pub fn eliminate(mut self, plan: &Plan, scratch: &mut [Row]) {
        let (mut columns, simd) = (&plan.columns[..], self.simd);
        while let [first, ..] = columns {
            let Self { diagonal, blocks, vector, .. } = &mut self;
            let work = Factor { simd, diagonal, blocks, vector };
            columns = match first.blocks {
                0..=3 => simd.vectorize(
                    #[inline(always)]
                    || work.short_columns(plan, columns),
                ),
                _ => simd.vectorize(
                    #[inline(always)]
                    || panel::eliminate(work, plan, columns, scratch),
                ),
            };
        }
    }

    /// Returns the columns from the first that is not short.
    #[inline(always)]
    fn short_columns<'a>(mut self, plan: &Plan, mut columns: &'a [Column]) -> &'a [Column] {
        // With equal lengths, one bounds check serves both.
        self.vector = &mut self.vector[..self.diagonal.len()];
        let (rows, targets) = (&plan.rows[..self.blocks.len()], &plan.targets[..]);
        while let [column, later @ ..] = columns {
            match column.blocks {
                0 => _ = self.pivot(column).solve(&mut self.vector[column.freedom as usize]),
                1 => self.column::<1>(column, rows, targets),
                2 => self.column::<2>(column, rows, targets),
                3 => self.column::<3>(column, rows, targets),
                _ => break,
            }
            columns = later;
        }
        columns
    }

    #[inline(always)]
    fn pivot(&self, column: &Column) -> Pivot {
        Pivot::new(&self.diagonal[column.freedom as usize])
    }

    #[inline(always)]
    fn column<const HEIGHT: usize>(&mut self, column: &Column, rows: &[u32], targets: &[u32]) {
        let (simd, first) = (self.simd, column.first_block as usize);
        let rows: [u32; HEIGHT] = *rows[first..first + HEIGHT].as_array().expect("it has that length");
        let pivot = &self.pivot(column);
        let blocks = &self.blocks[first..first + HEIGHT];
        let mut below = [Below::new(simd, blocks[0], pivot); HEIGHT];
        for (below, &block) in below[1..].iter_mut().zip(&blocks[1..]) {
            *below = Below::new(simd, block, pivot);
        }
        // The next pivots wait for these, so they come first.
        for (below, row) in below.iter().zip(rows) {
            below.update(below, &mut self.diagonal[row as usize]);
        }
        let mut pair = column.first_target as usize;
        for index in 0..HEIGHT {
            for earlier in 0..index {
                below[index].update(&below[earlier], &mut self.blocks[targets[pair] as usize]);
                pair += 1;
            }
        }
        let [force_x, force_y] = pivot.solve(&mut self.vector[column.freedom as usize]);
        for index in 0..HEIGHT {
            let ([x, y], force) = (below[index].lower, &mut self.vector[rows[index] as usize]);
            *force = to_vector(load_pair(simd, *force) - (x.split().0 * force_x + y.split().0 * force_y));
            // Folding the multiplier in and transposing here takes both off the back substitution's critical path.
            let folded_x = x - y * pivot.multiplier;
            self.blocks[first..first + HEIGHT][index] =
                f64x4::simd_from(simd, [folded_x[0], y[0], folded_x[3], y[3]]).into();
        }
    }

    /// Leaves the blocks clear, which costs nothing while it waits for each solution.
    #[inline(always)]
    pub fn substitute_back(mut self, plan: &Plan) {
        let rows = &plan.rows[..self.blocks.len()];
        for column in plan.columns.iter().rev() {
            match column.blocks {
                0 => {}
                1 => self.substitute::<1>(column, rows),
                2 => self.substitute::<2>(column, rows),
                3 => self.substitute::<3>(column, rows),
                _ => panel::substitute(&mut self, column, rows),
            }
        }
    }

    #[inline(always)]
    fn substitute<const HEIGHT: usize>(&mut self, column: &Column, rows: &[u32]) {
        let (simd, freedom, first) = (self.simd, column.freedom as usize, column.first_block as usize);
        let mut solution = load_pair(simd, self.vector[freedom]);
        // The first row was solved most recently, so it is taken last.
        for (block, &row) in self.blocks[first..first + HEIGHT].iter_mut().zip(&rows[first..first + HEIGHT]).rev() {
            let (Lanes([xx, yx, xy, yy]), known) = (std::mem::take(block), self.vector[row as usize]);
            solution -= f64x2::simd_from(simd, [xx, yx]) * known.x + f64x2::simd_from(simd, [xy, yy]) * known.y;
        }
        self.vector[freedom] = to_vector(solution);
    }
}
