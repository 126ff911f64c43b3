//! A user's stylesheet, applied to gridpress's XML result.

use std::path::{Path, PathBuf};

use super::disk::read_whole;
use super::options::{Parameter, XsltOptions, name_of};
use super::result::ResultDocument;
use super::transform::Stylesheet;
use crate::model::{Diagnostic, Observer, Problem, Severity};
use crate::xslt::{ItemMethod, Method};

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
    pub(crate) prunes: bool,
}

/// Parameters that tell a page about its neighbours, as names and values.
pub type Links = Vec<(&'static str, String)>;

impl Xslt {
    /// The stylesheet in a file. It is read when it is used.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), parameters: Vec::new(), prunes: false }
    }

    /// Sets one of its global parameters. The text becomes whatever type the stylesheet declares.
    pub fn parameter(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    /// Whether to remove the result documents that an earlier run wrote along with the same file, and this one does not.
    pub const fn prune(mut self, prunes: bool) -> Self {
        self.prunes = prunes;
        self
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn compile(&self, observer: &mut dyn Observer) -> Result<Stylesheet, Diagnostic> {
        let about = |words: &str| Diagnostic::new(Problem::Stylesheet, words).or_in_file(&self.path);
        let bytes =
            read_whole(&self.path).map_err(|error| Diagnostic::unreadable(error).or_in_file(&self.path))?;
        let mut stylesheet =
            Stylesheet::load((&self.path, &bytes), None, &self.options(Links::new()), false, observer)?;
        stylesheet.takes_board = false;
        let declares = |name: &str| {
            stylesheet.compiled().zip(name_of(name).ok()).is_some_and(|(compiled, name)| {
                compiled.variable(&name).is_some_and(|element| element.local_name() == "param")
            })
        };
        if let Some((name, _)) = self.parameters.iter().find(|(name, _)| !declares(name)) {
            return Err(about(&format!("it has no parameter ${name}")));
        } else if stylesheet.compiled().is_some_and(|compiled| !compiled.looks_at_source()) {
            let words =
                "the stylesheet never looks at its source, so no puzzle of the input reaches its output";
            observer.report(about(words).with_severity(Severity::Warning));
        }
        Ok(stylesheet)
    }

    /// The `xml` result counts as a file beside its `source`. `output` is where the principal document goes.
    pub(crate) fn apply(
        &self,
        stylesheet: &Stylesheet,
        (source, xml): (&Path, &[u8]),
        output: Option<&Path>,
        links: Links,
        observer: &mut dyn Observer,
    ) -> Result<Vec<ResultDocument>, Diagnostic> {
        stylesheet.transform(
            Some((&source.with_extension("result.xml"), xml)),
            output,
            &self.options(links),
            observer,
        )
    }

    fn options(&self, links: Links) -> XsltOptions {
        let parameters =
            links.into_iter().map(|(name, text)| (name.to_owned(), text)).chain(self.parameters.clone());
        XsltOptions {
            parameters: parameters.map(|(name, text)| (name, Parameter::Text(text))).collect(),
            ..XsltOptions::default()
        }
    }
}

impl Stylesheet {
    /// The extension of a file name that suits its `xsl:output`.
    pub(crate) fn extension(&self) -> &'static str {
        let output = self.compiled().map(|compiled| compiled.serialization()).unwrap_or_default();
        match (output.media_type.as_deref(), output.method) {
            (None, _) if output.item_method == Some(ItemMethod::Json) => "json",
            (Some("image/svg+xml"), _) => "svg",
            (Some("application/json"), _) => "json",
            (Some("text/csv"), _) => "csv",
            (Some("text/markdown"), _) => "md",
            (Some("text/html"), _) | (_, None | Some(Method::Html | Method::Xhtml)) => "html",
            (_, Some(Method::Xml)) => "xml",
            (_, Some(Method::Text)) => "txt",
        }
    }
}
