//! `converge`, `fuzz` and `sensitivity`.

use crate::support::{BRACKET, Folder};

const TIE: &str = "[[checks]]\nname = \"tie\"\nmeasure = \"BC.force\"\nexpect = \"500 N\"\ntolerance = \"0.5 %\"\n";
const SWING: &str = r#"format = 1
tags = ["smooth"]
run.duration = 0.5
nodes.pivot = { at = [0, 0], support = "pin" }
nodes.bob = { at = [0.1, -0.3], mass = 1 }
members.rod = { nodes = ["pivot", "bob"], material = "aluminium" }
checks = [{ name = "rises", measure = "bob.y", take = "max", at_most = -0.29 }]
"#;

fn results(folder: &Folder, report: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(folder.path().join(report).join("results.json")).unwrap()).unwrap()
}

#[test]
fn converge_gives_the_order_and_a_chart() {
    let folder = Folder::with_case(SWING);
    assert!(folder.run("converge case.toml").exits(0).stdout.contains("2.00 for direct"));
    assert!(folder.path().join("reports/converge/charts").read_dir().unwrap().count() > 0);
    folder.run("converge case.toml --levels 2").exits(2);
    folder.write("case.toml", SWING.replace("aluminium", "alu"));
    folder.run("converge case.toml").exits(2).says("alu");
}

#[test]
fn a_study_is_skipped_by_default_and_runs_in_full() {
    let folder = Folder::with_case(SWING);
    folder.run("validate case.toml --out short").exits(0);
    assert_eq!(results(&folder, "short")["scope"]["skipped"][0]["case"], "converge");
    folder.run("validate case.toml --full --out full").exits(0);
    assert_eq!(results(&folder, "full")["studies"][0]["status"], "pass");
}

#[test]
fn a_random_model_is_a_case_that_validate_runs() {
    let folder = Folder::new();
    assert!(folder.run("fuzz --seed 3 --first 5 --count 2").exits(0).stdout.contains("4 random models"));
    for (flag, title) in [("", "Random model 5"), ("--calm", "Random model 5"), ("--violent", "Random violent model 5")]
    {
        let text = folder.run(format!("fuzz --seed 3 --print 5 {flag}").trim()).exits(0).stdout;
        assert!(text.contains(title));
        folder.write("case.toml", text);
        folder.run("validate case.toml").exits(0);
    }
    assert!(folder.run("fuzz --seed 3 --first 5 --count 2 --violent").exits(0).stdout.contains("2 random models"));
    folder.run("fuzz --calm --violent").exits(2);
    folder.run("fuzz --count 0").exits(2);
}

#[test]
fn sensitivity_fails_on_a_quantity_that_no_check_notices() {
    let folder = Folder::with_case(format!("{BRACKET}{TIE}"));
    folder.run("sensitivity case.toml --quantity force").exits(0);
    assert!(folder.run("sensitivity case.toml").exits(1).stdout.contains("stated modulus (unnoticed)"));
    folder.run("sensitivity case.toml --quantity gravty").exits(2).says("gravity");
}
