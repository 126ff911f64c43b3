//! The commands, and the one place where results become exit statuses.

mod args;
mod build;
mod command_word;
mod depfile;
mod flags;
mod generate;
mod inspect;
mod labels;
mod reporter;
mod rule;
mod saxon;
mod session;
mod signals;
mod stdout;
mod transform;
mod wording;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use gridpress::{CheckOptions, Error, ExplainFormat, Inputs, Summary};

use args::{Check, Cli, Command, Explain, Inspect, SHORT_HELP};
use reporter::{Reporter, Verbosity, plural, say, verbosity};
use session::{Session, format_of};
use stdout::Stdout;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    FaultyPuzzle = 1,
    Failure = 2,
}

impl From<&Summary> for Exit {
    fn from(summary: &Summary) -> Self {
        match (summary.errors, summary.faults) {
            (0, 0) => Self::Success,
            (0, _) => Self::FaultyPuzzle,
            _ => Self::Failure,
        }
    }
}

pub fn run(mut arguments: Vec<OsString>) -> ExitCode {
    // Saxon's options are not clap's kind, and a drop-in has no time to spare.
    let result = command_word::settle(&mut arguments).and_then(|()| match saxon::arguments_in(&arguments) {
        Some(arguments) => saxon::run(arguments),
        None => dispatch(parse(&arguments)?),
    });
    ExitCode::from(match result {
        Ok(exit) => exit,
        Err(error) => {
            match error.downcast_ref() {
                Some(Error::Input(diagnostic)) if diagnostic.file().is_some() => {
                    Reporter::new(Verbosity::Full, false).print(diagnostic)
                }
                _ => say(format_args!("gridpress: error: {}", wording::error(&error))),
            }
            Exit::Failure
        }
    } as u8)
}

/// Ends the process after help or bad usage.
fn parse(arguments: &[OsString]) -> Result<Cli> {
    let parsed = Cli::try_parse_from(arguments);
    // A command that comes late is taken for an input, and its options for unknown ones.
    let is_doubtful = match &parsed {
        Ok(cli) => cli.main.common.inputs.first().is_some_and(|first| !first.exists()),
        Err(error) => error.kind() == ErrorKind::UnknownArgument,
    };
    if is_doubtful {
        command_word::check_order(arguments)?;
    }
    parsed.or_else(|error| {
        if error.kind() == ErrorKind::DisplayHelp && wants_short_help(arguments) {
            _ = writeln!(io::stdout(), "{SHORT_HELP}");
            std::process::exit(Exit::Success as i32);
        }
        // The message quotes the argument, which may be any file's name.
        let has_controls = |argument: &OsString| argument.to_string_lossy().contains(char::is_control);
        if error.use_stderr() && arguments.iter().any(has_controls) {
            error.render().to_string().lines().for_each(say);
            std::process::exit(Exit::Failure as i32);
        }
        error.exit()
    })
}

/// Whether `-h` is for the main command, whose options are too many for clap's short help.
fn wants_short_help(arguments: &[OsString]) -> bool {
    let is_subcommand = |name: &OsString| Cli::command().find_subcommand(name).is_some();
    arguments.iter().all(|argument| argument != "--help") && !arguments.get(1).is_some_and(is_subcommand)
}

fn dispatch(cli: Cli) -> Result<Exit> {
    let common = match &cli.command {
        None => Some(&cli.main.common),
        Some(
            Command::Check(Check { common, .. })
            | Command::Explain(Explain { common, .. })
            | Command::Inspect(Inspect { common, .. }),
        ) => Some(common),
        Some(_) => None,
    };
    if common.is_some_and(args::Common::is_idle) {
        writeln!(io::stderr(), "{SHORT_HELP}")?;
        return Ok(Exit::Failure);
    }
    match cli.command {
        None => with_depfile(cli.main.depfile.as_deref(), cli.main.output.as_deref(), || {
            transform::run(&cli.main)
        }),
        Some(Command::Build(options)) => build::run(&options),
        Some(Command::Check(options)) => check(&options),
        Some(Command::Explain(options)) => explain(&options),
        Some(Command::Generate(options)) => Ok(Exit::from(&generate::run(&options)?)),
        Some(Command::Inspect(options)) => inspect::run(&options),
        Some(Command::Saxon { arguments }) => {
            saxon::run(&arguments.into_iter().map(OsString::from).collect::<Vec<_>>())
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridpress", &mut script);
            Ok(Stdout::default().write_all(&script).map(|()| Exit::Success)?)
        }
        Some(Command::Man) => Ok(man_page(&mut Stdout::default()).map(|()| Exit::Success)?),
    }
}

/// One page, with a section for each command.
fn man_page(out: &mut dyn Write) -> io::Result<()> {
    let command = Cli::command();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(out, ".SH \"GRIDPRESS {}\"\n{about}", subcommand.get_name().to_uppercase())?;
        if subcommand.get_name() == "saxon" {
            writeln!(out, ".PP\n.nf\n{}\n.fi", saxon::HELP)?;
            continue;
        }
        let without_shared = subcommand
            .clone()
            .mut_args(|arg| if arg.get_help_heading().is_some() { arg.hide(true) } else { arg });
        let mut section = Vec::new();
        clap_mangen::Man::new(without_shared).render_options_section(&mut section)?;
        out.write_all(String::from_utf8_lossy(&section).replacen(".SH OPTIONS\n", "", 1).as_bytes())?;
    }
    page.render_extra_section(out)
}

/// Runs a job, and lists what it has read if that is asked for.
fn with_depfile(
    depfile: Option<&Path>,
    output: Option<&Path>,
    job: impl FnOnce() -> Result<Summary>,
) -> Result<Exit> {
    let outputs = Vec::from_iter(output.map(Path::to_owned));
    let rule = depfile.map(|depfile| depfile::Rule::new(depfile, &outputs, None)).transpose()?;
    let summary = job()?;
    rule.map(|rule| rule.write(std::slice::from_ref(&summary))).transpose()?;
    Ok(Exit::from(&summary))
}

fn check(Check { report, output, duplicates, levels, days, common }: &Check) -> Result<Exit> {
    let verbosity = if common.quiet { Verbosity::Silent } else { Verbosity::Full };
    let mut session = Session::new(common, verbosity, report.is_some() && output.is_none())?;
    let (inputs, mut options) = (common.to_inputs()?, CheckOptions::default());
    options.duplicates = duplicates.is_some();
    options.equivalents = duplicates.as_deref() == Some("equivalent");
    (options.levels, options.days) = (*levels, *days);
    options.names_cells = !common.quiet || report.is_some();
    options.wording = wording::message;
    let summary = session.write(output.as_deref(), |press, to, reporter| match report {
        Some(report) => press.check_with_report(inputs, &options, *report, to, reporter),
        None => press.check(inputs, &options, reporter),
    })?;
    let mut counts = vec![
        format!("{} checked", plural(summary.puzzles(), "puzzle")),
        format!("{} failed", summary.faults),
    ];
    counts.extend((summary.skipped > 0).then(|| format!("{} skipped", plural(summary.skipped, "file"))));
    counts.extend((summary.errors > 0).then(|| plural(summary.errors, "error")));
    session.reporter.finish(Some(counts.join(", ")));
    Ok(Exit::from(&summary))
}

fn explain(options: &Explain) -> Result<Exit> {
    let Explain { singles, next, position, to, output, common, .. } = options;
    let mut session = Session::new(common, verbosity(common.quiet), output.is_none())?;
    let stated = singles.then_some(ExplainFormat::Singles).or(*to);
    let format = stated.map_or_else(|| format_of(output.as_deref(), ExplainFormat::of_path), Ok)?;
    session.press.render.labels = [labels::read(options.labels.as_deref())?, options.label.clone()].concat();
    session.press.render.lang.clone_from(&options.lang);
    let inputs = options.labels.iter().fold(common.to_inputs()?, Inputs::protect);
    let summary = session.write(output.as_deref(), |press, to, reporter| match next {
        true => press.explain_next(inputs, position.as_deref(), format, to, reporter),
        false => press.explain(inputs, format, to, reporter),
    })?;
    session.reporter.finish(None);
    Ok(Exit::from(&summary))
}
