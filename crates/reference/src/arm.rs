//! Serial arms and cantilevers.

use crate::error::{Result, answer, answers, finite, non_negative};

/// How long a joint program holds each pose unless it says otherwise, in s.
pub const PROGRAM_INTERVAL: f64 = 1.2;

/// The far end of each link, from the `base`. A link is its length and its angle to the link before; the first angle
/// is from +x. So pₙ = pₙ₋₁ + lₙ (cos Σθ, sin Σθ).
pub fn forward_kinematics(base: [f64; 2], links: &[(f64, f64)]) -> Result<Vec<[f64; 2]>> {
    let (mut end, mut heading) = (base, 0.0);
    let next = |&(length, angle): &(f64, f64)| {
        non_negative("each link's length", length)?;
        finite("each link's angle", angle)?;
        heading += angle;
        end = answers([end[0] + length * heading.cos(), end[1] + length * heading.sin()])?;
        Ok(end)
    };
    links.iter().map(next).collect()
}

/// The counter-clockwise moment about a `joint` of the loads beyond it, each a place and a force: Σ r × F, in N·m.
/// A rigid joint breaks when its size reaches [`Material::bending_limit`](crate::Material::bending_limit).
pub fn cantilever_moment(joint: [f64; 2], loads: &[([f64; 2], [f64; 2])]) -> Result<f64> {
    answer(loads.iter().map(|([x, y], [fx, fy])| (x - joint[0]) * fy - (y - joint[1]) * fx).sum())
}
