//! Elements that are one cell each, seen as a table with a column for each attribute or child.
//!
//! ```text
//! <c x="1" fixed="true">5</c>          @x   @fixed   .
//! <c x="2"/>                    ->     1    true     5
//!                                      2
//! ```

use crate::model::{CellSource, Rules, Text};
use crate::read::grid::Symbol;
use crate::read::tree::{Element, mix};
use crate::read::vocabulary::{Role, truth_of};

/// A cell with more fields than this, or with deeper ones, is something else.
const MOST_FIELDS: usize = 24;
const DEEPEST_FIELD: usize = 3;
/// So many children of one name are the parts of a tuple, as in `[row, column, digit]`. More are a list.
const LONGEST_TUPLE: usize = 3;
const OWN_TEXT: &str = ".";

pub struct Field<'a> {
    /// How XPath selects it from its cell.
    pub path: Text,
    pub role: Role,
    /// Equal for the same field of another cell.
    key: u64,
    /// For each cell. Empty where the cells have nothing but a digit, as only their symbols matter.
    pub texts: Vec<Option<&'a str>>,
    pub symbols: Vec<Symbol>,
}

impl<'a> Field<'a> {
    pub fn new(path: impl Into<Text>, role: Role, texts: Vec<Option<&'a str>>) -> Self {
        let symbols = texts.iter().map(|text| Symbol::of_text(text.unwrap_or_default())).collect();
        Self { path: path.into(), role, key: 0, texts, symbols }
    }

    /// Its name in a message.
    pub fn name(&self) -> &str {
        if self.is_own_text() { "the text" } else { self.path.trim_start_matches('@') }
    }

    pub fn is_own_text(&self) -> bool {
        self.path == OWN_TEXT
    }

    /// The numbers, if every cell has one.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        self.texts.iter().map(|text| (*text)?.trim().parse().ok()).collect()
    }

    pub fn has_digits(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(1..)))
    }

    /// Whether a text is true or false. HTML's flags have no value, or their own name.
    pub fn is_truth(&self, text: &str) -> bool {
        text.is_empty() || truth_of(text).is_some() || self.path.rsplit('@').next() == Some(text)
    }

    pub fn is_flag(&self) -> bool {
        self.texts.iter().flatten().all(|text| self.is_truth(text))
    }

    /// Whether many cells have it, and all with one value, as with `max="9"`.
    pub fn is_constant(&self) -> bool {
        let mut texts = self.texts.iter().flatten();
        texts.clone().count() > Rules::MAX_SIZE
            && texts.next().is_some_and(|first| texts.all(|text| text == first))
    }

    /// Whether it only counts the cells, their rows or their boxes.
    pub fn is_counter(&self, size: usize) -> bool {
        let Some(numbers) = self.numbers() else { return false };
        let follows = |pattern: &dyn Fn(usize) -> usize| {
            (0..numbers.len()).all(|index| numbers[index].checked_sub(numbers[0]) == Some(pattern(index)))
        };
        follows(&|_| 0)
            || follows(&|index| index)
            || follows(&|index| index % size)
            || follows(&|index| index / size)
            || (numbers.len() == size * size
                && Rules::for_size(size).is_ok_and(|rules| follows(&|index| rules.board().region_of(index))))
    }
}

pub struct Fields<'a> {
    /// Where each cell starts in the input.
    pub offsets: Vec<u64>,
    /// Where each is written, if it is not simply the element there.
    pub sources: Option<Vec<CellSource>>,
    pub all: Vec<Field<'a>>,
    /// Whether the cells repeat a child, as groups of cells would.
    pub has_tuples: bool,
    pub has_lists: bool,
}

impl<'a> Fields<'a> {
    pub const fn new(offsets: Vec<u64>) -> Self {
        Self { offsets, sources: None, all: Vec::new(), has_tuples: false, has_lists: false }
    }

    /// `None` if the elements hold too much to be cells.
    pub fn gather(elements: &[Element<'a>]) -> Option<Self> {
        let mut fields = Self::new(elements.iter().map(|element| element.offset()).collect());
        let mut symbols = Vec::with_capacity(elements.len());
        symbols.extend(elements.iter().map_while(|element| element.sole_byte().map(Symbol::of_byte)));
        if symbols.len() == elements.len() {
            fields.push(Field { symbols, ..Field::new(OWN_TEXT, Role::Other, Vec::new()) });
            return Some(fields);
        }
        for (cell, &element) in elements.iter().enumerate() {
            fields.add_element(cell, (element, Role::Other), (0, 0), &Text::new)?;
        }
        Some(fields)
    }

    pub const fn cell_count(&self) -> usize {
        self.offsets.len()
    }

    pub fn sources(&self) -> Vec<CellSource> {
        self.sources
            .clone()
            .unwrap_or_else(|| self.offsets.iter().copied().map(CellSource::Element).collect())
    }

    /// Returns the index of the field.
    pub fn push(&mut self, field: Field<'a>) -> usize {
        self.all.push(field);
        self.all.len() - 1
    }

    /// The indices of the fields that pass a test.
    pub fn those(&self, test: impl Fn(&Field<'a>) -> bool) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&index| test(&self.all[index]))
    }

    /// Adds what is in a cell, or in an element below it. `path` leads there, and ends in a slash.
    fn add_element(
        &mut self,
        cell: usize,
        (element, element_role): (Element<'a>, Role),
        (key, depth): (u64, usize),
        path: &dyn Fn() -> Text,
    ) -> Option<()> {
        let is_cell = depth == 0;
        for (name, value) in element.attributes() {
            // `<row value="5"/>` says what its element does.
            let takes_role = name.role == Role::Value && element_role != Role::Other;
            let role = if takes_role { element_role } else { name.role };
            self.add(cell, mix(key, name.attribute_family()), role, value, || {
                path() + &*name.attribute_step()
            })?;
        }
        let text = if element.is_leaf() {
            element.text()
        } else {
            element.own_texts().map(|(text, _)| text).find(|text| !text.trim().is_empty()).unwrap_or_default()
        };
        if !text.is_empty() {
            self.add(cell, mix(key, 0), element_role, text, || {
                if is_cell { OWN_TEXT.into() } else { path().trim_end_matches('/').into() }
            })?;
        }
        let holds_fields = |child: &Element<'_>| {
            !matches!(child.role(), Role::Candidates | Role::Ignored | Role::History | Role::Script)
        };
        let is_tuple = element.child_count() <= LONGEST_TUPLE && element.is_list(2);
        for (position, child) in (1..).zip(element.children().filter(holds_fields)) {
            (child.role() != Role::Puzzle && depth < DEEPEST_FIELD).then_some(())?;
            let (step, key) = (&child.name().step, mix(key, child.name().family));
            // So does `<row><index>5</index></row>`.
            let is_wrapped =
                matches!(element_role, Role::Row | Role::Column | Role::Value) && element.child_count() == 1;
            let child = (child, if is_wrapped { element_role } else { child.role() });
            if is_tuple {
                self.has_tuples |= is_cell;
                self.add_element(cell, child, (mix(key, position), depth + 1), &|| {
                    format!("{}{step}[{position}]/", path()).into()
                })?;
            } else {
                self.add_element(cell, child, (key, depth + 1), &|| path() + &**step + "/")?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add(
        &mut self,
        cell: usize,
        key: u64,
        role: Role,
        text: &'a str,
        path: impl FnOnce() -> Text,
    ) -> Option<()> {
        (role == Role::Candidates || !is_run_of_cells(text)).then_some(())?;
        let index = match self.all.iter().position(|field| field.key == key) {
            Some(index) => index,
            None if self.all.len() == MOST_FIELDS => return None,
            None => self.push(Field { key, ..Field::new(path(), role, vec![None; self.cell_count()]) }),
        };
        let field = &mut self.all[index];
        if field.texts[cell].replace(text).is_some() {
            (field.role, self.has_lists) = (Role::Ignored, true);
        }
        field.symbols[cell] = Symbol::of_text(text);
        Some(())
    }
}

/// Whether a text could be a whole grid, so that its element is no cell.
#[inline]
fn is_run_of_cells(text: &str) -> bool {
    let run = text.trim_ascii();
    run.len() >= super::string::SHORTEST
        && !run.contains([',', ' '])
        && run.bytes().filter(u8::is_ascii_alphabetic).count() <= 1
}

impl<'a> std::ops::Index<usize> for Fields<'a> {
    type Output = Field<'a>;

    fn index(&self, index: usize) -> &Field<'a> {
        &self.all[index]
    }
}
