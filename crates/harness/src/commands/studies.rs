//! What `validate` and the commands of the studies share.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Error, Outcome, conclude, unless_closed};
use crate::report;
use crate::results::{Provenance, Results, Scope, Study};

#[derive(clap::Args)]
pub struct Jobs {
    /// The number of threads that run cases [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn start_threads(&self) -> Result<(), Error> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZeroUsize::get));
        threads.build_global().map_err(|error| Error::Usage(format!("cannot start the threads: {error}")))
    }
}

pub fn progress_bar(length: usize, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_message(message)
}

/// A command that runs one study and writes it as a report of its own.
pub struct Session<'a> {
    start: Instant,
    out: &'a Path,
}

impl<'a> Session<'a> {
    pub fn start(jobs: &Jobs, out: &'a Path) -> Result<Self, Error> {
        jobs.start_threads()?;
        report::check_folder(out)?;
        Ok(Self { start: Instant::now(), out })
    }

    pub fn conclude(self, suite: String, study: Study) -> Result<Outcome, Error> {
        for table in &study.tables {
            unless_closed(writeln!(anstream::stdout(), "{}", report::table_text(table)))?;
        }
        let results = Results {
            scope: Scope { suite, ..Scope::default() },
            provenance: Provenance::gather(self.start.elapsed().as_secs_f64()),
            studies: vec![study],
            ..Results::default()
        };
        conclude(&results, self.out)
    }
}
