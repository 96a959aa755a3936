//! What is rigid keeps its shape, and what has stops stays between them. Each part says what that means for it,
//! and also gives its energy and its force from the ground, which the other laws need.

use super::inventory::Inventory;
use super::state::State;
use super::{Fault, Held, within};
use crate::case::model::{Model, Vec2};
use crate::case::parts::{Misfit, Observed, Part, Pose};
use crate::run::Simulation;

pub struct Holds<'a> {
    start: State,
    parts: Vec<(usize, &'a dyn Part)>,
    rigid_ends: Vec<[bool; 2]>,
    /// Each roller that has stops, the axis of its track, and its travel each way.
    rollers: Vec<(usize, usize, f64)>,
}

/// What all parts together bring to the other laws.
#[derive(Default)]
pub struct PartTotals {
    /// Elastic, and how far that is known; J.
    pub energy: f64,
    pub energy_doubt: f64,
    /// The sum of the sizes of forces that cancel, N.
    pub inner_forces: f64,
    /// The mean force that they take from the ground, and the sum of the sizes of its terms, N.
    pub ground_force: Vec2,
    pub ground_force_terms: f64,
}

impl<'a> Holds<'a> {
    pub fn new(model: &'a Model, start: &State) -> Self {
        let rollers = model
            .nodes
            .iter()
            .enumerate()
            .filter_map(|(index, node)| Some((index, node.support?.free_axis()?, model.world.roller_travel?)));
        Self { start: start.clone(), parts: model.parts(), rigid_ends: model.rigid_ends(), rollers: rollers.collect() }
    }

    pub fn hold(&self, inventory: &Inventory, now: &State, run: &Simulation) -> Result<PartTotals, Fault> {
        let (seen, mut totals) =
            (Seen { inventory, rigid_ends: &self.rigid_ends, start: &self.start, now }, PartTotals::default());
        for &(index, part) in &self.parts {
            let account = part.its_account(index, &seen, &|reading| run.read(reading));
            if let Some(Misfit { what, excess, allowed, unit }) = account.misfit {
                within(excess, allowed, &what, unit)
                    .map_err(|finding| Fault::in_part(part.kind().noun(), part.id(), finding))?;
            }
            totals.energy += account.energy;
            totals.ground_force += account.ground_force;
            totals.ground_force_terms += account.ground_force.abs().sum();
        }
        self.hold_rollers(inventory, now)?;
        self.hold_supports(inventory, now).map(|()| totals)
    }

    /// A fixed support or a guide does not turn, and one that settles is where the ramp has brought it.
    fn hold_supports(&self, inventory: &Inventory, now: &State) -> Held {
        let (model, ramp) = (inventory.model, inventory.model.world.gravity_ramp);
        // While it rises, how the ramp is sampled is the scheme's own affair.
        let (still_to_settle, is_steady) =
            (f64::from(ramp > 0.0), ramp == 0.0 || now.time > ramp + now.longest_substep);
        for (index, (node, state)) in model.nodes.iter().zip(&now.nodes).enumerate() {
            let Some(support) = node.support else { continue };
            let turned = state.angle.filter(|_| support.holds_rotation()).map_or(0.0, f64::abs);
            let mut off = state.position - self.start.position(index) - still_to_settle * Vec2::from(node.settlement);
            support.free_axis().into_iter().for_each(|axis| off[axis] = 0.0);
            let off = if is_steady && node.settlement != [0.0; 2] { off.norm() } else { 0.0 };
            within(turned, Inventory::angular_give(0.0), "its support has turned by", "rad")
                .and_then(|()| within(off, inventory.give(0.0, now), "its support misses its settlement by", "m"))
                .map_err(|finding| Fault::in_part("node", &node.id, finding))?;
        }
        Ok(())
    }

    fn hold_rollers(&self, inventory: &Inventory, now: &State) -> Held {
        self.rollers.iter().try_for_each(|&(node, axis, travel)| {
            let past = (now.position(node)[axis] - self.start.position(node)[axis]).abs() - travel;
            within(past, inventory.give(travel, now), "it is past the end of its track by", "m")
                .map_err(|finding| Fault::in_part("node", &inventory.model.nodes[node].id, finding))
        })
    }
}

struct Seen<'a> {
    inventory: &'a Inventory<'a>,
    rigid_ends: &'a [[bool; 2]],
    start: &'a State,
    now: &'a State,
}

impl Observed for Seen<'_> {
    fn model(&self) -> &Model {
        self.inventory.model
    }

    fn start(&self) -> &dyn Pose {
        self.start
    }

    fn now(&self) -> &dyn Pose {
        self.now
    }

    fn end_turn(&self, member: usize, node: usize) -> Option<f64> {
        let given = &self.model().members[member];
        let (end, elements) = (usize::from(given.nodes[1] == node), self.now.elements_of(member));
        let own = [elements.first(), elements.last()][end]?.angles[end];
        Some(self.now.nodes[node].angle.filter(|_| self.rigid_ends[member][end]).unwrap_or(own))
    }

    fn round_off(&self) -> f64 {
        self.inventory.round_off(self.now)
    }

    fn give(&self, length: f64) -> f64 {
        self.inventory.give(length, self.now)
    }

    fn angular_give(&self, turned: f64) -> f64 {
        Inventory::angular_give(turned)
    }
}
