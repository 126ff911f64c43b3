//! The contract of Andrew Welch's stylesheet: its parameters, its messages, and the edits to its
//! file that are honoured. Its code is not here; it is recognised by digests.

mod declarations;
mod source;
mod trace;
mod xpath;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use crate::model::{CLASSIC_CELLS, Cell, Diagnostic, Grid, Outcome, Puzzle};
use crate::read;
use crate::render::classic::{self, Classic, Serialization};
use crate::solve::Solver;
use declarations::{Declaration, Declarations};
pub use source::{Source, associated_stylesheet};
use trace::Messages;

const DEFAULT_BOARD: &str =
    "1..3..6...2.5....4..9...52....963...716..........8..4.9....53.78..4.6...35......1";

/// The digest of each declaration that decides what the stylesheet does.
const ORIGINAL: &[(&str, u64)] = &[
    ("xsl:stylesheet", 0xdb5bacfb4290cfa4),
    ("param board", 0xc226aaf43ca6ddf6),
    ("param verbose", 0xc564e9a405e884fa),
    ("variable rowStarts", 0xee23c95ed64d4bae),
    ("variable topLeftGroup", 0x80391b30bc740c27),
    ("variable topGroup", 0x5f39aa5f6d62a62e),
    ("variable topRightGroup", 0x1582e76ecd6eec8e),
    ("variable midLeftGroup", 0xc7f48a4a6befb4bc),
    ("variable center", 0xa124af872fc69926),
    ("variable midRightGroup", 0xd7dec97d9cb97907),
    ("variable bottomLeftGroup", 0x401751b768fe2e7b),
    ("variable bottomGroup", 0x66d533f7c40de2d6),
    ("variable bottomRightGroup", 0xadab99845594fa60),
    ("function fn:getRow", 0x11ce386b03bc3085),
    ("function fn:getCol", 0x60fe78af0f9e0b49),
    ("function fn:getGroup", 0xb7e77f4b47bd495e),
    ("function fn:getAllowedValues", 0x5ec6d57dbced887c),
    ("function fn:tryValues", 0x381c02b4b4c2b2ca),
    ("function fn:populateValues", 0xd5a67c80aa9a19e7),
    ("function fn:solveSudoku", 0x3d62d707104285f2),
    ("template main", 0x62273039563945a1),
    ("template drawResult", 0x8e8dcab61e88ce35),
    ("template drawBoard", 0x34da559481dd6819),
];

/// Why a stylesheet cannot stand in for the original.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
pub enum StylesheetError {
    #[error(transparent)]
    Malformed(#[from] Diagnostic),
    #[error("this is not Andrew Welch's Sudoku stylesheet, and gridpress is no XSLT engine")]
    Foreign,
    #[error(
        "these declarations differ from the original stylesheet's, and gridpress is no XSLT engine: {}; \
         --ignore-edits goes on with the original's behaviour. To keep your own markup, put `--to xml` \
         through a small XSLT or use --shell, as docs/migrating.md shows.",
        .0.join(", ")
    )]
    Edited(Vec<String>),
}

/// What the stylesheet does, with its user's edits and parameters.
#[derive(Clone, Debug)]
pub struct Stylesheet {
    /// The values of each parameter and variable that is a board.
    boards: HashMap<String, String>,
    /// What the main template passes to the solver.
    solved: String,
    has_board_parameter: bool,
    verbose: bool,
    title: String,
    style: String,
    messages: Messages,
}

impl Default for Stylesheet {
    fn default() -> Self {
        let values: Vec<String> = DEFAULT_BOARD.replace('.', "0").chars().map(String::from).collect();
        Self {
            boards: HashMap::from([("$board".to_owned(), values.join(","))]),
            solved: "$board".to_owned(),
            has_board_parameter: false,
            verbose: false,
            title: classic::TITLE.to_owned(),
            style: classic::STYLE.to_owned(),
            messages: Messages::default(),
        }
    }
}

impl Stylesheet {
    /// Reads a copy of the stylesheet.
    pub fn read(bytes: &[u8], file: &Path, ignores_edits: bool) -> Result<Self, StylesheetError> {
        Self::read_against(ORIGINAL, bytes, ignores_edits).map_err(|error| match error {
            StylesheetError::Malformed(error) => error.in_file(Some(&file.into())).into(),
            other => other,
        })
    }

    fn read_against(
        original: &[(&str, u64)],
        bytes: &[u8],
        ignores_edits: bool,
    ) -> Result<Self, StylesheetError> {
        let mut declarations = Declarations::default();
        read::parse_xml(bytes, &mut declarations)?;
        let original_of =
            |declaration: &Declaration| original.iter().find(|(name, _)| *name == declaration.name);
        if !declarations.is_xslt
            || 2 * declarations.all.iter().filter_map(original_of).count() <= original.len()
        {
            return Err(StylesheetError::Foreign);
        }
        let (mut stylesheet, mut edited, mut seen) = (Self::default(), Vec::new(), Vec::new());
        for declaration in &declarations.all {
            let is_board = declaration.name.starts_with("variable ") && declaration.literal.is_some();
            let is_faithful =
                original_of(declaration).map_or(is_board, |&(_, digest)| digest == declaration.digest);
            let is_understood = stylesheet.adopt(declaration, is_faithful);
            if !is_faithful || !is_understood || seen.contains(&declaration.name.as_str()) {
                edited.push(declaration.name.clone());
            }
            seen.push(&declaration.name);
        }
        edited.extend(
            original
                .iter()
                .filter(|(name, _)| !seen.contains(name))
                .map(|(name, _)| format!("{name} (missing)")),
        );
        if edited.is_empty() || ignores_edits { Ok(stylesheet) } else { Err(StylesheetError::Edited(edited)) }
    }

    /// Takes over the parts that may be edited, and returns whether they could be understood.
    fn adopt(&mut self, declaration: &Declaration, is_faithful: bool) -> bool {
        let is_board = |expression: &str| {
            xpath::integers(expression).is_some()
                || expression.strip_prefix('$').is_some_and(|name| {
                    name.chars().all(|symbol| symbol.is_alphanumeric() || "_-.".contains(symbol))
                })
        };
        self.title = declaration.title.clone().unwrap_or(std::mem::take(&mut self.title));
        self.style = declaration.style.clone().unwrap_or(std::mem::take(&mut self.style));
        match (declaration.name.as_str(), &declaration.messages[..]) {
            _ if !is_faithful => {}
            ("function fn:tryValues", [digit, candidates, index]) => {
                self.messages.trying = [digit, candidates, index].map(String::clone)
            }
            ("function fn:populateValues", [digit, index, dead_end, done]) => {
                self.messages.only = [digit, index].map(String::clone);
                (self.messages.dead_end, self.messages.done) = (dead_end.clone(), done.clone());
            }
            ("function fn:solveSudoku", [invalid]) => self.messages.invalid = invalid.clone(),
            _ => {}
        }
        match (declaration.name.split_once(' '), &declaration.literal, &declaration.solved) {
            (Some((_, "verbose")), Some(flag), _) => {
                return xpath::boolean(flag).map(|flag| self.verbose = flag).is_some();
            }
            (Some((_, name)), Some(board), _) if is_board(board) => {
                _ = self.boards.insert(format!("${name}"), board.clone())
            }
            (Some((_, "main")), _, Some(board)) if is_board(board) => self.solved = board.clone(),
            (_, None, None) => {}
            _ => return false,
        }
        true
    }

    /// Takes `name=value`, or with `is_expression` `?name=value`. Unknown names are ignored.
    pub fn set_parameter(&mut self, name: &str, value: &str, is_expression: bool) -> Result<(), String> {
        let refusal = |expected: &str| {
            format!("{name} takes {expected}; gridpress evaluates no other XPath expression: {value}")
        };
        match name {
            "board" => {
                let as_list = || {
                    value
                        .split([',', ' ', '\t', '\r', '\n'])
                        .filter(|item| !item.is_empty())
                        .collect::<Vec<_>>()
                        .join(",")
                };
                let list = if is_expression || value.contains(',') { value.to_owned() } else { as_list() };
                board_of(
                    &xpath::integers(&list).ok_or_else(|| refusal("a literal sequence of 81 integers"))?,
                )?;
                self.boards.insert("$board".to_owned(), list);
                self.has_board_parameter = true;
            }
            "verbose" if is_expression => {
                self.verbose = xpath::boolean(value).ok_or_else(|| refusal("true() or false()"))?
            }
            "verbose" => {
                self.verbose = match value.trim() {
                    "true" | "1" => true,
                    "false" | "0" => false,
                    _ => return Err(format!("verbose takes true, false, 1 or 0, not \"{value}\"")),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a `board` parameter was given, which wins over the puzzles of a source.
    pub const fn has_board_parameter(&self) -> bool {
        self.has_board_parameter
    }

    /// The board that the main template solves.
    pub fn board(&self) -> Result<Puzzle, String> {
        let mut chain = std::iter::successors(Some(&self.solved), |name| self.boards.get(*name))
            .take(self.boards.len() + 1);
        let values = chain.find_map(|expression| xpath::integers(expression));
        board_of(&values.ok_or(format!("the stylesheet declares no board for {}", self.solved))?)
            .map(Puzzle::new)
    }

    /// The page, in a serialization.
    pub fn page(&self, serialization: Serialization) -> Result<Page, String> {
        Classic::new(serialization, &self.title, &self.style).map(Page)
    }

    /// Solves puzzles, and writes what the stylesheet says about each.
    pub fn solve(&self, puzzles: &[Puzzle], messages: &mut dyn Write) -> io::Result<Vec<Outcome>> {
        let outcomes = Solver::new().solve_all(puzzles);
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
            if let Some(givens) = puzzle
                .givens()
                .as_classic()
                .filter(|_| self.verbose && !matches!(outcome, Outcome::Invalid(_)))
            {
                trace::trace(givens, &self.messages, messages)?;
            }
            match outcome {
                Outcome::Undecided => writeln!(messages, "! Undecided - The search passed its budget"),
                _ => writeln!(
                    messages,
                    "{}",
                    if outcome.solution().is_some() { &self.messages.done } else { &self.messages.invalid }
                ),
            }?;
        }
        Ok(outcomes)
    }
}

fn board_of(values: &[i64]) -> Result<Grid, String> {
    let values: &[i64; CLASSIC_CELLS] = values
        .try_into()
        .map_err(|_| format!("the board has {} values, not {CLASSIC_CELLS}", values.len()))?;
    match values.iter().position(|value| !(0..=9).contains(value)) {
        Some(index) => Err(format!(
            "the board has {} in {}, and values go from 0 to 9",
            values[index],
            Cell::at(index, 9)
        )),
        None => Ok(Grid::classic(values.map(|value| value as u8))),
    }
}

/// The stylesheet's page, ready to be filled.
pub struct Page(Classic);

impl Page {
    /// Writes a table for each puzzle.
    pub fn write(
        &self,
        puzzles: &[Puzzle],
        outcomes: &[Outcome],
        output: impl Write,
    ) -> Result<(), crate::Error> {
        crate::press::render_with(&self.0, puzzles.iter().zip(outcomes), output)
    }
}

#[cfg(test)]
mod tests;
