//! The section of the report.

use std::ops::Range;

use indexmap::IndexMap;

use super::shape::FAMILIES;
use super::{Find, ID, Outcome, family};
use crate::results::text::{counted, percent};
use crate::results::{Axis, Chart, Series, Status, Study, Style, Table};
use crate::timing;

const ABOUT: &str = "\
Each model is a random case file. A standing truss is brought to rest and compared with exact statics. A moving frame or \
machine must gain no energy beyond what its drives can give, keep its momentum while it floats, and stay out of the \
ground. Every model must behave alike when it is mirrored, shifted, listed in another order, and given masses, \
stiffnesses and loads 17 million times larger or smaller.

Each tolerance is worked out from the model and the order of the method's error, never from a run. Scaling must change \
no digit, and sinking has a fixed limit, so those two have no share of a tolerance.";

pub fn study(seed: u64, indices: &Range<usize>, outcomes: &[Outcome], finds: &[Find]) -> Study {
    let mut shares: IndexMap<&str, Vec<Option<f64>>> = IndexMap::new();
    for &(kind, share) in outcomes.iter().flat_map(|outcome| &outcome.shares) {
        shares.entry(kind).or_default().push(share);
    }
    let (models, checks) = (counted(outcomes.len(), "random model"), shares.values().map(Vec::len).sum());
    let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    let command = |first, count| {
        let first = if first > 0 { format!(" --first {first}") } else { String::new() };
        format!("mechanica fuzz --seed {seed}{first} --count {count}")
    };
    let mut tables = vec![by_family(outcomes), by_kind(&shares)];
    let failures = outcomes.iter().filter_map(|outcome| {
        let (index, reason) = (outcome.index, outcome.failure.clone()?.1);
        Some(vec![index.to_string(), family(index).name.into(), reason, command(index, 1)])
    });
    if failed > 0 {
        tables.insert(0, Table::new("Failures", &["Model", "Family", "Finding", "Repeat"], failures.take(100)));
    }
    Study {
        id: ID.into(),
        title: "Random models".into(),
        status: if failed == 0 && checks > 0 { Status::Pass } else { Status::Fail },
        summary: match finds.first() {
            None => format!("{models} of seed {seed} passed {}.", counted(checks, "check")),
            Some(Find { index, reason, .. }) => format!("{failed} of {models} failed. In model {index}, {reason}."),
        },
        about: ABOUT.into(),
        command: command(indices.start, indices.len()),
        tables,
        charts: vec![chart(&shares)],
        ..Study::default()
    }
}

fn by_family(outcomes: &[Outcome]) -> Table {
    let rows = FAMILIES.iter().map(|own| {
        let members = || outcomes.iter().filter(|outcome| family(outcome.index).name == own.name);
        let failed = members().filter(|outcome| outcome.failure.is_some()).count();
        vec![own.name.into(), members().count().to_string(), failed.to_string()]
    });
    Table::new("By family", &["Family", "Models", "Failed"], rows.filter(|row| row[1] != "0"))
}

/// The share that this fraction of the checks stay within.
fn quantile(shares: &[Option<f64>], fraction: f64) -> Option<f64> {
    let mut sorted = Vec::from_iter(shares.iter().flatten().copied().filter(|share| share.is_finite()));
    sorted.sort_by(f64::total_cmp);
    (!sorted.is_empty()).then(|| timing::quantile(&sorted, fraction))
}

fn by_kind(shares: &IndexMap<&str, Vec<Option<f64>>>) -> Table {
    let rows = shares.iter().map(|(kind, shares)| {
        let failed = shares.iter().flatten().filter(|&&share| share > 1.0).count();
        let worst = quantile(shares, 1.0).map(|share| percent(share, 2)).unwrap_or_default();
        vec![kind.to_string(), shares.len().to_string(), failed.to_string(), worst]
    });
    Table::new("By check", &["Check", "Judged", "Failed", "Most of its tolerance used"], rows)
}

fn chart(shares: &IndexMap<&str, Vec<Option<f64>>>) -> Chart {
    let kinds = Vec::from_iter(shares.iter().rev().filter(|(_, shares)| quantile(shares, 1.0) > Some(0.0)));
    let series = |name, fraction| {
        let points =
            kinds.iter().zip(0..).filter_map(|((_, shares), row)| Some((quantile(shares, fraction)?, row.into())));
        Series::new(name, Style::Points, points.filter(|point| point.0 > 0.0))
    };
    let limit = Series::new("tolerance", Style::Dashed, [(1.0, 0.0), (1.0, kinds.len() as f64 - 1.0)]);
    Chart {
        title: "How near random models come to their tolerances".into(),
        x: Axis::log("error ÷ tolerance", ""),
        y: Axis { categories: kinds.iter().map(|(kind, _)| kind.to_string()).collect(), ..Axis::default() },
        series: vec![series("worst", 1.0), series("9 in 10", 0.9), limit],
    }
}
