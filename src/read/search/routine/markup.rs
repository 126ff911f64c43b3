//! Knows a child of XML or JSON by its bytes, so that it need not be parsed.
//!
//! The markup of the first child is cut into patterns at its labels:
//!
//! ```text
//! <puzzle id="7"><name>Tea</name><givens>5.3…</givens></puzzle>
//! |__________| |______|   |___________________________________|
//! ```
//!
//! Text that fits these patterns is well-formed too, and has the same elements. For its cells are checked to
//! be digits or dots, and its labels to have no character that means anything to a parser.

use std::ops::Range;

use wide::u8x16;

use super::values::{LabelUse, Use, Values};
use crate::model::{Anchors, CLASSIC_CELLS, Syntax};
use crate::read::grid::Pattern;
use crate::read::tree::Element;

pub struct Markup {
    parts: Vec<(Pattern, Option<LabelPlace>)>,
    /// In JSON a cell may be a bare number, and a dot is none.
    refuses_dots: bool,
    /// Of the first child: its anchors, and where its puzzle starts.
    pub anchors: Anchors,
    start: u64,
}

#[derive(Clone, Copy)]
struct LabelPlace {
    label: LabelUse,
    /// The byte after it: its quote, or the `<` of its end tag. `None` for a bare number of JSON.
    closer: Option<u8>,
}

/// Where a child that fits is written.
pub struct Match {
    pub length: usize,
    /// The offset of its puzzle.
    pub start: u64,
    pub anchors: Anchors,
}

impl LabelPlace {
    /// The label that a text starts with. What ends it is left for the next pattern to check.
    #[inline(always)]
    fn label_in(self, text: &str) -> &str {
        let Some(closer) = self.closer else {
            return &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        };
        let chunks = text.as_bytes().as_chunks::<16>().0.iter().map(|&chunk| u8x16::from_array(chunk));
        let special = |bytes: u8x16| {
            let is = |byte: u8| bytes.simd_eq(u8x16::splat(byte));
            let is_control = bytes.min(u8x16::splat(b' ' - 1)).simd_eq(bytes);
            (is(closer) | is(b'<') | is(b'&') | is(b']') | is(b'\\') | is_control).to_bitmask()
        };
        // No label is as long as six chunks. One in the last bytes of the text is left to the parser.
        let end = chunks.take(6).map(special).enumerate().find(|&(_, found)| found != 0);
        &text[..end.map_or(0, |(chunk, found)| 16 * chunk + found.trailing_zeros() as usize)]
    }
}

/// Where each value is in a child's markup, if it is written just as it is read.
fn ranges_of_values(child: Element<'_>, markup: &str) -> Option<Vec<Option<Range<usize>>>> {
    let index = |offset: u64| offset.checked_sub(child.offset()).map(|at| at as usize);
    let mut ranges = Vec::new();
    for element in child.subtree() {
        let content = index(element.content().start)?..index(element.content().end)?;
        let mut at = index(element.offset())?;
        for (_, value) in element.attributes() {
            let start = at + markup.get(at..content.start)?.find(['"', '\''])? + 1;
            let quote = &markup[start - 1..start];
            markup[start..].strip_prefix(value)?.strip_prefix(quote)?;
            ranges.push(Some(start..start + value.len()));
            at = start + value.len() + quote.len();
        }
        if element.is_leaf() {
            ranges.push((markup.get(content.clone())? == element.text()).then_some(content));
        }
    }
    Some(ranges)
}

impl Markup {
    /// `text` starts with the child, whose values have these `uses` and whose puzzle starts at the offset `start`.
    pub fn of(
        child: Element<'_>,
        text: &str,
        syntax: Syntax,
        uses: &[(u64, Use)],
        start: u64,
    ) -> Option<Self> {
        let markup = text.get(..(child.span().end - child.offset()) as usize)?;
        // An entity counts against a limit each time. A bare number of JSON might go on.
        let has_end = markup.ends_with(['>', '"', ']', '}']);
        (matches!(syntax, Syntax::Xml | Syntax::Json) && has_end && !markup.contains('&')).then_some(())?;
        let (mut parts, mut from, mut cells) = (Vec::new(), 0, Vec::new());
        let (mut anchors, mut refuses_dots) = (Anchors::new(child.offset()), false);
        for (range, (_, usage)) in ranges_of_values(child, markup)?.into_iter().zip(uses) {
            let Range { start, end } = match usage {
                Use::Fixed(_) => continue,
                _ => range.filter(|range| !range.is_empty())?,
            };
            let is_unquoted = syntax == Syntax::Json && !markup[..start].ends_with('"');
            if let &Use::Label(label) = usage {
                let closer = markup.as_bytes().get(end).copied().filter(|_| !is_unquoted);
                let before = Pattern::with_cells(&markup[from..start], &std::mem::take(&mut cells))?;
                parts.push((before, Some(LabelPlace { label, closer })));
                anchors.push(child.offset() + end as u64);
                from = end;
                continue;
            }
            refuses_dots |= is_unquoted;
            match usage {
                Use::Cells(pattern) => cells.extend(pattern.cells().map(|cell| start - from + cell)),
                _ => cells.push(start - from),
            }
            // Each grid gets a pattern of its own, in which a string's cells are one run.
            if cells.len() >= CLASSIC_CELLS && markup[end..].len() > CLASSIC_CELLS {
                parts.push((Pattern::with_cells(&markup[from..end], &std::mem::take(&mut cells))?, None));
                from = end;
            }
        }
        parts.push((Pattern::with_cells(&markup[from..], &cells)?, None));
        Some(Self { parts, refuses_dots, anchors, start })
    }

    /// Takes the values of the child that a text starts with, if it fits. The text is at `offset`.
    #[inline(always)]
    pub fn read(&self, text: &str, offset: u64, values: &mut Values) -> Option<Match> {
        let (mut length, mut anchors) = (0, Anchors::new(offset));
        for (pattern, place) in &self.parts {
            values.add_cells(pattern, text.as_bytes().get(length..length + pattern.length())?)?;
            length += pattern.length();
            if let Some(place) = place {
                let label = place.label_in(text.get(length..)?);
                values.add_label(place.label, label)?;
                length += label.len();
                anchors.push(offset + length as u64);
            }
        }
        (!self.refuses_dots || !values.cells.contains(&b'.')).then_some(())?;
        Some(Match { length, start: self.anchors.translate(self.start, &anchors), anchors })
    }
}
