//! Functions on nodes and their names.

use super::{Call, Table, all, one};
use crate::xpath::{
    AtomicType, Axis, Item, Kind, Name, Node, NodeTest, Result, Sequence, Text, fail, in_document_order,
    split_qname, trim, uris, words,
};

pub const FUNCTIONS: Table = &[
    ("name(node()? = .) as string", |call| {
        one(call.node(0).and_then(Node::name).map(Name::lexical).cloned().unwrap_or_default())
    }),
    ("local-name(node()? = .) as string", |call| one(call.node(0).map_or("", Node::local_name))),
    ("namespace-uri(node()? = .) as anyURI", |call| {
        one(Item::AnyUri(call.node(0).map_or("", Node::uri).into()))
    }),
    ("node-name(node()? = .) as QName?", |call| {
        all(call.node(0).and_then(Node::name).cloned().map(Item::QName))
    }),
    ("root(node()? = .) as node()?", |call| all(call.node(0).map(Node::root))),
    ("has-children(node()? = .) as boolean", |call| {
        one(call.node(0).is_some_and(|node| node.children().next().is_some()))
    }),
    ("nilled(node()? = .) as boolean?", |call| {
        all(call.node(0).filter(|node| node.kind() == Kind::Element).map(|_| false))
    }),
    ("base-uri(node()? = .) as anyURI?", |call| {
        let base = call.node(0).filter(|node| node.kind() != Kind::Namespace).map(Node::base_uri);
        all(base.filter(|base| !base.is_empty()).map(Item::AnyUri))
    }),
    ("lang(string?, node() = .) as boolean", lang),
    ("id(string*, node() = .) as element()*", id),
    ("element-with-id(string*, node() = .) as element()*", id),
    ("idref(string*, node() = .) as node()*", idref),
    ("path(node()? = .) as string?", |call| all(call.node(0).map(path))),
    ("outermost(node()*) as node()*", |call| {
        let mut nodes = nodes_in_order(call);
        nodes.dedup_by(|inner, outer| is_above(outer, inner));
        all(nodes)
    }),
    ("innermost(node()*) as node()*", |call| {
        let nodes = nodes_in_order(call);
        let is_innermost =
            |&index: &usize| !nodes.get(index + 1).is_some_and(|next| is_above(&nodes[index], next));
        all((0..nodes.len()).filter(is_innermost).map(|index| nodes[index].clone()))
    }),
    ("QName(string?, string) as QName", |call| match split_qname(call.text(1)) {
        Some((prefix, local)) if prefix.is_empty() || !call.text(0).is_empty() => {
            one(Item::QName(Name::new(prefix, call.text(0), local)))
        }
        _ => fail!("FOCA0002", "\"{}\" is no valid name in the namespace \"{}\"", call.text(1), call.text(0)),
    }),
    ("resolve-QName(string?, element()) as QName?", |call| {
        let namespaces = call.node(1).map(Node::namespaces).unwrap_or_default();
        let resolve = |_| namespaces.resolve(call.text(0), namespaces.default_uri()).map(Item::QName);
        call.item(0).into_iter().map(resolve).collect()
    }),
    ("prefix-from-QName(QName?) as NCName?", |call| {
        all(qname(call).map(Name::prefix).filter(|prefix| !prefix.is_empty()).map(ncname))
    }),
    ("local-name-from-QName(QName?) as NCName?", |call| all(qname(call).map(Name::local).map(ncname))),
    ("namespace-uri-from-QName(QName?) as anyURI?", |call| {
        all(qname(call).map(|name| Item::AnyUri(name.uri().into())))
    }),
    ("namespace-uri-for-prefix(string?, element()) as anyURI?", |call| {
        let namespaces = call.node(1).map(Node::namespaces).unwrap_or_default();
        all(namespaces.uri_of(call.text(0)).map(|uri| Item::AnyUri(uri.into())))
    }),
    ("in-scope-prefixes(element()) as string*", |call| {
        let namespaces = call.node(0).map(Node::namespaces).unwrap_or_default();
        all(namespaces.iter().map(|(prefix, _)| prefix))
    }),
];

fn qname<'a>(call: &'a Call<'_>) -> Option<&'a Name> {
    if let Some(Item::QName(name)) = call.item(0) { Some(name) } else { None }
}

fn ncname(text: &str) -> Item {
    Item::Restricted(AtomicType::NcName, Item::from(text).into())
}

fn nodes_in_order(call: &Call<'_>) -> Vec<Node> {
    in_document_order(call.arguments[0].clone()).iter().filter_map(Item::as_node).cloned().collect()
}

fn is_above(outer: &Node, inner: &Node) -> bool {
    outer.kind() != Kind::Namespace && outer.contains(inner)
}

fn path(node: &Node) -> String {
    let step = |node: Node| {
        let (uri, local) = (node.uri(), node.local_name());
        let is_alike = |other: &Node| other.kind() == node.kind() && other.name() == node.name();
        let place = 1 + node.axis(Axis::PrecedingSibling, &NodeTest::ANY).filter(is_alike).count();
        match node.kind() {
            Kind::Document => String::new(),
            _ if node.parent().is_none() => format!("Q{{{}}}root()", uris::FUNCTIONS),
            Kind::Element => format!("/Q{{{uri}}}{local}[{place}]"),
            Kind::Attribute if uri.is_empty() => format!("/@{local}"),
            Kind::Attribute => format!("/@Q{{{uri}}}{local}"),
            Kind::Text => format!("/text()[{place}]"),
            Kind::Comment => format!("/comment()[{place}]"),
            Kind::ProcessingInstruction => format!("/processing-instruction({local})[{place}]"),
            Kind::Namespace if local.is_empty() => {
                format!("/namespace::*[Q{{{}}}local-name()=\"\"]", uris::FUNCTIONS)
            }
            Kind::Namespace => format!("/namespace::{local}"),
        }
    };
    let steps: Vec<String> = node.lineage().map(step).collect();
    if node.kind() == Kind::Document { "/".to_owned() } else { steps.into_iter().rev().collect() }
}

/// The document that the second argument lies in.
fn document_of(call: &Call<'_>, function: &str) -> Result<Node> {
    match call.node(1).map(Node::root) {
        Some(root) if root.kind() == Kind::Document => Ok(root),
        _ => fail!("FODC0001", "{function}() needs a node that is in a document"),
    }
}

fn idref(call: &Call<'_>) -> Result<Sequence> {
    let root = document_of(call, "idref")?;
    let lexical = |node: Option<&Node>| {
        node.and_then(Node::name).map(|name| name.lexical().clone()).unwrap_or_default()
    };
    let is_wanted = |id: &str| call.arguments[0].iter().any(|wanted| wanted.to_text() == id);
    let is_reference = |attribute: &Node| {
        let names = [lexical(attribute.parent().as_ref()), lexical(Some(attribute))];
        root.doctype().references.contains(&names) && words(&attribute.value()).any(is_wanted)
    };
    all(root
        .axis(Axis::Descendant, &NodeTest::ANY)
        .flat_map(|element| element.attributes())
        .filter(is_reference))
}

fn lang(call: &Call<'_>) -> Result<Sequence> {
    let stated =
        call.node(1).and_then(|node| node.lineage().find_map(|node| node.attribute(uris::XML, "lang")));
    let language = stated.map(|stated| stated.value().to_lowercase());
    let wanted = call.text(0).to_lowercase();
    one(language.is_some_and(|language| {
        language.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }))
}

fn id(call: &Call<'_>) -> Result<Sequence> {
    let root = document_of(call, "id")?;
    let list: Text = call.arguments[0].join(" ")?;
    let mut wanted: foldhash::HashSet<&str> = words(&list).collect();
    // Of several elements with one ID, the first counts.
    let has_id = |element: &Node| {
        element.attributes().any(|attribute| attribute.is_id() && wanted.remove(trim(&attribute.value())))
    };
    all(root.axis(Axis::Descendant, &NodeTest::ANY).filter(has_id))
}
