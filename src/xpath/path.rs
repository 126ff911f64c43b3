//! Steps, predicates, `/`, `!`, and the operators on sets of nodes.

use super::memo::{LARGE, Search};
use super::value::{Comparison, any_pair, is_same_value};
use super::{
    Axis, Collector, Environment, Expr, Focus, Item, Node, NodeTest, Predicate, Result, Sequence,
    SetOperator, Step, fail, in_document_order,
};

impl Step {
    /// The nodes that the step reaches, in document order. It may stop once it has `wanted` of them.
    #[inline(never)]
    pub fn select(&self, origin: &Node, wanted: usize, env: &mut impl Environment) -> Result<Sequence> {
        // The predicates that need no positions are applied on the way. So `following::a[@b][1]`
        // stops at the first such node.
        let (tests, rest) = self.predicates.split_at(
            self.predicates.iter().take_while(|predicate| matches!(predicate, Predicate::Test(_))).count(),
        );
        let needed = match rest.first() {
            None => wanted,
            Some(Predicate::Fixed(Expr::Constant(Sequence::One(Item::Integer(position))))) => {
                *position as usize
            }
            Some(_) => usize::MAX,
        };
        let found: Sequence =
            if let Some(all) = (needed == usize::MAX).then(|| self.remembered(origin, env)).flatten() {
                tests.iter().try_fold(all, |found, test| test.filter(found, env))?
            } else if tests.is_empty() {
                along(origin, self.axis, &self.test, needed)
            } else {
                let kept = origin.axis(self.axis, &self.test).map(Item::Node).filter_map(|node| {
                    passes(tests, &node, env).map(|passes| passes.then_some(node)).transpose()
                });
                kept.take(needed).collect::<Result<_>>()?
            };
        let found = rest.iter().try_fold(found, |found, predicate| predicate.filter(found, env))?;
        if self.axis.is_reverse() && found.len() > 1 {
            let mut nodes = found.into_vec();
            nodes.reverse();
            return Ok(nodes.into());
        }
        Ok(found)
    }

    /// The nodes below a large one are looked for only once.
    #[inline]
    fn remembered(&self, origin: &Node, env: &mut impl Environment) -> Option<Sequence> {
        let is_downward = matches!(self.axis, Axis::Child | Axis::Descendant | Axis::DescendantOrSelf);
        let memo = (is_downward && origin.size() >= LARGE).then(|| env.memo())??;
        let search = Search::Step(self.axis, self.test.clone());
        memo.get(origin, &search).or_else(|| {
            let found = along(origin, self.axis, &self.test, usize::MAX);
            memo.insert(origin, search, &found);
            Some(found)
        })
    }

    pub fn needs_positions(&self) -> bool {
        !self.predicates.iter().all(|predicate| matches!(predicate, Predicate::Test(_)))
    }

    /// Whether the step reaches a node that lies on its axis from `origin` and passes its test.
    pub fn keeps(&self, node: &Item, origin: Option<&Node>, env: &mut impl Environment) -> Result<bool> {
        match origin {
            _ if !self.needs_positions() => passes(&self.predicates, node, env),
            Some(origin) => {
                Ok(self.select(origin, usize::MAX, env)?.iter().any(|item| item.as_node() == node.as_node()))
            }
            None => {
                let alone = Sequence::One(node.clone());
                Ok(!self
                    .predicates
                    .iter()
                    .try_fold(alone, |rest, predicate| predicate.filter(rest, env))?
                    .is_empty())
            }
        }
    }
}

/// The first nodes on an axis that pass a test.
#[inline]
pub fn along(origin: &Node, axis: Axis, test: &NodeTest, most: usize) -> Sequence {
    match origin.downward(axis, test) {
        Some(nodes) => nodes.take(most).collect(),
        None => origin.axis(axis, test).take(most).collect(),
    }
}

#[inline(never)]
pub fn once_per_tree(
    number: u64,
    path: &Expr,
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let start = match path.start().evaluate(env, focus)? {
        Sequence::One(Item::Node(start)) if start.size() >= LARGE => start,
        _ => return path.evaluate(env, focus),
    };
    if let Some(known) = env.memo().and_then(|memo| memo.get(&start, &Search::Path(number))) {
        return Ok(known);
    }
    let found = path.evaluate(env, focus)?;
    env.memo().into_iter().for_each(|memo| memo.insert(&start, Search::Path(number), &found));
    Ok(found)
}

fn passes(tests: &[Predicate], item: &Item, env: &mut impl Environment) -> Result<bool> {
    for test in tests {
        if let Predicate::Test(test) = test
            && !test.test(env, Focus::on(item))?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Predicate {
    #[inline(never)]
    pub fn filter(&self, items: Sequence, env: &mut impl Environment) -> Result<Sequence> {
        if items.is_empty() {
            return Ok(items);
        }
        // What is the same for every item reads only the size of the focus.
        let stand_in = Item::Boolean(true);
        let first = Focus { size: items.len() as u32, ..Focus::on(&stand_in) };
        match self {
            Self::Fixed(expr) => Ok(match expr.evaluate(env, first)? {
                Sequence::One(Item::Integer(position @ 1..)) => {
                    items.slice(position as usize - 1, position as usize)
                }
                Sequence::One(number) if number.is_number() => {
                    between(&items, number.to_double(), number.to_double())
                }
                other if other.to_bool()? => items,
                _ => Sequence::Empty,
            }),
            Self::Bound(comparison, limit, is_compatible) => {
                let limit = limit.evaluate(env, first)?;
                let number = if let [only] = &limit[..]
                    && only.is_number()
                {
                    only.to_double()
                } else {
                    f64::NAN
                };
                match comparison {
                    _ if number.is_nan() || (*comparison == Comparison::NotEqual && number != 1.0) => {
                        keep(&items, |focus| {
                            any_pair(*comparison, &(focus.position as usize).into(), &limit, *is_compatible)
                        })
                    }
                    Comparison::Equal => Ok(between(&items, number, number)),
                    Comparison::Less => Ok(between(&items, 1.0, number.ceil() - 1.0)),
                    Comparison::LessOrEqual => Ok(between(&items, 1.0, number)),
                    Comparison::Greater | Comparison::NotEqual => {
                        Ok(between(&items, number.floor() + 1.0, f64::MAX))
                    }
                    Comparison::GreaterOrEqual => Ok(between(&items, number, f64::MAX)),
                }
            }
            Self::Test(expr) => keep(&items, |focus| expr.test(env, focus)),
            Self::General(expr) => keep(&items, |focus| match expr.evaluate(env, focus)? {
                Sequence::One(number) if number.is_number() => {
                    Ok(is_same_value(&number, &(focus.position as usize).into()))
                }
                other => other.to_bool(),
            }),
        }
    }
}

/// The items whose positions lie from `first` to `last`.
pub fn between(items: &Sequence, first: f64, last: f64) -> Sequence {
    // `as` rounds down, and takes NaN and whatever is negative to 0.
    let before = first as usize - usize::from(first >= 1.0 && first as usize as f64 == first);
    if first.is_nan() { Sequence::Empty } else { items.slice(before, last as usize) }
}

#[inline]
fn keep(items: &[Item], mut is_kept: impl FnMut(Focus<'_>) -> Result<bool>) -> Result<Sequence> {
    let mut kept = Collector::default();
    for (focus, item) in Focus::each(items).zip(items) {
        if is_kept(focus)? {
            kept.add(item.clone().into())?;
        }
    }
    Ok(kept.finish())
}

#[inline(never)]
pub fn map(items: &[Item], body: &Expr, env: &mut impl Environment) -> Result<Sequence> {
    let mut all = Collector::default();
    Focus::each(items).try_for_each(|focus| all.add(body.evaluate(env, focus)?))?;
    Ok(all.finish())
}

#[inline(never)]
pub fn follow([left, right]: &[Expr; 2], env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    let origins = left.evaluate(env, focus)?;
    if let (Sequence::One(Item::Node(origin)), Expr::Step(step)) = (&origins, right) {
        return step.select(origin, usize::MAX, env);
    } else if let Some(atomic) = origins.iter().find(|item| item.as_node().is_none()) {
        fail!("XPTY0019", "only nodes can stand before a /, not {}", atomic.describe());
    }
    let found = map(&origins, right, env)?;
    match found.iter().filter_map(Item::as_node).count() {
        0 => Ok(found),
        nodes if nodes == found.len() => Ok(in_document_order(found)),
        _ => fail!("XPTY0018", "a path gives both nodes and atomic values"),
    }
}

#[inline(never)]
pub fn combine(
    operator: SetOperator,
    [left, right]: &[Expr; 2],
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let (left, right) = (left.evaluate(env, focus)?, right.evaluate(env, focus)?);
    if let Some(atomic) = left.iter().chain(right.iter()).find(|item| item.as_node().is_none()) {
        fail!("XPTY0004", "union, intersect and except take nodes, not {}", atomic.describe());
    } else if operator == SetOperator::Union {
        let mut all = Collector::default();
        all.add(left).and(all.add(right))?;
        return Ok(in_document_order(all.finish()));
    }
    let (right, rank) = (in_document_order(right), |item: &Item| item.as_node().map(Node::rank));
    let is_kept = |node: &&Item| {
        right.binary_search_by_key(&rank(node), rank).is_ok() == (operator == SetOperator::Intersect)
    };
    Ok(in_document_order(left).iter().filter(is_kept).cloned().collect())
}
