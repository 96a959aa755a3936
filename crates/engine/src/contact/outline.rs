//! Tidies users' polylines, so that the way in which ground was cut into pieces leaves no seam.

use crate::error::{Error, Place};
use crate::kinds::ItemKind;
use glam::DVec2;
use std::collections::{HashMap, HashSet};

/// Two or more points, none repeated and none in line with its neighbours. A closed one ends on its first point.
pub(super) struct Outline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
}

/// Checks the polylines, and joins each to one that starts exactly where it ends.
pub(super) fn outlines(polylines: &[Vec<[f64; 2]>]) -> Result<Vec<Outline>, Error> {
    let checked = polylines.iter().enumerate().map(|(index, points)| check(points, index + 1));
    let pieces = checked.collect::<Result<Vec<_>, _>>()?;
    // Adding zero makes −0 and 0 the same key.
    let key = |point: &DVec2| (point + 0.0).to_array().map(f64::to_bits);
    let end_of = |piece: usize| key(&pieces[piece][pieces[piece].len() - 1]);
    let starting_at: HashMap<_, _> = (0..pieces.len()).rev().map(|piece| (key(&pieces[piece][0]), piece)).collect();
    let ends: HashSet<_> = (0..pieces.len()).map(end_of).collect();
    let heads = (0..pieces.len()).filter(|&piece| !ends.contains(&key(&pieces[piece][0])));
    let (mut is_used, mut outlines) = (vec![false; pieces.len()], Vec::new());
    for head in heads.chain(0..pieces.len()) {
        let (mut points, mut next) = (Vec::new(), Some(head));
        while let Some(piece) = next.filter(|&piece| !std::mem::replace(&mut is_used[piece], true)) {
            pieces[piece].iter().for_each(|&point| extend(&mut points, point));
            next = starting_at.get(&end_of(piece)).copied();
        }
        if !points.is_empty() {
            outlines.push(Outline { is_closed: points.first() == points.last(), points });
        }
    }
    Ok(outlines)
}

fn check(points: &[[f64; 2]], number: usize) -> Result<Vec<DVec2>, Error> {
    let name = number.to_string();
    let place = Place(ItemKind::Terrain, &name);
    let mut points = points.iter().map(|&point| place.vector("a point", point)).collect::<Result<Vec<_>, _>>()?;
    points.dedup();
    for ends in points.windows(2) {
        place.positive("the distance between two points", ends[0].distance(ends[1]))?;
    }
    if points.len() < 2 { Err(place.refuse("it needs at least two different points")) } else { Ok(points) }
}

/// Adds a point, in place of the last one if that lies on the way to it, to within round-off.
fn extend(points: &mut Vec<DVec2>, point: DVec2) {
    if points.last() == Some(&point) {
        return;
    }
    if let [.., before, last] = points[..] {
        let round_off = 8.0 * f64::EPSILON * before.abs().max(point.abs()).max_element();
        let is_in_line = (point - before).perp_dot(last - before).abs() <= round_off * point.distance(before);
        if is_in_line && (last - before).dot(point - last) > 0.0 {
            points.pop();
        }
    }
    points.push(point);
}
