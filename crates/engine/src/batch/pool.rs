//! Threads that last, and share out a list of jobs with no allocation.
//!
//! A job moves to the thread that takes it, and back, so nothing is borrowed across threads. Rayon would lend it, but
//! allocates a block for every 63 calls from outside its pool.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

const NEVER_POISONED: &str = "no job runs under the lock";

pub(super) trait Job: Send + 'static {
    /// Gives back a panic, and never unwinds: the job would be lost, and waited for.
    fn work(&mut self) -> thread::Result<()>;
}

pub(super) struct Pool<J> {
    pub queue: Arc<Queue<J>>,
    helpers: Vec<JoinHandle<()>>,
}

pub(super) struct Queue<J> {
    round: Mutex<Round<J>>,
    has_work: Condvar,
    has_finished: Condvar,
}

struct Round<J> {
    /// `None` while a thread has it.
    jobs: Vec<Option<J>>,
    taken: usize,
    finished: usize,
    outcome: thread::Result<()>,
    is_closed: bool,
}

impl<J> Queue<J> {
    fn lock(&self) -> MutexGuard<'_, Round<J>> {
        self.round.lock().expect(NEVER_POISONED)
    }
}

impl<J: Job> Queue<J> {
    /// The life of a helper thread.
    pub fn serve(&self) {
        let mut round = self.lock();
        while !round.is_closed {
            let is_idle = |round: &mut Round<J>| round.taken == round.jobs.len() && !round.is_closed;
            round = self.work_off(self.has_work.wait_while(round, is_idle).expect(NEVER_POISONED));
            if round.finished == round.jobs.len() {
                self.has_finished.notify_one();
            }
        }
    }

    /// Takes one job after another, until none is left to take.
    fn work_off<'a>(&'a self, mut round: MutexGuard<'a, Round<J>>) -> MutexGuard<'a, Round<J>> {
        while round.taken < round.jobs.len() {
            let index = round.taken;
            let mut job = round.jobs[index].take().expect("each job is taken once");
            round.taken += 1;
            drop(round);
            let outcome = job.work();
            round = self.lock();
            round.jobs[index] = Some(job);
            round.finished += 1;
            if round.outcome.is_ok() {
                round.outcome = outcome;
            }
        }
        round
    }
}

impl<J: Job> Pool<J> {
    /// The caller counts as one of the threads. It has fewer if the platform refuses to start them.
    pub fn new(threads: usize) -> Self {
        let round = Mutex::new(Round { jobs: Vec::new(), taken: 0, finished: 0, outcome: Ok(()), is_closed: false });
        let queue = Arc::new(Queue { round, has_work: Condvar::new(), has_finished: Condvar::new() });
        let helpers = (1..threads).map_while(|_| {
            let queue = Arc::clone(&queue);
            thread::Builder::new().name("mechanica batch".into()).spawn(move || queue.serve()).ok()
        });
        Self { helpers: helpers.collect(), queue }
    }

    pub fn threads(&self) -> usize {
        1 + self.helpers.len()
    }

    /// Does every job, and leaves them in their order. Gives the first panic.
    pub fn run(&mut self, jobs: &mut Vec<J>) -> thread::Result<()> {
        let mut round = self.queue.lock();
        round.jobs.extend(jobs.drain(..).map(Some));
        self.queue.has_work.notify_all();
        let is_busy = |round: &mut Round<J>| round.finished < round.jobs.len();
        let mut round = self.queue.has_finished.wait_while(self.queue.work_off(round), is_busy).expect(NEVER_POISONED);
        jobs.extend(round.jobs.drain(..).flatten());
        (round.taken, round.finished) = (0, 0);
        std::mem::replace(&mut round.outcome, Ok(()))
    }
}

impl<J> Drop for Pool<J> {
    fn drop(&mut self) {
        self.queue.lock().is_closed = true;
        self.queue.has_work.notify_all();
        self.helpers.drain(..).for_each(|helper| helper.join().expect("a job gives back its panic"));
    }
}
