//! Random models, checked against the reference, the invariants and the laws.
//!
//! A model is the text of a case file, drawn from `dice`: a `shape`, its `parts`, and its `checks`, or one of the
//! `violent` scenes, or one with `solid` parts or `beams`, or a machine to be `compared` with the general reference. It
//! is judged as any case is, so `validate` fails the file of a find just as the study did.

mod beams;
mod checks;
mod compared;
mod dice;
mod drawn;
mod parts;
mod shape;
mod shrink;
mod sketch;
mod solid;
mod stillness;
mod summary;
#[cfg(test)]
mod tests;
mod violent;

use std::fmt;
use std::ops::Range;

use rayon::prelude::*;

use crate::case::{Case, Located, Random};
use crate::judge::{Engine, Options};
use crate::results::{Skipped, Study};
use drawn::{Outcome, draw};
use stillness::Stillness;

pub const ID: &str = "fuzz";
/// Shrinking takes a thousand runs or so, and later finds mostly repeat the first.
const MOST_SHRUNK: usize = 5;

/// Each number of a seed stands for one model of each temper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Calm,
    Violent,
    Compared,
    /// Its parts touch. Its family says whether it is calm or violent.
    Solid,
    /// Compared too, from more families, in which parts touch.
    Touching,
    /// It has beams. Its family says whether it is calm or violent.
    Beams,
    ComparedBeams,
}

impl Temper {
    pub const USUAL: &[Self] = &[Self::Calm, Self::Violent, Self::Compared, Self::Solid];
    pub const ALL: &[Self] =
        &[Self::Calm, Self::Violent, Self::Compared, Self::Solid, Self::Touching, Self::Beams, Self::ComparedBeams];

    fn is_compared(self) -> bool {
        matches!(self, Self::Compared | Self::Touching | Self::ComparedBeams)
    }

    /// How many of a batch's first numbers have such a model.
    fn most(self, compared: usize) -> usize {
        match self {
            Self::Calm | Self::Violent => usize::MAX,
            Self::Compared | Self::Solid | Self::Touching => compared,
            Self::Beams => compared.div_ceil(6),
            Self::ComparedBeams => compared.div_ceil(50),
        }
    }

    /// Those that touch share the dice of the compared ones.
    fn dice(self) -> &'static str {
        if self == Self::Touching { Self::Compared.prefix() } else { self.prefix() }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Calm => "",
            Self::Violent => "violent ",
            Self::Compared => "compared ",
            Self::Solid => "solid ",
            Self::Touching => "touching ",
            Self::Beams => "beam ",
            Self::ComparedBeams => "compared beam ",
        }
    }
}

/// Which model.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub seed: u64,
    pub index: usize,
    pub temper: Temper,
}

impl Pick {
    fn among<T>(self, families: &[T]) -> &T {
        &families[self.index % families.len()]
    }

    fn compared_family(self) -> &'static compared::Family {
        self.among(match self.temper {
            Temper::Touching => compared::FAMILIES,
            Temper::ComparedBeams => compared::beams::FAMILIES,
            _ => &compared::FAMILIES[..compared::APART],
        })
    }

    fn family(self) -> &'static str {
        match self.temper {
            Temper::Calm => self.among(shape::FAMILIES).name,
            Temper::Violent => self.among(violent::FAMILIES).name,
            Temper::Compared | Temper::Touching | Temper::ComparedBeams => self.compared_family().name,
            Temper::Beams => self.among(beams::FAMILIES).name,
            Temper::Solid => self.among(solid::FAMILIES).name,
        }
    }

    fn is_violent(self) -> bool {
        match self.temper {
            Temper::Solid => self.among(solid::FAMILIES).is_violent,
            Temper::Beams => self.among(beams::FAMILIES).mood == beams::Mood::Violent,
            temper => temper == Temper::Violent,
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}model {}", self.temper.prefix(), self.index)
    }
}

/// The models of a study.
#[derive(Clone)]
pub struct Batch {
    pub seed: u64,
    pub indices: Range<usize>,
    pub tempers: &'static [Temper],
    /// Only this many of the first numbers have a compared and a solid model, which take far longer than the others.
    /// Fewer still have models with beams.
    pub most_compared: usize,
}

impl Batch {
    pub fn picks(&self) -> Vec<Pick> {
        let of_number = |index| self.tempers.iter().map(move |&temper| Pick { seed: self.seed, index, temper });
        // The two compared series have their first families in common.
        let is_repeat = |pick: &Pick| {
            pick.temper == Temper::Touching
                && self.tempers.contains(&Temper::Compared)
                && pick.index % compared::FAMILIES.len() < compared::APART
        };
        let is_kept =
            |pick: &Pick| pick.index - self.indices.start < pick.temper.most(self.most_compared) && !is_repeat(pick);
        self.indices.clone().flat_map(of_number).filter(is_kept).collect()
    }
}

/// A failure or an error, as a case file.
pub struct Find {
    pub pick: Pick,
    pub reason: String,
    pub file_name: String,
    pub text: String,
}

/// A seed of six digits or fewer for each version, so that every release is tried on models of its own.
pub fn seed_of(version: &str) -> u64 {
    (Random::keyed(0, version).signed().abs() * 1e6) as u64
}

/// How another engine is tried. The default is for ours.
#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    pub accuracy: Option<f64>,
    /// What a command needs to repeat it.
    pub flags: Option<&'a str>,
}

/// Judges the models, and shrinks the first failures, or else the first errors.
pub fn study(batch: &Batch, engine: &Engine, progress: &(dyn Fn() + Sync)) -> (Study, Vec<Find>) {
    let (study, finds, _) = study_on(Terms::default(), batch, engine, progress);
    (study, finds)
}

/// Also gives what the engine does not support.
pub fn study_on(
    terms: Terms,
    batch: &Batch,
    engine: &Engine,
    progress: &(dyn Fn() + Sync),
) -> (Study, Vec<Find>, Vec<Skipped>) {
    let stillness = Stillness::default();
    let watched: &Engine = &|model, settings, keep| stillness.watch(engine, model, settings, keep);
    let outcome = |pick| {
        let outcome = draw(pick).1.judge_within(terms.accuracy, if terms.flags.is_some() { watched } else { engine });
        progress();
        outcome
    };
    let outcomes: Vec<_> = batch.picks().into_par_iter().with_max_len(1).map(outcome).collect();
    let faulty = outcomes.iter().filter(|it| it.is_failure()).chain(outcomes.iter().filter(|it| it.is_error()));
    let faults = faulty.filter_map(|Outcome { pick, fault, .. }| Some((*pick, fault.clone()?)));
    let shrink = |(pick, fault)| shrink::shrink(pick, fault, engine, shrink::PATIENCE);
    let finds: Vec<_> = Vec::from_iter(faults.take(MOST_SHRUNK)).into_par_iter().map(shrink).collect();
    let skipped = outcomes.iter().flat_map(Outcome::skipped).collect();
    (summary::study(batch, terms, outcomes, &finds, stillness.is_frozen()), finds, skipped)
}

/// The case file of one model, with every check. A compared model is run first, since its check names a step.
pub fn case_file(pick: Pick) -> String {
    let drawn = draw(pick).1;
    let check = pick.temper.is_compared().then(|| drawn.judge(Options::default().engine).check);
    drawn.file("") + &check.unwrap_or_default()
}

/// A compared model, with no checks.
pub fn machine(seed: u64, index: usize) -> Result<Case, Located> {
    let pick = Pick { seed, index, temper: Temper::Compared };
    Case::from_text(&pick.to_string(), &draw(pick).1.file(""))
}
