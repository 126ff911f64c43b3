//! `xsl:number`: counting a node's place. How the numbers are spelt is in `numbering.rs`.

use super::{Instruction, Position, instruction};
use crate::xpath::numbering::{self, Style};
use crate::xpath::{
    AtomicType, Axis, Error, Focus, Item, Node, NodeTest, Rank, Result, Rounding, Sequence, fail, trim, words,
};
use crate::xslt::Run;
use crate::xslt::compile::{Compiler, Element, TextTemplate};
use crate::xslt::pattern::{Pattern, any_matches};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Single,
    Multiple,
    Any,
}

struct Counter {
    level: Level,
    count: Option<Vec<Pattern>>,
    from: Vec<Pattern>,
    /// The instruction, if its patterns read no local variable, so that its last count still holds.
    cache_key: Option<Rank>,
}

impl Counter {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        let level = match element.token("level").as_deref() {
            None | Some("single") => Level::Single,
            Some("multiple") => Level::Multiple,
            Some("any") => Level::Any,
            Some(other) => fail!("XTSE0020", "the level must be single, multiple or any, not \"{other}\""),
        };
        let reads = compiler.frame.local_reads;
        let mut pattern =
            |name: &str| element.attribute(name).map(|_| compiler.pattern(element, name)).transpose();
        let (count, from) = (pattern("count")?, pattern("from")?.unwrap_or_default());
        Ok(Self {
            level,
            count,
            from,
            cache_key: (compiler.frame.local_reads == reads).then(|| element.node.rank()),
        })
    }

    fn counts(&self, node: &Node, subject: &Node, run: &mut Run<'_>) -> Result<bool> {
        match &self.count {
            Some(count) => any_matches(count, &node.clone().into(), run),
            None => Ok(node.kind() == subject.kind() && node.name() == subject.name()),
        }
    }

    fn numbers(&self, subject: &Node, run: &mut Run<'_>) -> Result<Vec<usize>> {
        if self.level == Level::Any {
            let count = self.count_back(subject.and_all_before(), subject, run)?;
            return Ok((count > 0).then_some(count).into_iter().collect());
        }
        let mut numbers = Vec::new();
        for node in subject.lineage() {
            if self.counts(&node, subject, run)? {
                let siblings = node.axis(Axis::PrecedingSibling, &NodeTest::ANY);
                numbers
                    .insert(0, self.count_back(std::iter::once(node.clone()).chain(siblings), subject, run)?);
            }
            if (self.level == Level::Single && !numbers.is_empty())
                || any_matches(&self.from, &node.into(), run)?
            {
                break;
            }
        }
        Ok(numbers)
    }

    /// How many of some nodes count. It stops at the one that was counted last, so a list takes linear time.
    fn count_back(
        &self,
        nodes: impl Iterator<Item = Node>,
        subject: &Node,
        run: &mut Run<'_>,
    ) -> Result<usize> {
        let cached = self.cache_key.and_then(|key| run.counts.get(&key).cloned());
        let (mut nearest, mut count) = (None, 0);
        for node in nodes {
            if self.counts(&node, subject, run)? {
                nearest.get_or_insert_with(|| node.clone());
                if let Some((_, known)) = cached.as_ref().filter(|(counted, _)| *counted == node) {
                    count += known;
                    break;
                }
                count += 1;
            }
            if self.level == Level::Any && any_matches(&self.from, &node.into(), run)? {
                break;
            }
        }
        run.counts.extend(self.cache_key.zip(nearest.map(|node| (node, count))));
        Ok(count)
    }
}

/// The numbers that a `value` gives. `None` is NaN, which XSLT 1.0 prints.
fn stated_numbers(values: Sequence, is_compatible: bool) -> Result<Option<Vec<usize>>> {
    let whole = |value: &Item| {
        let number = if value.is_number() { value.clone() } else { value.to_double().into() };
        match number.rounded(0, Rounding::HalfUp)?.cast(AtomicType::Integer) {
            Ok(Item::Integer(number @ 0..)) => Ok(number as usize),
            Ok(Item::BigInteger(_)) => Err(Error::unsupported("numbering beyond 64 bits")),
            _ => {
                fail!("XTDE0980", "xsl:number needs a number that is not negative, not {}", value.describe())
            }
        }
    };
    match values.first() {
        Some(first) if is_compatible && !first.to_double().is_nan() => Ok(Some(vec![whole(first)?])),
        _ if is_compatible => Ok(None),
        _ => values.iter().map(whole).collect::<Result<_>>().map(Some),
    }
}

pub fn number(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (value, select) = (compiler.optional(element, "value")?, compiler.optional(element, "select")?);
    let counter = Counter::compile(compiler, element)?;
    let is_compatible = element.site().is_compatible;
    let place = element.node.clone();
    let mut options = Vec::new();
    for name in ["format", "lang", "ordinal", "start-at", "grouping-separator", "grouping-size"] {
        options.push(compiler.attribute_template(element, name)?.unwrap_or_default());
    }
    if value.is_some()
        && ["select", "level", "count", "from"].iter().any(|name| element.attribute(name).is_some())
    {
        fail!("XTSE0975", "with a value, xsl:number takes no select, level, count or from");
    } else if value.is_none() && select.is_none() {
        compiler.note_use_of_focus();
    }
    let text = move |run: &mut Run<'_>, focus: Focus<'_>| {
        let numbers = match (&value, &select) {
            (Some(value), _) => stated_numbers(value.evaluate(run, focus)?, is_compatible)?,
            (None, Some(select)) => match select.evaluate(run, focus)? {
                Sequence::One(Item::Node(node)) => Some(counter.numbers(&node, run)?),
                other => fail!("XTTE1000", "xsl:number needs one node, not {}", other.describe()),
            },
            (None, None) => {
                Some(counter.numbers(focus.node().map_err(|error| error.recoded("XTTE0990"))?, run)?)
            }
        };
        let Some(mut numbers) = numbers else { return Ok("NaN".to_owned()) };
        let options = options
            .iter()
            .map(|option: &TextTemplate| option.evaluate(run, focus))
            .collect::<Result<Vec<_>>>()?;
        let [format, lang, ordinal, start_at, separator, size] = &options[..] else {
            return Ok(String::new());
        };
        if !lang.is_empty() && Item::from(lang.clone()).cast(AtomicType::Language).is_err() {
            fail!("XTDE0030", "\"{lang}\" is no language");
        }
        let starts: Vec<isize> = words(start_at)
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()
            .map_err(|_| Error::new("XTDE0030", "start-at takes integers"))?;
        for (number, start) in numbers.iter_mut().zip(starts.iter().chain(starts.last().into_iter().cycle()))
        {
            *number = number
                .checked_add_signed(start.saturating_sub(1))
                .ok_or_else(|| Error::unsupported("numbering below 0"))?;
        }
        let grouping = trim(size)
            .parse()
            .ok()
            .filter(|&size| size > 0 && !separator.is_empty())
            .map(|size| (separator.as_str(), size));
        let is_ordinal = !matches!(trim(ordinal), "" | "no" | "false" | "0");
        numbering::format_list(&numbers, format, Style { is_ordinal, grouping })
    };
    instruction(move |run, focus, out| out.text(&text(run, focus).map_err(|error| error.at(&place))?, false))
}
