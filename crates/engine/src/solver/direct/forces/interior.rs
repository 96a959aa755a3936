//! The fallback: a primal-dual interior point over every bounded row.
//!
//! Each row is a [`Ramp`] that starts well inside its bounds, and all of their products are led down to zero together,
//! so the number of passes hardly grows with the number of rows. Friction's bounds follow μN outside the matrix, which
//! stays symmetric. Whenever the pieces that this points to hold still, Newton's method tries to finish from them.

use super::newton;
use super::ramp::{Nearest, Ramp};
use crate::rows::{Piece, Row};
use crate::solver::System;
use crate::solver::direct::equations::Equations;
use glam::DVec2;

const MOST_PASSES: usize = 100;
/// After this many passes, friction's bounds go only half of the way to μN, which stops them swinging.
const EAGER_PASSES: usize = 15;
const NEWTON_PASSES: usize = 2;
/// A bound can creep towards a jam for ever. So this often, Newton's method is also tried with nothing sliding.
const JAM_INTERVAL: usize = 20;
/// How many plastic hinges may be freed one by one.
const MOST_FREED: usize = 12;
/// The share of the way to the nearest bound that a pass may go.
const REACH: f64 = 0.99;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Interior {
    /// In the order of their rows, so that each friction follows its normal.
    ramps: Vec<Ramp>,
    /// The correction so far.
    moved: Vec<DVec2>,
    /// The pieces after the last pass, and those that Newton's method last started from.
    last: Vec<Piece>,
    tried: Vec<Piece>,
    /// Rows that are taken to stay within their bounds, and get no ramp; in ascending order.
    locked: Vec<usize>,
}

impl Interior {
    pub fn new(freedoms: usize, rows: usize) -> Self {
        let (last, tried) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
        Self {
            ramps: Vec::with_capacity(2 * rows),
            moved: vec![DVec2::ZERO; freedoms],
            last,
            tried,
            locked: Vec::new(),
        }
    }

    /// Starts from a guess at each row's force, and says whether it found them.
    #[cold]
    pub fn solve(&mut self, equations: &mut Equations, system: &mut System, guesses: &[f64]) -> bool {
        system.parts.rows.iter_mut().zip(guesses).for_each(|(row, &guess)| row.force = guess);
        self.make_ramps(equations, system, system.parts.rows.len());
        let tolerance = system.contacts.tolerance();
        let upset = self.start(tolerance);
        // What is still out of balance, as travels: from the start, and from friction that the matrix did not feel.
        let (mut unbalanced, mut unfelt, mut share) = (upset, 0.0, 1.0);
        for pass in 1..=MOST_PASSES {
            let aim = self.aim(share, tolerance);
            if !self.solve_pass(equations, system, aim) {
                return false;
            }
            let (solution, rows) = (&equations.matrix.vector, &mut system.parts.rows);
            let newly_unfelt = self.find_steps(solution, aim, if pass > EAGER_PASSES { 0.5 } else { 1.0 });
            share = (REACH / self.ramps.iter().map(Ramp::deepest_cut).fold(0.0, f64::max)).min(1.0);
            (unbalanced, unfelt) = ((1.0 - share) * unbalanced, unfelt + share * (newly_unfelt - unfelt));
            if self.step(solution, share, rows).max(unbalanced).max(unfelt) <= tolerance
                && self.balance(equations, system)
            {
                return true;
            }
            if self.is_worth_a_try(system, pass, unbalanced <= 0.1 * upset)
                && newton::solve(equations, system, NEWTON_PASSES)
            {
                return true;
            }
        }
        false
    }

    /// The same with every plastic hinge locked, until a solution overloads it. A ramp starts soft, and a weightless beam
    /// with many soft hinges has nothing to hold it.
    #[cold]
    pub fn solve_freeing_hinges(&mut self, equations: &mut Equations, system: &mut System, guesses: &[f64]) -> bool {
        self.locked.extend(system.parts.plastic_hinges.iter().flat_map(|hinges| hinges.rows.clone()));
        self.locked.retain(|&row| system.parts.rows[row].bounds[0] < system.parts.rows[row].bounds[1]);
        let mut is_found = false;
        for _ in 0..self.locked.len().min(MOST_FREED) {
            if !self.solve(equations, system, guesses) {
                break;
            }
            let overload = |&row: &usize| system.parts.rows[row].force.abs() / system.parts.rows[row].bounds[1];
            let overloads = self.locked.iter().map(overload).enumerate().filter(|it| it.1 > 1.0);
            let Some((worst, _)) = overloads.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                is_found = true;
                break;
            };
            self.locked.remove(worst);
        }
        self.locked.clear();
        is_found
    }

    /// Starts on the parts' rows alone, this far inside their bounds, for a [crowd](super::crowd) that has its own way with
    /// contacts. Says whether any has a bound.
    pub fn start_beside_crowd(&mut self, equations: &Equations, system: &mut System, inside: f64) -> bool {
        self.make_ramps(equations, system, system.contacts.first_row);
        self.ramps.iter_mut().for_each(|ramp| _ = ramp.centre(inside));
        self.moved.fill(DVec2::ZERO);
        !self.ramps.is_empty()
    }

    /// Finds the steps to a solution. Returns the most that they take of a room or an excess.
    pub fn deepest_cut(&mut self, solution: &[DVec2], aim: f64) -> f64 {
        self.find_steps(solution, aim, 1.0);
        self.ramps.iter().map(Ramp::deepest_cut).fold(0.0, f64::max)
    }

    /// Takes a share of the steps. Returns how far the worst row is then from its law, as a travel.
    pub fn step(&mut self, solution: &[DVec2], share: f64, rows: &mut [Row]) -> f64 {
        self.take_steps(solution, share, rows);
        self.choose_pieces(rows)
    }

    /// For the first `count` rows. Those that have no choice of piece get none.
    fn make_ramps(&mut self, equations: &Equations, system: &mut System, count: usize) {
        let (first, gamma, rows) = (system.contacts.first_row, system.motion.stage.gamma, &mut system.parts.rows);
        self.ramps.clear();
        for (index, row) in rows[..count].iter_mut().enumerate() {
            let (mobility, [low, high]) = (equations.credit.mobility(row, gamma), row.bounds);
            if index >= first && (index - first) % 2 == 1 {
                if row.coefficient > 0.0 && self.ramps.last().is_some_and(|normal| normal.owner + 1 == index) {
                    self.ramps.push(Ramp::new(*row, index, mobility));
                } else {
                    row.limit_friction(0.0);
                    row.piece = Piece::Lower;
                }
            } else if low == high {
                row.piece = Piece::Lower;
            } else if self.locked.binary_search(&index).is_ok() {
                row.piece = Piece::Free;
            } else if mobility == 0.0 || !(low.is_finite() || high.is_finite()) {
                row.piece = row.respond(0.0, 0.0).1;
            } else if row.fade.is_some() {
                Ramp::of_fading(row, index, mobility, &mut self.ramps);
            } else {
                self.ramps.push(Ramp::new(*row, index, mobility));
            }
        }
    }

    /// Puts every ramp inside its bounds. Returns how far the guesses were from a solution, as a travel.
    fn start(&mut self, tolerance: f64) -> f64 {
        let upsets = self.ramps.iter().filter(|ramp| !ramp.is_friction()).map(Ramp::upset);
        let (upset, mut normal) = (upsets.fold(100.0 * tolerance, f64::max), 0.0);
        for ramp in &mut self.ramps {
            if ramp.is_friction() {
                ramp.row.limit_friction(normal);
            }
            normal = ramp.centre(0.3 * upset);
        }
        self.moved.fill(DVec2::ZERO);
        self.last.clear();
        self.tried.clear();
        upset
    }

    /// The product to aim for: the longer the last step was, as a share of a whole one, the lower.
    fn aim(&self, last_share: f64, tolerance: f64) -> f64 {
        let products = self.ramps.iter().flat_map(Ramp::products);
        let (count, sum) = products.fold((0.0, 0.0), |(count, sum), product| (count + 1.0, sum + product));
        let shrinking = ((1.0 - last_share) * (1.0 - last_share)).clamp(0.01, 0.8);
        (shrinking * sum / count).max(1e-3 * tolerance * tolerance)
    }

    /// Starts the matrix without the rows that have ramps.
    fn assemble_others(&self, equations: &mut Equations, system: &mut System) {
        self.ramps.iter().for_each(|ramp| system.parts.rows[ramp.owner].piece = Piece::Idle);
        self.locked.iter().for_each(|&row| system.parts.rows[row].piece = Piece::Free);
        equations.assemble(system);
    }

    /// Starts the matrix with the ramps linearised for products of `aim`.
    pub fn assemble(&mut self, equations: &mut Equations, system: &mut System, aim: f64) {
        self.assemble_others(equations, system);
        self.ramps.iter_mut().for_each(|ramp| ramp.aim_at(aim));
        let lines = self.ramps.iter().map(|ramp| (ramp.owner, &ramp.row, ramp.row.force + ramp.push, ramp.stiffness));
        equations.row_springs.add_lines(equations.level, lines, &mut equations.matrix);
    }

    /// Says whether the solution is finite.
    fn solve_pass(&mut self, equations: &mut Equations, system: &mut System, aim: f64) -> bool {
        self.assemble(equations, system, aim);
        equations.solve(system);
        equations.matrix.vector.iter().all(|moved| moved.is_finite())
    }

    /// Friction's bounds go a share of the way to μN. Returns how far the friction that this adds would move things.
    fn find_steps(&mut self, solution: &[DVec2], aim: f64, following: f64) -> f64 {
        let (mut unfelt, mut normal) = (0.0_f64, 0.0);
        for ramp in &mut self.ramps {
            let bound_step = if ramp.is_friction() { ramp.row.coefficient * normal - ramp.row.bounds[1] } else { 0.0 };
            unfelt = unfelt.max(ramp.find_steps(solution, aim, following * bound_step));
            normal = ramp.next_room();
        }
        unfelt
    }

    /// Takes a share of the steps, and gives every row its travel and force.
    fn take_steps(&mut self, solution: &[DVec2], share: f64, rows: &mut [Row]) {
        self.moved.iter_mut().zip(solution).for_each(|(moved, new)| *moved += share * (new - *moved));
        for row in rows.iter_mut() {
            row.travel = row.along(&self.moved);
            row.force = row.line(row.piece).force(row.travel, 0.0);
        }
        for ramp in &mut self.ramps {
            ramp.step(share);
            rows[ramp.owner].force += ramp.row.force;
        }
    }

    /// One for each row that has any.
    fn first_ramps(&self) -> impl Iterator<Item = &Ramp> {
        self.ramps.chunk_by(|a, b| a.owner == b.owner).map(|own| &own[0])
    }

    /// Puts each row on the piece that it is nearest to. Returns how far the worst is from its law, as a travel.
    fn choose_pieces(&self, rows: &mut [Row]) -> f64 {
        let mut worst = 0.0_f64;
        for ramp in self.first_ramps() {
            if ramp.is_friction() {
                let normal = rows[ramp.owner - 1].force;
                rows[ramp.owner].limit_friction(normal);
            }
            let row = &mut rows[ramp.owner];
            let Nearest { force, piece, misfit } = ramp.nearest(row);
            worst = worst.max(misfit);
            row.force = if piece == Piece::Free { row.force.max(row.bounds[0]).min(row.bounds[1]) } else { force };
            row.piece = piece;
        }
        worst
    }

    /// Whether Newton's method should try the present pieces, which this may change for it.
    fn is_worth_a_try(&mut self, system: &mut System, pass: usize, is_near: bool) -> bool {
        let rows = &mut system.parts.rows;
        let holds_still = rows.iter().map(|row| &row.piece).eq(&self.last);
        self.last.clear();
        self.last.extend(rows.iter().map(|row| row.piece));
        if pass.is_multiple_of(JAM_INTERVAL) {
            self.ramps.iter().filter(|ramp| ramp.is_friction()).for_each(|ramp| rows[ramp.owner].piece = Piece::Free);
            return true;
        }
        let is_new = holds_still && is_near && self.last != self.tried;
        if is_new {
            self.tried.clone_from(&self.last);
        }
        is_new
    }

    /// The forces are within tolerance of balancing the correction. One more solve under just those makes that exact.
    /// Says whether the rows are then still within tolerance of their laws.
    fn balance(&mut self, equations: &mut Equations, system: &mut System) -> bool {
        self.last.clear();
        self.last.extend(system.parts.rows.iter().map(|row| row.piece));
        self.assemble_others(equations, system);
        for row in self.first_ramps().map(|ramp| &system.parts.rows[ramp.owner]) {
            equations.matrix.add_force(row.terms(), row.force);
        }
        equations.solve(system);
        for (row, &piece) in system.parts.rows.iter_mut().zip(&self.last) {
            row.travel = row.along(&equations.matrix.vector);
            if row.piece != Piece::Idle {
                row.force = row.line(piece).force(row.travel, 0.0);
            }
            row.piece = piece;
        }
        let tolerance = system.contacts.tolerance();
        self.first_ramps().all(|ramp| ramp.nearest(&system.parts.rows[ramp.owner]).misfit <= tolerance)
    }
}
