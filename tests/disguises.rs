//! Equivalent puzzles, held against random disguises and against trying every symmetry.

use std::collections::HashSet;

use crate::support::{PUZZLE, SOLUTION};
use fastrand::Rng;
use gridpress::{CheckOptions, Grid, Inputs, Press, Rules, Solver};

/// The lines of the grids that a check takes for an earlier one.
fn repeats_among(grids: &[Grid]) -> Vec<u64> {
    let element = |grid: &Grid| {
        let rules = grid.rules();
        let (size, diagonal, hyper) = (rules.size(), rules.has_diagonals(), rules.has_hyper());
        let layout = match rules.box_shape() {
            Some((width, height)) => format!("box='{width}x{height}'"),
            None => format!(
                "regions='{}'",
                regions_of(rules).iter().map(u8::to_string).collect::<Vec<_>>().join(",")
            ),
        };
        format!("<puzzle size='{size}' {layout} diagonal='{diagonal}' hyper='{hyper}'>{grid}</puzzle>\n")
    };
    let pack = format!("<pack>{}</pack>", grids.iter().map(element).collect::<String>());
    let (mut press, mut options, mut messages) = (Press::default(), CheckOptions::default(), Vec::new());
    press.solver = Solver::new().budget(1);
    (options.equivalents, options.names_cells) = (true, false);
    let summary =
        press.check(Inputs::new().reader("pack", pack.as_bytes()), &options, &mut messages).unwrap();
    assert_eq!((summary.errors, summary.puzzles()), (0, grids.len() as u64), "{messages:?}");
    messages.retain(|message| message.problem() == gridpress::Problem::Duplicate);
    assert!(
        messages.iter().all(|message| message.severity() == gridpress::Severity::Error),
        "{}",
        grids[0].rules()
    );
    messages.iter().map(|message| message.position().unwrap().line).collect()
}

/// Each cell's box or region, from 1.
fn regions_of(rules: &Rules) -> Vec<u8> {
    let size = rules.size();
    let region = |cell: usize| {
        let values: Vec<u8> = (0..size * size).map(|other| u8::from(other == cell)).collect();
        let grid = Grid::new(rules.clone(), &values).unwrap();
        grid.boxes().position(|cells| cells.iter().any(Option::is_some)).unwrap() as u8 + 1
    };
    (0..size * size).map(region).collect()
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut order);
    order
}

/// An order of the lines that keeps those of a band together.
fn by_bands(size: usize, band: usize, rng: &mut Rng) -> Vec<usize> {
    let bands = shuffled(size / band, rng);
    bands
        .into_iter()
        .flat_map(|own| shuffled(band, rng).into_iter().map(move |line| own * band + line))
        .collect()
}

fn moved(values: &[u8], rows: &[usize], columns: &[usize], is_transposed: bool) -> Vec<u8> {
    let size = rows.len();
    let place =
        |cell: usize| if is_transposed { (cell % size, cell / size) } else { (cell / size, cell % size) };
    (0..values.len()).map(place).map(|(row, column)| values[rows[row] * size + columns[column]]).collect()
}

fn disguised(grid: &Grid, rng: &mut Rng) -> Grid {
    let (old, size, is_transposed) = (grid.rules(), grid.size(), rng.bool());
    let mut mirrored =
        || -> Vec<usize> { if rng.bool() { (0..size).collect() } else { (0..size).rev().collect() } };
    let (rows, columns) = match old.box_shape() {
        Some((width, height)) if !old.has_diagonals() && !old.has_hyper() => {
            (by_bands(size, height, rng), by_bands(size, width, rng))
        }
        _ => (mirrored(), mirrored()),
    };
    let mut rules = Rules::jigsaw(&moved(&regions_of(old), &rows, &columns, is_transposed)).unwrap();
    rules = if old.has_diagonals() { rules.and_diagonals() } else { rules };
    rules = if old.has_hyper() { rules.and_hyper().unwrap() } else { rules };
    let digits = shuffled(size, rng);
    let relabelled = |value: u8| if value == 0 { 0 } else { digits[usize::from(value) - 1] as u8 + 1 };
    let values: Vec<u8> =
        moved(grid.values(), &rows, &columns, is_transposed).into_iter().map(relabelled).collect();
    Grid::new(rules, &values).unwrap()
}

#[test]
fn a_random_disguise_is_found_for_every_size_and_rule() {
    let (mut rng, classic) = (Rng::with_seed(14), Rules::CLASSIC);
    let regions = b"111222333111222333114222333414555666444555666444555667888999767888999777888999777";
    let variants =
        [classic.clone().and_diagonals(), classic.and_hyper().unwrap(), Rules::jigsaw(regions).unwrap()];
    for rules in
        [4, 6, 8, 9, 12, 16, 25].map(|size| Rules::for_size(size).unwrap()).into_iter().chain(variants)
    {
        let (size, (width, height)) = (rules.size(), rules.box_shape().unwrap_or((3, 3)));
        // The shifted rows have many symmetries of their own, which is the hard case.
        let digit =
            |cell: usize| ((cell / size % height * width + cell / size / height + cell) % size + 1) as u8;
        let mut grids = Vec::new();
        for count in [0, 1, 3, size + 1, size * size / 2 - 1, size * size] {
            let kept = &shuffled(size * size, &mut rng)[..count];
            let values: Vec<u8> =
                (0..size * size).map(|cell| if kept.contains(&cell) { digit(cell) } else { 0 }).collect();
            let grid = Grid::new(rules.clone(), &values).unwrap();
            grids.extend([disguised(&grid, &mut rng), disguised(&grid, &mut rng), grid]);
        }
        let expected: Vec<u64> = (1..=grids.len() as u64).filter(|line| line % 3 != 1).collect();
        assert_eq!(repeats_among(&grids), expected, "{rules}");
    }
    for grid in [PUZZLE, SOLUTION].map(|text| text.parse::<Grid>().unwrap()) {
        let grids: Vec<Grid> = (0..50).map(|_| disguised(&grid, &mut rng)).collect();
        assert_eq!(repeats_among(&grids).len(), 49);
    }
}

/// The least form of a 4x4 grid, by trying all moves of its lines that keep the rules.
fn least_form(grid: &Grid) -> Vec<u8> {
    let orders = [
        [0, 1, 2, 3],
        [1, 0, 2, 3],
        [0, 1, 3, 2],
        [1, 0, 3, 2],
        [2, 3, 0, 1],
        [3, 2, 0, 1],
        [2, 3, 1, 0],
        [3, 2, 1, 0],
    ];
    let by_first_use = |values: Vec<u8>| {
        let mut seen = vec![0];
        let mut number = |value: u8| {
            seen.extend((!seen.contains(&value)).then_some(value));
            seen.iter().position(|&known| known == value).unwrap() as u8
        };
        values.into_iter().map(&mut number).collect::<Vec<u8>>()
    };
    let (diagonals, mut forms) = ([1, 0, 0, 2, 0, 1, 2, 0, 0, 2, 1, 0, 2, 0, 0, 1], Vec::new());
    for (rows, columns) in orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns))) {
        for is_transposed in [false, true] {
            let form = |values: &[u8]| by_first_use(moved(values, rows, columns, is_transposed));
            if !grid.rules().has_diagonals() || form(&diagonals) == diagonals {
                forms.push(form(grid.values()));
            }
        }
    }
    forms.into_iter().min().unwrap()
}

#[test]
fn just_those_are_equivalent_that_some_symmetry_of_their_rules_makes_equal() {
    let (mut rng, plain) = (Rng::with_seed(41), Rules::for_size(4).unwrap());
    let grids: Vec<Grid> = (0..1500)
        .map(|_| {
            let mut values = [0; 16];
            (0..rng.usize(1..6)).for_each(|_| values[rng.usize(..16)] = rng.u8(1..=4));
            Grid::new(if rng.bool() { plain.clone() } else { plain.clone().and_diagonals() }, &values)
                .unwrap()
        })
        .collect();
    let mut seen = HashSet::new();
    let is_repeat = |(_, grid): &(u64, &Grid)| !seen.insert((grid.rules().clone(), least_form(grid)));
    let expected: Vec<u64> = (1..).zip(&grids).filter(is_repeat).map(|(line, _)| line).collect();
    assert!((300..1200).contains(&expected.len()));
    assert_eq!(repeats_among(&grids), expected);
}

#[test]
fn the_288_complete_small_grids_are_two_in_disguise() {
    let empty = Grid::new(Rules::for_size(4).unwrap(), &[0; 16]).unwrap();
    let grids: Vec<Grid> = Solver::new().solutions(&empty).collect();
    assert_eq!((grids.len(), repeats_among(&grids).len()), (288, 286));
}
