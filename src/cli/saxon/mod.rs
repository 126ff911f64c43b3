//! `gridpress saxon`: what `java -jar saxon-he.jar` does.

mod options;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;

use super::reporter::{Reporter, Verbosity, say};
use super::stdout::Stdout;
use super::{Exit, with_depfile};
use options::Options;

pub const HELP: &str = "\
Stands in for `java -jar saxon-he.jar`: it runs an XSLT stylesheet, and writes the same bytes.

Usage: gridpress saxon [OPTION]... [SOURCE [STYLESHEET]] [PARAMETER]...

  -s:FILE          the source: a file, a folder, or - for standard input
  -xsl:FILE        the stylesheet [default: Andrew Welch's Sudoku solver, built in]
  -o:FILE          the output: a file, or a folder if the source is one
  -it:NAME         start with this template, and need no source
  -im:NAME         start in this mode
  -a               use the stylesheet that the source names
  -xi              follow XInclude in documents
  -catalog:FILES   XML catalogs that give local files for URLs, with ; between them
  -threads:N       the threads for a folder [default: one for each core]
  -t               print the version, who solves, and timings
  --depfile FILE   list the files that were read, as a rule for Make or Ninja
  -nogo            only check the stylesheet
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
    let started = Instant::now();
    let Options { job, wants_help, depfile, .. } = Options::parse(arguments)?;
    if wants_help {
        writeln!(Stdout::default(), "{HELP}")?;
        return Ok(Exit::Success);
    } else if job.is_verbose {
        say(format_args!("gridpress {}, in place of SaxonJ-HE 12.5", env!("CARGO_PKG_VERSION")));
    }
    let mut reporter = Reporter::new(Verbosity::Full, false);
    let run = || Ok(job.run(io::stdin(), Stdout::default(), &mut reporter));
    let exit = with_depfile(depfile.as_deref(), job.output.as_deref(), run);
    reporter.finish(None);
    if job.is_verbose {
        say(format_args!("Execution time: {:.3}ms", started.elapsed().as_secs_f64() * 1000.0));
    }
    exit
}
