//! `xsl:merge`. Without streaming, the items of all sources are sorted together, and then cut into groups.

use std::cmp::Ordering;

use super::sort::{Column, Sort, order_in};
use super::{Instruction, Position, placed};
use crate::xpath::{Expression, Focus, Item, Result, Sequence, Text, fail, is_ncname, sort_order};
use crate::xslt::code::Applicable;
use crate::xslt::compile::{Compiler, Element};
use crate::xslt::{MergeGroup, Run};

struct Source {
    name: Text,
    anchors: Option<Anchors>,
    select: Expression,
    keys: Sort,
    is_unsorted: bool,
    accumulators: Applicable,
}

/// The items for each of which a source's `select` is evaluated.
enum Anchors {
    /// `for-each-item`
    Items(Expression),
    /// `for-each-source`
    Documents { uris: Expression, base_uri: Text },
}

impl Source {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        element.check("name for-each-item for-each-source select! streamable use-accumulators sort-before-merge validation type?")?;
        let items = compiler.optional(element, "for-each-item")?;
        let uris = compiler.optional(element, "for-each-source")?;
        let anchors = match (items, uris) {
            (Some(_), Some(_)) => fail!("XTSE3195", "for-each-item and for-each-source exclude each other"),
            (Some(items), None) => Some(Anchors::Items(items)),
            (None, Some(uris)) => {
                Some(Anchors::Documents { uris, base_uri: element.site().base_uri.clone() })
            }
            (None, None) => None,
        };
        let keys = element.parts(&["merge-key"])?;
        if keys.is_empty() {
            fail!("XTSE0010", "xsl:merge-source needs an xsl:merge-key");
        } else if element.token("name").is_some_and(|name| !is_ncname(&name)) {
            fail!("XTSE0020", "this is no name for a source");
        }
        Ok(Self {
            name: element.token("name").unwrap_or_default(),
            anchors,
            accumulators: compiler.applicable(element)?.unwrap_or_default(),
            select: compiler.required(element, "select")?,
            keys: Sort::compile(compiler, &keys)?,
            is_unsorted: element.flag("sort-before-merge", false)?,
        })
    }

    /// The sequences to be merged, one for each anchor.
    fn inputs(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Vec<Sequence>> {
        let anchors = match &self.anchors {
            None => return Ok(vec![self.select.evaluate(run, focus)?]),
            Some(Anchors::Items(items)) => items.evaluate(run, focus)?,
            Some(Anchors::Documents { uris, base_uri }) => {
                let uris = uris.evaluate(run, focus)?;
                uris.iter()
                    .map(|uri| {
                        run.document_with(&crate::uri::resolve(&uri.to_text(), base_uri), &self.accumulators)
                    })
                    .collect::<Result<_>>()?
            }
        };
        Focus::each(&anchors).map(|focus| self.select.evaluate(run, focus)).collect()
    }
}

struct Row {
    /// The number of its source.
    source: usize,
    item: Item,
}

/// The items of all sources, and a column for each key.
fn gather(sources: &[Source], run: &mut Run<'_>, focus: Focus<'_>) -> Result<(Vec<Row>, Vec<Column>)> {
    let (mut rows, mut all) = (Vec::new(), Vec::<Column>::new());
    for (number, source) in sources.iter().enumerate() {
        for input in source.inputs(run, focus)? {
            let columns = source.keys.columns(&input, &|_, _| {}, run, focus)?;
            if all.iter().zip(&columns).any(|(earlier, column)| earlier.is_descending != column.is_descending)
            {
                fail!("XTDE2210", "the sources are sorted in different orders");
            } else if !source.is_unsorted
                && (1..input.len()).any(|index| order_in(&columns, index - 1, index).is_gt())
            {
                fail!("XTDE2220", "a source of xsl:merge is not sorted by its keys");
            }
            rows.extend(input.iter().map(|item| Row { source: number, item: item.clone() }));
            for (index, mut column) in columns.into_iter().enumerate() {
                match all.get_mut(index) {
                    None => all.push(column),
                    Some(earlier) => {
                        let [a, b] = [&*earlier, &column].map(|column| column.values.iter().flatten().next());
                        sort_order(a, b).map_err(|error| error.recoded("XTTE2230"))?;
                        earlier.values.append(&mut column.values);
                        earlier.originals.append(&mut column.originals);
                    }
                }
            }
        }
    }
    all.iter_mut().for_each(Column::make_order_total);
    Ok((rows, all))
}

pub fn merge(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let mut parts = element.parts(&["merge-source", "merge-action", "fallback"])?;
    while parts.pop_if(|last| last.is("fallback")).is_some() {}
    let action = parts
        .pop_if(|last| last.is("merge-action"))
        .filter(|_| !parts.is_empty() && parts.iter().all(|part| part.is("merge-source")));
    let Some(action) = action else {
        fail!("XTSE0010", "xsl:merge needs its sources, and then one xsl:merge-action")
    };
    let sources = parts
        .iter()
        .map(|part| Source::compile(compiler, part).map_err(|error| error.at(&part.node)))
        .collect::<Result<Vec<_>>>()?;
    for (index, source) in sources.iter().enumerate() {
        if source.keys.len() != sources[0].keys.len() {
            fail!("XTSE2200", "the sources have different numbers of keys");
        } else if !source.name.is_empty()
            && sources[..index].iter().any(|earlier| earlier.name == source.name)
        {
            fail!("XTSE3190", "two sources are named {}", source.name);
        }
    }
    let body = compiler.refocused(|compiler| compiler.content(&action, Position::Inner))?;
    placed(element, move |run, focus, out| {
        let (rows, columns) = gather(&sources, run, focus)?;
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by(|&a, &b| order_in(&columns, a, b));
        let groups: Vec<&[usize]> =
            order.chunk_by(|&a, &b| order_in(&columns, a, b) == Ordering::Equal).collect();
        let firsts: Vec<Item> = groups.iter().map(|group| rows[group[0]].item.clone()).collect();
        Focus::each(&firsts).zip(groups).try_for_each(|(focus, group)| {
            let of_source = |(number, source): (usize, &Source)| {
                let own = group.iter().map(|&index| &rows[index]).filter(|row| row.source == number);
                (source.name.clone(), own.map(|row| row.item.clone()).collect())
            };
            let key = columns.iter().filter_map(|column| column.originals[group[0]].clone()).collect();
            let current =
                Some(MergeGroup { sources: sources.iter().enumerate().map(of_source).collect(), key });
            run.with(|current| &mut current.merge, current, |run| body(run, focus, out))
        })
    })
}
