//! Four numbers at a time, in the widest instructions that the processor has.
//!
//! The kernels always work in four lanes, with the same operations in the same order and no fused multiply-add. So
//! every instruction set gives the same bits. Kernels and their helpers are `#[inline(always)]`, since only inlined
//! code is compiled for the instruction set that was picked.

use crate::tape::{Kept, Tape};
use fearless_simd::{Simd, SimdFrom, f64x2, f64x4};
use glam::DVec2;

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

/// The coordinates of a list of vectors, for loops that treat x and y alike.
#[inline(always)]
pub(super) fn flat(vectors: &[DVec2]) -> &[f64] {
    bytemuck::cast_slice(vectors)
}

#[inline(always)]
pub(super) fn flat_mut(vectors: &mut [DVec2]) -> &mut [f64] {
    bytemuck::cast_slice_mut(vectors)
}
