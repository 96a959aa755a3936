//! Bad input gives an error that names the item and the cause.

use crate::scenes::{SOLVERS, bar, pin, run, settings, start, thrown};
use mechanica_engine::{Error, Member, ModelBuilder, Motor, Node, NodeId, RigidJoint, Settings, Solver, Wheel, World};

/// The message for a hanging mass after a change. The nodes are the pin and the mass.
fn refusal<T>(change: impl FnOnce(&mut ModelBuilder, [NodeId; 2]) -> T) -> String {
    let mut builder = ModelBuilder::new();
    let nodes =
        [builder.add_node("top", pin([0.0, 1.0])), builder.add_node("bob", Node::at([0.0, 0.0]).with_mass(2e-3))];
    builder.add_member("rod", Member::new(nodes, bar(1e6)));
    change(&mut builder, nodes);
    builder.build().and_then(|model| World::new(&model, Settings::default())).unwrap_err().to_string()
}

#[test]
fn degenerate_models_are_refused_by_name() {
    let loose_motor = |node| {
        let mut wheel = Wheel::new(node, 0.1, 1.0);
        wheel.motor = Some(Motor::tt());
        wheel
    };
    let refusals = [
        (
            refusal(|b, [_, bob]| b.add_member("x", Member::new([bob, bob], bar(1.0)))),
            "member `x`: it joins node `bob`",
        ),
        (refusal(|b, _| b.add_node("x", Node::at([1.0, 1.0]))), "node `x`: it can move but has no mass"),
        (refusal(|b, _| b.add_node("x", pin([f64::NAN, 1.0]))), "node `x`: position must be"),
        (refusal(|b, _| b.add_node("rod", pin([1.0, 1.0]))), "member `rod`: its name is already taken"),
        (refusal(|b, ends| b.add_member("x", Member::new(ends, bar(-1.0)))), "member `x`: youngs_modulus must be"),
        (refusal(|b, ends| b.add_member("x", Member::new(ends, bar(1e16)))), "member `x` is too stiff"),
        (
            refusal(|b, [_, bob]| b.add_wheel("x", Wheel::new(bob, 0.0, 1.0))),
            "wheel `x`: radius must be more than zero",
        ),
        (refusal(|b, [_, bob]| b.add_wheel("x", loose_motor(bob))), "wheel `x`: its motor needs a `mount`"),
        (refusal(|b, _| b.add_terrain([[1.0, 1.0], [1.0, 1.0]])), "terrain `1`: it needs at least two"),
        (refusal(|b, _| b.add_terrain([[-1.0, 0.1], [1.0, 0.1]])), "node `bob` starts 1.000e-1 m inside the ground"),
        (
            refusal(|b, [top, _]| {
                let twin = b.add_node("twin", pin([0.0, 1.0]));
                b.add_member("x", Member::new([top, twin], bar(1.0)))
            }),
            "member `x`: its length must be more than zero",
        ),
        (
            refusal(|b, ends| {
                let members = ["x", "y"].map(|name| b.add_member(name, Member::new(ends, bar(1.0))));
                b.add_rigid_joint("z", RigidJoint::new(ends[0], members))
            }),
            "rigid joint `z`: its two members join the same nodes",
        ),
    ];
    for (message, start) in refusals {
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn zero_substeps_are_refused_and_an_empty_model_runs() {
    let model = ModelBuilder::new().build().unwrap();
    let error = World::new(&model, settings(|settings| settings.substeps = 0)).unwrap_err();
    assert_eq!(error.to_string(), "settings: substeps must be more than zero, not 0");
    SOLVERS.into_iter().for_each(|solver| run(&mut start(&ModelBuilder::new(), solver), 0.1));
}

#[test]
fn a_wheel_that_overlaps_the_ground_is_lifted_out_with_no_speed() {
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-1.0, 0.0], [1.0, 0.0]]);
    let hub = builder.add_node("hub", Node::at([0.0, 0.15]));
    builder.add_wheel("wheel", Wheel::new(hub, 0.25, 1.0));
    let mut world = start(&builder, Solver::Direct);
    world.step().unwrap();
    assert!((world.position(hub)[1] - 0.25).abs() < 1e-9 && world.velocity(hub)[1].abs() < 1e-9);
}

#[test]
fn a_divergence_names_its_place_and_time_and_leaves_the_state_finite() {
    for solver in SOLVERS {
        let mut builder = ModelBuilder::new();
        builder.add_node("calm", Node::at([0.0, 0.0]).with_mass(1.0));
        let mut speck = thrown([1.0, 0.0], [0.0, 0.0], 1e-20);
        speck.force = [1e10, 0.0];
        let speck = builder.add_node("speck", speck);
        let mut world = start(&builder, solver);
        let error = (0..100).find_map(|_| world.step().err()).expect("it diverges");
        assert!(
            matches!(&error, Error::Diverged { item, time, .. } if item.name == "speck" && (time - 1.0).abs() < 2e-3),
            "{error}"
        );
        assert_eq!(world.step(), Err(error));
        assert!(world.position(speck)[0].is_finite() && world.energy().is_finite());
    }
}
