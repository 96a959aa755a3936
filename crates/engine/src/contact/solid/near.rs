//! Lists the pairs whose boxes meet, again only when a solid has left its roomy box.
//! The list only saves work: the contacts that are found do not depend on the room.

use super::convex::Manifold;
use super::hull::{Hull, Placed, with_face};
use super::pair::Pair;
use crate::contact::boxes::Bounds;
use crate::contact::terrain::Terrain;
use glam::DVec2;

/// The room around a solid, as a share of its width.
const ROOM: f64 = 0.05;
/// And ahead of it, in steps like the present one.
const STEPS_AHEAD: f64 = 2.0;
/// A solid that is set into the ground does not meet the faces within this share of its width either, such as the top of a
/// bank that a deck is flush with.
const BESIDE: f64 = 0.25;
/// It is also set in if it is that near, and the way to the face has more than this share along the face's normal.
const BEHIND: f64 = 0.5;
/// The most pairs for each solid, beyond a first few. Only a step that is far too long has more.
const MOST_PAIRS: (usize, usize) = (64, 100_000);

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(super) struct Near {
    /// In ascending order of their keys.
    pub pairs: Vec<Pair>,
    roomy: Vec<Bounds>,
    /// The faces that each supported solid is set into as built, and does not meet; in ascending order.
    set_in: Vec<[usize; 2]>,
    order: Vec<usize>,
    keys: Vec<[usize; 2]>,
    spare: Vec<Pair>,
}

impl Near {
    pub fn new(hulls: &[Hull], terrain: &Terrain, tolerance: f64) -> Self {
        let (mut placed, mut set_in) = (Placed::new(hulls), Vec::new());
        for (index, hull) in hulls.iter().enumerate().filter(|(_, hull)| hull.is_supported) {
            placed.place(hull, Default::default());
            let slop = hull.slop(tolerance);
            let (known, reach, mut is_set_in) = (set_in.len(), BESIDE * hull.width, false);
            terrain.faces_near(placed.bounds(hull).grown(reach), |face| {
                let shape = &terrain.faces[face];
                let Manifold { axis, distance, .. } = with_face(shape, |face| placed.convex(hull).against(face, slop));
                set_in.extend((distance < reach).then_some([index, hulls.len() + face]));
                is_set_in |= distance < -slop || (distance < reach && axis.dot(shape.normal()) > BEHIND);
            });
            if !is_set_in {
                set_in.truncate(known);
            }
        }
        Self { roomy: vec![Bounds::EMPTY; hulls.len()], set_in, order: (0..hulls.len()).collect(), ..Self::default() }
    }

    pub fn covers(&self, mut boxes: impl Iterator<Item = Bounds>) -> bool {
        self.roomy.iter().all(|roomy| boxes.next().is_some_and(|bounds| roomy.holds(bounds)))
    }

    /// Lists the pairs afresh, from each solid's box and its shift. Pairs that remember something stay. Says whether
    /// there were few enough.
    pub fn list(
        &mut self,
        hulls: &[Hull],
        ways: impl Iterator<Item = (Bounds, DVec2)>,
        terrain: &Terrain,
        tolerance: f64,
    ) -> bool {
        for ((roomy, hull), (bounds, shift)) in self.roomy.iter_mut().zip(hulls).zip(ways) {
            let ahead = (STEPS_AHEAD * shift).clamp_length_max(hull.size);
            *roomy = bounds.with(bounds.shifted(ahead)).grown(ROOM * hull.width);
        }
        if !self.find_keys(hulls, terrain) {
            self.roomy.fill(Bounds::EMPTY);
            return false;
        }
        self.keys.extend(self.pairs.iter().filter(|pair| !pair.is_idle()).map(|pair| pair.key));
        self.keys.sort_unstable();
        self.keys.dedup();
        std::mem::swap(&mut self.pairs, &mut self.spare);
        let mut old = self.spare.iter().peekable();
        self.pairs.clear();
        self.pairs.extend(self.keys.iter().map(|&key| {
            while old.next_if(|pair| pair.key < key).is_some() {}
            old.next_if(|pair| pair.key == key).copied().unwrap_or_else(|| Pair::new(key, hulls, tolerance))
        }));
        true
    }

    /// Sorts the boxes along the axis on which they lie least deep, and tests each against those that start within it.
    fn find_keys(&mut self, hulls: &[Hull], terrain: &Terrain) -> bool {
        let Self { roomy, order, keys, set_in, .. } = self;
        let whole = roomy.iter().copied().fold(Bounds::EMPTY, Bounds::with);
        let depths = roomy.iter().map(|bounds| bounds.high - bounds.low).sum::<DVec2>() / (whole.high - whole.low);
        let axis = usize::from(depths.y < depths.x);
        order.sort_unstable_by(|&a, &b| roomy[a].low[axis].total_cmp(&roomy[b].low[axis]));
        keys.clear();
        for (place, &first) in order.iter().enumerate().filter(|(_, first)| !hulls[**first].is_gone) {
            let (bounds, hull) = (roomy[first], &hulls[first]);
            let within = order[place + 1..].iter().take_while(|&&other| roomy[other].low[axis] <= bounds.high[axis]);
            let met = within.filter(|&&it| bounds.meets(roomy[it]) && !hulls[it].is_gone && hull.meets(&hulls[it]));
            keys.extend(met.map(|&other| [first.min(other), first.max(other)]));
            if hull.meets_terrain() {
                terrain.faces_near(bounds, |face| {
                    let key = [first, hulls.len() + face];
                    keys.extend(set_in.binary_search(&key).is_err().then_some(key));
                });
            }
            if keys.len() > MOST_PAIRS.0 * hulls.len() + MOST_PAIRS.1 {
                return false;
            }
        }
        true
    }
}
