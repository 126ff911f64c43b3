//! The instructions that call templates.

use std::rc::Rc;

use super::sort::Sort;
use super::{Instruction, Position, Value, instruction};
use crate::xpath::{Expr, Expression, Focus, Name, Result, fail};
use crate::xslt::Run;
use crate::xslt::calls::{Arguments, TailCall};
use crate::xslt::compile::{Compiler, Element};
use crate::xslt::rules::Among;

/// The `xsl:with-param` children of an instruction.
#[derive(Default)]
struct WithParams {
    plain: Vec<(Name, Value)>,
    tunnel: Vec<(Name, Value)>,
    deferred: Option<Rc<[(Name, Expression)]>>,
}

/// Whether an expression calls a function of the stylesheet with only constants and global variables.
fn is_independent_call(expr: &Expr) -> bool {
    let is_independent = |argument: &Expr| {
        matches!(argument, Expr::Constant(_) | Expr::Global(_)) || is_independent_call(argument)
    };
    match expr {
        Expr::UserCall { arguments, .. } => arguments.iter().all(is_independent),
        Expr::Unary(_, operand) => is_independent_call(operand),
        _ => false,
    }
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

    /// Saxon makes such calls only when the template reads their values, and the order of messages shows it.
    fn defer_independent_calls(&mut self, declared: &[(Name, Element)]) -> Result<()> {
        let can_wait = |(_, value): &mut (Name, Value)| matches!(value, Value::Select(select) if is_independent_call(select.expr()));
        let mut deferred = Vec::new();
        for (name, value) in self.plain.extract_if(.., can_wait) {
            if let (Value::Select(select), Some((_, parameter))) =
                (value, declared.iter().find(|(known, _)| *known == name))
                && let Some((expr, place)) = Rc::into_inner(select.0)
            {
                let expr = match parameter.declared_type()? {
                    Some(wanted) => expr.converted(wanted, "XTTE0590"),
                    None => expr,
                };
                deferred.push((name, Expression(Rc::new((expr, place)))));
            }
        }
        self.deferred = (!deferred.is_empty()).then(|| deferred.into());
        Ok(())
    }

    #[inline(never)]
    fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Arguments> {
        let mut arguments = Arguments {
            plain: Vec::with_capacity(self.plain.len()),
            tunnel: run.current.tunnel.clone(),
            deferred: self.deferred.clone(),
        };
        for (name, value) in &self.plain {
            arguments.plain.push((name.clone(), value.evaluate(run, focus)?));
        }
        for (name, value) in &self.tunnel {
            let value = value.evaluate(run, focus)?;
            let tunnel = Rc::make_mut(arguments.tunnel.get_or_insert_default());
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
    let mode = (mode != "#current").then(|| compiler.mode(&mode, element)).transpose()?;
    let place = element.node.clone();
    if select.is_none() {
        compiler.note_use_of_focus();
    }
    instruction(move |run, focus, out| {
        let items = match &select {
            Some(select) => select.evaluate(run, focus)?,
            None => focus
                .node()
                .map_err(|error| {
                    if focus.item.is_some() { error.recoded("XTTE0510") } else { error }.at(&place)
                })?
                .children()
                .collect(),
        };
        let (items, arguments) = (sort.sorted(items, run, focus)?, parameters.evaluate(run, focus)?);
        run.apply_templates(&items, mode.unwrap_or(run.current.mode), &arguments, out)
    })
}

pub fn call_template(compiler: &mut Compiler, element: &Element, position: Position) -> Result<Instruction> {
    let name = element.name()?;
    let mut parameters = WithParams::compile(compiler, &element.parts(&["with-param"])?)?;
    let Some((template, callee)) = compiler.names.templates.get(&name).cloned() else {
        fail!("XTSE0650", "there is no template named {name}")
    };
    let mut declared = Vec::new();
    let (callee_parameters, _) = callee.leading("param")?;
    for parameter in
        callee_parameters.iter().filter(|parameter| !parameter.flag("tunnel", false).unwrap_or(false))
    {
        let wanted = parameter.name()?;
        if parameter.flag("required", false)? && parameters.plain.iter().all(|(passed, _)| *passed != wanted)
        {
            fail!("XTSE0690", "the template {name} needs the parameter ${wanted}");
        }
        declared.push((wanted, parameter.clone()));
    }
    if let Some((stray, _)) = parameters.plain.iter().find(|(passed, _)| {
        declared.iter().all(|(known, _)| known != passed) && !element.site().is_compatible
    }) {
        fail!("XTSE0680", "the template {name} has no parameter ${stray}");
    }
    parameters.defer_independent_calls(&declared)?;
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
