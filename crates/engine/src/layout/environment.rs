//! What acts on the whole model.

use crate::error::{Error, Place};
use crate::kinds::ItemKind;

/// Gravity, drag and the kit's fittings. The default is ideal physics on Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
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

setters!(Environment {
    with_gravity(gravity: f64),
    with_gravity_ramp(gravity_ramp: f64),
    with_drag(drag: f64),
    with_kit(kit: Kit),
});

setters!(Kit {
    with_hub_mass(hub_mass: f64),
    with_hub_radius(hub_radius: f64),
    with_roller_travel(roller_travel: f64) -> Some,
    with_build_tolerance(build_tolerance: f64),
    with_seed(seed: u64),
});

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

    pub(crate) fn check(&self) -> Result<(), Error> {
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
    /// How far the node with this name is built from its place, m. The order of listing does not change it.
    ///
    /// A seed gives the same errors in every version. They come from SplitMix64, with each byte of the name mixed in.
    pub fn build_error(&self, name: &str) -> [f64; 2] {
        let mut state = name.bytes().fold(self.seed, |mut state, byte| split_mix(&mut state) ^ u64::from(byte));
        // Uniform from −1 to 1.
        [(); 2].map(|()| self.build_tolerance * ((split_mix(&mut state) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0))
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
