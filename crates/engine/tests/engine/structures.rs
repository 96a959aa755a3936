//! Members, supports, loads, breakage and settling.

use crate::scenes::{GRAVITY, SOLVERS, add_strip, bar, cable, pin, run, settings, settle, start, thrown, weightless};
use approx::assert_relative_eq;
use mechanica_engine::{
    BrokenPart, Environment, FailureMode, Material, Member, ModelBuilder, Node, Solver, Support, World,
};

#[test]
fn free_flight_is_exact_from_the_first_frame_and_across_a_change_of_force() {
    let mut builder = ModelBuilder::new();
    let stone = builder.add_node("stone", thrown([0.0, 0.0], [1.0, 2.0], 2.0));
    let mut world = start(&builder, Solver::Direct);
    run(&mut world, 1.0);
    world.set_force(stone, [6.0, 0.0]).unwrap();
    run(&mut world, 1.0);
    assert_relative_eq!(world.position(stone)[..], [2.0 + 1.5, 4.0 - 2.0 * GRAVITY], max_relative = 1e-11);
}

#[test]
fn a_ramped_force_gives_the_impulse_of_its_triangle() {
    let mut builder = weightless();
    let puck = builder.add_node("puck", Node::at([0.0, 0.0]).with_mass(2.0));
    let mut world = start(&builder, Solver::Direct);
    world.ramp_force(puck, [8.0, 0.0], 1.0).unwrap();
    run(&mut world, 0.5);
    assert_relative_eq!(world.applied_force(puck)[0], 4.0, max_relative = 1e-12);
    assert_relative_eq!(world.velocity(puck)[0], 0.5, max_relative = 1e-10);
}

#[test]
fn every_solver_hangs_a_mass_at_its_static_stretch_and_reports_the_reaction() {
    for (solver, material) in SOLVERS.into_iter().flat_map(|solver| [(solver, bar(1e6)), (solver, cable(1e6))]) {
        let mut builder = ModelBuilder::new();
        let (top, bob) = (
            builder.add_node("top", pin([0.0, 0.0]).with_mass(1.0)),
            builder.add_node("bob", Node::at([0.0, -2.0]).with_mass(3.0)),
        );
        let rod = builder.add_member("rod", Member::new([top, bob], material));
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_relative_eq!(world.member_force(rod), 3.0 * GRAVITY, max_relative = 1e-9);
        assert_relative_eq!(world.displacement(bob)[1], -3.0 * GRAVITY * 2.0 / 1e6, max_relative = 1e-9);
        assert_relative_eq!(world.reaction(top)[1], 4.0 * GRAVITY, max_relative = 1e-9);
    }
}

#[test]
fn forces_keep_their_digits_at_tiny_strains_far_from_the_origin() {
    let mut builder = weightless();
    let far = 1048576.0;
    let supports = [-3.0, 3.0].map(|x| builder.add_node(format!("{x}"), pin([far + x, far])));
    let mut apex = Node::at([far, far + 4.0]).with_mass(1.0);
    apex.force = [0.0, -8e-3];
    let apex = builder.add_node("apex", apex);
    let legs = supports.map(|foot| builder.add_member(format!("{foot:?}"), Member::new([foot, apex], bar(1e10))));
    assert_relative_eq!(settle(&builder.build().unwrap()).member_force(legs[0]), -5e-3, max_relative = 1e-9);
}

#[test]
fn a_slow_swing_is_not_taken_for_rest_behind_a_fast_one() {
    let mut builder = ModelBuilder::new();
    let (top, bob) =
        (builder.add_node("top", pin([0.0, 0.0])), builder.add_node("bob", Node::at([1e-7, -1.0]).with_mass(1.0)));
    builder.add_member("spring", Member::new([top, bob], bar(1e3)));
    assert!(settle(&builder.build().unwrap()).position(bob)[0].abs() < 1e-9 * GRAVITY / 1e3);
}

#[test]
fn a_falling_model_never_settles() {
    let mut builder = ModelBuilder::new();
    builder.add_node("stone", Node::at([0.0, 0.0]).with_mass(1.0));
    let mut world = World::new(&builder.build().unwrap(), settings(|settings| settings.settle = true)).unwrap();
    run(&mut world, 5.0);
    assert!(!world.is_settled());
}

#[test]
fn a_breakage_says_what_when_and_why_and_the_force_is_zero_from_the_next_frame() {
    for solver in SOLVERS {
        let mut builder = weightless();
        let foot = builder.add_node("foot", pin([0.0, 0.0]));
        let head = builder.add_node("head", Node::at([0.0, 0.2]).supported(Support::RollerY));
        let column = builder.add_member("column", Member::new([foot, head], Material::balsa()));
        let mut world = start(&builder, solver);
        world.ramp_force(head, [0.0, -60.0], 6.0).unwrap();
        while world.breakages().is_empty() {
            world.step().unwrap();
        }
        let breakage = world.breakages()[0];
        assert_eq!((breakage.part, breakage.mode), (BrokenPart::Member(column), FailureMode::Buckling));
        assert_relative_eq!(breakage.limit, 51.404, epsilon = 5e-4);
        assert_relative_eq!(breakage.time, 5.14, epsilon = 0.03);
        assert!(
            world.is_member_broken(column)
                && world.member_force(column) == breakage.load
                && world.member_utilization(column) >= 1.0
        );
        world.step().unwrap();
        assert_eq!((world.member_force(column), world.breakages().len()), (0.0, 1));
    }
}

#[test]
fn a_cable_pulls_nothing_until_it_is_taut() {
    let mut builder = weightless();
    let (anchor, stone) = (
        builder.add_node("anchor", pin([0.0, 0.0])),
        builder.add_node("stone", thrown([0.5, 0.0], [-14.99, 0.0], 1.0)),
    );
    let mut rope = Member::new([anchor, stone], cable(1e9));
    rope.rest_length = Some(1.0);
    let rope = builder.add_member("rope", rope);
    let mut world = start(&builder, Solver::Direct);
    for _ in 0..6 {
        world.step().unwrap();
        assert_eq!(world.member_force(rope), 0.0);
    }
    world.step().unwrap();
    assert!(world.member_force(rope) > 14.99 * 60.0 * 0.99);
}

#[test]
fn folded_chains_snap_straight_without_gaining_energy() {
    for release in 0..20 {
        let mut builder = ModelBuilder::new();
        let mut last = builder.add_node("top", pin([0.0, 0.0]));
        for link in 1..=10 {
            let position = [0.1 * f64::from(link % 2), 1e-3 * f64::from(link * (release - 10))];
            let next = builder
                .add_node(format!("node {link}"), Node::at(position).with_mass(if link == 10 { 9.0 } else { 2e-3 }));
            builder.add_member(format!("link {link}"), Member::new([last, next], bar(544e3)));
            last = next;
        }
        let mut world = start(&builder, Solver::Direct);
        let energy = world.energy();
        for _ in 0..120 {
            world.step().unwrap();
            assert!(world.energy() < energy + 1e-3 && world.position(last)[1] > -1.05, "release {release}");
        }
    }
}

#[test]
fn a_kit_roller_stops_at_the_end_of_its_track_and_its_build_error_leaves_no_prestress() {
    let mut builder = ModelBuilder::new();
    let mut environment = Environment::kit();
    environment.gravity = 0.0;
    builder.set_environment(environment);
    let mut slider = Node::at([0.0, 1.0]).supported(Support::RollerX);
    slider.force = [3.0, 0.0];
    let slider = builder.add_node("slider", slider);
    let corners = [[0.0, 0.0], [0.1, 0.0], [0.0, 0.1]].map(|at| builder.add_node(format!("{at:?}"), Node::at(at)));
    let members = add_strip(&mut builder, &corners, Material::balsa());
    let world = settle(&builder.build().unwrap());
    assert_relative_eq!(world.displacement(slider)[0], 0.01, epsilon = 1e-9);
    assert_relative_eq!(world.reaction(slider)[0], -3.0, max_relative = 1e-6);
    assert!(world.position(corners[0]).iter().all(|error| error.abs() > 0.0 && error.abs() <= 2e-5));
    assert!(members.iter().all(|&member| world.member_force(member) == 0.0));
}

#[test]
fn a_frame_with_unloaded_cables_flies_on_an_exact_parabola() {
    for x in [0.0, 0.37, 100.0] {
        let mut builder = ModelBuilder::new();
        let nodes = [[0.0, 0.0], [0.113, 0.021], [0.047, 0.093], [0.161, 0.127]]
            .map(|[dx, y]| builder.add_node(format!("{dx}"), thrown([x + dx, y], [0.3, 0.7], 0.01 + y)));
        add_strip(&mut builder, &nodes, cable(1e5));
        let mut world = start(&builder, Solver::Direct);
        run(&mut world, 0.5);
        // One backward Euler step would put it g h t / 2 = 2 mm low at most, and g h² / 2 = 3 µm at least.
        assert!((world.displacement(nodes[0])[1] - (0.7 * 0.5 - GRAVITY * 0.125)).abs() < 1e-9, "at {x}");
    }
}

#[test]
fn a_model_lists_what_was_added() {
    let mut builder = ModelBuilder::new();
    let ends = [builder.add_node("hook", pin([0.0, 0.0])), builder.add_node("bob", thrown([0.0, -1.0], [0.0; 2], 1.0))];
    let rope = builder.add_member("rope", Member::new(ends, cable(1e5)));
    let model = builder.build().unwrap();
    assert_eq!(Vec::from_iter(model.node_ids().map(|node| model.node_name(node))), ["hook", "bob"]);
    assert_eq!(Vec::from_iter(model.member_ids()), [rope]);
    assert_eq!((model.member_name(rope), model.member_nodes(rope)), ("rope", ends));
}
