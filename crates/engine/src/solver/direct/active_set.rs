//! Finds which piece of its law each row is on.
//!
//! The rows make the linearised problem convex and piecewise quadratic. Each pass solves it with every row on one
//! piece, starting from those of the last solve, which are nearly always right. If a row ends up off its piece, the
//! pass is a Newton step, and an exact line search along it lowers the energy. So the search cannot cycle, as
//! flipping rows in and out can.

use crate::model::Model;
use crate::rows::{Line, Row};
use crate::solver::sparse::Matrix;
use glam::DVec2;

/// A backstop against round-off, which can stall the descent. The point that it leaves is the best so far.
const MOST_PASSES: usize = 100;
/// A row is on its piece if the piece and the law agree to this share of the force.
const AGREEMENT: f64 = 1e-10;

#[derive(Clone, Debug)]
pub(super) struct ActiveSet {
    passes: usize,
    /// The best correction so far. Each row holds its travel there, and the force that the rest of the model needs.
    best: Vec<DVec2>,
    /// The same pair for each row at the latest solution.
    proposals: Vec<Proposal>,
}

#[derive(Clone, Copy, Debug)]
struct Proposal {
    travel: f64,
    force: f64,
}

/// Adds each row to the matrix, on its present piece.
pub(super) fn assemble(rows: &[Row], matrix: &mut Matrix) {
    for row in rows {
        match row.line(row.piece) {
            Line::Fixed(0.0) => {}
            Line::Fixed(force) => matrix.add_force(row.terms(), force),
            Line::Spring { error, compliance } => {
                let stiffness = compliance.recip();
                matrix.add_force(row.terms(), -error * stiffness);
                matrix.add_stiffness(row.terms(), stiffness);
            }
        }
        if row.stiffness_across != 0.0 {
            matrix.add_stiffness(row.terms().map(|(freedom, part)| (freedom, part.perp())), row.stiffness_across);
        }
    }
}

impl ActiveSet {
    pub fn new(model: &Model) -> Self {
        Self { passes: 0, best: vec![DVec2::ZERO; model.freedoms.len()], proposals: Vec::new() }
    }

    pub fn begin(&mut self) {
        self.passes = 0;
    }

    /// Takes the solution for the rows' present pieces, and says whether the search is over. If it is, `correction`
    /// and the rows hold the answer. If not, the rows hold the pieces to try next.
    pub fn accept(&mut self, rows: &mut [Row], correction: &mut [DVec2]) -> bool {
        self.passes += 1;
        self.proposals.clear();
        self.proposals.extend(rows.iter().map(|row| {
            let travel = row.along(correction);
            Proposal { travel, force: row.line(row.piece).force(travel, 0.0) }
        }));
        let is_solution = rows.iter().zip(&self.proposals).all(|(row, proposal)| is_on_its_piece(row, proposal));
        let fraction = if is_solution || self.passes == 1 { 1.0 } else { self.line_search(rows) };
        for (row, proposal) in rows.iter_mut().zip(&self.proposals) {
            let Proposal { travel, force } = if fraction == 1.0 { *proposal } else { proposal.part_way(row, fraction) };
            (row.travel, row.force) = (travel, force);
        }
        if fraction < 1.0 {
            correction.iter_mut().zip(&self.best).for_each(|(new, best)| *new = best + fraction * (*new - best));
        }
        let is_over = is_solution || !choose_pieces(rows) || self.passes == MOST_PASSES;
        if is_over {
            rows.iter_mut().for_each(|row| row.force = row.force.max(row.bounds[0]).min(row.bounds[1]));
        } else {
            self.best.copy_from_slice(correction);
        }
        is_over
    }

    /// The fraction of the way from the best point to the proposal at which the energy is least.
    ///
    /// Both are blends of solutions, so the rest of the model is balanced all along by forces that blend likewise, and
    /// the slope of the energy is a sum over the rows alone. It rises, in a straight line between kinks.
    fn line_search(&self, rows: &[Row]) -> f64 {
        let slope = |fraction: f64| -> f64 {
            let each = rows.iter().zip(&self.proposals).map(|(row, proposal)| {
                let between = proposal.part_way(row, fraction);
                (between.force - row.respond(between.travel, 0.0).0) * (proposal.travel - row.travel)
            });
            each.sum()
        };
        let (mut low, mut high) = ((0.0, slope(0.0)), (1.0, slope(1.0)));
        if high.1 <= 0.0 {
            return 1.0;
        }
        if low.1 >= 0.0 {
            return 0.0;
        }
        for (row, proposal) in rows.iter().zip(&self.proposals) {
            for fraction in row.kinks().map(|travel| (travel - row.travel) / (proposal.travel - row.travel)) {
                if low.0 < fraction && fraction < high.0 {
                    let point = (fraction, slope(fraction));
                    *(if point.1 < 0.0 { &mut low } else { &mut high }) = point;
                }
            }
        }
        low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1)
    }
}

impl Proposal {
    fn part_way(&self, from: &Row, fraction: f64) -> Self {
        Self {
            travel: from.travel + fraction * (self.travel - from.travel),
            force: from.force + fraction * (self.force - from.force),
        }
    }
}

fn is_on_its_piece(row: &Row, proposal: &Proposal) -> bool {
    let (force, piece) = row.respond(proposal.travel, 0.0);
    let round_off = || 8.0 * f64::EPSILON * (row.error.abs() + proposal.travel.abs()) / row.compliance;
    piece == row.piece || (force - proposal.force).abs() <= AGREEMENT * force.abs() + round_off()
}

/// Puts each row on the piece that its travel lies on, and says whether any moved.
fn choose_pieces(rows: &mut [Row]) -> bool {
    let mut changed = false;
    for row in rows {
        let piece = row.respond(row.travel, 0.0).1;
        changed |= std::mem::replace(&mut row.piece, piece) != piece;
    }
    changed
}
