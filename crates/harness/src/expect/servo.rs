//! A servo on a fixed base, with one member for an arm.

use mechanica_reference::servo::Load;

use super::{Record, Reference, Refusal, parts, require};
use crate::case::Dimension;
use crate::case::model::Model;

pub const SERVO: Reference = Reference {
    name: "servo",
    formula: "J θ″ = τ − m g L cos θ;  τ = k (set point + integral − θ) + c (set point′ − θ′), within τs (1 − |θ′|/ω)",
    source: "The balance of torques on a rigid arm at rest, and its equation of motion in the one angle",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["servos"])?;
    require::no_terrain(model)?;
    require::no_controllers(model)?;
    require::that(model.servos.len() == 1, "just one servo")?;
    let written = &model.servos[0];
    let tip = require::chain_from_base(model, [(written.node, written.members)])?[0];

    let (servo, masses, gravity) = (parts::servo(written), parts::masses(model)?, model.world.gravity);
    let target = parts::in_range(written, written.target);
    let load = Load::of_points(&[(masses[tip], parts::offset(model, written.node, tip))], gravity)?;
    let (length, joint) = (model.distance([written.node, tip]), model.nodes[written.node].at);
    let angles = if model.run.settle {
        require::no_forces(model)?;
        require::no_events(model)?;
        require::no_prestress(model)?;
        let angle = servo.rest_angle(&load, target)?;
        record.push(&written.id, ["torque"], [load.weight_moment * (load.direction + angle).cos()]);
        vec![angle]
    } else {
        require::only_gravity(model)?;
        require::at_rest(model)?;
        servo.motion(&load, target, &record.times)?.iter().map(|turn| turn.angle).collect()
    };
    for angle in angles {
        let (sin, cos) = (load.direction + angle).sin_cos();
        record.push(&written.id, ["angle"], [angle]);
        record.push(&model.nodes[tip].id, ["x", "y"], [joint[0] + length * cos, joint[1] + length * sin]);
    }
    record.value("stall_torque", servo.stall_torque, Dimension::TORQUE);
    record.value("top_speed", servo.top_speed, Dimension::SPIN);
    record.value("weight", masses.iter().sum::<f64>() * gravity, Dimension::FORCE);
    if let (Ok(moment), true) = (servo.stall_moment(load.direction + target), gravity > 0.0) {
        let arm = masses[tip] - model.nodes[tip].mass;
        record.value("stall_load", moment / (gravity * length) - arm, Dimension::MASS);
    }
    Ok(())
}
