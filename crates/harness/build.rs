//! Finds the suite that the program embeds, and has cargo rebuild when a case changes.

use std::path::Path;

fn main() {
    // `cases` is a symlink to the workspace's folder, which `cargo package` turns into a copy. A checkout without
    // symlinks has a plain file there.
    let folder = if Path::new("cases").is_dir() { "cases" } else { "../../cases" };
    println!("cargo::rerun-if-changed={folder}");
    let manifest = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets this");
    println!("cargo::rustc-env=MECHANICA_SUITE={manifest}/{folder}");
}
