//! Template rules: which one an item gets, and what happens if it gets none.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use super::calls::Arguments;
use super::code::Applicable;
use super::pattern::Pattern;
use super::sink::Sink;
use super::{Framed, Run};
use crate::xpath::{
    Axis, Focus, Inheritance, Item, Kind, Name, NameTest, Node, NodeTest, Result, Sequence, along, fail,
    limits,
};

#[derive(Clone)]
pub struct Rule {
    pub pattern: Rc<Framed<Pattern>>,
    pub template: usize,
    pub precedence: u32,
    /// The precedences of the modules that its own imports.
    pub imports: Range<u32>,
    pub priority: f64,
    pub has_stated_priority: bool,
}

impl Rule {
    /// The alternatives of one pattern count as one rule if their template states a priority.
    fn is_twin_of(&self, other: &Self) -> bool {
        self.template == other.template && self.has_stated_priority
    }
}

/// The built-in rule of a mode.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OnNoMatch {
    #[default]
    TextOnlyCopy,
    ShallowCopy,
    DeepCopy,
    ShallowSkip,
    DeepSkip,
    Fail,
}

#[derive(Default)]
pub struct Mode {
    pub name: Option<Name>,
    pub on_no_match: OnNoMatch,
    /// Whether it is an error if two rules are equally good.
    pub forbids_ties: bool,
    /// Those that apply to the source, if a run starts in this mode.
    pub accumulators: Applicable,
    /// The best first.
    rules: Vec<Rule>,
    /// The numbers of the rules that a node could match, by its name, and for any other name.
    by_name: HashMap<u32, Vec<usize>>,
    for_other_names: Vec<usize>,
}

impl Mode {
    pub fn named(name: Option<Name>) -> Self {
        Self { name, ..Self::default() }
    }

    /// Takes the rules in the order of the stylesheet. Of equal ones, the last wins.
    pub fn set_rules(&mut self, mut rules: Vec<Rule>) {
        rules.reverse();
        rules.sort_by(|a, b| b.precedence.cmp(&a.precedence).then(b.priority.total_cmp(&a.priority)));
        for (number, rule) in rules.iter().enumerate() {
            match rule
                .pattern
                .inner
                .last_test()
                .filter(|test| test.kind != Some(Kind::Document))
                .map(|test| &test.name)
            {
                Some(NameTest::Exact(name)) => {
                    self.by_name.entry(name.id()).or_insert_with(|| self.for_other_names.clone()).push(number)
                }
                _ => self
                    .by_name
                    .values_mut()
                    .chain([&mut self.for_other_names])
                    .for_each(|list| list.push(number)),
            }
        }
        self.rules = rules;
    }

    /// The templates that every document gets, from the best, as far as that is plain to see.
    pub fn templates_for_any_document(&self) -> impl Iterator<Item = usize> {
        let could_match = |rule: &&Rule| {
            rule.pattern.inner.last_test().is_none_or(|test| test.kind == Some(Kind::Document))
        };
        self.rules
            .iter()
            .filter(could_match)
            .take_while(|rule| rule.pattern.inner.is_root())
            .map(|rule| rule.template)
    }
}

/// Which rules an item may get.
#[derive(Clone, Copy)]
pub enum Among {
    All,
    /// `xsl:next-match`: those that are worse than the current one.
    Later,
    /// `xsl:apply-imports`: those that the current one's module imports.
    Imported,
}

impl Run<'_> {
    pub(super) fn apply_templates(
        &mut self,
        items: &[Item],
        mode: usize,
        arguments: &Arguments,
        out: &mut Sink,
    ) -> Result<()> {
        self.with(
            |current| &mut current.mode,
            mode,
            |run| Focus::each(items).try_for_each(|focus| run.apply_rule(Among::All, arguments, focus, out)),
        )
    }

    pub(super) fn apply_rule(
        &mut self,
        among: Among,
        arguments: &Arguments,
        focus: Focus<'_>,
        out: &mut Sink,
    ) -> Result<()> {
        let mode = &self.stylesheet.modes[self.current.mode];
        match self.find_rule(mode, among, focus.item()?)? {
            Some(number) => self.with(
                |current| &mut current.rule,
                Some(number),
                |run| run.call_template(mode.rules[number].template, arguments, focus, out),
            ),
            None => self.apply_built_in(mode.on_no_match, focus.item()?, arguments, out),
        }
    }

    #[inline(never)]
    fn find_rule(&mut self, mode: &Mode, among: Among, item: &Item) -> Result<Option<usize>> {
        let (name, mut found) = (item.as_node().and_then(Node::name), None::<usize>);
        for &number in name.and_then(|name| mode.by_name.get(&name.id())).unwrap_or(&mode.for_other_names) {
            let Rule { pattern, precedence, priority, template, .. } = &mode.rules[number];
            match found.map(|found| &mode.rules[found]) {
                Some(best) if (best.precedence, best.priority) != (*precedence, *priority) => break,
                Some(best) if best.template == *template => continue,
                _ => {}
            }
            let is_allowed = match (among, self.current.rule) {
                (Among::Later, Some(current)) => {
                    number > current && !mode.rules[number].is_twin_of(&mode.rules[current])
                }
                (Among::Imported, Some(current)) => mode.rules[current].imports.contains(precedence),
                _ => true,
            };
            // An error in a pattern means that it does not match. A limit, which has no code, is one still.
            let matches = || match pattern.inner.matches_plainly(item) {
                Some(matches) => Ok(matches),
                None => self.in_frame(pattern.slots, |run| pattern.inner.matches(item, run)),
            };
            match is_allowed.then(matches) {
                Some(Ok(true)) if !mode.forbids_ties => return Ok(Some(number)),
                Some(Ok(true)) if found.replace(number).is_some() => {
                    fail!("XTDE0540", "two template rules match {} equally well", item.describe())
                }
                Some(Err(error)) if matches!(error.code(), None | Some("XTDE0640" | "XTMM9000")) => {
                    return Err(error);
                }
                _ => {}
            }
        }
        Ok(found)
    }

    #[inline(never)]
    fn apply_built_in(
        &mut self,
        rule: OnNoMatch,
        item: &Item,
        arguments: &Arguments,
        out: &mut Sink,
    ) -> Result<()> {
        use OnNoMatch::*;
        if let (Item::Array(_), TextOnlyCopy | ShallowSkip | ShallowCopy) = (item, rule) {
            return self.apply_templates(
                &Sequence::from(item.clone()).flattened()?,
                self.current.mode,
                arguments,
                out,
            );
        }
        let mut descend = |node: &Node, out: &mut Sink| {
            if matches!(rule, ShallowCopy | ShallowSkip) {
                self.apply_templates(
                    &node.attributes().collect::<Sequence>(),
                    self.current.mode,
                    arguments,
                    out,
                )?;
            }
            let children = along(node, Axis::Child, &NodeTest::ANY, usize::MAX);
            limits::nested(|| self.apply_templates(&children, self.current.mode, arguments, out))
        };
        let node = item.as_node();
        match (rule, node.zip(node.map(Node::kind))) {
            (Fail, _) => fail!("XTDE0555", "no template rule matches {}", item.describe()),
            (ShallowCopy, Some((node, Kind::Document))) => {
                out.document(&node.base_uri(), |out| descend(node, out))
            }
            (ShallowCopy, Some((node, Kind::Element))) => {
                out.start_copy(node, true, Inheritance::All)?;
                descend(node, out)?;
                out.end_element()
            }
            (ShallowCopy | DeepCopy, _) => out.copy(item, true),
            (_, Some((node, Kind::Document))) | (TextOnlyCopy | ShallowSkip, Some((node, Kind::Element))) => {
                descend(node, out)
            }
            (TextOnlyCopy, Some((node, Kind::Text | Kind::Attribute))) => out.text(&node.value(), false),
            (TextOnlyCopy, None) if item.is_atomic() => out.text(&item.to_text(), false),
            _ => Ok(()),
        }
    }
}
