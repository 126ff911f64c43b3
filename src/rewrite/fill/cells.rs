//! Grids with an element, a value or an attribute for each cell.
//!
//! Where a cell keeps its digit is learnt from the cells whose digits are known:
//!
//! ```text
//! <c x="1" v="5" fixed="true"/>   has a 5, so the digit is @v
//! <c x="2"/>                      becomes <c x="2" v="3" fixed="false"/>
//! ```

use super::cell::{Cell, add_slot, as_plain_text};
use super::marks::Marking;
use super::spelling::Spelling;
use super::{Task, marks};
use crate::model::{self, CellSource, Rules};
use crate::read::lexicon::{Role, Symbol, truth_of};
use crate::rewrite::edit::{Edit, Refusal};
use crate::rewrite::flat::Flat;
use crate::rewrite::outline::Outline;
use crate::rewrite::slot::{OWN_TEXT, Slot};

/// The cells of a grid that are written, and how a digit is put into one.
pub struct Cells<'a> {
    /// In row-major order.
    pub all: Vec<Cell<'a>>,
    pub rules: &'a Rules,
    spelling: Spelling,
    /// The slots that take the digit. In a table whose cells differ, there are none.
    pub targets: Vec<String>,
    marking: Option<Marking>,
}

impl<'a> Cells<'a> {
    /// If the cells have separate slots for an answer, those are filled, and `task.is_puzzle` is cleared.
    pub fn of(outline: &'a Outline<'a>, task: &mut Task<'a>) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        for (index, &(digit, cell_source)) in task.written.cells.iter().enumerate() {
            let (node, slots) = match cell_source {
                CellSource::Element(offset) => outline.at(offset).map(|node| (node, Slot::all_in(node)))?,
                CellSource::Attribute(offset, rank) => {
                    let slot = Slot::attributes_of(outline.at(offset)?)
                        .nth(rank as usize)
                        .ok_or("a cell is a default of the DTD")?;
                    (slot.node, vec![Slot { key: OWN_TEXT.to_owned(), ..slot }])
                }
                _ => continue,
            };
            if slots.iter().any(|slot| !slot.role().is_label() && Flat::has_entity(&slot.value())) {
                let cell = model::Cell::at(index, task.givens.rules().width());
                return Err(format!("{cell} is made by an entity").into());
            }
            all.push(Cell { index, digit, node, slots });
        }
        let (spelling, mut targets) =
            digit_slots(&all, task.is_puzzle).ok_or("its cells are not written as they are read")?;
        if let Some(others) = task.is_puzzle.then(|| slots_for_answer(&all, &targets)).flatten() {
            (targets, task.is_puzzle) = (others, false);
        }
        let marking = task.is_puzzle.then(|| Marking::of(&all, &targets)).flatten();
        Ok(Self { all, rules: task.givens.rules(), spelling, targets, marking })
    }

    pub fn at(&self, index: usize) -> Option<&Cell<'a>> {
        self.all.binary_search_by_key(&index, |cell| cell.index).ok().map(|at| &self.all[at])
    }

    /// The first cell that has a slot filled, or else that has it.
    fn sample_of(&self, key: &str) -> Option<(&Cell<'a>, &Slot<'a>)> {
        let having = || self.all.iter().filter_map(|cell| Some((cell, cell.slot(key)?)));
        having().find(|(cell, _)| !cell.is_blank_in(key)).or_else(|| having().next())
    }

    pub fn holds_solution(&self) -> bool {
        let mut samples = self.targets.iter().filter_map(|key| self.sample_of(key));
        samples.any(|(_, slot)| slot.role() == Role::Solution)
    }

    /// Whether a cell only says that there is none, as `<blank/>` does, or `null` among objects.
    pub fn is_placeholder(&self, cell: &Cell<'_>) -> bool {
        let mut filled = self.all.iter().filter(|other| other.digit != 0).map(|other| other.node);
        if cell.node.source().is_json() {
            cell.node.children().len() == 0 && filled.any(|other| !other.is_leaf())
        } else {
            let is_bare = cell.node.is_leaf() && cell.node.attributes().is_empty();
            is_bare
                && cell.node.role() == Role::Blank
                && filled.any(|other| !matches!(other.role(), Role::Givens | Role::Fixed))
        }
    }

    /// Puts a digit into a cell, and marks it as no given.
    pub fn fill(&self, cell: &Cell<'a>, digit: u8) -> Result<Vec<Edit>, Refusal> {
        let (text, parts) = (self.spelling.spell(digit), || cell.node.descendants());
        if parts().any(|part| matches!(part.name(), "select" | "img")) {
            return Err("a blank cell is a menu or a picture".into());
        }
        let mut edits = Vec::new();
        if let Some(input) = parts().find(|part| part.name() == "input") {
            let value = Slot::attributes_of(input).find(|slot| slot.name() == "value");
            let edit =
                value.map_or_else(|| input.add_attribute("value", &text), |slot| slot.set(&text, true));
            return Ok(vec![edit]);
        }
        for (key, (sample, like)) in self.targets.iter().filter_map(|key| Some((key, self.sample_of(key)?))) {
            match cell.slot(key) {
                Some(slot) if slot.value() == text => {}
                Some(slot) => edits.push(slot.set(&text, like.is_string())),
                None => edits.extend(add_slot(cell, sample, like, &text)),
            }
        }
        if self.targets.is_empty() {
            edits.push(as_plain_text(cell.node, &text));
        }
        edits
            .extend(self.marking.iter().flat_map(|marking| marking.edit(cell, self.sample_of(&marking.key))));
        edits.extend(cell.slots.iter().filter_map(marks::no_longer_blank));
        // Two new children of an empty tag would each open it.
        let end_tag = format!("</{}>", cell.node.name());
        edits.dedup_by(|later, first| {
            let are_openings =
                cell.node.is_empty_tag() && later.span == first.span && later.text.ends_with(&end_tag);
            are_openings
                .then(|| first.text = [first.text.trim_end_matches(&end_tag), &later.text[1..]].concat())
                .is_some()
        });
        Ok(edits)
    }
}

/// The slots that hold the digit in every cell where that is known.
fn digit_slots(cells: &[Cell<'_>], is_puzzle: bool) -> Option<(Spelling, Vec<String>)> {
    let known = || cells.iter().filter(|cell| cell.digit != 0);
    let spelling_in = |key: &str| {
        let values: Vec<String> = known().map(|cell| Some(cell.slot(key)?.value())).collect::<Option<_>>()?;
        let samples: Vec<_> = known().map(|cell| cell.digit).zip(values.iter().map(String::as_str)).collect();
        Spelling::of(&samples, false)
    };
    let first = known().next().or(cells.first())?;
    let may_hold_digit = |slot: &&Slot<'_>| {
        let is_blank = || {
            Symbol::of_text(&slot.value()).is_blank()
                && (slot.role() == Role::Value || slot.attribute.is_none())
        };
        first.digit != 0 || is_blank()
    };
    let found =
        first.slots.iter().filter(may_hold_digit).filter_map(|slot| Some((slot, spelling_in(&slot.key)?)));
    // With few givens, a coordinate may equal them all by chance. A solution equals them all anyway.
    let score = |(slot, spelling): &(&Slot<'_>, Spelling)| {
        let has_blanks = cells.iter().any(|cell| cell.digit == 0 && cell.is_blank_in(&slot.key));
        let is_place = matches!(slot.role(), Role::Row | Role::Column | Role::Index | Role::Id | Role::Box);
        (has_blanks, spelling.is_plain(), !is_place, is_puzzle || slot.role() == Role::Solution)
    };
    let found: Vec<_> = found.collect();
    match found.iter().max_by_key(|choice| score(choice)) {
        Some(best) => {
            let equals = found.iter().filter(|choice| score(choice) == score(best));
            Some((best.1, equals.map(|(slot, _)| slot.key.clone()).collect()))
        }
        None => {
            // The cells of a table may each be written in a way of their own.
            let is_shown = |spelling: &Spelling| {
                known().all(|cell| cell.slots.iter().any(|slot| slot.value() == spelling.spell(cell.digit)))
            };
            let spellings = [false, true].into_iter().filter_map(|as_symbols| Spelling::of(&[], as_symbols));
            spellings.into_iter().find(is_shown).map(|spelling| (spelling, Vec::new()))
        }
    }
}

/// Slots beside those of the givens that are meant for a solution, or for a player's digits.
fn slots_for_answer(cells: &[Cell<'_>], of_givens: &[String]) -> Option<Vec<String>> {
    let slots = || cells.iter().flat_map(|cell| &cell.slots);
    let is_flag = |key: &str| {
        let values = || slots().filter(|slot| slot.key == key).map(Slot::value);
        values().any(|value| !Symbol::of_text(&value).is_blank())
            && values().all(|value| {
                value.is_empty() || truth_of(&value).is_some() || Symbol::of_text(&value) == Symbol::Text
            })
    };
    let named = |is_wanted: &dyn Fn(&Slot<'_>) -> bool| {
        slots().find(|slot| is_wanted(slot) && !is_flag(&slot.key)).map(|slot| vec![slot.key.clone()])
    };
    let are_named_givens = slots().any(|slot| slot.role() == Role::Givens && of_givens.contains(&slot.key));
    named(&|slot| slot.role() == Role::Solution)
        .or_else(|| named(&|slot| slot.role() == Role::Progress))
        .or_else(|| named(&|slot| are_named_givens && slot.role() == Role::Value))
}
