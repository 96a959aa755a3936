//! A model with the general reference's answer, by which its runs are measured.

use mechanica_reference::dynamics::{Effort, Solution};

use crate::case::columns::Reading;
use crate::case::model::Model;
use crate::expect::dynamics::machine;
use crate::laws::{Audit, Referee};
use crate::run::{Settings, Simulation};

/// The first seconds, in which the accuracy holds.
pub const JUDGED_TIME: f64 = 2.0;
const EFFORT: Effort = Effort { tolerance: 1e-11, most_solves: 200_000 };
/// Far more than a frame should need, so that a run that goes astray soon fails.
const MOST_SUBSTEPS: usize = 50_000;
/// A model that moves by less than this share of its longest part has no size of motion to judge by.
const LEAST_MOTION: f64 = 1e-6;

/// One run: its largest error in position over the size of the motion, and its solves.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub error: f64,
    pub solves: f64,
}

pub struct Exact {
    /// It ends at the reference's horizon.
    model: Model,
    /// Of each coordinate of each node and body.
    paths: Vec<(Reading, Vec<f64>)>,
    /// The furthest that one of them moves, and the reference's own error; m.
    size: f64,
    error: f64,
}

impl Exact {
    /// Or why the model cannot be judged.
    pub fn new(mut model: Model) -> Result<Self, &'static str> {
        model.run.frames = model.run.frames.min((JUDGED_TIME * model.run.frame_rate).ceil() as usize);
        let solved = machine(&model).ok().and_then(|machine| machine.solve(EFFORT).ok());
        let Solution { best, horizon, error, .. } =
            solved.filter(|it| it.horizon > 0).ok_or("the reference has no answer")?;
        model.run.frames = horizon;
        let positions = || best.columns.iter().filter(|it| it.name.ends_with(".x") || it.name.ends_with(".y"));
        let path = |name: &str| Some(positions().find(|it| it.name == name)?.values[..=horizon].to_vec());
        let paths = Vec::from_iter(
            model.columns().into_iter().filter_map(|column| Some((column.reading, path(&column.name)?))),
        );
        let size = paths.iter().flat_map(|(_, path)| path.iter().map(|at| (at - path[0]).abs())).fold(0.0, f64::max);
        (size > LEAST_MOTION * best.size).then_some(Self { model, paths, size, error }).ok_or("nothing moves")
    }

    pub fn frames(&self) -> usize {
        self.model.run.frames
    }

    /// The reference's error, over the size of the motion.
    pub fn doubt(&self) -> f64 {
        self.error / self.size
    }

    /// With an accuracy, and held to the laws.
    pub fn run_to(&self, accuracy: f64, audit: &Audit) -> Result<Outcome, String> {
        let mut model = self.model.clone();
        (model.run.accuracy, model.run.most_substeps) = (Some(accuracy), Some(MOST_SUBSTEPS));
        let mut referee = Referee::new(&model);
        let simulation = Simulation::with_ledger(&model, Settings::default()).map_err(|problem| problem.message)?;
        let outcome = self.measure(simulation, |simulation| referee.observe(simulation));
        audit.count(referee.finish());
        outcome
    }

    pub fn run_with(&self, substeps: usize) -> Result<Outcome, String> {
        let settings = Settings { substeps: Some(substeps), ..Settings::default() };
        self.measure(Simulation::new(&self.model, settings).map_err(|problem| problem.message)?, |_| {})
    }

    fn measure(&self, mut simulation: Simulation, mut watch: impl FnMut(&Simulation)) -> Result<Outcome, String> {
        let mut error = 0.0_f64;
        watch(&simulation);
        while simulation.step() {
            watch(&simulation);
            let off =
                |(reading, path): &(Reading, Vec<f64>)| (simulation.read(*reading) - path[simulation.frame()]).abs();
            error = self.paths.iter().map(off).fold(error, f64::max);
        }
        let outcome = Outcome { error: error / self.size, solves: simulation.work().solves as f64 };
        simulation.ending().fault().map_or(Ok(outcome), Err)
    }
}
