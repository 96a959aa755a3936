use super::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_world_lists_its_parts_with_their_definitions() {
    let mut world = start(&workshop(), Settings::default());
    assert_eq!((world.environment().kit.hub_mass, world.terrain()[0].len()), (2e-3, 40));
    assert_eq!(*world.find_node("roof").unwrap().definition(), Node::at([0.1, 0.3]).with_mass(0.05));
    run(&mut world, 10);
    assert!(world.nodes().map(|it| it.position()).eq(world.positions().iter().copied()));
    let counts = [world.bodies().len(), world.wheels().len(), world.members().len(), world.sliders().len()];
    assert_eq!(counts, [4, 2, 4, 1]);
    assert_eq!(world.find_wheel("braked").unwrap().definition().motor, Some(Motor::tt()));
    assert!(world.find_wheel("chassis").is_none());
}

#[test]
fn a_foreign_or_stale_handle_never_reads_another_part() {
    let mut other = ModelBuilder::new();
    let foreign = other.add_node("rear", Node::at([5.0, 5.0]).with_mass(1.0));
    let mut world = start(&workshop(), Settings::default());
    let stale = node(&world, "load");
    world.remove(stale).unwrap();
    let fresh = world.add_node("load", Node::at([0.3, 0.3]).with_mass(0.05)).unwrap();
    assert_eq!((foreign.index(), world.get(fresh).map(|it| it.name())), (0, Some("load")));
    for handle in [foreign, stale] {
        assert!(world.get(handle).is_none());
        assert!(catch_unwind(AssertUnwindSafe(|| world.position(handle))).is_err());
        assert!(world.set_force(handle, [1.0, 0.0]).unwrap_err().to_string().contains("another model"));
        assert!(world.add_member("bar", Member::new([fresh, handle], Material::pine())).is_err());
        assert!(world.remove(handle).is_err());
    }
    let mut builder = workshop();
    builder.add_air_drag("more air", AirDrag::new(foreign, 1.0, 1.0));
    assert!(builder.build().unwrap_err().to_string().contains("air drag `more air`: its node is from another model"));
}

#[test]
fn the_builder_takes_every_state_that_the_engine_gave() {
    let linkage = |state: [([f64; 2], [f64; 2]); 2]| {
        let mut builder = ModelBuilder::new();
        let pin = builder.add_node("pin", Node::at([0.0, 0.0]).supported(Support::Pin));
        let [knee, foot] =
            [0, 1].map(|it| builder.add_node(format!("{it}"), Node::at(state[it].0).with_velocity(state[it].1)));
        builder.add_body("thigh", Body::rod([pin, knee], 1.0));
        builder.add_body("shin", Body::rod([knee, foot], 1.0));
        (builder, [knee, foot])
    };
    for substeps in [1, 3, 20] {
        let (builder, nodes) = linkage([([0.5, 0.0], [0.0; 2]), ([0.5, 0.5], [0.0; 2])]);
        let mut world = start(&builder, Settings::default().with_substeps(substeps));
        for _ in 0..300 {
            world.step().unwrap();
            linkage(nodes.map(|it| (world.position(it), world.velocity(it)))).0.build().unwrap();
        }
    }
}
