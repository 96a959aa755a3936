//! `mechanica converge`

use std::path::PathBuf;

use super::arguments::SuiteArguments;
use super::studies::{Jobs, Session, progress_bar, readable, repeat};
use super::{Error, Outcome};
use crate::case::{Case, Located};
use crate::laws::Audit;
use crate::results::Study;
use crate::study::converge::{self, Refinement, SMOOTH};

const EXAMPLES: &str = "\
Examples:
  mechanica converge
  mechanica converge cases/motion/pendulum.toml --from 5 --levels 6

With no path, name or tag, it takes the cases tagged `smooth`. Only those are gated.";

pub const LEVELS: u8 = 4;

/// Refine the substeps, and report the observed order, the Richardson estimate and the grid convergence index
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    suite: SuiteArguments,
    /// The substeps of the coarsest run [default: the case's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    from: Option<u16>,
    /// The number of runs, each with twice the substeps of the last
    #[arg(long, value_name = "N", default_value_t = LEVELS, value_parser = clap::value_parser!(u8).range(4..=12))]
    levels: u8,
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "reports/converge")]
    out: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let session = Session::start(&arguments.jobs, &arguments.out)?;
    let SuiteArguments { paths, names, tags, .. } = &arguments.suite;
    let mut suite = arguments.suite.clone();
    if paths.is_empty() && names.is_empty() && tags.is_empty() {
        suite.tags.push(SMOOTH.into());
    }
    let selection = suite.select()?;
    let refinement = Refinement { from: arguments.from.map(usize::from), levels: arguments.levels.into() };
    let study = study(&readable(&selection)?, refinement)?;
    session.conclude(suite.scope(&selection), Study { command: repeat(), ..study })
}

pub fn study(cases: &[&Case], refinement: Refinement) -> Result<Study, Located> {
    let bar = progress_bar(cases.len(), converge::ID);
    let audit = Audit::default();
    let study =
        converge::study(cases, refinement, &|model, settings, keep| audit.run(model, settings, keep), &|| bar.inc(1))?;
    Ok(study.with_laws(audit.tally(), audit.earliest()))
}
