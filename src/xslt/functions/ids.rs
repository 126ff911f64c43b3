//! `generate-id()`. Its values end up in pages as anchors, so they follow Saxon's, such as `d1e5`.

use foldhash::HashMap;

use crate::xpath::functions::one;
use crate::xpath::{Call, Kind, Node, Result, Sequence};
use crate::xslt::Run;

/// After this many siblings, Saxon's tree spends a number on a pointer to their parent.
const SIBLINGS_PER_POINTER: usize = 10;

/// What follows the document's number, by the index of each node that is no attribute.
pub type Ids = HashMap<u32, String>;

pub fn generate_id(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let Some(node) = call.node(0) else { return one("") };
    let (tree, index, binding) = node.rank();
    let root = node.root();
    let unused_number = run.ids.len() + 1;
    let source = run.invocation.source.as_ref().map(|source| source.tree_number());
    let (number, ids) = run.ids.entry(tree).or_insert_with(|| {
        let mut ids = Ids::default();
        number_nodes(&root, &mut 0, &mut ids);
        (if source == Some(tree) { 1 } else { unused_number + 1 }, ids)
    });
    let of_parent = || node.parent().map_or("", |parent| &ids[&parent.index()]);
    one(match node.kind() {
        Kind::Attribute => format!("d{number}{}a{index}", of_parent()),
        Kind::Namespace => format!("d{number}{}n{}", of_parent(), binding.saturating_sub(1)),
        _ => format!("d{number}{}", ids[&index]),
    })
}

fn number_nodes(node: &Node, next: &mut usize, ids: &mut Ids) {
    let letter = match node.kind() {
        Kind::Element => "e",
        Kind::Text => "t",
        Kind::Comment => "c",
        _ => "p",
    };
    let id = if node.kind() == Kind::Document { String::new() } else { format!("{letter}{next}") };
    *next += 1;
    let children: Vec<Node> = node.children().collect();
    let is_plain = node.attributes().next().is_none()
        && node.parent().is_some_and(|parent| parent.namespaces().is(&node.namespaces()));
    match &children[..] {
        // Such an element and its text are one node there.
        [text] if text.kind() == Kind::Text && is_plain => _ = ids.insert(text.index(), format!("{id}T")),
        _ => {
            let mut siblings = 0;
            for child in &children {
                if child.kind() == Kind::Element && siblings > SIBLINGS_PER_POINTER {
                    (*next, siblings) = (*next + 1, 0);
                }
                siblings += 1;
                number_nodes(child, next, ids);
            }
        }
    }
    ids.insert(node.index(), id);
}
