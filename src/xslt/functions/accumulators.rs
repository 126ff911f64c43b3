//! `accumulator-before()` and `accumulator-after()`. A tree is walked once for each accumulator that is asked for.

use std::collections::HashMap;
use std::rc::Rc;

use crate::xpath::{Call, Expression, Focus, Item, Kind, Node, Result, Sequence, SequenceType, fail, limits};
use crate::xslt::code::Value;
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
    /// That of `$value`.
    pub slot: usize,
    pub value: Value,
}

/// For each node's index, the value after its start and after its end.
pub type Accumulated = HashMap<u32, [Sequence; 2]>;

pub fn value(run: &mut Run<'_>, call: &Call<'_>, is_at_end: bool) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE3340")?;
    let Some(accumulator) = run.stylesheet.accumulators.get(&name) else {
        fail!("XTDE3340", "there is no accumulator named {name}")
    };
    let node = match call.focus.item().map_err(|error| error.recoded("XTDE3350"))? {
        Item::Node(node) if !matches!(node.kind(), Kind::Attribute | Kind::Namespace) => node,
        other => fail!("XTTE3360", "{} has no accumulators", other.describe()),
    };
    let (tree, index, _) = node.rank();
    let values = match run.accumulated.get(&(name.clone(), tree)) {
        Some(Some(values)) => values.clone(),
        Some(None) => fail!("XTDE3400", "the accumulator {name} depends on itself"),
        None => {
            run.accumulated.insert((name.clone(), tree), None);
            let values = accumulator
                .over(&node.root(), run)
                .inspect_err(|_| _ = run.accumulated.remove(&(name.clone(), tree)))?;
            run.accumulated.insert((name, tree), Some(values.clone()));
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
        let mut all = Accumulated::new();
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
        let before = self.after_rule(node, false, value, run)?;
        let inside = node
            .children()
            .try_fold(before.clone(), |value, child| limits::nested(|| self.walk(&child, value, all, run)))?;
        let after = self.after_rule(node, true, inside, run)?;
        all.insert(node.rank().1, [before, after.clone()]);
        Ok(after)
    }

    /// Of several rules that match, the last applies.
    fn after_rule(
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
