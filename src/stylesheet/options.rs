use std::path::PathBuf;

use crate::read::Strip;
use crate::xpath::{self, Name, Namespaces};
use crate::xslt;

/// The value of a stylesheet's parameter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Parameter {
    /// Text that becomes whatever type the stylesheet wants.
    Text(String),
    /// An XPath expression.
    Expression(String),
    /// The documents in these files.
    Documents(Vec<PathBuf>),
}

/// All that can be said about a transformation, but for its files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct XsltOptions {
    /// The template to start with.
    pub template: Option<String>,
    /// The mode to start in.
    pub mode: Option<String>,
    /// By name, which may be `{uri}local`. Those that the stylesheet does not declare are ignored.
    pub parameters: Vec<(String, Parameter)>,
    /// Serialization parameters, such as `indent`.
    pub serialization: Vec<(String, String)>,
    /// Which white space documents lose.
    pub strip: Strip,
    /// Whether documents get what their `xi:include` elements name.
    pub xinclude: bool,
    /// XML catalogs, which give local files in place of URLs.
    pub catalogs: Vec<PathBuf>,
    /// Whether `xsl:assert` is obeyed.
    pub checks_assertions: bool,
    /// Switches external functions off, as Saxon has it: a stylesheet sees no environment variable, and names no result document.
    pub is_confined: bool,
    /// The present moment, as in `2026-12-25T10:00:00+01:00`. Without it, `SOURCE_DATE_EPOCH` or the clock says.
    pub now: Option<String>,
}

/// The name of a template, mode or parameter, as the options spell it: `local`, `xsl:local` or `{uri}local`.
pub fn name_of(text: &str) -> xpath::Result<Name> {
    Namespaces::default().with("xsl", xslt::NAMESPACE).resolve_braced(text, "")
}
