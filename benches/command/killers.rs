//! Hard killers, written as the Interactive Sudoku Solver (ISS) takes them.

#[path = "../../tests/support/killer.rs"]
mod reference;

use fastrand::Rng;
use gridpress::{Cage, Cell, Constraint, Grid, Reader, Rules, Solver};

/// Those of the file that `KILLERS` names, or else this many generated ones.
pub fn strings(count: usize) -> Vec<String> {
    let Some(path) = std::env::var_os("KILLERS") else {
        let mut rng = Rng::with_seed(4);
        return (0..count).map(|_| written(&generated(&mut rng))).collect();
    };
    let reader = Reader::new(std::fs::File::open(path).expect("the file opens"));
    reader.map(|puzzle| written(puzzle.expect("the puzzle is read").givens())).collect()
}

/// Large cages, and a given wherever two solutions differ.
fn generated(rng: &mut Rng) -> Grid {
    let board = reference::Variant::grids((3, 3), &[(0, 0)]);
    let solution = board.filled(rng);
    let cage = |(cells, sum): (Vec<usize>, u32)| {
        let cells = cells.iter().map(|index| Cell::new(index / 9 + 1, index % 9 + 1)).collect();
        Constraint::Cage(Cage { cells, sum: Some(sum) })
    };
    let rules = Rules::CLASSIC.and(reference::cages(rng, &solution, board.width, 8).into_iter().map(cage));
    let (rules, mut givens) = (rules.expect("the cages are sound"), [0; 81]);
    loop {
        let grid = Grid::new(rules.clone(), &givens).expect("the givens are digits");
        let Some(other) = Solver::new().solutions(&grid).find(|other| other.values() != solution) else {
            return grid;
        };
        let cell = (0..81).find(|&cell| other.values()[cell] != solution[cell]).expect("they differ");
        givens[cell] = solution[cell];
    }
}

fn written(killer: &Grid) -> String {
    let name = |cell: &Cell| format!("~R{}C{}", cell.row, cell.column);
    let cage = |cage: &Cage| {
        format!(".Cage~{}{}", cage.sum.unwrap_or(0), cage.cells.iter().map(name).collect::<String>())
    };
    let cells = (0..81).map(|index| Cell::new(index / 9 + 1, index % 9 + 1));
    let givens = cells.filter_map(|cell| Some(format!(".{}_{}", name(&cell), killer.get(cell)?)));
    let diagonals = killer.rules().has_diagonals().then(|| ".Diagonal~1.Diagonal~-1".to_owned());
    killer.rules().cages().map(cage).chain(givens).chain(diagonals).collect()
}
