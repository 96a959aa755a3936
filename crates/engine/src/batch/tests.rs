//! The allocator counts for each thread, and only inside a call. So the test starts the helper itself.

use super::{Batch, Status, Task};
use crate::error::Error;
use crate::ids::NodeId;
use crate::model::ModelBuilder;
use crate::parts::{Body, Node, Slider};
use crate::settings::Settings;
use crate::world::World;
use std::num::NonZeroUsize;
use std::sync::{Arc, Barrier};

const WORLDS: usize = 40;

struct Topple {
    tip: NodeId,
    /// The first and the last world wait for each other, so two threads must work in each step.
    meeting: Option<Arc<Barrier>>,
}

impl Task for Topple {
    fn begin(&mut self, world: &mut World) -> Result<(), Error> {
        world.apply_impulse(self.tip, [0.01, 0.0])
    }

    fn act(&mut self, world: &mut World, action: &[f64]) -> Result<(), Error> {
        self.meeting.as_ref().map(|meeting| meeting.wait());
        world.set_force(self.tip, [action[0], 0.0])
    }

    fn is_done(&mut self, world: &World) -> bool {
        world.position(self.tip)[1] < 0.9
    }

    fn observe(&self, world: &World, observation: &mut [f64]) {
        observation.copy_from_slice(&world.position(self.tip));
    }
}

#[test]
fn steps_resets_and_reads_allocate_nothing_on_any_thread() {
    let mut builder = ModelBuilder::new();
    let cart = builder.add_node("cart", Node::at([0.0, 0.0]).with_mass(1.0));
    let tip = builder.add_node("tip", Node::at([0.0, 1.0]));
    builder.add_body("pole", Body::rod([cart, tip], 0.1));
    builder.add_slider("rail", Slider::new(cart, None, 0.0));
    let world = World::new(&builder.build().unwrap(), Settings::default().with_substeps(2)).unwrap();
    let worlds = (0..WORLDS).map(|_| (world.clone(), Topple { tip, meeting: None }));
    let mut batch = Batch::with_threads(worlds, NonZeroUsize::MIN);

    let actions: [f64; WORLDS] = std::array::from_fn(|index| 0.1 + 0.01 * index as f64);
    let run = |batch: &mut Batch<Topple>, frames: usize| {
        let mut resets = 0;
        for _ in 0..frames {
            batch.step(&actions).unwrap();
            batch.read(&mut [0.0; 2 * WORLDS]).unwrap();
            batch.reset(|_, status| (*status == Status::Done).then(|| resets += 1).is_some());
        }
        resets
    };
    run(&mut batch, 30);

    let (queue, meeting) = (Arc::clone(&batch.pool.queue), Arc::new(Barrier::new(2)));
    for index in [0, WORLDS - 1] {
        batch.task_mut(index).meeting = Some(Arc::clone(&meeting));
    }
    let helper = std::thread::spawn(move || allocation_counter::measure(|| queue.serve()));
    // Some platforms allocate when a lock or a wait is first used.
    let locks = if cfg!(target_os = "linux") { 0 } else { 4 };
    let caller = allocation_counter::measure(|| assert!(run(&mut batch, 200) > WORLDS));
    drop(batch);
    assert_eq!((caller.count_total + helper.join().unwrap().count_total).saturating_sub(locks), 0);
}
