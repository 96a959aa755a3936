//! The command line. Each command's own arguments are beside its code, in `commands/`.

use clap::{Parser, Subcommand};

use crate::commands;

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
    Export(commands::export::Arguments),
    Bench(commands::bench::Arguments),
    Converge(commands::converge::Arguments),
    Accuracy(commands::accuracy::Arguments),
    Fuzz(commands::fuzz::Arguments),
    Sensitivity(commands::sensitivity::Arguments),
    Nearby(commands::nearby::Arguments),
    Scoreboard(commands::scoreboard::Arguments),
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
