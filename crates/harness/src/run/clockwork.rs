//! How gears and escapements are drawn.

use std::f64::consts::{PI, TAU};

use crate::case::drivetrain::{Arbor, Escapement};
use crate::case::model::{Model, Vector};
use crate::results::{Rotor, Shape};

/// Past this many, an escape wheel's teeth would be too fine to see.
const MOST_DRAWN_TEETH: u32 = 120;

/// A shape that turns with a body, or with nothing.
pub struct Piece {
    pub rotor: Rotor,
    pub body: Option<usize>,
    /// Its angle as built, which sets its teeth between those of its mate.
    pub phase: f64,
}

pub fn pieces(model: &Model) -> Vec<Piece> {
    let piece = |id: &String, Arbor { node, body }, shape, phase| Piece {
        rotor: Rotor { id: id.clone(), node, shape },
        body,
        phase,
    };
    let mut pieces = Vec::new();
    for (gear, phase) in model.drivetrain.gears.iter().zip(phases(model)) {
        let shape = Shape::Gear { radius: gear.module * f64::from(gear.teeth) / 2.0, teeth: gear.teeth };
        pieces.push(piece(&gear.id, gear.arbor, shape, phase.unwrap_or(0.0)));
    }
    for part in &model.drivetrain.escapements {
        let [wheel, anchor] = escapement(model, part).map(|outline| Shape::Body { outline });
        pieces
            .extend([piece(&part.id, part.wheel, wheel, 0.0), piece(&part.id, part.anchor, anchor, part.anchor_angle)]);
    }
    pieces
}

fn bearing(model: &Model, from: Arbor, to: Arbor) -> f64 {
    let [from, to] = [from, to].map(|arbor| model.nodes[arbor.node].at);
    libm::atan2(to[1] - from[1], to[0] - from[0])
}

/// Each mesh turns one of its gears, if no earlier mesh has, until a gap faces the other's tooth.
fn phases(model: &Model) -> Vec<Option<f64>> {
    let gears = &model.drivetrain.gears;
    let mut phases = vec![None; gears.len()];
    for mesh in &model.drivetrain.meshes {
        let [mut set, mut free] = mesh.gears;
        if phases[free].is_some() {
            (set, free) = (free, set);
        }
        let (fixed, turned) = (&gears[set], &gears[free]);
        let contact = bearing(model, fixed.arbor, turned.arbor) + if turned.is_internal { PI } else { 0.0 };
        let past_tooth = f64::from(fixed.teeth) * (contact - *phases[set].get_or_insert(0.0));
        phases[free].get_or_insert(match fixed.is_internal || turned.is_internal {
            true => contact - past_tooth / f64::from(turned.teeth),
            false => contact + PI + (past_tooth - PI) / f64::from(turned.teeth),
        });
    }
    phases
}

/// The outlines of the wheel and the anchor, in the usual proportions: the pallets span about a quarter of the wheel,
/// and their arms are tangents to it.
fn escapement(model: &Model, part: &Escapement) -> [Vec<Vector>; 2] {
    let teeth = part.teeth.clamp(6, MOST_DRAWN_TEETH);
    let (pitch, distance) = (TAU / f64::from(teeth), model.distance([part.wheel.node, part.anchor.node]));
    let half_span = (f64::from(teeth / 4) + 0.5) * pitch / 2.0;
    let (radius, towards_anchor) = (distance * libm::cos(half_span), bearing(model, part.wheel, part.anchor));
    let polar = |reach: f64, angle: f64| [reach * libm::cos(angle), reach * libm::sin(angle)];
    let leans_forward = part.anchor_angle > 0.0 || (part.anchor_angle == 0.0 && !part.is_clockwise);
    let first_tooth = towards_anchor + if leans_forward { half_span } else { -half_span };
    let forward = if part.is_clockwise { -pitch } else { pitch };
    let wheel = (0..teeth).map(|tooth| first_tooth + f64::from(tooth) * forward);
    let wheel = wheel.flat_map(|tip| [polar(radius, tip), polar(0.85 * radius, tip - 0.1 * forward)]);
    let pivot = polar(distance, towards_anchor);
    let from_pivot = |(share, angle): (f64, f64)| {
        let [x, y] = polar(share * radius, towards_anchor + angle);
        [x - pivot[0], y - pivot[1]]
    };
    let arm = [(1.25, half_span), (0.98, half_span), (1.12, 0.85 * half_span)];
    let other_arm = arm.into_iter().rev().map(|(share, angle)| (share, -angle));
    let [over, under] = [1.08, 0.92].map(|share| (share * distance / radius, 0.0));
    let anchor = [over].into_iter().chain(arm).chain([under]).chain(other_arm).map(from_pivot);
    // Two arbors on one axis leave nothing to draw.
    if distance > 0.0 { [wheel.collect(), anchor.collect()] } else { [vec![[0.0; 2]], vec![[0.0; 2]]] }
}
