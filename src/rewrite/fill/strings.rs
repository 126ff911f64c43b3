//! Grids whose cells are characters or words: one string, a string for each row, or lines of text.

use std::ops::Range;
use std::sync::Arc;

use ecow::eco_format;

use super::Task;
use super::spelling::Spelling;
use crate::model::{Cell, CellSource, Span, Text, WrittenGrid};
use crate::read::lexicon::{Role, Symbol, is_bar, is_filler, role_of};
use crate::rewrite::edit::{Edit, Refusal, edited};
use crate::rewrite::flat::Flat;
use crate::rewrite::outline::{Node, Outline};
use crate::rewrite::slot::{OWN_TEXT, Slot};
use crate::rewrite::source::Source;

/// The texts of a grid, which have been seen to hold its digits.
struct Strings {
    texts: Vec<Arc<Flat>>,
    /// The index on the board of each of the cells.
    indices: Vec<usize>,
    /// For each cell, which text it is in and where. An empty field has an empty range.
    cells: Vec<(usize, Range<usize>)>,
    spelling: Spelling,
    run_together: bool,
}

pub fn edits(source: Source<'_>, task: Task<'_>) -> Result<Vec<Edit>, Refusal> {
    let strings = Strings::find(source, task.written)?;
    let mut edits: Vec<Edit> = Vec::new();
    for (text, range, new) in strings.replacements(task) {
        let span = strings.texts[text].span_of(range);
        if source.text(span.clone()).contains('<') {
            return Err("a cell has markup inside it".into());
        }
        // Changes with only givens between them become one, so that a string of 81 cells is one edit and not 50.
        let last = edits.last_mut().filter(|last| strings.run_together && last.span.end <= span.start);
        match last.map(|last| (source.text(last.span.end..span.start), last)) {
            Some((between, last)) if between.bytes().all(|byte| byte.is_ascii_digit()) => {
                last.text.extend([between, &new]);
                last.span.end = span.end;
            }
            _ => edits.push(Edit::new(span, new)),
        }
    }
    Ok(edits)
}

/// The string of a grid that is one, with its blanks filled.
pub fn filled_copy(source: Source<'_>, task: Task<'_>) -> Option<String> {
    task.written
        .cells
        .iter()
        .all(|(_, cell)| matches!(cell, CellSource::InElement(..) | CellSource::Outside))
        .then_some(())?;
    let strings = Strings::find(source, task.written).ok().filter(|strings| strings.texts.len() == 1)?;
    let (text, first) = (&strings.texts[0].text, strings.cells.iter().map(|(_, range)| range.start).min()?);
    // A link, or a record with marks and notes, is more than its grid.
    (!text[..first].contains(char::is_alphabetic) && strings.entry_marks().is_none()).then_some(())?;
    let edits = strings
        .replacements(task)
        .map(|(_, range, new)| Edit::new(range.start as u64..range.end as u64, new));
    Some(edited(text, 0, edits.collect()))
}

/// The spelling of a grid that has one character for each cell.
pub fn alphabet_of(source: Source<'_>, written: &WrittenGrid) -> Option<Spelling> {
    Strings::find(source, written).ok().filter(|strings| strings.run_together).map(|strings| strings.spelling)
}

/// The offset of a grid's first cell. `None` unless the grid is where the reader has put it.
pub fn start_of(source: Source<'_>, written: &WrittenGrid) -> Option<u64> {
    let Strings { texts, cells, .. } = Strings::find(source, written).ok()?;
    cells.first().map(|(text, range)| texts[*text].start_of(range.start))
}

/// The offset of each cell, if a blank is filled by just putting a plain digit there.
pub fn offsets_of_digits(source: Source<'_>, written: &WrittenGrid) -> Option<Vec<u64>> {
    let strings = Strings::find(source, written).ok()?;
    (strings.spelling.spell(1) == "1" && strings.entry_marks().is_none()).then_some(())?;
    let spans = strings.cells.iter().map(|(text, range)| strings.texts[*text].span_of(range.clone()));
    spans.map(|span| (span.end == span.start + 1).then_some(span.start)).collect()
}

/// From its first cell to its last, if no markup stands between them.
pub fn extent_of(source: Source<'_>, written: &WrittenGrid) -> Option<Span> {
    let Strings { texts, cells, .. } = Strings::find(source, written).ok()?;
    let spans = cells.iter().map(|(text, range)| texts[*text].span_of(range.clone()));
    let extent = spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))?;
    (!source.text(extent.clone()).contains('<')).then_some(extent)
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t' | '、' | '，' | '；') || is_bar(symbol)
}

/// As in an `.sdx` file: a player's `u7`, or the candidates `139`.
fn is_pencilled(word: &str, size: usize) -> bool {
    size == 9
        && word.len() > 1
        && word.trim_start_matches('u').bytes().all(|byte| matches!(byte, b'1'..=b'9'))
}

/// Those that are written in it, each with its index on the board.
fn cells_of(written: &WrittenGrid) -> impl Iterator<Item = (usize, &(u8, CellSource))> {
    written.cells.iter().enumerate().filter(|(_, (_, source))| *source != CellSource::Outside)
}

impl Strings {
    fn find(source: Source<'_>, written: &WrittenGrid) -> Result<Self, Refusal> {
        let (size, mut hosts, mut starts) = (written.cells.len().isqrt(), Vec::new(), Vec::new());
        let is_in_lines = written.cells.iter().any(|(_, cell)| matches!(cell, CellSource::InLines(_)));
        let lines = is_in_lines.then(|| source.lines(&written.range));
        for (cell, &(_, cell_source)) in cells_of(written) {
            starts.push(match (cell_source, &lines) {
                (CellSource::InLines(offset), Some((_, base))) if offset >= *base => {
                    (0, (offset - base) as usize)
                }
                (CellSource::InElement(element, index), None) => {
                    hosts.extend((!hosts.contains(&element)).then_some(element));
                    (hosts.iter().take_while(|&&host| host != element).count(), index as usize)
                }
                _ => {
                    let cell = Cell::at(cell, size);
                    return Err(format!("nothing stands for {cell} that could be filled").into());
                }
            });
        }
        let choices: Vec<(Role, Vec<Arc<Flat>>)> = match lines {
            Some((flat, _)) => vec![(Role::Other, vec![flat])],
            None => {
                let outline = Outline::of(source, &written.range.span)?;
                common_texts(&hosts.into_iter().map(|host| outline.at(host)).collect::<Result<Vec<_>, _>>()?)
            }
        };
        let has_entity = choices.iter().flat_map(|(_, texts)| texts).any(|flat| Flat::has_entity(&flat.text));
        let found = choices
            .into_iter()
            .rev()
            .filter_map(|(role, texts)| Some((role, Self::in_texts(texts, &starts, written)?)));
        // An element may hold several grids that have these digits, but the others have more.
        let best = found.max_by_key(|(role, strings)| {
            (strings.words().filter(|word| Symbol::of_text(word).is_blank()).count(), *role == Role::Solution)
        });
        let cause = if has_entity {
            "a cell is made by an entity"
        } else {
            "its cells are not written as they are read"
        };
        best.map(|(_, strings)| strings).ok_or_else(|| cause.into())
    }

    /// `None` unless the texts have the grid's digits at these starts, and something like a cell at the others.
    fn in_texts(texts: Vec<Arc<Flat>>, starts: &[(usize, usize)], written: &WrittenGrid) -> Option<Self> {
        let mut sorted = starts.to_vec();
        sorted.sort_unstable();
        let first = |(text, start): (usize, usize)| texts[text].text.get(start..)?.chars().next();
        let touch = |pair: &[(usize, usize)]| {
            first(pair[0]).is_some_and(|symbol| {
                !is_filler(symbol) && pair[1] == (pair[0].0, pair[0].1 + symbol.len_utf8())
            })
        };
        let run_together = sorted.windows(2).any(touch);
        sorted.windows(2).all(|pair| pair[0] != pair[1]).then_some(())?;
        let range = |&(text, start): &(usize, usize)| {
            let rest = texts[text].text.get(start..)?;
            let length = if run_together {
                rest.chars().next()?.len_utf8()
            } else {
                rest.find(is_filler).unwrap_or(rest.len())
            };
            Some((text, start..start + length))
        };
        let cells: Vec<_> = starts.iter().map(range).collect::<Option<_>>()?;
        let words = cells.iter().map(|(text, range)| &texts[*text].text[range.clone()]);
        let (known, others): (Vec<_>, Vec<_>) =
            cells_of(written).map(|(_, &(digit, _))| digit).zip(words).partition(|&(digit, _)| digit != 0);
        let is_cell = |word: &str| {
            (Symbol::of_text(word) != Symbol::Text && !Flat::has_entity(word))
                || is_pencilled(word, starts.len().isqrt())
        };
        let spelling =
            Spelling::of(&known, run_together).filter(|_| others.iter().all(|&(_, word)| is_cell(word)))?;
        Some(Self {
            texts,
            indices: cells_of(written).map(|(index, _)| index).collect(),
            cells,
            spelling,
            run_together,
        })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(text, range)| &self.texts[*text].text[range.clone()])
    }

    /// What stands before and after a cell.
    fn around(&self, cell: usize) -> (&str, &str) {
        let (text, range) = &self.cells[cell];
        (&self.texts[*text].text[..range.start], &self.texts[*text].text[range.end..])
    }

    /// What goes before and after a digit that is no given, if the grid shows that.
    fn entry_marks(&self) -> Option<(&'static str, &'static str)> {
        let size = self.cells.len().isqrt();
        let digits = || self.words().enumerate().filter(|(_, word)| matches!(word.as_bytes(), [b'1'..=b'9']));
        let is_one_run = self.run_together && self.texts.len() == 1 && !self.words().any(|word| word == "*");
        // Between boxes, a plus may only part them.
        if is_one_run && digits().any(|(cell, _)| cell % 3 != 0 && self.around(cell).0.ends_with('+')) {
            Some(("+", ""))
        } else if is_one_run && digits().any(|(cell, _)| self.around(cell).1.starts_with('*')) {
            Some(("", "*"))
        } else {
            self.words().any(|word| is_pencilled(word, size)).then_some(("u", ""))
        }
    }

    /// For each change: a text, a range of it, and what replaces that.
    fn replacements(&self, task: Task<'_>) -> impl Iterator<Item = (usize, Range<usize>, Text)> {
        let (prefix, suffix) = self.entry_marks().filter(|_| task.is_puzzle).unwrap_or_default();
        task.changes().into_iter().map(move |(index, digit)| {
            let cell = self.indices.partition_point(|&other| other < index);
            let ((text, range), (before, after)) = (self.cells[cell].clone(), self.around(cell));
            let old = &self.texts[text].text[range.clone()];
            let is_marked = self.run_together && old.starts_with(|symbol| matches!(symbol, '1'..='9'));
            let digit = self.spelling.spell(digit);
            let is_bare = is_marked || (prefix.is_empty() && suffix.is_empty());
            let mut new = if is_bare { digit } else { eco_format!("{prefix}{digit}{suffix}") };
            let (old_width, width) = (old.chars().count(), new.chars().count());
            let range = match old_width {
                0 => self.room_in_empty(cell),
                // Columns stay under each other where there is room.
                _ if width > old_width && before.ends_with("  ") => range.start - 1..range.end,
                2 if width == 1 && self.is_padded() && !after.starts_with('\t') => {
                    new = eco_format!(" {new}");
                    range
                }
                _ => range,
            };
            (text, range, new)
        })
    }

    /// Whether a digit of one character has a space more before it than one of two has.
    fn is_padded(&self) -> bool {
        self.words().enumerate().any(|(cell, word)| {
            let before = self.around(cell).0;
            word.len() == 1 && before.ends_with("  ") && !before.trim_end_matches(' ').ends_with('\n')
        })
    }

    /// The range that a digit replaces, for a cell that is a space or an empty field.
    ///
    /// ```text
    /// 5 7        537          the space is the cell
    /// 5,"",7     5,"3",7      inside the quotes
    /// 5, , 7     5, 3, 7      after as many spaces as the other fields have
    /// ```
    fn room_in_empty(&self, cell: usize) -> Range<usize> {
        let (start, (before, after)) = (self.cells[cell].1.start, self.around(cell));
        let inner = after.trim_start_matches(['[', '(', '{']);
        let (at, rest) = (start + after.len() - inner.len(), inner.trim_start_matches(' '));
        let spaces = inner.len() - rest.len();
        let is_line_end = |symbol: char| matches!(symbol, '\r' | '\n');
        let is_field = before.chars().next_back().is_none_or(|last| is_separator(last) || is_line_end(last))
            && rest.chars().next().is_none_or(is_filler)
            && !self.cells.iter().any(|(text, other)| {
                *text == self.cells[cell].0 && (start + 1..at + spaces).contains(&other.start)
            });
        if !is_field {
            return start..start + usize::from(after.starts_with(' '));
        } else if rest.starts_with("\"\"") || rest.starts_with("''") {
            return at + spaces + 1..at + spaces + 1;
        }
        let indent_of = |other: usize| {
            let before = self.around(other).0;
            let trimmed = before.trim_end_matches(' ');
            (!self.cells[other].1.is_empty() && trimmed.ends_with(is_separator))
                .then_some(before.len() - trimmed.len())
        };
        let indent = (0..self.cells.len()).find_map(indent_of).unwrap_or(0).min(spaces);
        at + indent..at + spaces.min(indent + 1)
    }
}

/// For each attribute, child or text that some elements all have: its role, and the text in each.
fn common_texts(hosts: &[Node<'_>]) -> Vec<(Role, Vec<Arc<Flat>>)> {
    let slots_of = |host: &Node<'_>| {
        let mut slots = Slot::all_in(*host);
        if !host.source().is_json() && slots.iter().all(|slot| slot.key != OWN_TEXT) {
            slots.push(Slot::text_of(*host));
        }
        let with_text = |slot: Slot<'_>| (slot.key.clone(), role_of(slot.name()), Arc::new(slot.flat()));
        slots.into_iter().map(with_text).collect::<Vec<_>>()
    };
    let all: Vec<_> = hosts.iter().map(slots_of).collect();
    let in_each = |(key, role, _): &(String, Role, _)| {
        let texts = all
            .iter()
            .map(|slots| slots.iter().find(|(other, ..)| other == key).map(|(.., flat)| Arc::clone(flat)));
        Some((*role, texts.collect::<Option<_>>()?))
    };
    all.first().into_iter().flatten().filter_map(in_each).collect()
}
