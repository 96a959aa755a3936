//! Checks that this machine gives the bits in `hashes.txt`, for scenes that together use every kind of part.
//!
//! After a change that is meant to move the last bits, renew that file with `cargo run --example same_bits -- --renew`.

mod scenes;
mod workshop;

use mechanica_engine::control::Controller;
use mechanica_engine::{Batch, Error, Status, Task, World};
use scenes::{FRAMES, scenes};
use std::process::ExitCode;

/// Built in, since WebAssembly has no files.
const EXPECTED: &str = include_str!("hashes.txt");

/// Plays a scene, and sums up what it reads in every frame: forces and energies are no part of the state.
struct Player {
    controller: Box<dyn Controller + Send>,
    readings: u64,
}

impl Task for Player {
    fn act(&mut self, world: &mut World, _: &[f64]) -> Result<(), Error> {
        let members = world.members().flat_map(|member| [member.force(), member.utilization()]);
        let nodes = world.nodes().flat_map(|node| node.reaction().into_iter().chain([node.normal_force()]));
        let books = world.ledger().into_iter().flat_map(|ledger| [ledger.work, ledger.dissipated]);
        for reading in members.chain(nodes).chain(books).chain([world.energy()]) {
            // Each step can be undone, so one changed bit always shows.
            self.readings = (self.readings.rotate_left(23) ^ reading.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        self.controller.update(world)
    }

    fn observe(&self, _: &World, _: &mut [f64]) {}
}

/// A line for each scene: the hash of its last state, that of its readings, and its name.
fn hashes() -> Result<Vec<String>, Error> {
    let each = scenes()?.into_iter().map(|it| (it.name, (it.world, Player { controller: it.controller, readings: 0 })));
    let (names, worlds): (Vec<_>, Vec<_>) = each.unzip();
    let mut batch = Batch::new(worlds);
    (0..FRAMES).try_for_each(|_| batch.step(&[]))?;
    let line = |(index, name)| match batch.status(index) {
        Status::Failed(error) => Err(error.clone()),
        _ => Ok(format!("{:016x} {:016x} {name}", batch.world(index).state_hash(), batch.task(index).readings)),
    };
    names.into_iter().enumerate().map(line).collect()
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let found = hashes()?;
    if std::env::args().any(|argument| argument == "--renew") {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/same_bits/hashes.txt"), found.join("\n") + "\n")?;
        println!("Renewed the hashes of {} scenes.", found.len());
    } else if EXPECTED.lines().eq(&found) {
        println!("All {} scenes give the same bits on {}.", found.len(), std::env::consts::ARCH);
    } else {
        EXPECTED.lines().filter(|line| !found.iter().any(|it| it == line)).for_each(|it| eprintln!("expected {it}"));
        found.iter().filter(|line| !EXPECTED.lines().any(|it| it == *line)).for_each(|it| eprintln!("found    {it}"));
        eprintln!("If the engine or a scene was meant to change, run `cargo run --example same_bits -- --renew`.");
        eprintln!("If the same commit passes on another machine, that is a fault in the engine.");
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
