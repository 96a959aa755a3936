//! LDLᵀ in 3 × 3 blocks, for a crowd of bodies. A body's position and rotation share one block, and one factorisation serves
//! several solves.
//!
//! A block is three columns of four lanes, of which the last stays 0. As in [`factor`](super::factor), a diagonal block is
//! split into scalar pivots and never inverted.

use super::plan::Plan;
use crate::solver::lanes::Lanes;
use std::sync::Arc;

pub(crate) type Block = [Lanes; 3];

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Triples {
    plan: Arc<Plan>,
    /// The diagonal blocks, one for each triple, and then those below the diagonal.
    pub blocks: Vec<Block>,
    pivots: Vec<Pivot>,
    /// A column's blocks before they are divided by its pivots.
    undivided: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pivot {
    inverses: Lanes,
    /// L₁₀, L₂₀ and L₂₁.
    multipliers: [f64; 3],
}

impl Pivot {
    #[inline(always)]
    fn new(&[Lanes([xx, yx, zx, _]), Lanes([_, yy, zy, _]), Lanes([_, _, zz, _])]: &Block) -> Self {
        let first = xx.recip();
        let (y_by_x, z_by_x) = (yx * first, zx * first);
        let (second, left) = ((yy - y_by_x * yx).recip(), zy - z_by_x * yx);
        let third = (zz - z_by_x * zx - left * second * left).recip();
        Self { inverses: Lanes([first, second, third, 0.0]), multipliers: [y_by_x, z_by_x, left * second] }
    }
}

/// Takes left × rightᵀ from a block.
#[inline(always)]
fn subtract_product(block: &mut Block, left: &Block, right: &Block) {
    for (index, column) in block.iter_mut().enumerate() {
        *column = *column - (left[0] * right[0].0[index] + left[1] * right[1].0[index] + left[2] * right[2].0[index]);
    }
}

impl Triples {
    /// `None` if a factorisation would pass the limit on work.
    pub fn new(size: usize, couplings: &[[usize; 2]]) -> Option<Self> {
        let plan = Plan::new(size, couplings)?;
        Some(Self {
            blocks: vec![Block::default(); size + plan.rows.len()],
            pivots: vec![Pivot::default(); size],
            undivided: vec![Block::default(); plan.tallest()],
            plan: Arc::new(plan),
        })
    }

    /// The place in `blocks` for a row and a column, and whether it holds their transpose.
    #[inline]
    pub fn find(&self, row: usize, column: usize) -> Option<(usize, bool)> {
        if row == column {
            return Some((row, false));
        }
        Some((self.pivots.len() + self.plan.find_block(row, column)?, !self.plan.is_below_diagonal(row, column)))
    }

    /// Overwrites the blocks with their factor.
    #[inline(always)]
    pub fn factor(&mut self) {
        let (diagonal, lower) = self.blocks.split_at_mut(self.pivots.len());
        let mut targets = &self.plan.targets[..];
        for column in &self.plan.columns {
            let pivot = Pivot::new(&diagonal[column.freedom as usize]);
            self.pivots[column.freedom as usize] = pivot;
            let ([y_by_x, z_by_x, z_by_y], inverses) = (pivot.multipliers, pivot.inverses.0);
            for (index, place) in column.range().enumerate() {
                let [x, y, z] = lower[place];
                let y = y - x * y_by_x;
                let z = z - x * z_by_x - y * z_by_y;
                let divided = [x * inverses[0], y * inverses[1], z * inverses[2]];
                (lower[place], self.undivided[index]) = (divided, [x, y, z]);
                subtract_product(&mut diagonal[self.plan.rows[place] as usize], &divided, &self.undivided[index]);
                let own;
                (own, targets) = targets.split_at(index);
                for (&target, earlier) in own.iter().zip(&self.undivided) {
                    subtract_product(&mut lower[target as usize], &divided, earlier);
                }
            }
        }
    }

    /// Turns a right-hand side into the solution.
    #[inline(always)]
    pub fn solve(&self, vector: &mut [Lanes]) {
        let (lower, rows) = (&self.blocks[self.pivots.len()..], &self.plan.rows);
        for column in &self.plan.columns {
            let own = column.freedom as usize;
            let (Pivot { inverses, multipliers: [y_by_x, z_by_x, z_by_y] }, Lanes([x, y, z, _])) =
                (self.pivots[own], vector[own]);
            let y = y - y_by_x * x;
            let z = z - z_by_x * x - z_by_y * y;
            vector[own] = Lanes([x, y, z, 0.0]) * inverses;
            for (block, &row) in lower[column.range()].iter().zip(&rows[column.range()]) {
                vector[row as usize] = vector[row as usize] - (block[0] * x + block[1] * y + block[2] * z);
            }
        }
        for column in self.plan.columns.iter().rev() {
            let (own, mut known) = (column.freedom as usize, [Lanes::default(); 4]);
            for (block, &row) in lower[column.range()].iter().zip(&rows[column.range()]).rev() {
                let solved = vector[row as usize];
                known = [
                    known[0] + block[0] * solved,
                    known[1] + block[1] * solved,
                    known[2] + block[2] * solved,
                    known[3],
                ];
            }
            let (Lanes([x, y, z, _]), [y_by_x, z_by_x, z_by_y]) =
                (vector[own] - Lanes::sums(known), self.pivots[own].multipliers);
            let y = y - z_by_y * z;
            vector[own] = Lanes([x - y_by_x * y - z_by_x * z, y, z, 0.0]);
        }
    }
}
