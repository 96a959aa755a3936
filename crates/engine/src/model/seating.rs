//! Takes a model out of the ground before it starts, since an overlap that the solver removed would launch it.

use super::{Model, reachable};
use crate::error::Error;
use glam::DVec2;

/// A centre this far under the surface, as a share of the model's length scale, is taken for a rounded coordinate.
/// Any deeper, it is more likely a polyline that runs the wrong way.
const ROUNDING: f64 = 1e-2;

/// An assembly that is not clear after this many lifts is refused.
const MOST_LIFTS: usize = 200;
/// Two sides that meet at less than this angle are a slot, with no way out along them; rad.
const NARROWEST: f64 = 1e-4;

/// The way out of the ground along a node's free axes, and how far it overlaps.
fn overlap(model: &Model, node: usize, shift: DVec2) -> Option<(DVec2, f64)> {
    let freedom = &model.freedoms[node];
    let radius = model.colliders[node].radius;
    let (normal, distance) = model.terrain.nearest_surface(freedom.built + shift)?;
    // A support may be set into the ground, unless it carries a wheel that could ride out.
    let is_embedded = freedom.is_supported() && (radius == 0.0 || normal * freedom.free == DVec2::ZERO);
    (distance < radius && !is_embedded).then_some((normal, radius - distance))
}

/// Moves back each node that is in the ground by no more than a build error or a rounded coordinate.
pub(super) fn undo_build_overlaps(model: &mut Model) {
    let kit = model.environment.kit;
    let largest_error = (kit.build_tolerance * std::f64::consts::SQRT_2).max(ROUNDING * kit.hub_radius);
    for node in 0..model.colliders.len() {
        if let Some((normal, depth)) = overlap(model, node, DVec2::ZERO).filter(|&(_, depth)| depth <= largest_error) {
            model.freedoms[node].built += depth * normal;
        }
    }
}

/// Shifts each connected assembly, whole, until it is clear of the ground.
pub(crate) fn lift_out_of_ground(model: &mut Model) -> Result<(), Error> {
    let neighbours = model.neighbours();
    let (tolerance, rounding) = (model.contact_tolerance(), ROUNDING * model.length_scale());
    let mut is_seated = vec![false; model.colliders.len()];
    for start in 0..is_seated.len() {
        if !is_seated[start] {
            let assembly = reachable(&neighbours, start, |_| true);
            let nodes: Vec<_> = assembly.iter().copied().filter(|&freedom| freedom < is_seated.len()).collect();
            let lift = find_lift(model, &nodes, tolerance, rounding)?;
            nodes.iter().for_each(|&node| is_seated[node] = true);
            for freedom in assembly {
                if !model.freedoms[freedom].is_rotation {
                    model.freedoms[freedom].built += lift;
                }
            }
        }
    }
    Ok(())
}

fn find_lift(model: &Model, assembly: &[usize], tolerance: f64, rounding: f64) -> Result<DVec2, Error> {
    let free = assembly.iter().fold(DVec2::ONE, |free, &node| free * model.freedoms[node].free);
    let deepest = |lift: DVec2| {
        let overlaps = assembly.iter().filter_map(|&node| Some((node, overlap(model, node, lift)?)));
        overlaps.filter(|(_, (_, depth))| *depth > tolerance).max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))
    };
    let Some((first, (_, first_depth))) = deepest(DVec2::ZERO) else { return Ok(DVec2::ZERO) };
    let (mut lift, mut last_way) = (DVec2::ZERO, DVec2::ZERO);
    for _ in 0..MOST_LIFTS {
        let Some((node, (normal, depth))) = deepest(lift) else { return Ok(lift) };
        let way_out = normal * free;
        if way_out == DVec2::ZERO || depth > model.colliders[node].radius + rounding {
            break;
        }
        // In a hollow, moving straight out of one side would go back into the other, so slide along that instead.
        let is_hollow = way_out.dot(last_way) < 0.0 && way_out.perp_dot(last_way).abs() > NARROWEST;
        let heading = if is_hollow { last_way.perp() } else { way_out };
        lift += heading * (depth / way_out.dot(heading));
        last_way = way_out;
    }
    Err(Error::InsideGround { item: model.freedoms[first].place().item(), depth: first_depth })
}
