//! `xsl:try`. Its result is held back until it has succeeded.

use super::{Instruction, Position, Value, instruction};
use crate::xpath::{self, Error, Expr, Item, Name, NameTest, Result, Sequence, fail, uris, words};
use crate::xslt::compile::{Child, Compiler, Element};
use crate::xslt::sink::Sink;

const VARIABLES: [&str; 6] = ["code", "description", "value", "module", "line-number", "column-number"];

struct Catch {
    codes: Vec<NameTest>,
    /// The slots of the [`VARIABLES`].
    slots: [usize; 6],
    value: Value,
}

/// What an `xsl:try` or `xsl:catch` gives. No call in it is a tail call, but it may end an iteration.
fn value_of(
    compiler: &mut Compiler,
    element: &Element,
    content: Vec<Child>,
    position: Position,
) -> Result<Value> {
    match (element.attribute("select"), position) {
        (None, Position::EndOfIteration) => {
            Ok(Value::Items(compiler.body(element, content, position)?, None))
        }
        _ => compiler.selection_from(element, "select", content),
    }
}

impl Catch {
    fn compile(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Self> {
        element.check("errors select")?;
        let site = xpath::Site { default_uri: "".into(), ..(**element.site()).clone() }.into();
        let code = |token: &str| match xpath::parse(token, &site, compiler)? {
            Expr::Step(step) => Ok(step.test.name),
            _ => fail!("XTSE0020", "{token} is no name of an error"),
        };
        let codes = words(&element.token("errors").unwrap_or("*".into())).map(code).collect::<Result<_>>()?;
        let outer = compiler.frame.locals.len();
        let slots = VARIABLES.map(|name| compiler.declare(Name::new("err", uris::ERRORS, name)));
        let value = value_of(compiler, element, element.children()?, position)?;
        compiler.frame.locals.truncate(outer);
        Ok(Self { codes, slots, value })
    }
}

/// `None` for a limit or a refusal, which have no code and cannot be caught.
fn name_and_value(error: &Error) -> Option<(Name, Sequence)> {
    error.raised().cloned().or_else(|| Some((Name::new("err", uris::ERRORS, error.code()?), Sequence::Empty)))
}

/// Compiles a value, and also gives the slots of the variables around it that it reads.
fn with_slots_read(
    compiler: &mut Compiler,
    compile: impl FnOnce(&mut Compiler) -> Result<Value>,
) -> Result<(Value, Vec<usize>)> {
    let earlier: Vec<bool> =
        compiler.frame.locals.iter_mut().map(|local| std::mem::take(&mut local.is_read)).collect();
    let value = compile(compiler)?;
    let mut slots = Vec::new();
    for (local, was_read) in compiler.frame.locals.iter_mut().zip(earlier) {
        slots.extend(local.is_read.then_some(local.slot));
        local.is_read |= was_read;
    }
    Ok((value, slots))
}

pub fn attempt(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let mut content = element.children()?;
    let is_catch = |child: &Child| matches!(child, Child::Element(part) if part.is("catch"));
    let Some(first_catch) = content.iter().position(is_catch) else {
        fail!("XTSE0010", "xsl:try needs an xsl:catch")
    };
    let mut catches = Vec::new();
    for child in content.split_off(first_catch) {
        match child {
            Child::Element(part) if part.is("catch") => {
                catches.push(Catch::compile(compiler, &part, position).map_err(|error| error.at(&part.node))?)
            }
            Child::Element(part) if part.is("fallback") => {}
            _ => fail!("XTSE0010", "only xsl:catch and xsl:fallback can follow an xsl:catch"),
        }
    }
    let (value, outer_slots) =
        with_slots_read(compiler, |compiler| value_of(compiler, element, content, position))?;
    instruction(move |run, focus, out| {
        // An error in a variable from outside is not this one's to catch, though the variable has waited until now.
        outer_slots.iter().try_for_each(|&slot| Expr::Local(slot).evaluate(run, focus).map(drop))?;
        let mark = run.stack.mark();
        let had_principal = run.outputs.iter().any(|output| output.uri.is_none());
        let error = match Sink::items_of(|items| value.write(run, focus, items)) {
            Ok(items) => return out.append(items),
            Err(error) => error,
        };
        let Some((name, raised)) = name_and_value(&error) else { return Err(error) };
        let Some(catch) =
            catches.iter().find(|catch| catch.codes.iter().any(|test| test.accepts(Some(&name))))
        else {
            return Err(error);
        };
        run.stack.unwind(mark);
        // As in Saxon, the result documents that were finished stay.
        run.outputs.retain(|output| had_principal || output.uri.is_some());
        run.tail_call = None;
        let module = error.place().map(|place| place.tree_uri().clone()).into_iter().collect();
        let values = [
            Item::QName(name).into(),
            error.cause().into(),
            raised,
            module,
            Sequence::Empty,
            Sequence::Empty,
        ];
        catch.slots.iter().zip(values).for_each(|(&slot, value)| run.stack.set(slot, value));
        catch.value.write(run, focus, out)
    })
}
