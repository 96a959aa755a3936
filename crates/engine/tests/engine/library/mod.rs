//! What a game or an editor does with a world.

mod editing;
mod reading;
mod saving;
#[path = "../../../examples/same_bits/workshop.rs"]
pub mod workshop;

use mechanica_engine::*;
use workshop::workshop;

fn start(builder: &ModelBuilder, settings: Settings) -> World {
    World::new(&builder.build().unwrap(), settings).unwrap()
}

fn run(world: &mut World, frames: usize) {
    (0..frames).for_each(|_| world.step().unwrap());
}

fn node(world: &World, name: &str) -> NodeId {
    world.find_node(name).unwrap().id()
}

fn distance([x, y]: [f64; 2], [to_x, to_y]: [f64; 2]) -> f64 {
    (to_x - x).hypot(to_y - y)
}
