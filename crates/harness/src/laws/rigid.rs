//! What is rigid keeps its shape, and what has stops stays between them.

use glam::DVec2;

use super::inventory::Inventory;
use super::state::State;
use super::{Fault, Held, within};
use crate::case::Dimension;
use crate::case::model::{Model, RigidJoint, Support};
use crate::expect::parts;

/// The shapes at the start.
pub struct Shapes {
    /// Each body, one of its nodes, and the way from its centre to that node.
    arms: Vec<(usize, usize, DVec2)>,
    /// For each rigid joint, the turn from its first member to its second, as a complex factor.
    bends: Vec<DVec2>,
    /// For each actuator, its length and its travel each way.
    strokes: Vec<(f64, f64)>,
    /// Each roller that has stops, the axis of its track, its place along that, and its travel each way.
    rollers: Vec<(usize, usize, f64, f64)>,
}

impl Shapes {
    pub fn new(inventory: &Inventory, start: &State) -> Self {
        let model = inventory.model;
        let arms = model.bodies.iter().zip(&start.bodies).enumerate().flat_map(|(index, (body, state))| {
            body.nodes.iter().map(move |&node| (index, node, start.nodes[node].position - state.position))
        });
        let strokes = model.actuators.iter().map(|actuator| {
            let length = start.span(actuator.nodes).length();
            (length, length * parts::actuator(actuator).stroke)
        });
        let rollers = model.nodes.iter().enumerate().filter_map(|(index, node)| {
            let axis = [Support::RollerX, Support::RollerY].iter().position(|&kind| node.support == Some(kind))?;
            Some((index, axis, start.nodes[index].position[axis], model.world.roller_travel?))
        });
        Self {
            arms: arms.collect(),
            bends: model.rigid_joints.iter().map(|joint| bend(model, joint, start)).collect(),
            strokes: strokes.collect(),
            rollers: rollers.collect(),
        }
    }

    pub fn hold(&self, inventory: &Inventory, now: &State) -> Held {
        self.hold_shapes(inventory, now)?;
        self.hold_stops(inventory, now)
    }

    fn hold_shapes(&self, inventory: &Inventory, now: &State) -> Held {
        let model = inventory.model;
        for arms in self.arms.chunk_by(|a, b| a.0 == b.0) {
            let body = &now.bodies[arms[0].0];
            let (sine, cosine) = libm::sincos(body.angle);
            for &(index, node, arm) in arms {
                let off = now.nodes[node].position.distance(body.position + DVec2::new(cosine, sine).rotate(arm));
                within(off, inventory.give(arm.length(), now), "is out of its place by", "m").map_err(|finding| {
                    Fault::in_part(
                        "body",
                        &model.bodies[index].id,
                        format!("node `{}` {finding}", model.nodes[node].id),
                    )
                })?;
            }
        }
        for ((joint, built), &is_broken) in model.rigid_joints.iter().zip(&self.bends).zip(&now.is_joint_broken) {
            if !is_broken {
                let (bent, lengths) = (bend(model, joint, now), joint.members.map(|it| inventory.springs[it].1));
                let (off, shorter) = (libm::atan2(built.perp_dot(bent), built.dot(bent)), lengths[0].min(lengths[1]));
                within(off.abs(), inventory.give(shorter, now) / shorter, "its angle has changed by", "rad")
                    .map_err(|finding| Fault::in_part("rigid joint", &joint.id, finding))?;
            }
        }
        Ok(())
    }

    fn hold_stops(&self, inventory: &Inventory, now: &State) -> Held {
        let model = inventory.model;
        for hinge in &model.hinges {
            let Some([low, high]) = hinge.limits else { continue };
            let (angle, allowed) = (now.hinge_angle(hinge), Inventory::angular_give(now.bodies[hinge.body].angle));
            within((low - angle).max(angle - high), allowed, "it is past its limit by", "rad")
                .map_err(|finding| Fault::in_part("hinge", &hinge.id, finding))?;
        }
        for (part, account) in model.parts.iter().zip(&now.parts) {
            let (bodies, node) = (part.form.bodies(), now.nodes[part.form.node()].position);
            let reach = bodies.iter().map(|&body| node.distance(now.bodies[body].position)).fold(0.0, f64::max);
            let turned = bodies.iter().map(|&body| now.bodies[body].angle.abs()).fold(0.0, f64::max);
            for &(what, dimension, misfit) in &account.misfits {
                let (allowed, unit) = match dimension == Dimension::ANGLE {
                    true => (Inventory::angular_give(turned), "rad"),
                    // Its base may be off by as much again.
                    false => (2.0 * inventory.give(reach, now), "m"),
                };
                within(misfit, allowed, what, unit)
                    .map_err(|finding| Fault::in_part(part.form.nouns()[0], &part.id, finding))?;
            }
        }
        for (actuator, &(length, travel)) in model.actuators.iter().zip(&self.strokes) {
            let past = (now.span(actuator.nodes).length() - length).abs() - travel;
            within(past, inventory.give(length, now), "it is past its stroke by", "m")
                .map_err(|finding| Fault::in_part("actuator", &actuator.id, finding))?;
        }
        for &(node, axis, start, travel) in &self.rollers {
            let past = (now.nodes[node].position[axis] - start).abs() - travel;
            within(past, inventory.give(travel, now), "it is past the end of its track by", "m")
                .map_err(|finding| Fault::in_part("node", &model.nodes[node].id, finding))?;
        }
        for (mesh, slip) in model.drivetrain.meshes.iter().zip(&now.mesh_slips) {
            let along_pitch = |index: usize| {
                let gear = &model.drivetrain.gears[index];
                let turned = gear.arbor.body.map_or(0.0, |body| now.bodies[body].angle);
                Inventory::angular_give(turned) * gear.module * f64::from(gear.teeth) / 2.0
            };
            let allowed = mesh.gears.map(along_pitch).iter().sum::<f64>() + inventory.round_off(now);
            within(slip.abs() - mesh.backlash / 2.0, allowed, "its teeth have slipped past their play by", "m")
                .map_err(|finding| Fault::in_part("mesh", &mesh.id, finding))?;
        }
        Ok(())
    }
}

fn bend(model: &Model, joint: &RigidJoint, state: &State) -> DVec2 {
    let [first, second] = joint.members.map(|member| state.span(model.members[member].nodes));
    DVec2::new(first.dot(second), first.perp_dot(second))
}
