//! Walks through a document from the top. At each element it first looks for one grid made of the
//! children, and failing that in the attributes, the text and each child in turn.
//!
//! No element is searched twice, and one that is too large to hold is searched like any other.

use super::ancestry::Ancestry;
use super::lists::List;
use super::properties::Property;
use super::runs::FEWEST_IN_RUN;
use super::sheet::Sheet;
use super::{Frame, Walk, properties, unsupported};
use crate::model::{CLASSIC_CELLS, Span};
use crate::read::grid::{Flaw, Tally};
use crate::read::infer::table::Table;
use crate::read::infer::{self, Candidate, Context, Proposal, Shape, Verdict, judge};
use crate::read::known::result;
use crate::read::relate::{Fact, Statement};
use crate::read::tree::{Element, Visitor};
use crate::read::vocabulary::{Role, rank_of};

const XSLT_NAMESPACE: &str = "http://www.w3.org/1999/XSL/Transform";

impl Visitor for Walk<'_> {
    #[inline]
    fn record(&mut self, element: Element<'_>) {
        if self.frame().cut_off.take_if(|family| *family == element.name().family).is_some() {
            self.add(Candidate::new(Err(Flaw::too_large()), Shape::Cells, element.offset()));
        }
        self.count_digits(element);
        self.frame().list.add(element);
        self.child(element);
    }

    #[inline(always)]
    fn take_unparsed(&mut self, text: &str, offset: u64) -> Option<usize> {
        self.follow_unparsed(text, offset)
    }

    fn enter(&mut self, element: Element<'_>) {
        self.count_digits(element);
        self.end_run();
        self.frame().list.add(element);
        self.open(element, element.role());
        (self.frame().is_large, self.frame().list) = (true, List::of(element));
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
    fn child(&mut self, element: Element<'_>) {
        if self.follow_parsed(element).is_none() {
            self.unusual_child(element);
        }
    }

    /// Kept apart, so that the routine does not pay for its stack frame.
    #[inline(never)]
    fn unusual_child(&mut self, element: Element<'_>) {
        if self.frame().name == "dict" && element.name().raw == "key" {
            self.frame().key = Some(element.text().into());
        } else if let Some(key) = self.frame().key.take() {
            match properties::under_key(&key, element) {
                field if field.role.is_property() && element.is_leaf() => self.state(field, 0..0),
                field => self.child_as(element, field.role),
            }
        } else if !self.state_list(element) && !self.extend_run(element) {
            match properties::as_field(element) {
                Some(field) if field.role.is_property() => self.state(field, element.span()),
                field => self.child_as(element, field.map_or(element.role(), |field| field.role)),
            }
        }
    }

    /// Searches a child for grids. If it has none, it may say something about its siblings.
    pub(super) fn child_as(&mut self, element: Element<'_>, role: Role) {
        if role == Role::Ignored || (self.ancestry().is_in_result && result::is_derived(&element.name().raw))
        {
            return;
        }
        let (first, mut has_listed) = (self.search.queue.count(), false);
        if properties::is_statement(element) && !(role == Role::Cages && self.search.frames.len() == 1) {
            if role == Role::Variant {
                self.state_lists_among_rules(element, "", 0);
            }
        } else {
            self.open(element, role);
            self.contents(element);
            has_listed = self.close(Some(element));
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
        if !has_listed && unsupported::lists_cells(element) {
            self.state_unknown_rule(element.name(), element.span());
        }
    }

    /// Starts an element, with what it says of itself and the grids in its attributes.
    pub(super) fn open(&mut self, element: Element<'_>, own_role: Role) {
        let (is_root, is_json, outer) = (self.search.frames.len() == 1, self.is_json(), *self.ancestry());
        self.search.is_stylesheet |=
            is_root && element.attributes().any(|(_, value)| value == XSLT_NAMESPACE);
        // The items of JSON's `"puzzles": […]` have no name of their own.
        let role = match outer.role {
            Role::Ignored | Role::Script => outer.role,
            Role::Pack if is_json && own_role == Role::Other => Role::Puzzle,
            _ => own_role,
        };
        let mut ancestry = outer.inside(element, role, is_root, self.options);
        if ancestry.part != outer.part || matches!(role, Role::Puzzle | Role::Givens) {
            ancestry.part_since = self.search.queue.count();
        }
        let mut expected = self.frame().expected.clone();
        properties::add_layout_of_children(element, is_json, &mut ancestry.layout, &mut |fact| {
            expected.add(fact)
        });
        let table_frame = self.frame().table_frame.filter(|_| !matches!(role, Role::Row | Role::Table));
        self.search.queue.open(own_role == Role::Puzzle && !ancestry.is_in_result);
        let step =
            properties::as_field(element).map_or_else(|| element.name().step.clone(), |field| field.path);
        let (name, first) = (element.name().raw.clone(), self.search.queue.count());
        let (span, depth) = (element.span(), self.search.queue.depth());
        let frame =
            Frame { name, step, ancestry, span, depth, first, table_frame, expected, ..Frame::default() };
        self.search.frames.push(frame);
        self.look_ahead(element);
        properties::of_element(element, is_json, &mut |property| self.state(property, 0..0));
        self.attributes(element);
    }

    /// Makes a property a statement of the innermost element, if it says anything.
    pub(super) fn state(&mut self, Property { role, name, value, source, path }: Property<'_>, span: Span) {
        if self.state_list_in_text(role, (name, &value), (source, &path), &span) {
            return;
        }
        let frame = self.frame();
        let is_html_size = || ["font", "basefont", "input", "select", "hr"].contains(&&*frame.name);
        let Some(fact) = Fact::of(role, name, &value).filter(|_| role != Role::Size || !is_html_size())
        else {
            return;
        };
        fact.add_to(&mut frame.ancestry.layout);
        if !matches!(fact, Fact::Label(..) | Fact::Description(_) | Fact::Created(_) | Fact::NoDate) {
            frame.routines.forget();
        }
        frame.expected.add(&fact);
        if let Fact::Variants(variants) = &fact
            && let Some(variant) = variants.name()
        {
            frame.listed.get_or_insert_default().variants.add(variants);
            let had_cages = frame.unsupported.as_ref().is_some_and(|&(_, has_cages)| has_cages);
            frame.unsupported = Some((variant, had_cages || role == Role::Cages));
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
        let may_be_grid = self.may_read() && self.frame().table_frame.is_none();
        self.frame().allows_runs = element.child_count() >= FEWEST_IN_RUN || element.is_open();
        let is_expected = self.precedents().has_alike(self.ancestry().kind, None);
        let (layout, evidence) = (self.ancestry().layout(self.options), self.ancestry().evidence());
        let boards = self.boards();
        let context = Context { boards: &boards, layout, evidence, is_expected };
        if may_be_grid && let Some(proposal) = infer::propose(element, context) {
            return self.grid_and_children(element, proposal);
        }
        if may_be_grid && let Some(table) = Table::of(element, self.search.has_sheets, self.options.locates) {
            let sheet = || Sheet::new(element.attribute("name").unwrap_or_default());
            self.search.sheet = self.search.has_sheets.then(sheet);
            self.frame().table_frame = Some(self.search.frames.len() - 1);
            self.frame().table = Some(table.into());
        }
        self.children(element, Self::child);
    }

    /// Searches the texts and visits the children, in document order.
    pub(super) fn children<'e>(
        &mut self,
        element: Element<'e>,
        mut visit: impl FnMut(&mut Self, Element<'e>),
    ) {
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
        let setting = self.ancestry().setting(self.options);
        let verdict = judge(&mut candidate, setting, self.precedents());
        let Some(tally) = candidate.reading.as_ref().err().and_then(|flaw| flaw.tally) else {
            self.frame().cut_off =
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
        let (first, frame) = (self.search.queue.count(), self.frame());
        frame.allows_runs &= usize::from(tally.cells) >= 2 * CLASSIC_CELLS || element.is_open();
        frame.ancestry.is_in_near_miss |= matches!(verdict, Verdict::Doubtful(_));
        self.children(element, Self::child);
        if !element.is_open() {
            self.end_run();
        }
        if !self.has_puzzle_since(first) && self.frame().run.is_none() && !self.has_cages() {
            self.discard_flawed_since(first);
            self.push(candidate, verdict, setting);
        }
    }

    /// Ends the innermost frame. A large element is gone by now. Returns whether it listed constraints for its parent.
    pub fn close(&mut self, element: Option<Element<'_>>) -> bool {
        self.end_run();
        self.end_table(element);
        self.join_overlapping(element);
        let listed = self.close_constraints(element);
        let (first, Ancestry { role, kind, .. }) = (self.frame().first, *self.ancestry());
        let unsupported = self
            .frame()
            .unsupported
            .take()
            .filter(|_| listed.is_none() && !self.has_substantial_grid_since(first));
        let for_parent =
            unsupported.and_then(|(variant, is_shown)| self.refuse_without_grid(variant, is_shown, element));
        if role == Role::Puzzle && self.has_puzzle_since(first) {
            self.search.queue.finds.precedents.add(kind, None);
        } else if let Some(element) = element.filter(|_| {
            role == Role::Puzzle && self.search.queue.count() == first && listed.is_none() && self.may_read()
        }) {
            let flaw =
                Flaw::tallied(format_args!("<{}> holds no grid", element.name().raw), Tally::default());
            self.add(Candidate::new(Err(flaw), Shape::Cells, element.offset()));
        }
        self.close_lists(element);
        element.into_iter().for_each(|element| self.note_keys(element));
        self.search.queue.close(role == Role::Puzzle || self.is_json());
        if self.options.locates && self.search.frames.len() > 1 {
            self.note_holder(element);
        }
        self.search.frames.pop();
        if let Some((name, element)) = for_parent.as_deref().zip(element) {
            self.state_cages(name, element);
        }
        listed.zip(element).map(|(listed, element)| self.state_for_child(*listed, element)).is_some()
    }
}
