//! `mechanica init`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Error, Outcome, note, unless_closed};

const FILES: [(&str, &str); 2] = [
    ("cases/bracket.toml", include_str!("starter/bracket.toml")),
    (".github/workflows/mechanica.yml", include_str!("starter/workflow.yml")),
];

/// Write a commented starter case and a CI workflow for your own models
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  mechanica init && mechanica validate

A file that exists is left as it is.")]
pub struct Arguments {
    /// The project's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    for (name, text) in FILES {
        let path = arguments.folder.join(name);
        let created =
            create(&path, text).map_err(|error| Error::Usage(format!("cannot write {}: {error}", path.display())))?;
        let said = if created { "wrote" } else { "kept the existing" };
        unless_closed(writeln!(io::stdout(), "{said} {}", path.display()))?;
    }
    note("Next, run `mechanica validate` in that folder.");
    Ok(Outcome::Holds)
}

/// Writes a new file, and returns false instead if there is one.
pub fn create(path: &Path, text: &str) -> io::Result<bool> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    match fs::File::create_new(path) {
        Ok(mut file) => {
            // A part of a file would be kept by the next run.
            file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))?;
            Ok(true)
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
