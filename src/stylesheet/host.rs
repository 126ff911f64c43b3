//! The processor's [`Host`]: it turns the files of a transformation into trees, and passes its messages on.

use std::path::{Path, PathBuf};

use super::catalog::{Catalogs, FOR_PUBLIC_IDS, FOR_URIS, Keys};
use super::collection;
use super::disk::{base_of, lies_beside, read_uri};
use super::errors::{Modules, diagnose};
use super::functions::EXTENSIONS;
use super::options::{Parameter, XsltOptions, name_of};
use super::xinclude::{Resources, expanded};
use crate::model::{Diagnostic, Observer, Problem, Severity};
use crate::read::{External, ExternalFile, ExternalId, Loading, Markup, Strip};
use crate::uri;
use crate::xpath::{self, Error, Item, Name, Node, Sequence};
use crate::xslt::{self, Charset, Host, Strips};

/// The path of a document, which its references are relative to, and its bytes.
pub type XmlFile<'a> = (&'a Path, &'a [u8]);

/// Finds the value of `$board` in the source.
type FindBoard<'a> = Box<dyn FnOnce(&mut Files<'_>) -> Result<Option<Sequence>, Diagnostic> + 'a>;

pub struct Files<'a> {
    pub find_board: Option<FindBoard<'a>>,
    /// Why `find_board` has failed. It is reported in place of the error that ends the run.
    board_failure: Option<Diagnostic>,
    pub options: XsltOptions,
    catalogs: Catalogs,
    /// Every file that was opened, and so must not be overwritten.
    pub read: Vec<PathBuf>,
    pub modules: Modules,
    observer: &'a mut dyn Observer,
}

impl<'a> Files<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        Self {
            find_board: None,
            board_failure: None,
            options: XsltOptions::default(),
            catalogs: Catalogs::default(),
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
        self.tree_with_inclusions(path, &markup, strips, false)
    }

    fn tree_with_inclusions(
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
        expanded(document, &mut Includer { files: self, strips })
            .map_err(|error| Diagnostic::new(Problem::NotIncluded, error.cause()).or_in_file(path))
    }

    fn in_catalogs(&mut self, wanted: &str, keys: Keys) -> xpath::Result<Option<String>> {
        self.catalogs.look_up(&self.options.catalogs, wanted, keys, &mut self.read)
    }

    /// The file that a catalog has for a DTD or an entity.
    fn entity_in_catalogs(&mut self, id: &ExternalId) -> xpath::Result<Option<String>> {
        match self.in_catalogs(&id.uri, FOR_URIS)? {
            None if !id.public.is_empty() => {
                self.in_catalogs(&xpath::normalize_space(&id.public), FOR_PUBLIC_IDS)
            }
            found => Ok(found),
        }
    }

    /// A DTD or an entity that the `document` refers to. `None` if it is forbidden or cannot be read.
    fn external_file(
        &mut self,
        document: &Path,
        id: &ExternalId,
        kind: External,
        is_trusted: bool,
    ) -> Option<ExternalFile> {
        let listed = self.entity_in_catalogs(id).transpose();
        let is_allowed = is_trusted
            || kind == External::Declarations
            || listed.is_some()
            || lies_beside(&id.uri, document);
        if !is_allowed {
            return None;
        }
        let file = listed.unwrap_or_else(|| Ok(id.uri.clone())).and_then(|uri| {
            let (_, bytes) = read_uri(&uri, "FODC0002", &mut self.read)?;
            let markup = Markup::decode(&bytes).map_err(Error::plain)?;
            Ok(ExternalFile { uri, text: without_declaration(markup.text()).to_owned() })
        });
        if let Err(error) = &file {
            let words = format!("its declarations in another file are left out: {}", error.cause());
            let warning = Diagnostic::new(Problem::ExternalEntity, words).with_severity(Severity::Warning);
            self.warn(warning.or_in_file(document));
        }
        file.ok()
    }

    fn tree(
        &mut self,
        path: &Path,
        markup: &Markup<'_>,
        strip: Strip,
        strips: Strips<'_>,
        is_trusted: bool,
    ) -> Result<Node, Diagnostic> {
        let mut external = |id: &ExternalId, kind: External| self.external_file(path, id, kind, is_trusted);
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

    /// As [`read_uri`], but a catalog may put another file in the URI's place.
    fn open(&mut self, uri: &str, code: &str) -> xpath::Result<(PathBuf, Vec<u8>)> {
        let local = self.in_catalogs(uri, FOR_URIS)?;
        read_uri(local.as_deref().unwrap_or(uri), code, &mut self.read)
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
        self.board_failure.clone().unwrap_or_else(|| diagnose(error, &self.modules))
    }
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

/// Reads what `xi:include` names in the same way as the document around it.
struct Includer<'f, 'a> {
    files: &'f mut Files<'a>,
    strips: Strips<'f>,
}

impl Resources for Includer<'_, '_> {
    fn tree_at(&mut self, uri: &str) -> xpath::Result<Node> {
        let (path, bytes) = self.files.open(uri, "FODC0002")?;
        let tree = Markup::decode(&bytes)
            .and_then(|markup| self.files.tree(&path, &markup, self.files.options.strip, self.strips, false));
        tree.map_err(|error| Error::plain(error.or_in_file(&path)))
    }

    fn text_at(&mut self, uri: &str, encoding: Option<&str>) -> xpath::Result<String> {
        self.files.text(uri, encoding)
    }
}

fn without_declaration(text: &str) -> &str {
    text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, rest)| rest)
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
            .and_then(|markup| self.tree_with_inclusions(&path, &markup, strips, is_module));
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
        match uri::to_file(place).filter(|path| path.is_dir()) {
            Some(folder) => collection::in_folder(&folder, query),
            None => Ok(collection::listed_in(&self.document(place, &|_| false)?)),
        }
    }

    fn static_parameter(&mut self, name: &Name) -> xpath::Result<Option<Sequence>> {
        let is_wanted = |stated: &str| name_of(stated).is_ok_and(|stated| stated == *name);
        let stated = self.options.parameters.iter().rfind(|(stated, _)| is_wanted(stated)).cloned();
        stated.map(|(_, parameter)| self.value_of(&parameter, &|_| false)).transpose()
    }

    fn parameter(&mut self, name: &Name) -> xpath::Result<Option<Sequence>> {
        let Some(find_board) = self.find_board.take_if(|_| name.is("", "board")) else { return Ok(None) };
        find_board(self).map_err(|failure| Error::plain(self.board_failure.insert(failure)))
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
