//! A bounded row, as the interior point sees it.
//!
//! With its force f, compliance c and travel s, it obeys c f + error + s = w₀ − w₁. Each *excess* w is the travel that
//! one bound keeps from the spring, and is complementary to the *room* between f and that bound. The product
//! room × excess × mobility is a length squared, whatever the scale of the forces.

use crate::rows::{Piece, Row};
use glam::DVec2;

/// A spring between two bounds: a row, or one sloping piece of a row that fades.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    pub row: Row,
    /// The index of the row that it stands for.
    pub owner: usize,
    /// How far a unit of force would move it alone, with its own compliance.
    pub mobility: f64,
    /// For the lower and the upper bound. The room is infinite where there is none.
    room: [f64; 2],
    excess: [f64; 2],
    /// In this pass, the force changes by `push` − `stiffness` × travel.
    pub stiffness: f64,
    pub push: f64,
    /// The steps that this pass calls for. Only friction has one in its bounds.
    force_step: f64,
    bound_step: f64,
    excess_steps: [f64; 2],
}

/// The point of a row's law that it would come to if nothing else moved.
pub(super) struct Nearest {
    pub force: f64,
    pub piece: Piece,
    /// How far that is, as a travel.
    pub misfit: f64,
}

impl Ramp {
    /// `mobility` is that of inertia alone.
    pub fn new(row: Row, owner: usize, mobility: f64) -> Self {
        let (mobility, [room, excess, excess_steps]) = (mobility + row.compliance, [[0.0; 2]; 3]);
        let [stiffness, push, force_step, bound_step] = [0.0; 4];
        Self { row, owner, mobility, room, excess, stiffness, push, force_step, bound_step, excess_steps }
    }

    /// A fading row as a sum of ramps, one between each two kinks. That holds for any law that never rises.
    pub fn of_fading(row: &Row, owner: usize, mobility: f64, ramps: &mut Vec<Self>) {
        let mut kinks = [f64::INFINITY; 8];
        kinks.iter_mut().zip(row.kinks().filter(|kink| kink.is_finite())).for_each(|(place, kink)| *place = kink);
        kinks.sort_unstable_by(f64::total_cmp);
        // The first ramp starts at the upper bound, and each later one adds its fall from zero.
        let (mut top, mut offset) = (row.bounds[1], row.bounds[1]);
        for pair in kinks.windows(2).filter(|pair| pair[0] < pair[1] && pair[1].is_finite()) {
            let bottom = row.respond(pair[1], 0.0).0;
            if top - bottom > 1e-7 * row.bounds[1] {
                let (mut part, compliance) = (*row, (pair[1] - pair[0]) / (top - bottom));
                (part.fade, part.bounds) = (None, [offset + bottom - top, offset]);
                part.set_law(-pair[0] - offset * compliance, compliance);
                part.force = offset + row.force.clamp(bottom, top) - top;
                ramps.push(Self::new(part, owner, mobility));
                (top, offset) = (bottom, 0.0);
            }
        }
    }

    /// From the travel and the force of the row that it stands for.
    pub fn nearest(&self, owner: &Row) -> Nearest {
        let mobility = (self.mobility - self.row.compliance).max(0.0);
        let (force, piece) = owner.respond(owner.travel - mobility * owner.force, mobility);
        Nearest { force, piece, misfit: (force - owner.force).abs() * (mobility + owner.compliance) }
    }

    pub fn is_friction(&self) -> bool {
        self.row.coefficient > 0.0
    }

    /// The bounds that it has: 0 is the lower.
    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        let room = self.room;
        (0..2).filter(move |&side| room[side].is_finite())
    }

    /// Room × excess × mobility at each bound, m².
    pub fn products(&self) -> impl Iterator<Item = f64> {
        self.sides().map(|side| self.room[side] * self.excess[side] * self.mobility)
    }

    /// How far its force is from its law if nothing else moves, as a travel; and at least a tenth of that force's.
    pub fn upset(&self) -> f64 {
        let Self { row, mobility, .. } = self;
        (row.respond(-mobility * row.force, *mobility).0 - row.force).abs().max(0.1 * row.force.abs()) * mobility
    }

    /// Starts well within the bounds, with each product at `inside`². Returns the force above the lower bound.
    pub fn centre(&mut self, inside: f64) -> f64 {
        let (row, product) = (&mut self.row, inside * inside / self.mobility);
        let (gap, [low, high]) = (row.error + row.compliance * row.force, row.bounds);
        let margin = product / (gap.abs() + inside + 2.0 * product / (high - low));
        row.force = (row.force - gap / self.mobility).min(high - margin).max(low + margin);
        self.room = [(row.force - low).max(margin), (high - row.force).max(margin)];
        self.excess = self.room.map(|room| product / room);
        self.room[0]
    }

    /// Linearises the ramp for products of `aim`.
    pub fn aim_at(&mut self, aim: f64) {
        let (row, [low, high]) = (&self.row, self.room);
        self.stiffness = (row.compliance + self.excess[0] / low + self.excess[1] / high).recip();
        let barrier = aim / self.mobility * (low.recip() - high.recip());
        self.push = self.stiffness * (barrier - row.compliance * row.force - row.error);
    }

    /// Finds the steps from the solution of a pass, with its bounds widened by `bound_step`. Returns how far the force
    /// that this widening adds, which the matrix did not feel, would move it.
    pub fn find_steps(&mut self, solution: &[DVec2], aim: f64, bound_step: f64) -> f64 {
        let unfelt = self.stiffness * (self.excess[1] / self.room[1] - self.excess[0] / self.room[0]) * bound_step;
        (self.force_step, self.bound_step) =
            (self.push - self.stiffness * self.row.along(solution) + unfelt, bound_step);
        for side in self.sides() {
            let (room, excess) = (self.room[side], self.excess[side]);
            self.excess_steps[side] = (aim / self.mobility - excess * self.room_step(side)) / room - excess;
        }
        unfelt.abs() * self.mobility
    }

    fn room_step(&self, side: usize) -> f64 {
        self.bound_step + if side == 0 { self.force_step } else { -self.force_step }
    }

    /// The force above the lower bound after a whole step.
    pub fn next_room(&self) -> f64 {
        self.room[0] + self.force_step
    }

    /// The most that a whole step takes of a room or an excess, as a share of it.
    pub fn deepest_cut(&self) -> f64 {
        let cut =
            |side: usize| (-self.room_step(side) / self.room[side]).max(-self.excess_steps[side] / self.excess[side]);
        self.sides().map(cut).fold(0.0, f64::max)
    }

    /// Takes a share of the steps.
    pub fn step(&mut self, share: f64) {
        self.row.force += share * self.force_step;
        self.row.bounds[1] += share * self.bound_step;
        for side in self.sides() {
            self.room[side] += share * self.room_step(side);
            self.excess[side] += share * self.excess_steps[side];
        }
    }
}
