//! LDLᵀ with a whole 2 × 2 block in each SIMD vector, and the forward substitution fused in.
//!
//! A diagonal block [a b; b d] is split into the scalar pivots a and d − m b, with m = b/a. It is never inverted: a
//! stiff member makes it nearly singular, and an explicit inverse would lose digits with the square of its condition.

use super::plan::Plan;
use crate::solver::lanes::{Lanes, load_pair, to_vector};
use fearless_simd::{Simd, SimdFrom, f64x2, f64x4, prelude::*};
use glam::DVec2;

/// Leaves each freedom's solution as its entry of `vector` − Σ block × the solution at the block's row.
#[inline(always)]
pub(super) fn eliminate<S: Simd>(
    simd: S,
    plan: &Plan,
    diagonal: &mut [Lanes],
    blocks: &mut [Lanes],
    vector: &mut [DVec2],
    scratch: &mut [[Lanes; 2]],
) {
    // With equal lengths, one bounds check serves both.
    let vector = &mut vector[..diagonal.len()];
    let mut work = Elimination { simd, diagonal, blocks, vector, rows: &plan.rows, targets: &plan.targets };
    for column in &plan.columns {
        let (freedom, first) = (column.freedom as usize, column.first_block as usize);
        // Chains and trusses have only short columns. With a known height, the loops unroll into registers.
        match column.blocks {
            1 => work.column(freedom, first, &mut [Default::default(); 1]),
            2 => work.column(freedom, first, &mut [Default::default(); 2]),
            3 => work.column(freedom, first, &mut [Default::default(); 3]),
            height => work.column(freedom, first, &mut scratch[..height as usize]),
        }
    }
}

struct Elimination<'a, S> {
    simd: S,
    diagonal: &'a mut [Lanes],
    blocks: &'a mut [Lanes],
    vector: &'a mut [DVec2],
    rows: &'a [u32],
    /// Those that are still to come.
    targets: &'a [u32],
}

impl<S: Simd> Elimination<'_, S> {
    /// `spread` has a place for each block of the column.
    #[inline(always)]
    fn column(&mut self, freedom: usize, first: usize, spread: &mut [[Lanes; 2]]) {
        let (simd, height) = (self.simd, spread.len());
        let lanes = |values: [f64; 4]| f64x4::simd_from(simd, values);
        let [a, b, _, d] = self.diagonal[freedom].0;
        // The second pivot is (a d − b²)/a, so neither division waits for the other.
        let (inverse_x, inverse_y) = (1.0 / a, a / (a * d - b * b));
        let multiplier = b * inverse_x;
        let force_x = self.vector[freedom].x;
        let force_y = self.vector[freedom].y - multiplier * force_x;
        let alone_y = force_y * inverse_y;
        self.vector[freedom] = DVec2::new(force_x * inverse_x - multiplier * alone_y, alone_y);

        let rows = &self.rows[first..][..height];
        let targets;
        (targets, self.targets) = self.targets.split_at(pairs(height));
        for index in 0..height {
            // The block's two columns, each twice over, and the second with the first eliminated.
            let [xx, yx, xy, yy] = self.blocks[first + index].0;
            let along_x = lanes([xx, yx, xx, yx]);
            let along_y = lanes([xy, yy, xy, yy]) - along_x * multiplier;
            let (lower_x, lower_y) = (along_x * inverse_x, along_y * inverse_y);
            // (p q p q) × (r r s s) is the outer product of (p q) and (r s).
            spread[index] = [spread_out(along_x).into(), spread_out(along_y).into()];
            let row = rows[index] as usize;
            self.diagonal[row].subtract(product(lower_x, lower_y, &spread[index]));
            let passed_on = lower_x.split().0 * force_x + lower_y.split().0 * force_y;
            self.vector[row] = to_vector(load_pair(simd, self.vector[row]) - passed_on);
            for (earlier, &target) in spread.iter().zip(&targets[pairs(index)..][..index]) {
                self.blocks[target as usize].subtract(product(lower_x, lower_y, earlier));
            }
            // Folding the multiplier in and transposing here takes both off the back substitution's critical path.
            let folded_x = lower_x - lower_y * multiplier;
            self.blocks[first + index] = lanes([folded_x[0], lower_y[0], folded_x[3], lower_y[3]]).into();
        }
    }
}

#[inline(always)]
fn pairs(count: usize) -> usize {
    count * count.saturating_sub(1) / 2
}

#[inline(always)]
fn spread_out<S: Simd>(twice: f64x4<S>) -> f64x4<S> {
    f64x4::simd_from(twice.simd, [twice[0], twice[0], twice[3], twice[3]])
}

#[inline(always)]
fn product<S: Simd>(lower_x: f64x4<S>, lower_y: f64x4<S>, [upper_x, upper_y]: &[Lanes; 2]) -> f64x4<S> {
    lower_x * upper_x.load(lower_x.simd) + lower_y * upper_y.load(lower_x.simd)
}

#[inline(always)]
pub(super) fn substitute_back<S: Simd>(simd: S, plan: &Plan, blocks: &[Lanes], vector: &mut [DVec2]) {
    let rows = &plan.rows[..blocks.len()];
    for column in plan.columns.iter().rev() {
        let (freedom, first) = (column.freedom as usize, column.first_block as usize);
        match column.blocks {
            1 => substitute(simd, freedom, &blocks[first..first + 1], &rows[first..first + 1], vector),
            2 => substitute(simd, freedom, &blocks[first..first + 2], &rows[first..first + 2], vector),
            _ => substitute(simd, freedom, &blocks[column.range()], &rows[column.range()], vector),
        }
    }
}

#[inline(always)]
fn substitute<S: Simd>(simd: S, freedom: usize, blocks: &[Lanes], rows: &[u32], vector: &mut [DVec2]) {
    let mut solution = load_pair(simd, vector[freedom]);
    // The first row was solved most recently, so it is taken last.
    for (&Lanes([xx, yx, xy, yy]), &row) in blocks.iter().zip(rows).rev() {
        let known = vector[row as usize];
        solution -= f64x2::simd_from(simd, [xx, yx]) * known.x + f64x2::simd_from(simd, [xy, yy]) * known.y;
    }
    vector[freedom] = to_vector(solution);
}
