//! Changes to a source, and why one cannot be made.

use crate::model::{Diagnostic, Problem, Span};
use crate::read::Transcript;

/// A span of the source, and the text that takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
    /// Whether it is made once however many puzzles ask for it, as a new heading of CSV is.
    pub is_shared: bool,
    /// For a table of our own making: the source's words in it, which are all of it that could be a secret.
    pub quoted: Option<String>,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), is_shared: false, quoted: None }
    }

    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    pub fn insertion(offset: u64, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }
}

/// A text that starts at an offset, with some edits that lie in it.
pub fn edited(text: &str, offset: u64, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if let Some(kept) = text.get(copied..(edit.span.start - offset) as usize) {
            result.extend([kept, &edit.text]);
            copied = (edit.span.end - offset) as usize;
        }
    }
    result + &text[copied..]
}

/// An edit in the source's encoding.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Patch {
    pub span: Span,
    pub bytes: Vec<u8>,
    pub quoted: Option<Vec<u8>>,
}

impl Patch {
    pub const fn new(span: Span, bytes: Vec<u8>) -> Self {
        Self { span, bytes, quoted: None }
    }

    pub fn written(&self) -> &[u8] {
        &self.bytes
    }

    /// What the search for withheld grids must see of it.
    pub fn searched(&self) -> &[u8] {
        self.quoted.as_ref().unwrap_or(&self.bytes)
    }
}

/// The bytes of a span, with the `content` of some patches that lie in it, in order and apart.
pub fn patched<'a>(
    transcript: &'a Transcript,
    span: Span,
    patches: &'a [Patch],
    content: fn(&Patch) -> &[u8],
) -> impl Iterator<Item = &'a [u8]> {
    let starts = std::iter::once(span.start).chain(patches.iter().map(|patch| patch.span.end));
    let ends =
        patches.iter().map(move |patch| (patch.span.start, content(patch))).chain([(span.end, &[][..])]);
    starts.zip(ends).flat_map(|(start, (end, bytes))| [transcript.bytes(start..end), bytes])
}

/// Why a puzzle cannot be written back faithfully.
#[derive(Debug)]
pub struct Refusal(String);

impl<T: Into<String>> From<T> for Refusal {
    fn from(cause: T) -> Self {
        Self(cause.into())
    }
}

impl Refusal {
    pub fn into_diagnostic(self) -> Diagnostic {
        Diagnostic::new(Problem::Unsupported, format!("this puzzle cannot be written back: {}", self.0))
    }
}
