//! No text may make the XSLT processor panic: as a stylesheet, as an XPath expression, or as what those parse.
//!
//! An input is a stylesheet or an expression. After a NUL, it may have a source, which is also the parameter `$text`
//! for functions that take JSON, a picture, a date or a regular expression.
//! Seed the corpus with `fixtures/xslt`. An endless loop ends only at the processor's limits, so allow for them.

#![no_main]

use std::path::Path;

use gridpress::{Parameter, Stylesheet, XsltOptions};

const SOURCE: &str = include_str!("../../../fixtures/xslt/source.xml");
const PRINTS_PARAMETER: &str =
    "<xsl:transform version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
    <xsl:output method='adaptive'/><xsl:param name='value'/>
    <xsl:template match='/'><xsl:sequence select='$value'/></xsl:template></xsl:transform>";
const PARSES_TEXT: &str = include_str!("../parses-text.xsl");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = String::from_utf8_lossy(input);
    let (code, text) = input.split_once('\0').unwrap_or((&input, SOURCE));
    let mut options = XsltOptions::default();
    options.parameters.push(("text".to_owned(), Parameter::Text(text.to_owned())));
    let (stylesheet, source) = match code.chars().next() {
        Some('<') => (code, text),
        None => (PARSES_TEXT, SOURCE),
        Some(_) => {
            options.parameters.push(("value".to_owned(), Parameter::Expression(code.to_owned())));
            (PRINTS_PARAMETER, SOURCE)
        }
    };
    // The results are only made, never written.
    let (stylesheet, source) =
        ((Path::new("fuzz.xsl"), stylesheet.as_bytes()), (Path::new("source.xml"), source.as_bytes()));
    _ = Stylesheet::compile(stylesheet, &options, &mut |_| {})
        .and_then(|stylesheet| stylesheet.transform(Some(source), None, &options, &mut |_| {}));
});
