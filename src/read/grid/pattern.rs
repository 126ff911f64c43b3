//! How a classic grid, or a part of one, was written. The next in its pack is likely to be written alike.

use crate::model::CLASSIC_CELLS;

/// A text in which some bytes are cells. `5,0,0` fits the pattern of `0,3,1`, and `5;0;0` does not.
pub struct Pattern {
    /// With a zero for each cell.
    frame: Vec<u8>,
    cells: Vec<u16>,
}

/// For texts of one length. Most are a tag or two, which do not repay a call to compare memory.
#[inline(always)]
fn are_same(one: &[u8], other: &[u8]) -> bool {
    match one.len() {
        8..=16 => {
            one.first_chunk::<8>() == other.first_chunk() && one.last_chunk::<8>() == other.last_chunk()
        }
        17..=32 => {
            one.first_chunk::<16>() == other.first_chunk() && one.last_chunk::<16>() == other.last_chunk()
        }
        _ => one == other,
    }
}

impl Pattern {
    /// Every digit and dot is a cell. `None` if the text is too long for a grid.
    pub fn of(text: &str) -> Option<Self> {
        let cells = text.match_indices(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
        Self::with_cells(text, &cells.map(|(at, _)| at).collect::<Vec<_>>())
    }

    /// The bytes at some indices are cells.
    pub fn with_cells(text: &str, cells: &[usize]) -> Option<Self> {
        (u16::try_from(text.len()).is_ok() && !text.contains('\0')).then_some(())?;
        let mut frame = text.as_bytes().to_vec();
        cells.iter().for_each(|&at| frame[at] = 0);
        Some(Self { frame, cells: cells.iter().map(|&at| at as u16).collect() })
    }

    /// The index of each cell's byte.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&at| at.into())
    }

    /// In bytes.
    pub const fn length(&self) -> usize {
        self.frame.len()
    }

    pub const fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Copies the bytes of the cells, whatever they are, if all others are the same. Returns whether they are.
    #[inline(always)]
    pub fn take_cells(&self, text: &[u8], cells: &mut [u8]) -> bool {
        if text.len() != self.frame.len() {
            return false;
        }
        let fits = |frame: &[u8], text: &[u8]| {
            text.iter().zip(frame).fold(true, |fits, (&byte, &frame)| fits & ((frame == 0) | (frame == byte)))
        };
        match self.cells[..] {
            [] => are_same(text, &self.frame),
            // One string of a fixed length is copied by a few vector instructions.
            [first, .., last]
                if cells.len() == CLASSIC_CELLS && usize::from(last - first) == CLASSIC_CELLS - 1 =>
            {
                let (start, end) = (usize::from(first), usize::from(last) + 1);
                cells[..CLASSIC_CELLS].copy_from_slice(&text[start..][..CLASSIC_CELLS]);
                are_same(&text[..start], &self.frame[..start]) && are_same(&text[end..], &self.frame[end..])
            }
            _ if cells.len() == text.len() => {
                cells.copy_from_slice(text);
                true
            }
            _ => {
                cells.iter_mut().zip(self.cells()).for_each(|(cell, at)| *cell = text[at]);
                fits(&self.frame, text)
            }
        }
    }
}
