//! Reads from the path how long a step may be.
//!
//! A vibration of amplitude A and rate ω has |x‴| = A ω³. The fastest ones have the largest, but if A is within the accuracy
//! they may as well be damped away. So the path is sampled at several strides H. Third differences at one stride are about
//! A (ωH)³ for what is slower than that, and at most 8 A for what is faster. A stride has a say only if they are large
//! enough to matter.

use super::extent::{Extent, Reading};
use crate::tape::{Kept, Tape};
use glam::DVec2;

/// Each stride is a quarter of the one before, from this; s.
const LONGEST: f64 = 1.0 / 15.0;
const COUNT: usize = 12;
/// A third difference matters from this share of the allowed error; and always in the longest stride, as none is slower.
const MATTERS: f64 = 0.5;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
struct Stride {
    /// Of the last three samples, oldest first, of which the last `count` are good.
    times: [f64; 3],
    poses: [Vec<DVec2>; 3],
    count: u8,
    /// The 1/h² that its last samples asked for. Several, so that the step does not follow each swing.
    demands: [f64; 4],
}

impl Kept for Stride {
    fn keep(&mut self, tape: &mut Tape) {
        let Self { times, poses, count, demands } = self;
        times.keep(tape);
        poses.iter_mut().for_each(|pose| pose.keep(tape));
        count.keep(tape);
        demands.keep(tape);
    }
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Strides {
    strides: Vec<Stride>,
    /// s.
    longest_step: f64,
}

kept!(Strides: strides, longest_step);

impl Strides {
    pub fn new(freedoms: usize) -> Self {
        let poses = std::array::from_fn(|_| vec![DVec2::ZERO; freedoms]);
        let stride = Stride { times: [0.0; 3], poses, count: 0, demands: [0.0; 4] };
        Self { strides: vec![stride; COUNT], longest_step: f64::INFINITY }
    }

    pub fn longest_step(&self) -> f64 {
        self.longest_step
    }

    /// Takes the pose after a `step` that ended at `time`.
    pub fn note(&mut self, extent: &Extent, reading: &Reading, time: f64, step: f64, pose: &[DVec2]) {
        let (mut length, mut has_changed) = (4.0 * LONGEST, false);
        for (index, stride) in self.strides.iter_mut().enumerate() {
            length *= 0.25;
            if length < 0.99 * step {
                (stride.count, stride.demands) = (0, [0.0; 4]);
            } else if time - stride.times[2] > length - 0.5 * step {
                stride.demands.rotate_left(1);
                stride.demands[3] = 0.0;
                if stride.count == 3 {
                    let (jerk, span) =
                        (extent.combine(pose, &stride.poses, stride.weights(time)), time - stride.times[0]);
                    let difference = jerk * (span * span * span / 27.0);
                    if index == 0 || difference > MATTERS * reading.allowed {
                        stride.demands[3] = jerk / (3.0 * reading.drift);
                    }
                }
                stride.push(time, pose);
                has_changed = true;
            }
        }
        if has_changed {
            let demands = self.strides.iter().flat_map(|stride| stride.demands);
            self.longest_step = libm::sqrt(demands.fold(0.0, f64::max)).recip();
        }
    }
}

impl Stride {
    /// Of its three poses and one at this time, for x‴: six times their divided difference.
    fn weights(&self, time: f64) -> [f64; 3] {
        let [a, b, c] = self.times;
        let times = [a, b, c, time];
        let product = |own: usize| (1..4).map(|other| times[own] - times[(own + other) % 4]).product::<f64>();
        std::array::from_fn(|own| 6.0 / product(own))
    }

    fn push(&mut self, time: f64, pose: &[DVec2]) {
        self.times.rotate_left(1);
        self.poses.rotate_left(1);
        (self.times[2], self.count) = (time, (self.count + 1).min(3));
        self.poses[2].copy_from_slice(pose);
    }
}
