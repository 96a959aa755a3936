//! Ropes and chains of cables, bars or rigid rods, and short ones with a drive at every joint.

use super::ground;
use super::scenes::{hurl, mass, speed};
use crate::study::fuzz::dice::{Dice, Hand, short};
use crate::study::fuzz::parts;
use crate::study::fuzz::shape::{BARS, WIRE};
use crate::study::fuzz::sketch::{LIGHTEST, Link, Sketch, scaled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bar,
    Cable,
    Rod,
}

/// Joins two nodes, and gives the link's id.
pub fn link(sketch: &mut Sketch, dice: &Dice, nodes: [usize; 2], kind: Kind) -> String {
    let id = nodes.map(|node| sketch.nodes[node].id.as_str()).concat();
    sketch.links.push(Link { id: id.clone(), nodes, is_body: kind == Kind::Rod });
    if kind == Kind::Rod {
        let keys = [sketch.ends(nodes), sketch.weigh(&nodes, dice.of("rod").spread("mass", LIGHTEST, 1.0))];
        sketch.entry("bodies", &id, &keys);
        return id;
    }
    let name = if kind == Kind::Cable { "cable" } else { "bar" };
    let hand = dice.of(name);
    let (stock, area) = if kind == Kind::Cable { WIRE } else { hand.pick("material", &BARS) };
    let mut keys = vec![format!("like = {stock:?}, area = {}", scaled(area))];
    if hand.chance("odd", 0.3) {
        keys.push(format!("youngs_modulus = {:e}", hand.spread("modulus", 1e9, 1e13)));
    }
    keys.extend(hand.chance("undamped", 0.25).then(|| "damping = 0".into()));
    sketch.entry("materials", name, &keys);
    sketch.entry("members", &id, &[sketch.ends(nodes), format!("material = {name:?}")]);
    id
}

/// Lays out links of these kinds in turn, straight, curled or folded back, each a little out of line.
fn lay_out(sketch: &mut Sketch, dice: &Dice, links: usize, kinds: &[Kind]) {
    let hand = dice.of("chain");
    let length = hand.spread("length", 0.1, 0.02);
    let mut direction = hand.pick("along", &[0.0, 90.0, -90.0, hand.signed("direction", 180.0)]);
    let curl = if hand.chance("curled", 0.25) { hand.signed("curl", 90.0) } else { 0.0 };
    let fold = if hand.chance("folded", 0.35) { hand.count("fold", 1, links) } else { links };
    let (scatter, mut random) = (hand.pick("scatter", &[0.0, 1e-3, 0.1, 0.1]) * length, hand.stream("places"));
    let heavy = hand.chance("heavy", 0.4).then(|| hand.pick("end", &[links, links, 0, links / 2]));
    let is_bare = kinds == [Kind::Rod] && hand.chance("bare", 0.3);
    let mut at = [0.0; 2];
    for i in 0..=links {
        let own = if is_bare { 0.0 } else { LIGHTEST };
        let own = if heavy == Some(i) { mass(&hand) } else { own };
        let placed = at.map(|part: f64| ((part + scatter * random.signed()) * 1e6).round() / 1e6 + 0.0);
        sketch.node(&format!("n{i}"), placed, own);
        if i > 0 {
            link(sketch, dice, [i - 1, i], kinds[i % kinds.len()]);
            direction += curl + if i % fold == 0 { hand.pick("fold angle", &[180.0, 179.0, 150.0]) } else { 0.0 };
        }
        let (sin, cos) = libm::sincos(f64::to_radians(direction));
        at = [at[0] + length * cos, at[1] + length * sin];
    }
}

fn any_chain(sketch: &mut Sketch, dice: &Dice) {
    use Kind::*;
    let hand = dice.of("chain");
    let [least, most] = hand.pick("size", &[[1, 12], [3, 12], [3, 12], [8, 40], [8, 40], [30, 100]]);
    let links = hand.count("links", least, most);
    let kinds: [&[Kind]; _] = [&[Bar], &[Bar], &[Cable], &[Cable], &[Rod], &[Rod], &[Bar, Cable], &[Rod, Cable]];
    lay_out(sketch, dice, links, hand.pick("kinds", &kinds));
}

pub fn dropped(sketch: &mut Sketch, dice: &Dice) {
    any_chain(sketch, dice);
    hurl(sketch, &dice.of("world"));
    ground::lay(sketch, dice, ground::ANY);
}

pub fn whipped(sketch: &mut Sketch, dice: &Dice) {
    any_chain(sketch, dice);
    swing(sketch, &dice.of("world"));
    if dice.of("ground").chance("exists", 0.3) {
        ground::lay(sketch, dice, ground::ANY);
    }
}

/// Pins the first node, and starts the last few links turning as one.
fn swing(sketch: &mut Sketch, hand: &Hand) {
    sketch.support(0, "pin");
    let last = sketch.nodes.len() - 1;
    let from = last - hand.count("swung", 1, last);
    let reach = (from..=last).map(|node| sketch.distance([from, node])).fold(0.0, f64::max);
    let (spin, [x0, y0]) = (short(hand.pick("way", &[1.0, -1.0]) * speed(hand) / reach), sketch.nodes[from].at);
    for node in from + 1..=last {
        let [x, y] = sketch.nodes[node].at;
        sketch.set_velocity(node, [-spin * (y - y0), spin * (x - x0)]);
    }
}

/// Rods on hinges with stops, springs, motors and brakes, or bars with servos.
pub fn arm(sketch: &mut Sketch, dice: &Dice) {
    let hand = dice.of("chain");
    let (kind, links) = (hand.pick("kind", &[Kind::Rod, Kind::Rod, Kind::Bar]), hand.count("links", 1, 6));
    lay_out(sketch, dice, links, &[kind]);
    swing(sketch, &dice.of("world"));
    if kind == Kind::Rod {
        let place = format!("node = \"n0\", body = {:?}", sketch.links[0].id);
        parts::hinge_at(sketch, &dice.of("joint0"), "joint0", place);
    } else {
        let [x, y] = sketch.nodes[0].at;
        let post = sketch.node("post", [x - 0.05, y], 0.0);
        sketch.support(post, "pin");
        link(sketch, dice, [post, 0], kind);
    }
    for node in 0..links {
        let (id, fit) = (format!("joint{node}"), if kind == Kind::Rod { parts::hinge } else { parts::servo });
        fit(sketch, &dice.of(&id), &id, node);
    }
    if dice.of("ground").chance("exists", 0.5) {
        ground::lay(sketch, dice, ground::ANY);
    }
}
