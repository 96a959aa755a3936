//! `bench` and the timing gates. No test here depends on how long anything took.

use std::fs;

use crate::support::{BRACKET, Folder};

fn timing_case() -> String {
    format!("{BRACKET}\n[timing]\nat_most = \"1 h\"\n")
}

#[test]
fn json_has_the_time_the_work_and_the_state() {
    let folder = Folder::new();
    folder.write("cases/timing/bracket.toml", timing_case());
    folder.write("cases/timing/long.toml", format!("long = true\n{}", timing_case()));
    folder.write("cases/plain.toml", BRACKET);
    let items = folder.run("bench --seconds 0 --format json").exits(0).says("timing/long is left out").json();
    let [item] = &items.as_array().unwrap()[..] else { panic!("{items}") };
    assert_eq!((&item["name"], &item["unit"]), (&"timing/bracket".into(), &"us".into()));
    let number = |key: &str| item[key].as_f64().unwrap();
    assert!(number("min") <= number("median") && number("median") <= number("p99"));
    // Of one run, it is the slowest frame.
    assert!(number("p99") <= number("worst") && (1.0..=number("frames")).contains(&number("worst_frame")));
    for format in ["text", "markdown"] {
        let table = folder.run(&format!("bench --classic --seconds 0 --format {format}")).exits(0).stdout;
        assert!(table.lines().any(|line| line.trim_end_matches([' ', '|']).ends_with("worst")), "{table}");
    }
    assert!(number("solves_per_substep") >= 1.0 && number("factorisations_per_substep") > 0.0);
    // A file that is named is timed, with or without the table.
    let named = folder.run("bench cases/plain.toml --seconds 0 --format json").exits(0).json();
    assert_eq!(named[0]["state_hash"], item["state_hash"]);
}

#[test]
fn nothing_to_time_and_a_run_that_fails_are_no_pass() {
    let folder = Folder::new();
    folder.write("cases/plain.toml", BRACKET);
    folder.run("bench").exits(2).says("no timing case");
    folder.write("short.toml", BRACKET.replace("duration = 5", "duration = 0.02").replace("1 kg", "1e6 kg"));
    folder.run("bench short.toml --seconds 0").exits(1).says("settle");
    folder.write("bad.toml", timing_case().replace("1 h", "1 kg"));
    for command in ["bench", "check", "validate"] {
        folder.run(&format!("{command} bad.toml")).exits(2).says("bad.toml:");
    }
}

#[test]
fn an_untimed_run_says_so() {
    let folder = Folder::with_case(timing_case());
    assert!(
        folder
            .run("validate case.toml --no-timing")
            .stdout
            .contains("not timed. It skipped 1 check that --no-timing leaves out")
    );
    if cfg!(debug_assertions) {
        assert!(folder.run("validate case.toml").stdout.contains("1 check that a debug build cannot time"));
    }
}

#[test]
fn a_baseline_that_cannot_be_used_is_never_compared_or_overwritten() {
    let folder = Folder::with_case(timing_case());
    let command = "bench case.toml --instructions --baseline saved.json";
    folder.run(command).exits(2).says("--renew");
    folder.write("saved.json", r#"{"format": 2, "compiler": "old", "architecture": "", "profile": "", "cases": {}}"#);
    assert!(folder.run(command).exits(0).says("warning").stdout.contains("not compared"));
    folder.run(&format!("{command} --strict")).exits(2).says("not everything was compared");
    for (text, words) in [(r#"{"format": 3}"#, "newer mechanica"), ("my notes", "not a baseline")] {
        folder.write("saved.json", text);
        folder.run(&format!("{command} --renew")).exits(2).says(words);
        assert_eq!(fs::read_to_string(folder.path().join("saved.json")).unwrap(), text);
    }
}

#[test]
fn a_baseline_of_the_first_format_opens_and_is_not_compared() {
    let folder = Folder::with_case(timing_case());
    let count = r#""fingerprint": "4cc0173247215902", "instructions_per_frame": 1, "solves_per_substep": 1.0,
        "factorisations_per_substep": 1.0, "state_hash": "22acfe56a318ed07""#;
    let build = r#""compiler": "rustc 1.95.0", "architecture": "linux x86_64 avx2", "profile": "release""#;
    folder.write("saved.json", format!(r#"{{"format": 1, {build}, "cases": {{"case": {{{count}}}}}}}"#));
    let output = folder.run("bench case.toml --instructions --baseline saved.json").exits(0).says("the old way");
    assert!(output.stdout.contains("not compared"));
}

#[test]
fn a_program_that_is_missing_is_bad_usage() {
    Folder::with_case(timing_case()).run("bench case.toml --against ./absent").exits(2).says("cannot be started");
}

/// The other build is a script that reports a time which no real build can come near, and knows no `worst_frame`.
#[cfg(unix)]
#[test]
fn the_verdict_sets_the_exit_code_and_the_summary() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with_case(timing_case() + "worst_frame = '1 h'  # generous\n");
    for (microseconds, code, verdict) in [("1e-9", 3, "slower"), ("1e15", 0, "faster")] {
        let figures = format!(r#"[{{"unit": "us", "value": {microseconds}}}]"#);
        folder.write(verdict, format!("#!/bin/sh\n! grep -q worst_frame \"$2\" && echo '{figures}'\n"));
        fs::set_permissions(folder.path().join(verdict), fs::Permissions::from_mode(0o755)).unwrap();
        let command = format!("bench case.toml --against ./{verdict} --seconds 86400 --format json --summary pr.md");
        assert_eq!(folder.run(&command).exits(code).json()[0]["verdict"], verdict);
    }
    let summary = fs::read_to_string(folder.path().join("pr.md")).unwrap();
    assert!(summary.contains("| case | slower |") && summary.contains("1 faster."), "{summary}");
}
