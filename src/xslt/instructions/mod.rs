//! The instructions. Each is one function, which takes its element and returns the closure that runs it.
//!
//! To add an instruction, write that function and give it a line in [`INSTRUCTIONS`].

mod catch;
mod emptiness;
mod evaluate;
mod flow;
mod groups;
mod iterate;
mod literal;
mod maps;
mod merge;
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
use crate::xpath::{Focus, Result, fail};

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
    ("iterate", "select!", iterate::iterate),
    ("next-iteration", "", iterate::next_iteration),
    ("break", "select", iterate::break_out),
    ("try", "select rollback-output", catch::attempt),
    ("fork", "", flow::fork),
    ("source-document", "href! streamable use-accumulators validation type?", flow::source_document),
    (
        "evaluate",
        "xpath! as base-uri with-params context-item namespace-context schema-aware",
        evaluate::evaluate,
    ),
    ("merge", "", merge::merge),
    ("map", "", maps::map),
    ("map-entry", "key! select", maps::entry),
    ("where-populated", "", emptiness::where_populated),
    ("on-empty", "select", flow::sequence),
    ("on-non-empty", "select", flow::sequence),
    ("assert", "test! select error-code", outputs::message),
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
    ("copy-of", "select! copy-namespaces validation type? copy-accumulators", nodes::copy_of),
    ("perform-sort", "select", sort::perform_sort),
    (
        "for-each-group",
        "select! group-by group-adjacent group-starting-with group-ending-with composite collation",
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
        let outer = self.frame.locals.len();
        // Each instruction, with the index of the variable that it declares.
        let mut all = Vec::new();
        let conditions: Vec<_> = children.iter().map(emptiness::condition_of).collect();
        let is_conditional = conditions.iter().any(Option::is_some);
        let position = if is_conditional { Position::Inner } else { position };
        // An `xsl:fallback` does nothing, so what comes before it may be the last.
        let is_fallback = |child: &Child| matches!(child, Child::Element(child) if child.is("fallback"));
        let last = children.iter().rposition(|child| !is_fallback(child));
        for (index, child) in children.into_iter().enumerate() {
            let declared = self.frame.locals.len();
            let instruction = match child {
                Child::Text(text, place) => nodes::literal_text(self, &text, &place, parent, false),
                Child::Element(element) => self
                    .instruction(&element, if Some(index) == last { position } else { Position::Inner })
                    .map_err(|error| error.at(&element.node)),
            };
            let instruction = self.or_stand_in(instruction, |_| in_turn(Vec::new()));
            all.push((instruction?, (self.frame.locals.len() > declared).then_some(declared)));
        }
        if is_conditional {
            self.frame.locals.truncate(outer);
            return emptiness::conditional(
                all.into_iter().map(|(instruction, _)| instruction).zip(conditions).collect(),
            );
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
        } else if element.is_xslt() && !element.inherited.is_forwards_compatible {
            let code = match element.node.local_name() {
                "include" => "XTSE0170",
                "import" => "XTSE0190",
                _ => "XTSE0010",
            };
            fail!(code, "{} cannot stand here", element.title())
        } else if element.is_xslt()
            || element.inherited.extension_uris.iter().any(|uri| uri == element.node.uri())
        {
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

/// An instruction whose errors are reported at its element, unless they have a better place.
fn placed(
    element: &Element,
    work: impl Fn(&mut Run<'_>, Focus<'_>, &mut Sink) -> Result<()> + 'static,
) -> Result<Instruction> {
    let place = element.node.clone();
    instruction(move |run, focus, out| work(run, focus, out).map_err(|error| error.at(&place)))
}
