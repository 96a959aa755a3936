//! The steepest slope that a cart with two wheels can climb.

use mechanica_reference::traction::Cart;

use super::ground::Ground;
use super::{Record, Reference, Refusal, parts, require};
use crate::case::Dimension;
use crate::case::model::Model;
use crate::case::parts::wheel::Wheel;

pub const TRACTION: Reference = Reference {
    name: "traction",
    formula: "N_front = W (a cos α − h sin α)/L; an axle pulls τs/r, or μk N if that is over μs N; Σ pull = W sin α",
    source: "The statics of a rigid cart, with weight transfer",
    solve,
};

/// The model as a cart that faces along the terrain, and its rear and front wheels.
pub fn cart<'a>(model: &'a Model, ground: &Ground) -> Result<(Cart, [&'a Wheel; 2]), Refusal> {
    require::that(model.wheels.len() == 2, "just two wheels")?;
    require::that(model.members.len() + 3 >= 2 * model.nodes.len(), "a rigid chassis")?;
    require::none(model.members.iter().filter(|member| model.is_cable(member)).map(|cable| cable.span), "cables")?;
    require::at_rest(model)?;
    require::none(model.wheels.iter().filter(|wheel| wheel.spin != 0.0).map(|wheel| wheel.span), "a spinning start")?;
    let along = |wheel: &Wheel| ground.place(model.nodes[wheel.node].at)[0];
    let mut wheels = [&model.wheels[0], &model.wheels[1]];
    wheels.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let [friction, other] = wheels.map(|wheel| parts::disc(wheel).friction);
    require::that(friction == other, "the same friction on both wheels")?;

    let masses = parts::masses(model)?;
    let mass: f64 = masses.iter().sum();
    let mean = |axis: usize| {
        model.nodes.iter().zip(&masses).map(|(node, own)| own / mass * ground.place(node.at)[axis]).sum::<f64>()
    };
    let cart = Cart {
        weight: mass * model.world.gravity,
        wheelbase: along(wheels[1]) - along(wheels[0]),
        centre: [mean(0) - along(wheels[0]), mean(1)],
        thrust: wheels.map(|wheel| thrust(wheel, wheel.throttle)),
        friction,
    };
    Ok((cart, wheels))
}

/// The push of a stalled motor at the rim.
pub fn thrust(wheel: &Wheel, throttle: f64) -> f64 {
    let disc = parts::disc(wheel);
    disc.motor.map_or(0.0, |motor| motor.stall_torque * throttle / disc.radius)
}

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_controllers(model)?;
    let ground = Ground::under_wheels(model)?;
    require::that(ground.turn.is_none(), "straight terrain")?;
    let (cart, _) = cart(model, &ground)?;
    let steepest = cart.steepest_slope()?;
    // A wheel whose thrust is between μk N and μs N keeps its grip, but spins on if the start once breaks it.
    let once_spinning = Cart { friction: [cart.friction[1]; 2], ..cart }.steepest_slope()?;
    require::that(steepest == once_spinning, "wheels that either always grip or always spin at the limit")?;
    record.value("steepest_slope", steepest, Dimension::ANGLE);
    Ok(())
}
