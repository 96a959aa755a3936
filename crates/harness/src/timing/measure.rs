//! Times whole runs of a case, frame by frame.

use std::hint::black_box;

use super::clock;
use super::statistics::quantile;
use crate::case::model::Model;
use crate::case::{Case, Problem, limits};
use crate::run::{Ending, Settings, Simulation, Work};

/// The most frame times that are kept for one case.
const MOST_FRAMES: usize = 4_000_000;

pub fn is_timing_case(case: &Case) -> bool {
    case.file.timing.is_some() || case.has_tag("timing")
}

/// What the runs of one case took. Times are seconds per frame.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// The mean over the fastest run: the case's figure.
    pub per_frame: f64,
    /// The mean of each frame's best time. Every run does the same work, so this is the steadiest of the figures.
    pub floor: f64,
    /// The largest of each frame's best time, so an interruption counts only if it hits that frame in every run.
    pub worst: f64,
    /// Which frame that is, from 1.
    pub worst_frame: usize,
    /// Of the single frames of all runs.
    pub minimum: f64,
    pub median: f64,
    pub p99: f64,
    pub frames: usize,
    pub runs: usize,
    pub work: Work,
    pub state_hash: u64,
}

/// Gathers runs of one model with one solver.
pub struct Timer<'a> {
    start: Simulation<'a>,
    /// The frames of every run, one run after another.
    times: Vec<f64>,
    /// Each run's seconds.
    runs: Vec<f64>,
    least_runs: usize,
    spent: f64,
    /// How the first run ended, which all others must repeat.
    end: Option<(Work, u64)>,
    fault: Option<String>,
}

impl<'a> Timer<'a> {
    pub fn new(model: &'a Model, settings: Settings) -> Result<Self, Problem> {
        limits::within(model.run.frames as f64, MOST_FRAMES, "frames in a timed run", model.run.span)?;
        let start = Simulation::new(model, settings)?;
        Ok(Self { start, times: Vec::new(), runs: Vec::new(), least_runs: 1, spent: 0.0, end: None, fault: None })
    }

    /// Runs this often however long it takes.
    pub fn with_least_runs(self, least_runs: usize) -> Self {
        Self { least_runs, ..self }
    }

    fn wants_more(&self, seconds: f64) -> bool {
        self.fault.is_none()
            && (self.runs.len() < self.least_runs || self.spent < seconds && self.times.len() < MOST_FRAMES)
    }

    fn run(&mut self) {
        let first = self.times.len();
        let mut simulation = self.start.clone();
        let ((), running) =
            clock::running(|| while clock::frame(&mut self.times, || counted_frame(&mut simulation)) {});
        let seconds = clock::of_run(self.times[first..].iter().sum(), running);
        self.runs.push(seconds);

        let end = (simulation.work(), simulation.state_hash());
        if *self.end.get_or_insert(end) != end {
            self.fault = Some("two runs ended in different states".into());
        } else if matches!(simulation.ending(), Ending::Diverged(_) | Ending::NotSettled) {
            self.fault = simulation.ending().fault();
        }
    }

    /// The figures, or why the runs do not count.
    pub fn finish(self) -> Result<Timing, String> {
        match (self.fault, self.end) {
            (None, Some((work, state_hash))) => Ok(Timing { work, state_hash, ..summarise(self.times, &self.runs) }),
            (fault, _) => Err(fault.unwrap_or_else(|| "it was not run".into())),
        }
    }
}

/// Runs each timer at least once, and until it has had `seconds`. They take turns, so that a slow spell of the
/// machine falls on all alike.
pub fn take_turns(timers: &mut [Timer], seconds: f64, progress: impl Fn()) {
    while let Some(timer) =
        timers.iter_mut().filter(|timer| timer.wants_more(seconds)).min_by(|a, b| a.spent.total_cmp(&b.spent))
    {
        timer.spent += clock::busy(|| timer.run()).1;
        progress();
    }
}

/// Callgrind counts the instructions inside this function, and finds it by name, in other builds too.
#[inline(never)]
fn counted_frame(simulation: &mut Simulation) -> bool {
    black_box(simulation.step())
}

fn summarise(mut times: Vec<f64>, runs: &[f64]) -> Timing {
    let frames = times.len() / runs.len();
    let least = |values: &mut dyn Iterator<Item = &f64>| values.copied().fold(f64::INFINITY, f64::min);
    let per_frame = least(&mut runs.iter()) / frames as f64;
    let best = Vec::from_iter((0..frames).map(|frame| least(&mut times[frame..].iter().step_by(frames))));
    let floor = best.iter().sum::<f64>() / frames as f64;
    let (worst, worst_frame) = best.into_iter().zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    times.sort_by(f64::total_cmp);
    let [minimum, median, p99] = [0.0, 0.5, 0.99].map(|share| quantile(&times, share));
    Timing { per_frame, floor, worst, worst_frame, minimum, median, p99, frames, runs: runs.len(), ..Timing::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_and_the_worst_frame_drop_interruptions_and_keep_costly_frames() {
        // The third frame always costs 7, and each run has one interruption.
        let timing = summarise(vec![1.0, 31.0, 7.0, 13.0, 1.0, 7.0], &[39.0, 21.0]);
        assert_eq!((timing.per_frame, timing.floor), (7.0, 3.0));
        assert_eq!((timing.worst, timing.worst_frame), (7.0, 3));
        assert_eq!((timing.minimum, timing.median, timing.frames, timing.runs), (1.0, 7.0, 3, 2));
        assert!((13.0..=31.0).contains(&timing.p99));
    }
}
