//! The public API beyond reading and solving.

use crate::support::{PUZZLE, SOLUTION, invalid, pack};
use gridpress::{
    Cell, CheckOptions, Destination, Digit, Error, ExplainFormat, Format, Grid, GridError, Inputs, Misuse,
    Outcome, OutputKind, Press, Problem, Puzzle, RenderOptions, Report, Solver, Status,
};

fn text(cells: Vec<Option<Digit>>) -> String {
    cells.iter().map(|digit| digit.map_or(".".to_owned(), |digit| digit.to_string())).collect()
}

#[test]
fn a_grid_offers_its_houses_in_reading_order_and_its_candidates() {
    let grid: Grid = PUZZLE.parse().unwrap();
    assert_eq!(grid.rows().map(text).collect::<String>(), PUZZLE);
    assert_eq!(grid.columns().map(text).nth(2).unwrap(), "5....27.1");
    assert_eq!(
        grid.boxes().map(text).collect::<Vec<_>>()[..4],
        ["9.5.3.1..", "...1.2...", "......56.", "........2"]
    );
    assert_eq!(grid.candidates(Cell::new(1, 2)).to_string(), "2467");
    assert_eq!(grid.candidates(Cell::new(1, 1)).to_string(), "9");
    assert!(grid.candidates(Cell::new(0, 10)).is_empty());
    assert_eq!("12".parse::<Grid>(), Err(GridError::CellCount(2)));
    assert_eq!("1234.5..........".parse::<Grid>(), Err(GridError::Value(Cell::new(2, 2))));
}

#[test]
fn solutions_are_found_lazily() {
    let blank: Grid = ".".repeat(81).parse().unwrap();
    let some: std::collections::HashSet<Grid> = Solver::new().solutions(&blank).take(300).collect();
    assert!(some.len() == 300 && some.iter().all(|grid| grid.is_complete() && grid.clash().is_none()));
}

#[test]
fn a_press_reports_and_counts() {
    let (mut output, mut messages) = (Vec::new(), Vec::new());
    let press = Press::new(RenderOptions::new(Format::Line));
    let summary =
        press.transform(pack(&[PUZZLE, "123", &invalid()]).as_bytes(), &mut output, &mut messages).unwrap();
    assert_eq!(String::from_utf8(output).unwrap(), format!("{SOLUTION} unique\n{} invalid\n", invalid()));
    assert_eq!(
        messages.iter().map(|message| message.problem()).collect::<Vec<_>>(),
        [Problem::Damaged, Problem::Invalid]
    );
    assert_eq!(
        (summary.puzzles(), summary.count(Status::Invalid), summary.errors, summary.faults),
        (2, 1, 1, 1)
    );
}

#[test]
fn errors_are_typed() {
    let puzzle = Puzzle::new(".....14..2.3....".parse().unwrap());
    let outcome = Solver::new().solve(puzzle.givens());
    let render = |format: Format, output: &mut [u8]| {
        gridpress::render([(&puzzle, &outcome)], &RenderOptions::new(format), output)
    };
    assert!(
        matches!(render(Format::OpenSudoku, &mut [0; 999]), Err(Error::Input(refusal)) if refusal.problem() == Problem::Unsupported)
    );
    assert!(matches!(render(Format::Html, &mut [0; 9]), Err(Error::Output { .. })));
    assert!(matches!(render(Format::Embed, &mut []), Err(Error::Misuse(_))));
}

#[test]
fn a_misuse_is_a_value_and_speaks_of_the_library() {
    let mut press = Press::new(RenderOptions::new(Format::Line));
    press.rate = true;
    let inputs = Inputs::new().reader("a", PUZZLE.as_bytes());
    let error =
        press.transform_all(inputs, Destination::Writer(&mut Vec::new()), &mut Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), "the option \"rate\" does not apply to Format::Line");
    let expected = Misuse::Inapplicable { setting: "rate", output: OutputKind::Other(Format::Line) };
    assert!(matches!(error, Error::Misuse(misuse) if misuse == expected));
}

#[test]
fn a_program_can_select_check_rate_and_explain() {
    let (input, mut press) = (pack(&[&invalid(), PUZZLE, PUZZLE]), Press::default());
    let inputs = || Inputs::new().reader("pack.xml", input.as_bytes());
    press.selection.add("2-");
    let (mut options, mut report, mut problems) = (CheckOptions::default(), Vec::new(), Vec::new());
    options.duplicates = true;
    let to = Destination::Writer(&mut report);
    let summary = press.check_with_report(inputs(), &options, Report::Json, to, &mut problems).unwrap();
    assert_eq!((summary.puzzles(), summary.faults, problems[0].problem()), (2, 1, Problem::Duplicate));
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&report).unwrap()["results"][1]["number"], 3);

    let givens: Grid = PUZZLE.parse().unwrap();
    let outcome = Solver::new().solve(&givens);
    let (explanation, mut text) = (gridpress::explain(&givens, &outcome), Vec::new());
    assert_eq!(gridpress::rate(&givens, &outcome), Some(explanation.rating));
    assert_eq!(gridpress::rate(&givens, &Outcome::Undecided), None);
    press.explain(inputs(), ExplainFormat::Text, Destination::Writer(&mut text), &mut problems).unwrap();
    assert!(String::from_utf8(text).unwrap().contains(&explanation.steps[0].sentence));
}
