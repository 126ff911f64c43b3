use std::fmt;
use std::num::NonZeroU8;

/// A value from 1 to 25. It prints as one character: `1` to `9`, then `A` to `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    pub(super) const MAX: usize = 25;
    /// The digit with this value, if it is from 1 to 25.
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(value).filter(|value| usize::from(value.get()) <= Self::MAX).map(Self)
    }

    /// The value, from 1.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The ASCII character for a cell's value, where 0 is a blank.
    #[inline]
    pub(crate) const fn symbol(value: u8) -> u8 {
        match value {
            0 => b'.',
            1..=9 => b'0' + value,
            _ => value.wrapping_add(b'A' - 10),
        }
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(Self::symbol(self.get())).fmt(f)
    }
}

/// A set of digits, such as the candidates of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u32);

impl DigitSet {
    /// The set whose bit 0 stands for the digit 1.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Whether the digit is in the set.
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> (digit.get() - 1) & 1 == 1
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Digit> {
        (1..).map_while(Digit::new).filter(move |&digit| self.contains(digit))
    }
}

/// The digits run together, as in `148`.
impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}
