//! Work that spans many runs or many reports.

pub mod compare;
pub mod converge;
pub mod fuzz;
pub mod sensitivity;
pub mod shard;
