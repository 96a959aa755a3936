//! `[powertrains]`, `[air_drag]`, `[gears]`, `[meshes]` and `[escapements]`. The engine checks how their values fit.

use super::ids::Kind;
use super::{Builder, Built, optional};
use crate::case::drivetrain::{AirDrag, Arbor, Driving, Escapement, ForwardGear, Gear, Mesh, Powertrain};
use crate::case::file::{EscapementTable, GearTable, PowertrainTable};
use crate::case::model::Action;
use crate::case::value::{At, List, Name, Number, Pair, folded};
use crate::case::{Dimension as D, Problem};

const MOST_TEETH: usize = 100_000;

impl Builder<'_> {
    pub(super) fn drivetrain(&mut self) -> Built {
        for (index, (id, table)) in self.file.powertrains.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Powertrain, index)?;
            self.model.drivetrain.powertrains.push(self.powertrain(id, table)?);
        }
        for (index, (id, table)) in self.file.air_drag.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::AirDrag, index)?;
            self.model.drivetrain.air_drags.push(AirDrag {
                id: id.value.clone(),
                node: self.index(&table.node, Kind::Node)?,
                coefficient: self.scope.positive(&table.coefficient, D::NONE)?,
                area: self.scope.positive(&table.area, D::AREA)?,
                density: self.positive(&table.density, D::DENSITY)?.unwrap_or(1.2),
                span: id.span,
            });
        }
        for (index, (id, table)) in self.file.gears.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Gear, index)?;
            self.model.drivetrain.gears.push(self.gear(id, table)?);
        }
        for (index, (id, table)) in self.file.meshes.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Mesh, index)?;
            self.model.drivetrain.meshes.push(Mesh {
                id: id.value.clone(),
                gears: self.two(&table.gears, Kind::Gear, id)?,
                backlash: self.non_negative(&table.backlash, D::LENGTH)?.unwrap_or(0.0),
                span: id.span,
            });
        }
        for (index, (id, table)) in self.file.escapements.0.iter().enumerate() {
            self.ids.add(id, id.span, Kind::Escapement, index)?;
            self.model.drivetrain.escapements.push(self.escapement(id, table)?);
        }
        Ok(())
    }

    fn powertrain(&self, id: &At<String>, table: &PowertrainTable) -> Built<Powertrain> {
        let point = |pair: &Pair| {
            let [speed, share] = pair.both()?;
            Ok([self.scope.positive(speed, D::SPIN)?, self.share(share, "a share of the peak torque")?])
        };
        let gears = self.forward_gears(table)?;
        let reverse = self.positive(&table.reverse, D::NONE)?;
        let gear = optional(&table.gear, |gear| self.gear_number(gear, gears.len(), reverse))?.unwrap_or(1);
        let has_table = table.shift_up.is_some() || table.shift_down.is_some();
        Ok(Powertrain {
            id: id.value.clone(),
            wheel: self.index(&table.wheel, Kind::Wheel)?,
            peak_torque: self.scope.positive(&table.peak_torque, D::TORQUE)?,
            curve: table.curve.iter().map(point).collect::<Built<_>>()?,
            speed_limit: self.scope.positive(&table.speed_limit, D::SPIN)?,
            braking: self.non_negative(&table.braking, D::TORQUE)?.unwrap_or(0.0),
            throttle_lag: self.non_negative(&table.throttle_lag, D::TIME)?.unwrap_or(0.0),
            throttle: optional(&table.throttle, |pedal| self.share(pedal, "an engine's throttle"))?.unwrap_or(0.0),
            faces_left: self.flag(&table.faces_left)?.unwrap_or(false),
            gears,
            reverse,
            final_drive: self.positive(&table.final_drive, D::NONE)?.unwrap_or(1.0),
            efficiency: optional(&table.efficiency, |share| self.share(share, "an efficiency"))?.unwrap_or(1.0),
            automatic_interval: self.non_negative(&table.automatic_interval, D::TIME)?.unwrap_or(1.0),
            manual_interval: self.non_negative(&table.manual_interval, D::TIME)?.unwrap_or(0.3),
            gear,
            is_automatic: self.flag(&table.automatic)?.unwrap_or(has_table && gear > 0),
            span: id.span,
        })
    }

    fn share(&self, written: &Number, what: &str) -> Built<f64> {
        let share = self.scope.number(written, D::NONE)?;
        let refusal = || Problem::at(written.span, format!("{what} is from 0 to 1"));
        (0.0..=1.0).contains(&share).then_some(share).ok_or_else(|| refusal().help("write 60 % as 0.6 or \"60 %\""))
    }

    fn forward_gears(&self, table: &PowertrainTable) -> Built<Vec<ForwardGear>> {
        let ratios = table.gears.items();
        let steps =
            ratios.len().checked_sub(1).ok_or_else(|| Problem::at(table.gears.span, "give at least one gear"))?;
        let up = self.for_gears(&table.shift_up, steps, "but the top", D::SPIN)?;
        let down = self.for_gears(&table.shift_down, steps, "but first", D::SPIN)?;
        let caps = self.for_gears(&table.speed_cap, steps + 1, "from first", D::SPEED)?;
        let gear = |(index, ratio): (usize, &Number)| {
            Ok(ForwardGear {
                ratio: self.scope.positive(ratio, D::NONE)?,
                shift_up: up.get(index).copied().flatten(),
                shift_down: index.checked_sub(1).and_then(|step| down[step]),
                speed_cap: caps[index],
            })
        };
        ratios.iter().enumerate().map(gear).collect()
    }

    /// One value for all of `count` gears, or one for each. Any may be "none".
    fn for_gears(&self, key: &Option<At<List>>, count: usize, which: &str, dimension: D) -> Built<Vec<Option<f64>>> {
        let Some(list) = key else { return Ok(vec![None; count]) };
        let value = |item: &Number| match folded(&self.scope.text(item)?).as_str() {
            "none" => Ok(None),
            _ => self.scope.positive(item, dimension).map(Some),
        };
        match list.items().iter().map(value).collect::<Built<Vec<_>>>()?[..] {
            [all] if matches!(list.value, List::One(_)) => Ok(vec![all; count]),
            ref each if each.len() == count => Ok(each.to_vec()),
            ref each => Err(Problem::at(list.span, format!("{count} values belong here, not {}", each.len()))
                .help(format!("give one value, or a list with one for each gear {which}"))),
        }
    }

    fn gear_number(&self, written: &Name, count: usize, reverse: Option<f64>) -> Built<i32> {
        let name = folded(&self.scope.text(written)?);
        let number = match name.as_str() {
            "reverse" | "r" => Some(-1),
            "neutral" | "n" => Some(0),
            digits => digits.parse().ok(),
        };
        let number = number.or_else(|| Some(self.scope.count(written, 0, count).ok()? as i32));
        match number {
            Some(-1) if reverse.is_none() => Err(Problem::at(written.span, "this powertrain has no `reverse` ratio")),
            Some(number) if (-1..=count as i32).contains(&number) => Ok(number),
            _ => Err(Problem::at(written.span, format!("a gear is from 1 to {count}, \"neutral\" or \"reverse\""))),
        }
    }

    /// An event's `throttle` or `gear`, whichever it has, for some powertrains.
    pub(super) fn driving(&self, names: &At<List>, setting: &Number, is_gear: bool) -> Built<Vec<Action>> {
        let action = |powertrain: usize| {
            let part = &self.model.drivetrain.powertrains[powertrain];
            let driving = match is_gear {
                false => Driving::Throttle(self.share(setting, "an engine's throttle")?),
                true if folded(&self.scope.text(setting)?) == "automatic" => Driving::Automatic,
                true => Driving::Gear(self.gear_number(setting, part.gears.len(), part.reverse)?),
            };
            Ok(Action::Drive { powertrain, driving })
        };
        self.several(names, Kind::Powertrain)?.into_iter().map(action).collect()
    }

    /// A body about its first node.
    fn arbor(&self, body: &Name) -> Built<Arbor> {
        let body = self.index(body, Kind::Body)?;
        Ok(Arbor { node: self.model.bodies[body].nodes[0], body: Some(body) })
    }

    fn gear(&self, id: &At<String>, table: &GearTable) -> Built<Gear> {
        let arbor = match (&table.body, optional(&table.node, |node| self.index(node, Kind::Node))?) {
            (body, Some(node)) => Arbor { node, body: optional(body, |body| self.body_at(body, node))? },
            (Some(body), None) => self.arbor(body)?,
            (None, None) => return Err(Problem::at(id.span, format!("the gear `{}` needs a `body`", id.value))),
        };
        Ok(Gear {
            id: id.value.clone(),
            arbor,
            teeth: self.scope.count(&table.teeth, 1, MOST_TEETH)? as u32,
            module: self.scope.positive(&table.module, D::LENGTH)?,
            is_internal: self.flag(&table.internal)?.unwrap_or(false),
        })
    }

    fn escapement(&self, id: &At<String>, table: &EscapementTable) -> Built<Escapement> {
        Ok(Escapement {
            id: id.value.clone(),
            wheel: self.arbor(&table.wheel)?,
            anchor: self.arbor(&table.anchor)?,
            teeth: self.scope.count(&table.teeth, 1, MOST_TEETH)? as u32,
            lift: self.scope.positive(&table.lift, D::ANGLE)?,
            lock: self.scope.non_negative(&table.lock, D::ANGLE)?,
            drop: self.scope.positive(&table.drop, D::ANGLE)?,
            anchor_angle: self.number(&table.anchor_angle, D::ANGLE)?.unwrap_or(0.0),
            is_clockwise: self.flag(&table.clockwise)?.unwrap_or(true),
            span: id.span,
        })
    }
}
