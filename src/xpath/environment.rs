//! The boundary between an expression and the language that it is written in, such as XSLT.

use super::{Call, Result, Sequence, Stack};

/// What an expression needs from whoever runs it.
pub trait Environment {
    fn stack(&mut self) -> &mut Stack;

    fn global(&mut self, variable: usize) -> Result<Sequence>;

    /// The arguments are on the stack. A tail call may be left to whoever called the current function.
    fn call_user(&mut self, function: usize, is_tail: bool) -> Result<Sequence>;

    fn call_hosted(&mut self, function: usize, call: &Call<'_>) -> Result<Sequence>;
}
