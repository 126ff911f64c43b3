//! The vector operations that the lane solver is written in, once for each instruction set.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

/// No vector has more lanes.
pub const MOST_LANES: usize = 16;

/// One 32-bit word for each lane. Arithmetic wraps, and the default is zero.
pub trait Vector:
    Copy + Default + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize;

    fn splat(word: u32) -> Self;
    /// The first [`LANES`](Self::LANES) words.
    fn load(words: &[u32]) -> Self;
    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn left<const BITS: i32>(self) -> Self;
    fn right<const BITS: i32>(self) -> Self;
    /// A bit for each lane that is zero, with lane 0 lowest.
    fn zero_lanes(self) -> u32;
    /// `other` in the lanes where `mask` is all ones, and `self` where it is zero.
    fn replaced(self, mask: Self, other: Self) -> Self;

    /// Bit i of word k is bit k of byte i.
    fn bit_planes(bytes: &[u8; 32]) -> [u32; 4];
    /// The inverse of [`Vector::bit_planes`].
    fn bytes_of(planes: [u32; 4]) -> [u8; 32];
}

/// Work that is written once over [`Vector`] and compiled for each instruction set.
pub trait Kernel {
    /// Implementations are `#[inline(always)]`, to take on the features of their caller.
    fn run<V: Vector>(self);
}

/// An instruction set that [`Vector`] is implemented for.
#[derive(Clone, Copy, Debug)]
pub enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl BackEnd {
    /// Those that this CPU has, the fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        let back_ends = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        back_ends.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    pub fn run(self, kernel: impl Kernel) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(kernel),
            Self::Portable => portable::run(kernel),
        }
    }
}
