//! Nodes in free flight. Members may join those that move alike, since they then carry nothing.

use mechanica_reference::flight::Flight;

use super::{Record, Reference, Refusal, require};
use crate::case::model::{Member, Model};

pub const FLIGHT: Reference = Reference {
    name: "flight",
    formula: "v′ = g − c v; with no drag, x = x₀ + v₀t + ½gt²",
    source: "The closed form for a point mass under gravity and linear drag",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::bare_structure(model)?;
    require::steady_loads(model)?;
    require::no_supports(model)?;
    require::no_forces(model)?;
    require::no_prestress(model)?;
    let strained = |member: &&Member| model.nodes[member.nodes[0]].velocity != model.nodes[member.nodes[1]].velocity;
    require::none(model.members.iter().filter(strained).map(|member| member.span), "members whose ends move apart")?;
    for node in &model.nodes {
        let start =
            Flight { position: node.at, velocity: node.velocity, gravity: model.world.gravity, drag: model.world.drag };
        for time in record.times.clone() {
            let Flight { position: [x, y], velocity: [vx, vy], .. } = start.after(time)?;
            record.push(&node.id, ["x", "y", "vx", "vy"], [x, y, vx, vy]);
        }
    }
    Ok(())
}
