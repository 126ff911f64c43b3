//! How a classic grid, or a part of one, was written. The next in its pack is likely to be written alike.

/// A text in which some bytes are cells. `5,0,0` fits the pattern of `0,3,1`, and `5;0;0` does not.
pub struct Pattern {
    /// With a zero for each cell.
    frame: Vec<u8>,
    cells: Vec<u16>,
}

impl Pattern {
    /// Every digit and dot is a cell. `None` if the text is too long for a grid.
    pub fn of(text: &str) -> Option<Self> {
        let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        let places = (0..u16::try_from(text.len()).ok()?).zip(text.bytes());
        (!text.contains('\0')).then(|| Self {
            frame: text.bytes().map(|byte| if is_cell(byte) { 0 } else { byte }).collect(),
            cells: places.filter(|&(_, byte)| is_cell(byte)).map(|(at, _)| at).collect(),
        })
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
        } else if self.cells.len() == text.len() {
            cells.copy_from_slice(text);
            return true;
        }
        cells.iter_mut().zip(&self.cells).for_each(|(cell, &at)| *cell = text[usize::from(at)]);
        text.iter()
            .zip(&self.frame)
            .fold(true, |fits, (&byte, &frame)| fits & ((frame == 0) | (frame == byte)))
    }
}
