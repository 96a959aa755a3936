use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use mechanica_reference::escapement::Clock;

/// A balance of 1 Hz and Q = 200, whose train has next to no inertia. The wheel turns 0.1 rad in each impulse.
fn balance(amplitude: f64) -> Clock {
    let damping = TAU / 200.0;
    // The work of two impulses is what damping takes in a period, π c ω A².
    let drive = PI * damping * TAU * amplitude * amplitude / (2.0 * 0.1);
    let (lift, lock, drop) = (0.5, 0.2, PI / 30.0 - 0.1);
    let pallets = Clock { teeth: 30, lift, lock, drop, ..Clock::default() };
    Clock { inertia: 1.0, stiffness: TAU * TAU, damping, train_inertia: 1e-9, drive, ..pallets }
}

#[test]
fn a_balance_keeps_the_swing_that_its_work_pays_for_and_loses_time_as_averaging_says() {
    let clock = balance(1.0);
    let tick = clock.run(1.0, 0.0, &[100.0]).unwrap()[0];
    assert_eq!(tick.beats, 200);
    assert_relative_eq!(tick.advance, 100.0 * TAU / 30.0, max_relative = 1e-12);
    assert_relative_eq!(tick.angle.hypot(tick.spin / TAU), 1.0, max_relative = 2e-3);
    // A torque F from −0.15 to 0.35 rad lowers ω by F (√(1 − 0.15²) − √(1 − 0.35²))/(π I ω A), to first order in 1/Q.
    let (torque, cosine) = (clock.drive * 0.1 / 0.5, |sine: f64| (1.0 - sine * sine).sqrt());
    let lag = 100.0 * torque * (cosine(0.15) - cosine(0.35)) / (PI * TAU);
    assert_relative_eq!((tick.spin / TAU).atan2(tick.angle), lag, max_relative = 1e-2);
}

#[test]
fn a_swing_under_the_escaping_angle_releases_no_tooth() {
    let clock = balance(0.1);
    assert_relative_eq!(clock.escaping_angle().unwrap(), 0.35);
    assert_eq!(clock.run(0.3, 0.0, &[10.0]).unwrap()[0].beats, 0);
}

#[test]
fn a_clock_with_no_meaning_is_refused() {
    let clock = balance(1.0);
    for bad in [Clock { teeth: 0, ..clock }, Clock { drop: 0.2, ..clock }, Clock { drive: f64::NAN, ..clock }] {
        assert!(bad.run(1.0, 0.0, &[1.0]).is_err());
    }
    assert!(clock.run(1.0, 0.0, &[1.0, 0.5]).is_err());
}
