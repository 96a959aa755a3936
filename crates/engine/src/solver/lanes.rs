//! Four numbers at a time, in the widest instructions that the processor has.
//!
//! The kernels always work in four lanes, with the same operations in the same order and no fused multiply-add. So
//! every instruction set gives the same bits. Kernels and their helpers are `#[inline(always)]`, since only inlined
//! code is compiled for the instruction set that was picked.

use crate::tape::{Kept, Tape};
use fearless_simd::{Simd, SimdFrom, f64x2, f64x4, prelude::*};
use glam::DVec2;
use std::ops::{Add, Div, Mul, Sub};

pub(super) const LANES: usize = 4;

/// Four numbers in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [f64; LANES]);

impl Kept for Lanes {
    fn keep(&mut self, tape: &mut Tape) {
        self.0.keep(tape);
    }
}

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x4<S> {
        f64x4::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, value: f64x4<S>) {
        *self = (self.load(value.simd) + value).into();
    }

    #[inline(always)]
    pub fn subtract<S: Simd>(&mut self, value: f64x4<S>) {
        *self = (self.load(value.simd) - value).into();
    }
}

/// Plain arithmetic, lane by lane, which the compiler vectorises for the instruction set that is dispatched.
impl Lanes {
    pub const fn all(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn with(self, Self(other): Self, join: impl Fn(f64, f64) -> f64) -> Self {
        let Self([a, b, c, d]) = self;
        Self([join(a, other[0]), join(b, other[1]), join(c, other[2]), join(d, other[3])])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.with(other, |own, other| if own < other { own } else { other })
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(other, |own, other| if own > other { own } else { other })
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.with(self, |own, _| own.abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        self.with(self, |own, _| own.sqrt())
    }

    #[inline(always)]
    pub fn if_positive(self, then: Self, otherwise: Self) -> Self {
        let pick = |lane: usize| if self.0[lane] > 0.0 { then.0[lane] } else { otherwise.0[lane] };
        Self([pick(0), pick(1), pick(2), pick(3)])
    }

    pub fn largest(self) -> f64 {
        self.0.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    /// The sum of each one's lanes.
    #[inline(always)]
    pub fn sums([Self(a), Self(b), Self(c), Self(d)]: [Self; LANES]) -> Self {
        let first = Self([a[0] + a[1], b[0] + b[1], a[2] + a[3], b[2] + b[3]]).0;
        let second = Self([c[0] + c[1], d[0] + d[1], c[2] + c[3], d[2] + d[3]]).0;
        Self([first[0], first[1], second[0], second[1]]) + Self([first[2], first[3], second[2], second[3]])
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident,)*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, f64::$method)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div,);

impl Mul<f64> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self * Self::all(factor)
    }
}

impl<S: Simd> From<f64x4<S>> for Lanes {
    #[inline(always)]
    fn from(value: f64x4<S>) -> Self {
        Self(value.into())
    }
}

#[inline(always)]
pub(super) fn load_pair<S: Simd>(simd: S, vector: DVec2) -> f64x2<S> {
    f64x2::simd_from(simd, vector.to_array())
}

#[inline(always)]
pub(super) fn to_vector<S: Simd>(pair: f64x2<S>) -> DVec2 {
    DVec2::from_array(pair.into())
}

/// Transposes each half: (a b | c d) and (e f | g h) become (a e | c g) and (b f | d h).
#[inline(always)]
pub(super) fn transpose_halves<S: Simd>(first: f64x4<S>, second: f64x4<S>) -> [f64x4<S>; 2] {
    [
        f64x4::simd_from(first.simd, [first[0], second[0], first[2], second[2]]),
        f64x4::simd_from(first.simd, [first[1], second[1], first[3], second[3]]),
    ]
}

/// What one lane of the two vectors has become in [`transpose_halves`].
#[inline(always)]
pub(super) fn pair_of<S: Simd>(halves: [f64x4<S>; 2], lane: usize) -> f64x2<S> {
    if lane < 2 { halves[lane % 2].split().0 } else { halves[lane % 2].split().1 }
}

/// Turns four rows into four columns.
#[inline(always)]
pub(super) fn transpose<S: Simd>([a, b, c, d]: [f64x4<S>; 4]) -> [f64x4<S>; 4] {
    let ([p, q], [r, s]) = (transpose_halves(a, b), transpose_halves(c, d));
    let ((p, q), (r, s)) = ((p.split(), q.split()), (r.split(), s.split()));
    [p.0.combine(r.0), q.0.combine(s.0), p.1.combine(r.1), q.1.combine(s.1)]
}

/// The coordinates of a list of vectors, for loops that treat x and y alike.
#[inline(always)]
pub(super) fn flat(vectors: &[DVec2]) -> &[f64] {
    bytemuck::cast_slice(vectors)
}

#[inline(always)]
pub(super) fn flat_mut(vectors: &mut [DVec2]) -> &mut [f64] {
    bytemuck::cast_slice_mut(vectors)
}
