//! What the engine can do, each with a change to its law. The suite fails until a gate notices each change; parts
//! list their own.

use std::collections::HashSet;

use super::assemble::material;
use super::{Mode, Run, Settings, Solver};
use crate::case::Problem;
use crate::case::columns::{Column, Entry, Reading};
use crate::case::model::{Action, Coupling, Material, Member, Model, Rule, Support};
use crate::case::parts::Command;

/// What a law's constants are multiplied by. The `sensitivity` study goes on to much smaller errors.
const WRONG: f64 = 0.9;

/// A name, what it is, and a change that makes its law wrong in a model and says whether the model has it.
pub type OfModel = (&'static str, &'static str, fn(&mut Model) -> bool);

pub struct Feature {
    pub name: &'static str,
    pub about: &'static str,
    change: Change,
}

#[derive(Clone, Copy)]
enum Change {
    Model(fn(&mut Model) -> bool),
    /// Of the limit that breaks things in this way.
    Strength(Mode, fn(&mut Material) -> bool),
    /// Its sums come out wrong.
    Ledger,
    /// `direct` runs in its place.
    Solver(Solver),
}

/// What some runs showed, and their models could not.
#[derive(Default)]
pub struct Shown {
    breakages: HashSet<Mode>,
    has_ledger: bool,
}

impl Shown {
    pub fn add(&mut self, run: &Run) {
        self.breakages.extend(run.breakages.iter().map(|breakage| breakage.mode));
        self.has_ledger |= run.trace.columns.iter().any(Column::is_of_ledger);
    }
}

impl Feature {
    /// The model is left changed if it has the feature.
    pub fn is_in(&self, model: &mut Model, solver: Solver, shown: &Shown) -> bool {
        match self.change {
            Change::Solver(own) => solver == own,
            _ if solver != Solver::Direct => false,
            Change::Model(change) => change(model),
            Change::Strength(mode, _) => shown.breakages.contains(&mode),
            Change::Ledger => shown.has_ledger,
        }
    }

    /// [`super::run()`], with this feature's law wrong.
    pub fn run_wrong(&self, model: &Model, settings: Settings, keep: &dyn Fn(&Column) -> bool) -> Result<Run, Problem> {
        let (mut wrong, mut settings) = (model.clone(), settings);
        match self.change {
            Change::Model(change) => _ = change(&mut wrong),
            Change::Strength(_, change) => _ = each(&mut wrong.materials, change),
            Change::Solver(_) => settings.solver = Solver::Direct,
            Change::Ledger => {}
        }
        let mut run = super::run(&wrong, settings, keep)?;
        let trace = &mut run.trace;
        for (column, values) in trace.columns.iter().zip(&mut trace.values) {
            if let (Change::Ledger, Reading::Ledger(Entry::Work | Entry::Dissipated)) = (self.change, column.reading) {
                lessen(values);
            }
        }
        // What the change left out reads zero, so that a check fails by its values and not for want of a column.
        for column in model.columns().into_iter().filter(|column| keep(column)) {
            if trace.columns.iter().all(|kept| kept.name != column.name) {
                trace.values.push(vec![0.0; trace.times().len()]);
                trace.columns.push(column);
            }
        }
        Ok(run)
    }
}

/// Makes values wrong, and says whether that changed any.
pub fn lessen<'a>(values: impl IntoIterator<Item = &'a mut f64>) -> bool {
    values.into_iter().map(|value| std::mem::replace(value, WRONG * *value) != 0.0).fold(false, |any, one| any | one)
}

/// Changes every part, and says whether that changed any.
pub fn each<Part>(parts: &mut [Part], change: impl Fn(&mut Part) -> bool) -> bool {
    parts.iter_mut().map(change).fold(false, |any, one| any | one)
}

/// Leaves parts out, and says whether there were any.
pub fn leave_out<Part>(parts: &mut Vec<Part>, is_one: impl Fn(&Part) -> bool) -> bool {
    parts.extract_if(.., |part| is_one(part)).count() > 0
}

pub fn features() -> Vec<Feature> {
    let of_models = OF_MODELS
        .iter()
        .chain(super::contact::FEATURES)
        .chain(super::beam_laws::FEATURES)
        .chain(super::parts::features());
    let of_models = of_models.map(|&(name, about, change)| (name, about, Change::Model(change)));
    of_models.chain(OF_RUNS).map(|(name, about, change)| Feature { name, about, change }).collect()
}

/// Makes a property of a material wrong, be it stated or left to the catalogue.
macro_rules! weaken {
    ($property:ident) => {
        |it: &mut Material| {
            it.$property = Option::from(material(it).$property);
            lessen(&mut it.$property)
        }
    };
}
pub(super) use weaken;

const OF_RUNS: [(&str, &str, Change); 7] = [
    ("snapping", "Breakage in tension", Change::Strength(Mode::Tension, weaken!(tensile_strength))),
    ("crushing", "Breakage at the crushing strength", Change::Strength(Mode::Crushing, weaken!(crushing_strength))),
    ("buckling", "Breakage at Euler's load", Change::Strength(Mode::Buckling, weaken!(second_moment))),
    ("bending", "Breakage of a rigid joint or a beam", Change::Strength(Mode::Bending, weaken!(bending_strength))),
    ("ledger", "The work done and the energy dissipated", Change::Ledger),
    ("classic solver", "The original's scheme", Change::Solver(Solver::Classic)),
    ("gauss-seidel solver", "The baseline", Change::Solver(Solver::GaussSeidel)),
];

const OF_MODELS: &[OfModel] = &[
    ("members", "Bars of stiffness EA/L", |it| materials(it, is_bar, weaken!(youngs_modulus))),
    ("member damping", "A bar's damper", |it| materials(it, is_bar, weaken!(damping))),
    ("cables", "Members that go slack", |it| {
        materials(it, Model::is_cable, |cable| {
            cable.cable = Some(false);
            true
        })
    }),
    ("cable damping", "A taut cable's damper", |it| materials(it, Model::is_cable, weaken!(damping))),
    ("prestress", "A rest length other than the built one", |it| {
        let built = Vec::from_iter(it.members.iter().map(|member| it.distance(member.nodes)));
        let stated = it.members.iter_mut().zip(built).filter_map(|(it, built)| Some((it.rest_length.as_mut()?, built)));
        stated.map(|(rest, built)| *rest = built + WRONG * (*rest - built)).count() > 0
    }),
    ("pins", "Pinned supports and their reactions", |it| supports(it, &[Support::Pin], Support::RollerX)),
    ("rollers", "Supports that slide", |it| supports(it, &[Support::RollerX, Support::RollerY], Support::Pin)),
    ("roller stops", "The ends of a roller's track", |it| {
        let has_roller = it.nodes.iter().any(|node| node.support.is_some_and(|support| support.free_axis().is_some()));
        has_roller && lessen(&mut it.world.roller_travel)
    }),
    ("node forces", "Loads on nodes", |it| each(&mut it.nodes, |node| lessen(&mut node.force))),
    ("gravity ramp", "Loads that rise at the start", |it| lessen([&mut it.world.gravity_ramp])),
    ("drag", "A force against each node's velocity", |it| lessen([&mut it.world.drag])),
    ("hubs", "The kit's mass on every node", |it| lessen([&mut it.world.hub_mass])),
    ("settling", "Stopping at rest under full load", |it| std::mem::take(&mut it.run.settle)),
    ("contact", "Nodes on terrain, with friction", |it| {
        let stock = mechanica_engine::Node::at([0.0; 2]).friction;
        !it.terrain.is_empty()
            && each(&mut it.nodes, |node| lessen(node.friction.get_or_insert([stock.sticking, stock.sliding])))
    }),
    ("load changes", "Forces that change during a run", |it| {
        each(&mut it.events, |event| match &mut event.action {
            Action::Force { force, .. } => lessen(force),
            _ => false,
        })
    }),
    ("cuts", "Members removed during a run", |it| skip(it, |action| matches!(action, Action::Cut { .. }))),
    ("peak breakage", "Breakage by each substep's force", |it| std::mem::take(&mut it.run.peak_breakage)),
    ("accuracy", "Substeps that the engine chooses", |it| it.run.accuracy.take().is_some()),
    ("work cap", "The most substeps that it may choose", |it| it.run.most_substeps.take().is_some()),
    ("timed commands", "Throttles and targets that change during a run", |it| {
        skip(it, |action| {
            matches!(action, Action::Command(Command::Wheel(..) | Command::Servo(..) | Command::Actuator(..)))
        })
    }),
    ("hinge commands", "A hinge's motor that is reset during a run", |it| {
        skip(it, |action| matches!(action, Action::Command(Command::Hinge(..))))
    }),
    ("slider commands", "A slider's motor that is reset during a run", |it| {
        skip(it, |action| matches!(action, Action::Command(Command::Slider(..))))
    }),
    ("driver's commands", "A gear or a throttle that changes during a run", |it| {
        skip(it, |action| matches!(action, Action::Command(Command::Powertrain(..))))
    }),
    ("attaching ropes", "A rope that takes hold during a run", |it| {
        skip(it, |action| matches!(action, Action::Couple { coupling: Coupling::Rope(_), is_attached: true }))
    }),
    ("releasing ropes", "A rope that lets go during a run", |it| {
        skip(it, |action| matches!(action, Action::Couple { coupling: Coupling::Rope(_), is_attached: false }))
    }),
    ("attaching hinges", "A hinge that takes hold during a run", |it| {
        skip(it, |action| matches!(action, Action::Couple { coupling: Coupling::Hinge(_), is_attached: true }))
    }),
    ("releasing hinges", "A hinge that lets go during a run", |it| {
        skip(it, |action| matches!(action, Action::Couple { coupling: Coupling::Hinge(_), is_attached: false }))
    }),
    ("terrain changes", "Ground that is replaced during a run", |it| {
        skip(it, |action| matches!(action, Action::Terrain(_)))
    }),
    ("distance rule", "A sensor that cuts the motors", |it| {
        each(&mut it.controllers, |controller| match &mut controller.rule {
            Rule::Distance { below, .. } => lessen([below]),
            _ => false,
        })
    }),
    ("joint programs", "Poses in turn", |it| {
        each(&mut it.controllers, |controller| match &mut controller.rule {
            Rule::Program { poses, .. } => lessen(poses.iter_mut().flatten()),
            _ => false,
        })
    }),
    ("inverse kinematics", "An arm sent to points", |it| {
        each(&mut it.controllers, |controller| match &mut controller.rule {
            Rule::Reach { targets, .. } => lessen(targets.iter_mut().flat_map(|(point, _)| point)),
            _ => false,
        })
    }),
];

fn is_bar(model: &Model, member: &Member) -> bool {
    !model.is_cable(member) && member.bending.is_none()
}

/// Changes the materials of some of the model's members.
pub fn materials(model: &mut Model, is_one: fn(&Model, &Member) -> bool, change: fn(&mut Material) -> bool) -> bool {
    let members = model.members.iter().filter(|member| is_one(model, member));
    let used = HashSet::<_>::from_iter(members.map(|member| member.material));
    used.into_iter().filter(|&index| change(&mut model.materials[index])).count() > 0
}

pub fn supports(model: &mut Model, right: &[Support], wrong: Support) -> bool {
    let supports = model.nodes.iter_mut().filter_map(|node| node.support.as_mut());
    supports.filter(|support| right.contains(support)).map(|support| *support = wrong).count() > 0
}

fn skip(model: &mut Model, is_one: fn(&Action) -> bool) -> bool {
    leave_out(&mut model.events, |event| is_one(&event.action))
}
