//! `mechanica completions`

use std::io::Write;

use clap::CommandFactory;

use super::{Error, Outcome};
use crate::cli::Cli;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mechanica completions bash > ~/.local/share/bash-completion/completions/mechanica")]
pub struct Arguments {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    // clap_complete panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "mechanica", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Outcome::Holds)
}
