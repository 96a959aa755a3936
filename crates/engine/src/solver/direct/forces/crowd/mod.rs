//! The forces of many contacts, solved in 3 × 3 blocks. In a *crowd*, so many open, close and slip at once that Newton's method
//! on their pieces cycles.
//!
//! While all is calm, the last pieces are right. Otherwise a predictor-corrector interior point starts from the last forces.
//! Friction's bounds follow μN outside the matrix. That need not settle, so in a hard solve they follow by halves, and then
//! stay as they are. Friction always opposes the slip, but it can then be off from μN.
//!
//! It stops when every row is within a tolerance of its law. An interior point errs towards gaps, never overlaps, so that can
//! be loose. One more solve then leaves the open contacts with no force, and the rest in exact balance.

mod cone;
mod passes;
mod web;

use super::interior::Interior;
use crate::model::Model;
use crate::rows::{Line, Piece, Row};
use crate::solver::direct::crowding::MANY_CONTACTS;
use crate::solver::direct::equations::Equations;
use crate::solver::direct::groups::Groups;
use crate::solver::lanes::LANES;
use crate::solver::{Refusal, System};
use cone::Cones;
use fearless_simd::dispatch;
use passes::Passes;
use web::Web;

/// A group's tolerance, as a share of its *upset*: how far its last forces are from a solution, as a travel.
const SHARE_OF_UPSET: f64 = 1e-2;
/// The largest tolerance, in slops a second and in slops.
const LOOSEST: (f64, f64) = (6000.0, 200.0);
/// The last pieces are tried if the upset is under this share of that.
const CALM: f64 = 0.1;
/// Outside a crowd, their travels must fit to this many times what Newton's method leaves unseen, which is the give of rigid
/// rows. Their forces must fit by the second number more closely, since the matrix has felt what is cut off them.
const EXACT: (f64, f64) = (100.0, 1e4);

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Crowd {
    web: Web,
    cones: Vec<Cones>,
    /// The normal row of each contact that has a lane.
    rows: Vec<usize>,
    /// Every row's force and piece before the solve.
    guesses: Vec<(f64, Piece)>,
    /// The groups that might press on each other, and the upset of each leader; m.
    groups: Groups,
    upsets: Vec<f64>,
}

kept!(Crowd: web; not cones, rows, guesses, groups, upsets);

impl Crowd {
    /// `None` if the solids that touch as built are past the limit on work.
    pub fn new(model: &Model) -> Option<Self> {
        let (groups, mut web, (cones, rows, guesses)) = (Groups::new(model), Web::new(model), Default::default());
        if model.layout.solids.len() >= MANY_CONTACTS {
            web.plan_ahead(model)?;
        }
        Some(Self { web, cones, rows, guesses, upsets: vec![0.0; groups.count()], groups })
    }

    /// Outside a crowd: says whether the last pieces give the forces. If not, it leaves the rows as they were.
    pub fn try_last_pieces(&mut self, equations: &mut Equations, system: &mut System) -> Result<bool, Refusal> {
        let tolerance = EXACT.0 * system.contacts.unseen_travel(system.motion.stage.gamma);
        self.load(equations, system, tolerance, EXACT.1)?;
        let (level, Self { web, cones, .. }) = (equations.level, &mut *self);
        let fits = dispatch!(level, _ => Passes::new(web, cones, equations, system, 0).try_last_pieces(tolerance));
        if fits {
            self.store(system, true)
        } else {
            self.restore(system)
        }
        Ok(fits)
    }

    /// Leaves the correction in the main matrix, and says whether the last pieces were right. `repeats` counts the stage's
    /// earlier linearisations.
    pub fn solve(
        &mut self,
        ramps: &mut Interior,
        equations: &mut Equations,
        system: &mut System,
        repeats: usize,
    ) -> Result<bool, Refusal> {
        self.groups.join_near(system);
        self.load(equations, system, 1.0, 1.0)?;
        // A step that is halved has a finer tolerance on speed.
        let (step, finest) = (system.motion.stage.duration, system.contacts.tolerance());
        let loosest = system.contacts.least_slop() * (LOOSEST.0 * step * step / system.substep()).min(LOOSEST.1);
        let tolerance_for = |upset: f64| (SHARE_OF_UPSET * upset).min(loosest).max(finest);
        let (level, Self { web, cones, rows, guesses, groups, upsets }) = (equations.level, &mut *self);
        let is_calm = dispatch!(level, _ => {
            let mut passes = Passes::new(web, cones, equations, system, repeats);
            let upset = passes.set_tolerances(rows, groups, upsets, tolerance_for);
            passes.solve(ramps, guesses, upset < CALM * loosest, [upset, tolerance_for(upset)])
        });
        self.store(system, false);
        is_calm
    }

    /// Takes the contacts out of the rows, so that the main matrix leaves them out. The tolerance is in metres, and a
    /// force counts as `weight` × the travel that it would give.
    fn load(&mut self, equations: &Equations, system: &mut System, tolerance: f64, weight: f64) -> Result<(), Refusal> {
        let (first, gamma) = (system.contacts.first_row, system.motion.stage.gamma);
        self.web.clear();
        self.rows.clear();
        self.guesses.clear();
        // A stop that an impact left out may have been put on a bound that it no longer has.
        let is_lost = |row: &&mut Row| matches!(row.line(row.piece), Line::Fixed(force) if force.is_infinite());
        system.parts.rows[..first].iter_mut().filter(is_lost).for_each(|row| row.piece = Piece::Idle);
        self.guesses.extend(system.parts.rows[..first].iter().map(|row| (row.force, row.piece)));
        let mobility = |row: &Row| weight * equations.credit.mobility(row, gamma);
        for (index, rows) in system.parts.rows[first..].as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let mobilities = [mobility(&rows[0]), mobility(&rows[1])];
            if rows[0].bounds[1] > 0.0 && mobilities[0] > 0.0 {
                if self.rows.len() == LANES * self.cones.len() {
                    self.cones.push(Cones::default());
                }
                self.cones[self.rows.len() / LANES].load(self.rows.len() % LANES, rows, mobilities, tolerance);
                self.web.add_contact(rows);
                self.rows.push(first + 2 * index);
            }
            for row in rows {
                self.guesses.push((row.force, row.piece));
                (row.piece, row.force, row.travel) = (Piece::Idle, 0.0, 0.0);
            }
        }
        self.cones.truncate(self.rows.len().div_ceil(LANES));
        (self.rows.len()..LANES * self.cones.len())
            .for_each(|spare| self.cones[spare / LANES].leave_open(spare % LANES));
        self.web.connect().ok_or(Refusal::Crowded)
    }

    fn store(&self, system: &mut System, is_exact: bool) {
        for (index, &row) in self.rows.iter().enumerate() {
            let own = system.parts.rows[row..].first_chunk_mut().expect("a contact has two rows");
            self.cones[index / LANES].store(index % LANES, own, is_exact);
        }
    }

    fn restore(&self, system: &mut System) {
        system.parts.rows.iter_mut().zip(&self.guesses).for_each(|(row, &guess)| (row.force, row.piece) = guess);
    }
}
