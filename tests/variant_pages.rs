//! Cages, parity, extra houses and overlapping grids on pages and in figures. `tests/browser` plays them.

use std::fs;

use crate::support::command::pipe;
use crate::support::{PUZZLE, fixture, read};
use gridpress::{Cage, Cell, Constraint, Format, Grid, Outcome, Puzzle, RenderOptions, Rules, render};

fn drawn() -> Vec<u8> {
    fs::read(fixture("pages/drawn.xml")).unwrap()
}

fn cells(places: &[(usize, usize)]) -> Vec<Cell> {
    places.iter().map(|&(row, column)| Cell::new(row, column)).collect()
}

fn cage(sum: Option<u32>, places: &[(usize, usize)]) -> Constraint {
    Constraint::Cage(Cage { cells: cells(places), sum })
}

/// Of an empty board.
fn svg(rules: Rules) -> String {
    let blanks = vec![0; rules.width() * rules.height()];
    let (puzzle, mut options, mut out) =
        (Puzzle::new(Grid::new(rules, &blanks).unwrap()), RenderOptions::default(), Vec::new());
    options.format = Format::Svg;
    render([(&puzzle, &Outcome::Undecided)], &options, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn texts<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    let start = format!("<text class=\"{class}\"");
    svg.lines()
        .filter(|line| line.starts_with(&start))
        .map(|line| line.split(['>', '<']).nth(2).unwrap())
        .collect()
}

/// The ends of a path's segments, in cells of a 9x9 figure, which is 364 wide with a border of 4.
fn points(svg: &str, class: &str) -> Vec<(f32, f32)> {
    let path = svg.split_once(&format!("<path class=\"{class}\" d=\"")).unwrap().1.split('"').next().unwrap();
    let in_cells = |length: &str| (length.parse::<f32>().unwrap() - 2.0) / 40.0;
    path.split(['M', 'L'])
        .filter_map(|pair| pair.split_once(' '))
        .map(|(x, y)| (in_cells(x), in_cells(y)))
        .collect()
}

#[test]
fn an_outline_goes_around_its_cage_inside_the_cells_and_leaves_the_sum_clear() {
    let figure = svg(Rules::CLASSIC.and([cage(Some(17), &[(1, 1), (2, 1), (2, 2)])]).unwrap());
    let ends = points(&figure, "cages");
    assert!(ends.iter().all(|&(x, y)| x > 0.1 && y > 0.1 && y < 1.9 && (x < 0.9 || (x < 1.9 && y > 1.1))));
    for corner in [(0.89, 0.11), (0.89, 1.11), (1.89, 1.11), (1.89, 1.89), (0.11, 1.89)] {
        let meeting = ends.iter().filter(|end| (end.0 - corner.0).hypot(end.1 - corner.1) < 0.005);
        assert_eq!(meeting.count(), 2, "{corner:?}");
    }
    assert!(!ends.iter().any(|&(x, y)| x < 0.38 && y < 0.28));
    assert_eq!(texts(&figure, "sum"), ["17"]);
    assert!(texts(&figure, "rules").join(" ").contains("no digit repeats in a cage"));
}

#[test]
fn letters_join_what_outlines_and_shading_do_not() {
    let parts =
        [cage(Some(9), &[(1, 1), (2, 2)]), cage(None, &[(1, 2), (2, 1)]), cage(None, &[(5, 5), (5, 6)])];
    assert_eq!(texts(&svg(Rules::CLASSIC.and(parts).unwrap()), "sum"), ["9a", "b", "b", "9a"]);

    let house = |top, left| {
        Constraint::House(cells(&[(top, left), (top, left + 1), (top + 1, left), (top + 1, left + 1)]))
    };
    let with = |houses: [Constraint; 2]| svg(Rules::for_size(4).unwrap().and(houses).unwrap());
    assert_eq!(texts(&with([house(1, 1), house(3, 3)]), "sum"), [""; 0]);
    assert_eq!(texts(&with([house(1, 1), house(2, 2)]), "sum"), ["A", "A", "A", "A B", "B", "B", "B"]);
}

#[test]
fn a_figure_has_only_the_diagonal_and_the_parities_that_its_rules_have() {
    let figure =
        svg(Rules::CLASSIC.and([Constraint::RisingDiagonal, Constraint::Odd(Cell::new(1, 2))]).unwrap());
    assert!(points(&figure, "diagonals").iter().all(|(x, y)| (x + y - 9.0).abs() < 0.01));
    assert!(figure.contains(r#"<circle class="odd" cx="62" cy="22""#));
    let sentences =
        "The diagonal from the top right holds every digit once. A grey circle holds an odd digit.";
    assert_eq!(texts(&figure, "rules").join(" "), sentences);
}

#[test]
fn pages_read_back_with_all_their_rules() {
    let givens =
        |puzzles: Vec<Puzzle>| puzzles.iter().map(|puzzle| puzzle.givens().clone()).collect::<Vec<_>>();
    let original = givens(read(drawn()).0);
    assert_eq!(original.len(), 4);
    for options in
        ["--theme modern", "--theme play --show puzzle", "--fragment", "--fragment --show both", "--to embed"]
    {
        let (puzzles, errors) = read(format!("<!DOCTYPE html>{}", pipe(options, drawn()).ok()));
        assert_eq!((givens(puzzles), errors), (original.clone(), vec![]), "{options}");
    }
}

#[test]
fn a_vocabulary_that_cannot_draw_a_rule_lists_it() {
    let puzzle = format!(r#"<puzzle cages="11=r1c1+r1c2" odd="r9c9">{}</puzzle>"#, PUZZLE);
    for (start, end) in [
        ("<chapter><title>T</title>", "</chapter>"),
        ("<topic id='t'><title>T</title><body>", "</body></topic>"),
        ("<article><front/><body>", "</body></article>"),
    ] {
        let document = pipe("--to embed", format!("{start}{puzzle}{end}")).ok();
        assert!(document.contains("cage r1c1 r1c2, sum 11; r9c9 odd."), "{document}");
        pipe("--to line", document).ends(2, "rules in words");
    }
}

#[test]
fn cells_are_measured_on_the_whole_board() {
    pipe("--select Samurai --to svg --width 84mm", drawn())
        .ends(0, "the cells of a 21x21 grid are 4.0 mm wide");
}
