//! From inputs to solved batches, and from those to a new document.

use std::sync::Mutex;

use super::batch::Batch;
use super::batches::Batches;
use super::calendar::{Predecessors, series_of};
use super::input::Input;
use super::ordered;
use super::reread::Out;
use super::run::Run;
use super::select::Selection;
use super::sieve::Sieve;
use super::summary::Summary;
use crate::error::Error;
use crate::model::{Diagnostic, Entry, Observer, Problem};
use crate::query::Query;
use crate::render::{Layout, Operation, Parts, Writer};
use crate::sync::lock;

/// How the making of one output went.
pub struct Rendered {
    pub summary: Summary,
    /// Whether the output is a whole document with every input in it.
    pub is_whole: bool,
}

/// A callback that sees each batch of an output, in order.
pub type Onlooker<'a> = &'a mut (dyn FnMut(&Batch) + Send);

/// Chooses and solves the puzzles of some inputs. `work` runs on any thread, and `take` in input order.
pub fn each_batch<T: Send>(
    unsolved: Batches<'_>,
    work: impl Fn(&Batch) -> T + Sync,
    mut take: impl FnMut(&Batch, T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let run = unsolved.run;
    let solve = |mut batch: Batch| {
        batch.solve(run);
        (work(&batch), batch)
    };
    let take = |(result, batch): (T, Batch)| {
        // This error ends the job, so that it can start again with its inputs read whole.
        let late = batch.errors.iter().find(|unread| unread.error.problem() == Problem::TooFarApart);
        late.map_or_else(|| take(&batch, result), |late| Err(late.error.clone().into()))
    };
    if run.query.is_empty() {
        ordered::run(|| run.threads(), unsolved, solve, take)
    } else {
        ordered::run(|| run.threads(), Sieve::new(unsolved), solve, take)
    }
}

/// If the operation shows the puzzle before each, finds that among all that the inputs have, chosen or not.
pub fn read_predecessors(
    run: &mut Run<'_>,
    operation: &Operation,
    inputs: Vec<&Input<'_>>,
) -> Result<(), Error> {
    if !operation.layout().is_some_and(Layout::needs_previous) {
        return Ok(());
    }
    let query = Query { date_order: run.query.date_order, ..Query::default() };
    let of_all =
        Run { query: &query, selection: &Selection::default(), ceiling: None, ..run.reading_whole() };
    let describe = |entry: Entry<'_>| {
        (
            entry.puzzle.date(query.date_order),
            series_of(&entry),
            entry.puzzle.clone(),
            entry.outcome.solution().cloned(),
        )
    };
    inputs.iter().for_each(|input| input.keep_all());
    let (work, mut all) = (|batch: &Batch| batch.entries().map(describe).collect::<Vec<_>>(), Vec::new());
    each_batch(Batches::new(&of_all, inputs, false), work, |_, more| {
        all.extend(more);
        Ok(())
    })?;
    run.predecessors = Some(Predecessors::new(all).into());
    Ok(())
}

/// Writes one document from what `describe` makes of each puzzle.
pub fn compose(
    unsolved: Batches<'_>,
    describe: impl Fn(&Entry<'_>, &mut Parts, &mut Vec<Diagnostic>) + Sync,
    writer: &mut dyn Writer,
    out: Out<'_>,
    observer: &mut dyn Observer,
    onlooker: Onlooker<'_>,
) -> Result<Rendered, Error> {
    let (mut summary, has_many_inputs) = (Summary::default(), unsolved.has_many_inputs);
    let spare_parts: Mutex<Vec<Parts>> = Mutex::default();
    let work = |batch: &Batch| {
        let mut parts = lock(&spare_parts).pop().unwrap_or_default();
        let messages = batch.messages(|entry, messages| describe(entry, &mut parts, messages));
        (parts, messages)
    };
    each_batch(unsolved, work, |batch, (mut parts, messages)| {
        summary.add_batch(batch, messages, observer);
        onlooker(batch);
        writer.add(&mut batch.entries(), &parts, out)?;
        parts.clear();
        lock(&spare_parts).push(parts);
        Ok(())
    })?;
    // A document whose only input broke off stays open, so that nothing takes it for whole.
    let is_closed = (has_many_inputs || !summary.is_incomplete) && writer.finish(out)?;
    writer.take_warnings().into_iter().for_each(|warning| summary.report(warning, observer));
    Ok(Rendered { is_whole: is_closed && !summary.is_incomplete, summary })
}
