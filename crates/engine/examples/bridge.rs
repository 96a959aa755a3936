//! Loads a balsa Warren truss at mid-span until it breaks, and checks the load against statics.

use std::f64::consts::PI;

use mechanica_engine::{
    BrokenPart, Error, FailureMode, Material, Member, ModelBuilder, Node, Settings, Support, World,
};

const PANELS: usize = 4;
const PANEL_LENGTH: f64 = 0.2;
const HEIGHT: f64 = 0.15;

fn main() -> Result<(), Error> {
    let balsa = Material::balsa();
    let mut builder = ModelBuilder::new();
    let bottom = Vec::from_iter((0..=PANELS).map(|i| {
        let node = Node::at([i as f64 * PANEL_LENGTH, 0.0]);
        let node = match i {
            0 => node.supported(Support::Pin),
            PANELS => node.supported(Support::RollerX),
            _ => node,
        };
        builder.add_node(format!("bottom {i}"), node)
    }));
    let top = Vec::from_iter(
        (0..PANELS).map(|i| builder.add_node(format!("top {i}"), Node::at([(i as f64 + 0.5) * PANEL_LENGTH, HEIGHT]))),
    );
    let mut top_chord = Vec::new();
    for i in 0..PANELS {
        builder.add_member(format!("deck {i}"), Member::new([bottom[i], bottom[i + 1]], balsa));
        builder.add_member(format!("rising {i}"), Member::new([bottom[i], top[i]], balsa));
        builder.add_member(format!("falling {i}"), Member::new([top[i], bottom[i + 1]], balsa));
        if i > 0 {
            top_chord.push(builder.add_member(format!("chord {i}"), Member::new([top[i - 1], top[i]], balsa)));
        }
    }

    let mut world = World::new(&builder.build()?, Settings::default())?;
    let middle = bottom[PANELS / 2];
    world.ramp_force(middle, [0.0, -50.0], 10.0)?;
    while world.breakages().is_empty() && world.time() < 10.0 {
        world.step()?;
    }
    let breakage = world.breakages().first().expect("50 N is too much for this bridge");
    let load = -world.applied_force(middle)[1];
    let BrokenPart::Member(member) = breakage.part else { unreachable!("it has only members") };
    let (name, sag) = (world.model().member_name(member), -1e3 * world.displacement(middle)[1]);
    println!("`{name}` broke by {:?} under {load:.1} N, {sag:.2} mm down.", breakage.mode);

    // The middle of the top chord carries the moment, load × span / 4, over the height. It buckles at π²EI/L².
    // The bridge's own weight, 0.12 N, is left out.
    let second_moment = balsa.second_moment.expect("balsa can buckle");
    let euler_load = PI * PI * balsa.youngs_modulus * second_moment / (PANEL_LENGTH * PANEL_LENGTH);
    let expected = euler_load * HEIGHT * 4.0 / (PANELS as f64 * PANEL_LENGTH);
    println!("Statics gives {expected:.1} N.");
    assert_eq!((member, breakage.mode), (top_chord[1], FailureMode::Buckling));
    assert!((load / expected - 1.0).abs() < 0.005);
    Ok(())
}
