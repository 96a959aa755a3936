//! Two point masses on rigid rods, released from rest.

use mechanica_reference::double_pendulum::DoublePendulum;

use super::{Record, Reference, Refusal, parts, require};
use crate::case::Dimension;
use crate::case::model::{Model, Support};

/// The horizon is when an error of this many radians at the start has moved the tip by this share of the full length.
const DISTURBANCE: f64 = 1e-4;
const DEPARTURE: f64 = 0.01;

pub const DOUBLE_PENDULUM: Reference = Reference {
    name: "double-pendulum",
    formula: "l₁θ₁″ + μ l₂θ₂″ cos Δ = −μ l₂θ₂′² sin Δ − g sin θ₁;  l₂θ₂″ + l₁θ₁″ cos Δ = l₁θ₁′² sin Δ − g sin θ₂",
    source: "Lagrange's equations in the two angles, with Δ = θ₁ − θ₂ and μ = m₂/(m₁ + m₂), by Runge–Kutta",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::bare_structure(model)?;
    require::only_gravity(model)?;
    require::at_rest(model)?;
    let supports: Vec<_> = model.nodes.iter().map(|node| node.support).collect();
    let rods: Vec<_> = model.members.iter().map(|rod| (rod.nodes, model.is_cable(rod))).collect();
    let is_double = supports == [Some(Support::Pin), None, None] && rods == [([0, 1], false), ([1, 2], false)];
    require::that(is_double, "just a pin, two free nodes and two bars, listed from the pin outwards")?;

    let (masses, rods) = (parts::masses(model)?, [0, 1].map(|node| parts::offset(model, node, node + 1)));
    let pendulum = DoublePendulum {
        masses: [masses[1], masses[2]],
        lengths: rods.map(|[x, y]| x.hypot(y)),
        angles: rods.map(|[x, y]| x.atan2(-y)),
        spins: [0.0; 2],
        gravity: model.world.gravity,
    };
    let [x, y] = model.nodes[0].at;
    for swings in pendulum.motion(&record.times)? {
        for (node, swing) in model.nodes[1..].iter().zip(swings) {
            record.push(&node.id, ["x", "y"], [x + swing.position[0], y + swing.position[1]]);
            record.push(&node.id, ["vx", "vy"], swing.velocity);
        }
    }
    let departure = DEPARTURE * pendulum.lengths.iter().sum::<f64>();
    if let Some(horizon) = pendulum.horizon(DISTURBANCE, departure, &record.times)? {
        record.value("horizon", horizon, Dimension::TIME);
    }
    Ok(())
}
