//! The program, tested through its command line.

mod accuracy;
mod analyze;
mod analyze_frames;
mod analyze_warnings;
mod beams;
mod bench;
mod concurrency;
mod contact;
mod docs;
mod drivetrain;
mod export;
mod finding;
mod input;
mod layers;
mod ledger;
mod limits;
mod missions;
mod other_engines;
mod project;
mod report;
mod simulate;
mod studies;
mod support;
mod validate;
