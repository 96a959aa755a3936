//! Trains of external spur gears: ratio, reflected inertia and lost motion.

use crate::error::{Result, answer, each, non_negative, positive};

/// One mesh of a train. Its driven gear shares a shaft with the next mesh's driver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mesh {
    /// z₁ on the driver, then z₂ on the driven gear.
    pub teeth: [u32; 2],
    /// The module: pitch diameter ÷ teeth, in m.
    pub module: f64,
    /// The whole play between the teeth along the pitch circle, in m.
    pub backlash: f64,
    /// Of everything on the driven shaft, in kg·m².
    pub driven_inertia: f64,
}

impl Mesh {
    /// module × (z₁ + z₂)/2, in m.
    pub fn centre_distance(&self) -> Result<f64> {
        self.ratio()?;
        answer(self.module * (f64::from(self.teeth[0]) + f64::from(self.teeth[1])) / 2.0)
    }

    fn ratio(&self) -> Result<f64> {
        let [driver, driven] = self.teeth.map(f64::from);
        each(positive, &[("each tooth count", driver), ("each tooth count", driven), ("the module", self.module)])?;
        each(non_negative, &[("the backlash", self.backlash), ("the inertia", self.driven_inertia)])?;
        Ok(-driver / driven)
    }
}

/// Output speed ÷ input speed, Π (−z₁/z₂). The torque passed on is the input's divided by this.
pub fn speed_ratio(train: &[Mesh]) -> Result<f64> {
    answer(train.iter().map(Mesh::ratio).product::<Result<f64>>()?)
}

/// The inertia that the input shaft feels on top of its own: Σ I × (that shaft's speed ratio)², in kg·m².
pub fn reflected_inertia(train: &[Mesh]) -> Result<f64> {
    train.iter().try_rfold(0.0, |beyond, mesh| answer((mesh.driven_inertia + beyond) * mesh.ratio()?.powi(2)))
}

/// The angle through which the output turns freely while the input is held: each mesh's backlash ÷ its driven gear's
/// pitch radius, carried through the meshes after it. Divide by the speed ratio for the input's lost motion.
pub fn lost_motion(train: &[Mesh]) -> Result<f64> {
    train.iter().try_fold(0.0, |before, mesh| {
        answer(before * mesh.ratio()?.abs() + 2.0 * mesh.backlash / (mesh.module * f64::from(mesh.teeth[1])))
    })
}
