use super::Matrix;
use super::plan::Plan;
use faer::prelude::Solve;
use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

type Term = (usize, DVec2);

fn add_spring<const N: usize>(matrix: &mut Matrix, terms: [Term; N], force: f64, stiffness: f64) {
    let (freedoms, gradient) = (terms.map(|term| term.0), crate::rows::gradient(terms.map(|term| term.1)));
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
        matrix.springs(simd).add(&mut super::Places::default(), &freedoms, &gradient, force, stiffness);
    });
}

/// The worst difference from faer, as a share of the largest unknown, for unit masses joined by springs. Each spring
/// also pushes sideways by `friction` × its force, as a sliding contact does.
fn error_against_faer(size: usize, springs: &[[Term; 2]], stiffness: f64, friction: f64) -> f64 {
    let couplings: Vec<_> = springs.iter().map(|[first, second]| [first.0, second.0]).collect();
    let mut matrix = Matrix::lasting(size, &couplings).unwrap();
    // Nothing of the first solve may be left for the second.
    let [first, second] = [(); 2].map(|()| error_of_solve(&mut matrix, springs, stiffness, friction));
    assert_eq!(first, second);
    first
}

fn error_of_solve(matrix: &mut Matrix, springs: &[[Term; 2]], stiffness: f64, friction: f64) -> f64 {
    let size = matrix.vector.len();
    matrix.clear_blocks();
    matrix.diagonal.fill(Default::default());
    matrix.vector.fill(DVec2::ZERO);
    let mut dense = faer::Mat::<f64>::identity(2 * size, 2 * size);
    let load = |coordinate: usize| (coordinate % 7) as f64 - 2.5;
    for freedom in 0..size {
        for (axis, unit) in DVec2::AXES.into_iter().enumerate() {
            add_spring(matrix, [(freedom, unit)], load(2 * freedom + axis), 1.0);
        }
    }
    let entries = |terms: [Term; 2]| terms.into_iter().flat_map(|(on, part)| [(2 * on, part.x), (2 * on + 1, part.y)]);
    let mut add_dense = |left, right, factor: f64| {
        entries(left)
            .for_each(|(row, a)| entries(right).for_each(|(column, b)| dense[(row, column)] += factor * a * b));
    };
    for &spring in springs {
        add_spring(matrix, spring, 0.0, stiffness);
        add_dense(spring, spring, stiffness);
    }
    for &spring in springs.iter().filter(|_| friction != 0.0) {
        let sideways = spring.map(|(freedom, part)| (freedom, part.perp()));
        matrix.add_skew(sideways.into_iter(), spring.into_iter(), friction * stiffness);
        add_dense(sideways, spring, friction * stiffness);
    }
    let expected = dense.partial_piv_lu().solve(faer::Mat::from_fn(2 * size, 1, |row, _| load(row)));
    matrix.solve(fearless_simd::Level::new());
    let ours = faer::Mat::from_fn(2 * size, 1, |row, _| matrix.vector[row / 2][row % 2]);
    (ours - &expected).norm_max() / expected.norm_max()
}

fn springs(size: usize, most: usize) -> impl Strategy<Value = Vec<[Term; 2]>> {
    let part = || (-1.0..1.0, -1.0..1.0).prop_map(DVec2::from);
    let spring = (0..size, 1..size, part(), part());
    prop::collection::vec(spring.prop_map(move |(from, on, a, b)| [(from, a), ((from + on) % size, b)]), 0..most)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn matches_faer_on_any_pattern(springs in springs(24, 120)) {
        prop_assert!(error_against_faer(24, &springs, 10.0, 0.0) < 1e-13);
    }

    #[test]
    fn matches_faer_when_friction_makes_it_unsymmetric(springs in springs(24, 120)) {
        prop_assert!(error_against_faer(24, &springs, 10.0, 0.4) < 1e-12);
    }

    /// The error may grow with the condition, here 1e10, but not with its square.
    #[test]
    fn stays_stable_with_stiff_springs(springs in springs(12, 16)) {
        prop_assert!(error_against_faer(12, &springs, 1e10, 0.0) < 1e-4);
    }
}

#[test]
fn work_on_a_long_truss_grows_linearly() {
    for size in [65, 6401] {
        let strip: Vec<_> =
            (1..size).flat_map(|node: usize| [[node - 1, node], [node.saturating_sub(2), node]]).collect();
        let plan = Plan::new(size, &strip).unwrap();
        assert_eq!((plan.rows.len(), plan.targets.len()), (2 * size - 3, size - 2));
    }
}

/// A square of nodes, with both diagonals in each cell.
fn sheet(side: usize) -> Vec<[usize; 2]> {
    let is_near = |[a, b]: &[usize; 2]| (a / side).abs_diff(b / side) <= 1 && (a % side).abs_diff(b % side) <= 1;
    (0..side * side).flat_map(|first| (0..first).map(move |second| [first, second])).filter(is_near).collect()
}

#[test]
fn matches_faer_on_a_sheet_with_panels_of_every_width() {
    let spring = |([first, second], index): ([usize; 2], u32)| {
        let axis = DVec2::from(libm::sincos(f64::from(index)));
        [(first, axis), (second, -axis)]
    };
    let springs = Vec::from_iter(sheet(12).into_iter().zip(0..).map(spring));
    assert!(error_against_faer(144, &springs, 10.0, 0.0) < 1e-13);
}

/// Nested dissection of a sheet with n nodes a side needs 829 n³/84 updates, less terms of lower order (George 1973).
#[test]
fn a_lasting_plan_of_a_sheet_beats_minimum_degree_and_the_bound_of_nested_dissection() {
    for side in [21, 31] {
        let work = |plan: Option<Plan>| plan.map(|plan| plan.rows.len() + plan.targets.len()).unwrap();
        let lasting = work(Plan::lasting(side * side, &sheet(side), 3));
        assert!(lasting < work(Plan::new(side * side, &sheet(side))));
        assert!(lasting < 829 * side.pow(3) / 84);
    }
}

#[test]
fn refuses_a_pattern_past_the_limit_on_work() {
    let all_pairs: Vec<_> = (0..700).flat_map(|first| (0..first).map(move |second| [first, second])).collect();
    assert!(Plan::new(700, &all_pairs).is_none());
}
