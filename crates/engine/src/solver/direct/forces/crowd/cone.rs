//! Four contacts as the interior point sees them, one in each lane. Index 0 is the normal row, and 1 the friction row.
//!
//! A row with force f, travel s and compliance c has the *opening* error + s + c f. A contact has three *rooms*, N, B − T and
//! B + T, for its normal force N, its friction T and the bound B on that. Each is complementary to an *excess*: the normal
//! opening, and the two signs of the slip. A Newton step for room × excess = target leaves each row a straight line,
//! force = `rest` − `stiffness` × travel, which is all that the matrix needs.

use crate::rows::{Piece, Row};
use crate::solver::lanes::Lanes;

const ZERO: Lanes = Lanes::all(0.0);
const ONE: Lanes = Lanes::all(1.0);
/// Stands for no friction, as the rooms must stay open.
const LEAST_COEFFICIENT: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cones {
    error: [Lanes; 2],
    compliance: [Lanes; 2],
    /// Against inertia alone, m/N.
    mobility: [Lanes; 2],
    coefficient: Lanes,
    /// 1 ÷ the tolerance, 1/m; and what turns room × excess into squared tolerances, 1/(N·m).
    pub strictness: Lanes,
    weight: Lanes,
    guess: [Lanes; 2],
    /// 1 for a row that is closed or stuck, and −1 for any other. It stays so while it is within its tolerance.
    leaning: [Lanes; 2],
    pub force: [Lanes; 2],
    pub travel: [Lanes; 2],
    pub stiffness: [Lanes; 2],
    pub rest: [Lanes; 2],
    room: [Lanes; 3],
    excess: [Lanes; 3],
    inverse_room: [Lanes; 3],
    /// The target ÷ the room.
    pull: [Lanes; 3],
    /// What the pass calls for.
    next_travel: [Lanes; 2],
    force_step: [Lanes; 2],
    /// The part of the friction that came with its bound, which the matrix has not felt: in that step, and so far.
    next_unfelt: Lanes,
    unfelt: Lanes,
    room_step: [Lanes; 3],
    excess_step: [Lanes; 3],
}

impl Cones {
    /// Makes a spare lane an open contact, on nothing.
    pub fn leave_open(&mut self, lane: usize) {
        for row in 0..2 {
            (self.error[row].0[lane], self.compliance[row].0[lane]) = ([1.0, 0.0][row], 1.0);
            (self.mobility[row].0[lane], self.leaning[row].0[lane]) = (1.0, 0.0);
            (self.guess[row].0[lane], self.force[row].0[lane], self.travel[row].0[lane]) = (0.0, 0.0, 0.0);
        }
        (self.coefficient.0[lane], self.strictness.0[lane]) = (1.0, 1.0);
    }

    /// The tolerance is in metres.
    #[inline]
    pub fn load(&mut self, lane: usize, rows: &[Row; 2], mobilities: [f64; 2], tolerance: f64) {
        for (index, row) in rows.iter().enumerate() {
            (self.error[index].0[lane], self.compliance[index].0[lane]) = (row.error, row.compliance);
            (self.mobility[index].0[lane], self.force[index].0[lane]) = (mobilities[index] + row.compliance, row.force);
            (self.guess[index].0[lane], self.travel[index].0[lane]) = (row.force, 0.0);
        }
        self.coefficient.0[lane] = rows[1].coefficient.max(LEAST_COEFFICIENT);
        self.strictness.0[lane] = tolerance.recip();
        let was_held = [rows[0].piece == Piece::Free, matches!(rows[1].piece, Piece::Free | Piece::Idle)];
        (0..2).for_each(|row| self.leaning[row].0[lane] = if was_held[row] { 1.0 } else { -1.0 });
    }

    /// Goes back to the forces that were loaded.
    pub fn start_again(&mut self) {
        (self.force, self.travel) = (self.guess, [ZERO; 2]);
    }

    /// The forces are those that the matrix felt. If they are `is_exact`, what lies beyond their bounds is round-off.
    pub fn store(&self, lane: usize, [normal, friction]: &mut [Row; 2], is_exact: bool) {
        (normal.travel, friction.travel) = (self.travel[0].0[lane], self.travel[1].0[lane]);
        (normal.force, friction.force) = (self.force[0].0[lane], self.force[1].0[lane]);
        friction.limit_friction(normal.force.max(0.0));
        for row in [&mut *normal, &mut *friction].into_iter().filter(|_| is_exact) {
            row.force = row.force.min(row.bounds[1]).max(row.bounds[0]);
        }
        normal.piece = if normal.force > 0.0 { Piece::Free } else { Piece::Lower };
        let wanted = friction.force
            - (friction.error + friction.travel + friction.compliance * friction.force) / self.mobility[1].0[lane];
        friction.piece = match wanted {
            _ if wanted.abs() < friction.bounds[1] => Piece::Free,
            _ if wanted > 0.0 => Piece::Upper,
            _ => Piece::Lower,
        };
    }

    #[inline(always)]
    fn opening(&self, row: usize) -> Lanes {
        self.error[row] + self.travel[row] + self.compliance[row] * self.force[row]
    }

    /// Coulomb's.
    #[inline(always)]
    fn true_bound(&self) -> Lanes {
        self.coefficient * self.force[0].max(ZERO)
    }

    #[inline(always)]
    fn bound(&self) -> Lanes {
        (self.room[1] + self.room[2]) * 0.5
    }

    /// How far the forces are from those that they would come to if nothing else moved, in tolerances.
    #[inline(always)]
    pub fn misfit(&self) -> Lanes {
        self.misfit_for(self.true_bound())
    }

    /// The same with the bounds as they are.
    #[inline(always)]
    pub fn bounded_misfit(&self) -> Lanes {
        self.misfit_for(self.bound())
    }

    #[inline(always)]
    fn misfit_for(&self, bound: Lanes) -> Lanes {
        let [low, high] = [self.force[1] - bound, self.force[1] + bound].map(|force| force * self.mobility[1]);
        let normal = self.opening(0).min(self.force[0] * self.mobility[0]).abs();
        normal.max(self.opening(1).min(high).max(low).abs()) * self.strictness
    }

    /// The most by which a contact pulls or its friction is beyond μN, and the largest normal force; N.
    pub fn excess(&self) -> [f64; 2] {
        [(self.force[1].abs() - self.true_bound()).max(ZERO - self.force[0]).largest(), self.force[0].largest()]
    }

    /// Puts each row on the piece that it is nearest to. Sliding friction keeps to the normal force that there is now.
    #[inline(always)]
    pub fn guess_lines(&mut self) {
        let [closed, stuck] = self.leaning.map(|sign| sign / self.strictness);
        let pressing = self.force[0] * self.mobility[0] - self.opening(0) + closed;
        let (bound, wanted) =
            (pressing.if_positive(self.true_bound(), ZERO), self.force[1] - self.opening(1) / self.mobility[1]);
        let sticking = pressing.if_positive(bound - wanted.abs() + stuck / self.mobility[1], ZERO);
        self.stiffness = [
            pressing.if_positive(ONE / self.compliance[0], ZERO),
            sticking.if_positive(ONE / self.compliance[1], ZERO),
        ];
        self.leaning = self.stiffness.map(|stiffness| stiffness.if_positive(ONE, ZERO - ONE));
        self.rest[0] = ZERO - self.stiffness[0] * self.error[0];
        self.rest[1] =
            sticking.if_positive(ZERO - self.stiffness[1] * self.error[1], wanted.min(bound).max(ZERO - bound));
    }

    /// Lines through the present forces, but that a contact which is nearer to open has none.
    #[inline(always)]
    pub fn last_lines(&mut self) {
        self.weigh();
        let pressing = self.force[0] * self.mobility[0] - self.opening(0);
        for (row, felt) in [self.force[0], self.force[1] - self.unfelt].into_iter().enumerate() {
            self.rest[row] = pressing.if_positive(felt + self.stiffness[row] * self.travel[row], ZERO);
            self.stiffness[row] = pressing.if_positive(self.stiffness[row], ZERO);
        }
    }

    /// Moves to these travels on the lines.
    #[inline(always)]
    pub fn follow_lines(&mut self, travel: [Lanes; 2]) {
        self.unfelt = ZERO;
        (self.travel, self.force) = (travel, [0, 1].map(|row| self.rest[row] - self.stiffness[row] * travel[row]));
    }

    /// Starts within the rooms, with each product at `inside`² squared tolerances. The bound is μN, or if it
    /// `only_falls` at most what it was.
    #[inline(always)]
    pub fn centre(&mut self, inside: f64, only_falls: bool) {
        self.weight = self.mobility[0] * self.strictness * self.strictness;
        let inside = Lanes::all(inside) / self.strictness;
        let (square, slip) = (inside * inside, self.opening(1));
        let pressing = self.force[0] * self.mobility[0] - self.opening(0);
        let larger = (pressing.abs() + (pressing * pressing + square * 4.0).sqrt()) * 0.5;
        let normal = pressing.if_positive(larger, square / larger) / self.mobility[0];
        let (mut bound, product) = (self.coefficient * normal, square / self.mobility[0]);
        if only_falls {
            bound = self.true_bound().min(self.bound()).max(bound * LEAST_COEFFICIENT);
        }
        let margin = product / (slip.abs() + inside + product / bound);
        let friction = (self.force[1] - slip / self.mobility[1]).min(bound - margin).max(margin - bound);
        (self.force, self.unfelt) = ([normal, friction], ZERO);
        self.room = [normal, (bound - friction).max(margin), (bound + friction).max(margin)];
        self.excess = self.room.map(|room| product / room);
        (self.room_step, self.excess_step) = ([ZERO; 3], [ZERO; 3]);
    }

    /// Finds the lines' stiffnesses.
    #[inline(always)]
    pub fn weigh(&mut self) {
        self.inverse_room = self.room.map(|room| ONE / room);
        let [normal, upper, lower] = [0, 1, 2].map(|at| self.excess[at] * self.inverse_room[at]);
        self.stiffness = [ONE / (self.compliance[0] + normal), ONE / (self.compliance[1] + upper + lower)];
    }

    /// Finds the lines that would take every product to 0.
    #[inline(always)]
    pub fn predict(&mut self) {
        self.pull = [ZERO; 3];
        self.aim();
    }

    /// Finds those for products of `aim`, allowing for a share of the predicted steps (Mehrotra 1992).
    #[inline(always)]
    pub fn correct(&mut self, aim: f64, share: f64) {
        let product = Lanes::all(aim) / self.weight;
        self.pull =
            [0, 1, 2].map(|at| (product - self.room_step[at] * self.excess_step[at] * share) * self.inverse_room[at]);
        self.aim();
    }

    /// How much friction grows with its bound.
    #[inline(always)]
    fn lean(&self) -> Lanes {
        self.stiffness[1] * (self.excess[1] * self.inverse_room[1] - self.excess[2] * self.inverse_room[2])
    }

    #[inline(always)]
    fn aim(&mut self) {
        for (row, pull) in [self.pull[0], self.pull[2] - self.pull[1]].into_iter().enumerate() {
            let closed = self.error[row] + self.compliance[row] * self.force[row];
            self.rest[row] = self.force[row] + self.stiffness[row] * (pull - closed);
        }
    }

    /// Finds the steps to these travels, with the bound going a share of the way to μN.
    /// Returns the most that they take of a room or an excess, as a share of it.
    #[inline(always)]
    pub fn find_steps(&mut self, travel: [Lanes; 2], following: f64) -> Lanes {
        let normal = self.rest[0] - self.stiffness[0] * travel[0] - self.force[0];
        let felt = self.rest[1] - self.stiffness[1] * travel[1] - self.force[1];
        let lag = self.coefficient * (self.force[0] + normal) - self.bound();
        let bound_step = lag * following;
        self.next_unfelt = self.lean() * bound_step;
        let friction = felt + self.next_unfelt;
        (self.next_travel, self.force_step) = (travel, [normal, friction]);
        self.room_step = [normal, bound_step - friction, bound_step + friction];
        let mut deepest = ZERO;
        for at in 0..3 {
            let growth = self.room_step[at] * self.inverse_room[at];
            self.excess_step[at] = self.pull[at] - self.excess[at] * (ONE + growth);
            deepest = deepest.min(growth).min(self.excess_step[at] / self.excess[at]);
        }
        ZERO - deepest
    }

    /// The sum of the three products after a share of the steps.
    #[inline(always)]
    pub fn products(&self, share: f64) -> Lanes {
        let product =
            |at: usize| (self.room[at] + self.room_step[at] * share) * (self.excess[at] + self.excess_step[at] * share);
        (product(0) + product(1) + product(2)) * self.weight
    }

    #[inline(always)]
    pub fn step(&mut self, share: f64) {
        self.unfelt = self.unfelt + (self.next_unfelt - self.unfelt) * share;
        for row in 0..2 {
            self.force[row] = self.force[row] + self.force_step[row] * share;
            self.travel[row] = self.travel[row] + (self.next_travel[row] - self.travel[row]) * share;
        }
        for at in 0..3 {
            self.room[at] = self.room[at] + self.room_step[at] * share;
            self.excess[at] = self.excess[at] + self.excess_step[at] * share;
        }
    }
}
