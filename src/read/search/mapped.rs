//! Finds the puzzles that a mapping names in place of a search, or gives those of a search a mapping's labels.

use super::Walk;
use crate::model::Key;
use crate::read::fault::Result;
use crate::read::grid::Flaw;
use crate::read::infer::{Candidate, Setting, Shape};
use crate::read::mapping::{Mapping, Selected, select, select_labels};
use crate::read::relate::{Fact, Statement, label_text};
use crate::read::syntax::Parser;
use crate::read::tree::Stream;
use crate::read::vocabulary::{Part, Variants};

impl Walk<'_> {
    /// The window must hold the whole document.
    pub fn read_mapped(&mut self, mapping: &Mapping, parser: &mut Parser) -> Result<()> {
        let (window, syntax, layout) = (self.window, self.syntax(), self.ancestry().layout(self.options));
        let used = select(mapping, parser, window, syntax, (layout, self.boards()), |selected| {
            self.add_selected(selected)
        })?;
        self.search.used_keys.extend(used);
        Ok(())
    }

    /// For a mapping that has only labels. The window must hold the whole document, and provenance must be wanted.
    pub fn read_relabelled(
        stream: &mut Stream<'_, Self>,
        mapping: &Mapping,
        parser: &mut Parser,
    ) -> Result<()> {
        let (first, window) = (stream.visitor.search.queue.count(), stream.visitor.window);
        let used = select_labels(mapping, parser, window, stream, |stream, labels_at| {
            let finds = &mut stream.visitor.search.queue.finds;
            for number in first..finds.numbers().end {
                let Some(builder) = finds.builder_mut(number) else { continue };
                let grid = &builder.provenance.grids[0];
                let holders = builder.holders.iter().map(|holder| holder.range.span.start);
                let elements: Vec<u64> =
                    [grid.element.unwrap_or(grid.range.parent)].into_iter().chain(holders).collect();
                for (label, text) in labels_at(&elements)? {
                    finds[number].set_label(label, text.and_then(|text| label_text(label, text.trim())));
                }
            }
            Ok(())
        })?;
        stream.visitor.search.used_keys.extend(used);
        Ok(())
    }

    fn add_selected(&mut self, selected: Selected) {
        let Selected { mut reading, offset, labels, rules, regions, mut clues, provenance } = selected;
        let variants = rules.and_then(|rules| {
            let listed = Variants::listed(&rules);
            if listed.is_none() && !self.options.classic {
                let cause = format!("\"{rules}\" is no list of rules such as diagonal, hyper or classic");
                reading = Err(Flaw::damaged(cause));
            }
            Some((Key::Rules, Fact::Variants(listed?)))
        });
        let labels = labels
            .into_iter()
            .filter_map(|(label, text)| Some((Key::Label(label), Fact::label(label, &text)?)));
        let regions = regions.map(|map| (Key::Regions, Fact::regions("the mapping", &map)));
        clues.iter_mut().for_each(|clue| clue.position = Some(self.locate(clue.offset)));
        let clues = (!clues.is_empty()).then_some((Key::Cage, Fact::Clues(clues)));
        let number = self.search.queue.count();
        self.search.queue.open(false);
        for (source, (key, fact)) in (0..).zip(labels.chain(variants).chain(regions).chain(clues)) {
            self.search.queue.state(Statement::new(fact, source, key.name().into()));
        }
        // Each is named as a puzzle, so none is taken for another's solution.
        let setting = Setting { part: Part::Puzzle, ..Setting::default() };
        self.add_in(Candidate::new(reading, Shape::Mapped, offset), setting);
        if let (Some(builder), Some(mapped)) = (self.search.queue.finds.builder_mut(number), provenance) {
            builder.provenance = mapped.provenance;
        }
        self.search.queue.close(false);
    }
}
