//! AVX-512, with sixteen lanes, chosen at run time.
//!
//! The intrinsics are unsafe only because a CPU may lack them. [`Register`] is private and reaches
//! other code only through [`Avx512::run`], and an [`Avx512`] exists only after the CPU was checked.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Vector};

/// Proof that this CPU has the AVX-512 of Ice Lake, Zen 4 or later.
///
/// Asking for VBMI2 leaves out earlier CPUs, which lower their clock for 512-bit instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,bmi1,popcnt")]
        fn with_features(kernel: impl Kernel) {
            kernel.run::<Register>();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(kernel) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Register(__m512i);

impl BitAnd for Register {
    type Output = Self;
    with_intrinsics! { fn bitand(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) } }
}

impl BitOr for Register {
    type Output = Self;
    with_intrinsics! { fn bitor(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) } }
}

impl BitXor for Register {
    type Output = Self;
    with_intrinsics! { fn bitxor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) } }
}

impl Vector for Register {
    const LANES: usize = 16;
    // SAFETY: every bit pattern is a valid register.
    const ZERO: Self = unsafe { transmute([0u32; 16]) };

    with_intrinsics! {
        fn splat(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
        fn words(&self) -> &[u32] { transmute::<&Self, &[u32; 16]>(self) }
        fn words_mut(&mut self) -> &mut [u32] { transmute::<&mut Self, &mut [u32; 16]>(self) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        // The shifts by a constant need a `u32`, to which `BITS` cannot be cast. These compile to the same.
        fn left<const BITS>(self) -> Self { Self(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(BITS))) }
        fn right<const BITS>(self) -> Self { Self(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(BITS))) }
        fn zero_lanes(self) -> u32 { _mm512_testn_epi32_mask(self.0, self.0).into() }
        fn only_in(self, lanes: u32) -> Self { Self(_mm512_maskz_mov_epi32(lanes as u16, self.0)) }
        fn where_zero(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(test.0, test.0), self.0))
        }

        // The constant is the function's truth table. The compiler finds simpler functions by itself.
        fn select(self, ones: Self, zeros: Self) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b1100_1010>(self.0, ones.0, zeros.0))
        }
        fn majority(self, second: Self, third: Self) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b1110_1000>(self.0, second.0, third.0))
        }

        fn bit_planes(bytes: &[u8; 32]) -> [u32; 4] {
            let bytes = transmute::<[u8; 32], __m256i>(*bytes);
            [
                _mm256_test_epi8_mask(bytes, _mm256_set1_epi8(1)),
                _mm256_test_epi8_mask(bytes, _mm256_set1_epi8(2)),
                _mm256_test_epi8_mask(bytes, _mm256_set1_epi8(4)),
                _mm256_test_epi8_mask(bytes, _mm256_set1_epi8(8)),
            ]
        }

        fn bytes_of(planes: [u32; 4]) -> [u8; 32] {
            let mut bytes = _mm256_setzero_si256();
            for (bit, plane) in planes.into_iter().enumerate() {
                bytes = _mm256_mask_add_epi8(bytes, plane, bytes, _mm256_set1_epi8(1 << bit));
            }
            transmute::<__m256i, [u8; 32]>(bytes)
        }
    }
}
