//! The player's best result in each mission.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Attempt, MOST_STARS};
use crate::case::{Located, Origin, Problem};
use crate::stored;

const FORMAT: u32 = 1;

/// Unknown keys are refused, since writing the file again would lose them.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Records {
    format: u32,
    #[serde(default)]
    pub missions: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    pub stars: usize,
    /// In SI: the value of the goal for the last star, which decides between equal stars.
    pub score: Option<f64>,
}

impl Records {
    /// No file is no records. A file that cannot be read is an error, so that it is never replaced.
    pub fn read(path: &Path) -> Result<Self, Located> {
        if path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(Self { format: FORMAT, missions: BTreeMap::new() });
        }
        let source = Origin::Disk(path.into()).read()?;
        let advice = "the records were left as they are; mend the file, move it away, or name another with --records";
        Self::parse(&source.text).map_err(|problem| source.locate(problem.help(advice)))
    }

    fn parse(text: &str) -> Result<Self, Problem> {
        let records: Self = stored::from_toml(text, FORMAT)?;
        let is_sound = |best: &Best| (1..=MOST_STARS).contains(&best.stars) && best.score.is_none_or(f64::is_finite);
        match records.missions.iter().find(|(_, best)| !is_sound(best)) {
            Some((name, _)) => {
                Err(Problem::new(format!("the record of `{name}` needs 1 to 3 stars and a finite score")))
            }
            None => Ok(records),
        }
    }

    /// Keeps `attempt` if it is the best so far, and says whether it is.
    pub fn enter(&mut self, attempt: &Attempt) -> bool {
        let Some((goal, score)) = attempt.goals().find(|(goal, _)| goal.star == MOST_STARS) else { return false };
        let (new, sign) = (Best { stars: attempt.stars, score }, if goal.bounds[1].is_finite() { -1.0 } else { 1.0 });
        let rank = |best: &Best| (best.stars, best.score.map(|score| sign * score));
        let name = attempt.mission.name();
        let is_best = new.stars > 0 && self.missions.get(name).is_none_or(|old| rank(&new) > rank(old));
        if is_best {
            self.missions.insert(name.into(), new);
        }
        is_best
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        stored::replace(path, &toml::to_string(self).map_err(io::Error::other)?)
    }
}
