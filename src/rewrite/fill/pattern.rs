//! Learns how the names and values of some elements depend on their place in the grid.
//!
//! ```text
//! <c id="r1c3" x="2"/>  in row 0, column 2
//! <c id="r4c1" x="0"/>  in row 3, column 0     id is r{row + 1}c{column + 1}, and x is {column}
//! ```

use std::ops::Range;

use crate::model::Rules;
use crate::rewrite::edit::Edit;
use crate::rewrite::outline::Node;
use crate::rewrite::slot::Slot;

/// Any two samples fit some step, so a step other than 1 needs so many distinct ones.
const SAMPLES_FOR_ANY_STEP: usize = 4;

/// A number that a cell has by its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
    Index,
    IndexByColumns,
    Box,
}

impl Axis {
    const ALL: [Self; 5] = [Self::Row, Self::Column, Self::Index, Self::IndexByColumns, Self::Box];

    pub fn of(self, cell: usize, rules: &Rules) -> i64 {
        let size = rules.width();
        (match self {
            Self::Row => cell / size,
            Self::Column => cell % size,
            Self::Index => cell,
            Self::IndexByColumns => cell % size * rules.height() + cell / size,
            Self::Box => rules.board().region_of(cell),
        }) as i64
    }
}

/// How a number in a name or value changes from cell to cell.
#[derive(Clone, Copy)]
pub enum Sequence {
    Linear {
        axis: Axis,
        step: i64,
        start: i64,
    },
    /// All differ and follow no axis. New ones go on after this.
    Serial(i64),
}

impl Sequence {
    /// From cells and their numbers. `None` if those are all the same, or follow no sequence.
    pub fn of(samples: &[(usize, i64)], rules: &Rules) -> Option<Self> {
        let (first_cell, first) = *samples.first()?;
        let (other_cell, other) = *samples.iter().find(|&&(_, number)| number != first)?;
        let fit = |axis: Axis| {
            let step =
                (other - first).checked_div(axis.of(other_cell, rules) - axis.of(first_cell, rules))?;
            let start = first - step * axis.of(first_cell, rules);
            let fits = samples.iter().all(|&(cell, number)| number == start + step * axis.of(cell, rules));
            fits.then_some(Self::Linear { axis, step, start })
        };
        let mut numbers: Vec<i64> = samples.iter().map(|&(_, number)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let mut linear = Axis::ALL.into_iter().filter_map(fit);
        let plain = linear.clone().find(|sequence| matches!(sequence, Self::Linear { step: 1, .. }));
        let serial =
            numbers.last().filter(|_| numbers.len() == samples.len()).map(|&last| Self::Serial(last));
        plain.or(linear.next().filter(|_| numbers.len() >= SAMPLES_FOR_ANY_STEP)).or(serial)
    }

    pub const fn axis(self) -> Option<Axis> {
        if let Self::Linear { axis, .. } = self { Some(axis) } else { None }
    }

    /// For a cell, which is the `count`th new one.
    pub fn number(self, cell: usize, count: usize, rules: &Rules) -> i64 {
        match self {
            Self::Linear { axis, step, start } => start + step * axis.of(cell, rules),
            Self::Serial(last) => last + 1 + count as i64,
        }
    }
}

/// The numbers and lone letters of a text. A letter counts as its code.
fn tokens(text: &str) -> Vec<(Range<usize>, i64)> {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic() || !byte.is_ascii());
    let mut end = 0;
    let token = |run: &[u8]| {
        end += run.len();
        let range = end - run.len()..end;
        match run {
            [letter] if letter.is_ascii_alphabetic() => Some((range, i64::from(*letter))),
            [b'0'..=b'9', ..] => Some((range.clone(), text[range].parse::<i32>().ok()?.into())),
            _ => None,
        }
    };
    text.as_bytes().chunk_by(|&a, &b| class(a) == class(b)).filter_map(token).collect()
}

/// A name or value of the model, with the sequence of each token that has one.
struct Formula {
    text: String,
    sequences: Vec<(Range<usize>, Sequence)>,
    /// The digits that a number is padded to.
    width: usize,
}

impl Formula {
    fn of(text: String, samples: &[(usize, String)], rules: &Rules) -> Option<Self> {
        let (model_tokens, others): (_, Vec<_>) =
            (tokens(&text), samples.iter().map(|(cell, text)| (*cell, tokens(text))).collect());
        others.iter().all(|(_, tokens)| tokens.len() == model_tokens.len()).then_some(())?;
        let sequence = |(rank, (range, _)): (usize, (Range<usize>, i64))| {
            let numbers: Vec<_> = others.iter().map(|(cell, tokens)| (*cell, tokens[rank].1)).collect();
            let sequence = Sequence::of(&numbers, rules)?;
            (sequence.axis().is_some() || text.as_bytes()[range.start].is_ascii_digit())
                .then_some((range, sequence))
        };
        let sequences: Vec<_> = model_tokens.into_iter().enumerate().filter_map(sequence).collect();
        let words = samples.iter().flat_map(|(_, text)| text.split(|symbol: char| !symbol.is_ascii_digit()));
        let width = words.filter(|word| word.starts_with('0')).map(str::len).max().unwrap_or(0);
        (!sequences.is_empty()).then_some(Self { text, sequences, width })
    }

    fn text_for(&self, cell: usize, count: usize, rules: &Rules) -> String {
        let mut text = self.text.clone();
        for (range, sequence) in self.sequences.iter().rev() {
            let (number, is_digits) =
                (sequence.number(cell, count, rules), text.as_bytes()[range.start].is_ascii_digit());
            let new = if is_digits {
                format!("{number:00$}", self.width)
            } else {
                char::from(number as u8).to_string()
            };
            text.replace_range(range.clone(), &new);
        }
        text
    }
}

/// An element with the slots that may depend on its place, and a cell that it stands for.
pub type Sample<'a> = (usize, Node<'a>, Vec<Slot<'a>>);

/// How to turn a copy of one element into that for any place.
pub struct Pattern<'a> {
    pub model: Node<'a>,
    name: Option<Formula>,
    values: Vec<(Slot<'a>, Formula)>,
    rules: &'a Rules,
}

impl<'a> Pattern<'a> {
    pub fn of((_, model, slots): &Sample<'a>, samples: &[Sample<'a>], rules: &'a Rules) -> Self {
        let names: Vec<_> = samples.iter().map(|(cell, node, _)| (*cell, node.name().to_owned())).collect();
        let formula = |slot: &Slot<'a>| {
            let value = |(cell, _, slots): &Sample<'_>| {
                Some((*cell, slots.iter().find(|other| other.key == slot.key)?.value()))
            };
            let values: Vec<_> = samples.iter().filter_map(value).collect();
            Some((slot.clone(), Formula::of(slot.value(), &values, rules)?))
        };
        Self {
            model: *model,
            name: Formula::of(model.name().to_owned(), &names, rules),
            values: slots.iter().filter_map(formula).collect(),
            rules,
        }
    }

    /// What the element says of its place.
    pub fn axes(&self) -> impl Iterator<Item = Axis> {
        let formulas = self.name.iter().chain(self.values.iter().map(|(_, formula)| formula));
        formulas.flat_map(|formula| &formula.sequences).filter_map(|(_, sequence)| sequence.axis())
    }

    /// The edits of the model for a cell, which is the `count`th new one.
    pub fn edits(&self, cell: usize, count: usize) -> Vec<Edit> {
        let text = |formula: &Formula| formula.text_for(cell, count, self.rules);
        let rename = |name| self.model.name_spans().into_iter().map(move |span| Edit::new(span, text(name)));
        let values = self.values.iter().map(|(slot, formula)| slot.set(&text(formula), slot.is_string()));
        self.name.iter().flat_map(rename).chain(values).collect()
    }
}
