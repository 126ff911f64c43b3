//! Elements that are one cell each, seen as a table with a column for each attribute or child.

use super::string::looks_like_cells;
use crate::model::Rules;
use crate::read::document::tree::Element;
use crate::read::grid::symbols::Symbol;
use crate::read::vocabulary::{Role, truth_of};

/// A cell with more fields than this is something else.
const MOST_FIELDS: usize = 24;
/// The family of the field that is a cell's own text.
const TEXT: u64 = 0;
const TEXT_NAME: &str = "the text";

pub struct Field<'a> {
    pub family: u64,
    pub name: &'a str,
    pub role: Role,
    pub texts: Vec<Option<&'a str>>,
    pub symbols: Vec<Symbol>,
    /// Whether it is known to be a coordinate or an index, and so not the digit.
    pub is_spent: bool,
}

impl Field<'_> {
    /// The numbers, if every cell has one.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        self.texts.iter().map(|text| (*text)?.trim().parse().ok()).collect()
    }

    pub const fn is_text(&self) -> bool {
        self.family == TEXT
    }

    pub fn has_digits(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(1..)))
    }

    pub fn is_flag(&self) -> bool {
        self.texts
            .iter()
            .flatten()
            .all(|text| text.is_empty() || truth_of(text).is_some() || *text == self.name)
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
            numbers.iter().enumerate().all(|(index, &number)| number == numbers[0] + pattern(index))
        };
        follows(&|_| 0)
            || follows(&|index| index)
            || follows(&|index| index % size)
            || follows(&|index| index / size)
            || (numbers.len() == size * size
                && Rules::for_size(size).is_ok_and(|rules| follows(&|index| rules.region_of(index))))
    }
}

pub struct Cells<'a> {
    pub elements: &'a [Element<'a>],
    pub fields: Vec<Field<'a>>,
    /// Whether some cell repeats a child, as a group of cells would.
    pub has_lists: bool,
}

impl<'a> Cells<'a> {
    /// `None` if the elements hold too much to be cells.
    pub fn gather(elements: &'a [Element<'a>]) -> Option<Self> {
        let mut cells = Self { elements, fields: Vec::new(), has_lists: false };
        // The commonest cells have nothing but a digit, and only their symbols are ever looked at.
        let mut symbols = Vec::with_capacity(elements.len());
        symbols.extend(elements.iter().map_while(|element| element.sole_byte().map(Symbol::of_byte)));
        if symbols.len() == elements.len() {
            cells.fields.push(Field {
                family: TEXT,
                name: TEXT_NAME,
                role: Role::Other,
                texts: Vec::new(),
                symbols,
                is_spent: false,
            });
        } else {
            elements
                .iter()
                .enumerate()
                .try_for_each(|(index, &element)| cells.add_element(index, element, 0))?;
        }
        Some(cells)
    }

    fn add_element(&mut self, index: usize, element: Element<'a>, depth: usize) -> Option<()> {
        for (name, value) in element.attributes() {
            // `<digit value="5"/>` says what its element does.
            let role = if depth > 0 && name.role == Role::Value && element.role() != Role::Other {
                element.role()
            } else {
                name.role
            };
            let family = if depth > 0 { name.family ^ element.name().family } else { name.family };
            self.add(index, family, &name.raw, role, value)?;
        }
        let text = match element.is_leaf() {
            true => element.text(),
            false => element
                .own_texts()
                .map(|(text, _)| text)
                .find(|text| !text.trim().is_empty())
                .unwrap_or_default(),
        };
        match (depth, element.name()) {
            _ if text.is_empty() => {}
            (0, _) => self.add(index, TEXT, TEXT_NAME, Role::Other, text)?,
            (_, name) => self.add(index, !name.family, &name.raw, name.role, text)?,
        }
        for child in
            element.children().filter(|child| !matches!(child.role(), Role::Candidates | Role::Ignored))
        {
            (depth < 3 && child.role() != Role::Puzzle).then_some(())?;
            self.add_element(index, child, depth + 1)?;
        }
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, index: usize, family: u64, name: &'a str, role: Role, text: &'a str) -> Option<()> {
        if text.len() >= 16
            && role != Role::Candidates
            && looks_like_cells(text)
            && !text.contains([',', ' '])
        {
            return None;
        }
        let known = self.fields.iter().position(|field| field.family == family);
        let column = known.unwrap_or(self.fields.len());
        if known.is_none() {
            self.add_field(family, name, role)?;
        }
        let field = &mut self.fields[column];
        if field.texts[index].replace(text).is_some() {
            (field.is_spent, self.has_lists) = (true, true);
        }
        field.symbols[index] = Symbol::of_text(text);
        Some(())
    }

    #[inline(never)]
    fn add_field(&mut self, family: u64, name: &'a str, role: Role) -> Option<()> {
        let (texts, symbols) = (vec![None; self.elements.len()], vec![Symbol::Empty; self.elements.len()]);
        (self.fields.len() < MOST_FIELDS)
            .then(|| self.fields.push(Field { family, name, role, texts, symbols, is_spent: false }))
    }
}
