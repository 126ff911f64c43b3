//! The input document again, with its puzzles changed, dropped or moved.

use std::io::{self, Read, Write};
use std::sync::Mutex;

use super::batch::{Batch, findings};
use super::feed::{Feed, Input};
use super::ordered::lock;
use super::{Observer, Press, Rendered, Summary};
use crate::error::{Error, Misuse};
use crate::model::{Changes, Diagnostic, Finding, Hint, Problem, Severity};
use crate::read::ReadOptions;
use crate::rewrite::Rewriter;

/// What the reader has read and the rewriter not yet taken, and whether that was all.
#[derive(Default)]
struct Inbox(Mutex<(Vec<u8>, bool)>);

struct Copying<'a, R>(R, &'a Inbox);

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        let (bytes, is_end) = &mut *lock(&self.1.0);
        bytes.extend_from_slice(&buffer[..read]);
        *is_end |= read == 0 && !buffer.is_empty();
        Ok(read)
    }
}

impl Inbox {
    fn empty_into(&self, rewriter: &mut Rewriter<'_>) {
        let (bytes, is_end) = std::mem::take(&mut *lock(&self.0));
        rewriter.take_input(&bytes, is_end);
    }
}

impl Press {
    /// After a refusal nothing more is written, since the rest would look whole and not be what was asked for.
    pub(super) fn rewrite(
        &self,
        changes: &Changes,
        inputs: Vec<Input<'_>>,
        output: &mut (dyn Write + Send),
        observer: &mut dyn Observer,
        note: &mut (dyn FnMut(&Batch) + Send),
    ) -> Result<Rendered, Error> {
        let Ok([input]) = <[Input<'_>; 1]>::try_from(inputs) else {
            return Err(Misuse::NeedsOneDocument(self.render.format).into());
        };
        let (mut summary, is_found) = (Summary::default(), matches!(input, Input::Found(_)));
        let (name, stream) = match input.open() {
            Ok(opened) => opened,
            Err(error) => {
                summary.report(error, observer);
                return Ok(Rendered::new(summary, false));
            }
        };
        let read = ReadOptions { footprints: true, ..self.read.clone() };
        let press = Self {
            read,
            rate: changes.adds(Finding::Rating) || changes.adds(Finding::Grade),
            ..self.clone()
        };
        let inbox = Inbox::default();
        let mut feed =
            Feed::new(&press, vec![Input::Stream(name.clone(), Box::new(Copying(stream, &inbox)))], true);
        feed.is_optional = is_found;

        let (mut rewriter, mut is_refused) =
            (Rewriter::new(changes, !self.query.sort.is_empty(), self.read.encoding), false);
        press.each_batch(
            feed,
            |_| (),
            |batch, ()| {
                inbox.empty_into(&mut rewriter);
                let mut refusals: Vec<Diagnostic> =
                    batch.left_out.iter().filter_map(|puzzle| rewriter.drop(puzzle).err()).collect();
                let messages = batch.messages(|entry, messages| {
                    findings(entry, messages);
                    refusals.extend(rewriter.keep(entry).err());
                });
                summary.add_batch(batch, messages, observer);
                note(batch);
                is_refused |= !refusals.is_empty() || summary.is_incomplete;
                let mut nowhere = io::sink();
                refusals.extend(rewriter.write_settled(if is_refused {
                    &mut nowhere
                } else {
                    &mut *output
                })?);
                is_refused |= !refusals.is_empty();
                refusals
                    .into_iter()
                    .for_each(|refusal| summary.report(refusal.in_file(name.as_ref()), observer));
                Ok(())
            },
        )?;
        if is_refused || summary.puzzles() == 0 {
            return Ok(Rendered::new(summary, false));
        }
        inbox.empty_into(&mut rewriter);
        let mut messages = rewriter.finish(output)?;
        let is_whole = messages.iter().all(|message| message.severity() < Severity::Error);
        if self.query.renumber && !changes.adds(Finding::Number) {
            let message = Hint::AddNumber.after("the source keeps its own numbers");
            messages.push(Diagnostic::new(Problem::Query, message).with_severity(Severity::Warning));
        }
        messages.into_iter().for_each(|message| summary.report(message.in_file(name.as_ref()), observer));
        Ok(Rendered::new(summary, is_whole))
    }
}
