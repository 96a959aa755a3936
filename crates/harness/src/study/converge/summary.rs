//! The section of the report.

use super::richardson::Finding;
use super::{ID, LEAST_ORDER, SMOOTH, SOLVERS, Sequence};
use crate::case::Case;
use crate::results::text::{counted, digits, percent};
use crate::results::{Axis, Chart, Series, Status, Study, Style, Table};
use crate::run::Solver;

const ABOUT: &str = "\
Each case runs again and again with twice the substeps. From the last three values f₃, f₂ and f₁ come the observed order \
p = log₂((f₂ − f₃)/(f₁ − f₂)), the Richardson estimate f₁ + (f₁ − f₂)/(2ᵖ − 1) of the value at a step of zero, and the \
grid convergence index 1.25 |(f₁ − f₂)/f₁|/(2ᵖ − 1), a band for the error of f₁. Of many values, such as every position \
in every frame, the one that the last refinement changes most is followed.

A result is asymptotic if the order is within 0.25 of the one before. In a case tagged as smooth, the motion under \
direct must be asymptotic with an order of at least 1.8, or at round-off. The other rows inform.";

type Refined<'a> = (&'a Case, Vec<Sequence>);

pub fn study(refined: &[Refined]) -> Study {
    let all = || refined.iter().flat_map(|(case, sequences)| sequences.iter().map(move |sequence| (*case, sequence)));
    let with_status = |status| all().filter(move |(case, sequence)| sequence.status(case) == status);
    let orders = |solver| {
        let motions = all().filter(|(case, it)| case.has_tag(SMOOTH) && it.is_motion && it.solver == solver);
        let asymptotic = motions.filter(|(_, it)| matches!(it.finding, Finding::Asymptotic(_)));
        let orders = asymptotic.filter_map(|(_, it)| it.finding.extrapolation()).map(|it| (it.order, it.order));
        match orders.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(a, b)| (format!("{a:.2}"), format!("{b:.2}"))) {
            Some((low, high)) if low == high => low,
            Some((low, high)) => format!("{low} to {high}"),
            None => "not seen".into(),
        }
    };
    let (status, summary) = match (with_status(Status::Fail).next(), with_status(Status::Pass).count()) {
        (Some((case, Sequence { quantity, finding, .. })), _) => {
            let found = match finding {
                Finding::Asymptotic(found) => format!("order {:.2}", found.order),
                other => other.words().into(),
            };
            (Status::Fail, format!("The {quantity} of {} must converge with order {LEAST_ORDER}: {found}.", case.name))
        }
        (None, 0) => (Status::Info, format!("No case is tagged `{SMOOTH}`, so no order is gated.")),
        (None, passed) => {
            let ([direct, classic], motions) = (SOLVERS.map(orders), counted(passed, "smooth motion"));
            (Status::Pass, format!("In {motions}, the order is {direct} for direct and {classic} for classic."))
        }
    };
    let table = |title, is_motion| {
        let header =
            ["Case", "Quantity", "Solver", "Substeps", "Finest", "Estimate", "Order", "Index", "Finding", "Status"];
        let rows = all().filter(|(_, it)| it.is_motion == is_motion).map(|(case, sequence)| row(case, sequence));
        Some(Table::new(title, &header, rows)).filter(|table| !table.rows.is_empty())
    };
    Study {
        id: ID.into(),
        title: "Convergence".into(),
        status,
        summary,
        about: ABOUT.into(),
        tables: [table("The motion", true), table("What the checks measure", false)].into_iter().flatten().collect(),
        charts: refined.iter().filter_map(chart).collect(),
        ..Study::default()
    }
}

fn row(case: &Case, sequence: &Sequence) -> Vec<String> {
    let Sequence { quantity, unit, solver, substeps, values, finding, .. } = sequence;
    let value = |value: f64| format!("{} {unit}", digits(value, 9)).trim_end().to_owned();
    let found = finding.extrapolation();
    vec![
        case.name.clone(),
        quantity.clone(),
        solver.name().into(),
        format!("{}–{}", substeps[0], substeps[substeps.len() - 1]),
        values.last().copied().map(value).unwrap_or_default(),
        found.map(|found| value(found.estimate)).unwrap_or_default(),
        found.map(|found| format!("{:.2}", found.order)).unwrap_or_default(),
        found.filter(|found| found.index.is_finite()).map(|found| percent(found.index, 3)).unwrap_or_default(),
        finding.words().into(),
        sequence.status(case).name().into(),
    ]
}

/// The change from each level to the next, which needs no estimate of the limit, beside lines of the nominal orders.
fn chart((case, sequences): &Refined) -> Option<Chart> {
    let changes = |it: &&Sequence| it.is_motion && it.finding != Finding::RoundOff && !it.values.is_empty();
    let first = sequences.iter().filter(|it| it.solver == Solver::Direct).find(changes)?;
    let mut series = Vec::new();
    for sequence in sequences.iter().filter(changes).filter(|it| it.quantity == first.quantity) {
        let changes = sequence.values.array_windows().map(|[coarse, fine]| (fine - coarse).abs());
        let points = Vec::from_iter(sequence.substeps[1..].iter().map(|&count| count as f64).zip(changes));
        let (order, (x, y)) = (if sequence.solver == Solver::Direct { 2 } else { 1 }, points[0]);
        let guide = points.iter().map(|point| (point.0, 0.5 * y * (x / point.0).powi(order)));
        series.push(Series::new(sequence.solver.name(), Style::LineAndPoints, points.clone()));
        series.push(Series::new(format!("order {order}"), Style::Dashed, guide));
    }
    let y = Axis::log(format!("last change in {}", first.quantity), &first.unit);
    Some(Chart { title: case.name.clone(), x: Axis::log("substeps", ""), y, series })
}
