//! A car on level ground, with its pedal held.

use mechanica_reference::powertrain::{Car, Gear};

use super::ground::Ground;
use super::{Record, Reference, Refusal, parts, require, structure};
use crate::case::model::Model;
use crate::case::parts::powertrain::Powertrain;
use crate::case::{Dimension, Problem};

pub const POWERTRAIN: Reference = Reference {
    name: "powertrain",
    formula: "(m + I/r²) v′ = τ n η/r − ½ ρ Cd A v |v|, with τ = u × peak × scale(n v/r) − (1 − u) × braking",
    source: "The longitudinal equation of a rigid car whose wheels do not slip, by fourth-order Runge–Kutta",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let ground = Ground::under_wheels_with(model, &["wheels", "bodies", "powertrains", "air drag"])?;
    require::that(ground.angle == 0.0, "level ground")?;
    let [engine] = &model.powertrains[..] else {
        return Err(Problem::new("it needs just one powertrain").into());
    };
    require::that(!engine.faces_left, "a car that faces right")?;
    require::that(!engine.is_automatic || engine.gear > 0, "an automatic to start in a forward gear")?;
    let car = car(model, engine)?;
    let speed = start_speed(model, car.radius)?;
    let gear = (engine.gear != 0).then(|| engine.gear.unsigned_abs() as usize - 1);
    if let Some(gear) = gear {
        let last = if engine.is_automatic { car.gears.len() - 1 } else { gear };
        record.value("top_speed", car.top_speed(last)?, Dimension::SPEED);
    }
    for now in car.run(speed, gear, engine.throttle, model.run.frame_rate, model.run.frames)? {
        ground.record(model, record, [now.distance, now.speed])?;
        for body in &model.bodies {
            record.push(&body.id, ["x", "vx"], [model.centre(body)[0] + now.distance, now.speed]);
        }
        let gear = now.gear.map_or(0.0, |index| (index + 1) as f64 * f64::from(engine.gear.signum()));
        let readings = [gear, now.engine_speed, now.engine_torque, now.engine_torque * now.engine_speed];
        record.push(&engine.id, ["gear", "speed", "torque", "power"], readings);
    }
    Ok(())
}

fn car(model: &Model, engine: &Powertrain) -> Result<Car, Refusal> {
    let discs: Vec<_> = model.wheels.iter().map(parts::disc).collect();
    let radius = discs[0].radius;
    require::that(
        discs.iter().all(|disc| disc.radius == radius && disc.motor.is_none()),
        "equal wheels with no motors",
    )?;
    let carried = discs.iter().map(|disc| disc.mass).chain(model.bodies.iter().map(|body| body.mass));
    let held = |ratio| Gear { ratio, up: f64::INFINITY, down: 0.0, speed_cap: f64::INFINITY };
    let forward = engine.gears.iter().map(|gear| Gear {
        ratio: gear.ratio,
        up: gear.shift_up.filter(|_| engine.is_automatic).unwrap_or(f64::INFINITY),
        down: gear.shift_down.filter(|_| engine.is_automatic).unwrap_or(0.0),
        speed_cap: gear.speed_cap.unwrap_or(f64::INFINITY),
    });
    let drags = model.air_drag.iter();
    Ok(Car {
        mass: structure(model)?.masses()?.into_iter().chain(carried).sum(),
        wheel_inertia: discs.iter().map(|disc| disc.inertia).sum(),
        radius,
        air_drag: drags.map(|drag| drag.density * drag.coefficient * drag.area / 2.0).sum(),
        peak_torque: engine.peak_torque,
        curve: engine.curve.clone(),
        speed_limit: engine.speed_limit,
        braking: engine.braking,
        throttle_lag: engine.throttle_lag,
        gears: engine.reverse.filter(|_| engine.gear < 0).map_or_else(|| forward.collect(), |ratio| vec![held(-ratio)]),
        final_drive: engine.final_drive,
        efficiency: engine.efficiency,
        shift_interval: engine.automatic_interval,
    })
}

fn start_speed(model: &Model, radius: f64) -> Result<f64, Problem> {
    let speed = -model.wheels[0].spin * radius;
    let keeps_pace = |[x, y]: [f64; 2]| (x - speed).hypot(y) <= 1e-9 * speed.abs();
    let is_carried =
        |node: usize| model.bodies.iter().any(|body| body.velocity.is_some() && body.nodes.contains(&node));
    let nodes = model.nodes.iter().enumerate().filter(|(index, _)| !is_carried(*index)).map(|(_, node)| node.velocity);
    let rims = model.wheels.iter().map(|wheel| [-wheel.spin * radius, 0.0]);
    let rolls = nodes.chain(rims).chain(model.bodies.iter().filter_map(|body| body.velocity)).all(keeps_pace);
    require::that(rolls, "a start at one speed, with every wheel rolling").map(|()| speed)
}
