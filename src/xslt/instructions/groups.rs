//! `xsl:for-each-group`.

use foldhash::HashMap;

use super::sort::Sort;
use super::{Instruction, Position, instruction};
use crate::xpath::{Collation, Error, Expression, Focus, Item, Result, Sequence, fail};
use crate::xslt::compile::{Compiler, Element};
use crate::xslt::functions::Matching;
use crate::xslt::pattern::{Pattern, any_matches};
use crate::xslt::{Group, Run};

enum Grouping {
    By(Expression),
    Adjacent(Expression),
    StartingWith(Vec<Pattern>),
    EndingWith(Vec<Pattern>),
}

/// The members of a group that may still grow, and its key.
type OpenGroup = (Vec<Item>, Option<Sequence>);

impl Grouping {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        let stated: Vec<_> =
            element.attributes().filter(|attribute| attribute.local_name().starts_with("group-")).collect();
        let [only] = &stated[..] else {
            fail!("XTSE1080", "xsl:for-each-group needs exactly one of its group- attributes")
        };
        match only.local_name() {
            name @ "group-by" => compiler.required(element, name).map(Self::By),
            name @ "group-adjacent" => compiler.required(element, name).map(Self::Adjacent),
            name @ "group-starting-with" => compiler.pattern(element, name).map(Self::StartingWith),
            name => compiler.pattern(element, name).map(Self::EndingWith),
        }
    }

    fn groups(&self, items: &[Item], matching: Matching, run: &mut Run<'_>) -> Result<Vec<Group>> {
        let (mut groups, mut by_key, mut has_ended) = (Vec::<OpenGroup>::new(), HashMap::default(), true);
        for (focus, item) in Focus::each(items).zip(items) {
            let (starts, key) = match self {
                Self::By(keys) => {
                    let mut its_groups = Vec::new();
                    for (key, values) in matching.keys_in(&keys.evaluate(run, focus)?.atomized()?) {
                        let index = *by_key.entry(key).or_insert(groups.len());
                        groups.extend(
                            (index == groups.len()).then(|| (Vec::new(), Some(values.to_vec().into()))),
                        );
                        if !its_groups.contains(&index) {
                            its_groups.push(index);
                            groups[index].0.push(item.clone());
                        }
                    }
                    continue;
                }
                Self::Adjacent(key) => {
                    let value = key.evaluate(run, focus)?.atomized()?;
                    if value.len() != 1 && !matching.is_composite {
                        return Err(
                            key.placed(Error::new("XTTE1100", "group-adjacent must give exactly one value"))
                        );
                    }
                    let key_of = |value: &Sequence| matching.keys_in(value).next().map(|(key, _)| key);
                    let last_key = groups.last().and_then(|(_, last)| key_of(last.as_ref()?));
                    (last_key != key_of(&value), Some(value))
                }
                Self::StartingWith(pattern) => (any_matches(pattern, item, run)?, None),
                Self::EndingWith(pattern) => {
                    (std::mem::replace(&mut has_ended, any_matches(pattern, item, run)?), None)
                }
            };
            match groups.last_mut().filter(|_| !starts) {
                Some((members, _)) => members.push(item.clone()),
                None => groups.push((vec![item.clone()], key)),
            }
        }
        Ok(groups.into_iter().map(|(members, key)| Group { members: members.into(), key }).collect())
    }
}

pub fn for_each_group(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let select = compiler.required(element, "select")?;
    let (keys, body) = element.leading("sort")?;
    let grouping = compiler.refocused(|compiler| Grouping::compile(compiler, element))?;
    let sort = Sort::compile(compiler, &keys)?;
    let body = compiler.refocused(|compiler| compiler.body(element, body, Position::Inner))?;
    let uri = compiler.attribute_template(element, "collation")?;
    let is_composite = element.flag("composite", false)?;
    let site = element.site().clone();
    if (uri.is_some() || element.attribute("composite").is_some())
        && matches!(grouping, Grouping::StartingWith(_) | Grouping::EndingWith(_))
    {
        fail!("XTSE1090", "collation and composite are only for group-by and group-adjacent");
    }
    instruction(move |run, focus, out| {
        let named = |uri: &str| {
            Collation::named(&crate::uri::resolve(uri, &site.base_uri))
                .map_err(|error| error.recoded("XTDE1110"))
        };
        let collation = uri.as_ref().map_or(Ok(site.collation), |uri| named(&uri.evaluate(run, focus)?))?;
        let matching = Matching { is_compatible: false, is_composite, collation };
        let groups = grouping.groups(&select.evaluate(run, focus)?, matching, run)?;
        let firsts: Vec<Item> = groups.iter().map(|group| group.members[0].clone()).collect();
        let make_current = |run: &mut Run<'_>, index: usize| run.current.group = Some(groups[index].clone());
        run.with(
            |current| &mut current.group,
            run.current.group.clone(),
            |run| {
                let order = sort.order(&firsts, &make_current, run, focus)?;
                let sorted: Vec<Item> = order.iter().map(|&index| firsts[index].clone()).collect();
                Focus::each(&sorted).zip(order).try_for_each(|(focus, index)| {
                    make_current(run, index);
                    run.with(|current| &mut current.rule, None, |run| body(run, focus, out))
                })
            },
        )
    })
}
