//! Random parts for a frame. A new part is a function that writes its entry and tells the sketch what the checks must
//! know of it, and a line in [`PARTS`].

use super::dice::{Dice, Hand, short};
use super::sketch::{Sketch, scaled};

/// Fits a part with this id at a node, if it has a place there.
type Fit = fn(&mut Sketch, &Hand, &str, usize);

/// Each part's name, its chance at each node, and how it is fitted.
const PARTS: &[(&str, f64, Fit)] =
    &[("wheel", 0.4, wheel), ("servo", 0.25, servo), ("joint", 0.15, rigid_joint), ("ram", 0.15, actuator)];

pub fn fit(sketch: &mut Sketch, dice: &Dice) {
    for node in 0..sketch.nodes.len() {
        for (name, chance, fit) in PARTS {
            let id = format!("{name}{}", sketch.nodes[node].id);
            let hand = dice.of(&id);
            if hand.chance("exists", *chance) {
                fit(sketch, &hand, &id, node);
            }
        }
    }
}

/// A `friction` key, or none for the default.
pub fn friction(hand: &Hand) -> Option<String> {
    hand.chance("own friction", 0.3).then(|| {
        let sticking = hand.between("static", 0.0, 1.5);
        format!("friction = [{sticking}, {}]", short(sticking * hand.between("kinetic", 1.0, 0.5)))
    })
}

/// The key that puts `mass` on these nodes in equal shares.
fn weigh(sketch: &mut Sketch, nodes: &[usize], mass: f64) -> String {
    nodes.iter().for_each(|&node| sketch.nodes[node].carried += mass / nodes.len() as f64);
    format!("mass = {}", scaled(mass))
}

fn wheel(sketch: &mut Sketch, hand: &Hand, id: &str, node: usize) {
    let (radius, mass) = (hand.between("radius", 0.03, 0.06), hand.between("mass", 0.05, 0.01));
    sketch.nodes[node].radius = radius;
    sketch.rotors.push((id.into(), 0.5 * mass * radius * radius));
    let place = format!("node = {:?}, radius = {radius}", sketch.nodes[node].id);
    let mut keys = vec![place, weigh(sketch, &[node], mass), friction(hand).unwrap_or_default()];
    if hand.chance("motor", 0.7) {
        let (torque, speed) = (hand.between("torque", 0.02, 0.1), hand.between("speed", 10.0, 30.0));
        let throttle = hand.pick("throttle", &[0.0, 1.0, -1.0, 0.5]);
        // τs (u − ω/ω0) ω is greatest at half the free speed.
        sketch.power += torque * speed * throttle * throttle / 4.0;
        keys.push(format!("motor = {{ stall_torque = {}, no_load_speed = {speed} }}", scaled(torque)));
        keys.push(format!("throttle = {throttle}, mount = {:?}", hand.pick("mount", &sketch.members_at(node))));
    }
    sketch.entry("wheels", id, &keys);
}

/// The keys of a part that acts between the first member at `node` and a later one.
fn between_members(sketch: &Sketch, hand: &Hand, node: usize) -> Option<String> {
    let members = sketch.members_at(node);
    let (first, later) = members.split_first().filter(|(_, later)| !later.is_empty())?;
    Some(format!("node = {:?}, members = {:?}", sketch.nodes[node].id, [first.clone(), hand.pick("member", later)]))
}

fn servo(sketch: &mut Sketch, hand: &Hand, id: &str, node: usize) {
    let Some(place) = between_members(sketch, hand, node) else { return };
    let (torque, speed) = (hand.spread("torque", 0.1, 1.0), hand.between("speed", 5.0, 10.0));
    let mut keys = vec![place, format!("stall_torque = {}, top_speed = {speed}", scaled(torque))];
    keys.push(weigh(sketch, &[node], hand.between("mass", 0.01, 0.05)));
    sketch.hides_energy = true;
    if hand.chance("moves", 0.7) {
        // τs (1 − ω/top speed) ω is greatest at half the top speed.
        sketch.power += torque * speed / 4.0;
        keys.push(format!("target = {}", hand.signed("target", 1.5)));
        if hand.chance("pid", 0.3) {
            let [p, i, d] = [("p", 30.0), ("i", 5.0), ("d", 1.5)].map(|(gain, most)| hand.between(gain, 0.1, most));
            keys.push(format!("pid = {{ p = {}, i = {i}, d = {d} }}", scaled(p)));
        }
    }
    sketch.entry("servos", id, &keys);
}

fn rigid_joint(sketch: &mut Sketch, hand: &Hand, id: &str, node: usize) {
    let Some(place) = between_members(sketch, hand, node) else { return };
    sketch.has_rigid_rows = true;
    sketch.entry("rigid_joints", id, &[place]);
}

fn actuator(sketch: &mut Sketch, hand: &Hand, id: &str, node: usize) {
    let others = Vec::from_iter((0..node).filter(|&other| sketch.distance([other, node]) > 0.04));
    if others.is_empty() {
        return;
    }
    let nodes = [hand.pick("other", &others), node];
    let (force, speed) = (hand.spread("force", 1.0, 50.0), hand.between("speed", 0.025, 0.1));
    let mut keys = vec![sketch.ends(nodes), format!("max_force = {}, top_speed = {speed}", scaled(force))];
    keys.push(weigh(sketch, &nodes, hand.between("mass", 0.02, 0.06)));
    (sketch.hides_energy, sketch.has_impacts, sketch.has_rigid_rows) = (true, true, true);
    if hand.chance("moves", 0.7) {
        sketch.power += force * speed;
        keys.push(format!("target = {}", short(sketch.distance(nodes) * (1.0 + hand.signed("target", 0.3)))));
    }
    sketch.entry("actuators", id, &keys);
}
