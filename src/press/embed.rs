//! The author's own document, with each puzzle replaced and every other byte kept.

use std::io::{Read, Write};

use super::batch::{Batch, findings};
use super::feed::{Feed, Input, unreadable};
use super::{Observer, Press, Rendered, Summary};
use crate::error::{Error, Misuse};
use crate::read::{ReadOptions, Transcript};
use crate::render::embed::{Edit, Embed, Host};

impl Press {
    pub(super) fn embed(
        &self,
        embed: &Embed,
        inputs: Vec<Input<'_>>,
        output: &mut dyn Write,
        observer: &mut dyn Observer,
        note: &mut (dyn FnMut(&Batch) + Send),
    ) -> Result<Rendered, Error> {
        let Ok([input]) = <[Input<'_>; 1]>::try_from(inputs) else {
            return Err(Misuse::NeedsOneDocument(self.render.format).into());
        };
        let (mut summary, mut source) = (Summary::default(), Vec::new());
        let is_found = matches!(input, Input::Found(_));
        let name = input.open().and_then(|(name, mut stream)| match stream.read_to_end(&mut source) {
            Ok(_) => Ok(name),
            Err(error) => Err(unreadable(&error).in_file(name.as_ref())),
        });
        let name = match name {
            Ok(name) => name,
            Err(error) => {
                summary.report(error, observer);
                return Ok(Rendered::new(summary, false));
            }
        };

        let press = Self { read: ReadOptions { sites: true, ..self.read.clone() }, ..self.clone() };
        let mut feed = Feed::new(&press, vec![Input::Stream(name, Box::new(&source[..]))], true);
        feed.is_optional = is_found;
        let (mut transcript, mut edits) = (Transcript::new(self.read.encoding), Vec::new());
        transcript.push(&source, true);
        let host = Host::new(transcript.text(0..u64::MAX));
        let work = |batch: &Batch| {
            let mut edits = Vec::new();
            let messages = batch.messages(|entry, messages| {
                findings(entry, messages);
                messages.extend(embed.edits(entry, &host).map(|own| edits.extend(own)).err());
            });
            (edits, messages)
        };
        press.each_batch(feed, work, |batch, (own, messages)| {
            summary.add_batch(batch, messages, observer);
            note(batch);
            edits.extend(own);
            Ok(())
        })?;
        let is_whole = !summary.is_incomplete && !edits.is_empty();
        if is_whole {
            splice(embed, &transcript, edits, output).map_err(Error::writing)?;
        }
        Ok(Rendered::new(summary, is_whole))
    }
}

fn splice(
    embed: &Embed,
    transcript: &Transcript,
    mut edits: Vec<Edit>,
    output: &mut dyn Write,
) -> std::io::Result<()> {
    edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
    edits.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    transcript.encode("").map_err(std::io::Error::other)?;
    let has = |line_end: &&str| transcript.text(0..u64::MAX).contains(line_end);
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(has).unwrap_or("\n");

    let (mut output, mut copied) = (std::io::BufWriter::new(output), 0);
    output.write_all(transcript.preamble())?;
    for edit in edits {
        let (span, text) = (edit.span.clone(), embed.text_for(edit).replace('\n', line_end));
        output.write_all(transcript.bytes(copied..span.start))?;
        output.write_all(&transcript.encode(&text).map_err(std::io::Error::other)?)?;
        copied = span.end;
    }
    output.write_all(transcript.bytes(copied..u64::MAX))?;
    output.flush()
}
