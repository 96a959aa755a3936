//! A sled that starts at rest on one straight slope, and does not tip.

use mechanica_reference::slope::{NODE_FRICTION, Slope, friction_angle};

use super::{Record, Reference, Refusal, require, structure};
use crate::case::Dimension;
use crate::case::model::Model;

pub const SLOPE: Reference = Reference {
    name: "slope",
    formula: "at rest while tan α ≤ μs; beyond that, a = g (sin α − μk cos α)",
    source: "Coulomb's law of friction, for a rigid sled",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_machines(model)?;
    require::no_supports(model)?;
    require::no_forces(model)?;
    require::no_cuts(model)?;
    require::that(model.world.drag == 0.0, "`drag = 0`")?;
    require::that(model.nodes.iter().all(|node| node.velocity == [0.0; 2]), "a sled that starts at rest")?;
    let frictions: Vec<_> = model.nodes.iter().map(|node| node.friction.unwrap_or(NODE_FRICTION)).collect();
    require::that(frictions.windows(2).all(|pair| pair[0] == pair[1]), "the same friction on every node")?;
    let segments = model.terrain.iter().flat_map(|line| line.points.windows(2));
    let angles: Vec<f64> = segments.map(|ends| (ends[1][1] - ends[0][1]).atan2(ends[1][0] - ends[0][0])).collect();
    let is_straight = model.terrain.len() == 1 && angles.iter().all(|angle| (angle - angles[0]).abs() < 1e-9);
    require::that(is_straight, "one straight line of terrain")?;

    let slope = Slope { angle: angles[0].abs(), friction: frictions[0], gravity: model.world.gravity };
    let weight = structure(model)?.masses()?.iter().sum::<f64>() * slope.gravity;
    record.value("friction_angle", friction_angle(slope.friction[0])?, Dimension::ANGLE);
    record.value("acceleration", slope.sliding_acceleration()?, Dimension::ACCELERATION);
    record.value("normal_force", weight * slope.angle.cos(), Dimension::FORCE);
    Ok(())
}
