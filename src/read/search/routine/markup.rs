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

use super::elements::values_of;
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
pub struct Written {
    pub length: usize,
    /// The offset of its puzzle.
    pub start: u64,
    pub anchors: Anchors,
}

impl LabelPlace {
    /// The label that a text starts with. What ends it is left for the next pattern to check.
    #[inline(always)]
    fn label_in(self, text: &str) -> &str {
        let is_plain = |byte: &u8| match self.closer {
            Some(closer) => *byte != closer && !matches!(byte, ..b' ' | b'<' | b'&' | b']' | b'\\'),
            None => byte.is_ascii_digit(),
        };
        &text[..text.bytes().take_while(is_plain).count()]
    }
}

/// The index in a child's markup at which each value starts, if that is written just as it is read.
fn starts_of_values(child: Element<'_>, markup: &str) -> Option<Vec<Option<usize>>> {
    let (index, mut starts) =
        (|offset: u64| offset.checked_sub(child.offset()).map(|at| at as usize), Vec::new());
    for element in child.subtree() {
        let (mut at, content) =
            (index(element.offset())?, index(element.content().start)?..index(element.content().end)?);
        for (_, value) in element.attributes() {
            let start = at + markup.get(at..content.start)?.find(['"', '\''])? + 1;
            markup[start..].strip_prefix(value)?.strip_prefix(&markup[start - 1..start])?;
            starts.push(Some(start));
            at = start + value.len() + 1;
        }
        if element.is_leaf() {
            starts.push((markup.get(content.clone())? == element.text()).then_some(content.start));
        }
    }
    Some(starts)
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
        let values = child.subtree().flat_map(values_of).zip(starts_of_values(child, markup)?).zip(uses);
        let (mut parts, mut from, mut cells) = (Vec::new(), 0, Vec::new());
        let (mut anchors, mut refuses_dots) = (Anchors::new(child.offset()), false);
        for (((_, value), at), (_, usage)) in values.filter(|(_, (_, usage))| !matches!(usage, Use::Fixed(_)))
        {
            let at = at.filter(|_| !value.is_empty())?;
            let (end, is_bare) = (at + value.len(), syntax == Syntax::Json && !markup[..at].ends_with('"'));
            let mut label = None;
            match usage {
                Use::Fixed(_) => {}
                Use::Cell => cells.push(at - from),
                Use::Cells(pattern) => cells.extend(pattern.cells().map(|cell| at - from + cell)),
                &Use::Label(kind) => {
                    let closer = markup.as_bytes().get(end).copied().filter(|_| !is_bare);
                    label = Some(LabelPlace { label: kind, closer });
                    anchors.push(child.offset() + end as u64);
                }
            }
            refuses_dots |= is_bare && label.is_none();
            // Each grid gets a pattern of its own, in which a string's cells are one run.
            if label.is_some() || (cells.len() >= CLASSIC_CELLS && markup[end..].len() > CLASSIC_CELLS) {
                let text = &markup[from..if label.is_some() { at } else { end }];
                parts.push((Pattern::with_cells(text, &std::mem::take(&mut cells))?, label));
                from = end;
            }
        }
        parts.push((Pattern::with_cells(&markup[from..], &cells)?, None));
        Some(Self { parts, refuses_dots, anchors, start })
    }

    /// Takes the values of the child that a text starts with, if it fits. The text is at `offset`.
    #[inline(always)]
    pub fn read(&self, text: &str, offset: u64, values: &mut Values) -> Option<Written> {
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
        Some(Written { length, start: self.anchors.translate(self.start, &anchors), anchors })
    }
}
