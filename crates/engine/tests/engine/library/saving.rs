use super::*;

/// Commands, edits and new ground, at set frames.
fn play(world: &mut World, frame: usize) {
    match frame {
        5 => world.ramp_force(node(world, "roof"), [1.0, 0.0], 0.2).unwrap(),
        9 => world.set_servo_target(world.find_servo("servo").unwrap().id(), -0.3).unwrap(),
        14 => {
            let ends = [node(world, "load"), node(world, "front")];
            world.add_member("strut", Member::new(ends, Material::pine())).unwrap();
        }
        20 => world.set_terrain(&[vec![[-5.0, -0.05], [0.4, -0.01], [90.0, -0.05]]]).unwrap(),
        25 => world.cut(world.find_member("fore").unwrap().id()),
        30 => world.remove(world.find_mesh("teeth").unwrap().id()).unwrap(),
        _ => {}
    }
}

#[test]
fn a_world_that_is_loaded_at_every_frame_keeps_the_same_bits() {
    let plain = Settings::default().with_breakage(false);
    let variants = [
        plain.with_ledger(true),
        Settings::default().with_peak_breakage(true).with_substeps(3),
        plain.with_settle(true),
        plain.with_accuracy(1e-3).with_ledger(true),
        plain.with_accuracy(1e-4).with_most_substeps(30),
    ];
    for settings in variants.into_iter().chain([Solver::Classic, Solver::GaussSeidel].map(|it| plain.with_solver(it))) {
        let mut world = start(&workshop(), settings);
        let mut loaded = world.clone();
        for frame in 0..45 {
            [&mut world, &mut loaded].into_iter().for_each(|world| play(world, frame));
            loaded = World::load(&loaded.save().unwrap()).unwrap();
            [&mut world, &mut loaded].into_iter().for_each(|world| run(world, 1));
            assert_eq!(loaded.state_hash(), world.state_hash(), "frame {frame} with {settings:?}");
            assert_eq!((loaded.ledger(), loaded.breakages()), (world.ledger(), world.breakages()));
            assert_eq!(loaded.effort(), world.effort());
            assert!(loaded.members().map(|it| it.force()).eq(world.members().map(|it| it.force())));
        }
    }
}

/// The file is `workshop` after 35 frames of `play`. It must open in every later version.
#[test]
fn format_1_opens_whole_and_goes_on() {
    let text = include_str!("format-1.json");
    // As in a later version, the solver's memory is of no use.
    let mut loaded = World::load(&text.replace(r#""checksum":""#, r#""checksum":"0"#)).unwrap();
    assert_eq!((loaded.time(), loaded.nodes().len(), loaded.meshes().len()), (35.0 / 60.0, 13, 0));
    assert!(loaded.find_rigid_joint("weld").unwrap().is_broken());
    assert_eq!(loaded.find_servo("servo").unwrap().target(), -0.3);
    assert_eq!(loaded.terrain()[0][1], [0.4, -0.01]);
    let (before, speeds): (Vec<_>, Vec<_>) = loaded.nodes().map(|it| (it.position(), it.velocity())).unzip();
    run(&mut loaded, 1);
    for ((now, [x, y]), [vx, vy]) in loaded.nodes().zip(before).zip(speeds) {
        assert!(distance(now.position(), [x + vx / 60.0, y + vy / 60.0]) < 0.01, "{now:?}");
    }
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let text = start(&workshop(), Settings::default()).save().unwrap();
    let refusal = |text: &str| World::load(text).unwrap_err().to_string();
    assert!(refusal(&text.replacen(r#""format":1"#, r#""format":2"#, 1)).contains("it has format 2"));
    assert!(refusal(&text[..text.len() / 2]).contains("EOF"));
    assert!(refusal(&text.replacen(r#""radius":0.05"#, r#""radius":-1"#, 1)).contains("wheel `driven`: radius"));
    assert!(refusal(&text.replacen(r#""radius""#, r#""raduis""#, 1)).contains("raduis"));
    let marked = World::load(&format!("\u{feff}{}\r\n", text.replace(",\"", ",\r\n \""))).unwrap();
    assert_eq!(marked.save().unwrap(), text);
}

#[test]
fn no_changed_digit_makes_a_load_panic() {
    let mut world = start(&workshop(), Settings::default().with_substeps(2));
    run(&mut world, 5);
    let text = world.save().unwrap();
    let (digits, mut opened) = (text[..text.find("\"memory\"").unwrap()].match_indices(['0', '1', '2']), 0);
    for (at, _) in digits.step_by(7) {
        if let Ok(mut world) = World::load(&format!("{}9{}", &text[..at], &text[at + 1..])) {
            opened += usize::from(world.step().is_ok());
        }
    }
    assert!(opened > 100);
}
