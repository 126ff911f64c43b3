//! What goes elsewhere than the result: messages, and further result documents.

use super::{Instruction, Position, placed};
use crate::xpath::functions::raised;
use crate::xpath::{Name, Result, Text, fail, trim, uris, words};
use crate::xslt::Run;
use crate::xslt::compile::{Compiler, Element, parse_flag};
use crate::xslt::serialize::{self, OUTPUT_ATTRIBUTES};
use crate::xslt::sink::Sink;

/// Also `xsl:assert`, which is a message that ends the run unless its test holds.
pub fn message(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (select, body) = (compiler.optional(element, "select")?, compiler.content(element, Position::Inner)?);
    let terminate = compiler.attribute_template(element, "terminate")?;
    let code = compiler.attribute_template(element, "error-code")?;
    let (test, site) = (compiler.optional(element, "test")?, element.site().clone());
    terminate
        .iter()
        .filter_map(|flag| flag.as_fixed())
        .try_for_each(|flag| parse_flag("terminate", flag).map(drop))?;
    placed(element, move |run, focus, _| {
        if let Some(test) = &test
            && (!run.invocation.checks_assertions || test.test(run, focus)?)
        {
            return Ok(());
        }
        let mark = run.stack.mark();
        let items = Sink::items_of(|out| {
            select.as_ref().map_or(Ok(()), |select| out.append(select.evaluate(run, focus)?))?;
            body(run, focus, out)
        });
        // An error in a message is shown in its place, unless it is a limit or has been raised on purpose.
        let items = items.or_else(|error| {
            run.stack.unwind(mark);
            if error.code().is_none_or(|code| code.starts_with("XTMM")) {
                Err(error)
            } else {
                Ok(format!("Error while evaluating xsl:message: {error}").into())
            }
        })?;
        let document =
            Sink::document_of(&Text::new(), false, |out| out.append(serialize::printable(&items)?))?;
        let text = serialize::message(&document)?;
        if !text.is_empty() {
            run.message(text.strip_suffix('\n').unwrap_or(&text));
        }
        let flag = terminate.as_ref().map(|flag| {
            parse_flag("terminate", &flag.evaluate(run, focus)?).map_err(|error| error.recoded("XTDE0030"))
        });
        if !flag.transpose()?.unwrap_or(test.is_some()) {
            return Ok(());
        }
        let stated = code
            .as_ref()
            .map(|code| code.evaluate(run, focus))
            .transpose()?
            .and_then(|code| site.namespaces.resolve(&code, "").ok());
        let usual = Name::new("err", uris::ERRORS, if test.is_some() { "XTMM9001" } else { "XTMM9000" });
        Err(raised(stated.unwrap_or(usual), "xsl:message has ended the transformation", document.into()))
    })
}

pub fn result_document(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let href = compiler.attribute_template(element, "href")?;
    let format = compiler.attribute_template(element, "format")?;
    if compiler.is_confined && href.is_some() {
        fail!("XTSE0010", "xsl:result-document is not allowed, since external functions are switched off");
    }
    let mut parameters = Vec::new();
    for name in words(OUTPUT_ATTRIBUTES).filter(|&name| name != "name") {
        let value =
            compiler.attribute_template(element, if name == "version" { "output-version" } else { name })?;
        parameters.extend(value.map(|value| (name, value)));
    }
    let (body, site) = (compiler.content(element, Position::Inner)?, element.site().clone());
    placed(element, move |run, focus, _| {
        if run.current.is_temporary {
            fail!("XTDE1480", "a result document cannot be written from a variable or function");
        }
        let format = format
            .as_ref()
            .map(|format| {
                site.namespaces
                    .resolve(&format.evaluate(run, focus)?, "")
                    .map_err(|error| error.recoded("XTDE1460"))
            })
            .transpose()?;
        let href = href.as_ref().map(|href| href.evaluate(run, focus)).transpose()?.unwrap_or_default();
        let mut serialization = run.serialization(format, href.is_empty())?;
        for (name, value) in &parameters {
            let value = value.evaluate(run, focus)?;
            serialization.set(name, &value, &site.namespaces)?;
            if *name == "parameter-document" {
                let document = run.document(&crate::uri::resolve(&value, &site.base_uri))?;
                document.elements().try_for_each(|root| serialization.set_from(&root))?;
            }
        }
        let uri = crate::uri::resolve(trim(&href), &run.invocation.output_uri);
        let make = |run: &mut Run<'_>| serialization.result_of(&uri, |out| body(run, focus, out));
        let result = run.with(|current| &mut current.output_uri, Some(uri.as_str().into()), make)?;
        run.add_output(Some(uri), &result, &serialization)
    })
}
