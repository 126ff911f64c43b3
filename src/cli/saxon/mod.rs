//! `gridpress saxon`: what `java -jar saxon-he.jar` does with the Sudoku stylesheet.

mod options;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridpress::internal::{
    Guard, OutputFile, Page, Source, Stylesheet, StylesheetError, associated_stylesheet,
};
use gridpress::{Diagnostic, Observer, Problem, Puzzle};

use super::Exit;
use super::reporter::{Reporter, Verbosity, say};
use super::signals;
use options::{Options, Parameter, path_of_uri};

pub const HELP: &str = "\
Stands in for `java -jar saxon-he.jar` with Andrew Welch's Sudoku stylesheet. It is no XSLT engine.

Usage: gridpress saxon [OPTION]... [SOURCE [STYLESHEET]] [PARAMETER]...

  -s:FILE          the source: a file, a folder, or - for standard input
  -xsl:FILE        the stylesheet [default: the original, built in]
  -o:FILE          the output: a file, or a folder if the source is one
  -it:main         start without a source
  -a               use the stylesheet that the source names
  -t               print the version and timings
  -nogo            only check the stylesheet
  --ignore-edits   go on with the original's behaviour where the stylesheet was edited
  ?board=(1,0,...) 81 integers, with 0 for a blank
  verbose=true     trace the search
  !NAME=VALUE      a serialization parameter, such as !method=xml or !indent=no

Saxon's other options are accepted if they cannot change the result, and refused by name if they can.
The exit status is 0, even for a board without a solution, or 2 after an error.";

/// The arguments for Saxon, if the command line is meant for it.
pub fn arguments_in(arguments: &[OsString]) -> Option<&[OsString]> {
    let is_unmistakable = |argument: &OsString| {
        ["-xsl:", "-s:", "-it:"]
            .iter()
            .any(|option| argument.as_encoded_bytes().starts_with(option.as_bytes()))
    };
    match arguments {
        [_, command, rest @ ..] if command == "saxon" => Some(rest),
        [_, rest @ ..] if rest.iter().take_while(|&argument| argument != "--").any(is_unmistakable) => {
            Some(rest)
        }
        _ => None,
    }
}

pub fn run(arguments: &[OsString]) -> Result<Exit> {
    let (started, options) = (Instant::now(), Options::parse(arguments)?);
    if options.wants_help {
        writeln!(io::stdout(), "{HELP}")?;
        return Ok(Exit::Success);
    }
    let mut run = Run { options: &options, guard: Guard::default() };
    run.remark(format_args!("gridpress {}, in place of SaxonJ-HE 12.5", env!("CARGO_PKG_VERSION")));
    let result = match &options.source {
        Some(folder) if folder.is_dir() && !options.only_compiles => run.folder(folder),
        source => run.single(source.as_deref()),
    };
    run.remark(format_args!("Execution time: {:.3}ms", started.elapsed().as_secs_f64() * 1000.0));
    result.map(|()| Exit::Success).or_else(|error| report(error).map(|()| Exit::Failure))
}

/// Prints an error that has a place in a file, and passes on any other.
fn report(error: anyhow::Error) -> Result<()> {
    let diagnostic = match error.downcast_ref() {
        Some(StylesheetError::Malformed(diagnostic)) => Some(diagnostic),
        _ => error.downcast_ref::<Diagnostic>(),
    };
    match diagnostic {
        Some(diagnostic) => Reporter::new(Verbosity::Full, false).print(diagnostic),
        None => return Err(error),
    }
    Ok(())
}

/// A stylesheet with its parameters applied, and its page.
struct Compiled {
    stylesheet: Stylesheet,
    page: Page,
}

struct Run<'a> {
    options: &'a Options,
    guard: Guard,
}

impl Run<'_> {
    /// A line for `-t`.
    fn remark(&self, line: std::fmt::Arguments<'_>) {
        if self.options.shows_timing {
            say(line);
        }
    }

    fn compile(&mut self, path: Option<&Path>) -> Result<Compiled> {
        let mut stylesheet = Stylesheet::default();
        if let Some(path) = path {
            let mut bytes = Vec::new();
            self.open(path)?
                .read_to_end(&mut bytes)
                .with_context(|| format!("cannot read {}", path.display()))?;
            stylesheet = Stylesheet::read(&bytes, path, self.options.ignores_edits)
                .with_context(|| path.display().to_string())?;
        }
        for Parameter { name, value, is_expression } in &self.options.parameters {
            stylesheet.set_parameter(name, value, *is_expression).map_err(|error| anyhow!(error))?;
        }
        Ok(Compiled {
            page: stylesheet.page(self.options.serialization.clone()).map_err(|error| anyhow!(error))?,
            stylesheet,
        })
    }

    fn open(&mut self, path: &Path) -> Result<Box<dyn Read>> {
        if path.as_os_str() == "-" {
            self.guard.add_file(Path::new("/dev/stdin"));
            return Ok(Box::new(io::stdin()));
        }
        self.guard.add_file(path);
        Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
    }

    fn single(&mut self, source: Option<&Path>) -> Result<()> {
        let compiled = (!self.options.uses_associated)
            .then(|| self.compile(self.options.stylesheet.as_deref()))
            .transpose()?;
        if self.options.only_compiles {
            return Ok(());
        }
        ensure!(
            !self.options.output.as_ref().is_some_and(|output| output.is_dir()),
            "-o is a folder, but the source is none"
        );
        self.transform(compiled.as_ref(), source, self.options.output.as_deref())
    }

    /// Each file of a folder, but not of its subfolders. A file that fails stops no other.
    fn folder(&mut self, folder: &Path) -> Result<()> {
        let Some(output) = self.options.output.as_deref().filter(|output| output.is_dir()) else {
            bail!("the source is a folder, so -o must name a folder that exists");
        };
        let compiled = (!self.options.uses_associated)
            .then(|| self.compile(self.options.stylesheet.as_deref()))
            .transpose()?;
        let entries =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut sources: Vec<PathBuf> =
            entries.with_context(|| format!("cannot read {}", folder.display()))?;
        sources
            .retain(|source| !source.is_dir() && !result_name(source).as_encoded_bytes().starts_with(b"."));
        sources.sort();
        sources.iter().for_each(|source| self.guard.add_file(source));

        let (mut failures, mut claims) = (0, HashMap::<OsString, u32>::new());
        sources.iter().for_each(|source| *claims.entry(result_name(source)).or_default() += 1);
        for source in &sources {
            let name = result_name(source);
            let result = match claims[&name] {
                1 => self.transform(compiled.as_ref(), Some(source), Some(&output.join(name))),
                _ => Err(anyhow!(
                    "{} would share the output {} with another file",
                    source.display(),
                    name.display()
                )),
            };
            failures += u32::from(result.is_err());
            if let Err(error) = result.or_else(report) {
                say(format_args!("gridpress: error: {error:#}"));
            }
        }
        ensure!(failures == 0, "{failures} of {} transformations failed", sources.len());
        Ok(())
    }

    /// Without `compiled`, the source names its own stylesheet.
    fn transform(
        &mut self,
        compiled: Option<&Compiled>,
        source: Option<&Path>,
        output: Option<&Path>,
    ) -> Result<()> {
        self.remark(format_args!(
            "Processing {}",
            source.map_or("(no source document)".into(), Path::to_string_lossy)
        ));
        let mut input = source.map(|path| self.open(path).map(|input| (input, path))).transpose()?;
        let associated;
        let Compiled { stylesheet, page } = match (compiled, &mut input) {
            (Some(compiled), _) => compiled,
            (None, Some((input, path))) => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                let href = associated_stylesheet(&bytes, path)?
                    .ok_or_else(|| anyhow!("{} has no xml-stylesheet instruction", path.display()))?;
                associated = self.compile(Some(&path.with_file_name(path_of_uri(&href, true)?)))?;
                *input = Box::new(io::Cursor::new(bytes));
                &associated
            }
            (None, None) => bail!("-a needs a source"),
        };
        let mut puzzles =
            input.map(|(input, path)| puzzles_in(input, path, stylesheet)).transpose()?.unwrap_or_default();
        if puzzles.is_empty() {
            puzzles.push(stylesheet.board().map_err(|error| anyhow!(error))?);
        }
        let create = |path: &Path| {
            signals::clean_up_on_interruption();
            OutputFile::create(path, &self.guard).map(OutputFile::making_folder)
        };
        let cannot_write =
            || format!("cannot write {}", output.map_or("the output".into(), Path::to_string_lossy));
        let file = output.map(create).transpose().with_context(cannot_write)?;
        let outcomes = stylesheet.solve(&puzzles, &mut BufWriter::new(io::stderr()))?;
        match file {
            Some(mut file) => {
                page.write(&puzzles, &outcomes, &mut file).with_context(cannot_write)?;
                file.commit().with_context(cannot_write)
            }
            None => Ok(page.write(&puzzles, &outcomes, io::stdout())?),
        }
    }
}

/// The source's name, with `.xml` in place of that extension in any case, or else added.
fn result_name(source: &Path) -> OsString {
    let is_xml = source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
    let mut name =
        if is_xml { source.file_stem() } else { source.file_name() }.unwrap_or_default().to_owned();
    name.push(".xml");
    name
}

/// The puzzles to solve in a source, which must be well-formed even if a parameter overrides them.
fn puzzles_in(input: impl Read, path: &Path, stylesheet: &Stylesheet) -> Result<Vec<Puzzle>> {
    let Source { puzzles, mut errors, notes, is_suspicious } = Source::read(input, path);
    let is_overridden = stylesheet.has_board_parameter();
    errors.retain(|error| {
        !(is_overridden && matches!(error.problem(), Problem::Damaged | Problem::Unsupported))
    });
    let mut reporter = Reporter::new(Verbosity::FirstFew, false);
    if let Some(last) = errors.pop() {
        errors.into_iter().for_each(|error| reporter.report(error));
        return Err(last.into());
    }
    if is_overridden {
        return Ok(Vec::new());
    }
    notes.into_iter().for_each(|note| reporter.report(note));
    reporter.finish(None);
    if is_suspicious {
        say(format_args!(
            "{}: warning: no puzzle found, though it has many digits; the stylesheet's own board is shown",
            path.display()
        ));
    }
    Ok(puzzles)
}
