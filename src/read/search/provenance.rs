//! Records where grids are written and which elements hold them, if the options ask for that.

use super::{Frame, Walk};
use crate::model::{Medium, Provenance, SourceRange, Text, WrittenGrid};
use crate::read::infer::Candidate;
use crate::read::relate::{Holder, ProvenanceBuilder};
use crate::read::syntax::json;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::Role;

/// An element with more small letters than this is a chapter that has a puzzle, and not the puzzle's record.
const MOST_PROSE: usize = 1000;
const PAGE_PARTS: [&str; 4] = ["html", "head", "body", "main"];
/// An element with more attributes and children has cells, and not fields.
const MOST_FIELDS: usize = 64;

fn names_in(element: Element<'_>) -> impl Iterator<Item = &Name> {
    element.attributes().map(|(name, _)| name).chain(element.children().map(Element::name))
}

impl Walk<'_> {
    /// The range of the innermost element, and the depth of the scope around it.
    pub(super) fn range_of_frame(&self) -> (SourceRange, usize) {
        let mut frames = self.search.frames.iter().rev();
        let span = frames.next().map(|frame| frame.span.clone()).unwrap_or_default();
        let (parent, depth) = frames.next().map_or((0, 0), |outer| (outer.span.start, outer.depth));
        (SourceRange { span, medium: Medium::Elements, parent }, depth)
    }

    /// A candidate without a range of its own is the innermost element.
    #[inline(never)]
    pub(super) fn start_provenance(&mut self, candidate: &mut Candidate) -> Box<ProvenanceBuilder> {
        let Frame { span, depth, is_large, .. } = self.frame();
        let (element, depth, is_whole_element) =
            (span.start, *depth, candidate.range.is_none() && !*is_large);
        let (range, outer_depth) = match candidate.range.take() {
            Some(range) => (SourceRange { parent: element, ..*range }, depth),
            None => self.range_of_frame(),
        };
        let mut grids = candidate.reading.as_mut().map(|draft| draft.take_written()).unwrap_or_default();
        grids.resize_with(grids.len().max(1), WrittenGrid::default);
        grids.iter_mut().for_each(|grid| grid.range = range.clone());
        let givens = &mut grids[0];
        (givens.element, givens.shape) = (is_whole_element.then_some(element), candidate.shape.description());
        (givens.steps, givens.paths) = (self.steps().collect(), std::mem::take(&mut candidate.paths));
        let provenance = Provenance::new(self.syntax(), range, grids);
        Box::new(ProvenanceBuilder { provenance, outer_depth, holders: Vec::new(), is_enclosed: false })
    }

    /// Where a grid is written, whether it is a puzzle's givens or has joined a puzzle.
    pub(super) fn written_grid(&mut self, number: u64, element: &SourceRange) -> Option<&mut WrittenGrid> {
        let finds = &mut self.search.queue.finds;
        let find = finds.get(number)?;
        if !find.is_joined {
            return finds.builder_mut(number)?.provenance.grids.first_mut();
        }
        let grids = &mut finds.builder_mut(find.extras.as_ref()?.owner?)?.provenance.grids[1..];
        grids.iter_mut().rfind(|grid| element.contains(&grid.holders.last().unwrap_or(&grid.range).span))
    }

    /// Joins overlapping grids that are written one by one. An element that has just those is then their puzzle's.
    #[inline]
    pub(super) fn join_overlapping(&mut self, element: Option<Element<'_>>) {
        let (first, boards) = (self.frame().first, self.boards());
        let Some((number, element)) =
            self.search.queue.join_overlapping(first, &boards, self.options.classic).zip(element)
        else {
            return;
        };
        let (range, outer_depth) = self.range_of_frame();
        if (self.is_json() || !self.is_container(element))
            && let Some(builder) = self.search.queue.finds.builder_mut(number)
        {
            (builder.provenance.record, builder.outer_depth) = (range, outer_depth);
            (builder.holders, builder.is_enclosed) = (Vec::new(), false);
        }
    }

    /// To be called when the innermost element has ended. A large one is gone by then.
    pub(super) fn note_holder(&mut self, element: Option<Element<'_>>) {
        let (first, kind) = (self.frame().first, self.ancestry().kind);
        let (finds, (range, outer_depth)) = (&self.search.queue.finds, self.range_of_frame());
        let mut puzzles: Vec<u64> = finds.puzzles_in(first..u64::MAX).take(3).collect();
        if puzzles.is_empty() {
            // They are answers, or puzzles further on may yet show that these are some too.
            let whole = finds.unjoined_in(first..u64::MAX).filter(|&number| finds[number].reading.is_ok());
            puzzles.extend(whole.take(3));
        }
        match (&puzzles[..], element) {
            ([], Some(element)) if self.search.queue.count() == first + 1 && !self.is_container(element) => {
                if let Some(grid) = self.written_grid(first, &range) {
                    grid.holders.push(range);
                }
            }
            ([], _) => {}
            (&[only], Some(element)) => {
                self.note_sibling(element);
                let has_other_data = self.has_other_data(element, only);
                self.add_holder(only, element, Holder { range, kind, outer_depth, has_other_data });
            }
            // A day with a `<puzzle>` and a `<bonus>` is no list, and makes no list of the other days.
            (&[one, other], Some(_)) if !finds[one].is_like(&finds[other]) => {}
            _ => self.search.queue.groups.add(kind),
        }
    }

    /// Siblings that hold a puzzle each are the items of a list if they have the same name, or the same fields.
    fn note_sibling(&mut self, element: Element<'_>) {
        let name = element.name().family;
        let fields = names_in(element).fold(0, |sum: u64, name| sum.wrapping_add(name.family));
        let outer = self.search.frames.len() - 2;
        if let Some((earlier, its_fields)) = self.search.frames[outer].latest_holder.replace((name, fields))
            && (earlier == name || (its_fields == fields && fields != 0))
        {
            self.search.queue.groups.add_member(earlier);
            self.search.queue.groups.add_member(name);
        }
    }

    /// As `"settings": {"theme": "dark", "tutorial": "5.3…"}` has.
    fn has_other_data(&mut self, element: Element<'_>, number: u64) -> bool {
        let is_item = self.is_json() && [json::ITEM, json::ROOT].contains(&&*element.name().raw);
        let is_record = is_item
            || matches!(self.ancestry().role, Role::Puzzle | Role::Row)
            || self.options.element.is_some();
        let Some(builder) = self.search.queue.finds.builder_mut(number).filter(|_| !is_record) else {
            return false;
        };
        let (grids, tag) = (&builder.provenance.grids, element.offset());
        if grids[0].element == Some(tag) && grids[0].attribute.is_none() {
            return false;
        }
        let holds_grid =
            |child: Element<'_>| grids.iter().any(|grid| child.span().contains(&grid.range.span.start));
        let is_grid = |name: &Name| grids.iter().any(|grid| grid.attribute.as_ref() == Some(&name.raw));
        builder.holders.last().is_some_and(|inner| inner.has_other_data)
            || element
                .attributes()
                .any(|(name, _)| name.role == Role::Other && !name.term.is_list() && !is_grid(name))
            || element.children().any(|child| {
                child.role() == Role::Other && !child.name().term.is_list() && !holds_grid(child)
            })
    }

    /// Notes an element around the one puzzle in it. It may be that puzzle's record, unless it is:
    ///
    /// ```text
    /// <body><pre>P</pre></body>            a container, which could hold more
    /// <week><game data="P"/></week>        the root of XML, which may as well be a pack of one
    /// <table><tr><td>P</td></tr></table>   in a table, and further out than the row
    /// ```
    fn add_holder(&mut self, number: u64, element: Element<'_>, holder: Holder) {
        let (is_container, depth) = (self.is_container(element), self.search.frames.len() - 1);
        let is_in_table = self.frame().table_frame.is_some();
        let is_chosen = self.options.element.as_deref().is_some_and(|name| element.name().is(name));
        let has_child = |role: Role| element.children().any(|child| child.role() == role);
        let is_about_one = has_child(Role::Solution)
            || has_child(Role::Cages)
            || (element.role() == Role::Puzzle && !has_child(Role::Puzzle));
        let may_be_pack = depth == 1 && !self.is_json() && !is_about_one;
        let Some(builder) =
            self.search.queue.finds.builder_mut(number).filter(|builder| !builder.is_enclosed)
        else {
            return;
        };
        let is_outside = is_container
            || (may_be_pack && builder.provenance.grids.len() == 1)
            || (is_in_table && !builder.holders.is_empty());
        let may_be_record = is_chosen || builder.provenance.record == holder.range || !is_outside;
        builder.is_enclosed = is_chosen || !may_be_record;
        if may_be_record {
            // Thousands of puzzles wait with these, and most have just one.
            builder.holders.reserve_exact(1);
            builder.holders.push(holder);
            builder.provenance.fields.extend(fields_of(element).map(|step| (depth, step)));
        }
    }

    /// Whether an element is there for any number of puzzles, or for more than puzzles.
    fn is_container(&self, element: Element<'_>) -> bool {
        let is_item = |element: Element<'_>| self.is_json() && element.name().raw == json::ITEM;
        // A list in a list is a record, as in `["Monday", "5.3…"]`.
        let is_list = element.children().next().is_some_and(is_item)
            && (element.child_count() == 1 || !is_item(element));
        let mut prose =
            element.text().chars().filter(|symbol| symbol.is_alphabetic() && !symbol.is_uppercase());
        is_list
            || element.role() == Role::Pack
            || element.name().is_level
            || PAGE_PARTS.iter().any(|name| element.name().is(name))
            || prose.nth(MOST_PROSE).is_some()
    }
}

/// The XPath steps to the attributes and children that hold one value each. Cells and rows share a name.
fn fields_of(element: Element<'_>) -> impl Iterator<Item = Text> {
    let is_small = element.attributes().len() + element.child_count() <= MOST_FIELDS;
    let is_single = move |name: &Name| {
        is_small
            && name.role != Role::Ignored
            && names_in(element).filter(|other| other.family == name.family).count() == 1
    };
    let attributes =
        element.attributes().filter(move |(name, _)| is_single(name)).map(|(name, _)| name.attribute_step());
    let children = element
        .children()
        .filter(move |child| child.is_leaf() && !child.text().is_empty() && is_single(child.name()));
    attributes.chain(children.map(|child| child.name().step.clone()))
}
