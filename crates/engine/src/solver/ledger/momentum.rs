//! The forces that come from outside the model, over a frame: loads, drag and the terrain.

use crate::model::Model;
use crate::rows::{Changes, Motion, Role, Row, Stage};
use crate::solver::System;
use crate::solver::system::Solved;
use glam::DVec2;

/// A contact slides if it slips by more than this many times the contact tolerance in a stage.
const SLIPPING: f64 = 100.0;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Outside {
    /// 1 for each freedom that is a point, and 0 for each rotation.
    is_point: Vec<f64>,
    pub loads: Total,
    pub terrain: Total,
    pub drag: Total,
    /// For each node, the size of its friction over the frame so far, N.
    pub mean_frictions: Vec<f64>,
    /// In any stage of the frame so far, N.
    worst_friction_misfit: f64,
    largest_contact_force: f64,
}

/// A sum of forces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    /// Over the frame so far, N.
    pub mean: DVec2,
    /// Over the last step, without any jump; N·s.
    impulse: DVec2,
}

kept!(Total: mean, impulse);
kept!(Outside: loads, terrain, drag, mean_frictions, worst_friction_misfit, largest_contact_force; not is_point);

impl Total {
    fn enter(&mut self, stage: &Stage, frame_rate: f64, [smooth, jump]: [DVec2; 2]) {
        self.mean += frame_rate * (stage.book(&mut self.impulse, smooth) + stage.weight * jump);
    }
}

impl Outside {
    pub fn new(model: &Model) -> Self {
        Self {
            is_point: model.layout.freedoms.iter().map(|freedom| f64::from(!freedom.is_rotation)).collect(),
            loads: Total::default(),
            terrain: Total::default(),
            drag: Total::default(),
            mean_frictions: vec![0.0; model.layout.nodes().len()],
            worst_friction_misfit: 0.0,
            largest_contact_force: 0.0,
        }
    }

    pub fn begin_frame(&mut self) {
        [self.loads.mean, self.terrain.mean, self.drag.mean] = [DVec2::ZERO; 3];
        (self.worst_friction_misfit, self.largest_contact_force) = (0.0, 0.0);
        self.mean_frictions.fill(0.0);
    }

    pub fn show_changes(&mut self, changes: &mut Changes) {
        for total in [&mut self.loads, &mut self.terrain, &mut self.drag] {
            changes.impulses(total.impulse.as_mut());
        }
    }

    pub fn friction_excess(&self) -> f64 {
        if self.largest_contact_force > 0.0 { self.worst_friction_misfit / self.largest_contact_force } else { 0.0 }
    }

    pub fn enter(&mut self, system: &System, Solved { smooth_velocities, is_crowded, .. }: Solved) {
        let (Motion { stage, trial, .. }, frame_rate) = (&system.motion, system.frame_rate());
        let (parts, contacts) = system.parts.rows.split_at(system.contacts.first_row);
        let forces = system.loads.each().zip(&self.is_point).map(|(load, is_point)| *is_point * load).sum();
        self.loads.enter(stage, frame_rate, [forces, DVec2::ZERO]);
        self.terrain.enter(stage, frame_rate, self.sum(contacts.iter()));
        let mut drag = self.sum(parts.iter().filter(|row| row.role == Role::Drag));
        if system.loads.drag() != 0.0 {
            let smooth = self.drag_at(system, smooth_velocities.unwrap_or(&trial.velocity));
            drag = [drag[0] + smooth, drag[1] + self.drag_at(system, &trial.velocity) - smooth];
        }
        self.drag.enter(stage, frame_rate, drag);
        self.enter_friction(system, smooth_velocities.is_some() && system.contacts.has_separate_jumps(), is_crowded);
    }

    /// The smooth force of these rows on the whole model, and its jump.
    fn sum<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> [DVec2; 2] {
        rows.fold([DVec2::ZERO; 2], |[smooth, jump], row| {
            let direction: DVec2 = row.terms().map(|(freedom, part)| self.is_point[freedom] * part).sum();
            [smooth + row.force * direction, jump + row.memory.jump * direction]
        })
    }

    fn drag_at(&self, system: &System, velocities: &[DVec2]) -> DVec2 {
        let each = system.inertias.iter().zip(velocities).zip(&self.is_point);
        each.map(|((inertia, velocity), is_point)| -is_point * inertia.drag * velocity).sum()
    }

    /// Sets each contact's impulses against Coulomb's law at the velocities that the stage ends with. Those of an impact
    /// may obey it by themselves.
    fn enter_friction(&mut self, system: &System, only_jumps: bool, is_crowded: bool) {
        let Motion { stage, trial, .. } = &system.motion;
        for (node, [normal, friction]) in system.contacts.each(&system.parts.rows) {
            let [pressing, rubbing] = [normal, friction].map(|row| row.net_force() + row.memory.jump);
            let [judged, limit] =
                if only_jumps { [friction.memory.jump, normal.memory.jump] } else { [rubbing, pressing] };
            let (slip, bound) = (stage.gamma * friction.along(&trial.velocity), friction.coefficient * limit);
            let slides = !is_crowded && slip.abs() > SLIPPING * system.contacts.tolerance();
            let misfit = if slides { (judged + bound.copysign(slip)).abs() } else { judged.abs() - bound };
            self.worst_friction_misfit = self.worst_friction_misfit.max(misfit);
            self.largest_contact_force = self.largest_contact_force.max(pressing + rubbing.abs());
            if let Some(node) = node {
                // The second stage of a step takes the place of the first.
                let replaced = if stage.keeps_previous { friction.memory.impulse.abs() } else { 0.0 };
                self.mean_frictions[node] += system.frame_rate() * (stage.weight * rubbing.abs() - replaced);
            }
        }
    }
}
