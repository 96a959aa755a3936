//! What was run, and where.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The program's version.
    pub version: String,
    /// The checkout that the run was started in, if any.
    pub commit: Option<String>,
    /// The files that differ from that commit, reports aside.
    pub uncommitted: Vec<String>,
    pub compiler: String,
    /// `release` or `debug`.
    pub profile: String,
    /// The processor, the cores and the system; never a host name.
    pub machine: String,
    /// UTC, in RFC 3339.
    pub date: String,
    /// The run's wall time.
    pub seconds: f64,
}
