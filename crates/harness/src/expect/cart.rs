//! Motors: one that spins a wheel in the air, and those that drive a cart whose wheels do not slip.

use std::f64::consts::FRAC_PI_2;

use mechanica_reference::motor::{Drive, Motor};
use mechanica_reference::traction::Cart;

use super::ground::Ground;
use super::traction::{cart, thrust};
use super::{Record, Reference, Refusal, parts, require};
use crate::case::model::{Model, Rule, Support};
use crate::case::parts::wheel::Wheel;
use crate::case::{Dimension, Problem};

pub const MOTOR: Reference = Reference {
    name: "motor",
    formula: "ω = u ω₀ (1 − e^(−t/T)), with T = I ω₀/τs",
    source: "The closed form for a DC motor, τ = τs (u − ω/ω₀), with no load",
    solve: solve_motor,
};

pub const CART: Reference = Reference {
    name: "cart",
    formula: "(m + I/r²) v′ = (τs/r)(u − v/(ω₀ r)) − m g sin α, with u = 0 once a frame starts too near the wall",
    source: "The closed form for a rigid cart with DC motors, whose wheels do not slip",
    solve: solve_cart,
};

fn solve_motor(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["wheels"])?;
    require::no_terrain(model)?;
    require::no_controllers(model)?;
    require::only_gravity(model)?;
    let is_alone = model.wheels.len() == 1 && model.nodes.len() == 1;
    require::that(is_alone && model.nodes[0].support == Some(Support::Pin), "just one wheel, on a pin")?;
    let (wheel, disc) = (&model.wheels[0], parts::disc(&model.wheels[0]));
    let motor = disc.motor.filter(|_| wheel.spin == 0.0).ok_or(Problem::new("it needs a motor that starts at rest"))?;
    for time in record.times.clone() {
        let driven = motor.spin_up(disc.inertia, wheel.throttle, time)?;
        record.push(&wheel.id, ["angle", "spin"], driven.map(|clockwise| -clockwise));
    }
    Ok(())
}

fn solve_cart(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let ground = Ground::under_wheels(model)?;
    let (cart, wheels) = cart(model, &ground)?;
    let mut drive = drive(model, &ground, wheels)?;
    let wall = wall(model, &ground, &mut drive)?;
    let cruising = drive;
    record.value("top_speed", drive.top_speed()?, Dimension::SPEED);
    record.value("time_constant", drive.time_constant()?, Dimension::TIME);
    if let Some(Wall { gap, below, .. }) = wall {
        let at_rest = drive.stopping_gap(gap, below, model.run.frame_rate)?;
        if at_rest < drive.radius {
            return Err(Refusal::NoAnswer("the cart hits the wall".into()));
        }
        record.value("stopping_gap", at_rest, Dimension::LENGTH);
    }
    let [mut distance, mut speed] = [0.0; 2];
    for _ in 0..record.times.len() {
        ground.record(model, record, [distance, speed])?;
        for wheel in wheels {
            record.push(&wheel.id, ["angle", "spin"], [-distance / drive.radius, -speed / drive.radius]);
        }
        if let Some(Wall { sensor, gap, below }) = wall {
            record.push(sensor, ["distance"], [gap - distance]);
            drive.throttle = if gap - distance < below { 0.0 } else { cruising.throttle };
        }
        require::that(grips(&cart, wheels, &drive, speed)?, "enough weight on the driven wheels that they never slip")?;
        let [further, then] = drive.at(speed, 1.0 / model.run.frame_rate)?;
        (distance, speed) = (distance + further, then);
    }
    Ok(())
}

/// Both wheels and their motors as one.
fn drive(model: &Model, ground: &Ground, wheels: [&Wheel; 2]) -> Result<Drive, Refusal> {
    let discs = wheels.map(parts::disc);
    let driven: Vec<_> = wheels.iter().zip(discs).filter_map(|(it, disc)| Some((disc.motor?, it.throttle))).collect();
    require::that(!driven.is_empty() && driven.iter().all(|it| *it == driven[0]), "motors that are all alike")?;
    require::that(discs[0].radius == discs[1].radius, "wheels of one radius")?;
    let (motor, throttle) = driven[0];
    Ok(Drive {
        motor: Motor { stall_torque: motor.stall_torque * driven.len() as f64, ..motor },
        throttle,
        radius: discs[0].radius,
        mass: parts::masses(model)?.iter().sum(),
        inertia: discs[0].inertia + discs[1].inertia,
        slope: ground.angle,
        gravity: model.world.gravity,
    })
}

/// What a distance rule watches.
#[derive(Clone, Copy)]
struct Wall<'a> {
    sensor: &'a str,
    /// The first reading.
    gap: f64,
    below: f64,
}

/// The model's distance rule, if it has one. Its throttle replaces the drive's.
fn wall<'a>(model: &'a Model, ground: &Ground, drive: &mut Drive) -> Result<Option<Wall<'a>>, Problem> {
    let rules: Vec<_> = model.controllers.iter().map(|controller| &controller.rule).collect();
    let [Rule::Distance { sensor, wheels, below, throttle }] = rules[..] else {
        require::that(ground.turn.is_none(), "straight terrain, unless a distance rule stops the cart")?;
        return require::no_controllers(model).map(|()| None);
    };
    let motors = model.wheels.iter().filter(|wheel| wheel.motor.is_some()).count();
    require::that(wheels.len() == motors, "a rule that cuts every motor")?;
    let sensor = &model.sensors[*sensor];
    let [ahead, up] = ground.components(parts::offset(model, sensor.behind, sensor.node));
    let is_on_axle = model.wheels.iter().any(|wheel| wheel.node == sensor.node);
    require::that(is_on_axle && up.abs() < 1e-9 * ahead, "a sensor on the front axle that looks along the ground")?;
    require::that(ground.turn.is_some_and(|turn| (turn - FRAC_PI_2).abs() < 1e-9), "an upright wall ahead")?;
    drive.throttle = *throttle;
    let gap = ground.length - ground.place(model.nodes[sensor.node].at)[0];
    Ok(Some(Wall { sensor: &sensor.id, gap, below: *below }))
}

/// Whether static friction can hold the motors at this `speed`. Acceleration shifts the weight as a slope would.
fn grips(cart: &Cart, wheels: [&Wheel; 2], drive: &Drive, speed: f64) -> Result<bool, Refusal> {
    let acceleration = (drive.top_speed()? - speed) / drive.time_constant()?;
    let felt = [drive.gravity * drive.slope.sin() + acceleration, drive.gravity * drive.slope.cos()];
    let normals =
        Cart { weight: drive.mass * felt[0].hypot(felt[1]), ..*cart }.normal_forces(felt[0].atan2(felt[1]))?;
    let effort = drive.throttle - speed / (drive.motor.no_load_speed * drive.radius);
    Ok(wheels.iter().zip(normals).all(|(wheel, normal)| thrust(wheel, effort).abs() <= cart.friction[0] * normal))
}
