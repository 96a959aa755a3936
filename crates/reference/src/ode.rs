//! The classical Runge–Kutta method for y′ = f(y), with the step chosen by step doubling.

use crate::dense::largest;
use crate::error::{Error, Result, answers, require};

/// The error allowed in one step, relative to the largest size that each component has had.
const TOLERANCE: f64 = 1e-13;
const MAX_STEPS: usize = 20_000_000;

/// One fourth-order step.
pub(crate) fn step<const N: usize>(rate: &impl Fn([f64; N]) -> [f64; N], y: [f64; N], h: f64) -> [f64; N] {
    let ahead = |slope: [f64; N], by: f64| rate(std::array::from_fn(|i| y[i] + by * slope[i]));
    let k1 = rate(y);
    let k2 = ahead(k1, h / 2.0);
    let k3 = ahead(k2, h / 2.0);
    let k4 = ahead(k3, h);
    std::array::from_fn(|i| y[i] + h / 6.0 * (k1[i] + 2.0 * k2[i] + 2.0 * k3[i] + k4[i]))
}

/// The state at each of the rising `times`, from `y` at time 0. Components are angles and rates of angles, so sizes
/// below 1e-3 count as that much.
pub(crate) fn integrate<const N: usize>(
    rate: impl Fn([f64; N]) -> [f64; N],
    mut y: [f64; N],
    times: &[f64],
) -> Result<Vec<[f64; N]>> {
    let mut sizes = answers(y)?.map(|value| value.abs().max(1e-3));
    let (mut now, mut trial, mut steps) = (0.0, 1e-4_f64, 0);
    let mut states = Vec::with_capacity(times.len());
    for &time in times {
        require("each time", time, time >= now, "at least 0 and the time before it")?;
        while now < time {
            let h = trial.min(time - now);
            let (whole, halves) = (step(&rate, y, h), step(&rate, step(&rate, y, h / 2.0), h / 2.0));
            // Richardson: the two halves are off by a fifteenth of their difference from the whole step.
            let errors: [f64; N] = std::array::from_fn(|i| (halves[i] - whole[i]) / 15.0);
            let excess = largest((0..N).map(|i| errors[i] / (TOLERANCE * sizes[i])));
            if excess <= 1.0 {
                y = answers(std::array::from_fn(|i| halves[i] + errors[i]))?;
                sizes = std::array::from_fn(|i| sizes[i].max(y[i].abs()));
                now = if h < trial { time } else { now + h };
            }
            if excess > 1.0 || h == trial {
                trial = h * (0.9 * excess.powf(-0.2)).clamp(0.1, 4.0);
            }
            steps += 1;
            if steps > MAX_STEPS || trial == 0.0 {
                return Err(Error::NoConvergence("the integration of the motion"));
            }
        }
        states.push(y);
    }
    Ok(states)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_of_fourth_order() {
        let error = |h: f64| (step(&|[y]| [y], [1.0], h)[0] - h.exp()).abs();
        assert!(((error(0.02) / error(0.01)).log2() - 5.0).abs() < 0.01);
    }

    #[test]
    fn a_hundred_radians_of_a_circle_keep_eleven_digits() {
        let times = [0.0, 1.0, 1.0, 100.0];
        for (time, [x, y]) in times.into_iter().zip(integrate(|[x, y]| [-y, x], [1.0, 0.0], &times).unwrap()) {
            assert!((x - time.cos()).hypot(y - time.sin()) < 1e-11);
        }
    }

    #[test]
    fn a_jump_in_the_rate_is_resolved() {
        let end = integrate(|[y]| [if y < 1.0 { 1.0 } else { 3.0 }], [0.0], &[2.0]).unwrap();
        assert!((end[0][0] - 4.0).abs() < 1e-10);
    }

    #[test]
    fn bad_times_and_a_rate_that_is_not_a_number_are_errors() {
        assert!(integrate(|y| y, [1.0], &[1.0, 0.5]).is_err());
        assert!(integrate(|y| y, [1.0], &[f64::NAN]).is_err());
        assert!(integrate(|_| [f64::NAN], [1.0], &[1.0]).is_err());
    }
}
