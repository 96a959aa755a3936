//! Statics on seeded random trusses, checked from the definition of equilibrium.

use mechanica_reference::statics::{Solution, exact, linear};
use mechanica_reference::{Node, Structure};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::models::*;

/// A strip of crossed bays with uneven nodes, loads, stiffnesses and misfits. Its diagonals are cables.
fn strip() -> impl Strategy<Value = Structure> {
    (1..6usize, prop::collection::vec(-1.0..1.0f64, 150), -9.0..9.0f64, 3.0..9.0f64).prop_map(
        |(bays, numbers, scale, stiffness)| {
            let mut numbers = numbers.into_iter();
            let mut next = || numbers.next().unwrap();
            let mut node = |i: usize| {
                let at = [(i / 2) as f64 + 0.2 * next(), (i % 2) as f64 + 0.2 * next()];
                let force = [next(), next()].map(|part| part * 10f64.powf(scale));
                if i < 2 { pin("pin", at) } else { Node::new(format!("n{i}"), at).with_force(force) }
            };
            let nodes: Vec<Node> = (0..2 * bays + 2).map(&mut node).collect();
            let mut members = Vec::new();
            for i in (0..2 * bays).step_by(2) {
                let mut size = || 10f64.powf(scale + stiffness + 2.0 * next());
                members.extend([[i, i + 2], [i + 1, i + 3], [i + 2, i + 3]].map(|ends| (ends, bar(size()))));
                members.extend([[i, i + 3], [i + 1, i + 2]].map(|ends| (ends, cable(size()))));
            }
            let mut strip = structure(nodes, &members);
            let lengths = strip.rest_lengths().unwrap();
            for (member, length) in strip.members.iter_mut().zip(lengths).step_by(3) {
                member.rest_length = Some(length * (1.0 + 1e-3 * next()));
            }
            strip
        },
    )
}

fn assert_equilibrium(strip: &Structure, solution: &Solution, follows: bool) {
    let mut net: Vec<[f64; 2]> = strip.nodes.iter().map(|node| node.force).collect();
    let scale = solution.forces.iter().chain(net.as_flattened()).fold(0.0, |most, force| force.abs().max(most));
    for ((member, rest), &force) in strip.members.iter().zip(strip.rest_lengths().unwrap()).zip(&solution.forces) {
        let [a, b] = member.nodes;
        let built = [0, 1].map(|axis| strip.nodes[b].at[axis] - strip.nodes[a].at[axis]);
        let moved = [0, 1].map(|axis| built[axis] + solution.displacements[b][axis] - solution.displacements[a][axis]);
        let span = if follows { moved } else { built };
        let direction = span.map(|part| part / span[0].hypot(span[1]));
        let strain = (direction[0] * moved[0] + direction[1] * moved[1]) / rest - 1.0;
        let carried = if member.material.cable { strain.max(0.0) } else { strain };
        assert!((force / member.material.youngs_modulus - carried).abs() < 1e-12 * (1.0 + strain.abs()));
        for axis in 0..2 {
            net[a][axis] += force * direction[axis];
            net[b][axis] -= force * direction[axis];
        }
    }
    for (net, reaction) in net.as_flattened().iter().zip(solution.reactions.as_flattened()) {
        assert!((net + reaction).abs() < 1e-12 * scale);
    }
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn linear_statics_balances_in_any_order(strip in strip()) {
        let solution = linear(&strip).unwrap();
        assert_equilibrium(&strip, &solution, false);
        let mut reversed = strip.clone();
        reversed.members.reverse();
        let scale: f64 = solution.forces.iter().map(|force| force.abs()).sum();
        for (a, b) in linear(&reversed).unwrap().forces.iter().rev().zip(&solution.forces) {
            prop_assert!((a - b).abs() < 1e-14 * scale);
        }
    }

    #[test]
    fn exact_statics_balances(strip in strip()) {
        assert_equilibrium(&strip, &exact(&strip).unwrap(), true);
    }
}
