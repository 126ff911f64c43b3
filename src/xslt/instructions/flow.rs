//! Conditions and loops.

use super::sort::Sort;
use super::{Instruction, Position, in_turn, instruction, placed};
use crate::xpath::{Error, Expression, Focus, Item, Regex, Result, Text, fail, trim};
use crate::xslt::compile::{Compiler, Element};

pub fn conditional(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let (test, body) = (compiler.required(element, "test")?, compiler.content(element, position)?);
    instruction(move |run, focus, out| if test.test(run, focus)? { body(run, focus, out) } else { Ok(()) })
}

pub fn choose(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let (mut parts, mut branches) = (element.parts(&["when", "otherwise"])?, Vec::new());
    let last = parts.pop_if(|last| last.is("otherwise"));
    if parts.is_empty() || !parts.iter().all(|part| part.is("when")) {
        fail!("XTSE0010", "xsl:choose needs an xsl:when, and any xsl:otherwise must come last");
    }
    for when in &parts {
        when.check("test!")?;
        branches.push((compiler.required(when, "test")?, compiler.content(when, position)?));
    }
    let otherwise = match last {
        Some(otherwise) => otherwise.check("").and_then(|()| compiler.content(&otherwise, position))?,
        None => in_turn(Vec::new()),
    };
    instruction(move |run, focus, out| {
        for (test, body) in &branches {
            if test.test(run, focus)? {
                return body(run, focus, out);
            }
        }
        otherwise(run, focus, out)
    })
}

pub fn for_each(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let select = compiler.required(element, "select")?;
    let (keys, body) = element.leading("sort")?;
    let sort = Sort::compile(compiler, &keys)?;
    let body = compiler.refocused(|compiler| compiler.body(element, body, Position::Inner))?;
    instruction(move |run, focus, out| {
        let items = sort.sorted(select.evaluate(run, focus)?, run, focus)?;
        run.with(
            |current| &mut current.rule,
            None,
            |run| Focus::each(&items).try_for_each(|focus| body(run, focus, out)),
        )
    })
}

pub fn sequence(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let Some(attribute) = element.attribute("select") else { return compiler.content(element, position) };
    element.parts(&["fallback"]).map_err(|error| error.recoded("XTSE3185"))?;
    let mut expr = compiler.expr(&attribute, element.site())?;
    if position == Position::EndOfFunction {
        expr.mark_tail_calls(&|function| compiler.frame.tail_callees[function]);
    }
    let select = Expression::new(expr, Some(attribute));
    instruction(move |run, focus, out| {
        out.append(select.evaluate(run, focus)?).map_err(|error| select.placed(error))
    })
}

/// Without streaming, its branches simply run in turn.
pub fn fork(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    element.parts(&["sequence", "for-each-group", "fallback"])?;
    compiler.content(element, Position::Inner)
}

pub fn source_document(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let href = compiler.attribute_template(element, "href")?.unwrap_or_default();
    let base = element.site().base_uri.clone();
    let body = compiler.refocused(|compiler| compiler.content(element, Position::Inner))?;
    let accumulators = compiler.applicable(element)?.unwrap_or_default();
    placed(element, move |run, focus, out| {
        let uri = crate::uri::resolve(trim(&href.evaluate(run, focus)?), &base);
        let document = run.document_with(&uri, &accumulators)?.into();
        run.with(|current| &mut current.rule, None, |run| body(run, Focus::on(&document), out))
    })
}

pub fn analyze_string(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (select, is_compatible) = (compiler.required(element, "select")?, element.site().is_compatible);
    let regex = compiler.attribute_template(element, "regex")?.unwrap_or_default();
    let flags = compiler.attribute_template(element, "flags")?.unwrap_or_default();
    let parts = element.parts(&["matching-substring", "non-matching-substring", "fallback"])?;
    let mut body_of = |name: &str| {
        let part = parts.iter().find(|part| part.is(name));
        part.map(|part| compiler.refocused(|compiler| compiler.content(part, Position::Inner))).transpose()
    };
    let matching = body_of("matching-substring")?;
    let between = body_of("non-matching-substring")?;
    let place = element.node.clone();
    if matching.is_none() && between.is_none() {
        fail!("XTSE1130", "xsl:analyze-string needs an xsl:matching-substring or xsl:non-matching-substring");
    }
    instruction(move |run, focus, out| {
        let text = select.evaluate(run, focus)?.into_atomic().map_err(|error| select.placed(error))?;
        if text.as_ref().is_some_and(|text| text.as_text().is_none()) && !is_compatible {
            return Err(select.placed(Error::new("XPTY0004", "xsl:analyze-string needs a string")));
        }
        let regex =
            Regex::get(&regex.evaluate(run, focus)?, &flags.evaluate(run, focus)?).map_err(|error| {
                let code = if error.code() == Some("FORX0001") { "XTDE1145" } else { "XTDE1140" };
                error.recoded(code).at(&place)
            })?;
        let (pieces, captures) = cut(&text.map(|text| text.to_text()).unwrap_or_default(), &regex)?;
        for (focus, captures) in Focus::each(&pieces).zip(captures) {
            if let Some(body) = if captures.is_empty() { &between } else { &matching } {
                run.with(|current| &mut current.captures, captures, |run| body(run, focus, out))?;
            }
        }
        Ok(())
    })
}

/// The matches and what lies between them, and the groups of each. Only a match has any.
fn cut(text: &str, regex: &Regex) -> Result<(Vec<Item>, Vec<Vec<Text>>)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    regex.each_match(text, true, |found, groups| {
        pieces.extend((start < found.start).then(|| (text[start..found.start].into(), Vec::new())));
        start = found.end;
        pieces.push((Item::from(&text[found]), groups.to_vec()));
        Ok(())
    })?;
    pieces.extend((start < text.len()).then(|| (text[start..].into(), Vec::new())));
    Ok(pieces.into_iter().unzip())
}
