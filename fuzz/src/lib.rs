//! The harness has no library, so its reader is compiled again here.

#[path = "../../crates/harness/src/case/mod.rs"]
pub mod case;
