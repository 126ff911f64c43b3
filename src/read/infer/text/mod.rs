//! Plain text, line by line: a puzzle on each line, or grids of rows with words between them.

mod block;
mod captions;
mod columns;
mod entries;
mod line;
mod row;

use super::{Candidate, Shape};
use crate::model::{CLASSIC_CELLS, CellSource, Medium, SourceRange, Span, Values};
use crate::read::grid::{Boards, Draft, Pattern, is_invisible, split};
use crate::read::known::{are_candidates, wrapped_length};
use crate::read::vocabulary::{Part, Role};
use block::Block;
use captions::{Captions, OwnLabels};
use entries::Entries;
use line::Found;
pub use row::row_in;

/// The widest row that is run together, with a label on each side.
const WIDEST_ROW: usize = 27;

/// A grid, what the words around it say that it is, and perhaps its solution.
type Grids = (Candidate, Part, Option<Candidate>);

/// Receives what a text holds.
pub trait Findings {
    fn grid(&mut self, candidate: Candidate, part: Part);
    /// The commonest grid: a line of 81 digits and dots, with nothing said about it.
    fn classic(&mut self, line: &[u8; CLASSIC_CELLS], offset: u64);
    /// Something that is said about the grids near it, under this name, and the line if it is one of its own.
    fn property(&mut self, role: Role, name: &str, value: &str, line: Span);
    /// What comes from here to [`close`](Self::close) belongs together, and is named by its id if it `has_fallback_name`.
    fn open(&mut self, has_fallback_name: bool);
    fn close(&mut self);
    /// The overlapping grids that have been stated so far.
    fn boards(&self) -> Boards;
}

#[derive(Default)]
pub struct Scanner {
    block: Block,
    captions: Captions,
    entries: Entries,
    /// The rows so far of a grid with nine candidates for each cell, and where it starts.
    candidates: Option<(String, u64)>,
    /// How the last grid was written, with its borders, and where its first row starts in that.
    routine: Option<(Pattern, u64)>,
    /// The cells and the offset of the grid that the current line has ended, if there was just one and it was plain.
    latest: Option<(Values, u64)>,
    pub has_prose: bool,
    /// Whether the text comes in portions that are not offered again, so that no line can wait for the next.
    pub is_in_markup: bool,
    /// Whether each grid is to say where it is written.
    locates: bool,
}

impl Scanner {
    pub fn new(locates: bool) -> Self {
        Self { locates, ..Self::default() }
    }

    /// The offset from which the input may still be looked at.
    pub fn oldest_offset(&self) -> Option<u64> {
        self.block.run.offset().or(self.candidates.as_ref().map(|&(_, offset)| offset))
    }

    /// Reads the lines that are whole, or all if the text `is_final`, and returns their length.
    pub fn lines(&mut self, text: &str, offset: u64, is_final: bool, findings: &mut impl Findings) -> usize {
        let (bytes, mut start) = (text.as_bytes(), 0);
        while start < text.len() {
            if let Some(length) = self.follow_parsed(&text[start..], offset + start as u64, findings) {
                start += length;
                continue;
            }
            let end_from = |from: usize| {
                memchr::memchr2(b'\n', b'\r', &bytes[from..]).map_or(text.len(), |length| from + length)
            };
            let mut end = end_from(start);
            while end < text.len() && self.captions.is_in_field(&text[start..end]) {
                end = end_from(end + 1);
            }
            end = start + wrapped_length(&text[start..], end - start, is_final || self.is_in_markup);
            // A final CR may be half of a line's end.
            if !is_final && (end == text.len() || &bytes[end..] == b"\r") {
                break;
            }
            let next = text.len().min(end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
            // The grid that this line may end, if it lies in this text.
            let block = self.block.run.offset().and_then(|at| at.checked_sub(offset));
            self.latest = None;
            self.line(&text[start..end], offset + start as u64, findings);
            if let Some(first) = block {
                self.learn_routine(&text[first as usize..start], offset + first);
            }
            start = next;
        }
        if is_final {
            self.take_grids(true, findings);
            (0..self.entries.end()).for_each(|_| findings.close());
        }
        start
    }

    /// Reads a grid that is written like the one before it, and returns its length.
    #[inline]
    fn follow_parsed(&mut self, text: &str, offset: u64, findings: &mut impl Findings) -> Option<usize> {
        let (pattern, first_row) =
            self.routine.as_ref().filter(|_| self.oldest_offset().is_none() && !self.entries.are_open())?;
        let ((grid, rest), mut cells) = (text.split_at_checked(pattern.length())?, [0; CLASSIC_CELLS]);
        pattern.take_cells(grid.as_bytes(), &mut cells).then_some(())?;
        let next = &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes())?];
        // The grid must end here. Words under one without a title may be its caption.
        let is_over = match next {
            "" => !(grid.ends_with('\r') && rest.starts_with('\n')),
            _ => self.captions.has_title() && row::is_title(next),
        };
        let values = split::gathered(&cells).filter(|_| is_over)?;
        let candidate = Candidate::new(Ok(Draft::classic(values)), Shape::TextGrid, offset + first_row);
        let (labels, part) = self.captions.for_grid();
        labelled((candidate, part, None), labels, None, findings);
        Some(grid.len())
    }

    fn learn_routine(&mut self, text: &str, offset: u64) {
        let Some((values, first_row)) = self.latest.take().filter(|_| self.captions.columns.is_none()) else {
            return;
        };
        let mut cells = [0; CLASSIC_CELLS];
        let pattern = Pattern::of(text).filter(|pattern| {
            pattern.cell_count() == CLASSIC_CELLS && pattern.take_cells(text.as_bytes(), &mut cells)
        });
        self.routine = pattern
            .filter(|_| split::gathered(&cells).is_some_and(|gathered| gathered == *values))
            .zip(first_row.checked_sub(offset));
    }

    #[inline]
    fn line(&mut self, line: &str, offset: u64, findings: &mut impl Findings) {
        match split::as_classic(line.as_bytes()) {
            Some(_)
                if are_candidates(line)
                    && (self.candidates.is_some() || line.matches("123456789").count() > 1) =>
            {
                let (rows, _) = self.candidates.get_or_insert((String::new(), offset));
                rows.push_str(line);
                if rows.len() == 9 * line.len() {
                    self.take_grids(true, findings);
                }
            }
            Some(cells)
                if self.oldest_offset().is_none()
                    && self.captions.are_empty()
                    && !self.locates
                    && !self.entries.are_open() =>
            {
                findings.classic(cells, offset)
            }
            _ => {
                let visible = line.trim_matches(is_invisible);
                self.other_line(visible, offset + split::start_of(visible, line) as u64, findings)
            }
        }
    }

    fn other_line(&mut self, line: &str, offset: u64, findings: &mut impl Findings) {
        let (trimmed, is_border, span) =
            (line.trim(), row::is_border(line), offset..offset + line.len() as u64);
        if trimmed.is_empty() && line.matches('\t').count() < 3 {
            if !self.block.spans_gap() {
                self.take_grids(true, findings);
            }
            return self.captions.gap();
        }
        let (ended, starts) = self.entries.at_line(line);
        // Braces may also group the rows of one grid.
        if (ended > 0 || starts) && self.block.is_square() {
            self.take_grids(true, findings);
        }
        (0..ended).for_each(|_| findings.close());
        if starts {
            findings.open(false);
        }
        // A line that counts the next grid, or gives its size as in programming contests.
        if (self.block.is_large_square() && row::is_count(line))
            || (self.block.is_square() && line.parse() == Ok(self.block.width))
        {
            return self.take_grids(true, findings);
        }
        let is_title =
            (self.block.run.offset().is_none() || self.block.is_square()) && row::is_serial(trimmed);
        // Rows may have `#` for their blanks.
        if let Some(comment) =
            trimmed.strip_prefix('#').filter(|_| !is_border && trimmed.matches('#').count() < 4)
        {
            if self.block.is_whole() {
                self.take_grids(true, findings);
            }
            self.has_prose = true;
            return self.captions.comment(comment, offset);
        }
        let mut puzzles =
            if is_border { Vec::new() } else { line::puzzles_in(line, offset, &findings.boards()) };
        if let Some(columns) = self.captions.columns.as_mut().filter(|columns| columns.has(Role::Regions)) {
            puzzles.retain(|found| columns.role_at(line, found.cells.start) != Role::Regions);
        }
        let are_unlikely = puzzles.iter().all(|found| found.is_unlikely);
        if !is_border
            && self.block.run.offset().is_none()
            && let Some(columns) = &mut self.captions.columns
            && (are_unlikely || columns.is_result || columns.cages.is_some())
            && let Some(grids) = columns.grids(line, offset, self.locates, findings.boards())
        {
            let place = self.place(span, Some(line));
            labelled(grids, self.captions.for_line(line, "", "").0, place, findings);
        } else if are_unlikely
            && !is_title
            && let Some(mut row) = row_in(line, offset)
                .filter(|row| is_border || row.symbols.len() <= WIDEST_ROW || line.contains([',', ';', ' ']))
            && !self.captions.header_in(line).is_some_and(|columns| columns.are_mostly_named())
        {
            if self.locates {
                row.locate(span.end, CellSource::InLines);
            }
            self.block.push(row, line, is_border);
            if self.block.run.is_long() {
                self.take_grids(false, findings);
            }
        } else if !is_border && !trimmed.chars().all(split::is_filler) {
            let is_under_grid = self.block.is_square();
            self.take_grids(true, findings);
            if !puzzles.is_empty() {
                self.puzzles(line, span, puzzles, findings);
            } else {
                self.has_prose = true;
                self.captions.prose(line, span, is_under_grid, findings);
            }
        }
    }

    /// Hands on the puzzles of a line, each with the grid beside it that is its solution.
    fn puzzles(&mut self, line: &str, span: Span, mut puzzles: Vec<Found>, findings: &mut impl Findings) {
        for Found { candidate, cells, .. } in puzzles.iter_mut().filter(|_| self.locates) {
            candidate.locate_in(&line[cells.clone()], |at| {
                CellSource::InLines(span.start + (cells.start + at) as u64)
            });
        }
        let (mut puzzles, mut from) = (puzzles.into_iter().peekable(), 0);
        while let Some(first) = puzzles.next() {
            let second = puzzles.next_if(|second| {
                second.is_full != first.is_full || (first.is_full && second.cells.end + 1 >= line.len())
            });
            let end = second.as_ref().unwrap_or(&first).cells.end;
            let (before, after) =
                (&line[from..first.cells.start], if puzzles.peek().is_none() { &line[end..] } else { "" });
            self.has_prose |= [before, after].iter().any(|text| text.contains(char::is_alphabetic));
            let place = self.place(span.clone(), Some(line));
            let (labels, part) = self.captions.for_line(line, before, after);
            let columns = self.captions.columns.as_mut().filter(|_| from > 0);
            let is_named_solution =
                columns.is_some_and(|columns| columns.role_at(line, first.cells.start) == Role::Solution);
            let grids = match second {
                None if first.is_full && is_named_solution => (first.candidate, Part::Solution, None),
                None => (first.candidate, part, None),
                Some(second) if second.is_full => (first.candidate, part, Some(second.candidate)),
                Some(second) => (second.candidate, part, Some(first.candidate)),
            };
            labelled(grids, labels, place, findings);
            from = end;
        }
    }

    /// Hands on the grids of the current run of rows.
    fn take_grids(&mut self, is_over: bool, findings: &mut impl Findings) {
        let candidates = self
            .candidates
            .take()
            .map(|(rows, offset)| Candidate::of_string(&rows, None, offset, &Boards::default()));
        let with_borders = self.block.span();
        let grids: Vec<Candidate> =
            self.block.take(is_over, &findings.boards()).into_iter().chain(candidates).collect();
        let with_borders = with_borders.filter(|_| grids.len() == 1);
        if let [Candidate { reading: Ok(draft), offset, .. }] = &grids[..]
            && draft.details().is_none()
        {
            self.latest = Some((draft.values.clone(), *offset));
        }
        for candidate in grids {
            let rows = candidate.written_range().map(|range| range.span);
            let place = self.place(with_borders.clone().or(rows).unwrap_or_default(), None);
            let (labels, part) = self.captions.for_grid();
            labelled((candidate, part, None), labels, place, findings);
        }
    }

    /// Some lines with the captions above them, if that is wanted. `line` is the text of a single one.
    fn place(&self, lines: Span, line: Option<&str>) -> Option<Box<SourceRange>> {
        self.locates.then(|| {
            let header = match (&self.captions.columns, line) {
                (Some(columns), Some(line)) if columns.is_row(line) => Some(columns.header.clone()),
                _ => None,
            };
            // A row of CSV has its labels in its fields.
            let start = self.captions.start(line.is_none()).filter(|_| header.is_none() && !lines.is_empty());
            let span = start.unwrap_or(lines.start)..lines.end;
            SourceRange { span, medium: Medium::Lines { run: None, header, body: lines.start }, parent: 0 }
                .into()
        })
    }
}

fn labelled(grids: Grids, labels: OwnLabels, place: Option<Box<SourceRange>>, findings: &mut impl Findings) {
    let (grid, part, solution) = grids;
    let is_group = !labels.is_empty() || solution.is_some();
    if is_group {
        findings.open(true);
    }
    labels.iter().for_each(|(role, name, value)| findings.property(*role, name, value, 0..0));
    findings.grid(Candidate { range: place.clone(), ..grid }, part);
    if let Some(solution) = solution {
        findings.grid(Candidate { range: place, ..solution }, Part::Solution);
    }
    if is_group {
        findings.close();
    }
}
