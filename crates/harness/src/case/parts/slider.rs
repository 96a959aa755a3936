//! `[sliders]`.

use glam::DVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Account, Constant, Feature, Field, Kind, Pose};
use crate::case::build::{Builder, Built, IdKind, optional, sin_cos};
use crate::case::file::CaseFile;
use crate::case::model::Vector;
use crate::case::value::{At, Entries, Name, Number, Pair};
use crate::case::{Dimension as D, Problem};

/// Keeps a node on a straight line through the place where it is built.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct SliderTable {
    /// The id of the node that slides.
    pub node: Name,
    /// The id of the body that the line is fixed in; the ground by default.
    pub base: Option<Name>,
    /// The line's direction as built, counter-clockwise from +x (rad); 0 by default.
    pub angle: Option<Number>,
    /// The id of a body that carries the node, and may not turn against the base.
    pub carriage: Option<Name>,
    /// Hard stops [low, high] on either side of 0 (m).
    pub limits: Option<Pair>,
    /// A motor's constant force along the line (N).
    pub force: Option<Number>,
    /// The speed that a motor holds instead (m/s). It needs `max_force`.
    pub speed: Option<Number>,
    /// The most force with which `speed` is held (N).
    pub max_force: Option<Number>,
    /// Its spring's stiffness (N/m).
    pub stiffness: Option<Number>,
    /// Where the spring carries nothing (m); 0 by default.
    pub rest_slide: Option<Number>,
    /// Its damper's force per speed (N·s/m).
    pub damping: Option<Number>,
}

#[derive(Clone, Copy, Debug)]
pub enum Motor {
    Force(f64),
    Speed { speed: f64, max_force: f64 },
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub node: usize,
    pub base: Option<usize>,
    /// A unit vector, as built.
    pub direction: Vector,
    pub carriage: Option<usize>,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
    pub stiffness: f64,
    pub rest_slide: f64,
    pub damping: f64,
}

impl Kind for Slider {
    type Table = SliderTable;
    const NOUNS: [&'static str; 2] = ["slider", "sliders"];

    const FEATURES: &'static [Feature<Self>] = &[
        ("sliders on the ground", "A node on a fixed line", |it| it.base.is_none()),
        ("sliders on bodies", "A node on a line that moves", |it| it.base.is_some()),
        ("slider carriages", "A body that slides and does not turn", |it| it.carriage.is_some()),
        ("slider limits", "Stops on a slider", |it| it.limits.is_some()),
        ("slider springs", "A spring along a slider", |it| it.stiffness > 0.0),
        ("slider dampers", "A damper along a slider", |it| it.damping > 0.0),
        ("slider force motors", "A constant force along a slider", |it| matches!(it.motor, Some(Motor::Force(_)))),
        ("slider speed motors", "A slider held at a speed, within a force", |it| {
            matches!(it.motor, Some(Motor::Speed { .. }))
        }),
    ];

    const CONSTANTS: &'static [Constant<Self>] = &[
        ("slider stiffness", |it| vec![&mut it.stiffness]),
        ("slider rest", |it| vec![&mut it.rest_slide]),
        ("slider damping", |it| vec![&mut it.damping]),
        ("slider limits", |it| it.limits.iter_mut().flatten().collect()),
        ("slider motor force", |it| if let Some(Motor::Force(force)) = &mut it.motor { vec![force] } else { vec![] }),
        (
            "slider motor speed",
            |it| if let Some(Motor::Speed { speed, .. }) = &mut it.motor { vec![speed] } else { vec![] },
        ),
        ("slider motor limit", |it| {
            if let Some(Motor::Speed { max_force, .. }) = &mut it.motor { vec![max_force] } else { vec![] }
        }),
    ];

    fn tables(file: &CaseFile) -> &Entries<SliderTable> {
        &file.sliders
    }

    fn read(id: &At<String>, table: &SliderTable, builder: &Builder) -> Built<Self> {
        let (scope, node) = (builder.scope, builder.index(&table.node, IdKind::Node)?);
        let limits = |pair: &Pair| match scope.vector(pair, D::LENGTH)? {
            [low, high] if low <= 0.0 && high >= 0.0 => Ok([low, high]),
            _ => Err(Problem::at(pair.span, "limits are [low, high], on either side of the built place at 0")),
        };
        let motor = match (&table.force, &table.speed, &table.max_force) {
            (None, None, None) => None,
            (Some(force), None, None) => Some(Motor::Force(scope.number(force, D::FORCE)?)),
            (None, Some(speed), Some(most)) => {
                Some(Motor::Speed { speed: scope.number(speed, D::SPEED)?, max_force: scope.positive(most, D::FORCE)? })
            }
            _ => {
                let message = format!("the motor of `{}` has a `force`, or a `speed` and a `max_force`", id.value);
                return Err(Problem::at(id.span, message));
            }
        };
        if let (Some(rest), None) = (&table.rest_slide, &table.stiffness) {
            return Err(Problem::at(rest.span, "a `rest_slide` needs a `stiffness`"));
        }
        let ((sine, cosine), stiffness) =
            (sin_cos(builder.number(&table.angle, D::ANGLE)?.unwrap_or(0.0)), D::FORCE.over(D::LENGTH));
        Ok(Self {
            node,
            base: optional(&table.base, |base| builder.index(base, IdKind::Body))?,
            direction: [cosine, sine],
            carriage: optional(&table.carriage, |body| builder.body_at(body, node))?,
            limits: optional(&table.limits, limits)?,
            motor,
            stiffness: builder.non_negative(&table.stiffness, stiffness)?.unwrap_or(0.0),
            rest_slide: builder.number(&table.rest_slide, D::LENGTH)?.unwrap_or(0.0),
            damping: builder.non_negative(&table.damping, stiffness.times(D::TIME))?.unwrap_or(0.0),
        })
    }

    fn fields(&self) -> Vec<Field> {
        let always = [("slide", D::LENGTH), ("speed", D::SPEED), ("force", D::FORCE), ("side_force", D::FORCE)];
        let fitted = [self.motor.map(|_| ("motor_force", D::FORCE)), self.carriage.map(|_| ("torque", D::TORQUE))];
        always.into_iter().chain(fitted.into_iter().flatten()).collect()
    }

    fn node(&self) -> usize {
        self.node
    }

    fn bodies(&self) -> Vec<usize> {
        self.base.into_iter().chain(self.carriage).collect()
    }

    fn target(&self) -> Option<D> {
        self.motor.map(|motor| if matches!(motor, Motor::Force(_)) { D::FORCE } else { D::SPEED })
    }

    /// All else is measured along the direction.
    fn transform(&mut self, direction: &dyn Fn(Vector) -> Vector) {
        self.direction = direction(self.direction);
    }

    fn account(&self, start: &dyn Pose, now: &dyn Pose, reading: &dyn Fn(&'static str) -> f64) -> Account {
        let frame = |pose: &dyn Pose| self.base.map_or((DVec2::ZERO, 0.0), |base| pose.frame(base));
        let in_base = |pose: &dyn Pose| {
            let (centre, (sine, cosine)) = (frame(pose).0, libm::sincos(frame(pose).1));
            DVec2::new(cosine, -sine).rotate(pose.position(self.node) - centre)
        };
        let (along, moved) = (DVec2::from(self.direction), in_base(now) - in_base(start));
        let slide = along.dot(moved);
        let mut misfits = vec![("its node is off its line by", D::LENGTH, along.perp_dot(moved).abs())];
        misfits.extend(
            self.limits.map(|[low, high]| ("it is past its limit by", D::LENGTH, (low - slide).max(slide - high))),
        );
        let turn = |body: usize| (now.frame(body).1 - frame(now).1).abs();
        misfits.extend(self.carriage.map(|body| ("its carriage has turned by", D::ANGLE, turn(body))));
        let force = reading("force") * along + reading("side_force") * along.perp();
        Account {
            energy: 0.5 * self.stiffness * (slide - self.rest_slide).powi(2),
            ground_force: if self.base.is_none() { force } else { DVec2::ZERO },
            misfits,
        }
    }
}
