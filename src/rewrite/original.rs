//! The source that is being rewritten, read as far as it is needed.

use std::io::Read;
use std::sync::{Mutex, RwLock, RwLockReadGuard};

use crate::model::Diagnostic;
use crate::read::{Encoding, Transcript};
use crate::sync::{exclusive, lock, shared};

/// Threads must wait while the text grows, so it grows in large steps.
const STEP: u64 = 1 << 20;

pub struct Original<'a> {
    transcript: RwLock<Transcript>,
    /// `None` once it has ended.
    stream: Mutex<Option<Box<dyn Read + Send + 'a>>>,
}

impl<'a> Original<'a> {
    pub fn new(stream: impl Read + Send + 'a, encoding: Option<Encoding>) -> Self {
        Self { transcript: Transcript::new(encoding).into(), stream: Mutex::new(Some(Box::new(stream))) }
    }

    /// The text, up to an offset or its end at least.
    pub fn through(&self, offset: u64) -> Result<RwLockReadGuard<'_, Transcript>, Diagnostic> {
        let mut stream = lock(&self.stream);
        while let Some(open) = &mut *stream
            && shared(&self.transcript).span().end < offset
        {
            let mut bytes = Vec::new();
            let is_end =
                open.take(STEP).read_to_end(&mut bytes).map_err(Diagnostic::unreadable)? < STEP as usize;
            exclusive(&self.transcript).push(&bytes, is_end);
            stream.take_if(|_| is_end);
        }
        Ok(shared(&self.transcript))
    }

    /// Lets go of the text before an offset, once that is worth it.
    pub fn release_before(&self, offset: u64) {
        if offset > shared(&self.transcript).span().start + STEP {
            exclusive(&self.transcript).release_before(offset);
        }
    }
}
