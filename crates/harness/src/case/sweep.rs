//! Sweeps: the points at which a case is run.

use schemars::JsonSchema;
use serde::Deserialize;

use super::value::{At, Dimension, Entries, Flag, List, Number, OrTable, Quantity, Scope, Value};
use super::{Problem, limits};

/// Values for some parameters. The rest keep their defaults.
pub type Point = Vec<(String, Value)>;

/// For each parameter, a list of values or a range.
pub type SweepTable = Entries<At<OrTable<List, RangeTable>>>;

/// Evenly spaced values.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RangeTable {
    /// The first value.
    from: Number,
    /// The last value.
    to: Number,
    /// The number of values.
    count: Option<Number>,
    /// The distance between values, instead of `count`.
    step: Option<Number>,
    /// With `count`: equal ratios between values, not equal differences.
    log: Option<Flag>,
}

impl SweepTable {
    /// Every combination of values, the last parameter changing fastest. An empty table has one empty point.
    pub fn points(&self, scope: &Scope) -> Result<Vec<Point>, Problem> {
        let mut points = vec![Point::new()];
        for (name, axis) in &self.0 {
            let Some(default) = scope.get(name) else {
                let problem = Problem::unknown(name.span, "parameter", name, scope.names());
                let advice = problem.help.clone().unwrap_or("give it a default value under [parameters]".into());
                return Err(problem.help(advice));
            };
            let values = match &axis.value {
                OrTable::Plain(list) => {
                    let items = At { value: list.clone(), span: axis.span }.items();
                    limits::within(items.len() as f64, limits::SWEEP_POINTS, "points in a sweep", axis.span)?;
                    let value = |item: &Number| {
                        like(default, scope.value(item)?, name).map_err(|message| Problem::at(item.span, message))
                    };
                    items.iter().map(value).collect::<Result<_, _>>()?
                }
                OrTable::Table(range) => range.values(scope, default, name)?,
            };
            if values.is_empty() {
                return Err(Problem::at(axis.span, "a sweep needs at least one value"));
            }
            limits::within((points.len() * values.len()) as f64, limits::SWEEP_POINTS, "points in a sweep", axis.span)?;
            let extend = |point: &Point, value: &Value| [&point[..], &[(name.value.clone(), value.clone())]].concat();
            points = points.iter().flat_map(|point| values.iter().map(|value| extend(point, value))).collect();
        }
        Ok(points)
    }
}

impl RangeTable {
    fn values(&self, scope: &Scope, default: &Value, name: &At<String>) -> Result<Vec<Value>, Problem> {
        let Value::Number(default) = default else {
            return Err(Problem::at(name.span, format!("`{}` is not a number, so it takes a list", name.value)));
        };
        let dimension = default.dimension.or(scope.quantity(&self.from)?.dimension);
        let dimension = dimension.or(scope.quantity(&self.to)?.dimension);
        let read = |number| scope.number(number, dimension.unwrap_or(Dimension::NONE));
        let (from, to) = (read(&self.from)?, read(&self.to)?);
        let log = self.log.as_ref().map_or(Ok(false), |log| scope.flag(log))?;
        let (intervals, last) = match (&self.count, &self.step) {
            (Some(count), None) => ((scope.count(count, 2, limits::SWEEP_POINTS)? - 1) as f64, to),
            (None, Some(written)) if !log => {
                let step = read(written)?.abs().copysign(to - from);
                if step == 0.0 {
                    return Err(Problem::at(written.span, "a step cannot be zero"));
                }
                // The slack keeps the last value when round-off leaves the quotient just short of a whole number.
                let intervals = ((to - from) / step + 1e-9).floor();
                limits::within(intervals + 1.0, limits::SWEEP_POINTS, "points in a sweep", written.span)?;
                (intervals, from + intervals * step)
            }
            _ => return Err(Problem::at(name.span, "a range needs `count` or `step`, and a `log` range `count`")),
        };
        if log && from * to <= 0.0 {
            return Err(Problem::at(self.from.span, "the ends of a `log` range must have the same sign, and not be 0"));
        }
        let value = |i: usize| match i as f64 / intervals {
            _ if i == 0 => from,
            1.0 if self.count.is_some() => to,
            share if log => tidy(from * libm::pow(last / from, share)),
            _ => tidy((from * (intervals - i as f64) + last * i as f64) / intervals),
        };
        Ok((0..=intervals as usize).map(|i| Value::Number(Quantity { value: value(i), dimension })).collect())
    }
}

/// Drops the round-off of interpolation, so that a range through 0.3 or 8 holds just that number.
fn tidy(value: f64) -> f64 {
    format!("{value:.13e}").parse().unwrap_or(value)
}

/// `value` as a replacement for `default`, whose kind it must have and whose dimension a bare number takes.
pub fn like(default: &Value, value: Value, name: &str) -> Result<Value, String> {
    match (default, value) {
        (Value::Number(old), Value::Number(new)) => match (old.dimension, new.dimension) {
            (Some(wanted), Some(found)) if !new.fits(wanted) => Err(format!("`{name}` is {wanted}, not {found}")),
            _ => Ok(Value::Number(Quantity { dimension: old.dimension.or(new.dimension), ..new })),
        },
        (Value::Number(_), other) => Err(format!("`{name}` is a number, and `{other}` is not")),
        (Value::Flag(_), flag @ Value::Flag(_)) => Ok(flag),
        (Value::Flag(_), other) => Err(format!("`{name}` is true or false, not `{other}`")),
        (Value::Text(_), other) => Ok(Value::Text(other.to_string())),
    }
}
