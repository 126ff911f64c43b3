//! `key()`, with an index for each key and document that is built when it is first asked.

use std::collections::HashMap;
use std::rc::Rc;

use crate::xpath::{
    self, Axis, Call, Collector, Focus, Item, Kind, Name, Node, NodeTest, Result, Sequence, fail,
    in_document_order,
};
use crate::xslt::code::Value;
use crate::xslt::pattern::{Pattern, any_matches};
use crate::xslt::{Framed, Run};

/// One `xsl:key`. Several may share a name.
pub struct Key {
    /// Its `match` and its `use`.
    pub(in crate::xslt) definition: Framed<(Vec<Pattern>, Value)>,
    pub is_compatible: bool,
}

pub struct Index {
    nodes: HashMap<xpath::Key, Sequence>,
    /// In XSLT 1.0, all values are compared as strings.
    is_compatible: bool,
}

fn key_of(value: &Item, is_compatible: bool) -> xpath::Key {
    if is_compatible { xpath::Key::Text(value.to_text()) } else { value.into() }
}

pub fn key(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE1260")?;
    let Some((top, root)) =
        call.node(2).map(|top| (top, top.root())).filter(|(_, root)| root.kind() == Kind::Document)
    else {
        fail!("XTDE1270", "key() needs a node that is in a document")
    };
    let slot = (name, root.rank().0);
    let index = match run.indexes.get(&slot) {
        Some(Some(index)) => index.clone(),
        Some(None) => fail!("XTDE0640", "the key {} depends on itself", slot.0),
        None => {
            run.indexes.insert(slot.clone(), None);
            let index =
                build(&slot.0, &root, run).map(Rc::new).inspect_err(|_| _ = run.indexes.remove(&slot))?;
            run.indexes.insert(slot, Some(index.clone()));
            index
        }
    };
    let mut found = Collector::default();
    for value in call.arguments[1].iter().filter(|value| index.is_compatible || !value.is_nan()) {
        found.add(index.nodes.get(&key_of(value, index.is_compatible)).cloned().unwrap_or_default())?;
    }
    let found = if call.arguments[1].len() > 1 { in_document_order(found.finish()) } else { found.finish() };
    Ok(if *top == root {
        found
    } else {
        found.iter().filter(|item| item.as_node().is_some_and(|node| top.contains(node))).cloned().collect()
    })
}

fn build(name: &Name, root: &Node, run: &mut Run<'_>) -> Result<Index> {
    let keys: Vec<&Key> =
        run.stylesheet.keys.iter().filter(|(declared, _)| declared == name).map(|(_, key)| key).collect();
    if keys.is_empty() {
        fail!("XTDE1260", "there is no key named {name}");
    }
    let (is_compatible, mut nodes) =
        (keys.iter().any(|key| key.is_compatible), HashMap::<_, Vec<Item>>::new());
    let patterns = keys.iter().flat_map(|key| &key.definition.inner.0);
    let takes_namespaces =
        patterns.filter_map(Pattern::last_test).any(|test| test.kind == Some(Kind::Namespace));
    let namespaces_of = |node: &Node| {
        node.axis(Axis::Namespace, &NodeTest::ANY).take(if takes_namespaces { usize::MAX } else { 0 })
    };
    for node in root
        .axis(Axis::DescendantOrSelf, &NodeTest::ANY)
        .flat_map(|node| [node.clone()].into_iter().chain(namespaces_of(&node)).chain(node.attributes()))
    {
        let item = Item::Node(node);
        for Key { definition: Framed { inner: (pattern, value), slots }, .. } in &keys {
            let values = run.in_frame(*slots, |run| match any_matches(pattern, &item, run)? {
                true => value.evaluate(run, Focus::on(&item)),
                false => Ok(Sequence::Empty),
            })?;
            for value in values.atomized().iter() {
                let list = nodes.entry(key_of(value, is_compatible)).or_default();
                if list.last().and_then(Item::as_node) != item.as_node() {
                    list.push(item.clone());
                }
            }
        }
    }
    Ok(Index { nodes: nodes.into_iter().map(|(value, list)| (value, list.into())).collect(), is_compatible })
}
