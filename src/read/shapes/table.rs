//! Tables of HTML, DocBook, OpenDocument and Excel 2003 XML.

use super::marks::{Mark, keep_givens};
use super::{Context, Found};
use crate::model::Rules;
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Reading};
use crate::read::grid::symbols::{Symbol, mostly_fit};
use crate::read::limits;
use crate::read::options::CellOrder;
use crate::read::sheet::{self, Row};
use crate::read::vocabulary::Role;

/// Sheets repeat empty rows and cells up to their edge. A gap wider than any grid says no more.
const WIDEST_GAP: usize = Rules::MAX_SIZE + 1;
/// Columns beyond this are not looked at.
const WIDEST_SHEET: usize = 200;

fn rows_of(table: Element<'_>) -> Vec<Element<'_>> {
    let mut rows = Vec::new();
    for child in table.children() {
        match child.role() {
            Role::Row => rows.push(child),
            Role::Header | Role::Table => {}
            _ => rows.extend(child.children().filter(|row| row.role() == Role::Row)),
        }
    }
    rows
}

fn cells_of(row: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    row.children().filter(|cell| cell.role() == Role::Cell || cell.name().is("covered-table-cell"))
}

/// Whether it is a table of one of the known vocabularies, and not someone's own rows and cells.
pub fn is_table(element: Element<'_>) -> bool {
    element.role() == Role::Table
        && rows_of(element).into_iter().flat_map(cells_of).any(|cell| {
            ["td", "entry", "table-cell"].iter().any(|name| cell.name().is(name))
                || cell.child("data").is_some()
        })
}

pub fn read(table: Element<'_>, context: Context<'_>) -> Vec<Found> {
    let elements = rows_of(table);
    let cells = || elements.iter().flat_map(|&row| cells_of(row));
    if cells().any(|cell| cell.descendants().any(|inner| inner.role() == Role::Table)) {
        return nested_boxes(cells(), context)
            .map(|reading| Found { reading, offset: None })
            .into_iter()
            .collect();
    }
    let is_sheet = cells().next().is_some_and(|cell| !cell.name().is("td") && !cell.name().is("entry"));
    let rows = rows_from(&elements, context);
    let blocks = if is_sheet { sheet::sparse(&rows) } else { sheet::dense(&rows) };
    let is_alone = blocks.len() == 1;
    let found = blocks.into_iter().map(|block| Found {
        reading: block.reading.map(|draft| context.in_stated_order(draft)),
        offset: (!is_alone).then(|| rows[block.row].offset),
    });
    found.filter(|found| found.reading.as_ref().map_or(true, |draft| context.accepts(draft))).collect()
}

/// How many rows or cells an element stands for, and how many were skipped before it.
fn extent(element: Element<'_>, so_far: usize) -> (usize, usize) {
    let (mut repeats, mut skipped) = (1, 0);
    for (name, value) in element.attributes() {
        let number = || value.trim().parse::<usize>().unwrap_or(1);
        if name.raw.ends_with("-repeated") {
            repeats = number();
        } else if name.role == Role::Index && name.is("index") {
            skipped = number().saturating_sub(so_far.saturating_add(1));
        }
    }
    (repeats, skipped)
}

fn rows_from(elements: &[Element<'_>], context: Context<'_>) -> Vec<Row> {
    let (mut rows, mut marks): (Vec<Row>, Vec<Option<Mark>>) = Default::default();
    let mut row_number = 0usize;
    for &element in elements {
        let (mut row, mut row_marks) = (Row { offset: element.offset(), ..Row::default() }, Vec::new());
        let mut column = 0usize;
        row.symbols.reserve(element.child_count());
        row.offsets.reserve(element.child_count());
        for cell in cells_of(element) {
            if let Some(byte) = cell.sole_byte() {
                row.symbols.push(Symbol::of_byte(byte));
                row.offsets.push(cell.offset());
                column += 1;
                continue;
            }
            row_marks.resize(row.symbols.len(), None);
            let (repeats, skipped) = extent(cell, column);
            column = column.saturating_add(skipped).saturating_add(repeats);
            for (count, (symbol, mark)) in [(skipped, (Symbol::Empty, None)), (repeats, content_of(cell))] {
                let length = WIDEST_SHEET.min(row.symbols.len() + count.min(WIDEST_GAP));
                row.symbols.resize(length, symbol);
                row.offsets.resize(length, cell.offset());
                row_marks.resize(length, mark);
            }
        }
        let (repeats, skipped) = extent(element, row_number);
        row_number = row_number.saturating_add(skipped).saturating_add(repeats);
        rows.extend((0..skipped.min(WIDEST_GAP)).map(|_| Row { offset: row.offset, ..Row::default() }));
        // A row of heading cells only is no row of the grid.
        let is_heading = row.symbols.is_empty() && element.children().any(|cell| cell.role() == Role::Header);
        let copies =
            if is_heading || rows.len() > limits::RECORD_NODES { 0 } else { repeats.min(WIDEST_GAP) };
        for row in std::iter::repeat_n(row, copies) {
            marks.extend(row_marks.iter().copied().chain(std::iter::repeat(None)).take(row.symbols.len()));
            rows.push(row);
        }
    }
    if !context.is_solution && marks.iter().any(Option::is_some) {
        keep_givens(rows.iter_mut().flat_map(|row| &mut row.symbols).zip(marks));
    }
    rows
}

fn content_of(cell: Element<'_>) -> (Symbol, Option<Mark>) {
    if let Some(menu) = cell.descendants().find(|part| part.name().is("select")) {
        let chosen = menu.descendants().find(|option| option.attribute("selected").is_some());
        return (chosen.map_or(Symbol::Empty, |option| Symbol::of_text(option.text())), Some(Mark::Typed));
    }
    let parts = || std::iter::once(cell).chain(cell.descendants());
    let attributes = || parts().flat_map(Element::attributes);
    let value = attributes()
        .find(|(name, value)| name.role == Role::Value && !value.is_empty())
        .map(|(_, value)| value);
    let is_pencilled = attributes().any(|(name, value)| {
        name.role == Role::Kind && ["candidate", "pencil", "notes"].iter().any(|word| value.contains(word))
    });
    let symbol = if is_pencilled { Symbol::Empty } else { Symbol::of_text(value.unwrap_or(cell.text())) };
    let mark = attributes()
        .filter(|(name, _)| name.role != Role::Other)
        .find_map(|(name, value)| Mark::of(name.role, value));
    let is_hidden = || {
        attributes().any(|(name, value)| {
            name.role == Role::Ignored && value.replace(' ', "").contains("display:none")
        })
    };
    let by_element = |part: Element<'_>| match &*part.name().raw {
        "input" => Some(Mark::Typed),
        "b" | "strong" => Some(Mark::Bold),
        _ => None,
    };
    (symbol, mark.or_else(|| is_hidden().then_some(Mark::NotGiven)).or_else(|| parts().find_map(by_element)))
}

/// A table whose cells each hold a table that is one box.
fn nested_boxes<'a>(outer: impl Iterator<Item = Element<'a>>, context: Context<'_>) -> Option<Reading> {
    let inner = outer.filter_map(|cell| cell.descendants().find(|inner| inner.role() == Role::Table));
    let boxes: Vec<Vec<Element<'a>>> = inner.map(rows_of).collect();
    let (size, height) = (boxes.len(), boxes.first()?.len());
    let rules = Rules::with_boxes(size.checked_div(height)?, height).ok()?;
    let cells_in = |rows: &[Element<'a>]| rows.iter().flat_map(|&row| cells_of(row)).collect::<Vec<_>>();
    let cells: Vec<Element<'a>> = boxes
        .iter()
        .map(|rows| Some(cells_in(rows)).filter(|cells| cells.len() == size))
        .collect::<Option<Vec<_>>>()?
        .concat();
    let (mut symbols, marks): (Vec<Symbol>, Vec<Option<Mark>>) =
        cells.iter().map(|&cell| content_of(cell)).unzip();
    keep_givens(symbols.iter_mut().zip(marks));
    if rules.size() != size || !mostly_fit(&symbols, size) {
        return None;
    }
    let reading =
        Draft::from_symbols(&symbols, size, |index| Some(cells[index].offset())).map(|mut draft| {
            draft.reorder(CellOrder::Boxes, Some(&rules));
            Draft { rules: Some(rules), ..draft }
        });
    reading.as_ref().map_or(true, |draft| context.accepts(draft)).then_some(reading)
}
