//! What the engine can do, and how to tell that a run did it. A case covers the features of the runs that it gates.

use crate::case::model::{Action, Hinge, HingeMotor, Model, Rule, Support};
use crate::case::parts;
use crate::results::Feature;
use crate::run::{Ending, Mode, Run, Solver};

pub struct Evidence<'a> {
    pub model: &'a Model,
    pub solver: Solver,
    pub run: &'a Run,
}

type Test = fn(&Evidence) -> bool;

/// A new part of the engine gets a line here, and the suite then fails until a case gates it.
const FEATURES: &[(&str, &str, Test)] = &[
    ("members", "Bars of stiffness EA/L", |it| it.model.members.iter().any(|member| !it.model.is_cable(member))),
    ("cables", "Members that go slack", |it| it.model.members.iter().any(|member| it.model.is_cable(member))),
    ("prestress", "A rest length other than the built one", |it| {
        it.model.members.iter().any(|m| m.rest_length.is_some())
    }),
    ("pins", "Fixed supports and their reactions", |it| it.has_support(Support::Pin)),
    ("rollers", "Supports that slide", |it| it.has_support(Support::RollerX) || it.has_support(Support::RollerY)),
    ("node forces", "Loads on nodes", |it| it.model.final_forces().iter().any(|force| *force != [0.0; 2])),
    ("gravity ramp", "Loads that rise at the start", |it| it.model.world.gravity_ramp > 0.0),
    ("drag", "A force against each node's velocity", |it| it.model.world.drag > 0.0 && !it.model.run.settle),
    ("hubs", "The kit's mass on every node", |it| it.model.world.hub_mass > 0.0),
    ("settling", "Stopping at rest under full load", |it| it.run.ending == Ending::Settled),
    ("contact", "Nodes on terrain, with friction", |it| !it.model.terrain.is_empty()),
    ("load changes", "Forces that change during a run", |it| it.has_event(|act| matches!(act, Action::Force { .. }))),
    ("cuts", "Members removed during a run", |it| it.has_event(|act| matches!(act, Action::Cut { .. }))),
    ("snapping", "Breakage in tension", |it| it.broke(Mode::Tension)),
    ("crushing", "Breakage at the crushing strength", |it| it.broke(Mode::Crushing)),
    ("buckling", "Breakage at Euler's load", |it| it.broke(Mode::Buckling)),
    ("rigid joints", "A fixed angle between two members", |it| !it.model.rigid_joints.is_empty()),
    ("bending", "Breakage of a rigid joint", |it| it.broke(Mode::Bending)),
    ("peak breakage", "Breakage by each substep's force", |it| {
        it.model.run.peak_breakage && !it.run.breakages.is_empty()
    }),
    ("ledger", "The work done and the energy dissipated", |it| it.run.trace.columns.iter().any(|it| it.is_of_ledger())),
    ("wheels", "Discs that roll, slip and stick", |it| !it.model.wheels.is_empty() && !it.model.terrain.is_empty()),
    ("motors", "A DC motor on a wheel", |it| it.model.wheels.iter().any(|wheel| wheel.motor.is_some())),
    ("servos", "A planned move to an angle", |it| it.model.servos.iter().any(|servo| servo.pid.is_none())),
    ("PID", "A servo with the user's gains", |it| it.model.servos.iter().any(|servo| servo.pid.is_some())),
    ("actuators", "A length with limited force, speed and stroke", |it| !it.model.actuators.is_empty()),
    ("timed commands", "Throttles and targets that change during a run", |it| {
        it.has_event(|act| {
            matches!(act, Action::Throttle { .. } | Action::ServoTarget { .. } | Action::ActuatorTarget { .. })
        })
    }),
    ("distance rule", "A sensor that cuts the motors", |it| it.has_rule(|rule| matches!(rule, Rule::Distance { .. }))),
    ("joint programs", "Poses in turn", |it| it.has_rule(|rule| matches!(rule, Rule::Program { .. }))),
    ("inverse kinematics", "An arm sent to points", |it| it.has_rule(|rule| matches!(rule, Rule::Reach { .. }))),
    ("bodies", "Rigid bodies that carry nodes", |it| !it.model.bodies.is_empty()),
    ("hinge limits", "Stops on a hinge's angle", |it| it.has_hinge(|hinge| hinge.limits.is_some())),
    ("hinge springs", "Rotational springs", |it| it.has_hinge(|hinge| hinge.stiffness > 0.0)),
    ("hinge dampers", "Rotational dampers", |it| it.has_hinge(|hinge| hinge.damping > 0.0)),
    ("torque motors", "A constant torque on a hinge", |it| {
        it.has_hinge(|hinge| matches!(hinge.motor, Some(HingeMotor::Torque(_))))
    }),
    ("speed motors", "A hinge held at a speed, within a torque", |it| {
        it.has_hinge(|hinge| matches!(hinge.motor, Some(HingeMotor::Speed { .. })))
    }),
    ("governed wheels", "A wheel held at a speed, within a torque", |it| {
        it.model.part_kinds().any(|(kind, _)| kind == "governed motors")
    }),
    ("terrain changes", "Ground that is replaced during a run", |it| !it.model.later_terrain.is_empty()),
    ("air drag", "A force that grows with the square of the speed", |it| !it.model.drivetrain.air_drags.is_empty()),
    ("automatic gearboxes", "An engine whose gears follow a table", |it| {
        it.model.drivetrain.powertrains.iter().any(|part| part.is_automatic)
    }),
    ("driver's commands", "A gear or a throttle that changes during a run", |it| {
        it.has_event(|act| matches!(act, Action::Drive { .. }))
    }),
    ("gears", "Spur gears in mesh", |it| !it.model.drivetrain.meshes.is_empty()),
    ("backlash", "Play between teeth", |it| it.model.drivetrain.meshes.iter().any(|mesh| mesh.backlash > 0.0)),
    ("planetary gears", "Gears whose axles move", |it| {
        it.model.drivetrain.gears.iter().any(|gear| it.model.nodes[gear.arbor.node].support.is_none())
    }),
    ("escapements", "Pallets that lock a wheel and take its impulse", |it| !it.model.drivetrain.escapements.is_empty()),
    ("classic solver", "The original's scheme", |it| it.solver == Solver::Classic),
    ("gauss-seidel solver", "The baseline", |it| it.solver == Solver::GaussSeidel),
];

impl Evidence<'_> {
    fn has_support(&self, support: Support) -> bool {
        self.model.nodes.iter().any(|node| node.support == Some(support))
    }

    fn has_hinge(&self, test: fn(&Hinge) -> bool) -> bool {
        self.model.hinges.iter().any(test)
    }

    fn has_event(&self, test: fn(&Action) -> bool) -> bool {
        self.model.events.iter().any(|event| test(&event.action))
    }

    fn has_rule(&self, test: fn(&Rule) -> bool) -> bool {
        self.model.controllers.iter().any(|controller| test(&controller.rule))
    }

    fn broke(&self, mode: Mode) -> bool {
        self.run.breakages.iter().any(|breakage| breakage.mode == mode)
    }

    pub fn features(&self) -> Vec<&'static str> {
        let is_fitted = |name: &&str| self.model.parts.iter().any(|part| part.form.has_feature(name));
        let of_parts = parts::features().map(|feature| feature.0).filter(is_fitted);
        FEATURES.iter().filter(|feature| feature.2(self)).map(|feature| feature.0).chain(of_parts).collect()
    }
}

pub fn features() -> Vec<Feature> {
    let all = FEATURES.iter().map(|&(name, about, _)| (name, about)).chain(parts::features());
    all.map(|(name, about)| Feature { name: name.into(), about: about.into() }).collect()
}
