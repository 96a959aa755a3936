//! A point mass on a rigid rod or a taut rope, which an event may cut.

use std::f64::consts::FRAC_PI_2;

use mechanica_reference::pendulum::Pendulum;

use super::{Record, Reference, Refusal, require, structure};
use crate::case::Dimension;
use crate::case::model::Model;

pub const PENDULUM: Reference = Reference {
    name: "pendulum",
    formula: "θ″ = −(g/L) sin θ;  T = 4 √(L/g) K(sin²(θ₀/2));  a parabola once the rope is cut",
    source: "The rigid simple pendulum: its period by the complete elliptic integral, and its path by integrating θ",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let [pivot, bob] = require::one_member_on_a_pin(model)?;
    let (masses, gravity) = (structure(model)?.masses()?, model.world.gravity);
    let heights_weight = |index: usize| masses[index] * gravity * model.nodes[index].at[1];
    let ([x, y], node) = (model.nodes[pivot].at, &model.nodes[bob]);
    let amplitude = (node.at[0] - x).atan2(y - node.at[1]);
    require::steady_loads(model)?;
    require::no_forces(model)?;
    require::that(model.world.drag == 0.0, "`drag = 0`")?;
    require::that(node.support.is_none() && node.velocity == [0.0; 2], "a free bob that starts at rest")?;
    let stays_taut = !model.is_cable(&model.members[0]) || amplitude.abs() <= FRAC_PI_2;
    require::that(stays_taut, "a rod, since a rope goes slack from above 90°")?;

    let pendulum = Pendulum::simple(model.distance([pivot, bob]), gravity);
    let rest_energy = heights_weight(pivot) + masses[bob] * gravity * (y - pendulum.length);
    let swing_energy = heights_weight(pivot) + heights_weight(bob) - rest_energy;
    record.value("period", pendulum.period(amplitude)?, Dimension::TIME);
    record.value("top_speed", pendulum.speed(amplitude, 0.0)?, Dimension::SPEED);
    record.value("rest_energy", rest_energy, Dimension::ENERGY);
    record.value("swing_energy", swing_energy, Dimension::ENERGY);
    record.columns.insert("energy".into(), vec![rest_energy + swing_energy]);

    // The only event left to this model is the cut.
    let times = record.times.clone();
    let held = model.events.first().map_or(times.len(), |cut| times.len().min(cut.frame + 1));
    let swings = pendulum.motion(amplitude, 0.0, &times[..held])?;
    let mut states: Vec<_> = swings.iter().map(|swing| (swing.position, swing.velocity)).collect();
    let flight = pendulum.cut(amplitude, times[held - 1])?;
    for time in &times[held..] {
        states.push(flight.after(time - times[held - 1]).map(|now| (now.position, now.velocity))?);
    }
    for (position, [vx, vy]) in states {
        record.push(&node.id, ["x", "y", "vx", "vy"], [x + position[0], y + position[1], vx, vy]);
    }
    record.push(&model.nodes[pivot].id, ["x", "y", "vx", "vy"], [x, y, 0.0, 0.0]);
    Ok(())
}
