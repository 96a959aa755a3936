//! The gates, and the section of the report.

use super::exact::{JUDGED_TIME, Outcome};
use super::{ASKED, ID, SUDDEN, Subject, Trial};
use crate::results::text::{counted, digits, percent};
use crate::results::{Axis, Chart, Series, Status, Study, Style, Table};

/// The largest error, as a multiple of what was asked.
const MOST_ERROR: f64 = 10.0;
/// The largest cost, and the share of the runs at an accuracy that may pass it. A fixed step can be lucky: its errors may
/// cancel, or an event may fall on it.
const MOST_COST: f64 = 2.0;
const LUCKY_SHARE: f64 = 0.05;
/// How many times cheaper a sudden case must be.
pub const SUDDEN_SAVING: f64 = 5.0;

type Run<'a> = (&'a Subject, &'a Trial);

impl Trial {
    /// As a multiple of what was asked.
    fn error(&self) -> f64 {
        self.found.as_ref().map_or(f64::INFINITY, |found| found.error / self.asked)
    }

    fn is_dear(&self) -> bool {
        self.cost.is_some_and(|cost| cost > MOST_COST)
    }
}

/// Why a run fails by itself, if it does.
fn fault(&(subject, trial): &Run) -> Option<String> {
    let why = match (&trial.found, trial.cost) {
        (Err(error), _) => error.clone(),
        _ if trial.error() > MOST_ERROR => format!("its error is {} times that", digits(trial.error(), 3)),
        (_, Some(cost)) if subject.is_sudden && cost * SUDDEN_SAVING > 1.0 => {
            format!("it costs {} of a fixed step, over 1/{SUDDEN_SAVING}", digits(cost, 2))
        }
        _ => return None,
    };
    Some(format!("{} was asked for {:e}, but {why}.", subject.name, trial.asked))
}

fn dear(runs: &[Run]) -> usize {
    runs.iter().filter(|run| run.1.is_dear()).count()
}

fn first_fault(runs: &[Run]) -> Option<String> {
    let too_dear = || {
        let (count, asked) = (counted(runs.len(), "run"), runs[0].1.asked);
        format!("At {asked:e}, {} of {count} cost over {MOST_COST} times the best fixed step.", dear(runs))
    };
    runs.iter().find_map(fault).or_else(|| (dear(runs) as f64 > LUCKY_SHARE * runs.len() as f64).then(too_dear))
}

/// The median and the worst.
fn errors(runs: &[Run]) -> [f64; 2] {
    let mut errors = Vec::from_iter(runs.iter().map(|run| run.1.error()));
    errors.sort_by(f64::total_cmp);
    [errors[errors.len() / 2], errors[errors.len() - 1]]
}

pub fn study(subjects: &[Subject]) -> Study {
    let all = Vec::from_iter(subjects.iter().flat_map(|it| it.trials.iter().flatten().map(move |trial| (it, trial))));
    let at = |asked| Vec::from_iter(all.iter().copied().filter(|run| run.1.asked == asked));
    let levels = Vec::from_iter(ASKED.map(at).into_iter().filter(|runs| !runs.is_empty()));
    let judged = subjects.iter().filter(|it| it.trials.is_ok()).count();
    let (status, summary) = match levels.iter().find_map(|runs| first_fault(runs)) {
        Some(fault) => (Status::Fail, fault),
        None if all.is_empty() => (Status::Fail, "No model could be judged.".into()),
        None => {
            let (runs, models, worst) = (counted(all.len(), "run"), counted(judged, "model"), errors(&all)[1]);
            let (worst, cheap) = (digits(worst, 2), all.len() - dear(&all));
            let cost = format!("{cheap} cost within {MOST_COST} times the best fixed step");
            (Status::Pass, format!("In {runs} of {models}, the error is at most {worst} times what was asked; {cost}."))
        }
    };
    let left_out = subjects.iter().filter_map(|subject| {
        let reason = match &subject.trials {
            Ok(trials) => format!("the reference is too coarse for {:e} and finer", ASKED.get(trials.len())?),
            Err(reason) => reason.to_string(),
        };
        Some(vec![subject.name.clone(), reason])
    });
    let is_notable = |run: &&Run| run.0.is_sudden || run.1.is_dear() || fault(run).is_some();
    let tables = [
        Table::new(
            "Each accuracy",
            &["Asked", "Runs", "Median error ÷ asked", "Worst", "Cheaper than fixed", "Over twice as dear", "Status"],
            levels.iter().map(|runs| level_row(runs)),
        ),
        Table::new(
            "Sudden cases, dear runs and failures",
            &["Model", "Asked", "Error ÷ asked", "Solves", "Cost", "Status"],
            all.iter().filter(is_notable).map(run_row),
        ),
        Table::new("Not judged", &["Model", "Reason"], left_out),
    ];
    let sudden = subjects.iter().filter(|it| it.is_sudden || subjects.len() == 1);
    Study {
        id: ID.into(),
        title: "Accuracy".into(),
        status,
        summary,
        about: about(),
        tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
        charts: error_chart(&levels).into_iter().chain(sudden.filter_map(cost_chart)).collect(),
        ..Study::default()
    }
}

fn about() -> String {
    format!(
        "Each model is asked for each accuracy that the general reference can judge, for its duration, but no longer \
         than {JUDGED_TIME} s or the reference's horizon. The error is the furthest that a position is off in any \
         frame, over the furthest that one moves. It may be {MOST_ERROR} times what was asked.\n\nThe cost is a run's \
         solves, over those of the cheapest fixed step with no larger error. A fixed step can be lucky, so {} of the \
         runs at an accuracy may cost over {MOST_COST}. A case tagged `{SUDDEN}` must cost under 1/{SUDDEN_SAVING}.",
        percent(LUCKY_SHARE, 1)
    )
}

fn verdict(has_failed: bool) -> String {
    if has_failed { Status::Fail } else { Status::Pass }.name().into()
}

fn level_row(runs: &[Run]) -> Vec<String> {
    let [median, worst] = errors(runs).map(|error| digits(error, 2));
    let cheaper = runs.iter().filter(|run| run.1.found.is_ok() && run.1.cost.is_none_or(|cost| cost < 1.0)).count();
    let [count, cheaper, dear] = [runs.len(), cheaper, dear(runs)].map(|count| count.to_string());
    vec![format!("{:e}", runs[0].1.asked), count, median, worst, cheaper, dear, verdict(first_fault(runs).is_some())]
}

fn run_row(run @ &(subject, trial): &Run) -> Vec<String> {
    let [error, solves, cost] = trial.found.as_ref().map_or(Default::default(), |found| {
        let cost = trial.cost.map_or_else(|| format!("under {}", digits(trial.most_cost, 2)), |cost| digits(cost, 2));
        [digits(trial.error(), 2), found.solves.to_string(), cost]
    });
    let status = if trial.is_dear() && fault(run).is_none() { "dear".into() } else { verdict(fault(run).is_some()) };
    vec![subject.name.clone(), format!("{:e}", trial.asked), error, solves, cost, status]
}

fn error_chart(levels: &[Vec<Run>]) -> Option<Chart> {
    let line =
        |error: fn(&[Run]) -> f64| levels.iter().map(move |runs| (runs[0].1.asked, runs[0].1.asked * error(runs)));
    let series = vec![
        Series::new("worst", Style::LineAndPoints, line(|runs| errors(runs)[1])),
        Series::new("median", Style::LineAndPoints, line(|runs| errors(runs)[0])),
        Series::new("gate", Style::Dashed, line(|_| MOST_ERROR)),
    ];
    let (x, y) = (Axis::log("accuracy asked", ""), Axis::log("error", ""));
    levels.first().map(|_| Chart { title: "What was asked, and what came".into(), x, y, series })
}

fn cost_chart(subject: &Subject) -> Option<Chart> {
    let point = |outcome: &Outcome| (outcome.solves, outcome.error);
    let chosen = subject.trials.as_ref().ok()?.iter().filter_map(|trial| trial.found.as_ref().ok());
    let series = vec![
        Series::new("with an accuracy", Style::LineAndPoints, chosen.map(point)),
        Series::new("fixed steps", Style::Points, subject.fixed.iter().map(point)),
    ];
    Some(Chart { title: subject.name.clone(), x: Axis::log("solves", ""), y: Axis::log("error", ""), series })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of models that were asked for 1e-3, each with its error and cost.
    fn status(runs: &[(f64, Option<f64>)], is_sudden: bool) -> Status {
        let subject = |&(error, cost): &(f64, _)| {
            let trial = Trial { asked: 1e-3, found: Ok(Outcome { error, solves: 100.0 }), cost, most_cost: 0.1 };
            Subject { name: "it".into(), is_sudden, trials: Ok(vec![trial]), fixed: Vec::new() }
        };
        study(&Vec::from_iter(runs.iter().map(subject))).status
    }

    #[test]
    fn each_gate_can_fail() {
        let (good, dear) = ((9e-3, Some(1.9)), (1e-3, Some(2.1)));
        assert_eq!(status(&[good, (1e-3, None)], false), Status::Pass);
        assert_eq!(status(&[good, (1.1e-2, None)], false), Status::Fail);
        assert_eq!(status(&[&[good; 20][..], &[dear]].concat(), false), Status::Pass);
        assert_eq!(status(&[&[good; 20][..], &[dear; 2]].concat(), false), Status::Fail);
        assert_eq!(status(&[(1e-3, Some(0.19))], true), Status::Pass);
        assert_eq!(status(&[(1e-3, Some(0.21))], true), Status::Fail);
        assert_eq!(status(&[], false), Status::Fail);
    }
}
