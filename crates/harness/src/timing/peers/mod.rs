//! Error against time per frame, for Rapier and our three solvers, as substeps vary.

mod rapier;
mod scenes;

use std::error::Error;

use super::clock;
use crate::case::columns::Reading;
use crate::results::{Axis, Chart, Series, Style, Table};
use crate::run::{Settings, Simulation, Solver};
use rapier::{Rapier, Setup};
use scenes::{PeerCase, State};

const SUBSTEPS: [usize; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
/// A setting gets no more substeps once a run has taken this long (s).
const LONGEST_RUN: f64 = 0.15;
/// Short runs are repeated for this long (s), and the fastest counts.
const REPEATS: f64 = 0.02;
/// The errors at which the cheapest settings are listed.
const GOALS: [f64; 3] = [0.1, 0.01, 0.001];

pub struct Comparison {
    /// Each contender's cheapest way to each goal.
    pub summary: Table,
    /// Each scene's name, its chart of each contender's best points, and all its points.
    pub scenes: Vec<(&'static str, Chart, Table)>,
}

trait Contender {
    /// Takes a frame, unless the run has diverged.
    fn step(&mut self) -> bool;
    fn state(&self) -> State;
}

impl Contender for (Simulation<'_>, usize) {
    fn step(&mut self) -> bool {
        self.0.step()
    }

    fn state(&self) -> State {
        let vector = |node, reading: fn(usize, usize) -> Reading| [0, 1].map(|axis| self.0.read(reading(node, axis)));
        (0..self.1).map(|node| [vector(node, Reading::Position), vector(node, Reading::Velocity)]).collect()
    }
}

#[derive(Clone, Copy)]
enum Method {
    Ours(Solver),
    Rapier(Setup),
}

struct Point {
    setting: String,
    microseconds: f64,
    /// Infinite for a run that diverged.
    error: f64,
}

impl Method {
    fn start(self, scene: &PeerCase, substeps: usize) -> Result<Box<dyn Contender + '_>, Box<dyn Error>> {
        Ok(match self {
            Self::Ours(solver) => {
                let simulation = Simulation::new(&scene.model, Settings { solver, substeps: Some(substeps) });
                Box::new((simulation.map_err(|problem| problem.message)?, scene.model.nodes.len()))
            }
            Self::Rapier(setup) => Box::new(Rapier::new(scene, setup, substeps)?),
        })
    }

    fn sweep(self, scene: &PeerCase) -> Result<Vec<Point>, Box<dyn Error>> {
        let mut points = Vec::new();
        for substeps in SUBSTEPS {
            // Our engine refuses a step that is too long for its stiffest member, which is no point at all.
            let Ok(mut contender) = self.start(scene, substeps) else { continue };
            let ((states, mut best), mut spent) = clock::busy(|| run(&mut *contender, scene.model.run.frames));
            while spent < REPEATS {
                let mut again = self.start(scene, substeps)?;
                let ((_, seconds), used) = clock::busy(|| run(&mut *again, scene.model.run.frames));
                (best, spent) = (best.min(seconds), spent + used);
            }
            let error = if states.len() > scene.model.run.frames { scene.error(&states)? } else { f64::NAN };
            let setup = if let Self::Rapier(setup) = self { format!(", {}", setup.describe()) } else { String::new() };
            points.push(Point {
                setting: format!("substeps {substeps}{setup}"),
                microseconds: best * 1e6 / (states.len() - 1).max(1) as f64,
                error: if error.is_nan() { f64::INFINITY } else { error },
            });
            if best > LONGEST_RUN {
                break;
            }
        }
        Ok(points)
    }
}

/// The state at the start and after each frame, up to any that is not finite, and the seconds spent in stepping.
fn run(contender: &mut dyn Contender, frames: usize) -> (Vec<State>, f64) {
    let (mut states, mut times) = (vec![contender.state()], Vec::new());
    let ((), running) = clock::running(|| {
        while states.len() <= frames && clock::frame(&mut times, || contender.step()) {
            let state = contender.state();
            if !state.as_flattened().as_flattened().iter().all(|value| value.is_finite()) {
                break;
            }
            states.push(state);
        }
    });
    (states, clock::of_run(times.iter().sum(), running))
}

/// The points that no faster one beats, fastest first. An error of 10⁴ is an explosion, not a result.
fn best(points: &[Point]) -> Vec<&Point> {
    let mut sorted: Vec<_> = points.iter().collect();
    sorted.sort_by(|a, b| a.microseconds.total_cmp(&b.microseconds));
    let mut least = 1e4_f64;
    sorted.retain(|point| {
        let is_better = point.error < least;
        least = point.error.min(least);
        is_better
    });
    sorted
}

/// Runs everything. `progress` is told each scene and contender.
pub fn compare(progress: impl Fn(&str, &str)) -> Result<Comparison, Box<dyn Error>> {
    let ours = Solver::ALL.map(|solver| (solver.name(), vec![Method::Ours(solver)]));
    let theirs = [("Rapier springs", Setup::SPRINGS), ("Rapier fem", Setup::FEM)];
    let contenders = [&ours[..], &theirs.map(|(name, setups)| (name, setups.map(Method::Rapier).to_vec()))].concat();
    let header = ["PeerCase", "Contender", "10 %", "1 %", "0.1 %", "Least error"];
    let summary = Table::new("Least microseconds per frame for an error within", &header, []);
    let mut found = Comparison { summary, scenes: Vec::new() };
    for scene in scenes::all()? {
        let (x, y) = (Axis::log("time per frame", "µs"), Axis::log("relative error", ""));
        let mut chart = Chart { title: scene.title.into(), x, y, series: Vec::new() };
        let mut every = Table::new(scene.title, &["Contender", "Setting", "µs per frame", "Error"], []);
        for (name, methods) in &contenders {
            progress(scene.title, name);
            let sweeps = methods.iter().map(|method| method.sweep(&scene)).collect::<Result<Vec<_>, _>>()?;
            let points: Vec<_> = sweeps.into_iter().flatten().collect();
            let best = best(&points);
            let cheapest = GOALS.map(|goal| best.iter().find(|point| point.error <= goal));
            let cheapest = cheapest.map(|point| point.map_or("none".into(), |it| format!("{:.1}", it.microseconds)));
            let least = best.last().map_or("diverges".into(), |point| format!("{:.1e}", point.error));
            found.summary.rows.push([&[scene.title.into(), name.to_string()][..], &cheapest, &[least]].concat());
            chart.series.push(Series::new(
                *name,
                Style::LineAndPoints,
                best.iter().map(|it| (it.microseconds, it.error)),
            ));
            every.rows.extend(points.iter().map(|Point { setting, microseconds, error }| {
                vec![name.to_string(), setting.clone(), format!("{microseconds:.1}"), format!("{error:.1e}")]
            }));
        }
        found.scenes.push((scene.name, chart, every));
    }
    Ok(found)
}
