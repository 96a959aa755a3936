//! What the baseline and the history share: a version, and a way to tell that a case has changed.

use std::io::ErrorKind;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::case::Case;

/// The version of both files. Adding a field does not change it; changing a field's meaning does.
pub const FORMAT: u32 = 1;

/// The file's text, or `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>, String> {
    match std::fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').to_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}

pub fn make_folder_for(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}

pub fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, String> {
    // The version is read alone, since the rest of a newer file may not parse.
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let malformed = |error| format!("it is not {what}: {error}");
    let Header { format } = serde_json::from_str(text).map_err(malformed)?;
    if format > FORMAT {
        return Err(format!("it has format {format}, and this program reads up to {FORMAT}; use a newer mechanica"));
    }
    serde_json::from_str(text).map_err(malformed)
}

/// A hash of all in a case that bears on its timed run. Words, layout, checks and gates may change freely.
pub fn fingerprint(case: &Case) -> String {
    const UNTIMED: [&str; 7] = ["title", "about", "tags", "long", "sweep", "checks", "timing"];
    let mut table: serde_json::Map<_, _> = toml::from_str(&case.source.text).unwrap_or_default();
    table.retain(|key, _| !UNTIMED.contains(&key.as_str()));
    table.sort_keys();
    // FNV-1a, since the standard library's hashes may change between releases.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", serde_json::Value::Object(table).to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fingerprint_follows_the_model_and_not_the_words() {
        let of = |text: &str| fingerprint(&Case::from_text("case", text).unwrap());
        let text = "format = 1\ntitle = 'One'\n[run]\nduration = 1\n[nodes]\nA = { at = [0, 0], mass = 1 }\n";
        let reworded = text.replace("One'", "Two' # A note.").replace('\n', "\r\n") + "[timing]\nat_most = 1";
        assert_eq!(of(text), of(&reworded));
        assert_ne!(of(text), of(&text.replace("mass = 1", "mass = 2")));
        assert_ne!(of(text), of(&text.replace("duration = 1", "duration = 1\nsubsteps = 2")));
    }
}
