//! Literal result elements, and the attribute sets that any new element can use.

use super::nodes::{fixed_text, inheritance_of};
use super::{Instruction, Position, in_turn, instruction};
use crate::xpath::{Error, Kind, Name, Namespaces, Result, words};
use crate::xslt::NAMESPACE;
use crate::xslt::compile::{Child, Compiler, Element, STANDARD_ATTRIBUTES};

pub fn element(compiler: &mut Compiler, element: &Element) -> Result<Instruction> {
    let mut attributes = Vec::new();
    for attribute in element.node.attributes() {
        match (attribute.name(), attribute.local_name()) {
            (Some(name), _) if name.uri() != NAMESPACE => {
                let name = if name.uri().is_empty() { name.clone() } else { compiler.aliased(name) };
                let value = compiler.text_template(&attribute.value(), &attribute, element)?;
                attributes.push(instruction(move |run, focus, out| {
                    out.leaf(Kind::Attribute, Some(&name), &value.evaluate(run, focus)?)
                })?);
            }
            (_, local) if local == "type" || (local == "validation" && attribute.value() == "strict") => {
                return Err(Error::new("XTSE1660", "validation needs a schema").at(&attribute));
            }
            (_, "use-attribute-sets" | "inherit-namespaces" | "validation") => {}
            (_, local)
                if STANDARD_ATTRIBUTES.contains(&local) || element.inherited.is_forwards_compatible => {}
            (_, local) => {
                return Err(
                    Error::new("XTSE0805", format_args!("there is no attribute xsl:{local}")).at(&attribute)
                );
            }
        }
    }
    let body = compiler.body_with_attribute_sets(element, attributes, element.children()?)?;
    let name = element.node.name().map_or_else(|| Name::plain(""), |name| compiler.aliased(name));
    let namespaces = compiler.result_namespaces(element);
    let inheritance = inheritance_of(element)?;
    let base_uri = element.site().base_uri.clone();
    instruction(move |run, focus, out| {
        out.start_element(name.clone(), namespaces.clone(), inheritance, &base_uri)?;
        body(run, focus, out)?;
        out.end_element()
    })
}

/// Saxon joins the fixed texts that meet in an element, which shows in where it wraps them.
fn with_texts_joined(children: Vec<Child>, parent: &Element) -> Vec<Child> {
    let mut joined = Vec::new();
    for child in children {
        match (fixed_text(&child, parent), joined.last_mut()) {
            (Some(text), Some(Child::Text(before, _))) => before.push_str(&text),
            (Some(text), _) => joined.push(Child::Text(text, parent.node.clone())),
            (None, _) => joined.push(child),
        }
    }
    joined
}

impl Compiler {
    fn aliased(&self, name: &Name) -> Name {
        self.names
            .aliases
            .get(name.uri())
            .map_or_else(|| name.clone(), |(prefix, uri)| Name::new(prefix, uri, name.local()))
    }

    fn result_namespaces(&self, Element { node, inherited, .. }: &Element) -> Namespaces {
        let aliases = &self.names.aliases;
        let is_excluded = |uri: &str| {
            uri == NAMESPACE
                || inherited.excluded.iter().chain(&inherited.extension_uris).any(|excluded| excluded == uri)
        };
        let is_target = |uri: &str| aliases.values().any(|(_, target)| target == uri);
        node.namespaces().without(|uri| aliases.contains_key(uri) || (is_excluded(uri) && !is_target(uri)))
    }

    /// The attribute sets that an element uses, then some attributes, then some of its children.
    pub fn body_with_attribute_sets(
        &mut self,
        element: &Element,
        attributes: Vec<Instruction>,
        children: Vec<Child>,
    ) -> Result<Instruction> {
        let mut all = Vec::new();
        for name in words(
            &element.standard("use-attribute-sets").map(|list| list.value().into_owned()).unwrap_or_default(),
        ) {
            let Some(&set) = self.names.attribute_sets.get(&element.resolve(name)?) else {
                return Err(element.error("XTSE0710", format_args!("there is no attribute set {name}")));
            };
            self.note_use_of_focus();
            all.push(instruction(move |run, focus, out| {
                let mut parts = run.stylesheet.attribute_sets[set].iter();
                parts.try_for_each(|part| run.in_frame(part.slots, |run| (part.inner)(run, focus, out)))
            })?);
        }
        all.extend(attributes);
        all.extend(
            (!children.is_empty())
                .then(|| self.body(element, with_texts_joined(children, element), Position::Inner))
                .transpose()?,
        );
        Ok(in_turn(all))
    }
}
