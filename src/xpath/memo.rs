//! What paths have found in large documents, so that `count(//a/b)` or `../a[last()]` in a template takes constant time.

use foldhash::HashMap;

use super::{Axis, Node, NodeTest, Rank, Sequence};

/// A node with fewer nodes below it is quick to search again.
pub const LARGE: usize = 500;
/// To remember a search is to keep its tree. Once the searches cover this many nodes, all are forgotten.
const MOST_NODES: usize = 8 << 20;

#[derive(Default)]
pub struct Memo {
    /// By the node that they start from.
    found: HashMap<Rank, Vec<(Search, Sequence)>>,
    nodes: usize,
}

#[derive(PartialEq)]
pub enum Search {
    Step(Axis, NodeTest),
    /// An [`Expr::FixedPath`](super::Expr::FixedPath), by its number.
    Path(u64),
}

impl Memo {
    pub(super) fn get(&self, origin: &Node, search: &Search) -> Option<Sequence> {
        let (_, found) = self.found.get(&origin.rank())?.iter().find(|(known, _)| known == search)?;
        Some(found.clone())
    }

    pub(super) fn insert(&mut self, origin: &Node, search: Search, found: &Sequence) {
        // The first search from a node counts for its tree, and the others only for what they find.
        let cost = if self.found.contains_key(&origin.rank()) { found.len() } else { origin.size() };
        if self.nodes > MOST_NODES.max(2 * origin.root().size()) {
            *self = Self::default();
        }
        self.nodes += cost;
        self.found.entry(origin.rank()).or_default().push((search, found.clone()));
    }
}
