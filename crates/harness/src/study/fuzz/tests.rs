use super::*;
use crate::case::model::Model;
use crate::judge::Options;
use crate::results::Verdict;
use crate::study::altered;

#[test]
fn every_family_passes_alike_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| study(1, 0..FAMILIES.len(), Options::default().engine, &|| {}).0)
    };
    let alone = on(1);
    assert_eq!(alone.status, Status::Pass, "{}", alone.summary);
    assert_eq!(alone, on(3));
}

#[test]
fn gravity_wrong_by_a_millionth_shrinks_to_a_file_that_only_the_wrong_engine_fails() {
    let nodes = |text: &str| Case::from_text("model", text).unwrap().instantiate(&[]).unwrap().model.nodes.len();
    let wrong = altered(|model| model.world.gravity *= 1.000_001);
    let (study, finds) = study(1, 1..2, &*wrong, &|| {});
    assert_eq!(study.status, Status::Fail);
    assert!(nodes(&case_file(1, 1)) > 5 && nodes(&finds[0].text) <= 3, "{}", finds[0].text);
    let case = Case::from_text("find", &finds[0].text).unwrap();
    let verdict = |engine| judge::judge(&case, Options { engine, baselines: false }).unwrap().0.verdict();
    assert_eq!([&*wrong, Options::default().engine].map(verdict), [Verdict::Fail, Verdict::Pass]);
}

#[test]
fn each_invariant_catches_a_fault_of_its_kind() {
    type Fault = fn(&mut Model);
    let faults: [(&str, usize, Fault); _] = [
        ("highest energy", 4, |model| model.nodes[1].force[1] = -model.nodes[1].mass),
        ("energy regained", 6, |model| model.nodes[1].force[1] = -9.0 * model.nodes[1].mass),
        ("momentum", 5, |model| model.world.drag = 1e-6),
        ("angular momentum", 5, |model| model.world.drag = 1.0),
        ("sinking", 6, |model| model.terrain[0].points.iter_mut().for_each(|point| point[1] -= 1e-4)),
        ("mirror", 0, |model| model.nodes.iter_mut().for_each(|node| node.force[0] += 1e-3)),
        ("shift", 0, |model| model.world.gravity *= 1.0 - 1e-6 * model.nodes[0].at[1]),
        ("order", 0, |model| model.nodes[0].mass *= 1.01),
        ("scale", 0, |model| model.nodes.iter_mut().for_each(|node| node.mass = node.mass.max(1e-6))),
    ];
    for (kind, index, fault) in faults {
        let engine = altered(fault);
        let caught = (index..50).step_by(FAMILIES.len()).any(|index| {
            let mut drawn = model(1, index).1;
            drawn.checks.retain(|check| check.kind == kind);
            drawn.judge(index, &*engine).failure.is_some_and(|failure| failure.0 == kind)
        });
        assert!(caught, "{kind}");
    }
}
