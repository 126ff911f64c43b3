//! `transform()`, which runs another stylesheet.

use crate::xpath::functions::{Options, one};
use crate::xpath::{Call, Error, Item, Map, Name, Result, Sequence, fail, limits};
use crate::xslt::{Invocation, Output, Run, Stylesheet};

const OPTIONS: &str = "stylesheet-location stylesheet-node stylesheet-text stylesheet-base-uri source-node initial-template \
    initial-mode stylesheet-params base-output-uri delivery-format serialization-params enable-assertions cache xslt-version";

/// A function belongs to the stylesheet that has made it, and cannot run in another.
fn has_function(value: &Sequence) -> bool {
    value.iter().any(|item| match item {
        Item::Map(map) => map.iter().any(|(_, value)| has_function(value)),
        Item::Array(members) => members.iter().any(has_function),
        _ => matches!(item, Item::Function(_)),
    })
}

fn entries(map: Option<Item>) -> Vec<(Item, Sequence)> {
    let Some(Item::Map(map)) = map else { return Vec::new() };
    map.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn name_in(item: Item) -> Option<Name> {
    if let Item::QName(name) = item { Some(name) } else { None }
}

pub fn transform(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let is_known = |key: &Item| OPTIONS.split(' ').any(|known| key.to_text() == known);
    for (key, value) in entries(call.item(0).cloned()) {
        if !is_known(&key) || has_function(&value) {
            return Err(Error::unsupported(format_args!(
                "this use of the option {} of transform()",
                key.to_text()
            )));
        }
    }
    let options = Options(call.map(0));
    let option = |name: &str, wanted: &str| Ok(options.get(name, wanted)?.map(|value| value[0].clone()));
    let uri_in = |name: &str| {
        Ok(option(name, "string")?.map(|uri| crate::uri::resolve(&uri.to_text(), &call.site.base_uri)))
    };
    let location = uri_in("stylesheet-location")?;
    let node = option("stylesheet-node", "node()")?;
    let text = option("stylesheet-text", "string")?;
    let module = match (location, node, text) {
        (Some(uri), None, None) => run.host.module(&uri)?,
        (None, Some(Item::Node(node)), None) => node,
        (None, None, Some(text)) => {
            run.host.parse(&text.to_text(), &uri_in("stylesheet-base-uri")?.unwrap_or_default())?
        }
        _ => fail!("FOXT0002", "transform() needs exactly one stylesheet"),
    };
    let delivery = options
        .choice("delivery-format", &["document", "serialized"])
        .map_err(|error| Error::unsupported(error.cause()))?;
    let setting = |(name, value): (Item, Sequence)| Ok((name.to_text().into(), value.join(" ")?.into()));
    let invocation = Invocation {
        source: option("source-node", "node()")?.and_then(|source| source.as_node().cloned()),
        template: option("initial-template", "QName")?.and_then(name_in),
        mode: option("initial-mode", "QName")?.and_then(name_in),
        parameters: entries(option("stylesheet-params", "map(QName, item()*)")?)
            .into_iter()
            .filter_map(|(key, value)| Some((name_in(key)?, value)))
            .collect(),
        serialization: entries(option("serialization-params", "map(*)")?)
            .into_iter()
            .map(setting)
            .collect::<Result<_>>()?,
        output_uri: uri_in("base-output-uri")?.unwrap_or_else(|| run.invocation.output_uri.clone()),
        checks_assertions: options.flag("enable-assertions")?,
        keeps_items: delivery == "document",
    };
    let outputs = limits::nested(|| {
        Stylesheet::compile(&module, None, run.stylesheet.extensions, run.host)?
            .transform(&invocation, run.host)
    })?;
    let principal = uri_in("base-output-uri")?.unwrap_or("output".into());
    let entry = |Output { uri, bytes, items }| {
        if has_function(&items) {
            return Err(Error::unsupported("a function in the result of transform()"));
        }
        let value = if invocation.keeps_items { items } else { (*String::from_utf8_lossy(&bytes)).into() };
        Ok((uri.unwrap_or(principal.clone()), value))
    };
    one(outputs.into_iter().map(entry).collect::<Result<Map>>()?)
}
