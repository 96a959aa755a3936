//! Substeps that the engine chooses.

use crate::determinism::pendulum_and_cart;
use crate::scenes::{bar, cable, pin, run, thrown, weightless};
use mechanica_engine::{Member, ModelBuilder, NodeId, Settings, Solver, World};

fn asking(accuracy: f64) -> Settings {
    Settings::default().with_accuracy(accuracy).with_breakage(false)
}

fn start(builder: &ModelBuilder, settings: Settings) -> World {
    World::new(&builder.build().unwrap(), settings).unwrap()
}

/// The furthest that a node is from its exact path in 2 s, m.
fn error(world: &mut World, node: NodeId, exact: impl Fn(f64) -> [f64; 2]) -> f64 {
    let frame = |_| {
        world.step().unwrap();
        let ([x, y], [exact_x, exact_y]) = (world.position(node), exact(world.time()));
        (x - exact_x).hypot(y - exact_y)
    };
    (0..120).map(frame).fold(0.0, f64::max)
}

/// A kilogram circles at a radius of 0.5 m, on a rod that is stretched by just its pull.
fn whirl(rate: f64) -> (ModelBuilder, NodeId, impl Fn(f64) -> [f64; 2]) {
    let mut builder = weightless();
    let (hub, weight) = (pin([0.0, 0.0]), thrown([0.5, 0.0], [0.0, 0.5 * rate], 1.0));
    let ends = [builder.add_node("hub", hub), builder.add_node("weight", weight)];
    let rest_length = 0.5 / (1.0 + 0.5 * rate * rate / 1e8);
    builder.add_member("rod", Member::new(ends, bar(1e8)).with_rest_length(rest_length));
    (builder, ends[1], move |time| [0.5 * (rate * time).cos(), 0.5 * (rate * time).sin()])
}

#[test]
fn a_whirl_at_3000_rpm_keeps_to_each_accuracy_at_the_cost_of_fourth_order() {
    let solves = [1e-2, 1e-4, 1e-6].map(|accuracy| {
        let (builder, weight, exact) = whirl(314.0);
        let mut world = start(&builder, asking(accuracy));
        let error = error(&mut world, weight, exact);
        assert!(error < 10.0 * accuracy, "{error} for {accuracy}");
        world.solver_counts().solves
    });
    // An error 1e4 times smaller takes 10 times the steps at fourth order, and 100 times at second.
    assert!(solves[2] < 15 * solves[0], "{solves:?}");
}

#[test]
fn an_undamped_vibration_is_followed_at_any_rate() {
    for rate in [3.0, 100.0, 3000.0] {
        let mut builder = weightless();
        let weight = thrown([1.0, 0.0], [1e-3 * rate, 0.0], 1.0);
        let ends = [builder.add_node("wall", pin([0.0, 0.0])), builder.add_node("weight", weight)];
        builder.add_member("spring", Member::new(ends, bar(rate * rate).with_damping(0.0)));
        let error = error(&mut start(&builder, asking(1e-3)), ends[1], |time| [1.0 + 1e-3 * (rate * time).sin(), 0.0]);
        assert!(error < 10.0 * 1e-3 * 1e-3, "{error} at {rate} rad/s");
    }
}

#[test]
fn a_load_that_rises_after_a_long_rest_is_followed() {
    let (rate, rise) = (120.0_f64, 0.02);
    let mut builder = weightless();
    let weight = thrown([1.0, 0.0], [0.0, 0.0], 1.0);
    let ends = [builder.add_node("wall", pin([0.0, 0.0])), builder.add_node("weight", weight)];
    builder.add_member("spring", Member::new(ends, bar(rate * rate).with_damping(0.0)));
    // The answer to a ramp that goes on for ever, less that to the same ramp begun later.
    let ramp = |time: f64| 0.01 * (time.max(0.0) - (rate * time.max(0.0)).sin() / rate) / rise;
    for accuracy in [1e-2, 1e-4, 1e-6] {
        let mut world = start(&builder, asking(accuracy));
        run(&mut world, 1.0);
        world.ramp_force(ends[1], [0.01 * rate * rate, 0.0], rise).unwrap();
        let error = error(&mut world, ends[1], |time| [1.0 + ramp(time - 1.0) - ramp(time - 1.0 - rise), 0.0]);
        assert!(error < 10.0 * accuracy * 0.01, "{error} for {accuracy}");
    }
}

#[test]
fn a_snatch_that_lasts_a_fiftieth_of_a_frame_gives_back_its_speed() {
    let (mut builder, rate) = (weightless(), 1e4);
    let weight = thrown([0.2, 0.0], [0.7, 0.0], 1.0);
    let ends = [builder.add_node("hook", pin([0.0, 0.0])), builder.add_node("weight", weight)];
    builder.add_member("line", Member::new(ends, cable(rate * rate).with_damping(0.0)).with_rest_length(1.0));
    let (taut, slack) = (0.8 / 0.7, 0.8 / 0.7 + std::f64::consts::PI / rate);
    let exact = |time| [if time < taut { 0.2 + 0.7 * time } else { 1.0 - 0.7 * (time - slack) }, 0.0];
    let mut world = start(&builder, asking(1e-4));
    let error = error(&mut world, ends[1], exact);
    assert!(error < 10.0 * 1e-4 * 0.8, "{error}");
    assert!(world.solver_counts().solves < 5 * 120, "{:?}", world.solver_counts());
}

#[test]
fn a_cap_is_kept_and_says_whether_it_cost_the_accuracy() {
    for most in [1, 2, 3, 7, 20, 1000] {
        let (builder, weight, exact) = whirl(30.0);
        let (mut world, mut was_capped) = (start(&builder, asking(1e-4).with_most_substeps(most)), false);
        let error = error(&mut world.clone(), weight, exact) / 1e-4;
        for _ in 0..120 {
            world.step().unwrap();
            let effort = world.effort().unwrap();
            assert!(effort.substeps <= most);
            was_capped |= effort.is_capped;
        }
        let shortfall = world.effort().unwrap().shortfall;
        assert!(error < 10.0 || (was_capped && shortfall > 1.0), "{most}: {error}, {shortfall}");
        assert!(most < 1000 || !was_capped);
        assert!(most > 7 || error > 10.0, "so few steps cannot keep it");
    }
}

#[test]
fn the_ledger_changes_no_bit_and_nothing_is_allocated() {
    let model = pendulum_and_cart(Solver::Direct).model().clone();
    let [first, mut world, mut booked] =
        [false, false, true].map(|ledger| World::new(&model, asking(1e-4).with_ledger(ledger)).unwrap());
    [&mut world, &mut booked].into_iter().for_each(|world| run(world, 2.0));
    assert_eq!(world.state_hash(), booked.state_hash());
    let again = allocation_counter::measure(|| {
        world.clone_from(&first);
        run(&mut world, 2.0);
    });
    assert_eq!((again.count_total, world.state_hash()), (0, booked.state_hash()));
}

#[test]
fn settings_that_cannot_be_kept_are_refused() {
    let model = whirl(1.0).0.build().unwrap();
    let refusal = |settings| World::new(&model, settings).unwrap_err().to_string();
    for accuracy in [0.0, -1e-3, 1e-9, 0.5, f64::NAN] {
        assert!(refusal(asking(accuracy)).contains("accuracy"));
    }
    assert!(refusal(asking(1e-3).with_solver(Solver::Classic)).contains("only the solver `direct`"));
    assert!(refusal(asking(1e-3).with_most_substeps(0)).contains("most_substeps"));
    assert!(refusal(Settings::default().with_most_substeps(5)).contains("needs an `accuracy`"));
    assert_eq!(World::new(&model, Settings::default()).unwrap().effort(), None);
}
