//! `xsl:evaluate`.

use super::{Instruction, Position, placed};
use crate::xpath::{Focus, Item, Result, Sequence, SequenceType, Site, fail};
use crate::xslt::compile::{Compiler, Element};

pub fn evaluate(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (text, base_uri) =
        (compiler.required(element, "xpath")?, compiler.attribute_template(element, "base-uri")?);
    let [listed, item, namespaces] =
        ["with-params", "context-item", "namespace-context"].map(|name| compiler.optional(element, name));
    let (listed, item, namespaces, mut parameters) = (listed?, item?, namespaces?, Vec::new());
    for part in element.parts(&["with-param", "fallback"])?.iter().filter(|part| part.is("with-param")) {
        part.check("name! select as")?;
        parameters.push((part.name()?, compiler.value(part)?));
    }
    let (wanted, written_at) =
        (element.declared_type()?.unwrap_or(SequenceType::ANY), element.site().clone());
    placed(element, move |run, focus, out| {
        let mut value_of = |select: &Option<crate::xpath::Expression>| {
            select.as_ref().map(|select| select.evaluate(run, focus)).transpose()
        };
        let (listed, item, namespaces) =
            (value_of(&listed)?, value_of(&item)?.unwrap_or_default(), value_of(&namespaces)?);
        let mut site = Site { namespaces: written_at.namespaces.with("", ""), ..(*written_at).clone() };
        match namespaces {
            None => {}
            Some(Sequence::One(Item::Node(node))) => {
                site.namespaces = node
                    .lineage()
                    .find(|node| node.kind() == crate::xpath::Kind::Element)
                    .unwrap_or(node)
                    .namespaces();
                site.default_uri = site.namespaces.default_uri().into();
            }
            Some(other) => {
                fail!("XTTE3170", "the namespace context must be one node, not {}", other.describe())
            }
        }
        if let Some(base_uri) = &base_uri {
            site.base_uri = base_uri.evaluate(run, focus)?;
        }
        let constants =
            parameters.iter().map(|(name, value)| Ok((name.clone(), value.evaluate(run, focus)?)));
        let mut constants = constants.collect::<Result<Vec<_>>>()?;
        for map in listed.iter().flat_map(|listed| listed.iter()) {
            let Item::Map(map) = map else { fail!("XTTE3165", "with-params must be a map") };
            for (key, value) in map.iter() {
                let Item::QName(name) = key else {
                    fail!("XTTE3165", "the keys of with-params must be QNames")
                };
                constants.push((name.clone(), value.clone()));
            }
        }
        if item.len() > 1 {
            fail!("XTTE3210", "the context item cannot be {}", item.describe());
        }
        let (text, inner) =
            (text.evaluate(run, focus)?.atomized()?.join("")?, item.first().map_or(Focus::ABSENT, Focus::on));
        let value = run
            .evaluate_text((&text, &site.into()), constants, inner, |error| Err(error.recoded("XTDE3160")))?;
        out.append(wanted.convert(value)?)
    })
}
