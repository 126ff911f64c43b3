//! Plain text, line by line: a puzzle on each line, or grids of rows with words between them.

mod block;
mod captions;
mod columns;
mod line;
mod row;

use std::sync::Arc;

use crate::model::Metadata;
use crate::read::finds::{Find, Finisher, Part, Place};
use crate::read::grid::draft::{FlawKind, Reading};
use crate::read::grid::split;
use crate::read::grid::symbols::is_invisible;
use block::Block;
use captions::Captions;
pub use row::row_in;

/// A run of rows is cut into grids at this length, which every common size divides.
const LONGEST_BLOCK: usize = 3600;
/// Rows further apart than this many bytes are not one run.
const WIDEST_BLOCK: u64 = 4 << 20;

#[derive(Default)]
pub struct Scanner {
    /// What the finds have in common.
    place: Place,
    block: Block,
    captions: Captions,
    has_prose: bool,
}

impl Scanner {
    /// For the text of an element.
    pub fn within(place: Place) -> Self {
        // Within one text, a complete grid after its puzzle is the solution, whatever the element's name.
        Self {
            place: Place {
                part: if place.part == Part::Puzzle { Part::Unnamed } else { place.part },
                ..place
            },
            ..Self::default()
        }
    }

    pub const fn has_prose(&self) -> bool {
        self.has_prose
    }

    /// The offset from which the input may still be looked at.
    pub fn oldest_offset(&self) -> Option<u64> {
        self.block.offset()
    }

    /// Reads the lines that are whole, or all if the text `is_final`, and returns their length.
    pub fn lines(
        &mut self,
        text: &str,
        offset: u64,
        is_final: bool,
        finisher: Finisher<'_>,
        finds: &mut Vec<Find>,
    ) -> usize {
        let (bytes, mut start) = (text.as_bytes(), 0);
        while start < text.len() {
            let end =
                memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(text.len(), |length| start + length);
            // A final CR may be half of a line's end.
            if !is_final && end + 1 >= text.len() {
                break;
            }
            self.line(&text[start..end], offset + start as u64, finisher, finds);
            start = text.len().min(end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
        }
        start
    }

    #[inline]
    fn line(&mut self, line: &str, offset: u64, finisher: Finisher<'_>, finds: &mut Vec<Find>) {
        if let Some(values) = split::classic(line.as_bytes())
            && finisher.declared.leaves_classic(finisher.options)
        {
            self.finish(finisher, finds);
            let mut find = finisher.classic(values, self.next_place(offset));
            if let Ok(puzzle) = &mut find.body {
                puzzle.metadata = self.captions.for_line(line, "", "");
            }
            finds.push(find);
        } else {
            self.other_line(line.trim_matches(is_invisible), offset, finisher, finds);
        }
    }

    fn other_line(&mut self, line: &str, offset: u64, finisher: Finisher<'_>, finds: &mut Vec<Find>) {
        let trimmed = line.trim();
        if self.block.len() >= LONGEST_BLOCK
            || self.block.offset().is_some_and(|start| offset - start > WIDEST_BLOCK)
        {
            self.finish(finisher, finds);
        }
        if trimmed.is_empty() && line.matches('\t').count() < 3 {
            if !self.block.spans_gap() {
                self.finish(finisher, finds);
            }
            return;
        }
        if let Some(comment) =
            trimmed.strip_prefix('#').filter(|_| !row::is_rule(trimmed) && trimmed.matches('#').count() < 4)
        {
            self.has_prose = true;
            return self.captions.comment(comment);
        }
        let is_rule = row::is_rule(line);
        let puzzles = if is_rule { Vec::new() } else { line::puzzles_in(line, offset) };
        let is_faint =
            |found: &line::Line<'_>| found.reading.as_ref().is_err_and(|flaw| flaw.kind == FlawKind::Faint);
        if puzzles.iter().all(is_faint)
            && let Some(row) = row_in(line, offset)
                .filter(|row| is_rule || row.symbols.len() <= 27 || line.contains([',', ';', ' ']))
        {
            return self.block.push(row, line, is_rule);
        }
        if is_rule || trimmed.chars().all(split::is_filler) {
            return;
        }
        self.finish(finisher, finds);
        if puzzles.is_empty() {
            self.has_prose = true;
            self.captions.prose(line);
        }
        for line::Line { reading, start, before, after } in puzzles {
            self.has_prose |= [before, after].iter().any(|text| text.contains(char::is_alphabetic));
            let metadata = self.captions.for_line(line, before, after);
            let mut declared = finisher.declared.clone();
            self.captions.fields(line).iter().for_each(|(role, field)| declared.hear(*role, "", field));
            self.emit(
                reading,
                offset + start as u64,
                metadata,
                Finisher { declared: &declared, ..finisher },
                finds,
            );
        }
    }

    /// Ends the current run of rows.
    #[inline]
    pub fn finish(&mut self, finisher: Finisher<'_>, finds: &mut Vec<Find>) {
        if self.block.len() > 0 {
            for (reading, offset) in self.block.take() {
                if reading.as_ref().map_or(true, |draft| {
                    draft.size == 9 || draft.is_convincing() || finisher.options.layout.is_some()
                }) {
                    let metadata = self.captions.for_grid();
                    self.emit(reading, offset, metadata, finisher, finds);
                }
            }
        }
    }

    fn emit(
        &mut self,
        mut reading: Reading,
        offset: u64,
        metadata: Option<Arc<Metadata>>,
        finisher: Finisher<'_>,
        finds: &mut Vec<Find>,
    ) {
        if let (Ok(draft), Some(order)) = (&mut reading, finisher.options.order) {
            draft.reorder(order, finisher.options.layout.as_ref());
        }
        let mut find = finisher.finish(reading, self.next_place(offset));
        if let Ok(puzzle) = &mut find.body {
            puzzle.metadata = metadata;
        }
        finds.push(find);
    }

    #[inline]
    fn next_place(&mut self, offset: u64) -> Place {
        match std::mem::take(&mut self.captions.part) {
            Part::Unnamed => Place { offset, ..self.place },
            part => Place { offset, part, path: !self.place.path, ..self.place },
        }
    }
}
