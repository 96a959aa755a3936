//! Runs the examples in the manual's pages on case files and commands.

use crate::support::Folder;

const CASE_FORMAT: &str = include_str!("../../../../docs/case-format.md");
const BODIES: &str = include_str!("../../../../docs/bodies.md");
const CHECKS: &str = include_str!("../../../../docs/checks.md");
const COMMANDS: &str = include_str!("../../../../docs/commands.md");

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)).map(str::trim_start)
}

/// The case file in the manual that holds `words`.
pub fn example(words: &str) -> &'static str {
    blocks(CASE_FORMAT, "toml").find(|block| block.contains(words)).unwrap()
}

#[test]
fn every_case_file_runs_without_a_warning() {
    let mut whole = "";
    for block in blocks(CASE_FORMAT, "toml").chain(blocks(CHECKS, "toml")).chain(blocks(BODIES, "toml")) {
        let addition = if block.starts_with("format") { "" } else { block };
        if addition.is_empty() {
            whole = block;
        }
        let folder = Folder::with_case(format!("{whole}{addition}"));
        assert_eq!(folder.run("check case.toml").stderr, "", "{block}");
        folder.run(if block.contains("[[checks]]") { "validate case.toml" } else { "simulate case.toml" }).exits(0);
    }
    assert!(!whole.is_empty());
}

#[test]
fn every_command_succeeds() {
    let folder = Folder::new();
    let lines: Vec<_> = blocks(COMMANDS, "sh").flat_map(str::lines).collect();
    assert!(!lines.is_empty());
    for line in lines {
        let command = line.split(" > ").next().unwrap();
        assert!(!folder.run(command.strip_prefix("mechanica").unwrap()).exits(0).stdout.is_empty(), "{line}");
    }
}
