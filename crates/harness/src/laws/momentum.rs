//! In each frame, the mean forces add up to the change in momentum.

use super::inventory::Inventory;
use super::rigid::PartTotals;
use super::state::State;
use super::{Fault, Held, within};
use crate::case::IdKind;
use crate::case::model::{Action, Model, Support, Vec2};
use crate::case::parts::body::Body;
use crate::run::Element;

/// How far a balance may be off, as a share of the sizes of its terms. The engine lets stiffness reach 5e11 times the
/// inertia, so a solve keeps few of a number's digits. Violent scenes leave up to about 1e-6.
const IMBALANCE: f64 = 1e-5;
/// The same as a share of the momentum itself, for a motion that needs no force: round-off × the 1e8 of a body's ties.
const DRIFT: f64 = 2e-8;
/// BDF2 books a share of each impulse in the next substep, a third each time. After this many, nothing is left.
const MEMORY: f64 = 30.0;

pub struct Balance {
    /// The force on each node once the events so far have run their course.
    forces: Vec<Vec2>,
    events_seen: usize,
    /// When the loads last changed, or will; `None` if they never have.
    changed_at: Option<f64>,
    /// The ends in x of the terrain, while it is one level line and nothing has come near them.
    floor: Option<[f64; 2]>,
    /// Each body that only its hinges can turn, with those hinges and the sign of their torque on it.
    rotors: Vec<(usize, Vec<(usize, f64)>)>,
}

impl Balance {
    pub fn new(inventory: &Inventory) -> Self {
        let model = inventory.model;
        Self {
            forces: model.nodes.iter().map(|node| node.force.into()).collect(),
            events_seen: 0,
            changed_at: (model.world.gravity_ramp > 0.0).then_some(model.world.gravity_ramp),
            floor: floor(model),
            rotors: rotors(model),
        }
    }

    pub fn hold(&mut self, inventory: &Inventory, before: &State, now: &State, parts: &PartTotals) -> Held {
        // Settling halts the motion, which no force accounts for.
        if inventory.model.run.settle {
            return Ok(());
        }
        self.hold_rotors(inventory, before, now)?;
        self.hold_whole(inventory, before, now, parts)
    }

    fn hold_whole(&mut self, inventory: &Inventory, before: &State, now: &State, parts: &PartTotals) -> Held {
        let (model, ledger) = (inventory.model, &now.ledger);
        let rate = model.run.frame_rate;
        let (mut gained, mut mass, mut sizes, mut momenta) = (Vec2::zeros(), 0.0, 0.0, 0.0);
        for ((own, _, old), (.., new)) in inventory.points(before).zip(inventory.points(now)) {
            gained += own * (new - old) * rate;
            mass += own;
            sizes += own * (new - old).abs().sum() * rate;
            momenta += own * new.abs().sum() * rate;
        }
        let weight = mass * model.world.gravity;
        let elements = || inventory.elements.iter().zip(before.elements.iter().zip(&now.elements));
        let even_loads = || elements().filter(|(_, (old, _))| !old.is_broken).map(|(built, _)| built.load);
        // An element takes its load with it, at some time in the frame.
        let sheds_load =
            elements().any(|(built, (old, new))| old.is_broken != new.is_broken && built.load.norm() > 0.0);
        let steady = even_loads().sum::<Vec2>() - Vec2::new(0.0, weight);
        let loads =
            self.steady_forces(model, before).filter(|_| !sheds_load).map_or(ledger.load_force, |sum| sum + steady);
        let has_drag = model.world.drag > 0.0 || !model.air_drag.is_empty();
        let drag = if has_drag { ledger.drag_force } else { Vec2::zeros() };
        let has_terrain = !(model.terrain.is_empty() && model.later_terrain.is_empty());
        let mut terrain = if has_terrain { ledger.terrain_force } else { Vec2::zeros() };
        if self.is_on_floor(inventory, before, now) {
            let friction: f64 = now.nodes.iter().map(|node| node.friction).sum();
            terrain = Vec2::new(terrain.x.min(friction).max(-friction), now.nodes.iter().map(|it| it.normal).sum());
        }
        let reactions = now.nodes.iter().map(|node| node.reaction).sum::<Vec2>() + parts.ground_force;
        sizes += parts.ground_force_terms + parts.inner_forces;

        sizes += weight.abs() + [loads, drag, terrain].map(|force| force.abs().sum()).iter().sum::<f64>();
        sizes += self.forces.iter().copied().chain(even_loads()).map(|force| force.abs().sum()).sum::<f64>();
        sizes += now.nodes.iter().map(|node| node.reaction.abs().sum() + node.normal.abs()).sum::<f64>();
        sizes += now.contacts.iter().map(|contact| contact.normal_force.abs()).sum::<f64>();
        // Inner forces cancel, but for round-off, which adds up as a random walk does.
        sizes += now.members.iter().map(|member| member.force * member.force).sum::<f64>().sqrt();
        // A moment in an element stands for a pair of forces across it.
        let inner =
            |it: &Element| it.tension.powi(2) + Vec2::from(it.moments).norm_squared() / it.chord().norm_squared();
        sizes += now.elements.iter().filter(|element| !element.is_broken).map(inner).sum::<f64>().sqrt();
        let turning = inventory.body_inertias.iter().zip(&now.bodies).map(|(inertia, body)| inertia * body.spin.abs());
        momenta += turning.sum::<f64>() / inventory.size * rate;
        let round_off = inventory.round_off_force(now) + DRIFT * momenta;
        let (off, allowed) = ((gained - (loads + drag + terrain + reactions)).abs(), IMBALANCE * sizes + round_off);
        within(off.x, allowed, "the forces along x miss the change in momentum by", "N")
            .and_then(|()| within(off.y, allowed, "the forces along y miss the change in momentum by", "N"))
            .map_err(Fault::in_whole)
    }

    fn hold_rotors(&self, inventory: &Inventory, before: &State, now: &State) -> Held {
        let model = inventory.model;
        for (body, hinges) in &self.rotors {
            let (old, new) = (&before.bodies[*body], &now.bodies[*body]);
            let per_spin = inventory.body_inertias[*body] * model.run.frame_rate;
            let (gained, torques) =
                (per_spin * (new.spin - old.spin), hinges.iter().map(|&(hinge, sign)| sign * now.hinge_torques[hinge]));
            let sizes = gained.abs() + torques.clone().map(f64::abs).sum::<f64>();
            let round_off =
                per_spin * (DRIFT * new.spin.abs() + 64.0 * f64::EPSILON * new.angle.abs().max(1.0) / now.substep);
            let off = (gained - torques.sum::<f64>()).abs();
            within(off, IMBALANCE * sizes + round_off, "its hinges' torques miss the change in its spin by", "N·m")
                .map_err(|finding| Fault::in_part("body", &model.bodies[*body].id, finding))?;
        }
        Ok(())
    }

    /// The sum of the node forces, if they and the weights are steady through the frame after `before`. How a
    /// changing load is sampled is the scheme's own affair.
    fn steady_forces(&mut self, model: &Model, before: &State) -> Option<Vec2> {
        for event in model.events[self.events_seen..].iter().take_while(|event| event.frame <= before.frame) {
            self.events_seen += 1;
            if let Action::Force { node, force, frames } = event.action {
                self.forces[node] = force.into();
                let end = (event.frame as f64 + frames as f64) / model.run.frame_rate;
                self.changed_at = Some(self.changed_at.map_or(end, |time| time.max(end)));
            }
        }
        let is_steady = self.changed_at.is_none_or(|time| before.time >= time + MEMORY * before.longest_substep);
        (is_steady && model.ray_wheels.is_empty()).then(|| self.forces.iter().sum())
    }

    /// Whether all of the terrain's push is upright, and on nodes.
    fn is_on_floor(&mut self, inventory: &Inventory, before: &State, now: &State) -> bool {
        self.floor = self.floor.filter(|&[left, right]| {
            before.nodes.iter().zip(&now.nodes).zip(&inventory.radii).all(|((old, new), radius)| {
                let margin = radius + inventory.travel(old, new);
                (left + margin..right - margin).contains(&new.position.x)
            })
        });
        self.floor.is_some()
    }
}

fn floor(model: &Model) -> Option<[f64; 2]> {
    let [line] = &model.terrain[..] else { return None };
    let is_level = line.points.array_windows().all(|[from, to]| from[1] == to[1] && from[0] < to[0]);
    (is_level && model.later_terrain.is_empty() && !model.has_solids() && model.beams().next().is_none())
        .then_some([line.points.first()?[0], line.points.last()?[0]])
}

/// The bodies whose one node is their centre, so that no force has an arm, and which no part but hinges turns.
fn rotors(model: &Model) -> Vec<(usize, Vec<(usize, f64)>)> {
    let is_balanced = |body: &Body| {
        let is_centred = matches!(body.nodes[..], [axle] if model.centre(body) == model.nodes[axle].at);
        is_centred && body.shapes.is_empty() && model.world.drag == 0.0
    };
    let mut hinges = Vec::from_iter(model.bodies.iter().map(|body| is_balanced(body).then(Vec::new)));
    let others = model.parts().into_iter().filter(|(_, part)| part.kind() != IdKind::Hinge);
    others.flat_map(|(_, part)| part.its_torqued_bodies()).for_each(|body| hinges[body] = None);
    let mut is_turned = model.held_by_beams();
    model.moment_places().for_each(|(node, _)| is_turned[node] = true);
    let is_turned = |&node: &usize| is_turned[node] || model.nodes[node].support.is_some_and(Support::holds_rotation);
    model.bodies.iter().filter(|body| body.nodes.iter().any(is_turned)).for_each(|body| hinges[body.index] = None);
    model.hinges.iter().filter(|hinge| hinge.is_attached.is_some()).for_each(|pinned| hinges[pinned.body] = None);
    for (index, hinge) in model.hinges.iter().enumerate() {
        for (body, sign) in [(hinge.body, 1.0)].into_iter().chain(hinge.base.map(|base| (base, -1.0))) {
            hinges[body].iter_mut().for_each(|list| list.push((index, sign)));
        }
    }
    hinges.into_iter().enumerate().filter_map(|(body, list)| Some((body, list?))).collect()
}
