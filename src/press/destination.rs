//! A run that writes one output: to a writer, or safely to a file.

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use super::feed::Input;
use super::inputs::{Discovery, Found, Inputs};
use super::{Observer, Rendered, Summary};
use crate::error::Error;
use crate::files::{Identity, Origin, OutputFile, Refresh, folder_of, note_rewritten};
use crate::model::{Diagnostic, Problem, Severity};
use crate::render::report::is_report;

/// A report shows what it is within this many bytes.
const REPORT_HEAD: u64 = 256;

/// Where one output goes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// A file. It is replaced in one step, only if every input could be read, and never if it is one.
    File(&'a Path),
    /// A writer, which gets the output as it is made.
    Writer(&'a mut (dyn Write + Send)),
}

impl fmt::Debug for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.debug_tuple("File").field(path).finish(),
            Self::Writer(_) => f.debug_tuple("Writer").finish_non_exhaustive(),
        }
    }
}

/// Makes one output from some inputs.
pub trait Work<'a>:
    FnOnce(Vec<Input<'a>>, &mut (dyn Write + Send), &mut dyn Observer) -> Result<Rendered, Error>
{
}

impl<'a, F> Work<'a> for F where
    F: FnOnce(Vec<Input<'a>>, &mut (dyn Write + Send), &mut dyn Observer) -> Result<Rendered, Error>
{
}

impl Destination<'_> {
    /// Runs the work. It is an error if the inputs are only folders without any puzzle.
    pub(super) fn fill<'a>(
        self,
        inputs: Inputs<'a>,
        observer: &mut dyn Observer,
        work: impl Work<'a>,
    ) -> Result<Summary, Error> {
        let mut discovery = inputs.discover(None)?;
        let summary = match self {
            Self::Writer(out) => work(discovery.readable(observer), out, observer)?.summary,
            Self::File(path) => {
                let result = if discovery.guard.is_in_read_folder(path) {
                    fill_among_sources(path, discovery, observer, work)
                } else {
                    fill_file(path, discovery, observer, work)
                };
                result.map_err(|error| error.in_output(path))?
            }
        };
        match summary.puzzles() + summary.errors {
            0 => Err(Diagnostic::new(Problem::NoPuzzle, "no puzzle found").into()),
            _ => Ok(summary),
        }
    }
}

fn fill_file<'a>(
    path: &Path,
    mut discovery: Discovery<'a>,
    observer: &mut dyn Observer,
    work: impl Work<'a>,
) -> Result<Summary, Error> {
    let inputs = discovery.readable(observer);
    let mut file = OutputFile::create(path, &discovery.guard).map_err(Error::writing)?;
    let Rendered { summary, is_whole } = work(inputs, &mut file, observer)?;
    if is_whole {
        file.commit().map_err(Error::writing)?;
        note_rewritten(path);
    }
    Ok(summary)
}

/// The next run will find this output among its sources, so the folder's manifest must tell them apart.
fn fill_among_sources<'a>(
    path: &Path,
    mut discovery: Discovery<'a>,
    observer: &mut dyn Observer,
    work: impl Work<'a>,
) -> Result<Summary, Error> {
    let (folder, name) = (folder_of(path), Path::new(path.file_name().unwrap_or_default()));
    let manifest = super::open_manifest(folder, observer)?;
    let mut head = Vec::new();
    if path.is_file()
        && File::open(path).and_then(|file| file.take(REPORT_HEAD).read_to_end(&mut head)).is_ok()
        && is_report(&head)
    {
        manifest.adopt(name);
    }
    let is_ours = manifest.records().get(name).is_some_and(|record| record.describes(path));
    discovery.leave_out_results(Identity::of(path).filter(|_| is_ours).into_iter());

    let inputs = discovery.readable(observer);
    let result = manifest.begin(name, &discovery.guard).map_err(Error::writing).and_then(|mut file| {
        let Rendered { summary, is_whole } = work(inputs, &mut file, observer)?;
        let publish = || manifest.publish(file, name, Origin::default(), Refresh::Always, &discovery.guard);
        is_whole.then(publish).transpose().map_err(Error::writing).map(|_| summary)
    });
    let list = manifest.path();
    manifest.close().map_err(|error| Error::writing(error).in_output(&list)).and(result)
}

impl<'a> Discovery<'a> {
    /// What is to be read, which from now on is guarded.
    fn readable(&mut self, observer: &mut dyn Observer) -> Vec<Input<'a>> {
        let mut inputs = Vec::new();
        for found in self.found.drain(..) {
            match found {
                Found::File(source) => {
                    observer.expect(source.size);
                    inputs.push(source.input());
                    self.guard.add_input(source.identity);
                }
                Found::Reader(input) => inputs.push(input),
                Found::Message(error) if error.severity() == Severity::Error => {
                    inputs.push(Input::Missing(error))
                }
                Found::Message(warning) => observer.report(warning),
            }
        }
        inputs
    }
}
