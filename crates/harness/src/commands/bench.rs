//! `mechanica bench`

use std::io::Write;

use super::{Error, Outcome, note_error, print_json};
use crate::cli::{Format, SuiteArguments};
use crate::report::{figure, table_text};
use crate::results::Table;
use crate::run::Settings;
use crate::timing::{Timer, Timing, is_timing_case, take_turns};

/// Time the timing cases
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    suite: SuiteArguments,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The time to spend on each case; it always runs once
    #[arg(long, value_name = "S", default_value_t = 1.0)]
    seconds: f64,
    /// Also time the cases that are marked as long
    #[arg(long)]
    full: bool,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let mut cases = arguments.suite.select()?.cases.into_iter().map(|it| it.1).collect::<Result<Vec<_>, _>>()?;
    cases.retain(|case| is_timing_case(case) && (arguments.full || !case.file.long));
    let models = cases.iter().map(|case| case.instantiate(&[]).map_err(|problem| case.source.locate(problem)));
    let models = models.collect::<Result<Vec<_>, _>>()?;
    let timers = cases
        .iter()
        .zip(&models)
        .map(|(case, it)| Timer::new(&it.model, Settings::default()).map_err(|problem| case.source.locate(problem)));
    let mut timers = timers.collect::<Result<Vec<_>, _>>()?;
    take_turns(&mut timers, arguments.seconds);
    let (mut timed, mut outcome): (Vec<(&str, Timing)>, _) = (Vec::new(), Outcome::Holds);
    for (case, timer) in cases.iter().zip(timers) {
        match timer.finish() {
            Ok(timing) => timed.push((&case.name, timing)),
            Err(fault) => {
                note_error(format!("{}: {fault}", case.name));
                outcome = Outcome::Failed;
            }
        }
    }
    if arguments.format == Format::Json {
        let entry =
            |(name, it): &(&str, Timing)| serde_json::json!({"name": name, "unit": "us", "value": it.per_frame * 1e6});
        print_json(&timed.iter().map(entry).collect::<Vec<_>>())?;
        return Ok(outcome);
    }
    let header = ["case", "mean", "floor", "min", "median", "p99", "solves", "factorisations", "runs", "state hash"];
    let rows = timed.iter().map(|(name, it)| {
        let times = [it.per_frame, it.floor, it.minimum, it.median, it.p99].map(|time| figure(time * 1e6));
        let work = [it.work.solves, it.work.factorisations].map(|count| figure(count as f64 / it.work.substeps as f64));
        let runs = format!("{} × {}", it.runs, it.frames);
        [&[name.to_string()][..], &times, &work, &[runs, format!("{:016x}", it.state_hash)]].concat()
    });
    write!(anstream::stdout(), "{}", table_text(&Table::new("Microseconds per frame", &header, rows)))?;
    Ok(outcome)
}
