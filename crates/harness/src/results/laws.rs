//! What holding runs to the laws of mechanics found.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::text::digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Law {
    Energy,
    Momentum,
    FrictionCone,
    NoSinking,
    RigidLengths,
}

impl Law {
    pub fn name(self) -> &'static str {
        match self {
            Self::Energy => "energy",
            Self::Momentum => "momentum",
            Self::FrictionCone => "the friction cone",
            Self::NoSinking => "no sinking",
            Self::RigidLengths => "rigid lengths",
        }
    }
}

/// The first time that a run broke a law.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub law: Law,
    /// The end of the frame, s.
    pub time: f64,
    /// Such as "node `A`" or "the whole model".
    pub place: String,
    /// What was found there, with its size and what is allowed.
    pub finding: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { law, time, place, finding } = self;
        write!(f, "the law of {} is breached at t = {} s, in {place}: {finding}", law.name(), digits(*time, 6))
    }
}

/// How many runs were held to the laws, and how many of them broke one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub runs: usize,
    pub breaches: usize,
}

impl Tally {
    pub fn is_empty(&self) -> bool {
        self.runs == 0
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let add = |a: Self, b: Self| Self {
            runs: a.runs.saturating_add(b.runs),
            breaches: a.breaches.saturating_add(b.breaches),
        };
        tallies.fold(Self::default(), add)
    }
}
