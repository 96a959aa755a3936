//! Work that spans many runs or many reports.

pub mod compare;
pub mod fuzz;
pub mod shard;
