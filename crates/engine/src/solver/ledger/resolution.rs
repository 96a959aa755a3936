//! What a step cannot resolve of the work of loads and drives. A gain of energy below it says nothing.

use crate::model::Model;
use crate::rows::{Motion, Role, Row, Stage, Work};
use glam::DVec2;

/// To which lengths and angles are held: a turn of 1e-3 rad in the last solve leaves 5e-7 of a length.
const HELD: f64 = 1e-6;
/// How far rigid rows may give way together, as a share of that.
const GIVE: f64 = 1e-2;

/// The most of the energy in play that the wobble of springs can excuse in one step.
pub(crate) const MOST_WOBBLE: f64 = 0.01;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Resolution {
    /// To which each coordinate is held, m or rad; 0 where it cannot move.
    distances: Vec<DVec2>,
    /// For each freedom, ½ m d², for the distance d by which rigid rows may give way; kg·m².
    jitters: Vec<f64>,
}

impl Resolution {
    pub fn new(model: &Model) -> Self {
        let length = HELD * model.layout.length_scale() + model.contact_tolerance();
        let distances = model.layout.freedoms.iter().map(|it| it.free * if it.is_rotation { HELD } else { length });
        let jitters = model
            .layout
            .freedoms
            .iter()
            .zip(distances.clone())
            .map(|(it, held)| 0.5 * it.mass * (GIVE * held).length_squared());
        Self { jitters: jitters.collect(), distances: distances.collect() }
    }

    /// A change of velocity may have come at either end of the step, which moves the load by half of it × the step. And
    /// taking up what a rigid row gave way gives a speed of that distance ÷ the step.
    pub fn of_freedom(&self, freedom: usize, load: DVec2, [before, after]: [DVec2; 2], step: f64) -> f64 {
        load.abs().dot(0.5 * step * (after - before).abs() + self.distances[freedom])
            + self.jitters[freedom] / (step * step)
    }

    /// When a spring starts to stretch, BDF2 lends it up to ½ k Δe², for a stretch Δe in a step. It takes that back when
    /// the stretching ends.
    pub fn of_spring(stiffness: f64, travel: f64) -> f64 {
        0.5 * stiffness * travel * travel
    }

    /// The same for a row, if it is a spring that is or was loaded.
    pub fn of_elastic_row(row: &Row, motion: &Motion) -> f64 {
        let is_loaded = row.role == Role::Elastic && (row.force != 0.0 || row.memory.is_closed);
        if is_loaded { Self::of_spring(row.compliance.recip(), row.work(motion).travel) } else { 0.0 }
    }

    /// As for a load, but a drive's force may also have changed at either end.
    pub fn of_drive(&self, row: &Row, work: &Work, stage: &Stage) -> f64 {
        let force = row.stage_impulse(stage) / stage.duration;
        let held: f64 = row.terms().map(|(freedom, part)| part.abs().dot(self.distances[freedom])).sum();
        work.misplaced.abs() + ((force - row.memory.mean_force) * work.travel).abs() + force.abs() * held
    }
}
