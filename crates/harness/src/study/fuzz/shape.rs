//! Random frames. Each new node is joined to both ends of a member, which keeps a truss rigid and determinate, or to
//! one node alone, which makes a linkage.

use super::dice::{Dice, Hand, short};
use super::parts;
use super::sketch::{HEAVIEST, Link, Node, Setting, Sketch, scaled};

/// A kind of random model. Each chance is that of one node or member.
pub struct Family {
    pub name: &'static str,
    pub setting: Setting,
    /// The chance of a member or support more than is needed.
    redundancy: f64,
    cables: f64,
    /// The chance of a node on one member.
    limbs: f64,
    /// The chance of a rigid rod in a member's place.
    bodies: f64,
    has_parts: bool,
    is_badly_scaled: bool,
}

const TRUSS: Family = Family {
    name: "determinate",
    setting: Setting::Standing,
    redundancy: 0.0,
    cables: 0.0,
    limbs: 0.0,
    bodies: 0.0,
    has_parts: false,
    is_badly_scaled: false,
};
pub const LOOSE: Family = Family { redundancy: 0.3, cables: 0.15, limbs: 0.2, ..TRUSS };
pub const MACHINE: Family = Family { limbs: 0.4, has_parts: true, ..TRUSS };
pub const BODIES: Family = Family { limbs: 0.6, bodies: 0.8, ..MACHINE };

pub const FAMILIES: &[Family] = &[
    TRUSS,
    Family { name: "redundant", redundancy: 0.6, ..TRUSS },
    Family { name: "cabled", redundancy: 0.8, cables: 0.7, ..TRUSS },
    Family { name: "badly scaled", redundancy: 0.3, is_badly_scaled: true, ..TRUSS },
    Family { name: "swinging frame", setting: Setting::Swinging, ..LOOSE },
    Family { name: "floating frame", setting: Setting::Floating, ..LOOSE },
    Family { name: "dropped frame", setting: Setting::Dropped, ..LOOSE },
    Family { name: "swinging machine", setting: Setting::Swinging, ..MACHINE },
    Family { name: "floating machine", setting: Setting::Floating, ..MACHINE },
    Family { name: "driven machine", setting: Setting::Dropped, ..MACHINE },
    Family { name: "swinging bodies", setting: Setting::Swinging, ..BODIES },
    Family { name: "floating bodies", setting: Setting::Floating, ..BODIES },
    Family { name: "driven bodies", setting: Setting::Dropped, ..BODIES },
];

/// Catalogue materials with their areas. Scaling an area scales a member's mass and stiffness together.
pub const BARS: [(&str, f64); 3] = [("pine", 64e-6), ("balsa", 25e-6), ("aluminium", 36e-6)];
pub const WIRE: (&str, f64) = ("wire", 7.07e-8);
/// No two nodes of a member are nearer than this, in m at size 1.
const SHORTEST: f64 = 0.04;
pub const HIGHEST_BUMP: f64 = 0.04;

impl Family {
    pub fn sketch(&self, dice: &Dice) -> Sketch {
        let (mut sketch, world) = (Sketch::new(self.setting), dice.of("world"));
        if self.is_badly_scaled {
            sketch.size = world.pick("size", &[1.0, 0.01, 0.1, 10.0, 100.0]);
            sketch.weight = world.pick("weight", &[1.0, 1e-9, 1e-4, 1e4, 1e9]);
        }
        let ids = if self.setting == Setting::Standing { "ABCDEFGHIJKL" } else { "ABCDEFG" };
        self.frame(&mut sketch, dice, ids);
        match self.setting {
            Setting::Standing => self.stand(&mut sketch, dice),
            Setting::Swinging => sketch.support(0, "pin"),
            Setting::Floating => {
                sketch.write("world", "gravity = 0".into());
                throw(&mut sketch, &world);
            }
            Setting::Dropped => {
                lay_ground(&mut sketch, dice);
                throw(&mut sketch, &world);
            }
        }
        let length = match self.setting {
            Setting::Standing => "duration = 600\nsettle = true".into(),
            _ => format!("duration = {}", world.pick("duration", &[0.1, 0.25, 0.5, 0.5, 0.75, 0.75, 0.75])),
        };
        let substeps = world.pick("substeps", &[20, 20, 20, 20, 10, 40]);
        sketch.write("run", format!("{length}\nsubsteps = {substeps}\nbreakage = false"));
        sketch.write_nodes();
        sketch
    }

    /// Grows a frame with some of these nodes, one to a letter, and fits its parts.
    pub fn frame(&self, sketch: &mut Sketch, dice: &Dice, ids: &str) {
        for id in ids.chars().map(String::from) {
            if sketch.nodes.len() < 2 || dice.of(&id).chance("exists", 0.6) {
                self.grow(sketch, dice, id);
            }
        }
        if self.has_parts {
            parts::fit(sketch, dice);
        }
    }

    fn grow(&self, sketch: &mut Sketch, dice: &Dice, id: String) {
        let (hand, new) = (dice.of(&id), sketch.nodes.len());
        let heaviest = if self.is_badly_scaled { 5.0 } else { 1.0 };
        let heaviest = if sketch.is_violent { HEAVIEST } else { heaviest };
        let mass = if hand.chance("heavy", 0.25) { hand.spread("mass", 0.1, heaviest) } else { 0.01 };
        let mass = if hand.chance("light", 0.2) { 0.002 } else { mass };
        sketch.node(&id, [0.0; 2], short(mass * sketch.weight));
        if new == 0 {
            return;
        }
        let length = sketch.size * hand.between("length", 0.1, 0.05) * hand.pick("long", &[1.0, 1.0, 2.0]);
        let (anchors, from, offset) = if new == 1 || hand.chance("limb", self.limbs) {
            let anchor = hand.pick("anchor", &Vec::from_iter(0..new));
            let (sin, cos) = libm::sincos(hand.signed("direction", 180.0).to_radians());
            (vec![anchor], sketch.nodes[anchor].at, [length * cos, length * sin])
        } else {
            let base = hand.pick("base", &Vec::from_iter(sketch.links.iter().map(|link| link.nodes)));
            let [a, b] = base.map(|node| sketch.nodes[node].at);
            let (along, across) = (hand.between("along", 0.0, 1.0), hand.pick("side", &[length, -length]));
            let ([x, y], across) = ([b[0] - a[0], b[1] - a[1]], across / sketch.distance(base));
            (base.to_vec(), a, [along * x - across * y, along * y + across * x])
        };
        sketch.nodes[new].at = [0, 1].map(|axis| on_grid(from[axis] + offset[axis], sketch.size));
        sketch.nodes[new].reach = sketch.nodes[anchors[0]].reach + sketch.distance([anchors[0], new]);
        // A standing truss keeps most of the members that it needs as bars, or it would seldom stand.
        let cables = if self.setting == Setting::Standing { self.cables / 7.0 } else { self.cables };
        for &anchor in &anchors {
            let is_cable = self.join(sketch, dice, [anchor, new], cables);
            sketch.is_linkage |= is_cable;
        }
        sketch.is_linkage |= new > 1 && anchors.len() == 1;
        let others = (0..new).filter(|node| !anchors.contains(node));
        let others = Vec::from_iter(others.filter(|&node| sketch.distance([node, new]) > SHORTEST * sketch.size));
        if !others.is_empty() && hand.chance("braced", self.redundancy) {
            self.join(sketch, dice, [hand.pick("brace", &others), new], self.cables);
        }
    }

    /// Adds a link, and says whether it is a cable.
    fn join(&self, sketch: &mut Sketch, dice: &Dice, nodes: [usize; 2], cables: f64) -> bool {
        let id = nodes.map(|node| sketch.nodes[node].id.as_str()).concat();
        let hand = dice.of(&id);
        let is_body = hand.chance("body", self.bodies);
        sketch.links.push(Link { id: id.clone(), nodes, is_body });
        if is_body {
            let mass = hand.spread("mass", 0.05, 0.5);
            sketch.least_inertia = sketch.least_inertia.min(mass * sketch.distance(nodes).powi(2) / 12.0);
            sketch.has_rigid_rows = true;
            let keys = [sketch.ends(nodes), sketch.weigh(&nodes, mass)];
            sketch.entry("bodies", &id, &keys);
            return false;
        }
        let is_cable = hand.chance("cable", cables);
        let (stock, area) = if is_cable { WIRE } else { hand.pick("material", &BARS) };
        let mut keys = vec![format!("like = {stock:?}"), format!("area = {}", scaled(short(area * sketch.weight)))];
        let mut name = stock.to_owned();
        if self.is_badly_scaled && hand.chance("odd", 0.5) {
            name = format!("like-{id}");
            keys.push(format!("youngs_modulus = {:e}", hand.spread("modulus", 4e9, 4e14)));
        }
        if !self.is_badly_scaled && dice.of(stock).chance("undamped", 0.2) {
            keys.push("damping = 0".into());
        }
        sketch.entry("materials", &name, &keys);
        let mut keys = vec![sketch.ends(nodes), format!("material = {name:?}")];
        if self.setting == Setting::Standing && hand.chance("misfit", self.redundancy / 4.0) {
            keys.push(format!("rest_length = {:?}", sketch.distance(nodes) * (1.0 + hand.signed("strain", 1e-4))));
        }
        sketch.entry("members", &id, &keys);
        sketch.has_impacts |= is_cable;
        is_cable
    }

    fn stand(&self, sketch: &mut Sketch, dice: &Dice) {
        let [x, y] = sketch.nodes[1].at;
        let roller = if x.abs() > y.abs() { "roller-x" } else { "roller-y" };
        for (index, node) in sketch.nodes.iter_mut().enumerate() {
            let hand = dice.of(&node.id);
            let is_held = hand.chance("held", self.redundancy / 4.0);
            let support = match index {
                0 => Some("pin"),
                1 if is_held => Some("pin"),
                1 => Some(roller),
                _ => is_held.then(|| hand.pick("support", &["pin", "roller-x", "roller-y"])),
            };
            node.keys.extend(support.map(|support| format!("support = {support:?}")));
            if hand.chance("loaded", 0.3) {
                let [x, y] = ["fx", "fy"].map(|axis| scaled(hand.signed(axis, 10.0 * sketch.weight)));
                node.keys.push(format!("force = [{x}, {y}]"));
            }
        }
        if dice.of("world").chance("ramp", 0.2) {
            sketch.write("world", "gravity_ramp = 0.1".into());
        }
    }
}

/// To the millimetre at size 1, which also brings about exact alignments.
pub fn on_grid(coordinate: f64, size: f64) -> f64 {
    (coordinate * 1e3 / size).round() / (1e3 / size) + 0.0
}

fn throw(sketch: &mut Sketch, world: &Hand) {
    sketch.throw(["vx", "vy"].map(|axis| world.signed(axis, 1.0)), world.signed("spin", 5.0));
}

/// Jagged ground, level or in a valley whose lowest point is the origin, with the model a little above it.
fn lay_ground(sketch: &mut Sketch, dice: &Dice) {
    const HALF_WIDTH: f64 = 4.0;
    let ground = dice.of("ground");
    sketch.has_impacts = true;
    sketch.has_rigid_rows = true;
    let hub = ground.pick("hub", &[0.006, 0.006, 0.0]);
    sketch.write("world", format!("hub_radius = {hub}"));
    let slope = if ground.chance("valley", 0.3) { ground.between("slope", 0.1, 1.0) } else { 0.0 };
    let points = [[-HALF_WIDTH, slope * HALF_WIDTH], [0.0, 0.0], [HALF_WIDTH, slope * HALF_WIDTH]];
    sketch.write("[terrain]", format!("points = {points:?}"));
    let bump = if ground.chance("jagged", 0.8) { ground.between("bump", 0.005, HIGHEST_BUMP) } else { 0.0 };
    if bump > 0.0 {
        let (pieces, seed) = (ground.between("pieces", 10.0, 100.0).round(), ground.between("seed", 0.0, 100.0));
        sketch.write("[terrain]", format!("pieces = {pieces}\njagged = {{ amplitude = {bump}, seed = {seed} }}"));
    }
    let lift = |node: &Node| slope * node.at[0].abs() + node.radius.max(hub) * libm::hypot(1.0, slope) - node.at[1];
    let lift = sketch.nodes.iter().map(lift).fold(0.0, f64::max) + bump + ground.between("gap", 0.002, 0.1);
    // Every node rises by the same amount, which keeps the centre distance of a mesh.
    let lift = on_grid(lift, 1.0);
    for node in &mut sketch.nodes {
        node.at[1] = on_grid(node.at[1] + lift, 1.0);
        node.keys.extend(parts::friction(&dice.of(&node.id)));
    }
}
