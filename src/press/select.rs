use std::ops::RangeInclusive;

use crate::model::Puzzle;

/// Which puzzles of an input to keep. The default keeps all.
///
/// ```
/// let mut press = gridpress::Press::default();
/// press.selection.add("1,3-5");
/// press.selection.add("Sunday");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection(Vec<Choice>);

#[derive(Clone, Debug)]
struct Choice {
    text: String,
    numbers: Option<RangeInclusive<u64>>,
}

fn numbers_in(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').or_else(|| text.split_once("..")).unwrap_or((text, text));
    let last = if last.trim().is_empty() { u64::MAX } else { last.trim().parse().ok()? };
    Some(first.trim().parse().ok()?..=last).filter(|range| !range.is_empty())
}

impl Selection {
    /// Adds a number, a range such as `3-7` or `3-`, a list of those with commas, or a name.
    /// `name:7` is the puzzle named 7. A choice that matches no puzzle is an error of the run.
    pub fn add(&mut self, text: &str) {
        let choice = |text: &str| Choice { text: text.trim().to_owned(), numbers: numbers_in(text) };
        match text.strip_prefix("name:") {
            Some(name) => self.0.push(Choice { text: name.to_owned(), numbers: None }),
            None if text.split(',').any(|part| numbers_in(part).is_some()) => {
                self.0.extend(text.split(',').map(choice))
            }
            None => self.0.push(choice(text)),
        }
    }

    /// Whether nothing was added, so that every puzzle is kept.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the puzzle is kept. `used` remembers which choices have matched.
    pub(crate) fn keeps(&self, number: u64, puzzle: &Puzzle, used: &mut Vec<bool>) -> bool {
        used.resize(self.0.len(), false);
        let mut is_kept = false;
        for (choice, used) in self.0.iter().zip(used) {
            let matches = match &choice.numbers {
                Some(numbers) => numbers.contains(&number),
                None => puzzle
                    .metadata()
                    .name
                    .as_ref()
                    .is_some_and(|name| name.to_lowercase() == choice.text.to_lowercase()),
            };
            (is_kept, *used) = (is_kept || matches, *used || matches);
        }
        is_kept
    }

    /// The first choice that has matched nothing.
    pub(crate) fn unused(&self, used: &[bool]) -> Option<&str> {
        self.0.iter().zip(used).find(|(_, used)| !**used).map(|(choice, _)| choice.text.as_str())
    }
}
