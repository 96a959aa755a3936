//! `[[terrain]]`: polylines, cut into pieces and roughened.

use std::f64::consts::TAU;

use super::random::Random;
use super::{Builder, Built, optional};
use crate::case::file::TerrainTable;
use crate::case::model::{Terrain, Vec2, Vector};
use crate::case::value::At;
use crate::case::{Dimension as D, Problem, limits};

impl Builder<'_> {
    pub(super) fn terrain(&mut self) -> Built {
        self.model.terrain = self.polylines(&self.file.terrain)?;
        Ok(())
    }

    pub(super) fn polylines(&mut self, tables: &[At<TerrainTable>]) -> Built<Vec<Terrain>> {
        let mut polylines = Vec::new();
        for table in tables {
            let corners = self.corners(table)?;
            let pieces = optional(&table.pieces, |pieces| self.scope.count(pieces, 1, limits::TERRAIN_POINTS))?;
            if pieces.is_none() && (table.rolling.is_some() || table.jagged.is_some()) {
                return Err(Problem::at(table.span, "rolling or jagged terrain needs `pieces`"));
            }
            let pieces = pieces.unwrap_or(1);
            self.terrain_points += (corners.len() - 1) * pieces + 1;
            limits::within(self.terrain_points as f64, limits::TERRAIN_POINTS, "points of terrain", table.span)?;
            let mut points = subdivided(&corners, pieces);
            self.roughen(table, &mut points)?;
            polylines.push(Terrain { points, span: table.span });
        }
        Ok(polylines)
    }

    fn corners(&self, table: &At<TerrainTable>) -> Built<Vec<Vector>> {
        let mut corners = self.profile(table)?;
        for written in &table.points {
            corners.push(self.scope.vector(written, D::LENGTH)?);
        }
        // Pieces that are joined end to end name each seam twice.
        corners.dedup();
        if corners.len() < 2 {
            return Err(Problem::at(table.span, "terrain needs at least two different points"));
        }
        Ok(corners)
    }

    /// The corners of a height profile, if the table is one.
    fn profile(&self, table: &At<TerrainTable>) -> Built<Vec<Vector>> {
        if table.heights.is_empty() && table.spacing.is_none() && table.start.is_none() {
            return Ok(Vec::new());
        }
        let Some(spacing) = self.positive(&table.spacing, D::LENGTH)?.filter(|_| table.points.is_empty()) else {
            return Err(Problem::at(table.span, "terrain has either `points`, or `heights` and a `spacing`"));
        };
        let start = self.number(&table.start, D::LENGTH)?.unwrap_or(0.0);
        let corner = |(index, height)| Ok([start + index as f64 * spacing, self.scope.number(height, D::LENGTH)?]);
        table.heights.iter().enumerate().map(corner).collect()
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
    let between = |ends: &[Vector], share: f64| {
        let [from, to] = [ends[0], ends[1]].map(Vec2::from);
        (from + (to - from) * share).into()
    };
    let starts = corners.windows(2).flat_map(|ends| (0..pieces).map(move |i| between(ends, i as f64 / pieces as f64)));
    starts.chain(corners.last().copied()).collect()
}
