//! `mechanica load-test`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::arguments::{Format, LanguageArgument, ModelArguments};
use super::simulate::{page_name, write_replay};
use super::{Error, Outcome, note_error, print_json, unless_closed};
use crate::mission::failure;
use crate::mission::load_test::{Kind, LoadTest, NEXT_LOAD, Peak, Weights};
use crate::mission::text::{Language, amount};
use crate::results::text::figure;
use crate::run::{Settings, Simulation};

/// Raise a load until the structure fails, and give the peak load, the own weight and their ratio
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mechanica load-test short-bridge.toml
  mechanica load-test cases/bracket.toml --node tip --kind crane --format json

The exit code is 1 if the structure cannot carry its own weight, or the run diverges.")]
pub struct Arguments {
    #[command(flatten)]
    model: ModelArguments,
    /// The node to hang the load from [default: the file's choice, or the most heavily loaded node]
    #[arg(long, value_name = "ID")]
    node: Option<String>,
    /// Sets the greatest load [default: the file's choice, or a bridge if the node is between supports]
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// Also write a page that replays the test
    #[arg(long, value_name = "FILE.html", value_parser = page_name)]
    replay: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    language: LanguageArgument,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let ((case, instance), language) = (arguments.model.load()?, arguments.language.lang);
    let locate = |problem| case.source.locate(problem);
    let test = LoadTest::read(&case, &instance, arguments.node.as_deref(), arguments.kind).map_err(locate)?;
    let weights = Weights::of(&Simulation::new(&test.bare, Settings::default()).map_err(locate)?, &test.bare);
    let peak = test.run(None).map_err(locate)?;
    if let Some(path) = &arguments.replay {
        write_replay(&case, &peak.model, case.title(), "", path)?;
    }
    if let (Some(fault), []) = (&peak.account.fault, &peak.account.incidents[..]) {
        note_error(format_args!("{}: {fault}", case.source.path));
        return Ok(Outcome::Failed);
    }
    unless_closed(match arguments.format {
        Format::Text => write!(anstream::stdout(), "{}", as_text(&test, &peak, weights, language)),
        Format::Json => print_json(&json!({
            "node": test.bare.nodes[test.node].id,
            "peak_load": peak.load,
            "capped": peak.account.is_clean(),
            "own_weight": weights.own,
            "members_weight": weights.members,
            "ratio": peak.load / weights.own,
            "failures": failure::as_json(&peak.account, language),
        })),
    })?;
    Ok(if peak.load > 0.0 { Outcome::Holds } else { Outcome::Failed })
}

fn as_text(test: &LoadTest, peak: &Peak, weights: Weights, language: Language) -> String {
    let (node, cap) = (&test.bare.nodes[test.node].id, amount(test.cap, "kg"));
    let heading = language.say("test.heading", &[("part", node), ("cap", &cap)]);
    let mut text = format!("{heading}\n{}", figures(peak, weights, language));
    if !peak.account.is_clean() {
        text += &format!("\n{}", failure::report(&test.bare, &peak.account, &test.advise(peak), language));
    }
    if !peak.account.is_clean() && peak.load > 0.0 {
        text += &format!("  {}\n", language.say("test.advice", &[("load", &amount(NEXT_LOAD * peak.load, "kg"))]));
    }
    text
}

/// The peak load, the own weight and their ratio, a line each.
pub fn figures(peak: &Peak, weights: Weights, language: Language) -> String {
    let key = match peak.load {
        _ if peak.account.is_clean() => "test.capped",
        0.0 => "test.fell",
        _ => "test.peak",
    };
    let [own, members] = [weights.own, weights.members].map(|mass| amount(mass, "g"));
    let mut lines = vec![
        language.say(key, &[("load", &amount(peak.load, "kg"))]),
        language.say("test.weight", &[("own", &own), ("members", &members)]),
    ];
    if weights.own > 0.0 {
        lines.push(language.say("test.ratio", &[("ratio", &figure(peak.load / weights.own))]));
    }
    lines.join("\n") + "\n"
}
