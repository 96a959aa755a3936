//! A section of the report that is not a case: convergence, random models, sensitivity, timing history, missions.

use serde::{Deserialize, Serialize};

use super::{Breach, Chart, Recording, Status, Tally};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    /// Unique in a run, such as `converge`. It names the section's link and its files.
    pub id: String,
    pub title: String,
    pub status: Status,
    /// Whether a failure is only one of speed.
    pub timing: bool,
    /// The finding in one sentence, shown beside the verdict and in the terminal.
    pub summary: String,
    /// The method. Blank lines part paragraphs.
    pub about: String,
    /// The command that repeats the study.
    pub command: String,
    /// Its runs of `direct`.
    #[serde(skip_serializing_if = "Tally::is_empty")]
    pub laws: Tally,
    pub tables: Vec<Table>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub charts: Vec<Chart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<Recording>,
}

impl Study {
    /// The study with the count of its runs. A breach in any of them fails it.
    pub fn with_laws(self, laws: Tally, breach: Option<Breach>) -> Self {
        let Some(breach) = breach else { return Self { laws, ..self } };
        Self { laws, status: Status::Fail, summary: format!("{} In a run, {breach}.", self.summary), ..self }
    }
}

/// Plain text. A cell that reads `pass` or `fail` is coloured, one that is a case's name links to the case, and a
/// long table folds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        Self { title: title.to_owned(), header, rows: rows.into_iter().collect() }
    }
}
