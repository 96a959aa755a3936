//! What users give a batch for each world, and how that world stands.

use crate::error::Error;
use crate::world::World;

/// Drives and reads one world of a [`Batch`](super::Batch), on any of its threads.
///
/// Each world has its own task, which is the place for its handles, controllers, score and random numbers.
pub trait Task: Send + 'static {
    /// Starts a run, when the world joins the batch and after each reset. It may give each run a different start.
    ///
    /// # Errors
    /// An error fails this world alone.
    fn begin(&mut self, _world: &mut World) -> Result<(), Error> {
        Ok(())
    }

    /// Applies this world's share of the actions. The batch then steps one frame; to hold an action for longer, step the
    /// other frames here.
    ///
    /// # Errors
    /// An error fails this world alone.
    fn act(&mut self, world: &mut World, action: &[f64]) -> Result<(), Error>;

    /// Whether the run is over. It is asked once after each step. Default: never.
    fn is_done(&mut self, _world: &World) -> bool {
        false
    }

    /// Writes this world's share of the observations, which starts as zeros.
    fn observe(&self, world: &World, observation: &mut [f64]);
}

/// How a world of a [`Batch`](super::Batch) stands. One that is not running stays as it is until it is reset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// It takes the next step.
    Running,
    /// Its task said that the run is over.
    Done,
    /// Its task or its step gave this error.
    Failed(Error),
    /// Its task panicked.
    Panicked,
}
