//! The tables of a case file as written. Their doc comments are what `mechanica schema` shows in an editor.

mod control;
mod generator;
mod member;
mod mission;
mod parse;
mod shape;
mod structure;
mod timing;

use schemars::JsonSchema;
use serde::Deserialize;

pub use control::*;
pub use generator::*;
pub use member::*;
pub use mission::*;
pub use parse::parse;
pub use shape::*;
pub use structure::*;
pub use timing::*;

use super::check::{CheckTable, StatedEvidence};
use super::parts::{self, Kind, with_kinds};
use super::sweep::SweepTable;
use super::value::{At, Entries, Flag, Number, Scalar};

macro_rules! case_file {
    ($($(#[$doc:meta])* $key:ident: $module:ident::$kind:ident,)*) => {
        /// A Mechanica case: a model, how to run it, and what must hold. A bare number is SI, with angles in radians.
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = "Mechanica case")]
        pub struct CaseFile {
            /// The version of the case format: 1.
            #[expect(dead_code, reason = "it is read before the rest of the file")]
            format: u32,
            /// The case's heading in the report.
            pub title: Option<String>,
            /// Why this case exists, for the report.
            pub about: Option<String>,
            /// Why the tolerances are what they are, for each check that has no `basis` of its own.
            pub basis: Option<String>,
            /// What the right values rest on, for each check whose own keys do not tell.
            pub evidence: Option<StatedEvidence>,
            /// Words by which `--tag` selects the case.
            #[serde(default)]
            pub tags: Vec<String>,
            /// A long case, which only `validate --full` runs.
            #[serde(default)]
            pub long: bool,
            /// Named values, for use in any number below. Each may use those above it.
            #[serde(default)]
            pub parameters: Entries<At<Scalar>>,
            /// The values that each parameter takes in turn: a list or a range. Every combination is run.
            #[serde(default)]
            pub sweep: SweepTable,
            #[serde(default)]
            pub world: WorldTable,
            pub run: Option<At<RunTable>>,
            /// Materials by name, beside the built-in balsa, pine, aluminium and wire.
            #[serde(default)]
            pub materials: Entries<MaterialTable>,
            /// Trusses, chains, stacks and other families of parts.
            #[serde(default)]
            pub generators: Vec<At<GeneratorTable>>,
            /// Point masses by id. An entry for a generated node amends it.
            #[serde(default)]
            pub nodes: Entries<NodeTable>,
            /// Bars and cables by id. An entry for a generated member amends it.
            #[serde(default)]
            pub members: Entries<MemberTable>,
            /// Members that bend, by id. An entry for a generated member amends it, and makes it a beam.
            #[serde(default)]
            pub beams: Entries<BeamTable>,
            /// Polylines of ground.
            #[serde(default)]
            pub terrain: Vec<At<TerrainTable>>,
            $(
                $(#[$doc])*
                #[serde(default)]
                pub $key: Entries<<parts::$module::$kind as Kind>::Table>,
            )*
            #[serde(default)]
            pub controllers: ControllersTable,
            /// Changes at set times.
            #[serde(default)]
            pub events: Vec<At<EventTable>>,
            #[serde(default)]
            pub transform: TransformTable,
            /// Makes this a timing case, and sets its gates on speed.
            pub timing: Option<At<TimingTable>>,
            /// What must hold.
            #[serde(default)]
            pub checks: Vec<At<CheckTable>>,
            /// What `nearby` must not move, and why.
            #[serde(default)]
            pub held: Vec<super::held::HeldTable>,
            /// The name of the mission that this design answers.
            pub design_for: Option<At<String>>,
            pub load_test: Option<At<LoadTestTable>>,
            pub mission: Option<At<MissionTable>>,
        }
    };
}
with_kinds!(case_file);

/// The surroundings. The defaults give ideal physics.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct WorldTable {
    /// Downwards; 9.81 m/s² by default.
    pub gravity: Option<Number>,
    /// The time over which gravity, loads and settlements rise linearly (s).
    pub gravity_ramp: Option<Number>,
    /// Each node feels -drag * mass * velocity (1/s).
    pub drag: Option<Number>,
    /// Turns on the construction kit's hubs, gravity ramp, roller travel and build tolerance.
    pub kit: Option<Flag>,
    /// The mass of the hub on every node; 2 g in the kit.
    pub hub_mass: Option<Number>,
    /// The radius with which nodes touch terrain; 6 mm in the kit.
    pub hub_radius: Option<Number>,
    /// How far a roller slides each way, or "unlimited"; 1 cm in the kit.
    pub roller_travel: Option<Number>,
    /// How far each node may be built from its place, in x and in y; 0.02 mm in the kit.
    pub build_tolerance: Option<Number>,
    /// The seed of the build tolerance.
    pub seed: Option<Number>,
}

/// How the model is stepped.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct RunTable {
    /// The simulated time, rounded to whole frames (s).
    pub duration: Number,
    /// Frames per second; 60 by default.
    pub frame_rate: Option<Number>,
    /// Solver steps per frame; 20 by default.
    pub substeps: Option<Number>,
    /// The error in position to keep to in the first seconds, as a share of the motion's size. The solver `direct` then
    /// chooses its own substeps.
    pub accuracy: Option<Number>,
    /// With `accuracy`, the most substeps that a frame may try.
    pub most_substeps: Option<Number>,
    /// Damp the motion and stop at rest under full load.
    pub settle: Option<Flag>,
    /// Whether members and joints break at their limits: true (the default) judges each frame's mean force, "peak"
    /// each substep's, and false none.
    pub breakage: Option<Flag>,
}
