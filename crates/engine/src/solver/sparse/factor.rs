//! LDLᵀ in 2 × 2 blocks, with the forward substitution fused into it.
//!
//! Each diagonal block is split into two scalar pivots, never inverted: a stiff member makes it nearly singular, and an
//! explicit inverse would lose digits with the square of its condition.

use super::plan::Plan;
use glam::DVec2;
use std::sync::Arc;
use wide::f64x2;

/// A 2 × 2 matrix, as its columns.
pub(crate) type Block = [f64x2; 2];

const ZERO: Block = [f64x2::ZERO; 2];

/// A freedom's diagonal block and right-hand side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pivot {
    pub block: Block,
    pub force: f64x2,
}

/// A symmetric positive definite system. Solving it overwrites it.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    plan: Arc<Plan>,
    pub pivots: Vec<Pivot>,
    /// Below the diagonal, with the fill.
    pub blocks: Vec<Block>,
    /// One column's blocks, before they are divided by its pivots.
    column: Vec<[f64; 4]>,
}

#[inline(always)]
fn combine([first, second]: Block, x: f64, y: f64) -> f64x2 {
    first * x + second * y
}

/// Takes `left` × `right`ᵀ from a block.
#[inline(always)]
fn subtract_product(block: &mut Block, left: Block, right: &[f64; 4]) {
    block[0] -= combine(left, right[0], right[2]);
    block[1] -= combine(left, right[1], right[3]);
}

fn outer(left: DVec2, right: DVec2) -> Block {
    let left = f64x2::from(left.to_array());
    [left * right.x, left * right.y]
}

fn add(block: &mut Block, [first, second]: Block) {
    block[0] += first;
    block[1] += second;
}

impl Matrix {
    /// `None` if a factorisation would pass the limit on work.
    pub fn new(size: usize, couplings: &[[usize; 2]]) -> Option<Self> {
        let plan = Plan::new(size, couplings)?;
        let tallest = plan.columns.iter().map(|column| column.blocks as usize).max().unwrap_or(0);
        Some(Self {
            pivots: vec![Pivot { block: ZERO, force: f64x2::ZERO }; size],
            blocks: vec![ZERO; plan.rows.len()],
            column: vec![[0.0; 4]; tallest],
            plan: Arc::new(plan),
        })
    }

    /// The index in `blocks` of the block that couples two freedoms.
    pub fn block_index(&self, [first, second]: [usize; 2]) -> usize {
        self.plan.block(first, second)
    }

    pub fn clear_blocks(&mut self) {
        self.blocks.fill(ZERO);
    }

    /// Adds `force` × J to the right-hand side.
    #[inline]
    pub fn add_force(&mut self, gradient: impl Iterator<Item = (usize, DVec2)>, force: f64) {
        for (freedom, part) in gradient {
            self.pivots[freedom].force += f64x2::from(part.to_array()) * force;
        }
    }

    /// Adds `stiffness` × Jᵀ J.
    #[inline]
    pub fn add_stiffness(&mut self, mut gradient: impl Iterator<Item = (usize, DVec2)> + Clone, stiffness: f64) {
        while let Some((freedom, part)) = gradient.next() {
            let scaled = stiffness * part;
            add(&mut self.pivots[freedom].block, outer(scaled, part));
            for (other, other_part) in gradient.clone() {
                let is_row = self.plan.is_below_diagonal(freedom, other);
                let product = if is_row { outer(scaled, other_part) } else { outer(other_part, scaled) };
                add(&mut self.blocks[self.plan.block(freedom, other)], product);
            }
        }
    }

    pub fn solve(&mut self, solution: &mut [DVec2]) {
        self.eliminate();
        self.substitute_back(solution);
    }

    /// Leaves L in the blocks, and in each pivot its own multiplier and D⁻¹ L⁻¹ × the right-hand side.
    fn eliminate(&mut self) {
        let Self { plan, pivots, blocks, column: undivided } = self;
        let mut targets = plan.targets.iter();
        for column in &plan.columns {
            let pivot = &mut pivots[column.freedom as usize];
            let ([a, b], [_, d]) = (pivot.block[0].to_array(), pivot.block[1].to_array());
            // The scalar pivots are a and (a d − b²)/a, and one division inverts both.
            let inverses = f64x2::from([1.0, a]) / f64x2::from([a, a * d - b * b]);
            let [inverse_x, inverse_y] = inverses.to_array();
            let multiplier = b * inverse_x;
            let [force_x, force_y] = pivot.force.to_array();
            let force_y = force_y - multiplier * force_x;
            pivot.force = f64x2::from([force_x, force_y]) * inverses;
            pivot.block[0] = f64x2::splat(multiplier);
            for (index, block) in column.range().enumerate() {
                let [first, second] = blocks[block];
                let second = second - first * multiplier;
                let lower = [first * inverse_x, second * inverse_y];
                blocks[block] = lower;
                let ([xx, yx], [xy, yy]) = (first.to_array(), second.to_array());
                undivided[index] = [xx, yx, xy, yy];
                let row = &mut pivots[plan.rows[block] as usize];
                subtract_product(&mut row.block, lower, &undivided[index]);
                row.force -= combine(lower, force_x, force_y);
                for (earlier, &target) in undivided[..index].iter().zip(&mut targets) {
                    subtract_product(&mut blocks[target as usize], lower, earlier);
                }
            }
        }
    }

    fn substitute_back(&self, solution: &mut [DVec2]) {
        for column in self.plan.columns.iter().rev() {
            let mut sums = ZERO;
            for (block, &row) in self.blocks[column.range()].iter().zip(&self.plan.rows[column.range()]).rev() {
                let known = f64x2::from(solution[row as usize].to_array());
                add(&mut sums, [block[0] * known, block[1] * known]);
            }
            let pivot = &self.pivots[column.freedom as usize];
            let [x, y] =
                (pivot.force - (sums[0].interleave_low(sums[1]) + sums[0].interleave_high(sums[1]))).to_array();
            solution[column.freedom as usize] = DVec2::new(x - pivot.block[0].to_array()[0] * y, y);
        }
    }
}
