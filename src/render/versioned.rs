//! The version of a result. The head states it but the puzzles decide it, so the first of them are held back.
//!
//! A result has the lowest version that holds its rules, so that earlier releases read what they can.

use std::io::{self, Write};

use super::writer::Entries;
use super::{Parts, Writer};
use crate::error::Error;
use crate::model::{Constraint, Diagnostic, Rules};

pub const FIRST_VERSION: u32 = 1;

/// The first version that can state these rules.
#[inline]
pub fn version_for(rules: &Rules) -> u32 {
    let version_of = |constraint: &Constraint| match constraint {
        Constraint::Hyper => 1,
        Constraint::FallingDiagonal | Constraint::RisingDiagonal if rules.has_diagonals() => 1,
        Constraint::FallingDiagonal
        | Constraint::RisingDiagonal
        | Constraint::House(_)
        | Constraint::Cage(_)
        | Constraint::Odd(_)
        | Constraint::Even(_) => 2,
    };
    let of_board = if rules.board().is_overlapping() { 2 } else { 1 };
    rules.constraints().iter().map(version_of).fold(of_board, u32::max)
}

/// The version that a puzzle states for itself. One of the first version states none.
pub fn stated_version(rules: &Rules) -> Option<u32> {
    Some(version_for(rules)).filter(|&version| version > FIRST_VERSION)
}

/// A format whose head depends on the version.
pub trait Document: Send {
    /// So many puzzles decide the version. They wait in memory until it is known.
    const DECIDING: usize;

    fn head(&mut self, version: u32, out: &mut dyn Write) -> io::Result<()>;

    /// Writes some rendered puzzles. The `version` that they need may be higher than that of the head.
    fn body(&mut self, puzzles: &[u8], version: u32, out: &mut dyn Write) -> io::Result<()>;

    fn foot(&mut self, out: &mut dyn Write) -> io::Result<()>;

    fn take_warning(&mut self) -> Option<Diagnostic> {
        None
    }
}

pub fn versioned<'a>(document: impl Document + 'a) -> Box<dyn Writer + 'a> {
    Box::new(Versioned { document, held: Some(Vec::new()), count: 0 })
}

struct Versioned<D> {
    document: D,
    /// The puzzles so far, until the head is written. All are of the first version.
    held: Option<Vec<u8>>,
    count: usize,
}

impl<D: Document> Versioned<D> {
    fn start(&mut self, version: u32, out: &mut dyn Write) -> io::Result<()> {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.document.head(version, out)?;
        self.document.body(&held, FIRST_VERSION, out)
    }
}

impl<D: Document> Writer for Versioned<D> {
    fn add(&mut self, entries: Entries<'_, '_>, parts: &Parts, out: &mut dyn Write) -> Result<(), Error> {
        let (mut of_head, mut of_body) = (FIRST_VERSION, FIRST_VERSION);
        for entry in entries {
            of_body = of_body.max(version_for(entry.givens().rules()));
            self.count += 1;
            // Counting puzzles and not batches keeps the bytes the same for any number of threads.
            if self.count <= D::DECIDING {
                of_head = of_body;
            }
        }
        if let Some(held) = &mut self.held
            && of_head == FIRST_VERSION
            && self.count < D::DECIDING
        {
            held.extend_from_slice(&parts.body);
            return Ok(());
        }
        self.start(of_head, out)
            .and_then(|()| self.document.body(&parts.body, of_body, out))
            .map_err(Error::writing)
    }

    fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error> {
        if self.count == 0 {
            return Ok(false);
        }
        let mut write = || {
            self.start(FIRST_VERSION, out)?;
            self.document.foot(out)?;
            out.flush()
        };
        write().map(|()| true).map_err(Error::writing)
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.document.take_warning().into_iter().collect()
    }
}
