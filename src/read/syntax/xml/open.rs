/// The names of the open elements, outermost first.
#[derive(Default)]
pub struct OpenElements {
    /// The names, run together.
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl OpenElements {
    #[inline]
    pub fn push(&mut self, name: &str) {
        self.starts.push(self.bytes.len());
        self.bytes.extend_from_slice(name.as_bytes());
    }

    #[inline]
    pub fn pop(&mut self) {
        self.bytes.truncate(self.starts.pop().unwrap_or(0));
    }

    #[inline]
    pub fn innermost(&self) -> &[u8] {
        &self.bytes[self.starts.last().copied().unwrap_or(0)..]
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }
}
