//! Making documents and texts from each other, and copies of nodes.

use crate::xpath::functions::{all, one};
use crate::xpath::{Call, Inheritance, Item, Kind, Node, NodeTest, Result, Sequence, Text, fail, trim};
use crate::xslt::Run;
use crate::xslt::serialize::Serialization;
use crate::xslt::sink::Sink;

pub fn parse_xml(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    call.item(0).into_iter().map(|_| run.host.parse(call.text(0), &call.site.base_uri)).collect()
}

pub fn parse_fragment(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let content = match call.text(0).strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")) {
        _ if call.item(0).is_none() => return Ok(Sequence::Empty),
        Some((declared, _)) if !declared.contains("encoding") || declared.contains("standalone") => {
            fail!("FODC0006", "the declaration of a fragment states an encoding, and no standalone")
        }
        Some((_, content)) => content,
        None => call.text(0),
    };
    let wrapped = run.host.parse(&format!("<fragment>{content}</fragment>"), &call.site.base_uri)?;
    let children = wrapped.children().flat_map(|wrapper| wrapper.children()).collect();
    one(Sink::document_of(&call.site.base_uri, false, |out| out.append(children))?)
}

pub fn serialize(_: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let mut settings = Serialization::for_function();
    match call.item(1) {
        None => {}
        Some(Item::Map(options)) => {
            options.iter().try_for_each(|(name, value)| settings.set_value(&name.to_text(), value))?
        }
        Some(Item::Node(root)) => settings.set_from(root)?,
        Some(other) => fail!("XPTY0004", "{} holds no serialization parameters", other.describe()),
    }
    let result = settings.result_of("", |out| out.append(call.arguments[0].clone()));
    let result = result.map_err(|error| {
        if error.code().is_some_and(|code| code.starts_with("XTDE")) {
            error.recoded("SENR0001")
        } else {
            error
        }
    })?;
    one(settings.text(&result, &Default::default())?)
}

impl Run<'_> {
    /// Copies that have the accumulators of their originals.
    pub fn copies(&mut self, items: &Sequence, with_namespaces: bool) -> Result<Sequence> {
        let copies = Sink::items_of(|out| items.iter().try_for_each(|item| out.copy(item, with_namespaces)))?;
        self.note_copies(&copies, items);
        Ok(copies)
    }
}

/// Copies of nodes that have copies of their ancestors, but of none of their siblings.
pub fn snapshots(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let of = |item: &Item| item.as_node().map_or(Ok(item.clone()), |node| snapshot(node).map(Item::Node));
    let copies: Sequence = call.arguments[0].iter().map(of).collect::<Result<_>>()?;
    run.note_copies(&copies, &call.arguments[0]);
    Ok(copies)
}

fn snapshot(node: &Node) -> Result<Node> {
    /// `lineage` goes from the node up to its root.
    fn copy_down(lineage: &[Node], out: &mut Sink) -> Result<()> {
        match lineage {
            [inner @ .., outer] if !inner.is_empty() && outer.kind() == Kind::Document => {
                out.document(outer.tree_uri(), |out| copy_down(inner, out))
            }
            [inner @ .., outer] if !inner.is_empty() => {
                out.start_copy(outer, true, Inheritance::All)?;
                out.append(outer.attributes().collect()).and_then(|()| copy_down(inner, out))?;
                out.end_element()
            }
            _ => lineage.iter().try_for_each(|node| out.copy(&node.clone().into(), true)),
        }
    }
    let lineage: Vec<Node> = node.lineage().collect();
    let root = Sink::items_of(|out| copy_down(&lineage, out))?[0].as_node().cloned();
    // Down from the copied root to the copy of the node. Each ancestor has only the one child.
    let below = |copy: Option<Node>, original: &Node| {
        let mut parts = copy?.axis(original.kind().axis(), &NodeTest::ANY);
        parts.find(|part| part.name() == original.name())
    };
    Ok(lineage.iter().rev().skip(1).fold(root, below).unwrap_or_else(|| node.clone()))
}

#[derive(Default)]
pub struct UnparsedEntity {
    pub uri: Text,
    pub public_id: Text,
}

/// For a name that no entity has, both parts are empty.
pub fn unparsed_entity(call: &Call<'_>, code: &str) -> Result<UnparsedEntity> {
    let node = call.node(1).or_else(|| call.focus.node().ok());
    let Some(root) = node.map(Node::root).filter(|root| root.kind() == Kind::Document) else {
        fail!(code, "an unparsed entity needs a node that is in a document")
    };
    let entity = root.doctype().entities.iter().find(|[name, ..]| name == call.text(0));
    Ok(entity.cloned().map(|[_, uri, public_id]| UnparsedEntity { uri, public_id }).unwrap_or_default())
}

pub fn uris_in_collection(run: &mut Run<'_>, call: &Call<'_>) -> Result<Vec<String>> {
    match call.item(0) {
        None => fail!("FODC0002", "there is no default collection"),
        Some(_) => run.host.collection(&crate::uri::resolve(trim(call.text(0)), &call.site.base_uri)),
    }
}

pub fn uri_collection(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    all(uris_in_collection(run, call)?.into_iter().map(|uri| Item::AnyUri(uri.into())))
}
