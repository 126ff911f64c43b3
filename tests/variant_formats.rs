//! The forms that variants travel in, and the results that carry their rules.
//!
//! Each form is written here from its description, for cages that are cut from a known solution.

use gridpress::{Arrangement, Cage, Cell, Constraint, Grid, Problem, Rules};
use serde_json::json;

use crate::support::command::pipe;
use crate::support::{PUZZLE, SOLUTION, only, only_error, read};

fn digit(index: usize) -> u32 {
    u32::from(SOLUTION.as_bytes()[index] - b'0')
}

fn cell(index: usize) -> Cell {
    Cell::new(index / 9 + 1, index % 9 + 1)
}

/// Each box is cut into an L of four cells, the rest of its top row, and an L of three. Neither is its own mirror image.
fn cage_of(index: usize) -> usize {
    3 * (index / 27 * 3 + index % 9 / 3) + [[0, 1, 1], [0, 2, 2], [0, 0, 2]][index / 9 % 3][index % 3]
}

fn members(cage: usize) -> Vec<usize> {
    (0..81).filter(|&index| cage_of(index) == cage).collect()
}

fn sum(cage: usize) -> u32 {
    members(cage).into_iter().map(digit).sum()
}

/// The sum of a cage in its first cell, and 0 in the others.
fn sum_in(index: usize) -> u32 {
    if members(cage_of(index))[0] == index { sum(cage_of(index)) } else { 0 }
}

fn killer_rules() -> Rules {
    let cage = |cage| Cage { cells: members(cage).into_iter().map(cell).collect(), sum: Some(sum(cage)) };
    Rules::CLASSIC.and((0..27).map(cage).map(Constraint::Cage)).unwrap()
}

fn empty(rules: Rules) -> Grid {
    let values = vec![0; rules.width() * rules.height()];
    Grid::new(rules, &values).unwrap()
}

fn each<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

fn perfect_sudoku() -> String {
    "3x3::k:".to_owned()
        + &each(0..81, |index| format!("{}:", 256 * sum(cage_of(index)) as usize + 90 - cage_of(index)))
}

fn tarek() -> String {
    each(0..81, |index| match sum_in(index) {
        0 if index % 9 > 0 && cage_of(index - 1) == cage_of(index) => "<".into(),
        0 => "^".into(),
        sum => char::from_digit(sum, 36).unwrap().to_uppercase().to_string(),
    })
}

fn sudokuwiki() -> String {
    let colours = each(0..81, |index| (cage_of(index) % 6 + 1).to_string());
    let sums = each(0..81, |index| format!("{:02}", sum_in(index)));
    format!("https://www.sudokuwiki.org/killersudoku.htm?bd={colours},{sums}")
}

fn iss() -> String {
    let cells = |cage| each(members(cage), |index| format!("~{}", cell(index)).to_uppercase());
    each(0..27, |cage| format!(".Cage~{}{}", sum(cage), cells(cage)))
}

fn solo_walls(area_of: impl Fn(usize) -> usize) -> String {
    let beside = (0..81).filter(|index| index % 9 < 8).map(|index| (index, index + 1));
    let stacked = (0..9).flat_map(|column| (0..8).map(move |row| (9 * row + column, 9 * row + column + 9)));
    let edges = each(beside.chain(stacked), |(one, other)| {
        if area_of(one) == area_of(other) { " " } else { "|" }.into()
    });
    each(edges.split('|'), |open| char::from(b"_abcdefghijklmnopqrstuvwxy"[open.len()]).into())
}

fn solo_numbers(number: impl Fn(usize) -> u32) -> String {
    let spelled =
        each(0..81, |index| if number(index) == 0 { "a".into() } else { format!("{}_", number(index)) });
    spelled.replace("_a", "a").replace("aaa", "c").replace("aa", "b").trim_end_matches('_').into()
}

fn solo() -> String {
    format!("3x3k:zzzc,{},{}", solo_walls(cage_of), solo_numbers(sum_in))
}

fn f_puzzles() -> serde_json::Value {
    let names = |cage| {
        members(cage).into_iter().map(|index| cell(index).to_string().to_uppercase()).collect::<Vec<_>>()
    };
    let cages: Vec<_> =
        (0..27).map(|cage| json!({"cells": names(cage), "value": sum(cage).to_string()})).collect();
    json!({"size": 9, "grid": vec![vec![json!({}); 9]; 9], "killercage": cages})
}

/// A link from lz-string's codes, each a number and its width in bits.
fn link_of(codes: impl IntoIterator<Item = (usize, u32)>) -> String {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits: Vec<usize> =
        codes.into_iter().flat_map(|(code, width)| (0..width).map(move |place| code >> place & 1)).collect();
    let sextet = |bits: &[usize]| (0..6).fold(0, |sextet, place| 2 * sextet + bits.get(place).unwrap_or(&0));
    "https://f-puzzles.com/?load=".to_owned()
        + &each(bits.chunks(6), |bits| char::from(ALPHABET[sextet(bits)]).into())
}

/// Packs nothing: each character is announced as new, and so adds two entries to the table.
fn f_puzzles_link(puzzle: &serde_json::Value) -> String {
    let (text, width) = (puzzle.to_string(), |count: usize| (2 * count + 2).max(3).ilog2() + 1);
    let codes = text.bytes().enumerate().flat_map(|(count, byte)| [(0, width(count)), (byte.into(), 8)]);
    link_of(codes.chain([(2, width(text.len()))]))
}

fn strings() -> [String; 7] {
    let iss_link = format!("https://example.org/?q={}", iss().replace('~', "%7E"));
    [perfect_sudoku(), tarek(), sudokuwiki(), iss(), iss_link, solo(), f_puzzles_link(&f_puzzles())]
}

fn wrapped(string: &str, width: usize) -> String {
    each(string.as_bytes().chunks(width), |line| format!("{}\n", str::from_utf8(line).unwrap()))
}

#[track_caller]
fn grids_in(input: &str) -> Vec<Grid> {
    let (puzzles, errors) = read(input);
    assert!(errors.is_empty(), "{errors:?} in {input:.600}");
    puzzles.iter().map(|puzzle| puzzle.givens().clone()).collect()
}

#[track_caller]
fn assert_refused(input: &str, problem: Problem, words: &str) {
    let error = only_error(input);
    assert!(error.problem() == problem && error.message().contains(words), "{error:?} for {input:.200}");
}

#[test]
fn each_string_is_found_wherever_it_stands() {
    for string in strings() {
        let (text, lines) = (string.replace('<', "&lt;"), wrapped(&string, 72).replace('<', "&lt;"));
        for (input, count) in [
            (string.clone(), 1),
            (format!("{string}\n{string}\n"), 2),
            (format!("Tea: {string}\r\nSee [this]({string}) too.\r\n"), 2),
            (wrapped(&string, 72).repeat(2), 2),
            (format!("Tea\n{}\nCake\n{}", wrapped(&string, 64), wrapped(&string, 76)), 2),
            (format!("<pack><game data='{text}'/><game data='{lines}'/></pack>"), 2),
            (format!("<pack><puzzle>{text}</puzzle><puzzle>\n{lines}</puzzle></pack>"), 2),
            (json!([{"puzzle": string}, {"puzzle": string}, {"puzzle": string}]).to_string(), 3),
            (format!("name,puzzle,level\na,\"{string}\",easy\nb,\"{string}\",hard\n"), 2),
            (format!("<!doctype html><html><pre>{lines}\n{text}</pre>"), 2),
        ] {
            assert_eq!(grids_in(&input), vec![empty(killer_rules()); count], "{input:.600}");
        }
        let classic: Grid = PUZZLE.parse().unwrap();
        let mixed = grids_in(&format!("{PUZZLE}\n{string}\n{}\n", PUZZLE.replace('.', "0")));
        assert_eq!(mixed, [classic.clone(), empty(killer_rules()), classic], "{string:.40}");
    }
}

#[test]
fn a_string_may_be_laid_out_by_hand() {
    let spaced = each(tarek().chars(), |symbol| format!("{symbol} "));
    let commented = iss().replace(".Cage", "\n\n# next\n.Cage");
    for input in [
        wrapped(&tarek(), 9),
        wrapped(&spaced, 18),
        format!("a,{},easy", tarek()),
        commented,
        iss().replace('.', " ."),
    ] {
        assert_eq!(grids_in(&input), [empty(killer_rules())], "{input}");
    }
}

#[test]
fn a_wrapped_string_is_whole_wherever_a_long_file_is_cut() {
    for string in [perfect_sudoku(), tarek(), iss()] {
        let input = wrapped(&string, 40).repeat(300_000 / string.len());
        assert_eq!(grids_in(&input), vec![empty(killer_rules()); 300_000 / string.len()]);
    }
    // Markup hands a long text over in portions.
    let lines = format!("{PUZZLE} level:tricky\n").repeat(15_000);
    assert_eq!(grids_in(&format!("<pack>{lines}</pack>")).len(), 15_000);
}

#[test]
fn other_text_is_not_taken_for_such_a_string() {
    for blank in ["<", "^", "v", "_"] {
        assert!(
            read(PUZZLE.replace('.', blank))
                .0
                .iter()
                .all(|puzzle| puzzle.givens().rules() == &Rules::CLASSIC)
        );
    }
    let prose =
        format!("Strings start with 3x3::k: or .Cage, 4x4:easy and 3x3#12 are titles.\n3x3:{PUZZLE}\n");
    assert_eq!(grids_in(&prose), [PUZZLE.parse().unwrap()]);
}

#[test]
fn a_damaged_string_is_reported_with_its_cause() {
    for (input, words) in [
        (perfect_sudoku()[..300].to_owned(), "cells, not 81"),
        (format!("{}x", &tarek()[..80]), "r9c9 holds no sum"),
        (tarek()[..79].to_owned(), "79 cells"),
        (format!("><{}", &tarek()[2..]), "from r1c1 run in a loop"),
        (format!("{}v", &tarek()[..80]), "r9c9 leads out"),
        (sudokuwiki().replace(&format!(",{}", sum(0)), ",00"), "r1c1 has no sum"),
        (".Cage~3~R1C1~R1C2.Cage~4~R1C2~R1C3".into(), "r1c2 is in two cages"),
        (".Cage~18~R1C1~R1C2".into(), "sum 18"),
        (".Shape~4x4.~R5C1_1".into(), "no cell r5c1"),
        (solo().replacen("zzzc,", "zzzc,_", 1), "walls"),
        (f_puzzles_link(&f_puzzles())[..500].to_owned(), "cut off"),
    ] {
        assert_refused(&input, Problem::Damaged, words);
    }
}

#[test]
fn no_cut_or_changed_string_panics() {
    let mut random = fastrand::Rng::with_seed(25);
    for string in strings() {
        for _ in 0..60 {
            let mut symbols: Vec<char> = string.chars().collect();
            let at = random.usize(..symbols.len());
            symbols[at] = random.choice("09azé~.,:_%<v \n".chars().collect::<Vec<_>>()).unwrap();
            symbols.truncate(if random.bool() { at + 1 } else { usize::MAX });
            read(String::from_iter(symbols));
        }
    }
}

#[test]
fn a_rule_that_is_lacking_is_refused_by_name() {
    let with = |key: &str, value: serde_json::Value| {
        let mut puzzle = f_puzzles();
        puzzle[key] = value;
        puzzle
    };
    let line = json!([{"lines": [["R1C1", "R1C2"]]}]);
    for (puzzle, words) in [
        (with("thermometer", line.clone()), "thermometers"),
        (with("antiknight", json!(true)), "anti-knight"),
        (with("negative", json!(["xv"])), "unmarked neighbours"),
        (with("line", line.clone()), "a drawn line that may be a rule"),
        (with("zipper", line), "\"zipper\""),
        (with("killercage", json!([{"cells": ["R1C1", "R1C2"], "value": "<9"}])), "a cage marked \"<9\""),
    ] {
        assert_refused(&puzzle.to_string(), Problem::Unsupported, words);
        assert_refused(&f_puzzles_link(&puzzle), Problem::Unsupported, words);
    }
    for (more, words) in [
        (".Thermo~R1C1~R1C2", "thermometers"),
        ("\n\n.AntiKing", "anti-king"),
        (".Zipper~R1C1~R1C2", "Zipper"),
        (".Or.~R1C1_1.~R1C1_2.End", "Or"),
        (".~R1C1_1_2", "given candidates"),
        (".Shape~9x9~0-8", "shape"),
        (".NoBoxes", "outside any box"),
    ] {
        assert_refused(&(iss() + more), Problem::Unsupported, words);
    }
    assert_refused("3x3k#123456789012345", Problem::Unsupported, "seed");
    assert_refused("https://sudokupad.app/abc123", Problem::Unsupported, "SudokuPad");
}

#[test]
fn a_link_may_not_unpack_without_bounds() {
    // Each code is the entry that is about to be made, and so is one unit longer than the last.
    let growing = (4..3000).map(|code: usize| (code, code.ilog2() + 1));
    assert_refused(&link_of([(0, 2), (97, 8)].into_iter().chain(growing)), Problem::Unsupported, "limit");
}

#[test]
fn a_link_that_lz_string_packed_has_its_rules_labels_and_solution() {
    let data = "N4IgzglgXgpiBcAWANCALhNAbO8QBUALAS4AJBUMhFQEMBXNQgewCcEQBpCAWypAHNmEACYIA2qNAA3allq4AjKj4RJMAHYI0zOQF9kwPQf06Ausgm\
        HLxsxeN2DNo08smzIIRGp9GamQGpNbRhUAGsILBxmAGMvXAkQKJgIsDEQACV5AGEAJl4MzIBmEDdpWVwQAFYQQwSkrBT4UXTszPk8gtbi01RGIRFG0ESItjTETM\
        RqtzBGWQwfMUVs5ALkFBWURdXl5CXNxTWTHSA==";
    let cage = |cells: [usize; 2], sum| Constraint::Cage(Cage { cells: cells.map(cell).into(), sum });
    let constraints = [
        cage([1, 2], Some(5)),
        cage([9, 18], None),
        Constraint::RisingDiagonal,
        Constraint::Odd(Cell::new(4, 4)),
    ];
    for start in ["https://www.f-puzzles.com/?load=", "sudokupad.app/fpuzzles", ""] {
        let puzzle = only(format!("{start}{}", data.replace('=', "%3D")));
        assert_eq!(puzzle.givens().rules(), &Rules::for_size(4).unwrap().and(constraints.clone()).unwrap());
        assert_eq!(puzzle.givens().to_string(), "1...............");
        assert_eq!(puzzle.stored_solution().unwrap().to_string(), "1234341243212143");
        assert_eq!(
            (puzzle.metadata().name.as_deref(), puzzle.metadata().author.as_deref()),
            (Some("Thé ☕"), Some("Kim"))
        );
    }
}

/// The usual boxes, with r3c3 and r1c4 in each other's.
fn region_of(index: usize) -> usize {
    let index =
        [(20, 3), (3, 20)].into_iter().find(|&(one, _)| one == index).map_or(index, |(_, other)| other);
    index / 27 * 3 + index % 9 / 3
}

fn jigsaw() -> Rules {
    Rules::jigsaw(&(0..81).map(|index| region_of(index) as u8).collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_further_rules_of_each_form_are_read() {
    let rules_in = |input: String| only(input).givens().rules().clone();
    let cages = killer_rules().constraints().to_vec();
    assert_eq!(rules_in(perfect_sudoku().replace("::", ":d:")), killer_rules().and_diagonals());
    assert_eq!(rules_in(iss() + ".Diagonal~-1.Windoku.~R1C1_1_3_5_7_9~R1C2_2_4_6_8"), {
        let more = [
            Constraint::FallingDiagonal,
            Constraint::Hyper,
            Constraint::Odd(cell(0)),
            Constraint::Even(cell(1)),
        ];
        killer_rules().and(more).unwrap()
    });
    let layout = each(0..81, |index| region_of(index).to_string());
    assert_eq!(rules_in(format!(".NoBoxes.Jigsaw~{layout}{}", iss())), jigsaw().and(cages.clone()).unwrap());
    assert_eq!(only(".Shape~16x16.~RgCa_12").givens().get(Cell::new(16, 10)).unwrap().get(), 12);

    let mut puzzle = f_puzzles();
    (puzzle["grid"][2][2], puzzle["grid"][0][3]) = (json!({"region": 1}), json!({"region": 0}));
    assert_eq!(rules_in(puzzle.to_string()), jigsaw().and(cages).unwrap());
    let mut puzzle = f_puzzles();
    let window = |(top, left): (usize, usize)| {
        (0..9).map(|nth| format!("R{}C{}", top + nth / 3, left + nth % 3)).collect::<Vec<_>>()
    };
    puzzle["extraregion"] =
        [(2, 2), (2, 6), (6, 2), (6, 6)].map(|corner| json!({"cells": window(corner)})).into();
    assert_eq!(rules_in(puzzle.to_string()), killer_rules().and_hyper().unwrap());
    let mut puzzle = f_puzzles();
    puzzle["disjointgroups"] = json!(true);
    let centres = Constraint::House([10, 13, 16, 37, 40, 43, 64, 67, 70].map(cell).into());
    assert!(rules_in(puzzle.to_string()).constraints().contains(&centres));
}

#[test]
fn solo_gives_sizes_jigsaws_and_saved_games() {
    let givens = solo_numbers(|index| char::from(PUZZLE.as_bytes()[index]).to_digit(10).unwrap_or(0));
    assert_eq!(only(format!("3x3r2db:{givens}")).givens().to_string(), PUZZLE);
    assert_eq!(
        only(format!("9jx:{givens},{}", solo_walls(region_of))).givens().rules(),
        &jigsaw().and_diagonals()
    );
    assert_eq!(only("3x2:1_2zh").givens().rules(), &Rules::with_boxes(2, 3).unwrap());
    let description = solo().replace("3x3k:", "");
    let saved = format!(
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Solo\nPARAMS  :3:2x2\n\
         CPARAMS :7:3x3kadt\nDESC    :{}:{description}\nNSTATES :1:2\nSOLVE   :162:S{}\n",
        description.len(),
        each(SOLUTION.chars(), |digit| format!("{digit},")).trim_end_matches(',')
    );
    for saved in [&saved[..], &saved[saved.find("GAME").unwrap()..]] {
        assert_eq!(grids_in(&saved.repeat(2)), vec![empty(killer_rules()); 2]);
    }
}

#[test]
fn a_link_that_shows_its_own_address_is_one_puzzle() {
    let link = format!("https://example.org/?q={}", iss());
    assert_eq!(grids_in(&format!("<p><a href='{link}'>{link}</a></p>")), [empty(killer_rules())]);
}

fn ksudoku(kind: &str, side: usize, graph: &str, values: &str) -> String {
    format!(
        "<ksudoku><game><puzzle><graph order='9' type='custom' specific-type='{kind}' sizeX='{side}' sizeY='{side}' sizeZ='1'>\
         {graph}</graph><values>{values}</values></puzzle></game></ksudoku>"
    )
}

fn samurai() -> Rules {
    Rules::CLASSIC.arranged_as(Arrangement::Samurai).unwrap()
}

#[test]
fn ksudoku_gives_cages_and_overlapping_grids() {
    let down_columns = |cage| each(members(cage), |index| format!("{} ", index % 9 * 9 + index / 9));
    let cages =
        each(0..27, |cage| format!("<cage operator='4' value='{}'>{}</cage>", sum(cage), down_columns(cage)));
    let killer =
        ksudoku("KillerSudoku", 9, &format!("<sudokugroups at='0' withblocks='1'/>{cages}"), &"_".repeat(81));
    assert_eq!(grids_in(&killer), [empty(killer_rules())]);
    assert_refused(&killer.replace("KillerSudoku", "Mathdoku"), Problem::Unsupported, "mathdoku");
    assert_refused(&killer.replacen("operator='4'", "operator='3'", 1), Problem::Unsupported, "mathdoku");

    let grids = each([0, 12, 252, 264], |at| format!("<sudokugroups at='{at}' withblocks='1'/>"));
    let clique = |at: usize| {
        format!("<clique size='9'>{}</clique>", each(0..9, |nth| format!("{} ", at + nth / 3 * 21 + nth % 3)))
    };
    let graph = grids + "<sudokugroups at='132' withblocks='0'/>" + &each([135, 195, 198, 201, 261], clique);
    let puzzle = only(ksudoku("Samurai", 21, &graph, &format!("_f{}", ".".repeat(439))));
    assert_eq!(puzzle.givens().rules(), &samurai());
    assert_eq!(puzzle.givens().get(Cell::new(2, 1)).unwrap().get(), 5);
}

/// A full samurai, by its rows and columns from 0. The pattern repeats after nine cells in both directions.
fn samurai_cells() -> impl Iterator<Item = (usize, usize, usize)> {
    let is_in = |row: usize, column: usize| {
        [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
            .iter()
            .any(|&(top, left)| (top..top + 9).contains(&row) && (left..left + 9).contains(&column))
    };
    let places =
        (0..441).map(|index| (index / 21, index % 21)).filter(move |&(row, column)| is_in(row, column));
    places.map(|(row, column)| (row, column, (3 * row + row / 3 % 3 + column) % 9 + 1))
}

fn sudoq_samurai() -> String {
    let field = |(y, x, digit): (usize, usize, usize)| {
        format!(
            "<fieldmap editable='{}' solution='{}'><position x='{x}' y='{y}'/></fieldmap>",
            (x + 2 * y) % 7 == 0,
            digit - 1
        )
    };
    format!("<sudoku type='4'>{}</sudoku>", each(samurai_cells(), field))
}

#[test]
fn sudoq_gives_a_samurai() {
    let puzzle = only(sudoq_samurai());
    assert_eq!(puzzle.givens().rules(), &samurai());
    for (row, column, digit) in samurai_cells() {
        let value =
            |grid: &Grid| grid.get(Cell::new(row + 1, column + 1)).map(|digit| usize::from(digit.get()));
        assert_eq!(value(puzzle.givens()), ((column + 2 * row) % 7 != 0).then_some(digit));
        assert_eq!(value(puzzle.stored_solution().unwrap()), Some(digit));
    }
    assert_refused(
        &sudoq_samurai().replacen("x='1' y='0'", "x='10' y='0'", 1),
        Problem::Damaged,
        "no cell r1c11",
    );
}

fn iss_givens() -> String {
    let given = |(index, digit): (usize, char)| {
        if digit == '.' { String::new() } else { format!("~{}_{digit}", cell(index)) }
    };
    ".".to_owned() + &each(PUZZLE.char_indices(), given)
}

#[test]
fn two_lines_of_iss_are_two_puzzles_though_their_givens_share_no_cell() {
    let givens =
        |cells: std::ops::Range<usize>| each(cells, |index| format!("~{}_{}", cell(index), digit(index)));
    assert_eq!(grids_in(&format!(".{}\n.{}\n", givens(0..17), givens(40..57))).len(), 2);
    assert_eq!(grids_in(&format!(".{}\n.{}\n", givens(0..9), givens(9..18))).len(), 1);
}

#[test]
fn each_result_reads_back_as_the_same_puzzles() {
    let house = ".AllDifferent~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6~R2C4~R2C5~R2C6";
    let variants = [
        iss(),
        ".Cage~0~R1C1~R2C2".into(),
        ".Cage~9~R1C1".into(),
        ".Diagonal~1".into(),
        format!("{house}.~R1C2_2_4_6_8~R9C9_1_3_5_7_9.Cage~8~R2C1~R3C2"),
        format!(".NoBoxes.Jigsaw~{}.Windoku{}", each(0..81, |index| region_of(index).to_string()), iss()),
    ];
    let lines = each(variants, |rules| format!("{}{rules}\n", iss_givens()));
    for input in
        [format!("{PUZZLE}\n{lines}{PUZZLE}\n"), format!("{}{}\n", iss_givens(), iss()), sudoq_samurai()]
    {
        for format in ["xml", "json", "jsonl", "csv"] {
            let result = pipe(&format!("--to {format}"), &input).stdout;
            assert_eq!(grids_in(&result), grids_in(&input), "{format}");
        }
    }
}

#[test]
fn a_result_has_the_lowest_version_that_holds_its_rules() {
    let killer = format!("{}{}\n", iss_givens(), iss());
    let after = |count: usize, format: &str| {
        pipe(&format!("--to {format}"), format!("{PUZZLE}\n").repeat(count) + &killer)
    };
    assert!(pipe("--to xml --rules diagonal,hyper", PUZZLE).stdout.contains("<gridpress version=\"1\">"));
    assert!(after(999, "xml").ok().contains("<gridpress version=\"2\">"));
    let late = after(1000, "xml").ok();
    assert!(
        late.contains("<gridpress version=\"1\">")
            && late.contains("number=\"1001\" status=\"unique\" version=\"2\"")
    );

    let objects = after(1, "jsonl").objects();
    assert_eq!((&objects[0]["version"], &objects[1]["version"]), (&json!(null), &json!(2)));
    assert_eq!(objects[1]["cages"][1], json!({"sum": 7, "cells": ["r1c2", "r1c3"]}));
    assert_refused(
        &after(0, "jsonl").ok().replace("\"version\":2", "\"version\":3"),
        Problem::Unsupported,
        "version 3",
    );

    assert!(pipe("--to csv", PUZZLE).ok().lines().next().unwrap().ends_with(",grade"));
    let table = after(2, "csv").ok();
    assert!(
        table.contains(",grade,grids,cages,houses,odd,even\n")
            && table.lines().all(|row| row.split(',').count() == 21)
    );
    let late = after(10_000, "csv").ends(0, "second header").stdout;
    assert_eq!(grids_in(&late).last(), grids_in(&killer).last());
}

#[test]
fn no_output_loses_a_rule_in_silence() {
    let killer = format!("{}{}\n", iss_givens(), iss());
    for options in ["--to sdm", "--to opensudoku", "--to line --show puzzle"] {
        assert!(!pipe(options, &killer).ends(2, "error").stdout.contains('9'), "{options}");
    }
    assert_eq!(pipe("--to line", &killer).ok(), format!("{SOLUTION} unique\n"));
    assert_eq!(grids_in(&pipe("--theme classic", &killer).ok())[0].rules(), &killer_rules());
    assert_eq!(
        grids_in(&pipe("--theme classic --show puzzle", sudoq_samurai()).ok()),
        grids_in(&sudoq_samurai())
    );
}
