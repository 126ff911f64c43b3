//! The files and messages of a transformation. Only local files are ever opened.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::model::{Diagnostic, Observer, Problem, Severity};
use crate::read::{External, Loading, Markup, Strip};
use crate::uri;
use crate::xpath::{self, Error, Kind, Name, Node, Sequence};
use crate::xslt::{Charset, Host, Strips};

/// Bytes in a file that a stylesheet reads. A device might have no end.
const LARGEST_FILE: u64 = 1 << 30;

/// The path of a document, which its references are relative to, and its bytes.
pub type XmlFile<'a> = (&'a Path, &'a [u8]);

/// A stylesheet's modules by URI, to show an error in its line.
pub type Modules = HashMap<String, Rc<(PathBuf, Markup)>>;

/// Finds the value of `$board` in the source.
type FindBoard<'a> = Box<dyn FnOnce(&mut Files<'_>) -> Result<Option<Sequence>, Diagnostic> + 'a>;

pub struct Files<'a> {
    pub find_board: Option<FindBoard<'a>>,
    /// Why that has failed, which ends the run.
    failure: Option<Diagnostic>,
    pub strip: Strip,
    /// Every file that was opened, and so must not be overwritten.
    pub read: Vec<PathBuf>,
    pub modules: Modules,
    observer: &'a mut dyn Observer,
}

impl<'a> Files<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        Self {
            find_board: None,
            failure: None,
            strip: Strip::default(),
            read: Vec::new(),
            modules: Modules::new(),
            observer,
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.observer.report(warning);
    }

    /// A stylesheet module. It is its author's own, so it may take entities from other files.
    pub fn module_from(&mut self, path: &Path, bytes: &[u8]) -> Result<Node, Diagnostic> {
        let markup = Markup::decode(bytes).map_err(|error| error.or_in_file(path))?;
        let module = self.tree(path, &markup, Strip::None, &|_| false, true)?;
        self.modules.insert(module.tree_uri().to_string(), (path.to_owned(), markup).into());
        Ok(module)
    }

    /// A document that may come from anyone, and so can bring in no other file but a DTD.
    pub fn document_from(
        &mut self,
        path: &Path,
        bytes: &[u8],
        strips: Strips<'_>,
    ) -> Result<Node, Diagnostic> {
        let markup = Markup::decode(bytes).map_err(|error| error.or_in_file(path))?;
        self.tree(path, &markup, self.strip, strips, false)
    }

    fn tree(
        &mut self,
        path: &Path,
        markup: &Markup,
        strip: Strip,
        strips: Strips<'_>,
        is_trusted: bool,
    ) -> Result<Node, Diagnostic> {
        let mut external = |uri: &str, kind: External| {
            (is_trusted || kind == External::Declarations).then_some(())?;
            let text = self
                .open(uri, "FODC0002")
                .and_then(|(_, bytes)| Markup::decode(&bytes).map_err(Error::plain));
            if let Err(error) = &text {
                let words = format!("its declarations in another file are left out: {}", error.cause());
                self.warn(
                    Diagnostic::new(Problem::ExternalEntity, words)
                        .with_severity(Severity::Warning)
                        .or_in_file(path),
                );
            }
            text.ok().map(|markup| without_declaration(markup.text()).to_owned())
        };
        markup
            .tree(Loading {
                uri: &uri::of_file(path),
                strip,
                strips: Some(strips),
                external: Some(&mut external),
                ..Loading::default()
            })
            .map_err(|error| error.or_in_file(path))
    }

    /// A file's path as a message would show it, and its bytes.
    fn open(&mut self, uri: &str, code: &str) -> xpath::Result<(PathBuf, Vec<u8>)> {
        let Some(path) = uri::to_file(uri) else {
            return Err(Error::plain(format_args!("{uri} is no local file, and nothing is fetched")));
        };
        let path = std::env::current_dir()
            .ok()
            .and_then(|here| Some(path.strip_prefix(here).ok()?.to_owned()))
            .unwrap_or(path);
        let bytes = read_whole(&path)
            .map_err(|error| Error::new(code, format_args!("cannot read {}: {error}", path.display())))?;
        self.read.push(path.clone());
        Ok((path, bytes))
    }

    /// An error of the processor, with its file, line and column.
    pub fn diagnose(&self, error: &Error) -> Diagnostic {
        if let Some(failure) = &self.failure {
            return failure.clone();
        }
        let problem = if error.code().is_some() { Problem::Stylesheet } else { Problem::Unsupported };
        let module =
            error.place().and_then(|place| Some((place, &**self.modules.get(place.tree_uri().as_str())?)));
        let Some((place, (path, markup))) = module else {
            return Diagnostic::new(problem, error.to_string());
        };
        markup
            .diagnose(problem, offset_of(place, error.offset(), markup.text()), error.to_string())
            .or_in_file(path)
    }
}

pub fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 {
        LARGEST_FILE => {
            Err(io::Error::other(format!("it is longer than the limit of {} GiB", LARGEST_FILE >> 30)))
        }
        _ => Ok(bytes),
    }
}

fn without_declaration(text: &str) -> &str {
    text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, rest)| rest)
}

/// Where a node stands in its module's text, or a byte of its value does. In the text, a reference
/// takes the room of one character of the value.
fn offset_of(place: &Node, within: Option<usize>, text: &str) -> usize {
    let (written, Some(within)) = (text.get(place.offset()..).unwrap_or_default(), within) else {
        return place.offset();
    };
    let quote = written.find(['"', '\'']).filter(|_| place.kind() == Kind::Attribute);
    let characters = place.value().get(..within).unwrap_or_default().chars().count();
    let length = |rest: &str| {
        if rest.starts_with('&') {
            rest.find(';').map(|end| end + 1)
        } else {
            rest.chars().next().map(char::len_utf8)
        }
    };
    place.offset()
        + (0..characters).fold(quote.map_or(0, |at| at + 1), |at, _| at + length(&written[at..]).unwrap_or(0))
}

impl Host for Files<'_> {
    fn module(&mut self, uri: &str) -> xpath::Result<Node> {
        let (path, bytes) = self.open(uri, "XTSE0165")?;
        self.module_from(&path, &bytes).map_err(|error| Error::new("XTSE0165", error))
    }

    fn document(&mut self, uri: &str, strips: Strips<'_>) -> xpath::Result<Node> {
        let (path, bytes) = self.open(uri, "FODC0002")?;
        let is_module = self.modules.contains_key(uri);
        let tree = Markup::decode(&bytes)
            .and_then(|markup| self.tree(&path, &markup, self.strip, strips, is_module));
        tree.map_err(|error| match error.or_in_file(&path) {
            error if matches!(error.problem(), Problem::ExternalEntity | Problem::Limit) => {
                Error::plain(error)
            }
            error => Error::new("FODC0002", error),
        })
    }

    fn text(&mut self, uri: &str, encoding: Option<&str>) -> xpath::Result<String> {
        let (path, bytes) = self.open(uri, "FOUT1170")?;
        let name = encoding.unwrap_or("UTF-8");
        let text = Charset::named(name).and_then(|charset| charset.decode(&bytes));
        text.filter(|text| !text.contains('\0'))
            .ok_or_else(|| Error::new("FOUT1190", format_args!("{} is no text in {name}", path.display())))
    }

    fn parameter(&mut self, name: &Name) -> xpath::Result<Option<Sequence>> {
        let Some(find_board) = self.find_board.take_if(|_| name.is("", "board")) else { return Ok(None) };
        find_board(self).map_err(|failure| Error::plain(self.failure.insert(failure)))
    }

    fn message(&mut self, text: &str) {
        self.observer.message(text);
    }
}
