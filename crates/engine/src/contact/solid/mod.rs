//! Contact of shapes and solid members: with each other, with wheels, and with the terrain.

mod convex;
mod hull;
mod look;
mod near;
mod pair;
mod query;
mod sweep;

pub(crate) use convex::Convex;
pub(crate) use pair::Press;
pub(crate) use query::{Outlines, Overlap, with_core, with_solid};

use super::terrain::Terrain;
use super::touch::Touch;
use crate::layout::{Layout, Owner};
use crate::rows::{Motion, Row, Stage};
use crate::settings::{Settings, Solver};
use crate::tape::{Kept, Tape};
use hull::{Hull, Placed};
use near::Near;
use pair::Pair;
use sweep::Way;

/// A mean force that would accelerate the lighter of a pair by under this many of its sizes a second squared is round-off.
const ROUND_OFF: f64 = 1e-7;

/// Contacts within the slop of each other strike together. So it shrinks with a substep under this, for runs to converge; s.
const FULL_SLOP_STEP: f64 = 2e-4;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Solids {
    hulls: Vec<Hull>,
    ways: Vec<Way>,
    /// At the trial state, and anywhere.
    placed: Placed,
    spare: Placed,
    near: Near,
    /// That of rigid rows, and the least slop of any pair; m.
    tolerance: f64,
    pub least_slop: f64,
    /// m/s².
    gravity: f64,
    /// How fast an overlap beyond the slop is pushed out, in slops a second. The dual solvers push all of it out at once.
    push_rate: f64,
    /// Whether no stage has been accepted yet, so that any overlap was there from the start.
    is_fresh: bool,
    /// How often the points have been found in this stage.
    looks: i32,
    /// Whether the last look gave up.
    is_lost: bool,
    /// Whether the pairs have all the points that the last look found.
    are_points_current: bool,
}

/// Where new points and their rows go.
pub(super) struct Lists<'a> {
    pub touches: &'a mut Vec<Touch>,
    pub rows: &'a mut Vec<Row>,
    pub first_row: usize,
}

impl Lists<'_> {
    fn normal_row(&self, touch: usize) -> &Row {
        &self.rows[self.first_row + 2 * touch]
    }
}

impl Kept for Solids {
    fn keep(&mut self, tape: &mut Tape) {
        [&mut self.is_fresh, &mut self.are_points_current].into_iter().for_each(|flag| flag.keep(tape));
        self.ways.keep(tape);
        tape.list(&mut self.near.pairs, Pair::default());
    }
}

impl Solids {
    /// `None` for a model with no shape and no solid member.
    pub fn new(layout: &Layout, terrain: &Terrain, settings: &Settings, tolerance: f64) -> Option<Box<Self>> {
        let mut hulls = layout.first_shape().map(|_| Hull::all(layout))?;
        hulls.iter_mut().for_each(|hull| hull.fineness = (settings.substep() / FULL_SLOP_STEP).min(1.0));
        Some(Box::new(Self {
            ways: vec![Way::default(); hulls.len()],
            placed: Placed::new(&hulls),
            spare: Placed::new(&hulls),
            near: Near::new(&hulls, terrain, tolerance),
            least_slop: hulls.iter().map(|hull| hull.slop(tolerance)).fold(f64::INFINITY, f64::min),
            hulls,
            tolerance,
            gravity: layout.environment.gravity.abs(),
            push_rate: if settings.solver == Solver::Direct { settings.substep().recip() } else { f64::INFINITY },
            is_fresh: true,
            looks: 0,
            is_lost: false,
            are_points_current: false,
        }))
    }

    /// Forgets every pair, for new terrain.
    pub fn start_afresh(&mut self, terrain: &Terrain, tolerance: f64) {
        (self.near, self.tolerance, self.is_fresh) = (Near::new(&self.hulls, terrain, tolerance), tolerance, true);
        self.undo();
    }

    /// Makes the next look find every point afresh.
    pub fn undo(&mut self) {
        self.are_points_current = false;
    }

    pub fn begin_frame(&mut self) {
        self.near.pairs.iter_mut().for_each(|pair| pair.press = Press::default());
    }

    pub fn pair(&self, pair: usize) -> &Pair {
        &self.near.pairs[pair]
    }

    pub fn linearise(&self, pair: usize, slot: usize, motion: &Motion, rows: &mut [Row; 2]) {
        self.near.pairs[pair].linearise(slot, motion, self.push_rate * motion.stage.gamma, rows);
    }

    /// Notes a point's place among the contacts.
    pub fn link(&mut self, touch: Touch, place: Option<usize>) {
        if let Touch::Solid { pair, slot } = touch {
            self.near.pairs[pair].touches[slot] = place;
        }
    }

    /// Accepts a point's rows, which hold for a share of the frame. Says whether it is over.
    pub fn commit_point(
        &mut self,
        pair: usize,
        slot: usize,
        rows: &[Row; 2],
        (stage, share): (&Stage, f64),
        on_nodes: &mut [f64],
    ) -> bool {
        let pair = &mut self.near.pairs[pair];
        if rows[0].memory.mean_force != 0.0 || rows[0].memory.impulse != 0.0 {
            let first = &self.hulls[pair.key[0]];
            pair.add_press(slot, rows, (first, self.ways[pair.key[0]].to), (stage, share));
            // Wheels come first among the solids.
            if first.solid.is_wheel() {
                on_nodes[first.freedoms[0]] += share * rows[0].memory.mean_force;
            }
        }
        pair.note_impulse(slot, rows, &self.hulls[pair.key[0]]);
        rows[0].memory.impulse == 0.0 && (pair.points[slot].is_far || pair.points[slot].is_absent)
    }

    pub fn commit(&mut self) {
        self.is_fresh = false;
        for pair in &mut self.near.pairs {
            (pair.overlap, pair.seat) = (pair.trial_overlap, pair.seat.min(pair.trial_overlap));
            pair.were_touching = pair.are_touching;
        }
    }

    /// Each pair that has pressed in this frame. The terrain is `None`.
    pub fn presses(&self) -> impl Iterator<Item = (Owner, Option<Owner>, Press)> {
        let owner = |solid: usize| self.hulls.get(solid).map(|hull| hull.solid.owner);
        let pressed = self.near.pairs.iter().filter(move |pair| {
            let masses = pair.key.iter().filter_map(|&solid| self.hulls.get(solid)).map(|hull| hull.mass);
            pair.press.weights > ROUND_OFF * pair.size * masses.fold(f64::INFINITY, f64::min)
        });
        pressed.filter_map(move |pair| Some((owner(pair.key[0])?, owner(pair.key[1]), pair.press)))
    }

    /// Whether a pair has a broken member.
    pub fn is_gone(&self, pair: usize) -> bool {
        self.near.pairs[pair].is_gone(&self.hulls)
    }

    pub fn remove_member(&mut self, member: usize) {
        let own = self.hulls.iter_mut().filter(|hull| hull.solid.spring == Some(member));
        own.for_each(|hull| hull.is_gone = true);
    }
}
