//! Every public item of release 0.1, used as a program would. Change nothing here to make it pass.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use crate::support::{PUZZLE, SOLUTION, invalid, pack};
use gridpress::{
    Cell, CellOrder, Clash, Diagnostic, Digit, DigitSet, Error, FolderOptions, Format, Grid, GridError,
    Metadata, Observer, Outcome, Paper, Position, Press, Problem, Puzzle, ReadOptions, Reader, RenderOptions,
    Rules, Severity, Show, Solutions, Solver, Status, Summary, Syntax, Theme,
};

macro_rules! implement {
    ($($type:ty),+ => $bounds:tt) => { $(implement!(@ $type, $bounds);)+ };
    (@ $type:ty, [$($bounds:tt)+]) => { const _: () = { const fn check<T: $($bounds)+>() {} check::<$type>() }; };
}

implement!(Cell, Digit, Status, Problem => [Copy + Ord + Hash]);
implement!(Position, Severity => [Copy + Ord]);
implement!(CellOrder, Clash, DigitSet, Format, Paper, Show, Syntax, Theme => [Copy + Eq]);
implement!(Diagnostic, GridError, Metadata, Outcome, Summary => [Eq]);
implement!(DigitSet, Grid, Rules => [Eq + Hash]);
implement!(Cell, Clash, Digit, DigitSet, Grid, Rules, Severity, Status => [Display]);
implement!(DigitSet, FolderOptions, Format, Metadata, Press, ReadOptions, RenderOptions, Solver, Summary => [Default]);
implement!(Diagnostic, Error, GridError => [std::error::Error + Send + Sync + 'static]);
implement!(Error => [From<Diagnostic>]);
implement!(Grid, Puzzle => [AsRef<Grid>]);
implement!(Solutions => [Iterator<Item = Grid> + Debug + Send]);
implement!(Reader<&[u8]> => [Iterator<Item = Result<Puzzle, Diagnostic>> + Debug + Send]);
implement!(
    Cell, CellOrder, Clash, Diagnostic, Digit, DigitSet, FolderOptions, Format, Grid, GridError, Metadata, Outcome,
    Paper, Position, Press, Problem, Puzzle, ReadOptions, RenderOptions, Rules, Severity, Show, Solver, Status,
    Summary, Syntax, Theme => [Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]
);

const SOLVER: Solver = Solver::new().budget(Solver::DEFAULT_BUDGET).portable(true);
const CORNER: Cell = Cell::new(1, 1);
const CLASSIC: (usize, bool, bool, bool) = {
    static RULES: Rules = Rules::CLASSIC;
    (RULES.size(), RULES.has_diagonals(), RULES.has_hyper(), RULES.is_jigsaw())
};

/// It compiles only while each of these can be called in a constant.
const fn constants(
    puzzle: &Puzzle,
    outcome: &Outcome,
    summary: &Summary,
    digit: Digit,
    set: DigitSet,
) -> bool {
    let grid: &Grid = puzzle.givens();
    puzzle.position().is_some()
        && grid.size() == grid.rules().size()
        && outcome.solution().is_some()
        && outcome.status().as_str().len() > Problem::Limit.as_str().len()
        && summary.is_ok()
        && summary.count(Status::Unique) == digit.get() as u64
        && (set.contains(digit) && set.len() == 1 && !set.is_empty())
}

#[test]
fn grids_and_rules() {
    assert_eq!(CLASSIC, (9, false, false, false));
    let rules: Rules = Rules::for_size(9).and_then(|rules| rules.and_diagonals().and_hyper()).unwrap();
    assert!(rules.has_diagonals() && rules.has_hyper());
    assert_eq!(Rules::with_boxes(3, 2).unwrap().box_shape(), Some((3usize, 2usize)));
    assert!(Rules::jigsaw(b"aaabacbbccdbcddd").unwrap().is_jigsaw());

    let grid: Grid = PUZZLE.parse().unwrap();
    let values: &[u8] = grid.values();
    assert_eq!(Grid::new(Rules::CLASSIC, values), Ok::<_, GridError>(grid.clone()));
    assert_eq!(
        (grid.get(CORNER), grid.is_complete(), grid.to_string()),
        (Digit::new(9), false, PUZZLE.to_owned())
    );
    let houses: Vec<Vec<Option<Digit>>> = grid.rows().chain(grid.columns()).chain(grid.boxes()).collect();
    assert_eq!(houses.len(), 27);
    let candidates: DigitSet = grid.candidates(Cell { row: 1, column: 2 });
    assert_eq!(candidates.iter().map(Digit::get).collect::<Vec<u8>>(), [2, 4, 6, 7]);

    let Clash { first, second, digit, .. } = invalid().parse::<Grid>().unwrap().clash().unwrap();
    assert_eq!((first.row, second.column, digit.get()), (1usize, 2usize, 3));
    assert_eq!("12".parse::<Grid>(), Err(GridError::CellCount(2)));
    assert_eq!("1234.5..........".parse::<Grid>(), Err(GridError::Value(Cell::new(2, 2))));
    assert_eq!(
        (Rules::for_size(3), Rules::for_size(7)),
        (Err(GridError::Size(3)), Err(GridError::NoBoxes(7)))
    );
    assert_eq!(Rules::for_size(6).and_then(Rules::and_hyper), Err(GridError::NoHyper(6)));
    assert_eq!(Rules::jigsaw(b"aaaaabbbccccdddd"), Err(GridError::Regions(4)));
}

#[test]
fn reading() {
    let mut options = ReadOptions::default();
    options.syntax = [Syntax::Html, Syntax::Text, Syntax::Xml].last().copied();
    options.element = Some(String::from("sudoku"));
    options.order = [CellOrder::Columns, CellOrder::Boxes, CellOrder::Rows].last().copied();
    (options.base, options.layout) = (Some(1u8), Some(Rules::CLASSIC));
    (options.diagonals, options.hyper) = (false, false);
    let xml = format!("<sudoku name='A'><puzzle>{PUZZLE}</puzzle><solution>{SOLUTION}</solution></sudoku>");
    let puzzle: Puzzle =
        Reader::with_options(xml.as_bytes(), options.named("a.xml")).next().unwrap().unwrap();
    let Position { line, column } = puzzle.position().unwrap();
    let notes: &[Diagnostic] = puzzle.notes();
    assert!(line == 1u64 && column >= 1u64 && notes.is_empty());
    assert_eq!(puzzle.stored_solution().map(Grid::to_string).as_deref(), Some(SOLUTION));

    let mut labels: Metadata = puzzle.metadata().clone();
    for label in [&mut labels.collection, &mut labels.author, &mut labels.level, &mut labels.date] {
        *label = labels.name.clone();
    }
    assert_eq!(
        Puzzle::new(puzzle.givens().clone()).with_metadata(labels).metadata().date,
        Some("A".to_owned())
    );

    // Neither this reader nor the input of `render` has to be `Send`.
    let input: Box<dyn Read> = Box::new(&b"<a></b>"[..]);
    let error: Diagnostic = Reader::new(input).next().unwrap().unwrap_err();
    assert_eq!(
        (error.problem(), error.file(), error.excerpt()),
        (Problem::NotWellFormed, None::<&Path>, Some(("<a></b>", 3)))
    );
    assert_eq!(error.to_string(), format!("1:4: error: {}", error.message()));
    assert_eq!(error.position(), Some(Position { line: 1, column: 4 }));
    match error.severity() {
        Severity::Error => {}
        Severity::Note | Severity::Warning => panic!("{error}"),
    }
}

#[test]
fn the_names_of_problems_and_statuses() {
    use Problem::*;
    let problems = [
        Unreadable,
        Encoding,
        NotWellFormed,
        Limit,
        ExternalEntity,
        NoPuzzle,
        Damaged,
        Unsupported,
        Assumed,
        EntriesLeftOut,
        WrongSolution,
        Multiple,
        Unsolvable,
        Invalid,
        Undecided,
        Duplicate,
        Unwritable,
    ];
    let names = "unreadable encoding not-well-formed limit external-entity no-puzzle damaged unsupported assumed \
        entries-left-out wrong-solution multiple unsolvable invalid undecided duplicate unwritable";
    assert_eq!(
        BTreeSet::from(problems).into_iter().map(Problem::as_str).collect::<Vec<_>>().join(" "),
        names
    );
    let statuses = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::Undecided];
    assert_eq!(statuses.map(Status::as_str).join(" "), "unique multiple unsolvable invalid undecided");
}

#[test]
fn solving() {
    let grid: Grid = PUZZLE.parse().unwrap();
    let mut solutions: Solutions = SOLVER.solutions(&grid);
    assert_eq!(solutions.by_ref().collect::<HashSet<Grid>>(), HashSet::from([SOLUTION.parse().unwrap()]));
    assert!(!solutions.is_undecided());
    assert_eq!(SOLVER.solve_all(&[Puzzle::new(grid.clone())]), vec![SOLVER.solve(&grid)]);
    match SOLVER.solve(&grid) {
        Outcome::Unique(solution) | Outcome::Multiple(solution) => assert_eq!(solution.to_string(), SOLUTION),
        outcome @ (Outcome::Unsolvable | Outcome::Undecided | Outcome::Invalid(Clash { .. })) => {
            panic!("{outcome:?}")
        }
        _ => panic!("a new outcome"),
    }
}

#[test]
fn rendering() {
    let puzzle = Puzzle::new(PUZZLE.parse().unwrap());
    let outcome = SOLVER.solve(puzzle.givens());
    let render = |options: &RenderOptions| -> Result<String, Error> {
        let mut bytes = Vec::new();
        gridpress::render([(&puzzle, &outcome)], options, &mut bytes as &mut dyn std::io::Write)?;
        Ok(String::from_utf8(bytes).unwrap())
    };
    for (file, format, start) in [
        ("a.html", Format::Html, "<!DOCTYPE HTML>"),
        ("a.xml", Format::Xml, "<?xml"),
        ("a.jsonl", Format::Jsonl, "{\"number\":1,\"givens\":"),
        ("a.txt", Format::Line, SOLUTION),
        ("a.svg", Format::Svg, "<"),
        ("a.opensudoku", Format::OpenSudoku, "<?xml"),
    ] {
        assert_eq!(Format::of_path(Path::new(file)), Some(format));
        assert!(render(&RenderOptions::new(format)).unwrap().starts_with(start), "{file}");
    }

    let mut options = RenderOptions::default();
    options.theme = [Theme::Classic, Theme::Play, Theme::Modern].last().copied();
    options.show = [Show::Puzzle, Show::Solution, Show::Both].last().copied();
    options.paper = [Paper::Letter, Paper::A4].last().copied();
    (options.title, options.css, options.lang) =
        (Some("T".to_owned()), Some("b{}".to_owned()), Some("de".to_owned()));
    (options.labels, options.per_page) = (vec![("solution".to_owned(), "Lösung".to_owned())], Some(2u8));
    assert!(render(&options).unwrap().contains("Lösung"));
    options.format = Format::Embed;
    assert!(matches!(render(&options), Err(Error::Options(message)) if message.contains("does not apply")));

    let mut options = RenderOptions::default();
    (options.shell, options.fragment) = (Some(Vec::from("[<?gridpress?>]")), false);
    assert!(render(&options).unwrap().starts_with("[<table"));
}

#[derive(Default)]
struct Counter([u64; 4]);

impl Observer for Counter {
    fn report(&mut self, _: Diagnostic) {
        self.0[0] += 1;
    }

    fn omit(&mut self, _: Problem, count: u64) {
        self.0[1] += count;
    }

    fn expect(&mut self, bytes: u64) {
        self.0[2] += bytes;
    }

    fn advance(&mut self, bytes: u64) {
        self.0[3] += bytes;
    }
}

#[test]
fn pressing() {
    let mut press = Press::new(RenderOptions::new(Format::Jsonl));
    (press.read, press.solver, press.threads, press.rate) =
        (ReadOptions::default(), SOLVER, NonZeroUsize::new(2), true);
    let (input, mut output) = (pack(&[PUZZLE]), Vec::new());
    let summary: Summary = press.transform(input.as_bytes(), &mut output, &mut |_: Diagnostic| {}).unwrap();
    let (puzzle, nine) = (crate::support::only(&input), PUZZLE.parse::<Grid>().unwrap().candidates(CORNER));
    assert!(!constants(&puzzle, &SOLVER.solve(puzzle.givens()), &summary, Digit::new(2).unwrap(), nine));
    assert!(summary.puzzles() == 1u64 && String::from_utf8(output).unwrap().contains("\"rating\""));

    let folder = tempfile::tempdir().unwrap();
    let (source, site) = (folder.path().join("a.xml"), folder.path().join("site"));
    std::fs::write(&source, &input).unwrap();
    let (mut options, mut counter) = (FolderOptions::default(), Counter::default());
    (options.include, options.exclude) = (vec!["*.xml".to_owned()], vec!["drafts".to_owned()]);
    (options.split, options.index, options.prune) = (true, true, true);
    let Summary { errors, faults, written, unchanged, skipped, pruned, .. } =
        press.transform_folder(folder.path(), &site, &options, &mut counter).unwrap();
    assert_eq!([errors, faults, written, unchanged, skipped, pruned], [0u64, 0, 2, 0, 0, 0]);
    assert_eq!(counter.0, [0, 0, input.len() as u64, input.len() as u64]);

    let messages = &mut Vec::<Diagnostic>::new();
    match press.transform_folder(&source, &source, &options, messages) {
        Err(Error::Output { path, source: cause }) => {
            let (path, _): (Option<PathBuf>, std::io::Error) = (path, cause);
            assert_eq!(path, Some(source));
        }
        Err(Error::Input(diagnostic)) => panic!("{diagnostic}"),
        other => panic!("{other:?}"),
    }
    press.render.format = Format::Line;
    assert!(matches!(press.transform(input.as_bytes(), Vec::new(), messages), Err(Error::Options(_))));
    options.include = vec!["[".to_owned()];
    assert!(matches!(
        press.transform_folder(folder.path(), &site, &options, messages),
        Err(Error::Options(_))
    ));
}
