//! What goes elsewhere than the result: messages, and further result documents.

use super::{Instruction, Position, instruction};
use crate::xpath::{Error, Result, Text, fail, words};
use crate::xslt::compile::{Compiler, Element, parse_flag};
use crate::xslt::serialize::{self, OUTPUT_ATTRIBUTES};
use crate::xslt::sink::Sink;

pub fn message(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (select, body) = (compiler.optional(element, "select")?, compiler.content(element, Position::Inner)?);
    let (terminate, place) = (compiler.attribute_template(element, "terminate")?, element.node.clone());
    instruction(move |run, focus, _| {
        let document = Sink::document_of(&Text::new(), false, |out| {
            select.as_ref().map_or(Ok(()), |select| out.append(select.evaluate(run, focus)?))?;
            body(run, focus, out)
        });
        let text = serialize::message(&document?)?;
        if !text.is_empty() {
            run.message(text.strip_suffix('\n').unwrap_or(&text));
        }
        match &terminate {
            Some(flag)
                if parse_flag("terminate", &flag.evaluate(run, focus)?)
                    .map_err(|error| error.at(&place))? =>
            {
                Err(Error::new("XTMM9000", "xsl:message has ended the transformation").at(&place))
            }
            _ => Ok(()),
        }
    })
}

pub fn result_document(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (href, format) =
        (compiler.attribute_template(element, "href")?, compiler.attribute_template(element, "format")?);
    let mut parameters = Vec::new();
    for name in words(OUTPUT_ATTRIBUTES).filter(|&name| name != "name") {
        let value =
            compiler.attribute_template(element, if name == "version" { "output-version" } else { name })?;
        parameters.extend(value.map(|value| (name, value)));
    }
    let (body, element) = (compiler.content(element, Position::Inner)?, element.clone());
    let place = element.node.clone();
    let work = instruction(move |run, focus, _| {
        if run.current.is_temporary {
            fail!("XTDE1480", "a result document cannot be written from a variable or function");
        }
        let format =
            format.as_ref().map(|format| element.resolve(&format.evaluate(run, focus)?)).transpose()?;
        let href = href.as_ref().map(|href| href.evaluate(run, focus)).transpose()?.unwrap_or_default();
        let mut serialization = run.serialization(format, href.is_empty())?;
        for (name, value) in &parameters {
            serialization.set(name, &value.evaluate(run, focus)?, &element.site().namespaces)?;
        }
        let uri = crate::uri::resolve(crate::xpath::trim(&href), &run.invocation.output_uri);
        let document = Sink::document_of(&uri.as_str().into(), true, |out| body(run, focus, out))?;
        run.add_output(Some(uri), &document, &serialization)
    })?;
    instruction(move |run, focus, out| work(run, focus, out).map_err(|error| error.at(&place)))
}
