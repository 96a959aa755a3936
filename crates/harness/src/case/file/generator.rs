//! The table of a generator.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::case::value::{Name, Number, Pair};

/// A family of nodes and members with predictable ids, which `[nodes]` and `[members]` can amend.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct GeneratorTable {
    /// "warren", "pratt", "howe", "strip", "lattice", "chain" or "spoked-wheel".
    #[schemars(extend("examples" = ["warren", "pratt", "howe", "strip", "lattice", "chain", "spoked-wheel"]))]
    pub kind: Name,
    /// Put before every id, to keep several generators apart.
    pub prefix: Option<Name>,
    /// Where the first node is (m); the origin by default.
    pub at: Option<Pair>,
    /// The direction in which it extends, counter-clockwise from +x (rad).
    pub angle: Option<Number>,
    /// The members' material.
    pub material: Name,
    /// The material of diagonals and spokes, if it differs.
    pub web_material: Option<Name>,
    /// The mass on each node (kg).
    pub node_mass: Option<Number>,
    /// Truss, strip or lattice: the number of panels along it.
    pub panels: Option<Number>,
    /// Truss, strip or lattice: the length of one panel (m).
    pub panel_length: Option<Number>,
    /// Truss, strip or lattice: the height of one row of panels (m); the panel's length by default.
    pub height: Option<Number>,
    /// Lattice: the number of rows of panels; 1 by default.
    pub rows: Option<Number>,
    /// Strip: picks the pattern.
    pub seed: Option<Number>,
    /// Chain: the number of links.
    pub links: Option<Number>,
    /// Chain: the length of one link without load (m).
    pub link_length: Option<Number>,
    /// Chain: builds each link longer than its rest length by this much; a negative value leaves it slack (m).
    pub stretch: Option<Number>,
    /// Spoked wheel: the number of spokes.
    pub spokes: Option<Number>,
    /// Spoked wheel: the length of a spoke (m).
    pub radius: Option<Number>,
}
