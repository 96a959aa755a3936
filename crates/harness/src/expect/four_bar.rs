//! A row of parallelogram four-bar linkages.

use mechanica_reference::four_bar::FourBar;

use super::{Record, Reference, Refusal, require};
use crate::case::model::{Model, Support};

pub const FOUR_BAR: Reference = Reference {
    name: "four-bar",
    formula: "((n + 1)/3 + n) L θ″ = −((n + 1)/2 + n) g sin θ, for n loops",
    source: "All cranks share one angle and the couplers only translate, so the row is one compound pendulum, which \
             has no singular pose",
    solve,
};

const SHAPE: &str = "equal uniform rods: cranks upright on a level row of pins, and couplers between their tops";

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::no_parts_but(model, &["bodies"])?;
    require::no_terrain(model)?;
    require::only_gravity(model)?;
    let mut order: Vec<_> = (0..model.nodes.len()).collect();
    order.sort_by(|&a, &b| model.nodes[a].at[0].total_cmp(&model.nodes[b].at[0]));
    let (pins, tops): (Vec<_>, Vec<_>) = order.into_iter().partition(|&node| model.nodes[node].support.is_some());
    require::that(pins.len() == tops.len() && pins.len() >= 2 && model.members.is_empty(), SHAPE)?;

    let (origin, length) = (model.nodes[pins[0]].at, model.distance([pins[0], tops[0]]));
    let speed = model.nodes[tops[0]].velocity[0];
    for (index, (&pin, &top)) in pins.iter().zip(&tops).enumerate() {
        let is_at = |node: usize, height: f64| {
            let [x, y] = model.nodes[node].at;
            (x - origin[0] - index as f64 * length).hypot(y - origin[1] - height) <= 1e-12 * length
        };
        require::that(is_at(pin, 0.0) && is_at(top, length) && model.nodes[pin].support == Some(Support::Pin), SHAPE)?;
        require::that(model.nodes[top].velocity == [speed, 0.0], "every top to start at one speed along x")?;
        require::that(model.nodes[top].mass + model.world.hub_mass == 0.0, "tops with no mass of their own")?;
    }
    let cranks = pins.iter().zip(&tops).map(|(&pin, &top)| vec![pin, top]);
    let wanted = unordered(cranks.chain(tops.windows(2).map(<[_]>::to_vec)));
    let is_plain = model.bodies.iter().all(|rod| {
        let stated = [rod.inertia.is_some(), rod.centre.is_some(), rod.spin.is_some(), rod.velocity.is_some()];
        rod.mass == model.bodies[0].mass && !stated.contains(&true)
    });
    require::that(is_plain && unordered(model.bodies.iter().map(|rod| rod.nodes.clone())) == wanted, SHAPE)?;

    let linkage = FourBar { loops: pins.len() as u32 - 1, length, speed, gravity: model.world.gravity };
    for swing in linkage.motion(&record.times.clone())? {
        for (&pin, &top) in pins.iter().zip(&tops) {
            let (id, [x, y]) = (&model.nodes[top].id, model.nodes[pin].at);
            record.push(id, ["x", "y"], [x + swing.position[0], y + swing.position[1]]);
            record.push(id, ["vx", "vy"], swing.velocity);
        }
    }
    Ok(())
}

/// Sets of nodes in a form that does not depend on the order of listing.
fn unordered(sets: impl Iterator<Item = Vec<usize>>) -> Vec<Vec<usize>> {
    let mut sets: Vec<_> = sets.collect();
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_unstable();
    sets
}
