//! `xsl:sort`, for each instruction that can hold it.

use std::cmp::Ordering;

use super::{Instruction, Position, Value, instruction};
use crate::xpath::{
    Error, Expr, Expression, Focus, Item, Node, Result, Sequence, fail, sort_order, trim, uris,
};
use crate::xslt::Run;
use crate::xslt::compile::{Compiler, Element, TextTemplate};

/// The sort keys of an instruction, the weightiest first.
pub struct Sort(Vec<SortKey>);

struct SortKey {
    value: Value,
    order: TextTemplate,
    data_type: TextTemplate,
    is_compatible: bool,
    place: Node,
}

/// The value of one key for each item.
struct Column {
    values: Vec<Option<Item>>,
    is_descending: bool,
}

impl SortKey {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        element.check("select order data-type stable collation lang case-order")?;
        let order = compiler
            .attribute_template(element, "order")?
            .unwrap_or_else(|| TextTemplate::fixed("ascending"));
        let data_type = compiler.attribute_template(element, "data-type")?.unwrap_or_default();
        let by_codepoint = match element.token("collation") {
            Some(uri) => uri == uris::CODEPOINT_COLLATION,
            None => {
                element.token("lang").or(element.token("case-order")).is_none_or(|value| value.is_empty())
            }
        };
        if !by_codepoint && data_type.as_fixed().is_none_or(|name| name != "number") {
            return Err(Error::unsupported("sorting by a collation, lang or case-order").at(&element.node));
        }
        let value = match element.attribute("select") {
            None if element.children()?.is_empty() => Value::Select(Expression::new(Expr::ContextItem, None)),
            _ => compiler.refocused(|compiler| compiler.selection(element, "select"))?,
        };
        Ok(Self {
            value,
            order,
            data_type,
            is_compatible: element.site().is_compatible,
            place: element.node.clone(),
        })
    }

    fn column(
        &self,
        items: &[Item],
        prepare: &dyn Fn(&mut Run<'_>, usize),
        run: &mut Run<'_>,
        outer: Focus<'_>,
    ) -> Result<Column> {
        let is_descending = match trim(&self.order.evaluate(run, outer)?) {
            "ascending" => false,
            "descending" => true,
            other => fail!("XTDE0030", "the order must be ascending or descending, not \"{other}\""),
        };
        let convert: fn(Option<Item>) -> Option<Item> = match trim(&self.data_type.evaluate(run, outer)?) {
            "number" => |value| Some(value.map_or(f64::NAN, |value| value.to_double()).into()),
            "text" => |value| Some(value.map(|value| value.to_text()).unwrap_or_default().into()),
            "" => |value| value,
            other => fail!("XTDE0030", "the data-type must be text or number, not \"{other}\""),
        };
        let mut values = Vec::with_capacity(items.len());
        for (index, focus) in Focus::each(items).enumerate() {
            prepare(run, index);
            let value = self.value.evaluate(run, focus)?;
            let value = if self.is_compatible { value.slice(0, 1) } else { value };
            values.push(convert(value.into_atomic().map_err(|error| error.recoded("XTTE1020"))?));
        }
        // Values that compare with one compare with each other, so the sort itself cannot fail.
        let first = values.iter().flatten().next();
        values
            .iter()
            .skip(1)
            .try_for_each(|value| sort_order(first, value.as_ref()).map(drop))
            .map_err(|error| error.recoded("XTDE1030"))?;
        // Exact numbers that a double cannot tell apart would make the order contradict itself.
        if values.iter().flatten().any(|value| matches!(value, Item::Double(_) | Item::Float(_))) {
            values.iter_mut().flatten().for_each(|value| *value = value.to_double().into());
        }
        Ok(Column { values, is_descending })
    }
}

impl Sort {
    pub fn compile(compiler: &mut Compiler, keys: &[Element]) -> Result<Self> {
        keys.iter()
            .map(|key| SortKey::compile(compiler, key).map_err(|error| error.at(&key.node)))
            .collect::<Result<_>>()
            .map(Self)
    }

    #[inline]
    pub fn sorted(&self, items: Sequence, run: &mut Run<'_>, outer: Focus<'_>) -> Result<Sequence> {
        if self.0.is_empty() {
            return Ok(items);
        }
        Ok(self
            .order(&items, &|_, _| {}, run, outer)?
            .into_iter()
            .map(|index| items[index].clone())
            .collect())
    }

    /// The indexes of the items in sorted order. `prepare` is called before each item's key is evaluated.
    pub fn order(
        &self,
        items: &[Item],
        prepare: &dyn Fn(&mut Run<'_>, usize),
        run: &mut Run<'_>,
        outer: Focus<'_>,
    ) -> Result<Vec<usize>> {
        let columns = self
            .0
            .iter()
            .map(|key| key.column(items, prepare, run, outer).map_err(|error| error.at(&key.place)));
        let (columns, mut indexes): (Vec<Column>, Vec<usize>) =
            (columns.collect::<Result<_>>()?, (0..items.len()).collect());
        indexes.sort_by(|&a, &b| {
            let by = |Column { values, is_descending }: &Column| {
                let order = sort_order(values[a].as_ref(), values[b].as_ref()).unwrap_or(Ordering::Equal);
                if *is_descending { order.reverse() } else { order }
            };
            columns.iter().map(by).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        Ok(indexes)
    }
}

pub fn perform_sort(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (keys, content) = element.leading("sort")?;
    let (sort, items) =
        (Sort::compile(compiler, &keys)?, compiler.selection_from(element, "select", content)?);
    instruction(move |run, focus, out| out.append(sort.sorted(items.evaluate(run, focus)?, run, focus)?))
}
