//! `xsl:evaluate`.

use super::{Instruction, Position, placed};
use crate::xpath::{Expression, Focus, Item, Kind, Name, Result, Sequence, SequenceType, Site, fail};
use crate::xslt::compile::{Compiler, Element};

pub fn evaluate(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let xpath = compiler.required(element, "xpath")?;
    let base_uri = compiler.attribute_template(element, "base-uri")?;
    let with_params = compiler.optional(element, "with-params")?;
    let context_item = compiler.optional(element, "context-item")?;
    let namespace_context = compiler.optional(element, "namespace-context")?;
    let mut parameters = Vec::new();
    for part in element.parts(&["with-param", "fallback"])?.iter().filter(|part| part.is("with-param")) {
        part.check("name! select as")?;
        parameters.push((part.name()?, compiler.value(part)?));
    }
    let wanted = element.declared_type()?.unwrap_or(SequenceType::ANY);
    let own_site = element.site().clone();
    placed(element, move |run, focus, out| {
        let mut value_of = |select: &Option<Expression>| {
            select.as_ref().map(|select| select.evaluate(run, focus)).transpose()
        };
        let with_params = value_of(&with_params)?.unwrap_or_default();
        let context_item = value_of(&context_item)?.unwrap_or_default();
        let mut site = with_namespaces(&own_site, value_of(&namespace_context)?)?;
        if let Some(base_uri) = &base_uri {
            site.base_uri = base_uri.evaluate(run, focus)?;
        }
        let mut constants = Vec::new();
        for (name, value) in &parameters {
            constants.push((name.clone(), value.evaluate(run, focus)?));
        }
        add_entries(&with_params, &mut constants)?;
        if context_item.len() > 1 {
            fail!("XTTE3210", "the context item cannot be {}", context_item.describe());
        }
        let text = xpath.evaluate(run, focus)?.atomized()?.join("")?;
        let inner = context_item.first().map_or(Focus::ABSENT, Focus::on);
        let value =
            run.evaluate_text(&text, &site.into(), constants, inner, |error| Err(error.recoded("XTDE3160")))?;
        out.append(wanted.convert(value)?)
    })
}

/// The site with the namespaces of the `namespace-context`, or else with its own but for the default one.
fn with_namespaces(site: &Site, context: Option<Sequence>) -> Result<Site> {
    match context {
        None => Ok(Site { namespaces: site.namespaces.with("", ""), ..site.clone() }),
        Some(Sequence::One(Item::Node(node))) => {
            let namespaces =
                node.lineage().find(|node| node.kind() == Kind::Element).unwrap_or(node).namespaces();
            Ok(Site { default_uri: namespaces.default_uri().into(), namespaces, ..site.clone() })
        }
        Some(other) => fail!("XTTE3170", "the namespace context must be one node, not {}", other.describe()),
    }
}

fn add_entries(with_params: &Sequence, constants: &mut Vec<(Name, Sequence)>) -> Result<()> {
    for map in with_params.iter() {
        let Item::Map(map) = map else { fail!("XTTE3165", "with-params must be a map") };
        for (key, value) in map.iter() {
            let Item::QName(name) = key else { fail!("XTTE3165", "the keys of with-params must be QNames") };
            constants.push((name.clone(), value.clone()));
        }
    }
    Ok(())
}
