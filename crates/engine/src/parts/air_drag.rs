//! Air drag on a node, in still air: F = −½ ρ Cd A |v| v (N), for its velocity v (m/s).
//!
//! One row has J along v and one has J across it. Their stiffnesses, ρ Cd A |v|/γ and half of that, are the law's tangent.

use super::{Definition, Install, Part, Site, View};
use crate::error::Error;
use crate::ids::{Key, NodeId};
use crate::rows::{Motion, Role, Row};
use glam::DVec2;

/// Stands in for a speed of zero, at which the rows would have no stiffness to divide by; m/s.
const SLOWEST: f64 = 1e-100;

/// The drag of a shape that moves with a node. It is the same in every direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct AirDrag {
    /// Where the force acts.
    pub node: NodeId,
    /// Cd.
    pub coefficient: f64,
    /// The frontal area, m².
    pub area: f64,
    /// Of the air, kg/m³. Default: 1.2.
    pub density: f64,
}

impl AirDrag {
    /// From a drag coefficient and a frontal area in m².
    pub fn new(node: NodeId, coefficient: f64, area: f64) -> Self {
        Self { node, coefficient, area, density: 1.2 }
    }
}

setters!(AirDrag {
    with_density(density: f64),
});

impl Definition for AirDrag {
    fn references(&self) -> Vec<Key> {
        vec![self.node.0]
    }
}

impl Install for AirDrag {
    type Running = RunningAirDrag;

    fn install(&self, site: &mut Site) -> Result<(RunningAirDrag, Vec<Row>), Error> {
        let place = site.place;
        let node = site.index(self.node)?;
        let shape = place.positive("coefficient", self.coefficient)? * place.positive("area", self.area)?;
        let resistance = RunningAirDrag { node, factor: 0.5 * place.positive("density", self.density)? * shape };
        Ok((resistance, vec![Row::new(&[node]).with_role(Role::Drag); 2]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningAirDrag {
    node: usize,
    /// ½ ρ Cd A, kg/m.
    factor: f64,
}

kept!(RunningAirDrag: ; not node, factor);

impl Part for RunningAirDrag {
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let velocity = motion.trial.velocity[self.node];
        let (heading, speed) = (velocity.normalize_or(DVec2::X), velocity.length());
        let stiffness = self.factor * speed.max(SLOWEST) / motion.stage.gamma;
        (rows[0].gradient[0], rows[1].gradient[0]) = (heading, heading.perp());
        rows[0].set_force_law(-self.factor * speed * speed, 2.0 * stiffness);
        rows[1].set_force_law(0.0, stiffness);
    }
}

impl View<'_, AirDrag> {
    /// The size of the drag, N.
    pub fn force(&self) -> f64 {
        0.0 - self.rows()[0].mean_force
    }
}
