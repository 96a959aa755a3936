//! An actuator that moves a guided mass.

use super::{Record, Reference, Refusal, parts, require};
use crate::case::Dimension;
use crate::case::model::Model;

pub const ACTUATOR: Reference = Reference {
    name: "actuator",
    formula: "top speed to the target or the stroke's end while |load| < F; beyond, driven back at (|load| − F)/m",
    source: "Newton's second law for one mass, with limits on force, speed and stroke",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let (ends @ [fixed, moving], axis) = require::guided_actuator(model)?;
    require::none(model.members.iter().map(|member| member.span), "members")?;
    let (written, built, gravity) = (&model.actuators[0], model.distance(ends), model.world.gravity);
    let (actuator, mass) = (parts::actuator(written), parts::masses(model)?[moving]);
    let load = [0.0, -mass * gravity][axis] * parts::offset(model, fixed, moving)[axis].signum();
    for time in record.times.clone() {
        let length = actuator.length_under(built, written.target.unwrap_or(built), mass, load, time)?;
        record.push(&written.id, ["length"], [length]);
    }
    record.value("holding_force", load, Dimension::FORCE);
    record.value("max_force", actuator.force, Dimension::FORCE);
    record.value("top_speed", actuator.speed, Dimension::SPEED);
    if load != 0.0 {
        record.value("heaviest_load", actuator.heaviest_load(gravity)? - model.world.hub_mass, Dimension::MASS);
    }
    Ok(())
}
