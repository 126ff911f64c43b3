//! Cages, overlapping grids and parity against the plain reference, and in the commands that solve.

use fastrand::Rng;
use gridpress::{Arrangement, Cage, Cell, Constraint, Grid, GridError, Outcome, Rules, Solver};

use crate::support::command::{Sandbox, pipe};
use crate::support::killer::{Variant, cages};
use crate::support::{SOLUTION, reference};

fn cell_at(index: usize, width: usize) -> Cell {
    Cell::new(index / width + 1, index % width + 1)
}

/// A random puzzle for both solvers, with each kind of constraint or without. One in four gets a wrong sum.
fn random(rng: &mut Rng, boxes: (usize, usize), corners: &[(usize, usize)], givens: f32) -> (Variant, Grid) {
    let mut variant = Variant::grids(boxes, corners);
    let (solution, width, mut constraints) = (variant.filled(rng), variant.width, Vec::new());
    let cells_of = |indices: &[usize]| indices.iter().map(|&index| cell_at(index, width)).collect::<Vec<_>>();
    let (caged, mut is_wrong) = (rng.choice([0.0, 0.6, 1.0, 1.0]).unwrap(), rng.u8(..4) == 0);
    for (cells, sum) in cages(rng, &solution, width, variant.size.min(5)) {
        let has_room = cells.len() == 2 && sum > 3;
        let sum =
            Some(sum - u32::from(has_room && std::mem::take(&mut is_wrong))).filter(|_| rng.u8(..8) > 0);
        if rng.f32() < caged {
            constraints.push(Constraint::Cage(Cage { cells: cells_of(&cells), sum }));
            variant.groups.push((cells, sum));
        }
    }
    let filled: Vec<usize> = (0..solution.len()).filter(|&index| solution[index] > 0).collect();
    let marked = rng.usize(..4);
    for index in rng.choose_multiple(filled.iter().copied(), marked) {
        let cell = cell_at(index, width);
        constraints.push(if solution[index] % 2 == 1 {
            Constraint::Odd(cell)
        } else {
            Constraint::Even(cell)
        });
        variant.allowed[index].retain(|digit| digit % 2 == solution[index] % 2);
    }
    if rng.bool() {
        let holder = |digit: u8| {
            rng.choice(filled.iter().copied().filter(|&index| solution[index] == digit).collect::<Vec<_>>())
        };
        let house: Vec<usize> = (1..=variant.size as u8).filter_map(holder).collect();
        constraints.push(Constraint::House(cells_of(&house)));
        variant.groups.push((house, None));
    }
    let corners: Vec<Cell> = corners.iter().map(|&(row, column)| Cell::new(row + 1, column + 1)).collect();
    let rules =
        Rules::with_boxes(boxes.0, boxes.1).and_then(|rules| rules.overlapping(&corners)?.and(constraints));
    let values: Vec<u8> = solution.iter().map(|&digit| if rng.f32() < givens { digit } else { 0 }).collect();
    (variant, Grid::new(rules.unwrap(), &values).unwrap())
}

#[test]
fn every_solution_is_found_once_on_random_boards() {
    const MOST: usize = 12;
    let (mut rng, mut counts) = (Rng::with_seed(7), [0; 3]);
    for (boxes, corners, givens, rounds) in [
        ((2, 2), &[(0, 0)][..], 0.1, 150),
        ((3, 2), &[(0, 0)], 0.15, 80),
        ((2, 2), &[(0, 0), (2, 2)], 0.2, 60),
        ((2, 2), &[(0, 0), (0, 2), (0, 4)], 0.2, 40),
        ((3, 2), &[(0, 3), (4, 0)], 0.35, 20),
        ((3, 3), &[(0, 0)], 0.4, 20),
    ] {
        for _ in 0..rounds {
            let (variant, grid) = random(&mut rng, boxes, corners, givens);
            let mut expected = variant.solutions(grid.values(), MOST);
            let mut found: Vec<_> =
                Solver::new().solutions(&grid).take(MOST).map(|found| found.values().to_vec()).collect();
            assert_eq!(found.len(), expected.len(), "{grid} {:?}", grid.rules());
            assert!(
                found.iter().all(|solution| variant.solutions(solution, 1).len() == 1),
                "{grid} {:?}",
                grid.rules()
            );
            found.sort();
            expected.sort();
            assert!(found.len() == MOST || found == expected, "{grid} {:?}", grid.rules());
            counts[found.len().min(2)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn large_boards_get_solutions_that_hold() {
    let mut rng = Rng::with_seed(8);
    for side in [4, 5] {
        let size = side * side;
        let solution: Vec<u8> = (0..size * size)
            .map(|cell| ((cell / size * side + cell / size / side + cell) % size + 1) as u8)
            .collect();
        let (mut variant, mut constraints) = (Variant::grids((side, side), &[(0, 0)]), Vec::new());
        for (cells, sum) in cages(&mut rng, &solution, size, 8) {
            constraints.push(Constraint::Cage(Cage {
                cells: cells.iter().map(|&index| cell_at(index, size)).collect(),
                sum: Some(sum),
            }));
            variant.groups.push((cells, Some(sum)));
        }
        let givens = reference::thinned(&mut rng, &solution, size * size / 2);
        let outcome = Solver::new()
            .solve(&Grid::new(Rules::for_size(size).unwrap().and(constraints).unwrap(), &givens).unwrap());
        assert_eq!(variant.solutions(outcome.solution().unwrap().values(), 1).len(), 1);
    }
}

#[test]
fn rules_that_cannot_hold_are_refused_with_their_cell() {
    let cage = |cells: &[usize], sum| {
        Constraint::Cage(Cage { cells: cells.iter().map(|&index| cell_at(index, 9)).collect(), sum })
    };
    let (first, second) = (Cell::new(1, 1), Cell::new(1, 2));
    for (constraints, error) in [
        (vec![cage(&[0, 1], Some(18))], GridError::Sum { first, cells: 2, sum: 18 }),
        (vec![cage(&[0, 1], Some(2))], GridError::Sum { first, cells: 2, sum: 2 }),
        (vec![cage(&[0, 1], None), cage(&[1, 2], Some(3))], GridError::Overlap(second)),
        (vec![cage(&[81], None)], GridError::NoCell(Cell::new(10, 1))),
        (vec![Constraint::House(vec![first])], GridError::GroupSize(1)),
        (vec![Constraint::Odd(first), Constraint::Even(first)], GridError::Parity(first)),
    ] {
        assert_eq!(Rules::CLASSIC.and(constraints), Err(error));
    }
    assert_eq!(Rules::CLASSIC.overlapping(&[first, second]), Err(GridError::Corners));
    let samurai = Rules::CLASSIC.arranged_as(Arrangement::Samurai).unwrap();
    assert_eq!((samurai.width(), samurai.corners()[2]), (21, Cell::new(7, 7)));
    assert_eq!(samurai.and([Constraint::Odd(Cell::new(1, 10))]), Err(GridError::NoCell(Cell::new(1, 10))));
}

#[test]
fn a_repeat_in_a_cage_is_a_clash_and_a_spent_budget_is_undecided() {
    let rules = Rules::CLASSIC
        .and([Constraint::Cage(Cage { cells: vec![Cell::new(1, 1), Cell::new(5, 5)], sum: None })])
        .unwrap();
    let mut values = [0; 81];
    (values[0], values[40]) = (7, 7);
    assert!(matches!(Solver::new().solve(&Grid::new(rules.clone(), &values).unwrap()), Outcome::Invalid(_)));
    assert_eq!(Solver::new().budget(0).solve(&Grid::new(rules, &[0; 81]).unwrap()), Outcome::Undecided);
}

/// The cages of a killer in the notation, with its cells moved and each sum changed by its number of cells.
fn killer(place: fn(usize) -> usize, count: fn(u32, u32) -> u32) -> String {
    let solution: Vec<u8> = SOLUTION.bytes().map(|symbol| symbol - b'0').collect();
    let written = |(cells, sum): (Vec<usize>, u32)| {
        let names: Vec<String> = cells.iter().map(|&index| cell_at(place(index), 9).to_string()).collect();
        format!("{}={}", count(sum, cells.len() as u32), names.join("+"))
    };
    cages(&mut Rng::with_seed(1), &solution, 9, 2).into_iter().map(written).collect::<Vec<_>>().join(" ")
}

fn pack(killers: &[String], further: &str) -> String {
    let puzzle = |cages: &String| format!("<puzzle cages='{cages}' {further}>{}</puzzle>", ".".repeat(81));
    format!("<pack>{}</pack>", killers.iter().map(puzzle).collect::<String>())
}

#[test]
fn a_killer_repeats_only_its_own_disguises() {
    let plain = killer(|index| index, |sum, _| sum);
    let (mirrored, reversed) = (
        killer(|index| index % 9 * 9 + index / 9, |sum, _| sum),
        killer(|index| index, |sum, cells| 10 * cells - sum),
    );
    let other = plain.split_once(' ').unwrap().1.to_owned();
    let kept =
        pipe("--distinct --to jsonl --where rules=killer", pack(&[plain, mirrored, other, reversed], ""))
            .stdout;
    let numbers: Vec<_> = kept
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["number"].as_u64())
        .collect();
    assert_eq!(numbers, [Some(1), Some(3)]);
}

#[test]
fn a_stored_solution_must_make_the_sums() {
    pipe("check", pack(&["9=r1c1+r1c2".to_owned()], &format!("solution='{SOLUTION}'")))
        .ends(1, "it breaks the cage of 9 at r1c1");
}

#[test]
fn a_stylesheet_solves_killers_and_samurai() {
    let stylesheet = "<a xsl:version='3.0' xsl:expand-text='yes' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:gp='urn:gridpress'>{
        subsequence(gp:solve((1 to 16) ! 0, map{'cages': '4=r1c1 3=r1c2+r1c3', 'odd': 'r1c3'}), 1, 4),
        count(gp:solve((1 to 441) ! 0, 'samurai')[. > 0])}</a>";
    let output = Sandbox::with(&[("s.xsl", stylesheet), ("a.xml", "<a/>")]).run("saxon a.xml s.xsl").ok();
    assert!(output.ends_with(">4 2 1 3 369</a>"), "{output}");
}
