//! What instructions and variables are compiled to.

use super::Run;
use super::sink::Sink;
use crate::xpath::{Expression, Focus, Name, Node, Result, Sequence, SequenceType, Text};

pub type Instruction = Box<dyn Fn(&mut Run<'_>, Focus<'_>, &mut Sink) -> Result<()>>;

/// Whether anything is left to do after an instruction. If not, a call in it can be a tail call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Inner,
    EndOfTemplate,
    EndOfFunction,
    EndOfIteration,
}

/// The items that an instruction makes.
pub fn items_of(instruction: &Instruction, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Sequence> {
    Sink::items_of(|out| instruction(run, focus, out))
}

pub enum Value {
    /// Neither `select` nor content, but a type.
    Missing,
    Select(Expression),
    /// Content without a type makes a document, with this base URI.
    Tree(Instruction, Text),
    /// Content that gives its items as they are.
    Items(Instruction, Option<(SequenceType, Node)>),
}

impl Value {
    #[inline]
    pub fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Sequence> {
        if let Self::Select(select) = self { select.evaluate(run, focus) } else { self.construct(run, focus) }
    }

    /// Adds it to an output. Content is evaluated in place, and so may write result documents.
    pub fn write(&self, run: &mut Run<'_>, focus: Focus<'_>, out: &mut Sink) -> Result<()> {
        if let Self::Items(body, None) = self {
            body(run, focus, out)
        } else {
            out.append(self.evaluate(run, focus)?)
        }
    }

    #[inline(never)]
    fn construct(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Sequence> {
        run.with(
            |current| &mut current.is_temporary,
            true,
            |run| match self {
                Self::Missing | Self::Select(_) => Ok(Sequence::Empty),
                Self::Tree(body, base_uri) => {
                    Sink::document_of(base_uri, false, |out| body(run, focus, out)).map(Sequence::from)
                }
                Self::Items(body, None) => items_of(body, run, focus),
                Self::Items(body, Some((wanted, place))) => wanted
                    .convert(items_of(body, run, focus)?)
                    .map_err(|error| error.recoded("XTTE0570").at(place)),
            },
        )
    }
}

/// The accumulators that apply to a document, as `use-accumulators` lists them.
#[derive(Clone, Default)]
pub enum Applicable {
    #[default]
    None,
    Listed(Vec<Name>),
    All,
}
