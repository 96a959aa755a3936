use approx::{assert_abs_diff_eq as near, assert_relative_eq};
use mechanica_reference::statics::{exact, linear};
use mechanica_reference::{Error, FailureMode, Material, Node, Support};

use crate::models::*;

#[test]
fn the_catalogue_gives_the_published_limits() {
    let [balsa, pine, tube, wire] = ["Balsa", "pine", "aluminum", "wire"].map(|name| Material::named(name).unwrap());
    for (limit, force, mode) in [
        (balsa.compression_limit(0.2), 51.404190, FailureMode::Buckling),
        (balsa.compression_limit(0.05), 310.0, FailureMode::Crushing),
        (balsa.tension_limit(), 500.0, FailureMode::Tension),
        (pine.compression_limit(0.01), 2118.4, FailureMode::Crushing),
        (pine.compression_limit(1.0), 28.635012, FailureMode::Buckling),
        (tube.compression_limit(1.0), 334.56775, FailureMode::Buckling),
        (tube.tension_limit(), 5220.0, FailureMode::Tension),
        (wire.tension_limit(), 141.37167, FailureMode::Tension),
    ] {
        let limit = limit.unwrap().unwrap();
        assert_relative_eq!(limit.force, force, max_relative = 1e-7);
        assert_eq!(limit.mode, mode);
    }
    near!(balsa.bending_limit().unwrap().unwrap(), 20e6 * 125e-9 / 6.0, epsilon = 1e-14);
    assert_eq!((wire.compression_limit(1.0), Material::named("oak")), (Ok(None), None));
}

#[test]
fn the_127_member_truss_matches_opensees_wherever_it_stands() {
    for offset in [0.0, 1e4] {
        let truss = placed(warren(32), 0.0, offset);
        assert_eq!(truss.members.len(), 127);
        for (solution, sag, force) in
            [(linear(&truss), 7.47489312, -84.6325173), (exact(&truss), 7.48160667, -84.643747)]
        {
            let solution = solution.unwrap();
            near!(-1e3 * solution.displacements[32][1], sag, epsilon = 1e-8);
            near!(solution.forces.iter().copied().fold(0.0, f64::min), force, epsilon = 1e-7);
            let weight = 9.81 * truss.masses().unwrap().iter().sum::<f64>();
            near!(solution.reactions[0][1] + solution.reactions[64][1], weight, epsilon = 1e-13);
            assert_eq!(solution.reactions[64][0], 0.0);
            near!(solution.utilization.iter().copied().fold(0.0, f64::max), -force / 310.0, epsilon = 1e-8);
        }
    }
}

#[test]
fn a_cable_that_a_first_pass_finds_compressed_returns() {
    let frame = square([[10.0, -1e4], [0.0, -1e4]], &[[0, 2], [3, 1]]);
    for (solution, force) in [(linear(&frame).unwrap(), 14.142), (exact(&frame).unwrap(), 29.153)] {
        near!(solution.forces[3], force, epsilon = 5e-4);
        assert_eq!((solution.forces[4], solution.slack), (0.0, vec![false, false, false, false, true]));
    }
}

#[test]
fn mechanisms_are_named_at_any_angle_place_and_stiffness() {
    for (angle, offset, stiffness) in [(0.0, 0.0, 2e7), (17f64.to_radians(), 0.0, 1e-9), (0.3, 1e10, 1e20)] {
        let moving = |structure| match linear(&placed(structure, angle, offset)) {
            Err(Error::Mechanism(motion)) => motion,
            other => panic!("{other:?}"),
        };
        assert_eq!(moving(square([[0.0; 2]; 2], &[])).nodes, ["B", "C"]);
        let sag = moving(two_bars(0.0, bar(stiffness), 100.0));
        assert_eq!(sag.nodes, ["B"]);
        near!(sag.shape[1][..], [angle.sin(), -angle.cos()][..], epsilon = 1e-5);
        let mut loose = warren(2);
        loose.nodes.iter_mut().for_each(|node| node.support = Support::Free);
        assert_eq!(moving(loose).nodes.len(), 5);
    }
}

#[test]
fn a_slack_cable_leaves_a_mechanism_unless_another_bounds_the_play() {
    for (push, rest_length) in [(10.0, None), (0.0, Some(1.5))] {
        let mut frame = square([[push, -1e4], [0.0, -1e4]], &[[3, 1]]);
        frame.members[3].rest_length = rest_length;
        let error = linear(&frame).unwrap_err();
        assert_eq!(error.to_string(), "the structure is a mechanism: B, C can move (slack: DB)");
    }
    let crossed = linear(&square([[0.0, -1e4]; 2], &[[0, 2], [3, 1]])).unwrap();
    near!(crossed.forces[..], [-1e4, 0.0, -1e4, 0.0, 0.0][..], epsilon = 1e-9);
    assert_eq!(exact(&square([[0.0; 2]; 2], &[[0, 2], [3, 1]])).unwrap().forces, [0.0; 5]);
}

#[test]
fn two_bars_in_line_stiffen() {
    for material in [bar(2e7), cable(2e7)] {
        let solution = exact(&placed(two_bars(0.0, material, 100.0), 0.3, 0.0)).unwrap();
        near!(solution.displacements[1][0].hypot(solution.displacements[1][1]), 17.101e-3, epsilon = 5e-7);
        near!(solution.forces[0], 2924.2, epsilon = 0.05);
    }
}

#[test]
fn a_chain_hangs_under_a_heavy_end() {
    let mut hanging = chain(10, [0.0, -1.0], bar(2e7), 0.1);
    hanging.nodes[10].mass = 1000.0;
    let solution = exact(&hanging).unwrap();
    near!(solution.forces[0], 9818.829, epsilon = 1e-11);
    near!(solution.displacements[10][1], -9.81 * 10004.5 / 2e7, epsilon = 1e-17);
}

#[test]
fn a_chain_swings_down_and_keeps_every_digit_of_a_tiny_strain() {
    for material in [bar(1e3), bar(1e9), cable(1e9), bar(1e13)] {
        let solution = exact(&chain(5, [0.6, 0.8], material, 1.0)).unwrap();
        near!(solution.forces[..], [5.0, 4.0, 3.0, 2.0, 1.0].map(|n| n * 9.81)[..], epsilon = 1e-13);
        near!(solution.displacements[5][..], [-3.0, -9.0 - 15.0 * 9.81 / material.youngs_modulus][..], epsilon = 1e-13);
    }
}

#[test]
fn a_determinate_truss_has_the_same_forces_however_its_stiffnesses_differ() {
    let mut uneven = warren(4);
    uneven.members.iter_mut().step_by(3).for_each(|member| member.material.youngs_modulus *= 1e-12);
    near!(linear(&uneven).unwrap().forces[..], linear(&warren(4)).unwrap().forces[..], epsilon = 1e-13);
}

#[test]
fn a_misfit_prestresses_a_redundant_structure_and_moves_a_determinate_one() {
    let mut string = two_bars(0.0, cable(1e4), 0.0);
    string.members[0].rest_length = Some(0.5);
    // Springs of 2e4 and 1e4 N/m in series share a misfit of 0.5 m.
    near!(exact(&string).unwrap().forces[..], [1e4 / 3.0; 2][..], epsilon = 1e-11);
    string.nodes[1].support = Support::RollerX;
    near!(linear(&string).unwrap().forces[..], [1e4 / 3.0; 2][..], epsilon = 1e-11);

    let mut roof = two_bars(1.0, bar(1e4), 0.0);
    roof.members.iter_mut().for_each(|member| member.rest_length = Some(1.25));
    near!(exact(&roof).unwrap().displacements[1][..], [0.0, -0.25][..], epsilon = 1e-15);
}

#[test]
fn exact_statics_tells_unstable_from_neutral_from_falling() {
    assert!(matches!(exact(&chain(1, [0.0, 1.0], bar(1e6), 1.0)), Err(Error::Unstable(_))));
    assert!(matches!(exact(&square([[0.0, -1.0]; 2], &[])), Err(Error::Unstable(_))));
    assert!(matches!(exact(&square([[0.0; 2]; 2], &[])), Err(Error::Mechanism(_))));
    let mut loose = warren(2);
    loose.nodes.iter_mut().for_each(|node| node.support = Support::Free);
    for falling in [loose, structure(vec![Node::new("A", [0.0; 2]).with_mass(1.0)], &[])] {
        let result = exact(&falling);
        assert!(matches!(result, Err(Error::NoEquilibrium(_))), "{result:?}");
    }
}

#[test]
fn structures_with_nothing_to_solve_still_have_reactions() {
    let held = structure(vec![pin("A", [0.0; 2]).with_mass(2.0), pin("B", [1.0, 0.0])], &[([0, 1], bar(1.0))]);
    for solve in [linear, exact] {
        assert_eq!(solve(&held).unwrap().reactions, [[0.0, 19.62], [0.0; 2]]);
        assert!(solve(&structure(vec![], &[])).unwrap().forces.is_empty());
    }
    assert!(matches!(linear(&structure(vec![Node::new("A", [0.0; 2])], &[])), Err(Error::Mechanism(_))));
}

#[test]
fn bad_input_is_named() {
    let refusal = |structure| linear(&structure).unwrap_err().to_string();
    assert_eq!(refusal(chain(1, [0.0; 2], bar(1.0), 1.0)), "the built length of member n0n1 must be positive, not 0");
    assert!(refusal(two_bars(1.0, bar(f64::NAN), 1.0)).contains("Young's modulus of member AB"));
    assert!(refusal(two_bars(1.0, bar(1.0), f64::INFINITY)).contains("force on node B"));
    assert!(refusal(warren(1000)).contains("at most 3000 freedoms"));
}
