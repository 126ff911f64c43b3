//! What each top-level element adds to the stylesheet.

use std::rc::Rc;

use super::assembler::{Assembler, SpaceRule};
use super::modules::Declaration;
use super::{Child, Element};
use crate::xpath::{self, Collation, Decimal, Error, Expr, Name, Result, SequenceType, fail, words};
use crate::xslt::calls::{Function, Template};
use crate::xslt::code::Position;
use crate::xslt::functions::{Accumulator, AccumulatorRule, Key, KeyDefinition, Matching};
use crate::xslt::pattern::Pattern;
use crate::xslt::rules::{OnNoMatch, Rule};
use crate::xslt::serialize::{self, CharacterMap};
use crate::xslt::{Framed, Global};

type Compile = fn(&mut Assembler, &Declaration) -> Result<()>;

/// Each declaration, with its attributes as [`Element::check`] takes them.
pub const DECLARATIONS: &[(&str, &str, Compile)] = &[
    ("template", "match name priority mode as visibility", Assembler::template),
    (
        "function",
        "name! as override override-extension-function visibility new-each-time cache streamability",
        Assembler::function,
    ),
    ("variable", "name! select as visibility static", Assembler::global),
    ("param", "name! select as required tunnel static", Assembler::global),
    ("accumulator", "name! initial-value! as streamable", Assembler::accumulator),
    ("global-context-item", "as use", |assembler, declaration| {
        declaration.element.context_item().map(|declared| assembler.stylesheet.context_item = declared)
    }),
    ("attribute-set", "name! use-attribute-sets visibility streamable", Assembler::attribute_set),
    ("key", "name! match! use composite collation", Assembler::key),
    (
        "mode",
        "name on-no-match on-multiple-match warning-on-no-match warning-on-multiple-match typed visibility streamable use-accumulators",
        Assembler::mode,
    ),
    ("output", serialize::OUTPUT_ATTRIBUTES, Assembler::output),
    ("character-map", "name! use-character-maps", Assembler::character_map),
    (
        "decimal-format",
        "name decimal-separator grouping-separator infinity minus-sign exponent-separator NaN percent per-mille zero-digit digit pattern-separator",
        Assembler::decimal_format,
    ),
    ("strip-space", "elements!", Assembler::space),
    ("preserve-space", "elements!", Assembler::space),
    ("namespace-alias", "stylesheet-prefix! result-prefix!", |_, declaration| {
        declaration.element.check_empty()
    }),
];

pub const OUT_OF_SCOPE: &[&str] = &["import-schema", "use-package", "expose"];

impl Assembler {
    pub(super) fn declaration(&mut self, declaration: &Declaration) -> Result<()> {
        let element = &declaration.element;
        match DECLARATIONS.iter().find(|(name, ..)| element.is(name)) {
            Some((_, attributes, compile)) => {
                element.check(attributes).and_then(|()| compile(self, declaration))
            }
            None if !element.is_xslt() => self.simplified(declaration),
            None if OUT_OF_SCOPE.iter().any(|name| element.is(name)) => {
                Err(Error::unsupported(element.title()))
            }
            None if element.inherited.is_forwards_compatible => Ok(()),
            None => fail!("XTSE0010", "{} is no declaration", element.title()),
        }
    }

    /// A literal result element as a whole stylesheet is the template for `/`.
    fn simplified(&mut self, declaration: &Declaration) -> Result<()> {
        let mut root = Vec::new();
        Pattern::alternatives(Expr::Root, &mut root)?;
        self.add_rules(declaration, Framed { inner: root, slots: 0 }, None, Some(vec![0]));
        self.add_template(
            &declaration.element,
            Vec::new(),
            vec![Child::Element(declaration.element.clone())],
            None,
        )
    }

    fn template(&mut self, declaration: &Declaration) -> Result<()> {
        let element = &declaration.element;
        if element.attribute("match").is_some() {
            let priority = element
                .token("priority")
                .map(|text| Decimal::parse(&text).map(|number| number.to_f64()).ok_or(text));
            let priority = priority
                .transpose()
                .map_err(|text| Error::new("XTSE0530", format_args!("the priority {text} is no number")))?;
            let modes = self.modes_of(element)?;
            let patterns = self.compiler.framed(|compiler| compiler.pattern(element, "match"))?;
            self.add_rules(declaration, patterns, priority, modes);
        } else if element.attribute("name").is_none()
            || element.attribute("mode").or(element.attribute("priority")).is_some()
        {
            fail!("XTSE0500", "a template needs a match, or else a name and neither mode nor priority");
        }
        let (parameters, body) = element.leading("param")?;
        self.add_template(element, parameters, body, element.declared_type()?)
    }

    /// The modes that a template's rules are in. `None` stands for all.
    fn modes_of(&mut self, template: &Element) -> Result<Option<Vec<usize>>> {
        let list = template.token("mode").unwrap_or("#default".into());
        if list == "#all" {
            return Ok(None);
        }
        let tokens: Vec<&str> = words(&list).collect();
        let is_repeated = |(index, token): (usize, &&str)| tokens[..index].contains(token);
        if tokens.is_empty() || tokens.contains(&"#all") || tokens.iter().enumerate().any(is_repeated) {
            fail!("XTSE0550", "\"{list}\" is no list of different modes");
        }
        tokens.iter().map(|mode| self.compiler.mode(mode, template)).collect::<Result<_>>().map(Some)
    }

    /// The rules are for the template that is added next.
    fn add_rules(
        &mut self,
        declaration: &Declaration,
        patterns: Framed<Vec<Pattern>>,
        priority: Option<f64>,
        modes: Option<Vec<usize>>,
    ) {
        for pattern in patterns.inner {
            let rule = Rule {
                priority: priority.unwrap_or_else(|| pattern.default_priority()),
                has_stated_priority: priority.is_some(),
                pattern: Rc::new(Framed { inner: pattern, slots: patterns.slots }),
                template: self.stylesheet.templates.len(),
                precedence: declaration.precedence,
                imports: declaration.imports.clone(),
            };
            self.rules.push((rule, modes.clone()));
        }
    }

    fn add_template(
        &mut self,
        element: &Element,
        declared: Vec<Element>,
        body: Vec<Child>,
        result: Option<SequenceType>,
    ) -> Result<()> {
        let mut parameters = Vec::new();
        let body = self.compiler.framed(|compiler| {
            parameters = compiler.parameters(&declared)?;
            compiler.body(
                element,
                body,
                if result.is_none() { Position::EndOfTemplate } else { Position::Inner },
            )
        })?;
        let uses_focus = self.compiler.frame.uses_focus;
        let callees = std::mem::take(&mut self.compiler.frame.callees);
        self.stylesheet.templates.push(Template {
            parameters,
            body,
            result,
            element: element.node.clone(),
            context_item: element
                .context_item_child()?
                .map(|child| child.check("as use").and_then(|()| child.context_item()))
                .transpose()?
                .unwrap_or_default(),
            uses_focus,
            callees,
            passes_on: self.compiler.frame.passes_on,
        });
        Ok(())
    }

    fn function(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let (name, result) = (element.name()?, element.declared_type()?);
        let (declared, body) = element.leading("param")?;
        if name.uri().is_empty() {
            fail!("XTSE0740", "the name of a function needs a prefix");
        } else if let Some(parameter) = declared.iter().find(|parameter| {
            parameter.attribute("select").is_some()
                || parameter.children().is_ok_and(|content| !content.is_empty())
        }) {
            return Err(parameter.error("XTSE0760", "the parameter of a function cannot have a default"));
        } else if declared.iter().any(|parameter| {
            parameter.flag("tunnel", false).unwrap_or(true)
                || !parameter.flag("required", true).unwrap_or(false)
        }) {
            fail!("XTSE0020", "the parameter of a function is required, and no tunnel parameter");
        } else if !self.is_in_force(element) {
            return Ok(());
        }
        let mut parameters = Vec::new();
        let body = self.compiler.framed(|compiler| {
            parameters =
                compiler.parameters(&declared)?.into_iter().map(|(_, parameter)| parameter).collect();
            // Only the first function of a chain of tail calls has its result converted.
            compiler.frame.tail_callees =
                self.results.iter().map(|other| other.is_none() || *other == result).collect();
            compiler.body(element, body, Position::EndOfFunction)
        })?;
        self.stylesheet.functions.push(Function {
            name,
            parameters,
            body,
            result,
            element: element.node.clone(),
        });
        Ok(())
    }

    fn global(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        if self.is_in_force(element) {
            let earlier_reads = self.compiler.global_reads.len();
            let binding = self.compiler.framed(|compiler| compiler.parameter(element))?;
            let reads = self.compiler.global_reads[earlier_reads..].to_vec();
            let uses_focus = self.compiler.frame.uses_focus || !self.compiler.frame.callees.is_empty();
            self.stylesheet.globals.push(Global {
                binding,
                is_parameter: element.is("param") && !element.flag("static", false)?,
                uses_focus,
                reads,
            });
        }
        Ok(())
    }

    fn attribute_set(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let attributes = element.parts(&["attribute"])?.into_iter().map(Child::Element).collect();
        let body = self
            .compiler
            .framed(|compiler| compiler.body_with_attribute_sets(element, Vec::new(), attributes))?;
        self.stylesheet.attribute_sets[self.compiler.names.attribute_sets[&element.name()?]].push(body);
        Ok(())
    }

    fn key(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        if element.attribute("use").is_some() != element.children()?.is_empty() {
            fail!("XTSE1205", "xsl:key needs either use or content");
        }
        let definition = self.compiler.framed(|compiler| {
            Ok(KeyDefinition {
                pattern: compiler.pattern(element, "match")?,
                value: compiler.selection(element, "use")?,
            })
        })?;
        let stated = element
            .token("collation")
            .map(|uri| Collation::named(&uri).map_err(|error| error.recoded("XTSE1210")));
        let name = element.name()?;
        let collation = stated.unwrap_or(Ok(element.site().collation))?;
        let is_composite = element.flag("composite", false)?;
        let matching = Matching { is_compatible: element.site().is_compatible, is_composite, collation };
        match self.stylesheet.keys.iter().find(|(known, _)| *known == name) {
            Some((_, key)) if key.matching.collation != collation => {
                fail!("XTSE1220", "the key {name} has two collations")
            }
            Some((_, key)) if key.matching.is_composite != is_composite => {
                fail!("XTSE1222", "the key {name} is composite and is not")
            }
            _ => self.stylesheet.keys.push((name, Key { definition, matching })),
        }
        Ok(())
    }

    fn accumulator(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let initial = self.compiler.framed(|compiler| compiler.required(element, "initial-value"))?;
        let mut rules = Vec::new();
        for rule in element.parts(&["accumulator-rule"])? {
            rule.check("match! phase select")?;
            let is_at_end = match rule.token("phase").as_deref() {
                None | Some("start") => false,
                Some("end") => true,
                Some(other) => fail!("XTSE0020", "the phase must be start or end, not {other}"),
            };
            rules.push(self.compiler.framed(|compiler| {
                let pattern = compiler.pattern(&rule, "match")?;
                let slot = compiler.declare(Name::plain("value"));
                Ok(AccumulatorRule { pattern, is_at_end, slot, value: compiler.selection(&rule, "select")? })
            })?);
        }
        let wanted = element.declared_type()?.unwrap_or(SequenceType::ANY);
        self.stylesheet.accumulators.insert(element.name()?, Accumulator { initial, rules, wanted });
        Ok(())
    }

    fn mode(&mut self, declaration @ Declaration { element, .. }: &Declaration) -> Result<()> {
        element.check_empty().and_then(|()| self.note_attributes(declaration, "XTSE0545"))?;
        let mode = self.compiler.mode(&element.token("name").unwrap_or("#unnamed".into()), element)?;
        self.forbids_ties.extend(element.token("on-multiple-match").map(|value| (mode, value == "fail")));
        self.accumulators.extend(self.compiler.applicable(element)?.map(|applicable| (mode, applicable)));
        let rule = match element.token("on-no-match").as_deref() {
            None => return Ok(()),
            Some("text-only-copy") => OnNoMatch::TextOnlyCopy,
            Some("shallow-copy") => OnNoMatch::ShallowCopy,
            Some("deep-copy") => OnNoMatch::DeepCopy,
            Some("shallow-skip") => OnNoMatch::ShallowSkip,
            Some("deep-skip") => OnNoMatch::DeepSkip,
            Some("fail") => OnNoMatch::Fail,
            Some(other) => fail!("XTSE0020", "on-no-match cannot be {other}"),
        };
        self.built_in_rules.insert(mode, rule);
        Ok(())
    }

    fn output(&mut self, declaration @ Declaration { element, .. }: &Declaration) -> Result<()> {
        element.check_empty().and_then(|()| self.note_attributes(declaration, "XTSE1560"))?;
        let serialization = self.stylesheet.outputs.entry(element.optional_name()?).or_default();
        if let Some(attribute) =
            element.node.attributes().find(|attribute| attribute.uri() == serialize::SAXON)
        {
            return Err(Error::unsupported(format_args!("Saxon's own parameter {}", attribute.local_name()))
                .at(&attribute));
        }
        for attribute in words(serialize::OUTPUT_ATTRIBUTES)
            .filter(|&name| name != "name")
            .filter_map(|name| element.attribute(name))
        {
            serialization
                .set(attribute.local_name(), &attribute.value(), &element.site().namespaces)
                .map_err(|error| error.at(&attribute))?;
        }
        Ok(())
    }

    fn character_map(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let used = words(&element.token("use-character-maps").unwrap_or_default())
            .map(|name| element.resolve(name))
            .collect::<Result<_>>()?;
        let mut map = CharacterMap { used, replacements: Vec::new() };
        for entry in element.parts(&["output-character"])? {
            entry.check("character! string!")?;
            let character = entry
                .required("character")?
                .value()
                .parse()
                .map_err(|_| entry.error("XTSE0020", "character must be one character"))?;
            map.replacements.push((character, entry.required("string")?.value().into()));
        }
        self.stylesheet.character_maps.insert(element.name()?, map);
        Ok(())
    }

    fn decimal_format(&mut self, declaration @ Declaration { element, .. }: &Declaration) -> Result<()> {
        element.check_empty().and_then(|()| self.note_attributes(declaration, "XTSE1290"))?;
        let format = self.stylesheet.decimal_formats.entry(element.optional_name()?).or_default();
        element.attributes().try_for_each(|attribute| {
            format.set(attribute.local_name(), &attribute.value()).map_err(|error| error.at(&attribute))
        })
    }

    fn space(&mut self, Declaration { element, precedence, .. }: &Declaration) -> Result<()> {
        element.check_empty()?;
        for token in words(&element.required("elements")?.value()) {
            let undeclared = |error: Error| {
                if error.code() == Some("XPST0081") { error.recoded("XTSE0280") } else { error }
            };
            let Expr::Step(step) =
                xpath::parse(token, element.site(), &mut self.compiler).map_err(undeclared)?
            else {
                fail!("XTSE0020", "{token} is no name of an element")
            };
            let rule = SpaceRule {
                precedence: *precedence,
                test: step.test.name,
                strips: element.is("strip-space"),
            };
            if self.spaces.contains(&SpaceRule { test: rule.test.clone(), strips: !rule.strips, ..rule }) {
                fail!("XTSE0270", "the white space in {token} is both stripped and preserved");
            }
            self.spaces.push(rule);
        }
        Ok(())
    }
}
