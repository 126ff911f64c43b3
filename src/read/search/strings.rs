//! Grids in attributes and in text.

use super::Walk;
use super::properties::Property;
use crate::model::{CLASSIC_CELLS, CellSource, Key, Medium, Span, Text};
use crate::read::constraints::{Value, cells_named_in};
use crate::read::grid::{Boards, Draft, split};
use crate::read::infer::text::{Findings, Scanner};
use crate::read::infer::{Candidate, Evidence, Setting, Shape, Verdict, judge};
use crate::read::mapping::string;
use crate::read::syntax::json;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Part, Role, may_name_cells, term_of};

fn is_digit(text: &str) -> bool {
    matches!(text.trim_ascii().as_bytes(), [b'1'..=b'9'])
}

impl Walk<'_> {
    pub(super) fn attributes(&mut self, element: Element<'_>) {
        for (name, value) in element.attributes() {
            if name.term.is_list() && self.clues_in(Value::attribute(name, value, element.offset())).is_some()
            {
                continue;
            } else if name.raw == "href" && element.text().trim_ascii() == value {
                // A link that shows its own address is one puzzle, which the text gives.
                continue;
            } else if self.may_read() && !matches!(name.role, Role::Ignored | Role::Regions) {
                self.attribute(element, name, value);
            }
            if matches!(name.role, Role::Other | Role::MayBeClues) && cells_named_in(value) > 1 {
                self.state_unknown_rule(name, 0..0);
            } else if value.ends_with(" rules-in-words") {
                // Such a table of ours has rules that only a person can read.
                self.state_unsupported("rules in words", name, 0..0);
            }
        }
    }

    fn attribute(&mut self, element: Element<'_>, name: &Name, value: &str) {
        let mut setting = self.ancestry().attribute_setting(name, self.options);
        if value.is_empty() && self.precedents().has_alike(setting.kind, None) {
            (setting.evidence, setting.role) = (Evidence::Named, Role::Grid);
        }
        if value.len() < string::SHORTEST && !setting.expects_puzzle() {
            let count = usize::from(is_digit(value) && !name.role.is_property());
            let step = || Some(name.attribute_step());
            return self.count_loose_digits(count, setting.kind.path, step, element.offset());
        }
        let mut candidates =
            vec![(Candidate::of_string(value, None, element.offset(), &self.boards()), value)];
        if candidates[0].0.reading.is_err() && split::classic_runs(value).next().is_some() {
            let shape = if setting.expects_puzzle() { Shape::Line } else { Shape::Link };
            let linked = |(at, values)| {
                let candidate = Candidate::new(Ok(Draft::classic(values)), shape, element.offset());
                (candidate, &value[at..at + CLASSIC_CELLS])
            };
            candidates = split::classic_runs(value).map(linked).collect();
        }
        for (mut candidate, part) in candidates {
            if self.options.locates {
                let start = split::start_of(part, value);
                candidate.locate_in(part, |at| CellSource::InElement(element.offset(), (start + at) as u32));
                candidate.paths.push((Key::Cells, name.attribute_step()));
            }
            let number = self.search.queue.count();
            self.add_in(candidate, setting);
            if self.options.locates
                && let Some(grid) = self.written_grid(number, &self.range_of_frame().0)
            {
                grid.attribute = Some(name.raw.clone());
            }
        }
    }

    /// The text of an element that has no other content.
    pub(super) fn whole_text(&mut self, element: Element<'_>, text: &str) {
        let mut setting = self.ancestry().setting(self.options);
        // Scripts count only while the input has no puzzle.
        let is_needless_script = setting.role == Role::Script && !self.precedents().is_empty();
        // Where other records have their puzzle, an empty value is a lost one.
        let is_lost = || {
            self.is_json()
                && element.name().raw != json::ITEM
                && self.precedents().has_alike(setting.kind, None)
        };
        if text.is_empty() && is_lost() {
            (setting.evidence, setting.role) = (Evidence::Named, Role::Grid);
        } else if text.is_empty() {
            return;
        }
        if !self.may_read() || is_needless_script {
            return;
        } else if text.len() < string::SHORTEST && !setting.expects_puzzle() {
            let count = usize::from(is_digit(text));
            return self.count_loose_digits(count, setting.kind.path, || None, element.offset());
        }
        let mut candidate =
            Candidate::of_string(text, Some(element.content().start), element.offset(), &self.boards());
        let verdict = judge(&mut candidate, setting, self.precedents());
        let has_several_words =
            || text.trim_ascii().contains(|symbol: char| !symbol.is_alphanumeric() && symbol != '.');
        if candidate.reading.is_err()
            && verdict != Verdict::Puzzle
            && text.len() > string::SHORTEST
            && has_several_words()
        {
            let first = self.search.queue.count();
            let has_prose = self.scan(text, element.content(), true);
            let count = self.search.queue.count() - first;
            // Lines say more about a flaw than a count of all the cells does.
            if self.has_puzzle_since(first)
                || (count > 0 && (text.trim().contains('\n') || matches!(verdict, Verdict::PassedOver(_))))
            {
                let sole =
                    self.search.queue.finds.sole_in(first..first + count).or((count == 1).then_some(first));
                if let Some(number) = sole
                    .filter(|_| self.options.locates && (!has_prose || setting.evidence == Evidence::Named))
                    && let Some(grid) = self.written_grid(number, &self.range_of_frame().0)
                {
                    grid.element = Some(element.offset());
                }
                return;
            }
            self.discard_flawed_since(first);
        }
        if self.options.locates {
            candidate.locate_in(text, |at| CellSource::InElement(element.offset(), at as u32));
            candidate.paths.push((Key::Cells, ".".into()));
        }
        self.push(candidate, verdict, setting);
    }

    /// Text beside child elements, or in an element that is too large to hold.
    #[inline]
    pub(super) fn loose_text(&mut self, text: &str, offset: u64, is_end: bool) {
        if (self.search.scanner.is_some() || text.trim_ascii().len() >= string::SHORTEST) && self.may_read() {
            self.end_run();
            self.scan(text, offset..offset + text.len() as u64, is_end);
        }
    }

    /// Reads the whole lines of a text file, or all if it ends here. Returns their length.
    pub fn lines(&mut self, text: &str, offset: u64, is_end: bool) -> usize {
        self.with_scanner(text, offset, is_end, None).0
    }

    /// Reads text as a text file would be read, and returns whether it has words too.
    fn scan(&mut self, text: &str, span: Span, is_end: bool) -> bool {
        self.with_scanner(text, span.start, is_end, Some(span)).1
    }

    fn with_scanner(&mut self, text: &str, offset: u64, is_end: bool, run: Option<Span>) -> (usize, bool) {
        let new = || Scanner::new(self.options.locates).into();
        let mut scanner = self.search.scanner.take().unwrap_or_else(new);
        scanner.is_in_markup = run.is_some();
        let mut setting = self.ancestry().setting(self.options);
        // Within one text, a complete grid after its puzzle is the solution, whatever the element's name.
        setting.part = if setting.part == Part::Puzzle { Part::Unnamed } else { setting.part };
        setting.evidence = setting.evidence.min(Evidence::Nearby);
        let used =
            scanner.lines(text, offset, is_end, &mut InText { walk: self, setting, run, unused: Vec::new() });
        let has_prose = scanner.has_prose;
        self.search.scanner = (!is_end).then_some(scanner);
        (used, has_prose)
    }
}

/// Passes what the scanner finds in a text on to the walk.
struct InText<'a, 'b> {
    walk: &'a mut Walk<'b>,
    setting: Setting,
    /// The text in markup that is being read. `None` in a text file.
    run: Option<Span>,
    /// The columns of a row of CSV that say nothing known, for the grid that comes next.
    unused: Vec<(usize, Text)>,
}

impl Findings for InText<'_, '_> {
    #[inline(always)]
    fn classic(&mut self, line: &[u8; CLASSIC_CELLS], offset: u64) {
        self.walk.add_classic(split::classic_values(line), Shape::Line, offset, &self.setting)
    }

    fn grid(&mut self, mut candidate: Candidate, part: Part) {
        if let Some(Medium::Lines { run, .. }) = candidate.range.as_mut().map(|range| &mut range.medium) {
            run.clone_from(&self.run);
        }
        let setting = if part == Part::Unnamed { self.setting } else { Setting { part, ..self.setting } };
        let number = self.walk.search.queue.count();
        self.walk.add_in(candidate, setting);
        if let Some(builder) = self.walk.search.queue.finds.builder_mut(number) {
            builder.provenance.fields.append(&mut self.unused);
        }
    }

    fn property(&mut self, role: Role, name: &str, value: &str, line: Span) {
        if role == Role::Solution {
            return self.walk.search.queue.set_title(value.into());
        } else if role == Role::Other && self.walk.options.locates {
            self.unused.push((0, name.into()));
        }
        // In a text file, a key or a column of unknown name that lists cells may be a rule.
        let is_unknown_rule = self.run.is_none()
            && matches!(role, Role::Other | Role::MayBeClues)
            && cells_named_in(value) > 1
            && !term_of(name).is_list()
            && may_name_cells(name);
        let role = if is_unknown_rule { Role::Unsupported } else { role };
        // A column of cages is empty for a classic puzzle.
        if self.setting.role != Role::Script && !(role == Role::Cages && value.trim().is_empty()) {
            let property =
                Property { role, name, value: value.into(), source: role as u64, path: name.into() };
            self.walk.state(property, line);
        }
    }

    fn open(&mut self, has_fallback_name: bool) {
        self.walk.search.queue.open(has_fallback_name);
    }

    fn close(&mut self) {
        self.walk.search.queue.close(false);
    }

    #[inline]
    fn boards(&self) -> Boards {
        self.walk.boards()
    }
}
