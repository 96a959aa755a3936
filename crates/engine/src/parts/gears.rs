//! Spur gears in mesh: their pitch circles roll on each other, within the backlash.
//!
//! With each angle taken against the frame, the slip is r₁ θ₁ + r₂ θ₂, and a ring gear's radius is negative. The force
//! of the rows is then the tooth force along the pitch circles.

use super::arbor::{Arbor, ArborPair};
use super::{Installed, Part};
use crate::error::{Error, Place};
use crate::model::Model;
use crate::rows::{Motion, Row};
use glam::DVec2;

/// How far the centre distance may be from the gears' own, in modules. One tooth more or less is 0.5.
const CENTRE_TOLERANCE: f64 = 1e-3;

/// A spur gear. Its mass and inertia are its body's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gear {
    /// Its axis and its body.
    pub arbor: Arbor,
    /// How many.
    pub teeth: u32,
    /// Pitch diameter ÷ teeth, m.
    pub module: f64,
    /// Whether it is a ring, with its teeth on the inside. Default: false.
    pub is_internal: bool,
}

impl Gear {
    /// An external gear, from its module in m.
    pub fn new(arbor: Arbor, teeth: u32, module: f64) -> Self {
        Self { arbor, teeth, module, is_internal: false }
    }

    fn signed_radius(&self, place: Place) -> Result<f64, Error> {
        let diameter = place.positive("module", self.module)? * place.positive("teeth", self.teeth.into())?;
        Ok(if self.is_internal { -0.5 * diameter } else { 0.5 * diameter })
    }
}

/// Two gears with rigid teeth and no friction. Both axles are pinned, or both are nodes of a third body, the carrier.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// In either order.
    pub gears: [Gear; 2],
    /// The whole play along the pitch circle, m. The teeth start in the middle of it, and do not rebound. Default: 0.
    pub backlash: f64,
}

impl Mesh {
    /// A mesh with no play.
    pub fn new(gears: [Gear; 2]) -> Self {
        Self { gears, backlash: 0.0 }
    }

    pub(crate) fn install(&self, place: Place, model: &mut Model) -> Result<(), Error> {
        let arbors = ArborPair::new(self.gears.map(|gear| gear.arbor), place, model)?;
        let [first, second] = self.gears;
        let (radii, module) = ([first.signed_radius(place)?, second.signed_radius(place)?], first.module);
        let millimetres = |length: f64| format!("{} mm", (1e3 * length) as f32);
        if (module - second.module).abs() > 1e-9 * module {
            let [first, second] = [module, second.module].map(millimetres);
            return Err(place.refuse(format!("its gears have different modules, {first} and {second}")));
        }
        let (sum, has_ring) = (radii[0] + radii[1], first.is_internal || second.is_internal);
        if has_ring && (sum >= 0.0 || first.is_internal == second.is_internal) {
            return Err(place.refuse("a ring gear meshes only with an external gear that has fewer teeth"));
        }
        let line = arbors.line_of_centres(model);
        if (line.length() - sum.abs()).abs() > CENTRE_TOLERANCE * module {
            let ([built, needed], sign) =
                ([line.length(), sum.abs()].map(millimetres), if has_ring { '−' } else { '+' });
            return Err(place.refuse(format!("its centre distance is {built}, but m (z₁ {sign} z₂)/2 is {needed}")));
        }
        let backlash = place.non_negative("backlash", self.backlash)?;
        let tooth = std::f64::consts::FRAC_PI_2 * module;
        place.require(backlash < tooth, "backlash", "less than a tooth's thickness, π m/2", backlash)?;
        let rows = if backlash > 0.0 { vec![arbors.row(Row::stop); 2] } else { vec![arbors.row(Row::new)] };
        let teeth = Teeth { arbors, radii, play: 0.5 * backlash, tangent: line.perp() / sum };
        model.parts.meshes.push(Installed::new(teeth, rows, &mut model.parts.rows));
        Ok(())
    }
}

/// A running mesh: one rigid row, or with backlash a stop for each flank.
#[derive(Clone, Debug)]
pub(crate) struct Teeth {
    arbors: ArborPair,
    pub radii: [f64; 2],
    /// Each way, m.
    play: f64,
    /// The direction of a positive tooth force on the first gear, as built.
    tangent: DVec2,
}

impl Teeth {
    /// Of the first pitch circle past the second, m.
    pub fn slip(&self, displacements: &[DVec2]) -> f64 {
        let [first, second] = self.arbors.relative(displacements);
        self.radii[0] * first + self.radii[1] * second
    }

    /// What a pin supplies for each unit of tooth force. The rows give only torques, which is all that a carrier feels.
    pub fn bearing_reaction(&self, node: usize) -> DVec2 {
        match self.arbors.axles.map(|axle| axle == node && self.arbors.is_on_ground()) {
            [true, _] => -self.tangent,
            [_, true] => self.tangent,
            _ => DVec2::ZERO,
        }
    }
}

impl Part for Teeth {
    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let (gradient, slip) = (self.arbors.gradient(self.radii), self.slip(&motion.trial.displacement));
        if let [row] = rows {
            row.gradient = gradient;
            row.set_law(slip, 0.0);
        } else {
            Row::keep_within(rows, gradient, slip, [-self.play, self.play]);
        }
    }
}
