//! The time that some work took, leaving out any wait for the processor.

use std::time::{Duration, Instant};

/// The result of `work`, and its seconds by the wall clock, which is cheap enough to read round any frame.
pub fn wall<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The result of `work`, and the seconds for which this thread ran. They are infinite where the system cannot say.
pub fn running<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = thread_time();
    let result = work();
    (result, start.zip(thread_time()).map_or(f64::INFINITY, |(start, end)| (end - start).as_secs_f64()))
}

#[cfg(target_os = "linux")]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn thread_time() -> Option<Duration> {
    None
}
