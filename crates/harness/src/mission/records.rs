//! The player's best result in each mission.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Attempt, MOST_STARS};
use crate::case::{Located, Origin, Problem};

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
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let fault =
            |error: toml::de::Error| Problem { span: error.span().map(Into::into), ..Problem::new(error.message()) };
        let Version { format } = toml::from_str(text).map_err(fault)?;
        if format > FORMAT {
            return Err(Problem::new(format!("these records have format {format}, which needs a newer mechanica")));
        }
        let records: Self = toml::from_str(text).map_err(fault)?;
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

    /// Replaces the file whole, or leaves it as it was.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        // A link stays a link.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        file.write_all(toml::to_string(self).map_err(io::Error::other)?.as_bytes())?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|failed| failed.error)
    }
}
