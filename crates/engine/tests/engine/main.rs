//! The engine through its public API. Expected values come from closed forms and conservation laws.

mod accuracy;
mod allocation;
mod batch;
mod beams;
mod bodies;
mod contact;
mod control;
mod determinism;
mod drivetrain;
mod invariance;
mod layers;
mod ledger;
mod library;
mod machines;
mod refusals;
mod ropes;
mod rough_ground;
mod same_bits;
mod scenes;
mod settling;
mod structures;
mod terrain;
