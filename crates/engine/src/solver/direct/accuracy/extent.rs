//! The size of the motion, and so the error that it is allowed.

use crate::kinds::ItemKind;
use crate::model::Model;
use crate::rows::Motion;
use glam::DVec2;

/// The time in which the error may grow to the accuracy, s.
pub(super) const HORIZON: f64 = 2.0;
/// It may also grow by this share of it each time that the motion gets e times older, since it may soon be over.
const YOUTH: f64 = 0.05;
/// So much of a miss as moves things by this share of the solver's tolerance is noise.
const NOISE: f64 = 1e-3;
/// Rigid parts in a row, or on levers, can leave this many tolerances.
const SLOP: f64 = 10.0;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Extent {
    share: f64,
    /// Smaller errors are the solver's own, m.
    resolution: f64,
    gauges: Vec<Gauge>,
    /// The furthest that anything has moved, m; and the mean time since each bit of that was added, s.
    size: f64,
    age: f64,
}

kept!(Extent: gauges, size, age; not share, resolution);

/// Turns a freedom's motion into metres.
#[derive(Clone, Copy, Debug)]
struct Gauge {
    /// 1 for a point, and a length for a rotation.
    lever: f64,
    /// Past a radian, turning on moves nothing further; m.
    reach: f64,
    start: DVec2,
}

kept!(Gauge: start; not lever, reach);

/// Of a solved stage.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    /// The error in position that is allowed, m; and how fast it may grow, m/s.
    pub allowed: f64,
    pub drift: f64,
    /// The largest along any axis of any freedom, as the stage began; m/s.
    pub speed: f64,
    size: f64,
    age: f64,
}

impl Extent {
    pub fn new(model: &Model, share: f64) -> Self {
        let gauges = model.layout.freedoms.iter().map(|freedom| {
            let lever = match freedom.kind {
                // A rope's feed has no mass, and the stations of a beam show all that its sections do.
                ItemKind::Rope => 0.0,
                _ if !freedom.is_rotation => 1.0,
                ItemKind::Member | ItemKind::Node => 0.0,
                _ if freedom.lever > 0.0 => freedom.lever,
                _ => model.layout.length_scale(),
            };
            Gauge { lever, reach: if freedom.is_rotation { lever } else { f64::MAX }, start: freedom.displacement }
        });
        Self { share, resolution: model.contact_tolerance(), gauges: gauges.collect(), size: 0.0, age: 0.0 }
    }

    pub fn read(&self, Motion { stage, trial, current, .. }: &Motion) -> Reading {
        let (mut speed, mut size) = (DVec2::ZERO, DVec2::splat(self.size));
        for ((gauge, moved), velocity) in self.gauges.iter().zip(&trial.displacement).zip(&current.velocity) {
            speed = speed.max(velocity.abs() * gauge.lever);
            size = size.max(((moved - gauge.start).abs() * gauge.lever).min(DVec2::splat(gauge.reach)));
        }
        let [speed, size] = [speed, size].map(DVec2::max_element);
        let old = if size > 0.0 { self.size / size } else { 1.0 };
        let age = old * self.age + 0.5 * (1.0 + old) * stage.duration;
        let allowed = (self.share * size).max(self.resolution);
        let drift = allowed * (HORIZON.recip() + YOUTH / age);
        Reading { allowed, drift, speed, size, age }
    }

    pub fn accept(&mut self, reading: &Reading) {
        (self.size, self.age) = (reading.size, reading.age);
    }

    /// The most by which a velocity's change in a solved stage misses what was expected, m/s.
    pub fn miss(&self, Motion { stage, trial, current, .. }: &Motion, expected: impl Iterator<Item = DVec2>) -> f64 {
        let changes = trial.velocity.iter().zip(&current.velocity).map(|(trial, current)| trial - current);
        let each = self.gauges.iter().zip(changes).zip(expected);
        let misses = each.map(|((gauge, change), expected)| (change - expected).abs() * gauge.lever);
        let miss = misses.fold(DVec2::ZERO, DVec2::max).max_element();
        (miss - NOISE * self.resolution / stage.duration).max(0.0)
    }

    /// Whether a solve may have left that much, m.
    pub fn is_within_tolerance(&self, distance: f64) -> bool {
        distance < SLOP * self.resolution
    }

    /// The largest sum of three past poses with these weights, each taken from the present one; m.
    pub fn combine(&self, pose: &[DVec2], [a, b, c]: &[Vec<DVec2>; 3], weights: [f64; 3]) -> f64 {
        let each = self.gauges.iter().zip(pose).zip(a.iter().zip(b).zip(c)).map(|((gauge, now), ((a, b), c))| {
            (weights[0] * (a - now) + weights[1] * (b - now) + weights[2] * (c - now)).abs() * gauge.lever
        });
        each.fold(DVec2::ZERO, DVec2::max).max_element()
    }
}
