//! A powertrain's gearbox: its ratios, and when it shifts. It writes no rows.

use crate::error::{Error, Place};
use crate::tape::{Kept, Tape};
use std::f64::consts::TAU;

/// A gear is a small signed number.
const MOST_GEARS: usize = 100;
/// Lets a speed that the limiter holds count as reached, and an interval end on its own frame.
const ROUNDING: f64 = 1e-9;
/// A wheel is at rest while it would turn the engine, in reverse gear, at under this share of idle.
const REST: f64 = 0.01;

/// One forward gear, and its row of the shift table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct ForwardGear {
    /// Engine turns for one turn of the gearbox's output.
    pub ratio: f64,
    /// The engine speed from which an automatic shifts up, rad/s. Default: never.
    pub shift_up: Option<f64>,
    /// The engine speed under which an automatic shifts down, rad/s. Default: never.
    pub shift_down: Option<f64>,
    /// The speed of the wheel's rim from which the engine stops driving, m/s. Default: none.
    pub speed_cap: Option<f64>,
}

setters!(ForwardGear {
    with_shift_up(shift_up: f64) -> Some,
    with_shift_down(shift_down: f64) -> Some,
    with_speed_cap(speed_cap: f64) -> Some,
});

impl ForwardGear {
    /// A gear with no shift points and no cap.
    pub fn new(ratio: f64) -> Self {
        Self { ratio, shift_up: None, shift_down: None, speed_cap: None }
    }
}

/// What the driver asks of a gearbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub enum Selector {
    /// The forward gears, by the shift table.
    Automatic,
    /// One gear: −1 is reverse, 0 is neutral, and 1 is first. The gearbox passes through each gear on the way, and
    /// waits in neutral until the wheel is at rest before it takes reverse.
    Gear(i32),
}

/// The ratios between an engine and its wheel. A shift takes no time, and is decided at the start of a frame.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Gearbox {
    /// From first upwards, with falling ratios.
    pub gears: Vec<ForwardGear>,
    /// The size of the reverse ratio. Default: no reverse.
    pub reverse: Option<f64>,
    /// Multiplies every ratio. Default: 1.
    pub final_drive: f64,
    /// The share of the engine's torque, driving or braking, that reaches the wheel. Default: 1.
    pub efficiency: f64,
    /// The least time from one shift to an automatic one, s. Default: 1.
    pub automatic_interval: f64,
    /// The least time from one shift to a manual one, s. Default: 0.3.
    pub manual_interval: f64,
    /// The gear at the start, numbered as in [`Selector::Gear`]. Default: 1.
    pub gear: i32,
    /// Whether it starts as an automatic. If not, it holds `gear`. Default: true.
    pub is_automatic: bool,
}

fn rpm(speed: f64) -> String {
    format!("{:.0} rpm", speed * 60.0 / TAU)
}

setters!(Gearbox {
    with_reverse(reverse: f64) -> Some,
    with_final_drive(final_drive: f64),
    with_efficiency(efficiency: f64),
    with_automatic_interval(automatic_interval: f64),
    with_manual_interval(manual_interval: f64),
    with_gear(gear: i32),
    with_automatic_shifts(is_automatic: bool),
});

impl Gearbox {
    /// An automatic in first, with no losses.
    pub fn new(gears: impl Into<Vec<ForwardGear>>) -> Self {
        Self {
            gears: gears.into(),
            reverse: None,
            final_drive: 1.0,
            efficiency: 1.0,
            automatic_interval: 1.0,
            manual_interval: 0.3,
            gear: 1,
            is_automatic: true,
        }
    }

    fn check(&self, [idle, limit]: [f64; 2], place: Place) -> Result<(), Error> {
        let count = self.gears.len();
        place.require((1..=MOST_GEARS).contains(&count), "the number of gears", "from 1 to 100", count as f64)?;
        place.positive("final_drive", self.final_drive)?;
        place.require(
            place.positive("efficiency", self.efficiency)? <= 1.0,
            "efficiency",
            "at most 1",
            self.efficiency,
        )?;
        place.non_negative("automatic_interval", self.automatic_interval)?;
        place.non_negative("manual_interval", self.manual_interval)?;
        self.reverse.map(|ratio| place.positive("reverse", ratio)).transpose()?;
        for gear in &self.gears {
            place.positive("each ratio", gear.ratio)?;
            let points = [("shift_up", gear.shift_up), ("shift_down", gear.shift_down), ("speed_cap", gear.speed_cap)];
            for (quantity, value) in points {
                value.map(|value| place.positive(quantity, value)).transpose()?;
            }
        }
        (1..count)
            .try_for_each(|lower| self.check_step(lower, [idle, limit]).map_err(|reason| place.refuse(reason)))?;
        self.check_gear(self.gear, place)
    }

    /// The shifts between the gear numbered `lower` and the next.
    fn check_step(&self, lower: usize, [idle, limit]: [f64; 2]) -> Result<(), String> {
        let (from, to, upper) = (self.gears[lower - 1], self.gears[lower], lower + 1);
        let step = to.ratio / from.ratio;
        match (from.shift_up, to.shift_down) {
            _ if step >= 1.0 => Err(format!("the ratio of gear {upper} must be less than that of gear {lower}")),
            (Some(up), Some(down)) if up * step <= down => Err(format!(
                "the gearbox would hunt: shifting up from gear {lower} at {} lands at {}, under the downshift point \
                 of {}",
                rpm(up),
                rpm(up * step),
                rpm(down)
            )),
            (Some(up), _) if up <= idle || up > limit => Err(format!(
                "gear {lower} shifts up at {}, which must be above idle ({}) and within the limit ({})",
                rpm(up),
                rpm(idle),
                rpm(limit)
            )),
            (_, Some(down)) if down <= idle => Err(format!(
                "gear {upper} would never shift down at {}, as the engine does not go under idle ({})",
                rpm(down),
                rpm(idle)
            )),
            _ => Ok(()),
        }
    }

    fn check_gear(&self, gear: i32, place: Place) -> Result<(), Error> {
        match gear {
            -1 if self.reverse.is_none() => Err(place.refuse("it has no reverse gear")),
            _ if (-1..=self.gears.len() as i32).contains(&gear) => Ok(()),
            _ => Err(place.refuse(format!("it has no gear {gear}; its top gear is {}", self.gears.len()))),
        }
    }

    fn forward(&self, gear: i32) -> Option<&ForwardGear> {
        self.gears.get(usize::try_from(gear - 1).ok()?)
    }

    /// Engine turns for one forward turn of the wheel: negative in reverse, and 0 in neutral.
    fn overall_ratio(&self, gear: i32) -> f64 {
        let reverse = self.reverse.filter(|_| gear < 0).map_or(0.0, |ratio| -ratio);
        self.final_drive * self.forward(gear).map_or(reverse, |gear| gear.ratio)
    }
}

/// A running gearbox.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(crate) struct Shifter {
    gearbox: Gearbox,
    idle: f64,
    pub gear: i32,
    pub selector: Selector,
    last_shift: f64,
}

kept!(Shifter: gear, selector, last_shift; not gearbox, idle);

impl Kept for Selector {
    fn keep(&mut self, tape: &mut Tape) {
        tape.variant(self, &[Self::Automatic, Self::Gear(0)]);
        if let Self::Gear(gear) = self {
            gear.keep(tape);
        }
    }
}

impl Shifter {
    /// Checks a gearbox against its engine's idle speed and speed limit.
    pub(super) fn new(gearbox: &Gearbox, speeds: [f64; 2], place: Place) -> Result<Self, Error> {
        gearbox.check(speeds, place)?;
        let gear = gearbox.gear;
        let selector = if gearbox.is_automatic { Selector::Automatic } else { Selector::Gear(gear) };
        Ok(Self { gearbox: gearbox.clone(), idle: speeds[0], gear, selector, last_shift: f64::NEG_INFINITY })
    }

    pub(super) fn select(&mut self, selector: Selector, place: Place) -> Result<(), Error> {
        if let Selector::Gear(gear) = selector {
            self.gearbox.check_gear(gear, place)?;
        }
        self.selector = selector;
        Ok(())
    }

    pub(super) fn ratio(&self) -> f64 {
        self.gearbox.overall_ratio(self.gear)
    }

    pub(super) fn efficiency(&self) -> f64 {
        self.gearbox.efficiency
    }

    pub(super) fn speed_cap(&self) -> Option<f64> {
        self.gearbox.forward(self.gear)?.speed_cap
    }

    /// Shifts if one is due, and says whether it did. `spin` is the wheel's, forwards, and `rolling` is the size that
    /// it would have if the wheel did not slip.
    pub(super) fn shift(&mut self, time: f64, spin: f64, rolling: f64) -> bool {
        let (step, interval) = match (self.selector, self.gear) {
            (Selector::Automatic, 1..) => (self.step_by_table(spin, rolling), self.gearbox.automatic_interval),
            (Selector::Automatic, _) => (1, self.gearbox.manual_interval),
            (Selector::Gear(wanted), gear) => ((wanted - gear).signum(), self.gearbox.manual_interval),
        };
        let is_moving = spin.abs().max(rolling) * -self.gearbox.overall_ratio(-1) > REST * self.idle;
        let is_barred = self.gear + step < 0 && is_moving;
        let shifts = step != 0 && !is_barred && time - self.last_shift >= interval * (1.0 - ROUNDING);
        if shifts {
            (self.gear, self.last_shift) = (self.gear + step, time);
        }
        shifts
    }

    fn step_by_table(&self, spin: f64, rolling: f64) -> i32 {
        let Self { gearbox, gear, .. } = self;
        let is_too_slow = |gear: i32, spin: f64| {
            let down = gearbox.forward(gear).and_then(|gear| gear.shift_down);
            down.is_some_and(|down| spin * gearbox.overall_ratio(gear) < down)
        };
        let up = gearbox.forward(gear + 1).and(gearbox.forward(*gear)).and_then(|gear| gear.shift_up);
        if up.is_some_and(|up| spin * self.ratio() >= up * (1.0 - ROUNDING)) {
            // Wheelspin must not cause a shift that the next moment of grip would undo.
            i32::from(!is_too_slow(gear + 1, rolling))
        } else {
            -i32::from(*gear > 1 && is_too_slow(*gear, spin))
        }
    }
}
