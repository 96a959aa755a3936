use std::f64::consts::{PI, TAU};

use approx::{assert_abs_diff_eq as near, assert_relative_eq};
use mechanica_reference::actuator::Actuator;
use mechanica_reference::arm;
use mechanica_reference::gears::{self, Mesh};
use mechanica_reference::motor::{Drive, Motor};
use mechanica_reference::oscillator::Oscillator;
use mechanica_reference::powertrain::{Car, Gear};
use mechanica_reference::rocker::{Rocker, Wheel};
use mechanica_reference::servo::{Load, Pid, Servo};
use mechanica_reference::traction::Cart;

const RPM: f64 = TAU / 60.0;

#[test]
fn a_micro_servo_droops_under_160_g_and_sinks_under_200_g() {
    let servo = Servo::named("micro").unwrap();
    for (mass, droop) in [(0.16, 0.05343272335762243), (0.2, 0.4577619450896332)] {
        for side in [1.0, -1.0] {
            let load = Load::of_points(&[(mass, [0.1 * side, 0.0])], 9.81).unwrap();
            near!(servo.rest_angle(&load, 0.0).unwrap(), -side * droop, epsilon = 1e-14);
        }
    }
    near!(servo.stall_moment(0.0).unwrap(), 0.176 / 0.06f64.cos(), epsilon = 1e-15);
}

#[test]
fn a_planned_move_is_never_faster_than_the_top_speed() {
    let servo = Servo::named("micro").unwrap();
    let times: Vec<f64> = (0..=1000).map(|i| f64::from(i) / 1e3).collect();
    for (inertia, target) in [(2e-4, PI / 2.0), (1e-3, -PI / 2.0)] {
        let turns = servo.motion(&Load { inertia, weight_moment: 0.0, direction: 0.0 }, target, &times).unwrap();
        assert!(turns.iter().all(|turn| turn.spin.abs() <= servo.top_speed && turn.torque.abs() <= 0.176));
        near!(turns[1000].angle, target, epsilon = 1e-9);
        // At first the torque is at its limit, so the servo speeds up as a DC motor does.
        let motor = Motor { stall_torque: 0.176, no_load_speed: servo.top_speed };
        near!(turns[1].spin.abs(), motor.spin_up(inertia, 1.0, 1e-3).unwrap()[1], epsilon = 1e-9);
    }
}

#[test]
fn pid_matches_the_second_order_response_and_scipy_when_it_saturates() {
    let load = Load { inertia: 0.002, weight_moment: 0.2, direction: 0.0 };
    let mut servo = Servo::named("standard").unwrap();
    servo.pid = Some(Pid { p: 3.0, i: 10.0, d: 0.3 });
    let angles: Vec<f64> = servo.motion(&load, 1.0, &[0.1, 0.3, 0.5]).unwrap().iter().map(|turn| turn.angle).collect();
    // The arm passes its top speed on the way back, so the last value is from a separate run of 100,000 RK4 steps.
    near!(angles[..], [0.41980523928567604, 1.4331800194478133, 1.0866301461][..], epsilon = 1e-8);
    assert_eq!(servo.rest_angle(&load, 1.0), Ok(1.0));

    servo.pid = Some(Pid { p: 3.0, i: 0.0, d: 0.3 });
    let spring = Oscillator { mass: 0.002, stiffness: 3.0, damping: 0.6 * 0.006f64.sqrt() };
    let small = servo.motion(&Load { weight_moment: 0.0, ..load }, 0.01, &[0.1]).unwrap()[0];
    near!([small.angle, small.spin][..], spring.at([0.0; 2], 0.03, 0.1).unwrap()[..], epsilon = 1e-11);
}

#[test]
fn a_cart_reaches_its_top_speed_and_stops_before_a_wall() {
    let inertia = 0.05 * 0.0325 * 0.0325;
    let cart = Drive { motor: Motor::TT, throttle: 1.0, radius: 0.0325, mass: 1.0, inertia, slope: 0.0, gravity: 9.81 };
    near!(cart.top_speed().unwrap(), 0.6806784082777886, epsilon = 1e-15);
    near!(cart.time_constant().unwrap(), 0.29590000869400684, epsilon = 1e-15);
    near!(cart.stopping_gap(1.0, 0.3, 60.0).unwrap(), 0.09242878896294868, epsilon = 1e-14);
    assert!(cart.stopping_gap(1.0, 0.02, 60.0).unwrap() < 0.0);
    let half_stall = Drive { slope: (0.5 * 0.0785 / (9.81 * 0.0325f64)).asin(), ..cart };
    near!(half_stall.top_speed().unwrap(), 0.6806784082777886 / 2.0, epsilon = 1e-15);
    assert!(half_stall.stopping_gap(1.0, 0.3, 60.0).is_err());
}

#[test]
fn the_steepest_slope_follows_the_textbook_formula_for_each_layout() {
    let steepest = |thrust, height, friction| {
        Cart { weight: 10.0, wheelbase: 2.0, centre: [0.8, height], thrust, friction }.steepest_slope().unwrap()
    };
    let strong = f64::INFINITY;
    for (slope, tangent) in [
        (steepest([strong; 2], 0.5, [0.9, 0.75]), 0.75),
        (steepest([strong, 0.0], 0.5, [0.75; 2]), 0.75 * 1.2 / (2.0 - 0.75 * 0.5)),
        (steepest([0.0, strong], 0.5, [0.75; 2]), 0.75 * 0.8 / (2.0 + 0.75 * 0.5)),
        (steepest([5.0, 1.0], 0.1, [2.0; 2]), 0.75),
        (steepest([strong; 2], 2.0, [0.75; 2]), 0.4),
    ] {
        near!(slope.tan(), tangent, epsilon = 1e-14);
    }
}

#[test]
fn arms_cantilevers_and_actuators() {
    let ends = arm::forward_kinematics([1.0, 0.0], &[(2.0, PI / 2.0), (1.0, -PI / 3.0)]).unwrap();
    near!(ends.as_flattened(), &[1.0, 2.0, 1.0 + 0.75f64.sqrt(), 2.5][..], epsilon = 1e-15);
    assert_eq!(arm::cantilever_moment([1.0, 1.0], &[([3.0, 1.0], [0.0, -5.0]), ([1.0, 2.0], [1.0, 0.0])]), Ok(-11.0));
    near!(Actuator::KIT.heaviest_load(9.81).unwrap(), 5.066840, epsilon = 1e-6);
    for (target, time, length) in [(1.0, 1.0, 0.225), (1.0, 9.0, 0.25), (0.19, 9.0, 0.19)] {
        near!(Actuator::KIT.length(0.2, target, time).unwrap(), length, epsilon = 1e-15);
    }
    // 4 kg under 40 N takes 10 ms to reach 25 mm/s. Under 58 N it is driven back at 2 m/s², to the stop.
    let moves = [(-40.0, 0.004, 0.20002), (-40.0, 1.0, 0.224875), (-58.0, 0.1, 0.19), (-58.0, 1.0, 0.15)];
    for (load, time, length) in moves {
        near!(Actuator::KIT.length_under(0.2, 1.0, 4.0, load, time).unwrap(), length, epsilon = 1e-15);
    }
    assert!(Actuator::KIT.length_under(0.2, 1.0, 4.0, 58.0, 1.0).is_err());
}

#[test]
fn the_rocker_matches_a_linear_program_in_all_four_contact_forces() {
    let rover =
        Rocker { wheelbase: 2.8, radius: 0.3, centre: [1.4, 0.55], weight: 1e4, friction: 1.0, torque: f64::INFINITY };
    let stance = rover.on_step(0.2).unwrap();
    near!([stance.arm_angle.to_degrees(), stance.front_axle_height][..], [4.096044, 0.5][..], epsilon = 1e-6);
    near!(stance.centre_height, 0.4 + 0.55 * 195f64.sqrt() / 14.0, epsilon = 1e-15);
    for (friction, torque, wheel, step) in [
        (0.6, f64::INFINITY, Wheel::Front, 0.1929626),
        (0.6, f64::INFINITY, Wheel::Rear, 0.1334185),
        (1.0, f64::INFINITY, Wheel::Rear, 0.2529615),
        (1.0, 750.0, Wheel::Front, 0.14324),
    ] {
        near!(Rocker { friction, torque, ..rover }.step_limit(wheel).unwrap().unwrap(), step, epsilon = 1e-6);
    }
}

fn car(up: f64) -> Car {
    let curve = [[800.0, 0.3], [1500.0, 0.7], [2500.0, 1.0], [3500.0, 0.9], [4500.0, 0.7], [5500.0, 0.5]];
    Car {
        mass: 1200.0,
        radius: 0.33,
        air_drag: 0.36,
        peak_torque: 200.0,
        curve: curve.map(|[speed, scale]| [speed * RPM, scale]).into(),
        speed_limit: 6000.0 * RPM,
        braking: 20.0,
        gears: [3.8, 2.3, 1.5, 1.15, 0.9, 0.75]
            .map(|ratio| Gear { ratio, up, down: 0.0, speed_cap: f64::INFINITY })
            .into(),
        final_drive: 3.2,
        efficiency: 0.9,
        shift_interval: 1.0,
        ..Car::default()
    }
}

#[test]
fn the_powertrain_matches_closed_forms_in_one_gear() {
    let car = car(f64::INFINITY);
    near!(car.wheel_torque(0, 8.526).unwrap(), 2188.8, epsilon = 1e-9);
    near!(car.engine_speed(0, 8.526).unwrap() / RPM, 3000.0, epsilon = 0.2);
    near!(car.top_speed(0).unwrap(), 6000.0 * RPM * 0.33 / 12.16, epsilon = 1e-12);
    // In sixth it balances the drag at 3,970 rpm, where the scale is 0.9.
    let force = 200.0 * 0.9 * 2.4 * 0.9 / 0.33;
    let top = (force / 0.36f64).sqrt();
    near!(car.top_speed(5).unwrap(), top, epsilon = 1e-12);

    let speed = |from, gear, pedal| car.run(from, gear, pedal, 60.0, 300).unwrap()[300].speed;
    near!(speed(30.0, None, 0.0), 30.0 / (1.0 + 0.36 * 30.0 * 5.0 / 1200.0), epsilon = 1e-10);
    near!(speed(52.0, Some(5), 1.0), top * ((52.0 / top).atanh() + 0.36 * top * 5.0 / 1200.0).tanh(), epsilon = 1e-10);
    let scale = top / 3.0;
    near!(
        speed(30.0, Some(5), 0.0),
        scale * ((30.0 / scale).atan() - 0.36 * scale * 5.0 / 1200.0).tan(),
        epsilon = 1e-10
    );
    assert!(car.run(0.0, Some(6), 1.0, 60.0, 1).is_err() && Car::default().top_speed(0).is_err());
}

#[test]
fn the_throttle_lags_and_shifts_keep_their_interval() {
    let lagging = Car { throttle_lag: 0.1, air_drag: 0.0, ..car(f64::INFINITY) };
    let worked = 0.3 * 2188.8 / 0.33 / 1200.0 * (0.5 - 0.1 * (1.0 - (-5f64).exp()));
    near!(lagging.run(0.0, Some(0), 1.0, 60.0, 30).unwrap()[30].speed, worked, epsilon = 1e-10);
    // At 16 m/s the first two gears are over 3000 rpm, and the third gets there at 21.6 m/s.
    let trace = car(3000.0 * RPM).run(16.0, Some(0), 1.0, 60.0, 600).unwrap();
    assert_eq!([1, 60, 61].map(|frame| trace[frame].gear), [Some(1), Some(1), Some(2)]);
    let last_in_third = trace.iter().rfind(|now| now.gear == Some(2)).unwrap();
    assert!((21.598..21.64).contains(&last_in_third.speed));
}

#[test]
fn a_clock_train_reduces_sixty_to_one() {
    let train = [
        Mesh { teeth: [10, 75], module: 0.18e-3, backlash: 2.7e-5, driven_inertia: 9.0 },
        Mesh { teeth: [10, 80], module: 0.17e-3, backlash: 3.4e-5, driven_inertia: 36.0 },
    ];
    train.iter().for_each(|mesh| near!(mesh.centre_distance().unwrap(), 7.65e-3, epsilon = 1e-17));
    assert_relative_eq!(gears::speed_ratio(&train).unwrap(), 1.0 / 60.0);
    assert_relative_eq!(gears::speed_ratio(&train[..1]).unwrap(), -1.0 / 7.5);
    assert_relative_eq!(gears::reflected_inertia(&train).unwrap(), 0.16 + 0.01);
    assert_relative_eq!(gears::lost_motion(&train).unwrap(), 0.004 / 8.0 + 0.005);
    assert!(gears::speed_ratio(&[Mesh { teeth: [0, 1], ..train[0] }]).is_err());
}
