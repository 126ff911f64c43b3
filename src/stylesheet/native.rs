//! Answers a stylesheet's calls of `fn:solveSudoku` with the native solver, if that is the original's.

use super::digest::{Digest, Digests, SOLVE, content, name_of};
use super::functions::integers_of;
use super::trace::{self, Messages};
use crate::model::{CLASSIC_CELLS, Cell, Grid, Outcome};
use crate::solve::Solver;
use crate::xpath::{Axis, Error, Item, Name, Node, NodeTest, Result, uris};
use crate::xslt::{NAMESPACE, Stylesheet};

/// Who does a stylesheet's solving.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solving {
    /// It is the original, so the native solver does, and the page comes from a template.
    Original,
    /// The native solver answers `fn:solveSudoku`.
    Native,
    /// Its `fn:solveSudoku` runs as written, since this declaration differs from the original's.
    AsWritten(String),
    /// It has no `fn:solveSudoku`.
    Absent,
}

pub fn install(stylesheet: &mut Stylesheet, solver: Digests) -> Solving {
    let Some(solve) = stylesheet.functions().map(|(name, _)| name.clone()).find(|name| name.local() == SOLVE)
    else {
        return Solving::Absent;
    };
    let mut messages = Messages::default();
    for &(name, digest) in solver {
        let local = name.rsplit(' ').next().unwrap_or_default();
        let functions = stylesheet
            .functions()
            .filter(|(name, _)| name.is(solve.uri(), local))
            .map(|(_, element)| element);
        let mut candidates = functions.chain(stylesheet.variable(&Name::plain(local)));
        match candidates.find(|element| {
            name_of(element) == name
                && Digest::of(element, solve.uri()) == digest
                && has_plain_module(element)
        }) {
            Some(declaration) => messages.adopt(name, &message_texts(declaration)),
            None => return Solving::AsWritten(name.to_owned()),
        }
    }
    let verbose = Name::plain("verbose");
    stylesheet.replace_function(&solve, move |run, board| {
        let (givens, is_verbose) = (board_of(board)?, run.variable(&verbose)?.to_bool()?);
        let outcome = Solver::new().solve(&givens);
        announce(&givens, &outcome, is_verbose, &messages, &mut |line| run.message(line));
        Ok(integers_of(outcome.solution().unwrap_or(&givens)))
    });
    Solving::Native
}

/// Whether a declaration means what it would in the original. In XSLT 1.0 it would not.
fn has_plain_module(declaration: &Node) -> bool {
    declaration.parent().is_some_and(|root| {
        let version = root.attribute("", "version").map(|version| Item::Node(version).to_double());
        version >= Some(2.0) && root.attribute(uris::XML, "space").is_none()
    })
}

/// The pieces of text in a declaration's messages. Their layout differs from copy to copy.
pub fn message_texts(declaration: &Node) -> Vec<String> {
    let messages = declaration
        .axis(Axis::Descendant, &NodeTest::ANY)
        .filter(|node| node.name().is_some_and(|name| name.is(NAMESPACE, "message")));
    messages.flat_map(|message| content(&message)).filter_map(|part| part.err()).collect()
}

/// Says what the original says while it solves a board.
pub fn announce(
    givens: &Grid,
    outcome: &Outcome,
    is_verbose: bool,
    messages: &Messages,
    say: &mut dyn FnMut(&str),
) {
    if let Some(givens) =
        givens.as_classic().filter(|_| is_verbose && !matches!(outcome, Outcome::Invalid(_)))
    {
        trace::trace(givens, messages, say);
    }
    say(match outcome {
        Outcome::Undecided => "! Undecided - The search passed its budget",
        _ if outcome.solution().is_some() => &messages.done,
        _ => &messages.invalid,
    });
}

/// Where the original would draw a page with holes or nonsense, this fails.
pub fn board_of(items: &[Item]) -> Result<Grid> {
    let refusal = |cause: std::fmt::Arguments<'_>| Error::new("XPTY0004", cause);
    let mut values = [0; CLASSIC_CELLS];
    if items.len() != values.len() {
        return Err(refusal(format_args!("the board has {} values, not {CLASSIC_CELLS}", items.len())));
    }
    for (index, item) in items.iter().enumerate() {
        let Item::Integer(value @ 0..=9) = item else {
            return Err(refusal(format_args!(
                "the board has {} in {}, and values go from 0 to 9",
                item.to_text(),
                Cell::at(index, 9)
            )));
        };
        values[index] = *value as u8;
    }
    Ok(Grid::classic(values))
}
