//! What the engine can do, and how to tell that a run did it. A case covers the features of the runs that it gates.

use crate::case::model::{Action, Model, Rule, Support};
use crate::case::parts::{self, Command};
use crate::results::Feature;
use crate::run::{Ending, Mode, Run, Solver};

pub struct Evidence<'a> {
    pub model: &'a Model,
    pub solver: Solver,
    pub run: &'a Run,
}

type Test = fn(&Evidence) -> bool;

/// The suite fails until a case gates each of these. Parts list their own.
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
    ("bending", "Breakage of a rigid joint", |it| it.broke(Mode::Bending)),
    ("peak breakage", "Breakage by each substep's force", |it| {
        it.model.run.peak_breakage && !it.run.breakages.is_empty()
    }),
    ("ledger", "The work done and the energy dissipated", |it| it.run.trace.columns.iter().any(|it| it.is_of_ledger())),
    ("timed commands", "Throttles and targets that change during a run", |it| {
        it.has_event(|act| {
            matches!(act, Action::Command(Command::Wheel(..) | Command::Servo(..) | Command::Actuator(..)))
        })
    }),
    ("hinge commands", "A hinge's motor that is reset during a run", |it| {
        it.has_event(|act| matches!(act, Action::Command(Command::Hinge(..))))
    }),
    ("slider commands", "A slider's motor that is reset during a run", |it| {
        it.has_event(|act| matches!(act, Action::Command(Command::Slider(..))))
    }),
    ("distance rule", "A sensor that cuts the motors", |it| it.has_rule(|rule| matches!(rule, Rule::Distance { .. }))),
    ("joint programs", "Poses in turn", |it| it.has_rule(|rule| matches!(rule, Rule::Program { .. }))),
    ("inverse kinematics", "An arm sent to points", |it| it.has_rule(|rule| matches!(rule, Rule::Reach { .. }))),
    ("terrain changes", "Ground that is replaced during a run", |it| !it.model.later_terrain.is_empty()),
    ("driver's commands", "A gear or a throttle that changes during a run", |it| {
        it.has_event(|act| matches!(act, Action::Command(Command::Powertrain(..))))
    }),
    ("classic solver", "The original's scheme", |it| it.solver == Solver::Classic),
    ("gauss-seidel solver", "The baseline", |it| it.solver == Solver::GaussSeidel),
];

impl Evidence<'_> {
    fn has_support(&self, support: Support) -> bool {
        self.model.nodes.iter().any(|node| node.support == Some(support))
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
        FEATURES
            .iter()
            .filter(|feature| feature.2(self))
            .map(|feature| feature.0)
            .chain(self.model.part_features())
            .collect()
    }
}

pub fn features() -> Vec<Feature> {
    let all = FEATURES.iter().map(|&(name, about, _)| (name, about)).chain(parts::features());
    all.map(|(name, about)| Feature { name: name.into(), about: about.into() }).collect()
}
