//! A train of gears on pins, alone or driving an escapement.

use mechanica_reference::escapement::Clock;
use mechanica_reference::gears::{self, Mesh};

use super::{Record, Reference, Refusal, parts, require};
use crate::case::model::{Model, Support, Vec2, Vector};
use crate::case::parts::escapement::Escapement;
use crate::case::parts::gear::Gear;
use crate::case::parts::hinge::{Hinge, HingeMotor};
use crate::case::{Dimension as D, Problem};

pub const GEAR_TRAIN: Reference = Reference {
    name: "gear-train",
    formula: "ratio n = Π (−z₁/z₂);  inertia = Σ I n²;  torque = Σ τ n;  lost motion = Σ backlash/r at the output",
    source: "The closed forms for a train of spur gears",
    solve: gear_train,
};

pub const CLOCK: Reference = Reference {
    name: "clock",
    formula: "I θ″ = −m g d sin θ − k θ − c θ′ and J ψ″ = T, with ψ locked, sliding on a pallet, or free",
    source: "The deadbeat escapement in two angles, integrated from event to event, with impacts that do not rebound",
    solve: clock,
};

/// Lengths count as equal within this many metres, and angles within this many radians.
const ROUND_OFF: f64 = 1e-12;

/// A body on its pin.
struct Shaft<'a> {
    body: usize,
    hinge: Option<&'a Hinge>,
    /// About the pin.
    inertia: f64,
    /// From the pin to the centre of mass.
    arm: Vector,
    /// Its speed for a unit speed of the train's first shaft.
    ratio: f64,
}

impl<'a> Shaft<'a> {
    fn of(model: &'a Model, body: usize, ratio: f64) -> Result<Self, Problem> {
        let part = &model.bodies[body];
        let (pin, others) = (&model.nodes[part.nodes[0]], part.nodes[1..].iter().map(|&node| &model.nodes[node]));
        let is_still = part.velocity.is_none() && part.spin.is_none();
        require::that(
            pin.support == Some(Support::Pin) && is_still,
            "each body at rest, with a pin at its first node",
        )?;
        let laden = others.filter(|node| node.mass + model.world.hub_mass > 0.0 || node.support.is_some());
        require::none(laden.map(|node| node.span), "masses and supports on a body's other nodes")?;
        let mut hinges = model.hinges.iter().filter(|hinge| hinge.body == body);
        let hinge = hinges.next();
        require::none(hinges.map(|hinge| hinge.span), "a second hinge on one body")?;
        let arm = Vec2::from(model.centre(part)) - Vec2::from(pin.at);
        let inertia = parts::inertia(model, part) + part.mass * arm.norm_squared();
        Ok(Self { body, hinge, inertia, arm: arm.into(), ratio })
    }

    fn record(&self, model: &Model, record: &mut Record, field: &str, value: f64) {
        for id in std::iter::once(&model.bodies[self.body].id).chain(self.hinge.map(|hinge| &hinge.id)) {
            record.push(id, [field], [self.ratio * value]);
        }
    }
}

/// Shafts in a line, from the body of the first hinge, and the mesh between each and the next.
struct Train<'a> {
    shafts: Vec<Shaft<'a>>,
    meshes: Vec<Mesh>,
}

impl<'a> Train<'a> {
    fn of(model: &'a Model, other_bodies: usize) -> Result<Self, Refusal> {
        require::no_terrain(model)?;
        require::at_rest(model)?;
        require::none(model.members.iter().map(|member| member.span), "members")?;
        let bound = model.hinges.iter().filter(|hinge| hinge.base.is_some() || hinge.limits.is_some());
        require::none(bound.map(|hinge| hinge.span), "hinges with a base or limits")?;
        let input = model.hinges.first().ok_or_else(|| Problem::new("it needs a hinge, the first, on its input"))?;
        let mut train = Self { shafts: vec![Shaft::of(model, input.body, 1.0)?], meshes: Vec::new() };
        let mut left: Vec<_> = model.meshes.iter().collect();
        while let Some(last) = train.shafts.last().filter(|_| !left.is_empty()) {
            let gears = |place: usize| left[place].gears.map(|gear| &model.gears[gear]);
            let is_on_last = |gear: &Gear| gear.arbor.body == Some(last.body);
            let next = (0..left.len()).find(|&place| gears(place).into_iter().any(is_on_last));
            let next =
                next.ok_or_else(|| Problem::new("it needs its meshes in one line from the first hinge's body"))?;
            let (mut pair, mesh) = (gears(next), left.remove(next));
            pair.sort_by_key(|gear| !is_on_last(gear));
            let driven = pair[1].arbor.body.filter(|_| pair.iter().all(|gear| !gear.is_internal));
            let driven = driven.ok_or_else(|| Problem::at(mesh.span, "it knows nothing of rings and fixed gears"))?;
            let (teeth, shaft) = (pair.map(|gear| gear.teeth), Shaft::of(model, driven, 1.0)?);
            let mesh = Mesh { teeth, module: pair[0].module, backlash: mesh.backlash, driven_inertia: shaft.inertia };
            train.shafts.push(Shaft { ratio: last.ratio * gears::speed_ratio(&[mesh])?, ..shaft });
            train.meshes.push(mesh);
        }
        require::that(train.shafts.len() + other_bodies == model.bodies.len(), "each body in the train once")?;
        let is_balanced = |shaft: &Shaft| model.world.gravity == 0.0 || shaft.arm[0].hypot(shaft.arm[1]) < ROUND_OFF;
        require::that(train.shafts.iter().all(is_balanced), "balanced gears, or `gravity = 0`")?;
        require::none(train.hinges().filter(|it| it.0.damping > 0.0).map(|it| it.0.span), "dampers in the train")?;
        Ok(train)
    }

    /// Each hinge, with its shaft's ratio.
    fn hinges(&self) -> impl Iterator<Item = (&'a Hinge, f64)> {
        self.shafts.iter().filter_map(|shaft| Some((shaft.hinge?, shaft.ratio)))
    }

    /// What the first shaft feels.
    fn inertia(&self) -> Result<f64, Refusal> {
        Ok(self.shafts[0].inertia + gears::reflected_inertia(&self.meshes)?)
    }

    /// Of every spring and torque motor at the start, as the first shaft feels it. The first `known` may hold a speed.
    fn torque(&self, known: usize) -> Result<f64, Problem> {
        let each = self.hinges().enumerate().map(|(index, (hinge, ratio))| {
            let motor = match hinge.motor {
                Some(HingeMotor::Torque(torque)) => torque,
                Some(_) if index >= known => {
                    return Err(Problem::at(hinge.span, "it knows nothing of this speed motor"));
                }
                _ => 0.0,
            };
            Ok(ratio * (motor + hinge.stiffness * hinge.rest_angle))
        });
        each.sum()
    }
}

fn gear_train(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["bodies", "hinges", "gears"])?;
    let train = Train::of(model, 0)?;
    require::none(train.hinges().filter(|it| it.0.stiffness > 0.0).map(|it| it.0.span), "springs")?;
    let (inertia, lost_motion) = (train.inertia()?, gears::lost_motion(&train.meshes)?);
    record.value("ratio", gears::speed_ratio(&train.meshes)?, D::NONE);
    record.value("inertia", inertia, D::INERTIA);
    record.value("lost_motion", lost_motion, D::ANGLE);
    if lost_motion > 0.0 {
        return Ok(());
    }
    require::only_gravity(model)?;
    let load = train.torque(1)?;
    record.value("torque", load, D::TORQUE);
    // A speed motor gives all that it has until it reaches its speed.
    let (acceleration, until) = match model.hinges[0].motor {
        Some(HingeMotor::Speed { speed, max_torque }) => {
            require::that(load.abs() < max_torque, "a motor that can hold its load")?;
            let acceleration = (load + max_torque.copysign(speed)) / inertia;
            (acceleration, speed / acceleration)
        }
        _ => (load / inertia, f64::INFINITY),
    };
    for time in record.times.clone() {
        let gaining = time.min(until);
        for shaft in &train.shafts {
            shaft.record(model, record, "angle", acceleration * gaining * (time - gaining / 2.0));
            shaft.record(model, record, "spin", acceleration * gaining);
        }
    }
    Ok(())
}

fn clock(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["bodies", "hinges", "gears", "escapements"])?;
    let [part] = &model.escapements[..] else {
        return Err(Problem::new("it needs just one escapement").into());
    };
    require::only_gravity(model)?;
    let train = Train::of(model, 1)?;
    require::that(gears::lost_motion(&train.meshes)? == 0.0, "a train with no backlash")?;
    let wheel = train.shafts.iter().find(|shaft| Some(shaft.body) == part.wheel.body);
    let wheel = wheel.ok_or_else(|| Problem::new("it needs the first hinge on the train of the escape wheel"))?;
    // The first shaft's turn for a unit advance of the escape wheel.
    let gearing = if part.is_clockwise { -1.0 } else { 1.0 } / wheel.ratio;
    let anchor = Shaft::of(model, part.anchor.body.expect("an anchor is always a body"), 1.0)?;
    let clock = Clock {
        train_inertia: train.inertia()? * gearing * gearing,
        drive: train.torque(0)? * gearing,
        drive_fall: train.hinges().map(|(hinge, ratio)| hinge.stiffness * (ratio * gearing).powi(2)).sum(),
        ..oscillator(model, &anchor, part)?
    };
    record.value("escaping_angle", clock.escaping_angle()?, D::ANGLE);
    for tick in clock.run(part.anchor_angle, 0.0, &record.times.clone())? {
        anchor.record(model, record, "angle", tick.angle - part.anchor_angle);
        anchor.record(model, record, "spin", tick.spin);
        train.shafts.iter().for_each(|shaft| shaft.record(model, record, "angle", gearing * tick.advance));
        record.push(&part.id, ["beats"], [tick.beats.into()]);
    }
    Ok(())
}

/// The anchor and its pallets, with no train.
fn oscillator(model: &Model, anchor: &Shaft, part: &Escapement) -> Result<Clock, Problem> {
    let [x, y] = anchor.arm;
    let weight_moment = model.bodies[anchor.body].mass * model.world.gravity * x.hypot(y);
    let Hinge { stiffness, rest_angle, damping, motor, .. } = anchor.hinge.cloned().unwrap_or_default();
    require::that(motor.is_none(), "an anchor with no motor")?;
    let mut offsets = [(weight_moment, x.atan2(-y)), (stiffness, -rest_angle)].into_iter();
    let is_in_beat =
        offsets.all(|(strength, offset)| strength == 0.0 || (offset - part.anchor_angle).abs() < ROUND_OFF);
    require::that(is_in_beat, "an `anchor_angle` that is the anchor's angle from its rest")?;
    let Escapement { teeth, lift, lock, drop, .. } = *part;
    Ok(Clock {
        inertia: anchor.inertia,
        weight_moment,
        stiffness,
        damping,
        teeth,
        lift,
        lock,
        drop,
        ..Clock::default()
    })
}
