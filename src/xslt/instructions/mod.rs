//! The instructions. Each is one function, which takes its element and returns the closure that runs it.
//!
//! To add an instruction, write that function and give it a line in [`INSTRUCTIONS`].

mod flow;
mod groups;
mod literal;
mod nodes;
mod number;
mod outputs;
mod sort;
mod templates;
mod variables;

use super::Run;
use super::code::{Instruction, Position, Value};
use super::compile::{Child, Compiler, Element};
use super::serialize::RESULT_DOCUMENT_ATTRIBUTES;
use super::sink::Sink;
use crate::xpath::{Error, Focus, Result, fail};

type Compile = fn(&mut Compiler, &Element, Position) -> Result<Instruction>;

/// Each instruction, with its attributes as [`Element::check`] takes them.
pub const INSTRUCTIONS: &[(&str, &str, Compile)] = &[
    ("variable", "name! select as", variables::variable),
    ("if", "test!", flow::conditional),
    ("choose", "", flow::choose),
    ("for-each", "select!", flow::for_each),
    ("sequence", "select", flow::sequence),
    ("analyze-string", "select! regex! flags", flow::analyze_string),
    ("fallback", "", |_, _, _| Ok(in_turn(Vec::new()))),
    ("apply-templates", "select mode", templates::apply_templates),
    ("call-template", "name!", templates::call_template),
    ("apply-imports", "", templates::apply_another),
    ("next-match", "", templates::apply_another),
    ("text", "disable-output-escaping", nodes::text),
    ("value-of", "select separator disable-output-escaping", nodes::value_of),
    ("element", "name! namespace inherit-namespaces use-attribute-sets validation type?", nodes::element),
    ("attribute", "name! namespace select separator validation type?", nodes::attribute),
    ("comment", "select", nodes::comment),
    ("processing-instruction", "name! select", nodes::processing_instruction),
    ("namespace", "name! select", nodes::namespace),
    ("document", "validation type?", nodes::document),
    ("copy", "select copy-namespaces inherit-namespaces use-attribute-sets validation type?", nodes::copy),
    ("copy-of", "select! copy-namespaces validation type? copy-accumulators?", nodes::copy_of),
    ("perform-sort", "select", sort::perform_sort),
    (
        "for-each-group",
        "select! group-by group-adjacent group-starting-with group-ending-with composite? collation?",
        groups::for_each_group,
    ),
    (
        "number",
        "value select level count from format lang letter-value ordinal start-at grouping-separator grouping-size",
        number::number,
    ),
    ("message", "select terminate error-code", outputs::message),
    ("result-document", RESULT_DOCUMENT_ATTRIBUTES, outputs::result_document),
];

/// The other instructions of XSLT 3.0.
pub const OUT_OF_SCOPE: &[&str] = &[
    "iterate",
    "next-iteration",
    "break",
    "try",
    "evaluate",
    "merge",
    "fork",
    "map",
    "map-entry",
    "source-document",
    "assert",
    "where-populated",
    "on-empty",
    "on-non-empty",
    "context-item",
];

/// Lets a closure's types be inferred.
fn instruction(
    run: impl Fn(&mut Run<'_>, Focus<'_>, &mut Sink) -> Result<()> + 'static,
) -> Result<Instruction> {
    Ok(Box::new(run))
}

fn in_turn(mut all: Vec<Instruction>) -> Instruction {
    match all.len() {
        1 => all.remove(0),
        _ => Box::new(move |run, focus, out| all.iter().try_for_each(|each| each(run, focus, out))),
    }
}

impl Compiler {
    /// All that an element holds.
    fn content(&mut self, element: &Element, position: Position) -> Result<Instruction> {
        self.body(element, element.children()?, position)
    }

    /// Some children of an element, as one instruction. The variables among them end with it.
    pub fn body(
        &mut self,
        parent: &Element,
        children: Vec<Child>,
        position: Position,
    ) -> Result<Instruction> {
        let (outer, count, mut all) = (self.frame.locals.len(), children.len(), Vec::new());
        for (number, child) in (1..).zip(children) {
            let declared = self.frame.locals.len();
            let instruction = match child {
                Child::Text(text, place) => nodes::literal_text(self, &text, &place, parent, false),
                Child::Element(element) => self
                    .instruction(&element, if number == count { position } else { Position::Inner })
                    .map_err(|error| error.at(&element.node)),
            };
            all.push((instruction?, (self.frame.locals.len() > declared).then_some(declared)));
        }
        // A variable that nothing reads is never evaluated.
        all.retain(|(_, variable)| variable.is_none_or(|variable| self.frame.locals[variable].is_read));
        self.frame.locals.truncate(outer);
        Ok(in_turn(all.into_iter().map(|(instruction, _)| instruction).collect()))
    }

    fn instruction(&mut self, element: &Element, position: Position) -> Result<Instruction> {
        if let Some((_, attributes, compile)) = INSTRUCTIONS.iter().find(|(name, ..)| element.is(name)) {
            element.check(attributes)?;
            compile(self, element, position)
        } else if OUT_OF_SCOPE.iter().any(|name| element.is(name)) {
            Err(Error::unsupported(element.title()))
        } else if element.is_xslt() && !element.inherited.is_forwards_compatible {
            fail!("XTSE0010", "{} cannot stand here", element.title())
        } else if element.is_xslt() || element.inherited.foreign.iter().any(|uri| uri == element.node.uri()) {
            self.fallback(element)
        } else {
            literal::element(self, element)
        }
    }

    /// An instruction that nobody knows is replaced by its `xsl:fallback` children.
    fn fallback(&mut self, element: &Element) -> Result<Instruction> {
        let mut all = Vec::new();
        for child in element.children()? {
            if let Child::Element(fallback) = child
                && fallback.is("fallback")
            {
                all.push(self.content(&fallback, Position::Inner)?);
            }
        }
        let error = element.error(
            "XTDE1450",
            format_args!("the instruction {} is unknown, and has no xsl:fallback", element.title()),
        );
        if all.is_empty() { instruction(move |_, _, _| Err(error.clone())) } else { Ok(in_turn(all)) }
    }
}
