//! The entries of a list in YAML or in source code. What one entry says is not said of the next.
//!
//! ```text
//! - level: easy          {
//!   grid: 5.3…             level: 'easy',
//! - grid: .1.…             grid: '5.3…',
//!                        },
//! ```

/// No list of puzzles is nested deeper.
const DEEPEST: usize = 16;

#[derive(Default)]
pub struct Entries {
    /// The indentation of the dash of each open entry, or `None` for a brace.
    open: Vec<Option<usize>>,
}

impl Entries {
    pub const fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// How many entries end before a line that is not empty, and whether one starts with it.
    pub fn at_line(&mut self, line: &str) -> (usize, bool) {
        let (text, before) = (line.trim(), self.open.len());
        let indent = line.len() - line.trim_start().len();
        while self.open.pop_if(|dash| dash.is_some_and(|dash| indent <= dash)).is_some() {}
        if text.starts_with('}') {
            self.open.pop_if(|dash| dash.is_none());
        }
        let ended = before - self.open.len();
        let key = text.strip_prefix("- ").and_then(|item| item.split_once(':'));
        let is_item = text == "-"
            || key.is_some_and(|(key, _)| key.starts_with(char::is_alphabetic) && !key.contains(' '));
        let starts = (is_item || text.ends_with('{')) && self.open.len() < DEEPEST;
        self.open.extend(starts.then_some(is_item.then_some(indent)));
        (ended, starts)
    }

    /// Ends them all, and returns how many there were.
    pub fn end(&mut self) -> usize {
        std::mem::take(&mut self.open).len()
    }
}
