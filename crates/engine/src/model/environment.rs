//! What acts on the whole model.

use crate::error::{Error, ItemKind, Place};

/// Gravity, drag and the kit's fittings. The default is ideal physics on Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// Downwards, m/s². Default: 9.81.
    pub gravity: f64,
    /// Gravity and node forces rise linearly from zero over this time, s. Default: 0.
    pub gravity_ramp: f64,
    /// Each node feels −drag × mass × velocity; 1/s. Default: 0.
    pub drag: f64,
    /// Default: none.
    pub kit: Kit,
}

/// The fittings and imperfections of a model built from a kit. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Kit {
    /// Added to every node, kg.
    pub hub_mass: f64,
    /// How far an unsupported node's centre stays from the ground, m.
    pub hub_radius: f64,
    /// How far a roller may slide each way, m. `None` is any distance.
    pub roller_travel: Option<f64>,
    /// Each node is built up to this far from its place along x and y, m. Rest lengths are taken afterwards, so this
    /// breaks symmetry and leaves no prestress.
    pub build_tolerance: f64,
    /// With a node's name, picks its build error.
    pub seed: u64,
}

impl Default for Environment {
    fn default() -> Self {
        Self { gravity: 9.81, gravity_ramp: 0.0, drag: 0.0, kit: Kit::default() }
    }
}

impl Environment {
    /// The standard kit: hubs of 2 g and 6 mm, gravity ramped in over 0.5 s, rollers that slide ±1 cm, and a build
    /// tolerance of ±0.02 mm.
    pub fn kit() -> Self {
        let kit = Kit { hub_mass: 2e-3, hub_radius: 6e-3, roller_travel: Some(0.01), build_tolerance: 2e-5, seed: 0 };
        Self { gravity_ramp: 0.5, kit, ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let place = Place(ItemKind::Environment, "");
        place.finite("gravity", self.gravity)?;
        place.non_negative("gravity_ramp", self.gravity_ramp)?;
        place.non_negative("drag", self.drag)?;
        place.non_negative("hub_mass", self.kit.hub_mass)?;
        place.non_negative("hub_radius", self.kit.hub_radius)?;
        place.non_negative("build_tolerance", self.kit.build_tolerance)?;
        self.kit.roller_travel.map(|travel| place.positive("roller_travel", travel)).transpose()?;
        Ok(())
    }

    /// The share of gravity and node forces that acts at a time.
    pub(crate) fn load_factor(&self, time: f64) -> f64 {
        if time < self.gravity_ramp { time / self.gravity_ramp } else { 1.0 }
    }
}

impl Kit {
    /// Drawn from the node's name, so that the order of listing does not change the model.
    pub(super) fn build_error(&self, name: &str) -> glam::DVec2 {
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), self.seed);
        let spread = |half: u64| 2.0 * half as f64 / f64::from(u32::MAX) - 1.0;
        self.build_tolerance * glam::dvec2(spread(bits >> 32), spread(bits & 0xffff_ffff))
    }
}
