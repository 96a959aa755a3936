//! This build's time against another's.

use std::path::Path;

use serde_json::json;

use super::findings::{Findings, change, joined};
use super::{copies, spinner};
use crate::case::Case;
use crate::commands::Error;
use crate::results::text::{counted, figure, printable};
use crate::timing::Verdict;
use crate::timing::pairs::{self, CONFIDENCE, Comparison, Fault, MARGIN};
use crate::timing::program::{self, Figures};

pub fn run(other: &Path, cases: &[Case], seconds: f64) -> Result<Findings, Error> {
    let (this, copies) = (program::this().map_err(Error::Usage)?, copies(cases)?);
    let progress = spinner("");
    let show = |case: usize| progress.set_message(printable(&cases[case].name));
    let comparisons = pairs::compare(&this, other, &copies, seconds, show);
    drop(progress);
    if comparisons.iter().all(|it| matches!(it.fault, Some(Fault::Old(_))))
        && let Some(Fault::Old(cause)) = &comparisons[0].fault
    {
        return Err(Error::Usage(printable(&format!("no case was compared: {} {cause}", other.display()))));
    }

    let interval = format!("{} % interval", CONFIDENCE * 100.0);
    let header = ["case", "verdict", "ratio", &interval, "pairs", "this (µs)", "other (µs)", "work"];
    let mut findings = Findings::new("Time per frame, this build over the other", &header);
    for (case, comparison) in cases.iter().zip(&comparisons) {
        match (&comparison.fault, &comparison.best) {
            (Some(Fault::New(cause)), _) => findings.fail(format!("{}: this build {cause}", case.name)),
            (Some(Fault::Old(cause)), _) => {
                findings.warn(format!("{} was not compared: the other build {cause}", case.name));
            }
            (None, best) => best.iter().for_each(|best| add(&mut findings, &case.name, comparison, best)),
        }
    }
    let mut pairs = comparisons.iter().filter_map(|it| it.best.as_ref());
    if let Some([new, old]) = pairs.find(|[new, old]| !old.profile.is_empty() && new.profile != old.profile) {
        findings.warn(format!("this is a {} build, and the other a {} build", new.profile, old.profile));
    }
    let rule = format!("A case is slower when its whole interval is above {}.", change(1.0 + MARGIN));
    findings.conclusion = format!("{} {rule}", findings.tally(cases.len()));
    Ok(findings)
}

fn add(findings: &mut Findings, name: &str, Comparison { evidence, .. }: &Comparison, [new, old]: &[Figures; 2]) {
    let (verdict, ratio, interval, pairs) =
        (evidence.verdict(), evidence.ratio(), evidence.interval(), evidence.pairs());
    if verdict == Verdict::Inconclusive {
        let found = format!("{} after {}", change(ratio), counted(pairs, "pair"));
        findings.warn(format!("{name} is inconclusive ({found}); try it alone, or with more --seconds"));
    }
    let work = new.work_since(old);
    let more = json!({
        "name": name, "verdict": verdict.name(), "ratio": ratio, "interval": interval, "pairs": pairs,
        "other": old.value, "work": work,
    });
    let range = interval.map_or("too few pairs".into(), |[low, high]| format!("{low:.3} to {high:.3}"));
    let (ratio, pairs) = (format!("{ratio:.3}"), pairs.to_string());
    let row = vec![name.into(), verdict.name().into(), ratio, range, pairs, figure(new.value), figure(old.value), work];
    findings.add(row, joined(new, more), Some(verdict));
}
