//! Elements of an unsupported variant, such as a thermometer, and those that name a variant but hold no puzzle.

use super::Walk;
use super::properties::Property;
use crate::model::{Hint, Span, Syntax, Text};
use crate::read::constraints::cells_named_in;
use crate::read::grid::Flaw;
use crate::read::infer::{Candidate, Shape};
use crate::read::relate::{Fact, Statement};
use crate::read::syntax::json;
use crate::read::syntax::sink::local_name;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Part, Role, Term, Variants, may_name_cells, names_marked_cells};

/// An element that is named for a variant and holds no more than this is a score or a setting, not a puzzle.
const MOST_IN_REMARK: usize = 8;

/// Only this many descendants of a possible rule are looked at.
const MOST_IN_RULE: usize = 2000;

/// Whether a word is a cell's name as a spreadsheet has it, or nothing.
fn is_like_b2(word: &str) -> bool {
    matches!(word.as_bytes(), [] | [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9'])
}

/// Whether an element that holds no grid lists cells, as `<xv cells="r1c3 r1c4"/>` or `{"cells": [[0, 2], [0, 3]]}` does.
pub fn lists_cells(element: Element<'_>) -> bool {
    // Judging a name is slow, and most elements of a page have nothing to judge.
    let is_bare =
        |part: Element<'_>| part.child_count() < 2 && part.attributes().len() == 0 && part.text().is_empty();
    if element.subtree().take(MOST_IN_RULE).all(is_bare) {
        return false;
    }
    let is_remark = |part: &Element<'_>| {
        !may_name_cells(&part.name().raw)
            || (!part.is_leaf() && part.own_texts().any(|(text, _)| text.contains(char::is_alphabetic)))
    };
    // A remark is skipped with all that is in it.
    let parts = || {
        let mut skipped_until = 0;
        element.subtree().take(MOST_IN_RULE).filter(move |part| {
            if part.index() >= skipped_until && is_remark(part) {
                skipped_until = part.index() + part.subtree().count() as u32;
            }
            part.index() >= skipped_until
        })
    };
    let weight = |(name, value): (&Name, &str)| {
        let has_numbers =
            || value.bytes().filter(u8::is_ascii_digit).count() > 2 && !value.contains(char::is_alphabetic);
        let has_addresses = || value.len() > 2 && value.split([' ', ',', ';', '-']).all(is_like_b2);
        match name.role {
            Role::Id | Role::Name | Role::Ignored => 0,
            _ if name.is("cells") && has_numbers() && value.trim().contains([' ', ',']) => 2,
            _ if name.term == Term::Members && has_addresses() => 2,
            _ if name.is("cell") || name.is("cells") => 2 * cells_named_in(value),
            _ => cells_named_in(value),
        }
    };
    let is_list = |part: Element<'_>| {
        let has_addresses = || part.children().all(|cell| cell.text().len() == 2 && is_like_b2(cell.text()));
        part.child_count() > 1
            && (part.name().is("cells")
                || names_marked_cells(&part.name().raw)
                || (part.name().term == Term::Members && has_addresses()))
    };
    let leaves = parts().filter(|part| part.is_leaf()).map(|leaf| (leaf.name(), leaf.text()));
    let has_digit = |value: &str| value.contains(|symbol: char| symbol.is_ascii_digit());
    let has_digits = || parts().flat_map(Element::properties).any(|(_, value)| has_digit(value));
    match element.role() {
        Role::MayBeClues if !element.is_leaf() && has_digits() => true,
        Role::MayBeClues | Role::Other | Role::Row => {
            parts().flat_map(Element::attributes).chain(leaves).map(weight).sum::<usize>() > 1
                || parts().any(is_list)
        }
        _ => false,
    }
}

impl Walk<'_> {
    /// Says that an element holds the extra clues of a variant.
    pub(super) fn state_cages(&mut self, variant: &str, element: Element<'_>) {
        let property = Property { name: variant, ..Property::child(Role::Cages, element.name(), "") };
        self.state(property, element.span());
    }

    /// Says that a child or an attribute of unknown name lists cells, and so may be a rule.
    pub(super) fn state_unknown_rule(&mut self, name: &Name, span: Span) {
        if self.syntax() != Syntax::Html
            && !self.ancestry().is_in_result
            && self.ancestry().part != Part::History
            && may_name_cells(&name.raw)
        {
            self.state_unsupported(local_name(&name.raw), name, span);
        }
    }

    /// Says that a child or an attribute shows a rule that is not supported.
    pub(super) fn state_unsupported(&mut self, rule: &str, name: &Name, span: Span) {
        let variants = Variants::unsupported(rule);
        self.frame().listed.get_or_insert_default().variants.add(&variants);
        let statement = Statement::new(Fact::Variants(variants), name.family, name.step.clone());
        // A killer that lists cells in an unknown form is a puzzle, though it has no grid.
        self.frame().unsupported.iter_mut().for_each(|(_, is_shown)| *is_shown = true);
        self.frame().routines.forget();
        self.search.queue.state(Statement { span, ..statement });
    }

    /// Reports an element that names a variant and has no grid as an unsupported puzzle. If it is more
    /// likely part of the puzzle around it, the variant is returned, to be stated there.
    pub(super) fn refuse_without_grid(
        &mut self,
        variant: Text,
        has_cages: bool,
        element: Option<Element<'_>>,
    ) -> Option<Text> {
        let (role, frames) = (self.ancestry().role, &self.search.frames);
        let is_meant = has_cages
            || role == Role::Puzzle
            || (role == Role::Unsupported
                && element.is_some_and(|element| element.descendants().nth(MOST_IN_REMARK).is_some()));
        let is_in_pack = match &frames[..] {
            [_, .., outer, inner] => {
                outer.ancestry.role == Role::Pack
                    || inner.name == json::ITEM
                    || inner.first >= outer.first + 2
            }
            _ => true,
        };
        if is_meant && self.may_read() && (is_in_pack || role == Role::Puzzle) {
            let offset = element.map_or(self.window.end(), Element::offset);
            let flaw = match Variants::listed(&variant).filter(|variants| variants.unsupported.is_none()) {
                Some(_) => Flaw::refused(
                    Hint::Inspect.after(format!("this {variant} puzzle is in a form that is not supported")),
                ),
                None => Flaw::unsupported(&variant),
            };
            self.add(Candidate::new(Err(flaw), Shape::Cells, offset));
            return None;
        }
        is_meant.then_some(variant)
    }
}
