//! A row of parallelogram four-bar linkages of equal uniform rods. Two loops are the IFToMM double four-bar.
//!
//! All n + 1 cranks share one angle and the n couplers only translate, so the row is one compound pendulum with
//! I = ((n + 1)/3 + n) m L² and a weight moment of ((n + 1)/2 + n) m g L. That angle has no singular pose.

use std::f64::consts::PI;

use crate::error::{Result, each, positive};
use crate::pendulum::{Pendulum, Swing};

/// The linkage, which starts with its cranks upright. The rods' mass does not affect the motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FourBar {
    /// n.
    pub loops: u32,
    /// L, of every rod, in m.
    pub length: f64,
    /// Of the cranks' tops at time 0, towards +x, in m/s.
    pub speed: f64,
    /// In m/s².
    pub gravity: f64,
}

impl FourBar {
    /// The top of any crank, from its own pin, at each of the rising `times`. Its angle starts at π.
    pub fn motion(&self, times: &[f64]) -> Result<Vec<Swing>> {
        let loops = f64::from(self.loops);
        each(positive, &[("the number of loops", loops), ("the length", self.length)])?;
        let equivalent = self.length * ((loops + 1.0) / 3.0 + loops) / ((loops + 1.0) / 2.0 + loops);
        let swings = Pendulum::simple(equivalent, self.gravity).motion(PI, -self.speed / self.length, times)?;
        Ok(swings.into_iter().map(|swing| Swing::new(self.length, swing.angle, swing.spin)).collect())
    }
}
