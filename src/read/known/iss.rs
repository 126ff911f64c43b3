//! The constraint strings of the Interactive Sudoku Solver, and its links, which carry one in `q`.
//!
//! A string is a run of `.Type~argument~argument`, as in `.Shape~6x6.Cage~3~R1C1~R2C1.~R1C2_4`. The empty type gives digits.

use std::collections::HashSet;

use super::clues::{Clues, Passage, cells_by_label, draft_of};
use super::refusal::{flaw_of, lacking};
use super::{link, wrapped};
use crate::model::{Cage, Cell, Constraint, Grid, GridError};
use crate::read::grid::Flaw;

pub const FORMAT: &str = "a string of the Interactive Sudoku Solver";
/// Bytes in one string. Cages and givens for all cells of a 16x16 take 4,000.
const LONGEST: usize = 32 << 10;
/// One constraint with fewer cells is part of a puzzle, and not a puzzle of its own.
const FEWEST_IN_PUZZLE: usize = 10;
/// A line that is shorter was not wrapped.
const NARROWEST: usize = 20;

/// Plain words for the commoner types that are refused. Any other is called by its own name.
const LACKING: [(&str, &str); 17] = [
    ("Thermo", "thermometers"),
    ("Arrow", "arrows"),
    ("DoubleArrow", "arrows"),
    ("PillArrow", "arrows"),
    ("WhiteDot", "Kropki dots"),
    ("BlackDot", "Kropki dots"),
    ("AntiKnight", "an anti-knight rule"),
    ("AntiKing", "an anti-king rule"),
    ("AntiConsecutive", "a non-consecutive rule"),
    ("Whisper", "whisper lines"),
    ("Renban", "renban lines"),
    ("LittleKiller", "little killer sums"),
    ("Sandwich", "sandwich sums"),
    ("Sum", "sums in which digits may repeat"),
    ("X", "XV signs"),
    ("V", "XV signs"),
    ("Or", "alternatives (Or)"),
];

fn is_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b".~_-=%".contains(&byte)
}

/// Each type with its arguments.
fn items(string: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    string.split('.').skip(1).filter(|item| !item.is_empty()).map(|item| {
        let mut words = item.split('~');
        (words.next().unwrap_or_default(), words.collect())
    })
}

/// Whether a text starts with a constraint, and not with a row of a grid or an extension such as `.Net`.
fn has_signature(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let (name, rest) = rest.split_at(wrapped::run_length(rest, |byte| byte.is_ascii_alphabetic()));
    match rest.as_bytes() {
        [b'~', b'R' | b'r', _, b'C' | b'c', ..] => true,
        [b'~', ..] => name.starts_with(|first: char| first.is_ascii_uppercase()),
        _ => {
            let starts =
                ["NoBoxes", "Windoku", "Disjoint", "Anti", "Global", "Strict", "Dutch", "Doppel", "Chaos"];
            starts.iter().any(|start| name.starts_with(start)) || matches!(name, "And" | "Or")
        }
    }
}

/// What no puzzle states twice: its shape, its regions, a long list of givens, and each cell's cage and given.
fn claims(string: &str) -> impl Iterator<Item = (&str, &str)> {
    items(string).flat_map(|(name, arguments)| match name {
        "Shape" | "Jigsaw" => vec![(name, "")],
        "Cage" => arguments.into_iter().skip(1).map(|cell| (name, cell)).collect(),
        "" | "Given" => {
            let list = (arguments.len() >= FEWEST_IN_PUZZLE).then_some(("", ""));
            arguments.into_iter().filter_map(|given| Some(("", given.get(..4)?))).chain(list).collect()
        }
        _ => Vec::new(),
    })
}

/// Whether a line is another puzzle, and not more of the string so far.
fn starts_another(string: &str, line: &str) -> bool {
    let line = wrapped::without_spaces(line);
    let is_puzzle = line.starts_with(".Shape~")
        || items(&line).nth(1).is_some()
        || claims(&line).count() >= FEWEST_IN_PUZZLE;
    is_puzzle && {
        let known: HashSet<_> = claims(string).collect();
        claims(&line).any(|claim| known.contains(&claim))
    }
}

/// Whether a piece without a `~` is the rest of the string so far, and not a word after it.
fn completes(string: &str, piece: &str) -> bool {
    let size = size_of(string).unwrap_or(0);
    let last = string.rsplit('.').next().and_then(|item| item.strip_prefix("Jigsaw~"));
    let layout = last.and_then(|arguments| arguments.rsplit('~').next());
    layout.is_some_and(|layout| layout.len() < size * size) || decode(&[string, piece].concat()).is_ok()
}

/// The string at the start of a text, without white space and comments, and its length there.
///
/// ISS itself joins all lines of a text. Here a line that repeats a cage's cell or a given starts the next puzzle.
fn gather(text: &str) -> (String, usize) {
    let (mut string, mut end, mut width) = (String::new(), 0, 0);
    while string.len() <= LONGEST {
        let mut rest = text[end..].trim_ascii_start();
        let is_on_new_line = text[end..text.len() - rest.len()].contains(['\n', '\r']);
        while is_on_new_line && rest.starts_with('#') {
            rest = rest[wrapped::line_end(rest, rest)..].trim_ascii_start();
        }
        let (start, piece) = (text.len() - rest.len(), &rest[..wrapped::run_length(rest, is_part)]);
        let continues = if has_signature(piece) || piece.starts_with(".End") {
            !is_on_new_line || !starts_another(&string, &rest[..wrapped::line_end(rest, rest)])
        } else {
            let is_wrapped =
                width >= NARROWEST && (1..=width).contains(&piece.len()) && !piece.contains("..");
            piece.contains('~') || (is_wrapped && completes(&string, piece))
        };
        if !continues {
            break;
        }
        string.push_str(piece);
        (end, width) = (start + piece.len(), piece.len());
    }
    (string, end)
}

pub fn at_start(text: &str) -> Option<Passage> {
    has_signature(text).then_some(())?;
    let (string, length) = gather(text);
    // Prose may name a type or two.
    (string.contains('~') || string.len() > 2 * NARROWEST)
        .then(|| (length, decode(&link::unescaped(&string)).map(draft_of)))
}

/// `link` is the first word of the text, if that is an address.
pub fn in_link(text: &str, link: &str) -> Option<Passage> {
    let start = ["?q=", "&q=", "&amp;q="].iter().find_map(|name| Some(link.find(name)? + name.len()))?;
    let rest = &text[start..];
    let is_escaped = |byte: u8| is_part(byte) || byte == b'+';
    let unescaped = |piece: &str| wrapped::without_spaces(&link::unescaped(&piece.replace('+', "")));
    let mut ends = wrapped::piece_ends(rest, is_escaped);
    let mut end = ends.next()?;
    has_signature(&unescaped(&rest[..end])).then_some(())?;
    for next in ends {
        let (string, piece) = (wrapped::without_spaces(&rest[..end]), rest[end..next].trim_ascii_start());
        let (plain, has_tilde) = (unescaped(&string), unescaped(piece).contains('~'));
        let is_more = match has_tilde {
            true => !has_signature(piece) || !starts_another(&plain, &unescaped(piece)),
            false => completes(&plain, piece) || decode(&unescaped(&(string + piece))).is_ok(),
        };
        if !is_more || next > LONGEST {
            break;
        }
        end = next;
    }
    Some((start + end, decode(&unescaped(&wrapped::without_spaces(&rest[..end]))).map(draft_of)))
}

/// A coordinate is one character, and `a` to `g` are 10 to 16.
fn cell_of(name: &str) -> Result<Cell, Flaw> {
    let line = |byte: u8| char::from(byte).to_digit(36).map(|line| line as usize);
    let cell = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => line(row).zip(line(column)),
        _ => None,
    };
    let (row, column) =
        cell.ok_or_else(|| Flaw::damaged(format_args!("\"{name:.20}\" is no cell such as R1C2")))?;
    Ok(Cell::new(row, column))
}

fn cells_of(names: &[&str]) -> Result<Vec<Cell>, Flaw> {
    names.iter().map(|name| cell_of(name)).collect()
}

/// A shape is `9x9`, and may go on with its digits and a kind of grid.
fn size_of(string: &str) -> Result<usize, Flaw> {
    let mut shapes = items(string).filter(|(name, _)| *name == "Shape").map(|(_, arguments)| arguments);
    let Some(shape) = shapes.next() else { return Ok(9) };
    if shapes.any(|other| other != shape) {
        return Err(Flaw::damaged("it has two different shapes"));
    }
    let sides = shape.first().and_then(|sides| sides.split_once('x'));
    let Some((Ok(rows), Ok(columns))) =
        sides.map(|(rows, columns)| (rows.parse::<usize>(), columns.parse::<usize>()))
    else {
        return Err(Flaw::damaged("its shape is not one such as 9x9"));
    };
    let is_usual = |digits: &str| digits.is_empty() || digits.trim_start_matches("1-").parse() == Ok(rows);
    match shape[1..] {
        [] if rows == columns => Ok(rows),
        [digits] | [digits, "Sudoku"] if rows == columns && is_usual(digits) => Ok(rows),
        _ => Err(lacking(&[format!("the shape {:.30}", shape.join("~"))])),
    }
}

fn decode(string: &str) -> Result<Grid, Flaw> {
    if string.len() > LONGEST {
        return Err(Flaw::refused(format!("the string passes the limit of {} KiB", LONGEST >> 10)));
    }
    let mut clues = Clues::new(size_of(string)?)?;
    let (mut regions, mut has_boxes, mut refused, mut damage) = (Vec::new(), true, Vec::new(), None);
    for (name, arguments) in items(string) {
        match (name, &arguments[..]) {
            // `And` only groups, and a priority only guides the solver of ISS.
            ("Shape" | "And" | "End" | "SearchPriority", _) => {}
            ("RegionSize", [size]) if size.parse() == Ok(clues.size()) => {}
            ("NoBoxes", []) => has_boxes = false,
            ("Jigsaw", [.., layout]) => match regions_of(layout, clues.size()) {
                Ok(more) => regions.extend(more),
                Err(flaw) => damage = damage.or(Some(flaw)),
            },
            _ => match add(&mut clues, name, &arguments) {
                Some(outcome) => damage = damage.or(outcome.err()),
                None => refused.push(name_of(name)),
            },
        }
    }
    // A rule that is lacking may be why the rest looks damaged, as it may bring cells of its own.
    if let Some(flaw) = (!refused.is_empty()).then(|| lacking(&refused)).or(damage) {
        return Err(flaw);
    } else if !items(string).any(|(name, _)| matches!(name, "" | "Given" | "Cage")) {
        return Err(Flaw::refused(
            "it has rules and no givens or cages; rules for a grid in another form are not supported",
        ));
    }
    if has_boxes {
        regions.extend(clues.usual_boxes());
    }
    clues.finish(regions)
}

fn name_of(name: &str) -> String {
    let known = LACKING.iter().find(|(known, _)| *known == name);
    known.map_or_else(|| format!("the constraint {name:.30}"), |(_, words)| (*words).to_owned())
}

/// While a layout is being drawn, the cells that have no region yet share one character.
fn regions_of(layout: &str, size: usize) -> Result<Vec<Vec<Cell>>, Flaw> {
    if layout.len() != size * size {
        return Err(Flaw::damaged(format_args!(
            "its jigsaw has {} cells, not {}",
            layout.len(),
            size * size
        )));
    }
    let areas = cells_by_label(layout.bytes().map(Some), size).into_iter().map(|(_, cells)| cells);
    let (regions, others): (Vec<_>, Vec<_>) = areas.partition(|cells| cells.len() == size);
    if others.len() > 1 { Err(flaw_of(GridError::Regions(size))) } else { Ok(regions) }
}

/// `None` for a type that the rules cannot hold.
fn add(clues: &mut Clues, name: &str, arguments: &[&str]) -> Option<Result<(), Flaw>> {
    let constraint = match (name, arguments) {
        ("" | "Given", _) => return Some(arguments.iter().try_for_each(|given| add_given(clues, given))),
        ("AllDifferent", _) => return Some(cells_of(arguments).map(|cells| clues.add_group(cells))),
        ("DisjointSets", []) => return Some(clues.add_disjoint_groups()),
        ("Cage", [sum, cells @ ..]) => cage_of(sum, cells),
        ("Diagonal", ["1"]) => Ok(Constraint::RisingDiagonal),
        ("Diagonal", ["-1"]) => Ok(Constraint::FallingDiagonal),
        ("Windoku", []) => Ok(Constraint::Hyper),
        ("Cage" | "Diagonal" | "Jigsaw", _) => {
            Err(Flaw::damaged(format_args!("its {name} has wrong arguments")))
        }
        _ => return None,
    };
    Some(constraint.map(|constraint| clues.add(constraint)))
}

fn cage_of(sum: &str, cells: &[&str]) -> Result<Constraint, Flaw> {
    let number = if sum.is_empty() { Ok(0) } else { sum.parse() };
    let number = number.map_err(|_| Flaw::damaged(format_args!("\"{sum:.20}\" is no sum of a cage")))?;
    Ok(Constraint::Cage(Cage { cells: cells_of(cells)?, sum: (number > 0).then_some(number) }))
}

/// As in `R1C2_4`, or `R1C2_2_4_6_8` for a choice of digits.
fn add_given(clues: &mut Clues, given: &str) -> Result<(), Flaw> {
    let mut words = given.split('_');
    let cell = cell_of(words.next().unwrap_or_default())?;
    clues.limit(cell, &words.map(|digit| digit.parse().unwrap_or(0)).collect::<Vec<_>>())
}
