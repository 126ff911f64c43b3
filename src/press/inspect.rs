//! An account of how each input is read.

use std::io::{self, Read, Write};

use super::destination::Destination;
use super::inputs::Inputs;
use super::options::Press;
use super::pipeline::Rendered;
use super::run::Run;
use super::summary::Summary;
use crate::error::Error;
use crate::model::{Diagnostic, Observer, Problem};
use crate::read::{Inspection, inspect};

impl Press {
    /// [Inspects](inspect) each input, and has `write` put that into words. No puzzle is solved.
    ///
    /// [`Summary::errors`] counts what could not be read, and [`Summary::inspected`] the puzzles.
    pub fn inspect(
        &self,
        inputs: Inputs<'_>,
        destination: Destination<'_>,
        observer: &mut dyn Observer,
        mut write: impl FnMut(&Inspection, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        destination.fill(self, &Run::new(self), inputs, observer, |run, inputs, out, observer| {
            let mut summary = Summary::default();
            for input in inputs {
                let (is_found, mut bytes) = (input.is_found, Vec::new());
                let read = input.open().and_then(|mut stream| {
                    stream.read_to_end(&mut bytes).map_err(|error| input.unreadable(&error))
                });
                let inspection = match read {
                    Ok(_) => inspect(&bytes, &input.read_options(&run.read)),
                    Err(error) => {
                        summary.report(error, observer);
                        continue;
                    }
                };
                let counts = |error: &&Diagnostic| !is_found || error.problem() != Problem::NoPuzzle;
                summary.errors += inspection.errors.iter().filter(counts).count() as u64;
                summary.inspected += inspection.runs.iter().map(|run| run.count).sum::<u64>();
                write(&inspection, out).map_err(Error::writing)?;
            }
            Ok(Rendered { summary, is_whole: true })
        })
    }
}
