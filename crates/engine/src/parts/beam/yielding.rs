//! Plastic hinges. Each is a brake between two rotations: C = γ (ω₂ − ω₁), with a moment of at most Mp (N·m).

use crate::layout::Beam;
use crate::parts::Part;
use crate::rows::{Motion, Role, Row, gradient};
use glam::DVec2;

/// Those of one beam, with a row for each.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct PlasticHinges {
    pub member: usize,
    /// Whether the beam goes whole when it breaks, and leaves no stubs to yield.
    goes_whole: bool,
    /// At which each yields, N·m.
    moments: Vec<f64>,
    /// How far each has turned, rad.
    pub angles: Vec<f64>,
}

kept!(PlasticHinges: angles; not member, goes_whole, moments);

impl PlasticHinges {
    /// From the two rotations of each, and its moment.
    pub(super) fn new(beam: &Beam, hinges: &[([usize; 2], f64)]) -> (Self, Vec<Row>) {
        let (rows, moments) =
            hinges.iter().map(|(pair, most)| (Row::new(pair).with_role(Role::Passive), *most)).unzip();
        let (member, goes_whole) = (beam.member, beam.line_mass == 0.0);
        (Self { member, goes_whole, moments, angles: vec![0.0; hinges.len()] }, rows)
    }
}

impl Part for PlasticHinges {
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn needs_member(&self, member: usize) -> bool {
        self.goes_whole && member == self.member
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        for (row, &moment) in rows.iter_mut().zip(&self.moments) {
            row.gradient = gradient([DVec2::NEG_X, DVec2::X]);
            row.hold_speed(motion.stage.gamma * row.along(&motion.trial.velocity), moment);
        }
    }

    fn commit(&mut self, Motion { trial, current, .. }: &Motion, rows: &[Row]) {
        for (angle, row) in self.angles.iter_mut().zip(rows) {
            *angle += row.along(&trial.displacement) - row.along(&current.displacement);
        }
    }
}
