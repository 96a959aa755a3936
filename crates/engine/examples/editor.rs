//! Edits a running world, saves it, loads it, and draws it as SVG from nothing but what it can be asked.
//!
//! `cargo run -p mechanica-engine --features serde --example editor > world.svg`

use mechanica_engine::{Error, Material, Member, ModelBuilder, Node, Settings, Support, Tether, Wheel, World};
use std::fmt::Write;

fn main() -> Result<(), Error> {
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-1.0, 0.0], [2.0, 0.0]]);
    let foot = builder.add_node("foot", Node::at([0.0, 0.3]).supported(Support::Pin));
    let head = builder.add_node("head", Node::at([0.0, 0.8]).supported(Support::Pin));
    let mut world = World::new(&builder.build()?, Settings::default())?;

    // The player builds a crane, hangs a wheel from it, and pulls that aside with the mouse.
    let (axle, rope) = world.edit(|edit| {
        let tip = edit.add_node("tip", Node::at([0.6, 0.8]).with_mass(0.05));
        edit.add_member("boom", Member::new([foot, tip], Material::pine()));
        edit.add_member("stay", Member::new([head, tip], Material::wire()));
        let axle = edit.add_node("axle", Node::at([0.6, 0.4]));
        edit.add_wheel("wheel", Wheel::new(axle, 0.08, 0.5));
        (axle, edit.add_member("rope", Member::new([tip, axle], Material::wire())))
    })?;
    let mouse = world.add_tether("mouse", Tether::new(axle, [0.9, 0.5], 100.0).with_damping(10.0))?;
    run(&mut world, 60)?;
    assert!(world.node(axle).position()[0] > 0.8);

    // They let go, save the game, and come back to it later. Handles are still good there.
    world.remove(mouse)?;
    let mut loaded = World::load(&world.save()?)?;
    for world in [&mut world, &mut loaded] {
        run(world, 20)?;
        world.remove(rope)?;
        run(world, 30)?;
    }
    assert_eq!(loaded.state_hash(), world.state_hash());
    assert!((loaded.node(axle).position()[1] - 0.08).abs() < 1e-6);

    println!("{}", draw(&loaded).expect("a string takes any text"));
    Ok(())
}

fn run(world: &mut World, frames: usize) -> Result<(), Error> {
    (0..frames).try_for_each(|_| world.step())
}

fn draw(world: &World) -> Result<String, std::fmt::Error> {
    let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 3 1.2">"#);
    svg += r#"<g transform="scale(1 -1)" fill="none" stroke="black" stroke-width="0.01">"#;
    for polyline in world.terrain() {
        let points: Vec<_> = polyline.iter().map(|[x, y]| format!("{x},{y}")).collect();
        write!(svg, r#"<polyline points="{}"/>"#, points.join(" "))?;
    }
    for member in world.members().filter(|member| !member.is_broken()) {
        let ([[x1, y1], [x2, y2]], colour) = (member.ends(), if member.force() < 0.0 { "red" } else { "blue" });
        write!(svg, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}"/>"#)?;
    }
    for node in world.nodes() {
        let ([x, y], radius) = (node.position(), node.radius().max(0.015));
        write!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)?;
    }
    Ok(svg + "</g></svg>")
}
