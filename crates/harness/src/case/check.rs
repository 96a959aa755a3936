//! The `[[checks]]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{At, Name, Number};

/// A measure, what it should be, and how close it must come.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckTable {
    pub name: At<String>,
    pub measure: Name,
    pub expect: Number,
    pub tolerance: Number,
}
