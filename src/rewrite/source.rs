//! The text of a source around one puzzle.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use super::edit::Refusal;
use super::flat::Flat;
use crate::model::{Medium, SourceRange, Span, Syntax};
use crate::read::Transcript;
use crate::sync::lock;

/// References and CDATA make the end of a text lie up to this much further than its length suggests.
const RUN_SLACK: u64 = 4 << 10;

/// What many puzzles in a row have in common.
#[derive(Default)]
pub struct Cache {
    /// The latest text in markup that holds lines.
    run: Mutex<Option<(Span, Arc<Flat>)>>,
    /// The text of each header of CSV, since that is let go before its last row comes.
    headers: Mutex<HashMap<Span, String>>,
    /// The prefixes whose declarations have been seen.
    prefixes: Mutex<Vec<String>>,
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    transcript: &'a Transcript,
    pub syntax: Syntax,
    cache: &'a Cache,
}

impl<'a> Source<'a> {
    pub const fn new(transcript: &'a Transcript, syntax: Syntax, cache: &'a Cache) -> Self {
        Self { transcript, syntax, cache }
    }

    pub fn text(self, span: Span) -> &'a str {
        self.transcript.text(span)
    }

    pub fn is_json(self) -> bool {
        self.syntax == Syntax::Json
    }

    /// The white space that ends at an offset.
    pub fn space_before(self, offset: u64) -> &'a str {
        let before = self.text(0..offset);
        &before[before.trim_ascii_end().len()..]
    }

    /// The text that some lines are part of, and the offset from which the reader counts in it.
    pub fn lines(self, range: &SourceRange) -> (Arc<Flat>, u64) {
        let Medium::Lines { run: Some(run), .. } = &range.medium else {
            return (
                Flat::verbatim(self.text(range.span.clone()), range.span.start).into(),
                range.span.start,
            );
        };
        let mut cached = lock(&self.cache.run);
        cached.take_if(|(span, _)| span != run);
        let flatten = || {
            let has_breaks = self.syntax == Syntax::Xml && Flat::has_breaks(self.text(run.clone()));
            (
                run.clone(),
                Flat::of(self.text(run.start..run.end + RUN_SLACK), run.start, self.syntax, has_breaks)
                    .into(),
            )
        };
        (Arc::clone(&cached.get_or_insert_with(flatten).1), run.start)
    }

    /// The bytes of a span that the reader has given for some lines, and for the labels around them.
    pub fn exact(self, span: &Span, range: &SourceRange) -> Span {
        let Medium::Lines { run: Some(run), .. } = &range.medium else { return span.clone() };
        let (flat, _) = self.lines(range);
        let index =
            |offset: u64| (run.start..=run.end).contains(&offset).then(|| (offset - run.start) as usize);
        index(span.start).map_or(span.start, |index| flat.start_of(index))
            ..index(span.end).map_or(span.end, |index| flat.end_of(index))
    }

    pub fn header(self, span: Span) -> Result<String, Refusal> {
        match lock(&self.cache.headers).entry(span.clone()) {
            Entry::Vacant(_) if span.start < self.transcript.span().start => {
                Err("its header is too far above it".into())
            }
            entry => Ok(entry.or_insert_with(|| self.text(span).to_owned()).clone()),
        }
    }

    /// Whether a namespace has this prefix. The first puzzle asks while the root's tag is at hand.
    pub fn declares(self, prefix: &str) -> bool {
        let mut known = lock(&self.cache.prefixes);
        let is_known = known.iter().any(|declared| declared == prefix);
        let is_new = !is_known && self.text(0..u64::MAX).contains(&format!("xmlns:{prefix}="));
        known.extend(is_new.then(|| prefix.to_owned()));
        is_known || is_new
    }
}
