//! Statistics that assume no shape for the noise, since that of a shared machine has long tails.

/// The value below which `share` of the `sorted` values lie, between neighbours by a straight line.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}
