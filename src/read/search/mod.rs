//! Walks through a document from the top. At each element it first looks for one grid made of the
//! children, and failing that in the attributes, the text and each child in turn.
//!
//! No element is searched twice, and one that is too large to hold is searched like any other.

mod around;
mod finds;
mod foreign;
mod keys;
mod lists;
mod mapped;
mod properties;
mod provenance;
mod routine;
mod runs;
mod sheet;
mod strings;

use crate::model::{CLASSIC_CELLS, Diagnostic, Key, Member, Span, Syntax, Text};
use crate::read::grid::{Flaw, Tally};
use crate::read::infer::table::Table;
use crate::read::infer::text::Scanner;
use crate::read::infer::{self, Candidate, Context, Precedents, Proposal, Shape, Verdict, judge};
use crate::read::known::result;
use crate::read::options::ReadOptions;
use crate::read::relate::{Fact, Queue, Statement};
use crate::read::source::window::Window;
use crate::read::tree::{Element, Visitor};
use crate::read::vocabulary::{Role, Variants, rank_of};
use around::Around;
use lists::{ClosedList, List};
use properties::Property;
use routine::Routines;
use runs::{FEWEST_IN_RUN, LooseRun};
use sheet::Sheet;

const XSLT_NAMESPACE: &str = "http://www.w3.org/1999/XSL/Transform";

/// The document, or an element that is being searched.
#[derive(Default)]
struct Level {
    /// Its name as written, and as an XPath step.
    name: Text,
    step: Text,
    around: Around,
    /// Its bytes, as far as they were read when it was entered, and the depth of its scope.
    span: Span,
    depth: usize,
    /// The number of its first grid.
    first: u64,
    routines: Routines,
    /// Whether its children may be the rows or cells of several grids.
    allows_runs: bool,
    run: Option<Box<LooseRun>>,
    table: Option<Box<Table>>,
    /// The level of the table whose rows its children are.
    table_level: Option<usize>,
    /// A variant that is not supported, and whether cages or the like show that a puzzle is meant.
    foreign: Option<(Text, bool)>,
    /// The name of the cells that were taken as a whole grid before the element had ended.
    cut_off: Option<u64>,
    /// Whether it was too large to hold, and then its children so far.
    is_large: bool,
    list: List,
    /// Its children that are lists.
    lists: Vec<ClosedList>,
    /// Hashes of the name and the fields of the latest child that held one puzzle, if provenance is wanted.
    latest_holder: Option<(u64, u64)>,
    /// In JSON: the grid under the latest key that could be its name, and that key.
    latest_member: Option<(u64, Text)>,
    /// In a property list, the `key` that names the next child.
    key: Option<Text>,
}

#[derive(Default)]
pub struct Search {
    pub queue: Queue,
    levels: Vec<Level>,
    /// For the text that is being read.
    scanner: Option<Box<Scanner>>,
    /// Known once a document has started.
    syntax: Option<Syntax>,
    /// Of the container, if the input is one.
    pub member: Option<Member>,
    /// Whether tables are the sheets of a workbook, and the one that is being read.
    pub has_sheets: bool,
    sheet: Option<Sheet>,
    /// The keys of the mapping whose paths have selected something.
    used_keys: Vec<Key>,
    pub is_stylesheet: bool,
    /// A count of the digits in the data, kept until it shows that there are enough for a puzzle.
    pub digits: usize,
}

impl Search {
    /// If it `holds_all`, no puzzle is handed on before the input has ended.
    pub fn new(holds_all: bool) -> Self {
        Self { queue: Queue::new(holds_all), ..Self::default() }
    }

    /// Starts a document, or a member of a container.
    pub fn start(&mut self, syntax: Syntax) {
        if self.queue.depth() == 0 {
            // Around all members, so that an answer in one finds its puzzle in another.
            self.queue.open(false);
        }
        self.queue.open(false);
        self.syntax = Some(syntax);
        let (first, depth) = (self.queue.count(), self.queue.depth());
        self.levels.push(Level { first, depth, allows_runs: true, ..Level::default() });
    }

    /// Ends the input.
    pub fn end(&mut self, options: &ReadOptions) -> Result<(), Diagnostic> {
        options.mapping.as_ref().map_or(Ok(()), |mapping| mapping.check_use(&self.used_keys))?;
        if self.queue.depth() > 0 {
            self.queue.close(false);
        }
        self.queue.end();
        Ok(())
    }

    /// What positions count in at the moment.
    fn place(&self) -> Option<&Member> {
        self.sheet.as_ref().map(|sheet| &sheet.member).or(self.member.as_ref())
    }

    /// The offset from which the input may still be looked at.
    pub fn oldest_offset(&self) -> Option<u64> {
        let runs = self.levels.iter().filter_map(|level| level.run.as_ref()?.run.offset());
        let tables = self.levels.iter().filter_map(|level| level.table.as_ref()?.run.offset());
        let text = self.scanner.as_ref().and_then(|scanner| scanner.oldest_offset());
        runs.chain(tables).chain(text).min()
    }
}

/// A [`Search`] at work on one window of the input.
pub struct Walk<'a> {
    pub search: &'a mut Search,
    pub window: &'a Window,
    pub options: &'a ReadOptions,
}

impl Visitor for Walk<'_> {
    #[inline]
    fn record(&mut self, element: Element<'_>) {
        if self.level().cut_off.take_if(|family| *family == element.name().family).is_some() {
            self.add(Candidate::new(Err(Flaw::too_large()), Shape::Cells, element.offset()));
        }
        self.count_digits(element);
        self.level().list.add(element);
        self.child(element);
    }

    fn enter(&mut self, element: Element<'_>) {
        self.count_digits(element);
        self.end_run();
        self.level().list.add(element);
        self.open(element, element.role());
        (self.level().is_large, self.level().list) = (true, List::of(element));
        self.contents(element);
    }

    fn text(&mut self, text: &str, offset: u64, is_end: bool) {
        self.loose_text(text, offset, is_end);
    }

    fn leave(&mut self) {
        self.close(None);
    }
}

impl Walk<'_> {
    #[inline]
    fn level(&mut self) -> &mut Level {
        self.search.levels.last_mut().expect("the document is a level until it ends")
    }

    #[inline]
    fn around(&self) -> &Around {
        &self.search.levels[self.search.levels.len() - 1].around
    }

    #[inline]
    fn precedents(&self) -> &Precedents {
        &self.search.queue.finds.precedents
    }

    fn syntax(&self) -> Syntax {
        self.search.syntax.unwrap_or(Syntax::Text)
    }

    fn is_json(&self) -> bool {
        self.syntax() == Syntax::Json
    }

    #[inline]
    fn count_digits(&mut self, record: Element<'_>) {
        if self.search.digits < infer::FEWEST_GIVENS {
            let attributes = record.subtree().flat_map(Element::attributes);
            let values = attributes.filter(|(name, _)| name.role != Role::Ignored).map(|(_, value)| value);
            self.search.digits +=
                values.chain([record.text()]).flat_map(str::bytes).filter(u8::is_ascii_digit).count();
        }
    }

    /// Whether grids count here.
    fn may_read(&self) -> bool {
        let around = self.around();
        around.may_read(self.options)
            && around.role != Role::Ignored
            && !(self.search.is_stylesheet && self.options.skip_stylesheets)
    }

    #[inline]
    fn child(&mut self, element: Element<'_>) {
        if self.level().key.is_some() || !self.follow_routine(element) {
            self.unusual_child(element);
        }
    }

    /// Kept apart, so that the routine does not pay for its stack frame.
    #[inline(never)]
    fn unusual_child(&mut self, element: Element<'_>) {
        if self.level().name == "dict" && element.name().raw == "key" {
            self.level().key = Some(element.text().into());
        } else if let Some(key) = self.level().key.take() {
            match properties::under_key(&key, element) {
                field if field.role.is_property() && element.is_leaf() => self.state(field, 0..0),
                field => self.child_as(element, field.role),
            }
        } else if !self.extend_run(element) {
            match properties::as_field(element) {
                Some(field) if field.role.is_property() => self.state(field, element.span()),
                field => self.child_as(element, field.map_or(element.role(), |field| field.role)),
            }
        }
    }

    fn child_as(&mut self, element: Element<'_>, role: Role) {
        if role == Role::Ignored || (self.around().is_in_result && result::is_derived(&element.name().raw)) {
            return;
        }
        if properties::lists_cages(element) {
            return self.state_cages("cages", element);
        }
        let first = self.search.queue.count();
        if !properties::is_statement(element) {
            self.open(element, role);
            self.contents(element);
            self.close(Some(element));
            if role == element.role() {
                self.learn_routine(element, first);
            }
        }
        if self.has_substantial_grid_since(first) {
            return;
        } else if role.is_property() {
            properties::of_child(element, self.is_json(), &mut |property| {
                self.state(property, element.span())
            });
        } else if let Some(date) = properties::date_line(element) {
            self.state(date, element.span());
        }
        if foreign::lists_cells(element) {
            self.state_unknown_rule(element.name(), element.span());
        }
    }

    /// Starts an element, with what it says of itself and the grids in its attributes.
    fn open(&mut self, element: Element<'_>, own_role: Role) {
        let (is_root, is_json, outer) = (self.search.levels.len() == 1, self.is_json(), *self.around());
        self.search.is_stylesheet |=
            is_root && element.attributes().any(|(_, value)| value == XSLT_NAMESPACE);
        // The items of JSON's `"puzzles": […]` have no name of their own.
        let role = match outer.role {
            Role::Ignored | Role::Script => outer.role,
            Role::Pack if is_json && own_role == Role::Other => Role::Puzzle,
            _ => own_role,
        };
        let mut around = outer.inside(element, role, is_root, self.options);
        if around.part != outer.part || matches!(role, Role::Puzzle | Role::Givens) {
            around.part_since = self.search.queue.count();
        }
        properties::add_layout_of_children(element, is_json, &mut around.layout);
        let table_level = self.level().table_level.filter(|_| !matches!(role, Role::Row | Role::Table));
        self.search.queue.open(own_role == Role::Puzzle && !around.is_in_result);
        let step =
            properties::as_field(element).map_or_else(|| element.name().step.clone(), |field| field.path);
        let (name, first) = (element.name().raw.clone(), self.search.queue.count());
        let (span, depth) = (element.span(), self.search.queue.depth());
        let level = Level { name, step, around, span, depth, first, table_level, ..Level::default() };
        self.search.levels.push(level);
        properties::of_element(element, is_json, &mut |property| self.state(property, 0..0));
        self.attributes(element);
    }

    fn state(&mut self, Property { role, name, value, source, path }: Property<'_>, span: Span) {
        let level = self.level();
        let sizes_type = || ["font", "basefont", "input", "select", "hr"].contains(&&*level.name);
        let Some(fact) = Fact::of(role, name, &value).filter(|_| role != Role::Size || !sizes_type()) else {
            return;
        };
        fact.add_to(&mut level.around.layout);
        if !matches!(fact, Fact::Label(..) | Fact::Description(_) | Fact::Created(_) | Fact::NoDate) {
            level.routines.forget();
        }
        if let Fact::Variants(Variants { foreign: Some(variant), .. }) = &fact {
            let had_cages = level.foreign.as_ref().is_some_and(|&(_, has_cages)| has_cages);
            level.foreign = Some((variant.clone(), had_cages || role == Role::Cages));
        }
        let is_heading = matches!(name.as_bytes(), [b'h' | b'H', b'1'..=b'6'] | b"text:h");
        self.search.queue.state(Statement { fact, source, path, rank: rank_of(name), is_heading, span });
    }

    /// Searches the text and the closed children.
    fn contents(&mut self, element: Element<'_>) {
        let is_line_break =
            |child: Element<'_>| child.is_bare() && (child.name().is("br") || child.name().is("line-break"));
        if element.is_leaf() && !element.is_open() {
            return self.whole_text(element, element.text());
        } else if !element.is_open() && element.children().all(is_line_break) {
            let lines: Vec<&str> =
                element.own_texts().map(|(text, _)| text.trim_matches(['\r', '\n'])).collect();
            return self.whole_text(element, &lines.join("\n"));
        }
        let may_be_grid = self.may_read() && self.level().table_level.is_none();
        self.level().allows_runs = element.child_count() >= FEWEST_IN_RUN || element.is_open();
        let is_expected = self.precedents().has_alike(self.around().kind, None);
        let (layout, evidence) = (self.around().layout(self.options), self.around().evidence());
        let context = Context { layout, evidence, is_expected };
        if may_be_grid && let Some(proposal) = infer::propose(element, context) {
            return self.grid_and_children(element, proposal);
        }
        if may_be_grid && let Some(table) = Table::of(element, self.search.has_sheets, self.options.locates) {
            let sheet = || Sheet::new(element.attribute("name").unwrap_or_default());
            self.search.sheet = self.search.has_sheets.then(sheet);
            self.level().table_level = Some(self.search.levels.len() - 1);
            self.level().table = Some(table.into());
        }
        self.children(element, Self::child);
    }

    fn children<'e>(&mut self, element: Element<'e>, mut visit: impl FnMut(&mut Self, Element<'e>)) {
        let mut children = element.children();
        for (text, offset) in element.own_texts() {
            self.loose_text(text, offset, true);
            if let Some(child) = children.next() {
                visit(self, child);
            }
        }
    }

    /// Adds the grid that some children make, and searches the others.
    fn grid_and_children<'e>(&mut self, element: Element<'e>, proposal: Proposal<'e>) {
        let Proposal { mut candidate, members } = proposal;
        let setting = self.around().setting(self.options);
        let verdict = judge(&mut candidate, setting, self.precedents());
        let Some(tally) = candidate.reading.as_ref().err().and_then(|flaw| flaw.tally) else {
            self.level().cut_off =
                members.first().filter(|_| element.is_open()).map(|member| member.name().family);
            let (mut grid, mut members) = (Some(candidate), members.iter().peekable());
            let mut add = |walk: &mut Self| {
                if let Some(grid) = grid.take() {
                    walk.push(grid, verdict, setting);
                }
            };
            if members.len() < element.child_count() {
                self.children(element, |walk, child| {
                    match members.next_if(|member| member.index() == child.index()) {
                        Some(_) => add(walk),
                        None => walk.child(child),
                    }
                });
            }
            return add(self);
        };
        // Puzzles further in show that a flawed grid was only a list of them.
        let (first, level) = (self.search.queue.count(), self.level());
        level.allows_runs &= usize::from(tally.cells) >= 2 * CLASSIC_CELLS || element.is_open();
        level.around.is_in_near_miss |= matches!(verdict, Verdict::Doubtful(_));
        self.children(element, Self::child);
        if !element.is_open() {
            self.end_run();
        }
        if !self.has_puzzle_since(first) && self.level().run.is_none() {
            self.discard_flawed_since(first);
            self.push(candidate, verdict, setting);
        }
    }

    /// Ends the innermost level. A large element is gone by now.
    pub fn close(&mut self, element: Option<Element<'_>>) {
        self.end_run();
        self.end_table(element);
        let (first, Around { role, kind, .. }) = (self.level().first, *self.around());
        let foreign = self.level().foreign.take().filter(|_| !self.has_substantial_grid_since(first));
        let passed_on =
            foreign.and_then(|(variant, is_shown)| self.refuse_without_grid(variant, is_shown, element));
        if role == Role::Puzzle && self.has_puzzle_since(first) {
            self.search.queue.finds.precedents.add(kind, None);
        } else if let Some(element) =
            element.filter(|_| role == Role::Puzzle && self.search.queue.count() == first && self.may_read())
        {
            let flaw =
                Flaw::tallied(format_args!("<{}> holds no grid", element.name().raw), Tally::default());
            self.add(Candidate::new(Err(flaw), Shape::Cells, element.offset()));
        }
        self.close_lists(element);
        element.into_iter().for_each(|element| self.note_keys(element));
        self.search.queue.close(role == Role::Puzzle || self.is_json());
        if self.options.locates && self.search.levels.len() > 1 {
            self.note_holder(element);
        }
        self.search.levels.pop();
        if let Some((name, element)) = passed_on.as_deref().zip(element) {
            self.state_cages(name, element);
        }
    }
}
