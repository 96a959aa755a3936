//! A mass that moves along one member, under a steady load.

use mechanica_reference::oscillator::Oscillator;

use super::{Record, Reference, Refusal, require, structure};
use crate::case::Dimension;
use crate::case::model::{Model, Support, Vec2};

pub const OSCILLATOR: Reference = Reference {
    name: "oscillator",
    formula: "m x″ + c x′ + k x = F, with k = EA/L and c = damping × k + drag × m",
    source: "The closed form of the damped linear oscillator",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let [pin, moving] = require::one_member_on_a_pin(model)?;
    require::steady_loads(model)?;
    require::no_cuts(model)?;
    require::that(!model.is_cable(&model.members[0]), "a bar, since a cable may go slack")?;
    require::that(model.world.roller_travel.is_none(), "rollers without stops")?;
    let (structure, node, length) = (structure(model)?, &model.nodes[moving], model.distance([pin, moving]));
    let axis = (model.place(moving) - model.place(pin)) / length;
    let along = |vector: [f64; 2]| axis.dot(&Vec2::from(vector));
    let is_axial = |vector: [f64; 2]| axis.perp(&Vec2::from(vector)).abs() <= 1e-12 * along(vector).abs();
    let load = structure.loads()?[moving];
    let stays_in_line = match node.support {
        Some(Support::RollerX) => is_axial([1.0, 0.0]),
        Some(Support::RollerY) => is_axial([0.0, 1.0]),
        _ => is_axial(load) && is_axial(node.velocity),
    };
    require::that(stays_in_line, "a node that moves only along the member")?;

    let (material, rest_length) = (structure.members[0].material, structure.rest_lengths()?[0]);
    let (mass, stiffness) = (structure.masses()?[moving], material.youngs_modulus * material.area / rest_length);
    let oscillator = Oscillator { mass, stiffness, damping: material.damping * stiffness + model.world.drag * mass };
    let stretch = length - rest_length;
    for time in record.times.clone() {
        let [now, speed] = oscillator.at([stretch, along(node.velocity)], along(load), time)?;
        let [dx, dy] = (axis * (now - stretch)).into();
        record.push(&node.id, ["dx", "dy", "x", "y"], [dx, dy, node.at[0] + dx, node.at[1] + dy]);
        record.push(&node.id, ["vx", "vy"], (axis * speed).into());
    }
    if let Ok(period) = oscillator.period() {
        record.value("period", period, Dimension::TIME);
    }
    record.value("static_stretch", along(load) / stiffness, Dimension::LENGTH);
    record.value("overshoot", oscillator.overshoot()?, Dimension::NONE);
    Ok(())
}
