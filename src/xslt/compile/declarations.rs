//! The top-level elements. First all their names are listed, and then each is compiled.

use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use super::modules::{self, Declaration};
use super::{Child, Compiler, Element};
use crate::xpath::{self, Decimal, Error, Expr, NameTest, Node, Result, SequenceType, Text, fail, words};
use crate::xslt::calls::{Function, Parameter, Template};
use crate::xslt::functions::Key;
use crate::xslt::instructions::{Position, Value};
use crate::xslt::pattern::{Pattern, name_priority};
use crate::xslt::rules::{Mode, OnNoMatch, Rule};
use crate::xslt::serialize::{self, CharacterMap};
use crate::xslt::{Extensions, Framed, Global, Host, Stylesheet};

type Compile = fn(&mut Assembler, &Declaration) -> Result<()>;

/// Each declaration, with its attributes as [`Element::check`] takes them.
pub const DECLARATIONS: &[(&str, &str, Compile)] = &[
    ("template", "match name priority mode as visibility", Assembler::template),
    (
        "function",
        "name! as override override-extension-function visibility new-each-time cache? streamability",
        Assembler::function,
    ),
    ("variable", "name! select as visibility", Assembler::global),
    ("param", "name! select as required tunnel", Assembler::global),
    ("attribute-set", "name! use-attribute-sets visibility streamable", Assembler::attribute_set),
    ("key", "name! match! use composite? collation?", Assembler::key),
    (
        "mode",
        "name on-no-match on-multiple-match warning-on-no-match warning-on-multiple-match typed visibility streamable use-accumulators?",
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
    ("namespace-alias", "stylesheet-prefix! result-prefix!", |_, _| Ok(())),
];

pub const OUT_OF_SCOPE: &[&str] =
    &["import-schema", "accumulator", "use-package", "expose", "global-context-item"];

#[derive(Default)]
pub struct Assembler {
    compiler: Compiler,
    stylesheet: Stylesheet,
    /// The variables and functions that no other overrides.
    in_force: Vec<Node>,
    /// The result type of each function.
    results: Vec<Option<SequenceType>>,
    /// Each rule with its modes. `None` stands for all.
    rules: Vec<(Rule, Option<Vec<usize>>)>,
    built_in_rules: Vec<(usize, OnNoMatch)>,
    spaces: Vec<(u32, NameTest, bool)>,
}

pub fn stylesheet(principal: &Node, extensions: Extensions, host: &mut dyn Host) -> Result<Stylesheet> {
    let declarations = modules::declarations(principal, extensions, host)?;
    let mut assembler = Assembler::default();
    (assembler.compiler.extensions, assembler.stylesheet.extensions) = (extensions, extensions);
    assembler.compiler.names.modes.push(None);
    assembler.list_names(&declarations)?;
    for declaration in &declarations {
        assembler.declaration(declaration).map_err(|error| error.at(&declaration.element.node))?;
    }
    if let Some(root) = Element::root(principal.clone(), extensions)? {
        assembler.stylesheet.outputs.entry(None).or_default().is_compatible = root.site().is_compatible;
        assembler.stylesheet.initial_mode = assembler.compiler.mode("#default", &root)?;
    }
    Ok(assembler.finish())
}

/// Of the declarations that share a key, those of the highest precedence, in their order. Two of
/// those are an error with this code.
fn winners<'a, K: Hash + Eq + Clone>(
    declarations: impl Iterator<Item = &'a Declaration>,
    code: &str,
    key_of: impl Fn(&Element) -> Result<K>,
) -> Result<Vec<(K, &'a Element)>> {
    let (mut precedences, mut winners) = (HashMap::new(), Vec::new());
    for Declaration { element, precedence, .. } in declarations.collect::<Vec<_>>().into_iter().rev() {
        let key = key_of(element)?;
        match precedences.get(&key) {
            None => winners.push((key.clone(), element)),
            Some(highest) if highest == precedence => {
                return Err(element.error(code, format_args!("{} is declared twice", element.name()?)));
            }
            Some(_) => continue,
        }
        precedences.insert(key, *precedence);
    }
    winners.reverse();
    Ok(winners)
}

impl Assembler {
    fn list_names(&mut self, declarations: &[Declaration]) -> Result<()> {
        let all = |kinds: &'static [&str]| {
            declarations.iter().filter(move |own| kinds.iter().any(|kind| own.element.is(kind)))
        };
        let names = &mut self.compiler.names;
        for (name, element) in winners(all(&["variable", "param"]), "XTSE0630", Element::name)? {
            names.globals.insert(name, names.globals.len());
            self.in_force.push(element.node.clone());
        }
        for (key, element) in
            winners(all(&["function"]), "XTSE0770", |own| Ok((own.name()?, own.leading("param")?.0.len())))?
        {
            names.functions.insert(key, self.results.len());
            self.results.push(element.declared_type()?);
            self.in_force.push(element.node.clone());
        }
        self.in_force.sort_by_key(Node::rank);
        let templates =
            || declarations.iter().filter(|own| own.element.is("template") || !own.element.is_xslt());
        let is_named = |own: &&Declaration| own.element.is_xslt() && own.element.attribute("name").is_some();
        winners(templates().filter(is_named), "XTSE0660", Element::name)?;
        for (number, Declaration { element, .. }) in templates().enumerate().filter(|(_, own)| is_named(own))
        {
            names.templates.insert(element.name()?, (number, element.clone()));
            self.stylesheet.named_templates.insert(element.name()?, number);
        }
        for Declaration { element, .. } in all(&["attribute-set"]) {
            let unused = names.attribute_sets.len();
            names.attribute_sets.entry(element.name()?).or_insert(unused);
        }
        self.stylesheet.attribute_sets.resize_with(names.attribute_sets.len(), Vec::new);
        for Declaration { element, .. } in all(&["namespace-alias"]) {
            let binding = |attribute: &str| match element.token(attribute).unwrap_or_default() {
                prefix if prefix == "#default" => {
                    Ok((Text::new(), element.site().namespaces.default_uri().into()))
                }
                prefix => element.site().namespaces.declared(&prefix).map(|uri| (prefix.clone(), uri.into())),
            };
            let at = |error: Error| error.recoded("XTSE0812").at(&element.node);
            names
                .aliases
                .insert(binding("stylesheet-prefix").map_err(at)?.1, binding("result-prefix").map_err(at)?);
        }
        Ok(())
    }

    fn is_in_force(&self, element: &Element) -> bool {
        self.in_force.binary_search_by_key(&element.node.rank(), Node::rank).is_ok()
    }

    fn declaration(&mut self, declaration: &Declaration) -> Result<()> {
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

    fn finish(mut self) -> Stylesheet {
        for (number, name) in self.compiler.names.modes.into_iter().enumerate() {
            let mut mode = Mode::named(name);
            let rules = self
                .rules
                .iter()
                .filter(|(_, modes)| modes.as_ref().is_none_or(|modes| modes.contains(&number)));
            mode.set_rules(rules.map(|(rule, _)| rule.clone()).collect());
            mode.on_no_match = self
                .built_in_rules
                .iter()
                .rfind(|(own, _)| *own == number)
                .map(|own| own.1)
                .unwrap_or_default();
            self.stylesheet.modes.push(mode);
        }
        self.spaces.sort_by(|a, b| a.0.cmp(&b.0).then(name_priority(&a.1).total_cmp(&name_priority(&b.1))));
        self.stylesheet.spaces =
            self.spaces.into_iter().rev().map(|(_, test, strips)| (test, strips)).collect();
        self.stylesheet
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
                .map(|text| Decimal::parse(&text).map(|own| own.to_f64()).ok_or(text));
            let priority = priority
                .transpose()
                .map_err(|text| Error::new("XTSE0530", format_args!("the priority {text} is no number")))?;
            let list = element.token("mode").unwrap_or("#default".into());
            let modes = (list != "#all")
                .then(|| words(&list).map(|mode| self.compiler.mode(mode, element)).collect())
                .transpose()?;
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

    /// They are for the template that is added next.
    fn add_rules(
        &mut self,
        own: &Declaration,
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
                precedence: own.precedence,
                imports: own.imports.clone(),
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
        let (uses_focus, callees) =
            (self.compiler.frame.uses_focus, std::mem::take(&mut self.compiler.frame.callees));
        self.stylesheet.templates.push(Template {
            parameters,
            body,
            result,
            element: element.node.clone(),
            uses_focus,
            callees,
        });
        Ok(())
    }

    fn function(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let (name, result, (declared, body)) =
            (element.name()?, element.declared_type()?, element.leading("param")?);
        if name.uri().is_empty() {
            fail!("XTSE0740", "the name of a function needs a prefix");
        } else if let Some(own) = declared
            .iter()
            .find(|own| own.attribute("select").is_some() || own.node.elements().next().is_some())
        {
            return Err(own.error("XTSE0760", "the parameter of a function cannot have a default"));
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
            let binding = self.compiler.framed(|compiler| compiler.parameter(element))?;
            let uses_focus = self.compiler.frame.uses_focus || !self.compiler.frame.callees.is_empty();
            self.stylesheet.globals.push(Global { binding, is_parameter: element.is("param"), uses_focus });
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
        let key = self.compiler.framed(|compiler| {
            Ok((compiler.pattern(element, "match")?, compiler.selection(element, "use")?))
        })?;
        self.stylesheet
            .keys
            .push((element.name()?, Key { definition: key, is_compatible: element.site().is_compatible }));
        Ok(())
    }

    fn mode(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let mode = self.compiler.mode(&element.token("name").unwrap_or("#unnamed".into()), element)?;
        if element.token("on-multiple-match").is_some_and(|own| own == "fail") {
            return Err(Error::unsupported("on-multiple-match=\"fail\""));
        }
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
        self.built_in_rules.push((mode, rule));
        Ok(())
    }

    fn output(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let serialization = self.stylesheet.outputs.entry(element.optional_name()?).or_default();
        let is_parameter = |own: &Node| {
            own.local_name() != "name"
                && words(serialize::OUTPUT_ATTRIBUTES).any(|known| known == own.local_name())
        };
        for attribute in element.node.attributes() {
            match attribute.uri() {
                "" if is_parameter(&attribute) => {
                    serialization.set(attribute.local_name(), &attribute.value(), &element.site().namespaces)
                }
                serialize::SAXON => {
                    Err(Error::unsupported(format_args!("Saxon's own parameter {}", attribute.local_name())))
                }
                _ => Ok(()),
            }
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

    fn decimal_format(&mut self, Declaration { element, .. }: &Declaration) -> Result<()> {
        let format = self.stylesheet.decimal_formats.entry(element.optional_name()?).or_default();
        element
            .node
            .attributes()
            .try_for_each(|own| format.set(own.local_name(), &own.value()).map_err(|error| error.at(&own)))
    }

    fn space(&mut self, Declaration { element, precedence, .. }: &Declaration) -> Result<()> {
        for token in words(&element.required("elements")?.value()) {
            match xpath::parse(token, element.site(), &mut self.compiler)? {
                Expr::Step(step) => {
                    self.spaces.push((*precedence, step.test.name, element.is("strip-space")))
                }
                _ => fail!("XTSE0020", "{token} is no name of an element"),
            }
        }
        Ok(())
    }
}

impl Compiler {
    /// Declares the parameters of a template or function, and gives each with its slot.
    fn parameters(&mut self, elements: &[Element]) -> Result<Vec<(usize, Parameter)>> {
        let mut parameters: Vec<(usize, Parameter)> = Vec::new();
        for element in elements {
            element.check("name! select as required tunnel")?;
            let parameter = self.parameter(element)?;
            if parameters.iter().any(|(_, earlier)| earlier.name == parameter.name) {
                return Err(
                    element.error("XTSE0580", format_args!("there are two parameters ${}", parameter.name))
                );
            }
            parameters.push((self.declare(parameter.name.clone()), parameter));
        }
        Ok(parameters)
    }

    fn parameter(&mut self, element: &Element) -> Result<Parameter> {
        let (wanted, default) = (element.declared_type()?, self.value(element)?);
        let needs_value = element.is("param")
            && matches!(default, Value::Missing)
            && wanted.as_ref().is_some_and(|own| !own.accepts(&[]));
        Ok(Parameter {
            name: element.name()?,
            is_required: element.flag("required", false)? || needs_value,
            is_tunnel: element.flag("tunnel", false)?,
            element: element.node.clone(),
            wanted,
            default,
        })
    }
}
