//! `mechanica converge`

use std::path::PathBuf;

use super::arguments::SuiteArguments;
use super::on_trial::{EngineArguments, OnTrial};
use super::studies::{Jobs, Session, progress_bar, readable, repeat};
use super::{Error, Outcome};
use crate::case::{Case, Located};
use crate::judge::Engine;
use crate::laws::Audit;
use crate::results::{Scope, Skipped, Study};
use crate::study::converge::{self, Refinement, SMOOTH};

const EXAMPLES: &str = "\
Examples:
  mechanica converge
  mechanica converge cases/motion/pendulum.toml --from 5 --levels 6
  mechanica converge --engine 'python3 adapter.py'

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
    #[command(flatten)]
    engine: EngineArguments,
    /// The order of that engine's method, which a smooth case must show to within 0.2 [default: 1]
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u8).range(1..=8), requires = "engine")]
    order: Option<u8>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let session = Session::start(&arguments.jobs, &arguments.out)?;
    let suite = arguments.suite.or_tagged(&[SMOOTH]);
    let selection = suite.select()?;
    let other = arguments.engine.start(None, None)?;
    let usual = Refinement::of(other.is_some());
    let (from, order) = (arguments.from.map(usize::from), arguments.order.unwrap_or(usual.order));
    let refinement = Refinement { from, levels: arguments.levels.into(), order, ..usual };
    let cases = readable(&selection)?;
    let (study, skipped) = study(&cases, refinement, other.as_ref())?;
    let study = (skipped.len() < cases.len()).then(|| Study { command: repeat(), ..study });
    let mut scope = Scope { engine: other.map(|other| other.peer()).transpose()?, ..suite.scope(&selection) };
    scope.skipped.extend(skipped);
    scope.must_cover_features &= scope.engine.is_none();
    session.conclude(scope, study)
}

/// The study, and the cases that the `other` engine does not support.
pub fn study(
    cases: &[&Case],
    refinement: Refinement,
    other: Option<&OnTrial>,
) -> Result<(Study, Vec<Skipped>), Located> {
    let (bar, audit) = (progress_bar(cases.len(), converge::ID), Audit::default());
    let engine: &Engine = &|model, settings, keep| match other {
        Some(other) => other.program.runner().run(model, settings, keep),
        None => audit.run(model, settings, keep),
    };
    let (mut study, skipped) = converge::study(cases, refinement, engine, &|| bar.inc(1))?;
    other.iter().flat_map(|other| other.peer()).for_each(|peer| peer.sign_study(&mut study));
    Ok((study.with_laws(audit.tally(), audit.earliest()), skipped))
}
