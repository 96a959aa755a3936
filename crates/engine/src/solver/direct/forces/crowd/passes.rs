//! The passes of one solve. All that runs for each contact is inlined, so that it is compiled for the dispatched instruction set.

use super::cone::Cones;
use super::web::Web;
use crate::rows::Piece;
use crate::solver::direct::equations::Equations;
use crate::solver::direct::forces::interior::Interior;
use crate::solver::direct::groups::Groups;
use crate::solver::lanes::{LANES, Lanes};
use crate::solver::{Refusal, System};

const MOST_GUESSES: usize = 4;
/// A force may end outside its cone by this share of the largest. If it is further, the interior point starts again from there,
/// with bounds that may only fall: with at most this upset in tolerances, this much more strictly, and at most this often in all.
const MOST_EXCESS: f64 = 0.15;
const AGAIN: f64 = 100.0;
const TIGHTENING: f64 = 2.0;
const MOST_ATTEMPTS: usize = 12;
const MOST_PASSES: usize = 100;
/// Friction's bounds follow μN wholly for this many passes, and by halves up to the second number.
const FOLLOWING: (usize, usize) = (20, 30);
/// How far inside the bounds to start, as a share of the upset: at first, and once the stage has been solved before.
const INSIDE: (f64, f64) = (0.3, 0.03);
/// The least product to aim for, in squared tolerances, unless that has been reached and is not enough.
const LEAST_AIM: f64 = 0.1;
/// The share of the way to the nearest bound that a pass may go.
const REACH: f64 = 0.99;

pub(super) struct Passes<'a> {
    web: &'a mut Web,
    cones: &'a mut [Cones],
    equations: &'a mut Equations,
    system: &'a mut System,
    /// How often the stage has been linearised before.
    repeats: usize,
}

impl<'a> Passes<'a> {
    #[inline(always)]
    pub fn new(
        web: &'a mut Web,
        cones: &'a mut [Cones],
        equations: &'a mut Equations,
        system: &'a mut System,
        repeats: usize,
    ) -> Self {
        equations.assemble_parts(system);
        let mut passes = Self { web, cones, equations, system, repeats };
        passes.copy_base();
        passes
    }

    /// A body that is squeezed in an impact would rock from one linearisation to the next. The geometric stiffness of its
    /// contacts stops that, and does nothing once the corrections are small.
    fn copy_base(&mut self) {
        self.web.copy_base(&self.equations.matrix);
        if self.repeats > 0 {
            self.web.stiffen(self.cones, self.repeats as f64);
        }
    }

    /// Gives each group its own tolerance, so that a heap that falls does not shake a stack beside it. Returns the largest upset.
    #[inline(always)]
    pub fn set_tolerances(
        &mut self,
        rows: &[usize],
        groups: &Groups,
        upsets: &mut [f64],
        tolerance_for: impl Fn(f64) -> f64,
    ) -> f64 {
        let leader = |row: usize| groups.leader(&self.system.parts.rows[row]);
        self.web.drift(self.cones);
        upsets.fill(0.0);
        for (index, (cones, rows)) in self.cones.iter_mut().zip(rows.chunks(LANES)).enumerate() {
            cones.travel = self.web.travels(index);
            for (leader, upset) in rows.iter().map(|&row| leader(row)).zip(cones.misfit().0) {
                upsets[leader] = upsets[leader].max(upset);
            }
            cones.travel = Default::default();
        }
        for (index, &row) in rows.iter().enumerate() {
            self.cones[index / LANES].strictness.0[index % LANES] = tolerance_for(upsets[leader(row)]).recip();
        }
        upsets.iter().copied().fold(0.0, f64::max)
    }

    /// With the largest upset and tolerance, which the parts' rows take. Says whether the last pieces were right.
    #[inline(always)]
    pub fn solve(
        &mut self,
        ramps: &mut Interior,
        guesses: &[(f64, Piece)],
        may_be_calm: bool,
        [upset, tolerance]: [f64; 2],
    ) -> Result<bool, Refusal> {
        if may_be_calm {
            if self.try_last_pieces(tolerance) {
                return Ok(true);
            }
            self.cones.iter_mut().for_each(Cones::start_again);
            let parts = &mut self.system.parts.rows[..self.system.contacts.first_row];
            parts.iter_mut().zip(guesses).for_each(|(row, guess)| row.force = guess.0);
        }
        let mut upset = upset / tolerance;
        let mut tolerance = tolerance;
        for attempt in 0..MOST_ATTEMPTS {
            self.go_inside(ramps, [upset, tolerance], attempt > 0)?;
            self.cones.iter_mut().for_each(Cones::last_lines);
            self.follow_pieces();
            self.solve_lines(tolerance);
            let [excess, largest] =
                self.cones.iter().map(Cones::excess).fold([0.0; 2], |a, b| [b[0].max(a[0]), b[1].max(a[1])]);
            if excess <= MOST_EXCESS * largest {
                return Ok(false);
            }
            self.cones.iter_mut().for_each(|cones| cones.strictness = cones.strictness * TIGHTENING);
            (upset, tolerance) = (upset.min(AGAIN), tolerance / TIGHTENING);
        }
        Err(Refusal::Forces)
    }

    fn follow_pieces(&mut self) {
        if self.system.contacts.first_row > 0 {
            self.equations.assemble_parts(self.system);
            self.copy_base();
        }
    }

    #[inline(always)]
    fn factor(&mut self) {
        self.web.factor(self.cones);
        self.system.counts.factorisations += 1;
    }

    /// Solves with the cones on their lines and the parts on their pieces. Returns how far the worst row is from its law, in
    /// tolerances.
    #[inline(always)]
    fn solve_lines(&mut self, tolerance: f64) -> f64 {
        if !self.web.is_factored(self.cones) {
            self.factor();
            self.web.note_factored(self.cones);
        }
        self.system.counts.solves += 1;
        self.web.solve(self.cones);
        let correction = &mut self.equations.matrix.vector;
        self.web.read_solution(correction);
        if !correction.iter().all(|moved| moved.is_finite()) {
            return f64::INFINITY;
        }
        let mut worst = Lanes::default();
        for (index, cones) in self.cones.iter_mut().enumerate() {
            cones.follow_lines(self.web.travels(index));
            worst = worst.max(cones.misfit());
        }
        let (mut worst, gamma) = (worst.largest(), self.system.motion.stage.gamma);
        for row in &mut self.system.parts.rows[..self.system.contacts.first_row] {
            row.travel = row.along(correction);
            row.force = row.line(row.piece).force(row.travel, 0.0);
            if !row.is_within_bounds() {
                worst = worst.max(row.distance_from_law(self.equations.credit.mobility(row, gamma)) / tolerance);
                row.force = row.force.max(row.bounds[0]).min(row.bounds[1]);
                row.piece = row.respond(row.travel, 0.0).1;
            }
        }
        worst
    }

    /// Goes on while the misfit falls.
    #[inline(always)]
    pub fn try_last_pieces(&mut self, tolerance: f64) -> bool {
        let mut last = f64::INFINITY;
        for _ in 0..MOST_GUESSES {
            for cones in &mut *self.cones {
                cones.guess_lines();
            }
            let misfit = self.solve_lines(tolerance);
            if misfit <= 1.0 || misfit > std::mem::replace(&mut last, misfit) {
                return misfit <= 1.0;
            }
            self.follow_pieces();
        }
        false
    }

    /// The upset is in tolerances.
    #[inline(always)]
    fn go_inside(&mut self, ramps: &mut Interior, [upset, tolerance]: [f64; 2], is_again: bool) -> Result<(), Refusal> {
        let inside = (if self.repeats == 0 { INSIDE.0 } else { INSIDE.1 } * upset).max(1.0);
        let has_ramps = ramps.start_beside_crowd(self.equations, self.system, inside * tolerance);
        self.follow_pieces();
        for cones in &mut *self.cones {
            cones.centre(inside, is_again);
        }
        // What is left of the start's imbalance can be an overlap.
        let (mut unbalanced, balanced) = (upset.max(inside), (self.system.contacts.least_slop() / tolerance).min(1.0));
        let (mut aim, mut product) = (inside * inside, self.mean_product(0.0));
        for pass in 0..MOST_PASSES {
            let following = [FOLLOWING.0, FOLLOWING.1].map(|end| 0.5 * f64::from(pass < end && !is_again)).iter().sum();
            let ramps_aim = aim * tolerance * tolerance;
            if has_ramps {
                ramps.assemble(self.equations, self.system, ramps_aim);
                self.copy_base();
            }
            let mut deepest;
            (aim, deepest) = self.predict_and_correct(product, following);
            let correction = &mut self.equations.matrix.vector;
            if has_ramps {
                self.web.read_solution(correction);
                deepest = deepest.max(ramps.deepest_cut(correction, ramps_aim));
            }
            let (share, mut worst) = ((REACH / deepest).min(1.0), Lanes::default());
            for cones in &mut *self.cones {
                cones.step(share);
                worst = worst.max(cones.bounded_misfit());
            }
            let parts = &mut self.system.parts.rows[..self.system.contacts.first_row];
            let of_parts = if has_ramps { ramps.step(correction, share, parts) / tolerance } else { 0.0 };
            unbalanced *= 1.0 - share;
            product = self.mean_product(0.0);
            if !product.is_finite() {
                break;
            }
            if worst.largest().max(of_parts) <= 1.0 && unbalanced <= balanced {
                return Ok(());
            }
        }
        Err(Refusal::Forces)
    }

    /// Finds the cones' steps. The less the prediction could lower the mean product from `now`, the higher the product that they aim for.
    /// Returns that aim, and the most that they take of a room or an excess.
    #[inline(always)]
    fn predict_and_correct(&mut self, now: f64, following: f64) -> (f64, f64) {
        for cones in &mut *self.cones {
            cones.weigh();
            cones.predict();
        }
        self.factor();
        self.system.counts.solves += 1;
        let share = self.find_steps(following).max(1.0).recip();
        let fall = self.mean_product(share) / now;
        let aim = (now * fall * fall * fall).max(LEAST_AIM.min(0.1 * now));
        for cones in &mut *self.cones {
            cones.correct(aim, share);
        }
        (aim, self.find_steps(following))
    }

    /// Solves for the cones' lines. Returns the most that the steps to that solution take of a room or an excess.
    #[inline(always)]
    fn find_steps(&mut self, following: f64) -> f64 {
        self.web.solve(self.cones);
        let mut deepest = Lanes::default();
        for (index, cones) in self.cones.iter_mut().enumerate() {
            deepest = deepest.max(cones.find_steps(self.web.travels(index), following));
        }
        deepest.largest()
    }

    /// After a share of the steps, in squared tolerances.
    #[inline(always)]
    fn mean_product(&self, share: f64) -> f64 {
        let mut sum = Lanes::default();
        for cones in &*self.cones {
            sum = sum + cones.products(share);
        }
        sum.0.iter().sum::<f64>() / (3 * LANES * self.cones.len().max(1)) as f64
    }
}
