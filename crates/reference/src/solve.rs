//! Bisection.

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
