//! Explanations of each puzzle of an input.

use std::sync::atomic::{AtomicU64, Ordering};

use super::batch::findings;
use super::batches::Batches;
use super::destination::Destination;
use super::inputs::Inputs;
use super::options::Press;
use super::pipeline::compose;
use super::run::Run;
use super::summary::Summary;
use crate::error::Error;
use crate::logic;
use crate::model::{Diagnostic, Ending, Entry, Explanation, Observer, Problem};
use crate::render::Parts;
use crate::render::explain::ExplainFormat;

/// An explanation takes as long as hundreds of solutions.
const PUZZLES_PER_BATCH: usize = 16;

impl Press {
    /// Writes an explanation of each puzzle. One that logic does not finish counts as a fault.
    pub fn explain(
        &self,
        inputs: Inputs<'_>,
        format: ExplainFormat,
        destination: Destination<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Summary, Error> {
        let unfinished = AtomicU64::new(0);
        let describe = |entry: &Entry<'_>, parts: &mut Parts, messages: &mut Vec<Diagnostic>| {
            let explanation = if format == ExplainFormat::Singles {
                singles(entry, messages)
            } else {
                findings(entry, messages);
                logic::explain(entry.givens(), entry.outcome)
            };
            format.entry(entry, &explanation, parts);
            unfinished.fetch_add(u64::from(explanation.ending == Ending::Stuck), Ordering::Relaxed);
        };
        destination.fill(self, &Run::new(self), inputs, observer, |run, inputs, out, observer| {
            let mut unsolved = Batches::new(run, inputs, true);
            unsolved.batch_size = PUZZLES_PER_BATCH;
            unfinished.store(0, Ordering::Relaxed);
            let mut rendered =
                compose(unsolved, describe, &mut *format.writer(), out, observer, &mut |_| {})?;
            rendered.summary.faults += unfinished.load(Ordering::Relaxed);
            Ok(rendered)
        })
    }
}

/// A solver that knows only singles has its own verdict.
fn singles(entry: &Entry<'_>, messages: &mut Vec<Diagnostic>) -> Explanation {
    messages.extend_from_slice(entry.puzzle.notes());
    let explanation = logic::singles(entry.givens());
    if let Ending::Contradiction(cause) = &explanation.ending {
        messages.push(Diagnostic::new(Problem::Unsolvable, format!("contradiction: {cause}")));
    }
    explanation
}
