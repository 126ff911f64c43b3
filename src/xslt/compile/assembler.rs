//! Puts a stylesheet together: first the names of all declarations are listed, and then each is compiled.

use std::hash::Hash;
use std::rc::Rc;

use foldhash::HashMap;

use super::element::Statics;
use super::modules::{self, Declaration};
use super::{Compiler, Element};
use crate::xpath::{Error, FunctionType, Name, NameTest, Node, Result, SequenceType, Text, fail, words};
use crate::xslt::code::Applicable;
use crate::xslt::pattern::name_priority;
use crate::xslt::rules::{Mode, OnNoMatch, Rule};
use crate::xslt::{Extensions, Host, Serialization, Stylesheet};

/// These attributes may differ between two declarations: they are its name, or lists that add up.
const NEVER_IN_CONFLICT: [&str; 5] =
    ["name", "cdata-section-elements", "use-character-maps", "suppress-indentation", "use-accumulators"];

/// An attribute of `xsl:output` or its like, at the highest precedence that has stated it so far.
struct Stated {
    precedence: u32,
    value: Text,
    /// The error if it has two values at that precedence. A higher one may yet settle it.
    conflict: Option<Error>,
}

/// One name in an `xsl:strip-space` or `xsl:preserve-space`.
#[derive(PartialEq)]
pub struct SpaceRule {
    pub precedence: u32,
    pub test: NameTest,
    pub strips: bool,
}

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
    /// What `xsl:mode` says, by the number of the mode.
    pub(super) built_in_rules: HashMap<usize, OnNoMatch>,
    pub(super) forbids_ties: HashMap<usize, bool>,
    pub(super) accumulators: HashMap<usize, Applicable>,
    /// By the kind of declaration, its name and the attribute.
    stated: HashMap<(Text, Option<Name>, Text), Stated>,
    pub(super) spaces: Vec<SpaceRule>,
}

pub fn stylesheet(principal: &Node, extensions: Extensions, host: &mut dyn Host) -> Result<Stylesheet> {
    let statics = Rc::new(Statics { extensions, ..Statics::default() });
    let declarations = modules::declarations(principal, &statics, host)?;
    let mut assembler = Assembler::default();
    (assembler.compiler.extensions, assembler.stylesheet.extensions) = (extensions, extensions);
    assembler.compiler.names.modes.push(None);
    assembler.compiler.is_confined = host.is_confined();
    assembler.list_names(&declarations)?;
    for declaration in &declarations {
        let compiled = assembler
            .declaration(declaration)
            .and_then(|()| assembler.read_parameter_document(&declaration.element, host));
        match compiled.map_err(|error| error.at(&declaration.element.node)) {
            Err(error) if error.is_refusal() => assembler.compiler.refusals.push(error),
            // After a refusal, an error may only follow from that.
            Err(error) if assembler.compiler.refusals.is_empty() => return Err(error),
            _ => {}
        }
    }
    if let Some(last) = assembler.compiler.refusals.pop() {
        assembler.compiler.refusals.iter().for_each(|refusal| host.refusal(refusal));
        return Err(last);
    }
    assembler.stated.values().find_map(|stated| stated.conflict.clone()).map_or(Ok(()), Err)?;
    assembler.stylesheet.check_formats()?;
    if let Some(root) = Element::root(principal.clone(), &statics)? {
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
    let (mut precedences, mut winners) = (HashMap::default(), Vec::new());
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

/// Fails if a set uses itself. Those that use no other are taken away, until none or only a circle is left.
fn check_attribute_sets<'a>(sets: impl Iterator<Item = &'a Declaration>) -> Result<()> {
    let mut uses = Vec::new();
    for Declaration { element, .. } in sets {
        for used in words(&element.token("use-attribute-sets").unwrap_or_default()) {
            uses.push((
                element.name()?,
                element.resolve(used).map_err(|error| error.recoded("XTSE0710"))?,
                element,
            ));
        }
    }
    while let Some((user, _, element)) = uses.first().cloned() {
        let users: foldhash::HashSet<Name> = uses.iter().map(|(user, ..)| user.clone()).collect();
        let count = uses.len();
        uses.retain(|(_, used, _)| users.contains(used));
        if uses.len() == count {
            return Err(element
                .error("XTSE0720", format_args!("the attribute set {user} leads to one that uses itself")));
        }
    }
    Ok(())
}

/// For each namespace that is an alias, the prefix and the namespace that it stands for.
fn aliases<'a>(
    declarations: impl DoubleEndedIterator<Item = &'a Declaration>,
) -> Result<HashMap<Text, (Text, Text)>> {
    let (mut aliases, mut precedences) = (HashMap::default(), HashMap::default());
    for Declaration { element, precedence, .. } in declarations.rev() {
        element.check("stylesheet-prefix! result-prefix!")?;
        let (_, alias) = binding_in(element, "stylesheet-prefix")?;
        let (prefix, target) = binding_in(element, "result-prefix")?;
        let has_highest_precedence = *precedences.entry(alias.clone()).or_insert(precedence) == precedence;
        let (_, chosen) = aliases.entry(alias).or_insert((prefix, target.clone()));
        if *chosen != target && has_highest_precedence {
            return Err(element.error("XTSE0810", "one namespace is an alias for two"));
        }
    }
    Ok(aliases)
}

/// The prefix that an attribute names, and its namespace.
fn binding_in(element: &Element, attribute: &str) -> Result<(Text, Text)> {
    let namespaces = &element.site().namespaces;
    let prefix = element.token(attribute).unwrap_or_default();
    if prefix == "#default" {
        return Ok((Text::new(), namespaces.default_uri().into()));
    }
    let uri = namespaces.declared(&prefix).map_err(|error| error.recoded("XTSE0812").at(&element.node))?;
    Ok((prefix, uri.into()))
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
        let name_and_arity = |function: &Element| Ok((function.name()?, function.leading("param")?.0.len()));
        for (key, element) in winners(all(&["function"]), "XTSE0770", name_and_arity)? {
            let declared = |element: &Element| Ok(element.declared_type()?.unwrap_or(SequenceType::ANY));
            let parameters = element.leading("param")?.0.iter().map(declared).collect::<Result<_>>()?;
            let functions = Rc::make_mut(&mut names.functions);
            functions.types.push(FunctionType { parameters, result: declared(element)? }.into());
            functions.numbers.insert(key, self.results.len());
            self.results.push(element.declared_type()?);
            self.in_force.push(element.node.clone());
        }
        let accumulators = winners(all(&["accumulator"]), "XTSE3350", Element::name)?;
        names.accumulators = accumulators.into_iter().map(|(name, _)| name).collect();
        winners(all(&["character-map"]), "XTSE1580", Element::name)?;
        check_attribute_sets(all(&["attribute-set"]))?;
        self.stylesheet.signatures = names.functions.clone();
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
        names.aliases = aliases(all(&["namespace-alias"]))?;
        Ok(())
    }

    /// Declarations of one name add up. Where two of the highest precedence disagree, that is an error with this code.
    pub(super) fn note_attributes(
        &mut self,
        Declaration { element, precedence, .. }: &Declaration,
        code: &str,
    ) -> Result<()> {
        for attribute in element.attributes() {
            let name = attribute.local_name();
            if NEVER_IN_CONFLICT.contains(&name) {
                continue;
            }
            let value = element.token(name).unwrap_or_default();
            let key = (element.node.local_name().into(), element.optional_name()?, name.into());
            let conflict = match self.stated.remove(&key).filter(|earlier| earlier.precedence == *precedence)
            {
                Some(Stated { conflict: Some(conflict), .. }) => Some(conflict),
                Some(earlier) if earlier.value != value => {
                    Some(element.error(code, format_args!("{name} is stated with two values")))
                }
                _ => None,
            };
            self.stated.insert(key, Stated { precedence: *precedence, value, conflict });
        }
        Ok(())
    }

    /// The `parameter-document` of an `xsl:output` wins over its other attributes.
    fn read_parameter_document(&mut self, element: &Element, host: &mut dyn Host) -> Result<()> {
        let Some(href) = element.token("parameter-document").filter(|_| element.is("output")) else {
            return Ok(());
        };
        let document = host.document(&crate::uri::resolve(&href, &element.site().base_uri), &|_| false)?;
        let output = self.stylesheet.outputs.entry(element.optional_name()?).or_default();
        document.elements().try_for_each(|root| output.set_from(&root))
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
            mode.on_no_match = self.built_in_rules.remove(&number).unwrap_or_default();
            mode.forbids_ties = self.forbids_ties.get(&number) == Some(&true);
            mode.accumulators = self.accumulators.remove(&number).unwrap_or_default();
            self.stylesheet.modes.push(mode);
        }
        self.spaces.sort_by(|a, b| {
            a.precedence.cmp(&b.precedence).then(name_priority(&a.test).total_cmp(&name_priority(&b.test)))
        });
        self.stylesheet.spaces = self.spaces.into_iter().rev().map(|rule| (rule.test, rule.strips)).collect();
        self.stylesheet
    }
}

impl Stylesheet {
    fn check_formats(&self) -> Result<()> {
        if !self.decimal_formats.values().all(|format| format.has_distinct_signs()) {
            fail!("XTSE1300", "a decimal format uses one character for two purposes");
        }
        // Using every character map shows those that are missing or use themselves.
        let all = self.character_maps.keys().map(|name| ("use-character-maps".to_owned(), name.expanded()));
        let using_all = Serialization::default().with(&all.collect::<Vec<_>>())?;
        self.outputs
            .values()
            .chain([&using_all])
            .try_for_each(|output| output.replacements(&self.character_maps).map(drop))
    }
}
