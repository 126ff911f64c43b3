//! Puts a stylesheet together: first the names of all declarations are listed, and then each is compiled.

use std::collections::HashMap;
use std::hash::Hash;

use super::modules::{self, Declaration};
use super::{Compiler, Element};
use crate::xpath::{Error, NameTest, Node, Result, SequenceType, Text};
use crate::xslt::pattern::name_priority;
use crate::xslt::rules::{Mode, OnNoMatch, Rule};
use crate::xslt::{Extensions, Host, Stylesheet};

#[derive(Default)]
pub struct Assembler {
    pub(super) compiler: Compiler,
    pub(super) stylesheet: Stylesheet,
    /// The variables and functions that no other overrides.
    in_force: Vec<Node>,
    /// The result type of each function.
    pub(super) results: Vec<Option<SequenceType>>,
    /// Each rule with its modes. `None` stands for all.
    pub(super) rules: Vec<(Rule, Option<Vec<usize>>)>,
    pub(super) built_in_rules: Vec<(usize, OnNoMatch)>,
    pub(super) spaces: Vec<(u32, NameTest, bool)>,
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
            declarations
                .iter()
                .filter(move |declaration| kinds.iter().any(|kind| declaration.element.is(kind)))
        };
        let names = &mut self.compiler.names;
        for (name, element) in winners(all(&["variable", "param"]), "XTSE0630", Element::name)? {
            names.globals.insert(name, names.globals.len());
            self.in_force.push(element.node.clone());
        }
        for (key, element) in winners(all(&["function"]), "XTSE0770", |declaration| {
            Ok((declaration.name()?, declaration.leading("param")?.0.len()))
        })? {
            names.functions.insert(key, self.results.len());
            self.results.push(element.declared_type()?);
            self.in_force.push(element.node.clone());
        }
        self.in_force.sort_by_key(Node::rank);
        let templates = || {
            declarations
                .iter()
                .filter(|declaration| declaration.element.is("template") || !declaration.element.is_xslt())
        };
        let is_named = |declaration: &&Declaration| {
            declaration.element.is_xslt() && declaration.element.attribute("name").is_some()
        };
        winners(templates().filter(is_named), "XTSE0660", Element::name)?;
        for (number, Declaration { element, .. }) in
            templates().enumerate().filter(|(_, declaration)| is_named(declaration))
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

    pub(super) fn is_in_force(&self, element: &Element) -> bool {
        self.in_force.binary_search_by_key(&element.node.rank(), Node::rank).is_ok()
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
                .rfind(|(found, _)| *found == number)
                .map(|found| found.1)
                .unwrap_or_default();
            self.stylesheet.modes.push(mode);
        }
        self.spaces.sort_by(|a, b| a.0.cmp(&b.0).then(name_priority(&a.1).total_cmp(&name_priority(&b.1))));
        self.stylesheet.spaces =
            self.spaces.into_iter().rev().map(|(_, test, strips)| (test, strips)).collect();
        self.stylesheet
    }
}
