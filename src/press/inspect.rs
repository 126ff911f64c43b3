//! An account of how each input is read.

use std::io::{self, Read, Write};

use super::feed::{Input, unreadable};
use super::{Destination, Inputs, Observer, Press, Rendered, Summary};
use crate::error::Error;
use crate::model::Problem;
use crate::read::{Inspection, ReadOptions, inspect};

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
        destination.fill(inputs, observer, |inputs, out, observer| {
            let mut summary = Summary::default();
            for input in inputs {
                let (is_found, mut bytes) = (matches!(input, Input::Found(_)), Vec::new());
                let read = input.open().and_then(|(file, mut stream)| match stream.read_to_end(&mut bytes) {
                    Ok(_) => Ok(file),
                    Err(error) => Err(unreadable(&error).in_file(file.as_ref())),
                });
                let inspection = match read {
                    Ok(file) => inspect(
                        &bytes,
                        &ReadOptions { file, skip_stylesheets: is_found, ..self.read.clone() },
                    ),
                    Err(error) => {
                        summary.report(error, observer);
                        continue;
                    }
                };
                let errors = inspection
                    .errors
                    .iter()
                    .filter(|error| !is_found || error.problem() != Problem::NoPuzzle);
                summary.errors += errors.count() as u64;
                summary.inspected += inspection.runs.iter().map(|run| run.count).sum::<u64>();
                write(&inspection, out).map_err(Error::writing)?;
            }
            Ok(Rendered::new(summary, true))
        })
    }
}
