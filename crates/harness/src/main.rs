//! The `mechanica` command.

mod results;

fn main() {}
