//! Finds the suite that the program embeds, and has cargo rebuild when a case changes.

use std::path::Path;

fn main() {
    // `cases` is a symlink to the workspace's folder, which `cargo package` turns into a copy. A checkout without
    // symlinks has a plain file there.
    let folder = if Path::new("cases").is_dir() { "cases" } else { "../../cases" };
    println!("cargo::rerun-if-changed={folder}");
    println!("cargo::rustc-env=MECHANICA_SUITE={folder}");

    // A report names the compiler that built the program.
    let rustc = std::env::var("RUSTC").expect("cargo sets this");
    let version = std::process::Command::new(rustc).arg("--version").output().expect("the compiler runs").stdout;
    println!("cargo::rustc-env=MECHANICA_COMPILER={}", String::from_utf8_lossy(&version).trim());
}
