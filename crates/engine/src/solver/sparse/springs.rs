//! Adds rows to a matrix as springs. Finding a block costs more than adding to it, so each row remembers where its blocks are.

use super::Matrix;
use super::plan::Plan;
use crate::solver::lanes::{Lanes, load_pair, to_vector};
use fearless_simd::{Simd, SimdFrom, f64x4};
use glam::DVec2;

/// The blocks that couple up to four freedoms. They hold for one plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Places {
    count: usize,
    freedoms: [usize; 4],
    /// For each two, in the order of [`pair`]: their block, and whether the earlier is its row.
    blocks: [u32; 6],
    is_below: [bool; 6],
}

const fn pair(earlier: usize, later: usize) -> usize {
    later * (later - 1) / 2 + earlier
}

impl Places {
    #[cold]
    fn find(plan: &Plan, freedoms: &[usize]) -> Self {
        let mut places = Self { count: freedoms.len(), ..Self::default() };
        for (later, &second) in freedoms.iter().enumerate() {
            places.freedoms[later] = second;
            for (earlier, &first) in freedoms[..later].iter().enumerate() {
                places.blocks[pair(earlier, later)] = plan.block(first, second) as u32;
                places.is_below[pair(earlier, later)] = plan.is_below_diagonal(first, second);
            }
        }
        places
    }
}

/// A matrix while springs are added to it.
pub(crate) struct Springs<'a, S> {
    simd: S,
    plan: &'a Plan,
    diagonal: &'a mut [Lanes],
    blocks: &'a mut [Lanes],
    vector: &'a mut [DVec2],
}

impl Matrix {
    #[inline(always)]
    pub fn springs<S: Simd>(&mut self, simd: S) -> Springs<'_, S> {
        // With equal lengths, one bounds check serves both.
        let vector = &mut self.vector[..self.diagonal.len()];
        Springs { simd, plan: &self.plan, diagonal: &mut self.diagonal, blocks: &mut self.blocks, vector }
    }
}

impl<S: Simd> Springs<'_, S> {
    /// Adds `force` × J to the right-hand side, for one part of a gradient J.
    #[inline(always)]
    pub fn push(&mut self, freedom: usize, part: DVec2, force: f64) {
        self.vector[freedom] =
            to_vector(load_pair(self.simd, self.vector[freedom]) + load_pair(self.simd, part) * force);
    }

    /// Adds `force` × J to the right-hand side and `stiffness` × Jᵀ J to the matrix, for a gradient J over these freedoms.
    /// It renews `places` if they are of others.
    #[inline(always)]
    pub fn add(&mut self, places: &mut Places, freedoms: &[usize], gradient: &[DVec2; 4], force: f64, stiffness: f64) {
        // With a known count, the loops unroll.
        match *freedoms {
            [a] => self.add_terms(places, [a], gradient, force, stiffness),
            [a, b] => self.add_terms(places, [a, b], gradient, force, stiffness),
            [a, b, c] => self.add_terms(places, [a, b, c], gradient, force, stiffness),
            [a, b, c, d] => self.add_terms(places, [a, b, c, d], gradient, force, stiffness),
            _ => unreachable!("a row has one to four freedoms"),
        }
    }

    #[inline(always)]
    fn add_terms<const N: usize>(
        &mut self,
        places: &mut Places,
        freedoms: [usize; N],
        gradient: &[DVec2; 4],
        force: f64,
        stiffness: f64,
    ) {
        if N > 1 && (places.count != N || (0..N).any(|index| places.freedoms[index] != freedoms[index])) {
            *places = Places::find(self.plan, &{ freedoms });
        }
        let simd = self.simd;
        for index in 0..N {
            self.push(freedoms[index], gradient[index], force);
            let (as_row, as_column) = (down(simd, gradient[index]) * stiffness, across(simd, gradient[index]));
            self.diagonal[freedoms[index]].add(as_row * as_column);
            for (later, &other) in gradient.iter().enumerate().take(N).skip(index + 1) {
                let product = match places.is_below[pair(index, later)] {
                    true => as_row * across(simd, other),
                    false => down(simd, other) * (as_column * stiffness),
                };
                self.blocks[places.blocks[pair(index, later)] as usize].add(product);
            }
        }
    }
}

/// `down(p) × across(q)` is the block p qᵀ.
#[inline(always)]
fn down<S: Simd>(simd: S, DVec2 { x, y }: DVec2) -> f64x4<S> {
    f64x4::simd_from(simd, [x, y, x, y])
}

#[inline(always)]
fn across<S: Simd>(simd: S, DVec2 { x, y }: DVec2) -> f64x4<S> {
    f64x4::simd_from(simd, [x, x, y, y])
}
