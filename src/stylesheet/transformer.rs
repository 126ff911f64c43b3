//! What Saxon does with a stylesheet, a source and some parameters, and where gridpress differs on purpose.

use std::path::{Path, PathBuf};

use super::digest::ORIGINAL;
use super::functions::{EXTENSIONS, integers_of};
use super::host::{Files, Remark};
use super::native::{self, Solving};
use super::original::{Content, Copy};
use super::source::puzzles_in;
use super::tree::Strip;
use crate::model::{Diagnostic, Hint, Problem, Puzzle};
use crate::uri;
use crate::xpath::{self, AtomicType, Date, Item, ItemType, Name, Namespaces, Sequence, is_space, trim};
use crate::xslt::{self, Host, Invocation, Output, Stylesheet};

/// A file with its bytes, which may have come from standard input.
pub type Input<'a> = (&'a Path, &'a [u8]);

/// The value of a stylesheet's parameter.
pub enum Parameter {
    /// Text that becomes whatever type the stylesheet wants.
    Text(String),
    /// An XPath expression.
    Expression(String),
    /// The documents in these files.
    Documents(Vec<PathBuf>),
}

/// All that the command line says about a transformation, but for its files.
#[derive(Default)]
pub struct Request {
    /// The template to start with.
    pub template: Option<String>,
    /// The mode to start in.
    pub mode: Option<String>,
    /// By name, which may be `{uri}local`.
    pub parameters: Vec<(String, Parameter)>,
    /// Serialization parameters.
    pub serialization: Vec<(String, String)>,
    /// Which white space documents lose.
    pub strip: Strip,
    /// A date and time whose date is taken for today's.
    pub now: Option<String>,
    /// Takes an edited copy of the original for the original.
    pub ignores_edits: bool,
}

/// One result of a transformation.
pub struct Document {
    /// `None` for the principal one.
    pub path: Option<PathBuf>,
    /// What it holds.
    pub content: Content,
}

/// A stylesheet that is ready to run.
pub struct Transformer<'a> {
    request: &'a Request,
    files: Files<'a>,
    program: Program,
    solving: Solving,
}

enum Program {
    Original(Box<Copy>),
    Own(Box<Stylesheet>),
}

/// A name as a command line gives it.
pub fn name_of(text: &str) -> xpath::Result<Name> {
    Namespaces::default().with("xsl", xslt::NAMESPACE).resolve_braced(text, "")
}

/// Where a result document goes. Nothing is sent anywhere but to a file.
pub fn path_of(output: &Output) -> Result<Option<PathBuf>, Diagnostic> {
    let refusal = |uri: &str| {
        Diagnostic::new(Problem::Unwritable, format!("the result document {uri} is no local file"))
    };
    output.uri.as_deref().map(|uri| uri::to_file(uri).ok_or_else(|| refusal(uri))).transpose()
}

/// What the `href` of a result document is relative to: the output, or else the current folder.
pub fn base_of(output: Option<&Path>) -> String {
    output.map_or_else(|| uri::resolve(".", &uri::of_file(Path::new("file"))), uri::of_file)
}

impl<'a> Transformer<'a> {
    /// Without a stylesheet, it is the original. With an `id`, it is embedded in that file.
    pub fn load(
        stylesheet: Option<Input<'_>>,
        id: Option<&str>,
        request: &'a Request,
        listener: &'a mut dyn FnMut(Remark<'_>),
    ) -> Result<Self, Diagnostic> {
        let mut files = Files::new(listener);
        files.strip = request.strip;
        let starts_as_usual = request.mode.is_none()
            && request
                .template
                .as_deref()
                .is_none_or(|name| name_of(name).is_ok_and(|name| name.is("", "main")));
        let module = stylesheet.map(|(path, bytes)| files.module_from(path, bytes)).transpose()?;
        let copy = module.as_ref().map_or_else(
            || Some(Copy::default()),
            |module| Copy::read(module, &ORIGINAL, request.ignores_edits),
        );
        let (program, solving) = match (copy, module) {
            (Some(copy), _) if starts_as_usual => (Program::Original(copy.into()), Solving::Original),
            (_, Some(module)) if !request.ignores_edits => {
                let mut stylesheet = Stylesheet::compile(&module, id, EXTENSIONS, &mut files)
                    .map_err(|error| files.diagnose(&error))?;
                let solving = native::install(&mut stylesheet, &ORIGINAL);
                (Program::Own(stylesheet.into()), solving)
            }
            (None, _) => {
                let cause = "this is not Andrew Welch's Sudoku stylesheet, so it has no edits to ignore";
                return Err(Diagnostic::new(Problem::Stylesheet, cause)
                    .in_file(stylesheet.map(|(path, _)| path.into()).as_ref()));
            }
            _ => {
                return Err(Diagnostic::new(
                    Problem::Stylesheet,
                    "the original starts only with the template main, and in no mode",
                ));
            }
        };
        Ok(Self { request, files, program, solving })
    }

    /// Who does the solving.
    pub const fn solving(&self) -> &Solving {
        &self.solving
    }

    /// The media type that the stylesheet states for its result.
    pub fn media_type(&self) -> Option<String> {
        let Program::Own(stylesheet) = &self.program else { return None };
        stylesheet.serialization().media_type.map(|own| own.to_string())
    }

    /// The files that the stylesheet has read since this was last asked.
    pub fn take_files_read(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.files.read)
    }

    /// Runs it once. `output` is where the principal result will go.
    pub fn run(
        &mut self,
        source: Option<Input<'_>>,
        output: Option<&Path>,
    ) -> Result<Vec<Document>, Diagnostic> {
        let mut invocation = self.invocation(output).map_err(|error| self.files.diagnose(&error))?;
        let (files, board) = (&mut self.files, Name::plain("board"));
        let has_board = invocation.parameters.iter().any(|(name, _)| *name == board);
        let stylesheet = match &self.program {
            Program::Own(stylesheet) => stylesheet,
            Program::Original(copy) => {
                let mut puzzles = source
                    .map(|source| puzzles_in(source, has_board, files))
                    .transpose()?
                    .unwrap_or_default();
                if puzzles.is_empty() {
                    puzzles.push(Puzzle::new(
                        copy.board(&invocation.parameters, files).map_err(|error| files.diagnose(&error))?,
                    ));
                }
                let content = copy.page(puzzles, &invocation.parameters, &invocation.serialization, files)?;
                return Ok(vec![Document { path: None, content }]);
            }
        };
        if let Some(source @ (path, bytes)) = source {
            invocation.source =
                Some(files.document_from(path, bytes, &|element| stylesheet.strips(element))?);
            if !has_board && stylesheet.uses_fixed_default(&board) {
                let puzzles = puzzles_in(source, false, files)?;
                let value = board_from(&puzzles, wants_string(stylesheet, &board))
                    .map_err(|error| error.or_in_file(path))?;
                invocation.parameters.extend(value.map(|value| (board, value)));
            }
        }
        let outputs = stylesheet.transform(&invocation, files).map_err(|error| files.diagnose(&error))?;
        outputs
            .into_iter()
            .map(|output| Ok(Document { path: path_of(&output)?, content: Content::Bytes(output.bytes) }))
            .collect()
    }

    fn invocation(&mut self, output: Option<&Path>) -> xpath::Result<Invocation> {
        let Request { template, mode, parameters, serialization, now, .. } = self.request;
        let mut values = Vec::new();
        // What is no name cannot be a parameter's, and Saxon passes over it.
        for (name, parameter) in
            parameters.iter().filter_map(|(name, parameter)| Some((name_of(name).ok()?, parameter)))
        {
            let value = self
                .value_of(&name, parameter)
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
            today: now.as_deref().and_then(date_in),
        })
    }

    fn value_of(&mut self, name: &Name, parameter: &Parameter) -> xpath::Result<Sequence> {
        let own = if let Program::Own(stylesheet) = &self.program { Some(stylesheet) } else { None };
        let is_list = own.is_none_or(|own| {
            own.parameter(name).flatten().is_some_and(|wanted| {
                wanted.takes_several() && wanted.item == ItemType::Atomic(AtomicType::Integer)
            })
        });
        match parameter {
            // Saxon would not take `board=1,0,0,…`.
            Parameter::Text(text) if name.is("", "board") && is_list => {
                let cells = text
                    .split(|symbol| matches!(symbol, ',' | '(' | ')') || is_space(symbol))
                    .filter(|cell| !cell.is_empty());
                Ok(cells.map(|cell| Item::Untyped(cell.into())).collect())
            }
            Parameter::Text(text) => Ok(Item::Untyped(text.as_str().into()).into()),
            Parameter::Expression(text) => xslt::evaluate(text, &base_of(None), EXTENSIONS, &mut self.files),
            Parameter::Documents(paths) => {
                let strips = |element: &Name| own.is_some_and(|own| own.strips(element));
                paths.iter().map(|path| self.files.document(&uri::of_file(path), &strips)).collect()
            }
        }
    }
}

/// The date of `2026-12-25T10:00:00+01:00`.
fn date_in(moment: &str) -> Option<Date> {
    let (day, time) = moment.split_once('T')?;
    Date::parse(&format!(
        "{day}{}",
        time.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || ":.".contains(symbol))
    ))
}

fn wants_string(stylesheet: &Stylesheet, board: &Name) -> bool {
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
