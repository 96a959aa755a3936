//! A rover seen from the side: a chassis hinged on an arm with two equal wheels, before one step.

use mechanica_reference::rocker::{Rocker, Wheel};

use super::{Record, Reference, Refusal, hinged_body, parts, require};
use crate::case::model::{Model, Vec2, Vector};
use crate::case::parts::hinge::Hinge;
use crate::case::parts::wheel::Motor;
use crate::case::{Dimension, Problem};

pub const ROCKER: Reference = Reference {
    name: "rocker",
    formula: "sin(arm angle) = step/wheelbase;  a step can be climbed if, all the way up, some pair of contact forces \
              with |T| ≤ μN and |T| r ≤ the torque limit balances the weight;  the chassis is a pendulum on its hinge",
    source: "Rigid geometry, and quasi-static equilibrium within both friction cones",
    solve,
};

const SHAPE: &str = "just an arm that carries two equal wheels, and a chassis hinged on it";

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["wheels", "governed motors", "bodies", "hinges"])?;
    require::no_forces(model)?;
    let ([first, second], [hinge @ Hinge { base: Some(arm), .. }], 2, 0) =
        (&model.wheels[..], &model.hinges[..], model.bodies.len(), model.members.len())
    else {
        return Err(Problem::new(format!("it needs {SHAPE}")).into());
    };
    let (arm, chassis) = (&model.bodies[*arm], &model.bodies[hinge.body]);
    let [rear, front] =
        if parts::offset(model, first.node, second.node)[0] > 0.0 { [first, second] } else { [second, first] };
    let (disc, other, wheelbase) = (parts::disc(rear), parts::disc(front), model.distance([rear.node, front.node]));
    let are_equal = (disc.radius, disc.friction, rear.motor) == (other.radius, other.friction, front.motor);
    require::that(
        are_equal && wheelbase > 0.0 && arm.nodes.contains(&rear.node) && arm.nodes.contains(&front.node),
        SHAPE,
    )?;
    let Some(Motor::Governed { max_torque, .. }) = rear.motor else {
        return Err(Problem::at(rear.span, "it needs governed motors").into());
    };

    // A chassis that hangs free weighs on its hinge.
    let (pivot, axle) = (model.nodes[hinge.node].at, model.nodes[rear.node].at);
    let mut loads = vec![(chassis.mass, pivot), (arm.mass, model.centre(arm))];
    loads.extend([(disc.mass, axle), (other.mass, model.nodes[front.node].at)]);
    loads.extend(model.nodes.iter().map(|node| (node.mass + model.world.hub_mass, node.at)));
    let mass: f64 = loads.iter().map(|load| load.0).sum();
    let along = Vec2::from(parts::offset(model, rear.node, front.node)) / wheelbase;
    let on_arm = |point: Vector| {
        let arm = Vec2::from(point) - Vec2::from(axle);
        Vec2::new(along.dot(&arm), along.perp(&arm))
    };
    let centre = (loads.iter().map(|&(part, at)| part * on_arm(at)).sum::<Vec2>() / mass).into();
    let (radius, weight) = (disc.radius, mass * model.world.gravity);
    let rocker = Rocker { wheelbase, radius, centre, weight, friction: disc.friction[1], torque: max_torque };

    let (ground, step) = ground_and_step(model)?;
    let stance = rocker.on_step(step)?;
    record.value("ride_height", ground + radius + on_arm(pivot)[1], Dimension::LENGTH);
    record.value("arm_angle", stance.arm_angle, Dimension::ANGLE);
    record.value("front_axle_height", ground + stance.front_axle_height, Dimension::LENGTH);
    let limits = [rocker.step_limit(Wheel::Front)?, rocker.step_limit(Wheel::Rear)?];
    let names = [("front_step_limit", limits[0]), ("step_limit", limits.into_iter().flatten().reduce(f64::min))];
    for (name, limit) in names {
        limit.inspect(|&limit| record.value(name, limit, Dimension::LENGTH));
    }

    if model.centre(chassis) == pivot {
        record.push(&chassis.id, ["angle"], [0.0]);
    } else if step == 0.0 && model.wheels.iter().all(|wheel| wheel.throttle == 0.0) {
        require::only_gravity(model)?;
        hinged_body::swing(model, chassis, hinge.node, Some(hinge), record)?;
    }
    Ok(())
}

/// The height of the lower ground, and the rise of its step. Level ground has a step of 0.
fn ground_and_step(model: &Model) -> Result<(f64, f64), Problem> {
    let points: &[Vector] = if let [line] = &model.terrain[..] { &line.points } else { &[] };
    match *points {
        [[_, left], [_, right]] if left == right => Ok((left, 0.0)),
        [[_, low], [x, foot], [edge, top], [_, high]] if (low, x, top) == (foot, edge, high) && high > low => {
            Ok((low, high - low))
        }
        _ => Err(Problem::new("it needs one polyline: level ground, or level ground with one upright step towards +x")),
    }
}
