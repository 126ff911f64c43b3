//! `--map` and `inspect`.

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, SOLUTION, by_cells, fixture, read_with};
use gridpress::{Mapping, MappingError, Problem, Puzzle, ReadOptions};

fn mapped(input: &str, lines: &str) -> (Vec<Puzzle>, Vec<gridpress::Diagnostic>) {
    let mut options = ReadOptions::default();
    options.mapping = Some(Mapping::new().with_lines(lines).unwrap());
    read_with(input, options)
}

#[test]
fn a_drawing_is_read_by_options_or_a_file_on_every_command() {
    let paths = ["puzzle=/*", "cells=*:text", "row=@y idiv 40 + 1", "column=@x idiv 40 + 1"];
    let sandbox = Sandbox::with(&[
        ("a.svg", &std::fs::read_to_string(fixture("drawing.svg")).unwrap()),
        ("svg.map", &format!("\u{feff}# drawings\r\n{}\r\n", paths.join("\r\n"))),
    ]);
    let arguments: Vec<&str> =
        paths.iter().flat_map(|path| ["--map", path]).chain(["a.svg", "--to", "line"]).collect();
    assert_eq!(sandbox.feed(&arguments, "").ok(), format!("{SOLUTION} unique\n"));
    sandbox.run("check a.svg --map svg.map").ends(0, "1 puzzle checked");
    assert_eq!(
        sandbox.run("explain a.svg --map svg.map --map cells=text").stdout,
        pipe("explain", PUZZLE).stdout
    );
    assert!(sandbox.run("inspect a.svg --map svg.map").ok().contains("as the mapping says"));
    sandbox.run("a.svg --map svg.map -o svg.map").ends(2, "svg.map");
    sandbox.run("a.svg").ends(2, "the nearest miss is /svg");
}

#[test]
fn every_key_is_heeded() {
    let regions = by_cells(PUZZLE, |row, column, _| (row / 3 * 3 + column / 3).to_string())
        .replacen("000111", "001011", 1);
    let cells = by_cells(SOLUTION, |row, column, digit| {
        format!(
            "{{\"at\": \"{column}/{row}\", \"d\": {digit}, \"on\": {}}},",
            PUZZLE.as_bytes()[9 * row + column] != b'.'
        )
    });
    let json = format!(
        "{{\"who\": \"Kim\", \"days\": [{{\"k\": 7, \"a b\": \"Mon\", \"z\": \"{regions}\", \"s\": \"{SOLUTION}\", \"c\": [{cells}]}}]}}"
    );
    let (puzzles, errors) = mapped(
        &json,
        "puzzle=/json/days/item\ncells=c/item\nrow=substring-after(at, '/')\ncolumn=substring-before(at, '/')\nvalue=d\ngiven=on\n\
         solution=s\nrules='diagonal'\nregions=z\nid=k\nname=*[name() = 'a b']\ncollection='Week'\nauthor=../../who\nlevel=position()\ndate=k + 1",
    );
    let (puzzle, labels) = (&puzzles[0], puzzles[0].metadata().clone());
    assert_eq!(
        (puzzle.givens().to_string(), puzzle.stored_solution().unwrap().to_string(), errors),
        (PUZZLE.to_owned(), SOLUTION.to_owned(), vec![])
    );
    assert_eq!(puzzle.givens().rules().to_string(), "9x9 jigsaw diagonal");
    assert_eq!(
        [labels.id, labels.name, labels.collection, labels.author, labels.level, labels.date]
            .map(Option::unwrap),
        ["7", "Mon", "Week", "Kim", "1", "8"]
    );
}

#[test]
fn nothing_is_guessed_beside_a_mapping() {
    let (puzzles, errors) = mapped(
        &format!("<html><h1>Killer</h1><p type='x'>{PUZZLE}<p>{SOLUTION}<pre>{PUZZLE}</pre>"),
        "puzzle=//p",
    );
    assert!(errors.is_empty() && puzzles.len() == 2);
    assert!(puzzles[0].metadata().name.is_none() && !puzzles[0].givens().rules().has_diagonals());
}

#[test]
fn a_path_that_selects_nothing_or_fails_is_quoted() {
    let input = format!("<a><p t='A' q='{PUZZLE}'/><p q='{PUZZLE}'/><p/></a>");
    for (lines, problem, words) in [
        ("puzzle=//game", Problem::NoPuzzle, "puzzle=//game selects nothing"),
        ("puzzle=//p\ncells=@data", Problem::Mapping, "cells=@data selects nothing"),
        ("puzzle=//p\ncells=@q\nname=@title", Problem::Mapping, "name=@title selects nothing"),
        ("puzzle=//p\ncells=@q\nname=@t + 1", Problem::Mapping, "in name=@t + 1: "),
        ("puzzle=//p\ncells=@q\nrow=1", Problem::Mapping, "both row and column"),
    ] {
        let (puzzles, errors) = mapped(&input, lines);
        assert!(
            puzzles.is_empty() && errors[0].problem() == problem && errors[0].message().contains(words),
            "{errors:?}"
        );
    }
    let (puzzles, errors) = mapped(&input, "puzzle=//p\ncells=@q\nname=@t");
    assert!(puzzles.len() == 2 && errors[0].message().contains("cells=@q selects nothing here"));
    assert_eq!(Mapping::new().with("cell", "."), Err(MappingError::UnknownKey("cell".to_owned())));
    pipe("--map cells=[", &input).ends(2, "in cells=[: ");
    pipe("--map cells=.", PUZZLE).ends(2, "plain text");
}

#[test]
fn a_mapped_puzzle_can_be_embedded() {
    let page = pipe(
        "--to embed --map puzzle=//q --map solution=../s",
        format!("<html><div><q>{PUZZLE}</q><s>{SOLUTION}</s></div></html>"),
    )
    .ok();
    assert!(page.starts_with("<html><div><table") && page.ends_with("</table></div></html>"), "{page}");
}

#[test]
fn an_id_is_kept_whatever_its_element_is_called() {
    let input = format!(
        "<a id='all'><qa id='k7'>{PUZZLE}</qa><qa><id>2</id><b>{PUZZLE}</b></qa><qa>{PUZZLE}</qa></a>"
    );
    let ids = |arguments: &str, input: &str| {
        pipe(&format!("--to jsonl {arguments}"), input)
            .objects()
            .iter()
            .map(|object| format!("{} {}", object["id"], object["name"]))
            .collect::<Vec<_>>()
    };
    let all = ["\"k7\" null", "\"2\" null", "null null"];
    assert_eq!(ids("", &input), all);
    assert_eq!(ids("", &pipe("--to xml", &input).ok()), all);
    assert_eq!(ids("", &pipe("--to jsonl", &input).ok()), all);
    assert_eq!(ids("--select k7 --select id:2", &input), all[..2]);
}

#[test]
fn an_inspection_says_where_from_what_and_why_not() {
    let input = format!(
        "<a rules='hyper'>\n<p><t:title>It's A</t:title><q>{PUZZLE}</q></p>\n<p><q>{}</q></p>\n<x><serial>1000002000000304</serial></x></a>",
        &PUZZLE[1..]
    );
    assert_eq!(
        pipe("inspect", &input).ends(2, "").stdout,
        "<stdin>: 1 puzzle, read as xml\n\n\
         puzzle 1, at 2:29\n  element     /a/p/q\n  shape       one string\n  grid        9x9 hyper\n  \
         rules       from ../../@rules\n  name        from ../t:title\n  \
         --map 'puzzle=(/a/p/q)[not(position() = (2))]' --map 'cells=.' --map 'rules=../../@rules' --map 'name=../t:title'\n\n\
         not read\n  <stdin>:3:4: error: damaged puzzle: it has 80 cells, not 81\n\n\
         passed over\n  4:4 /a/x/serial: it may be a date or serial number, and no name or size says otherwise\n\n"
    );
}

#[test]
fn the_printed_options_give_the_same_puzzles_for_each_fixture() {
    let mut stated = 0;
    for entry in std::fs::read_dir(fixture("shapes")).unwrap().chain(std::fs::read_dir(fixture("")).unwrap())
    {
        let Ok(input) = std::fs::read(entry.unwrap().path()) else { continue };
        for run in pipe("inspect --to json", &input).objects()[0]["runs"].as_array().unwrap() {
            let Some(arguments) = run["arguments"].as_array() else { continue };
            let arguments: Vec<&str> = arguments
                .iter()
                .map(|argument| argument.as_str().unwrap())
                .chain(["--to", "jsonl"])
                .collect();
            assert_eq!(Sandbox::with(&[]).feed(&arguments, &input).ok(), pipe("--to jsonl", &input).ok());
            stated += 1;
        }
    }
    assert!(stated >= 18, "{stated}");
}

#[test]
fn a_field_of_a_database_row_is_selected_by_its_name() {
    let row = format!("<row><field name='title'>Tea</field><field name='grid'>{PUZZLE}</field></row>");
    let printed = pipe("inspect", format!("<r>{}</r>", row.repeat(30))).ends(0, "").stdout;
    assert!(printed.contains(r#"--map 'puzzle=/r/row/field[@name="grid"]' --map 'cells=.'"#), "{printed}");
}
