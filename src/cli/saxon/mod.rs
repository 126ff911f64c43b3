//! `gridpress saxon`: what `java -jar saxon-he.jar` does.

mod options;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use gridpress::internal::{
    Claim, Document, Guard, Outputs, Remark, Solving, Transformer, associated_stylesheet, on_large_stack,
};
use gridpress::{Diagnostic, Observer};

use super::reporter::{Reporter, Verbosity};
use super::stdout::Stdout;
use super::{Exit, signals, wording};
use options::{Options, path_of_uri};

pub const HELP: &str = "\
Stands in for `java -jar saxon-he.jar`: it runs an XSLT 1.0 or 2.0 stylesheet, and writes the same bytes.

Usage: gridpress saxon [OPTION]... [SOURCE [STYLESHEET]] [PARAMETER]...

  -s:FILE          the source: a file, a folder, or - for standard input
  -xsl:FILE        the stylesheet [default: Andrew Welch's Sudoku solver, built in]
  -o:FILE          the output: a file, or a folder if the source is one
  -it:NAME         start with this template, and need no source
  -im:NAME         start in this mode
  -a               use the stylesheet that the source names
  -t               print the version, who solves, and timings
  -nogo            only check the stylesheet
  --ignore-edits   take an edited copy of the Sudoku stylesheet for the original
  NAME=TEXT        a parameter, such as verbose=true
  ?NAME=XPATH      a parameter from an expression, such as ?board=(1,0,...)
  +NAME=FILE       a parameter that is a document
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
        writeln!(Stdout::default(), "{HELP}")?;
        return Ok(Exit::Success);
    }
    let reporter = RefCell::new(Reporter::new(Verbosity::FirstFew, false));
    let mut run = Run {
        options: &options,
        outputs: Outputs::new(Path::new(""), Guard::default(), false),
        reporter: &reporter,
        waiting: Vec::new(),
    };
    run.remark(format_args!("gridpress {}, in place of SaxonJ-HE 12.5", env!("CARGO_PKG_VERSION")));
    let result = on_large_stack(|| match &options.source {
        Some(folder) if folder.is_dir() && !options.only_compiles => run.folder(folder),
        source => run
            .single(source.as_deref())
            .and_then(|()| run.waiting.iter().try_for_each(|results| run.write(results))),
    });
    run.remark(format_args!("Execution time: {:.3}ms", started.elapsed().as_secs_f64() * 1000.0));
    let exit = result.map(|()| Exit::Success).or_else(|error| run.report(error).map(|()| Exit::Failure));
    reporter.into_inner().finish(None);
    exit
}

struct Run<'a> {
    options: &'a Options,
    outputs: Outputs,
    reporter: &'a RefCell<Reporter>,
    /// The results of each transformation. None is written until all files that are read are known.
    waiting: Vec<Vec<Document>>,
}

impl Run<'_> {
    /// A line for `-t`.
    fn remark(&self, line: std::fmt::Arguments<'_>) {
        if self.options.shows_timing {
            self.reporter.borrow_mut().say(line);
        }
    }

    /// Prints an error that has a place in a file, and passes on any other.
    fn report(&self, error: anyhow::Error) -> Result<()> {
        let diagnostic = error.downcast::<Diagnostic>()?;
        ensure!(diagnostic.file().is_some(), wording::message(&diagnostic));
        self.reporter.borrow_mut().print(&diagnostic);
        Ok(())
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let (is_standard_input, mut bytes) = (path.as_os_str() == "-", Vec::new());
        self.outputs.protect([if is_standard_input { Path::new("/dev/stdin") } else { path }]);
        let read = if is_standard_input {
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(path)
        };
        read.with_context(|| format!("cannot read {}", path.display()))
    }

    /// Loads a stylesheet, or without a path the original, for some work.
    fn with_stylesheet(
        &mut self,
        path: Option<&Path>,
        id: Option<&str>,
        work: impl FnOnce(&mut Self, &mut Transformer<'_>) -> Result<()>,
    ) -> Result<()> {
        let (bytes, reporter) = (path.map(|path| self.read(path)).transpose()?, self.reporter);
        let mut listener = |remark: Remark<'_>| match remark {
            Remark::Message(line) => reporter.borrow_mut().message(line),
            Remark::Diagnostic(diagnostic) => reporter.borrow_mut().report(diagnostic),
        };
        let mut transformer =
            Transformer::load(path.zip(bytes.as_deref()), id, &self.options.request, &mut listener)?;
        if let Some(option) =
            self.options.only_for_original.as_ref().filter(|_| *transformer.solving() != Solving::Original)
        {
            bail!(
                "Saxon's option {option} could change what this stylesheet does, and gridpress does not have it"
            );
        }
        match transformer.solving() {
            Solving::Original => self.remark(format_args!("Solver: native, with the built-in page")),
            Solving::Native => {
                self.remark(format_args!("Solver: native, since fn:solveSudoku is the original's"))
            }
            Solving::AsWritten(name) => {
                self.remark(format_args!("Solver: run as written, since the {name} is not the original's"))
            }
            Solving::Absent => {
                self.remark(format_args!("Solver: none, so the whole stylesheet is run as written"))
            }
        }
        work(self, &mut transformer)
    }

    fn single(&mut self, source: Option<&Path>) -> Result<()> {
        let Options { stylesheet, output, only_compiles, uses_associated, .. } = self.options;
        ensure!(
            *only_compiles || !output.as_ref().is_some_and(|output| output.is_dir()),
            "-o is a folder, but the source is none"
        );
        if *uses_associated {
            return self.associated(source.context("-a needs a source")?, |_| Ok(output.clone()));
        }
        self.with_stylesheet(stylesheet.as_deref(), None, |run, transformer| {
            let bytes = source.filter(|_| !only_compiles).map(|source| run.read(source)).transpose()?;
            run.transform(transformer, source.zip(bytes.as_deref()), output.as_deref())
        })
    }

    /// Runs the stylesheet that a source names. Its output may depend on that.
    fn associated(
        &mut self,
        source: &Path,
        output: impl FnOnce(&Transformer<'_>) -> Result<Option<PathBuf>>,
    ) -> Result<()> {
        let bytes = self.read(source)?;
        let href = associated_stylesheet((source, &bytes))?;
        let (file, id) = href.split_once('#').map_or((&*href, None), |(file, id)| (file, Some(id)));
        let stylesheet =
            if file.is_empty() { source.to_owned() } else { source.with_file_name(path_of_uri(file, true)?) };
        self.with_stylesheet(Some(&stylesheet), id, |run, transformer| {
            let output = output(transformer)?;
            run.transform(transformer, Some((source, &bytes)), output.as_deref())
        })
    }

    /// Each file of a folder, but not of its subfolders. A file that fails stops no other.
    fn folder(&mut self, folder: &Path) -> Result<()> {
        let Some(output) = self.options.output.as_deref().filter(|output| output.is_dir()) else {
            bail!("the source is a folder, so -o must name a folder that exists");
        };
        let sources = options::files_in(folder)?;
        self.outputs.protect(&sources);
        let mut claims = HashMap::<OsString, u32>::new();
        sources.iter().for_each(|source| *claims.entry(result_stem(source)).or_default() += 1);
        let output_for = |source: &Path, transformer: &Transformer<'_>| {
            let mut name = result_stem(source);
            let is_shared = claims[&name] > 1;
            name.push(match transformer.media_type().as_deref() {
                Some("text/html") => ".html",
                Some("text/plain") => ".txt",
                _ => ".xml",
            });
            ensure!(
                !is_shared,
                "{} would share the output {} with another file",
                source.display(),
                name.display()
            );
            Ok(Some(output.join(name)))
        };
        if self.options.uses_associated {
            return self.each(&sources, |run, source| {
                run.associated(source, |transformer| output_for(source, transformer))
            });
        }
        self.with_stylesheet(self.options.stylesheet.as_deref(), None, |run, transformer| {
            run.each(&sources, |run, source| {
                let (output, bytes) = (output_for(source, transformer)?, run.read(source)?);
                run.transform(transformer, Some((source, &bytes)), output.as_deref())
            })
        })
    }

    fn each(
        &mut self,
        sources: &[PathBuf],
        mut work: impl FnMut(&mut Self, &Path) -> Result<()>,
    ) -> Result<()> {
        let failed = |run: &Self, result: Result<()>| {
            let has_failed = result.is_err();
            if let Err(error) = result.or_else(|error| run.report(error)) {
                run.reporter.borrow_mut().say(format_args!("gridpress: error: {error:#}"));
            }
            usize::from(has_failed)
        };
        let mut failures = 0;
        for source in sources {
            let result = work(self, source);
            failures += failed(self, result);
        }
        failures += self.waiting.iter().map(|results| failed(self, self.write(results))).sum::<usize>();
        ensure!(failures == 0, "{failures} of {} transformations failed", sources.len());
        Ok(())
    }

    fn transform(
        &mut self,
        transformer: &mut Transformer<'_>,
        source: Option<(&Path, &[u8])>,
        output: Option<&Path>,
    ) -> Result<()> {
        if self.options.only_compiles {
            return Ok(());
        }
        self.remark(format_args!(
            "Processing {}",
            source.map_or("(no source document)".into(), |(path, _)| path.to_string_lossy())
        ));
        let documents = transformer.run(source, output);
        self.outputs.protect(transformer.take_files_read());
        self.reporter.borrow_mut().flush();
        let mut documents = documents?;
        for Document { path, .. } in &mut documents {
            *path = path.take().or_else(|| output.map(Path::to_owned));
        }
        self.waiting.push(documents);
        Ok(())
    }

    fn write(&self, documents: &[Document]) -> Result<()> {
        // A refusal comes before anything is written.
        let files = documents.iter().map(|document| {
            document
                .path
                .as_deref()
                .map(|path| {
                    signals::clean_up_on_interruption();
                    let file = self
                        .outputs
                        .begin(path)
                        .and_then(|file| file.check_rights().map(|()| file.making_folder()));
                    file.with_context(|| format!("cannot write {}", path.display()))
                })
                .transpose()
        });
        for (file, Document { path, content }) in
            files.collect::<Result<Vec<_>>>()?.into_iter().zip(documents)
        {
            let Some((mut file, path)) = file.zip(path.as_deref()) else {
                content.write(Stdout::default())?;
                continue;
            };
            let written = content.write(&mut file).map_err(|error| error.into_cause());
            written
                .and_then(|()| self.outputs.publish(file, path, &Claim::Named))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// The source's name, without the extension `.xml` in any case.
fn result_stem(source: &Path) -> OsString {
    let is_xml = source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
    if is_xml { source.file_stem() } else { source.file_name() }.unwrap_or_default().to_owned()
}
