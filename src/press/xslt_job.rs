//! What Saxon's command does, from the names of its files to the results in their places.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::publish::{Document, diagnostic_of, publish_all};
use super::run::threads;
use super::summary::Summary;
use super::xslt_threads::transform_each;
use crate::files::{Claim, Guard, Outputs};
use crate::model::{Diagnostic, Observer, Problem};
use crate::stylesheet::{
    Content, ResultDocument, Solving, Stylesheet, XmlFile, XsltOptions, associated_stylesheets, importing,
    locate,
};
use crate::uri;
use crate::xpath::limits::on_large_stack;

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
    /// For a folder. `None` for one thread for each core.
    pub threads: Option<NonZeroUsize>,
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
    /// The job's input, if a file is named `-`.
    input: Vec<u8>,
}

fn is_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Problem::Stylesheet, message.into())
}

impl XsltJob {
    /// Each error goes to the observer, and counts in the summary. In a folder, a file that fails stops no other.
    pub fn run(&self, mut input: impl Read, mut output: impl Write, observer: &mut dyn Observer) -> Summary {
        let mut running = Running {
            job: self,
            outputs: Outputs::new(Path::new(""), Guard::default(), false),
            input: Vec::new(),
        };
        let takes_input = [&self.source, &self.stylesheet].into_iter().flatten().any(|path| is_input(path));
        let read = if takes_input { input.read_to_end(&mut running.input) } else { Ok(0) };
        let read = read.map_err(|error| Diagnostic::unreadable(error).or_in_file(Path::new("-")));
        // No result is written until all files that are read are known.
        let all = read
            .and_then(|_| on_large_stack(|| running.transform_all(observer)))
            .unwrap_or_else(|error| vec![Err(error)]);
        if all.iter().flatten().flatten().any(|result| result.path.is_some()) {
            observer.expect_files();
        }
        let (mut summary, count) = (Summary::default(), all.len());
        for results in all {
            if let Err(error) = results.and_then(|results| running.write(results, &mut output)) {
                summary.report(error, observer);
            }
        }
        summary.read = running.outputs.files_read();
        if summary.errors > 0 && count > 1 {
            observer.report(refusal(format!("{} of {count} transformations failed", summary.errors)));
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

/// What one transformation gives.
type Results = Result<Vec<ResultDocument>, Diagnostic>;

impl Running<'_> {
    fn remark(&self, line: impl FnOnce() -> String, observer: &mut dyn Observer) {
        if self.job.is_verbose {
            observer.message(&line());
        }
    }

    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, Diagnostic> {
        self.outputs.protect([if is_input(path) { Path::new("/dev/stdin") } else { path }]);
        if is_input(path) {
            return Ok(Cow::Borrowed(&self.input));
        }
        fs::read(path).map(Cow::Owned).map_err(|error| Diagnostic::unreadable(error).or_in_file(path))
    }

    /// With an `id`, the stylesheet is embedded in the file.
    fn load(
        &self,
        name: &Path,
        id: Option<&str>,
        observer: &mut dyn Observer,
    ) -> Result<Stylesheet, Diagnostic> {
        let path = locate(name, &self.job.options, observer)?;
        let file = (&*path, &*self.read(&path)?);
        match id {
            Some(_) => Stylesheet::load(file, id, &self.job.options, false, observer),
            None => Stylesheet::compile(file, &self.job.options, observer),
        }
    }

    /// The stylesheet that the job names, unless each source names its own.
    fn stated_stylesheet(&self, observer: &mut dyn Observer) -> Result<Option<Stylesheet>, Diagnostic> {
        let stylesheet = match &self.job.stylesheet {
            _ if self.job.uses_associated => return Ok(None),
            Some(name) => self.load(name, None, observer)?,
            None => Stylesheet::original(),
        };
        self.admitted(stylesheet, observer).map(Some)
    }

    /// The stylesheet that a source names. Several become one that imports them all.
    fn associated_stylesheet(
        &self,
        source @ (path, _): XmlFile<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Stylesheet, Diagnostic> {
        let stylesheet = match &associated_stylesheets(source)?[..] {
            [href] => {
                let (file, id) = href.split_once('#').map_or((&**href, None), |(file, id)| (file, Some(id)));
                let file = if file.is_empty() {
                    path.to_owned()
                } else {
                    path.with_file_name(XsltJob::path_of(file, true)?)
                };
                self.load(&file, id, observer)?
            }
            several => {
                Stylesheet::compile((path, importing(several).as_bytes()), &self.job.options, observer)?
            }
        };
        self.admitted(stylesheet, observer)
    }

    /// Protects a new stylesheet's files, refuses it if an option is only for the original, and says who solves.
    fn admitted(
        &self,
        stylesheet: Stylesheet,
        observer: &mut dyn Observer,
    ) -> Result<Stylesheet, Diagnostic> {
        self.outputs.protect(stylesheet.take_files_read());
        let solver = match (stylesheet.solving(), &self.job.only_for_original) {
            (Solving::Original, _) => "native, with the built-in page".to_owned(),
            (_, Some(option)) => {
                return Err(refusal(format!(
                    "Saxon's option {option} could change what this stylesheet does, and gridpress does not have it"
                )));
            }
            (Solving::Native, _) => "native, since fn:solveSudoku is the original's".to_owned(),
            (Solving::AsWritten(name), _) => {
                format!("run as written, since the {name} is not the original's")
            }
            (Solving::Absent, _) => "none, so the whole stylesheet is run as written".to_owned(),
        };
        self.remark(|| format!("Solver: {solver}"), observer);
        Ok(stylesheet)
    }

    fn transform_all(&self, observer: &mut dyn Observer) -> Result<Vec<Results>, Diagnostic> {
        let XsltJob { source, output, only_compiles, .. } = self.job;
        let folder = source.as_deref().filter(|source| source.is_dir());
        match (folder, output.as_deref().is_some_and(Path::is_dir)) {
            _ if *only_compiles => {}
            (Some(_), false) => {
                return Err(refusal("the source is a folder, so the output must be a folder that exists"));
            }
            (None, true) => return Err(refusal("the output is a folder, but the source is none")),
            _ => {}
        }
        let stylesheet = self.stated_stylesheet(observer)?;
        let Some((folder, output)) = folder.zip(output.as_deref()).filter(|_| !only_compiles) else {
            return Ok(vec![self.transform(
                stylesheet.as_ref(),
                source.as_deref(),
                |_| Ok(output.clone()),
                observer,
            )]);
        };
        self.transform_folder(stylesheet, folder, output, observer)
    }

    fn transform_folder(
        &self,
        stylesheet: Option<Stylesheet>,
        folder: &Path,
        output: &Path,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Results>, Diagnostic> {
        let sources = XsltJob::files_in(folder)?;
        self.outputs.protect(sources.iter().map(PathBuf::as_path).chain([folder]));
        let mut sources_by_stem = HashMap::<OsString, u32>::new();
        sources.iter().for_each(|source| *sources_by_stem.entry(result_stem(source)).or_default() += 1);
        let output_for = |source: &Path, stylesheet: &Stylesheet| {
            let mut name = result_stem(source);
            let is_shared = sources_by_stem[&name] > 1;
            name.push(result_extension(stylesheet));
            if is_shared {
                let words = format!("it would share the output {} with another file", name.display());
                return Err(refusal(words).or_in_file(source));
            }
            Ok(Some(output.join(name)))
        };
        let compile = |observer: &mut dyn Observer| self.stated_stylesheet(observer);
        let transform =
            |compiled: &Result<Option<Stylesheet>, Diagnostic>, index: usize, observer: &mut dyn Observer| {
                let stylesheet = compiled.as_ref().map_err(Clone::clone)?.as_ref();
                let source = &sources[index];
                let results = self.transform(
                    stylesheet,
                    Some(source),
                    |stylesheet| output_for(source, stylesheet),
                    observer,
                );
                results.map_err(|error| match error.file() {
                    Some(file) if file == source => error,
                    _ => {
                        let message = format!("{}, while processing {}", error.message(), source.display());
                        error.reworded(message)
                    }
                })
            };
        Ok(transform_each(
            threads(self.job.threads),
            sources.len(),
            (Ok(stylesheet), compile),
            transform,
            observer,
        ))
    }

    /// Without a `stylesheet`, it takes the one that the source names. The output may depend on that.
    fn transform(
        &self,
        stylesheet: Option<&Stylesheet>,
        source: Option<&Path>,
        output: impl FnOnce(&Stylesheet) -> Result<Option<PathBuf>, Diagnostic>,
        observer: &mut dyn Observer,
    ) -> Results {
        let bytes = source
            .filter(|_| !self.job.only_compiles || stylesheet.is_none())
            .map(|source| self.read(source))
            .transpose()?;
        let source = source.zip(bytes.as_deref());
        let stylesheet = match (stylesheet, source) {
            (Some(stylesheet), _) => stylesheet,
            (None, None) => return Err(refusal("only a source can name its stylesheet")),
            (None, Some(source)) => &self.associated_stylesheet(source, observer)?,
        };
        if self.job.only_compiles {
            return Ok(Vec::new());
        }
        let name = source.map_or("(no source document)".into(), |(path, _)| path.to_string_lossy());
        self.remark(|| format!("Processing {name}"), observer);
        let output = output(stylesheet)?;
        let results = stylesheet.transform(source, output.as_deref(), &self.job.options, observer);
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

fn result_extension(stylesheet: &Stylesheet) -> &'static str {
    match stylesheet.media_type().as_deref() {
        Some("text/html") => ".html",
        Some("text/plain") => ".txt",
        _ => ".xml",
    }
}
