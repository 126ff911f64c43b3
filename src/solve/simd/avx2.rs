//! AVX2, with eight lanes, chosen at run time.
//!
//! The intrinsics are unsafe only because a CPU may lack them. [`Register`] is private and reaches
//! other code only through [`Avx2::run`], and an [`Avx2`] exists only after the CPU was checked.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Vector};

/// Proof that this CPU has AVX2 and the bit instructions that come with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_features(kernel: impl Kernel) {
            kernel.run::<Register>();
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(kernel) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Register(__m256i);

impl BitAnd for Register {
    type Output = Self;
    with_intrinsics! { fn bitand(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) } }
}

impl BitOr for Register {
    type Output = Self;
    with_intrinsics! { fn bitor(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) } }
}

impl BitXor for Register {
    type Output = Self;
    with_intrinsics! { fn bitxor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) } }
}

impl Vector for Register {
    const LANES: usize = 8;
    // SAFETY: every bit pattern is a valid register.
    const ZERO: Self = unsafe { transmute([0u32; 8]) };

    with_intrinsics! {
        fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
        fn words(&self) -> &[u32] { transmute::<&Self, &[u32; 8]>(self) }
        fn words_mut(&mut self) -> &mut [u32] { transmute::<&mut Self, &mut [u32; 8]>(self) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn left<const BITS>(self) -> Self { Self(_mm256_slli_epi32::<BITS>(self.0)) }
        fn right<const BITS>(self) -> Self { Self(_mm256_srli_epi32::<BITS>(self.0)) }
        fn zero_lanes(self) -> u32 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u32
        }
        fn only_in(self, lanes: u32) -> Self {
            self.where_zero(Self(_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128)).without(Self::splat(lanes)))
        }
        fn where_zero(self, test: Self) -> Self { self & Self(_mm256_cmpeq_epi32(test.0, Self::ZERO.0)) }

        fn bit_planes(bytes: &[u8; 32]) -> [u32; 4] {
            let bytes = Self(transmute::<[u8; 32], __m256i>(*bytes));
            [
                _mm256_movemask_epi8(bytes.left::<7>().0) as u32,
                _mm256_movemask_epi8(bytes.left::<6>().0) as u32,
                _mm256_movemask_epi8(bytes.left::<5>().0) as u32,
                _mm256_movemask_epi8(bytes.left::<4>().0) as u32,
            ]
        }

        fn bytes_of(planes: [u32; 4]) -> [u8; 32] {
            const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
            let source_byte = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
            let source_bit = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            let mut bytes = _mm256_setzero_si256();
            for plane in planes.into_iter().rev() {
                let bits = _mm256_and_si256(_mm256_shuffle_epi8(Self::splat(plane).0, source_byte), source_bit);
                // A true comparison is -1, so this doubles each byte and adds its bit.
                bytes = _mm256_sub_epi8(_mm256_add_epi8(bytes, bytes), _mm256_cmpeq_epi8(bits, source_bit));
            }
            transmute::<__m256i, [u8; 32]>(bytes)
        }
    }
}
