//! Looks through one record from the top: at each element, first for a grid made of its children,
//! and failing that in its attributes, its text and each child.

use super::names::mix;
use super::properties::{declare, declares, labels_of};
use super::tree::Element;
use crate::read::declared::Declared;
use crate::read::finds::{Find, Finisher, Part, Place, Results};
use crate::read::grid::draft::{Flaw, FlawKind};
use crate::read::grid::split;
use crate::read::labels::Labels;
use crate::read::options::ReadOptions;
use crate::read::pairing;
use crate::read::shapes::{self, Context, Evidence, Found, Recognised, result, string};
use crate::read::source::window::Window;
use crate::read::text::Scanner;
use crate::read::vocabulary::{Role, role_of, words_in};

/// What the names from the root to an element say about it.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    place: Place,
    /// Whether it or something around it is named like a puzzle.
    in_puzzle: bool,
    /// Whether it is inside the element that the options name.
    is_chosen: bool,
    in_result: bool,
    depth: u32,
}

impl Scope {
    #[inline]
    pub fn enter(self, element: Element<'_>, options: &ReadOptions) -> Self {
        let is_named = options.element.as_deref().is_some_and(|name| element.name().is(name));
        let role = if is_named { Role::Puzzle } else { element.role() };
        let mut part = if self.depth == 0 && role != Role::Puzzle {
            Part::Unnamed
        } else {
            part_for(role, self.place.part)
        };
        for (_, kind) in element.attributes().filter(|(name, _)| {
            matches!(name.role, Role::Kind | Role::Id) && !name.is("status") && !name.is("state")
        }) {
            if !element.is_leaf() || element.text().len() >= string::SHORTEST {
                part = words_in(kind).fold(part, |part, word| part_for(role_of(&word), part));
            }
        }
        let offset = element.offset();
        Self {
            place: Place { offset, path: mix(self.place.path, element.name().family), parent: offset, part },
            in_puzzle: self.in_puzzle || matches!(role, Role::Puzzle | Role::Pack) || part != Part::Unnamed,
            is_chosen: self.is_chosen || is_named,
            in_result: self.in_result || (self.depth == 0 && result::is_root(element)),
            depth: self.depth + 1,
        }
    }
}

#[inline]
const fn part_for(role: Role, outer: Part) -> Part {
    match (role, outer) {
        (Role::Givens, _) | (Role::Puzzle, Part::Unnamed) => Part::Puzzle,
        (Role::Solution, _) => Part::Solution,
        (Role::Progress, _) => Part::Progress,
        _ => outer,
    }
}

pub struct Search<'a> {
    pub window: &'a Window,
    pub options: &'a ReadOptions,
    pub results: &'a mut Results,
    pub finds: &'a mut Vec<Find>,
    pub path: &'a mut Vec<String>,
    /// A count of the digits in the data, kept until it shows that there are many.
    pub digits: &'a mut usize,
    pub is_blind: bool,
}

impl<'a> Search<'a> {
    /// Returns whether anything was found.
    pub fn element(&mut self, element: Element<'_>, outer: Scope, declared: &Declared) -> bool {
        let role = element.role();
        if role == Role::Ignored || self.is_blind || (outer.in_result && result::repeats_strings(element)) {
            return false;
        }
        let extended = declares(element).then(|| {
            let mut declared = declared.clone();
            declare(&mut declared, element);
            declared
        });
        let declared = extended.as_ref().unwrap_or(declared);
        let (scope, first) = (outer.enter(element, self.options), self.finds.len());
        if self.options.sites {
            self.path.push(element.name().raw.to_string());
        }
        if element.is_leaf() {
            self.inside(element, scope, declared);
        } else {
            self.grid_or_inside(element, scope, declared);
        }
        if self.finds.len() == first && role == Role::Puzzle && self.may_read(scope) {
            let flaw = Flaw::faint(format_args!("<{}> holds no grid", element.name().raw));
            self.finds.push(self.finisher(declared).finish(Err(flaw), scope.place));
        }
        if self.finds.len() > first {
            self.settle(element, first, scope, outer);
        }
        if self.options.sites {
            self.path.pop();
        }
        self.finds.len() > first
    }

    const fn finisher<'d>(&self, declared: &'d Declared) -> Finisher<'d>
    where
        'a: 'd,
    {
        Finisher { window: self.window, options: self.options, declared }
    }

    const fn may_read(&self, scope: Scope) -> bool {
        scope.is_chosen || self.options.element.is_none()
    }

    fn context<'d>(&self, element: Element<'_>, scope: Scope, declared: &'d Declared) -> Context<'d>
    where
        'a: 'd,
    {
        let is_named =
            matches!(element.role(), Role::Puzzle | Role::Givens | Role::Solution) || scope.is_chosen;
        let evidence = if is_named || (scope.in_puzzle && element.role() == Role::Grid) {
            Evidence::Named
        } else if scope.in_puzzle {
            Evidence::Nearby
        } else {
            Evidence::None
        };
        Context { options: self.options, declared, evidence, is_solution: scope.place.part == Part::Solution }
    }

    /// Whether the children so far of an open element already make a puzzle.
    pub fn starts_like_a_grid(&self, element: Element<'_>, scope: Scope, declared: &Declared) -> bool {
        self.may_read(scope)
            && shapes::recognise(element, self.context(element, scope, declared))
                .grids
                .iter()
                .any(|found| found.reading.is_ok())
    }

    fn grid_or_inside(&mut self, element: Element<'_>, scope: Scope, declared: &Declared) {
        let (first, context) = (self.finds.len(), self.context(element, scope, declared));
        let Recognised { grids, members } =
            if self.may_read(scope) { shapes::recognise(element, context) } else { Recognised::default() };
        let is_doubtful = |found: &Found| {
            matches!(found.reading, Err(Flaw { kind: FlawKind::Faint | FlawKind::NearMiss, .. }))
        };
        if grids.iter().all(is_doubtful) {
            // Puzzles further in show that a near miss was only a list of them.
            self.inside(element, scope, declared);
            let is_companion =
                |find: &Find| find.place.part == Part::Solution && scope.place.part != Part::Solution;
            if grids.is_empty()
                || self.finds[first..].iter().any(|find| find.body.is_ok() && !is_companion(find))
            {
                return;
            }
            self.finds.truncate(first);
        }
        let obstacle = (grids.len() > 1).then_some("its element holds other puzzles too");
        for Found { reading, offset } in grids {
            let place = Place { offset: offset.unwrap_or(element.offset()), ..scope.place };
            self.finds.push(self.finisher(declared).finish(reading, place));
        }
        self.record_sites(first, element, obstacle);
        self.attributes(element, scope, declared);
        if members.len() < element.child_count() {
            for child in element.children().filter(|child| members.binary_search(&child.offset()).is_err()) {
                self.element(child, scope, declared);
            }
        }
    }

    /// Searches the attributes, the text and the closed children, in document order.
    #[inline]
    pub fn inside(&mut self, element: Element<'_>, scope: Scope, declared: &Declared) {
        if self.is_blind {
            return;
        }
        self.attributes(element, scope, declared);
        if element.is_leaf() {
            return self.leaf_text(element, scope, declared);
        }
        if element.children().all(|child| child.is_leaf() && child.name().is("br")) {
            let lines: Vec<&str> =
                element.own_texts().map(|(text, _)| text.trim_matches(['\r', '\n'])).collect();
            return self.text(element, &lines.join("\n"), scope, declared);
        }
        let mut children = element.children();
        for (text, offset) in element.own_texts() {
            self.loose_text(text, offset, scope, declared);
            if let Some(child) = children.next() {
                self.element(child, scope, declared);
            }
        }
    }

    #[inline]
    fn attributes(&mut self, element: Element<'_>, scope: Scope, declared: &Declared) {
        let first = self.finds.len();
        for (name, value) in element.attributes() {
            if name.role == Role::Ignored || !self.may_read(scope) {
                continue;
            }
            self.count_digits(value);
            let part = part_for(name.role, scope.place.part);
            let place = Place { path: mix(scope.place.path, !name.family), part, ..scope.place };
            let mut context = self.context(element, scope, declared);
            context.evidence = match name.role {
                Role::Puzzle | Role::Givens | Role::Solution => Evidence::Named,
                Role::Grid | Role::Value => context.evidence,
                _ => Evidence::None,
            };
            self.string(value, None, name.role, place, context);
        }
        if self.options.sites {
            self.record_attribute_sites(first, element);
        }
    }

    #[inline]
    fn leaf_text(&mut self, element: Element<'_>, scope: Scope, declared: &Declared) {
        if !element.text().is_empty() {
            self.text(element, element.text(), scope, declared);
        }
    }

    /// The whole text of an element.
    fn text(&mut self, element: Element<'_>, text: &str, scope: Scope, declared: &Declared) {
        if !self.may_read(scope) {
            return;
        }
        self.count_digits(text);
        let (first, offset) = (self.finds.len(), element.content().start);
        let context = self.context(element, scope, declared);
        self.string(text, Some(offset), element.role(), scope.place, context);
        let has_several_words =
            || text.trim_ascii().contains(|symbol: char| !symbol.is_alphanumeric() && symbol != '.');
        if text.len() > string::SHORTEST
            && !self.finds[first..].iter().any(|find| find.body.is_ok())
            && element.role() != Role::Regions
            && has_several_words()
        {
            let flawed = self.finds.split_off(first);
            let has_prose = self.scan(text, offset, scope, declared);
            if self.finds.len() == first
                || !(flawed.is_empty()
                    || self.finds[first..].iter().any(|find| find.body.is_ok())
                    || text.trim().contains('\n'))
            {
                self.finds.truncate(first);
                self.finds.extend(flawed);
            }
            let is_alone =
                self.finds.len() == first + 1 && (!has_prose || context.evidence == Evidence::Named);
            if !is_alone {
                return self.record_loose_sites(first, element.content(), "its element holds other text too");
            }
        }
        self.record_sites(first, element, None);
    }

    /// Text beside child elements.
    pub fn loose_text(&mut self, text: &str, offset: u64, scope: Scope, declared: &Declared) {
        if text.len() >= string::SHORTEST
            && text.trim_ascii().len() >= string::SHORTEST
            && self.may_read(scope)
            && !self.is_blind
        {
            self.count_digits(text);
            let first = self.finds.len();
            self.scan(text, offset, scope, declared);
            self.record_loose_sites(
                first,
                offset..offset + text.len() as u64,
                "it is text among other elements",
            );
        }
    }

    /// Reads text as a text file would be read, and returns whether it has words too.
    fn scan(&mut self, text: &str, offset: u64, scope: Scope, declared: &Declared) -> bool {
        let mut scanner = Scanner::within(scope.place);
        let finisher = self.finisher(declared);
        scanner.lines(text, offset, true, finisher, self.finds);
        scanner.finish(finisher, self.finds);
        scanner.has_prose()
    }

    #[inline]
    fn string(&mut self, text: &str, offset: Option<u64>, role: Role, place: Place, context: Context<'_>) {
        let finisher = Finisher { window: self.window, options: self.options, declared: context.declared };
        let place = if matches!(role, Role::Fixed | Role::Editable) {
            Place { part: Part::Mask(role == Role::Fixed), ..place }
        } else {
            place
        };
        if let Some(values) = split::classic(text.as_bytes())
            && context.declared.leaves_classic(self.options)
            && (context.evidence == Evidence::Named || string::is_plausible(&values, role))
        {
            if values.contains(&0) && matches!(place.part, Part::Unnamed | Part::Puzzle) {
                self.results.expect_puzzles_at(place.path);
            }
            self.finds.push(finisher.classic(values, place));
        } else if let Some(reading) =
            string::read(text, offset, role, context, || self.results.expects_puzzle_at(place.path))
        {
            self.finds.push(finisher.finish(reading, place));
        }
    }

    #[inline]
    fn count_digits(&mut self, text: &str) {
        if *self.digits < crate::read::FEWEST_GIVENS {
            *self.digits += text.bytes().filter(u8::is_ascii_digit).count();
        }
    }

    /// Pairs and labels what was found in an element.
    #[inline]
    fn settle(&mut self, element: Element<'_>, first: usize, scope: Scope, outer: Scope) {
        if self.finds.len() > first + 1 {
            pairing::pair_answer_section(self.finds, first);
            pairing::pair(self.finds, first);
        }
        let own = &mut self.finds[first..];
        let has_puzzle = own.iter().any(|find| find.body.is_ok());
        if has_puzzle && element.role() == Role::Puzzle {
            self.results.expect_puzzles_at(scope.place.path);
        }
        if has_puzzle
            && (!element.is_leaf()
                || element
                    .attributes()
                    .any(|(name, _)| Labels::listens_to(name.role) || name.role == Role::Id))
        {
            let mut labels = labels_of(element);
            if !labels.is_empty() {
                labels.bring_forward(own);
                labels.apply(own, own.len());
            }
        }
        if let [only] = own {
            let is_wrapper = matches!(
                element.role(),
                Role::Puzzle | Role::Givens | Role::Solution | Role::Progress | Role::Grid
            );
            if is_wrapper || only.place.offset == element.offset() || element.is_leaf() {
                only.place.parent = outer.place.offset;
            }
            if element.role() == Role::Puzzle
                || (is_wrapper && only.place.part == Part::Solution && !element.is_leaf())
            {
                self.record_sites(first, element, None);
            }
            if self.options.sites {
                self.record_own_labels(first, element);
            }
        }
    }
}
