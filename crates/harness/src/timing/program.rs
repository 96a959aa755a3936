//! Has any build of the program time one case, through its public `bench --format json`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::Timing;
use crate::case::Case;

/// A case's item in `bench --format json`. Times are microseconds per frame.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    pub name: String,
    pub unit: String,
    pub value: f64,
    pub floor: Option<f64>,
    pub min: f64,
    pub median: f64,
    pub p99: f64,
    pub worst: f64,
    pub worst_frame: usize,
    pub solves_per_substep: f64,
    pub factorisations_per_substep: f64,
    pub state_hash: String,
    pub frames: usize,
    pub runs: usize,
    /// `release` or `debug`.
    pub profile: String,
}

pub const PROFILE: &str = if cfg!(debug_assertions) { "debug" } else { "release" };

impl Figures {
    pub fn new(name: &str, timing: &Timing) -> Self {
        let microseconds = |seconds: f64| (seconds * 1e10).round() / 1e4;
        let per_substep = |count: u64| count as f64 / timing.work.substeps as f64;
        Self {
            name: name.into(),
            unit: "us".into(),
            value: microseconds(timing.per_frame),
            floor: Some(microseconds(timing.floor)),
            min: microseconds(timing.minimum),
            median: microseconds(timing.median),
            p99: microseconds(timing.p99),
            worst: microseconds(timing.worst),
            worst_frame: timing.worst_frame,
            solves_per_substep: per_substep(timing.work.solves),
            factorisations_per_substep: per_substep(timing.work.factorisations),
            state_hash: format!("{:016x}", timing.state_hash),
            frames: timing.frames,
            runs: timing.runs,
            profile: PROFILE.into(),
        }
    }

    /// How this run's work differs from that of an `old` one, so that it is not taken for a change in speed.
    pub fn work_since(&self, old: &Self) -> String {
        let counts = [
            ("solves", old.solves_per_substep, self.solves_per_substep),
            ("factorisations", old.factorisations_per_substep, self.factorisations_per_substep),
        ];
        let changed = counts.iter().filter(|(_, old, new)| (new - old).abs() >= 0.001);
        let changed: Vec<_> = changed.map(|(what, old, new)| format!("{what} {old:.3} → {new:.3}")).collect();
        match () {
            () if old.state_hash.is_empty() => "not reported".into(),
            () if !changed.is_empty() => changed.join(", "),
            () if old.state_hash != self.state_hash => "same solves, other state".into(),
            () => "identical".into(),
        }
    }
}

/// A case's text in a scratch folder, so that two builds read the same bytes, even of a built-in case.
pub struct Copy(TempDir);

impl Copy {
    pub fn of(case: &Case) -> Result<Self, String> {
        let write = |copy: Self| std::fs::write(copy.file(), for_any_build(case)).map(|()| copy);
        TempDir::new().map(Self).and_then(write).map_err(|error| format!("cannot write a scratch file: {error}"))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    fn file(&self) -> PathBuf {
        self.folder().join("case.toml")
    }

    /// Times the case for `seconds` with `command`, which ends in the path of a build.
    pub fn time(&self, mut command: Command, seconds: f64) -> Result<Figures, String> {
        command.arg("bench").arg(self.file()).args(["--format", "json", "--seconds", &seconds.to_string()]);
        let output = command.env("NO_COLOR", "1").output().map_err(|error| format!("cannot be started: {error}"))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            let line = said.lines().find(|line| line.starts_with("error")).or(said.lines().last());
            return Err(format!("failed ({}) {}", output.status, line.unwrap_or_default()).trim_end().into());
        }
        let is_time = |time: f64| time > 0.0 && time.is_finite();
        match serde_json::from_slice::<[Figures; 1]>(&output.stdout) {
            Ok([it]) if it.unit == "us" && is_time(it.value) && it.floor.is_none_or(is_time) => Ok(it),
            _ => Err("did not print one time per frame as `mechanica bench --format json` does".into()),
        }
    }
}

/// An older build would refuse the key `worst_frame`. It only gates `validate`, so a line that starts with it is left out.
fn for_any_build(case: &Case) -> String {
    let mut text = case.source.text.to_string();
    if let Some(limit) = case.file.timing.as_ref().and_then(|table| table.worst_frame.as_ref()) {
        let line = text[..limit.span.start].rfind('\n').map_or(0, |end| end + 1);
        if text[line..].trim_start().starts_with("worst_frame") {
            text.replace_range(line..limit.span.end, "");
        }
    }
    text
}

/// The path of this build.
pub fn this() -> Result<PathBuf, String> {
    std::env::current_exe().map_err(|error| format!("cannot find this program's own file: {error}"))
}
