//! Many worlds, stepped, reset and read on all cores.

mod group;
mod pool;
mod task;
#[cfg(test)]
mod tests;

pub use task::{Status, Task};

use crate::error::{Error, Place};
use crate::kinds::ItemKind;
use crate::world::World;
use group::{Group, Order, Slot};
use pool::Pool;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::{fmt, thread};

/// A thread that finishes early takes another group, so it idles for about half a group: 3 % of its time.
const GROUPS_PER_THREAD: usize = 16;

/// Steps, resets and reads many worlds on all cores. Each gives the same bits as it would alone.
///
/// The worlds may differ in model, settings and cost. Actions and observations are flat slices, with an equal share for each
/// world, in order. Once its buffers have grown, a batch allocates nothing on any thread, unless its worlds or tasks do.
///
/// ```
/// use mechanica_engine::{Batch, Error, ModelBuilder, Node, NodeId, Settings, Status, Task, World};
///
/// struct Hover(NodeId);
///
/// impl Task for Hover {
///     fn act(&mut self, world: &mut World, thrust: &[f64]) -> Result<(), Error> {
///         world.set_force(self.0, [0.0, thrust[0]])
///     }
///
///     fn is_done(&mut self, world: &World) -> bool {
///         world.position(self.0)[1] < 0.0
///     }
///
///     fn observe(&self, world: &World, observation: &mut [f64]) {
///         observation[0] = world.position(self.0)[1];
///     }
/// }
///
/// let mut builder = ModelBuilder::new();
/// let drone = builder.add_node("drone", Node::at([0.0, 1.0]).with_mass(1.0));
/// let world = World::new(&builder.build()?, Settings::default())?;
/// let mut batch = Batch::new((0..3).map(|_| (world.clone(), Hover(drone))));
///
/// // One hovers, one falls, and one is given a thrust with no meaning.
/// for _ in 0..60 {
///     batch.step(&[9.81, 0.0, f64::NAN])?;
/// }
/// assert_eq!([batch.status(0), batch.status(1)], [&Status::Running, &Status::Done]);
/// assert!(matches!(batch.status(2), Status::Failed(_)));
///
/// batch.reset(|_, status| *status != Status::Running);
/// let mut heights = [0.0; 3];
/// batch.read(&mut heights)?;
/// assert!(heights.iter().all(|height| (height - 1.0).abs() < 1e-9));
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
/// A task's panic goes on in the caller, once every other world has had its turn; the batch can still be used. Methods that
/// take an index panic if there is no such world.
pub struct Batch<T> {
    /// All but the last hold the same number of worlds, and none is empty.
    groups: Vec<Group<T>>,
    len: usize,
    pool: Pool<Group<T>>,
}

impl<T: Task> Batch<T> {
    /// Takes each world with its task, and begins their runs. A reset returns a world to the state that it has now.
    pub fn new(worlds: impl IntoIterator<Item = (World, T)>) -> Self {
        Self::with_threads(worlds, thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// The same on at most this many threads, of which the caller is one.
    pub fn with_threads(worlds: impl IntoIterator<Item = (World, T)>, threads: NonZeroUsize) -> Self {
        let mut slots = Vec::from_iter(worlds.into_iter().map(Slot::new)).into_iter();
        let len = slots.len();
        let pool = Pool::new(threads.get().min(len));
        let size = len.div_ceil(GROUPS_PER_THREAD * pool.threads()).max(1);
        let group = |_| Group { slots: slots.by_ref().take(size).collect(), order: Order::Reset, numbers: Vec::new() };
        let mut batch = Self { groups: (0..len.div_ceil(size)).map(group).collect(), len, pool };
        batch.reset(|_, _| true);
        batch
    }

    /// Gives each running world its share of the actions, and advances it one frame. A world's error goes to its
    /// [`status`](Self::status).
    ///
    /// # Errors
    /// If the actions cannot be shared equally. Nothing has then moved.
    pub fn step(&mut self, mut actions: &[f64]) -> Result<(), Error> {
        let width = self.share("the number of actions", actions.len())?;
        for group in &mut self.groups {
            let own;
            (own, actions) = actions.split_at(width * group.slots.len());
            own.clone_into(&mut group.numbers);
        }
        self.run(Order::Step);
        Ok(())
    }

    /// Has each task write its share of the observations, whatever its world's status.
    ///
    /// # Errors
    /// If the observations cannot be shared equally.
    pub fn read(&mut self, mut observations: &mut [f64]) -> Result<(), Error> {
        let width = self.share("the number of observations", observations.len())?;
        for group in &mut self.groups {
            group.numbers.clear();
            group.numbers.resize(width * group.slots.len(), 0.0);
        }
        self.run(Order::Read);
        for group in &self.groups {
            let own;
            (own, observations) = observations.split_at_mut(group.numbers.len());
            own.copy_from_slice(&group.numbers);
        }
        Ok(())
    }

    /// Asks `pick` about each world's index and status, in order. Those that it picks return to their starts, bit for bit,
    /// and begin new runs.
    pub fn reset(&mut self, mut pick: impl FnMut(usize, &Status) -> bool) {
        let mut has_picked = false;
        for (index, slot) in self.groups.iter_mut().flat_map(|group| &mut group.slots).enumerate() {
            slot.is_picked = pick(index, &slot.status);
            has_picked |= slot.is_picked;
        }
        if has_picked {
            self.run(Order::Reset);
        }
    }

    /// Puts another world and task in one place, and begins its run. This allocates.
    #[track_caller]
    pub fn replace(&mut self, index: usize, world: World, task: T) {
        let (group, slot) = self.locate(index);
        self.groups[group].slots[slot] = Slot::new((world, task));
        self.reset(|other, _| other == index);
    }

    fn share(&self, quantity: &'static str, count: usize) -> Result<usize, Error> {
        let need = "a whole multiple of the number of worlds";
        Place(ItemKind::Batch, "").require(count.is_multiple_of(self.len), quantity, need, count as f64)?;
        Ok(count / self.len.max(1))
    }

    fn run(&mut self, order: Order) {
        self.groups.iter_mut().for_each(|group| group.order = order);
        self.pool.run(&mut self.groups).unwrap_or_else(|panic| resume_unwind(panic));
    }

    /// The number of worlds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no worlds.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many threads do its work, with the caller. It is 1 on a platform that has no threads.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// How one of its worlds stands.
    #[track_caller]
    pub fn status(&self, index: usize) -> &Status {
        &self.slot(index).status
    }

    /// One of its worlds.
    #[track_caller]
    pub fn world(&self, index: usize) -> &World {
        &self.slot(index).world
    }

    /// A world's task.
    #[track_caller]
    pub fn task(&self, index: usize) -> &T {
        &self.slot(index).task
    }

    /// A world's task, to change.
    #[track_caller]
    pub fn task_mut(&mut self, index: usize) -> &mut T {
        let (group, slot) = self.locate(index);
        &mut self.groups[group].slots[slot].task
    }

    #[track_caller]
    fn slot(&self, index: usize) -> &Slot<T> {
        let (group, slot) = self.locate(index);
        &self.groups[group].slots[slot]
    }

    #[track_caller]
    fn locate(&self, index: usize) -> (usize, usize) {
        assert!(index < self.len, "the batch has {} worlds, and none has index {index}", self.len);
        let size = self.groups[0].slots.len();
        (index / size, index % size)
    }
}

impl<T: Task> fmt::Debug for Batch<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Batch").field("len", &self.len).field("threads", &self.threads()).finish()
    }
}
