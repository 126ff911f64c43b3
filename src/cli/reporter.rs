//! Messages and progress on standard error.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Stderr, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gridpress::internal::printable;
use gridpress::{Diagnostic, Observer, Problem, Severity};

use super::wording;

/// Of each kind, this many warnings are listed in a run, and this many faulty puzzles in a file.
const FIRST_FEW: u64 = 5;
/// Each damaged puzzle needs mending, so more of those are listed.
const DAMAGE_LISTED: u64 = 100;
/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
/// Messages of a stylesheet that follow each other sooner than this are written together.
const BURST: Duration = Duration::from_micros(5);
const BAR_WIDTH: u64 = 30;

/// Prints a line in which no name can drive the terminal. If standard error is closed, nobody is left to tell.
pub fn say(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verbosity {
    Silent,
    Errors,
    FirstFew,
    /// Every error, as a check must list them.
    Full,
}

pub struct Reporter {
    out: BufWriter<Stderr>,
    verbosity: Verbosity,
    is_coloured: bool,
    warnings: BTreeMap<Problem, u64>,
    /// The errors of each kind in the current file.
    errors: (Option<PathBuf>, BTreeMap<Problem, u64>),
    omitted: BTreeMap<Problem, u64>,
    progress: Option<Progress>,
    last_message: Option<Instant>,
}

struct Progress {
    total: u64,
    done: u64,
    next_draw: Instant,
    is_drawn: bool,
}

impl Reporter {
    /// A bar is drawn only if `may_draw`, which it may not while results go to the same terminal.
    pub fn new(verbosity: Verbosity, may_draw: bool) -> Self {
        let is_terminal =
            io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let is_wanted = matches!(verbosity, Verbosity::FirstFew | Verbosity::Full);
        Self {
            out: BufWriter::new(io::stderr()),
            verbosity,
            is_coloured: is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            warnings: BTreeMap::new(),
            errors: Default::default(),
            omitted: BTreeMap::new(),
            last_message: None,
            progress: (is_terminal && is_wanted && may_draw).then(|| Progress {
                total: 0,
                done: 0,
                next_draw: Instant::now() + PATIENCE,
                is_drawn: false,
            }),
        }
    }

    fn is_listed(&mut self, message: &Diagnostic) -> bool {
        let problem = message.problem();
        let (count, limit) = if message.severity() < Severity::Error {
            (self.warnings.entry(problem).or_default(), FIRST_FEW)
        } else if self.verbosity == Verbosity::Full {
            return true;
        } else {
            if self.errors.0.as_deref() != message.file() {
                self.errors = (message.file().map(Into::into), BTreeMap::new());
            }
            (
                self.errors.1.entry(problem).or_default(),
                if problem == Problem::Damaged { DAMAGE_LISTED } else { FIRST_FEW },
            )
        };
        *count += 1;
        *count <= limit
    }

    fn clear_bar(&mut self) {
        if self.progress.as_mut().is_some_and(|progress| std::mem::take(&mut progress.is_drawn)) {
            _ = write!(self.out, "\r{:1$}\r", "", BAR_WIDTH as usize + 8);
        }
    }

    /// Prints a message whatever the verbosity.
    pub fn print(&mut self, message: &Diagnostic) {
        self.clear_bar();
        let mut line = printable(&message.clone().reworded(wording::message(message)).to_string());
        if self.is_coloured {
            let (severity, colour) = (message.severity(), [36, 33, 31][message.severity() as usize]);
            line = line.replacen(&format!("{severity}:"), &format!("\x1b[1;{colour}m{severity}:\x1b[0m"), 1);
        }
        _ = writeln!(self.out, "{line}");
        if let Some((source, before)) = message.excerpt() {
            _ = writeln!(self.out, "  | {}\n  | {:before$}^", printable(&source.replace('\t', " ")), "");
        }
    }

    pub fn say(&mut self, line: impl std::fmt::Display) {
        self.flush();
        say(line);
    }

    pub fn flush(&mut self) {
        _ = self.out.flush();
    }

    /// Counts what was not listed, and adds a closing line if there is one.
    pub fn finish(mut self, closing: Option<String>) {
        self.clear_bar();
        for (problem, count) in &self.omitted {
            _ = writeln!(self.out, "gridpress: {count} more not listed: {}", problem.as_str());
        }
        if let Some(closing) =
            closing.filter(|_| matches!(self.verbosity, Verbosity::FirstFew | Verbosity::Full))
        {
            _ = writeln!(self.out, "gridpress: {closing}");
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.clear_bar();
    }
}

impl Observer for Reporter {
    fn report(&mut self, message: Diagnostic) {
        match self.verbosity {
            Verbosity::Silent => {}
            Verbosity::Errors if message.severity() < Severity::Error => {}
            _ => {
                if self.is_listed(&message) {
                    self.print(&message)
                } else {
                    self.omit(message.problem(), 1)
                }
            }
        }
    }

    fn omit(&mut self, problem: Problem, count: u64) {
        *self.omitted.entry(problem).or_default() += count;
    }

    fn message(&mut self, line: &str) {
        if matches!(self.verbosity, Verbosity::FirstFew | Verbosity::Full) {
            self.clear_bar();
            _ = writeln!(self.out, "{line}");
            // A trace has millions of lines, but someone may be waiting for a single one.
            if self.last_message.replace(Instant::now()).is_none_or(|last| last.elapsed() > BURST) {
                self.flush();
            }
        }
    }

    fn wait(&mut self, folder: &Path) {
        if matches!(self.verbosity, Verbosity::FirstFew | Verbosity::Full) {
            self.say(format_args!("gridpress: waiting for another run that writes to {}", folder.display()));
        }
    }

    fn expect(&mut self, bytes: u64) {
        self.progress.iter_mut().for_each(|progress| progress.total += bytes);
    }

    fn advance(&mut self, bytes: u64) {
        if let Some(progress) = &mut self.progress {
            progress.done += bytes;
            if Instant::now() >= progress.next_draw {
                (progress.next_draw, progress.is_drawn) = (Instant::now() + REDRAW, true);
                _ = match (100 * progress.done).checked_div(progress.total).map(|percent| percent.min(100)) {
                    Some(percent) => write!(
                        self.out,
                        "\r[{:<2$}] {:>3}%",
                        "#".repeat((percent * BAR_WIDTH / 100) as usize),
                        percent,
                        BAR_WIDTH as usize
                    ),
                    None => write!(self.out, "\r{} MB read", progress.done / 1_000_000),
                };
            }
        }
        _ = self.out.flush();
    }
}
