//! `[world]`, with the kit's settings, and `[run]`.

use mechanica_engine::Environment;

use super::{Builder, Built, optional};
use crate::case::file::RunTable;
use crate::case::model::{RunPlan, World};
use crate::case::value::{Flag, Number, Scalar, folded};
use crate::case::{Dimension as D, Problem, limits};

impl Builder<'_> {
    /// The kit's `value` if the kit is on.
    fn in_kit<T>(&self, value: T) -> Built<Option<T>> {
        Ok(self.flag(&self.file.world.kit)?.unwrap_or(false).then_some(value))
    }

    pub(super) fn world(&mut self) -> Built {
        let (table, Environment { gravity_ramp, kit, .. }) = (&self.file.world, Environment::kit());
        let setting = |key, dimension, kit| Ok(self.non_negative(key, dimension)?.or(self.in_kit(kit)?).unwrap_or(0.0));
        let gravity = self.number(&table.gravity, D::ACCELERATION)?.unwrap_or(9.81);
        if let Some(written) = table.gravity.as_ref().filter(|_| gravity < 0.0) {
            self.scope.warn(Problem::at(written.span, "negative gravity pulls upwards"));
        }
        self.model.world = World {
            gravity,
            gravity_ramp: setting(&table.gravity_ramp, D::TIME, gravity_ramp)?,
            drag: self.non_negative(&table.drag, D::RATE)?.unwrap_or(0.0),
            hub_mass: setting(&table.hub_mass, D::MASS, kit.hub_mass)?,
            hub_radius: setting(&table.hub_radius, D::LENGTH, kit.hub_radius)?,
            roller_travel: match &table.roller_travel {
                Some(travel) if folded(&self.scope.text(travel)?) == "unlimited" => None,
                travel => self.positive(travel, D::LENGTH)?.or(self.in_kit(kit.roller_travel)?.flatten()),
            },
        };
        Ok(())
    }

    pub(super) fn run_plan(&mut self) -> Built {
        let missing = || Problem::new("the case has no duration").help("add the table [run] with, say, duration = 5");
        let table = self.file.run.as_ref().ok_or_else(missing)?;
        let frame_rate = self.positive(&table.frame_rate, D::RATE)?.unwrap_or(60.0);
        let substeps = |count: &_| self.scope.named_count(count, "`substeps`", 1, limits::SUBSTEPS);
        let substeps = optional(&table.substeps, substeps)?.unwrap_or(20);
        let (duration, span) = (self.scope.positive(&table.duration, D::TIME)?, table.duration.span);
        let frames = (duration * frame_rate).round();
        if frames == 0.0 {
            return Err(Problem::at(span, "the duration rounds to no frames").help("raise it, or `frame_rate`"));
        }
        limits::steps(frames, substeps, span)?;
        let settle = self.flag(&table.settle)?.unwrap_or(false);
        let (breakage, peak_breakage) = optional(&table.breakage, |rule| self.breakage(rule))?.unwrap_or((true, false));
        let (frames, (accuracy, most_substeps)) = (frames as usize, self.accuracy(table, settle)?);
        self.model.run =
            RunPlan { frames, frame_rate, substeps, accuracy, most_substeps, settle, breakage, peak_breakage, span };
        Ok(())
    }

    /// And the most substeps that it may take in a frame.
    fn accuracy(&self, table: &RunTable, settles: bool) -> Built<(Option<f64>, Option<usize>)> {
        let Some(number) = &table.accuracy else {
            let refusal = |most: &Number| Err(Problem::at(most.span, "`most_substeps` needs an `accuracy`"));
            return table.most_substeps.as_ref().map_or(Ok((None, None)), refusal);
        };
        let accuracy = self.scope.positive(number, D::NONE)?;
        if !limits::ACCURACY.contains(&accuracy) {
            return Err(Problem::at(number.span, "`accuracy` must be from 1e-8 to 0.1")
                .help("it is the error as a share of the motion, such as 1e-3"));
        }
        if settles {
            return Err(Problem::at(number.span, "`accuracy` has no meaning with `settle`")
                .help("the way to rest is no true motion, and the rest is exact at any step"));
        }
        let most = |count: &_| self.scope.named_count(count, "`most_substeps`", 1, limits::SUBSTEPS);
        Ok((Some(accuracy), optional(&table.most_substeps, most)?))
    }

    /// Whether parts break, and whether by their peak force.
    fn breakage(&self, written: &Flag) -> Built<(bool, bool)> {
        if let Ok(flag) = self.scope.flag(written) {
            return Ok((flag, false));
        }
        // A parameter that can hold "peak" is a word, and so holds `true` and `false` as words too.
        let is_parameter = matches!(&written.value, Scalar::Text(text) if text.starts_with('$'));
        match folded(&self.scope.text(written)?).as_str() {
            "peak" => return Ok((true, true)),
            word @ ("true" | "false") if is_parameter => return Ok((word == "true", false)),
            _ => {}
        }
        Err(Problem::at(written.span, "`true` or `false` belongs here, without quotes, or \"peak\"")
            .help("`true` judges each frame's mean force, and \"peak\" each substep's"))
    }

    /// Moves the nodes before rest lengths are taken, which breaks symmetry and leaves no prestress.
    pub(super) fn build_tolerance(&mut self) -> Built {
        let table = &self.file.world;
        let seed = self.seed(&table.seed)?;
        if let Some(tolerance) = self
            .non_negative(&table.build_tolerance, D::LENGTH)?
            .or(self.in_kit(Environment::kit().kit.build_tolerance)?)
        {
            let kit = Environment::kit().kit.with_build_tolerance(tolerance).with_seed(seed);
            for node in &mut self.model.nodes {
                let [x, y] = kit.build_error(&node.id);
                node.at = [node.at[0] + x, node.at[1] + y];
            }
        }
        Ok(())
    }
}
