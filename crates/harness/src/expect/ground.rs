//! Wheels that stand on straight ground.

use super::{Record, parts, require};
use crate::case::Problem;
use crate::case::model::{Model, Vec2, Vector};

/// Lengths count as equal within this share of a wheel's radius, and directions within this many radians.
const ROUND_OFF: f64 = 1e-9;

/// The straight stretch with which the terrain begins.
pub struct Ground {
    origin: Vector,
    /// Its direction from +x. The wheels are on its left.
    pub angle: f64,
    pub length: f64,
    /// The direction in which the terrain goes on, from this stretch's.
    pub turn: Option<f64>,
}

impl Ground {
    /// Refuses a model with any part but wheels, any load but gravity, or a wheel that does not start on that stretch.
    pub fn under_wheels(model: &Model) -> Result<Self, Problem> {
        Self::under_wheels_with(model, &["wheels"])
    }

    /// The same, for a model that may have the `known` kinds of part.
    pub fn under_wheels_with(model: &Model, known: &[&str]) -> Result<Self, Problem> {
        require::no_parts_but(model, known)?;
        require::no_supports(model)?;
        require::only_gravity(model)?;
        require::that(model.terrain.len() == 1 && !model.wheels.is_empty(), "wheels on one line of terrain")?;
        let points = &model.terrain[0].points;
        let headings: Vec<_> = points.windows(2).map(|it| (it[1][1] - it[0][1]).atan2(it[1][0] - it[0][0])).collect();
        let count = headings.iter().take_while(|heading| (*heading - headings[0]).abs() < ROUND_OFF).count();
        let turn = headings.get(count).map(|heading| heading - headings[0]);
        let mut ground = Self { origin: points[0], angle: headings[0], length: 0.0, turn };
        ground.length = ground.place(points[count])[0];
        for wheel in &model.wheels {
            let (radius, [along, height]) = (parts::disc(wheel).radius, ground.place(model.nodes[wheel.node].at));
            let stands = (height / radius - 1.0).abs() < ROUND_OFF && (0.0..=ground.length).contains(&along);
            require::none((!stands).then_some(wheel.span), "a wheel that starts off the first straight ground")?;
        }
        Ok(ground)
    }

    /// The parts of `vector` along the ground and away from it.
    pub fn components(&self, [x, y]: Vector) -> Vector {
        let (sin, cos) = self.angle.sin_cos();
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// How far `point` is along the ground, and above it.
    pub fn place(&self, point: Vector) -> Vector {
        self.components((Vec2::from(point) - Vec2::from(self.origin)).into())
    }

    /// Adds a frame in which every node has moved a `distance` along the ground, and has this `speed`.
    pub fn record(&self, model: &Model, record: &mut Record, [distance, speed]: [f64; 2]) -> Result<(), Problem> {
        let reached = model.wheels.iter().map(|wheel| self.place(model.nodes[wheel.node].at)[0] + distance);
        let stays = reached.into_iter().all(|along| (0.0..=self.length).contains(&along));
        require::that(stays, "straight ground that is long enough for the run")?;
        let (sin, cos) = self.angle.sin_cos();
        for node in &model.nodes {
            let state = [node.at[0] + distance * cos, node.at[1] + distance * sin, speed * cos, speed * sin];
            record.push(&node.id, ["x", "y", "vx", "vy"], state);
        }
        Ok(())
    }
}
