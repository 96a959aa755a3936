//! Finding where a condition stops holding, by bisection.

/// The first number past the point where `holds` stops being true, between `inside` (true) and `outside` (false).
pub(crate) fn boundary(mut inside: f64, mut outside: f64, mut holds: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..200 {
        let middle = inside / 2.0 + outside / 2.0;
        if middle == inside || middle == outside {
            break;
        }
        if holds(middle) { inside = middle } else { outside = middle }
    }
    outside
}

/// Where `holds` first stops being true on the way `from` one number `to` another, looking at `samples` even steps.
pub(crate) fn first_boundary(from: f64, to: f64, samples: u32, mut holds: impl FnMut(f64) -> bool) -> Option<f64> {
    let at = |sample: u32| from + (to - from) * f64::from(sample) / f64::from(samples);
    let failure = (0..=samples).find(|&sample| !holds(at(sample)))?;
    Some(if failure == 0 { from } else { boundary(at(failure - 1), at(failure), holds) })
}
