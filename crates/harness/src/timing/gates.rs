//! The timing gates of `validate`.

use super::history::History;
use super::measure::{Timer, Timing, is_timing_case, take_turns};
use super::trend;
use crate::case::value::Number;
use crate::case::{Case, Dimension, Problem};
use crate::judge::fingerprint::Written;
use crate::results::{Bound, CaseResult, Evidence, Results, Row, Skipped, Status};
use crate::run::{Settings, Solver};

pub const TIME: &str = "time per frame";
const WORST: &str = "time of the worst frame";
const SPEED_UP: &str = "times faster than classic";
/// The seconds and the fewest runs for each solver on each case, and those of the second look that a failure gets.
const LOOKS: [(f64, usize); 2] = [(0.1, 1), (1.0, 3)];

#[derive(Clone, Copy, Debug)]
struct Limit {
    value: f64,
    line: usize,
}

/// A case's `[timing]` table, checked.
#[derive(Debug)]
pub struct Gates {
    at_most: Option<Limit>,
    worst_frame: Option<Limit>,
    faster_than_classic: Option<Limit>,
    /// Whether the slow solvers run beside the checks.
    pub baselines: bool,
}

impl Gates {
    pub fn read(case: &Case) -> Result<Self, Problem> {
        let Some(table) = &case.file.timing else {
            return Ok(Self { at_most: None, worst_frame: None, faster_than_classic: None, baselines: true });
        };
        let scope = case.scope(&[])?;
        let limit = |written: &Option<Number>, dimension| {
            let read =
                |it: &Number| Ok(Limit { value: scope.positive(it, dimension)?, line: case.source.line(it.span) });
            written.as_ref().map(read).transpose()
        };
        if let Some(check) =
            case.file.checks.iter().find(|check| [TIME, WORST, SPEED_UP].contains(&check.name.as_str()))
        {
            return Err(Problem::at(check.name.span, "a row of [timing] has this name"));
        }
        Ok(Self {
            at_most: limit(&table.at_most, Dimension::TIME)?,
            worst_frame: limit(&table.worst_frame, Dimension::TIME)?,
            faster_than_classic: limit(&table.faster_than_classic, Dimension::NONE)?,
            baselines: table.baselines.as_ref().map_or(Ok(true), |flag| scope.flag(flag))?,
        })
    }

    pub fn can_fail(&self) -> bool {
        self.at_most.or(self.worst_frame).or(self.faster_than_classic).is_some()
    }

    /// Times `direct`, and `classic` in turn with it if a gate asks. Noise only ever adds time, so a failure stands
    /// only after a longer look.
    fn measure(&self, case: &Case) -> Result<Vec<Row>, Problem> {
        let model = case.instantiate(&[])?.model;
        let solvers = [Some(Solver::Direct), self.faster_than_classic.and(Some(Solver::Classic))];
        let mut rows = Vec::new();
        for (seconds, runs) in LOOKS {
            let timers =
                solvers.iter().flatten().map(|&solver| Timer::new(&model, Settings { solver, substeps: None }));
            let mut timers =
                timers.map(|timer| Ok(timer?.with_least_runs(runs))).collect::<Result<Vec<_>, Problem>>()?;
            take_turns(&mut timers, seconds, || ());
            rows = self.rows(&timers.into_iter().map(Timer::finish).collect::<Vec<_>>());
            if rows.iter().all(|row| row.status != Status::Fail) {
                break;
            }
        }
        Ok(rows)
    }

    /// `timings` has `direct`, then `classic` if it ran.
    fn rows(&self, timings: &[Result<Timing, String>]) -> Vec<Row> {
        let time = |place: usize| timings[place].as_ref().map(|timing| timing.per_frame);
        let seconds = |row| Row { unit: "s".into(), ..row };
        let at_most = |check, time, limit: Option<Limit>| {
            seconds(row(check, Solver::Direct, time, limit.map(|limit| (Bound::AtMost, limit))))
        };
        let mut rows = vec![at_most(TIME, time(0), self.at_most)];
        if let Some(limit) = self.faster_than_classic {
            let ratio = time(0).and_then(|direct| Ok(time(1)? / direct));
            rows.push(seconds(row(TIME, Solver::Classic, time(1), None)));
            rows.push(row(SPEED_UP, Solver::Direct, ratio, Some((Bound::AtLeast, limit))));
        }
        let direct = timings[0].as_ref();
        let sample = direct.ok().map(|timing| format!("frame {} of {}", timing.worst_frame, timing.frames));
        rows.push(Row { sample, ..at_most(WORST, direct.map(|timing| timing.worst), self.worst_frame) });
        rows
    }
}

fn row(check: &str, solver: Solver, measured: Result<f64, &String>, gate: Option<(Bound, Limit)>) -> Row {
    let row = Row {
        check: check.into(),
        solver: solver.name().into(),
        measured: measured.unwrap_or(f64::NAN),
        status: Status::Info,
        note: measured.err().cloned(),
        // A run that diverges is a fault of physics, not of speed.
        timing: measured.is_ok(),
        ..Row::default()
    };
    let Some((bound, Limit { value, line })) = gate else { return row };
    let (excess, text) = match bound {
        Bound::AtMost => (row.measured - value, format!("at most {} ms", (value * 1e3) as f32)),
        Bound::AtLeast => (value - row.measured, format!("at least {value}")),
    };
    Row {
        reference: value,
        reference_text: Some(text),
        bound: Some(bound),
        error: if excess < 0.0 { 0.0 } else { excess },
        tolerance: Some(0.0),
        status: if excess <= 0.0 { Status::Pass } else { Status::Fail },
        line,
        ..row
    }
}

/// Adds the timing rows of `cases` to `results`, or lists them as skipped for the reason `why_not`. Call it when no
/// other thread is working.
pub fn gate_all(cases: &[&Case], why_not: Option<&str>, results: &mut Results) {
    for case in cases.iter().filter(|case| is_timing_case(case)) {
        let is_its = |result: &&mut CaseResult| result.name == case.name && result.errors.is_empty();
        let (Some(result), Ok(gates)) = (results.cases.iter_mut().find(is_its), Gates::read(case)) else { continue };
        let mut skip = |check: &str, reason: &str| {
            let skipped = Skipped { case: case.name.clone(), check: Some(check.into()), reason: reason.into() };
            results.scope.skipped.push(skipped);
        };
        if !gates.baselines {
            skip("classic and gauss-seidel", Skipped::NO_BASELINES);
        }
        match why_not {
            Some(reason) => {
                skip(TIME, reason);
                gates.worst_frame.inspect(|_| skip(WORST, reason));
                gates.faster_than_classic.inspect(|_| skip(SPEED_UP, reason));
            }
            None => match gates.measure(case) {
                Ok(rows) => add_rows(case, rows, result),
                Err(problem) => result.errors.push(case.source.locate(problem).to_string()),
            },
        }
    }
}

fn add_rows(case: &Case, rows: Vec<Row>, result: &mut CaseResult) {
    let fingerprint = Written::new(case).run(&Vec::new(), None).finish();
    for mut row in rows {
        if row.status != Status::Info {
            (row.evidence, row.fingerprint) = (Some(Evidence::Timing), Some(fingerprint.clone()));
            let table = case.file.timing.as_ref();
            row.basis = result.keep_basis(table.and_then(|it| it.basis.as_deref()).or(case.file.basis.as_deref()));
        }
        result.rows.push(row);
    }
}

/// Appends the times in `results` to `history`, and adds its trend to them.
pub fn add_history(mut history: History, cases: &[&Case], results: &mut Results) -> Result<(), String> {
    let is_time = |row: &Row| row.timing && row.check == TIME && row.solver == Solver::Direct.name();
    let times = results
        .rows()
        .filter(|(_, row)| is_time(row))
        .filter_map(|(result, row)| Some((*cases.iter().find(|case| case.name == result.name)?, row.measured)));
    history.append(&results.provenance, &times.collect::<Vec<_>>())?;
    results.studies.push(trend::study(&history.entries, &results.provenance.machine, cases));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Verdict;

    fn verdict(direct: Result<f64, &str>, classic: Result<f64, &str>) -> Verdict {
        let limit = |value| Some(Limit { value, line: 1 });
        let gates = Gates { at_most: limit(1e-3), worst_frame: None, faster_than_classic: limit(2.0), baselines: true };
        let timing = |per_frame| Timing { per_frame, ..Timing::default() };
        let rows = gates.rows(&[direct, classic].map(|time| time.map(timing).map_err(str::to_owned)));
        CaseResult { rows, ..CaseResult::default() }.verdict()
    }

    #[test]
    fn each_gate_fails_alone_and_only_as_too_slow() {
        assert_eq!(verdict(Ok(1e-3), Ok(2e-3)), Verdict::Pass);
        assert_eq!(verdict(Ok(1.01e-3), Ok(1.0)), Verdict::TooSlow);
        assert_eq!(verdict(Ok(1e-4), Ok(1.99e-4)), Verdict::TooSlow);
        assert_eq!(verdict(Ok(f64::NAN), Ok(1.0)), Verdict::TooSlow);
    }

    #[test]
    fn one_slow_frame_fails_its_gate_though_the_mean_is_good() {
        let case = Case::from_text("one", "format = 1\n[timing]\nat_most = '2 ms'\nworst_frame = '1/60 s'").unwrap();
        for (worst, verdict) in [(0.016, Verdict::Pass), (0.017, Verdict::TooSlow)] {
            let timing = Timing { per_frame: 1e-3, worst, worst_frame: 7, frames: 60, ..Timing::default() };
            let rows = Gates::read(&case).unwrap().rows(&[Ok(timing)]);
            assert_eq!((rows[0].status, rows[1].measured, rows[1].line), (Status::Pass, worst, 4));
            assert_eq!(rows[1].sample.as_deref(), Some("frame 7 of 60"));
            assert_eq!(CaseResult { rows, ..CaseResult::default() }.verdict(), verdict);
        }
    }

    #[test]
    fn a_run_that_diverges_is_a_failure_of_physics() {
        assert_eq!(verdict(Err("diverged"), Ok(1.0)), Verdict::Fail);
        assert_eq!(verdict(Ok(1e-4), Err("diverged")), Verdict::Fail);
    }
}
