//! A run's states, kept for a drawing or a replay.

use super::figure::Figure;
use super::{Ending, Settings, Simulation, Solver, Watcher};
use crate::case::Problem;
use crate::case::model::{Action, Model};
use crate::results::{self, Breakage, Frame, Recording};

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
    let figure = Figure::of(model);
    let run = |settings, mut watcher: Option<Watcher>| {
        let mut simulation = Simulation::start(model, settings, watcher.is_some())?;
        watcher.iter_mut().for_each(|watch| watch(&simulation));
        let mut recorder = Recorder::new(model, &figure, settings, detail, &simulation);
        while simulation.step() {
            recorder.observe(&simulation);
            watcher.iter_mut().for_each(|watch| watch(&simulation));
        }
        Ok::<_, Problem>(recorder.finish(&simulation))
    };
    let mut runs = vec![run(settings, watcher)?];
    if settings.solver != Solver::GaussSeidel && (detail.replays_large || !figure.scene.is_large()) {
        runs.extend(run(Settings { solver: Solver::GaussSeidel, ..settings }, None).ok());
    }
    Ok(Recording { scene: figure.scene, runs })
}

/// Keeps evenly spaced frames of a run whose length is not known, and those of its first breakages.
struct Recorder<'a> {
    model: &'a Model,
    figure: &'a Figure,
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

    fn new(model: &'a Model, figure: &'a Figure, settings: Settings, detail: Detail, start: &Simulation) -> Self {
        let numbers_per_frame = 4 * model.nodes.len() + 2 * model.members.len() + model.bodies.len() + 1;
        let most_frames = (detail.numbers / numbers_per_frame).clamp(Self::FEWEST_FRAMES, detail.frames);
        let kept = vec![(None, figure.frame(start))];
        Self { model, figure, settings, most_frames, stride: 1, frames_seen: 0, breakages_seen: 0, kept }
    }

    fn observe(&mut self, simulation: &Simulation) {
        self.frames_seen += 1;
        let before = std::mem::replace(&mut self.breakages_seen, simulation.breakages().len());
        let broke = self.breakages_seen > before && before < Self::MARKED_BREAKAGES;
        if broke || self.frames_seen.is_multiple_of(self.stride) {
            self.kept.push(((!broke).then_some(self.frames_seen), self.figure.frame(simulation)));
        }
        if self.kept.len() > self.most_frames {
            self.stride *= 2;
            self.kept.retain(|(number, _)| number.is_none_or(|number| number.is_multiple_of(self.stride)));
        }
    }

    fn finish(self, end: &Simulation) -> results::Run {
        let mut frames: Vec<Frame> = self.kept.into_iter().map(|(_, frame)| frame).collect();
        let diverged = matches!(end.ending(), Ending::Diverged(_));
        let last = self.figure.frame(end);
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
