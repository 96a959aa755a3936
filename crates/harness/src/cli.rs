//! The command line. Each command's own arguments are beside its code, in `commands/`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::case::{Case, Filter, Found, Instance, Selection, Suite};
use crate::commands::{self, Error};
use crate::mission::text::Language;
use crate::results::{Scope, Skipped};

const AFTER_HELP: &str = "\
Examples:
  mechanica                                 Validate ./cases, or the built-in suite, and write the report
  mechanica init                            Write a starter case and a CI workflow
  mechanica simulate cases/bracket.toml     Print a model's trace as CSV
  mechanica analyze cases/bracket.toml      Find the weakest member
  mechanica mission list                    Choose a design to finish

Exit codes:
  0  Everything asked for holds
  1  A check failed, a run diverged or did not settle, a structure is unstable, or a mission was lost
  2  Bad usage or input
  3  Only a timing gate failed";

/// Runs 2D structures and machines, and proves the engine right and fast. With no command, it runs `validate`.
#[derive(Parser)]
#[command(name = "mechanica", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Validate(commands::validate::Arguments),
    Simulate(commands::simulate::Arguments),
    Analyze(commands::analyze::Arguments),
    Bench(commands::bench::Arguments),
    Converge(commands::converge::Arguments),
    Fuzz(commands::fuzz::Arguments),
    Sensitivity(commands::sensitivity::Arguments),
    #[cfg(feature = "peers")]
    Peers(commands::peers::Arguments),
    Mission(commands::mission::Arguments),
    LoadTest(commands::load_test::Arguments),
    Compare(commands::compare::Arguments),
    Merge(commands::merge::Arguments),
    Check(commands::check::Arguments),
    List(commands::list::Arguments),
    Init(commands::init::Arguments),
    Schema(commands::schema::Arguments),
    Completions(commands::completions::Arguments),
}

impl Cli {
    pub fn from_environment() -> Self {
        let mut arguments: Vec<_> = std::env::args_os().collect();
        // Flags with no command are `validate`'s, as in `mechanica --no-timing`.
        let is_its_flag = |word: &str| word.starts_with("--") && word != "--help" && word != "--version";
        if arguments.get(1).is_none_or(|first| first.to_str().is_some_and(is_its_flag)) {
            arguments.insert(1, "validate".into());
        }
        Self::parse_from(arguments)
    }
}

/// The arguments of a command that takes many cases.
#[derive(Args, Clone, Debug, Default)]
pub struct SuiteArguments {
    /// Case files or folders [default: ./cases, or the built-in suite where there is none]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Keep only the case of this name, or else those with this in their names (repeatable)
    #[arg(long = "case", value_name = "NAME")]
    pub names: Vec<String>,
    /// Keep only the cases with this tag (repeatable)
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
    /// Leave out the cases with this tag (repeatable)
    #[arg(long = "skip-tag", value_name = "TAG")]
    pub skip_tags: Vec<String>,
}

impl SuiteArguments {
    pub fn select(&self) -> Result<Selection, Error> {
        let filter = Filter { names: self.names.clone(), tags: self.tags.clone(), skip_tags: self.skip_tags.clone() };
        Suite::find(&self.paths).and_then(|suite| suite.select(&filter)).map_err(Error::Usage)
    }

    /// What a verdict on `selection` speaks of.
    pub fn scope(&self, selection: &Selection) -> Scope {
        let typed = [("--case", &self.names), ("--tag", &self.tags), ("--skip-tag", &self.skip_tags)];
        let filters = typed.iter().flat_map(|(flag, words)| words.iter().map(move |word| format!("{flag} {word}")));
        let found = selection.cases.iter().map(|(found, _)| &found.name).chain(&selection.left_out);
        let skip = |case: &String| Skipped { case: case.clone(), check: None, reason: "filtered out".into() };
        Scope {
            suite: selection.label.clone(),
            filters: filters.collect(),
            must_cover_features: is_own_suite(&found.collect::<Vec<_>>()),
            skipped: selection.left_out.iter().map(skip).collect(),
            ..Scope::default()
        }
    }
}

/// Whether these are the engine's own cases, built in or on disk. A user's cases need not cover its features. Most
/// of the names is enough, so that deleting a case cannot turn the rule off.
fn is_own_suite(names: &[&String]) -> bool {
    let own = Suite::built_in().files;
    2 * own.iter().filter(|file| names.contains(&&file.name)).count() > own.len()
}

/// The arguments of a command that takes one model.
#[derive(Args, Debug)]
pub struct ModelArguments {
    /// A case file, or the name of a case as `list` shows it
    pub file: PathBuf,
    /// Give a parameter another value, as in --set length=20cm (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
}

impl ModelArguments {
    /// Reads and checks the model, and prints its warnings.
    pub fn load(&self) -> Result<(Case, Instance), Error> {
        let case = Found::one(&self.file).load()?;
        let instance = case.point_from(&self.settings).and_then(|point| case.instantiate(&point));
        let instance = instance.map_err(|problem| case.source.locate(problem))?;
        commands::warn(&case, &instance.warnings);
        Ok((case, instance))
    }
}

#[derive(Args, Debug)]
pub struct LanguageArgument {
    /// The language of briefs and reports
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    pub lang: Language,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a parameter's name, `=`, and its value")?;
    Ok((name.trim().into(), value.trim().into()))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}
