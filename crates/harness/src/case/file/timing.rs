//! The table of a timing case.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{Flag, Number};

/// A timing case is timed over its whole run, with its parameters at their defaults.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct TimingTable {
    /// The most time that a frame may take, on average (s).
    pub at_most: Option<Number>,
    /// The most time that any one frame may take, at its best over the runs (s).
    pub worst_frame: Option<Number>,
    /// How many times faster than `classic` the run must be.
    pub faster_than_classic: Option<Number>,
    /// Why those limits are what they are. By default, the case's `basis`.
    pub basis: Option<String>,
    /// Whether `classic` and `gauss-seidel` run beside each check; true by default.
    pub baselines: Option<Flag>,
}
