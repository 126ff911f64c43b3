//! `xsl:iterate`. Its parameters are slots, which `xsl:next-iteration` sets as the last thing in a round.

use super::{Instruction, Position, Value, instruction, placed};
use crate::xpath::{Error, Focus, Result, Scope, Sequence, fail};
use crate::xslt::compile::{Child, Compiler, Element, Iteration, IterationParameter};

pub fn iterate(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let select = compiler.required_in_parts(element, "select")?;
    let (declared, mut body) = element.leading("param")?;
    let (outer_locals, mut initial) = (compiler.frame.locals.len(), Vec::new());
    let mut iteration = Iteration { parameters: Vec::new(), break_slot: compiler.new_slot() };
    for parameter in &declared {
        parameter.check("name! select as")?;
        let name = parameter.name()?;
        let wanted = parameter.declared_type()?;
        let value = compiler.value(parameter)?;
        if iteration.parameters.iter().any(|earlier| earlier.name == name) {
            return Err(parameter.error("XTSE0580", format_args!("there are two parameters ${name}")));
        } else if matches!(value, Value::Missing) && wanted.as_ref().is_some_and(|wanted| !wanted.takes(0)) {
            return Err(
                parameter.error("XTSE3520", format_args!("the parameter ${name} needs a first value"))
            );
        }
        let slot = compiler.declare(name.clone());
        initial.push((slot, value));
        iteration.parameters.push(IterationParameter { name, slot, wanted });
    }
    let completion = match body.first() {
        Some(Child::Element(first)) if first.is("on-completion") => {
            let value = first.check("select").and_then(|()| compiler.selection(first, "select"))?;
            body.remove(0);
            value
        }
        _ => Value::Missing,
    };
    let break_slot = iteration.break_slot;
    let outer = std::mem::replace(&mut compiler.frame.iteration, iteration);
    let body = compiler.refocused(|compiler| compiler.body(element, body, Position::EndOfIteration))?;
    compiler.frame.iteration = outer;
    compiler.frame.locals.truncate(outer_locals);
    instruction(move |run, focus, out| {
        let items = select.evaluate(run, focus)?;
        let size = u32::try_from(items.len()).map_err(|_| Error::new("XPDY0130", "a range is too long"))?;
        run.stack.set(break_slot, Sequence::Empty);
        initial.iter().try_for_each(|(slot, value)| {
            value.evaluate(run, focus).map(|value| run.stack.set(*slot, value))
        })?;
        // One at a time, since the items of a long range are not made if `xsl:break` comes first.
        for index in 0..items.len() {
            let item = items.slice(index, index + 1);
            let focus = Focus { item: item.first(), position: index as u32 + 1, size };
            run.with(|current| &mut current.rule, None, |run| body(run, focus, out))?;
            if run.stack.get(break_slot).is_some_and(|flag| !flag.is_empty()) {
                return Ok(());
            }
        }
        completion.write(run, Focus::ABSENT, out)
    })
}

fn check_position(element: &Element, position: Position) -> Result<()> {
    if position != Position::EndOfIteration {
        fail!("XTSE3120", "{} must be the last thing that an xsl:iterate does", element.title());
    }
    Ok(())
}

pub fn next_iteration(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    check_position(element, position)?;
    let mut updates = Vec::new();
    for part in element.parts(&["with-param"])? {
        let name = part.check("name! select as tunnel").and_then(|()| part.name())?;
        let Some(IterationParameter { slot, wanted, .. }) =
            compiler.frame.iteration.parameters.iter().find(|known| known.name == name).cloned()
        else {
            return Err(part.error("XTSE3130", format_args!("the xsl:iterate has no parameter ${name}")));
        };
        if updates.iter().any(|&(earlier, _, _)| earlier == slot) {
            return Err(part.error("XTSE0670", format_args!("the parameter ${name} is passed twice")));
        }
        updates.push((slot, wanted, compiler.value(&part)?));
    }
    placed(element, move |run, focus, _| {
        // Each sees the values of this round, so none is set until all are known.
        let values =
            updates.iter().map(|(.., value)| value.evaluate(run, focus)).collect::<Result<Vec<_>>>()?;
        for ((slot, wanted, _), value) in updates.iter().zip(values) {
            // The old value goes first, so that a sequence that was built on it has one owner and grows in place.
            run.stack.set(*slot, Sequence::Empty);
            let value = if let Some(wanted) = wanted {
                wanted.convert(value).map_err(|error| error.recoded("XTTE0590"))?
            } else {
                value
            };
            run.stack.set(*slot, value);
        }
        Ok(())
    })
}

pub fn break_out(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    check_position(element, position)?;
    let (value, slot) = (compiler.selection(element, "select")?, compiler.frame.iteration.break_slot);
    instruction(move |run, focus, out| {
        value.write(run, focus, out).map(|()| run.stack.set(slot, true.into()))
    })
}
