//! `mechanica simulate`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::arguments::{LanguageArgument, ModelArguments};
use super::doubts::Doubts;
use super::plot::Plot;
use super::{Error, Outcome, note, note_error, selection, unless_closed, warn};
use crate::case::model::Model;
use crate::case::value::Exact;
use crate::case::{Case, limits};
use crate::mission::failure::{self, Account, Trial, Watch};
use crate::report::{replay_page, spreadsheet_text};
use crate::run::{self, Detail, Settings, Simulation, Solver};

/// Run one model and print its trace as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mechanica simulate cases/bracket.toml > trace.csv
  mechanica simulate cases/bracket.toml --solver classic --substeps 40 --every 6
  mechanica simulate cases/bracket.toml --accuracy 1e-4
  mechanica simulate cases/bracket.toml --set load=5kg
  mechanica simulate cases/bracket.toml --ledger --columns 'energy,ledger.*'
  mechanica simulate cases/bracket.toml --columns 'tip.y,*.force' --plot bracket.svg > trace.csv
  mechanica simulate cases/bracket.toml --replay bracket.html > trace.csv

If anything breaks, stalls, slips, tips or crashes, a failure report goes to standard error. So do warnings: of energy that
the time step lost, of accuracy that a cap on substeps cost, of a peak load that broke nothing, of a jam, of parts that start
inside each other, of a part that sinks through ground that it was built into, and of a breach of the laws of mechanics. The
exit code is 1 if the run diverges or does not settle.")]
pub struct Arguments {
    #[command(flatten)]
    model: ModelArguments,
    /// The solver to step with
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    solver: Solver,
    /// Solver steps per frame [default: the case's own]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=limits::SUBSTEPS as u64))]
    substeps: Option<usize>,
    /// Let the engine choose its substeps, for this error as a share of the motion [default: the case's own, if any]
    #[arg(long, value_name = "SHARE", conflicts_with = "substeps", value_parser = accuracy)]
    accuracy: Option<f64>,
    /// Keep every Nth frame, plus the first and last
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Add the ledger's columns: work, dissipated energy, the scheme's own error, and the solver's effort
    #[arg(long)]
    ledger: bool,
    /// Keep `t` and the columns that match, as in 'A.*,energy'; * is any characters, and ? is one
    #[arg(long, value_name = "PATTERNS", value_delimiter = ',')]
    columns: Vec<String>,
    /// Also write a page that replays the run beside the baseline's
    #[arg(long, value_name = "FILE.html", value_parser = page_name)]
    replay: Option<PathBuf>,
    /// Also chart the columns against time, with a chart for each unit
    #[arg(long, value_name = "FILE.svg", value_parser = picture_name)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArgument,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let (case, mut instance) = arguments.model.load()?;
    if arguments.accuracy.is_some() {
        if arguments.solver != Solver::Direct || instance.model.run.settle {
            return Err(Error::Usage("--accuracy needs the solver `direct`, and a run without `settle`".into()));
        }
        instance.model.run.accuracy = arguments.accuracy;
    }
    let settings = Settings { solver: arguments.solver, substeps: arguments.substeps };
    let columns = selection::columns(&instance.model, arguments.ledger, &arguments.columns)?;
    let mut plot = arguments.plot.as_ref().map(|_| Plot::new(&columns, instance.model.run.frames)).transpose()?;
    // A plot needs the whole run, even if the trace's reader has gone.
    let printed = |written| if arguments.plot.is_some() { unless_closed(written) } else { written };
    let mut simulation =
        Simulation::with_ledger(&instance.model, settings).map_err(|problem| case.source.locate(problem))?;
    // Before the trace, whose reader may close the pipe.
    if let Some(path) = &arguments.replay {
        let recording = run::record(&instance.model, settings, Detail::PAGE).map_err(|it| case.source.locate(it))?;
        let page = replay_page(case.title(), case.file.about.as_deref().unwrap_or_default(), &recording);
        write_page(path, &page)?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut header = csv::Writer::from_writer(Vec::new());
    header.write_record(columns.iter().map(|column| spreadsheet_text(&column.name))).map_err(io::Error::from)?;
    printed(out.write_all(&header.into_inner().map_err(|error| error.into_error())?))?;

    let (mut row, mut watch) = (Vec::new(), Watch::new(&instance.model, &simulation, None));
    let mut doubts = Doubts::new(&instance.model, settings);
    for frame in 0.. {
        doubts.observe(&simulation);
        // Read before stepping: only the next step can tell that this frame is the last good one.
        row.clear();
        row.extend(columns.iter().map(|column| simulation.read(column.reading)));
        plot.iter_mut().for_each(|plot| plot.add(&row));
        let last = !simulation.step();
        if last || frame % arguments.every == 0 {
            printed(write_row(&mut out, &row))?;
        }
        if last {
            break;
        }
        watch.observe(&simulation);
    }
    printed(out.flush())?;
    if let Some((path, plot)) = arguments.plot.as_ref().zip(plot) {
        write_page(path, &plot.svg(case.title()))?;
    }
    let account = Account::of(watch, &instance.model, &simulation);
    if let Some(first) = account.incidents.first() {
        let advice =
            failure::advise(Trial { model: &instance.model, settings, max_sag: None, audit: None }, first, &|_| true);
        note(failure::report(&instance.model, &account, &advice, arguments.language.lang).trim_end());
    }
    warn(&case, &doubts.warnings(&simulation));
    let Some(fault) = account.fault else { return Ok(Outcome::Holds) };
    note_error(format_args!("{}: {fault}", case.source.path));
    Ok(Outcome::Failed)
}

pub fn write_page(path: &Path, page: &str) -> Result<(), Error> {
    std::fs::write(path, page).map_err(|error| Error::Usage(format!("cannot write {}: {error}", path.display())))
}

/// Writes a page that replays a design of `case`, with no baseline beside it.
pub fn write_replay(case: &Case, model: &Model, title: &str, about: &str, path: &Path) -> Result<(), Error> {
    let recording = run::record(model, Settings::default(), Detail::PAGE);
    let mut recording = recording.map_err(|problem| case.source.locate(problem))?;
    recording.runs.truncate(1);
    write_page(path, &replay_page(title, about, &recording))
}

/// Insists on the extension, so that a slip of the hand cannot replace a case file.
pub fn page_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|extension| text.to_lowercase().ends_with(extension));
    if is_page { Ok(text.into()) } else { Err("a replay is a web page, so its name must end in .html") }
}

fn accuracy(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| limits::ACCURACY.contains(share)).ok_or("it must be a number from 1e-8 to 0.1")
}

fn picture_name(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".svg") { Ok(text.into()) } else { Err("a plot's name must end in .svg") }
}

fn write_row(out: &mut impl Write, row: &[f64]) -> io::Result<()> {
    for (index, &value) in row.iter().enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, Exact(value))?;
    }
    writeln!(out)
}
