//! Air drag on a node: F = −½ ρ Cd A |v| v, in still air.

use super::{Installed, Part};
use crate::error::{Error, Place};
use crate::ids::NodeId;
use crate::model::Model;
use crate::rows::{Motion, Role, Row};
use glam::DVec2;

/// Stands in for a speed of zero, at which the rows would have no stiffness to divide by; m/s.
const SLOWEST: f64 = 1e-100;

/// The drag of a shape that moves with a node. It is the same in every direction.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub(crate) fn install(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let node = model.node(self.node, place)?;
        let shape = place.positive("coefficient", self.coefficient)? * place.positive("area", self.area)?;
        let resistance = AirResistance { node, factor: 0.5 * place.positive("density", self.density)? * shape };
        let rows = [Row::new(&[node]).with_role(Role::Drag); 2];
        model.parts.air_drags.push(Installed::new(resistance, rows, &mut model.parts.rows));
        Ok(())
    }
}

/// Its rows lie along the velocity and across it, and together are the law's tangent.
#[derive(Clone, Debug)]
pub(crate) struct AirResistance {
    node: usize,
    /// ½ ρ Cd A, kg/m.
    factor: f64,
}

impl Part for AirResistance {
    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let velocity = motion.trial.velocity[self.node];
        let (heading, speed) = (velocity.normalize_or(DVec2::X), velocity.length());
        let stiffness = self.factor * speed.max(SLOWEST) / motion.stage.gamma;
        (rows[0].gradient[0], rows[1].gradient[0]) = (heading, heading.perp());
        rows[0].set_force_law(-self.factor * speed * speed, 2.0 * stiffness);
        rows[1].set_force_law(0.0, stiffness);
    }
}
