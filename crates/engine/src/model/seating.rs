//! Takes a model out of the ground before it starts, since an overlap that the solver removed would launch it.

use super::Model;
use crate::contact::Terrain;
use crate::error::Error;
use crate::layout::{Layout, reachable};
use crate::parts::{Definitions, Placement};
use glam::DVec2;

/// A centre this far under the surface, as a share of the model's length scale, is taken for a rounded coordinate.
/// Any deeper, it is more likely a polyline that runs the wrong way.
const ROUNDING: f64 = 1e-2;

/// An assembly that is not clear after this many lifts is refused.
const MOST_LIFTS: usize = 200;
/// Two sides that meet at less than this angle are a slot, with no way out along them; rad.
const NARROWEST: f64 = 1e-4;

/// The way out of the ground along a node's free axes, and how far it overlaps.
fn overlap(layout: &Layout, terrain: &Terrain, node: usize, shift: DVec2) -> Option<(DVec2, f64)> {
    let (freedom, radius) = (&layout.freedoms[node], layout.colliders[node].radius);
    let (normal, distance) = terrain.nearest_surface(freedom.built + shift)?;
    // A support may be set into the ground, unless it carries a wheel that could ride out.
    let is_embedded = freedom.is_supported() && (radius == 0.0 || normal * freedom.free == DVec2::ZERO);
    (distance < radius && !is_embedded).then_some((normal, radius - distance))
}

/// Moves back each node that is in the ground by no more than a build error or a rounded coordinate, and notes where
/// it then is in its definition.
pub(super) fn undo_build_overlaps(layout: &mut Layout, terrain: &Terrain, definitions: &mut Definitions) {
    let kit = layout.environment.kit;
    let largest_error = (kit.build_tolerance * std::f64::consts::SQRT_2).max(ROUNDING * kit.hub_radius);
    for (node, entry) in definitions.nodes.entries.iter_mut().enumerate() {
        if let Some((normal, depth)) =
            overlap(layout, terrain, node, DVec2::ZERO).filter(|&(_, depth)| depth <= largest_error)
        {
            layout.freedoms[node].built += depth * normal;
            let position = layout.freedoms[node].built.into();
            entry.birth =
                vec![Placement { owner: entry.key.stamp, is_rotation: false, position, displacement: [0.0; 2] }];
        }
    }
}

/// Shifts each connected assembly, whole, until those of its nodes that `may_overlap` are clear of the ground.
pub(crate) fn lift_out_of_ground(model: &mut Model, may_overlap: impl Fn(usize) -> bool) -> Result<(), Error> {
    let neighbours = model.neighbours();
    let (tolerance, rounding) = (model.contact_tolerance(), ROUNDING * model.layout.length_scale());
    let mut is_seated = vec![false; model.layout.colliders.len()];
    for start in 0..is_seated.len() {
        if !is_seated[start] {
            let assembly = reachable(&neighbours, start, |_| true);
            let nodes: Vec<_> = assembly.iter().copied().filter(|&freedom| freedom < is_seated.len()).collect();
            let lift = find_lift(model, &nodes, &may_overlap, [tolerance, rounding])?;
            nodes.iter().for_each(|&node| is_seated[node] = true);
            for freedom in assembly {
                if !model.layout.freedoms[freedom].is_rotation {
                    model.layout.freedoms[freedom].built += lift;
                }
            }
        }
    }
    Ok(())
}

fn find_lift(
    model: &Model,
    assembly: &[usize],
    may_overlap: impl Fn(usize) -> bool,
    [tolerance, rounding]: [f64; 2],
) -> Result<DVec2, Error> {
    let free = |node: usize| {
        if model.layout.colliders[node].is_guided { DVec2::ZERO } else { model.layout.freedoms[node].free }
    };
    let free: DVec2 = assembly.iter().map(|&node| free(node)).product();
    let deepest = |lift: DVec2| {
        let overlaps = assembly.iter().filter(|&&node| may_overlap(node));
        let overlaps = overlaps.filter_map(|&node| Some((node, overlap(&model.layout, &model.terrain, node, lift)?)));
        overlaps.filter(|(_, (_, depth))| *depth > tolerance).max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))
    };
    let Some((first, (_, first_depth))) = deepest(DVec2::ZERO) else { return Ok(DVec2::ZERO) };
    let (mut lift, mut last_way) = (DVec2::ZERO, DVec2::ZERO);
    for _ in 0..MOST_LIFTS {
        let Some((node, (normal, depth))) = deepest(lift) else { return Ok(lift) };
        let way_out = normal * free;
        if way_out == DVec2::ZERO || depth > model.layout.colliders[node].radius + rounding {
            break;
        }
        // In a hollow, moving straight out of one side would go back into the other, so slide along that instead.
        let is_hollow = way_out.dot(last_way) < 0.0 && way_out.perp_dot(last_way).abs() > NARROWEST;
        let heading = if is_hollow { last_way.perp() } else { way_out };
        lift += heading * (depth / way_out.dot(heading));
        last_way = way_out;
    }
    Err(Error::InsideGround { item: model.layout.freedoms[first].place().item(), depth: first_depth })
}
