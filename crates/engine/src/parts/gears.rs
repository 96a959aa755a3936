//! Spur gears in mesh: their pitch circles roll on each other, within the backlash.
//!
//! With each angle θ (rad) taken against the frame, the slip is C = r₁ θ₁ + r₂ θ₂ (m), and a ring gear's pitch radius r is
//! negative. J is r₁ and r₂ on the gears, and −r₁ − r₂ on the frame. The rows' force is then the tooth force (N).

use super::arbor::{Arbor, ArborPair};
use super::{Definition, Install, Part, Site, View};
use crate::error::{Error, Place};
use crate::ids::Key;
use crate::rows::{Motion, Row};
use glam::DVec2;

/// How far the centre distance may be from the gears' own, in modules. One tooth more or less is 0.5.
const CENTRE_TOLERANCE: f64 = 1e-3;

/// A spur gear. Its mass and inertia are its body's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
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
}

setters!(Gear {
    with_internal_teeth(is_internal: bool),
});

setters!(Mesh {
    with_backlash(backlash: f64),
});

impl Definition for Mesh {
    fn references(&self) -> Vec<Key> {
        self.gears.iter().flat_map(|gear| gear.arbor.references()).collect()
    }
}

impl Install for Mesh {
    type Running = RunningMesh;

    fn install(&self, site: &mut Site) -> Result<(RunningMesh, Vec<Row>), Error> {
        let place = site.place;
        let arbors = ArborPair::new(self.gears.map(|gear| gear.arbor), site)?;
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
        let line = site.between(arbors.axles);
        if (line.length() - sum.abs()).abs() > CENTRE_TOLERANCE * module {
            let ([built, needed], sign) =
                ([line.length(), sum.abs()].map(millimetres), if has_ring { '−' } else { '+' });
            return Err(place.refuse(format!("its centre distance is {built}, but m (z₁ {sign} z₂)/2 is {needed}")));
        }
        let backlash = place.non_negative("backlash", self.backlash)?;
        let tooth = std::f64::consts::FRAC_PI_2 * module;
        place.require(backlash < tooth, "backlash", "less than a tooth's thickness, π m/2", backlash)?;
        let rows = if backlash > 0.0 { vec![arbors.row(Row::stop); 2] } else { vec![arbors.row(Row::new)] };
        let teeth = RunningMesh { arbors, radii, play: 0.5 * backlash, tangent: line.perp() / sum };
        Ok((teeth, rows))
    }
}

/// A running mesh: one rigid row, or with backlash a stop for each flank.
#[derive(Clone, Debug)]
pub(crate) struct RunningMesh {
    arbors: ArborPair,
    radii: [f64; 2],
    /// Each way, m.
    play: f64,
    /// The direction of a positive tooth force on the first gear, as built.
    tangent: DVec2,
}

kept!(RunningMesh: ; not arbors, radii, play, tangent);

impl RunningMesh {
    /// Of the first pitch circle past the second, m.
    fn slip(&self, displacements: &[DVec2]) -> f64 {
        let [first, second] = self.arbors.angles(displacements);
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

impl Part for RunningMesh {
    fn carries(&self) -> Option<[usize; 2]> {
        None
    }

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

impl View<'_, Mesh> {
    /// Of the teeth on each gear, counter-clockwise; N·m.
    pub fn torques(&self) -> [f64; 2] {
        self.running().radii.map(|radius| radius * self.mean_force() + 0.0)
    }

    /// How far the teeth are from the middle of their backlash, along the pitch circle; m. It rises as an external gear
    /// turns counter-clockwise.
    pub fn slip(&self) -> f64 {
        self.running().slip(&self.of.state.displacement)
    }
}
