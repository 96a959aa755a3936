//! How a body is drawn.

use std::f64::consts::TAU;

use crate::case::model::{Body, Model, Vector};

/// The node about which a body is drawn. The one nearest to its centre leaves the least to make room for as it turns.
pub fn anchor(model: &Model, body: &Body) -> usize {
    let centre = model.centre(body);
    let distance = |node: usize| libm::hypot(model.nodes[node].at[0] - centre[0], model.nodes[node].at[1] - centre[1]);
    body.nodes.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b))).expect("a checked body has a node")
}

/// The corners of a body's outline, from its anchor. Without one of its own, it is a rounded plate that covers its
/// nodes and its centre.
pub fn outline(model: &Model, body: &Body) -> Vec<Vector> {
    let origin = model.nodes[anchor(model, body)].at;
    let local = |point: Vector| [point[0] - origin[0], point[1] - origin[1]];
    if !body.outline.is_empty() {
        return body.outline.iter().copied().map(local).collect();
    }
    let nodes = body.nodes.iter().map(|&node| model.nodes[node].at);
    let points: Vec<_> = nodes.chain([model.centre(body)]).map(local).collect();
    let size = points.iter().map(|&[x, y]| libm::hypot(x, y)).fold(0.0, f64::max);
    if size == 0.0 && model.drivetrain.has_teeth_at(body.nodes[0]) {
        // The teeth are drawn instead.
        return points;
    }
    if size == 0.0 {
        // A square plate of the same inertia, m a²/6, shows its turning as a disc would not.
        let half = (1.5 * body.inertia.unwrap_or(0.0) / body.mass).sqrt();
        return vec![[half, half], [-half, half], [-half, -half], [half, -half]];
    }
    const DIRECTIONS: u32 = 16;
    let mut corners = Vec::new();
    for step in 0..DIRECTIONS {
        let (sin, cos) = libm::sincos(TAU * (f64::from(step) + 0.5) / f64::from(DIRECTIONS));
        let along = |[x, y]: Vector| x * cos + y * sin;
        let furthest = points.iter().copied().max_by(|&a, &b| along(a).total_cmp(&along(b)));
        corners.extend(furthest.map(|[x, y]| [x + 0.04 * size * cos, y + 0.04 * size * sin]));
    }
    corners
}
