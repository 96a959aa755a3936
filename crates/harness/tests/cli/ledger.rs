//! The ledger's columns, breakage by the peak, the warnings of `simulate`, and the laws in the verdict.

use approx::assert_relative_eq;

use crate::support::{BRACKET, Folder, Output};

const SLED: &str = "format = 1\nrun.duration = 1\nterrain = [{ points = [[-9, 0], [9, 0]] }]
nodes.A = { at = [0, 0], mass = 2, velocity = [3, 0] }\n";

/// The wire stops the mass within a frame.
const SNATCH: &str = r#"format = 1
parameters.rule = true
run = { duration = 0.5, breakage = "$rule", substeps = 200 }
nodes.O = { at = [0, 0], support = "pin" }
nodes.P = { at = [0, -0.2], mass = "0.5 kg" }
members.w = { nodes = ["O", "P"], material = "wire", rest_length = 0.3 }
"#;

/// It coasts from 3,000 rpm.
pub const SLIDER_CRANK: &str = r#"format = 1
world.gravity = 0
run.duration = 1
nodes.O = { at = [0, 0], support = "pin" }
nodes.A = { at = [0.05, 0] }
nodes.B = { at = [0.2, 0], mass = 0.5, support = "roller-x" }
bodies.crank = { nodes = ["O", "A"], mass = 2, inertia = 0.005, centre = [0, 0], spin = "3000 rpm" }
bodies.rod = { nodes = ["A", "B"], mass = 0.3 }
"#;

fn simulate(text: &str, flags: &str) -> Output {
    Folder::with_case(text).run(&format!("simulate case.toml {flags}"))
}

fn header(text: &str, flags: &str) -> String {
    simulate(text, flags).exits(0).stdout.lines().next().unwrap().into()
}

#[test]
fn the_ledger_adds_its_columns_at_the_end_and_changes_no_other() {
    let (plain, full) = (simulate(SLED, "").exits(0), simulate(SLED, "--ledger").exits(0));
    let added = ",ledger.work,ledger.dissipated,ledger.error,ledger.solves,ledger.retries,ledger.residual";
    assert_eq!(header(SLED, "--ledger"), header(SLED, "") + added);
    assert!(plain.stdout.lines().zip(full.stdout.lines()).all(|(short, long)| long.starts_with(short)));
    assert_relative_eq!(full.last("ledger.dissipated"), 9.0, max_relative = 1e-3);
    assert!(full.last("ledger.solves") >= 20.0 && full.column("ledger.residual").iter().all(|&share| share <= 1.0));
    assert_eq!(full.stderr, "");
}

#[test]
fn columns_keeps_the_time_and_what_matches_in_the_traces_order() {
    assert_eq!(header(SLED, "--columns A.v*,energy"), "t,energy,A.vx,A.vy");
    assert_eq!(header(SLED, "--columns *.? --columns A.x"), "t,A.x,A.y");
    assert_eq!(header(SLED, "--columns *"), header(SLED, ""));
    assert_eq!(header(SLED, "--columns ledger.re*"), "t,ledger.retries,ledger.residual");
    assert_eq!(header(SLED, "--ledger --columns *.error"), "t,ledger.error");
    let refusals =
        [("enrgy", "mean `energy`"), ("A", "mean `A.*`"), ("a.*", "mean `A.*`"), ("*.error", "--ledger"), ("t,", "``")];
    for (pattern, advice) in refusals {
        assert_eq!(simulate(SLED, &format!("--columns {pattern}")).exits(2).says(advice).stdout, "");
    }
}

#[test]
fn a_node_may_be_named_ledger() {
    let checks = "checks = [{ name = 'a', measure = 'ledger.vx', take = 'max', expect = 3, tolerance = 0 },
        { name = 'b', measure = 'ledger.dissipated', expect = 9, tolerance = '0.1 %' }]";
    let text = format!("{}{checks}", SLED.replace("nodes.A", "nodes.ledger"));
    Folder::with_case(&text).run("validate case.toml").exits(0);
    assert_eq!(header(&text, ""), "t,energy,ledger.x,ledger.y,ledger.vx,ledger.vy,ledger.normal");
}

#[test]
fn a_peak_breaks_only_if_asked_and_is_warned_of_otherwise() {
    let by_mean = simulate(SNATCH, "").exits(0).says("peak load on `w`").says("breakage = \"peak\"");
    assert_eq!(by_mean.last("w.broken"), 0.0);
    for (rule, broken) in [("'peak'", 1.0), ("'Peak'", 1.0), ("false", 0.0)] {
        let output = simulate(&SNATCH.replace("rule = true", &format!("rule = {rule}")), "").exits(0);
        assert_eq!((output.last("w.broken"), output.stderr.contains("peak load")), (broken, false));
    }
    let by_peak = SNATCH.replace("rule = true", "rule = 'peak'");
    assert_eq!(simulate(&by_peak, "--set rule=true").exits(0).says("peak load").last("w.broken"), 0.0);
    for wrong in ["'mean'", "1", "'true'"] {
        simulate(&SNATCH.replace("\"$rule\"", wrong), "").exits(2).says("case.toml:3").says("\"peak\"");
    }
    let check = "checks = [{ name = 'holds', measure = 'broken', expect = 'none', substeps = [200, 400] }]";
    let output = Folder::with_case(format!("{SNATCH}{check}")).run("validate case.toml").exits(0);
    assert_eq!(output.stderr.matches("peak load on `w`").count(), 1, "{}", output.stderr);
}

#[test]
fn lost_energy_is_warned_of_with_substeps_that_keep_it() {
    let warned = simulate(SLIDER_CRANK, "").exits(0).says("of the energy in play");
    let substeps = warned.stderr.split("--substeps ").nth(1).unwrap().split(' ').next().unwrap();
    let finer = simulate(SLIDER_CRANK, &format!("--substeps {substeps}")).exits(0);
    assert_eq!(finer.stderr, "");
    let kept = finer.last("energy") / finer.column("energy")[0];
    assert!((0.99..0.999).contains(&kept), "{kept} at {substeps} substeps");
    for calm in [BRACKET, &SLIDER_CRANK.replace("3000 rpm", "100 rpm")] {
        assert_eq!(simulate(calm, "").exits(0).stderr, "");
    }
}

#[test]
fn a_jam_is_told_of_once() {
    let wedge = "format = 1\nrun.duration = 1\nterrain = [{ points = [[-0.2, 1], [0, 0], [0.2, 1]] }]
        nodes.A = { at = [0, 0.7] }\nwheels.W = { node = 'A', radius = 0.1, mass = 1 }";
    let output = simulate(wedge, "").exits(0);
    assert_eq!(output.stderr.matches("normal force is indeterminate").count(), 1, "{}", output.stderr);
}

#[test]
fn the_verdict_counts_every_run_of_direct_and_merge_adds_them_up() {
    let check =
        "checks = [{ name = 'stops', measure = 'A.vx', expect = 0, tolerance = 1e-6, substeps = [10, 20, 40] }]";
    let folder = Folder::new();
    ["a", "b"].iter().for_each(|name| folder.write(&format!("cases/{name}.toml"), format!("{SLED}{check}")));
    // Three points and the replay, in each case.
    for (command, runs) in [("validate --shard 1/2 --out 1", 4), ("validate --shard 2/2 --out 2", 4), ("merge 1 2", 8)]
    {
        let output = folder.run(command).exits(0);
        let line = output.stdout.lines().find(|line| line.starts_with("Laws:")).unwrap();
        assert!(line.starts_with(&format!("Laws: {runs} runs")) && line.ends_with("no breach."), "{line}");
    }
}
