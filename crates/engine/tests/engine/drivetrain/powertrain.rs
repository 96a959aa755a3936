use super::*;
use mechanica_engine::{
    Body, ForwardGear, Gearbox, Motor, Mount, Node, Powertrain, PowertrainId, Selector, Wheel, WheelId, World,
};

/// A rigid row gives way by a millionth of the change in speed over a substep, and that is under 1 rad/s here.
const GIVE: f64 = 1e-6;

/// 10 N·m from idle at 100 rad/s, half of that from 200 to the limit at 300, and gears of 4 and 2.
fn engine(wheel: WheelId) -> Powertrain {
    let mut gears = [4.0, 2.0].map(ForwardGear::new);
    (gears[0].shift_up, gears[1].shift_down) = (Some(280.0), Some(120.0));
    let mut engine = Powertrain::new(wheel, 10.0, [[100.0, 1.0], [200.0, 0.5]], 300.0, Gearbox::new(gears));
    (engine.pedal, engine.braking, engine.gearbox.reverse) = (1.0, 5.0, Some(4.0));
    engine
}

/// The engine on a pinned flywheel of 0.5 kg·m² and radius 1 m.
fn bench(change: impl FnOnce(&mut Powertrain)) -> (ModelBuilder, WheelId, PowertrainId) {
    let mut builder = weightless();
    let axle = builder.add_node("axle", pin([0.0, 0.0]));
    let wheel = builder.add_wheel("wheel", Wheel::new(axle, 1.0, 1.0));
    let mut engine = engine(wheel);
    change(&mut engine);
    let engine = builder.add_powertrain("engine", engine);
    (builder, wheel, engine)
}

fn gears_over(world: &mut World, engine: PowertrainId, frames: usize) -> Vec<i32> {
    (0..frames).map(|_| world.step().map(|()| world.powertrain_gear(engine)).unwrap()).collect()
}

#[test]
fn an_engine_drives_to_its_limit_and_brakes_to_idle_and_rests_on_each() {
    for solver in SOLVERS {
        let (builder, wheel, engine) = bench(|it| (it.gearbox.is_automatic, it.gearbox.efficiency) = (false, 0.5));
        let mut world = start(&builder, solver);
        run(&mut world, 0.5);
        assert_near(solver, world.wheel_spin(wheel), -20.0, GIVE);
        assert_near(solver, world.drive_torque(engine), 20.0, GIVE);
        assert_near(solver, world.engine_power(engine), 10.0 * 100.0, GIVE);
        run(&mut world, 2.5);
        assert_near(solver, world.engine_speed(engine), 300.0, GIVE);
        assert_near(solver, world.engine_torque(engine), 0.0, GIVE);
        world.set_pedal(engine, 0.0).unwrap();
        run(&mut world, 1.0);
        assert_near(solver, world.wheel_spin(wheel), -55.0, GIVE);
        run(&mut world, 2.0);
        assert_near(solver, world.wheel_spin(wheel), -25.0, GIVE);
    }
}

#[test]
fn the_throttle_lags_and_a_cap_ends_the_drive() {
    for solver in SOLVERS {
        let (builder, wheel, _) = bench(|it| {
            (it.throttle_lag, it.faces_left, it.gearbox.gears[0].speed_cap) = (0.25, true, Some(20.0));
        });
        let mut world = start(&builder, solver);
        run(&mut world, 0.25);
        assert_near(solver, world.wheel_spin(wheel), 20.0 * (-1f64).exp(), 20.0 * error_of(solver));
        run(&mut world, 1.0);
        assert_near(solver, world.wheel_spin(wheel), 20.0, GIVE);
    }
}

#[test]
fn manual_shifts_go_in_sequence_and_reverse_waits_for_rest() {
    let (builder, wheel, engine) = bench(|it| (it.gearbox.gear, it.gearbox.is_automatic, it.pedal) = (2, false, 0.0));
    let mut world = start(&builder, Solver::Direct);
    world.select_gear(engine, Selector::Gear(-1)).unwrap();
    assert_eq!(gears_over(&mut world, engine, 37), [vec![1; 18], vec![0; 18], vec![-1]].concat());
    world.set_pedal(engine, 1.0).unwrap();
    run(&mut world, 0.5);
    assert_near(Solver::Direct, world.wheel_spin(wheel), 40.0, GIVE);
    world.select_gear(engine, Selector::Gear(0)).unwrap();
    world.step().unwrap();
    world.select_gear(engine, Selector::Gear(-1)).unwrap();
    assert_eq!(gears_over(&mut world, engine, 60), [0; 60]);
}

#[test]
fn an_automatic_shifts_up_and_down_by_its_table() {
    // 50 rad/s takes 0.625 s, and 70 another 0.5. Second gear then brakes at 20 rad/s² from 150 to 60.
    let (builder, _, engine) = bench(|_| {});
    let mut world = start(&builder, Solver::Direct);
    assert_eq!(gears_over(&mut world, engine, 300), [vec![1; 68], vec![2; 232]].concat());
    world.set_pedal(engine, 0.0).unwrap();
    let gears = gears_over(&mut world, engine, 300);
    assert_eq!([gears[268], gears[272], gears[299]], [2, 1, 1]);
}

#[test]
fn the_mount_takes_the_reaction_and_wheelspin_causes_no_shift() {
    for solver in SOLVERS {
        let mut builder = weightless();
        let axle = builder.add_node("axle", Node::at([0.0, 0.0]));
        let mut wheel = Wheel::new(axle, 1.0, 1.0);
        wheel.mount = Some(Mount::Body(builder.add_body("frame", Body::new([axle], 1.0, 2.0))));
        let wheel = builder.add_wheel("wheel", wheel);
        let engine = builder.add_powertrain("engine", engine(wheel));
        let mut world = start(&builder, solver);
        run(&mut world, 0.1);
        assert_eq!(allocation_counter::measure(|| run(&mut world, 2.0)).count_total, 0);
        assert_near(solver, world.wheel_spin(wheel), -60.0, GIVE);
        assert_near(solver, world.angular_momentum(), 0.0, GIVE);
        assert_eq!(world.powertrain_gear(engine), 1);
    }
}

#[test]
fn a_powertrain_with_no_meaning_is_refused_by_name() {
    let refused = |change: fn(&mut Powertrain), message: &str| {
        assert_refused(&bench(change).0, &format!("powertrain `engine`: {message}"));
    };
    refused(|it| it.peak_torque = f64::NAN, "peak_torque must be a number");
    refused(|it| it.curve.clear(), "its torque curve needs a point");
    refused(|it| it.curve.reverse(), "each speed of its curve must be above");
    refused(|it| it.curve[0][1] = 70.0, "each share of the peak torque must be from 0 to 1");
    refused(|it| it.speed_limit = 150.0, "speed_limit must be above");
    refused(|it| it.pedal = -0.5, "pedal must be from 0 to 1");
    refused(|it| it.gearbox.gears.clear(), "the number of gears must be");
    refused(|it| it.gearbox.gears[1].ratio = 5.0, "the ratio of gear 2 must be less");
    refused(|it| it.gearbox.efficiency = 90.0, "efficiency must be at most 1");
    refused(|it| it.gearbox.gear = 3, "it has no gear 3");
    refused(|it| (it.gearbox.gear, it.gearbox.reverse) = (-1, None), "it has no reverse gear");
    refused(|it| it.gearbox.gears[0].shift_up = Some(230.0), "the gearbox would hunt");
    refused(|it| it.gearbox.gears[0].shift_up = Some(310.0), "gear 1 shifts up at 2960 rpm");
    refused(|it| it.gearbox.gears[1].shift_down = Some(90.0), "gear 2 would never shift down");

    let (mut builder, wheel, first) = bench(|_| {});
    let mut world = start(&builder, Solver::Direct);
    assert!(world.set_pedal(first, f64::NAN).is_err());
    assert!(world.select_gear(first, Selector::Gear(i32::MIN)).is_err());
    builder.add_powertrain("second", engine(wheel));
    assert_refused(&builder, "powertrain `second`: wheel `wheel` already has a drive");

    for (node, motor, message) in
        [(pin([0.0; 2]), Some(Motor::tt()), "already has a drive"), (Node::at([0.0; 2]), None, "needs a `mount`")]
    {
        let mut builder = ModelBuilder::new();
        let mut wheel = Wheel::new(builder.add_node("axle", node), 1.0, 1.0);
        wheel.motor = motor;
        let wheel = builder.add_wheel("wheel", wheel);
        builder.add_powertrain("engine", engine(wheel));
        assert_refused(&builder, &format!("powertrain `engine`: wheel `wheel` {message}"));
    }
}
