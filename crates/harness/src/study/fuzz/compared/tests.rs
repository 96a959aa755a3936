use std::collections::BTreeSet;

use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::case::Case;
use crate::case::file::CaseFile;
use crate::case::model::Model;
use crate::case::parts::wheel::Mount;
use crate::judge::{self, Options};
use crate::results::{Status, Verdict};
use crate::study::altered;
use crate::study::fuzz::drawn::{CONVERGENCE, draw};
use crate::study::fuzz::{Batch, Pick, Temper, case_file, study, summary};

/// Enough for the rarest choice of each family.
const MODELS: usize = 100 * super::FAMILIES.len();

fn pick(index: usize) -> Pick {
    Pick { seed: 1, index, temper: Temper::Touching }
}

fn text(index: usize) -> String {
    draw(pick(index)).1.file("")
}

fn model(index: usize) -> Model {
    Case::from_text("model", &text(index)).unwrap().instantiate(&[]).unwrap().model
}

/// Adds the path of every key that `schema` allows, with nothing for the ids that name entries.
fn allowed(schema: &Value, path: &str, paths: &mut BTreeSet<String>) {
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        paths.insert(format!("{path}.{key}"));
        allowed(inner, &format!("{path}.{key}"), paths);
    }
    let alternatives = ["anyOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    let inner = alternatives.chain([&schema["items"], &schema["additionalProperties"]]);
    inner.filter(|inner| inner.is_object()).for_each(|inner| allowed(inner, path, paths));
}

/// Adds the path of every key that is written. One that is not `allowed` is an id.
fn written(value: &toml::Value, path: &str, allowed: &BTreeSet<String>, paths: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| written(item, path, allowed, paths));
    for (key, inner) in value.as_table().into_iter().flatten() {
        let path = allowed.get(&format!("{path}.{key}")).map_or(path, String::as_str);
        paths.insert(path.into());
        written(inner, path, allowed, paths);
    }
}

#[test]
fn every_key_of_every_part_is_drawn() {
    macro_rules! tables {
        ($($(#[$doc:meta])* $key:ident: $module:ident::$kind:ident,)*) => { vec![$(stringify!($key)),*] };
    }
    let mut tables = crate::case::parts::with_kinds!(tables);
    tables.extend(["world", "run", "materials", "nodes", "members", "beams", "terrain", "events", "controllers"]);
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let (mut all, mut drawn) = (BTreeSet::new(), BTreeSet::new());
    allowed(settings.into_generator().into_root_schema_for::<CaseFile>().as_value(), "", &mut all);
    let bent = (0..MODELS).map(|index| draw(Pick { temper: Temper::ComparedBeams, ..pick(index) }).1.file(""));
    for text in (0..MODELS).map(text).chain(bent) {
        written(&toml::from_str(&text).unwrap(), "", &all, &mut drawn);
    }

    // The engine never sees the first three. The comparison picks the substeps, and the reference knows no `settle`.
    let excused = ["bodies.outline", "members.omit", "ray_wheels", "run.substeps", "run.settle", "events.terrain."];
    let excused = [&excused[..], &["beams.omit", "run.accuracy", "run.most_substeps"]].concat();
    let missing = all.difference(&drawn).map(|path| &path[1..]).filter(|path| {
        tables.contains(&path.split('.').next().unwrap()) && !excused.iter().any(|it| path.starts_with(it))
    });
    assert_eq!(Vec::from_iter(missing), [""; 0]);
    assert!(drawn.len() > 150, "{drawn:?}");
}

#[test]
fn parts_are_drawn_between_moving_bodies_and_on_the_ground() {
    let models = Vec::from_iter((0..MODELS).map(model));
    fn is_pinned(model: &Model, gear: usize) -> bool {
        model.nodes[model.gears[gear].arbor.node].support.is_some()
    }
    type Trait = fn(&Model, bool) -> bool;
    let traits: [(&str, Trait); _] = [
        ("sprung hinge", |it, moves| it.hinges.iter().any(|it| it.stiffness > 0.0 && it.base.is_some() == moves)),
        ("damped hinge", |it, moves| it.hinges.iter().any(|it| it.damping > 0.0 && it.base.is_some() == moves)),
        ("driven hinge", |it, moves| it.hinges.iter().any(|it| it.motor.is_some() && it.base.is_some() == moves)),
        ("limited hinge", |it, moves| it.hinges.iter().any(|it| it.limits.is_some() && it.base.is_some() == moves)),
        ("driven slider", |it, moves| it.sliders.iter().any(|it| it.motor.is_some() && it.base.is_some() == moves)),
        ("carriage", |it, moves| it.sliders.iter().any(|it| it.carriage.is_some() && it.base.is_some() == moves)),
        ("mesh", |model, moves| model.meshes.iter().any(|it| it.gears.iter().all(|&it| is_pinned(model, it)) != moves)),
        ("motor", |it, moves| it.wheels.iter().any(|it| it.motor.is_some() && it.mount.is_some() == moves)),
        ("mount", |it, is_body| {
            it.wheels.iter().any(|it| it.mount.is_some_and(|it| matches!(it, Mount::Body(_)) == is_body))
        }),
        ("escapement", |model, moves| {
            model.escapements.iter().any(|it| model.nodes[it.anchor.node].support.is_none() == moves)
        }),
        ("solid member", |model, moves| {
            let is_free = |&node: &usize| model.nodes[node].support.is_none();
            model.members.iter().any(|it| it.radius.is_some() && it.nodes.iter().any(is_free) == moves)
        }),
        ("shape", |it, is_loose| it.bodies.iter().any(|it| !it.shapes.is_empty() && it.nodes.is_empty() == is_loose)),
    ];
    for ((name, has), moves) in traits.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        assert!(models.iter().filter(|model| has(model, moves)).count() >= 3, "{name}, {moves}");
    }
}

#[test]
fn a_law_that_is_a_little_wrong_is_caught() {
    type Fault = fn(&mut Model);
    type Has = fn(&Model) -> bool;
    let faults: [(&str, Has, Fault); _] = [
        (
            "a hinge's spring on the absolute angle",
            |model| {
                model
                    .hinges
                    .iter()
                    .any(|it| it.stiffness > 0.0 && it.base.is_some() && model.nodes[it.node].support.is_some())
            },
            |model| {
                let on_supports = model.hinges.iter_mut().filter(|it| model.nodes[it.node].support.is_some());
                on_supports.for_each(|it| it.base = None);
            },
        ),
        (
            "no friction on a corner",
            |model| model.terrain.len() == 1 && model.bodies.is_empty() && model.wheels.is_empty(),
            |model| model.nodes.iter_mut().for_each(|it| it.friction = Some([0.0; 2])),
        ),
        (
            "a twentieth less restitution in shapes",
            |model| model.bodies.iter().flat_map(|it| &it.shapes).any(|it| it.restitution > 0.0),
            |model| model.bodies.iter_mut().flat_map(|it| &mut it.shapes).for_each(|it| it.restitution *= 0.95),
        ),
        (
            "a tenth more damping in cables",
            |model| model.materials.iter().any(|it| it.cable == Some(true) && it.damping > Some(0.0)),
            |model| {
                let cables = model.materials.iter_mut().filter(|it| it.cable == Some(true));
                cables.for_each(|it| it.damping = it.damping.map(|damping| 1.1 * damping));
            },
        ),
        (
            "a joint as strong as its stronger member",
            |model| model.run.breakage && !model.rigid_joints.is_empty(),
            |model| model.materials.iter_mut().for_each(|it| it.bending_strength = it.bending_strength.map(|_| 1e6)),
        ),
    ];
    for (name, has, fault) in faults {
        let engine = altered(fault);
        let mut suited = (0..1500).filter(|&index| has(&model(index))).take(12);
        let is_caught = |index| draw(pick(index)).1.judge(&*engine).fault.is_some_and(|it| it.kind == CONVERGENCE);
        assert!(suited.any(is_caught), "{name}");
    }
}

#[test]
fn a_find_is_a_case_that_only_the_wrong_engine_fails() {
    let wrong = altered(|model| model.world.drag += 0.1);
    let drawn = draw(pick(1)).1;
    let verdict = |text: &str, engine| {
        judge::judge(&Case::from_text("find", text).unwrap(), Options { engine, baselines: false }).unwrap().0.verdict()
    };
    let find = drawn.file("") + &drawn.judge(&*wrong).check;
    assert_eq!([&*wrong, Options::default().engine].map(|it| verdict(&find, it)), [Verdict::Fail, Verdict::Pass]);
    assert_eq!(verdict(&case_file(pick(1)), Options::default().engine), Verdict::Pass);
}

#[test]
fn an_engine_that_never_settles_on_an_answer_fails_the_study() {
    let erratic: &judge::Engine = &|model, settings, keep| {
        let mut run = crate::run::run(model, Default::default(), keep)?;
        let offset = if settings.substeps.is_some_and(|it| it.ilog2() % 4 == 0) { 1e3 } else { -1e3 };
        run.trace.values.iter_mut().flatten().for_each(|value| *value += offset);
        Ok(run)
    };
    let batch = Batch { seed: 1, indices: 0..4, tempers: &[Temper::Compared], most_compared: usize::MAX };
    let (study, _) = study(&batch, erratic, &|| {});
    assert!(study.status == Status::Fail && study.summary.contains("4 could not be judged"), "{}", study.summary);
    let verdicts = [(3, 3), (4, 40), (4, 41)].map(|(unjudged, of)| summary::too_few_are_judged(unjudged, of));
    assert_eq!(verdicts, [false, true, false]);
}

/// A slab is squeezed in a hollow, a wheel rolls over a joint of its deck, and one bounces on such a joint.
#[test]
fn what_the_laws_leave_open_is_no_failure() {
    for pick in [pick(206), pick(1088), Pick { seed: 674_182, ..pick(1385) }] {
        assert!(draw(pick).1.judge(Options::default().engine).fault.is_none(), "{pick}");
    }
}

/// Two hinged rods slide on one end, and the other strikes the ground.
#[test]
fn a_node_that_slides_takes_part_in_the_impact_of_another() {
    let outcome = draw(Pick { seed: 674_182, ..pick(49) }).1.judge(Options::default().engine);
    assert!(outcome.fault.is_none() && outcome.excuse.is_none());
}
