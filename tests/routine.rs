//! A pack is read by the routine of its last puzzle. That must give what the full search gives.

use crate::support::{PUZZLE, SOLUTION, other, read, unsolvable, with_cell};
use fastrand::Rng;
use gridpress::{Format, Metadata, Press, Puzzle, Reader, RenderOptions};

/// With so many children, a pack is too large to hold, and they are known by their markup before they are parsed.
const LONG: usize = 1_500;

type Shape = fn(&str, &str) -> String;

fn rows(grid: &str, row: impl Fn(&str) -> String) -> String {
    (0..9).map(|number| row(&grid[9 * number..][..9])).collect()
}

fn cells(row: &str, cell: impl Fn(&str) -> String) -> String {
    (0..9).map(|column| cell(&row[column..=column])).collect()
}

fn lists(grid: &str) -> String {
    let digits: Vec<u32> = grid.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    format!("{:?}", Vec::from_iter(digits.chunks(9)))
}

/// Each is written from a grid and a word, and stands between the two parts of a wrapper.
const SHAPES: [(&str, Shape); 15] = [
    ("<pack>|</pack>", |grid, word| format!("<game name='{word}' data='{grid}' solution='{SOLUTION}'/>")),
    ("<pack>|</pack>", |grid, word| {
        let [grid, solution] = [grid, SOLUTION].map(|grid| rows(grid, |row| format!("<row>{row}</row>")));
        format!("<puzzle id='{word}'><answer>{solution}</answer><grid>{grid}</grid></puzzle>")
    }),
    ("|", |grid, word| {
        format!("{{\"id\": {}, \"level\": \"{word}\", \"note\": null, \"givens\": \"{grid}\"}}\n", word.len())
    }),
    ("[|null]", |grid, _| format!("{{\"board\": {}, \"solution\": {}}},", lists(grid), lists(SOLUTION))),
    ("<pack title='All'>|</pack>", |grid, word| format!("<game id='{word}' data='{grid}'/>")),
    ("<pack>|</pack>", |grid, word| {
        format!("<puzzle>\n <name>{word}</name>\n <givens>{grid}</givens>\n</puzzle>")
    }),
    ("<pack>|</pack>", |grid, word| format!("<puzzle type='{word}' level='{word}'>{grid}</puzzle>")),
    ("<pack>|</pack>", |grid, word| {
        format!("<entry><date>{word}</date><grid order='{word}'>{grid}</grid></entry>")
    }),
    ("<pack>|</pack>", |grid, word| {
        format!(
            "<board name='{word}'>{}</board>",
            rows(grid, |row| format!("<row>{}</row>", cells(row, |cell| format!("{cell} "))))
        )
    }),
    ("<pack>|</pack>", |grid, _| {
        let row = |row: &str| {
            format!("<row>{}</row>", cells(row, |cell| format!("<cell>{}</cell>", cell.replace('.', ""))))
        };
        format!("<grid>{}</grid>", rows(grid, row))
    }),
    // A saved game has the marks of its puzzle, and more digits.
    ("<pack>|</pack>", |grid, _| {
        let cell = |(digit, given): (char, char)| format!("<cell given='{}'>{digit}</cell>", given != '.');
        format!("<grid>{}</grid>", grid.chars().zip(PUZZLE.chars()).map(cell).collect::<String>())
    }),
    ("[|null]", |grid, word| format!("{{\"title\": \"{word}\", \"givens\": \"{grid}\"}},")),
    ("[|null]", |grid, word| format!("{{\"title\": \"{word}\", \"board\": {}}},", lists(grid))),
    ("|", |grid, word| {
        format!(
            "Round {word}\n{}\n",
            rows(grid, |row| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]))
        )
    }),
    ("|", |grid, word| format!("Grid {word}\r\n{}", rows(grid, |row| format!("{row}\r\n")))),
];
const WORDS: [&str; 9] = [
    "tea",
    "coffee",
    "7",
    " a  b ",
    "",
    "diagonal",
    "columns",
    "1700000000000",
    "The long name of 12 May 2026",
];

fn summary(puzzle: Puzzle) -> (String, String, usize) {
    let Metadata { name, author, level, date, id, .. } = puzzle.metadata().clone();
    // The title of a lone puzzle's pack may be taken for its own.
    let labels = [name.filter(|name| name != "All"), author, level, date, id];
    (
        format!("{:?}", (puzzle.givens(), puzzle.stored_solution())),
        format!("{labels:?}"),
        puzzle.notes().len(),
    )
}

#[test]
fn each_puzzle_of_a_pack_reads_as_it_does_alone() {
    let mut rng = Rng::with_seed(1);
    for (wrapper, shape) in SHAPES {
        let read = |members: &str| {
            Reader::new(wrapper.replace('|', members).as_bytes())
                .map(|item| summary(item.unwrap()))
                .collect::<Vec<_>>()
        };
        let mut member = |_| {
            let cell = |(given, solved): (char, char)| if rng.u8(..10) == 0 { solved } else { given };
            let grid: String = PUZZLE.chars().zip(SOLUTION.chars()).map(cell).collect();
            shape(&grid, WORDS[if rng.u8(..4) == 0 { rng.usize(..WORDS.len()) } else { rng.usize(..2) }])
        };
        let members: Vec<String> = (0..150).map(&mut member).collect();
        let together = read(&members.concat());
        assert_eq!(together.len(), members.len(), "{}", members[0]);
        for (member, in_pack) in members.iter().zip(together) {
            assert_eq!(read(member), [in_pack], "{member}");
        }
    }
}

#[test]
fn a_slip_in_a_long_pack_reads_as_it_does_in_a_short_one() {
    const SLIPS: [&str; 20] = [
        "", " ", "\n", ".", "0", "7", "x", "é", "<", ">", "&", "&amp;", "]]>", "'", "\"", "\\", "\\t", ",",
        "}", "/",
    ];
    let mut rng = Rng::with_seed(2);
    for (wrapper, shape) in SHAPES.into_iter().filter(|(_, shape)| shape(PUZZLE, "").starts_with(['<', '{']))
    {
        // Neither grid has all givens of the other, or they might be taken for one puzzle.
        let [sound, model] = [0, 2].map(|blank| shape(&with_cell(blank, "."), "tea"));
        // The errors, and the puzzles that come after some sound ones.
        let ending = |before: usize, members: &str| {
            let (puzzles, errors) = read(wrapper.replace('|', &(sound.repeat(before) + members)));
            let problems: Vec<_> = errors.iter().map(|error| error.problem()).collect();
            (problems, Vec::from_iter(puzzles.into_iter().skip(before).map(summary)))
        };
        let mut slipped = Vec::new();
        for _ in 0..300 {
            let (mut member, at) = (model.clone(), rng.usize(..model.len()));
            member.replace_range(at..at + rng.usize(..2), SLIPS[rng.usize(..SLIPS.len())]);
            slipped.push((ending(1, &member), member));
        }
        // A fault ends the reading, so each that is tried needs a pack of its own.
        let (readable, faulty): (Vec<_>, Vec<_>) =
            slipped.into_iter().partition(|((_, puzzles), _)| puzzles.len() == 1);
        for (expected, member) in faulty.iter().filter(|(_, member)| member.len() < 400).take(12) {
            assert_eq!(&ending(LONG, member), expected, "{member}");
        }
        let members: String =
            readable.iter().map(|(_, member)| [member, &*sound, &sound, &sound].concat()).collect();
        let (_, puzzles) = ending(LONG, &members);
        assert_eq!(puzzles.len(), 4 * readable.len(), "{sound}");
        for (((_, expected), member), found) in readable.iter().zip(puzzles.into_iter().step_by(4)) {
            assert_eq!(expected[0], found, "{member}");
        }
    }
}

#[test]
fn a_dot_among_the_numbers_of_a_long_pack_is_no_json() {
    let sound = format!("{},", lists(PUZZLE));
    let (puzzles, errors) = read(format!("[{}{}]", sound.repeat(LONG), lists(PUZZLE).replace('0', ".")));
    assert_eq!(
        (puzzles.len(), errors[0].message()),
        (0, "not well-formed: expected a value here in the JSON")
    );
}

fn written(press: &Press, input: &str) -> String {
    let mut output = Vec::new();
    press.transform(input.as_bytes(), &mut output, &mut Vec::new()).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn each_puzzle_of_a_long_pack_gets_its_own_metadata_and_the_packs() {
    let puzzle = |number| format!("<puzzle id='{number}' name='No. {number}'>{PUZZLE}</puzzle>\n");
    let pack =
        format!("<pack title='All' author='Kim'>{}</pack>", (1..=9_000).map(puzzle).collect::<String>());
    let mut press = Press::new(RenderOptions::new(Format::Csv));
    for least in [1, 2] {
        press.query.conditions.extend((least > 1).then(|| "id>=2".parse().unwrap()));
        let csv = written(&press, &pack);
        assert_eq!(csv.lines().count(), 9_002 - least);
        for (row, number) in csv.lines().skip(1).zip(least..) {
            assert!(row.starts_with(&format!("{number},{number},No. {number},All,Kim,")), "{row}");
        }
    }
}

#[test]
fn a_long_pack_is_written_back_as_each_of_its_puzzles_would_be() {
    type Record = fn(&str, &str, Option<(&str, usize)>) -> String;
    let xml: Record = |name, grid, added| {
        let added = added.map(|(solution, number)| format!(" solution='{solution}' number='{number}'"));
        format!(
            "<puzzle name='{name}'{}><grid>{grid}</grid><level>{name}</level></puzzle>\n",
            added.unwrap_or_default()
        )
    };
    let json: Record = |name, grid, added| {
        let added =
            added.map(|(solution, number)| format!(", \"solution\": \"{solution}\", \"number\": {number}"));
        format!(
            "{{\"name\": \"{name}\", \"grid\": \"{grid}\", \"level\": \"{name}\"{}}}\n",
            added.unwrap_or_default()
        )
    };
    let games = [(PUZZLE.to_owned(), SOLUTION.to_owned()), (other(), SOLUTION.chars().rev().collect())];
    for (wrapper, record) in [("<pack>|</pack>", xml), ("|", json)] {
        let pack = |fills: bool, adds: bool| {
            let record = |number: usize| {
                let ((givens, solution), name) = (&games[number % 2], "tea".repeat(1 + number % 5));
                record(&name, if fills { solution } else { givens }, adds.then_some((solution, number)))
            };
            wrapper.replace('|', &(1..=2 * LONG).map(record).collect::<String>())
        };
        for (fills, adds) in [(true, false), (false, true), (true, true)] {
            let mut press = Press::new(RenderOptions::new(Format::Source));
            press.render.fill = fills;
            press
                .render
                .add
                .extend(["solution", "number"].iter().filter(|_| adds).map(|name| name.parse().unwrap()));
            assert!(written(&press, &pack(false, false)) == pack(fills, adds), "{wrapper}, {fills}, {adds}");
        }
    }
}

#[test]
fn a_grid_beside_one_puzzle_of_a_pack_is_that_puzzles_alone() {
    // Each has its digits shifted on, so that no two are one puzzle.
    let shifted = |grid: &str, by: u32| -> String {
        let shift =
            |cell: char| cell.to_digit(10).and_then(|digit| char::from_digit((digit + by) % 9 + 1, 10));
        grid.chars().map(|cell| shift(cell).unwrap_or(cell)).collect()
    };
    let bare = |by| format!("<grid>{}</grid>", shifted(PUZZLE, by));
    let solved = |by| format!("<game data='{}' solution='{}'/>", shifted(PUZZLE, by), shifted(SOLUTION, by));
    let records =
        [(&bare as &dyn Fn(u32) -> String, "saved", PUZZLE, true), (&solved, "solution", SOLUTION, false)];
    for ((record, name, grid, leads), odd) in
        records.into_iter().flat_map(|record| (1..8).map(move |odd| (record, odd)))
    {
        let line = |by: u32| {
            let beside =
                if by == odd { format!("<{name}>{}</{name}>", shifted(grid, by)) } else { String::new() };
            if leads { beside + &record(by) + "\n" } else { record(by) + &beside + "\n" }
        };
        let mut press = Press::new(RenderOptions::new(Format::Source));
        press.query.sort.push("-number".parse().unwrap());
        let [forwards, backwards] = [(0..9).map(line).collect::<String>(), (0..9).rev().map(line).collect()];
        assert_eq!(
            written(&press, &format!("<pack>\n{forwards}</pack>")),
            format!("<pack>\n{backwards}</pack>")
        );
    }
}

#[test]
fn a_puzzle_without_a_solution_gets_none_from_the_routine() {
    let pack = |grid: &str, solution: &str| {
        let sound = format!("<game data='{grid}'{solution}/>").repeat(20);
        format!("<pack>{sound}<game data='{}'/>{sound}</pack>", unsolvable())
    };
    let mut press = Press::new(RenderOptions::new(Format::Source));
    (press.render.fill, press.render.add) = (true, vec!["solution".parse().unwrap()]);
    assert_eq!(written(&press, &pack(PUZZLE, "")), pack(SOLUTION, &format!(" solution='{SOLUTION}'")));
}

#[test]
fn puzzles_that_follow_a_routine_still_count_for_whether_lists_are_rows_or_boxes() {
    let cell =
        |nth: usize| PUZZLE.as_bytes()[nth / 27 * 27 + nth / 9 % 3 * 3 + nth % 9 / 3 * 9 + nth % 3] as char;
    let [by_rows, by_boxes] = [lists(PUZZLE), lists(&(0..81).map(cell).collect::<String>())];
    let pack = format!("[{}]", [vec![&*by_rows; 5], vec![&*by_boxes; 20]].concat().join(","));
    let last = Reader::new(pack.as_bytes()).last().unwrap().unwrap();
    assert_eq!((last.givens().to_string(), last.notes().len()), (PUZZLE.to_owned(), 1));
}

#[test]
fn the_last_puzzle_of_a_very_long_pack_is_checked_in_the_result_too() {
    let games = format!("<game data='{}'/>\n", with_cell(1, "2")).repeat(34_000);
    let mut press = Press::new(RenderOptions::new(Format::Source));
    press.render.add = vec!["clues=size".parse().unwrap()];
    let sound = format!("<pack>\n{games}</pack>");
    assert!(written(&press, &sound) == sound.replace("'/>", "' size='26'/>"));

    // 26 is no size of a grid, but 25 is.
    let (pack, mut output, mut messages) =
        (format!("<pack>\n{games}<game data='{PUZZLE}'/></pack>"), Vec::new(), Vec::new());
    press.transform(pack.as_bytes(), &mut output, &mut messages).unwrap();
    assert!(
        output.is_empty() && messages[0].message().ends_with("would not read as the same puzzle"),
        "{messages:?}"
    );
    assert_eq!(messages[0].position().map(|at| at.line), Some(34_002));
}
