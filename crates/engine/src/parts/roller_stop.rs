//! The two ends of a roller's track. For the node's displacement u (m) and the track's direction t, C = t·u and J = t.

use super::Part;
use crate::rows::{Motion, Row, gradient};
use glam::DVec2;

#[derive(Clone, Debug)]
pub(crate) struct RollerStop {
    pub node: usize,
    pub track: DVec2,
    travel: f64,
}

kept!(RollerStop: ; not node, track, travel);

impl RollerStop {
    pub fn new(node: usize, track: DVec2, travel: f64) -> (Self, [Row; 2]) {
        (Self { node, track, travel }, [Row::stop(&[node]); 2])
    }
}

impl Part for RollerStop {
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let slid = self.track.dot(motion.trial.displacement[self.node]);
        Row::keep_within(rows, gradient([self.track]), slid, [-self.travel, self.travel]);
    }
}
