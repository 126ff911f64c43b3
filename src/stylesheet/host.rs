//! The files and messages of a transformation. Only local files are ever opened.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::catalog::{Answer, FOR_PUBLIC_IDS, FOR_URIS, Keys, look_up};
use super::functions::EXTENSIONS;
use super::options::{Parameter, XsltOptions};
use super::xinclude::{Resources, expanded};
use crate::model::{Diagnostic, Observer, Problem, Severity};
use crate::read::{External, ExternalFile, ExternalId, Loading, Markup, Strip};
use crate::uri;
use crate::xpath::{self, Error, Item, Kind, Name, Namespaces, Node, Sequence};
use crate::xslt::{self, Charset, Host, Strips};

/// Bytes in a file that a stylesheet reads. A device might have no end.
const LARGEST_FILE: u64 = 1 << 30;

/// The path of a document, which its references are relative to, and its bytes.
pub type XmlFile<'a> = (&'a Path, &'a [u8]);

/// A stylesheet's modules by URI, to show an error in its line.
pub type Modules = HashMap<String, Rc<(PathBuf, Markup<'static>)>>;

/// Finds the value of `$board` in the source.
type FindBoard<'a> = Box<dyn FnOnce(&mut Files<'_>) -> Result<Option<Sequence>, Diagnostic> + 'a>;

pub struct Files<'a> {
    pub find_board: Option<FindBoard<'a>>,
    /// Why that has failed, which ends the run.
    failure: Option<Diagnostic>,
    pub options: XsltOptions,
    /// The catalogs that have been read, by URI.
    catalogs: HashMap<String, Node>,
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
            options: XsltOptions::default(),
            catalogs: HashMap::new(),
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
        self.modules.insert(module.tree_uri().to_string(), (path.to_owned(), markup.into_owned()).into());
        Ok(module)
    }

    /// A document that may come from anyone. Its entities must lie in its own folder or below, or be in a catalog.
    pub fn document_from(
        &mut self,
        path: &Path,
        bytes: &[u8],
        strips: Strips<'_>,
    ) -> Result<Node, Diagnostic> {
        let markup = Markup::decode(bytes).map_err(|error| error.or_in_file(path))?;
        self.included_tree(path, &markup, strips, false)
    }

    fn included_tree(
        &mut self,
        path: &Path,
        markup: &Markup<'_>,
        strips: Strips<'_>,
        is_trusted: bool,
    ) -> Result<Node, Diagnostic> {
        let document = self.tree(path, markup, self.options.strip, strips, is_trusted)?;
        if !self.options.xinclude {
            return Ok(document);
        }
        expanded(document, &mut (&mut *self, strips))
            .map_err(|error| Diagnostic::new(Problem::NotIncluded, error.cause()).or_in_file(path))
    }

    /// What the catalogs have for a URI or a public identifier.
    fn in_catalogs(&mut self, wanted: &str, keys: Keys) -> xpath::Result<Option<String>> {
        let (mut waiting, mut asked): (Vec<String>, _) =
            (self.options.catalogs.iter().rev().map(|path| uri::of_file(path)).collect(), Vec::new());
        while let Some(catalog) = waiting.pop() {
            if !self.catalogs.contains_key(&catalog) {
                // A catalog's own DTD is at a URL, and says nothing that counts.
                let (path, bytes) = self.open_directly(&catalog, "FODC0002")?;
                let tree = Markup::decode(&bytes)
                    .and_then(|markup| markup.tree(Loading { uri: &catalog, ..Loading::default() }));
                self.catalogs
                    .insert(catalog.clone(), tree.map_err(|error| Error::plain(error.or_in_file(&path)))?);
            }
            match look_up(&self.catalogs[&catalog], wanted, keys) {
                Answer::Found(local) => return Ok(Some(local)),
                Answer::Ask(next) if !asked.contains(&catalog) => waiting.extend(next.into_iter().rev()),
                Answer::Ask(_) => {}
            }
            asked.push(catalog);
        }
        Ok(None)
    }

    /// The file that a catalog has for a DTD or an entity.
    fn listed(&mut self, id: &ExternalId) -> xpath::Result<Option<String>> {
        match self.in_catalogs(&id.uri, FOR_URIS)? {
            None if !id.public.is_empty() => {
                self.in_catalogs(&xpath::words(&id.public).collect::<Vec<_>>().join(" "), FOR_PUBLIC_IDS)
            }
            found => Ok(found),
        }
    }

    fn tree(
        &mut self,
        path: &Path,
        markup: &Markup<'_>,
        strip: Strip,
        strips: Strips<'_>,
        is_trusted: bool,
    ) -> Result<Node, Diagnostic> {
        let mut external = |id: &ExternalId, kind: External| {
            let listed = self.listed(id).transpose();
            let is_allowed = is_trusted
                || kind == External::Declarations
                || listed.is_some()
                || lies_beside(&id.uri, path);
            is_allowed.then_some(())?;
            let file = listed.unwrap_or_else(|| Ok(id.uri.clone())).and_then(|uri| {
                let (_, bytes) = self.open_directly(&uri, "FODC0002")?;
                let markup = Markup::decode(&bytes).map_err(Error::plain)?;
                Ok(ExternalFile { uri, text: without_declaration(markup.text()).to_owned() })
            });
            if let Err(error) = &file {
                let words = format!("its declarations in another file are left out: {}", error.cause());
                self.warn(
                    Diagnostic::new(Problem::ExternalEntity, words)
                        .with_severity(Severity::Warning)
                        .or_in_file(path),
                );
            }
            file.ok()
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
        let local = self.in_catalogs(uri, FOR_URIS)?;
        self.open_directly(local.as_deref().unwrap_or(uri), code)
    }

    fn open_directly(&mut self, uri: &str, code: &str) -> xpath::Result<(PathBuf, Vec<u8>)> {
        let Some(path) = uri::to_file(uri).filter(|_| !uri.contains('#')) else {
            if uri.contains('#')
                || !["http:", "https:", "ftp:", "jar:", "file:"].iter().any(|scheme| uri.starts_with(scheme))
            {
                return Err(Error::new(code, format_args!("{uri} names no file")));
            }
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

    pub fn value_of(&mut self, parameter: &Parameter, strips: Strips<'_>) -> xpath::Result<Sequence> {
        match parameter {
            Parameter::Text(text) => Ok(Item::Untyped(text.as_str().into()).into()),
            Parameter::Expression(text) => xslt::evaluate(text, &base_of(None), EXTENSIONS, self),
            Parameter::Documents(paths) => {
                paths.iter().map(|path| self.document(&uri::of_file(path), strips)).collect()
            }
        }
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

/// Whether a URI leads to a document's folder or below, also once links are followed.
fn lies_beside(uri: &str, document: &Path) -> bool {
    let folder = document.canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()));
    let file = uri::to_file(uri).and_then(|file| file.canonicalize().ok());
    // Standard input has no folder.
    document.is_file() && file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
}

/// The file for a name that may be a URL.
pub fn locate(
    name: &Path,
    options: &XsltOptions,
    observer: &mut dyn Observer,
) -> Result<PathBuf, Diagnostic> {
    let Some(url) = name.to_str().filter(|name| name.starts_with("http") && name.contains("://")) else {
        return Ok(name.to_owned());
    };
    let mut files = Files::new(observer);
    files.options.catalogs.clone_from(&options.catalogs);
    let local = files.in_catalogs(url, FOR_URIS).map_err(|error| files.diagnose(&error))?;
    let refusal =
        || Diagnostic::new(Problem::Stylesheet, format!("gridpress fetches nothing from the network: {url}"));
    local.and_then(|local| uri::to_file(&local)).ok_or_else(refusal)
}

pub fn name_of(text: &str) -> xpath::Result<Name> {
    Namespaces::default().with("xsl", xslt::NAMESPACE).resolve_braced(text, "")
}

/// What a result's references are relative to.
pub fn base_of(output: Option<&Path>) -> String {
    output.map_or_else(|| uri::resolve(".", &uri::of_file(Path::new("file"))), uri::of_file)
}

impl Resources for (&mut Files<'_>, Strips<'_>) {
    fn tree_at(&mut self, uri: &str) -> xpath::Result<Node> {
        let ((path, bytes), files) = (self.0.open(uri, "FODC0002")?, &mut *self.0);
        let tree = Markup::decode(&bytes)
            .and_then(|markup| files.tree(&path, &markup, files.options.strip, self.1, false));
        tree.map_err(|error| Error::plain(error.or_in_file(&path)))
    }

    fn text_at(&mut self, uri: &str, encoding: Option<&str>) -> xpath::Result<String> {
        self.0.text(uri, encoding)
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
        let tree =
            Markup::decode(&bytes).and_then(|markup| self.included_tree(&path, &markup, strips, is_module));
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

    fn parse(&mut self, text: &str, base_uri: &str) -> xpath::Result<Node> {
        let tree = Markup::of_text(text).tree(Loading { uri: base_uri, ..Loading::default() });
        tree.map_err(|error| Error::new("FODC0006", error.message()))
    }

    /// A folder, with Saxon's `?select=*.xml;recurse=yes`, or a file that lists its members as `<doc href="…"/>`.
    fn collection(&mut self, uri: &str) -> xpath::Result<Vec<String>> {
        let (place, query) = uri.split_once('?').unwrap_or((uri, ""));
        let Some(folder) = uri::to_file(place).filter(|path| path.is_dir()) else {
            let members = self.document(place, &|_| false)?.elements().flat_map(|list| list.elements());
            return Ok(members
                .filter_map(|member| {
                    Some(uri::resolve(&member.attribute("", "href")?.value(), &member.base_uri()))
                })
                .collect());
        };
        let (mut pattern, mut depth) = ("*".to_owned(), 1);
        for setting in query.split([';', '&']).filter(|setting| !setting.is_empty()) {
            match setting.split_once('=') {
                Some(("select", glob)) => {
                    pattern = uri::percent_decoded(glob)
                        .to_string_lossy()
                        .replace('(', "{")
                        .replace(')', "}")
                        .replace('|', ",")
                }
                Some(("recurse", flag)) => {
                    depth = if matches!(flag, "yes" | "true") { usize::MAX } else { 1 }
                }
                _ => return Err(Error::unsupported(format_args!("{setting} for a collection"))),
            }
        }
        let glob =
            globset::Glob::new(&pattern).map_err(|error| Error::new("FODC0004", error))?.compile_matcher();
        let entries = walkdir::WalkDir::new(folder)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter()
            .collect::<Result<Vec<_>, _>>();
        let files = entries.map_err(|error| Error::new("FODC0002", error))?.into_iter();
        Ok(files
            .filter(|entry| entry.path().is_file() && glob.is_match(entry.file_name()))
            .map(|entry| uri::of_file(entry.path()))
            .collect())
    }

    fn static_parameter(&mut self, name: &Name) -> xpath::Result<Option<Sequence>> {
        let stated = self
            .options
            .parameters
            .iter()
            .rfind(|(stated, _)| name_of(stated).is_ok_and(|stated| stated == *name));
        stated
            .map(|(_, parameter)| parameter.clone())
            .map(|parameter| self.value_of(&parameter, &|_| false))
            .transpose()
    }

    fn parameter(&mut self, name: &Name) -> xpath::Result<Option<Sequence>> {
        let Some(find_board) = self.find_board.take_if(|_| name.is("", "board")) else { return Ok(None) };
        find_board(self).map_err(|failure| Error::plain(self.failure.insert(failure)))
    }

    fn is_confined(&self) -> bool {
        self.options.is_confined
    }

    fn refusal(&mut self, error: &Error) {
        self.observer.report(self.diagnose(error));
    }

    fn message(&mut self, text: &str) {
        self.observer.message(text);
    }
}
