//! What a source says binds: which puzzle an answer is for, which rules hold, and what a puzzle is called.

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, by_cells, by_rows, grids, only, only_error, read};
use gridpress::Problem;

fn labels(input: &str, field: &str) -> Vec<String> {
    let objects = pipe("--to jsonl", grids(input)).ends(0, "").objects();
    objects.iter().map(|object| object[field].as_str().unwrap_or_default().to_owned()).collect()
}

#[test]
fn an_answer_is_that_of_the_puzzle_which_it_names() {
    for book in [
        "<b><puzzle id='1'>{P}</puzzle><puzzle id='2'>{Q}</puzzle><answer for='1'>FIRST</answer><answer for='2'>SECOND</answer></b>",
        "<b><puzzle id='a'>{P}</puzzle><puzzle id='b'>{Q}</puzzle><key><answer ref='#b'>SECOND</answer><answer ref='#a'>FIRST</answer></key></b>",
        "<b><answers><answer id='2'>SECOND</answer><answer id='1'>FIRST</answer></answers><puzzle id='1'>{P}</puzzle><puzzle id='2'>{Q}</puzzle></b>",
        r#"{"puzzles": {"mon": "{P}", "tue": "{Q}"}, "solutions": {"tue": "SECOND", "mon": "FIRST"}}"#,
        r#"{"puzzles": ["{P}", "{Q}"], "solutions": ["FIRST", "SECOND"]}"#,
        r#"[{"grid": "{P}", "result": "FIRST"}, {"grid": "{Q}", "result": "SECOND"}]"#,
        "## Alpha\n{P}\n\n## Beta\n{Q}\n\n# Answers\n\n## Alpha\nFIRST\n\n## Beta\nSECOND\n",
        "<html><h2>A</h2><pre>{P}</pre><h2>B</h2><pre>{Q}</pre><h1>Key</h1><div><h2>A</h2><pre>FIRST</pre></div><div><h2>B</h2><pre>SECOND</pre></div></html>",
        "<html><h2>Puzzle 1</h2><pre>{P}</pre><h2>Puzzle 2</h2><pre>{Q}</pre><h2>Solution 1</h2><pre>FIRST</pre><h2>Solution 2</h2><pre>SECOND</pre></html>",
        "<html><pre id='a'>{P}</pre><pre id='b'>{Q}</pre><div class='solution'><a href='#a'>↑</a><pre>FIRST</pre></div><div class='solution'><a href='#b'>↑</a><pre>SECOND</pre></div></html>",
        "<book><section xml:id='a'><screen>{P}</screen></section><section xml:id='b'><screen>{Q}</screen></section><appendix>\
         <section><title>Answer to <xref linkend='a'/></title><screen>FIRST</screen></section><section><title>Answer to <xref linkend='b'/></title><screen>SECOND</screen></section></appendix></book>",
        "Puzzle 1\n{P}\n\nPuzzle 2\n{Q}\n\nSolution 2\nSECOND\n\nSolution 1\nFIRST\n",
    ] {
        let with = |first, second| grids(&book.replace("FIRST", first).replace("SECOND", second));
        pipe("check", with("{S}", "{T}")).ends(0, "2 puzzles checked");
        pipe("check", with("{T}", "{S}")).ends(1, "2 puzzles checked, 2 failed");
    }
    let puzzle = only(grids("<day><puzzle>{P}</puzzle><solution for='yesterday'>{T}</solution></day>"));
    assert!(puzzle.stored_solution().is_none() && puzzle.notes().is_empty());
}

#[test]
fn a_rule_that_cannot_be_honoured_is_refused_by_name() {
    for (input, name) in [
        ("<sudoku variant='renban'>{P}</sudoku>", "renban"),
        ("<sudoku><grid>{P}</grid><xv cells='r1c3 r1c4'/></sudoku>", "xv"),
        ("<sudoku><grid>{P}</grid><zippers><line from='r1c1' to='r1c3'/></zippers></sudoku>", "zippers"),
        (r#"{"grid": "{P}", "whispers": [["R1C1", "R1C2", "R1C3"]]}"#, "whisper"),
        (
            "<sudoku><grid>{P}</grid><stepline cells='A3 A4 A5'><note>red</note></stepline></sudoku>",
            "stepline",
        ),
        (r#"{"grid": "{P}", "primeCells": [3, 5, 9]}"#, "primeCells"),
        (r#"{"grid": "{P}", "sandwich": {"rows": [10, 2, 35]}}"#, "sandwich"),
        (r#"{"grid": "{P}", "nonconsecutive": true}"#, "nonconsecutive"),
        ("<sudoku size='6'>{P}</sudoku>", "stated size is 6"),
    ] {
        pipe("check", grids(input)).ends(2, name);
        pipe("check --rules classic", grids(input)).ends(0, "1 puzzle checked");
    }
}

#[test]
fn what_only_sounds_like_a_rule_or_an_answer_passes() {
    pipe("check", grids(r#"{"grid": "{P}", "rules": "Normal sudoku rules apply.", "fixedCells": [0, 1]}"#))
        .ends(0, "1 puzzle");
    pipe("check", grids(r#"{"puzzle": "{P}", "yesterdaySolution": "{T}"}"#)).ends(0, "1 puzzle checked");
}

#[test]
fn a_draft_has_no_date() {
    for draft in [
        r#"[{"created": "2020-01-01", "grid": "{P}"}, {"created": "2020-01-01", "goLive": "2099-01-01", "grid": "{Q}"}]"#,
        "<days date='2020-01-01'><puzzle date=''>{P}</puzzle><puzzle date='2099-01-01'>{Q}</puzzle></days>",
        "<html><pre>{P}</pre><h2>New</h2><p>For <time datetime='2099-01-01'>then</time></p><pre>{Q}</pre></html>",
    ] {
        assert_eq!(labels(draft, "date"), ["", "2099-01-01"], "{draft}");
    }
}

#[test]
fn an_entry_of_yaml_has_its_own_labels() {
    let pack = "puzzles:\n  - title: A\n    grid: \"{P}\"\n  - grid: \"{Q}\"\n    title: B\n";
    assert_eq!([labels(pack, "name"), labels(pack, "collection")], [["A", "B"], ["", ""]]);
}

#[test]
fn what_is_left_of_a_puzzle_fails_a_check() {
    let five_rows = by_rows(PUZZLE, |row| format!("{row}\n"))[..50].to_owned();
    for cut in [five_rows, format!(r#"{{"grid": "{}"}}"#, &PUZZLE[..60])] {
        Sandbox::with(&[("in/a.txt", PUZZLE), ("in/b.txt", &cut)]).run("check in").ends(2, "b.txt:1:");
    }
    pipe("check", grids(r#"[{"grid": "{P}", "id": 1}, {"grid": "", "id": 2}]"#)).ends(2, "damaged");
    pipe("check", format!(r#"{{"grid": "{PUZZLE}", "solution": "{}"}}"#, &grids("{S}")[..40]))
        .ends(1, "damaged");
    for length in [17, 36, 60] {
        pipe("check", grids(&format!("{{P}}\n{}\n{{Q}}\n", &PUZZLE[..length])))
            .ends(2, "2:1: error: damaged");
        let cut = format!("<puzzle name='Tue'>{}</puzzle>", &PUZZLE[..length]);
        let sandbox = Sandbox::with(&[("in/a.txt", PUZZLE), ("in/b.xml", &cut)]);
        assert_ne!(sandbox.run("check in").status, 0, "{length}");
    }
}

#[test]
fn a_check_passes_nothing_that_it_could_not_check() {
    pipe("check", grids("<puzzle date='2027-02-30'>{P}</puzzle>")).ends(1, "2027-02-30");
    pipe("check", grids("<puzzle date='2028-02-29'>{P}</puzzle>")).ok();
    pipe("check --levels", grids("<puzzle level='Z9'>{P}</puzzle>")).ends(2, "no level was checked");
    let history = "<site><today><puzzle>{P}</puzzle></today><history><puzzle solution='{S}'>{Q}</puzzle></history></site>";
    pipe("check", grids(history)).ends(1, "2 puzzles checked, 1 failed");
}

#[test]
fn the_date_is_that_of_publication() {
    for name in ["publish_date", "published", "pubDate", "releaseDate", "date"] {
        assert_eq!(
            labels(&format!("created,{name},puzzle\n2020-01-01,2099-01-01,{{P}}\n"), "date"),
            ["2099-01-01"]
        );
        assert_eq!(
            labels(&format!("<game {name}='2099-01-01' created='2020-01-01' data='{{P}}'/>"), "date"),
            ["2099-01-01"]
        );
    }
    assert_eq!(labels("<game created='2020-01-01' data='{P}'/>", "date"), ["2020-01-01"]);
}

#[test]
fn labels_are_read_as_they_are_meant() {
    assert_eq!(labels(r#"{"mild1": "{P}", "tough1": "{Q}"}"#, "name"), ["mild1", "tough1"]);
    assert_eq!(labels("- name: 'Tea time'\n  puzzle: '{P}'\n", "name"), ["Tea time"]);
    assert_eq!(labels("- level: mild\n  puzzle: {P}\n- puzzle: {Q}\n", "level"), ["mild", ""]);
    assert_eq!(labels("name;puzzle\nOne, two;{P}\n", "name"), ["One, two"]);
}

#[test]
fn grids_are_found_inside_their_wrappers() {
    let rows: Vec<String> = (0..9).map(|row| PUZZLE[9 * row..][..9].replace('.', "0")).collect();
    let numbered = rows.iter().enumerate().map(|(row, digits)| {
        format!("<row><digits>{digits}</digits><rowNumber>{}</rowNumber></row>", row + 1)
    });
    let indexed = rows.iter().enumerate().map(|(row, digits)| {
        let cells = digits
            .char_indices()
            .filter(|&(_, digit)| digit != '0')
            .map(|(column, digit)| format!("<void index='{column}'><int>{digit}</int></void>"));
        format!("<void index='{row}'><array>{}</array></void>", cells.collect::<String>())
    });
    let lists = |cell: &dyn Fn(&str) -> String| {
        let all = by_rows(PUZZLE, |row| format!("[{}],", by_cells(row, |_, _, digit| cell(digit) + ",")));
        format!("[{all}]").replace(",]", "]")
    };
    let usual = lists(&|digit| digit.parse().unwrap_or(0).to_string());
    for input in [
        format!("<board>{}</board>", numbered.collect::<String>()),
        format!("<array>{}</array>", indexed.collect::<String>()),
        format!(r#"{{"state": "{{\"grid\": {usual}}}"}}"#),
        format!(
            r#"{{"grid": {}}}"#,
            lists(&|digit| digit.parse().map_or("null".into(), |digit: u8| (digit - 1).to_string()))
        ),
        format!(r#"{{"question": "Complete this: {PUZZLE}", "puzzle": {usual}}}"#),
    ] {
        assert_eq!(only(&input).givens().to_string(), PUZZLE, "{input}");
    }
    assert_eq!(
        read(grids("<book><p>{P}</p><game data='{P}'/></book>")).0.len(),
        2,
        "a repeat in a book is one"
    );
}

#[test]
fn a_known_format_that_is_not_read_is_refused_by_name() {
    let error = only_error(
        "<instance format='XCSP3' type='CSP'><variables><array id='x' size='[9][9]'>1..9</array></variables><constraints/></instance>",
    );
    assert!(error.problem() == Problem::Unsupported && error.message().contains("XCSP"), "{error}");
}

#[test]
fn a_mapping_of_labels_alone_amends_the_guess() {
    let pack = grids(
        "<p><game setter='Kim' level='easy' mood='calm' data='{P}'/><game mood='wild' data='{Q}'/></p>",
    );
    let objects = pipe("--to jsonl --map name=@mood", &pack).ends(0, "").objects();
    assert_eq!([&objects[0]["name"], &objects[0]["level"], &objects[1]["name"]], ["calm", "easy", "wild"]);
    assert!(pipe("inspect", &pack).ok().contains("@mood"));
}
