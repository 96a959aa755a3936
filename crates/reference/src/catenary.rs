//! A uniform chain that hangs between two level pins.
//!
//! The horizontal tension H is the same all along. At unstretched distance s from the middle the vertical tension is
//! w s, so with T = √(H² + w²s²) the chain advances by (H, w s)(1/T + 1/EA) ds.

use nalgebra::Vector2;

use crate::error::{Error, Result, answer, answers, each, non_negative_or_infinite, positive, require};
use crate::{MAX_MEMBERS, solve};

/// The chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chain {
    /// Between the pins, in m.
    pub span: f64,
    /// Unstretched, in m.
    pub length: f64,
    /// w, in N/m.
    pub weight_per_length: f64,
    /// EA, in N; infinite for the classical catenary, y = (H/w) cosh(w x/H).
    pub axial_stiffness: f64,
}

/// How a chain hangs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hang {
    /// H, in N.
    pub horizontal_tension: f64,
    /// Points at even steps of unstretched length, from the left pin at (0, 0) to the right one.
    pub points: Vec<[f64; 2]>,
}

impl Chain {
    /// The smooth curve, at the ends of `pieces` equal pieces. The integrals are x = H s/EA + (H/w) asinh(w s/H) and
    /// y = w s²/(2 EA) + (T − H)/w.
    pub fn smooth(&self, pieces: usize) -> Result<Hang> {
        let (weight, stiffness) = (self.weight_per_length, self.axial_stiffness);
        let place = |pull: f64, s: f64| {
            let x = pull * s / stiffness + pull / weight * (weight * s / pull).asinh();
            Vector2::new(x, weight * s * s * (0.5 / stiffness + 1.0 / (pull.hypot(weight * s) + pull)))
        };
        self.hang(pieces, |pull, from, to| (place(pull, to) - place(pull, from)).into())
    }

    /// The joints of a chain of equal straight `links` whose weight is on their ends. Each lies along the tension at
    /// its middle.
    pub fn linked(&self, links: usize) -> Result<Hang> {
        self.hang(links, |pull, from, to| {
            let lift = self.weight_per_length * (from + to) / 2.0;
            [pull, lift].map(|part| part * (to - from) * (1.0 / pull.hypot(lift) + 1.0 / self.axial_stiffness))
        })
    }

    /// Finds the H at which the pieces reach across the span. `advance` takes H and the ends of a piece.
    fn hang(&self, pieces: usize, advance: impl Fn(f64, f64, f64) -> [f64; 2]) -> Result<Hang> {
        each(
            positive,
            &[("the span", self.span), ("the length", self.length), ("the weight", self.weight_per_length)],
        )?;
        non_negative_or_infinite("EA", self.axial_stiffness)?;
        require("the number of pieces", pieces as f64, (1..=MAX_MEMBERS).contains(&pieces), "from 1 to 6000")?;
        let along = |joint: usize| self.length * (joint as f64 / pieces as f64 - 0.5);
        let points = |pull: f64| {
            let mut points = vec![[0.0; 2]];
            for piece in 0..pieces {
                let ([x, y], [dx, dy]) = (points[piece], advance(pull, along(piece), along(piece + 1)));
                points.push([x + dx, y + dy]);
            }
            points
        };
        let pull = |logarithm: f64| self.weight_per_length * self.length * logarithm.exp();
        let short = |logarithm: f64| points(pull(logarithm))[pieces][0] < self.span * (1.0 - 1e-15);
        if !short(-40.0) || short(40.0) || (self.length <= self.span && self.axial_stiffness.is_infinite()) {
            return Err(Error::NoSolution("the chain cannot hang in tension across that span"));
        }
        let horizontal_tension = answer(pull(solve::boundary(-40.0, 40.0, short)))?;
        Ok(Hang {
            horizontal_tension,
            points: points(horizontal_tension).into_iter().map(answers).collect::<Result<_>>()?,
        })
    }
}
