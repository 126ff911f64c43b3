use std::path::Path;

use super::{Diagnostic, Problem, Severity};

/// Receives the messages of a run, always in the same order.
///
/// A `Vec<Diagnostic>` collects them, and a closure is called with each.
pub trait Observer: Send {
    /// A note, warning or error.
    fn report(&mut self, message: Diagnostic);

    /// One file of a folder had this many more messages of a kind, which were not kept.
    fn omit(&mut self, _problem: Problem, _count: u64) {}

    /// A line from a stylesheet's `xsl:message`. Unless this is overridden, it is reported as a note.
    fn message(&mut self, line: &str) {
        self.report(Diagnostic::new(Problem::Stylesheet, line).with_severity(Severity::Note));
    }

    /// Another run is writing to this folder, and this one waits for it.
    fn wait(&mut self, _folder: &Path) {}

    /// An [`XsltJob`](crate::XsltJob) is about to write files.
    fn expect_files(&mut self) {}

    /// This many more bytes of input will be read.
    fn expect(&mut self, _bytes: u64) {}

    /// About this many more bytes of input are done.
    fn advance(&mut self, _bytes: u64) {}
}

impl Observer for Vec<Diagnostic> {
    fn report(&mut self, message: Diagnostic) {
        self.push(message);
    }
}

impl<F: FnMut(Diagnostic) + Send> Observer for F {
    fn report(&mut self, message: Diagnostic) {
        self(message);
    }
}
