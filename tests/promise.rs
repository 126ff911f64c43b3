//! The reader's promise, on generated documents: nothing is lost, and no result depends on the size
//! of a pack or on where a buffer ends.

use crate::support::{SOLUTION, by_cells, by_rows, read};
use fastrand::Rng;
use gridpress::{Problem, ReadOptions, Reader};

/// A solved grid that no other call is likely to give.
fn solution(rng: &mut Rng) -> String {
    let (mut digits, mut bands, mut stacks) = (*b"123456789", [0, 1, 2], [0, 1, 2]);
    rng.shuffle(&mut digits);
    rng.shuffle(&mut bands);
    rng.shuffle(&mut stacks);
    let source =
        |index: usize| (bands[index / 27] * 3 + index / 9 % 3) * 9 + stacks[index % 9 / 3] * 3 + index % 3;
    (0..81).map(|index| char::from(digits[usize::from(SOLUTION.as_bytes()[source(index)] - b'1')])).collect()
}

/// The corners stay, so that every shape shows its size and base.
fn thinned(rng: &mut Rng, solution: &str) -> String {
    solution
        .char_indices()
        .map(|(index, digit)| if index % 80 == 0 || rng.u8(..5) < 2 { digit } else { '.' })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Attribute,
    Text,
    Rows,
    Cells,
    Coordinates,
    Table,
    TextGrid,
}

const SHAPES: [Shape; 7] = [
    Shape::Attribute,
    Shape::Text,
    Shape::Rows,
    Shape::Cells,
    Shape::Coordinates,
    Shape::Table,
    Shape::TextGrid,
];

/// One element, whose fifth row lacks a cell if it `is_damaged`.
fn element(shape: Shape, name: &str, grid: &str, is_damaged: bool) -> String {
    let rows = |write: &dyn Fn(&str) -> String| {
        let row = |number: usize| write(&grid[9 * number..][..9 - usize::from(is_damaged && number == 4)]);
        (0..9).map(row).collect::<String>()
    };
    let cells = |row: &str, cell: &str| by_cells(row, |_, _, digit| format!("<{cell}>{digit}</{cell}>"));
    let content = match shape {
        Shape::Attribute => return format!("<{name} q='{}'/>", rows(&str::to_owned)),
        Shape::Text => rows(&str::to_owned),
        Shape::Rows => rows(&|row| format!("<l>{row}</l>")),
        Shape::Cells => rows(&|row| format!("<r>{}</r>", cells(row, "k"))),
        Shape::Table => format!("<table>{}</table>", rows(&|row| format!("<tr>{}</tr>", cells(row, "td")))),
        Shape::TextGrid => rows(&|row| format!("{row}&#10;")),
        Shape::Coordinates => by_cells(grid, |row, column, digit| match digit {
            "" => String::new(),
            _ => format!(
                "<k y='{}' x='{column}' v='{digit}'/>",
                if is_damaged && row + column == 16 { 12 } else { row }
            ),
        }),
    };
    format!("<{name}>{content}</{name}>")
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stated {
    Nowhere,
    Before,
    After,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    Damaged,
    Clashing,
}

/// The givens, name and author of each puzzle and whether it is diagonal, or the line of its damage.
type Item = Result<(String, Option<String>, Option<String>, bool), u64>;

fn items(document: &str) -> Vec<Item> {
    let item = |item: Result<gridpress::Puzzle, gridpress::Diagnostic>| match item {
        Ok(puzzle) => {
            assert_eq!(puzzle.notes(), []);
            let labels = puzzle.metadata().clone();
            Ok((
                puzzle.givens().to_string(),
                labels.name.map(String::from),
                labels.author.map(String::from),
                puzzle.givens().rules().has_diagonals(),
            ))
        }
        Err(error) => {
            assert_eq!(error.problem(), Problem::Damaged, "{error}");
            Err(error.position().unwrap().line)
        }
    };
    Reader::new(document.as_bytes()).map(item).collect()
}

fn check_pack(rng: &mut Rng, count: usize, shape: Shape) {
    const NAMES: [&[&str]; 5] = [
        &["puzzle"],
        &["qa"],
        &["monday", "tuesday", "wednesday"],
        &["previous", "current", "next"],
        &["saved", "answer", "user", "state"],
    ];
    let mut place = || rng.choice([Stated::Nowhere, Stated::Before, Stated::After]).unwrap();
    let (labels, author, rules) = (place(), place(), place());
    let (names, faulty) = (rng.choice(NAMES).unwrap(), rng.usize(..count));
    let fault = rng.choice([Fault::None, Fault::Damaged, Fault::Clashing]).unwrap();
    let at = |stated: Stated, place: Stated, text: &str| {
        if stated == place { text.to_owned() } else { String::new() }
    };
    let general = |place: Stated| {
        at(author, place, "<author>Kim</author>") + &at(rules, place, "<rules>diagonal</rules>")
    };

    let mut document = format!("<all><!--{}-->{}\n", " ".repeat(rng.usize(..300)), general(Stated::Before));
    let mut expected: Vec<Item> = Vec::new();
    for number in 0..count {
        let full = solution(rng);
        let mut grid = thinned(rng, &full);
        if (fault, number) == (Fault::Clashing, faulty) {
            grid.replace_range(1..2, &full[..1]);
        }
        let (is_damaged, label) =
            ((fault, number) == (Fault::Damaged, faulty), format!("<name>n{number}</name>"));
        let puzzle = element(shape, names[number % names.len()], &grid, is_damaged);
        document +=
            &format!("{}{puzzle}{}\n", at(labels, Stated::Before, &label), at(labels, Stated::After, &label));
        let (name, author) = (
            (labels != Stated::Nowhere).then(|| format!("n{number}")),
            (author != Stated::Nowhere).then(|| "Kim".to_owned()),
        );
        expected.push(if is_damaged {
            Err(number as u64 + 2)
        } else {
            Ok((grid, name, author, rules != Stated::Nowhere))
        });
    }
    document += &format!("{}</all>", general(Stated::After));
    let found = items(&document);
    let odd = (0..count.max(found.len())).find(|&index| found.get(index) != expected.get(index));
    let case = format!(
        "{count} of {shape:?} named {names:?}, labels {labels:?}, rules {rules:?}, {fault:?} at {faulty}"
    );
    assert_eq!(odd.map(|index| (index, found.get(index), expected.get(index))), None, "{case}");
}

#[test]
fn a_pack_of_any_size_keeps_each_puzzle_with_its_labels_rules_and_faults() {
    let mut rng = Rng::with_seed(13);
    for shape in SHAPES {
        for count in [1, 2, 3, 4, 9, 16].repeat(12).into_iter().chain([81, 210, 250, 801]) {
            check_pack(&mut rng, count, shape);
        }
    }
    for shape in [Shape::Attribute, Shape::Text, Shape::Text, Shape::Rows, Shape::Cells] {
        check_pack(&mut rng, 5000, shape);
    }
}

#[test]
fn grids_with_nothing_between_them_are_cut_apart_at_any_count() {
    let mut rng = Rng::with_seed(14);
    for count in [2, 3, 4, 10, 89, 223, 900] {
        let grids: Vec<String> = (0..count)
            .map(|_| solution(&mut rng))
            .collect::<Vec<_>>()
            .iter()
            .map(|full| thinned(&mut rng, full))
            .collect();
        let rows = |write: &dyn Fn(&str) -> String| {
            grids.iter().map(|grid| by_rows(grid, write)).collect::<String>()
        };
        let cells = |row: &str, cell: &str| by_cells(row, |_, _, digit| format!("<{cell}>{digit}</{cell}>"));
        let listed =
            |row: &str| by_cells(row, |_, _, digit| format!("{digit:0>1},")).trim_end_matches(',').to_owned();
        for document in [
            rows(&|row| format!("{row}\n")),
            "a,b,c,d,e,f,g,h,i\n".replace(',', "x,") + &rows(&|row| listed(row) + "\n"),
            grids
                .iter()
                .map(|grid| by_rows(grid, |row| listed(row) + "\n"))
                .collect::<Vec<_>>()
                .join(",,,,,,,,\n"),
            format!("<bank>{}</bank>", rows(&|row| cells(row, "n"))),
            format!("<bank>{}</bank>", rows(&|row| format!("<p>{row}</p>"))),
            format!("<bank>{}</bank>", rows(&|row| format!("<r>{}</r>", cells(row, "c")))),
            format!("<html><table>{}</table>", rows(&|row| format!("<tr>{}", cells(row, "td")))),
            format!("<bank>\n{}\n</bank>", grids.join("\n")),
            format!("[{}]", rows(&|row| format!("[{}],", listed(row)))),
        ] {
            let found: Vec<String> = items(&document)
                .into_iter()
                .map(|item| item.map_or(String::new(), |puzzle| puzzle.0))
                .collect();
            assert!(found == grids, "{} of {count} in {}", found.len(), &document[..150]);
        }
    }
}

#[test]
fn answers_find_their_puzzles_wherever_they_stand_and_a_wrong_one_stays_wrong() {
    let mut rng = Rng::with_seed(15);
    for count in [1, 2, 5, 70, 600, 5000] {
        let mut answers: Vec<String> = (0..count).map(|_| solution(&mut rng)).collect();
        let grids: Vec<String> = answers.iter().map(|full| thinned(&mut rng, full)).collect();
        let wrong = &mut answers[rng.usize(..count)];
        *wrong = wrong.chars().rev().collect();
        let each = |write: &dyn Fn(&str, &str) -> String| {
            grids.iter().zip(&answers).map(|(grid, answer)| write(grid, answer)).collect::<String>()
        };
        let (puzzles, solutions) = (
            each(&|grid, _| format!("<p>{grid}</p>")),
            each(&|_, answer| format!("<solution>{answer}</solution>")),
        );
        for document in [
            format!(
                "<b>{}</b>",
                each(&|grid, answer| format!("<s><p>{grid}</p><solution>{answer}</solution></s>"))
            ),
            format!(
                "<b>{}</b>",
                each(&|grid, answer| format!("<s><solution>{answer}</solution><p>{grid}</p></s>"))
            ),
            format!("<b>{}</b>", each(&|grid, answer| format!("<p>{grid}</p><solution>{answer}</solution>"))),
            format!("<b>{puzzles}{solutions}</b>"),
            format!("<b><key>{solutions}</key><all>{puzzles}</all></b>"),
            format!("<b><front>{puzzles}</front><back>{solutions}</back></b>"),
            each(&|grid, answer| format!("{{\"answer\": \"{answer}\", \"q\": \"{grid}\"}}\n")),
            each(&|grid, answer| format!("{grid},{answer}\n")),
        ] {
            let (found, errors) = read(&document);
            let pairs = found.iter().map(|puzzle| {
                (puzzle.givens().to_string(), puzzle.stored_solution().map(ToString::to_string))
            });
            let expected = grids.iter().cloned().zip(answers.iter().cloned().map(Some));
            assert!(errors.is_empty() && pairs.eq(expected), "{count} in {}", &document[..130]);
        }
    }
}

#[test]
fn a_stream_fails_on_what_comes_too_late_to_be_applied() {
    let puzzles = format!("<p>{}</p>", crate::support::PUZZLE).repeat(20_000);
    for end in ["<variant>killer</variant>", "<rules>diagonal</rules>", "<author>Kim</author>"] {
        let (_, errors) = read(format!("<all>{puzzles}{end}</all>"));
        assert!(errors.len() == 1 && errors[0].problem() == gridpress::Problem::TooFarApart, "{errors:?}");
    }
}

#[test]
fn labels_that_follow_their_puzzles_do_so_beyond_the_look_ahead() {
    let pack: String =
        (0..20_000).map(|number| format!("<p>{}</p><name>{number}</name>", crate::support::PUZZLE)).collect();
    let names = items(&format!("<all><title>Book</title>{pack}</all>"))
        .into_iter()
        .map(|item| item.unwrap().1.unwrap());
    assert!(names.eq((0..20_000).map(|number| number.to_string())));
}

#[test]
fn a_token_of_json_or_text_may_straddle_the_end_of_a_buffer() {
    let grid = crate::support::PUZZLE;
    let tails = [
        (
            format!(
                "{{\"pad\": 1,{{}}\"n\\u0061me\": \"é\\\"\", /* c */ \"size\": 9, \"x\": null, \"q\": \"{grid}\"}}"
            ),
            "é\"",
        ),
        (format!("#{{}}\r\nName: é\r\n{}", by_rows(grid, |row| format!("{row}\r\n"))), "é"),
    ];
    for (tail, name) in tails {
        for shift in 0..tail.len() {
            let found = items(&tail.replace("{}", &" ".repeat(65_536 - shift)));
            assert_eq!(found, [Ok((grid.to_owned(), Some(name.to_owned()), None, false))], "{shift}");
        }
    }
}

#[test]
fn the_mapping_of_an_inspection_gives_the_same_puzzles() {
    let mut rng = Rng::with_seed(16);
    for shape in SHAPES.repeat(6) {
        let (count, labels) = (rng.usize(1..12), rng.usize(..3));
        let puzzle = |number: usize| {
            let full = solution(&mut rng);
            let (puzzle, label) =
                (element(shape, "qa", &thinned(&mut rng, &full), false), format!("<name>n{number}</name>"));
            match labels {
                0 => format!("<day id='d{number}' type='x'>{label}{puzzle}<answer>{full}</answer></day>"),
                1 => label + &puzzle,
                _ => puzzle + &label,
            }
        };
        let document = format!("<all by='Kim'>{}</all>", (0..count).map(puzzle).collect::<String>());
        let mut options = ReadOptions::default();
        options.mapping = gridpress::inspect(document.as_bytes(), &options).runs.remove(0).mapping;
        assert!(options.mapping.is_some(), "{document}");
        let all = |options: ReadOptions| {
            let puzzles = Reader::with_options(document.as_bytes(), options).map(Result::unwrap);
            puzzles
                .map(|puzzle| {
                    (puzzle.givens().clone(), puzzle.stored_solution().cloned(), puzzle.metadata().clone())
                })
                .collect::<Vec<_>>()
        };
        assert_eq!((all(options), count), (all(ReadOptions::default()), all(ReadOptions::default()).len()));
    }
}
