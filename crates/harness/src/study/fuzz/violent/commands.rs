//! Events in mid-run: new orders for the drives, blows and cuts.

use super::FRAME_RATE;
use crate::study::fuzz::dice::{Dice, Hand, short};
use crate::study::fuzz::sketch::{FASTEST, Sketch, scaled};

pub fn give(sketch: &mut Sketch, dice: &Dice, frames: usize) {
    let at = |frame: usize| format!("at = \"{frame}/{FRAME_RATE} s\"");
    let when = |hand: &Hand| hand.between("frame", 1.0, frames as f64) as usize;
    for number in 1..=4 {
        let hand = dice.of(&format!("order {number}"));
        if !sketch.drives.is_empty() && hand.chance("exists", 0.5) {
            let keys = order(sketch, &hand);
            sketch.repeat("events", &format!("{}\n{keys}", at(when(&hand))));
        }
    }

    let hand = dice.of("blow");
    let targets = Vec::from_iter(sketch.nodes.iter().filter(|node| node.mass > 0.0).map(|it| (it.id.clone(), it.mass)));
    if !targets.is_empty() && hand.chance("exists", 0.25) {
        let ((node, mass), frame) = (hand.pick("node", &targets), when(&hand));
        let lasts = hand.count("frames", 1, 10);
        // The least of them changes nothing but the solver's history.
        let force = mass * hand.spread("speed", 1e-4, FASTEST) * FRAME_RATE / lasts as f64;
        let (sin, cos) = libm::sincos(hand.signed("direction", 180.0).to_radians());
        let [x, y] = [cos, sin].map(|share| short(force * share));
        sketch.push += libm::hypot(x, y) / (2.0 * mass).sqrt();
        sketch.repeat("events", &format!("{}\nnode = {node:?}\nforce = [{}, {}]", at(frame), scaled(x), scaled(y)));
        if frame + lasts < frames {
            sketch.repeat("events", &format!("{}\nnode = {node:?}\nforce = [0, 0]", at(frame + lasts)));
        }
    }

    let hand = dice.of("cut");
    let members = Vec::from_iter(sketch.links.iter().filter(|link| !link.is_body).map(|link| link.id.clone()));
    if !members.is_empty() && hand.chance("exists", 0.15) {
        sketch.repeat("events", &format!("{}\ncut = {:?}", at(when(&hand)), hand.pick("member", &members)));
    }
}

/// The keys of an order to one of the drives: to brake, to go to either extreme, or anything between.
fn order(sketch: &mut Sketch, hand: &Hand) -> String {
    let drive = hand.pick("drive", &Vec::from_iter(&sketch.drives));
    if drive.brakes && !hand.chance("drives on", 0.6) {
        return format!("{} = 0", drive.keys);
    }
    let [low, high] = drive.range;
    let value = hand.pick("extreme", &[short(high), short(low), hand.between("value", low, high)]);
    sketch.power += drive.power;
    format!("{} = {value}", drive.keys)
}
