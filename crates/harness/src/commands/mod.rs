//! One file per command, each with its `Arguments` and `run`.
//!
//! A command writes its results with `writeln!(anstream::stdout(), ..)?`, never `println!`, which panics on a closed
//! pipe, and its progress with [`note`].

pub mod accuracy;
pub mod analyze;
mod arguments;
pub mod bench;
pub mod check;
pub mod compare;
pub mod completions;
mod contain;
pub mod converge;
mod doubts;
pub mod export;
pub mod fuzz;
pub mod init;
mod judge_case;
pub mod list;
pub mod load_test;
pub mod merge;
pub mod mission;
pub mod nearby;
mod on_trial;
pub mod peers;
mod plot;
pub mod schema;
pub mod scoreboard;
mod selection;
pub mod sensitivity;
pub mod simulate;
mod studies;
pub mod validate;
mod warnings;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::case::{Case, Located, Problem};
use crate::cli::Command;
use crate::report;
use crate::results::{ReadError, Results, Verdict};

/// How a command ended. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Holds = 0,
    /// A check failed, a run diverged or did not settle, a structure is unstable, or a mission was lost.
    Failed = 1,
    /// The command has already said what is wrong with its input.
    BadInput = 2,
    TooSlow = 3,
}

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] Located),
    #[error(transparent)]
    SavedReport(#[from] ReadError),
    #[error(transparent)]
    Report(#[from] report::WriteError),
    /// Any other fault, in words that name the path or argument.
    #[error("{0}")]
    Usage(String),
    /// Only for standard output. A file's error goes in `Usage`, with its path.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub fn run(command: Command) -> Result<Outcome, Error> {
    match command {
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Accuracy(arguments) => accuracy::run(&arguments),
        Command::Converge(arguments) => converge::run(&arguments),
        Command::Fuzz(arguments) => fuzz::run(&arguments),
        Command::Sensitivity(arguments) => sensitivity::run(&arguments),
        Command::Nearby(arguments) => nearby::run(&arguments),
        Command::Scoreboard(arguments) => scoreboard::run(&arguments),
        Command::Peers(arguments) => peers::run(&arguments),
        Command::Mission(arguments) => mission::run(&arguments),
        Command::LoadTest(arguments) => load_test::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        Command::Schema(_) => schema::run(),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}

/// Writes the report, prints the summary, and gives the verdict as an outcome.
pub fn conclude(results: &Results, folder: &Path) -> Result<Outcome, Error> {
    // The verdict is worth having even if the report cannot be written.
    let written = report::write(results, folder);
    let summary = report::summary(results, written.is_ok().then_some(folder));
    unless_closed(write!(anstream::stdout(), "{summary}"))?;
    written?;
    Ok(match results.verdict() {
        Verdict::Pass => Outcome::Holds,
        Verdict::TooSlow => Outcome::TooSlow,
        Verdict::Fail => Outcome::Failed,
        Verdict::BadInput => Outcome::BadInput,
    })
}

/// Prints a line on standard error. If that is closed there is nowhere to say so.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Prints an error that has no line of a file to show.
pub fn note_error(message: impl Display) {
    let red = anstyle::AnsiColor::BrightRed.on_default().bold();
    note(format_args!("{red}error{red:#}: {message}"));
}

pub fn warn(case: &Case, warnings: &[Problem]) {
    warnings.iter().for_each(|warning| note(case.source.warn(warning.clone()).styled));
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string_pretty(value)?)
}

/// Lets a closed pipe pass, so that a failure still gives its exit code when nobody reads the summary.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
