//! Finds the contacts of a stage.
//!
//! Contacts last from stage to stage while they touch. After each solve, everything is swept from where it was to
//! where it now is, and whatever it hits is added for the next. The set only grows within a stage, so that ends.

use super::disc::{Path, Plane};
use super::member::MemberOnCorner;
use super::solid::Lists;
use super::touch::Touch;
use super::{Contacts, Shapes};
use crate::rows::{Motion, Piece, Row};
use glam::DVec2;

/// Two surfaces make a blunt hollow if the product of their normals is over this, which is 30° apart.
const BLUNT: f64 = 0.866;

/// What a look along the way to the trial state finds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Found {
    /// Whether it added contacts that the last solve ran into.
    pub has_hits: bool,
    /// Whether solids overlap by more than that solve allowed for, or push across a gap.
    pub has_misfit: bool,
}

impl Shapes {
    fn path(&self, node: usize, motion: &Motion) -> Path {
        let (from, to) = (motion.current.displacement[node], motion.trial.displacement[node]);
        Path { built: self.built[node], from, to, radius: self.colliders[node].radius, may_roll: false }
    }
}

impl Contacts {
    /// Carries each contact on to the predicted state, and drops those that have slid off.
    pub fn follow(&mut self, motion: &Motion, rows: &mut Vec<Row>) {
        for index in (0..self.touches.len()).rev() {
            let stays = match self.touches[index] {
                Touch::Disc { node, plane } => {
                    let next = self.shapes.path(node, motion).follow(&self.terrain, plane.feature, self.margins);
                    let next = next.filter(|next| next.feature == plane.feature || !self.has_disc(node, next));
                    next.map(|plane| self.touches[index] = Touch::Disc { node, plane }).is_some()
                }
                Touch::Member(pair) => pair.bearing(&motion.current.displacement).is_between_ends(self.margins),
                Touch::Solid { .. } => true,
            };
            if !stays {
                self.slid_off.push(index);
            }
        }
        if motion.stage.carry == 0.0 {
            (0..self.slid_off.len()).for_each(|place| self.remove(self.slid_off[place], rows));
            self.slid_off.clear();
        }
    }

    /// Whether a contact should have passed to another feature, or off the surface, on the way to the trial state.
    pub fn is_stale(&self, index: usize, motion: &Motion) -> bool {
        self.slid_off.contains(&index)
            || match self.touches[index] {
                Touch::Disc { node, plane } => {
                    let path = self.shapes.path(node, motion);
                    let under =
                        |at| Path { from: at, to: at, ..path }.follow(&self.terrain, plane.feature, self.margins);
                    let [first, last] = [path.from, path.to].map(|at| under(at).map(|plane| plane.feature));
                    first != last && path.from.distance(path.to) > self.margins.touching
                }
                Touch::Member(pair) => !pair.bearing(&motion.trial.displacement).is_between_ends(self.margins),
                Touch::Solid { .. } => false,
            }
    }

    /// Finds the solids' points at the predicted state.
    pub fn predict_solids(&mut self, motion: &Motion, rows: &mut Vec<Row>) {
        if let Some(solids) = &mut self.solids {
            let mut lists = Lists { touches: &mut self.touches, rows, first_row: self.first_row };
            solids.begin_stage(&self.terrain, motion, &mut lists);
        }
    }

    /// Adds what the way to the trial state hits. In a crowd, solids may overlap by more.
    #[inline]
    pub fn detect(&mut self, motion: &Motion, rows: &mut Vec<Row>, is_crowded: bool) -> Found {
        let has_hits = self.detect_on_terrain(motion, rows);
        let Some(solids) = &mut self.solids else { return Found { has_hits, has_misfit: false } };
        let known = self.touches.len();
        let mut lists = Lists { touches: &mut self.touches, rows, first_row: self.first_row };
        let has_misfit = !solids.fits(&self.terrain, motion, &mut lists, is_crowded);
        Found { has_hits: has_hits || (has_misfit && self.touches.len() > known), has_misfit }
    }

    /// The same for nodes, wheels and members alone. Says whether any hit the terrain.
    #[inline]
    pub fn detect_on_terrain(&mut self, motion: &Motion, rows: &mut Vec<Row>) -> bool {
        if self.terrain.is_empty() {
            return false;
        }
        let known = self.touches.len();
        self.nearby.update(&self.terrain, &self.shapes, motion);
        self.detect_discs(motion);
        (known..self.touches.len()).for_each(|new| self.guess_hand_over(new, known, rows));
        self.detect_members(motion);
        rows.extend(self.touches[known..].iter().flat_map(|touch| touch.new_rows(&self.shapes)));
        self.touches.len() > known
    }

    /// A disc that runs through a blunt hollow leaves one surface for the next, so its `known` contacts there are first tried as
    /// open. Stuck to both, it would stop dead, which sets all that it is joined to sliding.
    fn guess_hand_over(&self, new: usize, known: usize, rows: &mut [Row]) {
        let Touch::Disc { node: disc, plane: next } = self.touches[new] else { return };
        for (index, touch) in self.touches[..known].iter().enumerate() {
            if matches!(touch, Touch::Disc { node, plane } if *node == disc && plane.normal.dot(next.normal) > BLUNT) {
                rows[self.first_row + 2 * index].piece = Piece::Lower;
            }
        }
    }

    /// Takes only each disc's first hit: the rest of its path will change.
    fn detect_discs(&mut self, motion: &Motion) {
        for pairs in self.nearby.nodes.chunk_by(|a, b| a.0 == b.0) {
            let node = pairs[0].0;
            let path = self.shapes.path(node, motion);
            let mut hit = self.first_hit(node, path, pairs);
            // A disc in flight really goes straight, and even a graze is a hit.
            if hit.is_some() && self.touches.iter().any(|touch| touch.node() == Some(node)) {
                hit = self.first_hit(node, Path { may_roll: true, ..path }, pairs);
            }
            self.touches.extend(hit.map(|plane| Touch::Disc { node, plane }));
        }
    }

    #[inline]
    fn first_hit(&self, node: usize, path: Path, pairs: &[(usize, usize)]) -> Option<Plane> {
        let mut first = None::<(f64, Plane)>;
        for &(_, face) in pairs {
            path.sweep(&self.terrain, face, self.margins, |fraction, plane| {
                let can_yield = plane.normal * self.shapes.free[node] != DVec2::ZERO;
                if can_yield && first.is_none_or(|first| fraction < first.0) && !self.has_disc(node, &plane) {
                    first = Some((fraction, plane));
                }
            });
        }
        first.map(|(_, plane)| plane)
    }

    fn detect_members(&mut self, motion: &Motion) {
        for &(member, corner) in &self.nearby.members {
            let Some(span) = self.shapes.spans[member] else { continue };
            let shape = &self.terrain.corners[corner];
            let pair = MemberOnCorner {
                member,
                corner,
                span,
                offset: shape.point - self.shapes.built[span.ends[0]],
                side: 0.0,
            };
            let hit = pair.sweep(shape.outward, &motion.current.displacement, &motion.trial.displacement, self.margins);
            let is_same =
                |touch: &Touch| matches!(touch, Touch::Member(old) if (old.member, old.corner) == (member, corner));
            self.touches.extend(hit.filter(|_| !self.touches.iter().any(is_same)).map(Touch::Member));
        }
    }

    fn has_disc(&self, on: usize, like: &Plane) -> bool {
        let is_same = |touch: &Touch| matches!(touch, Touch::Disc { node, plane } if (*node, plane.feature) == (on, like.feature));
        self.touches.iter().enumerate().any(|(index, touch)| is_same(touch) && !self.slid_off.contains(&index))
    }
}
