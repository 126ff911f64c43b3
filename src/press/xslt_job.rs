//! What Saxon's command does, from the names of its files to the results in their places.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::publish::{Document, diagnostic_of, publish_all};
use super::summary::Summary;
use crate::files::{Claim, Guard, Outputs};
use crate::model::{Diagnostic, Observer, Problem};
use crate::stylesheet::{
    Content, ResultDocument, Solving, Stylesheet, XsltOptions, associated_stylesheet, locate,
};
use crate::uri;

/// One stylesheet, run on a file or on each file of a folder, as `java -jar saxon-he.jar` would.
///
/// A result replaces any file, as with Saxon, unless the run has read that file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct XsltJob {
    /// A file, a folder, or `-` for the job's input.
    pub source: Option<PathBuf>,
    /// `None` for [the original](Stylesheet::original).
    pub stylesheet: Option<PathBuf>,
    /// Uses the stylesheet that each source names in an `xml-stylesheet` instruction.
    pub uses_associated: bool,
    /// A file, or a folder if the source is one. `None` for the job's output.
    pub output: Option<PathBuf>,
    /// How to run it.
    pub options: XsltOptions,
    /// Only checks the stylesheet.
    pub only_compiles: bool,
    /// Tells the observer who solves, and which source is at hand.
    pub is_verbose: bool,
    /// An option of Saxon's that is ignored, and so must be refused for any stylesheet but the original.
    pub only_for_original: Option<String>,
}

struct Running<'a> {
    job: &'a XsltJob,
    outputs: Outputs,
    input: &'a mut dyn Read,
    observer: &'a mut dyn Observer,
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Problem::Stylesheet, message.into())
}

impl XsltJob {
    /// Each error goes to the observer, and counts in the summary. In a folder, a file that fails stops no other.
    pub fn run(&self, mut input: impl Read, mut output: impl Write, observer: &mut dyn Observer) -> Summary {
        let outputs = Outputs::new(Path::new(""), Guard::default(), false);
        let mut running = Running { job: self, outputs, input: &mut input, observer };
        // No result is written until all files that are read are known.
        let all = running.transform_all().unwrap_or_else(|error| vec![Err(error)]);
        let (mut summary, count) = (Summary::default(), all.len());
        for results in all {
            if let Err(error) = results.and_then(|results| running.write(results, &mut output)) {
                summary.report(error, running.observer);
            }
        }
        summary.read = running.outputs.files_read();
        if summary.errors > 0 && count > 1 {
            running.observer.report(refusal(format!("{} of {count} transformations failed", summary.errors)));
        }
        summary
    }

    /// A name is taken as it is, unless it starts with `file:` or `is_uri` says that it is a URI.
    pub fn path_of(name: &str, is_uri: bool) -> Result<PathBuf, Diagnostic> {
        match name.split_once(':') {
            Some(("file", path)) if !path.starts_with('/') => Ok(uri::percent_decoded(path)),
            Some(("file" | "http" | "https" | "ftp", _)) => uri::to_file(name)
                .ok_or_else(|| refusal(format!("gridpress fetches nothing from the network: {name}"))),
            _ => Ok(if is_uri { uri::percent_decoded(name) } else { name.into() }),
        }
    }

    /// The files of a folder in the order of their names, but for hidden ones.
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
        let entries =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> =
            entries.map_err(|error: io::Error| Diagnostic::unreadable(error).or_in_file(folder))?;
        files.retain(|file| {
            !file.is_dir() && !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
        });
        files.sort();
        Ok(files)
    }
}

type Results = Result<Vec<ResultDocument>, Diagnostic>;

impl Running<'_> {
    fn remark(&mut self, line: std::fmt::Arguments<'_>) {
        if self.job.is_verbose {
            self.observer.message(&line.to_string());
        }
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let (is_input, mut bytes) = (path.as_os_str() == "-", Vec::new());
        self.outputs.protect([if is_input { Path::new("/dev/stdin") } else { path }]);
        let read = if is_input { self.input.read_to_end(&mut bytes).map(|_| bytes) } else { fs::read(path) };
        read.map_err(|error| Diagnostic::unreadable(error).or_in_file(path))
    }

    fn compile(&mut self, path: Option<&Path>, id: Option<&str>) -> Result<Stylesheet, Diagnostic> {
        let located = path.map(|path| locate(path, &self.job.options, self.observer)).transpose()?;
        let path = located.as_deref();
        let stylesheet = match (path, path.map(|path| self.read(path)).transpose()?) {
            (Some(path), Some(bytes)) if id.is_some() => {
                Stylesheet::load((path, &bytes), id, &self.job.options, false, self.observer)?
            }
            (Some(path), Some(bytes)) => {
                Stylesheet::compile((path, &bytes), &self.job.options, self.observer)?
            }
            _ => Stylesheet::original(),
        };
        match (stylesheet.solving(), &self.job.only_for_original) {
            (Solving::Original, _) => self.remark(format_args!("Solver: native, with the built-in page")),
            (_, Some(option)) => {
                return Err(refusal(format!(
                    "Saxon's option {option} could change what this stylesheet does, and gridpress does not have it"
                )));
            }
            (Solving::Native, _) => {
                self.remark(format_args!("Solver: native, since fn:solveSudoku is the original's"))
            }
            (Solving::AsWritten(name), _) => {
                self.remark(format_args!("Solver: run as written, since the {name} is not the original's"))
            }
            (Solving::Absent, _) => {
                self.remark(format_args!("Solver: none, so the whole stylesheet is run as written"))
            }
        }
        Ok(stylesheet)
    }

    fn transform_all(&mut self) -> Result<Vec<Results>, Diagnostic> {
        let XsltJob { source, stylesheet, output, uses_associated, only_compiles, .. } = self.job;
        let folder = source.as_deref().filter(|source| source.is_dir());
        match (folder, output.as_deref().is_some_and(Path::is_dir)) {
            _ if *only_compiles => {}
            (Some(_), false) => {
                return Err(refusal("the source is a folder, so the output must be a folder that exists"));
            }
            (None, true) => return Err(refusal("the output is a folder, but the source is none")),
            _ => {}
        }
        let stylesheet = (!uses_associated).then(|| self.compile(stylesheet.as_deref(), None)).transpose()?;
        let Some((folder, output)) = folder.zip(output.as_deref()).filter(|_| !only_compiles) else {
            return Ok(vec![self.transform(stylesheet.as_ref(), source.as_deref(), |_| Ok(output.clone()))]);
        };
        let (sources, mut claims) = (XsltJob::files_in(folder)?, HashMap::<OsString, u32>::new());
        self.outputs.protect(sources.iter().map(PathBuf::as_path).chain([folder]));
        sources.iter().for_each(|source| *claims.entry(result_stem(source)).or_default() += 1);
        let output_for = |source: &Path, stylesheet: &Stylesheet| {
            let mut name = result_stem(source);
            let is_shared = claims[&name] > 1;
            name.push(match stylesheet.media_type().as_deref() {
                Some("text/html") => ".html",
                Some("text/plain") => ".txt",
                _ => ".xml",
            });
            let clash = || {
                refusal(format!("it would share the output {} with another file", name.display()))
                    .or_in_file(source)
            };
            if is_shared { Err(clash()) } else { Ok(Some(output.join(name))) }
        };
        Ok(sources
            .iter()
            .map(|source| {
                self.transform(stylesheet.as_ref(), Some(source), |stylesheet| output_for(source, stylesheet))
            })
            .collect())
    }

    /// Without a `stylesheet`, it takes the one that the source names. The output may depend on that.
    fn transform(
        &mut self,
        stylesheet: Option<&Stylesheet>,
        source: Option<&Path>,
        output: impl FnOnce(&Stylesheet) -> Result<Option<PathBuf>, Diagnostic>,
    ) -> Results {
        let bytes = source
            .filter(|_| !self.job.only_compiles || stylesheet.is_none())
            .map(|source| self.read(source))
            .transpose()?;
        let source = source.zip(bytes.as_deref());
        let stylesheet = match (stylesheet, source) {
            (Some(stylesheet), _) => stylesheet,
            (None, None) => return Err(refusal("only a source can name its stylesheet")),
            (None, Some(source @ (path, _))) => {
                let href = associated_stylesheet(source)?;
                let (file, id) = href.split_once('#').map_or((&*href, None), |(file, id)| (file, Some(id)));
                let file = if file.is_empty() {
                    path.to_owned()
                } else {
                    path.with_file_name(XsltJob::path_of(file, true)?)
                };
                &self.compile(Some(&file), id)?
            }
        };
        if self.job.only_compiles {
            return Ok(Vec::new());
        }
        self.remark(format_args!(
            "Processing {}",
            source.map_or("(no source document)".into(), |(path, _)| path.to_string_lossy())
        ));
        let output = output(stylesheet)?;
        let results = stylesheet.transform(source, output.as_deref(), &self.job.options, self.observer);
        self.outputs.protect(stylesheet.take_files_read());
        let mut results = results?;
        // Saxon leaves an empty file if all has gone to result documents.
        if output.is_some() && results.iter().all(|result| result.path.is_some()) {
            results.push(ResultDocument { path: None, content: Content::Bytes(Vec::new()) });
        }
        Ok(results
            .into_iter()
            .map(|result| ResultDocument { path: result.path.or(output.clone()), ..result })
            .collect())
    }

    fn write(&self, results: Vec<ResultDocument>, output: &mut dyn Write) -> Result<(), Diagnostic> {
        let (principal, others): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|result| result.path.is_none());
        let document =
            |ResultDocument { path, content }| Some(Document { path: path?, content, claim: Claim::Named });
        publish_all(&self.outputs, &others.into_iter().filter_map(document).collect::<Vec<_>>())
            .map_err(diagnostic_of)?;
        principal
            .iter()
            .try_for_each(|result| result.write(&mut *output))
            .map_err(|error| diagnostic_of(crate::Error::writing(error)))
    }
}

/// The source's name, without the extension `.xml` in any case.
fn result_stem(source: &Path) -> OsString {
    let is_xml = source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
    if is_xml { source.file_stem() } else { source.file_name() }.unwrap_or_default().to_owned()
}
