//! Puts the linearised elements in the matrix, and solves that.
//!
//! In the main matrix a rotation fills a 2 × 2 block, which makes a frame's solve several times dearer than it need be. So while
//! nothing is in contact, the matrix is solved in 3 × 3 blocks, each with a node and a rotation there. Elements whose
//! rotations are those of their nodes' blocks go straight in. Everything else is copied over from the main matrix.

use super::quad::{Conditions, Quad, Tangent};
use crate::model::Model;
use crate::solver::lanes::{LANES, Lanes, pair_of, transpose_halves};
use crate::solver::sparse::{Block, Frame, Matrix};
use fearless_simd::{Level, Simd, dispatch, f64x4, prelude::*};
use glam::{DVec2, dvec2};

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Assembly {
    /// `None` if solids can meet, since they change the pattern.
    frame: Option<Frame>,
    /// For each quad.
    seats: Vec<Seats>,
    /// Whether the last assembly left the seated elements out of the main matrix.
    is_apart: bool,
}

/// Where four elements go among the 3 × 3 blocks.
#[derive(Clone, Copy, Debug, Default)]
struct Seats {
    is_seated: [bool; LANES],
    /// The blocks on the diagonal at the first ends and at the second, and those that couple them.
    blocks: [[u32; LANES]; 3],
    /// 1 if the first end is that one's row, and 0 if the second is.
    row_is_first: Lanes,
}

impl Assembly {
    /// `None` if a factorisation would pass the limit on work.
    pub fn new(model: &Model, quads: &[Quad]) -> Option<Self> {
        let (layout, mut seats) = (&model.layout, vec![Seats::default(); quads.len()]);
        if layout.first_shape().is_some() {
            return Some(Self { frame: None, seats, is_apart: false });
        }
        let mut partners = vec![None; layout.freedoms.len()];
        for [first, second, first_turn, second_turn] in layout.elements.iter().map(|element| element.freedoms()) {
            for (point, rotation) in [(first, first_turn), (second, second_turn)] {
                if partners[point].is_none() && partners[rotation].is_none() {
                    (partners[point], partners[rotation]) = (Some(rotation), Some(point));
                }
            }
        }
        let is_seated = |[a, b, c, d]: [usize; 4]| partners[a] == Some(c) && partners[b] == Some(d);
        let copied = model.couplings_where(|element| !is_seated(element.freedoms()));
        let pairs = layout.freedoms.iter().enumerate().filter(|&(at, it)| !it.is_rotation || partners[at].is_none());
        let frame = Frame::new(pairs.map(|(at, _)| (at, partners[at])), &model.couplings(), copied)?;
        for (seats, quad) in seats.iter_mut().zip(quads) {
            for (lane, freedoms) in quad.freedoms.map(|it| it.map(|it| it as usize)).into_iter().enumerate() {
                let (blocks, row_is_first) = frame.blocks_of([freedoms[0], freedoms[1]]);
                seats.is_seated[lane] = is_seated(freedoms);
                seats.blocks.iter_mut().zip(blocks).for_each(|(lanes, block)| lanes[lane] = block as u32);
                seats.row_is_first.0[lane] = f64::from(row_is_first);
            }
        }
        Some(Self { frame: Some(frame), seats, is_apart: false })
    }

    pub fn assemble(
        &mut self,
        level: Level,
        (quads, conditions): (&[Quad], Conditions),
        matrix: &mut Matrix,
        may_be_apart: bool,
    ) {
        match self.frame.as_ref().filter(|_| may_be_apart) {
            Some(frame) => frame.clear_copied(matrix),
            None => matrix.clear_blocks(),
        }
        let is_apart = may_be_apart && self.frame.is_some();
        self.is_apart = is_apart;
        dispatch!(level, simd => for (quad, seats) in quads.iter().zip(&self.seats) {
            if !is_apart || seats.is_seated != [true; LANES] {
                let tangent = quad.tangent(simd, conditions);
                for lane in (0..LANES).filter(|&lane| !(is_apart && seats.is_seated[lane])) {
                    add_to_main(&tangent, lane, quad.freedoms[lane].map(|it| it as usize), matrix);
                }
            }
        });
    }

    /// Says whether the matrix was positive definite.
    pub fn solve(&mut self, level: Level, (quads, conditions): (&[Quad], Conditions), matrix: &mut Matrix) -> bool {
        let Some(frame) = self.frame.as_mut().filter(|_| self.is_apart) else {
            matrix.solve(level);
            return matrix.had_positive_pivots();
        };
        dispatch!(level, simd => frame.copy_from(simd, matrix));
        dispatch!(level, simd => {
            let (diagonal, blocks) = (&mut frame.diagonal[..], &mut frame.blocks[..]);
            for (quad, seats) in quads.iter().zip(&self.seats) {
                if seats.is_seated == [true; LANES] {
                    add_to_frame(simd, &quad.tangent(simd, conditions), seats, [diagonal, blocks]);
                } else if seats.is_seated != [false; LANES] {
                    let tangent = quad.tangent(simd, conditions).only(seats.is_seated);
                    add_to_frame(simd, &tangent, seats, [diagonal, blocks]);
                }
            }
        });
        dispatch!(level, simd => frame.solve(simd, &mut matrix.vector))
    }
}

#[inline(always)]
fn add_to_main<S: Simd>(tangent: &Tangent<f64x4<S>>, lane: usize, freedoms: [usize; 4], matrix: &mut Matrix) {
    let [first, second, first_turn, second_turn] = freedoms;
    let Tangent { point: [xx, xy, yy], couplings, rotations, force, moments } = tangent;
    let (point, force) = (Lanes([xx[lane], xy[lane], xy[lane], yy[lane]]), dvec2(force[0][lane], force[1][lane]));
    matrix.diagonal[first] = matrix.diagonal[first] + point;
    matrix.diagonal[second] = matrix.diagonal[second] + point;
    matrix.add_block([first, second], point * -1.0);
    matrix.vector[first] += force;
    matrix.vector[second] -= force;
    for (end, rotation) in [first_turn, second_turn].into_iter().enumerate() {
        let coupling = Lanes([couplings[end][0][lane], couplings[end][1][lane], 0.0, 0.0]);
        matrix.add_block([first, rotation], coupling * -1.0);
        matrix.add_block([second, rotation], coupling);
        matrix.diagonal[rotation].0[0] += rotations[end][lane];
        matrix.vector[rotation] += moments[end][lane] * DVec2::X;
    }
    // Both ends can be clamped to one body.
    match first_turn == second_turn {
        true => matrix.diagonal[first_turn].0[0] += 2.0 * rotations[2][lane],
        false => matrix.add_block([first_turn, second_turn], Lanes([rotations[2][lane], 0.0, 0.0, 0.0])),
    }
}

#[inline(always)]
fn add_to_frame<S: Simd>(simd: S, tangent: &Tangent<f64x4<S>>, seats: &Seats, [diagonal, blocks]: [&mut [Block]; 2]) {
    let Tangent { point: [xx, xy, yy], couplings: [[x1, y1], [x2, y2]], rotations, force: [x, y], moments } = *tangent;
    let [first, second, coupling] = &seats.blocks;
    // The loads are in the last lane, and nothing reads what is above the diagonal in the last column.
    let (by_x, by_y) = (transpose_halves(xx, xy), transpose_halves(xy, yy));
    let turning = transpose_halves(rotations[1], moments[1]);
    add_blocks(diagonal, second, [[by_x, transpose_halves(x2, -x)], [by_y, transpose_halves(y2, -y)], [turning; 2]]);
    let turning = transpose_halves(rotations[0], moments[0]);
    add_blocks(diagonal, first, [[by_x, transpose_halves(-x1, x)], [by_y, transpose_halves(-y1, y)], [turning; 2]]);
    let row_is_first = seats.row_is_first.load(simd).simd_gt(0.0);
    let (row_x, row_y) = (row_is_first.select(x1, -x2), row_is_first.select(y1, -y2));
    let column = transpose_halves(row_is_first.select(-x2, x1), row_is_first.select(-y2, y1));
    add_blocks(
        blocks,
        coupling,
        [
            [[-by_x[0], -by_x[1]], transpose_halves(row_x, row_x)],
            [[-by_y[0], -by_y[1]], transpose_halves(row_y, row_y)],
            [column, transpose_halves(rotations[2], rotations[2])],
        ],
    );
}

/// The top and the bottom half of each column of four blocks, as [`pair_of`] reads them.
type Columns<S> = [[[f64x4<S>; 2]; 2]; 3];

/// As a loop, this would not unroll.
#[inline(always)]
fn add_blocks<S: Simd>(blocks: &mut [Block], places: &[u32; LANES], columns: Columns<S>) {
    add_block(&mut blocks[places[0] as usize], columns, 0);
    add_block(&mut blocks[places[1] as usize], columns, 1);
    add_block(&mut blocks[places[2] as usize], columns, 2);
    add_block(&mut blocks[places[3] as usize], columns, 3);
}

#[inline(always)]
fn add_block<S: Simd>(block: &mut Block, [x, y, z]: Columns<S>, lane: usize) {
    block[0].add(pair_of(x[0], lane).combine(pair_of(x[1], lane)));
    block[1].add(pair_of(y[0], lane).combine(pair_of(y[1], lane)));
    block[2].add(pair_of(z[0], lane).combine(pair_of(z[1], lane)));
}
