//! Finds the force of every row in the linearised equations.
//!
//! Newton's method on the pieces nearly always does, in one solve. If it cycles, an interior point takes over. A crowd of
//! contacts has a solver of its own.

mod crowd;
mod interior;
mod newton;
mod ramp;
mod refine;

use super::crowding::Crowding;
use super::equations::Equations;
use super::rigidity::Rigidity;
use crate::error::Error;
use crate::model::Model;
use crate::rows::Piece;
use crate::solver::sparse::MOST_WORK;
use crate::solver::{Refusal, System};
use crate::tape::{Kept, Tape};
use crowd::Crowd;
use interior::Interior;
use refine::Refinement;

const MOST_NEWTON_PASSES: usize = 8;
/// How many times further rigid parts may give way in a crowd, whose forces change with every solve.
const CROWDED_GIVE: f64 = 100.0;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Forces {
    rigidity: Rigidity,
    interior: Interior,
    refinement: Refinement,
    /// Each row's force before the first pass.
    guesses: Vec<f64>,
    /// `None` for a model with no solids.
    crowd: Option<Box<Crowd>>,
    /// Whether the stage is solved as a crowd, how often it has been linearised, and whether the last pieces have always
    /// been right in it.
    pub is_crowded: bool,
    pub repeats: usize,
    pub is_calm: bool,
    /// Whether something turns fast, or the last stages were rough.
    pub is_rough: bool,
}

impl Kept for Forces {
    fn keep(&mut self, tape: &mut Tape) {
        self.crowd.iter_mut().for_each(|crowd| crowd.keep(tape));
    }
}

impl Forces {
    /// With room for this many rows.
    pub fn new(model: &Model, rows: usize) -> Result<Self, Error> {
        let interior = Interior::new(model.layout.freedoms.len(), rows);
        let crowd = || Crowd::new(model).map(Box::new).ok_or(Error::TooInterconnected { limit: MOST_WORK });
        Ok(Self {
            rigidity: Rigidity::new(model),
            interior,
            refinement: Refinement::new(model, rows),
            guesses: Vec::with_capacity(rows),
            crowd: model.layout.first_shape().map(|_| crowd()).transpose()?,
            is_crowded: false,
            repeats: 0,
            is_calm: true,
            is_rough: false,
        })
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
        let (gamma, carried) = (stage.gamma, stage.carry / stage.weight);
        self.rigidity.begin();
        for (index, row) in rows.iter_mut().enumerate() {
            equations.credit.net(index, row, gamma, carried);
            if row.compliance == 0.0 {
                self.rigidity.soften(index, row, gamma);
            }
        }
        newton::guess_friction(system);
        let mut found = self.find(equations, system);
        if found.is_ok() && self.is_noisy(equations, system) {
            found = self.refine(equations, system);
        }
        let give = match self.is_crowded {
            // What contacts give way shows as an overlap.
            true => self.rigidity.worst_give(&system.parts.rows[..system.contacts.first_row]) / CROWDED_GIVE,
            false => self.rigidity.worst_give(&system.parts.rows),
        };
        equations.credit.end(&mut system.parts.rows);
        found.map(|()| give)
    }

    /// With many contacts, what Newton's method cannot do is left to the crowd.
    fn find(&mut self, equations: &mut Equations, system: &mut System) -> Result<(), Refusal> {
        let has_many = Crowding::has_many_contacts(system);
        if let Some(crowd) = &mut self.crowd {
            if self.is_crowded {
                self.is_calm &= crowd.solve(&mut self.interior, equations, system, self.repeats)?;
                return Ok(());
            }
            if has_many && crowd.try_last_pieces(equations, system)? {
                return Ok(());
            }
            equations.fit_contacts(system)?;
        }
        self.guesses.clear();
        self.guesses.extend(system.parts.rows.iter().map(|row| row.force));
        let is_found = newton::solve(equations, system, MOST_NEWTON_PASSES)
            || (!has_many
                && (self.interior.solve(equations, system, &self.guesses)
                    || self.interior.solve_freeing_hinges(equations, system, &self.guesses)));
        if is_found { Ok(()) } else { Err(Refusal::Forces) }
    }

    fn is_noisy(&self, equations: &Equations, system: &System) -> bool {
        let mut held =
            self.rigidity.rigid_rows().map(|row| &system.parts.rows[row]).filter(|row| row.piece == Piece::Free);
        let is_spinning = self.crowd.is_some() && self.is_rough && !self.is_crowded;
        let noise = if is_spinning { refine::NOISE_IN_A_SPIN } else { refine::NOISE };
        Refinement::may_be_needed(self.rigidity.stiffness_ratio(), noise)
            && held.any(|row| self.refinement.is_needed(row, equations, system.motion.stage.gamma, noise))
    }

    #[cold]
    fn refine(&mut self, equations: &mut Equations, system: &mut System) -> Result<(), Refusal> {
        self.refinement.begin(equations, &mut system.parts.rows);
        let found = self.find(equations, system);
        self.refinement.end(equations, &mut system.parts.rows);
        found
    }
}
