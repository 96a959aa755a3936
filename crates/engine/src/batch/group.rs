//! The worlds that one thread takes at a time, and what is done to each.

use super::pool::Job;
use super::task::{Status, Task};
use crate::error::Error;
use crate::world::World;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

#[derive(Clone, Copy)]
pub(super) enum Order {
    Step,
    Read,
    Reset,
}

pub(super) struct Slot<T> {
    start: World,
    pub world: World,
    pub task: T,
    pub status: Status,
    /// Whether [`Order::Reset`] applies to it.
    pub is_picked: bool,
}

pub(super) struct Group<T> {
    pub slots: Vec<Slot<T>>,
    pub order: Order,
    /// The actions or the observations, in an equal share for each slot.
    pub numbers: Vec<f64>,
}

impl<T: Task> Slot<T> {
    /// Its first run begins with the next reset.
    pub fn new((start, task): (World, T)) -> Self {
        Self { world: start.clone_with_room(), start, task, status: Status::Done, is_picked: true }
    }

    fn obey(&mut self, order: Order, numbers: &mut [f64]) -> Result<(), Error> {
        match order {
            Order::Step if self.status == Status::Running => {
                self.task.act(&mut self.world, numbers)?;
                self.world.step()?;
                if self.task.is_done(&self.world) {
                    self.status = Status::Done;
                }
            }
            Order::Reset if self.is_picked => {
                self.world.clone_from(&self.start);
                self.status = Status::Running;
                self.task.begin(&mut self.world)?;
            }
            Order::Read => self.task.observe(&self.world, numbers),
            Order::Step | Order::Reset => {}
        }
        Ok(())
    }
}

impl<T: Task> Job for Group<T> {
    fn work(&mut self) -> thread::Result<()> {
        let (width, mut outcome) = (self.numbers.len() / self.slots.len(), Ok(()));
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let numbers = &mut self.numbers[index * width..][..width];
            // A world that a panic left half changed is not stepped again until it has been copied over.
            match catch_unwind(AssertUnwindSafe(|| slot.obey(self.order, numbers))) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => slot.status = Status::Failed(error),
                Err(panic) => {
                    if !matches!(slot.status, Status::Failed(_)) {
                        slot.status = Status::Panicked;
                    }
                    outcome = outcome.and(Err(panic));
                }
            }
        }
        outcome
    }
}
