//! `accumulator-before()` and `accumulator-after()`. A tree is walked once for each accumulator that is asked for.

use std::rc::Rc;

use foldhash::HashMap;

use crate::xpath::{
    Call, Expression, Focus, Item, Kind, Name, Node, Result, Sequence, SequenceType, fail, limits,
};
use crate::xslt::code::{Applicable, Value};
use crate::xslt::pattern::{Pattern, any_matches};
use crate::xslt::{Framed, Run};

pub struct Accumulator {
    pub(in crate::xslt) initial: Framed<Expression>,
    pub(in crate::xslt) rules: Vec<Framed<AccumulatorRule>>,
    pub wanted: SequenceType,
}

pub struct AccumulatorRule {
    pub pattern: Vec<Pattern>,
    pub is_at_end: bool,
    /// The slot of `$value`.
    pub slot: usize,
    pub value: Value,
}

/// For each node's index, the value after its start and after its end.
type Accumulated = HashMap<u32, [Sequence; 2]>;

/// What a run knows of its trees, each by its number.
#[derive(Default)]
pub struct Accumulations {
    /// `None` while an accumulator is being worked out.
    values: HashMap<(Name, u64), Option<Rc<Accumulated>>>,
    /// All accumulators apply to a tree that is not here.
    applicable: HashMap<u64, Applicable>,
    /// For a tree that has the values of another: the copy in it, and its original.
    copies: HashMap<u64, [Node; 2]>,
}

impl Accumulations {
    pub fn restrict(&mut self, node: &Node, applicable: &Applicable) {
        self.applicable.insert(node.tree_number(), applicable.clone());
    }

    fn applies(&self, name: &Name, tree: u64) -> bool {
        match self.applicable.get(&tree) {
            None | Some(Applicable::All) => true,
            Some(Applicable::Listed(names)) => names.contains(name),
            Some(Applicable::None) => false,
        }
    }

    /// The node whose values a node has.
    fn original_of(&self, node: &Node) -> Node {
        let (tree, index, _) = node.rank();
        let Some([copy, original]) = self.copies.get(&tree) else { return node.clone() };
        // A snapshot also has copies of the ancestors. Below the copy, nodes correspond by their distance from it.
        let counterpart = match copy.lineage().position(|outer| outer == *node) {
            Some(levels) => original.lineage().nth(levels),
            None => Some(original.below(index - copy.index())),
        };
        counterpart.map_or_else(|| node.clone(), |counterpart| self.original_of(&counterpart))
    }
}

impl Run<'_> {
    /// A document to which only some accumulators apply, unless it has been read in another way too.
    pub fn document_with(&mut self, uri: &str, accumulators: &Applicable) -> Result<Node> {
        let earlier_documents = self.documents.len();
        let document = self.document(uri)?;
        let is_new = self.documents.len() > earlier_documents;
        if is_new || self.accumulations.applicable.contains_key(&document.tree_number()) {
            self.accumulations.restrict(&document, accumulators);
        }
        Ok(document)
    }

    pub(super) fn note_copies(&mut self, copies: &[Item], originals: &[Item]) {
        for pair in copies.iter().zip(originals).filter(|_| !self.stylesheet.accumulators.is_empty()) {
            if let (Item::Node(copy), Item::Node(original)) = pair
                && copy != original
            {
                self.accumulations.copies.insert(copy.tree_number(), [copy.clone(), original.clone()]);
            }
        }
    }
}

pub fn value(run: &mut Run<'_>, call: &Call<'_>, is_at_end: bool) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE3340")?;
    let Some(accumulator) = run.stylesheet.accumulators.get(&name) else {
        fail!("XTDE3340", "there is no accumulator named {name}")
    };
    let node = match call.focus.item().map_err(|error| error.recoded("XTDE3350"))? {
        Item::Node(node) if !matches!(node.kind(), Kind::Attribute | Kind::Namespace) => node,
        other => fail!("XTTE3360", "{} has no accumulators", other.describe()),
    };
    let node = run.accumulations.original_of(node);
    let (tree, index, _) = node.rank();
    if !run.accumulations.applies(&name, tree) {
        fail!(
            "XTDE3362",
            "the accumulator {name} does not apply to this document; list it in use-accumulators"
        );
    }
    let values = match run.accumulations.values.get(&(name.clone(), tree)) {
        Some(Some(values)) => values.clone(),
        Some(None) => fail!("XTDE3400", "the accumulator {name} depends on itself"),
        None => {
            run.accumulations.values.insert((name.clone(), tree), None);
            let values = accumulator
                .over(&node.root(), run)
                .inspect_err(|_| _ = run.accumulations.values.remove(&(name.clone(), tree)))?;
            run.accumulations.values.insert((name, tree), Some(values.clone()));
            values
        }
    };
    Ok(values[&index][usize::from(is_at_end)].clone())
}

impl Accumulator {
    fn over(&self, root: &Node, run: &mut Run<'_>) -> Result<Rc<Accumulated>> {
        let initial = run.in_frame(self.initial.slots, |run| {
            self.initial.inner.evaluate(run, Focus::on(&root.clone().into()))
        })?;
        let mut all = Accumulated::default();
        self.walk(root, self.wanted.convert(initial)?, &mut all, run)?;
        Ok(all.into())
    }

    fn walk(
        &self,
        node: &Node,
        value: Sequence,
        all: &mut Accumulated,
        run: &mut Run<'_>,
    ) -> Result<Sequence> {
        let before = self.apply_rules(node, false, value, run)?;
        let inside = node
            .children()
            .try_fold(before.clone(), |value, child| limits::nested(|| self.walk(&child, value, all, run)))?;
        let after = self.apply_rules(node, true, inside, run)?;
        all.insert(node.index(), [before, after.clone()]);
        Ok(after)
    }

    /// Of several rules that match, the last applies.
    fn apply_rules(
        &self,
        node: &Node,
        is_at_end: bool,
        value: Sequence,
        run: &mut Run<'_>,
    ) -> Result<Sequence> {
        let item = Item::Node(node.clone());
        for Framed { inner: rule, slots } in
            self.rules.iter().rev().filter(|rule| rule.inner.is_at_end == is_at_end)
        {
            let apply = |run: &mut Run<'_>| {
                run.stack.set(rule.slot, value.clone());
                any_matches(&rule.pattern, &item, run)?
                    .then(|| rule.value.evaluate(run, Focus::on(&item)))
                    .transpose()
            };
            if let Some(changed) = run.in_frame(*slots, apply)? {
                return self.wanted.convert(changed);
            }
        }
        Ok(value)
    }
}
