use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::Error;
use crate::model::{Outcome, Puzzle};
use crate::render::classic::Classic;
use crate::render::write_solved;

/// One result of a transformation.
#[derive(Debug)]
#[non_exhaustive]
pub struct ResultDocument {
    /// The absolute path that `xsl:result-document` gives it. `None` for the principal result.
    pub path: Option<PathBuf>,
    pub(crate) content: Content,
}

#[derive(Debug)]
pub enum Content {
    Bytes(Vec<u8>),
    /// The original's page, which for many puzzles is too large to hold.
    Page(Vec<Puzzle>, Vec<Outcome>),
}

impl ResultDocument {
    /// Writes its bytes.
    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        self.content.write(&mut output)
    }
}

impl Content {
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => output.write_all(bytes).and_then(|()| output.flush()),
            Self::Page(puzzles, outcomes) => {
                match write_solved(&Classic::original(), puzzles.iter().zip(outcomes), |_, _| None, output) {
                    Err(Error::Output { source, .. }) => Err(source),
                    other => other.map_err(io::Error::other),
                }
            }
        }
    }
}
