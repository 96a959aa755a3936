//! Wheels, frames, blocks, cars, jacks and gears, each set up to be struck, jammed or driven hard.

use std::f64::consts::TAU;

use super::chain::{Kind, link};
use super::ground;
use crate::study::fuzz::dice::{Dice, Hand, short};
use crate::study::fuzz::parts;
use crate::study::fuzz::shape::{BODIES, LOOSE, MACHINE, on_grid};
use crate::study::fuzz::sketch::{FASTEST, HEAVIEST, LIGHTEST, Link, Sketch, scaled};

/// At rest, slow or very fast, m/s.
pub fn speed(hand: &Hand) -> f64 {
    hand.pick("haste", &[0.0, 0.02, 0.1, 0.3, 1.0]) * hand.between("speed", FASTEST, 0.2 * FASTEST)
}

/// From the lightest to the heaviest, kg.
pub fn mass(hand: &Hand) -> f64 {
    short(LIGHTEST * hand.count("mass", 1, (HEAVIEST / LIGHTEST) as usize) as f64)
}

/// Throws the model as one piece: straight down, along the ground or any way, and perhaps spinning.
pub fn hurl(sketch: &mut Sketch, hand: &Hand) {
    let direction = hand.pick("aim", &[0.0, 90.0, hand.signed("slant", 80.0), hand.signed("direction", 180.0)]);
    let (sin, cos) = libm::sincos(direction.to_radians());
    let reach = (0..sketch.nodes.len()).map(|node| sketch.distance([0, node])).fold(0.05, f64::max);
    let speed = speed(hand);
    let spin = if hand.chance("spins", 0.4) { hand.signed("spin", speed / reach) } else { 0.0 };
    sketch.throw([sin, -cos].map(|share| short(speed * share)), spin);
}

/// A wheel in a groove, alone or driven against an arm that carries a mass.
pub fn wedged_wheel(sketch: &mut Sketch, dice: &Dice) {
    let axle = sketch.node("A", [0.0; 2], mass(&dice.of("A")));
    let hand = dice.of("B");
    if hand.chance("exists", 0.4) {
        let end = sketch.node("B", [hand.signed("x", 0.1), hand.between("y", 0.1, 0.3)], mass(&hand));
        link(sketch, dice, [axle, end], hand.pick("kind", &[Kind::Bar, Kind::Rod]));
    }
    parts::wheel(sketch, &dice.of("wheel"), "wheel", axle);
    hurl(sketch, &dice.of("world"));
    ground::lay(sketch, dice, &[ground::groove]);
}

pub fn hurled_frame(sketch: &mut Sketch, dice: &Dice) {
    LOOSE.frame(sketch, dice, "ABCDEFG");
    hurl(sketch, &dice.of("world"));
    ground::lay(sketch, dice, ground::ANY);
}

/// Makes one body of the nodes, with from a fifth to all of the inertia that it would have with its mass on them.
fn block(sketch: &mut Sketch, hand: &Hand, nodes: &[usize]) {
    let pairs = nodes.iter().flat_map(|&a| nodes.iter().map(move |&b| [a, b]));
    let gyration = pairs.map(|pair| sketch.distance(pair).powi(2)).sum::<f64>() / (2 * nodes.len().pow(2)) as f64;
    let mass = mass(hand);
    let inertia = scaled(short(mass * gyration * hand.between("inertia", 0.2, 0.99)));
    let ids = Vec::from_iter(nodes.iter().map(|&node| &sketch.nodes[node].id));
    let keys = [format!("nodes = {ids:?}, inertia = {inertia}"), sketch.weigh(nodes, mass)];
    sketch.entry("bodies", "block", &keys);
}

/// A rigid polygon, whose edges may be members that corners of the ground can strike.
pub fn hurled_block(sketch: &mut Sketch, dice: &Dice) {
    let hand = dice.of("block");
    let (corners, size) = (hand.count("corners", 2, 8), ["width", "height"].map(|name| hand.spread(name, 0.05, 0.5)));
    let turn = if hand.chance("tilted", 0.6) { hand.signed("tilt", 3.0) } else { 0.0 };
    let own = hand.pick("corner mass", &[0.0, LIGHTEST]);
    let nodes = Vec::from_iter((0..corners).map(|i| {
        let (sin, cos) = libm::sincos(turn + TAU * (i as f64 + 0.5) / corners as f64);
        sketch.node(&format!("c{i}"), [size[0] * sin, size[1] * cos].map(|part| on_grid(part, 1.0)), own)
    }));
    block(sketch, &hand, &nodes);
    if corners > 2 && hand.chance("edges", 0.3) {
        for i in 0..corners {
            link(sketch, dice, [i, (i + 1) % corners], Kind::Bar);
        }
    }
    hurl(sketch, &dice.of("world"));
    ground::lay(sketch, dice, ground::ANY);
}

/// Two wheels under a tall load, on a rigid chassis or a truss.
pub fn car(sketch: &mut Sketch, dice: &Dice) {
    let hand = dice.of("car");
    let (base, is_rigid) = (hand.spread("wheelbase", 0.15, 1.0), hand.chance("rigid", 0.6));
    let own = if is_rigid { 0.0 } else { LIGHTEST };
    let axles = [("R", -0.5), ("F", 0.5)].map(|(id, side)| sketch.node(id, [side * base, 0.0], own));
    let load = if is_rigid { 0.0 } else { mass(&hand) };
    let top = sketch.node("T", [hand.signed("x", base / 2.0), hand.between("y", 0.05, 2.0 * base)], load);
    if is_rigid {
        block(sketch, &hand, &[axles[0], axles[1], top]);
        sketch.links.push(Link { id: "block".into(), nodes: axles, is_body: true });
    } else {
        for nodes in [axles, [axles[0], top], [axles[1], top]] {
            link(sketch, dice, nodes, Kind::Bar);
        }
    }
    for (id, axle) in ["rear", "front"].into_iter().zip(axles) {
        parts::wheel(sketch, &dice.of(id), id, axle);
    }
    sketch.throw([speed(&hand), 0.0], 0.0);
    ground::lay(sketch, dice, &[ground::level, ground::level, ground::rough, ground::walls, ground::steps]);
}

/// An actuator that lifts a load off the ground: straight up on rollers, or as one side of a triangle.
pub fn jack(sketch: &mut Sketch, dice: &Dice) {
    let hand = dice.of("jack");
    let foot = sketch.node("foot", [0.0; 2], hand.spread("foot", 1.0, LIGHTEST));
    let load = sketch.node("load", [0.0, hand.spread("height", 0.1, 1.0)], mass(&hand));
    if hand.chance("triangle", 0.6) {
        let heel = sketch.node("heel", [hand.spread("heel", 0.1, 1.0), 0.0], LIGHTEST);
        sketch.nodes[load].at[0] = hand.between("lean", 0.0, sketch.nodes[heel].at[0]);
        link(sketch, dice, [heel, load], hand.pick("boom", &[Kind::Bar, Kind::Rod]));
        if hand.chance("tied", 0.7) {
            link(sketch, dice, [foot, heel], hand.pick("tie", &[Kind::Bar, Kind::Rod, Kind::Cable]));
        }
    } else {
        [foot, load].into_iter().for_each(|node| sketch.support(node, "roller-y"));
    }
    parts::actuator_between(sketch, &hand, "jack", [foot, load]);
    ground::lay(sketch, dice, &[ground::level, ground::level, ground::rough, ground::groove]);
}

/// A line of gears on pins, with stops, motors and brakes. The last may work a slider through a crank.
pub fn gears(sketch: &mut Sketch, dice: &Dice) {
    const MODULE: f64 = 0.002;
    let (train, mut x) = (dice.of("train"), 0.0);
    let (count, has_crank) = (train.count("gears", 1, 5), train.chance("crank", 0.4));
    // A gear that starts out of step with the next is an impact.
    let (rim_speed, is_in_step) = (speed(&train), !train.chance("clashes", 0.3));
    for i in 0..count {
        let (disc, axle) = (format!("disc{i}"), format!("axle{i}"));
        let hand = dice.of(&disc);
        let (teeth, mass) = (hand.count("teeth", 10, 100), mass(&hand));
        let radius = MODULE * teeth as f64 / 2.0;
        x += if i > 0 { radius } else { 0.0 };
        let node = sketch.node(&axle, [on_grid(x, 1.0), 0.0], 0.0);
        sketch.support(node, "pin");
        let spin = if is_in_step || i == 0 { rim_speed / radius * if i % 2 == 0 { 1.0 } else { -1.0 } } else { 0.0 };
        let (inertia, mut nodes) = (short(mass * radius * radius / 2.0), vec![axle.clone()]);
        if has_crank && i + 1 == count {
            nodes.push(crank(sketch, dice, [x, radius], spin));
        }
        sketch.spin_energy += inertia * spin * spin / 2.0;
        let place = format!("nodes = {nodes:?}, centre = {:?}", sketch.nodes[node].at);
        let keys = [place, sketch.weigh(&[node], mass), format!("inertia = {}, spin = {spin:?}", scaled(inertia))];
        sketch.entry("bodies", &disc, &keys);
        sketch.entry("gears", &format!("gear{i}"), &[format!("body = {disc:?}, teeth = {teeth}, module = {MODULE}")]);
        if i > 0 {
            let backlash = hand.pick("backlash", &[0.0, 0.0, 1e-5, 1e-3]);
            let keys = format!("gears = [\"gear{}\", \"gear{i}\"], backlash = {backlash}", i - 1);
            sketch.entry("meshes", &format!("mesh{i}"), &[keys]);
        }
        let (hinge, place) = (format!("hinge{i}"), format!("node = {axle:?}, body = {disc:?}"));
        if hand.chance("hinge", 0.6) {
            parts::hinge_at(sketch, &dice.of(&hinge), &hinge, place);
        } else if hand.chance("torque", 0.5) {
            // Alone, the disc's rim would gain up to the top speed in a second.
            let torque = hand.signed("steady torque", inertia * FASTEST / radius);
            sketch.push += torque.abs() / (2.0 * inertia).sqrt();
            sketch.entry("hinges", &hinge, &[place, format!("torque = {}", scaled(torque))]);
        }
        x += radius;
    }
}

/// Adds a slider to the right of a crank pin that stands above its axle, and gives the pin's id.
fn crank(sketch: &mut Sketch, dice: &Dice, [x, throw]: [f64; 2], spin: f64) -> String {
    let (hand, [x, throw]) = (dice.of("slider"), [x, throw].map(|part| on_grid(part, 1.0)));
    let pin = sketch.node("pin", [x, throw], 0.0);
    let slider = sketch.node("slider", [on_grid(x + throw * hand.between("rod", 4.0, 0.5), 1.0), 0.0], mass(&hand));
    sketch.support(slider, "roller-x");
    link(sketch, dice, [pin, slider], hand.pick("kind", &[Kind::Bar, Kind::Rod]));
    [pin, slider].into_iter().for_each(|node| sketch.set_velocity(node, [-spin * throw, 0.0]));
    "pin".into()
}

/// A random frame with every kind of part, thrown at the ground or adrift.
pub fn wild_machine(sketch: &mut Sketch, dice: &Dice) {
    let world = dice.of("world");
    world.pick("frame", &[&MACHINE, &BODIES]).frame(sketch, dice, "ABCDE");
    hurl(sketch, &world);
    if dice.of("ground").chance("exists", 0.8) {
        ground::lay(sketch, dice, ground::ANY);
    }
}
