//! A model in motion, one frame at a time.

use std::sync::OnceLock;

use mechanica_engine::{self as engine, BrokenPart, FailureMode, World};

use super::assemble::{assemble, locate};
use super::contact::Tallies;
use super::division::fewer_elements;
use super::parts::Handles;
use super::steering::Steering;
use super::{Breakage, Ending, Mode, Settings, Solver, Work};
use crate::case::columns::Reading;
use crate::case::model::Model;
use crate::case::{Problem, limits};

/// The engine's world for a model, with the model's events and controllers. A clone carries on as the original would.
#[derive(Clone)]
pub struct Simulation<'a> {
    pub(super) model: &'a Model,
    pub(super) world: World,
    pub(super) handles: Handles,
    /// Of the last frame, once a column asks for them.
    pub(super) tallies: OnceLock<Tallies>,
    steering: Steering,
    frame: usize,
    breakages: Vec<Breakage>,
    ending: Option<Ending>,
}

impl<'a> Simulation<'a> {
    pub fn new(model: &'a Model, settings: Settings) -> Result<Self, Problem> {
        Self::start(model, settings, false)
    }

    /// The ledger leaves the motion as it is, but takes time.
    pub fn with_ledger(model: &'a Model, settings: Settings) -> Result<Self, Problem> {
        Self::start(model, settings, true)
    }

    pub(super) fn start(model: &'a Model, settings: Settings, keeps_ledger: bool) -> Result<Self, Problem> {
        let (plan, substeps) = (&model.run, settings.substeps.unwrap_or(model.run.substeps));
        limits::steps(plan.frames as f64, substeps, plan.span)?;
        let mut engine_settings = engine::Settings::default();
        engine_settings.solver = match settings.solver {
            Solver::Direct => engine::Solver::Direct,
            Solver::Classic => engine::Solver::Classic,
            Solver::GaussSeidel => engine::Solver::GaussSeidel,
        };
        engine_settings.frame_rate = plan.frame_rate;
        engine_settings.substeps = substeps as u32;
        if settings.solver == Solver::Direct && settings.substeps.is_none() {
            engine_settings.accuracy = plan.accuracy;
            let most = plan.most_substeps.unwrap_or(limits::SUBSTEPS).min(limits::STEPS / plan.frames);
            engine_settings.most_substeps = engine_settings.accuracy.map(|_| most as u32);
        }
        engine_settings.settle = plan.settle;
        engine_settings.breakage = plan.breakage;
        engine_settings.peak_breakage = plan.peak_breakage;
        engine_settings.ledger = keeps_ledger;

        let (built, handles) = assemble(model).map_err(|error| locate(model, &error))?;
        let world = World::new(&built, engine_settings).map_err(|error| Problem {
            help: fewer_elements(model, engine_settings, &error),
            ..locate(model, &error)
        })?;
        let steering = Steering::new(model, &built, &handles)?;
        let tallies = OnceLock::new();
        Ok(Self { model, world, handles, tallies, steering, frame: 0, breakages: Vec::new(), ending: None })
    }

    /// Takes one frame, and returns false instead once the run is over. It records nothing, so it can be timed.
    pub fn step(&mut self) -> bool {
        if self.ending.is_some() {
            return false;
        }
        if let Err(error) = self.steering.update(&mut self.world, &mut self.handles).and_then(|()| self.world.step()) {
            self.ending = Some(Ending::Diverged(error.to_string()));
            return false;
        }
        self.frame += 1;
        self.tallies.take();
        self.note_breakages();
        if self.world.is_settled() && self.steering.is_finished() {
            self.ending = Some(Ending::Settled);
        } else if self.frame == self.model.run.frames {
            self.ending = Some(if self.model.run.settle { Ending::NotSettled } else { Ending::Finished });
        }
        true
    }

    fn note_breakages(&mut self) {
        for breakage in &self.world.breakages()[self.breakages.len()..] {
            self.breakages.push(self.named(breakage));
        }
    }

    /// The engine's record of an overload, in the model's terms.
    pub(super) fn named(&self, breakage: &engine::Breakage) -> Breakage {
        let id = match breakage.part {
            BrokenPart::Member(member) => &self.model.members[member.index()].id,
            BrokenPart::RigidJoint(joint) => &self.model.rigid_joints[joint.index()].id,
            BrokenPart::Rope(rope) => &self.model.ropes[rope.index()].id,
            other => unreachable!("a case has no such part as {other:?}"),
        };
        let mode = match breakage.mode {
            FailureMode::Tension => Mode::Tension,
            FailureMode::Crushing => Mode::Crushing,
            FailureMode::Buckling => Mode::Buckling,
            FailureMode::Bending => Mode::Bending,
            other => unreachable!("no part of a case fails by {other:?}"),
        };
        let engine::Breakage { time, load, limit, .. } = *breakage;
        // Just before it, round-off cannot carry the end of a frame into the next.
        let frame = (time * self.model.run.frame_rate - 0.5 / limits::SUBSTEPS as f64).ceil() as usize;
        Breakage { id: id.clone(), time, frame, mode, load, limit }
    }

    /// The number of frames taken.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The mean length of the last frame's substeps, s.
    pub fn substep(&self) -> f64 {
        let substeps = self.world.effort().map_or(self.world.settings().substeps, |effort| effort.substeps.max(1));
        (self.model.run.frame_rate * f64::from(substeps)).recip()
    }

    /// The longest that a substep can be, s.
    pub fn longest_substep(&self) -> f64 {
        if self.accuracy().is_some() { self.model.run.frame_rate.recip() } else { self.substep() }
    }

    /// If it sets the substeps.
    pub fn accuracy(&self) -> Option<f64> {
        self.world.settings().accuracy
    }

    /// A column's value after the last frame.
    pub fn read(&self, reading: Reading) -> f64 {
        let (world, Handles { nodes, members, .. }) = (&self.world, &self.handles);
        match reading {
            Reading::Time => world.time(),
            Reading::Energy => world.energy(),
            Reading::Position(i, axis) => world.position(nodes[i])[axis],
            Reading::Velocity(i, axis) => world.velocity(nodes[i])[axis],
            Reading::Reaction(i, axis) => world.reaction(nodes[i])[axis],
            Reading::Load(i, axis) => world.applied_force(nodes[i])[axis],
            Reading::Normal(i) => world.normal_force(nodes[i]),
            Reading::MemberForce(i) => world.member_force(members[i]),
            Reading::MemberBroken(i) => world.is_member_broken(members[i]).into(),
            Reading::Angle(i) => world.node(nodes[i]).angle().expect("only a node that turns has this column"),
            Reading::ReactionMoment(i) => world.node(nodes[i]).reaction_moment(),
            Reading::Beam(i, field) => self.read_beam(i, field),
            Reading::Contact(solid, field) => self.contact(solid, field),
            Reading::Ledger(entry) => self.ledger().read(entry),
            of_part => self.handles.read(world, of_part).expect("every other reading is of a part"),
        }
    }

    /// A member's force over the limit that it would meet.
    pub fn utilization(&self, member: usize) -> f64 {
        self.world.member_utilization(self.handles.members[member])
    }

    pub fn breakages(&self) -> &[Breakage] {
        &self.breakages
    }

    /// Why the run stopped, once `step` has returned false.
    pub fn ending(&self) -> &Ending {
        self.ending.as_ref().unwrap_or(&Ending::Finished)
    }

    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    pub fn work(&self) -> Work {
        let engine::SolverCounts { substeps, solves, factorisations, .. } = self.world.solver_counts();
        Work { substeps, solves, factorisations }
    }
}
