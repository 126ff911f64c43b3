//! The command line. Its help, completions and man page all come from here.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use gridpress::{
    ExplainFormat, FolderOptions, Format, GenerateOptions, Query, ReadOptions, RenderOptions, Report, Rules,
    Solver,
};

use super::flags::Flags;
use super::rule::Rule;

/// What `-h` prints. It must fit a screen of 80 by 24.
pub const SHORT_HELP: &str = "\
Reads Sudoku puzzles from XML, HTML, JSON, text or office files, and solves them

Usage: gridpress [FILE|FOLDER]... [OPTIONS]    write pages or data
       gridpress check FILE...                 fail unless each has one solution
       gridpress explain FILE...               list the steps of a person
       gridpress inspect FILE...               show how the input is read
       gridpress generate --grade hard         make new puzzles
       gridpress build [gridpress.toml]        make a whole book or site

  -o, --output <PATH>    The file or folder to write [default: standard output]
      --to <FORMAT>      html, pdf, svg, png, xml, json, jsonl, csv, sdm, line,
                         embed, opensudoku, or source for the input's own form
      --theme <THEME>    classic, modern or play
      --show <GRIDS>     puzzle, solution or both
      --paper <SIZE>     A4, A5, Letter, Legal, or a size such as 6x9in
      --rate             Add how hard each puzzle is for a person
      --where <TEST>     Keep some puzzles, as in grade=easy or 'date<=today'
      --sort <FIELDS>    Order them, as in grade,-date
      --add <FIELDS>     With --to source: add grade, rating, solution and more
      --split            Write a file for each puzzle into the folder -o
      --xsl <FILE>       Apply your own XSLT stylesheet
      --map <KEY=XPATH>  Say where the puzzles are, if the guess is wrong
      --help             Show every option, examples and the exit statuses";

const EXAMPLES: &str = "\
Examples:
  gridpress puzzle.xml > puzzle.html            the classic page
  gridpress pack.xml --theme modern -o book.html
  gridpress pack.xml --sort rating --sections grade --paper 6x9in -o book.pdf
  gridpress pack.xml --to jsonl --rate
  gridpress pack.xml --where grade=easy --sort rating --limit 50 -o easy.json
  gridpress pack.xml --to source --add grade    your own file, with each grade
  gridpress pack.xml --xsl page.xsl             your own markup
  gridpress puzzles/ -o site/ --index --prune   a whole tree
  gridpress daily.xml -o site/ --theme play --split --index --file-name '{date}'
  gridpress check puzzles/                      fails unless every puzzle is unique
  gridpress explain puzzle.xml                  the steps that a person would take
  gridpress generate --count 200 --grade hard -o pack.xml
  gridpress inspect odd.xml                     how it is read, and the --map for that
  gridpress saxon -s:in.xml -xsl:sudoku.xsl -o:out.html

Exit status:
  0  every puzzle was solved (several solutions are a warning)
  1  a puzzle is unsolvable, invalid or undecided; the output is still written
  2  bad usage, unreadable input, a damaged puzzle, no puzzle, or a failed write";

const BUILD_STATUS: &str = "\
A project file:
  title = \"Winter Sudoku\"
  sources = [\"puzzles/\"]

  [[outputs]]
  output = \"book.pdf\"
  cover = \"cover.pdf\"
  preset = \"kdp\"
  paper = \"6x9in\"

Its keys are the long options of gridpress --help, and the details in docs/projects.md.
The exit status is the worst of any output's.";

const CHECK_STATUS: &str = "\
Exit status:
  0  every puzzle is unique and every stored solution is right
  1  some puzzle is not
  2  bad usage, unreadable input, a damaged puzzle, or no puzzle";

const EXPLAIN_STATUS: &str = "\
Exit status:
  0  logic solved every puzzle, or with --next found its next digit
  1  the techniques ran out, or met a contradiction or a wrong entry
  2  bad usage, unreadable input, a damaged puzzle, or no puzzle";

const GENERATE_STATUS: &str = "\
Examples:
  gridpress generate --count 200 --grade hard --seed 7 -o pack.xml
  gridpress generate --count 1095 --grade easy,medium,hard --dates 2027-01-01 -o year.csv
  gridpress generate --rules killer --count 12 -o killers.pdf

Exit status:
  0  all puzzles were made
  2  bad usage, a request that could not be met, or a failed write; nothing is written";

/// The last two write their input again.
const FORMATS: &[(&str, Format)] = &[
    ("html", Format::Html),
    ("xml", Format::Xml),
    ("jsonl", Format::Jsonl),
    ("line", Format::Line),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("png", Format::Png),
    ("opensudoku", Format::OpenSudoku),
    ("sdm", Format::Sdm),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("embed", Format::Embed),
    ("source", Format::Source),
];

const INSPECT_STATUS: &str = "\
Exit status:
  0  every puzzle could be read
  2  bad usage, unreadable input, a damaged puzzle, or no puzzle; the account is still written";

/// A parser for one of some named values.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|name| {
        let choice = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        choice.map(|&(_, value)| value).ok_or("unknown value")
    })
}

/// Reads Sudoku puzzles from XML, HTML, JSON, text or office files, solves them, and renders pages or data.
#[derive(Parser)]
#[command(name = "gridpress", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub main: Main,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make all the outputs that a project file lists: a book with its cover, a site, figures
    #[command(after_help = BUILD_STATUS)]
    Build(Build),
    /// Check that every puzzle has one solution, and that stored solutions are right
    #[command(after_help = CHECK_STATUS)]
    Check(Check),
    /// List the steps by which a person would solve each puzzle
    #[command(after_help = EXPLAIN_STATUS)]
    Explain(Explain),
    /// Make new puzzles, each with one solution
    #[command(after_help = GENERATE_STATUS, mut_arg("fill", |it| it.hide(true)), mut_arg("add", |it| it.hide(true)))]
    Generate(Generate),
    /// Show how the input is read: where its puzzles are, what was assumed, and what was passed over
    #[command(after_help = INSPECT_STATUS)]
    Inspect(Inspect),
    /// Stand in for `java -jar saxon-he.jar`, and run an XSLT stylesheet
    Saxon {
        /// Saxon's options and parameters
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Args)]
#[command(mut_args(need_output))]
pub struct Main {
    /// The file or folder to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The format to write [default: by the extension of -o, else html]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS))]
    pub to: Option<Format>,
    /// Apply your own XSLT stylesheet to the result of --to xml
    #[arg(long, value_name = "FILE", conflicts_with = "to")]
    pub xsl: Option<PathBuf>,
    /// List the files that were read, as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    /// Set a parameter of that stylesheet
    #[arg(long, value_name = "NAME=VALUE", requires = "xsl", value_parser = pair)]
    pub param: Vec<(String, String)>,
    /// Add a rating and a grade for how hard each puzzle is for a person
    #[arg(long)]
    pub rate: bool,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub render: Flags<RenderOptions>,
    /// Read the words of --label from a file, with one KEY=TEXT on each line
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    pub labels: Option<PathBuf>,
    #[command(flatten)]
    pub folder: Flags<FolderOptions>,
}

fn need_output(argument: clap::Arg) -> clap::Arg {
    match argument.get_id().as_str() {
        "file-name" => argument.requires("split"),
        key if <FolderOptions as gridpress::Settings>::ALL.iter().any(|setting| setting.key == key) => {
            argument.requires("output")
        }
        _ => argument,
    }
}

#[derive(Args)]
pub struct Build {
    /// The project file, or its folder
    #[arg(value_name = "FILE", default_value = Self::USUAL)]
    pub project: PathBuf,
    /// List the files that were read, as a rule for Make or Ninja
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print only errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Replace files that gridpress did not write, or that were edited since; never an input
    #[arg(long)]
    pub force: bool,
}

impl Build {
    pub const USUAL: &str = "gridpress.toml";
}

#[derive(Args)]
pub struct Check {
    /// Write a report for CI
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[("junit", Report::Junit), ("json", Report::Json)]))]
    pub report: Option<Report>,
    /// The file for the report [default: standard output]
    #[arg(short, long, value_name = "PATH", requires = "report")]
    pub output: Option<PathBuf>,
    /// Also fail for a puzzle that repeats an earlier one; with equivalent, even in disguise
    ///
    /// A disguise exchanges the digits, turns or mirrors the grid, or swaps rows, columns, bands or
    /// stacks, as far as the puzzle's rules allow.
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true, default_missing_value = "exact",
        value_parser = ["exact", "equivalent"])]
    pub duplicates: Option<String>,
    /// Also fail for a puzzle whose stated level is easy, medium, hard or diabolical, and is not its grade
    #[arg(long)]
    pub levels: bool,
    /// Also fail for a day on which a daily series has no puzzle, or two
    #[arg(long)]
    pub days: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Explain {
    /// Use singles only, and print the candidates that are left
    #[arg(long, conflicts_with = "to")]
    pub singles: bool,
    /// Give only the steps to the next digit, from a player's entries in the input; name a wrong entry first
    #[arg(long, conflicts_with = "singles")]
    pub next: bool,
    /// The player's grid for --next: its cells row by row, with 0 or . for a blank
    #[arg(long, value_name = "CELLS", requires = "next", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Replace a word or a sentence, as in step-row='Zeile {number}'
    #[arg(long, value_name = "KEY=TEXT", value_parser = pair)]
    pub label: Vec<(String, String)>,
    /// Read the words of --label from a file, with one KEY=TEXT on each line
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
    /// The language, such as de; the words for de, es, fr, it, nl and pt are built in
    #[arg(long, value_name = "TAG")]
    pub lang: Option<String>,
    /// The format to write [default: by the extension of -o, else text]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[
        ("text", ExplainFormat::Text), ("xml", ExplainFormat::Xml), ("jsonl", ExplainFormat::Jsonl), ("html", ExplainFormat::Html),
    ]))]
    pub to: Option<ExplainFormat>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub request: Flags<GenerateOptions>,
    /// Make no puzzle that this file or folder has, even in disguise
    #[arg(long, value_name = "FILE")]
    pub avoid: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The format to write [default: by the extension of -o, else a line of givens, or of JSON if there is more to say]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&FORMATS[..FORMATS.len() - 2]))]
    pub to: Option<Format>,
    /// Add a rating and a grade for how hard each puzzle is for a person
    #[arg(long)]
    pub rate: bool,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print only errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Replace linked assets that gridpress did not write, or that were edited since
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub render: Flags<RenderOptions>,
    /// Read the words of --label from a file, with one KEY=TEXT on each line
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    pub labels: Option<PathBuf>,
}

#[derive(Args)]
#[command(mut_args(hide_if_for_solving))]
pub struct Inspect {
    /// The format to write [default: by the extension of -o, else text]
    #[arg(long, value_name = "FORMAT", value_parser = ["text", "json"])]
    pub to: Option<String>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

/// A script may pass the same options to every command, though `inspect` has no use for these.
fn hide_if_for_solving(argument: clap::Arg) -> clap::Arg {
    let is_for_solving = ["jobs", "budget", "portable"].contains(&argument.get_id().as_str())
        || argument.get_help_heading() == Some("Choosing");
    argument.hide(is_for_solving)
}

/// The options of every command that reads and solves.
#[derive(Args)]
pub struct Common {
    /// Files or folders to read; - is standard input [default: -]
    #[arg(value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    /// A puzzle to read in place of a file: its cells row by row, with 0, . or a space for a blank
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    pub board: Vec<String>,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print only errors; with check, nothing at all
    #[arg(short, long)]
    pub quiet: bool,

    /// Keep only these puzzles: a number, a range (3-7, 3-), a list (1,4-6), a name or an id (id:7)
    #[arg(long, value_name = "WHICH", help_heading = "Choosing")]
    pub select: Vec<String>,
    #[command(flatten)]
    pub query: Flags<Query>,
    #[command(flatten)]
    pub read: Flags<ReadOptions>,
    /// Say where the puzzles are, in place of all guessing; or name a file of such lines
    ///
    /// From the root: puzzle. From a puzzle: cells, solution, rules, regions, cage, id, name, collection,
    /// author, level, date. From a cell: row, column, value, given. From a cage: sum, members.
    #[arg(long, value_name = "KEY=XPATH", help_heading = "Reading", conflicts_with = "element")]
    pub map: Vec<String>,

    /// The number of rows and columns, from 4 to 25
    #[arg(long, value_name = "N", help_heading = "Rules", value_parser = size)]
    pub size: Option<usize>,
    /// The shape of a box, as WIDTHxHEIGHT
    #[arg(long = "box", value_name = "WxH", help_heading = "Rules", value_parser = boxes, conflicts_with = "regions")]
    pub boxes: Option<Rules>,
    /// Jigsaw regions: one character for each cell, row by row
    #[arg(long, value_name = "MAP", help_heading = "Rules", value_parser = regions)]
    pub regions: Option<Rules>,
    /// diagonal, hyper, samurai, sohei, windmill or butterfly; classic sets aside the rules that the input states
    ///
    /// Grids that overlap in another way are stated by their top left cells, as in r1c1,r7c7.
    #[arg(long, value_delimiter = ',', help_heading = "Rules", value_parser = Rule::parse)]
    pub rules: Vec<Rule>,
    /// Dead ends after which a puzzle is undecided; classic 9x9 is always decided
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_BUDGET, help_heading = "Rules")]
    pub budget: u64,
    /// Solve without AVX2 or AVX-512, as on other CPUs
    #[arg(long, help_heading = "Rules")]
    pub portable: bool,

    /// Replace files that gridpress did not write, or that were edited since; never an input
    #[arg(long, help_heading = "Folders")]
    pub force: bool,
    /// In folders, read only the files that match
    #[arg(long, value_name = "GLOB", help_heading = "Folders")]
    pub include: Vec<String>,
    /// In folders, leave out what matches
    #[arg(long, value_name = "GLOB", help_heading = "Folders")]
    pub exclude: Vec<String>,
}

fn size(text: &str) -> anyhow::Result<usize> {
    text.split('x').next().and_then(|side| side.parse().ok()).context("expected a number, as in 9 or 9x9")
}

fn boxes(text: &str) -> anyhow::Result<Rules> {
    let (width, height) = text.split_once(['x', 'X']).context("expected WIDTHxHEIGHT, as in 3x2")?;
    Ok(Rules::with_boxes(width.parse()?, height.parse()?)?)
}

fn regions(text: &str) -> anyhow::Result<Rules> {
    Ok(Rules::jigsaw(&text.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<u8>>())?)
}

fn pair(text: &str) -> anyhow::Result<(String, String)> {
    let (key, text) = text.split_once('=').context("expected a name, then = and its value")?;
    Ok((key.to_owned(), text.to_owned()))
}
