//! Random models, checked against the reference and the invariants.
//!
//! A model is the text of a case file, drawn from `dice`: a `shape`, its `parts`, and its `checks`. It is judged as any
//! case is, so `validate` fails the file of a find just as the study did.

mod checks;
mod dice;
mod parts;
mod shape;
mod sketch;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use rayon::prelude::*;

use crate::case::Case;
use crate::expect;
use crate::judge::{self, Engine};
use crate::results::text::{expected, figure};
use crate::results::{Row, Status, Study};
use checks::Check;
use dice::Dice;
use shape::{FAMILIES, Family};

pub const ID: &str = "fuzz";
/// Shrinking takes a thousand runs or so, and later finds mostly repeat the first.
const MOST_SHRUNK: usize = 5;

/// A failure, as a case file.
pub struct Find {
    pub index: usize,
    pub reason: String,
    pub file_name: String,
    pub text: String,
}

/// A random model and its checks.
struct Drawn {
    model: String,
    checks: Vec<Check>,
}

/// What came of one model.
struct Outcome {
    index: usize,
    /// Each check's kind, and the share of its tolerance that it used.
    shares: Vec<(&'static str, Option<f64>)>,
    /// The first check that failed, and why.
    failure: Option<(&'static str, String)>,
}

/// Judges the models numbered `indices` of a seed, and shrinks the first failures.
pub fn study(seed: u64, indices: Range<usize>, engine: &Engine, progress: &(dyn Fn() + Sync)) -> (Study, Vec<Find>) {
    let outcome = |index| {
        let outcome = model(seed, index).1.judge(index, engine);
        progress();
        outcome
    };
    let outcomes: Vec<_> = indices.clone().into_par_iter().with_max_len(1).map(outcome).collect();
    let failed = outcomes.iter().filter_map(|outcome| Some((outcome.index, outcome.failure.clone()?)));
    let failed = Vec::from_iter(failed.take(MOST_SHRUNK));
    let finds: Vec<_> = failed.into_par_iter().map(|(index, failure)| shrink(seed, index, failure, engine)).collect();
    (summary::study(seed, &indices, &outcomes, &finds), finds)
}

/// The case file of one model, with every check.
pub fn case_file(seed: u64, index: usize) -> String {
    model(seed, index).1.file(&heading(seed, index))
}

fn family(index: usize) -> &'static Family {
    &FAMILIES[index % FAMILIES.len()]
}

fn heading(seed: u64, index: usize) -> String {
    format!("title = \"Random model {index} of seed {seed}: {}\"\ntags = [\"fuzz\"]\n", family(index).name)
}

/// A model that cannot be checked is drawn again, so that each one counted is judged.
fn model(seed: u64, index: usize) -> (Dice, Drawn) {
    let attempts = (0..1000).map(|attempt| Dice::new(seed, format!("{index}/{attempt}")));
    let mut drawn = attempts.filter_map(|dice| Drawn::new(family(index), &dice).map(|drawn| (dice, drawn)));
    drawn.next().expect("most models of every family can be checked")
}

impl Drawn {
    fn new(family: &Family, dice: &Dice) -> Option<Self> {
        let mut sketch = family.sketch(dice);
        checks::parameters(&mut sketch);
        let bare = Case::from_text(ID, &format!("format = 1\n{}", sketch.text())).ok();
        let model = bare.and_then(|case| case.instantiate(&[]).ok()).map(|instance| instance.model);
        let checks = match model.and_then(|model| Some((expect::structure(&model).ok()?, model))) {
            Some((structure, model)) => checks::checks(&sketch, &model, &structure)?,
            // Judging it then fails, with the reader's message.
            None => Vec::new(),
        };
        Some(Self { model: sketch.text(), checks })
    }

    fn file(&self, heading: &str) -> String {
        let checks: String = self.checks.iter().map(|check| check.text.as_str()).collect();
        format!("format = 1\n{heading}{}{checks}", self.model)
    }

    fn rows(&self, engine: &Engine) -> Result<Vec<Row>, String> {
        let case = Case::from_text(ID, &self.file("")).map_err(|error| error.to_string())?;
        let rows = case.instantiate(&[]).and_then(|_| judge::trials(&case, false));
        rows.and_then(|trials| judge::rows(&case, &trials, engine)).map_err(|problem| problem.message)
    }

    fn judge(&self, index: usize, engine: &Engine) -> Outcome {
        let rows = match self.rows(engine) {
            Ok(rows) => rows,
            Err(message) => return Outcome { index, shares: Vec::new(), failure: Some((REFUSED, message)) },
        };
        let judged = || self.checks.iter().map(|check| check.kind).zip(&rows);
        let failure = judged().find(|(_, row)| row.outcome() != Status::Pass).map(|(kind, row)| (kind, reason(row)));
        Outcome { index, shares: judged().map(|(kind, row)| (kind, row.share_of_tolerance())).collect(), failure }
    }
}

/// The kind of failure of a model that the reader or the engine will not take.
const REFUSED: &str = "refused";

fn reason(row: &Row) -> String {
    match (&row.note, row.tolerance) {
        (Some(note), _) if row.error.is_nan() => format!("{}: {note}", row.check),
        (_, Some(most)) if row.bound.is_none() => {
            format!("{} is off by {} {}, against {}", row.check, figure(row.error), row.unit, figure(most))
        }
        _ => format!("{} is {} {}, and must be {}", row.check, figure(row.measured), row.unit, expected(row, 6)),
    }
}

/// Turns each die down as far as the same kind of check still fails, until none will go lower.
fn shrink(seed: u64, index: usize, (kind, mut reason): (&'static str, String), engine: &Engine) -> Find {
    let narrowed = |mut drawn: Drawn| {
        drawn.checks.retain(|check| check.kind == kind || kind == REFUSED);
        drawn
    };
    let (mut dice, drawn) = model(seed, index);
    let mut smallest = narrowed(drawn);
    let mut tried = HashSet::from([smallest.model.clone()]);
    let (mut place, mut is_shrinking) = (0, false);
    loop {
        let Some((name, face)) = dice.thrown(place) else {
            if !std::mem::take(&mut is_shrinking) {
                break;
            }
            place = 0;
            continue;
        };
        place += 1;
        // Halving keeps the face's parity, which is a signed value's sign.
        for lower in [0, face / 4 * 2 + face % 2].into_iter().filter(|&lower| lower < face) {
            let candidate = dice.with_face(&name, lower);
            let drawn = Drawn::new(family(index), &candidate).filter(|drawn| tried.insert(drawn.model.clone()));
            if let Some(drawn) = drawn.map(narrowed)
                && let Some(failure) = drawn.judge(index, engine).failure.filter(|failure| failure.0 == kind)
            {
                (dice, smallest, reason, is_shrinking) = (candidate, drawn, failure.1, true);
                break;
            }
        }
    }
    let about = toml::Value::from(format!("Shrunk from a random model. When found: {reason}."));
    let text = smallest.file(&format!("{}about = {about}\n", heading(seed, index)));
    Find { index, reason, file_name: format!("seed-{seed}-model-{index}.toml"), text }
}
