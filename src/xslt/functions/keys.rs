//! `key()`, with an index for each key and document that is built when it is first asked.

use std::rc::Rc;

use foldhash::HashMap;

use crate::xpath::{
    self, Axis, Call, Collation, Collector, Focus, Item, Kind, Name, Node, NodeTest, Result, Sequence, fail,
    in_document_order,
};
use crate::xslt::code::Value;
use crate::xslt::pattern::{Pattern, any_matches};
use crate::xslt::{Framed, Run};

/// One `xsl:key`. Several may share a name.
pub struct Key {
    pub(in crate::xslt) definition: Framed<KeyDefinition>,
    pub matching: Matching,
}

/// The `match` and the `use` of a key.
pub struct KeyDefinition {
    pub pattern: Vec<Pattern>,
    pub value: Value,
}

pub struct Index {
    nodes: HashMap<xpath::Key, Sequence>,
    matching: Matching,
}

/// When the values of two keys or two groups count as the same.
#[derive(Clone, Copy)]
pub struct Matching {
    /// In XSLT 1.0, all values are compared as strings.
    pub is_compatible: bool,
    /// Whether several values together are one key.
    pub is_composite: bool,
    pub collation: Collation,
}

impl Matching {
    /// Each key among some atomic values, with the values that it is made of.
    pub fn keys_in(self, values: &[Item]) -> impl Iterator<Item = (xpath::Key, &[Item])> {
        let key_of = move |value: &Item| match self.is_compatible {
            true => xpath::Key::from(&self.collation.fold(&value.to_text().into())),
            false => xpath::Key::from(&self.collation.fold(value)),
        };
        let whole =
            self.is_composite.then(|| (xpath::Key::Composite(values.iter().map(key_of).collect()), values));
        whole.into_iter().chain(
            values.chunks(1).filter(move |_| !self.is_composite).map(move |one| (key_of(&one[0]), one)),
        )
    }
}

pub fn key(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE1260")?;
    let Some((top, root)) =
        call.node(2).map(|top| (top, top.root())).filter(|(_, root)| root.kind() == Kind::Document)
    else {
        fail!("XTDE1270", "key() needs a node that is in a document")
    };
    let index = index_of(name, &root, run)?;
    let mut found = Collector::default();
    for (key, values) in index.matching.keys_in(&call.arguments[1]) {
        let is_comparable = index.matching.is_compatible || !values.iter().any(Item::is_nan);
        found.add(index.nodes.get(&key).filter(|_| is_comparable).cloned().unwrap_or_default())?;
    }
    let found = if call.arguments[1].len() > 1 { in_document_order(found.finish()) } else { found.finish() };
    Ok(if *top == root {
        found
    } else {
        found.iter().filter(|item| item.as_node().is_some_and(|node| top.contains(node))).cloned().collect()
    })
}

fn index_of(name: Name, root: &Node, run: &mut Run<'_>) -> Result<Rc<Index>> {
    let id = (name, root.tree_number());
    match run.indexes.get(&id) {
        Some(Some(index)) => Ok(index.clone()),
        Some(None) => fail!("XTDE0640", "the key {} depends on itself", id.0),
        None => {
            run.indexes.insert(id.clone(), None);
            let index = Rc::new(build(&id.0, root, run).inspect_err(|_| _ = run.indexes.remove(&id))?);
            run.indexes.insert(id, Some(index.clone()));
            Ok(index)
        }
    }
}

fn build(name: &Name, root: &Node, run: &mut Run<'_>) -> Result<Index> {
    let keys: Vec<&Key> =
        run.stylesheet.keys.iter().filter(|(declared, _)| declared == name).map(|(_, key)| key).collect();
    if keys.is_empty() {
        fail!("XTDE1260", "there is no key named {name}");
    }
    let matching =
        Matching { is_compatible: keys.iter().any(|key| key.matching.is_compatible), ..keys[0].matching };
    let mut nodes = HashMap::<_, Vec<Item>>::default();
    let patterns = keys.iter().flat_map(|key| &key.definition.inner.pattern);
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
        for Key { definition: Framed { inner: KeyDefinition { pattern, value }, slots }, .. } in &keys {
            let evaluate = |run: &mut Run<'_>| {
                any_matches(pattern, &item, run)?
                    .then(|| value.evaluate(run, Focus::on(&item))?.atomized())
                    .transpose()
            };
            let Some(values) = run.in_frame(*slots, evaluate)? else { continue };
            for (key, _) in matching.keys_in(&values) {
                let list = nodes.entry(key).or_default();
                if list.last().and_then(Item::as_node) != item.as_node() {
                    list.push(item.clone());
                }
            }
        }
    }
    Ok(Index { nodes: nodes.into_iter().map(|(value, list)| (value, list.into())).collect(), matching })
}
