use super::*;

/// 1 kg hangs from a member, whose force gravity and the mass decide, and whose stiffness does not matter.
fn hanging(gate: &str) -> Case {
    let model = r#"format = 1
        run = { duration = 5, settle = true }
        materials.steel = { youngs_modulus = "200 GPa", area = "1 mm^2" }
        nodes.hook = { at = [0, 0], support = "pin" }
        nodes.load = { at = [0, -1], mass = 1 }
        members.rod = { nodes = ["hook", "load"], material = "steel" }
        [[checks]]
        name = "force"
        measure = "rod.force""#;
    Case::from_text("hanging", &format!("{model}\n{gate}")).unwrap()
}

fn of(name: &str, gate: &str, must_cover: bool) -> Study {
    let quantity = Vec::from_iter(quantities().into_iter().filter(|quantity| quantity.name == name));
    study(&[&hanging(gate)], &quantity, must_cover, &|| {}).unwrap()
}

const EXACT: &str = "reference = \"exact-statics\"\ntolerance = \"0.05 %\"";

#[test]
fn a_check_notices_from_the_size_that_its_tolerance_allows() {
    let study = of("gravity", EXACT, false);
    assert_eq!(study.status, Status::Pass);
    assert_eq!(study.tables[1].rows, [["gravity", "0.1 %", "hanging", "force"]]);
}

#[test]
fn an_error_that_slips_through_fails() {
    for (quantity, gate, must_cover, words) in [
        ("stated modulus", EXACT, false, "(unnoticed)"),
        ("gravity", "expect = 9.81\ntolerance = \"2 %\"", false, "(unnoticed)"),
        ("gravity", "at_most = 9.82", false, "(unnoticed when low)"),
        ("gravity", "at_least = 9.8", false, "(unnoticed when high)"),
        ("gravity", "expect = 5\ntolerance = 0.1", false, "No gate holds"),
        ("pine density", EXACT, true, "(in no case)"),
    ] {
        let study = of(quantity, gate, must_cover);
        assert!(study.status == Status::Fail && study.summary.contains(words), "{gate}: {}", study.summary);
    }
}
