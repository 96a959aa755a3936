//! A line of members that rigid joints hold out from a wall.

use mechanica_reference::arm::cantilever_moment;

use super::{Record, Reference, Refusal, require, structure};
use crate::case::Dimension;
use crate::case::model::Model;

pub const CANTILEVER: Reference = Reference {
    name: "cantilever",
    formula: "M = Σ r × F over the loads beyond a joint, which breaks at bending strength × section modulus",
    source: "The statics of a rigid cantilever",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["rigid joints"])?;
    require::no_terrain(model)?;
    require::no_cuts(model)?;
    let joints = &model.rigid_joints;
    let ends = require::chain_from_base(model, joints.iter().map(|joint| (joint.node, joint.members)))?;

    let structure = structure(model)?;
    let loads = structure.loads()?;
    let mut used = Vec::new();
    for (place, joint) in joints.iter().enumerate() {
        let beyond: Vec<_> = ends[place..].iter().map(|&end| (model.nodes[end].at, loads[end])).collect();
        let moment = cantilever_moment(model.nodes[joint.node].at, &beyond)?;
        record.push(&joint.id, ["moment"], [-moment]);
        for member in joint.members {
            let limit = structure.members[member].material.bending_limit()?;
            used.extend(limit.map(|limit| (moment.abs() / limit, limit, &joint.id)));
        }
    }
    if let Some((_, limit, id)) = used.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|most| most.0 >= 1.0) {
        record.value("breaking_moment", limit, Dimension::TORQUE);
        record.word("broken", id);
        record.word("break_mode", "bending");
    }
    Ok(())
}
