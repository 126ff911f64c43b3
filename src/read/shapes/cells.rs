//! What the fields of cells mean. Which holds the digit is settled by its name where that helps, and
//! else by its content.

use super::fields::{Cells, Field};
use super::marks::{Mark, keep_givens};
use crate::model::{Problem, Rules};
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Flaw, Reading};
use crate::read::grid::symbols::{Alphabet, Symbol, could_start_a_puzzle, mostly_fit};
use crate::read::vocabulary::{Role, truth_of};

impl<'a> Cells<'a> {
    pub fn with_role(&self, role: Role) -> Option<usize> {
        let is_solution_flag = |field: &Field<'_>| role == Role::Solution && field.is_flag();
        self.fields.iter().position(|field| field.role == role && !field.is_spent && !is_solution_flag(field))
    }

    /// The field with the digits, and another that might be. Names go first, then blanks.
    fn digit_field(&self, size: usize) -> (Option<&Field<'a>>, Option<&Field<'a>>) {
        let rank = |field: &Field<'_>| match field.role {
            Role::Givens | Role::Fixed if !field.is_flag() && field.has_digits() => Some(0),
            Role::Value => Some(if field.has_digits() { 1 } else { 6 }),
            _ if self.has_lists || !field.has_digits() || !mostly_fit(&field.symbols, size) => None,
            _ if field.is_text() => Some(2),
            Role::Progress if !field.is_flag() => Some(5),
            Role::Number | Role::Other | Role::Grid | Role::Cell
                if !field.is_counter(size) && !field.is_flag() && !field.is_constant() =>
            {
                Some(if field.role == Role::Number || field.symbols.iter().any(|symbol| symbol.is_blank()) {
                    3
                } else {
                    4
                })
            }
            _ => None,
        };
        let mut ranked: Vec<(u8, &Field<'a>)> = self
            .fields
            .iter()
            .filter(|field| !field.is_spent)
            .filter_map(|field| Some((rank(field)?, field)))
            .collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let rival = ranked.get(1).filter(|&&(rank, _)| rank == 3 || rank == ranked[0].0);
        (ranked.first().map(|&(_, field)| field), rival.map(|&(_, field)| field))
    }

    /// Whether the cells hold a digit or a solution at all.
    pub fn have_digits(&self, size: usize) -> bool {
        self.digit_field(size).0.is_some_and(|field| mostly_fit(&field.symbols, size))
            || self.with_role(Role::Solution).is_some()
    }

    /// Whether every cell is plainly blank, as in a puzzle with no givens.
    pub fn are_blank(&self) -> bool {
        !self.has_lists
            && self
                .fields
                .iter()
                .all(|field| field.is_spent || field.symbols.iter().all(|symbol| symbol.is_blank()))
    }

    pub fn could_start_a_puzzle(&self) -> bool {
        self.digit_field(9).0.is_some_and(|field| could_start_a_puzzle(&field.symbols))
    }

    pub fn list_blanks(&self, size: usize) -> bool {
        self.digit_field(size).0.is_none_or(|field| field.symbols.iter().any(|symbol| symbol.is_blank()))
    }

    /// The largest digit.
    pub fn largest(&self) -> usize {
        let symbols = self.digit_field(Rules::MAX_SIZE).0.map_or(&[][..], |field| &field.symbols);
        symbols.iter().filter_map(|symbol| symbol.number()).max().map_or(0, usize::from)
    }

    /// The grid in which cell `i` has the row-major index `places[i]`.
    pub fn draft(&self, size: usize, places: &[usize]) -> Reading {
        let placed = |symbols: &[Symbol]| {
            let mut grid = vec![Symbol::Empty; size * size];
            places.iter().zip(symbols).for_each(|(&place, &symbol)| grid[place] = symbol);
            grid
        };
        let (digits, rival) = self.digit_field(size);
        let solution =
            self.with_role(Role::Solution).map(|field| counted_from_one(&self.fields[field].symbols, size));
        if let Some(flaw) = self.spoilt_flag() {
            return Err(flaw);
        }
        let marks = self.marks();
        let mut symbols = match (digits, &solution) {
            (Some(field), _) => field.symbols.clone(),
            (None, Some(solution)) if marks.is_some() => solution.clone(),
            (None, Some(_)) => {
                return Err(Flaw::refused(
                    Problem::Unsupported,
                    "every cell has a solution and none is marked, so the givens cannot be told apart",
                ));
            }
            (None, None) => vec![Symbol::Empty; places.len()],
        };
        if let Some(marks) = &marks {
            keep_givens(symbols.iter_mut().zip(marks.iter().copied()));
        }
        if digits.is_none() {
            symbols
                .iter_mut()
                .filter(|symbol| **symbol == Symbol::Entry)
                .for_each(|symbol| *symbol = Symbol::Empty);
        }
        let offset_of =
            |place: usize| Some(self.elements[places.iter().position(|&other| other == place)?].offset());
        let mut draft = Draft::from_symbols(&placed(&symbols), size, offset_of)?;

        let solution = solution
            .map(|solution| placed(&solution))
            .and_then(|solution| Alphabet::Usual.values(&solution, size).ok());
        draft.solution =
            solution.filter(|solution| solution.iter().any(|&value| value != 0)).map(|solution| {
                solution
                    .iter()
                    .zip(&draft.values)
                    .map(|(&solved, &given)| if solved == 0 { given } else { solved })
                    .collect()
            });
        if let Some(digits) = digits {
            self.note_doubts(&mut draft, digits, rival, marks.is_some());
        }
        Ok(draft)
    }

    fn note_doubts(&self, draft: &mut Draft, digits: &Field<'_>, rival: Option<&Field<'_>>, is_marked: bool) {
        if let Some(rival) = rival {
            draft.assume(format!(
                "both {} and {} could hold the digits; {0} was taken",
                digits.name, rival.name
            ));
        }
        for field in self.fields.iter().filter(|field| !field.is_spent && field.family != digits.family) {
            let pairs = || field.symbols.iter().zip(&digits.symbols);
            if matches!(field.role, Role::Value | Role::Progress) && !field.is_flag() {
                draft.leave_out(pairs().filter(|(own, given)| !own.is_blank() && given.is_blank()).count());
            } else if field.role == Role::Other && !is_marked && field.is_flag() {
                let filled = field.texts.iter().zip(&digits.symbols).filter(|(_, symbol)| !symbol.is_blank());
                let mut truths = filled.map(|(text, _)| text.and_then(truth_of) == Some(true));
                if truths.next().is_some_and(|first| truths.any(|truth| truth != first)) {
                    draft.assume(format!("{} may mark the givens, but its meaning is unknown; every digit was taken as a given", field.name));
                }
            }
        }
    }

    /// A value that is neither true nor false, where the others say which cells are givens.
    fn spoilt_flag(&self) -> Option<Flaw> {
        let is_named = |field: &&Field<'_>| matches!(field.role, Role::Fixed | Role::Editable | Role::Givens);
        let field = self.fields.iter().filter(is_named).find(|field| {
            !field.is_flag() && !field.symbols.iter().any(|symbol| symbol.number() > Some(1))
        })?;
        let cell = field
            .texts
            .iter()
            .position(|text| text.is_some_and(|text| !text.is_empty() && truth_of(text).is_none()))?;
        Some(Flaw::near_miss(
            format_args!("this cell's {} is neither true nor false", field.name),
            Some(self.elements[cell].offset()),
        ))
    }

    /// Each cell's mark, if any has one.
    fn marks(&self) -> Option<Vec<Option<Mark>>> {
        let may_mark = |field: &&Field<'_>| match field.role {
            Role::Fixed | Role::Givens | Role::Editable | Role::Progress | Role::Solution => field.is_flag(),
            Role::Kind | Role::Other => !field.is_text(),
            _ => false,
        };
        let by_field = |field: &Field<'_>| {
            field.texts.iter().map(|text| Mark::of(field.role, (*text)?)).collect::<Vec<_>>()
        };
        let by_name = || {
            let mark = |element: &Element<'_>| {
                matches!(element.role(), Role::Givens | Role::Fixed | Role::Progress)
                    .then(|| Mark::of(element.role(), ""))?
            };
            let is_marking = |element: &Element<'_>| mark(element).is_some();
            if self.elements.iter().any(is_marking) {
                self.elements.iter().map(mark).collect()
            } else {
                Vec::new()
            }
        };
        self.fields
            .iter()
            .filter(may_mark)
            .map(by_field)
            .chain(std::iter::once_with(by_name))
            .find(|marks| marks.iter().any(Option::is_some))
    }

    /// The jigsaw regions that a field of the cells gives, if it is no count of the usual boxes.
    pub fn regions(&self, size: usize, places: &[usize]) -> Option<Result<Rules, Flaw>> {
        let field = self.fields.iter().find(|field| field.role == Role::Box && !field.is_spent)?;
        let texts: Vec<&str> =
            field.texts.iter().copied().collect::<Option<_>>().filter(|_| places.len() == size * size)?;
        let mut labels = vec![0; size * size];
        for (text, &place) in texts.iter().zip(places) {
            labels[place] = texts.iter().position(|other| other == text).map_or(0, |first| places[first]);
        }
        regions_from(&labels)
    }
}

/// The rules for a label on each cell. `None` if the labels name rows or columns.
pub fn regions_from(labels: &[usize]) -> Option<Result<Rules, Flaw>> {
    let size = labels.len().isqrt();
    let repeats = |first_of: &dyn Fn(usize) -> usize| {
        labels.iter().enumerate().all(|(index, &label)| label == labels[first_of(index)])
    };
    if repeats(&|index| index - index % size) || repeats(&|index| index % size) {
        return None;
    }
    let mut distinct = labels.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let small: Vec<u8> =
        labels.iter().map(|label| distinct.partition_point(|other| other < label).min(255) as u8).collect();
    Some(Rules::jigsaw(&small).map_err(Flaw::damaged))
}

/// A complete solution that has zeros and lacks the last digit counts from 0.
fn counted_from_one(solution: &[Symbol], size: usize) -> Vec<Symbol> {
    let zeros = solution.iter().filter(|&&symbol| symbol == Symbol::Number(0)).count();
    let is_from_zero = zeros == size
        && solution.iter().all(|symbol| symbol.number().is_some_and(|number| usize::from(number) < size));
    solution
        .iter()
        .map(|symbol| {
            symbol.number().filter(|_| is_from_zero).map_or(*symbol, |number| Symbol::Number(number + 1))
        })
        .collect()
}
