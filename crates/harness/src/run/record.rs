//! A run's states, kept for a drawing or a replay.

use super::assemble::TT_WHEEL;
use super::clockwork::{Piece, pieces};
use super::outline::{anchor, outline};
use super::{Ending, Settings, Simulation, Solver, Watcher};
use crate::case::Problem;
use crate::case::columns::Reading;
use crate::case::model::{Action, Model, Support, Terrain};
use crate::results::{self, Breakage, Frame, Joint, Member, MemberKind, Node, Recording, Rotor, Scene, Shape};

/// How many numbers a run's recording may hold, and in how many frames at most.
#[derive(Clone, Copy)]
pub struct Detail {
    numbers: usize,
    frames: usize,
    /// Whether a large model gets a replay, and so needs the baseline's run.
    replays_large: bool,
}

impl Detail {
    /// For one of a report's many cases.
    pub const REPORT: Self = Self { numbers: 8_000, frames: 320, replays_large: false };
    /// For a page of its own.
    pub const PAGE: Self = Self { numbers: 1_000_000, frames: 4_000, replays_large: true };
}

/// Runs `model` with `settings`, and then with the baseline, if that can run it.
pub fn record(model: &Model, settings: Settings, detail: Detail) -> Result<Recording, Problem> {
    record_watched(model, settings, detail, None)
}

/// The watcher sees only the run with `settings`.
pub fn record_watched(
    model: &Model,
    settings: Settings,
    detail: Detail,
    watcher: Option<Watcher>,
) -> Result<Recording, Problem> {
    let run = |settings, mut watcher: Option<Watcher>| {
        let mut simulation = Simulation::start(model, settings, watcher.is_some())?;
        watcher.iter_mut().for_each(|watch| watch(&simulation));
        let mut recorder = Recorder::new(model, settings, detail, &simulation);
        while simulation.step() {
            recorder.observe(&simulation);
            watcher.iter_mut().for_each(|watch| watch(&simulation));
        }
        Ok::<_, Problem>(recorder.finish(&simulation))
    };
    let mut runs = vec![run(settings, watcher)?];
    let scene = scene(model);
    if settings.solver != Solver::GaussSeidel && (detail.replays_large || !scene.is_large()) {
        runs.extend(run(Settings { solver: Solver::GaussSeidel, ..settings }, None).ok());
    }
    Ok(Recording { scene, runs })
}

/// What a drawing needs of the model. A ray-cast wheel is one more node, on a spring that follows the actuators.
pub fn scene(model: &Model) -> Scene {
    let nodes = model.nodes.iter().zip(model.final_forces()).map(|(node, force)| Node {
        id: node.id.clone(),
        at: node.at,
        support: node.support.map(|support| match support {
            Support::Pin => results::Support::Pin,
            Support::RollerX => results::Support::RollerX,
            Support::RollerY => results::Support::RollerY,
        }),
        mass: node.mass,
        force,
    });
    let members = model.members.iter().map(|member| Member {
        id: member.id.clone(),
        nodes: member.nodes,
        kind: if model.is_cable(member) { MemberKind::Cable } else { MemberKind::Bar },
    });
    let actuators = model.actuators.iter();
    let actuators = actuators.map(|it| Member { id: it.id.clone(), nodes: it.nodes, kind: MemberKind::Actuator });
    let servos = model.servos.iter().map(|servo| Joint { id: servo.id.clone(), node: servo.node, rigid: false });
    let rigid = model.rigid_joints.iter().map(|joint| Joint { id: joint.id.clone(), node: joint.node, rigid: true });
    let wheels = model.wheels.iter().map(|wheel| Rotor {
        id: wheel.id.clone(),
        node: wheel.node,
        shape: Shape::Wheel { radius: wheel.radius.unwrap_or(TT_WHEEL.0) },
    });
    let bodies = model.bodies.iter().map(|body| Rotor {
        id: body.id.clone(),
        node: anchor(model, body),
        shape: Shape::Body { outline: outline(model, body) },
    });
    let hinges = model.hinges.iter().map(|hinge| Joint { id: hinge.id.clone(), node: hinge.node, rigid: false });
    let parts = model.parts.iter().map(|part| Joint { id: part.id.clone(), node: part.form.node(), rigid: false });
    let feet = model.ray_wheels.iter().map(|wheel| Node {
        id: wheel.id.clone(),
        at: [0, 1].map(|axis| model.nodes[wheel.node].at[axis] + wheel.rest_length * wheel.down[axis]),
        ..Node::default()
    });
    let springs = model.ray_wheels.iter().zip(model.nodes.len()..);
    let springs = springs.map(|(it, foot)| Member { id: it.id.clone(), nodes: [it.node, foot], kind: MemberKind::Bar });
    let polylines = |terrain: &[Terrain]| terrain.iter().map(|line| line.points.clone()).collect();
    let later_terrain = model.events.iter().filter_map(|event| match event.action {
        Action::Terrain(index) => {
            Some((event.frame as f64 / model.run.frame_rate, polylines(&model.later_terrain[index])))
        }
        _ => None,
    });
    Scene {
        nodes: nodes.chain(feet).collect(),
        members: members.chain(actuators).chain(springs).collect(),
        rotors: bodies.chain(wheels).chain(pieces(model).into_iter().map(|piece| piece.rotor)).collect(),
        joints: servos.chain(rigid).chain(hinges).chain(parts).collect(),
        terrain: polylines(&model.terrain),
        later_terrain: later_terrain.collect(),
    }
}

/// Keeps evenly spaced frames of a run whose length is not known, and those of its first breakages.
struct Recorder<'a> {
    model: &'a Model,
    pieces: Vec<Piece>,
    settings: Settings,
    most_frames: usize,
    stride: usize,
    frames_seen: usize,
    breakages_seen: usize,
    /// Each frame, with its number if it may be thinned away.
    kept: Vec<(Option<usize>, Frame)>,
}

impl<'a> Recorder<'a> {
    const FEWEST_FRAMES: usize = 24;
    const MARKED_BREAKAGES: usize = 8;

    fn new(model: &'a Model, settings: Settings, detail: Detail, start: &Simulation) -> Self {
        let numbers_per_frame = 4 * model.nodes.len() + 2 * model.members.len() + model.bodies.len() + 1;
        let most_frames = (detail.numbers / numbers_per_frame).clamp(Self::FEWEST_FRAMES, detail.frames);
        let pieces = pieces(model);
        let kept = vec![(None, frame(model, &pieces, start))];
        Self { model, pieces, settings, most_frames, stride: 1, frames_seen: 0, breakages_seen: 0, kept }
    }

    fn observe(&mut self, simulation: &Simulation) {
        self.frames_seen += 1;
        let before = std::mem::replace(&mut self.breakages_seen, simulation.breakages().len());
        let broke = self.breakages_seen > before && before < Self::MARKED_BREAKAGES;
        if broke || self.frames_seen.is_multiple_of(self.stride) {
            self.kept.push(((!broke).then_some(self.frames_seen), frame(self.model, &self.pieces, simulation)));
        }
        if self.kept.len() > self.most_frames {
            self.stride *= 2;
            self.kept.retain(|(number, _)| number.is_none_or(|number| number.is_multiple_of(self.stride)));
        }
    }

    fn finish(self, end: &Simulation) -> results::Run {
        let mut frames: Vec<Frame> = self.kept.into_iter().map(|(_, frame)| frame).collect();
        let diverged = matches!(end.ending(), Ending::Diverged(_));
        let last = frame(self.model, &self.pieces, end);
        if !diverged && frames.last().is_none_or(|kept| kept.t < last.t) {
            frames.push(last);
        }
        let broken =
            end.breakages().iter().map(|it| Breakage { t: it.time, part: it.id.clone(), cause: it.mode.name().into() });
        let cut = self.model.events.iter().filter_map(|event| match event.action {
            Action::Cut { member } if event.frame < self.frames_seen => Some(Breakage {
                t: event.frame as f64 / self.model.run.frame_rate,
                part: self.model.members[member].id.clone(),
                cause: Breakage::CUT.into(),
            }),
            _ => None,
        });
        let mut breakages: Vec<_> = broken.chain(cut).collect();
        breakages.sort_by(|a, b| a.t.total_cmp(&b.t));
        results::Run { solver: self.settings.solver.name().into(), note: end.ending().fault(), frames, breakages }
    }
}

fn frame(model: &Model, pieces: &[Piece], simulation: &Simulation) -> Frame {
    let list =
        |count, reading: fn(usize) -> Reading| (0..count).map(|i| simulation.read(reading(i))).collect::<Vec<_>>();
    let (nodes, members, rays) = (model.nodes.len(), model.members.len(), model.ray_wheels.len());
    let turned = |piece: &Piece| piece.phase + piece.body.map_or(0.0, |body| simulation.read(Reading::BodyAngle(body)));
    Frame {
        t: simulation.read(Reading::Time),
        x: [list(nodes, |node| Reading::Position(node, 0)), list(rays, |ray| Reading::RayFoot(ray, 0))].concat(),
        y: [list(nodes, |node| Reading::Position(node, 1)), list(rays, |ray| Reading::RayFoot(ray, 1))].concat(),
        vx: list(nodes, |node| Reading::Velocity(node, 0)),
        vy: list(nodes, |node| Reading::Velocity(node, 1)),
        force: [
            list(members, Reading::MemberForce),
            list(model.actuators.len(), Reading::ActuatorForce),
            list(rays, Reading::RayForce),
        ]
        .concat(),
        utilization: (0..members).map(|member| simulation.utilization(member)).collect(),
        angle: [
            list(model.bodies.len(), Reading::BodyAngle),
            list(model.wheels.len(), Reading::WheelAngle),
            pieces.iter().map(turned).collect(),
        ]
        .concat(),
    }
}
