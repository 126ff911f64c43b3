//! One test for each way in which a reader can lose, invent or mislabel a puzzle.

use crate::support::{
    PUZZLE, SOLUTION, by_cells, by_rows, only, only_error, other, read, read_with, with_cell,
};
use gridpress::{Hint, Problem, Puzzle, ReadOptions, Rules};

fn lines(grid: &str) -> String {
    by_rows(grid, |row| format!("{row}\n"))
}

fn table(grid: &str) -> String {
    format!(
        "<table>{}</table>",
        by_rows(grid, |row| format!("<tr>{}</tr>", by_cells(row, |_, _, cell| format!("<td>{cell}</td>"))))
    )
}

fn json_rows(grid: &str, cell: impl Fn(&str) -> String) -> String {
    format!("[{}]", by_rows(grid, |row| format!("[{}],", by_cells(row, |_, _, digit| cell(digit) + ","))))
        .replace(",]", "]")
}

#[track_caller]
fn assert_givens(input: impl AsRef<str>, expected: &[&str]) -> Vec<Puzzle> {
    let (puzzles, errors) = read(input.as_ref());
    let givens: Vec<String> = puzzles.iter().map(|puzzle| puzzle.givens().to_string()).collect();
    assert_eq!(
        (givens, errors),
        (expected.iter().map(|&grid| grid.to_owned()).collect(), vec![]),
        "{}",
        input.as_ref()
    );
    puzzles
}

fn names(puzzles: &[Puzzle]) -> Vec<&str> {
    puzzles.iter().map(|puzzle| puzzle.metadata().name.as_deref().unwrap_or("")).collect()
}

#[test]
fn no_name_makes_a_puzzle_part_of_one_that_it_contradicts() {
    let other = other();
    for input in [
        format!("<d><previous>{PUZZLE}</previous><current>{other}</current></d>"),
        format!("<d><puzzle>{PUZZLE}</puzzle><answer>{other}</answer></d>"),
        format!("<d><game>{PUZZLE}</game><history><game>{other}</game></history></d>"),
        format!("{}\nCurrent puzzle\n{}", lines(PUZZLE), lines(&other)),
        format!("{}\nSolution tomorrow\n\nTuesday\n{}", lines(PUZZLE), lines(&other)),
    ] {
        assert_givens(input, &[PUZZLE, &other]);
    }
}

#[test]
fn statistics_are_no_titles_and_a_level_may_follow_its_puzzle() {
    let record = |grid: &str, level: &str| format!("{grid}\nNumber of Guesses: 0\nDifficulty: {level}\n");
    let input = record(&format!("{PUZZLE}\n{SOLUTION}"), "Easy") + &record(&other(), "Expert");
    let puzzles = assert_givens(input, &[PUZZLE, &other()]);
    let levels: Vec<_> = puzzles.iter().map(|puzzle| puzzle.metadata().level.as_deref().unwrap()).collect();
    assert_eq!((names(&puzzles), levels), (vec!["", ""], vec!["Easy", "Expert"]));
}

#[test]
fn a_small_grid_that_clashes_among_sound_ones_is_a_puzzle() {
    let sound = "..63...3...62.34....41.33...1...15..";
    let clashing = sound.replacen("..6", "6.6", 1);
    assert_givens(format!("<a><p>{clashing}</p><p>{sound}</p></a>"), &[&clashing, sound]);
    assert_eq!(
        only_error(format!("<a><p>{}</p></a>", clashing.replace('.', "0"))).problem(),
        Problem::NoPuzzle
    );
}

#[test]
fn nothing_is_invented_from_answers_moves_or_drawings() {
    let flat = |grid: &str| {
        format!("<div><div>{}</div></div>", by_cells(grid, |_, _, cell| format!("<span>{cell}</span>")))
    };
    let moves: String =
        (0..81).map(|number| format!("<step value='{}'/>", 1 + number * number % 9)).collect();
    for input in [
        format!("<html>{}{}", flat(PUZZLE), flat(SOLUTION)),
        format!("<game><sudoku>{PUZZLE}</sudoku>{moves}</game>"),
        format!(
            "<html>{}<a href='?next={}'>next</a><script>old = '{}'</script>",
            table(PUZZLE),
            other(),
            other()
        ),
    ] {
        assert_givens(input, &[PUZZLE]);
    }
    let path: String = (1..9).map(|line| format!("M{0} 0V450M0 {0}H450", 50 * line)).collect();
    assert_eq!(
        only_error(format!("<svg class='sudoku'><path d='{path}'/></svg>")).problem(),
        Problem::NoPuzzle
    );
}

#[test]
fn givens_are_found_in_each_notation() {
    let is_given = |row: usize, column: usize| PUZZLE.as_bytes()[9 * row + column] != b'.';
    let played = |entry: fn(&str) -> String| {
        by_cells(SOLUTION, |row, column, digit| {
            if is_given(row, column) {
                digit.to_owned()
            } else if row < 3 {
                entry(digit)
            } else {
                ".".to_owned()
            }
        })
    };
    let masked = |row: usize| {
        let flags: String = (0..9).map(|column| if is_given(row, column) { 'Y' } else { 'N' }).collect();
        format!("<line n='{}' visible='{flags}'/>", &SOLUTION[9 * row..][..9])
    };
    let candidates = by_cells(PUZZLE, |_, _, cell| {
        "123456789".replace(|digit| !cell.is_empty() && !cell.contains(digit), ".")
    });
    let named = |row: &str| {
        by_cells(row, |_, column, cell| {
            if cell.is_empty() { String::new() } else { format!("<entry colname='k{column}'>{cell}</entry>") }
        })
    };
    let columns: String = (0..9).map(|column| format!("<colspec colname='k{column}'/>")).collect();
    let box_lines = |band: usize, stack: usize| {
        (0..3).map(|row| &PUZZLE[27 * band + 9 * row + 3 * stack..][..3]).collect::<Vec<_>>().join("<br>")
    };
    let boxes: String = (0..9)
        .map(|index| {
            format!("{}<td>{}", if index % 3 == 0 { "<tr>" } else { "" }, box_lines(index / 3, index % 3))
        })
        .collect();
    for input in [
        format!(":0000:x:{}:::", played(|digit| format!("+{digit}"))),
        format!("<g>{}</g>", played(|digit| format!("{digit}*"))),
        format!("<stage>{}</stage>", (0..9).map(masked).collect::<String>()),
        candidates.clone(),
        (0..9).map(|row| format!("{}\n", &candidates[81 * row..][..81])).collect(),
        format!(
            "<tgroup>{columns}<tbody>{}</tbody></tgroup>",
            by_rows(PUZZLE, |row| format!("<row>{}</row>", named(row)))
        ),
        format!("<html><table>{boxes}</table>"),
        format!("<html>{}", table(PUZZLE).replacen("<td></td>", "<td><remark>7</remark></td>", 1)),
        format!("https://example.org/play/{PUZZLE}/?level=2"),
        format!("<html><a href='/play?p={PUZZLE}&amp;d=1'>Play</a>"),
        format!(
            "<html><script>const start = {};</script>",
            json_rows(PUZZLE, |digit| format!("{digit:0>1}"))
        ),
        format!("grid:\n{}", by_rows(PUZZLE, |row| format!("  - {row}\n"))),
        format!(
            "<s>{}</s>",
            by_cells(PUZZLE, |row, column, cell| format!(
                "<{0}{column}>{cell}</{0}{column}>",
                char::from(b'a' + row as u8)
            ))
        ),
    ] {
        assert_eq!(names(&assert_givens(input, &[PUZZLE])), [""]);
    }
    assert!(only_error(candidates.replacen("123456789", "12.......", 1)).message().contains("candidate"));
}

#[test]
fn json_goes_through_the_same_shapes() {
    let (numbers, flag) =
        (|digit: &str| format!("{digit:0>1}"), |digit: &str| (!digit.is_empty()).to_string());
    let filled = |write: &dyn Fn(usize, usize, &str) -> String| {
        by_cells(
            PUZZLE,
            |row, column, digit| {
                if digit.is_empty() { String::new() } else { write(row, column, digit) + "," }
            },
        )
    };
    for input in [
        json_rows(PUZZLE, |digit| if digit.is_empty() { "null".to_owned() } else { format!("\"{digit}\"") }),
        format!("// by hand\n{{\"rows\": [{}],}}", by_rows(PUZZLE, |row| format!("\"{row}\",\n"))),
        format!(
            "{{\"cells\": [{}]}}",
            filled(&|row, column, digit| format!("{{\"x\": {column}, \"y\": {row}, \"v\": {digit}}}"))
        ),
        format!("{{\"clues\": [{}]}}", filled(&|row, column, digit| format!("[{row}, {column}, {digit}]"))),
        format!("{{{}}}", filled(&|row, column, digit| format!("\"r{}c{}\": {digit}", row + 1, column + 1))),
        format!("{{\"locked\": {}, \"values\": {}}}", json_rows(PUZZLE, flag), json_rows(SOLUTION, numbers)),
        format!(
            "ipuz({{\"kind\": [\"http://ipuz.org/sudoku#1\"], \"cages\": [], \"diagonal\": null, \"puzzle\": {}}})",
            json_rows(PUZZLE, numbers)
        ),
    ] {
        assert_eq!(*assert_givens(input, &[PUZZLE])[0].givens().rules(), Rules::CLASSIC);
    }
    let pack = format!(
        "{{\"title\": \"Tea\", \"easy\": [{{\"id\": 7, \"q\": \"{PUZZLE}\", \"rules\": [\"hyper\"]}}]}}"
    );
    let (puzzle, some) = (only(pack), |text: &str| Some(text.into()));
    let labels = puzzle.metadata().clone();
    assert_eq!(
        (labels.id, labels.name, labels.level, puzzle.givens().rules().has_hyper()),
        (some("7"), some("Tea"), some("easy"), true)
    );
    for (malformed, column) in
        [("{\"a\": 1 \"b\": 2}", 9), ("{\"a\": [1, 2}", 12), ("{\"a\": tru}", 7), ("{\"a\": \"b", 9)]
    {
        let error = only_error(malformed);
        assert_eq!(
            (error.problem(), error.position().unwrap().column),
            (Problem::NotWellFormed, column),
            "{malformed}"
        );
    }
}

#[test]
fn what_one_puzzle_settles_holds_for_its_siblings() {
    let sparse = |grid: &str| {
        format!(
            "<g>{}</g>",
            by_cells(grid, |row, column, cell| if cell.is_empty() {
                String::new()
            } else {
                format!("<c i='{}'>{cell}</c>", 9 * row + column)
            })
        )
    };
    let unsure = with_cell(0, ".");
    let puzzles = assert_givens(format!("<a>{}{}</a>", sparse(&unsure), sparse(PUZZLE)), &[&unsure, PUZZLE]);
    assert_eq!(puzzles[0].notes(), []);
}

#[test]
fn a_rule_comes_only_from_a_list_of_rule_names() {
    let of =
        |attributes: &str| only(format!("<all rules='hyper'><puzzle {attributes}>{PUZZLE}</puzzle></all>"));
    for attributes in [
        "type='9 x 9'",
        "type='application/x-sudoku'",
        "type='non-diagonal'",
        "origin='Knight Ridder'",
        "class='x'",
    ] {
        let puzzle = of(attributes);
        assert_eq!(
            (puzzle.givens().rules(), puzzle.notes()),
            (&Rules::CLASSIC.and_hyper().unwrap(), &[][..]),
            "{attributes}"
        );
    }
    assert_eq!(*of("rules='classic'").givens().rules(), Rules::CLASSIC);
    assert_eq!(
        *of("diagonal='true' type='Standard Sudoku'").givens().rules(),
        Rules::CLASSIC.and_diagonals()
    );
    let puzzles =
        assert_givens(format!("<a><diagonal q='{PUZZLE}'/><plain q='{PUZZLE}'/></a>"), &[PUZZLE; 2]);
    assert_eq!([0, 1].map(|index| puzzles[index].givens().rules().has_diagonals()), [true, false]);
    for (attribute, word) in
        [("box='2x3'".to_owned(), "box"), (format!("regions='{}?'", "1".repeat(80)), "region")]
    {
        assert!(only_error(format!("<puzzle {attribute}>{PUZZLE}</puzzle>")).message().contains(word));
    }
}

#[test]
fn a_title_only_hints_at_a_rule_and_classic_sets_both_aside() {
    let (hinted, mut classic) =
        (format!("<html><h1>Sudoku X for Monday</h1>{}", table(PUZZLE)), ReadOptions::default());
    let puzzle = only(&hinted);
    assert_eq!(
        (puzzle.givens().rules(), puzzle.notes()[0].hint()),
        (&Rules::CLASSIC, Some(&Hint::StateRules))
    );
    classic.classic = true;
    for input in [hinted, format!("<p type='killer' diagonal='1'>{PUZZLE}</p>")] {
        let (puzzles, errors) = read_with(input, classic.clone());
        assert_eq!(
            (puzzles[0].givens().rules(), puzzles[0].notes(), errors),
            (&Rules::CLASSIC, &[][..], vec![])
        );
    }
}

#[test]
fn labels_in_text_are_whole_and_their_own() {
    assert_eq!(names(&assert_givens(format!("{PUZZLE} #2 Tough (812)"), &[PUZZLE])), ["2 Tough (812)"]);
    assert_eq!(names(&assert_givens(format!("<p>{PUZZLE} {PUZZLE}</p>"), &[PUZZLE; 2])), ["", ""]);
    assert_eq!(
        names(&assert_givens(format!("#DOne\n{0}#DTwo\n{0}", lines(PUZZLE)), &[PUZZLE; 2])),
        ["One", "Two"]
    );
    for (written, date) in
        [("202612250700", "202612250700"), ("2026-12-25 07:00:00.000", "2026-12-25 07:00:00.000")]
    {
        assert_eq!(
            only(format!("<g><date>{written}</date><p>{PUZZLE}</p></g>")).metadata().date.as_deref(),
            Some(date)
        );
    }
}

#[test]
fn labels_on_both_sides_of_the_puzzles_get_a_warning() {
    let puzzles = assert_givens(
        format!("<a><name>A</name><p>{PUZZLE}</p><name>B</name><p>{PUZZLE}</p><name>C</name></a>"),
        &[PUZZLE; 2],
    );
    assert_eq!((names(&puzzles), puzzles[0].notes()[0].problem()), (vec!["A", "B"], Problem::Assumed));
}

#[test]
fn the_headings_of_a_table_name_its_columns() {
    let rows = format!("<tr><td>A<td>{PUZZLE}<td>{SOLUTION}<td>x<tr><td>B<td>{}<td><td>", other());
    let puzzles = assert_givens(
        format!("<html><table><tr><th>Name<th>Puzzle<th>Solution<th>Rules{rows}</table>"),
        &[PUZZLE, &other()],
    );
    assert_eq!(names(&puzzles), ["A", "B"]);
    assert_eq!(
        [0, 1].map(|index| (
            puzzles[index].stored_solution().is_some(),
            puzzles[index].givens().rules().has_diagonals()
        )),
        [(true, true), (false, false)]
    );
}

#[test]
fn near_misses_inside_each_other_are_each_looked_at_once() {
    let (puzzles, errors) = read(format!("<a>{}", "<c>1</c>".repeat(80)).repeat(90) + &"</a>".repeat(90));
    assert!(puzzles.is_empty() && !errors.is_empty());
}

#[test]
fn no_puzzle_found_names_the_nearest_miss() {
    let error = only_error("<a>\n<serial>1000002000000304</serial></a>");
    assert!(error.message().contains("/a/serial at 2:1") && error.hint() == Some(&Hint::Inspect), "{error}");
}

#[test]
fn the_name_of_a_wrapper_or_key_is_no_label() {
    let puzzle = only(format!("<Levels><Level><Grid>{PUZZLE}</Grid></Level></Levels>"));
    assert_eq!(puzzle.metadata().level, None);
    let yaml = format!("Title: One\nGrid:\n  Known:\n{}", by_rows(PUZZLE, |row| format!("  - {row}\n")));
    assert_eq!(names(&assert_givens(yaml, &[PUZZLE])), ["One"]);
}

fn stored_solutions(puzzles: &[Puzzle]) -> Vec<Option<String>> {
    puzzles.iter().map(|puzzle| puzzle.stored_solution().map(ToString::to_string)).collect()
}

/// Another puzzle and its solution: the same with ones and twos exchanged.
fn relabelled() -> [String; 2] {
    [PUZZLE, SOLUTION].map(|grid| grid.replace('1', "a").replace('2', "1").replace('a', "2"))
}

#[test]
fn a_solution_in_the_record_of_a_puzzle_is_its_own_even_if_it_fits_another() {
    let [second, answer] = relabelled();
    for input in [
        format!("puzzle,solution\n{PUZZLE},{answer}\n{second},{SOLUTION}\n"),
        format!("<r><g p='{PUZZLE}' solution='{answer}'/><g p='{second}' solution='{SOLUTION}'/></r>"),
        format!(r#"[{{"solution":"{answer}","p":"{PUZZLE}"}},{{"solution":"{SOLUTION}","p":"{second}"}}]"#),
    ] {
        let puzzles = assert_givens(&input, &[PUZZLE, &second]);
        assert_eq!(stored_solutions(&puzzles), [Some(answer.clone()), Some(SOLUTION.to_owned())], "{input}");
    }
}

#[test]
fn a_wrong_answer_among_unnamed_ones_is_no_puzzle() {
    let [second, answer] = relabelled();
    let wrong = answer.replace('3', "a").replace('4', "3").replace('a', "4");
    let book = |grids: [&str; 4]| format!("<book>{}</book>", grids.map(table).concat());
    let puzzles = assert_givens(book([PUZZLE, &second, SOLUTION, &wrong]), &[PUZZLE, &second]);
    assert_eq!(stored_solutions(&puzzles), [Some(SOLUTION.to_owned()), Some(wrong.clone())]);
    let puzzles = assert_givens(book([&second, PUZZLE, &wrong, SOLUTION]), &[&second, PUZZLE]);
    assert_eq!(stored_solutions(&puzzles), [Some(wrong), Some(SOLUTION.to_owned())]);
}

#[test]
fn what_is_left_of_a_line_or_field_is_a_damaged_puzzle() {
    let cut_lines = (18..81).map(|length| format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[..length]));
    let fields =
        ["5.3007E+80", "#N/A"].map(|field| format!("name,puzzle\na,{PUZZLE}\nb,{field}\nc,{PUZZLE}\n"));
    for input in cut_lines.chain(fields) {
        let (puzzles, errors) = read(&input);
        let problems: Vec<Problem> = errors.iter().map(|error| error.problem()).collect();
        assert_eq!((puzzles.len(), problems), (2, vec![Problem::Damaged]), "{input}");
    }
}

#[test]
fn a_label_does_not_slip_to_a_neighbour_in_silence() {
    let pair = |grid: &str, name: &str| format!("<g>{grid}</g><name>{name}</name>");
    let gap = format!("<r>{}{}{}</r>", pair(PUZZLE, "A"), pair("", "B"), pair(PUZZLE, "C"));
    assert_eq!(names(&assert_givens(gap, &[PUZZLE; 2])), ["A", "C"]);
    let between = format!("<r>{}{}<g>{PUZZLE}</g></r>", pair(PUZZLE, "A"), pair(PUZZLE, "B"));
    assert_eq!(assert_givens(between, &[PUZZLE; 3])[0].notes()[0].problem(), Problem::Assumed);
    let captions = format!("{0}Figure A\n\n{0}Figure B\n", lines(PUZZLE));
    assert_eq!(names(&assert_givens(captions, &[PUZZLE; 2])), ["", ""]);
}

#[test]
fn labels_are_found_by_their_keys_and_not_in_sentences() {
    for input in [
        format!("<row><field name='title'>Tea time</field><field name='grid'>{PUZZLE}</field></row>"),
        format!("<g><meta key='title' value='Tea time'/><d>{PUZZLE}</d></g>"),
        format!("<item><title>Tea time</title><text>Try this: {PUZZLE} enjoy</text></item>"),
        format!("title,puzzle\r\n\"Tea\r\ntime\",{PUZZLE}\r\n"),
    ] {
        let puzzles = assert_givens(&input, &[PUZZLE]);
        assert_eq!(
            (names(&puzzles), puzzles[0].metadata().id.as_deref()),
            (vec!["Tea time"], None),
            "{input}"
        );
    }
}

#[test]
fn extra_clues_count_by_their_content_and_switches_by_their_state() {
    let with = |rest: &str| format!(r#"{{"grid":"{PUZZLE}",{rest}}}"#);
    let cages = only(with(r#""groups":[{"sum":8,"cells":[0,1]},{"sum":9,"cells":[2,3]}]"#));
    assert_eq!(cages.givens().rules().cages().count(), 2);
    assert!(only_error(with(r#""arrows":[{"from":"A1","to":"A3"}]"#)).message().contains("\"arrows\""));
    for rest in [r#""rules":[{"type":"diagonal","enabled":false}]"#, r#""stats":{"killer":{"played":3}}"#] {
        let puzzle = only(with(rest));
        assert!(*puzzle.givens().rules() == Rules::CLASSIC && puzzle.notes().is_empty(), "{rest}");
    }
}

#[test]
fn a_cell_may_be_a_picture_and_a_small_number_is_no_given() {
    let cell = |digit: &str| match digit {
        "" => "<td><sup>7</sup></td>".to_owned(),
        _ => format!("<td><img alt='{digit}'/></td>"),
    };
    let rows = by_rows(PUZZLE, |row| format!("<tr>{}</tr>", by_cells(row, |_, _, digit| cell(digit))));
    assert_givens(format!("<html><table>{rows}</table></html>"), &[PUZZLE]);
}

#[test]
fn a_size_may_stand_before_each_grid() {
    assert_givens(format!("9\n{}", lines(PUZZLE)).repeat(3), &[PUZZLE; 3]);
}

#[test]
fn a_row_that_is_named_like_a_puzzle_is_no_header() {
    let (small, other) = (".....14..2.3....", other());
    for (name, separator) in [("Game 2", ","), ("Sudoku", ";"), ("Puzzle 2", ", ")] {
        let table = |middle: &str| {
            format!("name|level|puzzle\nMon|easy|{PUZZLE}\n{name}|easy|{middle}\nWed|hard|{other}\n")
                .replace('|', separator)
        };
        assert_eq!(names(&assert_givens(table(small), &[PUZZLE, small, &other])), ["Mon", name, "Wed"]);
        for lost in ["TODO", ""] {
            let (puzzles, errors) = read(table(lost));
            assert_eq!(names(&puzzles), ["Mon", "Wed"], "{name} {lost}");
            assert_eq!(errors.iter().map(|error| error.problem()).collect::<Vec<_>>(), [Problem::Damaged]);
        }
    }
    assert_givens(format!("name,puzzle\nGame 1,{small}\nGame 2,{small}\n"), &[small, small]);
}

#[test]
fn a_second_table_has_its_own_header_and_a_heading_is_no_puzzle() {
    let input = format!("name,puzzle\nEasy ones,\nMon,{PUZZLE}\npuzzle,name\n{},Tue\n", other());
    assert_eq!(names(&assert_givens(input, &[PUZZLE, &other()])), ["Mon", "Tue"]);
}

#[test]
fn a_repeated_header_and_a_sentence_with_commas_are_no_damaged_puzzles() {
    let other = other();
    assert_givens(format!("name,puzzle1\nMon,{PUZZLE}\nname,puzzle1\nTue,{other}\n"), &[PUZZLE, &other]);
    assert_givens(format!("{PUZZLE}\nA Sudoku, at last\nGood luck, all\n"), &[PUZZLE]);
}

#[test]
fn a_short_title_is_no_row() {
    let other = other();
    for gap in ["", "\n"] {
        let titled = |[first, second]: [&str; 2]| {
            assert_givens(
                format!("{first}\n{}{gap}{second}\n{}", lines(PUZZLE), lines(&other)),
                &[PUZZLE, &other],
            )
        };
        for titles in [["P99", "P100"], ["A-9", "A-1000"], ["No. 1", "No. 2"], ["G 999", "G 1000"]] {
            assert_eq!(names(&titled(titles)), titles);
        }
        for counts in [["1", "2"], ["1.", "2."], ["99)", "100)"]] {
            assert_eq!(names(&titled(counts)), ["", ""]);
        }
    }
    assert_givens("x143\n43xx\n1xx4\n34xx\n", &[".14343..1..434.."]);
}
