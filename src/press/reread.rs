//! Starts a job again if streaming would change its result.
//!
//! A reader hands on a puzzle once some thousands more have come. If an answer or a rule for that puzzle turns up
//! later still, it gives up with [`Problem::TooFarApart`]. The job is then done again, with each input read whole.

use std::io::{self, Write};

use xxhash_rust::xxh64::Xxh64;

use super::run::Run;
use crate::error::Error;
use crate::files::OutputFile;
use crate::model::{Diagnostic, Observer, Problem, Severity};

/// So much of a first attempt is held back, so that as a rule nobody sees what it got wrong.
const BYTES_HELD: usize = 256 << 10;
const MESSAGES_HELD: usize = 10_000;

pub type Out<'a> = &'a mut (dyn Write + Send);

pub enum Sink<'a> {
    File(&'a mut OutputFile),
    Writer(Out<'a>),
}

/// Runs `job`, and once more if it must read its inputs whole. The same run must always give the same bytes.
pub fn with_reread<T>(
    run: &Run<'_>,
    sink: Sink<'_>,
    observer: &mut dyn Observer,
    mut job: impl FnMut(&Run<'_>, Out<'_>, &mut dyn Observer) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut attempt = |out: Out<'_>, observer: &mut dyn Observer| {
        let mut held = HeldMessages { observer, messages: Some(Vec::new()), progress: 0 };
        match job(run, out, &mut held) {
            Err(Error::Input(late)) if late.problem() == Problem::TooFarApart && !run.read.whole => {
                Err(held.withdraw(late))
            }
            result => Ok(held.release(result)),
        }
    };
    let out: Out<'_> = match sink {
        Sink::File(file) if !file.is_direct() => {
            return attempt(file, observer).unwrap_or_else(|_| {
                file.restart();
                job(&run.reading_whole(), file, observer)
            });
        }
        Sink::File(file) => file,
        Sink::Writer(out) => out,
    };
    let mut held = HeldBytes { out, bytes: Vec::new(), passed: 0 };
    let late = match attempt(&mut held, observer) {
        Ok(result) => return held.pass().and_then(|()| held.out.flush()).map_err(Error::writing).and(result),
        Err(late) => late,
    };
    // Bytes that were sent cannot be taken back, so the second attempt must start with the same:
    //
    //   first attempt    AAAA     sent
    //   second attempt   AAAABB   only BB is sent; any other start is an error
    //
    // To hash the sent bytes, the first attempt runs again as far as those. That is cheaper than hashing every output.
    let mut sent =
        PrefixCheck { remaining: held.passed, digest: Xxh64::new(0), expected: None, rest: &mut io::sink() };
    if held.passed > 0 {
        _ = job(run, &mut sent, &mut |_| {});
    }
    let expected = Some(sent.digest.digest());
    let mut again = PrefixCheck { remaining: held.passed, digest: Xxh64::new(0), expected, rest: held.out };
    let result = job(&run.reading_whole(), &mut again, observer);
    if again.is_right() { result } else { Err(late.into()) }
}

struct HeldMessages<'a> {
    observer: &'a mut dyn Observer,
    /// `None` once there are too many.
    messages: Option<Vec<Diagnostic>>,
    progress: u64,
}

impl HeldMessages<'_> {
    fn release<T>(&mut self, result: T) -> T {
        self.messages.take().into_iter().flatten().for_each(|message| self.observer.report(message));
        result
    }

    /// Drops the messages of a failed attempt, or says that they do not count if some are out already.
    fn withdraw(self, late: Diagnostic) -> Diagnostic {
        self.observer.expect(self.progress);
        if self.messages.is_none() {
            let note = format!(
                "{}, so the input is read again and the messages so far do not count",
                late.message()
            );
            self.observer.report(Diagnostic::new(Problem::TooFarApart, note).with_severity(Severity::Note));
        }
        late
    }
}

impl Observer for HeldMessages<'_> {
    fn report(&mut self, message: Diagnostic) {
        match &mut self.messages {
            Some(messages) if messages.len() < MESSAGES_HELD => messages.push(message),
            _ => {
                self.release(());
                self.observer.report(message);
            }
        }
    }

    fn advance(&mut self, bytes: u64) {
        self.progress += bytes;
        self.observer.advance(bytes);
    }
}

struct HeldBytes<'a> {
    out: Out<'a>,
    bytes: Vec<u8>,
    passed: u64,
}

impl HeldBytes<'_> {
    fn pass(&mut self) -> io::Result<()> {
        self.passed += self.bytes.len() as u64;
        self.out.write_all(&std::mem::take(&mut self.bytes))
    }
}

impl Write for HeldBytes<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.passed == 0 && self.bytes.len() + bytes.len() <= BYTES_HELD {
            self.bytes.extend_from_slice(bytes);
        } else {
            self.pass().and_then(|()| self.out.write_all(bytes))?;
            self.passed += bytes.len() as u64;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hashes the start of an output, and passes on the rest if that start is the expected one.
struct PrefixCheck<'a> {
    remaining: u64,
    digest: Xxh64,
    expected: Option<u64>,
    rest: Out<'a>,
}

impl PrefixCheck<'_> {
    fn is_right(&self) -> bool {
        self.remaining == 0 && Some(self.digest.digest()) == self.expected
    }
}

impl Write for PrefixCheck<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.remaining > 0 {
            let start = &bytes[..self.remaining.min(bytes.len() as u64) as usize];
            self.digest.update(start);
            self.remaining -= start.len() as u64;
            Ok(start.len())
        } else if self.is_right() {
            self.rest.write(bytes)
        } else {
            Err(io::Error::other("the output starts otherwise"))
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.rest.flush()
    }
}
