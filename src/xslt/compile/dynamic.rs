//! Expressions that are compiled and evaluated at once: in `use-when`, in `xsl:evaluate`, or on a command line.

use std::rc::Rc;

use super::{Compiler, Names};
use crate::xpath::{self, Error, Focus, Name, Namespaces, Node, Result, Sequence, Site, uris};
use crate::xslt::{Extensions, Host, Invocation, NAMESPACE, Run, Strips, Stylesheet};

impl Run<'_> {
    /// The expression sees the stylesheet's functions and some `constants`, but none of its variables.
    /// `invalid` makes the error for one that cannot be compiled.
    pub(in crate::xslt) fn evaluate_text(
        &mut self,
        text: &str,
        site: &Rc<Site>,
        constants: Vec<(Name, Sequence)>,
        focus: Focus<'_>,
        invalid: impl FnOnce(Error) -> Result<Sequence>,
    ) -> Result<Sequence> {
        let names = Names { functions: self.stylesheet.signatures.clone(), ..Names::default() };
        let mut compiler =
            Compiler { names, constants, extensions: self.stylesheet.extensions, ..Compiler::default() };
        match compiler.parsed(site, |scope| Ok((xpath::parse(text, site, scope)?, ()))) {
            Ok((expr, ())) => self.in_frame(compiler.frame.slots, |run| expr.evaluate(run, focus)),
            Err(error) => invalid(error),
        }
    }
}

/// The value of an expression that stands alone, such as a parameter on a command line.
pub fn evaluate(text: &str, base_uri: &str, extensions: Extensions, host: &mut dyn Host) -> Result<Sequence> {
    let prefixes = [
        ("xs", uris::SCHEMA),
        ("fn", uris::FUNCTIONS),
        ("math", uris::MATH),
        ("map", uris::MAP),
        ("array", uris::ARRAY),
        ("xsl", NAMESPACE),
    ];
    let namespaces =
        prefixes.into_iter().fold(Namespaces::default(), |all, (prefix, uri)| all.with(prefix, uri));
    let site = Site { namespaces, base_uri: base_uri.into(), ..Site::default() }.into();
    evaluate_alone(text, &site, Vec::new(), extensions, host)
}

/// In a run of an empty stylesheet.
pub fn evaluate_alone(
    text: &str,
    site: &Rc<Site>,
    constants: Vec<(Name, Sequence)>,
    extensions: Extensions,
    host: &mut dyn Host,
) -> Result<Sequence> {
    let stylesheet = Stylesheet { extensions, ..Stylesheet::default() };
    let invocation = Invocation::default();
    Run::new(&stylesheet, &invocation, host).evaluate_text(text, site, constants, Focus::ABSENT, Err)
}

/// The host of a `use-when` or a shadow attribute, which may be evaluated when no other is at hand.
pub struct NoFiles;

fn refusal<T>() -> Result<T> {
    Err(Error::unsupported(
        "reading a document in use-when or a shadow attribute, other than through a static variable,",
    ))
}

impl Host for NoFiles {
    fn module(&mut self, _: &str) -> Result<Node> {
        refusal()
    }

    fn document(&mut self, _: &str, _: Strips<'_>) -> Result<Node> {
        refusal()
    }

    fn text(&mut self, _: &str, _: Option<&str>) -> Result<String> {
        refusal()
    }

    fn parse(&mut self, _: &str, _: &str) -> Result<Node> {
        refusal()
    }

    fn collection(&mut self, _: &str) -> Result<Vec<String>> {
        refusal()
    }

    fn message(&mut self, _: &str) {}
}
