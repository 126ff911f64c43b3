//! What one element says about the grids in it.

use std::ops::Range;

use super::facts::{Fact, Stated};
use super::finds::Finds;
use super::track::{Side, Statement, Track};
use crate::model::{Hint, Label, Text};
use crate::read::grid::{Clue, Content, Flaw};
use crate::read::vocabulary::hinted_variant;

/// The end of a scope that is still open.
pub const OPEN: u64 = u64::MAX;

pub struct Scope {
    /// The numbers of its grids.
    pub grids: Range<u64>,
    pub depth: usize,
    pub tracks: Vec<Track>,
    /// The first name in it, if no grid comes before that.
    title: Option<Text>,
    /// Whether a description or an id serves as a missing name.
    pub has_fallback_name: bool,
    /// Whether a puzzle of it has been released.
    has_begun: bool,
}

impl Scope {
    pub const fn new(start: u64, depth: usize, has_fallback_name: bool) -> Self {
        Self {
            grids: start..OPEN,
            depth,
            tracks: Vec::new(),
            title: None,
            has_fallback_name,
            has_begun: false,
        }
    }

    /// `at` is the number of the next grid.
    pub fn state(&mut self, at: u64, statement: Statement) {
        if let Fact::Label(Label::Name, name) = &statement.fact
            && at == self.grids.start
        {
            self.title.get_or_insert_with(|| name.clone());
        }
        match self.tracks.iter_mut().find(|track| track.takes(&statement)) {
            Some(track) => track.add(at, statement),
            None => self.tracks.push(Track::new(at, statement, self.has_begun)),
        }
    }

    /// Whether no puzzle comes after the last statement of a track.
    fn is_ended_by(&self, track: &Track, finds: &Finds) -> bool {
        let rest = track.extent().1..self.grids.end;
        if track.statement().is_heading { rest.is_empty() } else { !finds.has_puzzle_in(rest) }
    }

    /// Decides for each track whether it leads or follows, when the `first` puzzle is released.
    /// Returns a statement that could do either, as in `<name>A</name> P1 <name>B</name> P2 <name>C</name>`.
    pub fn begin(&mut self, first: u64, finds: &Finds) -> Option<&Statement> {
        if std::mem::replace(&mut self.has_begun, true) {
            return None;
        }
        let mut ambiguous = None;
        for index in 0..self.tracks.len() {
            let track = &self.tracks[index];
            let ((start, end), is_heading) = (track.extent(), track.statement().is_heading);
            // While the scope is open, a statement is assumed to end it, unless that is a heading.
            let is_ended = end > first
                && if self.grids.end == OPEN { !is_heading } else { self.is_ended_by(track, finds) };
            self.tracks[index].side =
                Some(if start > first && is_ended { Side::Following } else { Side::Leading });
            // It stands at both ends, or at neither. One statement between two puzzles starts a section.
            // Cages start none.
            let are_clues = matches!(self.tracks[index].statement().fact, Fact::Clues(_));
            let is_symmetric =
                if is_ended { start <= first } else { start > first && (end > start || are_clues) };
            if is_symmetric && !is_heading && self.grids.end != OPEN {
                ambiguous = Some(index);
            }
        }
        ambiguous.map(|index| self.tracks[index].statement())
    }

    /// The tracks that turn out, at the end, to have been applied wrongly to released puzzles.
    pub fn late_tracks(&self, finds: &Finds) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(move |track| match track.side {
            Some(Side::Leading) => track.may_have_missed && self.is_ended_by(track, finds),
            Some(Side::Following) => track.may_have_missed || !self.is_ended_by(track, finds),
            None => false,
        })
    }

    /// What it says about a puzzle, and the number of the first grid of which it may say otherwise.
    ///
    /// Of two statements on one topic, the later wins unless its rank is higher. A name that covers
    /// several puzzles is their collection, and so is a first name that the next one replaces:
    ///
    /// ```text
    /// <name>Week</name> P1 P2                                       no names, both in Week
    /// <name>Week</name> <name>Tea</name> P1 <name>Cake</name> P2    Tea and Cake, both in Week
    /// ```
    pub fn stated_for(&mut self, puzzle: u64, finds: &Finds) -> (Stated, u64) {
        let (mut stated, mut description, mut valid_until) = (Stated::default(), None, finds.numbers().end);
        // For each topic, the grids that share its statement.
        let mut reaches = [(self.grids.start, self.grids.end); Fact::TOPICS];
        // For each topic, the rank of the statement that is in force.
        let mut ranks = [u8::MAX; Fact::TOPICS];
        for track in &mut self.tracks {
            let (reach, fact) = (track.advance(puzzle), &track.statement().fact);
            let (start, end) = &mut reaches[fact.topic()];
            (valid_until, *end) = (valid_until.min(reach.end), reach.end.min(*end));
            if !track.applies_to(puzzle) {
                track.may_have_missed |= track.side == Some(Side::Following);
            } else if track.statement().rank <= ranks[fact.topic()]
                && (reach.start.max(self.grids.start) >= *start
                    || matches!(fact, Fact::Variants(_) | Fact::Clues(_)))
            {
                (*start, ranks[fact.topic()]) = (reach.start.max(*start), track.statement().rank);
                stated.add(fact);
                let covered = reach.start.max(self.grids.start)..reach.end.min(self.grids.end);
                match fact {
                    Fact::Description(text) => description = Some(text.clone()),
                    Fact::Clues(clues)
                        if clues.iter().any(Clue::is_cage) && finds.has_other_puzzle(puzzle, covered) =>
                    {
                        let cause =
                            "these cages stand beside several puzzles, and nothing says whose they are";
                        let content = Content::Flaw(Flaw::refused(Hint::MapCages.after(cause)));
                        stated.add(&Fact::Clues(vec![Clue { content, ..clues[0].clone() }]));
                    }
                    _ => {}
                }
            }
        }
        // The size of a pack may be the number of its puzzles, each perhaps with an answer.
        let grids = self.grids.end - self.grids.start;
        stated.exact_size.take_if(|size| grids.is_multiple_of((*size).into()));
        let is_shared = |(start, end): (u64, u64)| finds.has_other_puzzle(puzzle, start..end);
        let [name, collection, .., id] = &mut stated.labels;
        let is_fallback = self.has_fallback_name && name.is_none();
        if is_fallback {
            *name = description.or(id.clone());
        }
        stated.hint =
            [&*name, &*collection, &self.title].into_iter().flatten().find_map(|text| hinted_variant(text));
        let shared =
            name.take_if(|_| is_shared(reaches[if is_fallback { Label::Id } else { Label::Name } as usize]));
        id.take_if(|_| is_shared(reaches[Label::Id as usize]));
        let is_first = finds.latest_puzzle < Some(self.grids.start);
        if is_first {
            let is_replaced = |title: &mut Text| name.as_ref().or(shared.as_ref()) != Some(title);
            self.title =
                self.title.take_if(is_replaced).filter(|_| is_shared((self.grids.start, self.grids.end)));
        }
        *collection = collection.take().or(shared).or(self.title.clone());
        (stated, valid_until)
    }
}
