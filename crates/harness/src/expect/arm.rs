//! Where a joint program sends a weightless arm.

use mechanica_reference::arm::{PROGRAM_INTERVAL, forward_kinematics};

use super::{Record, Reference, Refusal, parts, require};
use crate::case::model::{Model, Rule};
use crate::case::{Dimension, Problem};

pub const ARM: Reference = Reference {
    name: "arm",
    formula: "pₙ = pₙ₋₁ + lₙ (cos Σθ, sin Σθ)",
    source: "Forward kinematics of the pose that the program holds at each time; the moves between poses are left out",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["servos"])?;
    require::no_terrain(model)?;
    require::only_gravity(model)?;
    require::that(model.world.gravity == 0.0, "`gravity = 0`, since servos droop under a load")?;
    let rules: Vec<_> = model.controllers.iter().map(|controller| &controller.rule).collect();
    let [Rule::Program { servos, poses, interval }] = rules[..] else {
        return Err(Problem::new("it needs one joint program, and no other controller").into());
    };
    let joints: Vec<_> = servos.iter().map(|&servo| &model.servos[servo]).collect();
    require::that(joints.len() == model.servos.len(), "every servo in the program")?;
    let ends = require::chain_from_base(model, joints.iter().map(|joint| (joint.node, joint.members)))?;

    let mut heading = 0.0;
    let mut built = Vec::new();
    for (joint, &end) in joints.iter().zip(&ends) {
        let [x, y] = parts::offset(model, joint.node, end);
        built.push((x.hypot(y), y.atan2(x) - heading));
        heading = y.atan2(x);
    }
    let interval = interval.unwrap_or(PROGRAM_INTERVAL);
    for time in record.times.clone() {
        // The pose in force during the frame that ends at this time.
        let turn = ((time - 0.5 / model.run.frame_rate) / interval) as usize;
        let mut links = built.clone();
        for ((link, joint), &angle) in links.iter_mut().zip(&joints).zip(&poses[turn.min(poses.len() - 1)]) {
            link.1 += parts::in_range(joint, angle);
            record.push(&joint.id, ["angle"], [parts::in_range(joint, angle)]);
        }
        for (&end, place) in ends.iter().zip(forward_kinematics(model.nodes[joints[0].node].at, &links)?) {
            record.push(&model.nodes[end].id, ["x", "y"], place);
        }
    }
    record.value("interval", interval, Dimension::TIME);
    Ok(())
}
