//! `mechanica merge`

use std::path::PathBuf;

use super::compare::Since;
use super::{Error, Outcome, conclude};
use crate::results::Results;
use crate::study::shard;

/// Join the reports of `validate --shard` into the report of one run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mechanica validate --shard 1/2 --out shards/1
  mechanica validate --shard 2/2 --out shards/2
  mechanica merge shards/1 shards/2

The exit code is the one that a single run would give. A missing shard is an error, never a smaller suite.")]
pub struct Arguments {
    /// Each shard's report folder, or its results.json
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
    #[command(flatten)]
    since: Since,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let parts = arguments.shards.iter().map(|path| Results::read(path).map(|results| (path.clone(), results)));
    let mut results = shard::merge(parts.collect::<Result<_, _>>()?).map_err(Error::Usage)?;
    results.changes = arguments.since.read()?.and_then(|release| release.changes_in(&results));
    conclude(&results, &arguments.out)
}
