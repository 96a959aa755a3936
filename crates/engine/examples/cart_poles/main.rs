//! Tries 40 gains on 40 cart-poles at once, and resets each that falls while the others go on.

mod cart_pole;

use cart_pole::{OBSERVATIONS, cart_poles, choose_actions};
use mechanica_engine::{Batch, Error, Status};

fn main() -> Result<(), Error> {
    let mut batch = Batch::new(cart_poles(40, 4)?);
    let (mut actions, mut observations) = (vec![0.0; batch.len()], vec![0.0; OBSERVATIONS * batch.len()]);
    let mut falls = vec![0; batch.len()];
    for _ in 0..500 {
        batch.read(&mut observations)?;
        choose_actions(&observations, &mut actions);
        batch.step(&actions)?;
        batch.reset(|index, status| {
            match status {
                Status::Running => return false,
                Status::Failed(error) => eprintln!("World {index} failed: {error}"),
                _ => falls[index] += 1,
            }
            true
        });
    }
    println!("Falls in 10 s, at gains of 0, 1, 2… N/rad: {falls:?}");

    // To stay under a leaning pole, the force must be more than the whole weight × the angle: 1.1 kg × g = 10.8 N/rad.
    // Just over that, the cart may run off the end of its rail.
    assert!(falls[..10].iter().all(|&falls| falls > 0));
    assert!(falls[15..].iter().all(|&falls| falls == 0));
    Ok(())
}
