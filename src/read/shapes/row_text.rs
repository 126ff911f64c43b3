//! One element for each row, with the cells as its text.

use std::borrow::Cow;

use super::groups::{arrange, repeated_number, stated_order};
use super::{Context, Found, Level};
use crate::model::Rules;
use crate::read::document::tree::Element;
use crate::read::grid::draft::Flaw;
use crate::read::grid::symbols::Symbol;
use crate::read::sheet::{self, Row};
use crate::read::text::row_in;
use crate::read::vocabulary::Role;

pub fn read(levels: &[Level<'_>], context: Context<'_>) -> Option<Vec<Found>> {
    let mut elements = match levels {
        [rows] => rows.elements.clone(),
        // Bands of rows.
        [bands, rows] if bands.elements.len().pow(2) == rows.elements.len() && bands.elements.len() == 3 => {
            rows.elements.clone()
        }
        _ => return None,
    };
    if elements.len() < Rules::MIN_SIZE
        || !elements
            .iter()
            .take(4)
            .any(|&element| text_of(element).len() >= Rules::MIN_SIZE || in_attributes(element).is_some())
    {
        return None;
    }
    if let Some(order) = stated_order(&elements) {
        let written = elements.clone();
        order.into_iter().zip(written).for_each(|(position, element)| elements[position] = element);
    }
    let is_nine_wide =
        |text: &str| text.len() == 9 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    let has_spaces_for_blanks = elements.iter().all(|&element| is_nine_wide(text_of(element)))
        && elements.iter().any(|&element| text_of(element).contains("  "));
    let row = |&element: &Element<'_>| {
        let offset = if element.text().is_empty() { element.offset() } else { element.content().start };
        let text = if has_spaces_for_blanks {
            text_of(element).replace(' ', ".").into()
        } else {
            Cow::from(text_of(element))
        };
        let row = in_attributes(element)
            .or_else(|| row_in(&text, offset))
            .filter(|row| row.symbols.len() <= Rules::MAX_SIZE + 1);
        Row {
            offset: element.offset(),
            ..row.unwrap_or(Row { symbols: vec![Symbol::Text], ..Row::default() })
        }
    };
    let rows: Vec<Row> = elements.iter().map(row).collect();
    let mut found = Vec::new();
    for sheet::Block { row, mut reading, .. } in sheet::dense(&rows) {
        if let Ok(draft) = &reading
            && let Some(flaw) = repeated_number(&elements).or_else(|| surplus(&elements, &rows, draft.size))
        {
            reading = Err(flaw);
        }
        if let Ok(draft) = &mut reading {
            arrange(draft, elements[row], false, context);
            if !context.accepts(draft) {
                continue;
            }
        }
        found.push(Found { reading, offset: (row > 0).then_some(rows[row].offset) });
    }
    (!found.is_empty()).then_some(found)
}

/// A short row of cells too many, which in a text would be a title or a page number.
fn surplus(elements: &[Element<'_>], rows: &[Row], size: usize) -> Option<Flaw> {
    let is_surplus = |(element, row): &(&Element<'_>, &Row)| {
        element.role() == Role::Row && row.symbols.len() < size && !row.symbols.contains(&Symbol::Text)
    };
    let (element, row) = elements.iter().zip(rows).find(is_surplus)?;
    Some(Flaw::near_miss(
        format_args!("this row has {} cells, not {size}", row.symbols.len()),
        Some(element.offset()),
    ))
}

/// A row whose cells are numbered attributes, as in `<row c1="5" c2="" …/>`.
fn in_attributes(element: Element<'_>) -> Option<Row> {
    let family = element.attributes().last()?.0.family;
    let mut cells: Vec<_> = element.attributes().filter(|(name, _)| name.family == family).collect();
    cells.sort_by_key(|(name, _)| (name.raw.len(), &name.raw));
    let symbols: Vec<Symbol> = cells.iter().map(|(_, value)| Symbol::of_text(value)).collect();
    (symbols.len() >= Rules::MIN_SIZE).then(|| Row { symbols, ..Row::default() })
}

pub fn could_be_row(element: Element<'_>) -> bool {
    element.child_count() <= 1
        && row_in(text_of(element), 0).is_none_or(|row| row.symbols.len() <= Rules::MAX_SIZE + 1)
        && !text_of(element).trim().contains('\n')
}

/// The text of a row, or else its longest attribute.
fn text_of(element: Element<'_>) -> &str {
    match element.child_count() {
        0 if element.text().is_empty() => {
            element.attributes().map(|(_, value)| value).max_by_key(|value| value.len()).unwrap_or_default()
        }
        0 | 1 => element.text(),
        _ => "",
    }
}
