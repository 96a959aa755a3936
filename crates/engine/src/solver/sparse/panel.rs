//! Eliminates tall columns several at a time.
//!
//! In a *panel*, each column has the next as its first row, and then the same rows as that one. So they all update the same
//! blocks, and each of those is read and written once for the whole panel.

use super::factor::Factor;
use super::pivot::Pivot;
use super::plan::{Column, Plan};
use crate::solver::lanes::{Lanes, load_pair, to_vector, transpose_halves};
use fearless_simd::{Simd, SimdFrom, f64x4, prelude::*};
use glam::DVec2;

/// The most columns in a panel. One row of them must fit in the registers.
const WIDEST: usize = 4;
/// Shorter columns have a kernel of their own.
const SHORTEST: u32 = 4;

/// One block of each column, with its x eliminated from its y.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Row {
    divided: [Lanes; WIDEST],
    undivided: [Lanes; WIDEST],
}

struct Panel<'a, S: Simd> {
    matrix: Factor<'a, S>,
    /// The panel's own rows, and then those below.
    rows: &'a mut [Row],
    /// Each pivot's right-hand side, as (x x y y).
    forces: [f64x4<S>; WIDEST],
}

/// Eliminates the panel that the columns start with, and returns the rest. `scratch` has a row more than the tallest column.
#[inline(always)]
pub(super) fn eliminate<'a, S: Simd>(
    matrix: Factor<S>,
    plan: &Plan,
    columns: &'a [Column],
    scratch: &mut [Row],
) -> &'a [Column] {
    // The column of a first row has all the other rows. If it is just as tall as those, it has no more.
    let goes_on = |column: usize| {
        let Column { blocks, feeds_next, .. } = columns[column];
        feeds_next && blocks > SHORTEST && columns[column + 1].blocks == blocks - 1
    };
    let (rows, forces) = (&mut scratch[..=columns[0].blocks as usize], [f64x4::splat(matrix.simd, 0.0); WIDEST]);
    let mut panel = Panel { matrix: Factor { ..matrix }, rows, forces };
    panel.column::<0>(&columns[0]);
    if !goes_on(0) {
        return panel.finish::<1>(plan, columns);
    }
    panel.column::<1>(&columns[1]);
    if !goes_on(1) {
        return panel.finish::<2>(plan, columns);
    }
    panel.column::<2>(&columns[2]);
    if !goes_on(2) {
        return panel.finish::<3>(plan, columns);
    }
    panel.column::<3>(&columns[3]);
    panel.finish::<WIDEST>(plan, columns)
}

impl<S: Simd> Panel<'_, S> {
    /// Updates a column by those that are done, and divides it by its pivot.
    #[inline(always)]
    fn column<const DONE: usize>(&mut self, column: &Column) {
        let (simd, freedom) = (self.matrix.simd, column.freedom as usize);
        let own = Transposed::<S, DONE>::new(simd, &self.rows[DONE]);
        if DONE > 0 {
            self.update_freedom(freedom, DONE, &own);
        }
        let pivot = Pivot::new(&self.matrix.diagonal[freedom]);
        self.forces[DONE] = by_column(simd, pivot.solve(&mut self.matrix.vector[freedom]));
        let (multiplier, inverses) = (by_column(simd, [0.0, pivot.multiplier]), by_column(simd, pivot.inverses));
        for (place, row) in self.matrix.blocks[column.range()].iter_mut().zip(&mut self.rows[DONE + 1..]) {
            let block = if DONE > 0 { place.load(simd) - own.after(row) } else { place.load(simd) };
            let undivided = block - f64x4::block_splat(block.split().0) * multiplier;
            row.undivided[DONE] = undivided.into();
            row.divided[DONE] = (undivided * inverses).into();
            *place = (undivided * inverses).into();
        }
    }

    /// Updates the diagonal and the right-hand side in one of the rows.
    #[inline(always)]
    fn update_freedom<const WIDTH: usize>(&mut self, freedom: usize, row: usize, own: &Transposed<S, WIDTH>) {
        let (Factor { simd, diagonal, vector, .. }, row) = (&mut self.matrix, &self.rows[row]);
        diagonal[freedom].subtract(own.after(row));
        let mut passed_on = row.divided[0].load(*simd) * self.forces[0];
        for column in 1..WIDTH {
            passed_on += row.divided[column].load(*simd) * self.forces[column];
        }
        let (of_x, of_y) = passed_on.split();
        vector[freedom] = to_vector(load_pair(*simd, vector[freedom]) - (of_x + of_y));
    }

    /// Updates everything after the panel, and returns the columns there.
    #[inline(always)]
    fn finish<'a, const WIDTH: usize>(&mut self, plan: &Plan, columns: &'a [Column]) -> &'a [Column] {
        let last = &columns[WIDTH - 1];
        let targets = &plan.targets[last.first_target as usize..];
        for (index, &freedom) in plan.rows[last.range()].iter().enumerate() {
            let own = Transposed::<S, WIDTH>::new(self.matrix.simd, &self.rows[WIDTH + index]);
            self.update_freedom(freedom as usize, WIDTH + index, &own);
            let (mut pair, mut stride) = (index * (index + 3) / 2, index);
            for later in &self.rows[WIDTH + index + 1..] {
                self.matrix.blocks[targets[pair] as usize].subtract(own.after(later));
                stride += 1;
                pair += stride;
            }
        }
        &columns[WIDTH..]
    }
}

#[inline(always)]
fn by_column<S: Simd>(simd: S, [x, y]: [f64; 2]) -> f64x4<S> {
    f64x4::simd_from(simd, [x, x, y, y])
}

/// A row's undivided blocks. Each is its top entries, both twice over, and then its bottom ones.
struct Transposed<S: Simd, const WIDTH: usize>([[f64x4<S>; 2]; WIDTH]);

impl<S: Simd, const WIDTH: usize> Transposed<S, WIDTH> {
    #[inline(always)]
    fn new(simd: S, row: &Row) -> Self {
        let mut blocks = [[f64x4::splat(simd, 0.0); 2]; WIDTH];
        for (block, undivided) in blocks.iter_mut().zip(&row.undivided) {
            *block = transpose_halves(undivided.load(simd), undivided.load(simd));
        }
        Self(blocks)
    }

    /// The sum over the columns of another row's divided block × this one's transpose.
    #[inline(always)]
    fn after(&self, row: &Row) -> f64x4<S> {
        let [top, bottom] = self.0[0];
        let block = row.divided[0].load(top.simd);
        let (mut left, mut right) = (block * top, block * bottom);
        for column in 1..WIDTH {
            let block = row.divided[column].load(top.simd);
            left += block * self.0[column][0];
            right += block * self.0[column][1];
        }
        let (left, right) = (left.split(), right.split());
        left.0.combine(right.1) + left.1.combine(right.0)
    }
}

/// The back substitution for one column, which it leaves clear.
#[inline(always)]
pub(super) fn substitute<S: Simd>(
    Factor { simd, diagonal, blocks, vector }: &mut Factor<S>,
    column: &Column,
    rows: &[u32],
) {
    let (freedom, mut sums) = (column.freedom as usize, f64x4::splat(*simd, 0.0));
    for (block, &row) in blocks[column.range()].iter_mut().zip(&rows[column.range()]).rev() {
        sums += std::mem::take(block).load(*simd) * f64x4::block_splat(load_pair(*simd, vector[row as usize]));
    }
    let y = sums[2] + sums[3];
    vector[freedom] -= DVec2::new(sums[0] + sums[1] - Pivot::new(&diagonal[freedom]).multiplier * y, y);
}
