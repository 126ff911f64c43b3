//! What the reader makes of each shape, and of files that are damaged or could be read in two ways.

use crate::support::reference::{text, thinned};
use crate::support::{
    PUZZLE, SOLUTION, by_cells, by_rows, fixture, invalid, only, only_error, pack, read, read_with, with_cell,
};
use fastrand::Rng;
use gridpress::{CellOrder, Grid, Hint, Problem, Puzzle, ReadOptions, Rules};

#[track_caller]
fn assert_reads(input: &str, notes: &[Problem]) -> Puzzle {
    let puzzle = only(input);
    let noted: Vec<Problem> = puzzle.notes().iter().map(|note| note.problem()).collect();
    assert_eq!((puzzle.givens().to_string().as_str(), &noted[..]), (PUZZLE, notes), "{input}");
    puzzle
}

fn groups(name: &str, grid: &str) -> String {
    format!(
        "<g>{}</g>",
        by_rows(grid, |row| format!(
            "<{name}>{}</{name}>\n",
            by_cells(row, |_, _, cell| format!("<k>{cell}</k>"))
        ))
    )
}

fn rearranged(grid: &str, source_of: fn(usize, usize) -> usize) -> String {
    (0..81).map(|index| char::from(grid.as_bytes()[source_of(index / 9, index % 9)])).collect()
}

fn by_columns(grid: &str) -> String {
    rearranged(grid, |column, row| row * 9 + column)
}

fn by_boxes(grid: &str) -> String {
    rearranged(grid, |group, cell| (group / 3 * 3 + cell / 3) * 9 + group % 3 * 3 + cell % 3)
}

#[test]
fn every_fixture_holds_the_puzzle_however_it_is_saved() {
    for entry in std::fs::read_dir(fixture("shapes")).unwrap() {
        let original = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let utf16 = format!("\u{feff}{original}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            original.replace('\n', "\r\n"),
            original.replace('\n', "\r"),
            format!("\u{feff}{original}\n\n"),
            original,
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let puzzle = only(saved);
            assert_eq!(puzzle.givens().to_string(), PUZZLE);
            assert!(puzzle.stored_solution().is_none_or(|stored| stored.to_string() == SOLUTION));
            assert!(
                puzzle.notes().iter().all(|note| note.problem() == Problem::EntriesLeftOut),
                "{:?}",
                puzzle.notes()
            );
        }
    }
}

#[test]
fn random_grids_of_every_size_survive_each_shape() {
    let mut rng = Rng::with_seed(6);
    for (width, height) in [(2, 2), (3, 2), (4, 2), (3, 3), (5, 2), (4, 3), (4, 4), (5, 5)].repeat(6) {
        let size = width * height;
        let mut digits: Vec<u8> = (1..=size as u8).collect();
        rng.shuffle(&mut digits);
        let full: Vec<u8> = (0..size * size)
            .map(|cell| digits[(cell / size * width + cell / size / height + cell) % size])
            .collect();
        let cells = thinned(&mut rng, &full, size * size / 2);
        let mut name =
            || format!("q{}", std::iter::repeat_with(|| rng.lowercase()).take(5).collect::<String>());
        let (root, row, cell, value) = (name(), name(), name(), name());
        let rows = |write: &dyn Fn(&[u8]) -> String| cells.chunks(size).map(write).collect::<String>();
        let joined =
            |values: &[u8], between: &str| values.iter().map(u8::to_string).collect::<Vec<_>>().join(between);
        let elements = |values: &[u8]| {
            values.iter().map(|digit| format!("<{cell} {value}='{digit}'/>")).collect::<String>()
        };
        let mut placed: Vec<String> = (0..cells.len())
            .map(|index| {
                format!("<{cell} y='{}' x='{}'>{}</{cell}>", index / size, index % size, cells[index])
            })
            .collect();
        rng.shuffle(&mut placed);
        for document in [
            format!("<{root} {value}='{}'/>", text(&cells)),
            format!("<{root}>{}</{root}>", rows(&|values| format!("<{row}>{}</{row}>", joined(values, ",")))),
            format!("<{root}>{}</{root}>", rows(&|values| format!("<{row}>{}</{row}>", elements(values)))),
            format!("<{root}>{}</{root}>", elements(&cells)),
            format!("<{root}>{}</{root}>", placed.concat()),
            format!("<html><table>{}</table>", rows(&|values| format!("<tr><td>{}", joined(values, "<td>")))),
            rows(&|values| joined(values, " ") + "\n"),
            rows(&|values| text(values) + "\n"),
            text(&cells),
        ] {
            assert_eq!(
                *only(&document).givens(),
                Grid::new(Rules::for_size(size).unwrap(), &cells).unwrap(),
                "{document}"
            );
        }
    }
}

#[test]
fn text_is_read_as_people_type_it() {
    let spaced = |row: &str, between: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
    let grid =
        |between: &str, blank: &str| by_rows(PUZZLE, |row| spaced(row, between).replace('.', blank) + "\n");
    let wide: String = grid("", ".")
        .chars()
        .map(|symbol| if symbol == '\n' { symbol } else { char::from_u32(symbol as u32 + 0xfee0).unwrap() })
        .collect();
    for input in [
        grid("", "x"),
        grid(" ", "_"),
        grid("", "-"),
        grid("\t", ""),
        grid(";", ""),
        grid(", ", "0"),
        grid(" ", "?"),
        grid("", " "),
        wide,
        format!("No. 1234\n2026-12-25\n\n{}\nGood luck!\n", grid(" ", ".")),
        by_rows(PUZZLE, |row| format!("| {} |\n", spaced(row, " | ").replace('.', " "))),
        by_rows(PUZZLE, |row| format!("{row}\n\n")),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            grid(" ", ".")
                .lines()
                .zip('A'..)
                .map(|(row, label)| format!("{label} {row}\n"))
                .collect::<String>()
        ),
        format!(
            "[{}]",
            by_rows(PUZZLE, |row| format!("[{}],", spaced(row, ",").replace('.', "0"))).trim_end_matches(',')
        ),
        PUZZLE.replace('.', " ") + "   ",
        format!("Monday,,,,,,,,\n,,,,,,,,\n{}", grid(",", "")),
        by_rows(PUZZLE, |row| {
            format!(
                "| {} | {} | {} |\n",
                spaced(&row[..3], " "),
                spaced(&row[3..6], " "),
                spaced(&row[6..], " ")
            )
            .replace('.', " ")
        }),
        format!("<b>{}</b>", by_rows(PUZZLE, |row| format!("<row>{}</row>", row.replace('.', " ")))),
        format!("*********\n{}*********", grid("", ".")),
        grid(" ", ".").lines().zip(1..).map(|(row, number)| format!("Row {number}: {row}\n")).collect(),
        format!("solve('{}');", PUZZLE.replace('.', " ")),
        format!("{}\n{}", grid("", "."), by_rows(SOLUTION, |row| format!("{row}\n"))),
    ] {
        assert_reads(&input, &[]);
    }
}

#[test]
fn a_row_may_look_like_a_date_or_a_heading() {
    for first_row in ["1983.5.67", "123456789"] {
        let cells = format!("{first_row:.<80}1");
        assert_eq!(only(by_rows(&cells, |row| format!("{row}\n"))).givens().to_string(), cells);
    }
}

#[test]
fn groups_are_rows_unless_something_says_otherwise() {
    assert_reads(&groups("block", &by_boxes(PUZZLE)), &[]);
    assert_reads(&groups("column", &by_columns(PUZZLE)), &[]);
    assert_reads(&groups("part", &by_boxes(PUZZLE)), &[Problem::Assumed]);
    assert_eq!(
        only(groups("row", &by_boxes(PUZZLE))).givens().to_string(),
        by_boxes(PUZZLE),
        "named rows stay rows, though they clash"
    );
    assert_eq!(only(groups("part", &invalid())).givens().to_string(), invalid());

    let mut options = ReadOptions::default();
    options.order = Some(CellOrder::Columns);
    assert_eq!(read_with(by_columns(PUZZLE), options).0[0].givens().to_string(), PUZZLE);
}

#[test]
fn doubtful_coordinates_are_named_with_their_option() {
    let unnamed =
        by_cells(PUZZLE, |row, column, cell| format!("<p sor='{row}' oszlop='{column}'>{cell}</p>"));
    let puzzle = assert_reads(&format!("<g>{unnamed}</g>"), &[Problem::Assumed]);
    assert_eq!(puzzle.notes()[0].hint(), Some(&Hint::ConfirmAxes));

    let sparse = "<sudoku><c row='1' col='2' v='9'/><c row='3' col='3' v='8'/></sudoku>";
    assert_eq!(only(sparse).notes()[0].hint(), Some(&Hint::CountFromZero));
    assert_eq!(only(sparse).givens().values()[1], 9);
    let mut options = ReadOptions::default();
    options.base = Some(0);
    assert_eq!(read_with(sparse, options).0[0].givens().values()[11], 9);
}

#[test]
fn only_givens_are_givens() {
    for (given, entry) in [
        ("fixed='true'", ""),
        ("", "editable='1'"),
        ("class='cell clue'", "class='cell'"),
        ("how='given'", "how='user'"),
        ("", "solved='true'"),
        ("given='T'", "given='F'"),
    ] {
        let cells = by_cells(SOLUTION, |row, column, cell| {
            format!(
                "<c {}>{cell}</c>",
                if PUZZLE.as_bytes()[row * 9 + column] == b'.' { entry } else { given }
            )
        });
        assert_reads(&format!("<g>{cells}</g>"), &[Problem::EntriesLeftOut]);
    }
    assert_reads(
        &format!("<save><initial>{PUZZLE}</initial><current>{}</current></save>", with_cell(1, "7")),
        &[Problem::EntriesLeftOut],
    );
}

#[test]
fn a_stored_solution_is_no_puzzle() {
    for input in [
        format!("<s a='{PUZZLE}' b='{SOLUTION}'/>"),
        format!("solution,puzzle\n{SOLUTION},{PUZZLE}"),
        format!("<s><solution>{SOLUTION}</solution><puzzle>{PUZZLE}</puzzle></s>"),
        format!(
            "<sudoku>{}<answer>{SOLUTION}</answer></sudoku>",
            by_rows(PUZZLE, |row| format!("<row>{row}</row>"))
        ),
        format!("<s>{}<solution>{}</solution></s>", groups("r", PUZZLE), groups("r", SOLUTION)),
    ] {
        assert_eq!(assert_reads(&input, &[]).stored_solution().unwrap().to_string(), SOLUTION);
    }
    let stray = format!(
        "<r><puzzles><p>{PUZZLE}</p></puzzles><answers><a>{}</a><a>{SOLUTION}</a></answers></r>",
        by_columns(SOLUTION)
    );
    assert!(assert_reads(&stray, &[Problem::WrongSolution]).notes()[0].message().contains("fits no puzzle"));
    assert_eq!(read(pack(&[PUZZLE, SOLUTION])).0.len(), 2, "a full grid in a pack is a game of its own");
}

#[test]
fn labels_go_to_the_puzzles_they_stand_by() {
    let (puzzles, _) = read(format!(
        "<book title='Winter'><info><author>Kim</author></info><h2>One</h2><p>{PUZZLE}</p><h2>Two</h2>\
         <game created='1766620800000' data='{PUZZLE}'><difficulty>hard</difficulty></game></book>"
    ));
    let names: Vec<_> = puzzles
        .iter()
        .map(Puzzle::metadata)
        .map(|labels| {
            [&labels.name, &labels.collection, &labels.author, &labels.level, &labels.date]
                .map(|label| label.as_deref().unwrap_or(""))
        })
        .collect();
    assert_eq!(names, [["One", "Winter", "Kim", "", ""], ["Two", "Winter", "Kim", "hard", "2025-12-25"]]);
}

#[test]
fn damage_is_reported_at_its_place_and_the_rest_is_read() {
    for damaged in
        [&PUZZLE[1..], &with_cell(5, "x"), &format!("{PUZZLE}0"), &PUZZLE[..64], &PUZZLE[..36], "123", ""]
    {
        for (games, line) in [([damaged, PUZZLE, PUZZLE], 2), ([PUZZLE, PUZZLE, damaged], 4)] {
            let (puzzles, errors) = read(pack(&games));
            assert_eq!((puzzles.len(), errors.len()), (2, 1), "{damaged}");
            assert_eq!((errors[0].problem(), errors[0].position().unwrap().line), (Problem::Damaged, line));
        }
    }
    let rows = |grid: &str| by_rows(grid, |row| format!("{row}\n"));
    for (input, words) in [
        (format!("<a>{}</a>", &PUZZLE[1..]), "80 cells"),
        (PUZZLE.replace('.', " ").trim_end().to_owned(), "keep those at both ends"),
        (groups("r", PUZZLE).replacen("<k>", "<k fixed='maybe'>", 1), "neither true nor false"),
        (rows(PUZZLE)[10..].to_owned(), "8 rows"),
        (rows(&with_cell(12, "k")), "r2c4"),
        (rows(PUZZLE).replacen("..\n", ".\n.", 1), "8 cells"),
        (groups("r", PUZZLE).replacen("<k></k>", "", 1), "8 cells"),
        (
            format!(
                "<b>{}</b>",
                rows(PUZZLE)[10..].lines().map(|row| format!("<row>{row}</row>")).collect::<String>()
            ),
            "8 rows",
        ),
    ] {
        let error = only_error(&input);
        assert!(error.problem() == Problem::Damaged && error.message().contains(words), "{error}");
    }
}

#[test]
fn other_numbers_beside_a_puzzle_raise_nothing() {
    let list = |count: usize| {
        format!("<ids>{}</ids>", (1..=count).map(|id| format!("<n>{id}</n>")).collect::<String>())
    };
    for other in [
        list(9),
        list(16),
        list(81),
        "<id>2026122512345678</id>".to_owned(),
        format!("<checksum>{}</checksum>", "1234567890".repeat(8)),
        format!("<mask>{}</mask>", "101".repeat(27)),
        "<item name='app'>Sudoku</item>".to_owned(),
        format!("<table>{}</table>", "<tr><td>1</td><td>2</td><td>2</td><td>0</td></tr>".repeat(4)),
    ] {
        assert_reads(&format!("<r>{other}<item>{PUZZLE}</item></r>"), &[]);
    }
    assert_reads(&format!("00000000-0000-0000-0000-000000000000\n{PUZZLE}"), &[]);
    assert_reads(
        &format!("<r><words>{}</words><item>{PUZZLE}</item></r>", "<w>several words</w>".repeat(81)),
        &[],
    );
}

#[test]
fn rules_come_from_the_file_or_are_refused_by_name() {
    let rules =
        |attributes: &str| only(format!("<sudoku {attributes}>{PUZZLE}</sudoku>")).givens().rules().clone();
    assert_eq!(rules("type='X'"), Rules::CLASSIC.and_diagonals());
    assert_eq!(rules("variant='windoku'"), Rules::CLASSIC.and_hyper().unwrap());
    for (input, word) in [
        (format!("<sudoku type='samurai'>{PUZZLE}</sudoku>"), "samurai"),
        (format!("<sudoku type='jigsaw'>{PUZZLE}</sudoku>"), "its regions"),
        (format!("{PUZZLE}||P"), "percent"),
        (format!("<killerSudoku>{PUZZLE}</killerSudoku>"), "killer"),
        (
            format!("<sudoku><constraints><antiknight/></constraints><grid>{PUZZLE}</grid></sudoku>"),
            "antiknight",
        ),
        (
            format!("<sudoku><property name='variant' value='even-odd'/><grid>{PUZZLE}</grid></sudoku>"),
            "odd-even",
        ),
        (format!("puzzle,variant\n{PUZZLE},killer"), "killer"),
        (
            format!("<gridpress version='3'><puzzle><givens>{PUZZLE}</givens></puzzle></gridpress>"),
            "version 3",
        ),
    ] {
        let error = only_error(&input);
        assert!(error.problem() == Problem::Unsupported && error.message().contains(word), "{error}");
    }
}

#[test]
fn the_element_option_reads_nothing_else() {
    let mut options = ReadOptions::default();
    options.element = Some("today".to_owned());
    let (puzzles, errors) =
        read_with(format!("<r><old>{}</old><Today>{PUZZLE}</Today></r>", invalid()), options);
    assert_eq!((puzzles.len(), puzzles[0].givens().to_string().as_str(), errors), (1, PUZZLE, vec![]));
}

#[test]
fn a_grid_that_is_cut_short_between_whole_ones_is_damage() {
    let whole = groups("r", PUZZLE);
    let cut = format!("{}</g>", whole.split_inclusive('\n').take(4).collect::<String>());
    let lines = format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[45..]);
    for input in [
        format!("<all>{whole}{cut}{whole}</all>"),
        format!("<all><p>{}</p><p>{PUZZLE}</p><p>{PUZZLE}</p></all>", &PUZZLE[..30]),
        lines,
    ] {
        let (puzzles, errors) = read(&input);
        assert_eq!(
            (puzzles.len(), errors.iter().map(|error| error.problem()).collect::<Vec<_>>()),
            (2, vec![Problem::Damaged]),
            "{input}"
        );
    }
}

#[test]
fn what_a_file_says_about_its_cells_is_heeded() {
    let mask = by_cells(PUZZLE, |_, _, cell| u8::from(!cell.is_empty()).to_string());
    assert_reads(&format!("<s><values>{SOLUTION}</values><fixed>{mask}</fixed></s>"), &[Problem::Assumed]);
    assert_reads(
        &format!("<s><start>{PUZZLE}</start><state>{}</state></s>", with_cell(1, "2")),
        &[Problem::EntriesLeftOut],
    );
    assert_reads(&format!("<s order='column-major'>{}</s>", by_columns(PUZZLE)), &[]);
    assert_reads(
        &format!(
            "<s>{}</s>",
            by_cells(PUZZLE, |row, column, cell| format!("<k iCol='{column}' iRow='{row}'>{cell}</k>"))
        ),
        &[],
    );
    assert_reads(
        &format!(
            "<s>{}</s>",
            by_cells(PUZZLE, |row, column, cell| format!("<k pos='{row},{column}'>{cell}</k>"))
        ),
        &[Problem::Assumed],
    );
    let attributes = |row: &str| by_cells(row, |_, column, cell| format!(" c{column}='{cell}'"));
    assert_reads(&format!("<s>{}</s>", by_rows(PUZZLE, |row| format!("<row{}/>", attributes(row)))), &[]);
}

#[test]
fn a_sheet_may_have_titles_margins_labels_and_an_answer_beside_the_puzzle() {
    let sheet = |lines: &str| {
        let cells = |line: &str| {
            line.split(',')
                .map(|cell| format!("<table-cell>{}</table-cell>", cell.trim_matches('.')))
                .collect::<String>()
        };
        format!(
            "<table>{}</table>",
            lines.lines().map(|line| format!("<table-row>{}</table-row>", cells(line))).collect::<String>()
        )
    };
    let row = |grid: &str, number: usize| {
        grid[9 * number..][..9].chars().map(String::from).collect::<Vec<_>>().join(",")
    };
    let rows = |line: &dyn Fn(usize) -> String| (0..9).map(|number| line(number) + "\n").collect::<String>();
    assert_reads(&sheet(&format!("Monday\n\n{}", rows(&|number| format!(",,{}", row(PUZZLE, number))))), &[]);
    assert_reads(
        &sheet(&format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            rows(&|number| format!("{number},{}", row(PUZZLE, number)))
        )),
        &[],
    );
    let beside = assert_reads(
        &sheet(&rows(&|number| format!("{},,{}", row(PUZZLE, number), row(SOLUTION, number)))),
        &[],
    );
    assert_eq!(beside.stored_solution().unwrap().to_string(), SOLUTION);
    assert_eq!(only_error("<table><tr/><tr/><tr><td>a b</td></tr></table>").problem(), Problem::NoPuzzle);
}

#[test]
fn shapes_side_by_side_are_each_read() {
    let shapes = [
        groups("r", PUZZLE),
        format!("<pre>{}</pre>", by_rows(PUZZLE, |row| format!("{row}\n"))),
        format!("<game data='{PUZZLE}'/>"),
        format!("<game state='solved' data='{PUZZLE}'/>"),
        format!("<b>{}</b>", by_rows(PUZZLE, |row| format!("<l>{row}</l>"))),
        format!("<f>{}</f>", by_cells(PUZZLE, |_, _, cell| format!("<k>{cell}</k>"))),
        format!(
            "<s>{}</s>",
            by_cells(PUZZLE, |row, column, cell| format!(
                "<Clue><Row>{row}</Row><Col>{column}</Col><V>{cell}</V></Clue>"
            ))
        ),
        format!(
            "<n>{}</n>",
            by_cells(PUZZLE, |row, column, cell| format!(
                "<{0}{1}>{cell}</{0}{1}>",
                char::from(b'A' + row as u8),
                column + 1
            ))
        ),
        format!(
            "<table>{}</table>",
            by_rows(PUZZLE, |row| format!(
                "<tr>{}</tr>",
                by_cells(row, |_, _, cell| format!("<td>{cell}</td>"))
            ))
        ),
    ];
    let pairs =
        shapes.iter().flat_map(|first| shapes.iter().map(move |second| (format!("{first}{second}"), 2)));
    let rows_and_string = by_rows(PUZZLE, |row| format!("<p>{row}</p>")) + &format!("<p>{PUZZLE}</p>");
    for (content, count) in pairs.chain([(shapes.concat(), shapes.len()), (rows_and_string, 2)]) {
        let (puzzles, errors) = read(format!("<all>{content}</all>"));
        assert_eq!(
            (puzzles.iter().map(|puzzle| puzzle.givens().to_string()).collect::<Vec<_>>(), errors),
            (vec![PUZZLE.to_owned(); count], vec![]),
            "{content}"
        );
    }
    assert_reads(
        &format!(
            "<all><p>{}</p><p>{PUZZLE}</p></all>",
            by_cells(PUZZLE, |row, column, _| (row / 3 * 3 + column / 3 + 1).to_string())
        ),
        &[],
    );
}

#[test]
fn labels_of_property_lists_times_and_commented_json_are_read() {
    let list = format!(
        "<plist><dict><key>name</key><string>Tea</string><key>puzzle</key><string>{PUZZLE}</string></dict></plist>"
    );
    for input in [list, format!("[\n  // first\n  {{\"name\": \"Tea\", \"puzzle\": \"{PUZZLE}\"}}\n]")] {
        assert_eq!(only(input).metadata().name.as_deref(), Some("Tea"));
    }
    let page = format!("<html><li><time datetime='2026-12-25'>Christmas</time> <code>{PUZZLE}</code>");
    assert_eq!(only(page).metadata().date.as_deref(), Some("2026-12-25"));
    for input in [format!("{PUZZLE} unique"), format!("sep=;\nid;puzzle\n;{PUZZLE}")] {
        assert_eq!(only(input).metadata().name, None);
    }
}

#[test]
fn a_solution_of_1_on_a_cell_of_a_table_is_no_flag() {
    let cell = |row: usize, column: usize, digit: &str| {
        format!(
            "{}<td data-solution={}>{digit}",
            if column == 0 { "<tr>" } else { "" },
            &SOLUTION[row * 9 + column..][..1]
        )
    };
    assert_eq!(only(format!("<html><table>{}</table>", by_cells(PUZZLE, cell))).givens().to_string(), PUZZLE);
}
