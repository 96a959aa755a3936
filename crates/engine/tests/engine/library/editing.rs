use super::*;
use approx::assert_abs_diff_eq;

fn weightless() -> ModelBuilder {
    let mut builder = ModelBuilder::new();
    builder.set_environment(Environment::default().with_gravity(0.0));
    builder
}

#[test]
fn an_edit_elsewhere_keeps_the_motion_and_the_readings() {
    let mut world = start(&workshop(), Settings::default().with_breakage(false).with_ledger(true));
    run(&mut world, 12);
    let mut edited = world.clone();
    let stone = edited.add_node("stone", Node::at([0.0, 9.0]).with_mass(1.0)).unwrap();
    edited.remove(stone).unwrap();
    assert_eq!((edited.state_hash(), edited.time()), (world.state_hash(), world.time()));
    assert_eq!(edited.find_servo("servo").unwrap().torque(), world.find_servo("servo").unwrap().torque());
    assert_abs_diff_eq!(edited.ledger().unwrap().error, world.ledger().unwrap().error, epsilon = 1e-9);
    [&mut world, &mut edited].into_iter().for_each(|world| run(world, 3));
    for (&ours, &theirs) in edited.positions().iter().zip(world.positions()) {
        assert!(distance(ours, theirs) < 1e-4, "{ours:?} {theirs:?}");
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = start(&workshop(), Settings::default());
    run(&mut world, 12);
    let (saved, [rear, load]) = (world.save().unwrap(), ["rear", "load"].map(|name| node(&world, name)));
    let refusals = [
        (world.add_node("roof", Node::at([0.0, 1.0])).map(drop), "already taken"),
        (world.add_node("mole", Node::at([0.0, -1.0])).map(drop), "inside the ground"),
        (world.set_position(rear, [0.0, 2.0]), "body `chassis`: it is rigid"),
        (world.set_position(load, [f64::NAN, 2.0]), "node `load`: position"),
        (world.set_velocity(node(&world, "post"), [1.0, 0.0]), "its support"),
        (world.edit(|edit| [load, load].into_iter().for_each(|it| edit.remove(it))), "has been removed"),
    ];
    for (refusal, words) in refusals {
        assert!(refusal.clone().unwrap_err().to_string().contains(words), "{refusal:?}");
    }
    assert_eq!(world.save().unwrap(), saved);
}

/// Two masses that fly past each other keep their momentum and angular momentum when they are joined.
#[test]
fn new_parts_start_unstressed_in_the_pose_of_the_moment() {
    type Join = fn(&mut Edit, [NodeId; 2]);
    let joins: [Join; 3] = [
        |edit, ends| _ = edit.add_member("link", Member::new(ends, Material::new(1e9, 1e-4))),
        |edit, ends| _ = edit.add_body("link", Body::rod(ends, 1e-9)),
        |edit, ends| _ = edit.add_actuator("link", Actuator::new(ends).with_mass(0.0)),
    ];
    for join in joins {
        let mut builder = weightless();
        // They are built at one point, and are 2 m apart after a second.
        let ends = [1.0, -1.0]
            .map(|it| builder.add_node(format!("{it}"), Node::at([0.0; 2]).with_mass(1.0).with_velocity([it, 0.0])));
        let mut world = start(&builder, Settings::default());
        run(&mut world, 60);
        ends.into_iter().zip([1.0, -1.0]).for_each(|(end, speed)| world.set_velocity(end, [0.0, speed]).unwrap());
        world.edit(|edit| join(edit, ends)).unwrap();
        run(&mut world, 30);
        // A later edit builds it all again, in another pose.
        world.add_node("bystander", Node::at([9.0, 0.0]).with_mass(1.0)).unwrap();
        run(&mut world, 30);
        assert!(distance(world.position(ends[0]), [1_f64.cos(), 1_f64.sin()]) < 1e-4, "{:?}", world.position(ends[0]));
    }
}

#[test]
fn a_hinge_and_a_slider_that_come_late_measure_from_then() {
    let mut builder = weightless();
    let [pin, tip] = [Node::at([0.0; 2]).supported(Support::Pin), Node::at([1.0, 0.0])];
    let [pin, tip] = [builder.add_node("pin", pin), builder.add_node("tip", tip)];
    let rod = builder.add_body("rod", Body::rod([pin, tip], 3.0).with_spin(1.0));
    let mut world = start(&builder, Settings::default());
    run(&mut world, 60);
    let ([x, y], [vx, vy], angle) = (world.position(tip), world.velocity(tip), world.body_angle(rod));
    let (hinge, slider) = world
        .edit(|edit| {
            let bead = edit.add_node("bead", Node::at([x, y]).with_velocity([vx, vy]).with_mass(1e-6));
            (
                edit.add_hinge("hinge", Hinge::new(pin, None, rod)),
                edit.add_slider("slider", Slider::new(bead, Some(rod), angle)),
            )
        })
        .unwrap();
    run(&mut world, 60);
    // A bead on a rod that turns at ω flies out as cosh ωt.
    assert_abs_diff_eq!(world.hinge(hinge).angle(), 1.0, epsilon = 1e-4);
    assert_abs_diff_eq!(world.slider(slider).slide(), 1_f64.cosh() - 1.0, epsilon = 1e-4);
}

#[test]
fn removing_a_node_takes_all_that_names_it_and_keeps_the_other_handles() {
    let mut world = start(&workshop(), Settings::default());
    run(&mut world, 6);
    let (hand, slider) = (node(&world, "hand"), world.find_slider("track").unwrap().id());
    let before = (world.position(hand), world.slider(slider).slide());
    world.remove(node(&world, "rear")).unwrap();
    assert_eq!(
        [world.wheels().len(), world.powertrains().len(), world.bodies().len(), world.air_drags().len()],
        [0, 0, 3, 1]
    );
    assert_eq!((world.position(hand), world.slider(slider).slide()), before);
    run(&mut world, 6);
}

#[test]
fn moves_keep_what_is_rigid_and_give_no_speed() {
    let mut builder = weightless();
    let ends = [0.0, 1.0].map(|x| builder.add_node(format!("{x}"), Node::at([x, 0.0])));
    let rod = builder.add_body("rod", Body::rod(ends, 1.0));
    let bob = builder.add_node("bob", Node::at([2.0, 0.0]).with_mass(1.0));
    builder.add_member("cord", Member::new([ends[1], bob], Material::wire()));
    for solver in [Solver::Direct, Solver::Classic] {
        let mut world = start(&builder, Settings::default().with_solver(solver));
        world.edit(|edit| edit.shift_assembly(bob, [0.0, 5.0])).unwrap();
        world.edit(|edit| edit.set_body_pose(rod, [2.0, 5.0], std::f64::consts::FRAC_PI_2)).unwrap();
        world.set_position(bob, [2.5, 5.5]).unwrap();
        run(&mut world, 10);
        for (&now, expected) in world.positions().iter().zip([[2.0, 4.5], [2.0, 5.5], [2.5, 5.5]]) {
            assert!(distance(now, expected) < 1e-9, "{now:?}");
        }
    }
}

#[test]
fn impulses_and_torques_follow_newton_and_are_booked_as_work() {
    let mut builder = weightless();
    let [pin, tip] = [Node::at([0.0; 2]).supported(Support::Pin), Node::at([1.0, 0.0]).with_mass(1.0)];
    let [pin, tip] = [builder.add_node("pin", pin), builder.add_node("tip", tip)];
    let rod = builder.add_body("rod", Body::rod([pin, tip], 3.0));
    let wheel = builder.add_wheel("wheel", Wheel::new(pin, 1.0, 1.0));
    let mut world = start(&builder, Settings::default().with_ledger(true));
    // About the pin, the rod and its tip have an inertia of 2 kg·m², and the wheel 0.5.
    world.apply_impulse(tip, [5.0, 2.0]).unwrap();
    run(&mut world, 1);
    assert_abs_diff_eq!(world.body_spin(rod), 1.0, epsilon = 1e-3);
    world.set_torque_on_body(rod, -1.0).unwrap();
    world.set_torque_on_wheel(wheel, 1.0).unwrap();
    run(&mut world, 60);
    assert_abs_diff_eq!(world.body_spin(rod), 0.5, epsilon = 1e-3);
    assert_abs_diff_eq!(world.wheel_spin(wheel), 2.0, epsilon = 1e-9);
    let ledger = world.ledger().unwrap();
    assert!(ledger.error.abs() < 1e-2 * ledger.work, "{ledger:?}");
}

const SOLVERS: [Solver; 3] = [Solver::Direct, Solver::Classic, Solver::GaussSeidel];

#[test]
fn a_body_that_is_turned_round_keeps_its_spin() {
    let mut builder = weightless();
    let ends = [0.0, 1.0].map(|x| builder.add_node(format!("{x}"), Node::at([x, 0.0]).with_mass(1.0)));
    let rod = builder.add_body("rod", Body::rod(ends, 1.0).with_spin(1.0));
    for solver in SOLVERS {
        let mut world = start(&builder, Settings::default().with_solver(solver));
        world.edit(|edit| edit.set_body_pose(rod, [0.5, 0.0], 3.0)).unwrap();
        run(&mut world, 2);
        assert_abs_diff_eq!(world.body_spin(rod), 1.0, epsilon = 1e-3);
    }
}

#[test]
fn a_new_body_moves_with_the_old_nodes_or_brings_its_own_momentum() {
    let mut builder = weightless();
    let old = builder.add_node("old", Node::at([0.0; 2]).with_mass(1.0).with_velocity([10.0, 0.0]));
    for (solver, is_reversed, speed) in
        SOLVERS.into_iter().flat_map(|it| [(it, false, None), (it, true, None), (it, true, Some(20.0))])
    {
        let mut world = start(&builder, Settings::default().with_solver(solver));
        let add = |edit: &mut Edit| {
            let new = edit.add_node("new", Node::at([1.0, 0.0]));
            let mut rod = Body::rod(if is_reversed { [new, old] } else { [old, new] }, 9.0);
            rod.velocity = speed.map(|speed| [speed, 0.0]);
            edit.add_body("rod", rod)
        };
        world.edit(add).unwrap();
        run(&mut world, 3);
        assert_abs_diff_eq!(world.momentum()[0], 10.0 + 9.0 * speed.unwrap_or(10.0), epsilon = 1e-4);
    }
}

#[test]
fn what_is_cut_joins_nothing_and_a_bare_node_goes() {
    let mut builder = weightless();
    let pin = builder.add_node("pin", Node::at([0.0; 2]).supported(Support::Pin));
    let [near, far] = [1.0, 2.0].map(|x| builder.add_node(format!("{x}"), Node::at([x, 0.0])));
    let bars =
        [[pin, near], [near, far]].map(|it| builder.add_member(format!("{it:?}"), Member::new(it, Material::pine())));
    let mut world = start(&builder, Settings::default());
    world.cut(bars[0]);
    world.edit(|edit| edit.shift_assembly(near, [0.0, 5.0])).unwrap();
    assert_eq!(world.positions(), [[0.0, 0.0], [1.0, 5.0], [2.0, 5.0]]);
    let refusal = world.add_servo("servo", Servo::new(near, bars, ServoModel::micro())).unwrap_err();
    assert_eq!(refusal.to_string(), "servo `servo`: it needs a member that is broken");
    world.remove(bars[1]).unwrap();
    assert!(world.get(far).is_none() && world.get(near).is_some());
}
