//! Calling templates and functions.
//!
//! A call that ends its template or function is not made there. It is left in [`Run::tail_call`], and
//! whoever called that one makes it, in a loop. So such recursion needs no stack.

use std::rc::Rc;

use super::code::{Instruction, Value};
use super::sink::Sink;
use super::{Framed, Run};
use crate::xpath::{
    Error, Expression, Focus, Item, Name, Node, Result, Sequence, SequenceType, fail, limits,
};

/// Tail calls in a row.
const LONGEST_CHAIN: usize = 50_000_000;
/// A tail call whose arguments have grown counts once more for this many of their bytes. Copying them
/// takes time, so that an endless chain of those would otherwise run for days.
const BYTES_PER_EXTRA_CALL: usize = 2048;
/// What an item counts for in a sequence that grows in place. It is not copied, but it may be searched.
const BYTES_PER_KEPT_ITEM: usize = 2;

pub struct Template {
    /// Each with its slot.
    pub parameters: Vec<(usize, Parameter)>,
    pub body: Framed<Instruction>,
    pub result: Option<SequenceType>,
    pub element: Node,
    pub context_item: ContextItem,
    /// Whether it reads the focus that it is called with, and the templates that it passes that on to.
    pub uses_focus: bool,
    pub callees: Vec<usize>,
    /// Whether it has `xsl:apply-imports` or `xsl:next-match`.
    pub passes_on: bool,
}

/// What `xsl:context-item` says.
#[derive(Default)]
pub struct ContextItem {
    pub wanted: Option<SequenceType>,
    pub is_required: bool,
    pub is_absent: bool,
}

impl ContextItem {
    /// The focus that is left of the one that is given.
    #[inline]
    pub fn admit<'f>(&self, focus: Focus<'f>) -> Result<Focus<'f>> {
        match (focus.item, &self.wanted) {
            _ if self.is_absent => Ok(Focus::ABSENT),
            (None, _) if self.is_required => fail!("XTTE3090", "a context item is required here"),
            (Some(item), Some(wanted)) if !wanted.item.accepts(item) => {
                fail!("XTTE0590", "the context item must be {}, not {}", wanted.text, item.describe())
            }
            _ => Ok(focus),
        }
    }
}

pub struct Function {
    pub name: Name,
    /// The parameters have the first slots.
    pub parameters: Vec<Parameter>,
    pub body: Framed<Instruction>,
    pub result: Option<SequenceType>,
    pub element: Node,
}

/// A parameter, or a global variable, which is one that nobody can supply.
pub struct Parameter {
    pub name: Name,
    pub wanted: Option<SequenceType>,
    pub default: Value,
    pub is_required: bool,
    pub is_tunnel: bool,
    pub element: Node,
}

pub type Bindings = Vec<(Name, Sequence)>;
pub type Tunnel = Option<Rc<Bindings>>;

#[derive(Default)]
pub struct Arguments {
    pub plain: Bindings,
    pub tunnel: Tunnel,
    /// Plain ones that are evaluated when they are first read. They need no frame and no focus.
    pub deferred: Option<Rc<[(Name, Expression)]>>,
}

pub enum TailCall {
    Template(usize, Arguments),
    /// Its arguments are on the stack.
    Function(usize),
}

impl Parameter {
    #[inline]
    pub fn value(&self, supplied: Option<Sequence>, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Sequence> {
        match (supplied, &self.wanted) {
            (Some(value), None) => Ok(value),
            (Some(value), Some(wanted)) => {
                wanted.convert(value).map_err(|error| self.blamed(error.recoded("XTTE0590")))
            }
            (None, _) if self.is_required => {
                Err(self.blamed(Error::new("XTDE0700", "it is required, but has no value")))
            }
            (None, _) => self.default.evaluate(run, focus),
        }
    }

    #[cold]
    fn blamed(&self, error: Error) -> Error {
        error.about(format_args!("the parameter ${}", self.name)).at(&self.element)
    }
}

/// Counts the tail calls that follow one call.
#[derive(Default)]
struct Chain {
    length: usize,
    last_size: usize,
}

impl Chain {
    #[inline]
    fn extend<'a>(&mut self, arguments: impl Iterator<Item = &'a Sequence>, place: &Node) -> Result<()> {
        let bytes = |value: &Sequence| match value {
            Sequence::Lazy(_) => value.len() * BYTES_PER_KEPT_ITEM,
            _ => {
                value.len() * size_of::<Item>()
                    + value.first().and_then(Item::as_text).map_or(0, |text| text.len())
            }
        };
        let size: usize = arguments.map(bytes).sum();
        let has_grown = size > std::mem::replace(&mut self.last_size, size);
        self.length += 1 + if has_grown { size / BYTES_PER_EXTRA_CALL } else { 0 };
        if self.length > LONGEST_CHAIN {
            let cause = format_args!(
                "tail calls pass the limit of {LONGEST_CHAIN} in a row, where one whose arguments have grown counts as several; the recursion may be endless"
            );
            return Err(Error::plain(cause).at(place));
        }
        Ok(())
    }
}

fn converted(result: &SequenceType, value: Sequence, code: &str, place: &Node) -> Result<Sequence> {
    result.convert(value).map_err(|error| error.recoded(code).about("the result").at(place))
}

impl Run<'_> {
    pub(super) fn call_template(
        &mut self,
        template: usize,
        arguments: &Arguments,
        mut focus: Focus<'_>,
        out: &mut Sink,
    ) -> Result<()> {
        let (templates, mut chain) = (&self.stylesheet.templates, Chain::default());
        let mut running = &templates[template];
        self.enter_template(running, arguments, focus, out)?;
        while let Some(TailCall::Template(next, arguments)) = self.tail_call.take() {
            if running.context_item.is_absent {
                focus = Focus::ABSENT;
            }
            running = &templates[next];
            chain.extend(arguments.plain.iter().map(|(_, value)| value), &running.element)?;
            self.enter_template(running, &arguments, focus, out)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn enter_template(
        &mut self,
        template: &Template,
        arguments: &Arguments,
        focus: Focus<'_>,
        out: &mut Sink,
    ) -> Result<()> {
        let work = |run: &mut Self| {
            let focus = template.context_item.admit(focus)?;
            for (slot, parameter) in &template.parameters {
                let mut deferred = arguments.deferred.as_deref().unwrap_or_default().iter();
                if let Some((_, expression)) = deferred.find(|(name, _)| *name == parameter.name) {
                    run.stack.defer(*slot, expression, Focus::ABSENT);
                    continue;
                }
                let given =
                    if parameter.is_tunnel { arguments.tunnel.as_deref() } else { Some(&arguments.plain) };
                let supplied = given.and_then(|given| given.iter().find(|(name, _)| *name == parameter.name));
                let value = parameter.value(supplied.map(|(_, value)| value.clone()), run, focus)?;
                run.stack.set(*slot, value);
            }
            let Some(result) = &template.result else { return (template.body.inner)(run, focus, out) };
            let value = Sink::items_of(|items| (template.body.inner)(run, focus, items))?;
            out.append(converted(result, value, "XTTE0505", &template.element)?)
        };
        self.with(
            |current| &mut current.tunnel,
            arguments.tunnel.clone(),
            |run| run.in_frame(template.body.slots, work),
        )
        .map_err(|error| error.at(&template.element))
    }

    /// The arguments are on the stack.
    #[inline(never)]
    pub(super) fn call_function(&mut self, first: usize) -> Result<Sequence> {
        let (functions, current) = (&self.stylesheet.functions, &mut self.current);
        // A function sees nothing that the instructions around its call have set.
        let outer = (
            std::mem::take(&mut current.mode),
            current.rule.take(),
            current.tunnel.take(),
            current.is_temporary,
        );
        let (captures, group) = (std::mem::take(&mut current.captures), current.group.take());
        let merge = current.merge.take();
        current.is_temporary = true;
        let value = Sink::items_of(|out| {
            let (mut next, mut chain) = (self.enter_function(&functions[first], out)?, Chain::default());
            while let Some(function) = next {
                chain.extend(self.stack.latest(function.parameters.len()), &function.element)?;
                next = self.enter_function(function, out)?;
            }
            Ok(())
        });
        (self.current.mode, self.current.rule, self.current.tunnel, self.current.is_temporary) = outer;
        (self.current.captures, self.current.group, self.current.merge) = (captures, group, merge);
        let Function { result, element, .. } = &functions[first];
        if let Some(result) = result { converted(result, value?, "XTTE0780", element) } else { value }
    }
}

impl<'a> Run<'a> {
    /// Returns the function that is to be called next.
    #[inline]
    fn enter_function(&mut self, function: &Function, out: &mut Sink) -> Result<Option<&'a Function>> {
        let outer = self.stack.enter(function.parameters.len(), function.body.slots);
        for (slot, parameter) in function.parameters.iter().enumerate() {
            if let (Some(wanted), Some(value)) = (&parameter.wanted, self.stack.get(slot))
                && !wanted.accepts(value)
            {
                let value = wanted.convert(value.clone()).map_err(|error| parameter.blamed(error))?;
                self.stack.set(slot, value);
            }
        }
        limits::nested(|| (function.body.inner)(self, Focus::ABSENT, out))
            .map_err(|error| error.at(&function.element))?;
        let next = match self.tail_call.take() {
            Some(TailCall::Function(next)) => Some(&self.stylesheet.functions[next]),
            _ => None,
        };
        self.stack.leave(outer, next.map_or(0, |next| next.parameters.len()));
        Ok(next)
    }
}
