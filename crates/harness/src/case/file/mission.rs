//! The tables of a mission and of a load test.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{At, Entries, Name, Number, Pair};

/// Makes the model above it the unfinished design of a mission. It is the last table of its file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table; a design names its mission with `design_for`")]
pub struct MissionTable {
    /// Its place in `mission list`.
    pub number: u32,
    pub group: Group,
    pub title: Words,
    /// The task, as the player reads it.
    pub brief: Words,
    #[serde(default)]
    pub may_add: PartsTable,
    /// The keys of the design that the player may change.
    #[serde(default)]
    pub may_set: Vec<SettingTable>,
    /// The ids of the members that the player may take out.
    #[serde(default)]
    pub may_remove: Vec<At<String>>,
    pub goals: Vec<GoalTable>,
    /// The designs that `validate` judges.
    #[serde(default)]
    pub examples: Vec<ExampleTable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Structures,
    Robots,
    Control,
}

/// A text in English and in Korean.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `en` and `ko`")]
pub struct Words {
    pub en: String,
    pub ko: String,
}

/// The parts that the player may add.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct PartsTable {
    /// The most parts in all. A node counts as one.
    pub most: usize,
    /// The lower left and upper right corners of the area for new nodes (m).
    pub nodes: Option<[Pair; 2]>,
    /// The materials of new members.
    pub members: Vec<String>,
    /// The motors of new wheels.
    pub wheels: Vec<String>,
    /// The models of new servos.
    pub servos: Vec<String>,
    pub actuators: bool,
}

/// A key that the player may change.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct SettingTable {
    /// Its path in the design, such as "servos.S.pid.p".
    pub key: At<String>,
    /// The least and the most that it may be.
    pub between: Option<Pair>,
    /// The names that it may be.
    #[serde(default)]
    pub choices: Vec<String>,
}

/// A bound on a measure of the run or on a figure of the design.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct GoalTable {
    /// Names the goal for `after`, `fails` and `original`; the measure by default.
    pub id: Option<String>,
    /// The star that needs this goal: 1 (the default), 2 or 3.
    pub star: Option<Number>,
    /// What the player reads. A figure has its own.
    pub label: Option<Words>,
    /// A measure as in a check, or "parts", "own_weight", "members_weight", "peak_load" or "efficiency".
    pub measure: Name,
    /// How the measure's history becomes a number; "last" by default.
    pub take: Option<Name>,
    /// The start of the time window (s).
    pub from: Option<Number>,
    /// An earlier goal that measures a time, at which this one's window starts.
    pub after: Option<At<String>>,
    pub at_least: Option<Number>,
    pub at_most: Option<Number>,
    /// The unit in which the player reads it.
    pub unit: Option<At<String>>,
}

/// A change to the unfinished design, and the verdict that it must get.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct ExampleTable {
    pub name: At<String>,
    /// For a solution: the stars that it earns.
    pub stars: Option<usize>,
    /// For a wrong answer: how the run first fails, such as "buckling", or the id of a goal that it misses.
    pub fails: Option<At<String>>,
    /// The id of the part that fails first.
    pub part: Option<String>,
    /// For a stall: what the part would need is more than this (N or N·m).
    pub needs_over: Option<Number>,
    /// Keys to add to the design or replace in it.
    #[serde(default)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub change: toml::Table,
    /// The ids of members to take out.
    #[serde(default)]
    pub remove: Vec<String>,
    /// Published figures to show beside ours, by goal or figure, or for the `verdict`.
    #[serde(default)]
    pub original: Entries<String>,
}

/// Where `load-test` hangs its load, and when it stops.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct LoadTestTable {
    /// The node to load; the most heavily loaded one by default.
    pub node: Option<Name>,
    /// "bridge" (up to 40 kg) or "crane" (up to 20 kg); by default a crane if the node is not between supports.
    #[schemars(extend("examples" = ["bridge", "crane"]))]
    pub kind: Option<Name>,
    /// The structure has given way once a node moves this far; a tenth of its size by default (m).
    pub max_sag: Option<Number>,
    /// Makes `validate` gate that exact statics puts the member that broke this near to 100 % utilization.
    pub tolerance: Option<Number>,
    /// A published figure to show beside that gate.
    pub original: Option<String>,
}
