//! Newton's method on the pieces of the rows' laws.
//!
//! Each pass solves with every row on one piece, starting from those of the last solve, which are nearly always right.
//! All that end up off their pieces move at once. A contact is open, stuck or sliding. While it slides, its friction
//! ±μN is written into the matrix as k (n ± μt) nᵀ, so Coulomb's law holds in the solution with no lag.

use crate::rows::{Piece, Row};
use crate::solver::System;
use crate::solver::direct::equations::Equations;

/// A row is on its piece if the piece and the law agree to this share of its force, or of the largest normal force.
const AGREEMENT: f64 = 1e-10;
/// Or if the difference would move things by less than this share of the contact tolerance.
const NEGLIGIBLE: f64 = 1e-3;
/// A contact that pulls when it sticks, and sinks in when it is open, must slide. So after this many passes, one that pulls is
/// tried as sliding before it opens.
const PLAIN_PASSES: usize = 3;

/// The parts' rows, and each contact's normal and friction rows.
fn split(system: &mut System) -> (&mut [Row], &mut [[Row; 2]]) {
    let (parts, contacts) = system.parts.rows.split_at_mut(system.contacts.first_row);
    (parts, contacts.as_chunks_mut().0)
}

/// Gives a first piece to the friction of each contact that has just closed.
pub(super) fn guess_friction(system: &mut System) {
    for [normal, friction] in split(system).1 {
        if friction.coefficient == 0.0 {
            friction.piece = Piece::Lower;
        } else if friction.piece == Piece::Idle {
            friction.limit_friction(normal.respond(0.0, 0.0).0);
            friction.piece = friction.respond(0.0, 0.0).1;
        }
    }
}

/// Starts from the rows' present pieces, and says whether it found the answer in this many passes.
#[inline]
pub(super) fn solve(equations: &mut Equations, system: &mut System, most_passes: usize) -> bool {
    (0..most_passes).any(|done| pass(equations, system, done >= PLAIN_PASSES))
}

/// Solves with every row on its present piece. Says whether that is the answer, and if not moves the rows on.
fn pass(equations: &mut Equations, system: &mut System, is_late: bool) -> bool {
    for [normal, friction] in split(system).1 {
        // Sliding friction comes in with its normal force, and an open contact has none.
        friction.limit_friction(0.0);
        if normal.piece != Piece::Free && friction.piece == Piece::Free {
            friction.piece = Piece::Idle;
        }
    }
    equations.assemble(system);
    for contact in split(system).1 {
        if let (Some(ratio), [normal, friction]) = (sliding_ratio(contact), &*contact) {
            let stiffness = ratio / normal.compliance;
            equations.matrix.add_force(friction.terms(), -normal.error * stiffness);
            equations.matrix.add_skew(friction.terms(), normal.terms(), stiffness);
        }
    }
    equations.solve(system);

    let mut is_solution = true;
    for row in &mut system.parts.rows {
        row.travel = row.along(&equations.matrix.vector);
        row.force = row.line(row.piece).force(row.travel, 0.0);
        // On the very edge of a jam the matrix is singular.
        is_solution &= row.travel.is_finite();
    }
    let (gamma, negligible) = (system.motion.stage.gamma, NEGLIGIBLE * system.contacts.tolerance());
    let (unseen, (parts, contacts)) = (system.contacts.unseen_travel(gamma), split(system));
    for row in parts {
        if row.is_within_bounds() {
            continue;
        }
        let law = row.respond(row.travel, 0.0);
        let misfit = || (law.0 - row.force).abs() * (equations.credit.mobility(row, gamma) + row.compliance);
        is_solution &= fits(row, law, 0.0) || misfit() <= negligible;
        row.piece = step_towards(row, law.1);
    }
    let slack = AGREEMENT * contacts.iter().map(|[normal, _]| normal.force).fold(0.0, f64::max);
    // In a stack, many contacts have neither a gap nor a force, and round-off would switch them for ever.
    let is_near_law = |row: &Row| match row.piece {
        _ if unseen == 0.0 => false,
        Piece::Free => (row.bounds[0] - slack..=row.bounds[1] + slack).contains(&row.force),
        _ if row.is_stop() => row.error + row.travel >= -unseen,
        _ => row.bounds[1] == 0.0 || (row.error + row.travel + row.compliance * row.force).abs() <= unseen,
    };
    contacts.iter_mut().for_each(|contact| is_solution &= revise_contact(contact, slack, is_near_law, is_late));
    if is_solution {
        system.parts.rows.iter_mut().for_each(|row| row.force = row.force.max(row.bounds[0]).min(row.bounds[1]));
    }
    is_solution
}

/// Friction ÷ the normal force, if the contact is closed and sliding.
fn sliding_ratio([normal, friction]: &[Row; 2]) -> Option<f64> {
    match (normal.piece, friction.piece) {
        _ if friction.coefficient == 0.0 => None,
        (Piece::Free, Piece::Lower) => Some(-friction.coefficient),
        (Piece::Free, Piece::Upper) => Some(friction.coefficient),
        _ => None,
    }
}

/// Moves a solved contact to the pieces that it calls for, and says whether it fitted those that it had.
fn revise_contact(contact: &mut [Row; 2], slack: f64, is_near_law: impl Fn(&Row) -> bool, is_late: bool) -> bool {
    let (ratio, [normal, friction]) = (sliding_ratio(contact), contact);
    friction.limit_friction(normal.force);
    if normal.is_within_bounds() && friction.is_within_bounds() {
        return true;
    }
    friction.force = ratio.map_or(friction.force, |ratio| ratio * normal.force);
    friction.limit_friction(normal.force.max(0.0));
    if is_near_law(normal) && is_near_law(friction) {
        return true;
    }
    let pressing = normal.respond(normal.travel, 0.0);
    friction.limit_friction(pressing.0);
    let rubbing = friction.respond(friction.travel, 0.0);
    let is_fitting = fits(normal, pressing, slack)
        && (friction.piece == rubbing.1 || fits(friction, rubbing, slack + friction.coefficient * round_off(normal)));
    let was_stuck = normal.piece == Piece::Free && friction.piece == Piece::Free;
    if is_late && was_stuck && !is_fitting && pressing.1 != Piece::Free {
        friction.piece = if friction.force > 0.0 { Piece::Upper } else { Piece::Lower };
        friction.limit_friction(0.0);
        return false;
    }
    friction.piece = match normal.piece {
        _ if friction.coefficient == 0.0 => Piece::Lower,
        Piece::Free => step_towards(friction, rubbing.1),
        _ => rubbing.1,
    };
    normal.piece = pressing.1;
    friction.limit_friction(normal.force.max(0.0));
    is_fitting
}

/// The piece to go to, except that a row stops at the steep piece on its way from bound to bound.
fn step_towards(row: &Row, piece: Piece) -> Piece {
    match (row.piece, piece) {
        (Piece::Lower, Piece::Upper) | (Piece::Upper, Piece::Lower) if row.bounds[0] < row.bounds[1] => Piece::Free,
        _ => piece,
    }
}

/// Of a row's force, N.
fn round_off(row: &Row) -> f64 {
    8.0 * f64::EPSILON * (row.error.abs() + row.travel.abs()) / row.compliance
}

/// Whether a solved row agrees with the force and the piece that its law gives for its travel.
fn fits(row: &Row, (force, piece): (f64, Piece), slack: f64) -> bool {
    let miss = (force - row.force).abs();
    piece == row.piece || miss <= slack || miss <= AGREEMENT * force.abs() + round_off(row)
}
