//! Reads one input: a single document, or those of a container in turn.

use std::io::{Cursor, Read};

use super::document::Document;
use super::mapping::Mapping;
use super::options::ReadOptions;
use super::search::Search;
use super::source::packed::{Archive, Input};
use super::source::window::Window;
use super::syntax::dialect::Dialect;
use super::syntax::package::{Content, contents_of};
use crate::model::{Diagnostic, Member};

/// A zip container, with the members that are left and the bytes of the one that is being read.
struct Package {
    archive: Archive,
    contents: std::vec::IntoIter<Content>,
    bytes: Cursor<Vec<u8>>,
}

#[derive(Default)]
pub struct Engine {
    pub options: ReadOptions,
    pub document: Document,
    package: Option<Package>,
    pub search: Search,
    /// The length of the members that have been read.
    pub earlier_bytes: u64,
    /// Whether the input is a container, in which offsets are not those of the input.
    pub is_packed: bool,
}

impl Engine {
    pub fn new(mut options: ReadOptions) -> Self {
        // Its paths start from the elements of each puzzle.
        options.locates |= options.mapping.as_ref().is_some_and(Mapping::has_only_labels);
        let dialect = Dialect::plain(&options);
        // A mapping has the whole document in memory anyway.
        let search = Search::new(options.whole || options.mapping.is_some());
        Self { document: Document::new(dialect, options.encoding), options, search, ..Self::default() }
    }

    /// Reads one more chunk.
    #[inline(never)]
    pub fn step(&mut self, input: &mut Input<impl Read>) {
        let result = match self.advance(input) {
            Ok(true) => self.search.end(&self.options),
            other => other.map(drop),
        };
        if let Err(error) = result {
            self.search.queue.fail(error);
        }
    }

    /// Returns whether the input has ended.
    fn advance(&mut self, input: &mut Input<impl Read>) -> Result<bool, Diagnostic> {
        let diagnose = |fault: Box<_>| Window::default().diagnose(*fault);
        let archive = input.open().map_err(diagnose)?;
        self.is_packed = input.is_packed();
        let is_at_end = match (archive, &mut self.package) {
            (Some(mut archive), _) => {
                let contents = contents_of(&mut archive).map_err(diagnose)?.into_iter();
                self.package = Some(Package { archive, contents, bytes: Cursor::default() });
                true
            }
            (None, Some(package)) => {
                self.document.step(&mut package.bytes, &self.options, &mut self.search)?
            }
            (None, None) => self.document.step(input, &self.options, &mut self.search)?,
        };
        let Some(package) = self.package.as_mut().filter(|_| is_at_end) else { return Ok(is_at_end) };
        let Some(Content { name, mut dialect, has_sheets }) = package.contents.next() else {
            return Ok(true);
        };
        package.bytes = Cursor::new(package.archive.unpack(&name).map_err(diagnose)?);
        if let Dialect::Excel(excel) = &mut dialect {
            excel.find_merges(&name, package.bytes.get_ref()).map_err(diagnose)?;
        }
        (self.search.member, self.search.has_sheets) = (Some(Member::File(name.into())), has_sheets);
        self.earlier_bytes += std::mem::replace(&mut self.document, Document::new(dialect, None)).offset;
        Ok(false)
    }
}
