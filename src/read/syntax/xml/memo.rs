//! Remembers how short pieces of a document were parsed.
//!
//! A document with an element for each cell repeats a few hundred pieces, such as `<cell>`, without
//! end. Each is tokenised by quick-xml and checked once; the same bytes are then only replayed.

use std::ops::Range;

/// A piece is at most this many words of eight bytes.
const WORDS: usize = 8;
const SLOTS: usize = 4096;
const MOST_ATTRIBUTES: usize = 6;
/// A document with fewer tags than this would not repay the table.
const WARM_UP: usize = 1000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tag {
    #[default]
    Start,
    Empty,
    End,
}

/// A part of a piece.
#[derive(Clone, Copy, Default)]
pub struct Part(u8, u8);

impl Part {
    /// Where `part` lies in `piece`, which is short.
    pub fn of(part: &str, piece: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(piece.as_ptr().addr());
        Self(start as u8, start.wrapping_add(part.len()) as u8)
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0.into()..self.1.into()
    }
}

/// Some plain text, perhaps none, and one tag.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    pub text_length: u8,
    pub tag: Tag,
    pub name: Part,
    attribute_count: u8,
    attributes: [(Part, Part); MOST_ATTRIBUTES],
}

impl Piece {
    pub fn new(text_length: usize, tag: Tag, name: Part) -> Self {
        Self { text_length: text_length as u8, tag, name, ..Self::default() }
    }

    /// Fails if there is no room.
    pub fn add_attribute(&mut self, name: Part, value: Part) -> Option<()> {
        *self.attributes.get_mut(usize::from(self.attribute_count))? = (name, value);
        self.attribute_count += 1;
        Some(())
    }

    #[inline]
    pub fn attributes(&self) -> &[(Part, Part)] {
        &self.attributes[..self.attribute_count.into()]
    }
}

/// The bytes up to the first `>`, which no XML text can pad with zeros as this does.
pub struct Key {
    words: [u64; WORDS],
    pub length: usize,
    slot: usize,
}

impl Key {
    #[inline(always)]
    pub fn of(text: &[u8]) -> Option<Self> {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let (chunks, _) = text.first_chunk::<{ 8 * WORDS }>()?.as_chunks::<8>();
        let (mut words, mut hash) = ([0; WORDS], 0u64);
        for (index, &chunk) in chunks.iter().enumerate() {
            let word = u64::from_le_bytes(chunk);
            // The lowest bit that this sets is the top bit of the first `>`.
            let differences = word ^ (ONES * u64::from(b'>'));
            let found = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
            words[index] = word & (found ^ found.wrapping_sub(1));
            hash = (hash.rotate_left(29) ^ words[index]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if found != 0 {
                let length = 8 * index + found.trailing_zeros() as usize / 8 + 1;
                return Some(Self { words, length, slot: (hash >> (64 - SLOTS.ilog2())) as usize });
            }
        }
        None
    }
}

#[derive(Default)]
pub struct Memo {
    slots: Vec<([u64; WORDS], Piece)>,
    offers: usize,
    /// How many tags in a row started a piece that is too long.
    long_run: u32,
}

impl Memo {
    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<&Piece> {
        let (words, piece) = self.slots.get(key.slot)?;
        // Every key ends at its first `>`, so equal words up to there are equal keys.
        words.iter().zip(&key.words).take(key.length.div_ceil(8)).all(|(a, b)| a == b).then_some(piece)
    }

    /// In a pack of strings no piece is short, so it is enough to look now and then.
    #[inline]
    pub const fn is_worth_a_look(&mut self) -> bool {
        self.long_run = self.long_run.wrapping_add(1);
        self.long_run < 16 || self.long_run.is_multiple_of(16)
    }

    #[inline]
    pub const fn note_use(&mut self, found_short_piece: bool) {
        if found_short_piece {
            self.long_run = 0;
        }
    }

    /// Whether a piece that is offered now would be kept.
    #[inline]
    pub fn is_warm(&mut self) -> bool {
        self.offers += 1;
        self.offers > WARM_UP
    }

    pub fn put(&mut self, key: &Key, piece: Piece) {
        self.slots.resize(SLOTS, Default::default());
        self.slots[key.slot] = (key.words, piece);
    }
}
