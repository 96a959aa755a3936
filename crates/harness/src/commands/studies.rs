//! What `validate` and the commands of the studies share.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::arguments::SuiteArguments;
use super::nearby::{DRAWS, SEED};
use super::on_trial::OnTrial;
use super::{Error, Outcome, conclude, contain, unless_closed};
use crate::case::{Case, Located, Selection};
use crate::report;
use crate::results::{Provenance, Results, Scope, Skipped, Status, Study};
use crate::study::converge::{self, Refinement, SMOOTH};
use crate::study::{accuracy, fuzz, nearby, sensitivity};

/// The number of random models of each temper in a full run.
const RANDOM_MODELS: usize = 10_000;
/// How many of those numbers also have a model that is compared with the general reference, and one whose parts touch.
const COMPARED_MODELS: usize = 1_500;
/// The random machines that are asked for each accuracy.
const MACHINES: usize = 200;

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
    ProgressBar::new(length as u64).with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}

pub fn needs_full(name: &str) -> Skipped {
    Skipped { case: name.into(), check: None, reason: Skipped::NEEDS_FULL.into() }
}

/// Adds the studies to a full run of `validate`, or lists them as skipped. All but convergence
/// speak of the engine and its own gates, so they go only with the whole of its own suite.
pub fn add_all(
    suite: &SuiteArguments,
    out: &Path,
    results: &mut Results,
    other: Option<&OnTrial>,
) -> Result<(), Error> {
    // The studies need every case, of which a shard has judged only some. One that is faulty has been reported.
    let selection = suite.select()?;
    let cases = Vec::from_iter(selection.cases.iter().filter_map(|(_, case)| case.as_ref().ok()));
    let smooth = Vec::from_iter(cases.iter().copied().filter(|case| case.has_tag(SMOOTH)));
    let scope = &mut results.scope;
    let is_whole = scope.must_cover_features && scope.filters.is_empty();
    let seed = fuzz::seed_of(env!("CARGO_PKG_VERSION"));
    let batch =
        fuzz::Batch { seed, indices: 0..RANDOM_MODELS, tempers: fuzz::Temper::ALL, most_compared: COMPARED_MODELS };
    let refinement = Refinement { levels: super::converge::LEVELS.into(), ..Refinement::of(other.is_some()) };
    let studies: [(_, _, &dyn Fn() -> Result<Study, Located>); _] = [
        (fuzz::ID, is_whole, &|| Ok(super::fuzz::study(&batch, out, None).0)),
        (sensitivity::ID, is_whole, &|| super::sensitivity::study(&cases, &sensitivity::quantities(), true)),
        (converge::ID, !smooth.is_empty(), &|| Ok(super::converge::study(&smooth, refinement, other)?.0)),
        (nearby::ID, is_whole, &|| super::nearby::study(suite, &cases, SEED, 0..DRAWS as usize, true, out)),
        (accuracy::ID, is_whole, &|| {
            let has_tag = |case: &&Case| super::accuracy::TAGS.iter().any(|tag| case.has_tag(tag));
            let study = super::accuracy::study(&Vec::from_iter(cases.iter().copied().filter(has_tag)), seed, MACHINES)?;
            Ok(Study { command: format!("mechanica accuracy --machines {MACHINES} --seed {seed}"), ..study })
        }),
    ];
    for (place, (id, applies, run)) in studies.into_iter().enumerate() {
        let is_ours = scope.shard.is_none_or(|shard| place % shard.count + 1 == shard.index);
        if applies && !scope.full {
            scope.skipped.push(needs_full(id));
        } else if applies && is_ours {
            let failed = |summary| Study { id: id.into(), title: id.into(), summary, ..Study::default() };
            let ran = contain::panic(run).and_then(|ran| ran.map_err(|error| error.to_string()));
            let mut study = ran.unwrap_or_else(failed);
            if study.command.is_empty() {
                let paths = suite.paths.iter().map(|path| path.display().to_string());
                let tag = ["--tag", SMOOTH].into_iter().filter(|_| id == converge::ID).map(String::from);
                study.command =
                    command([id.into()].into_iter().chain(paths).chain(tag)) + other.map_or("", |other| &other.flags);
            }
            // With no table, it found no case that the other engine supports.
            results
                .studies
                .extend(Some(study).filter(|it| other.is_none() || it.status != Status::Info || !it.tables.is_empty()));
        }
    }
    Ok(())
}

pub fn command(words: impl Iterator<Item = String>) -> String {
    let words = Vec::from_iter(words);
    format!("mechanica {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

/// The command that is running.
pub fn repeat() -> String {
    command(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()))
}

/// The selected cases, or the first that cannot be read.
pub fn readable(selection: &Selection) -> Result<Vec<&Case>, Located> {
    selection.cases.iter().map(|(_, case)| case.as_ref().map_err(Located::clone)).collect()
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

    /// Another engine may have supported nothing, and then there is no study.
    pub fn conclude(self, scope: Scope, study: impl Into<Option<Study>>) -> Result<Outcome, Error> {
        let study = study.into();
        for table in
            study.iter().flat_map(|study| &study.tables).filter(|table| table.title != sensitivity::EVERY_CHECK)
        {
            unless_closed(writeln!(anstream::stdout(), "{}", report::table_text(table)))?;
        }
        let results = Results {
            scope,
            provenance: Provenance::gather(self.start.elapsed().as_secs_f64()),
            studies: study.into_iter().collect(),
            ..Results::default()
        };
        conclude(&results, self.out)
    }
}
