//! The `case` module embeds the folder that this variable names. The targets never read it.

fn main() {
    println!("cargo::rustc-env=MECHANICA_SUITE=src");
}
