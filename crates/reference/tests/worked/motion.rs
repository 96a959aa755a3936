use std::f64::consts::{PI, TAU};

use approx::assert_abs_diff_eq as near;
use mechanica_reference::double_pendulum::DoublePendulum;
use mechanica_reference::flight::Flight;
use mechanica_reference::four_bar::FourBar;
use mechanica_reference::oscillator::Oscillator;
use mechanica_reference::pendulum::Pendulum;
use mechanica_reference::slope::{NODE_FRICTION, Slope, friction_angle};

#[test]
fn the_pendulum_matches_the_elliptic_functions() {
    let (pendulum, wide) = (Pendulum::simple(0.3, 9.81), 170f64.to_radians());
    near!(pendulum.period(20f64.to_radians()).unwrap(), 1.107194452807712, epsilon = 1e-14);
    near!(pendulum.period(wide).unwrap(), 2.680293630626668, epsilon = 1e-13);
    let swing = pendulum.motion(wide, 0.0, &[2.0]).unwrap()[0];
    near!(swing.angle, -0.1163754512121369, epsilon = 1e-10);
    near!(pendulum.speed(wide, swing.angle).unwrap(), swing.velocity[0].hypot(swing.velocity[1]), epsilon = 1e-11);
    assert!(pendulum.period(PI).is_err() && pendulum.speed(0.1, 0.2).is_err());
    assert!(Pendulum::simple(0.0, 9.81).rate().is_err());
}

#[test]
fn a_pendulum_cut_at_the_bottom_flies_level() {
    let pendulum = Pendulum::simple(1.0, 9.81);
    let flight = pendulum.cut(-PI / 2.0, pendulum.period(PI / 2.0).unwrap() / 4.0).unwrap().after(2.0).unwrap();
    near!(flight.position[..], [2.0 * 19.62f64.sqrt(), -20.62][..], epsilon = 1e-10);
}

#[test]
fn an_upright_rod_topples() {
    let rod = Pendulum { mass: 3.0, inertia: 0.25, length: 0.5, gravity: 9.81 };
    let rate = (1.5f64 * 9.81).sqrt();
    near!(rod.rate().unwrap(), rate, epsilon = 1e-14);
    near!(rod.motion(PI + 1e-5, 0.0, &[0.5]).unwrap()[0].angle - PI, 1e-5 * (0.5 * rate).cosh(), epsilon = 1e-11);
    near!(rod.toppling_time(0.01, PI / 6.0).unwrap(), 1.214010098278912, epsilon = 1e-11);
}

#[test]
fn flight_with_drag_is_right_on_both_sides_of_the_series() {
    for drag in [0.04, 0.06, 30.0] {
        let end = Flight { position: [1.0, 0.0], velocity: [3.0, 0.0], gravity: 10.0, drag }.after(2.0).unwrap();
        let spent = (1.0 - (-2.0 * drag).exp()) / drag;
        near!(end.position[..], [1.0 + 3.0 * spent, -10.0 * (2.0 - spent) / drag][..], epsilon = 1e-11);
        near!(end.velocity[1], -10.0 * spent, epsilon = 1e-12);
    }
}

#[test]
fn a_sled_holds_up_to_the_friction_angle() {
    near!(friction_angle(NODE_FRICTION[0]).unwrap().to_degrees(), 26.565051, epsilon = 1e-6);
    let slide = |friction| Slope { angle: 20f64.to_radians(), friction, gravity: 9.81 }.sliding_acceleration();
    assert_eq!(slide(NODE_FRICTION), Ok(0.0));
    near!(slide([0.3; 2]).unwrap(), 0.58970, epsilon = 5e-6);
    assert!(slide([0.3, 0.4]).is_err());
}

#[test]
fn a_disc_rolls_slips_or_skids_into_rolling() {
    let slope = |angle, friction| Slope { angle, friction, gravity: 10.0 };
    near!(slope(PI / 6.0, [0.2, 0.1]).disc_accelerations(0.5).unwrap()[..], [10.0 / 3.0; 2][..], epsilon = 1e-14);
    let slipping = [5.0 - 0.75f64.sqrt(), 3f64.sqrt()];
    near!(slope(PI / 6.0, [0.19, 0.1]).disc_accelerations(0.5).unwrap()[..], slipping[..], epsilon = 1e-14);
    // Thrown at 6 m/s, it slows at 2 m/s² for 1 s, and then rolls at two thirds of that speed.
    let roll = slope(0.0, [0.2; 2]).disc(0.5, 6.0, 0.0, 3.0).unwrap();
    near!([roll.distance, roll.speed, roll.rim_speed][..], [13.0, 4.0, 4.0][..], epsilon = 1e-14);
    near!(slope(0.0, [0.2; 2]).disc(0.5, 0.0, 6.0, 3.0).unwrap().speed, 2.0, epsilon = 1e-14);
}

#[test]
fn the_oscillator_is_right_under_at_and_over_critical_damping() {
    let with = |damping| Oscillator { mass: 2.0, stiffness: 50.0, damping };
    let e = |power: f64| power.exp();
    // The roots are −3 ± 4i; −5 twice; and −1 and −25.
    for (damping, worked) in [
        (12.0, [e(-3.0) * (4f64.cos() + 4f64.sin()), e(-3.0) * (4f64.cos() - 7.0 * 4f64.sin())]),
        (20.0, [7.0 * e(-5.0), -29.0 * e(-5.0)]),
        (52.0, [(13.0 * e(-1.0) - e(-25.0)) / 12.0, (25.0 * e(-25.0) - 13.0 * e(-1.0)) / 12.0]),
    ] {
        near!(with(damping).at([3.0, 1.0], 100.0, 1.0).unwrap()[..], [2.0 + worked[0], worked[1]][..], epsilon = 1e-14);
    }
    near!(with(12.0).period().unwrap(), TAU / 4.0, epsilon = 1e-15);
    near!(with(12.0).overshoot().unwrap(), e(-0.75 * PI), epsilon = 1e-15);
    assert_eq!(with(0.0).overshoot(), Ok(1.0));
    assert!(with(20.0).period().is_err());
}

#[test]
fn the_double_pendulum_matches_scipy_and_has_a_horizon_only_when_chaotic() {
    let wild =
        DoublePendulum { masses: [1.0, 2.0], lengths: [1.0, 0.5], angles: [2.0, 2.5], spins: [0.0; 2], gravity: 9.81 };
    let [upper, lower] = wild.motion(&[2.0]).unwrap()[0];
    near!([upper.angle, lower.angle][..], [-0.7979309053881523, -8.166854363525909][..], epsilon = 1e-8);
    near!(lower.position[0], upper.angle.sin() + 0.5 * lower.angle.sin(), epsilon = 1e-15);
    let times: Vec<f64> = (0..200).map(|i| f64::from(i) / 10.0).collect();
    let horizon = |disturbance| wild.horizon(disturbance, 1e-2, &times).unwrap().unwrap();
    assert!(horizon(1e-4) < horizon(1e-8));
    assert_eq!(DoublePendulum { angles: [0.1, 0.1], ..wild }.horizon(1e-4, 1e-2, &times), Ok(None));
}

#[test]
fn the_double_four_bar_ends_where_the_benchmark_says() {
    let end = FourBar { loops: 2, length: 1.0, speed: 1.0, gravity: 9.81 }.motion(&[10.0]).unwrap()[0];
    near!(end.position[..], [0.328458, 0.944519][..], epsilon = 1e-6);
}
