//! Statistics that assume no shape for the noise, since that of a shared machine has long tails.

/// The value below which `share` of the `sorted` values lie, between neighbours by a straight line.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

pub fn median(values: &[f64]) -> f64 {
    quantile(&sorted(values), 0.5)
}

/// An interval that holds the true median with at least this `confidence`, or `None` from too few values.
///
/// Each value falls below the true median like a tossed coin, so the kth lowest lies above it only if fewer than k
/// came up heads. This is the sign test's interval. It serves up to a thousand values, where 2⁻ⁿ underflows.
pub fn median_interval(values: &[f64], confidence: f64) -> Option<[f64; 2]> {
    let count = values.len();
    let (mut chance, mut tail) = (0.5_f64.powi(count as i32), 0.0);
    let unlikely = (0..count / 2).take_while(|&heads| {
        tail += chance;
        chance *= (count - heads) as f64 / (heads + 1) as f64;
        2.0 * tail <= 1.0 - confidence
    });
    let (values, dropped) = (sorted(values), unlikely.last()?);
    Some([values[dropped], values[count - 1 - dropped]])
}

/// The places at which `values` move to a new level, by at least `least` and by more than their noise explains.
///
/// This is binary segmentation with medians, so that a wild value or two make no step.
pub fn steps(values: &[f64], least: f64) -> Vec<usize> {
    // Differences of neighbours ignore the steps. For normal noise their median size is 0.954 σ.
    let jumps: Vec<_> = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    if jumps.is_empty() { Vec::new() } else { split(values, least, median(&jumps) / 0.954) }
}

fn split(values: &[f64], least: f64, noise: f64) -> Vec<usize> {
    const SHORTEST_LEVEL: usize = 3;
    // The best of many splits is tested, so the bar is high.
    const STANDARD_ERRORS: f64 = 5.0;
    let scatter = |part: &[f64]| {
        let level = median(part);
        part.iter().map(|value| (value - level).abs()).sum::<f64>()
    };
    // A level between two others, as of a slowdown that was later cured, may not move the median of either side of
    // any one split. So each run of values is tried against the rest.
    let count = values.len();
    let edges = || (SHORTEST_LEVEL..=count.saturating_sub(SHORTEST_LEVEL)).chain([count]);
    let runs = edges().flat_map(|start| edges().map(move |end| (start, end)));
    let parts = |(start, end): (usize, usize)| (&values[start..end], [&values[..start], &values[end..]].concat());
    let costs = runs.filter(|(start, end)| start + SHORTEST_LEVEL <= *end).map(|run| {
        let (inside, outside) = parts(run);
        (run, scatter(inside) + scatter(&outside))
    });
    let Some(((start, end), _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Vec::new() };
    let (inside, outside) = parts((start, end));
    // A median's standard error is 1.253 σ/√n.
    let error = 1.253 * noise * (1.0 / inside.len() as f64 + 1.0 / outside.len() as f64).sqrt();
    let (level, rest) = (median(inside), median(&outside));
    // Two wild values in a row would carry the median of three.
    let on_level = inside.iter().filter(|&value| (value - level).abs() < (value - rest).abs()).count();
    if on_level < SHORTEST_LEVEL || (level - rest).abs() < least.max(STANDARD_ERRORS * error) {
        return Vec::new();
    }
    let levels = [0..start, start..end, end..count].into_iter().filter(|level| !level.is_empty());
    let within = |level: std::ops::Range<usize>| {
        let first = level.start;
        [0].into_iter().chain(split(&values[level], least, noise)).map(move |place| first + place)
    };
    levels.flat_map(within).skip(1).collect()
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::RngExt;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;

    /// A seeded machine's slowdown: up to `jitter` always, and one time in five up to 50 % more.
    pub fn noisy(jitter: f64) -> impl FnMut() -> f64 {
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        move || {
            let burst = if random.random_bool(0.2) { random.random_range(0.0..0.5) } else { 0.0 };
            1.0 + random.random_range(0.0..jitter) + burst
        }
    }

    #[test]
    fn the_interval_has_the_ranks_of_the_binomial_distribution() {
        let ranks = |count: u32, level| median_interval(&(1..=count).rev().map(f64::from).collect::<Vec<_>>(), level);
        // 2/2⁷ is over 1 % and 2/2⁸ is under. Of 20, five heads or fewer have a chance of 21,700/2²⁰ = 2.07 %.
        assert_eq!((ranks(0, 0.99), ranks(7, 0.99), ranks(8, 0.99)), (None, None, Some([1.0, 8.0])));
        assert_eq!(ranks(20, 0.95), Some([6.0, 15.0]));
        assert_eq!(ranks(100, 0.95), Some([40.0, 61.0]));
    }

    #[test]
    fn the_interval_keeps_its_confidence_under_long_tailed_noise() {
        let mut noise = noisy(0.05);
        let misses = (0..2000).filter(|_| {
            let ratios: Vec<_> = (0..24).map(|_| noise() / noise()).collect();
            median_interval(&ratios, 0.99).is_some_and(|[low, high]| low > 1.0 || high < 1.0)
        });
        assert!(misses.count() <= 25);
    }

    #[test]
    fn steps_are_found_where_they_are() {
        let levels = |runs: &[(usize, f64)]| {
            let values = runs.iter().flat_map(|&(count, level)| vec![level; count]).enumerate();
            steps(&values.map(|(place, level)| level + 0.004 * (place * 7 % 5) as f64).collect::<Vec<_>>(), 0.05)
        };
        assert_eq!(levels(&[(12, 0.0), (3, 0.1)]), [12]);
        assert_eq!(levels(&[(20, 0.0), (5, 0.2), (20, 0.0)]), [20, 25]);
        assert_eq!(levels(&[(6, 0.0), (7, 0.2), (8, -0.3), (9, 0.4)]), [6, 13, 21]);
        assert_eq!(levels(&[(10, 0.0), (2, 0.9), (10, 0.0)]), [0; 0]);
        assert_eq!(levels(&[(10, 0.0), (10, 0.03)]), [0; 0]);
        assert_eq!(levels(&[(1, 0.0)]), [0; 0]);
    }

    #[test]
    fn noise_is_seldom_taken_for_a_step() {
        let mut noise = noisy(0.5);
        let marked = (0..40).filter(|_| !steps(&(0..25).map(|_| noise().ln()).collect::<Vec<_>>(), 0.05).is_empty());
        assert!(marked.count() <= 1);
    }
}
