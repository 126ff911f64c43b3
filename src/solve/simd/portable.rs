//! The vectors that every CPU of the target has: SSE2 on x86-64, NEON on Arm, else plain words.

use wide::u32x8;

use super::Vector;

const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Vector for u32x8 {
    const LANES: usize = 8;
    const ZERO: Self = Self::from_array([0; 8]);

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from_array([word; 8])
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        self.as_array()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        self.as_mut_array()
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn left<const BITS: i32>(self) -> Self {
        self << BITS as u32
    }

    #[inline(always)]
    fn right<const BITS: i32>(self) -> Self {
        self >> BITS as u32
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.simd_eq(Self::ZERO).to_bitmask()
    }

    #[inline(always)]
    fn only_in(self, lanes: u32) -> Self {
        self.where_zero(Self::from_array([1, 2, 4, 8, 16, 32, 64, 128]).without(Self::splat(lanes)))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self & test.simd_eq(Self::ZERO)
    }

    #[inline(always)]
    fn bit_planes(bytes: &[u8; 32]) -> [u32; 4] {
        // The product gathers the low bits of eight bytes in the top byte.
        let gather =
            |eight: u64| ((eight & LOW_BIT_OF_EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let (eights, _) = bytes.as_chunks::<8>();
        std::array::from_fn(|bit| {
            u32::from_le_bytes(std::array::from_fn(|part| gather(u64::from_le_bytes(eights[part]) >> bit)))
        })
    }

    #[inline(always)]
    fn bytes_of(planes: [u32; 4]) -> [u8; 32] {
        // Byte i keeps bit i of the plane; the sum carries any such bit to the top of its byte.
        let scatter = |bits: u8| {
            let kept = (u64::from(bits) * LOW_BIT_OF_EACH_BYTE) & 0x8040_2010_0804_0201;
            ((kept + 0x7f * LOW_BIT_OF_EACH_BYTE) >> 7) & LOW_BIT_OF_EACH_BYTE
        };
        let mut bytes = [0; 32];
        for (part, eight) in bytes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let sum = (0..4).fold(0, |sum, bit| sum | scatter(planes[bit].to_le_bytes()[part]) << bit);
            *eight = sum.to_le_bytes();
        }
        bytes
    }
}
