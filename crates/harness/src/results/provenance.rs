//! What was run, and where.

use std::process::Command;
use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The program's version.
    pub version: String,
    /// The checkout that the run was started in, if any.
    pub commit: Option<String>,
    /// The files that differ from that commit, reports aside.
    pub uncommitted: Vec<String>,
    pub compiler: String,
    /// `release` or `debug`.
    pub profile: String,
    /// The processor, the cores and the system; never a host name.
    pub machine: String,
    /// UTC, in RFC 3339.
    pub date: String,
    /// The run's wall time.
    pub seconds: f64,
}

impl Provenance {
    /// Describes this program, the checkout in the working folder, and this machine.
    pub fn gather(seconds: f64) -> Self {
        let changed = git(&["status", "--porcelain", "--", ":/", ":(top,exclude)reports"]).unwrap_or_default();
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: git(&["rev-parse", "HEAD"]).map(|commit| commit.trim().to_owned()),
            // Each line is two letters of status, a space and the path.
            uncommitted: changed.lines().filter_map(|line| line.get(3..)).map(str::to_owned).collect(),
            compiler: env!("MECHANICA_COMPILER").to_owned(),
            profile: if cfg!(debug_assertions) { "debug" } else { "release" }.to_owned(),
            machine: machine(),
            date: DateTime::<Utc>::from(SystemTime::now()).to_rfc3339_opts(SecondsFormat::Secs, true),
            seconds,
        }
    }
}

fn git(arguments: &[&str]) -> Option<String> {
    let options = ["--no-optional-locks", "-c", "core.quotePath=false"];
    let output = Command::new("git").args(options).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

fn machine() -> String {
    // Only Linux names its processor this way; elsewhere the architecture has to do.
    let details = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = details.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let model = model.map(|(_, name)| format!("{}, ", name.trim())).unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{model}{cores} cores, {} {}", std::env::consts::OS, std::env::consts::ARCH)
}
