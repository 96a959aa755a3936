//! The scenes whose hashes the example `same_bits` checks do all that they should.

#[path = "../../examples/same_bits/scenes.rs"]
mod scenes;

use crate::library::workshop;
use mechanica_engine::World;
use scenes::{FRAMES, Scene, scenes};
use std::collections::BTreeMap;

/// A saved world has a list for each kind, so this learns of a new one.
#[test]
fn the_scenes_use_every_kind_of_part() {
    let mut counts = BTreeMap::<String, usize>::new();
    for Scene { world, .. } in scenes().unwrap() {
        let saved: serde_json::Value = serde_json::from_str(&world.save().unwrap()).unwrap();
        for (kind, list) in saved["definitions"].as_object().unwrap() {
            if let Some(entries) = list["entries"].as_array() {
                *counts.entry(kind.clone()).or_default() += entries.len();
            }
        }
    }
    assert!(counts.contains_key("ropes") && counts.values().all(|&count| count > 0), "{counts:?}");
}

/// What must happen in some frame of a scene.
fn has_happened(scene: &str, world: &World) -> bool {
    let member = |name| world.find_member(name).unwrap();
    match scene.split(',').next().unwrap() {
        "workshop" => {
            world.powertrains().any(|it| it.engine_power() > 0.0) && world.meshes().any(|it| it.torques()[0] != 0.0)
        }
        "bridge" => !world.breakages().is_empty() && world.nodes().any(|node| node.normal_force() > 0.0),
        "portal" if world.settings().settle => member("lintel").normal_force() > 0.0,
        "portal" => member("lintel").beam().unwrap().plastic_rotation() > 0.0,
        "pile" => world.contacts().len() > 56,
        "crane" => world.ropes().all(|rope| !rope.is_attached()) && world.nodes().any(|it| it.normal_force() > 0.0),
        "robot" => world.time() > 0.5 && world.wheels().all(|wheel| wheel.throttle() == 0.0),
        _ => panic!("say what must happen in `{scene}`"),
    }
}

#[test]
fn each_scene_does_its_work_and_is_reset_with_no_allocation() {
    for Scene { name, mut world, mut controller } in scenes().unwrap() {
        let (start, mut has_worked) = (world.clone(), false);
        for _ in 0..FRAMES {
            controller.update(&mut world).unwrap();
            world.step().unwrap();
            has_worked |= has_happened(name, &world);
        }
        assert!(has_worked, "{name}");
        assert_eq!(allocation_counter::measure(|| world.clone_from(&start)).count_total, 0, "{name}");
        assert_eq!(world.save().unwrap(), start.save().unwrap(), "{name}");
    }
}
