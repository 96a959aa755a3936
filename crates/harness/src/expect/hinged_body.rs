//! One body that turns about a fixed point: under gravity, or on a hinge's spring and damper.

use std::f64::consts::PI;

use mechanica_reference::oscillator::Oscillator;
use mechanica_reference::pendulum::Pendulum;

use super::{Record, Reference, Refusal, parts, require};
use crate::case::model::{Model, Support, Vec2};
use crate::case::parts::body::Body;
use crate::case::parts::hinge::{Hinge, HingeMotor};
use crate::case::{Dimension, Problem};

pub const COMPOUND_PENDULUM: Reference = Reference {
    name: "compound-pendulum",
    formula: "I θ″ = −m g d sin θ, with I about the pin;  a tilt from upright grows at √(m g d/I)",
    source: "The rigid compound pendulum: its period and toppling time by elliptic integrals, and its path by \
             integrating θ",
    solve: |model, record| {
        let (body, pin, hinge) = body_on_a_pin(model)?;
        swing(model, body, pin, hinge, record)
    },
};

pub const TORSION: Reference = Reference {
    name: "torsion",
    formula: "I θ″ + c θ′ + k (θ − rest angle) = τ, with I about the pin",
    source: "The closed form of the damped linear oscillator",
    solve: torsion,
};

fn body_on_a_pin(model: &Model) -> Result<(&Body, usize, Option<&Hinge>), Problem> {
    require::no_parts_but(model, &["bodies", "hinges"])?;
    require::no_terrain(model)?;
    require::only_gravity(model)?;
    require::at_rest(model)?;
    let supports: Vec<_> =
        model.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.support?))).collect();
    let is_alone = model.members.is_empty() && model.hinges.len() <= 1;
    match (&model.bodies[..], &supports[..]) {
        ([body], &[(pin, Support::Pin)]) if is_alone && body.nodes.len() == model.nodes.len() => {
            Ok((body, pin, model.hinges.first()))
        }
        _ => Err(Problem::new("it needs just one body on one pin, with no member and at most one hinge")),
    }
}

/// A body as a pendulum about its node `pivot`, and the angle of its centre from straight down.
fn pendulum(model: &Model, body: &Body, pivot: usize) -> Result<(Pendulum, f64), Problem> {
    let others = body.nodes.iter().filter(|&&node| node != pivot).map(|&node| &model.nodes[node]);
    let weighty = others.filter(|node| node.mass + model.world.hub_mass > 0.0);
    require::none(weighty.map(|node| node.span), "masses on the body's nodes")?;
    let [x, y] = (Vec2::from(model.centre(body)) - model.place(pivot)).into();
    let (inertia, gravity) = (parts::inertia(model, body), model.world.gravity);
    Ok((Pendulum { mass: body.mass, inertia, length: x.hypot(y), gravity }, x.atan2(-y)))
}

/// Records a body's swing about a node that stays where it was built. A stop that it falls against holds it for good.
pub fn swing(
    model: &Model,
    body: &Body,
    pivot: usize,
    hinge: Option<&Hinge>,
    record: &mut Record,
) -> Result<(), Refusal> {
    let fitted = hinge.filter(|hinge| hinge.motor.is_some() || hinge.stiffness + hinge.damping > 0.0);
    require::none(fitted.map(|hinge| hinge.span), "a hinge's motor, spring or damper")?;
    let (pendulum, start) = pendulum(model, body, pivot)?;
    let (spin, [x, y]) = (body.spin.unwrap_or(0.0), model.nodes[pivot].at);
    let [low, high] = hinge.and_then(|hinge| hinge.limits).unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
    record.value("rate", pendulum.rate()?, Dimension::RATE);
    if spin == 0.0 {
        if let Ok(period) = pendulum.period(start) {
            record.value("period", period, Dimension::TIME);
        }
        let (tilt, travel) = (PI - start.abs(), if start > 0.0 { -low } else { high });
        if let Ok(time) = pendulum.toppling_time(tilt, tilt + travel) {
            record.value("toppling_time", time, Dimension::TIME);
        }
    }
    let mut stop = None;
    for free in pendulum.motion(start, spin, &record.times.clone())? {
        let turn = free.angle - start;
        if stop.is_none() && !(low..=high).contains(&turn) {
            let limit = turn.clamp(low, high);
            require::that((turn - limit) * (start + limit).sin() < 0.0, "gravity to hold the body on a stop it hits")?;
            stop = Some(pendulum.motion(start + limit, 0.0, &[0.0])?[0]);
        }
        let now = stop.unwrap_or(free);
        record.push(&body.id, ["x", "y"], [x + now.position[0], y + now.position[1]]);
        record.push(&body.id, ["vx", "vy"], now.velocity);
        push_turn(body, hinge, [now.angle - start, now.spin], record);
    }
    Ok(())
}

fn push_turn(body: &Body, hinge: Option<&Hinge>, state: [f64; 2], record: &mut Record) {
    for id in std::iter::once(&body.id).chain(hinge.map(|hinge| &hinge.id)) {
        record.push(id, ["angle", "spin"], state);
    }
}

fn torsion(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    let (body, pin, hinge) = body_on_a_pin(model)?;
    let hinge = hinge.filter(|hinge| hinge.stiffness > 0.0 && hinge.limits.is_none());
    let hinge = hinge.ok_or_else(|| Problem::new("it needs a hinge with a spring and no limits"))?;
    let (Pendulum { mass, inertia, length, gravity }, _) = pendulum(model, body, pin)?;
    require::that(gravity * length == 0.0, "`gravity = 0`, or the body's centre on the pin")?;
    let torque = match hinge.motor {
        None => 0.0,
        Some(HingeMotor::Torque(torque)) => torque,
        Some(HingeMotor::Speed { .. }) => {
            return Err(Problem::at(hinge.span, "it knows nothing of speed motors").into());
        }
    };
    let oscillator =
        Oscillator { mass: inertia + mass * length * length, stiffness: hinge.stiffness, damping: hinge.damping };
    if let Ok(period) = oscillator.period() {
        record.value("period", period, Dimension::TIME);
    }
    for time in record.times.clone() {
        let start = [0.0, body.spin.unwrap_or(0.0)];
        push_turn(body, Some(hinge), oscillator.at(start, torque + hinge.stiffness * hinge.rest_angle, time)?, record);
    }
    Ok(())
}
