//! `mechanica list`

use std::io::Write;

use serde_json::json;

use super::arguments::{Format, SuiteArguments};
use super::{Error, Outcome, note, print_json};
use crate::results::text::printable;

/// List cases with their titles and tags
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mechanica list\n  mechanica list --tag statics --format json")]
pub struct Arguments {
    #[command(flatten)]
    suite: SuiteArguments,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let selection = arguments.suite.select()?;
    let cases: Vec<_> = selection
        .cases
        .iter()
        .filter_map(|(_, case)| case.as_ref().map_err(|error| note(&error.styled)).ok())
        .collect();
    if arguments.format == Format::Json {
        let entries = cases.iter().map(
            |case| json!({ "name": case.name, "path": case.source.path, "title": case.title(), "tags": case.tags() }),
        );
        print_json(&entries.collect::<Vec<_>>())?;
    } else {
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        let dim = anstyle::Style::new().dimmed();
        for case in &cases {
            let tags = if case.tags().is_empty() { String::new() } else { format!("  [{}]", case.tags().join(", ")) };
            let [name, title, tags] = [&case.name, case.title(), &tags].map(printable);
            writeln!(anstream::stdout(), "{name:width$}  {title}{dim}{tags}{dim:#}")?;
        }
    }
    Ok(if cases.len() == selection.cases.len() { Outcome::Holds } else { Outcome::BadInput })
}
