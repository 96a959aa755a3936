//! This build's time per frame.

use serde_json::json;

use super::findings::{Findings, joined};
use super::{Arguments, spinner};
use crate::case::Case;
use crate::commands::Error;
use crate::results::Provenance;
use crate::results::text::{digits, figure};
use crate::run::{Settings, Solver};
use crate::timing::history::History;
use crate::timing::program::Figures;
use crate::timing::{Timer, take_turns};

const TITLE: &str = "Microseconds per frame, and work per substep";
const HEADER: [&str; 8] = ["case", "mean", "min", "median", "p99", "solves", "factorisations", "state hash"];

pub fn run(arguments: &Arguments, cases: &[Case]) -> Result<Findings, Error> {
    let history = arguments.history.as_deref().map(History::read).transpose().map_err(Error::Usage)?;
    let solvers: &[_] = if arguments.classic { &[Solver::Direct, Solver::Classic] } else { &[Solver::Direct] };
    let instances = cases.iter().map(|case| case.instantiate(&[]).map_err(|problem| case.source.locate(problem)));
    let instances = instances.collect::<Result<Vec<_>, _>>()?;
    let mut timers = Vec::new();
    for (case, instance) in cases.iter().zip(&instances) {
        for &solver in solvers {
            let timer = Timer::new(&instance.model, Settings { solver, substeps: None });
            timers.push(timer.map_err(|problem| case.source.locate(problem))?);
        }
    }
    let progress = spinner("timing");
    take_turns(&mut timers, arguments.seconds.unwrap_or(1.0), || progress.tick());
    drop(progress);

    let beside: &[_] = if arguments.classic { &["classic", "times faster"] } else { &[] };
    let mut findings = Findings::new(TITLE, &[&HEADER, beside, &["worst"]].concat());
    let timings: Vec<_> = timers.into_iter().map(Timer::finish).collect();
    let mut times = Vec::new();
    for (case, timings) in cases.iter().zip(timings.chunks(solvers.len())) {
        let timing = match &timings[0] {
            Ok(timing) => timing,
            Err(fault) => {
                findings.fail(format!("{}: {fault}", case.name));
                continue;
            }
        };
        times.push((case, timing.per_frame));
        let figures = Figures::new(&case.name, timing);
        let (mut row, mut more) = (row(&figures), json!({}));
        match timings.get(1).map(|classic| classic.as_ref().map(|it| Figures::new(&case.name, it).value)) {
            Some(Ok(classic)) => {
                row.extend([figure(classic), digits(classic / figures.value, 3)]);
                more = json!({ "classic": classic });
            }
            Some(Err(fault)) => {
                row.extend(["none".into(), "none".into()]);
                findings.warn(format!("{}: classic has no time: {fault}", case.name));
            }
            None => {}
        }
        row.push(figure(figures.worst));
        findings.add(row, joined(figures, more), None);
    }
    let run = Provenance::gather(0.0);
    findings.conclusion =
        format!("The mean is over the fastest run. {}; {}; {}.", run.machine, run.compiler, run.profile);
    match history {
        Some(_) if cfg!(debug_assertions) => findings.warn("a debug build's times are not added to the history".into()),
        Some(mut history) => history.append(&run, &times).map_err(Error::Usage)?,
        None => {}
    }
    Ok(findings)
}

fn row(it: &Figures) -> Vec<String> {
    let numbers = [it.value, it.min, it.median, it.p99, it.solves_per_substep, it.factorisations_per_substep];
    [it.name.clone()].into_iter().chain(numbers.map(figure)).chain([it.state_hash.clone()]).collect()
}
