//! `mechanica accuracy`

use std::path::PathBuf;

use super::arguments::SuiteArguments;
use super::studies::{Jobs, Session, progress_bar, readable, repeat};
use super::{Error, Outcome};
use crate::case::{Case, Located};
use crate::results::Study;
use crate::study::converge::SMOOTH;
use crate::study::{accuracy, fuzz};

const EXAMPLES: &str = "\
Examples:
  mechanica accuracy cases/motion/pendulum.toml
  mechanica accuracy --machines 200 --seed 7

With no path, name or tag, it takes the cases tagged `smooth` or `sudden`.";

pub const TAGS: [&str; 2] = [SMOOTH, accuracy::SUDDEN];

/// Ask for accuracies from 1e-2 to 1e-6, and check the error against the general reference and the cost against fixed steps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    suite: SuiteArguments,
    /// Also try this many of the random machines of `fuzz --compared`
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=10_000))]
    machines: u32,
    /// Picks the machines
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "reports/accuracy")]
    out: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let session = Session::start(&arguments.jobs, &arguments.out)?;
    let suite = arguments.suite.or_tagged(&TAGS);
    let selection = suite.select()?;
    let study = study(&readable(&selection)?, arguments.seed, arguments.machines as usize)?;
    session.conclude(suite.scope(&selection), Study { command: repeat(), ..study })
}

pub fn study(cases: &[&Case], seed: u64, machines: usize) -> Result<Study, Located> {
    let machines = (0..machines).map(|index| fuzz::machine(seed, index)).collect::<Result<Vec<_>, _>>()?;
    let cases = Vec::from_iter(cases.iter().copied().chain(&machines));
    let bar = progress_bar(cases.len(), accuracy::ID);
    accuracy::study(&cases, &|| bar.inc(1))
}
