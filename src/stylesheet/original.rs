//! Andrew Welch's stylesheet, unedited. It is not run: its puzzles go to the native solver, and its page comes from a template.

use foldhash::HashMap;

use super::digest::{Digest, SOLVER_NAMESPACE, name_of};
use super::host::{Files, XmlFile};
use super::native::{announce, board_of, message_texts};
use super::result::Content;
use super::source::puzzles_in;
use super::trace::Messages;
use crate::model::{Diagnostic, Grid, Puzzle};
use crate::render::classic::Classic;
use crate::render::write_solved;
use crate::solve::Solver;
use crate::xpath::{self, AtomicType, Item, Node, Sequence};
use crate::xslt::{Host, Invocation, Serialization};

const DEFAULT_BOARD: &[u8; 81] =
    b"100300600020500004009000520000963000716000000000080040900005307800406000350000001";

/// `None` unless a module has this digest. Its messages may be laid out in its own way.
pub fn messages_of(module: &Node, digest: u64) -> Option<Messages> {
    let root = module
        .elements()
        .next()
        .filter(|root| root.elements().any(|declaration| name_of(&declaration) == "function solveSudoku"))?;
    (Digest::of(&root, SOLVER_NAMESPACE) == digest).then_some(())?;
    let mut messages = Messages::default();
    root.elements()
        .for_each(|declaration| messages.adopt(&name_of(&declaration), &message_texts(&declaration)));
    Some(messages)
}

fn parameter<'a>(invocation: &'a Invocation, local: &str) -> Option<&'a Sequence> {
    invocation.parameters.iter().rfind(|(name, _)| name.is("", local)).map(|(_, value)| value)
}

/// What it solves: the parameter `board`, or else the puzzles of the source, or else its own board.
pub fn puzzles(
    source: Option<XmlFile<'_>>,
    invocation: &Invocation,
    files: &mut Files<'_>,
) -> Result<Vec<Puzzle>, Diagnostic> {
    let has_board = parameter(invocation, "board").is_some();
    let mut puzzles =
        source.map(|source| puzzles_in(source, has_board, files)).transpose()?.unwrap_or_default();
    if puzzles.is_empty() {
        puzzles.push(Puzzle::new(board(invocation).map_err(|error| files.diagnose(&error))?));
    }
    Ok(puzzles)
}

fn board(invocation: &Invocation) -> xpath::Result<Grid> {
    let Some(board) = parameter(invocation, "board") else {
        return Ok(Grid::classic(DEFAULT_BOARD.map(|symbol| symbol - b'0')));
    };
    let cell = |item: &Item| match &*item.atomized() {
        untyped @ Item::Untyped(_) => untyped.cast(AtomicType::Integer),
        other => Ok(other.clone()),
    };
    let cells = board.iter().map(cell).collect::<xpath::Result<Vec<_>>>();
    board_of(&cells.map_err(|error| error.about("the board"))?)
}

fn is_verbose(invocation: &Invocation) -> xpath::Result<bool> {
    match parameter(invocation, "verbose").cloned().unwrap_or(false.into()).into_atomic()? {
        Some(flag @ (Item::Untyped(_) | Item::Boolean(_))) => {
            Sequence::from(flag.cast(AtomicType::Boolean)?).to_bool()
        }
        _ => xpath::fail!("XTTE0590", "it takes true or false"),
    }
}

/// Solves puzzles, says what the stylesheet would about each, and makes their page.
pub fn page(
    puzzles: Vec<Puzzle>,
    invocation: &Invocation,
    messages: &Messages,
    files: &mut Files<'_>,
) -> Result<Content, Diagnostic> {
    let is_verbose =
        is_verbose(invocation).map_err(|error| files.diagnose(&error.about("the parameter $verbose")))?;
    let settings =
        Serialization::default().with(&invocation.serialization).map_err(|error| files.diagnose(&error))?;
    let outcomes = Solver::new().solve_all(&puzzles);
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        announce(puzzle.givens(), outcome, is_verbose, messages, &mut |line| files.message(line));
    }
    if invocation.serialization.is_empty() {
        return Ok(Content::Page(puzzles, outcomes));
    }
    // The template knows only the default serialization. For all others it gives a tree.
    let mut xml = Vec::new();
    _ = write_solved(&Classic::as_xml(), puzzles.iter().zip(&outcomes), |_, _| None, &mut xml);
    let tree = files.module_from("page".as_ref(), &xml)?;
    settings
        .write(&tree.into(), &HashMap::default())
        .map(Content::Bytes)
        .map_err(|error| files.diagnose(&error))
}
