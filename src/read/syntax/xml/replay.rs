//! Gives the sink the pieces that the [`Memo`](super::memo::Memo) knows, and teaches it new ones.

use super::Parser;
use super::memo::{Key, Part, Piece, Tag};
use super::syntax::{next_attribute, split_name};
use crate::read::fault::Result;
use crate::read::syntax::sink::Sink;

impl Parser {
    /// Replays the pieces that have been seen before. Returns their length and the next one's key.
    #[inline(never)]
    pub(super) fn replay(
        &mut self,
        text: &str,
        offset: u64,
        sink: &mut impl Sink,
    ) -> Result<(usize, Option<Key>)> {
        let mut known = 0;
        while !self.open.is_empty() {
            let Some(key) = Key::of(&text.as_bytes()[known..]) else { break };
            let Some(piece) = self.memo.get(&key) else {
                self.memo.note_use(true);
                return Ok((known, Some(key)));
            };
            let (source, start) = (&text[known..known + key.length], offset + known as u64);
            let (name, span) = (
                &source[piece.name.range()],
                start + u64::from(piece.text_length)..start + key.length as u64,
            );
            if piece.text_length > 0 {
                sink.text(&source[..piece.text_length.into()], start)?;
            }
            known += key.length;
            if piece.tag == Tag::End {
                self.close(name.as_bytes(), span, sink)?;
                continue;
            }
            sink.open(name, span.clone())?;
            for (name, value) in piece.attributes() {
                sink.attribute(&source[name.range()], &source[value.range()]);
            }
            if piece.tag == Tag::Empty {
                sink.close(span.end..span.end);
            } else if let Some((digit, length)) = rest_of_cell(&text[known..], name) {
                if !digit.is_empty() {
                    sink.text(digit, span.end)?;
                }
                sink.close(span.end + digit.len() as u64..span.end + length as u64);
                known += length;
            } else {
                self.open.push(name);
            }
        }
        self.memo.note_use(known > 0);
        Ok((known, None))
    }

    /// Keeps a piece that has passed every check, unless its meaning depends on the DOCTYPE or the sink.
    #[inline(never)]
    pub(super) fn remember(&mut self, key: &Key, source: &str, text_length: usize) -> Option<()> {
        let (text, tag) = source.split_at(text_length);
        (self.defaults.is_empty()
            && !source.contains('&')
            && !tag.contains(['\t', '\n'])
            && !text.contains('<'))
        .then_some(())?;
        let (kind, inside) = match (tag.strip_prefix("</"), tag.strip_suffix("/>")) {
            (Some(inside), _) => (Tag::End, &inside[..inside.len() - 1]),
            (None, Some(inside)) => (Tag::Empty, &inside[1..]),
            (None, None) => (Tag::Start, &tag[1..tag.len() - 1]),
        };
        let (name, mut rest) = split_name(inside);
        let mut piece = Piece::new(text_length, kind, Part::of(name, source));
        while let Some(attribute) = next_attribute(&mut rest, 0).ok()? {
            piece.add_attribute(Part::of(attribute.name, source), Part::of(attribute.value, source))?;
        }
        self.memo.put(key, piece);
        Some(())
    }
}

/// One digit or none, and the length of that with the end tag of `name`, if nothing else follows.
#[inline(always)]
fn rest_of_cell<'a>(text: &'a str, name: &str) -> Option<(&'a str, usize)> {
    let (digit, tag) = text.split_at_checked(usize::from(text.as_bytes().first()?.is_ascii_digit()))?;
    let [b'<', b'/', written @ .., b'>'] = tag.as_bytes().get(..name.len() + 3)? else { return None };
    written.iter().zip(name.as_bytes()).all(|(a, b)| a == b).then_some((digit, digit.len() + name.len() + 3))
}
