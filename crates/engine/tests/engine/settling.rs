//! Coming to rest, where there is no plain swing to measure.

use crate::scenes::{GRAVITY, bar, pin, settle};
use approx::assert_relative_eq;
use mechanica_engine::{Member, ModelBuilder, Node, RigidJoint};

#[test]
fn a_hanging_mass_reaches_its_static_stretch_however_stiff_or_damped_its_bar() {
    for (stiffness, damping) in [(1e9, 0.0), (1e12, 0.0), (1e4, 0.5)] {
        let mut builder = ModelBuilder::new();
        let top = builder.add_node("top", pin([0.0, 0.0]));
        let load = builder.add_node("load", Node::at([0.0, -1.0]).with_mass(1.0));
        let mut material = bar(stiffness);
        material.damping = damping;
        builder.add_member("bar", Member::new([top, load], material));
        let stretch = -settle(&builder.build().unwrap()).displacement(load)[1];
        assert_relative_eq!(stretch, GRAVITY / stiffness, max_relative = 1e-9, epsilon = 0.0);
    }
}

#[test]
fn a_rigid_cantilever_that_never_moves_has_its_static_reaction() {
    let mut builder = ModelBuilder::new();
    let wall = builder.add_node("wall", pin([-0.1, 0.0]));
    let mut node = builder.add_node("root", pin([0.0, 0.0]));
    let mut member = builder.add_member("stub", Member::new([wall, node], bar(1e6)));
    for link in 1..=30 {
        let next = builder.add_node(format!("n{link}"), Node::at([0.1 * f64::from(link), 0.0]).with_mass(0.1));
        let span = builder.add_member(format!("m{link}"), Member::new([node, next], bar(1e6)));
        builder.add_rigid_joint(format!("j{link}"), RigidJoint::new(node, [member, span]));
        (node, member) = (next, span);
    }
    // By moments about the root, with 1 + 2 + … + 30 = 465.
    let reaction = settle(&builder.build().unwrap()).reaction(wall)[1];
    assert_relative_eq!(reaction, -0.1 * GRAVITY * 465.0, max_relative = 1e-9);
}
