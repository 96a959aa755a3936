//! The history as a section of the report, with its step changes marked.

use super::fingerprint;
use super::history::Entry;
use super::statistics::{median, steps};
use crate::case::Case;
use crate::results::{Axis, Chart, Series, Status, Study, Style, Table};

/// The most points in a chart.
const WINDOW: usize = 60;
/// The least change that is marked.
const LEAST_STEP: f64 = 0.05;

const ABOUT: &str = "\
Each point is a commit's best time per frame, on this kind of machine and with the case as it is now. A step is marked \
where at least three points in a row move to a new level, by 5 % or more and by five standard errors of the noise \
between neighbours. The history informs and gates nothing, since its points were not timed side by side.";

/// One case's comparable points, oldest first, in microseconds.
struct Trend<'a> {
    name: &'a str,
    points: Vec<(&'a Entry, f64)>,
    /// The first point of each level but the first.
    steps: Vec<usize>,
}

impl<'a> Trend<'a> {
    fn new(name: &'a str, fingerprint: &str, entries: &[&'a Entry]) -> Self {
        let mut points: Vec<(&Entry, f64)> = Vec::new();
        for &entry in entries {
            let mut figures = entry.cases.get(name).into_iter().chain(entry.cases.values());
            let Some(figure) = figures.find(|figure| figure.fingerprint == fingerprint) else { continue };
            let is_clean = |entry: &Entry| entry.commit.is_some() && !entry.uncommitted;
            match points.last_mut() {
                Some((last, best)) if is_clean(last) && is_clean(entry) && last.commit == entry.commit => {
                    *best = best.min(figure.us);
                }
                _ => points.push((entry, figure.us)),
            }
        }
        points.drain(..points.len().saturating_sub(WINDOW));
        let logarithms: Vec<_> = points.iter().map(|point| point.1.ln()).collect();
        Self { name, points, steps: steps(&logarithms, LEAST_STEP.ln_1p()) }
    }

    /// Each level's first point, last point and median.
    fn levels(&self) -> Vec<(usize, usize, f64)> {
        let edges = [&[0], &self.steps[..], &[self.points.len()]].concat();
        let times: Vec<_> = self.points.iter().map(|point| point.1).collect();
        edges.array_windows().map(|&[start, end]| (start, end - 1, median(&times[start..end]))).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let row = |&[(_, _, before), (start, _, after)]: &[(usize, usize, f64); 2]| {
            let entry = self.points[start].0;
            let commit = entry.commit.as_deref().unwrap_or("none").chars().take(10).collect();
            let change = format!("{:+.0} %", (after / before - 1.0) * 100.0);
            vec![self.name.into(), commit, entry.date.clone(), format!("{before:.1}"), format!("{after:.1}"), change]
        };
        self.levels().array_windows().map(row).collect()
    }

    fn chart(&self) -> Chart {
        let ago = |place: usize| place as f64 + 1.0 - self.points.len() as f64;
        let point = |place: usize| (ago(place), self.points[place].1);
        let levels = self.levels().into_iter().flat_map(|(first, last, us)| [(ago(first), us), (ago(last), us)]);
        let mut series = vec![
            Series::new("direct", Style::LineAndPoints, (0..self.points.len()).map(point)),
            Series::new("level", Style::Dashed, levels),
        ];
        if !self.steps.is_empty() {
            series.push(Series::new("step change", Style::Points, self.steps.iter().copied().map(point)));
        }
        let (x, y) = (Axis::linear("commits, up to the latest", ""), Axis::linear("time per frame", "µs"));
        Chart { title: self.name.into(), x, y, series }
    }
}

pub fn study(history: &[Entry], machine: &str, cases: &[&Case]) -> Study {
    let entries: Vec<_> = history.iter().filter(|entry| entry.machine == machine).collect();
    let trends = cases.iter().map(|case| Trend::new(&case.name, &fingerprint(case), &entries));
    let trends: Vec<_> = trends.filter(|trend| !trend.points.is_empty()).collect();
    let header = ["Case", "From commit", "Date", "Before (µs)", "After (µs)", "Change"];
    let table = Table::new("Step changes", &header, trends.iter().flat_map(Trend::rows));
    let (marked, ours, others) = (table.rows.len(), entries.len(), history.len() - entries.len());
    Study {
        id: "history".into(),
        title: "Speed over time".into(),
        status: Status::Info,
        timing: true,
        summary: format!(
            "step changes: {marked}; runs on this kind of machine: {ours}; on others, not shown: {others}"
        ),
        about: ABOUT.into(),
        tables: vec![table],
        charts: trends.iter().filter(|trend| trend.points.len() > 1).map(Trend::chart).collect(),
        ..Study::default()
    }
}

#[cfg(test)]
mod tests {
    use super::super::history::Figure;
    use super::*;

    #[test]
    fn a_step_names_its_commit_and_other_machines_and_cases_make_none() {
        let case = Case::from_text("one", "format = 1").unwrap();
        let entry = |commit: usize, machine: &str, fingerprint: String, us| Entry {
            commit: Some(format!("c{commit}")),
            machine: machine.into(),
            cases: [("one".into(), Figure { us, fingerprint })].into(),
            ..Entry::default()
        };
        let history: Vec<_> = (0..4)
            .map(|commit| entry(commit, "here", "an older case".into(), 5.0))
            .chain((4..8).map(|commit| entry(commit, "there", fingerprint(&case), 500.0)))
            .chain((8..12).flat_map(|commit| [70.0, 50.0].map(|us| entry(commit, "here", fingerprint(&case), us))))
            .chain((12..15).map(|commit| entry(commit, "here", fingerprint(&case), 60.0)))
            .collect();
        let study = study(&history, "here", &[&case]);
        assert_eq!(study.tables[0].rows, [["one", "c12", "", "50.0", "60.0", "+20 %"]]);
        assert_eq!(study.charts[0].series[2].points().collect::<Vec<_>>(), [(-2.0, 60.0)]);
    }
}
