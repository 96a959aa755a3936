//! `[[terrain]]`: polylines, cut into pieces and roughened.

use std::f64::consts::TAU;

use super::random::Random;
use super::{Builder, Built, optional};
use crate::case::file::TerrainTable;
use crate::case::model::{Terrain, Vector};
use crate::case::value::At;
use crate::case::{Dimension as D, Problem, limits};

impl Builder<'_> {
    pub(super) fn terrain(&mut self) -> Built {
        let mut total = 0;
        for table in &self.file.terrain {
            let corners = self.corners(table)?;
            let pieces = optional(&table.pieces, |pieces| self.scope.count(pieces, 1, limits::TERRAIN_POINTS))?;
            if pieces.is_none() && (table.rolling.is_some() || table.jagged.is_some()) {
                return Err(Problem::at(table.span, "rolling or jagged terrain needs `pieces`"));
            }
            let pieces = pieces.unwrap_or(1);
            total += (corners.len() - 1) * pieces + 1;
            limits::within(total as f64, limits::TERRAIN_POINTS, "points of terrain", table.span)?;
            let mut points = subdivided(&corners, pieces);
            self.roughen(table, &mut points)?;
            self.model.terrain.push(Terrain { points, span: table.span });
        }
        Ok(())
    }

    fn corners(&self, table: &At<TerrainTable>) -> Built<Vec<Vector>> {
        let mut corners = Vec::new();
        for written in &table.points {
            let corner = self.scope.vector(written, D::LENGTH)?;
            if corners.last() == Some(&corner) {
                return Err(Problem::at(written.span, "this point of the terrain is the same as the one before it"));
            }
            corners.push(corner);
        }
        if corners.len() < 2 {
            return Err(Problem::at(table.span, "terrain needs at least two points"));
        }
        Ok(corners)
    }

    fn roughen(&self, table: &TerrainTable, points: &mut [Vector]) -> Built {
        if let Some(rolling) = &table.rolling {
            let amplitude = self.scope.number(&rolling.amplitude, D::LENGTH)?;
            let (wavelength, start) = (self.scope.positive(&rolling.wavelength, D::LENGTH)?, points[0][0]);
            points.iter_mut().for_each(|[x, y]| *y += amplitude * libm::sin(TAU * (*x - start) / wavelength));
        }
        if let Some(jagged) = &table.jagged {
            let amplitude = self.scope.non_negative(&jagged.amplitude, D::LENGTH)?;
            let mut random = Random::new(self.seed(&jagged.seed)?);
            points.iter_mut().for_each(|[_, y]| *y += amplitude * random.signed());
        }
        Ok(())
    }
}

fn subdivided(corners: &[Vector], pieces: usize) -> Vec<Vector> {
    let between =
        |ends: &[Vector], share: f64| [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share);
    let starts = corners.windows(2).flat_map(|ends| (0..pieces).map(move |i| between(ends, i as f64 / pieces as f64)));
    starts.chain(corners.last().copied()).collect()
}
