//! Time per frame, and how it changes from build to build.
//!
//! `measure` times cases in this process, and `gates` turns that into the rows of `validate`.

mod clock;
mod gates;
mod measure;
mod statistics;

pub use gates::{Gates, gate_all};
pub use measure::{Timer, Timing, is_timing_case, take_turns};
