//! A free wheel that rolls or slips on straight ground.

use mechanica_reference::slope::Slope;

use super::ground::Ground;
use super::{Record, Reference, Refusal, parts, require};
use crate::case::Dimension;
use crate::case::model::Model;

pub const DISC: Reference = Reference {
    name: "disc",
    formula: "a = g sin α/(1 + β) with β = I/mr², while tan α ≤ μs (1 + β)/β; in a skid, friction is μk m g cos α",
    source: "The closed form for a disc under Coulomb friction",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let ground = Ground::under_wheels(model)?;
    let (wheel, disc) = (&model.wheels[0], parts::disc(&model.wheels[0]));
    require::that(model.nodes.len() == 1 && disc.motor.is_none(), "just one node, with a free wheel")?;
    let [speed, rising] = ground.components(model.nodes[0].velocity);
    require::that(rising.abs() <= 1e-9 * speed.abs(), "a wheel that moves along the ground")?;

    let mass = parts::masses(model)?[0];
    let ratio = disc.inertia / (mass * disc.radius * disc.radius);
    let slope = Slope { angle: ground.angle.abs(), friction: disc.friction, gravity: model.world.gravity };
    // The reference counts downhill. A wheel that rolls along the terrain turns clockwise.
    let sense = if ground.angle > 0.0 { -1.0 } else { 1.0 };
    for time in record.times.clone() {
        let roll = slope.disc(ratio, sense * speed, -sense * wheel.spin * disc.radius, time)?;
        ground.record(model, record, [sense * roll.distance, sense * roll.speed])?;
        record.push(&wheel.id, ["spin"], [-sense * roll.rim_speed / disc.radius]);
    }
    record.value("acceleration", slope.disc_accelerations(ratio)?[0], Dimension::ACCELERATION);
    record.value("slip_angle", (disc.friction[0] * (1.0 + ratio) / ratio).atan(), Dimension::ANGLE);
    record.value("normal_force", mass * slope.gravity * slope.angle.cos(), Dimension::FORCE);
    Ok(())
}
