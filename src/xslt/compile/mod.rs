//! From the elements of a stylesheet to a [`Stylesheet`]. This file resolves the names in expressions.

mod assembler;
mod declarations;
mod dynamic;
mod element;
mod modules;
mod parameters;
mod template;

use std::rc::Rc;

use foldhash::HashMap;

pub use assembler::stylesheet;
pub use declarations::DECLARATIONS;
pub use dynamic::evaluate;
pub use element::{Child, Element, STANDARD_ATTRIBUTES, flag_of, parse_flag};
pub use modules::root_of;
pub use template::TextTemplate;

use super::code::Applicable;
use super::pattern::Pattern;
use super::serialize::SAXON;
use super::{Extensions, Framed, Signatures, functions};
use crate::xpath::functions::find_among;
use crate::xpath::{
    self, Binary, Callee, Error, Expr, Expression, FunctionType, Name, Node, Result, Scope, Sequence,
    SequenceType, Signature, Site, Text, Uses, uris,
};

#[derive(Default)]
pub struct Compiler {
    pub names: Names,
    pub frame: Frame,
    /// The global variables that are read, once for each place that does.
    pub global_reads: Vec<usize>,
    /// The places that are out of scope. Compiling goes on past them, so that one run names them all.
    pub refusals: Vec<Error>,
    pub is_confined: bool,
    /// Variables whose values are known, as the static ones are in `use-when`.
    constants: Vec<(Name, Sequence)>,
    extensions: Extensions,
    site: Rc<Site>,
    /// The slot of `current()`, if the expression at hand has called it.
    current_slot: Option<usize>,
}

/// The declarations that are in force, each with its number in the stylesheet.
#[derive(Default)]
pub struct Names {
    pub globals: HashMap<Name, usize>,
    pub templates: HashMap<Name, (usize, Element)>,
    pub(super) functions: Rc<Signatures>,
    pub attribute_sets: HashMap<Name, usize>,
    pub modes: Vec<Option<Name>>,
    pub accumulators: Vec<Name>,
    /// For a namespace in the stylesheet, the prefix and namespace that take its place in the result.
    pub aliases: HashMap<Text, (Text, Text)>,
}

/// What is known about the template, function or variable at hand.
#[derive(Default)]
pub struct Frame {
    pub slots: usize,
    /// The local variables that are in scope, innermost last.
    pub locals: Vec<Local>,
    /// How many instructions around have a focus of their own.
    pub focus_depth: usize,
    pub uses_focus: bool,
    /// The templates that it calls with the focus that it got.
    pub callees: Vec<usize>,
    /// Whether it has `xsl:apply-imports` or `xsl:next-match`.
    pub passes_on: bool,
    /// How often it has read a local variable.
    pub local_reads: usize,
    /// How often it has called `current-group()`, `regex-group()` or their like.
    pub state_reads: usize,
    /// In a function: for each function by its number, whether a call of it may be a tail call.
    pub tail_callees: Vec<bool>,
    /// Of the innermost `xsl:iterate`.
    pub iteration: Iteration,
}

#[derive(Clone, Default)]
pub struct Iteration {
    pub parameters: Vec<IterationParameter>,
    /// The slot that `xsl:break` sets.
    pub break_slot: usize,
}

#[derive(Clone)]
pub struct IterationParameter {
    pub name: Name,
    pub slot: usize,
    pub wanted: Option<SequenceType>,
}

pub struct Local {
    pub name: Name,
    pub slot: usize,
    pub is_read: bool,
}

impl Compiler {
    /// Compiles something that has a frame of its own.
    pub fn framed<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<Framed<T>> {
        self.frame = Frame::default();
        let inner = compile(self)?;
        Ok(Framed { inner, slots: self.frame.slots })
    }

    /// Compiles something that runs with another focus than what is around it.
    pub fn refocused<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.frame.focus_depth += 1;
        let result = compile(self);
        self.frame.focus_depth -= 1;
        result
    }

    pub const fn note_use_of_focus(&mut self) {
        self.frame.uses_focus |= self.frame.focus_depth == 0;
    }

    /// Brings a local variable into scope.
    pub fn declare(&mut self, name: Name) -> usize {
        let slot = self.new_slot();
        self.frame.locals.push(Local { name, slot, is_read: false });
        slot
    }

    /// The number of a mode. `#default` and `#unnamed` are names too.
    pub fn mode(&mut self, token: &str, element: &Element) -> Result<usize> {
        let name = match token {
            "#default" => element.inherited.default_mode.clone(),
            "#unnamed" => None,
            _ => Some(element.resolve(token)?),
        };
        let modes = &mut self.names.modes;
        Ok(modes.iter().position(|known| *known == name).unwrap_or_else(|| {
            modes.push(name);
            modes.len() - 1
        }))
    }

    /// What an element's `use-accumulators` says, if it has one.
    pub fn applicable(&self, element: &Element) -> Result<Option<Applicable>> {
        let Some(list) = element.token("use-accumulators") else { return Ok(None) };
        if list == "#all" {
            return Ok(Some(Applicable::All));
        }
        let mut names = Vec::new();
        for token in xpath::words(&list) {
            let name = element
                .resolve(token)
                .ok()
                .filter(|name| self.names.accumulators.contains(name) && !names.contains(name));
            names.push(name.ok_or_else(|| {
                element.error("XTSE3300", format_args!("{token} is no further accumulator"))
            })?);
        }
        Ok(Some(Applicable::Listed(names)))
    }

    /// Notes a refusal, and goes on with a `stand_in`.
    pub fn or_stand_in<T>(&mut self, compiled: Result<T>, stand_in: impl FnOnce(Error) -> T) -> Result<T> {
        match compiled {
            Err(error) if error.is_refusal() => {
                self.refusals.push(error.clone());
                Ok(stand_in(error))
            }
            other => other,
        }
    }

    /// Runs one of XPath's parsers, and gives `current()` its value.
    fn parsed<T>(
        &mut self,
        site: &Rc<Site>,
        parse: impl FnOnce(&mut Self) -> Result<(Expr, T)>,
    ) -> Result<(Expr, T)> {
        self.site = site.clone();
        let (mut expr, more) = parse(self)?;
        if let Some(slot) = self.current_slot.take() {
            expr = Expr::binary(Binary::Let(slot as u32), Expr::ContextItem, expr);
        }
        if expr.uses() != Uses::default() {
            self.note_use_of_focus();
        }
        Ok((expr, more))
    }

    /// The expression in an attribute.
    pub fn expr(&mut self, attribute: &Node, site: &Rc<Site>) -> Result<Expr> {
        let parsed = self.parsed(site, |scope| Ok((xpath::parse(&attribute.value(), site, scope)?, ())));
        self.or_stand_in(parsed.map(|(expr, ())| expr).map_err(|error| error.at(attribute)), Expr::Failure)
    }

    pub fn required(&mut self, element: &Element, name: &str) -> Result<Expression> {
        let attribute = element.required(name)?;
        Ok(Expression::new(self.expr(&attribute, element.site())?, Some(attribute)))
    }

    /// The same for an instruction that takes its items one at a time.
    pub fn required_in_parts(&mut self, element: &Element, name: &str) -> Result<Expression> {
        let attribute = element.required(name)?;
        Ok(Expression::new(self.expr(&attribute, element.site())?.taken_in_parts(), Some(attribute)))
    }

    pub fn optional(&mut self, element: &Element, name: &str) -> Result<Option<Expression>> {
        element.attribute(name).map(|_| self.required(element, name)).transpose()
    }

    /// The alternatives of the pattern in an attribute.
    pub fn pattern(&mut self, element: &Element, name: &str) -> Result<Vec<Pattern>> {
        let (attribute, mut alternatives) = (element.required(name)?, Vec::new());
        let forbidden = [
            ("current-group(", "XTSE1060"),
            ("current-grouping-key(", "XTSE1070"),
            ("current-merge-group(", "XTSE3470"),
            ("current-merge-key(", "XTSE3500"),
        ];
        if let Some((call, code)) = forbidden.iter().find(|(call, _)| attribute.value().contains(call)) {
            return Err(Error::new(code, format_args!("a pattern cannot use {call})")).at(&attribute));
        }
        let earlier_reads = self.frame.local_reads + self.frame.state_reads;
        self.site = element.site().clone();
        xpath::parse(&attribute.value(), element.site(), self)
            .and_then(|expr| Pattern::alternatives(expr, &mut alternatives))
            .map_err(|error| {
                if error.code() == Some("XPST0003") { error.recoded("XTSE0340") } else { error }
                    .at(&attribute)
            })?;
        let slot = self.current_slot.take();
        let is_stable = slot.is_none() && self.frame.local_reads + self.frame.state_reads == earlier_reads;
        alternatives
            .iter_mut()
            .for_each(|pattern| (pattern.current_slot, pattern.is_stable) = (slot, is_stable));
        Ok(alternatives)
    }
}

impl Scope for Compiler {
    fn new_slot(&mut self) -> usize {
        self.frame.slots += 1;
        self.frame.slots - 1
    }

    fn variable(&mut self, name: &Name) -> Option<Expr> {
        let Some(local) = self.frame.locals.iter_mut().rev().find(|local| local.name == *name) else {
            if let Some((_, value)) = self.constants.iter().rfind(|(known, _)| known == name) {
                return Some(Expr::Constant(value.clone()));
            }
            let global = *self.names.globals.get(name)?;
            self.global_reads.push(global);
            return Some(Expr::Global(global));
        };
        local.is_read = true;
        self.frame.local_reads += 1;
        Some(Expr::Local(local.slot))
    }

    fn user_function(&mut self, name: &Name, arity: usize) -> Option<usize> {
        self.names.functions.numbers.get(&(name.clone(), arity)).copied()
    }

    fn user_signature(&self, function: usize) -> Option<Rc<FunctionType>> {
        self.names.functions.types.get(function).cloned()
    }

    fn function(&mut self, name: &Name) -> Option<(Rc<Signature>, Callee)> {
        self.frame.state_reads += usize::from(functions::reads_state(name));
        functions::find(name).or_else(|| find_among(self.extensions, name))
    }

    fn unknown_function(&mut self, name: &Name, arity: usize) -> Result<Expr> {
        if name.is(uris::FUNCTIONS, "current") && arity == 0 {
            let slot = self.current_slot.unwrap_or_else(|| self.new_slot());
            return Ok(Expr::Local(*self.current_slot.insert(slot)));
        }
        let error = xpath::no_such_function(name, arity);
        // In XSLT 1.0, an extension function that is missing is an error only if it is called.
        if self.site.is_compatible && name.uri() != uris::FUNCTIONS {
            Ok(Expr::Failure(error.recoded("XTDE1425")))
        } else {
            Err(if name.uri() == SAXON { error.into_refusal() } else { error })
        }
    }
}
