//! The vector operations that the lane solver is written in, once for each instruction set.

/// Defines methods whose bodies may use the intrinsics of their back end, and transmute its register.
#[cfg(target_arch = "x86_64")]
macro_rules! with_intrinsics {
    ($(fn $name:ident $(<const $bits:ident>)? ($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $bits: i32>)? ($($parameters)*) -> $result {
            // SAFETY: the CPU has the features (see the back end's comment). No body takes a raw pointer. The
            // types that they transmute allow every bit pattern, and no reference gains size or alignment.
            unsafe { $body }
        }
    )*};
}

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

/// One 32-bit word for each lane. Arithmetic wraps.
pub trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// The number of puzzles in a vector.
    const LANES: usize;
    const ZERO: Self;

    fn splat(word: u32) -> Self;
    /// The lanes, for scalar access.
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
    /// Clears the lanes that have no bit in `lanes`.
    fn only_in(self, lanes: u32) -> Self;
    /// Clears the lanes in which `test` is not zero.
    fn where_zero(self, test: Self) -> Self;

    /// The bits of `ones` where `self` has a one, and those of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        (self & ones) | zeros.without(self)
    }

    /// The bits that at least two of the three have.
    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        (self & second) | ((self | second) & third)
    }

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
            Self::Portable => kernel.run::<wide::u32x8>(),
        }
    }
}
