//! Each solver and back end against the plain reference solver.

use crate::support::reference::{Houses, text, thinned};
use fastrand::Rng;
use gridpress::{Cell, Grid, Outcome, Rules, Solver, Status};

/// Boards of every status: thinned grids, of which some have one cell overwritten.
fn boards(houses: &Houses, seed: u64, count: usize, givens: std::ops::Range<usize>) -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(seed);
    let board = |_| {
        let (grid, givens) = (houses.filled(&mut rng), rng.usize(givens.clone()));
        let mut cells = thinned(&mut rng, &grid, givens);
        if rng.bool() {
            cells[rng.usize(..grid.len())] = rng.u8(1..=houses.size as u8);
        }
        cells
    };
    (0..count).map(board).collect()
}

fn expected_status(houses: &Houses, cells: &[u8]) -> Status {
    match houses.solutions(cells, 2).len() {
        _ if houses.clashes(cells) => Status::Invalid,
        0 => Status::Unsolvable,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}

fn assert_completes(houses: &Houses, givens: &[u8], solution: &Grid) {
    let values = solution.values();
    assert!(!values.contains(&0) && !houses.clashes(values), "{solution}");
    assert!(givens.iter().zip(values).all(|(&given, &value)| given == 0 || given == value), "{solution}");
}

fn classic_grids(boards: &[Vec<u8>]) -> Vec<Grid> {
    boards.iter().map(|cells| Grid::new(Rules::CLASSIC, cells).unwrap()).collect()
}

/// The outcomes, on which all the back ends of this CPU must agree.
fn solve_on_each_back_end(grids: &[Grid]) -> Vec<Outcome> {
    let outcomes = Solver::new().solve_all(grids);
    for solver in Solver::new().on_each_back_end() {
        for ((grid, expected), outcome) in grids.iter().zip(&outcomes).zip(solver.solve_all(grids)) {
            assert_eq!(outcome, *expected, "{solver:?}: {grid}");
        }
    }
    outcomes
}

#[test]
fn every_back_end_matches_the_reference_on_classic_boards() {
    let houses = Houses::classic();
    let mut rng = Rng::with_seed(1);
    let mut boards = boards(&houses, 2, 700, 24..50);
    boards.extend((0..20).map(|_| houses.unique(&mut rng, 17).0));
    boards.extend([vec![0; 81], vec![5; 81], houses.filled(&mut rng)]);
    let grids = classic_grids(&boards);
    let outcomes = solve_on_each_back_end(&grids);

    for ((cells, grid), outcome) in boards.iter().zip(&grids).zip(&outcomes) {
        assert_eq!(outcome.status(), expected_status(&houses, cells), "{grid}");
        if let Some(solution) = outcome.solution() {
            assert_eq!(solution.to_string(), text(&houses.least(cells)), "{grid}");
        }
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
        assert!(outcomes.iter().filter(|outcome| outcome.status() == status).count() >= 20, "few {status}");
    }
    // Batches that leave lanes empty or fill them, and that just suffice for a sweep or overflow one.
    for size in [1, 7, 16, 17, 96, 192, 513] {
        let batched: Vec<Outcome> = grids.chunks(size).flat_map(solve_on_each_back_end).collect();
        assert!(batched == outcomes, "batches of {size}");
    }
}

#[test]
fn every_back_end_matches_the_reference_after_many_guesses() {
    // Arto Inkala's puzzle of 2012, with its digits renamed and one cell cleared or overwritten.
    let hard: Grid =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse().unwrap();
    let (houses, mut rng) = (Houses::classic(), Rng::with_seed(6));
    let variant = |number: usize| {
        let mut names: Vec<u8> = (0..=9).collect();
        rng.shuffle(&mut names[1..]);
        let mut cells: Vec<u8> = hard.values().iter().map(|&value| names[usize::from(value)]).collect();
        cells[rng.usize(..81)] = if number.is_multiple_of(2) { 0 } else { rng.u8(1..=9) };
        cells
    };
    let boards: Vec<Vec<u8>> = (0..40).map(variant).collect();
    for (cells, outcome) in boards.iter().zip(solve_on_each_back_end(&classic_grids(&boards))) {
        assert_eq!(outcome.status(), expected_status(&houses, cells), "{}", text(cells));
        outcome.solution().inspect(|solution| assert_completes(&houses, cells, solution));
    }
}

#[test]
fn other_sizes_and_rules_match_the_reference() {
    let pieces = b"111122111222333324334444555566555666";
    let cases = [
        (Rules::for_size(4).unwrap(), Houses::boxes(2, 2), 2..10),
        (Rules::for_size(6).unwrap(), Houses::boxes(3, 2), 6..20),
        (Rules::with_boxes(2, 3).unwrap(), Houses::boxes(2, 3), 6..20),
        (Rules::for_size(8).unwrap(), Houses::boxes(4, 2), 20..40),
        (Rules::CLASSIC.and_diagonals(), Houses::classic().and_diagonals(), 24..40),
        (Rules::CLASSIC.and_hyper().unwrap(), Houses::classic().and_hyper(), 24..40),
        (
            Rules::jigsaw(JIGSAW).unwrap(),
            Houses::regions(6, |row, column| JIGSAW[row * 6 + column].into()),
            5..20,
        ),
    ];
    assert!(Rules::jigsaw(pieces).is_err(), "the pieces differ in size");
    for (rules, houses, givens) in cases {
        for cells in boards(&houses, 3, 40, givens) {
            let grid = Grid::new(rules.clone(), &cells).unwrap();
            let outcome = Solver::new().solve(&grid);
            assert_eq!(outcome.status(), expected_status(&houses, &cells), "{grid:?}");
            outcome.solution().inspect(|solution| assert_completes(&houses, &cells, solution));
        }
    }
}

const JIGSAW: &[u8] = b"111122112222333344334444555566556666";

#[test]
fn iteration_gives_every_solution_once() {
    let blank = Grid::new(Rules::for_size(4).unwrap(), &[0; 16]).unwrap();
    assert_eq!(Solver::new().solutions(&blank).count(), 288, "the published number of 4x4 grids");

    let houses = Houses::classic();
    for cells in boards(&houses, 4, 30, 29..36) {
        let grid = Grid::new(Rules::CLASSIC, &cells).unwrap();
        let mut found: Vec<Vec<u8>> =
            Solver::new().solutions(&grid).map(|grid| grid.values().to_vec()).collect();
        let mut expected = houses.solutions(&cells, usize::MAX);
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{grid}");
    }
}

#[test]
fn three_digits_cornered_in_two_cells_are_unsolvable() {
    // In the centre box, 1, 2 and 3 are barred from the outer columns and from the first row.
    let rows = [
        "...1.....",
        "...2.....",
        "...3.....",
        "123......",
        ".........",
        ".........",
        ".....1...",
        ".....2...",
        ".....3...",
    ];
    let grid: Grid = rows.concat().parse().unwrap();
    assert_eq!(solve_on_each_back_end(&[grid]), [Outcome::Unsolvable]);
}

#[test]
fn blank_grids_of_every_size_are_filled() {
    for (width, height) in [(4, 3), (4, 4), (5, 4), (5, 5)] {
        let blank = vec![0; (width * height) * (width * height)];
        let outcome =
            Solver::new().solve(&Grid::new(Rules::with_boxes(width, height).unwrap(), &blank).unwrap());
        assert_eq!(outcome.status(), Status::Multiple);
        assert_completes(&Houses::boxes(width, height), &blank, outcome.solution().unwrap());
    }
}

#[test]
fn a_spent_budget_is_undecided() {
    let pattern: Vec<u8> =
        (0..625).map(|cell| ((cell / 25 * 5 + cell / 125 + cell) % 25 + 1) as u8).collect();
    let grid =
        Grid::new(Rules::for_size(25).unwrap(), &thinned(&mut Rng::with_seed(5), &pattern, 270)).unwrap();
    assert_eq!(Solver::new().budget(3).solve(&grid), Outcome::Undecided);
}

#[test]
fn a_clash_names_both_cells() {
    let mut cells = [0; 81];
    (cells[15], cells[33]) = (2, 2);
    let Outcome::Invalid(clash) = Solver::new().solve(&Grid::new(Rules::CLASSIC, &cells).unwrap()) else {
        panic!("not invalid")
    };
    assert_eq!((clash.first, clash.second), (Cell::new(2, 7), Cell::new(4, 7)));
}
