//! `xsl:sort`, for each instruction that can hold it.

use std::cmp::Ordering;

use super::{Instruction, Position, Value, instruction};
use crate::xpath::{
    AtomicType, Collation, Expr, Expression, Focus, Item, Result, Sequence, fail, sort_order, trim,
};
use crate::xslt::Run;
use crate::xslt::compile::{Compiler, Element, TextTemplate, parse_flag};

/// The sort keys of an instruction, the weightiest first.
pub struct Sort(Vec<SortKey>);

struct SortKey {
    value: Value,
    order: TextTemplate,
    data_type: TextTemplate,
    collation: TextTemplate,
    lang: TextTemplate,
    case_order: TextTemplate,
    element: Element,
}

/// The value of one key for each item.
pub struct Column {
    /// As they are compared, after `data-type` and the collation.
    pub values: Vec<Option<Item>>,
    /// As they were evaluated. Only a merge key keeps them, for `current-merge-key()`.
    pub originals: Vec<Option<Item>>,
    pub is_descending: bool,
}

impl Column {
    /// Exact numbers that a double cannot tell apart would make the order contradict itself.
    pub fn make_order_total(&mut self) {
        if self.values.iter().flatten().any(|value| matches!(value, Item::Double(_) | Item::Float(_))) {
            self.values.iter_mut().flatten().for_each(|value| *value = value.to_double().into());
        }
    }
}

/// The order of two items, by their indexes.
pub fn order_in(columns: &[Column], a: usize, b: usize) -> Ordering {
    let by = |Column { values, is_descending, .. }: &Column| {
        let order = sort_order(values[a].as_ref(), values[b].as_ref()).unwrap_or(Ordering::Equal);
        if *is_descending { order.reverse() } else { order }
    };
    columns.iter().map(by).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

impl SortKey {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        element.check("select order data-type stable collation lang case-order")?;
        let order = compiler
            .attribute_template(element, "order")?
            .unwrap_or_else(|| TextTemplate::fixed("ascending"));
        let data_type = compiler.attribute_template(element, "data-type")?.unwrap_or_default();
        let mut template = |name| compiler.attribute_template(element, name).map(Option::unwrap_or_default);
        let (collation, lang, case_order) =
            (template("collation")?, template("lang")?, template("case-order")?);
        if let Some(stable) = template("stable")?.as_fixed().filter(|stable| !stable.is_empty()) {
            parse_flag("stable", stable)?;
        }
        let value = match element.attribute("select") {
            None if element.children()?.is_empty() => Value::Select(Expression::new(Expr::ContextItem, None)),
            _ => compiler.refocused(|compiler| compiler.selection(element, "select"))?,
        };
        Ok(Self { value, order, data_type, collation, lang, case_order, element: element.clone() })
    }

    fn collation(&self, run: &mut Run<'_>, outer: Focus<'_>) -> Result<Collation> {
        let [uri, language, case_order] =
            [&self.collation, &self.lang, &self.case_order].map(|part| part.evaluate(run, outer));
        match (trim(&uri?), trim(&language?), trim(&case_order?)) {
            ("", "", "") => Ok(self.element.site().collation),
            ("", language, order @ ("" | "upper-first" | "lower-first"))
                if language.is_empty() || Item::from(language).cast(AtomicType::Language).is_ok() =>
            {
                Collation::of_language(language, order == "upper-first")
            }
            ("", ..) => fail!("XTDE0030", "lang or case-order has a value that it cannot take"),
            (uri, ..) => Collation::named(&crate::uri::resolve(uri, &self.element.site().base_uri))
                .map_err(|error| error.recoded("XTDE1035")),
        }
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
        let (mut values, collation) = (Vec::with_capacity(items.len()), self.collation(run, outer)?);
        let (keeps_originals, mut originals) = (self.element.is("merge-key"), Vec::new());
        for (index, focus) in Focus::each(items).enumerate() {
            prepare(run, index);
            let value = self.value.evaluate(run, focus)?;
            let value = if self.element.site().is_compatible { value.slice(0, 1) } else { value };
            let value = value.atomized()?.into_atomic().map_err(|error| error.recoded("XTTE1020"))?;
            if keeps_originals {
                originals.push(value.clone());
            }
            values.push(convert(value).map(|value| collation.fold(&value)));
        }
        // Values that compare with one compare with each other, so the sort itself cannot fail.
        let first = values.iter().flatten().next();
        values
            .iter()
            .skip(1)
            .try_for_each(|value| sort_order(first, value.as_ref()).map(drop))
            .map_err(|error| error.recoded("XTDE1030"))?;
        let mut column = Column { values, originals, is_descending };
        column.make_order_total();
        Ok(column)
    }
}

impl Sort {
    pub fn compile(compiler: &mut Compiler, keys: &[Element]) -> Result<Self> {
        if let Some(key) = keys.iter().skip(1).find(|key| key.attribute("stable").is_some()) {
            return Err(key.error("XTSE1017", "only the first key may say stable"));
        }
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
        let columns = self.columns(items, prepare, run, outer)?;
        let mut indexes = Vec::from_iter(0..items.len());
        indexes.sort_by(|&a, &b| order_in(&columns, a, b));
        Ok(indexes)
    }

    pub fn columns(
        &self,
        items: &[Item],
        prepare: &dyn Fn(&mut Run<'_>, usize),
        run: &mut Run<'_>,
        outer: Focus<'_>,
    ) -> Result<Vec<Column>> {
        self.0
            .iter()
            .map(|key| key.column(items, prepare, run, outer).map_err(|error| error.at(&key.element.node)))
            .collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

pub fn perform_sort(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (keys, content) = element.leading("sort")?;
    let sort = Sort::compile(compiler, &keys)?;
    let items = compiler.selection_from(element, "select", content)?;
    instruction(move |run, focus, out| out.append(sort.sorted(items.evaluate(run, focus)?, run, focus)?))
}
