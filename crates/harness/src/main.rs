//! The `mechanica` command.

fn main() {}
