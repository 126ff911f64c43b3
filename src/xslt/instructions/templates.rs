//! The instructions that call templates.

use std::rc::Rc;

use super::sort::Sort;
use super::{Instruction, Position, Value, instruction};
use crate::xpath::{Focus, Name, Result, fail};
use crate::xslt::Run;
use crate::xslt::calls::{Arguments, TailCall};
use crate::xslt::compile::{Compiler, Element};
use crate::xslt::rules::Among;

/// The `xsl:with-param` children of an instruction.
#[derive(Default)]
struct WithParams {
    plain: Vec<(Name, Value)>,
    tunnel: Vec<(Name, Value)>,
}

impl WithParams {
    fn compile(compiler: &mut Compiler, parts: &[Element]) -> Result<Self> {
        let mut all = Self::default();
        for part in parts.iter().filter(|part| part.is("with-param")) {
            part.check("name! select as tunnel")?;
            let name = part.name()?;
            if all.plain.iter().chain(&all.tunnel).any(|(earlier, _)| *earlier == name) {
                return Err(part.error("XTSE0670", format_args!("the parameter ${name} is passed twice")));
            }
            if part.flag("tunnel", false)? { &mut all.tunnel } else { &mut all.plain }
                .push((name, compiler.value(part)?));
        }
        Ok(all)
    }

    #[inline(never)]
    fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Arguments> {
        let mut arguments =
            Arguments { plain: Vec::with_capacity(self.plain.len()), tunnel: run.current.tunnel.clone() };
        for (name, value) in &self.plain {
            arguments.plain.push((name.clone(), value.evaluate(run, focus)?));
        }
        for (name, value) in &self.tunnel {
            let (value, tunnel) =
                (value.evaluate(run, focus)?, Rc::make_mut(arguments.tunnel.get_or_insert_default()));
            tunnel.retain(|(earlier, _)| earlier != name);
            tunnel.push((name.clone(), value));
        }
        Ok(arguments)
    }
}

pub fn apply_templates(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (select, parts) = (compiler.optional(element, "select")?, element.parts(&["sort", "with-param"])?);
    let keys: Vec<Element> = parts.iter().filter(|part| part.is("sort")).cloned().collect();
    let (sort, parameters) = (Sort::compile(compiler, &keys)?, WithParams::compile(compiler, &parts)?);
    let mode = element.token("mode").unwrap_or("#default".into());
    let (mode, place) =
        ((mode != "#current").then(|| compiler.mode(&mode, element)).transpose()?, element.node.clone());
    if select.is_none() {
        compiler.note_use_of_focus();
    }
    instruction(move |run, focus, out| {
        let items = match &select {
            Some(select) => select.evaluate(run, focus)?,
            None => focus.node().map_err(|error| error.at(&place))?.children().collect(),
        };
        let (items, arguments) = (sort.sorted(items, run, focus)?, parameters.evaluate(run, focus)?);
        run.apply_templates(&items, mode.unwrap_or(run.current.mode), &arguments, out)
    })
}

pub fn call_template(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let (name, parameters) =
        (element.name()?, WithParams::compile(compiler, &element.parts(&["with-param"])?)?);
    let Some((template, callee)) = compiler.names.templates.get(&name).cloned() else {
        fail!("XTSE0650", "there is no template named {name}")
    };
    let mut declared = Vec::new();
    for parameter in
        callee.leading("param")?.0.iter().filter(|own| !own.flag("tunnel", false).unwrap_or(false))
    {
        let own = parameter.name()?;
        if parameter.flag("required", false)? && parameters.plain.iter().all(|(passed, _)| *passed != own) {
            fail!("XTSE0690", "the template {name} needs the parameter ${own}");
        }
        declared.push(own);
    }
    if let Some((stray, _)) = parameters
        .plain
        .iter()
        .find(|(passed, _)| !declared.contains(passed) && !element.site().is_compatible)
    {
        fail!("XTSE0680", "the template {name} has no parameter ${stray}");
    }
    compiler.frame.callees.extend((compiler.frame.focus_depth == 0).then_some(template));
    instruction(move |run, focus, out| {
        let arguments = parameters.evaluate(run, focus)?;
        if position == Position::EndOfTemplate {
            run.tail_call = Some(TailCall::Template(template, arguments));
            return Ok(());
        }
        run.call_template(template, &arguments, focus, out)
    })
}

/// `xsl:apply-imports` and `xsl:next-match`.
pub fn apply_another(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let parameters = WithParams::compile(compiler, &element.parts(&["with-param", "fallback"])?)?;
    let among = if element.is("next-match") { Among::Later } else { Among::Imported };
    let misplaced =
        element.error("XTDE0560", format_args!("{} needs a current template rule", element.title()));
    compiler.frame.passes_on = true;
    instruction(move |run, focus, out| {
        run.current.rule.ok_or_else(|| misplaced.clone())?;
        let arguments = parameters.evaluate(run, focus)?;
        run.apply_rule(among, &arguments, focus, out)
    })
}
