//! Finds the force of every row in the linearised equations.
//!
//! Newton's method on the pieces nearly always does, in one solve. If it cycles, an interior point takes over.

mod interior;
mod newton;
mod ramp;
mod refine;

use super::equations::Equations;
use super::rigidity::Rigidity;
use crate::model::Model;
use crate::rows::Piece;
use crate::solver::{Refusal, System};
use interior::Interior;
use refine::Refinement;

const MOST_NEWTON_PASSES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Forces {
    rigidity: Rigidity,
    interior: Interior,
    refinement: Refinement,
    /// Each row's force before the first pass.
    guesses: Vec<f64>,
}

impl Forces {
    /// With room for this many rows.
    pub fn new(model: &Model, rows: usize) -> Self {
        let interior = Interior::new(model.layout.freedoms.len(), rows);
        Self {
            rigidity: Rigidity::new(model),
            interior,
            refinement: Refinement::new(rows),
            guesses: Vec::with_capacity(rows),
        }
    }

    /// Solves freshly linearised rows, and leaves the correction Δ in the matrix. Returns the most that a rigid row gave
    /// way, as a multiple of its tolerance.
    #[inline]
    pub fn solve(&mut self, equations: &mut Equations, system: &mut System) -> Result<f64, Refusal> {
        if system.parts.rows.is_empty() {
            equations.assemble(system);
            equations.solve(system);
            return Ok(0.0);
        }
        self.solve_rows(equations, system)
    }

    fn solve_rows(&mut self, equations: &mut Equations, system: &mut System) -> Result<f64, Refusal> {
        let (rows, stage) = (&mut system.parts.rows, &system.motion.stage);
        equations.credit.begin(rows, stage);
        self.rigidity.soften_rigid_rows(rows, stage.gamma);
        newton::guess_friction(system);
        let is_solved =
            self.find(equations, system) && (!self.is_noisy(equations, system) || self.refine(equations, system));
        let give = self.rigidity.worst_give(&system.parts.rows);
        equations.credit.end(&mut system.parts.rows);
        if is_solved { Ok(give) } else { Err(Refusal::Forces) }
    }

    /// Says whether it found the forces.
    fn find(&mut self, equations: &mut Equations, system: &mut System) -> bool {
        self.guesses.clear();
        self.guesses.extend(system.parts.rows.iter().map(|row| row.force));
        (0..MOST_NEWTON_PASSES).any(|_| newton::pass(equations, system))
            || self.interior.solve(equations, system, &self.guesses)
    }

    fn is_noisy(&self, equations: &Equations, system: &System) -> bool {
        let mut held =
            self.rigidity.rigid_rows().map(|row| &system.parts.rows[row]).filter(|row| row.piece == Piece::Free);
        Refinement::may_be_needed(self.rigidity.stiffness_ratio())
            && held.any(|row| Refinement::is_needed(row, equations, system.motion.stage.gamma))
    }

    #[cold]
    fn refine(&mut self, equations: &mut Equations, system: &mut System) -> bool {
        self.refinement.begin(equations, &mut system.parts.rows);
        let is_solved = self.find(equations, system);
        self.refinement.end(equations, &mut system.parts.rows);
        is_solved
    }
}
