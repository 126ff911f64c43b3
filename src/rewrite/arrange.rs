//! Drops puzzles from a source and has them change places.
//!
//! A puzzle is a piece of the text. Pieces move, and what stands between them stays: the indentation,
//! the commas, and comments on lines of their own.

use std::collections::{HashMap, HashSet};

use super::edit::{Patch, Refusal, patched};
use super::fill;
use super::margins::{Margins, has_content, is_structured, may_be_heading};
use super::outline::Outline;
use super::source::Source;
use crate::model::{
    Diagnostic, Located, Medium, Position, Problem, Puzzle, Severity, SourceRange, Span, Syntax, WrittenGrid,
};
use crate::read::Transcript;
use crate::read::lexicon::mix;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Stays,
    Dropped,
    /// Its position in the sorted output. It moves only within its section.
    Ranked(u64),
}

pub struct Piece {
    pub span: Span,
    pub fate: Fate,
    /// Whether it is an answer that stands apart from its puzzle.
    pub is_distant: bool,
    section: u64,
    syntax: Syntax,
    position: Option<Position>,
}

/// Whether words go on after a grid, as in `See 513… for more`. A caption such as `Answer 7: 513… (easy)` has fewer.
fn is_in_sentence(source: Source<'_>, grid: &WrittenGrid) -> bool {
    let words = |span: Span| {
        source.text(span).split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count()
    };
    let is_lines = matches!(grid.range.medium, Medium::Lines { header: None, .. });
    is_lines.then(|| fill::extent_of(source, grid)).flatten().is_some_and(|cells| {
        let lines = source.exact(&grid.range.span, &grid.range);
        words(lines.start..cells.start) > 0 && words(cells.end..lines.end) > 1
    })
}

/// An answer that stands apart is dropped with its puzzle, and sorted among the other answers.
pub fn add_pieces(
    pieces: &mut Vec<Piece>,
    source: Source<'_>,
    puzzle: &Puzzle,
    located: &Located,
    fate: Fate,
) -> Result<(), Refusal> {
    let provenance = &*located.shared;
    let piece = |span: &Span, range: &SourceRange, is_distant: bool| {
        let mut span = source.exact(&located.own_span(span), range);
        let is_line = matches!(range.medium, Medium::Lines { header: None, .. });
        // In a list in source code, the last item may lack the comma that the others have.
        let item = is_line.then(|| source.text(span.clone()).trim_end().strip_suffix(',')).flatten();
        let item = item.filter(|item| item.ends_with(['"', '\'', ']', ')', '}']));
        span.end = item.map_or(span.end, |item| span.start + item.len() as u64);
        // Answers change places among those in the same element. The `!` keeps that key apart from the puzzles'.
        let section = if is_distant { !range.parent } else { provenance.section };
        Piece { span, fate, is_distant, section, syntax: source.syntax, position: puzzle.position() }
    };
    let whole = piece(&provenance.whole, &provenance.record, false);
    match &provenance.record.medium {
        _ if fate == Fate::Stays => {}
        _ if provenance.obstacle.is_some() => {
            return Err(provenance.obstacle.as_deref().unwrap_or_default().into());
        }
        _ if fate == Fate::Dropped
            && provenance.grids[1..].iter().any(|grid| is_in_sentence(source, grid)) =>
        {
            return Err(
                "a copy of it or its solution stands in a sentence, which would be lost; take that copy out"
                    .into(),
            );
        }
        _ if whole.span.is_empty() => {
            return Err("it comes from an entity or another file, or has no lines of its own".into());
        }
        Medium::Elements if provenance.elements.is_empty() => _ = Outline::of(source, &whole.span)?,
        Medium::Lines { run: Some(_), .. } => {
            let start = provenance.givens().and_then(|givens| fill::start_of(source, givens));
            start.ok_or("its lines are not written as they are read")?;
        }
        _ => {}
    }
    let distant = provenance.elsewhere.iter().map(|range| piece(&range.span, range, true));
    pieces.extend(std::iter::once(whole).chain(distant));
    Ok(())
}

/// Refuses each of the first `count` pieces that overlaps a later one, unless both stay or both are dropped.
pub fn entanglements(pieces: &[Piece], count: usize) -> Vec<Diagnostic> {
    let mut refusals = Vec::new();
    for (index, piece) in pieces.iter().enumerate().take(count).filter(|(_, piece)| !piece.is_distant) {
        let mut overlapping = pieces[index + 1..].iter().take_while(|next| next.span.start < piece.span.end);
        let is_tied = |next: &Piece| {
            !next.is_distant && (piece.fate != next.fate || matches!(piece.fate, Fate::Ranked(_)))
        };
        if overlapping.any(is_tied) {
            let cause =
                "it shares its lines or its element with another, so it cannot be dropped or moved alone";
            refusals.push(Refusal::from(cause).into_diagnostic().at(piece.position));
        }
    }
    refusals
}

/// What stands between the puzzles of a section may belong to one of them, and stays behind if that goes.
/// In markup that is worth a warning. Markdown and YAML are read as lines, and would lose their structure.
pub fn strays(transcript: &Transcript, pieces: &[Piece]) -> Option<Diagnostic> {
    let are_moved = exchanges(pieces).iter().any(|(place, (_, piece))| place.span != piece.span);
    let goes = |piece: &Piece| piece.fate == Fate::Dropped || (are_moved && piece.fate != Fate::Stays);
    let neighbours =
        pieces.windows(2).filter(|pair| pair.iter().any(goes) && pair[0].span.end <= pair[1].span.start);
    let mut warning = None;
    for [first, next] in neighbours.filter_map(|pair| <&[Piece; 2]>::try_from(pair).ok()) {
        let gap = transcript.text(first.span.end..next.span.start);
        let both = transcript.text(first.span.start..next.span.end);
        if first.syntax == Syntax::Text && both.lines().count() > 2 && both.lines().any(is_structured) {
            let cause = "it is part of an entry of Markdown or YAML, which cannot be dropped or moved whole";
            return Some(Refusal::from(cause).into_diagnostic().at(first.position));
        } else if warning.is_none() && first.section == next.section && has_content(gap, first.syntax) {
            let message = "what stands before this puzzle belongs neither to it nor to the one before, so it stays where it is";
            warning = Some(Diagnostic::warning(Problem::Query, message).at(next.position));
        }
    }
    warning
}

fn ranked(pieces: &[Piece]) -> impl Iterator<Item = (u64, &Piece)> {
    pieces
        .iter()
        .filter_map(|piece| if let Fate::Ranked(rank) = piece.fate { Some((rank, piece)) } else { None })
}

/// Each ranked piece in document order, with the rank and the piece that takes its place.
///
/// ```text
/// pieces     A:2 B:0 | C:3 D:1     two sections, and the rank of each piece
/// result     B:0 A:2 | D:1 C:3
/// ```
fn exchanges(pieces: &[Piece]) -> Vec<(&Piece, (u64, &Piece))> {
    let mut sections: HashMap<u64, Vec<(u64, &Piece)>> = HashMap::new();
    ranked(pieces).for_each(|(rank, piece)| sections.entry(piece.section).or_default().push((rank, piece)));
    sections.values_mut().for_each(|members| members.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank)));
    ranked(pieces).filter_map(|(_, place)| Some((place, sections.get_mut(&place.section)?.pop()?))).collect()
}

/// Starts a new section at whatever may be a heading that the reader took for no label. The pieces come sorted.
pub fn split_sections(transcript: &Transcript, pieces: &mut [Piece]) {
    // For each section that was split, the name of its latest part.
    let (mut parts, mut previous) = (HashMap::new(), None);
    for piece in pieces {
        let (section, Span { start, end }) = (piece.section, piece.span.clone());
        if let Some((_, gap_start)) =
            previous.replace((section, end)).filter(|&(before, _)| before == section)
            && may_be_heading(transcript.text(gap_start..start), piece.syntax)
        {
            parts.insert(section, mix(section, start));
        }
        piece.section = parts.get(&section).copied().unwrap_or(section);
    }
}

/// Reports that the puzzles cannot be fully sorted, because none may leave its section.
pub fn sections_in_the_way(pieces: &[Piece]) -> Option<Diagnostic> {
    let puzzles = exchanges(pieces).into_iter().filter(|(place, _)| !place.is_distant);
    (!puzzles.clone().is_sorted_by_key(|(_, (rank, _))| rank)).then_some(())?;
    let count = puzzles.clone().map(|(place, _)| place.section).collect::<HashSet<_>>().len();
    let (severity, consequence) = if count == puzzles.count() {
        (Severity::Error, "none can be moved")
    } else {
        (Severity::Warning, "they were sorted only within each")
    };
    let message =
        format!("the puzzles stand in {count} groups or sections that say things of them, so {consequence}");
    Some(Diagnostic::new(Problem::Query, message).with_severity(severity))
}

/// The patches that drop and move some pieces, together with those that change them. Both come sorted.
pub fn rearranged(
    transcript: &Transcript,
    pieces: &[Piece],
    mut patches: Vec<Patch>,
    start: u64,
) -> Result<Vec<Patch>, Refusal> {
    patches.dedup_by(|a, b| a == b && !a.span.is_empty());
    if patches.windows(2).any(|pair| pair[1].span.start < pair[0].span.end) {
        return Err("two changes fall on the same place".into());
    }
    let margins = |piece: &Piece| Margins::of(transcript, piece.syntax, piece.span.clone());
    let mut replacements: Vec<Patch> = Vec::new();
    let exchanges = exchanges(pieces);
    // A comment at the end of a line can only go to the end of another.
    let moves_comments = exchanges.iter().all(|(place, _)| margins(place).comment().is_some());
    for (place, (_, piece)) in exchanges.into_iter().filter(|(place, (_, piece))| place.span != piece.span) {
        transcript.check_splicing()?;
        let comments = margins(place).comment().zip(margins(piece).comment()).filter(|_| moves_comments);
        for (span, from) in std::iter::once((place.span.clone(), piece.span.clone())).chain(comments) {
            let first = patches.partition_point(|patch| patch.span.start < from.start);
            let inside = patches[first..]
                .iter()
                .take_while(|patch| patch.span.end <= from.end && !from.is_empty())
                .count();
            let moved = patched(transcript, from, &patches[first..first + inside], Patch::written);
            replacements.push(Patch::new(span, moved.flatten().copied().collect()));
        }
    }
    let mut removed_to = start;
    for piece in pieces.iter().filter(|piece| piece.fate == Fate::Dropped) {
        transcript.check_splicing()?;
        let span = margins(piece).removal(removed_to);
        removed_to = removed_to.max(span.end);
        replacements.push(Patch::new(span, Vec::new()));
    }
    replacements.retain(|patch| !patch.span.is_empty() || !patch.bytes.is_empty());
    replacements.sort_by_key(|patch| (patch.span.start, patch.span.end));
    replacements.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    // What changes inside a piece has gone with it.
    patches.retain(|patch| {
        let before =
            &replacements[..replacements.partition_point(|outer| outer.span.start <= patch.span.start)];
        !before.iter().rev().take(2).any(|outer| !outer.span.is_empty() && patch.span.end <= outer.span.end)
    });
    patches.append(&mut replacements);
    patches.sort_by_key(|patch| (patch.span.start, patch.span.end));
    Ok(patches)
}
