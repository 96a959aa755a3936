//! The files that users keep from one release to the next: each has a version, and is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::case::Problem;

/// The version is read alone, since the rest of a newer file may not parse.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

pub fn check_format(format: u32, newest: u32) -> Result<(), String> {
    match format > newest {
        true => Err(format!("it has format {format}, and this program reads up to {newest}; use a newer mechanica")),
        false => Ok(()),
    }
}

/// `what` completes "it is not …".
pub fn from_json<T: DeserializeOwned>(text: &str, newest: u32, what: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    let malformed = |error| format!("it is not {what}: {error}");
    let Header { format } = serde_json::from_str(text).map_err(malformed)?;
    check_format(format, newest)?;
    serde_json::from_str(text).map_err(malformed)
}

pub fn from_toml<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, Problem> {
    let malformed =
        |error: toml::de::Error| Problem { span: error.span().map(Into::into), ..Problem::new(error.message()) };
    let Header { format } = toml::from_str(text).map_err(malformed)?;
    check_format(format, newest).map_err(Problem::new)?;
    toml::from_str(text).map_err(malformed)
}

/// The file's text, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<String>, String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}

pub fn make_folder_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Replaces the file whole, or leaves it as it was. A link stays a link, and the permissions stay too.
pub fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    make_folder_for(&path)?;
    // A plain file has the usual permissions, where a temporary one is private.
    let mut file = tempfile::Builder::new().make_in(path.with_file_name("."), |it| File::create_new(it))?;
    file.write_all(contents.as_bytes())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file.persist(&path).map(drop)?)
}
