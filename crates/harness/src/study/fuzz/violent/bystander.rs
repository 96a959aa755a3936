//! A calm pendulum far from the rest of the model, which must swing as if it were alone.

use crate::case::model::{Model, Vector};
use crate::study::fuzz::checks::{Checks, MARGIN};
use crate::study::fuzz::dice::Hand;
use crate::study::fuzz::sketch::{HEAVIEST, LIGHTEST, Sketch, scaled};

pub const NODES: [&str; 2] = ["pivot", "bob"];
const PIVOT: Vector = [-500.0, 20.0];
/// Where the bob is let go, from the pivot.
const BOB: Vector = [0.28, -0.96];
/// The rod's stiffness over the bob's mass, 1/s². It is 1 m long and weightless.
const STIFFNESS: f64 = 1e10;

pub fn add(sketch: &mut Sketch, hand: &Hand) {
    // A heavy one hides the rest of the model from any test on the energy of the whole world.
    let mass = hand.spread("mass", LIGHTEST, HEAVIEST);
    let pivot = sketch.node(NODES[0], PIVOT, 0.0);
    let bob = sketch.node(NODES[1], [PIVOT[0] + BOB[0], PIVOT[1] + BOB[1]], mass);
    sketch.support(pivot, "pin");
    sketch.entry("materials", "rod", &[format!("youngs_modulus = {STIFFNESS:e}, area = {}", scaled(mass))]);
    sketch.entry("members", "rod", &[sketch.ends([pivot, bob]), "material = \"rod\"".into()]);
}

/// Adds its check if the model has one. Gives the term that takes its energy out of a measure, and that term's error, J.
pub fn check(checks: &mut Checks, model: &Model) -> Option<(String, f64)> {
    let mass = model.nodes.iter().find(|node| node.id == NODES[1])?.mass;
    let (gravity, step) = (model.world.gravity, 1.0 / (model.run.frame_rate * model.run.substeps as f64));
    let gained = format!("(bob.speed^2 / 2 + {gravity} m/s^2 * bob.dy)");
    // A second-order step errs by (ωh)² of the swing's energy, where a first-order one loses that in every step.
    let swing = gravity * (1.0 + BOB[1]);
    // What the rod holds as it stretches, and the round-off in a height, J/kg.
    let floor = gravity * (gravity / STIFFNESS + f64::EPSILON * PIVOT[0].abs());
    let keys = format!("measure = {gained:?}\ntake = \"peak\"\nexpect = 0");
    checks.near("bystander", "", &keys, MARGIN * (swing * gravity * step * step + floor));
    Some((format!(" - {mass} kg * {gained}"), MARGIN * mass * floor))
}
