//! Singles alone, against the PL/SQL solver.

use fastrand::Rng;

use super::reference::{Houses, thinned};
use crate::logic::singles;
use crate::model::{Ending, Grid, Rules};

/// The PL/SQL solver's passes over strings of candidates, and whether it reports success.
fn original(givens: &[u8]) -> (Vec<String>, bool) {
    let start = |&value: &u8| if value == 0 { "123456789".to_owned() } else { value.to_string() };
    let mut cells: Vec<String> = givens.iter().map(start).collect();
    let ways: [fn(usize) -> usize; 3] =
        [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    let peers = |cell: usize, way: fn(usize) -> usize| {
        (0..81).filter(move |&other| other != cell && way(other) == way(cell))
    };
    let mut done = [false; 81];
    loop {
        let solved: Vec<usize> = (0..81).filter(|&cell| cells[cell].len() == 1 && !done[cell]).collect();
        let mut processed = solved.len();
        for cell in solved {
            let digit = cells[cell].clone();
            for peer in ways.iter().flat_map(|&way| peers(cell, way)) {
                cells[peer].retain(|candidate| !digit.contains(candidate));
            }
            done[cell] = true;
        }
        for digit in '1'..='9' {
            let alone = |cell, way| !peers(cell, way).any(|peer| cells[peer].contains(digit));
            let open = (0..81).filter(|&cell| cells[cell].len() > 1 && cells[cell].contains(digit));
            let hidden: Vec<usize> = open.filter(|&cell| ways.iter().any(|&way| alone(cell, way))).collect();
            processed += hidden.len();
            hidden.into_iter().for_each(|cell| cells[cell] = digit.to_string());
        }
        let success = cells.iter().all(|cell| cell.len() <= 1);
        if success || processed == 0 {
            return (cells, success);
        }
    }
}

fn printed(grid: &Grid) -> (Vec<String>, Ending) {
    let crate::model::Explanation { end: marks, ending, .. } = singles(grid);
    (marks.iter().map(ToString::to_string).collect(), ending)
}

#[test]
fn the_articles_example_gives_the_articles_output() {
    let puzzle = ".6.1.4.5...83.56..2.......18..4.7..6..6...3..7..9.1..45.......2..72.69...4.5.8.7.";
    let (marks, ending) = printed(&puzzle.parse().unwrap());
    assert_eq!(
        marks.concat(),
        "963174258178325649254689731821437596496852317735961824589713462317246985642598173"
    );
    assert_eq!(ending, Ending::Solved);
}

#[test]
fn solved_and_stuck_boards_match_the_original() {
    let mut rng = Rng::with_seed(1);
    let mut successes = 0;
    for givens in (0..200).map(|round| 20 + round % 35) {
        let solution = Houses::classic().filled(&mut rng);
        let cells = thinned(&mut rng, &solution, givens);
        let (marks, success) = original(&cells);
        let grid = Grid::new(Rules::CLASSIC, &cells).unwrap();
        assert_eq!(printed(&grid), (marks, if success { Ending::Solved } else { Ending::Stuck }), "{grid}");
        successes += usize::from(success);
    }
    assert!((20..180).contains(&successes), "{successes} of 200 were solved");
}
