//! Finds the puzzles that a mapping names in place of a search, or gives those of a search a mapping's labels.

use super::Walk;
use crate::model::Key;
use crate::read::fault::Result;
use crate::read::grid::Flaw;
use crate::read::infer::{Candidate, Setting, Shape};
use crate::read::mapping::{Mapping, Selected, select, select_labels};
use crate::read::relate::{Fact, KeyKind, Statement, label_text};
use crate::read::syntax::Parser;
use crate::read::tree::Stream;
use crate::read::vocabulary::{Part, Variants};

impl Walk<'_> {
    /// The window must hold the whole document.
    pub fn follow(&mut self, mapping: &Mapping, parser: &mut Parser) -> Result<()> {
        let (mut used, layout) =
            (std::mem::take(&mut self.search.used_keys), self.around().context(self.options).layout);
        let result =
            select(mapping, (parser, self.window), layout, &mut used, |selected| self.add_selected(selected));
        self.search.used_keys = used;
        result
    }

    /// For a mapping that has only labels. The window must hold the whole document, and provenance must be wanted.
    pub fn amend(stream: &mut Stream<'_, Self>, mapping: &Mapping, parser: &mut Parser) -> Result<()> {
        let (first, window) = (stream.visitor.search.queue.count(), stream.visitor.window);
        let mut used = std::mem::take(&mut stream.visitor.search.used_keys);
        select_labels(mapping, (parser, window), stream, &mut used, |stream, labels_at| {
            let finds = &mut stream.visitor.search.queue.finds;
            for number in first..finds.numbers().end {
                let Some(builder) = finds.builder(number) else { continue };
                let grid = &builder.provenance.grids[0];
                let holders = builder.holders.iter().map(|holder| holder.range.span.start);
                let elements: Vec<u64> =
                    [grid.element.unwrap_or(grid.range.parent)].into_iter().chain(holders).collect();
                for (label, text) in labels_at(&elements)? {
                    let text = text.and_then(|text| label_text(label, text.trim()));
                    KeyKind::of(label)
                        .zip(text.clone())
                        .into_iter()
                        .for_each(|(kind, text)| finds[number].add_key(kind, text));
                    finds[number].extras().labels.push((label, text));
                }
            }
            Ok(())
        })?;
        stream.visitor.search.used_keys = used;
        Ok(())
    }

    fn add_selected(
        &mut self,
        Selected { mut reading, offset, labels, rules, regions, provenance }: Selected,
    ) {
        let variants = rules.and_then(|rules| {
            let listed = Variants::listed(&rules);
            if listed.is_none() && !self.options.classic {
                reading = Err(Flaw::damaged(format_args!(
                    "\"{rules}\" is no list of rules such as diagonal, hyper or classic"
                )));
            }
            Some((Key::Rules, Fact::Variants(listed?)))
        });
        let labels = labels
            .into_iter()
            .filter_map(|(label, text)| Some((Key::Label(label), Fact::label(label, &text)?)));
        let regions = regions.map(|map| (Key::Regions, Fact::regions("the mapping", &map)));
        let number = self.search.queue.count();
        self.search.queue.open(false);
        for (source, (key, fact)) in (0..).zip(labels.chain(variants).chain(regions)) {
            self.search.queue.state(Statement {
                fact,
                source,
                path: key.name().into(),
                rank: 0,
                is_heading: false,
                span: 0..0,
            });
        }
        // Each is named as a puzzle, so none is taken for another's solution.
        self.add_in(
            Candidate::new(reading, Shape::Mapped, offset),
            Setting { part: Part::Puzzle, ..Setting::default() },
        );
        if let (Some(builder), Some(mapped)) = (self.search.queue.finds.builder(number), provenance) {
            builder.provenance = mapped.provenance;
        }
        self.search.queue.close();
    }
}
