//! Puts a table in a puzzle's place, and takes out every stored answer that is not to be shown.

mod carrier;
mod host;

use std::cmp::Reverse;

pub use host::Host;

use super::edit::Edit;
use super::fill;
use super::outline::{Node, Outline};
use crate::model::{
    Diagnostic, Entry, GridRole, Problem, Provenance, Puzzle, Span, WrittenGrid, WrittenStatement,
};
use crate::render::Show;
use crate::render::embed::{Blank, Embed, Surroundings, Vocabulary, is_among};
use carrier::Carrier;
use host::{id_of, reveal_of};

pub fn no_table(cause: &str) -> Diagnostic {
    Diagnostic::new(Problem::Unsupported, format!("no table can take this puzzle's place: {cause}"))
}

/// One puzzle on its way into its document.
pub struct Embedding<'a> {
    pub embed: &'a Embed,
    pub outline: &'a Outline<'a>,
    pub host: &'a Host,
    pub entry: &'a Entry<'a>,
    pub provenance: &'a Provenance,
}

impl<'a> Embedding<'a> {
    /// The edits, and why the puzzle must stay as it is written, if it must. Its answers go even then.
    pub fn edits(&self) -> (Vec<Edit>, Option<Diagnostic>) {
        let (mut edits, refusal) = match self.with_table() {
            Ok(edits) => (edits, None),
            Err(cause) => {
                let answers = self.answers().filter(|_| self.embed.show == Show::Puzzle);
                let shown = &self.provenance.grids[0].range.span;
                (answers.filter_map(|answer| self.removal(answer, shown)).collect(), Some(no_table(&cause)))
            }
        };
        edits.sort_by_key(|edit| (edit.span.start, Reverse(edit.span.end)));
        edits.dedup_by(|inner, outer| inner.span.start < outer.span.end);
        (edits, refusal)
    }

    /// The grids that give some of the solution away. Even a wrong one may be another puzzle's.
    fn answers(&self) -> impl Iterator<Item = &'a WrittenGrid> {
        self.provenance.grids[1..]
            .iter()
            .filter(|grid| !matches!(grid.role, GridRole::Givens | GridRole::Copy | GridRole::Regions))
    }

    /// The innermost element around a grid.
    fn node_of(&self, grid: &WrittenGrid) -> Option<Node<'a>> {
        self.outline.at(grid.element.unwrap_or(grid.range.parent)).ok()
    }

    fn with_table(&self) -> Result<Vec<Edit>, String> {
        let nodes: Vec<Node<'_>> = self.answers().filter_map(|answer| self.node_of(answer)).collect();
        let carrier = Carrier::of(self.outline, &self.provenance.grids[0], &nodes, self.host)?;
        let (span, surroundings) = carrier.place(self.host)?;
        let puzzle = self.with_metadata_in(&carrier, surroundings.fit.keeps_element);
        let tables = |(span, surroundings): (Span, Surroundings), show: Show| {
            let words = puzzle.metadata().texts().into_iter().flatten().map(|label| &**label);
            let quoted = words.chain(surroundings.kept.texts()).flat_map(|text| [" ", text, " "]).collect();
            let tables = self.embed.tables(&Entry { puzzle: &puzzle, ..*self.entry }, show, surroundings);
            let markup = tables.join("\n").replace('\n', self.host.line_end);
            (Edit { quoted: Some(quoted), ..Edit::new(span, markup) }, tables.len())
        };

        let (mut edits, mut show) = (Vec::new(), self.embed.show);
        let is_replaced = |answer: &WrittenGrid| {
            let is_in_kept_tag = answer.attribute.is_some()
                && answer.element == Some(carrier.node.span().start)
                && surroundings.fit.keeps_element;
            carrier.node.span().contains(&answer.range.span.start) && !is_in_kept_tag
        };
        for answer in self.answers().filter(|answer| !is_replaced(answer)) {
            let is_shown = show == Show::Both
                && answer.role == GridRole::Solution
                && self.entry.outcome.solution().is_some();
            // An answer stays where its author has put it, who may have hidden it there.
            let place = is_shown
                .then(|| Carrier::of(self.outline, answer, &[], self.host).ok()?.place(self.host).ok())
                .flatten();
            if is_shown
                && (place.is_some() || self.node_of(answer).and_then(|node| reveal_of(node, &span)).is_some())
            {
                edits.extend(place.map(|place| tables(place, Show::Solution).0));
                show = Show::Puzzle;
            } else {
                edits.push(
                    self.removal(answer, &span)
                        .ok_or("its stored solution cannot be parted from the words around it")?,
                );
            }
        }
        // The table shows the whole board with its cages, so its other parts go.
        for grid in self.provenance.grids[1..].iter().filter(|grid| grid.role == GridRole::Givens) {
            if !carrier.node.span().contains(&grid.range.span.start) {
                edits.push(
                    self.removal(grid, &span)
                        .ok_or("one of its grids cannot be parted from the words around it")?,
                );
            }
        }
        let lists =
            self.provenance.constraints.iter().filter(|list| !carrier.node.span().contains(&list.span.start));
        edits.extend(lists.map(|list| Edit::new(list.span.clone(), "")));
        let is_root = carrier.names.len() == 1 && !surroundings.fit.keeps_element;
        match tables((span, surroundings), show) {
            (_, 2..) if is_root => {
                return Err("it is the root element, which two tables cannot replace".into());
            }
            (edit, _) => edits.push(edit),
        }
        Ok(edits)
    }

    /// The puzzle with the labels that go with the replaced bytes. The others stay in the document.
    fn with_metadata_in(&self, carrier: &Carrier<'_>, keeps_element: bool) -> Puzzle {
        let (statements, depth) = (&self.provenance.statements, carrier.names.len());
        let is_mapped = self.provenance.grids[0].steps.is_empty();
        let goes = |statement: &&WrittenStatement| {
            (is_mapped || statement.depth >= depth)
                && !(keeps_element && (is_mapped || statement.path.starts_with('@')))
        };
        let mut labels = self.entry.puzzle.metadata().clone();
        for text in labels.texts_mut() {
            text.take_if(|text| !statements.iter().filter(goes).any(|statement| statement.text == *text));
        }
        Puzzle::new(self.entry.givens().clone()).with_metadata(labels)
    }

    /// Takes out an answer and no more, unless a `details` that does not hold the `shown` puzzle would be left empty.
    fn removal(&self, answer: &WrittenGrid, shown: &Span) -> Option<Edit> {
        let (source, node) = (self.outline.source(), self.node_of(answer));
        let carrier = Carrier::of(self.outline, answer, &[], self.host)
            .ok()
            .filter(|carrier| !carrier.has_row_of_words() && !carrier.node.span().contains(&shown.start));
        let value = || {
            node?
                .attributes()
                .into_iter()
                .find(|attribute| answer.attribute.as_deref() == Some(attribute.name))?
                .value
        };
        let mut edit = match carrier {
            Some(carrier) => self.emptied(&carrier),
            None => Edit::new(fill::extent_of(source, answer).or_else(value)?, ""),
        };
        let reveal = node.and_then(|node| reveal_of(node, shown));
        if let Some(reveal) = reveal.filter(|&reveal| self.host.is_empty_without(reveal, &edit.span)) {
            edit.span = reveal.span();
        }
        Some(edit)
    }

    /// Where the grammar or a link may ask for an element, an empty one stays.
    fn emptied(&self, carrier: &Carrier<'_>) -> Edit {
        let (node, name, vocabulary) = (carrier.node, carrier.name(), carrier.vocabulary());
        let is_needed = vocabulary != Vocabulary::Html || self.host.target_in(node).is_some();
        let may_be_empty = vocabulary == Vocabulary::Html || vocabulary.is_carrier(name);
        if is_needed && is_among("array informaltable simpletable table tgroup", name) {
            let blank = Blank { name, prefix: carrier.prefix(), vocabulary, id: id_of(node) };
            Edit::new(node.span(), blank.markup().replace('\n', self.host.line_end))
        } else if (vocabulary.is_structure(name) || (is_needed && may_be_empty)) && !node.content().is_empty()
        {
            Edit::new(node.content(), "")
        } else {
            Edit::new(node.span(), "")
        }
    }
}
