//! LDLᵀ in 3 × 3 blocks for a frame, with the forward substitution fused in.
//!
//! A *triple* is one or two freedoms of the main matrix: a node with a rotation, or either alone. A block is three columns of
//! four lanes. On the diagonal the last lane has the right-hand side, which the elimination carries along for nothing.
//! As in [`factor`](super::factor), a diagonal block is split into scalar pivots and never inverted.

use super::ordering::OVERLAPS;
use super::plan::{Column, Plan};
use super::{Block, Matrix};
use crate::solver::lanes::{Lanes, transpose};
use fearless_simd::{Simd, SimdFrom, f64x2, f64x4, prelude::*};
use glam::DVec2;
use std::sync::Arc;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Frame {
    pattern: Arc<Pattern>,
    pub diagonal: Vec<Block>,
    /// Below the diagonal. Their last lanes mean nothing. A solve leaves them clear.
    pub blocks: Vec<Block>,
    solution: Vec<Lanes>,
    /// A column's blocks before they are divided by its pivots.
    scratch: Vec<Block>,
}

#[derive(Debug)]
struct Pattern {
    plan: Plan,
    /// Each triple's first freedom, and the rotation in its third lane.
    triples: Vec<(u32, Option<u32>)>,
    /// Each freedom's triple, and its first lane there.
    places: Vec<(usize, usize)>,
    /// The blocks of the main matrix that are copied.
    copied: Vec<[usize; 2]>,
}

impl Frame {
    /// `None` if a factorisation would pass the limit on work.
    pub fn new(
        triples: impl Iterator<Item = (usize, Option<usize>)>,
        couplings: &[[usize; 2]],
        mut copied: Vec<[usize; 2]>,
    ) -> Option<Self> {
        let triples = Vec::from_iter(triples.map(|(first, third)| (first as u32, third.map(|it| it as u32))));
        let mut places = vec![(0, 0); triples.iter().map(|(_, third)| 1 + usize::from(third.is_some())).sum()];
        for (triple, &(first, third)) in triples.iter().enumerate() {
            places[first as usize] = (triple, 0);
            third.into_iter().for_each(|third| places[third as usize] = (triple, 2));
        }
        let coupled = couplings.iter().map(|pair| pair.map(|freedom| places[freedom].0)).filter(|[a, b]| a != b);
        let plan = Plan::lasting(triples.len(), &Vec::from_iter(coupled), OVERLAPS[1])?;
        copied.iter_mut().for_each(|pair| pair.sort_unstable());
        copied.sort_unstable();
        copied.dedup();
        Some(Self {
            diagonal: vec![Block::default(); triples.len()],
            blocks: vec![Block::default(); plan.rows.len()],
            solution: vec![Lanes::default(); triples.len()],
            scratch: vec![Block::default(); plan.tallest()],
            pattern: Arc::new(Pattern { plan, triples, places, copied }),
        })
    }

    /// Of two nodes: their blocks on the diagonal, the one that couples them, and whether the first is its row.
    pub fn blocks_of(&self, nodes: [usize; 2]) -> ([usize; 3], bool) {
        let ([first, second], plan) = (nodes.map(|node| self.pattern.places[node].0), &self.pattern.plan);
        ([first, second, plan.block(first, second)], plan.is_below_diagonal(first, second))
    }

    /// Clears the blocks below the main matrix's diagonal that are copied.
    pub fn clear_copied(&self, matrix: &mut Matrix) {
        matrix.is_clear = false;
        for &pair in &self.pattern.copied {
            let block = matrix.block_index(pair);
            matrix.blocks[block] = Lanes::default();
        }
    }

    /// Starts afresh from the main matrix, which must be symmetric.
    #[inline(always)]
    pub fn copy_from<S: Simd>(&mut self, simd: S, matrix: &Matrix) {
        let Pattern { plan, triples, places, copied } = &*self.pattern;
        let (diagonal, vector) = (&matrix.diagonal[..], &matrix.vector[..matrix.diagonal.len()]);
        let pair = |first: f64, second: f64| f64x2::simd_from(simd, [first, second]);
        for (block, &(first, third)) in self.diagonal.iter_mut().zip(triples) {
            let ((of_x, of_y), DVec2 { x, y }) = (diagonal[first as usize].load(simd).split(), vector[first as usize]);
            let of_z = third.map_or(pair(1.0, 0.0), |it| pair(diagonal[it as usize].0[0], vector[it as usize].x));
            *block =
                [of_x.combine(pair(0.0, x)), of_y.combine(pair(0.0, y)), pair(0.0, 0.0).combine(of_z)].map(Lanes::from);
        }
        for &[a, b] in copied {
            let is_below = places[a].0 == places[b].0 || plan.is_below_diagonal(places[a].0, places[b].0);
            let [row, column] = if is_below { [a, b] } else { [b, a] };
            let (Lanes(values), (row, top), (column, left)) = (matrix.block(row, column), places[row], places[column]);
            let block = if row == column { &mut self.diagonal[row] } else { &mut self.blocks[plan.block(row, column)] };
            for (down, across) in
                (top..3.min(top + 2)).flat_map(|down| (left..3.min(left + 2)).map(move |it| (down, it)))
            {
                block[across].0[down] = values[2 * (across - left) + down - top];
                if row == column {
                    block[down].0[across] = block[across].0[down];
                }
            }
        }
    }

    /// Writes each freedom's solution, and says whether the matrix was positive definite.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, vector: &mut [DVec2]) -> bool {
        let Self { pattern, diagonal, blocks, solution, scratch } = self;
        let (plan, solution) = (&pattern.plan, &mut solution[..diagonal.len()]);
        let is_definite = Elimination { simd, diagonal, blocks, solution }.run(plan, scratch);
        for column in plan.columns.iter().rev() {
            let (triple, first) = (column.freedom as usize, column.first_block as usize);
            match column.blocks {
                1 => substitute(simd, triple, &mut blocks[first..first + 1], &plan.rows[first..first + 1], solution),
                2 => substitute(simd, triple, &mut blocks[first..first + 2], &plan.rows[first..first + 2], solution),
                _ => substitute(simd, triple, &mut blocks[column.range()], &plan.rows[column.range()], solution),
            }
        }
        for (&Lanes([x, y, z, _]), &(first, third)) in solution.iter().zip(&pattern.triples) {
            vector[first as usize] = DVec2::new(x, y);
            third.into_iter().for_each(|third| vector[third as usize] = DVec2::new(z, 0.0));
        }
        is_definite
    }
}

#[derive(Clone, Copy)]
struct Pivot {
    inverses: [f64; 3],
    /// L₁₀, L₂₀ and L₂₁.
    multipliers: [f64; 3],
}

impl Pivot {
    /// Clears the flag unless the block is positive definite.
    #[inline(always)]
    fn new(block: &Block, is_definite: &mut bool) -> Self {
        let [Lanes([xx, yx, zx, _]), Lanes([_, yy, zy, _]), Lanes([_, _, zz, _])] = *block;
        // The pivots are quotients of leading minors, so no division waits for another.
        let (minor, mixed) = (xx * yy - yx * yx, xx * zy - yx * zx);
        let whole = minor * (xx * zz - zx * zx) - mixed * mixed;
        *is_definite &= (xx > 0.0) & (minor > 0.0) & (whole > 0.0);
        let (over_x, over_minor, over_z) = (1.0 / xx, 1.0 / minor, xx * minor / whole);
        Self {
            inverses: [over_x, xx * over_minor, over_z],
            multipliers: [yx * over_x, zx * over_x, mixed * over_minor],
        }
    }

    /// Eliminates x from y, and both from z.
    #[inline(always)]
    fn eliminate<S: Simd>(&self, [x, y, z]: [f64x4<S>; 3]) -> [f64x4<S>; 3] {
        let [y_by_x, z_by_x, z_by_y] = self.multipliers;
        let y = y - x * y_by_x;
        [x, y, z - x * z_by_x - y * z_by_y]
    }

    #[inline(always)]
    fn divide<S: Simd>(&self, simd: S, [x, y, z]: &Block) -> [f64x4<S>; 3] {
        [x.load(simd) * self.inverses[0], y.load(simd) * self.inverses[1], z.load(simd) * self.inverses[2]]
    }

    /// Folding the multipliers in and transposing a divided block takes both off the back substitution's critical path.
    #[inline(always)]
    fn fold<S: Simd>(&self, [x, y, z]: [f64x4<S>; 3]) -> [f64x4<S>; 4] {
        let [y_by_x, z_by_x, z_by_y] = self.multipliers;
        let y = y - z * z_by_y;
        transpose([x - z * z_by_x - y * y_by_x, y, z, z])
    }
}

struct Elimination<'a, S> {
    simd: S,
    diagonal: &'a mut [Block],
    blocks: &'a mut [Block],
    solution: &'a mut [Lanes],
}

impl<S: Simd> Elimination<'_, S> {
    /// Leaves each triple's solution as its entry − Σ block × the solution at the block's row. Says whether the matrix was
    /// positive definite.
    #[inline(always)]
    fn run(mut self, plan: &Plan, scratch: &mut [Block]) -> bool {
        let (mut is_definite, lists) = (true, [&plan.rows[..self.blocks.len()], &plan.targets]);
        for column in &plan.columns {
            let pivot = Pivot::new(&self.diagonal[column.freedom as usize], &mut is_definite);
            match column.blocks {
                0 => self.solve_alone(column.freedom as usize, &pivot),
                1 => self.column(lists, column, &pivot, &mut scratch[..1]),
                2 => self.column(lists, column, &pivot, &mut scratch[..2]),
                height => self.column(lists, column, &pivot, &mut scratch[..height as usize]),
            }
        }
        is_definite
    }

    #[inline(always)]
    fn solve_alone(&mut self, triple: usize, pivot: &Pivot) {
        let (simd, [x, y, z]) = (self.simd, &self.diagonal[triple]);
        let [x, y, z] = pivot.eliminate([x.load(simd), y.load(simd), z.load(simd)]);
        self.solution[triple] = pivot.fold(pivot.divide(simd, &[x.into(), y.into(), z.into()]))[3].into();
    }

    /// `undivided` has a place for each block of the column.
    #[inline(always)]
    fn column(&mut self, [rows, targets]: [&[u32]; 2], column: &Column, pivot: &Pivot, undivided: &mut [Block]) {
        let (simd, first, height) = (self.simd, column.first_block as usize, undivided.len());
        let (own, is_load) =
            (&self.diagonal[column.freedom as usize], Lanes([0.0, 0.0, 0.0, 1.0]).load(simd).simd_gt(0.0));
        for (block, undivided) in self.blocks[first..first + height].iter().zip(&mut *undivided) {
            let [x, y, z] = pivot.eliminate([
                is_load.select(own[0].load(simd), block[0].load(simd)),
                is_load.select(own[1].load(simd), block[1].load(simd)),
                is_load.select(own[2].load(simd), block[2].load(simd)),
            ]);
            undivided[0] = x.into();
            undivided[1] = y.into();
            undivided[2] = z.into();
        }
        let (rows, targets) = (&rows[first..first + height], &targets[column.first_target as usize..]);
        self.solution[column.freedom as usize] = self.row(first, rows[0], &[], pivot, &undivided[..1]).into();
        for index in 1..height {
            let targets = &targets[index * (index - 1) / 2..][..index];
            self.row(first + index, rows[index], targets, pivot, &undivided[..=index]);
        }
    }

    /// Updates the row of the last of these blocks. Returns the column's solution with all later triples held.
    #[inline(always)]
    fn row(&mut self, place: usize, row: u32, targets: &[u32], pivot: &Pivot, undivided: &[Block]) -> f64x4<S> {
        let own = &undivided[targets.len()];
        let divided = pivot.divide(self.simd, own);
        subtract_product(&mut self.diagonal[row as usize], divided, own);
        for (&target, earlier) in targets.iter().zip(undivided) {
            subtract_product(&mut self.blocks[target as usize], divided, earlier);
        }
        let (folded, block) = (pivot.fold(divided), &mut self.blocks[place]);
        block[0] = folded[0].into();
        block[1] = folded[1].into();
        block[2] = folded[2].into();
        folded[3]
    }
}

#[inline(always)]
fn substitute<S: Simd>(simd: S, triple: usize, blocks: &mut [Block], rows: &[u32], solution: &mut [Lanes]) {
    let mut own = solution[triple].load(simd);
    // The first row was solved most recently, so it is taken last.
    for (block, &row) in blocks.iter_mut().zip(rows).rev() {
        let ([of_x, of_y, of_z], Lanes([x, y, z, _])) = (std::mem::take(block), solution[row as usize]);
        own = (own - of_z.load(simd) * z) - (of_x.load(simd) * x + of_y.load(simd) * y);
    }
    solution[triple] = own.into();
}

/// Takes left × rightᵀ from a block.
#[inline(always)]
fn subtract_product<S: Simd>(block: &mut Block, left: [f64x4<S>; 3], right: &Block) {
    for (index, column) in block.iter_mut().enumerate() {
        // The last pivot is the last to be ready.
        let early = column.load(left[0].simd) - (left[0] * right[0].0[index] + left[1] * right[1].0[index]);
        *column = (early - left[2] * right[2].0[index]).into();
    }
}
