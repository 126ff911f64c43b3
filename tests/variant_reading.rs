//! Killers and overlapping grids: how they are read, refused, mapped and written back.

use gridpress::{
    Arrangement, Axes, Cage, Cell, Constraint, Grid, Hint, Mapping, Problem, Puzzle, ReadOptions, Rules,
    inspect,
};

use crate::support::command::pipe;
use crate::support::{PUZZLE, SOLUTION, by_cells, fixture, only, only_error, read, read_with};

/// A row and a column, from 0.
type Place = (usize, usize);

/// The cages of [`SOLUTION`]: in each row a pair, three cells, a pair and a pair, but for a bend at the top left.
fn cages() -> Vec<(u32, Vec<Place>)> {
    let mut all = vec![vec![(0, 0), (0, 1), (1, 0)], vec![(1, 1)]];
    for row in 0..9 {
        let runs = [0..2, 2..5, 5..7, 7..9].into_iter().skip(usize::from(row < 2));
        all.extend(runs.map(|run| run.map(|column| (row, column)).collect()));
    }
    all.sort();
    let digit = |&(row, column): &Place| u32::from(SOLUTION.as_bytes()[9 * row + column] - b'0');
    all.into_iter().map(|cells| (cells.iter().map(digit).sum(), cells)).collect()
}

fn killer() -> Rules {
    let cage = |(sum, cells): (u32, Vec<Place>)| {
        let cells = cells.into_iter().map(|(row, column)| Cell::new(row + 1, column + 1)).collect();
        Constraint::Cage(Cage { cells, sum: Some(sum) })
    };
    Rules::CLASSIC.and(cages().into_iter().map(cage)).unwrap()
}

/// Each cage in a form that has `{sum}` and `{cells}`, with `between` the cages and `within` their cells.
fn listed(form: &str, between: &str, cell: fn(Place) -> String, within: &str) -> String {
    let cage = |(sum, cells): (u32, Vec<Place>)| {
        let cells: Vec<String> = cells.into_iter().map(cell).collect();
        form.replace("{sum}", &sum.to_string()).replace("{cells}", &cells.join(within))
    };
    cages().into_iter().map(cage).collect::<Vec<_>>().join(between)
}

fn prefixed((row, column): Place) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

fn xml_cages() -> String {
    listed("<cage sum='{sum}' cells='{cells}'/>", "\n", prefixed, " ")
}

fn json_cages() -> String {
    listed(r#"{"sum":{sum},"cells":[{cells}]}"#, ",", |(row, column)| (9 * row + column).to_string(), ",")
}

fn notation() -> String {
    listed("{sum}={cells}", " ", prefixed, "+")
}

fn cage_of(place: Place) -> usize {
    cages().iter().position(|(_, cells)| cells.contains(&place)).unwrap()
}

fn rows_of(side: usize, cell: impl Fn(Place) -> String, within: &str) -> Vec<String> {
    (0..side)
        .map(|row| (0..side).map(|column| cell((row, column))).collect::<Vec<_>>().join(within))
        .collect()
}

fn with(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

#[track_caller]
fn only_with(input: &str, options: ReadOptions) -> Puzzle {
    let (mut puzzles, errors) = read_with(input, options);
    assert!(errors.is_empty() && puzzles.len() == 1, "{} puzzles and {errors:?} in {input}", puzzles.len());
    puzzles.remove(0)
}

/// Members of a JSON object, and children of an element, that each list all the cages.
fn spellings() -> (Vec<String>, Vec<String>) {
    let object = r#"{"sum":{sum},"cells":[{cells}]}"#;
    let sums = listed("{sum}", ",", prefixed, "");
    let map = |first: usize| rows_of(9, |place| (cage_of(place) + first).to_string(), ",").join("],[");
    let letter = |cage: usize| char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJK"[cage]);
    let keyed =
        cages().into_iter().enumerate().rev().map(|(cage, (sum, _))| format!(r#""{}":{sum}"#, letter(cage)));
    let json = vec![
        format!(r#""cages":[{}]"#, json_cages()),
        format!(r#""groups":[{}]"#, json_cages().replace("sum", "total")),
        format!(r#""killer":{{"cages":[{}]}}"#, json_cages()),
        format!(r#""type":"killer","islands":[{}]"#, json_cages().replace("sum", "value")),
        format!(r#""groups":[{}]"#, listed("[{sum},[{cells}]]", ",", |(r, c)| format!("[{r},{c}]"), ",")),
        format!(r#""clues":[{}]"#, json_cages()),
        format!(r#""sums":[{}]"#, json_cages().replace("sum", "value")),
        format!(r#""constraints":[{}]"#, json_cages().replace("{", r#"{"type":"cage","#)),
        format!(r#""cages":[{}]"#, listed(object, ",", |(r, c)| format!("[{r},{c}]"), ",")),
        format!(r#""areas":[{}]"#, listed(object, ",", |(r, c)| format!("[{},{}]", r + 1, c + 1), ",")),
        format!(r#""regions":[{}]"#, listed(object, ",", |(r, c)| format!(r#"{{"x":{c},"y":{r}}}"#), ",")),
        format!(r#""cages":[{}]"#, listed(object, ",", |(r, c)| format!("{}", 9 * r + c + 1), ",")),
        format!(r#""cages":[{}]"#, listed(object, ",", |(r, c)| format!("{}{}", r + 1, c + 1), ",")),
        format!(r#""cages":[{}]"#, listed(object, ",", |(r, c)| format!(r#""{r},{c}""#), ",")),
        format!(r#""cages":[{}]"#, listed("[{sum},[{cells}]]", ",", |(r, c)| format!("[{c},{r}]"), ",")),
        format!(r#""cages":[{}]"#, listed(r#""{sum}: {cells}""#, ",", prefixed, " ")),
        format!(
            r#""cages":[{}],"sums":[{sums}]"#,
            listed("[{cells}]", ",", |(r, c)| format!("{}", 9 * r + c), ",")
        ),
        format!(r#""cages":"{}""#, notation()),
        format!(r#""cages":[[{}]],"sums":[{sums}]"#, map(1)),
        format!(r#""totals":[{sums}],"layout":[[{}]]"#, map(0)),
        format!(r#""cages":{{"map":[[{}]],"sums":[{sums}]}}"#, map(0)),
        format!(
            r#""cageMap":["{}"],"cageSums":{{{}}}"#,
            rows_of(9, |place| letter(cage_of(place)).into(), "").join(r#"",""#),
            keyed.collect::<Vec<_>>().join(",")
        ),
    ];
    let lettered = |(row, column): Place| format!("{}{}", char::from(b'A' + row as u8), column + 1);
    let as_in_sheet = |(row, column): Place| format!("{}{}", char::from(b'A' + column as u8), row + 1);
    let with_axes = |(row, column): Place| format!("<cell row='{}' col='{}'/>", row + 1, column + 1);
    let xml = vec![
        xml_cages(),
        format!("<constraints>{}</constraints>", xml_cages()),
        format!("<cages>{}</cages>", notation()),
        format!("<cages>{}</cages>", listed("<cage total='{sum}'>{cells}</cage>", "", with_axes, "")),
        format!(
            "<zones>{}</zones>",
            listed("<zone><sum>{sum}</sum><cells>{cells}</cells></zone>", "", with_axes, "")
        ),
        listed("<region value='{sum}'>{cells}</region>", "", with_axes, ""),
        listed("<group target='{sum}'>{cells}</group>", "", lettered, ","),
        listed("<cage cells='{cells}'>{sum}</cage>", "", as_in_sheet, " "),
        listed("<shape sum='{sum}'>{cells}</shape>", "", |(row, column)| (9 * row + column).to_string(), " "),
        listed(
            "<käfig summe='{sum}' zellen='{cells}'/>",
            "",
            |(row, column)| format!("({row},{column})"),
            ",",
        ),
        format!(
            "<cagemap>{}</cagemap><sums>{sums}</sums>",
            rows_of(9, |place| cage_of(place).to_string(), " ").join("\n")
        ),
    ];
    (json, xml)
}

#[test]
fn cages_are_read_by_their_shape_with_and_without_givens() {
    let ((json, xml), blank) = (spellings(), "0".repeat(81));
    let in_json = json.iter().flat_map(|cages| {
        [
            (format!(r#"{{"name":"Tea",{cages}}}"#), &*blank),
            (format!(r#"{{{cages},"grid":"{PUZZLE}","name":"Tea"}}"#), PUZZLE),
            (
                format!(
                    r#"[{{"name":"Tea","board":[[{}]],{cages}}}]"#,
                    rows_of(9, |_| "0".into(), ",").join("],[")
                ),
                &blank,
            ),
        ]
    });
    let in_xml = xml.iter().flat_map(|cages| {
        [
            (format!("<killer name='Tea'>{cages}</killer>"), &*blank),
            (format!("<day><name>Tea</name><grid>{PUZZLE}</grid>{cages}</day>"), PUZZLE),
            (format!("<pack><puzzle name='Tea' givens='{PUZZLE}'>{cages}</puzzle></pack>"), PUZZLE),
        ]
    });
    let others = [
        (format!("<puzzle name='Tea' cages='{}'>{PUZZLE}</puzzle>", notation()), PUZZLE),
        (format!("name,givens,cages\nTea,{PUZZLE},{}\n", notation()), PUZZLE),
        (format!("name,cages\nTea,{}\n", notation()), &blank),
    ];
    let mut failures = Vec::new();
    for (input, givens) in in_json.chain(in_xml).chain(others) {
        let expected = Grid::new(killer(), givens.parse::<Grid>().unwrap().values()).unwrap();
        let (puzzles, errors) = read(&input);
        let found: Vec<_> =
            puzzles.iter().map(|puzzle| (puzzle.givens(), puzzle.metadata().name.as_deref())).collect();
        if found != [(&expected, Some("Tea"))] || !errors.is_empty() {
            failures.push(format!("{found:?} {:?} in {input:.300}", errors.first().map(ToString::to_string)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn each_cell_may_name_its_cage() {
    let cells = by_cells(PUZZLE, |row, column, digit| {
        format!("<cell row='{row}' col='{column}' cage='{}'>{digit}</cell>", cage_of((row, column)))
    });
    let sums = cages().into_iter().enumerate().map(|(id, (sum, _))| format!("<cage id='{id}' sum='{sum}'/>"));
    let puzzle = only(format!("<puzzle>{cells}{}</puzzle>", sums.collect::<String>()));
    assert_eq!((puzzle.givens().rules(), &*puzzle.givens().to_string()), (&killer(), PUZZLE));
    assert!(only_error(format!("<puzzle>{cells}</puzzle>")).message().contains("0 sums"));
}

#[test]
fn the_puzzles_of_a_pack_each_keep_their_own_cages() {
    let (cages, json, blank) = (xml_cages(), json_cages(), ".".repeat(81));
    for input in [
        format!("<book><killer>{cages}</killer><sudoku>{PUZZLE}</sudoku><killer>{cages}</killer></book>"),
        format!(
            "<book><day>{cages}</day><day>{PUZZLE}</day><day>{cages}<solution>{SOLUTION}</solution></day></book>"
        ),
        format!(
            "<book><a><grid>{blank}</grid>{cages}</a><b>{PUZZLE}</b><c><grid>{blank}</grid>{cages}</c></book>"
        ),
        format!(r#"{{"easy":{{"cages":[{json}]}},"medium":"{PUZZLE}","hard":{{"cages":[{json}]}}}}"#),
        format!("{{\"cages\":[{json}]}}\n{{\"grid\":\"{PUZZLE}\"}}\n{{\"cages\":[{json}]}}\n"),
    ] {
        let (puzzles, errors) = read(&input);
        let rules: Vec<Rules> = puzzles.iter().map(|puzzle| puzzle.givens().rules().clone()).collect();
        assert!(
            rules == [killer(), Rules::CLASSIC, killer()] && errors.is_empty(),
            "{errors:?} in {input:.200}"
        );
    }
    let (puzzles, errors) = read(format!("<book><p>{PUZZLE}</p><p>{PUZZLE}</p>{cages}</book>"));
    assert!(puzzles.is_empty() && errors[0].message().contains("several puzzles"));
}

#[test]
fn odd_and_even_cells_and_further_houses_are_read() {
    let house = || (0..9).map(|nth| Cell::new(nth / 3 * 3 + 1, nth % 3 * 3 + 1));
    let [odd, even] = [Constraint::Odd(Cell::new(1, 1)), Constraint::Even(Cell::new(1, 2))];
    let expected = Rules::CLASSIC.and([odd, even, Constraint::House(house().collect())]).unwrap();
    let cells = house().map(|cell| cell.to_string()).collect::<Vec<_>>();
    for input in [
        format!(
            "<p rules='odd-even extra-houses' odd='r1c1' even='r1c2' houses='{}'>{PUZZLE}</p>",
            cells.join("+")
        ),
        format!(r#"{{"grid":"{PUZZLE}","oddCells":[0],"evenCells":["r1c2"],"extraRegions":[{cells:?}]}}"#),
        format!(
            "<p><grid>{PUZZLE}</grid><parity>{:.<81}</parity><extraregion cells='{}'/></p>",
            "oe",
            cells.join(" ")
        ),
        format!("puzzle,odd,even,houses\n{PUZZLE},r1c1,r1c2,{}\n", cells.join("+")),
    ] {
        assert_eq!(only(&input).givens().rules(), &expected, "{input}");
    }
    let lone_number = only_error(format!("<p><grid>{PUZZLE}</grid><odd>5</odd></p>"));
    assert!(lone_number.to_string().contains("a cell or a count"), "{lone_number}");
    let rising = Rules::CLASSIC.and([Constraint::RisingDiagonal]).unwrap();
    assert_eq!(only(format!("<p rules='rising-diagonal'>{PUZZLE}</p>")).givens().rules(), &rising);
}

#[test]
fn a_base_or_an_axis_that_nothing_shows_is_not_guessed() {
    let one_cage = |cells: &str| format!(r#"{{"grid":"{PUZZLE}","cages":[{{"sum":9,"cells":{cells}}}]}}"#);
    let first_cell =
        |input: &str, options| only_with(input, options).givens().rules().cages().next().unwrap().cells[0];
    let (indices, pairs) = (one_cage("[30,31]"), one_cage("[[3,0],[3,1]]"));
    assert_eq!(only_error(&indices).hint(), Some(&Hint::StateBase));
    assert_eq!(first_cell(&indices, with(|options| options.base = Some(0))), Cell::new(4, 4));
    assert_eq!(first_cell(&indices, with(|options| options.base = Some(1))), Cell::new(4, 3));
    assert_eq!(only_error(&pairs).hint(), Some(&Hint::StateAxes));
    assert_eq!(first_cell(&pairs, with(|options| options.axes = Some(Axes::ColumnFirst))), Cell::new(1, 4));
    // The stored solution has 7 and 1 in r4c1 and r4c2, and 6 and 1 in r1c4 and r2c4.
    let solved = pairs
        .replace(r#""sum":9"#, r#""sum":7"#)
        .replace("]}]}", &format!(r#"]}}],"solution":"{SOLUTION}"}}"#));
    assert_eq!(first_cell(&solved, ReadOptions::default()), Cell::new(1, 4));
    let by_listing = only(format!("{{{}}}", spellings().0[8]));
    assert_eq!(by_listing.notes()[0].hint(), Some(&Hint::StateAxes));
}

#[test]
fn a_flawed_cage_is_reported_with_its_place() {
    for (cage, words) in [
        ("<cage sum='9' cells='r1c2 r1c3'/>", "r1c2 is in two cages"),
        ("<cage sum='18' cells='r5c5 r5c6'/>", "no 2 different digits make the sum 18"),
        ("<cage sum='9' cells='r5c5 r5c12'/>", "no cell r5c12"),
        ("<cage sum='9' cells='r5c5-r5c8'/>", "form that is not supported"),
        ("<cage sum='many' cells='r5c5 r5c6'/>", "form that is not supported"),
        ("<cage sum='9' op='*' cells='r5c5 r5c6'/>", "mathdoku"),
    ] {
        let error =
            only_error(format!("<p><grid>{PUZZLE}</grid>\n<cage sum='11' cells='r1c1 r1c2'/>\n  {cage}</p>"));
        let place = error.position().map(|at| (at.line, at.column));
        assert!(error.message().contains(words) && place == Some((3, 3)), "{error}");
    }
}

#[test]
fn no_puzzle_is_solved_without_a_rule_that_it_states() {
    let (cages, json) = (xml_cages(), json_cages());
    for (input, words) in [
        (format!("<p type='killer'>{PUZZLE}</p>"), "cages of this killer"),
        (format!("<p type='samurai'>{PUZZLE}</p>"), "samurai"),
        (format!("<p variant='little killer'>{cages}</p>"), "little killer"),
        (format!("<p>{cages}<thermo cells='r1c1 r1c2'/></p>"), "thermo"),
        (format!("<p><constraints>{cages}<snake cells='r1c1 r1c2'/></constraints></p>"), "snake"),
        (format!("<p><grid>{PUZZLE}</grid><extras>{cages}<snake cells='r1c1 r1c2'/></extras></p>"), "snake"),
        (format!(r#"{{"grid":"{PUZZLE}","littleKillers":[{json}]}}"#), "littlekiller"),
        (format!(r#"{{"grid":"{PUZZLE}","arrows":[{json}]}}"#), "arrows"),
        (format!(r#"{{"grid":"{PUZZLE}","diagonalSums":[{json}]}}"#), "diagonalSums"),
        (
            format!(r#"{{"cages":[{json}],"rules":"Digits may repeat within the cages of this one."}}"#),
            "repeats",
        ),
        (format!(r#"{{"cages":[{json}],"givens":[[0,0,9],[0,2,5]]}}"#), "the givens in"),
    ] {
        let error = only_error(&input);
        assert!(error.problem() == Problem::Unsupported && error.message().contains(words), "{error}");
    }
    let damaged = only_error(format!(r#"{{"cages":[{json}],"grid":"{}"}}"#, &PUZZLE[..60]));
    assert_eq!(damaged.problem(), Problem::Damaged);
}

/// A solution of any overlapping 9x9 grids, from a formula, and givens that leave a few scattered blanks.
fn solved_at((row, column): Place) -> u8 {
    ((3 * (row % 3) + row / 3 + column) % 9 + 1) as u8
}

fn given_at(place @ (row, column): Place) -> u8 {
    if (row * row + 3 * column + row * column) % 7 == 0 { 0 } else { solved_at(place) }
}

const SAMURAI: [Place; 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

fn is_in(corners: &[Place], (row, column): Place) -> bool {
    corners.iter().any(|&(top, left)| (top..top + 9).contains(&row) && (left..left + 9).contains(&column))
}

fn drawn(corners: &[Place], digit: fn(Place) -> u8, [blank, hole, within]: [&str; 3]) -> Vec<String> {
    let extent = |line: fn(&Place) -> usize| corners.iter().map(line).max().unwrap() + 9;
    let cell = |place: Place| match digit(place) {
        _ if !is_in(corners, place) => hole.to_owned(),
        0 => blank.to_owned(),
        digit => digit.to_string(),
    };
    let row = |row| {
        (0..extent(|corner| corner.1)).map(|column| cell((row, column))).collect::<Vec<_>>().join(within)
    };
    (0..extent(|corner| corner.0)).map(row).collect()
}

fn printed(corners: &[Place], digit: fn(Place) -> u8) -> String {
    drawn(corners, digit, [".", "-", ""]).concat()
}

fn five_grids(digit: fn(Place) -> u8) -> [String; 5] {
    SAMURAI.map(|(top, left)| {
        rows_of(9, |(row, column)| digit((top + row, left + column)).to_string(), "").concat()
    })
}

/// In each of them every cell is written out, so that a solution has a place.
fn samurai_forms() -> Vec<String> {
    let rows = |spelling| drawn(&SAMURAI, given_at, spelling);
    let [a, b, c, d, e] = five_grids(given_at);
    let cell = |place @ (row, column): Place| match given_at(place) {
        _ if !is_in(&SAMURAI, place) => String::new(),
        digit => format!("<cell row='{row}' col='{column}' value='{digit}'/>"),
    };
    vec![
        rows(["0", ".", ""]).join("\n"),
        rows([".", " ", ""]).join("\r\n"),
        rows([".", "#", ""]).join("\n"),
        rows([".", "x", " "]).join("\n"),
        format!("21 21\n{}\n", rows(["-", "-", " "]).join("\n")),
        rows(["0", "", ","]).join("\n"),
        rows([".", " ", " "]).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n\n"),
        rows([".", "-", ""]).concat(),
        format!("<puzzle>{}</puzzle>", rows([".", "", ""]).concat()),
        format!("<pre>\n{}\n</pre>", rows([".", " ", ""]).join("\n")),
        format!("<samurai><row>{}</row></samurai>", rows(["0", "*", ""]).join("</row><row>")),
        format!(
            "<table><tr><td>{}</td></tr></table>",
            rows(["", "", "</td><td>"]).join("</td></tr><tr><td>")
        ),
        format!("<puzzle>{}</puzzle>", rows_of(21, cell, "").concat()),
        format!(r#"{{"grid":[[{}]]}}"#, rows(["0", "-1", ","]).join("],[")),
        format!(r#"{{"size":21,"grid":[{}]}}"#, rows(["0", "null", ","]).join(",")),
        format!(r#"[[{}]]"#, rows(["0", "\"X\"", ","]).join("],[")),
        format!("{a}\n{b}\n{c}\n{d}\n{e}\n"),
        format!(
            "<puzzle><grid>{c}</grid><grid>{a}</grid><grid>{b}</grid><grid>{e}</grid><grid>{d}</grid></puzzle>"
        ),
        format!(r#"{{"type":"samurai","grids":{:?}}}"#, [a, b, c, d, e]),
    ]
}

#[test]
fn a_samurai_is_read_with_any_spelling_of_holes_and_as_five_grids() {
    for input in samurai_forms() {
        let puzzle = only(&input);
        assert_eq!(puzzle.givens().rules().to_string(), "9x9 samurai", "{input}");
        assert_eq!(
            (puzzle.givens().to_string(), puzzle.notes()),
            (printed(&SAMURAI, given_at), &[][..]),
            "{input}"
        );
    }
}

#[test]
fn a_samurai_has_its_stored_solution_in_either_form() {
    let (givens, solved) = (five_grids(given_at), five_grids(solved_at));
    let pairs = givens.iter().zip(&solved).map(|(a, b)| format!(r#"{{"initial":"{a}","solution":"{b}"}}"#));
    let whole = printed(&SAMURAI, solved_at);
    for input in [
        format!(r#"{{"grids":[{}]}}"#, pairs.collect::<Vec<_>>().join(",")),
        format!(r#"{{"grids":{givens:?},"solutions":{solved:?}}}"#),
        format!(r#"{{"grids":{givens:?},"solution":"{whole}"}}"#),
        format!("{}\n{whole}\n", printed(&SAMURAI, given_at)),
    ] {
        assert_eq!(only(&input).stored_solution().map(Grid::to_string), Some(whole.clone()), "{input}");
    }
}

#[test]
fn other_arrangements_are_stated_by_name_or_by_their_corners() {
    let sohei = [(0, 6), (6, 0), (6, 12), (12, 6)];
    let windmill = [(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)];
    let (butterfly, pair) = ([(0, 0), (0, 3), (3, 0), (3, 3)], [(0, 0), (3, 6)]);
    let text = |corners| drawn(corners, given_at, [".", ".", " "]).join("\n");
    for (corners, named) in [
        (&sohei[..], Arrangement::Sohei),
        (&windmill, Arrangement::Windmill),
        (&butterfly, Arrangement::Butterfly),
    ] {
        let stated = only_with(&text(corners), with(|options| options.arrangement = Some(named)));
        assert_eq!(stated.givens().to_string(), printed(corners, given_at));
        assert_eq!(only(format!("<p type='{named}'>{}</p>", text(corners))).givens(), stated.givens());
    }
    assert_eq!(only(text(&sohei)).notes()[0].hint(), Some(&Hint::StateOverlap));
    assert_eq!(only_error(text(&butterfly)).hint(), Some(&Hint::StateOverlap));
    let (givens, solution) = (printed(&pair, given_at), printed(&pair, solved_at));
    assert_eq!(only(format!(r#"{{"givens":"{givens}","grids":"r1c1 r4c7"}}"#)).givens().to_string(), givens);
    assert!(pipe("--rules r1c1,r4c7 --to line", text(&pair)).ok().contains(&solution));
    pipe("--rules samurai", text(&sohei)).ends(2, "is a hole");
    pipe("--rules r1c1,r2c2", "").ends(2, "share whole boxes");
}

#[test]
fn five_grids_are_known_by_their_shared_boxes_which_must_agree() {
    let mut grids = five_grids(solved_at).map(|grid| format!("0{}", &grid[1..]));
    grids[4].replace_range(1..2, if solved_at((12, 13)) == 1 { "2" } else { "1" });
    let error = only_error(grids.join("\n"));
    assert!(error.message().contains("r13c14") && error.position().unwrap().line == 5, "{error}");
    let is_shared = |place: Place| SAMURAI.iter().filter(|&&corner| is_in(&[corner], place)).count() > 1;
    let unshared = SAMURAI.map(|(top, left)| {
        let digit = |(row, column): Place| (top + row, left + column);
        rows_of(9, |place| if is_shared(digit(place)) { 0 } else { given_at(digit(place)) }.to_string(), "")
            .concat()
    });
    assert_eq!(only(unshared.join("\n")).givens().rules().to_string(), "9x9 samurai");
    assert_eq!(read([PUZZLE; 5].join("\n")).0.len(), 5);
}

#[test]
fn each_of_five_grids_may_list_its_own_cages_but_not_other_rules_than_the_rest() {
    let samurai = |more: &dyn Fn(usize) -> String| {
        let grids = five_grids(given_at);
        // The middle grid comes first.
        let grid = |nth: usize| format!("<grid givens='{}' {}/>\n", grids[nth], more(nth));
        format!("<puzzle>{}</puzzle>", [2, 0, 1, 3, 4].map(grid).concat())
    };
    let sum = |(top, left): Place| solved_at((top + 3, left + 3)) + solved_at((top + 3, left + 4));
    let caged = only(samurai(&|nth| format!("cages='{}=r4c4+r4c5'", sum(SAMURAI[nth]))));
    let cage = |corner @ (top, left): Place| Cage {
        cells: vec![Cell::new(top + 4, left + 4), Cell::new(top + 4, left + 5)],
        sum: Some(sum(corner).into()),
    };
    assert_eq!(caged.givens().rules().cages().cloned().collect::<Vec<_>>(), SAMURAI.map(cage));
    assert!(only(samurai(&|_| "diagonal='true'".into())).givens().rules().has_diagonals());
    for rule in ["diagonal='true'", "type='jigsaw'", "type='thermo'"] {
        let error = only_error(samurai(&|nth| if nth == 3 { rule } else { "" }.into()));
        assert_eq!((error.problem(), error.position().unwrap().line), (Problem::Unsupported, 4), "{error}");
    }
}

/// The boxes of a samurai, numbered from 1 in a 7x7, but two cells with the same digit have changed boxes.
fn region_at(place @ (row, column): Place) -> u8 {
    match place {
        (0, 3) => 1,
        (1, 0) => 2,
        _ => (row / 3 * 7 + column / 3 + 1) as u8,
    }
}

fn jigsaw_samurai() -> String {
    let regions = drawn(&SAMURAI, region_at, ["", "-", " "]).join("\n");
    format!("<p><grid>{}</grid><regions>{regions}</regions></p>", printed(&SAMURAI, given_at))
}

#[test]
fn overlapping_grids_may_have_jigsaw_regions() {
    let labels: Vec<u8> = (0..441).map(|index| region_at((index / 21, index % 21))).collect();
    let rules = Rules::CLASSIC.arranged_as(Arrangement::Samurai).unwrap().and_regions(&labels).unwrap();
    assert_eq!(rules.to_string(), "9x9 samurai jigsaw");
    let rows = drawn(&SAMURAI, region_at, ["", "0", ","]).join("],[");
    let json = format!(r#"{{"grid":"{}","regions":[[{rows}]]}}"#, printed(&SAMURAI, given_at));
    for input in [jigsaw_samurai(), json] {
        assert_eq!(only(&input).givens().rules(), &rules, "{input}");
    }
    assert!(pipe("--to line", jigsaw_samurai()).ok().contains(&printed(&SAMURAI, solved_at)));
}

#[test]
fn a_mapping_says_where_the_cages_are_and_inspect_proposes_one() {
    let cages =
        listed("<k n='{sum}'>{cells}</k>", "", |(row, column)| format!("<z a='{row}' b='{column}'/>"), "");
    let lines = "puzzle=/q\ncage=k\nsum=@n\nmembers=z/concat('r', @a + 1, 'c', @b + 1)";
    let options = with(|options| options.mapping = Some(Mapping::new().with_lines(lines).unwrap()));
    assert_eq!(only_with(&format!("<q>{cages}</q>"), options).givens().rules(), &killer());

    let (json, xml) = spellings();
    let inputs = [0, 1, 8, 17, 18].map(|form| format!(r#"{{"grid":"{PUZZLE}",{}}}"#, json[form]));
    for input in inputs.into_iter().chain([0, 1, 3].map(|form| format!("<killer>{}</killer>", xml[form]))) {
        let run = inspect(input.as_bytes(), &ReadOptions::default()).runs.remove(0);
        assert!(run.sources.iter().any(|(what, _)| *what == "cage") && run.mapping.is_some(), "{run:?}");
        let mapped = only_with(&input, with(|options| options.mapping = run.mapping));
        assert_eq!(mapped.givens(), only(&input).givens());
    }
    let shown = pipe("inspect", format!("<killer>{}</killer>", xml_cages())).ok();
    assert!(shown.contains("--map 'cage=cage' --map 'sum=@sum' --map 'members=@cells'"), "{shown}");
}

#[test]
fn a_samurai_is_filled_where_it_is_written() {
    for input in samurai_forms() {
        let run = pipe("--to source --fill", &input);
        assert_eq!(run.status, 0, "{} for {input}", run.stderr);
        assert_eq!(only(run.stdout).givens().to_string(), printed(&SAMURAI, solved_at), "{input}");
    }
    let added = pipe("--to source --add solution", samurai_forms().pop().unwrap()).ok();
    assert_eq!(only(added).stored_solution().unwrap().to_string(), printed(&SAMURAI, solved_at));
}

#[test]
fn a_killer_is_filled_dropped_and_sorted_with_its_cages() {
    let sample = std::fs::read_to_string(fixture("killer.xml")).unwrap();
    let filled = only(pipe("--to source --fill", &sample).ok());
    assert_eq!(
        (filled.givens(), &*filled.stored_solution().unwrap().to_string()),
        (only(&sample).givens(), SOLUTION)
    );

    let (grid, cages) = (format!("<grid>{PUZZLE}</grid>"), xml_cages());
    let filled = only(pipe("--to source --fill", format!("<p>{grid}{cages}</p>")).ok());
    assert_eq!(
        (filled.givens().rules(), &*filled.stored_solution().unwrap().to_string()),
        (&killer(), SOLUTION)
    );
    for input in [
        format!("<book><p name='b'>{grid}{cages}</p><p name='a'>{grid}</p></book>"),
        format!("<book><name>b</name>{cages}{grid}<name>a</name><cage sum='9' cells='r1c1'/>{grid}</book>"),
        format!(
            r#"[{{"name":"b","grid":"{PUZZLE}","cages":[{}]}},{{"name":"a","grid":"{PUZZLE}"}}]"#,
            json_cages()
        ),
    ] {
        let dropped = pipe("--to source --where name=a", &input).ok();
        assert!(
            dropped.matches("sum").count() <= 1 && only(&dropped).metadata().name.as_deref() == Some("a"),
            "{dropped}"
        );
        let (sorted, _) = read(pipe("--to source --sort name", &input).ok());
        assert_eq!(sorted[1].givens().rules(), &killer());
    }
}

#[test]
fn an_embedded_puzzle_takes_its_cages_and_all_its_grids_along() {
    let (cages, grids) =
        (xml_cages(), five_grids(given_at).map(|grid| format!("<grid>{grid}</grid>")).concat());
    for puzzle in [
        format!("<killer>{cages}</killer>"),
        format!("<sudoku><grid>{PUZZLE}</grid>{cages}<solution>{SOLUTION}</solution></sudoku>"),
        format!("<div><pre>{PUZZLE}</pre>{cages}</div>"),
        format!("<samurai>{grids}</samurai>"),
        format!("<div>{}</div>", grids.replace("grid>", "pre>")),
    ] {
        let page =
            format!("<html xmlns='http://www.w3.org/1999/xhtml'><body><p>Today</p>{puzzle}</body></html>");
        let embedded = pipe("--to embed --show puzzle", &page).ok();
        assert!(["<cage", "<grid", "<pre"].iter().all(|tag| !embedded.contains(tag)), "{embedded}");
        assert_eq!(only(&embedded).givens(), only(&page).givens());
    }
}

#[test]
fn results_read_back_with_their_rules() {
    let pair = [(0, 0), (3, 6)];
    let with_all = format!(
        "<p odd='r1c1' even='r1c2' rules='falling-diagonal'><grid>{PUZZLE}</grid>{}</p>",
        xml_cages()
    );
    let overlapping = format!("<p grids='r1c1 r4c7'>{}</p>", printed(&pair, given_at));
    let samurai = std::fs::read_to_string(fixture("samurai.txt")).unwrap();
    for input in [with_all, overlapping, samurai, jigsaw_samurai()] {
        for format in ["xml", "json", "jsonl", "csv", "html --theme modern --show puzzle"] {
            let result = pipe(&format!("--to {format}"), &input).stdout;
            assert_eq!(only(&result).givens(), only(&input).givens(), "{format}");
        }
    }
}

#[test]
fn a_full_grid_beside_cages_is_never_shown() {
    let cages = listed("<cage sum='{sum}' cells='{cells}'/>", "", prefixed, " ");
    for name in ["completed", "grid", "key"] {
        let input = format!("<killer><{name}>{SOLUTION}</{name}>{cages}</killer>");
        let puzzle = only(&input);
        assert_eq!(puzzle.givens(), &Grid::new(killer(), &[0; 81]).unwrap(), "{name}");
        assert_eq!((&puzzle.metadata().id, &puzzle.metadata().name), (&None, &None), "{name}");
        assert!(!pipe("--to embed --show puzzle", &input).stdout.contains(SOLUTION), "{name}");
    }
}

#[test]
fn rules_on_a_line_or_under_another_name_are_applied() {
    let cages = listed("{sum}={cells}", " ", prefixed, "+");
    let in_words = listed(r#"{"addsTo":{sum},"squares":["{cells}"]}"#, ",", prefixed, r#"",""#);
    let prose = "<rules>Digits in a cage add up to its sum. No digit may repeat in a cage.</rules>";
    for input in [
        format!("{PUZZLE}\ncages: {cages}\n"),
        format!("<p grid='{PUZZLE}' sums='{cages}'/>"),
        format!("<p grid='{PUZZLE}' cages='{cages}'>{prose}</p>"),
        format!("puzzle,sums\n{PUZZLE},{cages}\n"),
        format!(r#"{{"grid":"{PUZZLE}","pens":[{in_words}]}}"#),
    ] {
        assert_eq!(only(&input).givens().rules(), &killer(), "{input}");
    }
    let even = Rules::CLASSIC.and([Constraint::Even(Cell::new(1, 2))]).unwrap();
    assert_eq!(only(format!("{PUZZLE}\neven: r1c2\n")).givens().rules(), &even);
}

#[test]
fn a_rule_that_is_not_understood_is_never_dropped() {
    let (cages, cage) = (listed("{sum}={cells}", " ", prefixed, "+"), "<cage sum='8' cells='r1c1 r1c2'/>");
    for (input, cause) in [
        (format!("{PUZZLE}\nthermo: {cages}\n"), "thermo"),
        (format!("{PUZZLE}\nCages:\n8 = r1c1 r1c2\n"), "lines of their own"),
        (format!("puzzle,pens\n{PUZZLE},{cages}\n"), "pens"),
        (format!("<p grid='{PUZZLE}' pens='{cages}'/>"), "pens"),
        (format!(r#"{{"grid":"{PUZZLE}","pens":[{{"gives":8,"squares":["A1","A2"]}}]}}"#), "pens"),
        (format!(r#"{{"grid":"{PUZZLE}","cages":[["r1c1","r1c2"]],"totals":[8,9]}}"#), "2 sums"),
        (format!("<p grid='{PUZZLE}'><cages operator='*'>{cage}</cages></p>"), "mathdoku"),
        (format!("<p grid='{PUZZLE}' allowRepeats='true'>{cage}</p>"), "repeats"),
        (format!("<p grid='{PUZZLE}'>{}</p>", cage.replace("sum", "product")), "mathdoku"),
        (format!("<p grid='{PUZZLE}'>{}</p>", cage.replace("c2", "cl")), "r1cl"),
        (format!("<p grid='{PUZZLE}'><cage sum='5'><cell row='A' col='0'/></cage></p>"), "not supported"),
    ] {
        pipe("--to line", &input).ends(2, cause);
    }
    pipe("--to line", format!("Samurai X\n{}", include_str!("../fixtures/samurai.txt")))
        .ends(0, "mention diagonal");
    pipe("--to line", format!("<p grid='{PUZZLE}' even='r1c1'/>")).ends(1, "its givens break");
}

#[test]
fn answers_find_a_killer_without_givens_and_the_five_grids_of_a_samurai() {
    let cages =
        SOLUTION.chars().enumerate().map(|(cell, sum)| format!("{sum}={}", prefixed((cell / 9, cell % 9))));
    let killer = format!("<killer name='K' cages='{}'/>", cages.collect::<Vec<_>>().join(" "));
    let samurai = include_str!("../fixtures/samurai.txt");
    let page = pipe("--theme modern", format!("<week>{killer}<samurai>{samurai}</samurai></week>")).ok();
    pipe("check", page).ends(0, "2 puzzles checked, 0 failed");

    let [givens, answers] = [given_at, solved_at].map(|digit| five_grids(digit).join("\n"));
    let puzzle = only(format!("{givens}\n\nSolution\n{answers}\n"));
    assert!(puzzle.notes().is_empty() && puzzle.stored_solution().is_some());
}

#[test]
fn a_long_pack_of_samurai_as_five_grids_is_joined() {
    let (puzzles, errors) = read((five_grids(given_at).join("\n") + "\n").repeat(30));
    assert_eq!((puzzles.len(), errors), (30, vec![]));
}

/// The cage of r4c4 and r4c5 in each grid, as that grid lists it.
fn own_cages() -> [String; 5] {
    SAMURAI.map(|(top, left)| {
        format!("{}=r4c4+r4c5", solved_at((top + 3, left + 3)) + solved_at((top + 3, left + 4)))
    })
}

#[test]
fn cages_beside_each_of_five_grids_count_within_that_grid() {
    let each = |form: &str| -> String {
        let pairs = five_grids(given_at).into_iter().zip(own_cages());
        pairs.map(|(grid, cages)| form.replace("{grid}", &grid).replace("{cages}", &cages)).collect()
    };
    for input in [
        each("{grid} {cages}\n"),
        each("{grid},{cages}\n"),
        each("{grid} cages: {cages}\n"),
        each("{grid}\ncages: {cages}\n"),
        format!("<puzzle>{}</puzzle>", each("<cages>{cages}</cages><grid>{grid}</grid>")),
    ] {
        let firsts: Vec<Cell> = only(&input).givens().rules().cages().map(|cage| cage.cells[0]).collect();
        assert_eq!(firsts, SAMURAI.map(|(top, left)| Cell::new(top + 4, left + 4)), "{input}");
    }
    let [a, b, c, d, e] = five_grids(given_at);
    let unclear = only_error(format!("{a}\n{b}\n{c}\n{d}\ncages: {}\n{e}\n", own_cages()[3]));
    assert!(unclear.message().contains("nothing says whose"), "{unclear}");
    let without_givens = format!(
        "<samurai>{}</samurai>",
        "<grid><cage sum='3' cells='r1c4 r1c5'/><cage sum='3' cells='r9c4 r9c5'/></grid>".repeat(5)
    );
    assert_eq!(only(without_givens).givens().rules().cages().count(), 10);
}

#[test]
fn cells_on_the_line_of_a_puzzle_are_its_cages_or_are_refused() {
    assert_eq!(only(format!("{PUZZLE} {}", notation())).givens().rules(), &killer());
    assert_eq!(only_error(format!("{PUZZLE} r1c1 r1c2 r1c3")).problem(), Problem::Unsupported);
}

#[test]
fn each_cell_of_a_samurai_may_name_its_region() {
    let cell = |place @ (row, column): Place| match is_in(&SAMURAI, place) {
        true => format!(
            "<cell row='{row}' col='{column}' region='{}' value='{}'/>",
            region_at(place),
            given_at(place)
        ),
        false => String::new(),
    };
    let regions = drawn(&SAMURAI, region_at, ["", "-", " "]).join(" ");
    let text = format!("{}\nregions: {regions}\n", drawn(&SAMURAI, given_at, [".", "-", ""]).join("\n"));
    for input in [format!("<puzzle>{}</puzzle>", rows_of(21, cell, "").concat()), text] {
        assert_eq!(only(&input).givens(), only(jigsaw_samurai()).givens(), "{input}");
    }
}

#[test]
fn filling_keeps_the_givens_of_five_grids_with_empty_fields_and_of_a_killer() {
    let each = |form: &str| five_grids(given_at).map(|grid| form.replace("{}", &grid)).concat();
    for input in [
        format!("<puzzle>{}</puzzle>", each("<grid><givens>{}</givens><solution>TODO</solution></grid>")),
        format!("givens,solution\n{}", each("{},\n")),
        format!("<p><grid>{PUZZLE}</grid>{}</p>", xml_cages()),
    ] {
        let filled = only(pipe("--to source --fill", &input).ok());
        assert_eq!(filled.givens(), only(&input).givens(), "{input}");
        assert!(filled.stored_solution().is_some_and(Grid::is_complete), "{input}");
    }
}
