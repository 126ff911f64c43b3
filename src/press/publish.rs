//! Puts documents that are whole already into their files: assets, an index, and what a stylesheet has made.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::observer::Observer;
use crate::error::Error;
use crate::files::{Claim, Manifest, Origin, OutputFile, Outputs, Published};
use crate::model::{Diagnostic, Problem, Severity};

pub struct Document {
    /// From the folder of the outputs.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub claim: Claim,
}

impl Document {
    pub fn derived(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>, origin: &Origin) -> Self {
        Self { path: path.into(), bytes: bytes.into(), claim: Claim::Derived(origin.clone()) }
    }

    /// A stylesheet's result documents come by absolute paths, which must not lead out of the folder.
    pub fn of_results(
        outputs: &Outputs,
        results: Vec<(PathBuf, Vec<u8>)>,
        origin: &Origin,
    ) -> Result<Vec<Self>, Diagnostic> {
        let document = |(path, bytes): (PathBuf, Vec<u8>)| match outputs.way_to(&path) {
            Some(way) => Ok(Self::derived(way, bytes, origin)),
            None => {
                let message =
                    format!("the result document {} lies outside the output's folder", path.display());
                Err(Diagnostic::new(Problem::Unwritable, message))
            }
        };
        results.into_iter().map(document).collect()
    }
}

pub fn failure_at(outputs: &Outputs, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::writing(error).in_output(&outputs.path(path))
}

/// If one of the documents is refused, none is written.
pub fn publish_all(outputs: &Outputs, documents: &[Document]) -> Result<Vec<Published>, Error> {
    let prepare = |Document { path, bytes, claim }: &Document| -> io::Result<OutputFile> {
        let mut file = outputs.begin(path)?.making_folder();
        // A pipe would get them before the others are checked.
        if !file.is_direct() {
            file.write_all(bytes)?;
        }
        outputs.check(&file, path, claim).map(|()| file)
    };
    let files =
        documents.iter().map(|document| prepare(document).map_err(failure_at(outputs, &document.path)));
    let publish = |(mut file, Document { path, bytes, claim }): (OutputFile, &Document)| {
        let written = if file.is_direct() { file.write_all(bytes) } else { Ok(()) };
        written.and_then(|()| outputs.publish(file, path, claim)).map_err(failure_at(outputs, path))
    };
    files.collect::<Result<Vec<_>, _>>()?.into_iter().zip(documents).map(publish).collect()
}

pub fn open_manifest(folder: &Path, observer: &mut dyn Observer) -> Result<Manifest, Error> {
    let manifest = Manifest::open(folder, || observer.wait(folder))
        .map_err(|error| Error::writing(error).in_output(folder))?;
    if manifest.is_foreign() {
        let message = "this is no manifest of a known version, so it is left as it is and lists no result";
        let warning = Diagnostic::new(Problem::Unreadable, message).with_severity(Severity::Warning);
        observer.report(warning.or_in_file(&manifest.path()));
    }
    Ok(manifest)
}

pub fn close_manifest(outputs: Outputs) -> Result<(), Error> {
    let Some(manifest) = outputs.manifest else { return Ok(()) };
    let path = manifest.path();
    manifest.close().map_err(|error| Error::writing(error).in_output(&path))
}
