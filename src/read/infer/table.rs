//! The rows of HTML, DocBook, OpenDocument and Excel tables.

use std::ops::Range;

use super::levels::CELL_TEXT;
use super::sheet::{Row, Run, Style};
use crate::model::{CellSource, Rules, Text};
use crate::read::grid::{Draft, Mark, Reading, Symbol, keep_givens, split};
use crate::read::options::CellOrder;
use crate::read::syntax::sink::local_name;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Role, role_of};

/// Sheets repeat empty rows and cells up to their edge. A gap wider than any grid says no more.
const WIDEST_GAP: usize = Rules::MAX_SIZE + 1;
/// Columns beyond this are not looked at for grids.
const WIDEST_SHEET: usize = 200;
const LONGEST_HEADING: usize = 40;

fn rows_of(table: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let bodies = table.children().filter(|child| !matches!(child.role(), Role::Header | Role::Table));
    let rows = bodies.flat_map(|body| {
        std::iter::once(body).chain(body.children().filter(move |_| body.role() != Role::Row))
    });
    rows.filter(|row| row.role() == Role::Row)
}

fn cells_of(row: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    row.children().filter(|cell| cell.role() == Role::Cell || cell.name().is("covered-table-cell"))
}

fn style_of(table: Element<'_>) -> Option<Style> {
    rows_of(table).flat_map(cells_of).find_map(|cell| match cell.name() {
        name if name.is("td") || name.is("entry") => Some(Style::Dense),
        name => (name.is("table-cell") || cell.child("data").is_some()).then_some(Style::Sparse),
    })
}

/// Whether it is a table of one of the known vocabularies, and not someone's own rows and cells.
pub fn is_table(element: Element<'_>) -> bool {
    element.role() == Role::Table && style_of(element).is_some()
}

/// How XPath selects the cells of a table's rows.
pub fn cells_path(table: Element<'_>) -> Text {
    let Some((row, cell)) = rows_of(table).find_map(|row| Some((row, cells_of(row).next()?))) else {
        return "*".into();
    };
    let body = table
        .children()
        .find(|body| body.role() != Role::Row && body.children().any(|child| child.index() == row.index()));
    let steps: Vec<&str> = body.into_iter().chain([row, cell]).map(|element| &*element.name().step).collect();
    steps.join("/").into()
}

fn inner_table(cell: Element<'_>) -> Option<Element<'_>> {
    cell.descendants().find(|inner| inner.role() == Role::Table)
}

/// A table whose cells are boxes, each as a table or as lines of text.
pub fn of_boxes(table: Element<'_>) -> Option<Reading> {
    let cells = || rows_of(table).flat_map(cells_of);
    let boxes: Vec<Element<'_>> = if cells().any(|cell| inner_table(cell).is_some()) {
        cells().filter_map(inner_table).collect()
    } else {
        cells().take(WIDEST_GAP).collect()
    };
    let (first, size) = (*boxes.first()?, boxes.len());
    let height = if first.role() == Role::Table {
        rows_of(first).count()
    } else {
        first.text().trim().lines().count()
    };
    let rules =
        Rules::with_boxes(size.checked_div(height)?, height).ok().filter(|rules| rules.size() == size)?;
    // All cells, box by box.
    let mut all = Row::default();
    for (count, one_box) in (1..).zip(boxes) {
        if one_box.role() == Role::Table {
            for cell in rows_of(one_box).flat_map(cells_of) {
                let (symbol, mark) = content_of(cell);
                all.add(symbol, mark, cell.offset(), 1);
                all.sources.push(CellSource::Element(cell.offset()));
            }
        } else {
            for line in one_box.text().lines() {
                let (cells, start) = (split::cells(line), split::start_of(line, one_box.text()) as u32);
                for (symbol, at) in cells.symbols.into_iter().zip(cells.offsets) {
                    all.add(symbol, None, one_box.offset(), 1);
                    all.sources.push(CellSource::InElement(one_box.offset(), start + at));
                }
            }
        }
        (all.symbols.len() == count * size).then_some(())?;
    }
    all.marks.resize(all.symbols.len(), None);
    keep_givens(all.symbols.iter_mut().zip(all.marks));
    Some(Draft::from_symbols(&all.symbols, |index| Some(all.offsets[index])).map(|mut draft| {
        draft.locate(all.sources);
        draft.fixed_in(CellOrder::Boxes, Some(&rules)).with_rules(Some(rules))
    }))
}

/// A table that is being read, a row at a time.
pub struct Table {
    pub run: Run,
    /// The names by which DocBook's entries may say their column.
    column_names: Vec<Text>,
    /// What the headings say that each column holds, where a row is one puzzle.
    headings: Vec<(Role, Text)>,
    /// The number of the latest row, from 1.
    row_number: usize,
    /// Of the rows and of the columns, as the latest row with digits shows them.
    strides: [Stride; 2],
    locates: bool,
}

/// In a sheet whose every grid cell is a block of merged cells, only the first line of each block counts.
#[derive(Clone, Copy)]
struct Stride {
    /// Some line that counts, from 0.
    start: usize,
    step: usize,
}

impl Stride {
    const EVERY_LINE: Self = Self { start: 0, step: 1 };

    /// How many of some lines count, up to the widest gap.
    fn count(self, lines: Range<usize>) -> usize {
        let before = |line: usize| line.saturating_add(self.step - 1 - self.start % self.step) / self.step;
        (if self.step == 1 { lines.len() } else { before(lines.end) - before(lines.start) }).min(WIDEST_GAP)
    }
}

/// The rows and columns that a cell takes up.
fn spans_of(cell: Element<'_>) -> [usize; 2] {
    let mut spans = [1; 2];
    for (name, value) in cell.attributes() {
        let (axis, more) = match local_name(&name.raw) {
            "MergeDown" => (0, 1),
            "MergeAcross" => (1, 1),
            "number-rows-spanned" => (0, 0),
            "number-columns-spanned" | "colspan" => (1, 0),
            _ => continue,
        };
        spans[axis] = value.trim().parse::<usize>().map_or(1, |count| count.min(WIDEST_GAP) + more).max(1);
    }
    spans
}

/// Whether the cells of a row that span columns stand for several cells. Often they only make up for uneven widths.
fn has_merged_cells(row: Element<'_>) -> bool {
    let cells = cells_of(row).count();
    let columns = || cells_of(row).map(|cell| spans_of(cell)[1]).sum::<usize>();
    !matches!(cells, 1 | 9 | 16 | 25) && (!matches!(cells, 4 | 6 | 8 | 12) || columns() == 9)
}

impl Table {
    pub fn of(element: Element<'_>, is_sheet: bool, locates: bool) -> Option<Self> {
        let style = (element.role() == Role::Table)
            .then(|| if is_sheet { Some(Style::Workbook) } else { style_of(element) })??;
        let mut column_names = Vec::new();
        for column in element.children().filter(|child| child.name().is("colspec")).take(WIDEST_SHEET) {
            let stated =
                column.attribute("colnum").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            let index = stated.unwrap_or(0).min(WIDEST_SHEET).max(column_names.len());
            column_names.resize(index, Text::new());
            column_names.push(column.attribute("colname").unwrap_or_default().into());
        }
        let (run, strides) = (Run { rows: Vec::new(), style }, [Stride::EVERY_LINE; 2]);
        Some(Self { run, column_names, headings: Vec::new(), row_number: 0, strides, locates })
    }

    /// The cells of a row, each with its column from 0 and the number of columns that it stands for.
    pub fn columns_of<'a>(&self, row: Element<'a>) -> impl Iterator<Item = (Element<'a>, usize, usize)> {
        let mut next = 0usize;
        cells_of(row).map(move |cell| {
            let (stated, repeats) = extent(cell);
            let named = || {
                let name = cell.attribute("colname")?;
                self.column_names.iter().position(|known| known == name)
            };
            let column = if cell.is_bare() { next } else { stated.or_else(named).unwrap_or(0).max(next) };
            next = column.saturating_add(repeats);
            (cell, column, repeats)
        })
    }

    pub const fn has_headings(&self) -> bool {
        !self.headings.is_empty()
    }

    /// Each heading, and the start of a row's cell under it if that has an element of its own.
    pub fn cells_by_heading(&self, row: Element<'_>) -> Vec<(Text, Option<u64>)> {
        let cell = |wanted: usize| {
            self.columns_of(row).find(|&(_, column, repeats)| (column, repeats) == (wanted, 1))
        };
        let headings = self.headings.iter().enumerate();
        headings
            .map(|(column, (_, heading))| (heading.clone(), cell(column).map(|(cell, ..)| cell.offset())))
            .collect()
    }

    pub fn heading_of(&self, column: usize) -> Option<(Role, &str)> {
        let (role, text) = self.headings.get(column)?;
        (*role != Role::Other).then_some((*role, text))
    }

    /// Takes the words of a row near the top as headings, if one of them names a puzzle.
    pub fn read_headings(&mut self, row: Element<'_>) {
        if !self.headings.is_empty()
            || self.row_number > WIDEST_GAP
            || row.children().all(|cell| cell.text().len() <= CELL_TEXT)
        {
            return;
        }
        let cells: Vec<(usize, Element<'_>)> = match cells_of(row).next() {
            Some(_) => self.columns_of(row).map(|(cell, column, _)| (column, cell)).collect(),
            None => row.children().enumerate().collect(),
        };
        for (column, cell) in cells {
            if column < WIDEST_SHEET && cell.text().len() <= LONGEST_HEADING {
                self.headings.resize(column, Default::default());
                self.headings.push((role_of(cell.text()), cell.text().trim().into()));
            }
        }
        if !self.headings.iter().any(|(role, _)| role.holds_puzzle()) {
            self.headings.clear();
        }
    }

    /// `number` is that of the row, from 0.
    fn learn_strides(&mut self, row: Element<'_>, number: usize) {
        let is_digit = |cell: Element<'_>| Symbol::of_text(cell.text()).number().is_some();
        let mut digits = self.columns_of(row).filter(|&(cell, ..)| is_digit(cell));
        let Some((first, column, _)) = digits.next() else { return };
        let spans @ [down, across] = spans_of(first);
        let are_blocks = spans != [1, 1] && digits.all(|(other, ..)| spans_of(other) == spans);
        drop(digits);
        let strides = [Stride { start: number, step: down }, Stride { start: column, step: across }];
        self.strides = if are_blocks { strides } else { [Stride::EVERY_LINE; 2] };
    }

    /// Adds a row to the run, and returns its number. `has_marks` is false in an answer, all of whose digits count.
    pub fn push(&mut self, element: Element<'_>, has_marks: bool) -> usize {
        let (stated, repeats) = extent(element);
        let skipped = stated.unwrap_or(0).saturating_sub(self.row_number);
        let number = self.row_number.saturating_add(skipped).saturating_add(1);
        let gap = self.strides[0].count(self.row_number..number - 1);
        self.row_number = (number - 1).saturating_add(repeats);
        let is_sheet = self.run.style != Style::Dense;
        if is_sheet {
            self.learn_strides(element, number - 1);
        }
        let ([rows, columns], pads_spans) = (self.strides, !is_sheet && has_merged_cells(element));
        let empty =
            Row { offset: element.offset(), end: self.locates.then(|| element.span().end), ..Row::default() };
        self.run.rows.extend(std::iter::repeat_n(empty.clone(), gap));

        let mut row = Row {
            symbols: Vec::with_capacity(element.child_count()),
            offsets: Vec::with_capacity(element.child_count()),
            ..empty
        };
        let mut next = 0;
        for (cell, column, repeats) in self.columns_of(element) {
            let (symbol, mark) =
                cell.sole_byte().map_or_else(|| content_of(cell), |byte| (Symbol::of_byte(byte), None));
            row.add(Symbol::Empty, None, cell.offset(), columns.count(next..column));
            next = column.saturating_add(repeats);
            let copies = columns.count(column..next);
            if self.locates {
                row.sources.resize(row.symbols.len(), CellSource::Absent);
                row.sources.extend(std::iter::repeat_n(CellSource::Element(cell.offset()), copies));
            }
            row.add(symbol, mark.filter(|_| has_marks), cell.offset(), copies);
            if pads_spans {
                row.add(Symbol::Empty, None, cell.offset(), spans_of(cell)[1] - 1);
            }
            if row.symbols.len() >= WIDEST_SHEET {
                break;
            }
        }
        // Entries that name their columns leave the blank ones out, also at the end.
        if element.children().any(|cell| !self.column_names.is_empty() && cell.attribute("colname").is_some())
            || cells_of(element).next().is_none()
        {
            let missing = self.column_names.len().saturating_sub(row.symbols.len());
            row.add(Symbol::Empty, None, row.offset, missing);
        }
        // A row of heading cells only is no row of the grid.
        let is_heading = row.symbols.is_empty() && element.children().any(|cell| cell.role() == Role::Header);
        let copies = if is_heading { 0 } else { rows.count(number - 1..self.row_number) };
        self.run.rows.extend(std::iter::repeat_n(row, copies));
        number
    }
}

/// The position that a row or cell states, from 0, and how many it stands for.
fn extent(element: Element<'_>) -> (Option<usize>, usize) {
    let (mut stated, mut repeats) = (None, 1);
    for (name, value) in element.attributes() {
        let number = || value.trim().parse::<usize>().ok();
        if name.raw.ends_with("-repeated") {
            repeats = number().unwrap_or(1);
        } else if name.role == Role::Index && name.is("index") {
            stated = number().and_then(|number| number.checked_sub(1));
        }
    }
    (stated, repeats)
}

fn is_comment(part: Element<'_>) -> bool {
    ["annotation", "comment", "remark", "footnote", "note", "script", "style", "sup"]
        .iter()
        .any(|name| part.name().is(name))
}

/// The text of a cell without the comments in it.
pub fn text_of(cell: Element<'_>) -> std::borrow::Cow<'_, str> {
    if !cell.descendants().any(is_comment) {
        return cell.text().into();
    }
    let (mut plain, mut children) = (String::new(), cell.children());
    for (text, _) in cell.own_texts() {
        plain += text;
        plain.extend(children.next().filter(|&child| !is_comment(child)).map(text_of));
    }
    plain.into()
}

fn content_of(cell: Element<'_>) -> (Symbol, Option<Mark>) {
    if inner_table(cell).is_some() {
        return (Symbol::Text, None);
    }
    if let Some(menu) = cell.descendants().find(|part| part.name().is("select")) {
        let chosen = menu.descendants().find(|option| option.attribute("selected").is_some());
        return (chosen.map_or(Symbol::Empty, |option| Symbol::of_text(option.text())), Some(Mark::Typed));
    }
    let content = cell.children().filter(|&child| !is_comment(child));
    let parts = || std::iter::once(cell).chain(content.clone().flat_map(Element::subtree));
    let attributes = || parts().flat_map(Element::attributes);
    let is_pencilled = attributes().any(|(name, value)| {
        matches!(name.role, Role::Kind | Role::Class)
            && ["candidate", "pencil", "notes"].iter().any(|word| value.contains(word))
    });
    let is_picture_of_digit = |name: &Name, value: &str| name.is("alt") && value.parse::<u8>().is_ok();
    let stated = attributes().find(|&(name, value)| {
        (name.role == Role::Value && !value.is_empty()) || is_picture_of_digit(name, value)
    });
    let symbol = match stated {
        _ if is_pencilled => Symbol::Empty,
        Some((_, value)) => Symbol::of_text(value),
        None => Symbol::of_text(&text_of(cell)),
    };
    let mark = attributes()
        // `data-solution="1"` is a digit, and no flag.
        .filter(|(name, value)| {
            name.role != Role::Other
                && !(matches!(name.role, Role::Solution | Role::Progress) && value.len() <= 1)
        })
        .find_map(|(name, value)| Mark::of(name.role, value));
    let is_hidden = || {
        attributes().any(|(name, value)| name.is("style") && value.replace(' ', "").contains("display:none"))
    };
    let by_element = |part: Element<'_>| match &*part.name().raw {
        "input" => Some(Mark::Typed),
        "b" | "strong" | "emphasis" => Some(Mark::Bold),
        _ => None,
    };
    (symbol, mark.or_else(|| is_hidden().then_some(Mark::NotGiven)).or_else(|| parts().find_map(by_element)))
}
