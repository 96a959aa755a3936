//! Finds the pairs' points, and judges a solve by them.
//!
//! Each pair's points are found at the predicted pose, and a point gets rows as soon as the solve might close it. After the
//! solve they are found again. The stage is solved again while the shapes overlap by more than the rows allowed for, or push
//! on each other across a gap.

use super::convex::Manifold;
use super::hull::Hull;
use super::pair::{Pair, Point};
use super::sweep::{SAME_SIDE, Scene, TooFar, Way};
use super::{Lists, Solids};
use crate::contact::terrain::Terrain;
use crate::contact::touch::Touch;
use crate::rows::Motion;

/// A point gets rows if it is nearer than this share of the solids' own travel in the step.
const LOOK_AHEAD: f64 = 0.25;
/// A pair keeps its points while neither solid has moved by this many slops since they were found. Its rows allow for the move.
const STILL: f64 = 1e-3;
/// What a solve may leave of an overlap that its rows did not see, in slops.
const LEEWAY: f64 = 0.1;
/// In a crowd, a pair may overlap by this many slops, or by the second number more than it did. That leaves room for the next step.
const CROWDED_OVERLAP: (f64, f64) = (3.0, 0.25);
/// The gap across which a point may push after the first solve, in slops: as a rule, and in a crowd. It doubles as often as
/// the third number with each solve, since a pair at a corner can go back and forth between two sides.
const GHOST_GAP: (f64, f64, i32) = (1.0, 100.0, 2);

impl Solids {
    /// Finds the points at the predicted state.
    pub fn begin_stage(&mut self, terrain: &Terrain, motion: &Motion, lists: &mut Lists) {
        self.ways.iter_mut().for_each(|way| way.is_borne = false);
        for pair in &mut self.near.pairs {
            self.are_points_current &= !std::mem::take(&mut pair.is_swept);
            (pair.trial_overlap, pair.first_hit) = (pair.overlap, None);
            if pair.touches.into_iter().flatten().any(|touch| lists.normal_row(touch).memory.is_closed) {
                pair.key
                    .into_iter()
                    .for_each(|solid| self.ways.get_mut(solid).into_iter().for_each(|it| it.is_borne = true));
            }
        }
        self.looks = 0;
        self.look(terrain, motion, lists, false);
    }

    /// Finds the points again after a solve, and says whether that solve fits the shapes.
    pub fn fits(&mut self, terrain: &Terrain, motion: &Motion, lists: &mut Lists, is_crowded: bool) -> bool {
        let has_stayed = |(hull, way): (&Hull, &Way)| {
            hull.movement(way.to, hull.pose(&motion.trial.displacement)).travel() <= 0.5 * LEEWAY * self.least_slop
        };
        let is_unchanged = !self.is_lost
            && self.near.pairs.iter().all(|pair| pair.trial_overlap <= pair.deepest())
            && self.hulls.iter().zip(&self.ways).all(has_stayed);
        let fits = is_unchanged || self.look(terrain, motion, lists, is_crowded);
        (is_crowded || !self.release_lifted(motion, lists)) && fits
    }

    /// A point that has lifted gives back what the scheme carries on of its impulse. It must do so along the gradient that
    /// gave that impulse, or a wheel would be braked at each joint of a deck. Says whether any did not.
    fn release_lifted(&mut self, motion: &Motion, lists: &Lists) -> bool {
        let mut has_turned = false;
        for (touch, rows) in lists.touches.iter().zip(lists.rows[lists.first_row..].as_chunks::<2>().0) {
            if let (&Touch::Solid { pair, slot }, true) =
                (touch, rows[0].memory.credit > 0.0 && rows[0].net_force() == 0.0)
            {
                has_turned |= self.near.pairs[pair].release(slot, rows, &motion.trial.displacement);
            }
        }
        has_turned
    }

    pub fn restore_released(&mut self) {
        for pair in &mut self.near.pairs {
            // One that began with a gap must not, or it could go on pushing across it.
            let points = pair.points.iter_mut().zip(pair.were_touching);
            points.filter(|(point, touches)| point.is_released && *touches).for_each(|(it, _)| it.is_absent = false);
        }
    }

    fn look(&mut self, terrain: &Terrain, motion: &Motion, lists: &mut Lists, is_crowded: bool) -> bool {
        self.follow_ways(motion);
        self.is_lost = !self.list_pairs(terrain, lists.touches);
        let ghost_gap =
            if is_crowded { GHOST_GAP.1 } else { GHOST_GAP.0 } * libm::scalbn(1.0, GHOST_GAP.2 * (self.looks - 1));
        for solid in self.near.pairs.iter().flat_map(|pair| pair.key) {
            if let Some(way) = self.ways.get_mut(solid).filter(|way| !way.is_placed) {
                self.placed.place(&self.hulls[solid], way.to);
                way.is_placed = true;
            }
        }
        let (scene, mut fits) = (Scene { hulls: &self.hulls, ways: &self.ways, terrain }, true);
        for (index, pair) in self.near.pairs.iter_mut().enumerate() {
            let (first, second) = (&self.ways[pair.key[0]], self.ways.get(pair.key[1]));
            if self.looks == 0 && first.is_still && second.is_none_or(|way| way.is_still) && pair.has_present_points() {
                continue;
            }
            pair.trial_overlap = 0.0;
            let is_apart = |second: &Way| !first.bounds.meets(second.bounds);
            if pair.touches == [None; 2] && (second.is_some_and(is_apart) || pair.is_gone(&self.hulls)) {
                continue;
            }
            if self.is_fresh && self.looks == 0 {
                pair.overlap = scene.manifold_at(pair, 0.0, &mut self.spare).overlap();
                pair.seat = if pair.overlap > pair.slop { pair.overlap } else { 0.0 };
            }
            let end = scene.manifold(pair, &self.placed);
            pair.trial_overlap = end.overlap();
            let hit = scene.first_hit(pair, &end, &mut self.spare).unwrap_or_else(|TooFar| {
                self.is_lost = true;
                None
            });
            let is_clear = hit.is_none() && pair.trial_overlap <= allowed_overlap(pair, motion, lists, is_crowded);
            let margin = first.margin + second.map_or(0.0, |way| way.margin);
            let is_beside = || end.distance < margin && end.axis.dot(pair.normal()) > SAME_SIDE;
            if is_clear && pair.is_swept && !is_beside() {
                // It has glanced off, and the rows that made it do so must stay.
                continue;
            }
            pair.is_swept = hit.is_some();
            let (manifold, fraction) = hit.unwrap_or((end, 1.0));
            let widest = take_points(pair, index, (&manifold, fraction), scene, margin, lists);
            pair.first_hit = pair.first_hit.or(pair.is_swept.then_some(fraction));
            fits &= is_clear && widest <= ghost_gap * pair.slop;
        }
        (self.looks, self.are_points_current) = (self.looks + 1, !self.is_lost);
        fits && !self.is_lost
    }

    fn follow_ways(&mut self, Motion { stage, trial, current, .. }: &Motion) {
        // The prediction leaves the loads out.
        let fall = 0.5 * self.gravity * stage.gamma * stage.gamma;
        for (hull, way) in self.hulls.iter().zip(&mut self.ways) {
            (way.from, way.to) = (hull.pose(&current.displacement), hull.pose(&trial.displacement));
            way.movement = hull.movement(way.from, way.to);
            let slop = hull.slop(self.tolerance);
            way.margin = slop + (fall + LOOK_AHEAD * way.movement.travel()).min(0.1 * hull.width);
            way.is_still = self.are_points_current && hull.movement(way.seen, way.to).travel() <= STILL * slop;
            way.seen = if way.is_still { way.seen } else { way.to };
            let of_member = hull.member_bounds(way.to);
            way.is_placed = of_member.is_none();
            let end = of_member.unwrap_or_else(|| {
                self.placed.place(hull, way.to);
                self.placed.bounds(hull)
            });
            way.bounds =
                end.with(end.shifted(-way.movement.shift)).grown(way.movement.turn.min(2.0 * hull.reach) + way.margin);
        }
    }

    /// Says whether there are few enough.
    fn list_pairs(&mut self, terrain: &Terrain, touches: &mut [Touch]) -> bool {
        if self.near.covers(self.ways.iter().map(|way| way.bounds)) {
            return true;
        }
        let ways = self.ways.iter().map(|way| (way.bounds, way.movement.shift));
        let is_listed = self.near.list(&self.hulls, ways, terrain, self.tolerance);
        for (pair, Pair { touches: own, .. }) in self.near.pairs.iter().enumerate() {
            (0..2)
                .for_each(|slot| own[slot].into_iter().for_each(|touch| touches[touch] = Touch::Solid { pair, slot }));
        }
        is_listed
    }
}

/// The overlap that a pair may have after a solve, m.
fn allowed_overlap(pair: &Pair, motion: &Motion, lists: &Lists, is_crowded: bool) -> f64 {
    let deepest = pair.deepest();
    if is_crowded {
        return deepest
            .min((pair.seat + CROWDED_OVERLAP.0 * pair.slop).max(pair.overlap + CROWDED_OVERLAP.1 * pair.slop));
    }
    let present = pair.touches.iter().zip(&pair.points).filter(|(_, point)| !point.is_absent);
    let seen = present
        .filter_map(|(touch, point)| Some(-point.linear_gap(lists.normal_row((*touch)?), &motion.trial.displacement)));
    deepest.min(seen.fold(0.0, f64::max) + LEEWAY * pair.slop)
}

/// Moves a pair's points to the spots of a manifold from a fraction of the way, and gives rows to those within a margin.
/// Returns the widest gap of a point that pushes, m.
fn take_points(
    pair: &mut Pair,
    index: usize,
    (manifold, fraction): (&Manifold, f64),
    scene: Scene,
    margin: f64,
    lists: &mut Lists,
) -> f64 {
    let (posed, mut widest) = (scene.posed(pair.key, fraction), 0.0_f64);
    for (slot, spot) in pair.match_spots(manifold, posed.0.0.anchor(posed.0.1)).into_iter().enumerate() {
        let gap = spot.map_or(manifold.distance, |spot| spot.gap);
        if pair.touches[slot].is_some_and(|touch| lists.normal_row(touch).net_force() > 0.0) {
            widest = widest.max(gap);
        }
        pair.are_touching[slot] = spot.is_some() && gap <= pair.slop;
        let is_wanted = pair.touches[slot].is_some() || gap < margin || fraction < 1.0;
        let Some(point) = spot.filter(|_| is_wanted).and_then(|spot| Point::new(spot, posed)) else {
            (pair.points[slot].is_absent, pair.points[slot].is_released) = (true, false);
            continue;
        };
        pair.points[slot] = point;
        pair.points[slot].is_far = gap > 2.0 * margin;
        if pair.touches[slot].is_none() {
            pair.touches[slot] = Some(lists.touches.len());
            lists.touches.push(Touch::Solid { pair: index, slot });
            lists.rows.extend(pair.new_rows(scene.hulls, gap));
        }
    }
    widest
}
