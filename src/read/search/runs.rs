//! Children that are the rows or cells of any number of grids: a table's rows, or a *run* of like siblings.

use super::Walk;
use super::properties::Property;
use crate::model::{CLASSIC_CELLS, CellSource, Key, Text};
use crate::read::grid::{Symbol, size_for};
use crate::read::infer::sheet::{Row, Run};
use crate::read::infer::table::{self, Table};
use crate::read::infer::{Candidate, Setting, Shape, rows};
use crate::read::mapping::string;
use crate::read::relate::{Fact, Statement};
use crate::read::tree::Element;
use crate::read::vocabulary::{Part, Role, Variants, hinted_variant, term_of};

/// The rows of two 4x4 grids. A single grid among fewer children has been found as a whole.
pub const FEWEST_IN_RUN: usize = 8;
/// An attribute of a row only numbers or styles it.
const LONGEST_ROW_ATTRIBUTE: usize = string::SHORTEST - 1;

/// Siblings of one name, each a row or each a cell. Cells are put into rows as they come.
pub struct LooseRun {
    pub run: Run,
    family: u64,
    step: Text,
    is_of_cells: bool,
    /// Whether it was so long that a portion has been taken.
    has_begun: bool,
}

impl Walk<'_> {
    /// Adds a child to the table or run that it belongs to. Any other child ends the run.
    #[inline]
    pub(super) fn extend_run(&mut self, element: Element<'_>) -> bool {
        let is_taken = match self.frame().table_frame {
            Some(frame) => self.extend_table(frame, element),
            None => self.frame().allows_runs && self.extend_loose_run(element),
        };
        if !is_taken {
            self.end_run();
        }
        is_taken
    }

    fn extend_loose_run(&mut self, element: Element<'_>) -> bool {
        let (role, family) = (element.role(), element.name().family);
        let may_be_part = matches!(
            role,
            Role::Other | Role::Row | Role::Cell | Role::Column | Role::Value | Role::Number | Role::Index
        );
        let is_puzzle_place = || self.precedents().has_alike(self.ancestry().kind_of(family), None);
        if !may_be_part
            || !self.may_read()
            || element.attributes().any(|(_, value)| value.len() > LONGEST_ROW_ATTRIBUTE)
            || is_puzzle_place()
        {
            return false;
        }
        let locates = self.options.locates;
        let is_cell = element.is_bare() && element.text().trim().len() <= rows::CELL_TEXT;
        let current = self.frame().run.as_ref();
        let goes_on = current.is_some_and(|loose| loose.family == family && loose.is_of_cells == is_cell);
        // Sixteen cells with no digit above 4 are a grid, unless they follow rows.
        let is_small_grid = |row: &Row| {
            size_for(row.symbols.len()).is_some_and(|size| row.symbols.iter().all(|symbol| symbol.fits(size)))
        };
        let row = if is_cell { None } else { rows::in_run(element, locates) };
        let row = row.filter(|row| goes_on || !is_small_grid(row));
        if !is_cell && row.is_none() {
            return false;
        } else if !goes_on {
            self.end_run();
        }
        let width = self.ancestry().layout(self.options).size.unwrap_or(9);
        let new = || LooseRun {
            run: Run::default(),
            family,
            step: element.name().step.clone(),
            is_of_cells: is_cell,
            has_begun: false,
        };
        let run = &mut self.frame().run.get_or_insert_with(|| new().into()).run;
        if !is_cell || run.rows.last().is_none_or(|last| last.symbols.len() == width) {
            run.rows.push(row.unwrap_or(Row { offset: element.offset(), ..Row::default() }));
        }
        if let Some(last) = run.rows.last_mut().filter(|_| is_cell) {
            last.add(Symbol::of_text(element.text()), None, element.offset(), 1);
            if locates {
                last.locate(element.span().end, CellSource::Element);
            }
        }
        if run.is_long() && run.rows.last().is_some_and(|last| !is_cell || last.symbols.len() == width) {
            self.take_from_run(false);
        }
        true
    }

    #[inline]
    pub(super) fn end_run(&mut self) {
        if self.frame().run.is_some() {
            self.take_from_run(true);
        }
    }

    fn take_from_run(&mut self, is_over: bool) {
        let Some(mut loose) = self.frame().run.take() else { return };
        let (rows, start) = (&loose.run.rows, loose.run.offset().unwrap_or(0));
        let digits =
            rows.iter().flat_map(|row| &row.symbols).filter(|symbol| symbol.number() > Some(0)).count();
        // The cells of one grid would have been found as a whole, so fewer than two are a list of numbers.
        let is_list = loose.is_of_cells && !loose.has_begun && rows.len() < 2 * rows[0].symbols.len();
        let shape = if loose.is_of_cells { Shape::Run } else { Shape::RowsOfText };
        let grids = if is_list { Vec::new() } else { loose.run.take(is_over, shape, &self.boards()) };
        // A grid of several `<g>` must set no precedent for a grid in one `<g>`, so it gets a name of its own.
        let kind = self.ancestry().kind_of(crate::read::tree::mix(loose.family, loose.family));
        if grids.is_empty() {
            self.count_loose_digits(digits, kind.path, || Some(loose.step.clone()), start);
        }
        self.add_all(grids, Setting { kind, ..self.ancestry().setting(self.options) });
        loose.has_begun = true;
        self.frame().run = (!is_over).then_some(loose);
    }

    fn add_all(&mut self, grids: Vec<Candidate>, setting: Setting) {
        for candidate in grids {
            let range = self.options.locates.then(|| candidate.written_range().unwrap_or_default().into());
            self.add_in(Candidate { range, ..candidate }, setting);
        }
    }

    /// `frame` is the index of that of the table. Its rows may stand in bodies or groups below it.
    fn extend_table(&mut self, frame: usize, element: Element<'_>) -> bool {
        let Some(mut table) = self.search.frames[frame].table.take() else { return false };
        let ancestry = self.search.frames[frame].ancestry;
        match element.role() {
            Role::Header => element.children().for_each(|row| table.read_headings(row)),
            Role::Row => {
                table.read_headings(element);
                let number = table.push(element, ancestry.part != Part::Solution);
                if let Some(sheet) = &mut self.search.sheet {
                    sheet.forget_before(table.run.offset().unwrap_or(element.offset()));
                    sheet.add(element.offset(), number, 0);
                    table
                        .columns_of(element)
                        .for_each(|(cell, column, _)| sheet.add(cell.offset(), number, column));
                }
                if self.search.has_sheets && !table.has_headings() {
                    self.note_mentioned_variant(element);
                }
                if table.run.is_long() {
                    self.add_all(
                        table.run.take(false, Shape::Table, &self.boards()),
                        ancestry.setting(self.options),
                    );
                }
                self.search_cells(&table, element);
            }
            _ => {}
        }
        self.search.frames[frame].table = Some(table);
        matches!(element.role(), Role::Header | Role::Row)
    }

    /// The words beside a sheet's grids belong to none of them for sure, so a variant there only gets a warning.
    fn note_mentioned_variant(&mut self, row: Element<'_>) {
        let mut texts = row.children().map(Element::text).filter(|text| text.len() > rows::CELL_TEXT);
        if let Some(variant) = texts.find_map(hinted_variant) {
            let fact = Fact::Variants(Variants::mentioning(variant));
            let statement = Statement::new(fact, row.name().family, "a cell".into());
            self.search.queue.state(Statement { is_heading: true, ..statement });
        }
    }

    /// Searches a row whose cells may hold whole puzzles, with the headings as their names.
    fn search_cells(&mut self, table: &Table, row: Element<'_>) {
        let is_large = |cell: Element<'_>| {
            let mut values = cell.subtree().flat_map(Element::attributes);
            cell.text().trim().len() >= string::SHORTEST
                || cell.descendants().nth(string::SHORTEST).is_some()
                || values.any(|(_, value)| value.len() >= CLASSIC_CELLS)
        };
        if !row.children().any(|cell| cell.sole_byte().is_none() && is_large(cell)) {
            return;
        }
        let first = self.search.queue.count();
        self.open(row, Role::Row);
        for (cell, column, _) in table.columns_of(row) {
            match table.heading_of(column) {
                Some((role, heading))
                    if role.is_property()
                        || (term_of(heading).is_list() && cell.text().contains(['r', 'R'])) =>
                {
                    let path = format!("{}[{}]", cell.name().step, column + 1).into();
                    let value = table::text_of(cell);
                    if role == Role::Date || !value.trim().is_empty() {
                        let property = Property { role, name: heading, value, source: column as u64, path };
                        self.state(property, 0..0);
                    }
                }
                heading => self.child_as(cell, heading.map_or(Role::Cell, |(role, _)| role)),
            }
        }
        self.close(Some(row));
        for number in first..self.search.queue.count() {
            if let Some(builder) = self.search.queue.finds.builder_mut(number) {
                builder.provenance.columns = table.cells_by_heading(row);
            }
        }
    }

    /// Takes the last grids of the innermost frame, if it is a table.
    pub(super) fn end_table(&mut self, element: Option<Element<'_>>) {
        let Some(mut table) = self.frame().table.take() else { return };
        let mut grids = table.run.take(true, Shape::Table, &self.boards());
        let setting = self.ancestry().setting(self.options);
        match element.filter(|_| grids.len() == 1) {
            Some(element) => {
                let mut candidate = grids.remove(0);
                if !self.search.has_sheets {
                    candidate.offset = element.offset();
                }
                if self.options.locates {
                    candidate.paths.push((Key::Cells, table::cells_path(element)));
                }
                self.add_in(candidate, setting);
            }
            None => self.add_all(grids, setting),
        }
        self.search.sheet = None;
    }
}
