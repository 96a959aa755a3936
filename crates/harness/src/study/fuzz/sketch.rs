//! A case file in the making, with the facts about its model that the checks need.

use std::fmt::Write;

use indexmap::IndexMap;

use crate::case::model::Vector;

/// How a model is held and what is asked of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// Supported, and brought to rest.
    Standing,
    /// Let go on a pin.
    Swinging,
    /// Thrown with no gravity.
    Floating,
    /// Dropped on rough ground.
    Dropped,
}

#[derive(Default)]
pub struct Node {
    pub id: String,
    pub at: Vector,
    /// Its keys beside `at`.
    pub keys: Vec<String>,
    /// The mass of the parts on it, kg.
    pub carried: f64,
    /// That of its wheel, or 0.
    pub radius: f64,
    /// The furthest that it can be from the first node, m.
    pub reach: f64,
}

/// A member, or a rigid rod in its place.
pub struct Link {
    pub id: String,
    pub nodes: [usize; 2],
    pub is_body: bool,
}

pub struct Sketch {
    pub setting: Setting,
    /// The factor on every length, and on every mass and force.
    pub size: f64,
    pub weight: f64,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// That of the lightest rod about its centre, kg·m².
    pub least_inertia: f64,
    /// The most that all drives together can put in, W.
    pub power: f64,
    /// Whether some members can turn against others.
    pub is_linkage: bool,
    /// Whether a part can hold energy that the `energy` column leaves out, and give it back.
    pub hides_energy: bool,
    /// Whether a force can jump, as at a contact, a cable or a stop.
    pub has_impacts: bool,
    /// Whether it has a constraint with no compliance.
    pub has_rigid_rows: bool,
    tables: IndexMap<String, Vec<String>>,
}

impl Sketch {
    pub fn new(setting: Setting) -> Self {
        let first = ["parameters", "world", "run", "materials", "nodes", "members"];
        Self {
            setting,
            size: 1.0,
            weight: 1.0,
            nodes: Vec::new(),
            links: Vec::new(),
            least_inertia: f64::INFINITY,
            power: 0.0,
            is_linkage: false,
            hides_energy: false,
            has_impacts: false,
            has_rigid_rows: false,
            tables: first.into_iter().map(|name| (name.to_owned(), Vec::new())).collect(),
        }
    }

    /// Adds `line` under the heading `[table]`.
    pub fn write(&mut self, table: &str, line: String) {
        let lines = self.tables.entry(table.into()).or_default();
        if !lines.contains(&line) {
            lines.push(line);
        }
    }

    /// Adds the entry `id` with these keys, leaving out any that are empty.
    pub fn entry(&mut self, table: &str, id: &str, keys: &[String]) {
        let keys: Vec<_> = keys.iter().map(String::as_str).filter(|key| !key.is_empty()).collect();
        self.write(table, format!("{id} = {{ {} }}", keys.join(", ")));
    }

    pub fn distance(&self, nodes: [usize; 2]) -> f64 {
        let [a, b] = nodes.map(|node| self.nodes[node].at);
        libm::hypot(b[0] - a[0], b[1] - a[1])
    }

    /// The key that names a part's two ends.
    pub fn ends(&self, nodes: [usize; 2]) -> String {
        format!("nodes = {:?}", nodes.map(|node| &self.nodes[node].id))
    }

    pub fn links_at(&self, node: usize) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| link.nodes.contains(&node))
    }

    /// The key that puts `mass` on these nodes in equal shares.
    pub fn weigh(&mut self, nodes: &[usize], mass: f64) -> String {
        nodes.iter().for_each(|&node| self.nodes[node].carried += mass / nodes.len() as f64);
        format!("mass = {}", scaled(mass))
    }

    /// Writes the nodes, once nothing will move or amend them.
    pub fn write_nodes(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { id, at, keys, .. } = &self.nodes[index];
            self.entry("nodes", &id.clone(), &[&[format!("at = {at:?}")], &keys[..]].concat());
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, lines) in self.tables.iter().filter(|(_, lines)| !lines.is_empty()) {
            let _ = write!(text, "\n[{name}]\n{}\n", lines.join("\n"));
        }
        text
    }
}

/// A mass, stiffness or load as a value that follows the parameter `scale`.
pub fn scaled(value: f64) -> String {
    format!("\"scale * {value:?}\"")
}
