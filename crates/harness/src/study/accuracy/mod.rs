//! Asks the engine for an accuracy, and holds it to that and to the cost of the best fixed step.

mod exact;
mod summary;

use rayon::prelude::*;

use crate::case::{Case, Located, Point};
use crate::laws::Audit;
use crate::results::Study;
use exact::{Exact, Outcome};

pub const ID: &str = "accuracy";
/// The tag of a case that is calm but for one violent moment.
pub const SUDDEN: &str = "sudden";
const ASKED: [f64; 5] = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6];
/// The fixed substeps that are tried rise by this factor.
const RUNG: f64 = 1.25;

/// One accuracy of one model.
struct Trial {
    asked: f64,
    found: Result<Outcome, String>,
    /// Its solves over those of the cheapest fixed step with no larger error. `None` if that is past all that were tried.
    cost: Option<f64>,
    /// What it is then under.
    most_cost: f64,
}

struct Subject {
    name: String,
    is_sudden: bool,
    /// Or why there are none.
    trials: Result<Vec<Trial>, &'static str>,
    fixed: Vec<Outcome>,
}

pub fn study(cases: &[&Case], progress: &(dyn Fn() + Sync)) -> Result<Study, Located> {
    let audit = Audit::default();
    let subject = |case: &&Case| {
        let model = case.instantiate(&Point::new()).map_err(|problem| case.source.locate(problem))?.model;
        let is_sudden = case.has_tag(SUDDEN);
        let (trials, fixed) = match Exact::new(model).map(|exact| trials(&exact, is_sudden, &audit)) {
            Ok((trials, fixed)) => (Ok(trials), fixed),
            Err(reason) => (Err(reason), Vec::new()),
        };
        progress();
        Ok(Subject { name: case.name.clone(), is_sudden, trials, fixed })
    };
    let subjects: Vec<Result<_, Located>> = cases.par_iter().with_max_len(1).map(subject).collect();
    let subjects = subjects.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(summary::study(&subjects).with_laws(audit.tally(), audit.earliest()))
}

/// Those that are not finer than the reference itself, and the fixed runs that they are set against.
fn trials(exact: &Exact, is_sudden: bool, audit: &Audit) -> (Vec<Trial>, Vec<Outcome>) {
    let judged = ASKED.into_iter().filter(|&asked| exact.doubt() <= asked);
    let runs = Vec::from_iter(judged.map(|asked| (asked, exact.run_to(asked, audit))));
    let dearest = runs.iter().filter_map(|(_, found)| Some(found.as_ref().ok()?.solves)).fold(0.0, f64::max);
    let most_solves = dearest * if is_sudden { 2.0 * summary::SUDDEN_SAVING } else { 1.0 };
    let fixed = fixed_runs(exact, most_solves);
    let trial = |(asked, found): (f64, Result<Outcome, String>)| {
        let cost = found.as_ref().ok().and_then(|found| {
            // Nothing is known of an error below the reference's.
            let as_good = fixed.iter().filter(|fixed| fixed.error <= found.error.max(exact.doubt()));
            as_good.map(|fixed| found.solves / fixed.solves).reduce(f64::max)
        });
        let most_cost = found.as_ref().map_or(0.0, |found| found.solves / most_solves);
        Trial { asked, found, cost, most_cost }
    };
    (runs.into_iter().map(trial).collect(), fixed)
}

/// With more and more substeps, for as long as a run can take no more than this many solves.
fn fixed_runs(exact: &Exact, most_solves: f64) -> Vec<Outcome> {
    let ladder = std::iter::successors(Some(1.0), |substeps: &f64| Some((RUNG * substeps).ceil()));
    let affordable = ladder.take_while(|substeps| substeps * exact.frames() as f64 <= most_solves);
    affordable.filter_map(|substeps| exact.run_with(substeps as usize).ok()).collect()
}
