//! A file with one line of JSON for each run's figures, so that runs can append to it and Git can merge it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::fingerprint;
use crate::case::Case;
use crate::results::Provenance;
use crate::stored;

/// Adding a field does not change the version; changing a field's meaning does.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub format: u32,
    pub date: String,
    pub commit: Option<String>,
    /// Whether the checkout differed from the commit.
    pub uncommitted: bool,
    pub machine: String,
    pub compiler: String,
    pub cases: BTreeMap<String, Figure>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    /// Microseconds per frame, if it timed any.
    pub us: f64,
    pub fingerprint: String,
}

pub struct History {
    path: PathBuf,
    /// Oldest first.
    pub entries: Vec<Entry>,
    ends_in_mid_line: bool,
}

impl History {
    /// A file that does not exist is an empty history. One that cannot be read is an error, and is never added to.
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = stored::read_if_present(path)?.unwrap_or_default();
        let text = text.trim_start_matches('\u{feff}');
        let entries = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).map(|(line, number)| {
            let located = |cause| format!("cannot read {}, line {number}: {cause}", path.display());
            let entry: Entry = stored::from_json(line, FORMAT, "a run's figures").map_err(located)?;
            match entry.cases.iter().find(|(_, figure)| figure.us <= 0.0) {
                Some((name, _)) => Err(located(format!("the time of {name} is not above zero"))),
                None => Ok(entry),
            }
        });
        let ends_in_mid_line = !text.is_empty() && !text.ends_with('\n');
        Ok(Self { path: path.to_owned(), entries: entries.collect::<Result<_, _>>()?, ends_in_mid_line })
    }

    /// Adds a run, given each case's seconds per frame.
    pub fn append(&mut self, run: &Provenance, times: &[(&Case, f64)]) -> Result<(), String> {
        if times.is_empty() {
            return Ok(());
        }
        let figure = |&(case, seconds): &(&Case, f64)| {
            (case.name.clone(), Figure { us: (seconds * 1e10).round() / 1e4, fingerprint: fingerprint(case) })
        };
        let entry = Entry {
            format: FORMAT,
            date: run.date.clone(),
            commit: run.commit.clone(),
            uncommitted: !run.uncommitted.is_empty(),
            machine: run.machine.clone(),
            compiler: run.compiler.clone(),
            cases: times.iter().map(figure).collect(),
        };
        let start = if std::mem::take(&mut self.ends_in_mid_line) { "\n" } else { "" };
        let write = || {
            stored::make_folder_for(&self.path)?;
            let line = format!("{start}{}\n", serde_json::to_string(&entry)?);
            // One write, so that the lines of two runs cannot mix.
            File::options().create(true).append(true).open(&self.path)?.write_all(line.as_bytes())
        };
        write().map_err(|error| format!("cannot write {}: {error}", self.path.display()))?;
        self.entries.push(entry);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_appended_and_a_newer_or_damaged_one_is_refused_by_number() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/history.jsonl");
        let case = Case::from_text("one", "format = 1").unwrap();
        let append = || History::read(&path)?.append(&Provenance::default(), &[(&case, 5e-5)]);
        append().unwrap();
        let line = std::fs::read_to_string(&path).unwrap();
        // As an editor may save it.
        std::fs::write(&path, format!("\u{feff}{}\r\n\r\n{}", line.trim(), line.trim())).unwrap();
        append().unwrap();
        let times: Vec<_> = History::read(&path).unwrap().entries.iter().map(|entry| entry.cases["one"].us).collect();
        assert_eq!(times, [50.0; 3]);
        std::fs::write(&path, "\u{feff}\r\n").unwrap();
        assert!(History::read(&path).unwrap().entries.is_empty());

        let zero = line.replace("50.0", "0");
        for (bad, words) in [("{\"format\": 2}", "newer mechanica"), (&line[..30], "not a run's"), (&zero, "zero")] {
            std::fs::write(&path, format!("{line}{bad}")).unwrap();
            let message = append().unwrap_err();
            assert!(message.contains("line 2") && message.contains(words), "{message}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), format!("{line}{bad}"));
        }
    }
}
