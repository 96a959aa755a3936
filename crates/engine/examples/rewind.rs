//! Saves a state and restores it bit for bit. A double pendulum is chaotic, so any difference would show.

use mechanica_engine::{Error, Material, Member, ModelBuilder, Node, Settings, Support, World};

fn run(world: &mut World, frames: usize) -> Result<(), Error> {
    (0..frames).try_for_each(|_| world.step())
}

fn main() -> Result<(), Error> {
    let mut builder = ModelBuilder::new();
    let pivot = builder.add_node("pivot", Node::at([0.0, 0.0]).supported(Support::Pin));
    let elbow = builder.add_node("elbow", Node::at([0.3, 0.0]).with_mass(0.1));
    let tip = builder.add_node("tip", Node::at([0.3, 0.3]).with_mass(0.1));
    builder.add_member("upper", Member::new([pivot, elbow], Material::aluminium()));
    builder.add_member("lower", Member::new([elbow, tip], Material::aluminium()));
    let mut world = World::new(&builder.build()?, Settings::default())?;
    run(&mut world, 60)?;

    // A clone holds the whole state, the solver's included. A controller has its own, so clone that too.
    let saved = world.clone();
    run(&mut world, 1200)?;
    let (first_end, first_hash) = (world.position(tip), world.state_hash());

    world = saved.clone();
    run(&mut world, 1200)?;
    println!("First run: {first_end:?}\nRestored:  {:?}", world.position(tip));
    assert_eq!(world.position(tip).map(f64::to_bits), first_end.map(f64::to_bits));
    assert_eq!(world.state_hash(), first_hash);

    // The same state can branch: a force of a ten-thousandth of the tip's weight sends it elsewhere.
    world = saved;
    world.set_force(tip, [1e-4, 0.0])?;
    run(&mut world, 1200)?;
    let [x, y] = world.position(tip);
    println!("Nudged:    {:?}", [x, y]);
    assert!((x - first_end[0]).hypot(y - first_end[1]) > 1e-3);
    Ok(())
}
