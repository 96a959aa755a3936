//! The ground only pushes, and friction stays in Coulomb's cone.

use super::inventory::Inventory;
use super::state::State;
use super::{Fault, Held, within};

/// How far a contact's force may be outside the cone, as a share of the frame's largest.
const MISFIT: f64 = 1e-6;

pub fn hold(inventory: &Inventory, now: &State) -> Held {
    let model = inventory.model;
    let touching = || now.nodes.iter().enumerate().filter(|(_, node)| node.normal != 0.0 || node.friction != 0.0);
    let largest = touching().map(|(_, node)| node.normal.max(node.friction)).fold(0.0, f64::max);
    let allowed = MISFIT * largest + inventory.round_off_force(now);
    for (index, node) in touching() {
        let excess = node.friction - inventory.grips[index] * node.normal;
        within(-node.normal, allowed, "the ground pulls with", "N")
            .and_then(|()| within(excess, allowed, "friction is above μ times the normal force by", "N"))
            .map_err(|finding| Fault::in_part("node", &model.nodes[index].id, finding))?;
    }
    // Means can hide a step that was wrong, and say nothing of members on corners.
    let what = "in one step, friction misses Coulomb's law by a share of the largest contact force of";
    within(now.ledger.friction_excess, MISFIT, what, "").map_err(Fault::in_whole)
}
