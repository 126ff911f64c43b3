//! The game ids and saved games of Solo, from Simon Tatham's collection.
//!
//! An id is `PARAMETERS:GIVENS`, then `,WALLS` for a jigsaw's regions, and `,WALLS,SUMS` for a killer's cages.
//! The parameters are `2x3` for boxes 2 tall and 3 wide, or `9j` for a jigsaw; then `x` for diagonals and `k` for a killer.

use super::clues::{Passage, areas, cages_of_areas, draft_of};
use super::refusal::flaw_of;
use super::wrapped;
use crate::model::{Cell, Grid, GridError, Rules};
use crate::read::grid::Flaw;

pub const FORMAT: &str = "a game of Solo";
/// A saved game starts with the first, or with the second if someone has cut off its head.
const SAVED: [&str; 2] = ["SAVEFILE:41:Simon Tatham's Portable Puzzle Collection", "GAME    :4:Solo"];
/// Solo's own seeds have 15, and a puzzle's serial number has fewer.
const FEWEST_IN_SEED: usize = 10;
const LONGEST: usize = 8 * Rules::MAX_SIZE * Rules::MAX_SIZE;

struct Parameters {
    size: usize,
    /// `None` for a jigsaw.
    box_width: Option<usize>,
    has_diagonals: bool,
    is_killer: bool,
}

fn number_at_start(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(wrapped::run_length(text, |byte| byte.is_ascii_digit()));
    Some((digits.parse::<u16>().ok()?.into(), rest))
}

impl Parameters {
    /// The letters after the size may also give a symmetry and a grade, and none of those is `j`, `x` or `k`.
    fn of(text: &str) -> Option<Self> {
        let (first, rest) = number_at_start(text)?;
        let (width, flags) = match rest.strip_prefix('x').and_then(number_at_start) {
            Some((width, flags)) => (width, flags),
            None => (1, rest.strip_prefix('j').and(Some(rest))?),
        };
        flags.bytes().all(|flag| b"jxkarmdtbieu1248".contains(&flag)).then(|| Self {
            size: first * width,
            box_width: (!flags.contains('j')).then_some(width),
            has_diagonals: flags.contains('x'),
            is_killer: flags.contains('k'),
        })
    }

    fn part_count(&self) -> usize {
        1 + usize::from(self.box_width.is_none()) + 2 * usize::from(self.is_killer)
    }

    /// Whether a description has all its parts, and the last of them all its cells or walls.
    fn is_whole(&self, description: &str) -> bool {
        description.split(',').nth(self.part_count() - 1).is_some_and(|last| {
            if self.box_width.is_none() && !self.is_killer {
                open_edges(last, self.size).is_ok()
            } else {
                numbers(last, self.size).is_ok()
            }
        })
    }
}

fn is_part(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',')
}

pub fn at_start(text: &str) -> Option<Passage> {
    if SAVED.iter().any(|start| text.starts_with(start)) {
        return saved_game(text);
    }
    let length = text.bytes().take(16).take_while(u8::is_ascii_alphanumeric).count();
    let parameters = Parameters::of(&text[..length])?;
    if let Some(seed) = text[length..].strip_prefix('#') {
        let digits = wrapped::run_length(seed, |byte| byte.is_ascii_digit());
        return (FEWEST_IN_SEED..2 * FEWEST_IN_SEED)
            .contains(&digits)
            .then(|| (length + 1 + digits, Err(seed_refusal())));
    }
    let rest = text[length..].strip_prefix(':')?;
    let first = &rest[..wrapped::run_length(rest, is_part)];
    // Any other grid may follow a size and a colon, but it counts no blanks with letters.
    let givens = first.split(',').next()?;
    let has_counts = givens.contains(|symbol: char| symbol.is_ascii_lowercase()) && !givens.contains("__");
    has_counts.then_some(())?;
    let whole = wrapped::whole(rest, is_part, LONGEST, |description| parameters.is_whole(description));
    // Further fields may follow, as in CSV.
    let mut end = whole.unwrap_or(first.len());
    end = rest[..end].match_indices(',').nth(parameters.part_count() - 1).map_or(end, |(comma, _)| comma);
    let read = |end: usize| decode(&parameters, &wrapped::without_spaces(&rest[..end]));
    // A line may break within the last number.
    let next = wrapped::piece_ends(rest, is_part).find(|&next| next > end);
    if let Some(next) = next.filter(|&next| matches!(rest[end..next].trim_ascii().as_bytes(), [b'0'..=b'9']))
        && rest[end..].starts_with(['\n', '\r'])
        && rest[..end].contains(['\n', '\r'])
        && read(next).is_ok()
    {
        end = next;
    }
    let grid = read(end);
    let is_certain = first.contains('_') && first.len() >= 2 * parameters.size.min(Rules::MAX_SIZE);
    (grid.is_ok() || is_certain).then(|| (length + 1 + end, grid.map(draft_of)))
}

fn seed_refusal() -> Flaw {
    Flaw::refused(
        "a random seed is not supported, since only Solo can make its puzzle; copy the game id instead",
    )
}

/// Each line is a record such as `GAME    :4:Solo`. The player's moves are left out.
fn saved_game(text: &str) -> Option<Passage> {
    fn record(line: &str) -> Option<(&str, &str)> {
        let (key, rest) = line.trim().split_once(':').filter(|(key, _)| key.len() == "SAVEFILE".len())?;
        Some((key.trim_end(), number_at_start(rest)?.1.strip_prefix(':')?))
    }
    let mut records = text.lines().map_while(record);
    let first = records.next()?;
    let further = records.take_while(|&(key, _)| key != first.0 && key != "SAVEFILE");
    let records: Vec<(&str, &str)> = std::iter::once(first).chain(further).collect();
    let value = |wanted: &str| records.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value);
    value("GAME").filter(|&game| game == "Solo")?;
    let parameters = value("CPARAMS").or(value("PARAMS")).and_then(Parameters::of);
    let grid = match (parameters, value("DESC")) {
        (Some(parameters), Some(description)) => decode(&parameters, description),
        (Some(_), None) if value("SEED").is_some() => Err(seed_refusal()),
        _ => Err(Flaw::damaged("the saved game lacks its parameters or its description")),
    };
    Some((wrapped::line_end(text, records.last()?.1), grid.map(draft_of)))
}

/// A number or 0 for each cell. A letter skips 1 to 26 cells, and `_` parts two numbers: `b5_12` is 0, 0, 5, 12.
fn numbers(mut text: &str, size: usize) -> Result<Vec<u32>, Flaw> {
    let mut cells = Vec::new();
    while let Some(first) = text.bytes().next() {
        text = match (first, number_at_start(text)) {
            (_, Some((number, rest))) => {
                cells.push(number as u32);
                rest
            }
            (b'a'..=b'z', _) => {
                cells.resize(cells.len() + usize::from(first - b'a') + 1, 0);
                &text[1..]
            }
            (b'_', _) => &text[1..],
            _ => return Err(Flaw::damaged(format_args!("\"{text:.8}\" is no number or run of blanks"))),
        };
    }
    let (count, expected) = (cells.len(), size * size);
    (count == expected)
        .then_some(cells)
        .ok_or_else(|| Flaw::damaged(format_args!("it has {count} cells, not {expected}")))
}

/// Whether each edge is open: those between neighbours in a row, row by row, and then those in each column.
///
/// `_` is a wall, `a` to `y` are 1 to 25 open edges and then a wall, and one more wall ends the list.
fn open_edges(text: &str, size: usize) -> Result<Vec<bool>, Flaw> {
    let with_z_as = |run_of_z: usize| {
        let mut edges = Vec::new();
        for byte in text.bytes() {
            let open = match byte {
                b'_' => 0,
                b'a'..=b'y' => usize::from(byte - b'a') + 1,
                b'z' => run_of_z,
                _ => return None,
            };
            edges.resize(edges.len() + open, true);
            edges.extend((byte != b'z').then_some(false));
        }
        (edges.pop() == Some(false) && edges.len() == 2 * size * size.saturating_sub(1)).then_some(edges)
    };
    // `z` is open edges with no wall after them. Solo writes it for 25, and reads it as 26.
    with_z_as(25).or_else(|| with_z_as(26)).ok_or_else(|| Flaw::damaged("its walls do not fit the grid"))
}

fn areas_within(walls: &str, size: usize) -> Result<Vec<Vec<Cell>>, Flaw> {
    let edges = open_edges(walls, size)?;
    Ok(areas(size, |first, second| {
        let (row, column) = (first / size, first % size);
        edges
            [if second == first + 1 { row * (size - 1) + column } else { (size + column) * (size - 1) + row }]
    }))
}

fn decode(parameters: &Parameters, description: &str) -> Result<Grid, Flaw> {
    let (size, parts) = (parameters.size, description.split(',').collect::<Vec<_>>());
    if !(Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size) {
        return Err(flaw_of(GridError::Size(size)));
    } else if parts.len() != parameters.part_count() || description.len() > LONGEST {
        let cause = format!("its description has {} parts, not {}", parts.len(), parameters.part_count());
        return Err(Flaw::damaged(cause));
    }
    let givens: Vec<u8> =
        numbers(parts[0], size)?.iter().map(|&given| given.try_into().unwrap_or(u8::MAX)).collect();
    let board = match parameters.box_width {
        Some(width) => Rules::with_boxes(width, size / width),
        None => {
            let mut labels = vec![0; size * size];
            for (label, cells) in areas_within(parts[1], size)?.into_iter().enumerate() {
                cells
                    .iter()
                    .for_each(|cell| labels[(cell.row - 1) * size + cell.column - 1] = label.min(size) as u8);
            }
            Rules::jigsaw(&labels)
        }
    };
    let mut rules = board.map_err(flaw_of)?;
    if parameters.has_diagonals {
        rules = rules.and_diagonals();
    }
    if let (true, [.., walls, sums]) = (parameters.is_killer, &parts[..]) {
        rules =
            rules.and(cages_of_areas(areas_within(walls, size)?, &numbers(sums, size)?)?).map_err(flaw_of)?;
    }
    Grid::new(rules, &givens).map_err(flaw_of)
}
