//! The observed order, the Richardson estimate and the grid convergence index, from values at steps that halve.

const RATIO: f64 = 2.0;
/// The usual factor of safety when the order is observed on three grids.
const SAFETY: f64 = 1.25;
/// How far the orders of the last two triples may differ once the leading term of the error dominates.
const STEADY: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extrapolation {
    pub order: f64,
    /// The value at a step of zero.
    pub estimate: f64,
    /// A band for the finest value's error, as a fraction of that value.
    pub index: f64,
}

impl Extrapolation {
    /// From three values, coarsest first. They must close in from one side.
    fn of(&[coarse, medium, fine]: &[f64; 3]) -> Option<Self> {
        let gain = (medium - coarse) / (fine - medium);
        let remaining = (fine - medium) / (gain - 1.0);
        (gain > 1.0 && gain.is_finite()).then(|| Self {
            order: libm::log(gain) / libm::log(RATIO),
            estimate: fine + remaining,
            index: SAFETY * (remaining / fine).abs(),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Asymptotic(Extrapolation),
    /// The order is still changing, or the values do not close in from one side.
    NotAsymptotic(Option<Extrapolation>),
    /// The step makes no difference that could be told from noise.
    RoundOff,
    /// Why there are no values.
    Missing(String),
}

impl Finding {
    /// From at least four values, coarsest first. Levels that differ by no more than `noise` say nothing of the order.
    pub fn of(values: &[f64], noise: f64) -> Self {
        if !values.iter().all(|value| value.is_finite()) {
            return Self::Missing("a value is not finite".into());
        }
        let changes = values.array_windows().rposition(|[coarse, fine]| (fine - coarse).abs() > noise);
        let clear = &values[..changes.map_or(0, |last| last + 2)];
        let mut triples = clear.array_windows().rev().map(Extrapolation::of);
        match (triples.next().flatten(), triples.next().flatten()) {
            (Some(last), Some(before)) if (last.order - before.order).abs() <= STEADY => Self::Asymptotic(last),
            _ if clear.len() < values.len() => Self::RoundOff,
            (last, _) => Self::NotAsymptotic(last),
        }
    }

    pub fn extrapolation(&self) -> Option<Extrapolation> {
        match *self {
            Self::Asymptotic(found) | Self::NotAsymptotic(Some(found)) => Some(found),
            _ => None,
        }
    }

    pub fn words(&self) -> &str {
        match self {
            Self::Asymptotic(_) => "asymptotic",
            Self::NotAsymptotic(_) => "not yet asymptotic",
            Self::RoundOff => "at round-off",
            Self::Missing(reason) => reason,
        }
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_worked_example_gives_its_order_estimate_and_index() {
        let found = Extrapolation::of(&[0.96178, 0.96854, 0.97050]).unwrap();
        assert_abs_diff_eq!(found.order, 1.78617, epsilon = 5e-6);
        assert_abs_diff_eq!(found.estimate, 0.971300, epsilon = 5e-7);
        assert_abs_diff_eq!(100.0 * found.index, 0.10308, epsilon = 5e-6);
    }

    #[test]
    fn an_order_stands_only_if_it_is_steady_and_clear_of_noise() {
        let found = |error: fn(f64) -> f64, noise| Finding::of(&[8.0, 4.0, 2.0, 1.0].map(|h| 5.0 + error(h)), noise);
        let exact = Extrapolation { order: 2.0, estimate: 5.0, index: 1.25 * (1.0 / 6.0) };
        assert_eq!(found(|h| h * h, 1e-9), Finding::Asymptotic(exact));
        assert_eq!(found(|h| h * h, 100.0), Finding::RoundOff);
        assert_eq!(found(|_| 0.0, 0.0), Finding::RoundOff);
        assert!(matches!(found(|h| h.powi(4) + 50.0 * h, 1e-9), Finding::NotAsymptotic(Some(_))));
        assert_eq!(found(|h| libm::sin(3.0 * h), 1e-9), Finding::NotAsymptotic(None));
        assert_eq!(found(|h| 1.0 / h, 1e-9), Finding::NotAsymptotic(None));
        assert!(matches!(found(|h| (h - 2.0).sqrt(), 1e-9), Finding::Missing(_)));
    }
}
