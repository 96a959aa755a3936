//! A learning loop over 1,000 cart-poles, on one thread and on all cores: read, act, step, and reset those that fell.
//!
//! `cargo bench -p mechanica-engine --bench batch` prints the best of rounds that take turns, so that both meet the same noise.

#[path = "../examples/cart_poles/cart_pole.rs"]
mod cart_pole;

use cart_pole::{CartPole, OBSERVATIONS, cart_poles, choose_actions};
use mechanica_engine::{Batch, Error, Status};
use std::num::NonZeroUsize;
use std::time::Instant;

const WORLDS: u32 = 1000;
const ROUNDS: u32 = 12;
const FRAMES: u32 = 50;

/// The mean time of a frame of the whole batch, s.
fn time_round(batch: &mut Batch<CartPole>) -> Result<f64, Error> {
    let (mut actions, mut observations) = (vec![0.0; batch.len()], vec![0.0; OBSERVATIONS * batch.len()]);
    batch.reset(|_, _| true);
    let start = Instant::now();
    for _ in 0..FRAMES {
        batch.read(&mut observations)?;
        choose_actions(&observations, &mut actions);
        batch.step(&actions)?;
        batch.reset(|_, status| *status != Status::Running);
    }
    Ok(start.elapsed().as_secs_f64() / f64::from(FRAMES))
}

fn main() -> Result<(), Error> {
    for substeps in [20, 2] {
        let mut one = Batch::with_threads(cart_poles(WORLDS, substeps)?, NonZeroUsize::MIN);
        let mut all = Batch::new(cart_poles(WORLDS, substeps)?);
        let (mut alone, mut together) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            alone = alone.min(time_round(&mut one)?);
            together = together.min(time_round(&mut all)?);
        }
        assert!((0..all.len()).all(|index| all.world(index).state_hash() == one.world(index).state_hash()));
        println!(
            "{WORLDS} cart-poles, {substeps} substeps: {:.3} ms a frame on 1 thread, {:.3} ms on {}: {:.2} times as fast",
            1e3 * alone,
            1e3 * together,
            all.threads(),
            alone / together,
        );
    }
    Ok(())
}
