//! `accuracy` in a case and on the command line, and its study.

use crate::ledger::SLIDER_CRANK;
use crate::support::{Folder, Output};

fn simulate(keys: &str, flags: &str) -> Output {
    Folder::with_case(format!("{SLIDER_CRANK}{keys}\n")).run(&format!("simulate case.toml {flags}"))
}

#[test]
fn an_accuracy_keeps_the_energy_that_twenty_substeps_lose() {
    let fixed = simulate("", "").exits(0);
    assert!(fixed.stderr.contains("the time step itself lost"));
    let chosen = simulate("run.accuracy = 1e-3", "").exits(0);
    assert_eq!(chosen.stderr, "");
    assert_eq!(simulate("", "--accuracy 1e-3").exits(0).stdout, chosen.stdout);
    assert_eq!(simulate("run.accuracy = 1e-3", "--substeps 20").exits(0).stdout, fixed.stdout);
}

#[test]
fn a_cap_that_costs_accuracy_is_told() {
    let capped = simulate("run.accuracy = 1e-3\nrun.most_substeps = 20", "--columns ledger.substeps").exits(0);
    assert!(capped.stderr.contains("most_substeps = 20 cost accuracy"), "{}", capped.stderr);
    assert!(capped.stdout.lines().skip(2).all(|row| row.ends_with(",20")), "{}", capped.stdout);
}

#[test]
fn what_cannot_be_asked_is_refused() {
    for (keys, flags, cause) in [
        ("run.accuracy = 1", "", "from 1e-8 to 0.1"),
        ("run.accuracy = '1 mm'", "", "case.toml:9"),
        ("run.most_substeps = 5", "", "needs an `accuracy`"),
        ("run.accuracy = 1e-3\nrun.settle = true", "", "no meaning with `settle`"),
        ("", "--accuracy nan", "from 1e-8 to 0.1"),
        ("", "--accuracy 1e-3 --solver classic", "needs the solver `direct`"),
    ] {
        let refusal = simulate(keys, flags).exits(2).stderr;
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_study_fails_a_case_that_is_not_as_sudden_as_its_tag() {
    let pendulum = |tag: &str| {
        let model =
            "run.duration = 0.5\nnodes.O = { at = [0, 0], support = 'pin' }\nnodes.A = { at = [1, 0], mass = 1 }
            members.rod = { nodes = ['O', 'A'], material = 'pine' }";
        Folder::with_case(format!("format = 1\ntags = ['{tag}']\n{model}")).run("accuracy case.toml")
    };
    assert!(pendulum("smooth").exits(0).stdout.contains("1e-6"));
    assert!(pendulum("sudden").exits(1).stdout.contains("over 1/5"));
}
