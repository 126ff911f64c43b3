//! No text may make the XSLT processor panic, as a stylesheet or as an XPath expression.
//! Seed the corpus with `fixtures/xslt`. An endless loop ends only at the processor's limits, so allow for them.

#![no_main]

use std::path::Path;

use gridpress::{Parameter, Stylesheet, XsltOptions};

const SOURCE: &[u8] = include_bytes!("../../../fixtures/xslt/source.xml");
const PRINTS_PARAMETER: &[u8] = b"<xsl:transform version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
    <xsl:param name='value'/><xsl:template match='/'><xsl:sequence select='$value'/></xsl:template></xsl:transform>";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = XsltOptions::default();
    let stylesheet = if input.starts_with(b"<") {
        input
    } else {
        let expression = Parameter::Expression(String::from_utf8_lossy(input).into_owned());
        options.parameters.push(("value".to_owned(), expression));
        PRINTS_PARAMETER
    };
    // The results are only made, never written.
    _ = Stylesheet::compile((Path::new("fuzz.xsl"), stylesheet), &options, &mut |_| {}).and_then(
        |stylesheet| {
            stylesheet.transform(Some((Path::new("source.xml"), SOURCE)), None, &options, &mut |_| {})
        },
    );
});
