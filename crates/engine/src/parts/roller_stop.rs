//! The two ends of a roller's track.

use super::{Installed, Part, Parts};
use crate::rows::{Motion, Row};
use glam::DVec2;

#[derive(Clone, Debug)]
pub(crate) struct RollerStop {
    pub node: usize,
    pub track: DVec2,
    travel: f64,
}

impl RollerStop {
    pub fn install(node: usize, track: DVec2, travel: f64, parts: &mut Parts) {
        let rows = [Row::stop(&[node]), Row::stop(&[node])];
        parts.roller_stops.push(Installed::new(Self { node, track, travel }, rows, &mut parts.rows));
    }
}

impl Part for RollerStop {
    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let slid = self.track.dot(motion.trial.displacement[self.node]);
        Row::keep_within(rows, [self.track, DVec2::ZERO, DVec2::ZERO], slid, [-self.travel, self.travel]);
    }
}
