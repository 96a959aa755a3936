//! Charts of the engine against the reference, drawn from what the checks compared.

use super::Judged;
use super::formula::Formula;
use super::gate::Sample;
use super::measure::Numbers;
use super::take::Curve;
use crate::case::{Dimension, Value};
use crate::results::{Axis, Chart, Series, Style};

/// More would bury the case's main result, which its first checks give.
const MOST_CHARTS: usize = 3;

/// What one trial compared.
pub struct Picture {
    x: Axis,
    y: Axis,
    measured: Curve,
    expected: Curve,
}

impl Picture {
    pub fn history(formula: &Formula, measured: Curve, expected: Curve) -> Self {
        let unit = if formula.text == "energy" {
            "J".into()
        } else {
            formula.dimension.map(Dimension::symbol).unwrap_or_default()
        };
        Self { x: Axis::linear("time", "s"), y: Axis::linear(&formula.text, unit), measured, expected }
    }

    pub fn items(set: &Numbers, samples: &[Sample]) -> Self {
        let placed =
            |value: fn(&Sample) -> f64| samples.iter().enumerate().map(|(i, it)| (i as f64, value(it))).collect();
        Self {
            x: Axis { categories: set.items.iter().map(|item| item.text.clone()).collect(), ..Axis::default() },
            y: Axis::linear(&set.text, set.dimension().symbol()),
            measured: placed(|sample| sample.measured),
            expected: placed(|sample| sample.expected),
        }
    }
}

/// `checks` holds each check's trials. A chart that another check has already drawn is left out.
pub fn charts(checks: &[&[Judged]]) -> Vec<Chart> {
    let mut charts: Vec<Chart> = Vec::new();
    for chart in checks.iter().filter_map(|trials| across_sweep(trials).or_else(|| at_first_point(trials))) {
        let repeats = |other: &Chart| other.x == chart.x && other.y == chart.y;
        if charts.len() < MOST_CHARTS && !charts.iter().any(repeats) {
            charts.push(chart);
        }
    }
    charts
}

fn with_reference(expected: Curve, style: Style, series: impl IntoIterator<Item = Series>) -> Vec<Series> {
    let is_known = expected.iter().any(|point| point.1.is_finite());
    is_known.then(|| Series::new("reference", style, expected)).into_iter().chain(series).collect()
}

fn at_first_point(trials: &[Judged]) -> Option<Chart> {
    let Picture { x, y, expected, .. } = trials[0].picture.as_ref()?;
    let style = if x.categories.is_empty() { Style::Line } else { Style::Points };
    let series = trials.iter().filter_map(|trial| {
        let picture = trial.picture.as_ref().filter(|picture| picture.y == *y)?;
        Some(Series::new(&trial.row.solver, style, picture.measured.clone()))
    });
    let series = with_reference(expected.clone(), style, series);
    Some(Chart { title: trials[0].row.label(), x: x.clone(), y: y.clone(), series })
}

/// The result against the parameter that changes fastest, if that is a number and the results differ.
fn across_sweep(trials: &[Judged]) -> Option<Chart> {
    let own: Vec<_> = trials.iter().filter(|judged| !judged.trial.beside).collect();
    let (name, Value::Number(first)) = own[0].trial.swept.last()? else { return None };
    let row = &own[0].row;
    let differs = |value: fn(&Judged) -> f64| own.iter().any(|it| (value(it) / value(own[0]) - 1.0).abs() > 1e-3);
    let is_trend = own[0].trial.table.trend.is_some();
    let is_history = own[0].picture.is_some() && !is_trend;
    if row.measured_text.is_some() || is_history && (row.note.is_some() || !differs(|judged| judged.row.reference)) {
        return None;
    }
    let in_degrees = first.dimension == Some(Dimension::ANGLE);
    let place = |judged: &Judged| match judged.trial.swept.last() {
        Some((_, Value::Number(at))) if in_degrees => at.value.to_degrees(),
        Some((_, Value::Number(at))) => at.value,
        _ => f64::NAN,
    };
    let curve = |value: fn(&Judged) -> f64| own.iter().map(|&it| (place(it), value(it))).collect::<Curve>();
    let (measured, expected) = (curve(|judged| judged.row.measured), curve(|judged| judged.row.reference));
    let axis = |label: &str, unit: String, values: Vec<f64>| {
        let (least, most) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        Axis { log: least > 0.0 && most > 30.0 * least && unit != "°", ..Axis::linear(label, unit) }
    };
    let unit = if in_degrees { "°".into() } else { first.dimension.map(Dimension::symbol).unwrap_or_default() };
    let (xs, ys) = measured.iter().copied().unzip();
    // One line for each value of the slower parameters, so that no line doubles back.
    let others = |judged: &Judged| judged.trial.swept.split_last().map(|(_, others)| others.to_vec());
    let mut series = Vec::new();
    let mut start = 0;
    for line in own.chunk_by(|a, b| others(a) == others(b)) {
        let label = line[0].row.point.as_deref().and_then(|point| point.rsplit_once(", "));
        let label = label.map(|(slower, _)| format!(", {slower}")).unwrap_or_default();
        let part = start..start + line.len();
        start = part.end;
        let mut reference = with_reference(expected[part].to_vec(), Style::Line, []);
        reference.iter_mut().for_each(|series| series.name += &label);
        series.extend(reference);
    }
    series.push(Series::new(&row.solver, if is_trend { Style::LineAndPoints } else { Style::Points }, measured));
    Some(Chart { title: row.check.clone(), x: axis(name, unit, xs), y: axis(&row.check, row.unit.clone(), ys), series })
}
