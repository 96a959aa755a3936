//! Compares two builds' times in interleaved pairs.
//!
//! The two halves of a pair run within a tenth of a second, so their ratio cancels what the machine is doing. Each is
//! a new process, so that a lucky layout in memory is noise, and not a bias of the whole comparison.

use std::path::Path;
use std::process::Command;

use super::program::{Copy, Figures};
use super::statistics::{median, median_interval};
use super::{Verdict, clock};

/// A change within this share is no change.
pub const MARGIN: f64 = 0.03;
pub const CONFIDENCE: f64 = 0.99;
/// The numbers of pairs at which a verdict is tried. Every look is a chance of a false alarm, so they are few.
const LOOKS: [usize; 6] = [12, 24, 48, 96, 192, 384];
/// The seconds for each half of a pair.
const SAMPLE: f64 = 0.04;
/// A case that looks slower may overrun the time by this factor, to confirm it.
const GRACE: f64 = 1.2;

/// One case's ratios of new to old time, and what they show so far.
#[derive(Debug, Default)]
pub struct Evidence {
    ratios: Vec<f64>,
    /// How many pairs there were at the last look, if that found the case slower.
    suspected_at: Option<usize>,
    decided: Option<Verdict>,
}

impl Evidence {
    fn add(&mut self, ratio: f64) {
        self.ratios.push(ratio);
        if LOOKS.contains(&self.pairs()) {
            let verdict = self.verdict();
            self.suspected_at = (self.face_value() == Verdict::Slower).then_some(self.pairs());
            self.decided = (verdict != Verdict::Inconclusive || LOOKS.ends_with(&[self.pairs()])).then_some(verdict);
        }
    }

    fn face_value(&self) -> Verdict {
        self.interval().map_or(Verdict::Inconclusive, |interval| Verdict::of(interval, MARGIN))
    }

    /// `Slower` takes two looks in a row, with more pairs at the second.
    pub fn verdict(&self) -> Verdict {
        self.decided.unwrap_or(match self.face_value() {
            Verdict::Slower if self.suspected_at.is_none_or(|pairs| pairs == self.pairs()) => Verdict::Inconclusive,
            verdict => verdict,
        })
    }

    pub fn pairs(&self) -> usize {
        self.ratios.len()
    }

    pub fn ratio(&self) -> f64 {
        median(&self.ratios)
    }

    pub fn interval(&self) -> Option<[f64; 2]> {
        median_interval(&self.ratios, CONFIDENCE)
    }
}

/// Which build could not time a case, and why.
#[derive(Debug)]
pub enum Fault {
    New(String),
    Old(String),
}

#[derive(Debug, Default)]
pub struct Comparison {
    pub evidence: Evidence,
    /// The fastest sample of the new build and of the old.
    pub best: Option<[Figures; 2]>,
    pub fault: Option<Fault>,
    spent: f64,
}

impl Comparison {
    fn add(&mut self, pair: [Figures; 2]) {
        let [new, old] = &pair;
        self.evidence.add(new.floor.zip(old.floor).map_or(new.value / old.value, |(new, old)| new / old));
        for (best, sample) in self.best.get_or_insert_with(|| pair.clone()).iter_mut().zip(pair) {
            if sample.value < best.value {
                *best = sample;
            }
        }
    }
}

/// Compares the builds `new` and `old` on each of `cases`, for about `seconds` in all.
pub fn compare(new: &Path, old: &Path, cases: &[Copy], seconds: f64, progress: impl Fn(usize)) -> Vec<Comparison> {
    schedule(cases.len(), seconds, |case, new_first| {
        progress(case);
        let time_new = || cases[case].time(Command::new(new), SAMPLE).map_err(Fault::New);
        let time_old = || cases[case].time(Command::new(old), SAMPLE).map_err(Fault::Old);
        clock::wall(|| match new_first {
            true => Ok([time_new()?, time_old()?]),
            false => time_old().and_then(|old| Ok([time_new()?, old])),
        })
    })
}

type Pair = Result<[Figures; 2], Fault>;

/// Shares the time among the undecided cases, suspects first. `sample` gives a case's pair and the seconds it took.
fn schedule(count: usize, seconds: f64, mut sample: impl FnMut(usize, bool) -> (Pair, f64)) -> Vec<Comparison> {
    let mut all: Vec<_> = (0..count).map(|_| Comparison::default()).collect();
    let mut spent = 0.0;
    loop {
        let is_suspect = |it: &Comparison| it.evidence.suspected_at.is_some();
        let open = all.iter_mut().enumerate().filter(|(_, it)| {
            let has_time = it.best.is_none() || spent < seconds * if is_suspect(it) { GRACE } else { 1.0 };
            has_time && it.fault.is_none() && it.evidence.decided.is_none()
        });
        let next = open.min_by(|(_, a), (_, b)| is_suspect(b).cmp(&is_suspect(a)).then(a.spent.total_cmp(&b.spent)));
        let Some((case, comparison)) = next else { return all };
        // Going first may cost or gain something, so the builds take turns at it.
        let (pair, took) = sample(case, comparison.evidence.pairs().is_multiple_of(2));
        spent += took;
        comparison.spent += took;
        match pair {
            Ok(pair) => comparison.add(pair),
            Err(fault) => comparison.fault = Some(fault),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::statistics::tests::noisy;
    use super::*;

    fn pair(new: f64, old: f64) -> (Pair, f64) {
        (Ok([new, old].map(|value| Figures { value, ..Figures::default() })), 0.1)
    }

    /// How many of 200 comparisons end in `verdict`, on a machine that is also three times slower in spells.
    fn count(verdict: Verdict, true_ratio: f64) -> usize {
        let (mut noise, mut calls) = (noisy(0.1), 0);
        let mut sample = |_, _| {
            let mut time = || {
                calls += 1;
                noise() * if calls / 15 % 2 == 0 { 1.0 } else { 3.0 }
            };
            pair(true_ratio * time(), time())
        };
        (0..200).filter(|_| schedule(1, 50.0, &mut sample)[0].evidence.verdict() == verdict).count()
    }

    #[test]
    fn the_gate_is_quiet_and_sharp_on_a_noisy_machine() {
        assert_eq!(count(Verdict::Slower, 1.0), 0);
        assert_eq!(count(Verdict::Slower, 1.02), 0);
        assert_eq!(count(Verdict::Slower, 1.1), 200);
        assert_eq!(count(Verdict::Faster, 0.9), 200);
        assert!(count(Verdict::Same, 1.0) >= 190);
    }

    #[test]
    fn one_bad_spell_is_not_confirmed() {
        let mut calls = 0;
        let all = schedule(1, 50.0, |_, _| {
            calls += 1;
            pair(if calls <= LOOKS[0] { 1.5 } else { 1.0 }, 1.0)
        });
        assert_eq!(all[0].evidence.verdict(), Verdict::Same);
    }

    #[test]
    fn going_first_is_not_taken_for_a_slowdown() {
        let all = schedule(1, 50.0, |_, new_first| if new_first { pair(1.2, 1.0) } else { pair(1.0, 1.2) });
        assert_eq!(all[0].evidence.verdict(), Verdict::Inconclusive);
    }

    #[test]
    fn time_runs_out_without_a_verdict_and_a_fault_stops_only_its_case() {
        let all =
            schedule(3, 1.0, |case, _| if case == 0 { (Err(Fault::Old("no".into())), 0.1) } else { pair(2.0, 1.0) });
        assert!(all[0].fault.is_some());
        assert!(all[1..].iter().all(|it| it.evidence.verdict() == Verdict::Inconclusive));
        assert!(all[1..].iter().all(|it| (4..=6).contains(&it.evidence.pairs())));
    }
}
