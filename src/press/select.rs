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
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Numbers(RangeInclusive<u64>),
    Name,
    Id,
    NameOrId,
}

fn numbers_in(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').or_else(|| text.split_once("..")).unwrap_or((text, text));
    let last = if last.trim().is_empty() { u64::MAX } else { last.trim().parse().ok()? };
    Some(first.trim().parse().ok()?..=last).filter(|range| !range.is_empty())
}

impl Selection {
    /// Adds a number, a range such as `3-7` or `3-`, a list of those with commas, or a name.
    /// A name matches an id too; `name:7` and `id:7` are no numbers.
    /// A choice that matches no puzzle is an error of the run.
    pub fn add(&mut self, text: &str) {
        let choice = |text: &str| Choice {
            text: text.trim().to_owned(),
            test: numbers_in(text).map_or(Test::NameOrId, Test::Numbers),
        };
        match text.split_once(':') {
            Some(("name", name)) => self.0.push(Choice { text: name.to_owned(), test: Test::Name }),
            Some(("id", id)) => self.0.push(Choice { text: id.to_owned(), test: Test::Id }),
            _ if text.split(',').any(|part| numbers_in(part).is_some()) => {
                self.0.extend(text.split(',').map(choice))
            }
            _ => self.0.push(choice(text)),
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
            let is_text = |label: &Option<crate::model::Text>| {
                label.as_ref().is_some_and(|label| label.to_lowercase() == choice.text.to_lowercase())
            };
            let matches = match &choice.test {
                Test::Numbers(numbers) => numbers.contains(&number),
                Test::Name => is_text(&puzzle.metadata().name),
                Test::Id => is_text(&puzzle.metadata().id),
                Test::NameOrId => is_text(&puzzle.metadata().name) || is_text(&puzzle.metadata().id),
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
