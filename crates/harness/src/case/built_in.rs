//! What the engine's own cases must state, beyond what any case must.

use super::{Case, Suite};

fn cases() -> impl Iterator<Item = Case> {
    Suite::built_in().files.into_iter().map(|found| found.load().unwrap())
}

#[test]
fn every_tolerance_and_bound_states_its_basis() {
    let (mut limits, mut missing) = (0, Vec::new());
    for Case { name, file, .. } in cases() {
        let mut require = |what: &str, basis: Option<&String>| {
            limits += 1;
            if basis.is_none_or(|basis| basis.trim().is_empty()) {
                missing.push(format!("{name}: {what}"));
            }
        };
        for check in file.checks.iter().filter(|check| !check.info) {
            if [&check.tolerance, &check.relative_tolerance, &check.at_least, &check.at_most]
                .iter()
                .any(|it| it.is_some())
            {
                require(&check.name, check.basis.as_ref().or(file.basis.as_ref()));
            }
        }
        if file.load_test.as_ref().is_some_and(|test| test.tolerance.is_some()) {
            require("[load_test]", file.basis.as_ref());
        }
        if let Some(timing) = &file.timing {
            require("[timing]", timing.basis.as_ref());
        }
    }
    assert!(limits > 0 && missing.is_empty(), "no basis: {missing:#?}");
}

#[test]
fn every_timing_case_gates_its_worst_frame() {
    for Case { name, file, .. } in cases().filter(|case| case.file.timing.is_some() || case.has_tag("timing")) {
        assert!(
            file.timing.is_some_and(|timing| timing.worst_frame.is_some()),
            "{name} needs `worst_frame` in [timing]"
        );
    }
}

#[test]
fn every_check_is_a_known_kind_of_evidence() {
    for Case { name, file, .. } in cases().filter(|case| case.file.evidence.is_none()) {
        for check in file.checks.iter().filter(|check| !check.info && check.evidence.is_none()) {
            let keys =
                [check.reference.is_some(), check.against.is_some(), check.threads.is_some(), check.refused.is_some()];
            assert!(keys.contains(&true), "{name}: {}", check.name.value);
        }
    }
}
