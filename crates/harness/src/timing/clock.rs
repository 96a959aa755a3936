//! The time that some work took, leaving out any wait for the processor.

use std::time::{Duration, Instant};

/// A frame longer than this (s) is also timed by the thread's clock. That takes system calls, which would disturb
/// a shorter one.
const LONG_FRAME: f64 = 20e-6;

/// Calls `step`, and if that took a frame, adds its seconds to `times`.
pub fn frame(times: &mut Vec<f64>, step: impl FnOnce() -> bool) -> bool {
    let previous = times.last().copied();
    let ((stepped, wall), running) = match previous {
        Some(seconds) if seconds < LONG_FRAME => (wall(step), f64::INFINITY),
        _ => running(|| wall(step)),
    };
    times.extend(stepped.then(|| of_frame(wall, running, previous.unwrap_or(0.0))));
    stepped
}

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

/// The result of `work`, and roughly the seconds of processor that it used: for a budget, not for a figure.
pub fn busy<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let ((result, wall), running) = running(|| wall(work));
    (result, wall.min(running))
}

/// A frame's seconds, from both clocks and the frame before.
///
/// A virtual machine takes stolen time off the thread's clock late, so that clock now and then reads far too little,
/// which a minimum would seize on. So an interrupted frame is never taken as much shorter than the one before.
fn of_frame(wall: f64, running: f64, previous: f64) -> f64 {
    if running > 0.0 { wall.min(running.max(0.9 * previous)) } else { wall }
}

/// A run's seconds, from the sum of its frames and the thread's clock, whose errors only a long run can bear.
pub fn of_run(frames: f64, running: f64) -> f64 {
    if running > 0.01 { frames.min(running) } else { frames }
}

#[cfg(target_os = "linux")]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn thread_time() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use super::of_frame;

    #[test]
    fn a_wait_is_left_out_and_a_lagging_clock_is_not_believed() {
        assert_eq!(of_frame(50.0, 51.0, 900.0), 50.0);
        assert_eq!(of_frame(4000.0, 52.0, 50.0), 52.0);
        assert_eq!(of_frame(4000.0, 3.0, 50.0), 45.0);
        assert_eq!(of_frame(4000.0, 0.0, 0.0), 4000.0);
        assert_eq!(of_frame(70.0, f64::INFINITY, 50.0), 70.0);
    }
}
