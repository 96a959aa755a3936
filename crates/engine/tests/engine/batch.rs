//! Many worlds at once.

use crate::determinism::pendulum_and_cart;
use crate::scenes::{SOLVERS, pin, start};
use mechanica_engine::{Batch, Error, ModelBuilder, Node, NodeId, Solver, Status, Task, World};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The action that makes a task panic.
const FATAL: f64 = -1.0;

/// Pushes the last node sideways, for a number of frames.
#[derive(Clone)]
struct Push {
    node: NodeId,
    frames: f64,
    runs: u32,
}

impl Task for Push {
    fn begin(&mut self, world: &mut World) -> Result<(), Error> {
        self.runs += 1;
        world.apply_impulse(self.node, [0.1 * f64::from(self.runs), 0.0])
    }

    fn act(&mut self, world: &mut World, action: &[f64]) -> Result<(), Error> {
        assert!(action[0] != FATAL, "a fatal action");
        world.set_force(self.node, [action[0], 0.0])
    }

    fn is_done(&mut self, world: &World) -> bool {
        60.0 * world.time() > self.frames - 0.5
    }

    fn observe(&self, world: &World, observation: &mut [f64]) {
        observation.copy_from_slice(&world.position(self.node));
    }
}

fn pushed(world: World, frames: usize) -> (World, Push) {
    let node = world.nodes().next_back().unwrap().id();
    (world, Push { node, frames: frames as f64, runs: 0 })
}

fn ball() -> World {
    let mut builder = ModelBuilder::new();
    builder.add_node("post", pin([0.0, 0.0]));
    builder.add_node("ball", Node::at([0.0, 1.0]).with_mass(1.0));
    start(&builder, Solver::Direct)
}

fn balls(count: usize, threads: usize) -> Batch<Push> {
    Batch::with_threads((0..count).map(|_| pushed(ball(), 100)), NonZeroUsize::new(threads).unwrap())
}

fn frames(batch: &Batch<Push>) -> Vec<u32> {
    (0..batch.len()).map(|index| (60.0 * batch.world(index).time()).round() as u32).collect()
}

#[test]
fn unlike_worlds_give_the_same_bits_as_one_at_a_time_on_any_number_of_threads() {
    const WORLDS: usize = 37;
    const FRAMES: usize = 20;
    let model = |index: usize| if index.is_multiple_of(4) { pendulum_and_cart(SOLVERS[index % 3]) } else { ball() };
    let worlds = Vec::from_iter((0..WORLDS).map(|index| pushed(model(index), 3 + index % 5)));
    let action = |index: usize, frame: usize| (index * frame % 7) as f64;

    let alone = worlds.iter().cloned().enumerate().map(|(index, (start, mut task))| {
        let mut world = start.clone();
        task.begin(&mut world).unwrap();
        for frame in 0..FRAMES {
            task.act(&mut world, &[action(index, frame)]).unwrap();
            world.step().unwrap();
            if task.is_done(&world) {
                world = start.clone();
                task.begin(&mut world).unwrap();
            }
        }
        assert!(task.runs > 2);
        (world.state_hash(), world.position(task.node))
    });
    let alone = Vec::from_iter(alone);

    for threads in [1, 2, 5] {
        let mut batch = Batch::with_threads(worlds.clone(), NonZeroUsize::new(threads).unwrap());
        for frame in 0..FRAMES {
            batch.step(&std::array::from_fn::<_, WORLDS, _>(|index| action(index, frame))).unwrap();
            batch.reset(|_, status| *status == Status::Done);
        }
        let mut positions = [[0.0; 2]; WORLDS];
        batch.read(positions.as_flattened_mut()).unwrap();
        let together = (0..WORLDS).map(|index| batch.world(index).state_hash()).zip(positions);
        assert_eq!((batch.threads(), &Vec::from_iter(together)), (threads, &alone));
    }
}

#[test]
fn each_world_that_fails_keeps_its_own_error_and_waits_while_the_others_go_on() {
    let mut batch = balls(4, 2);
    batch.replace(3, ball(), Push { frames: 1.0, ..batch.task(0).clone() });
    let node = batch.task(0).node;
    let mut runaway = ball();
    runaway.set_velocity(node, [1e30, 0.0]).unwrap();
    batch.replace(2, runaway, batch.task(0).clone());
    batch.step(&[f64::NAN, 1.0, 1e30, 1.0]).unwrap();
    batch.step(&[1.0; 4]).unwrap();
    assert!(matches!(batch.status(0), Status::Failed(Error::InvalidValue { quantity: "force", .. })));
    assert!(matches!(batch.status(2), Status::Failed(Error::Diverged { .. })));
    assert_eq!([batch.status(1), batch.status(3)], [&Status::Running, &Status::Done]);
    assert_eq!(frames(&batch), [0, 2, 0, 1]);

    batch.reset(|_, status| matches!(status, Status::Failed(_)));
    assert_eq!(batch.status(2), &Status::Running);
    batch.step(&[1.0; 4]).unwrap();
    assert_eq!(frames(&batch)[..2], [1, 3]);
}

#[test]
fn a_panic_reaches_the_caller_after_the_other_worlds_have_stepped() {
    for threads in [1, 3] {
        let mut batch = balls(100, threads);
        let actions = Vec::from_iter((0..100).map(|index| if index % 49 == 0 { FATAL } else { 1.0 }));
        let panic = catch_unwind(AssertUnwindSafe(|| batch.step(&actions))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"a fatal action"));
        assert_eq!(frames(&batch), Vec::from_iter(actions.iter().map(|&action| u32::from(action != FATAL))));

        batch.reset(|_, status| *status == Status::Panicked);
        batch.step(&[1.0; 100]).unwrap();
        assert_eq!(frames(&batch)[48..51], [2, 1, 2]);
    }
}

#[test]
fn numbers_that_cannot_be_shared_equally_are_refused() {
    let mut batch = balls(3, 2);
    assert_eq!(
        batch.step(&[1.0; 4]).unwrap_err().to_string(),
        "batch: the number of actions must be a whole multiple of the number of worlds, not 4"
    );
    assert!(batch.read(&mut [0.0; 7]).is_err());
    assert_eq!(frames(&batch), [0; 3]);

    let mut empty = balls(0, 2);
    assert_eq!((empty.step(&[]), empty.read(&mut [])), (Ok(()), Ok(())));
    assert!(empty.step(&[1.0]).is_err());
}
