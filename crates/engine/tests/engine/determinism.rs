//! The same bits on every run, thread, build and machine.

use crate::scenes::{add_cart, bar, pin, run, start};
use mechanica_engine::{Member, ModelBuilder, Node, Solver, World};

/// A chaotic double pendulum, which magnifies any difference, beside a cart on bumps.
pub fn pendulum_and_cart(solver: Solver) -> World {
    let mut builder = ModelBuilder::new();
    let bump = |point: u32| [0.25 * f64::from(point) - 1.0, if point > 6 { 0.01 * f64::from(point % 3) } else { 0.0 }];
    builder.add_terrain((0..200).map(bump).collect::<Vec<_>>());
    add_cart(&mut builder);
    let mut last = builder.add_node("pivot", pin([0.0, 3.0]));
    for (name, position) in [("upper", [1.0, 3.0]), ("lower", [1.0, 4.0])] {
        let bob = builder.add_node(name, Node::at(position).with_mass(1.0));
        builder.add_member(format!("{name} rod"), Member::new([last, bob], bar(1e7)));
        last = bob;
    }
    start(&builder, solver)
}

#[test]
fn a_clone_carries_on_bit_for_bit_on_another_thread() {
    let mut world = pendulum_and_cart(Solver::Direct);
    run(&mut world, 3.0);
    let (saved, mut clone) = (world.state_hash(), world.clone());
    let elsewhere = std::thread::spawn(move || {
        run(&mut clone, 10.0);
        clone.state_hash()
    });
    run(&mut world, 10.0);
    assert_ne!(world.state_hash(), saved);
    assert_eq!(world.state_hash(), elsewhere.join().unwrap());
}
