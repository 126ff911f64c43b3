//! Starts a transformation, and keeps its global variables and its results.

use foldhash::HashMap;

use super::calls::{Arguments, TailCall};
use super::functions;
use super::serialize::Serialization;
use super::sink::Sink;
use super::{Current, GlobalValue, Host, Invocation, NAMESPACE, Output, Run, Stylesheet};
use crate::xpath::{
    Call, Environment, Error, Expr, Focus, Item, Kind, Memo, Name, Result, Sequence, Stack, fail, limits,
};

impl<'a> Run<'a> {
    pub(super) fn new(
        stylesheet: &'a Stylesheet,
        invocation: &'a Invocation,
        host: &'a mut dyn Host,
    ) -> Self {
        Self {
            stylesheet,
            invocation,
            host,
            stack: Stack::default(),
            current: Current::default(),
            tail_call: None,
            globals: vec![GlobalValue::Unread; stylesheet.globals.len()],
            documents: HashMap::default(),
            indexes: HashMap::default(),
            counts: HashMap::default(),
            ids: HashMap::default(),
            accumulations: Default::default(),
            memo: Memo::default(),
            selections: HashMap::default(),
            outputs: Vec::new(),
        }
    }

    /// The value of a global variable or parameter. Without one of that name, it is empty.
    pub fn variable(&mut self, name: &Name) -> Result<Sequence> {
        self.stylesheet.global_named(name).map_or(Ok(Sequence::Empty), |index| self.global(index))
    }

    pub fn message(&mut self, text: &str) {
        self.host.message(text);
    }

    pub(super) fn transform(mut self) -> Result<Vec<Output>> {
        let (stylesheet, invocation) = (self.stylesheet, self.invocation);
        let serialization = self.serialization(None, true)?;
        // A parameter that is wrong is an error even if nothing reads it.
        for (index, global) in stylesheet.globals.iter().enumerate() {
            if global.is_parameter && (global.binding.inner.is_required || self.supplied(index).is_some()) {
                self.global(index)?;
            }
        }
        let source = invocation.source.clone().map(Item::Node);
        let admitted = stylesheet.context_item.admit(source.as_ref().map_or(Focus::ABSENT, Focus::on));
        admitted.map_err(|error| if source.is_none() { error.recoded("XTDE3086") } else { error })?;
        let result = serialization.result_of(&invocation.output_uri, |out| self.start(out))?;
        // Beside other result documents, an empty one is not written.
        let is_empty = |item: &Item| {
            item.as_node()
                .is_some_and(|node| node.kind() == Kind::Document && node.children().next().is_none())
        };
        if !result.iter().all(is_empty) || self.outputs.is_empty() {
            self.add_output(None, &result, &serialization)?;
        }
        Ok(self.outputs)
    }

    fn start(&mut self, out: &mut Sink) -> Result<()> {
        let (stylesheet, Invocation { source, template, mode, .. }) = (self.stylesheet, self.invocation);
        let source = source.clone().map(Item::Node);
        let Some(mode) = stylesheet.mode_named(mode.as_ref()) else {
            fail!("XTDE0045", "the stylesheet has no mode {}", mode.as_ref().map_or("", Name::local))
        };
        self.current.mode = mode;
        if let Some(source) = source.as_ref().and_then(Item::as_node).filter(|_| template.is_none()) {
            self.accumulations.restrict(source, &stylesheet.modes[mode].accumulators);
        }
        if let (None, Some(source)) = (template, &source) {
            return self.apply_templates(std::slice::from_ref(source), mode, &Arguments::default(), out);
        }
        let name = template.clone().unwrap_or_else(|| Name::new("xsl", NAMESPACE, "initial-template"));
        let Some(&template) = stylesheet.named_templates.get(&name) else {
            fail!("XTDE0040", "the stylesheet has no template named {name}")
        };
        let focus = source.as_ref().map_or(Focus::ABSENT, Focus::on);
        self.call_template(template, &Arguments::default(), focus, out)
    }

    /// The `xsl:output` of a name. For the principal result, the caller's parameters win over the unnamed one.
    pub(super) fn serialization(&self, format: Option<Name>, is_principal: bool) -> Result<Serialization> {
        match format {
            None if is_principal => self.stylesheet.serialization().with(&self.invocation.serialization),
            None => Ok(self.stylesheet.serialization()),
            Some(name) => match self.stylesheet.outputs.get(&Some(name.clone())) {
                Some(named) => Ok(named.clone()),
                None => fail!("XTDE1460", "there is no xsl:output named {name}"),
            },
        }
    }

    pub(super) fn add_output(
        &mut self,
        uri: Option<String>,
        result: &Sequence,
        serialization: &Serialization,
    ) -> Result<()> {
        let uri = uri.filter(|uri| *uri != self.invocation.output_uri);
        if self.outputs.iter().any(|output| output.uri == uri) {
            fail!(
                "XTDE1490",
                "two result documents go to {}",
                uri.as_deref().unwrap_or("the principal output")
            );
        }
        self.outputs.push(match self.invocation.keeps_items {
            true => Output { uri, bytes: Vec::new(), items: result.clone() },
            false => Output {
                uri,
                bytes: serialization.write(result, &self.stylesheet.character_maps)?,
                items: Sequence::Empty,
            },
        });
        Ok(())
    }

    fn supplied(&self, global: usize) -> Option<Sequence> {
        let global = Some(&self.stylesheet.globals[global]).filter(|global| global.is_parameter)?;
        let mut parameters = self.invocation.parameters.iter().rev();
        parameters.find(|(name, _)| *name == global.binding.inner.name).map(|(_, value)| value.clone())
    }

    /// Runs work in a new frame.
    #[inline]
    pub(super) fn in_frame<T>(
        &mut self,
        slots: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.stack.enter(0, slots);
        let result = limits::nested(|| work(self));
        self.stack.leave(outer, 0);
        result
    }

    /// Runs work with one part of [`Current`] changed.
    #[inline]
    pub(super) fn with<V, T>(
        &mut self,
        part: fn(&mut Current) -> &mut V,
        value: V,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(part(&mut self.current), value);
        let result = work(self);
        *part(&mut self.current) = outer;
        result
    }

    #[inline(never)]
    fn evaluate_global(&mut self, index: usize) -> Result<Sequence> {
        let binding = &self.stylesheet.globals[index].binding;
        let source = self.invocation.source.clone().map(Item::Node);
        let source = source.filter(|_| !self.stylesheet.context_item.is_absent);
        if matches!(
            std::mem::replace(&mut self.globals[index], GlobalValue::Evaluating),
            GlobalValue::Evaluating
        ) {
            let cause = format_args!("the variable ${} depends on itself", binding.inner.name);
            return Err(Error::new("XTDE0640", cause).at(&binding.inner.element));
        }
        let supplied = match self.supplied(index) {
            None if self.stylesheet.globals[index].is_parameter => {
                self.host.parameter(&binding.inner.name)?
            }
            supplied => supplied,
        };
        let focus = source.as_ref().map_or(Focus::ABSENT, Focus::on);
        let value = self.with(
            |current| current,
            Current::default(),
            |run| run.in_frame(binding.slots, |run| binding.inner.value(supplied, run, focus)),
        );
        self.globals[index] = value.clone().map_or(GlobalValue::Unread, GlobalValue::Known);
        value
    }
}

impl Environment for Run<'_> {
    #[inline]
    fn stack(&mut self) -> &mut Stack {
        &mut self.stack
    }

    fn memo(&mut self) -> Option<&mut Memo> {
        Some(&mut self.memo)
    }

    fn evaluate(&mut self, expr: &Expr, focus: Focus<'_>) -> Result<Sequence> {
        expr.evaluate(self, focus)
    }

    #[inline]
    fn global(&mut self, variable: usize) -> Result<Sequence> {
        if let GlobalValue::Known(value) = &self.globals[variable] {
            Ok(value.clone())
        } else {
            self.evaluate_global(variable)
        }
    }

    #[inline]
    fn call_user(&mut self, function: usize, is_tail: bool) -> Result<Sequence> {
        if is_tail {
            self.tail_call = Some(TailCall::Function(function));
            return Ok(Sequence::Empty);
        }
        self.call_function(function)
    }

    fn call_hosted(&mut self, function: usize, call: &Call<'_>) -> Result<Sequence> {
        functions::FUNCTIONS[function].1(self, call)
    }
}
