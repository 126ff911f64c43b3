//! Patterns: paths that are read from the right, to ask whether they would reach a given node.

use super::Run;
use crate::xpath::{
    Axis, Binary, Environment, Expr, Focus, Item, Kind, NameTest, Node, NodeTest, Result, SetOperator, Step,
    fail,
};

/// One alternative of a pattern.
pub struct Pattern {
    start: Start,
    steps: Vec<Step>,
    /// Where `current()` finds the item that is being matched.
    pub current_slot: Option<usize>,
    /// Whether it reads nothing that can change during a run.
    pub is_stable: bool,
}

enum Start {
    Anywhere,
    Root,
    /// The nodes of `key(…)`, `id(…)`, `doc(…)` or a variable.
    Among(Expr),
    /// `.[…]`, which may match any item.
    Filtered(Expr),
    /// A path that cannot be read from the right, such as `a/(b | c)`. It is tried from each ancestor.
    Below(Expr),
    /// `a intersect b` or `a except b`, with the alternatives of each side, and whether the second must match.
    Combined(Box<[Vec<Pattern>; 2]>, bool),
}

/// Whether a path has `|`, `intersect` or `except` in one of its steps, or a step in brackets with a predicate.
fn is_branched(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(Binary::Path, sides) => sides.iter().any(is_branched),
        Expr::Filter(filter) => {
            matches!(
                filter.0,
                Expr::Root | Expr::Step(_) | Expr::FixedPath(..) | Expr::Binary(Binary::Path, _)
            ) || is_branched(&filter.0)
        }
        _ => matches!(expr, Expr::Binary(Binary::Set(_), _)),
    }
}

impl Pattern {
    /// The alternatives of an expression that has the form of a pattern.
    pub fn alternatives(expr: Expr, all: &mut Vec<Self>) -> Result<()> {
        let expr = if let Expr::FixedPath(_, path) = expr { *path } else { expr };
        if let Expr::Binary(Binary::Set(SetOperator::Union), sides) = expr {
            return sides.into_iter().try_for_each(|side| Self::alternatives(side, all));
        }
        let mut pattern =
            Self { start: Start::Anywhere, steps: Vec::new(), current_slot: None, is_stable: false };
        match expr {
            Expr::Binary(Binary::Set(operator), sides) => {
                let mut both = [Vec::new(), Vec::new()];
                sides.into_iter().zip(&mut both).try_for_each(|(side, all)| Self::alternatives(side, all))?;
                pattern.start = Start::Combined(both.into(), operator == SetOperator::Intersect);
            }
            _ if is_branched(&expr) => pattern.start = Start::Below(expr),
            _ => pattern.extend(expr)?,
        }
        all.push(pattern);
        Ok(())
    }

    fn extend(&mut self, expr: Expr) -> Result<()> {
        fn base_of(expr: &Expr) -> &Expr {
            if let Expr::Filter(filter) = expr { base_of(&filter.0) } else { expr }
        }
        let is_first = self.steps.is_empty() && matches!(self.start, Start::Anywhere);
        match expr {
            Expr::Binary(Binary::Path, sides) => {
                return sides.into_iter().try_for_each(|side| self.extend(side));
            }
            Expr::Step(step)
                if !step.axis.is_reverse()
                    && !matches!(step.axis, Axis::Parent | Axis::Following | Axis::FollowingSibling) =>
            {
                self.steps.push(*step)
            }
            Expr::FixedPath(_, path) => return self.extend(*path),
            Expr::Root if is_first => self.start = Start::Root,
            _ => match base_of(&expr) {
                Expr::ContextItem if is_first => self.start = Start::Filtered(expr),
                Expr::Local(_) | Expr::Global(_) if is_first => self.start = Start::Among(expr),
                Expr::Call(call)
                    if is_first
                        && ["key", "id", "element-with-id", "doc", "root"].contains(&call.signature.name) =>
                {
                    self.start = Start::Among(expr)
                }
                _ => fail!("XTSE0340", "this expression is no pattern"),
            },
        }
        Ok(())
    }

    /// What a node must be for the pattern to have a chance.
    pub fn last_test(&self) -> Option<&NodeTest> {
        self.steps.last().map(|step| &step.test)
    }

    /// Whether an item matches, if that takes no expression to tell.
    #[inline]
    pub fn matches_plainly(&self, item: &Item) -> Option<bool> {
        let (node, last) = item.as_node().zip(self.steps.last())?;
        let is_plain =
            matches!((&self.start, &self.steps[..]), (Start::Anywhere, [only]) if only.predicates.is_empty());
        match last.test.accepts(node) {
            false => Some(false),
            true => {
                (is_plain && node.kind() != Kind::Document && last.axis == node.kind().axis()).then_some(true)
            }
        }
    }

    /// Whether it is `/`.
    pub const fn is_root(&self) -> bool {
        matches!(self.start, Start::Root) && self.steps.is_empty()
    }

    pub fn default_priority(&self) -> f64 {
        match (&self.start, &self.steps[..]) {
            (Start::Root, []) => -0.5,
            (Start::Combined(sides, _), _) => sides[0][0].default_priority(),
            (Start::Filtered(Expr::ContextItem), []) => -1.0,
            (Start::Filtered(_), []) => 1.0,
            (Start::Anywhere, [only]) if only.predicates.is_empty() => name_priority(&only.test.name),
            _ => 0.5,
        }
    }

    pub fn matches(&self, item: &Item, run: &mut Run<'_>) -> Result<bool> {
        if let Some(slot) = self.current_slot {
            run.stack().set(slot, item.clone().into());
        }
        match (item, &self.start) {
            (Item::Node(node), _) => self.reaches(&self.steps, node, run),
            (_, Start::Filtered(filter)) if self.steps.is_empty() => {
                Ok(!filter.evaluate(run, Focus::on(item))?.is_empty())
            }
            _ => Ok(false),
        }
    }

    /// A step such as `row[last()]` is evaluated once for each parent, and not once for each row.
    fn keeps(&self, step: &Step, item: &Item, origin: Option<&Node>, run: &mut Run<'_>) -> Result<bool> {
        let Some((origin, node)) =
            origin.zip(item.as_node()).filter(|_| self.is_stable && step.needs_positions())
        else {
            return step.keeps(item, origin, run);
        };
        let key = (std::ptr::from_ref(step).addr(), origin.rank());
        if !run.selections.contains_key(&key) {
            let selected = step.select(origin, usize::MAX, run)?;
            run.selections.insert(key, selected.iter().filter_map(Item::as_node).map(Node::rank).collect());
        }
        Ok(run.selections[&key].binary_search(&node.rank()).is_ok())
    }

    /// Whether these first steps of the pattern lead to a node.
    fn reaches(&self, steps: &[Step], node: &Node, run: &mut Run<'_>) -> Result<bool> {
        let Some((step, before)) = steps.split_last() else {
            return Ok(match &self.start {
                Start::Anywhere => true,
                Start::Root => node.kind() == Kind::Document,
                Start::Combined(sides, wanted) => {
                    let item = node.clone().into();
                    any_matches(&sides[0], &item, run)? && any_matches(&sides[1], &item, run)? == *wanted
                }
                Start::Below(path) => {
                    for origin in node.lineage() {
                        if selects(path, origin, node, run)? {
                            return Ok(true);
                        }
                    }
                    false
                }
                Start::Among(nodes) | Start::Filtered(nodes) => selects(nodes, node.clone(), node, run)?,
            });
        };
        let is_first = before.is_empty() && matches!(self.start, Start::Anywhere);
        let is_content = !matches!(node.kind(), Kind::Attribute | Kind::Namespace);
        let back = match step.axis {
            _ if !step.test.accepts(node) => return Ok(false),
            Axis::Child if node.kind() == Kind::Document && step.test.kind != Some(Kind::Document) => {
                return Ok(false);
            }
            Axis::Child if is_content => Axis::Parent,
            Axis::Attribute | Axis::Namespace if node.kind() == step.axis.principal_kind() => Axis::Parent,
            Axis::Descendant if is_content => Axis::Ancestor,
            Axis::DescendantOrSelf if is_content => Axis::AncestorOrSelf,
            Axis::DescendantOrSelf | Axis::Itself => Axis::Itself,
            _ => return Ok(false),
        };
        let item = Item::Node(node.clone());
        // A pattern's first step also matches a node that has no parent.
        if is_first && back == Axis::Parent {
            return self.keeps(step, &item, node.parent().as_ref(), run);
        }
        for origin in node.axis(back, &NodeTest::ANY) {
            if self.reaches(before, &origin, run)? && self.keeps(step, &item, Some(&origin), run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether an expression gives a node when it is evaluated from an `origin`.
fn selects(expr: &Expr, origin: Node, node: &Node, run: &mut Run<'_>) -> Result<bool> {
    Ok(expr.evaluate(run, Focus::on(&origin.into()))?.iter().any(|item| item.as_node() == Some(node)))
}

/// The more names a test takes, the lower.
pub const fn name_priority(test: &NameTest) -> f64 {
    match test {
        NameTest::Any => -0.5,
        NameTest::InNamespace(_) | NameTest::Local(_) => -0.25,
        NameTest::Exact(_) | NameTest::Never => 0.0,
    }
}

/// Whether one of a pattern's alternatives matches.
pub fn any_matches(alternatives: &[Pattern], item: &Item, run: &mut Run<'_>) -> Result<bool> {
    let first = |run: &mut Run<'_>| {
        alternatives
            .iter()
            .map(|pattern| pattern.matches(item, run))
            .find(|result| !matches!(result, Ok(false)))
    };
    run.with(|current| &mut current.captures, Vec::new(), first).unwrap_or(Ok(false))
}
