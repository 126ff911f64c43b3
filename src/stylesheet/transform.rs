//! What Saxon does with a stylesheet, a source and some parameters, and where gridpress differs on purpose.

use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};

use super::digest::{ORIGINAL, SOLVER};
use super::disk::{base_of, read_whole};
use super::errors::Modules;
use super::functions::{EXTENSIONS, integers_of};
use super::host::{Files, XmlFile};
use super::native::{self, Solving};
use super::options::{Parameter, XsltOptions, name_of};
use super::original;
use super::result::{Content, ResultDocument};
use super::source::puzzles_in;
use super::trace::Messages;
use crate::model::{Diagnostic, Hint, Observer, Problem, Puzzle};
use crate::uri;
use crate::xpath::limits::on_large_stack;
use crate::xpath::{self, AtomicType, Error, Item, ItemType, Moment, Name, Sequence, is_space, trim};
use crate::xslt::{self, Invocation, Output};

/// An XSLT stylesheet that is compiled once, and can be run any number of times on the same thread.
///
/// ```
/// use gridpress::{Stylesheet, XsltOptions};
///
/// let text = br#"<n xsl:version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:value-of select="count(//a)"/></n>"#;
/// let (options, mut messages) = (XsltOptions::default(), Vec::new());
/// let stylesheet = Stylesheet::compile(("count.xsl".as_ref(), text), &options, &mut messages)?;
/// for (source, expected) in [("<a/>", "<n>1</n>"), ("<a><a/></a>", "<n>2</n>")] {
///     let mut bytes = Vec::new();
///     stylesheet.transform(Some(("in.xml".as_ref(), source.as_bytes())), None, &options, &mut messages)?[0].write(&mut bytes)?;
///     assert!(bytes.ends_with(expected.as_bytes()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stylesheet {
    pub(super) program: Program,
    solving: Solving,
    modules: Modules,
    files_read: RefCell<Vec<PathBuf>>,
    /// Whether a `board` parameter with a fixed default gets the puzzle of the source.
    pub(super) takes_board: bool,
}

pub(super) enum Program {
    Original(Box<Messages>),
    Compiled(Box<xslt::Stylesheet>),
}

impl fmt::Debug for Stylesheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stylesheet").field("solving", &self.solving).finish_non_exhaustive()
    }
}

/// The time that the run is to see, or `None` for the clock's. A reproducible build sets `SOURCE_DATE_EPOCH`.
fn fixed_now(options: &XsltOptions) -> xpath::Result<Option<Moment>> {
    let of_epoch = || {
        let seconds = std::env::var("SOURCE_DATE_EPOCH").ok()?.trim().parse().ok()?;
        Some(jiff::Timestamp::from_second(seconds).ok()?.to_string())
    };
    let parse = |text: String| {
        let invalid = || Error::plain(format_args!("{text} is no date and time with a zone"));
        Moment::parse(&text, AtomicType::DateTimeStamp).ok_or_else(invalid)?
    };
    options.now.clone().or_else(of_epoch).map(parse).transpose()
}

/// Where a result document goes. Nothing is sent anywhere but to a file.
fn path_of(output: &Output) -> Result<Option<PathBuf>, Diagnostic> {
    let refusal = |uri: &str| {
        Diagnostic::new(Problem::Unwritable, format!("the result document {uri} is no local file"))
    };
    output.uri.as_deref().map(|uri| uri::to_file(uri).ok_or_else(|| refusal(uri))).transpose()
}

/// Whether the run starts in no mode, and with no template but `main`.
fn starts_like_original(options: &XsltOptions) -> bool {
    options.mode.is_none()
        && options.template.as_deref().is_none_or(|name| name_of(name).is_ok_and(|name| name.is("", "main")))
}

impl Stylesheet {
    /// Andrew Welch's Sudoku stylesheet, which is built in.
    pub fn original() -> Self {
        let (program, modules) = (Program::Original(Box::default()), Modules::new());
        Self {
            program,
            solving: Solving::Original,
            modules,
            files_read: RefCell::default(),
            takes_board: true,
        }
    }

    /// Reads and compiles the stylesheet in a file.
    pub fn open(
        path: impl AsRef<Path>,
        options: &XsltOptions,
        observer: &mut dyn Observer,
    ) -> Result<Self, Diagnostic> {
        let path = path.as_ref();
        let bytes = read_whole(path).map_err(|error| Diagnostic::unreadable(error).or_in_file(path))?;
        Self::compile((path, &bytes), options, observer)
    }

    /// Compiles a stylesheet from its bytes. Its imports are relative to the path.
    pub fn compile(
        file: XmlFile<'_>,
        options: &XsltOptions,
        observer: &mut dyn Observer,
    ) -> Result<Self, Diagnostic> {
        Self::load(file, None, options, starts_like_original(options), observer)
    }

    /// With an `id`, the stylesheet is embedded in the file. The original is only recognised if it `may_be_built_in`.
    pub(crate) fn load(
        (path, bytes): XmlFile<'_>,
        id: Option<&str>,
        options: &XsltOptions,
        may_be_built_in: bool,
        observer: &mut dyn Observer,
    ) -> Result<Self, Diagnostic> {
        on_large_stack(|| {
            let mut files = Files::new(observer);
            files.read.push(path.to_owned());
            files.options = options.clone();
            Moment::set_now(fixed_now(options).map_err(|error| files.diagnose(&error))?);
            let module = files.module_from(path, bytes)?;
            let (program, solving) =
                match original::messages_of(&module, ORIGINAL).filter(|_| may_be_built_in) {
                    Some(messages) => (Program::Original(messages.into()), Solving::Original),
                    None => {
                        let mut compiled = xslt::Stylesheet::compile(&module, id, EXTENSIONS, &mut files)
                            .map_err(|error| files.diagnose(&error))?;
                        let solving = native::install(&mut compiled, SOLVER);
                        (Program::Compiled(compiled.into()), solving)
                    }
                };
            Ok(Self {
                program,
                solving,
                modules: files.modules,
                files_read: files.read.into(),
                takes_board: true,
            })
        })
    }

    /// Who does the solving.
    pub const fn solving(&self) -> &Solving {
        &self.solving
    }

    pub(super) fn compiled(&self) -> Option<&xslt::Stylesheet> {
        if let Program::Compiled(compiled) = &self.program { Some(compiled) } else { None }
    }

    /// The media type that it states for its result.
    pub fn media_type(&self) -> Option<String> {
        self.compiled()?.serialization().media_type.map(String::from)
    }

    /// The files that it has read, in compiling or running, since this was last asked.
    pub fn take_files_read(&self) -> Vec<PathBuf> {
        self.files_read.take()
    }

    /// Runs it once, and writes nothing. `output` is where the principal result is to go, which the others are relative to.
    pub fn transform(
        &self,
        source: Option<XmlFile<'_>>,
        output: Option<&Path>,
        options: &XsltOptions,
        observer: &mut dyn Observer,
    ) -> Result<Vec<ResultDocument>, Diagnostic> {
        let mut files = Files::new(observer);
        (files.options, files.modules) = (options.clone(), self.modules.clone());
        Moment::set_now(fixed_now(options).map_err(|error| files.diagnose(&error))?);
        let result = on_large_stack(|| self.run(source, output, options, &mut files));
        self.files_read.borrow_mut().append(&mut files.read);
        result
    }

    fn run<'a>(
        &self,
        source: Option<XmlFile<'a>>,
        output: Option<&Path>,
        options: &XsltOptions,
        files: &mut Files<'a>,
    ) -> Result<Vec<ResultDocument>, Diagnostic> {
        let mut invocation =
            self.invocation(output, options, files).map_err(|error| files.diagnose(&error))?;
        let stylesheet = match &self.program {
            Program::Compiled(stylesheet) => stylesheet,
            Program::Original(_) if !starts_like_original(options) => {
                let words = "the original starts only with the template main, and in no mode";
                return Err(Diagnostic::new(Problem::Stylesheet, words));
            }
            Program::Original(messages) => {
                let puzzles = original::puzzles(source, &invocation, files)?;
                let content = original::page(puzzles, &invocation, messages, files)?;
                return Ok(vec![ResultDocument { path: None, content }]);
            }
        };
        if let Some(source @ (path, bytes)) = source {
            invocation.source =
                Some(files.document_from(path, bytes, &|element| stylesheet.strips(element))?);
            let board = Name::plain("board");
            if self.takes_board && stylesheet.has_fixed_default(&board) {
                let is_string = wants_string(stylesheet, &board);
                files.find_board = Some(Box::new(move |files| {
                    board_from(&puzzles_in(source, false, files)?, is_string)
                        .map_err(|error| error.or_in_file(path))
                }));
            }
        }
        let outputs = stylesheet.transform(&invocation, files).map_err(|error| files.diagnose(&error))?;
        outputs
            .into_iter()
            .map(|output| {
                Ok(ResultDocument { path: path_of(&output)?, content: Content::Bytes(output.bytes) })
            })
            .collect()
    }

    fn invocation(
        &self,
        output: Option<&Path>,
        options: &XsltOptions,
        files: &mut Files<'_>,
    ) -> xpath::Result<Invocation> {
        let XsltOptions { template, mode, parameters, serialization, checks_assertions, .. } = options;
        let mut values = Vec::new();
        // What is no name cannot be a parameter's, and Saxon passes over it.
        for (name, parameter) in
            parameters.iter().filter_map(|(name, parameter)| Some((name_of(name).ok()?, parameter)))
        {
            let value = self
                .value_of(&name, parameter, files)
                .map_err(|error| error.about(format_args!("the parameter ${name}")))?;
            values.push((name, value));
        }
        Ok(Invocation {
            source: None,
            template: template.as_deref().map(name_of).transpose()?,
            mode: mode.as_deref().map(name_of).transpose()?,
            parameters: values,
            serialization: serialization.clone(),
            output_uri: base_of(output),
            checks_assertions: *checks_assertions,
            keeps_items: false,
        })
    }

    fn value_of(&self, name: &Name, parameter: &Parameter, files: &mut Files<'_>) -> xpath::Result<Sequence> {
        let takes_integers = self.compiled().is_none_or(|compiled| {
            compiled.parameter(name).flatten().is_some_and(|wanted| {
                wanted.takes_several() && wanted.item == ItemType::Atomic(AtomicType::Integer)
            })
        });
        match parameter {
            // Saxon would not take `board=1,0,0,…`.
            Parameter::Text(text) if name.is("", "board") && takes_integers => {
                let cells = text
                    .split(|symbol| matches!(symbol, ',' | '(' | ')') || is_space(symbol))
                    .filter(|cell| !cell.is_empty());
                Ok(cells.map(|cell| Item::Untyped(cell.into())).collect())
            }
            _ => files.value_of(parameter, &|element| {
                self.compiled().is_some_and(|compiled| compiled.strips(element))
            }),
        }
    }
}

/// Whether `$board` is one string and not a list of cells, by its type or else by its default.
fn wants_string(stylesheet: &xslt::Stylesheet, board: &Name) -> bool {
    let default = stylesheet.variable(board).and_then(|parameter| parameter.attribute("", "select"));
    match stylesheet.parameter(board).flatten() {
        Some(wanted) => !wanted.takes_several(),
        None => default.is_none_or(|default| trim(&default.value()).starts_with(['\'', '"'])),
    }
}

/// The `board` for a source's puzzle. The stylesheet has room for just one, under the classic rules.
fn board_from(puzzles: &[Puzzle], is_string: bool) -> Result<Option<Sequence>, Diagnostic> {
    let refuse = |puzzle: &Puzzle, cause: String| {
        Err(Diagnostic::new(Problem::Unsupported, Hint::ApplyToResult.after(cause)).at(puzzle.position()))
    };
    match puzzles {
        [] => Ok(None),
        [only] if !only.givens().rules().is_classic() => refuse(
            only,
            format!("this puzzle is {}, and the stylesheet takes a classic board", only.givens().rules()),
        ),
        [only] if is_string => {
            Ok(Some(Item::Untyped(only.givens().to_string().replace('.', "0").into()).into()))
        }
        [only] => Ok(Some(integers_of(only.givens()))),
        [_, second, ..] => {
            refuse(second, format!("there are {} puzzles, and the stylesheet takes one board", puzzles.len()))
        }
    }
}
