//! An element for each row, with the cells as its text or its numbered attributes.

use super::cells::arrange;
pub use super::levels::CELL_TEXT;
use super::levels::{Levels, numbering_child, repeated_number, stated_order};
use super::sheet::{self, Block, Row};
use super::text::row_in;
use super::{Candidate, Context, Proposal, Shape};
use crate::model::{CellSource, Key, Rules};
use crate::read::grid::{Flaw, Mark, Symbol};
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::Role;

/// The rows of the largest grid, with a title and a ruler. More are a run of several grids.
const MOST_ROWS: usize = Rules::MAX_SIZE + 2;
/// The widest row, with its label.
const WIDEST_ROW: usize = Rules::MAX_SIZE + 1;
/// A row's element has no more descendants than its cells, a mask and a number or two.
const MOST_CHILDREN: usize = 4;

pub fn propose<'a>(levels: &Levels<'a>, context: Context<'_>) -> Option<Proposal<'a>> {
    let is_banded = |bands: &[Element<'_>]| bands.len() == 3 && levels.last.elements.len() == 9;
    let mut elements = match &levels.groups[..] {
        [] => levels.last.elements.clone(),
        [bands] if is_banded(&bands.elements) => levels.last.elements.clone(),
        _ => return None,
    };
    let is_long_enough = |&element: &Element<'_>| {
        text_of(element).1.len() >= Rules::MIN_SIZE || in_attributes(element, false).is_some()
    };
    ((Rules::MIN_SIZE..=MOST_ROWS).contains(&elements.len())
        && elements[..Rules::MIN_SIZE].iter().any(is_long_enough))
    .then_some(())?;
    if let Some(order) = stated_order(&elements) {
        order.into_iter().zip(elements.clone()).for_each(|(position, element)| elements[position] = element);
    }
    let texts = || elements.iter().map(|&element| text_of(element).1);
    let has_spaces_for_blanks = texts()
        .all(|text| text.len() == 9 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9')))
        && texts().any(|text| text.contains("  "));
    let row_or_words = |&element: &Element<'_>| {
        let words = || Row { offset: element.offset(), symbols: vec![Symbol::Text], ..Row::default() };
        row_of(element, has_spaces_for_blanks, context.layout.locates).unwrap_or_else(words)
    };
    let rows: Vec<Row> = elements.iter().map(row_or_words).collect();

    let [Block { row, mut reading, .. }] = sheet::overlapping(&rows, context.boards, false)
        .unwrap_or_else(|| sheet::dense(&rows))
        .try_into()
        .ok()?;
    if let Ok(draft) = &mut reading
        && draft.overlapping_rules().is_none()
    {
        arrange(draft, elements[row], false);
        if let Some((name, _)) = mask_of(elements[row])
            .filter(|(name, _)| !matches!(name.role, Role::Fixed | Role::Editable | Role::Givens))
        {
            draft.assume(format!("the cells that {} marks as true were taken as the givens", name.raw));
        }
        if let Some((cause, offset)) =
            repeated_number(&elements).or_else(|| surplus(&elements, &rows, draft.size()))
        {
            reading = Err(Flaw::in_cells(cause, &sheet::symbols_of(&rows), draft.size()).at(offset));
        }
    }
    let offset = if row > 0 { rows[row].offset } else { levels.holder.offset() };
    let mut candidate = Candidate::new(reading, Shape::RowsOfText, offset);
    if context.layout.locates {
        let step = |name: &Name| {
            let is_attribute = elements[row].attribute(&name.raw).is_some();
            if is_attribute { name.attribute_step() } else { name.step.clone() }
        };
        let inner = text_of(elements[row]).0.map(|name| format!("/{}", step(name)));
        candidate.paths.push((Key::Cells, (levels.path() + &inner.unwrap_or_default()).into()));
        if let Some((name, _)) = mask_of(elements[row]) {
            candidate.paths.push((Key::Given, format!("../{}", step(name)).into()));
        }
    }
    let is_part = |element: &Element<'_>| !levels.groups.is_empty() || could_be_row(*element);
    Some(Proposal { candidate, members: levels.children().iter().copied().filter(is_part).collect() })
}

/// The row that an element would be in a run of like siblings: a text, or cells that have only a digit.
pub fn in_run(element: Element<'_>, locates: bool) -> Option<Row> {
    let is_bare_cell = |cell: Element<'_>| cell.is_bare() && cell.text().trim().len() <= CELL_TEXT;
    let row = if element.is_list(Rules::MIN_SIZE) && element.children().all(is_bare_cell) {
        let (symbols, offsets) =
            element.children().map(|cell| (Symbol::of_text(cell.text()), cell.offset())).unzip();
        let mut row = Row { offset: element.offset(), symbols, offsets, ..Row::default() };
        if locates {
            row.locate(element.span().end, CellSource::Element);
        }
        row
    } else {
        let is_short = (Rules::MIN_SIZE..=4 * WIDEST_ROW).contains(&element.text().len());
        (is_short && element.child_count() <= 1 && could_be_row(element))
            .then(|| row_of(element, false, locates))??
    };
    (Rules::MIN_SIZE..=WIDEST_ROW).contains(&row.symbols.len()).then_some(row)
}

fn row_of(element: Element<'_>, has_spaces_for_blanks: bool, locates: bool) -> Option<Row> {
    let text = text_of(element).1;
    let start = if element.text().is_empty() { element.offset() } else { element.content().start };
    let mut row = match in_attributes(element, locates) {
        Some(row) => row,
        None if has_spaces_for_blanks => row_in(&text.replace(' ', "."), start)?,
        None => row_in(text, start)?,
    };
    if locates {
        row.end = Some(element.span().end);
        row.sources.extend(
            row.offsets.iter().map(|at| CellSource::InElement(element.offset(), (at - start) as u32)),
        );
    }
    let marks = mask_of(element).map_or(Vec::new(), |(name, mask)| {
        let role = if name.role == Role::Editable { Role::Editable } else { Role::Fixed };
        mask.split_inclusive(|_| true).map(|flag| Mark::of(role, flag)).collect()
    });
    (row.symbols.len() <= WIDEST_ROW).then_some(Row { offset: element.offset(), marks, ..row })
}

/// The cause and the place of a short row too many, which in a text would be a title or a page number.
fn surplus(elements: &[Element<'_>], rows: &[Row], size: usize) -> Option<(String, Option<u64>)> {
    let is_surplus = |(element, row): &(&Element<'_>, &Row)| {
        element.role() == Role::Row && row.symbols.len() < size && !row.symbols.contains(&Symbol::Text)
    };
    let (element, row) = elements.iter().zip(rows).find(is_surplus)?;
    Some((format!("this row has {} cells, not {size}", row.symbols.len()), Some(element.offset())))
}

/// A row whose cells are numbered attributes, as in `<row c1="5" c2="" …/>`.
fn in_attributes(element: Element<'_>, locates: bool) -> Option<Row> {
    let family = element.attributes().last()?.0.family;
    let mut cells: Vec<_> =
        element.attributes().zip(0..).filter(|((name, _), _)| name.family == family).collect();
    cells.sort_by_key(|((name, _), _)| (name.raw.len(), &name.raw));
    let symbols: Vec<Symbol> = cells.iter().map(|((_, value), _)| Symbol::of_text(value)).collect();
    let sources =
        cells.iter().filter(|_| locates).map(|&(_, rank)| CellSource::Attribute(element.offset(), rank));
    (symbols.len() >= Rules::MIN_SIZE).then(|| Row { symbols, sources: sources.collect(), ..Row::default() })
}

fn could_be_row(element: Element<'_>) -> bool {
    let text = text_of(element).1;
    (element.child_count() <= 1 || mask_of(element).is_some() || numbering_child(element).is_some())
        && !text.trim().contains('\n')
        && (text.len() <= WIDEST_ROW || row_in(text, 0).is_some_and(|row| row.symbols.len() <= WIDEST_ROW))
}

/// A flag for each cell beside the digits, as in `<row digits="5347" shown="TFFT"/>`.
fn mask_of(element: Element<'_>) -> Option<(&Name, &str)> {
    let is_mask = |&(name, text): &(&Name, &str)| {
        let flags: &[u8] =
            if matches!(name.role, Role::Fixed | Role::Editable) { b"TFYNtfyn01" } else { b"TFYNtfyn" };
        text.len() >= Rules::MIN_SIZE && text.bytes().all(|flag| flags.contains(&flag))
    };
    (element.child_count() <= MOST_CHILDREN).then(|| element.properties().find(is_mask))?
}

/// The cells of a row: its own text, or else that of its longest attribute or child, with the name.
fn text_of(element: Element<'_>) -> (Option<&Name>, &str) {
    // Neither the mask nor the number of the row is its cells.
    let mask = mask_of(element).map(|(name, _)| &name.raw);
    let mask = mask.or(numbering_child(element).map(|child| &child.name().raw));
    if element.descendants().nth(MOST_CHILDREN).is_some() || (element.child_count() > 1 && mask.is_none()) {
        return (None, "");
    }
    if !element.text().is_empty() && (element.is_leaf() || mask.is_none()) {
        return (None, element.text());
    }
    let others = element.properties().filter(|(name, _)| Some(&name.raw) != mask);
    others.max_by_key(|(_, text)| text.len()).map_or((None, ""), |(name, text)| (Some(name), text))
}
