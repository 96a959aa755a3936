//! `[transform]`: the same model mirrored, turned and shifted.

use std::f64::consts::FRAC_PI_2;

use super::{Builder, Built};
use crate::case::model::{Action, Elbow, HingeMotor, Model, Rule, Support, Vector};
use crate::case::{Dimension as D, Problem, limits};

/// The sine and cosine, exact at quarter turns so that what was level stays level.
pub fn sin_cos(angle: f64) -> (f64, f64) {
    let quarters = angle / FRAC_PI_2;
    let (sin, cos) = libm::sincos(angle);
    if (quarters - quarters.round()).abs() <= 4.0 * f64::EPSILON * quarters.abs() {
        (sin.round(), cos.round())
    } else {
        (sin, cos)
    }
}

/// Adding 0 turns -0 into 0, which a trace would print with its sign.
pub fn rotated([x, y]: Vector, (sin, cos): (f64, f64)) -> Vector {
    [cos * x - sin * y + 0.0, sin * x + cos * y + 0.0]
}

impl Builder<'_> {
    pub(super) fn transform(&mut self) -> Built {
        let table = &self.file.transform;
        let mirror = self.flag(&table.mirror)?.unwrap_or(false);
        let turn = sin_cos(self.number(&table.turn, D::ANGLE)?.unwrap_or(0.0));
        let about = self.vector(&table.about, D::LENGTH)?.unwrap_or_default();
        let shift = self.vector(&table.shift, D::LENGTH)?.unwrap_or_default();
        let direction = |[x, y]: Vector| rotated([if mirror { -x } else { x }, y], turn);
        let place = |point: Vector| {
            let arm = direction([point[0] - about[0], point[1] - about[1]]);
            let turned = if mirror || turn != (0.0, 1.0) { [about[0] + arm[0], about[1] + arm[1]] } else { point };
            [turned[0] + shift[0], turned[1] + shift[1]]
        };

        if self.flag(&table.terrain)?.unwrap_or(true) {
            for terrain in self.model.terrain.iter_mut().chain(self.model.later_terrain.iter_mut().flatten()) {
                terrain.points.iter_mut().for_each(|point| *point = place(*point));
                if mirror {
                    terrain.points.reverse();
                }
            }
        }
        for node in &mut self.model.nodes {
            (node.at, node.force, node.velocity) = (place(node.at), direction(node.force), direction(node.velocity));
            node.support = match node.support {
                Some(Support::RollerX) if turn.1 == 0.0 => Some(Support::RollerY),
                Some(Support::RollerY) if turn.1 == 0.0 => Some(Support::RollerX),
                Some(Support::RollerX | Support::RollerY) if turn.0 != 0.0 => {
                    let message =
                        format!("`{}` is on a roller, so the model can only turn by a multiple of 90°", node.id);
                    return Err(Problem::at(table.turn.as_ref().map_or(node.span, |turn| turn.span), message));
                }
                support => support,
            };
        }
        for body in &mut self.model.bodies {
            body.centre.iter_mut().chain(&mut body.outline).for_each(|point| *point = place(*point));
            body.velocity = body.velocity.map(direction);
        }
        self.model.parts.iter_mut().for_each(|part| part.form.transform(&direction));
        self.model.ray_wheels.iter_mut().for_each(|wheel| wheel.down = direction(wheel.down));
        for event in &mut self.model.events {
            if let Action::Force { force, .. } = &mut event.action {
                *force = direction(*force);
            }
        }
        for controller in &mut self.model.controllers {
            if let Rule::Reach { targets, .. } = &mut controller.rule {
                targets.iter_mut().for_each(|(point, _)| *point = place(*point));
            }
        }
        if mirror {
            reverse_rotations(&mut self.model);
        }
        refuse_far_points(&self.model)
    }
}

fn reverse_rotations(model: &mut Model) {
    let reverse = |value: &mut f64| *value = 0.0 - *value;
    for wheel in &mut model.wheels {
        [&mut wheel.spin, &mut wheel.throttle].into_iter().for_each(reverse);
    }
    for servo in &mut model.servos {
        reverse(&mut servo.target);
        servo.range = servo.range.map(|[low, high]| [-high, -low]);
    }
    model.bodies.iter_mut().filter_map(|body| body.spin.as_mut()).for_each(reverse);
    model.ray_wheels.iter_mut().for_each(|wheel| reverse(&mut wheel.speed));
    model.drivetrain.mirror();
    for hinge in &mut model.hinges {
        hinge.motor.iter_mut().map(HingeMotor::setting).chain([&mut hinge.rest_angle]).for_each(reverse);
        hinge.limits = hinge.limits.map(|[low, high]| [-high, -low]);
    }
    for event in &mut model.events {
        if let Action::HingeMotor { motor, .. } = &mut event.action {
            reverse(motor.setting());
        }
        if let Action::Throttle { throttle: value, .. } | Action::ServoTarget { angle: value, .. } = &mut event.action {
            reverse(value);
        }
    }
    for controller in &mut model.controllers {
        match &mut controller.rule {
            Rule::Distance { throttle, .. } => reverse(throttle),
            Rule::Program { poses, .. } => poses.iter_mut().flatten().for_each(reverse),
            Rule::Reach { elbow, .. } => *elbow = if *elbow == Elbow::Left { Elbow::Right } else { Elbow::Left },
        }
    }
}

fn refuse_far_points(model: &Model) -> Built {
    let nodes = model.nodes.iter().map(|node| (node.at, node.span));
    let ground = model
        .terrain
        .iter()
        .chain(model.later_terrain.iter().flatten())
        .flat_map(|terrain| terrain.points.iter().map(|&point| (point, terrain.span)));
    match nodes.chain(ground).find(|(point, _)| !point.iter().all(|coordinate| coordinate.abs() <= limits::COORDINATE))
    {
        Some((_, span)) => {
            Err(Problem::at(span, format!("this is over the limit of {:e} m from the origin", limits::COORDINATE)))
        }
        None => Ok(()),
    }
}
