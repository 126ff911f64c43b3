//! The XSLT processor, through `gridpress saxon` and `--xsl`.

mod commands;
mod inputs;
mod language;
mod outputs;

use crate::support::command::{Run, Sandbox};

fn stylesheet(content: &str) -> String {
    format!(
        "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' exclude-result-prefixes='#all'
    xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:f='urn:f' xmlns:gp='urn:gridpress' expand-text='yes'>
{content}
</xsl:stylesheet>"
    )
}

/// A stylesheet that writes text, with some declarations and the body of its main template.
fn writing(declarations: &str, body: &str) -> String {
    stylesheet(&format!(
        "<xsl:output method='text'/>{declarations}\n<xsl:template name='main' match='/'>{body}</xsl:template>"
    ))
}

fn run(declarations: &str, body: &str) -> Run {
    Sandbox::with(&[("s.xsl", &writing(declarations, body))]).run("saxon -it:main -xsl:s.xsl")
}
