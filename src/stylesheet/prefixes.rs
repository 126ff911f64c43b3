//! Finds a prefix that is not declared, in a document of which no tree is built.

use crate::model::{Diagnostic, Problem, Span};
use crate::read::{Markup, Sink, SinkResult};

pub fn check_prefixes(bytes: &[u8]) -> Result<(), Diagnostic> {
    if !bytes.contains(&b':') {
        return Ok(());
    }
    let (markup, mut prefixes) = (Markup::decode(bytes)?, Prefixes::default());
    markup.parse(&mut prefixes)?;
    let Some((prefix, offset)) = prefixes.undeclared else { return Ok(()) };
    let message = format!("not well-formed: the prefix {prefix} is not declared");
    Err(markup.diagnose(Problem::NotWellFormed, offset as usize, message))
}

#[derive(Default)]
struct Prefixes {
    /// Each with the depth of the element that declares it.
    declared: Vec<(String, usize)>,
    depth: usize,
    /// Those of the latest tag, which may yet declare them itself, and its offset.
    used: (Vec<String>, u64),
    undeclared: Option<(String, u64)>,
}

impl Prefixes {
    fn note_use(&mut self, name: &str) {
        self.used.0.extend(
            name.split_once(':').map(|(prefix, _)| prefix.to_owned()).filter(|prefix| prefix != "xml"),
        );
    }

    fn end_tag(&mut self) {
        let is_declared = |prefix: &String| self.declared.iter().any(|(known, _)| known == prefix);
        if let Some(prefix) = self.used.0.drain(..).find(|prefix| !is_declared(prefix)) {
            self.undeclared.get_or_insert((prefix, self.used.1));
        }
    }
}

impl Sink for Prefixes {
    fn open(&mut self, name: &str, tag: Span) -> SinkResult<()> {
        self.end_tag();
        (self.depth, self.used.1) = (self.depth + 1, tag.start);
        self.note_use(name);
        Ok(())
    }

    fn attribute(&mut self, name: &str, _: &str, _: Span) {
        match name.strip_prefix("xmlns:") {
            Some(prefix) => self.declared.push((prefix.to_owned(), self.depth)),
            None => self.note_use(name),
        }
    }

    fn close(&mut self, _: Span) {
        self.end_tag();
        while self.declared.pop_if(|(_, depth)| *depth == self.depth).is_some() {}
        self.depth -= 1;
    }
}
