//! Controllers, which read a world and set its targets between frames.
//!
//! Call [`Controller::update`] before each [`World::step`]. Any closure of the same shape is a controller too.

mod arm;
mod distance;
mod program;

pub use arm::{Elbow, TwoLinkArm};
pub use distance::{DistanceRule, DistanceSensor};
pub use program::{Command, JointProgram, TimedCommands};

use crate::{Error, World};

/// Something that steers a machine.
pub trait Controller {
    /// Reads the state at the end of the last frame, and gives the commands for the next.
    ///
    /// # Errors
    /// If the world refuses a command.
    fn update(&mut self, world: &mut World) -> Result<(), Error>;
}

impl<F: FnMut(&mut World) -> Result<(), Error>> Controller for F {
    fn update(&mut self, world: &mut World) -> Result<(), Error> {
        self(world)
    }
}
