//! The arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Error;
use crate::case::{Case, Filter, Found, Instance, Selection, Suite};
use crate::mission::text::Language;
use crate::results::{Scope, Skipped};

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
    /// The same, or the cases with any of these tags if it picks none out.
    pub fn or_tagged(&self, tags: &[&str]) -> Self {
        let is_open = self.paths.is_empty() && self.names.is_empty() && self.tags.is_empty();
        let tags = if is_open { tags.iter().map(|&tag| tag.into()).collect() } else { self.tags.clone() };
        Self { tags, ..self.clone() }
    }

    pub fn select(&self) -> Result<Selection, Error> {
        let filter = Filter { names: self.names.clone(), tags: self.tags.clone(), skip_tags: self.skip_tags.clone() };
        Suite::find(&self.paths).and_then(|suite| suite.select(&filter)).map_err(Error::Usage)
    }

    /// What a verdict on `selection` speaks of.
    pub fn scope(&self, selection: &Selection) -> Scope {
        let typed = [("--case", &self.names), ("--tag", &self.tags), ("--skip-tag", &self.skip_tags)];
        let filters = typed.iter().flat_map(|(flag, words)| words.iter().map(move |word| format!("{flag} {word}")));
        let found = selection.cases.iter().map(|(found, _)| &found.name).chain(&selection.left_out);
        let skip = |case: &String| Skipped { case: case.clone(), check: None, reason: Skipped::FILTERED_OUT.into() };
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
        super::warn(&case, &instance.warnings);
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
