//! A user's stylesheet, applied to gridpress's XML result.

use std::path::{Path, PathBuf};

use super::digest::ORIGINAL;
use super::functions::EXTENSIONS;
use super::host::{Files, Remark, read_whole};
use super::native;
use super::transformer::{base_of, name_of, path_of};
use crate::model::{Diagnostic, Problem, Severity};
use crate::xpath::{Item, Name, limits};
use crate::xslt::{Invocation, Method, Stylesheet};

/// An XSLT stylesheet that turns the result of [`Format::Xml`](crate::Format::Xml) into your own markup.
///
/// ```no_run
/// let mut press = gridpress::Press::default();
/// press.xslt = Some(gridpress::Xslt::new("page.xsl").parameter("title", "Daily Sudoku"));
/// press.transform_folder("puzzles", "site", &Default::default(), &mut Vec::new())?;
/// # Ok::<(), gridpress::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Xslt {
    path: PathBuf,
    parameters: Vec<(String, String)>,
}

/// Parameters that tell a page about its neighbours, as names and values.
pub type Links = Vec<(&'static str, String)>;

/// What one run of a stylesheet has made.
#[derive(Default)]
pub struct Made {
    pub principal: Option<Vec<u8>>,
    /// Its result documents, by absolute path.
    pub others: Vec<(PathBuf, Vec<u8>)>,
}

/// A stylesheet that is compiled.
pub struct Applier<'a> {
    xslt: &'a Xslt,
    stylesheet: Stylesheet,
    files: Files<'a>,
}

impl Xslt {
    /// The stylesheet in a file. It is read when it is used.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), parameters: Vec::new() }
    }

    /// Sets one of its global parameters. The text becomes whatever type the stylesheet declares.
    pub fn parameter(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Compiles the stylesheet, and lets `work` run it any number of times.
    pub(crate) fn with_applier<T>(
        &self,
        mut listener: impl FnMut(Remark<'_>),
        work: impl FnOnce(&mut Applier<'_>) -> T,
    ) -> Result<T, Diagnostic> {
        let unreadable = |error| {
            Diagnostic::new(Problem::Unreadable, format!("cannot read: {error}")).or_in_file(&self.path)
        };
        let bytes = read_whole(&self.path).map_err(unreadable)?;
        let compile_and_work = || {
            let mut files = Files::new(&mut listener);
            files.read.push(self.path.clone());
            let module = files.module_from(&self.path, &bytes)?;
            let mut stylesheet = Stylesheet::compile(&module, None, EXTENSIONS, &mut files)
                .map_err(|error| files.diagnose(&error))?;
            native::install(&mut stylesheet, &ORIGINAL);
            let is_declared =
                |name: &str| name_of(name).is_ok_and(|name| stylesheet.parameter(&name).is_some());
            if let Some((name, _)) = self.parameters.iter().find(|(name, _)| !is_declared(name)) {
                return Err(Diagnostic::new(Problem::Stylesheet, format!("it has no parameter ${name}"))
                    .or_in_file(&self.path));
            }
            if !stylesheet.looks_at_source() {
                let words =
                    "the stylesheet never looks at its source, so no puzzle of the input reaches its output";
                files.warn(
                    Diagnostic::new(Problem::Stylesheet, words)
                        .with_severity(Severity::Warning)
                        .or_in_file(&self.path),
                );
            }
            Ok(work(&mut Applier { xslt: self, stylesheet, files }))
        };
        limits::on_large_stack(compile_and_work)
    }
}

impl Applier<'_> {
    /// What suits the stylesheet's `xsl:output`.
    pub fn extension(&self) -> &'static str {
        let output = self.stylesheet.serialization();
        match (output.media_type.as_deref(), output.method) {
            (Some("image/svg+xml"), _) => "svg",
            (Some("application/json"), _) => "json",
            (Some("text/csv"), _) => "csv",
            (Some("text/markdown"), _) => "md",
            (Some("text/html"), _) | (_, None | Some(Method::Html | Method::Xhtml)) => "html",
            (_, Some(Method::Xml)) => "xml",
            (_, Some(Method::Text)) => "txt",
        }
    }

    pub fn take_files_read(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.files.read)
    }

    /// The result counts as a file beside its `source`. `output` is where the principal document goes.
    pub fn apply(
        &mut self,
        result: &[u8],
        source: &Path,
        output: Option<&Path>,
        links: Links,
    ) -> Result<Made, Diagnostic> {
        let links = links.into_iter().map(|(name, value)| (Name::plain(name), value));
        let stated = self
            .xslt
            .parameters
            .iter()
            .filter_map(|(name, value)| Some((name_of(name).ok()?, value.clone())));
        let invocation = Invocation {
            source: Some(self.files.document_from(
                &source.with_extension("result.xml"),
                result,
                &|element| self.stylesheet.strips(element),
            )?),
            parameters: links
                .chain(stated)
                .map(|(name, value)| (name, Item::Untyped(value.into()).into()))
                .collect(),
            output_uri: base_of(output),
            ..Invocation::default()
        };
        let outputs = self
            .stylesheet
            .transform(&invocation, &mut self.files)
            .map_err(|error| self.files.diagnose(&error))?;
        let mut made = Made::default();
        for output in outputs {
            match path_of(&output)? {
                Some(path) => made.others.push((path, output.bytes)),
                None => made.principal = Some(output.bytes),
            }
        }
        Ok(made)
    }
}
