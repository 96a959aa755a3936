use std::f64::consts::PI;

use approx::assert_relative_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{At, Dimension as D, Exact, Quantity, Scalar, Scope, Value};
use crate::case::Span;

fn read(text: &str, wanted: D) -> Result<f64, String> {
    let mut scope = Scope::default();
    scope.set("L", Value::Number(Quantity::new(0.3, D::LENGTH)));
    scope.set("m", Value::Number(Quantity::new(4.0, D::MASS)));
    scope.set("g", Value::Number(Quantity::new(10.0, D::ACCELERATION)));
    scope.set("n", Value::Number(Quantity::bare(5.0)));
    scope.set("wood", Value::Text("balsa".into()));
    let written = At { value: Scalar::Text(text.into()), span: Span::default() };
    scope
        .number(&written, wanted)
        .map_err(|problem| format!("{}; {}", problem.message, problem.help.unwrap_or_default()))
}

#[test]
fn decimal_units_give_the_same_bits_as_the_bare_number() {
    for (text, dimension, si) in [
        ("5mm", D::LENGTH, 0.005),
        (" 32.5\u{a0}mm ", D::LENGTH, 0.0325),
        ("−7 cm", D::LENGTH, -0.07),
        ("200g", D::MASS, 0.2),
        ("25 mm²", D::AREA, 25e-6),
        ("25 mm^2", D::AREA, 25e-6),
        ("25mm2", D::AREA, 25e-6),
        ("0.176 N·m", D::TORQUE, 0.176),
        ("0.176 N*m", D::TORQUE, 0.176),
        ("0.176 N m", D::TORQUE, 0.176),
        ("0.176 Nm", D::TORQUE, 0.176),
        ("1.2e1 kN", D::FORCE, 12e3),
        ("3 mN", D::FORCE, 3e-3),
        ("3 MN", D::FORCE, 3e6),
        ("4 GPa", D::STRESS, 4e9),
        ("20 N/mm^2", D::STRESS, 2e7),
        ("9.81 m/s^2", D::ACCELERATION, 9.81),
        ("9.81 m s⁻²", D::ACCELERATION, 9.81),
        ("0.17 g/cm³", D::DENSITY, 170.0),
        ("2 1/s", D::RATE, 2.0),
        ("2/s", D::RATE, 2.0),
        ("0.5 %", D::NONE, 0.005),
        ("0.25", D::LENGTH, 0.25),
    ] {
        assert_eq!(read(text, dimension), Ok(si), "{text}");
    }
}

#[test]
fn other_units_and_arithmetic_have_their_defined_values() {
    for (text, dimension, si) in [
        ("2 in", D::LENGTH, 0.0508),
        ("1 lbf", D::FORCE, 4.448_221_615_260_5),
        ("1 ksi", D::STRESS, 6.894_757_293_168e6),
        ("90°", D::ANGLE, PI / 2.0),
        ("200 rpm", D::SPIN, 200.0 * PI / 30.0),
        ("60 deg / 0.1 s", D::SPIN, PI / 0.3),
        ("36 km/h", D::SPEED, 10.0),
        ("1/60 s", D::TIME, 1.0 / 60.0),
        ("pi/2", D::ANGLE, PI / 2.0),
        ("L * sin(30 deg) + 2 m", D::LENGTH, 2.15),
        ("2 * m * g", D::FORCE, 80.0),
        ("2 kg * g", D::FORCE, 20.0),
        ("2 * pi * sqrt(L / g)", D::TIME, 2.0 * PI * 0.03f64.sqrt()),
        ("L * 2 rad/s", D::SPEED, 0.6),
        ("(2 * n) mm", D::LENGTH, 0.01),
        ("2×10^3 N", D::FORCE, 2e3),
        ("-L^2", D::AREA, -0.09),
        ("2^3^2", D::NONE, 512.0),
        ("12/2/3", D::NONE, 2.0),
        ("1 - 2 - 3", D::NONE, -4.0),
        ("hypot(L, 40 cm)", D::LENGTH, 0.5),
    ] {
        assert_relative_eq!(read(text, dimension).expect(text), si, max_relative = 1e-12);
    }
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    for (text, dimension, cause) in [
        ("5 kg", D::LENGTH, "this is a mass (kg), where a length (m) is needed"),
        ("30 deg", D::NONE, "this is an angle"),
        ("5 Hz", D::SPIN, "this is a rate"),
        ("0,5 mm", D::LENGTH, "decimal comma"),
        ("1 000 N", D::FORCE, "no separator between thousands"),
        ("4 gpa", D::STRESS, "did you mean `GPa`?"),
        ("4 mn", D::FORCE, "`mN` or `MN`"),
        ("2 L", D::LENGTH, "write `*` before it"),
        ("L + m", D::LENGTH, "cannot add or compare"),
        ("sin(L)", D::NONE, "cannot take a length"),
        ("sqrt(L)", D::LENGTH, "cannot be raised"),
        ("max(sqrt(-1), 0)", D::NONE, "no finite value"),
        ("1/0", D::NONE, "not a finite number"),
        ("1e999 m", D::LENGTH, "not a finite number"),
        ("-86mJ66/N", D::NONE, "too high a power"),
        ("1 m^100*m^100/m^126", D::LENGTH, "too high a power"),
        ("nan", D::NONE, "neither a number nor a parameter"),
        ("wood", D::NONE, "not a number"),
        ("(1", D::NONE, "not closed"),
        ("", D::NONE, "missing"),
        (&"(".repeat(600), D::NONE, "500 characters"),
    ] {
        let message = read(text, dimension).expect_err(text);
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_gives_a_finite_number_or_an_error(
        text in "([-+*/^(),.$%°²⁻·− 0-9e]|mm|kg|s|L|n|pi|sin|max|한|128){0,12}"
    ) {
        prop_assert!(read(&text, D::LENGTH).map_or(true, f64::is_finite));
    }

    #[test]
    fn printed_numbers_read_back(digits in -1.0..1.0, decade in -40..30) {
        let value: f64 = digits * 10f64.powi(decade);
        prop_assert_eq!(read(&Exact(value).to_string(), D::LENGTH), Ok(value));
    }
}
