//! `--to source` on documents as people have them. `write_back.rs` has the property for each shape.

use std::io::Write;

use crate::support::command::{Sandbox, files_below, pipe};
use crate::support::{PUZZLE, SOLUTION, by_cells, fixture, grids, only, pack, unsolvable};

#[track_caller]
fn gives(options: &str, input: &str, expected: &str) {
    let run = pipe(&format!("--to source {options}"), grids(input));
    assert_eq!(run.stdout, grids(expected), "{}", run.stderr);
}

#[track_caller]
fn refuses(options: &str, input: &str, words: &str) {
    assert_eq!(pipe(&format!("--to source {options}"), grids(input)).ends(2, words).stdout, "");
}

#[test]
fn a_folder_of_every_shape_stays_the_same_or_is_filled() {
    let (sandbox, shapes) = (Sandbox::with(&[]), fixture("shapes"));
    for (folder, option) in [("same/", "-q"), ("filled/", "--fill")] {
        sandbox.feed(&[shapes.to_str().unwrap(), "--to", "source", option, "-o", folder], "").ok();
    }
    assert_eq!(sandbox.list("filled"), files_below(&shapes));
    for name in files_below(&shapes) {
        let bytes = |folder: &str| std::fs::read(sandbox.path(folder).join(&name)).unwrap();
        assert!(bytes("same") == std::fs::read(shapes.join(&name)).unwrap(), "{name}");
        let puzzle = only(bytes("filled"));
        let entries = puzzle.notes().iter().any(|note| note.message().starts_with("56 entries"));
        let solved = puzzle.stored_solution().unwrap_or(puzzle.givens()).to_string();
        assert!(solved == SOLUTION || (entries && solved == PUZZLE), "{name}");
    }
}

#[test]
fn fields_are_added_once_and_then_kept_up_to_date() {
    for (input, expected) in [
        (
            "<p><game id='1' data='{P}' /><game id='2' data='{U}'/></p>",
            "<p><game id='1' data='{P}' n='25' status='unique' solution='{S}' /><game id='2' data='{U}' n='26' status='unsolvable'/></p>",
        ),
        (
            "<p><e><status>new</status><grid>{P}</grid></e><e n=\"\"><status/><grid>{Q}</grid></e></p>",
            "<p><e n=\"25\" solution=\"{S}\"><status>unique</status><grid>{P}</grid></e><e n=\"25\" solution=\"{T}\"><status>unique</status><grid>{Q}</grid></e></p>",
        ),
        (
            "[{\"grid\":\"{P}\",\"n\":null},{\"grid\":\"{U}\"}]",
            "[{\"grid\":\"{P}\",\"n\":25,\"status\":\"unique\",\"solution\":\"{S}\"},{\"grid\":\"{U}\",\"n\":26,\"status\":\"unsolvable\",\"solution\":null}]",
        ),
        (
            "{\r\n\t\"grid\": \"{P}\"\r\n}",
            "{\r\n\t\"grid\": \"{P}\",\r\n\t\"n\": 25,\r\n\t\"status\": \"unique\",\r\n\t\"solution\": \"{S}\"\r\n}",
        ),
        (
            "Puzzle;Status\r\n{P};\"old\"\r\n{U}",
            "Puzzle;Status;n;solution\r\n{P};\"unique\";25;{S}\r\n{U};unsolvable;26;",
        ),
        ("quizzes,solutions\n{P},{S}\n", "quizzes,solutions,n,status,solution\n{P},{S},25,unique,{S}\n"),
    ] {
        gives("--add clues=n,status,solution", input, expected);
        gives("--add clues=n,status,solution", expected, expected);
    }
}

#[test]
fn an_added_grade_does_not_hide_the_stated_level() {
    let graded = pipe("--to source --add grade,rating,clues", grids("<game level='easy' data='{P}'/>")).ok();
    assert!(graded.ends_with("grade='diabolical' rating='7.1' clues='25'/>"));
    pipe("check --levels", graded).ends(1, "its level is easy");
}

#[test]
fn a_group_of_one_is_still_a_group() {
    let input = "<p><set name='a'><g>{P}</g></set><set name='b'><g>{Q}</g><g>{M}</g></set></p>";
    gives(
        "--add number",
        input,
        "<p><set name='a'><g number=\"1\">{P}</g></set><set name='b'><g number=\"2\">{Q}</g><g number=\"3\">{M}</g></set></p>",
    );
    let sorted =
        pipe("--to source --sort -number", grids(input)).ends(0, "warning: the puzzles stand in 2 groups");
    assert_eq!(
        sorted.stdout,
        grids("<p><set name='a'><g>{P}</g></set><set name='b'><g>{M}</g><g>{Q}</g></set></p>")
    );
}

#[test]
fn a_puzzle_goes_with_its_own_labels_and_leaves_the_rest() {
    let page = |body: &str| format!("<html><h1>Week</h1>\n<!-- top -->\n{body}<p>Bye</p></html>");
    let [monday, tuesday] =
        ["<h2>Monday</h2>\n<p>Go!</p>\n<pre>{P}</pre>\n", "<h2>Tuesday</h2>\n<pre>{Q}</pre>\n"];
    let input = page(&[monday, tuesday].concat());
    gives("--select Tuesday", &input, &page(tuesday));
    gives("--sort -name", &input, &page(&[tuesday, monday].concat()));
    gives("--distinct", "{P}\n# keep\n{Q}\n{M}", "{P}\n# keep\n{M}");
    gives("--sort -number", "P = [\n  '{P}',\n  '{Q}'\n]", "P = [\n  '{Q}',\n  '{P}'\n]");
    let commented = "[\n  \"{P}\", // one\n  \"{Q}\", // two\n  \"{M}\"\n]";
    gives("--select 1,3", commented, "[\n  \"{P}\", // one\n  \"{M}\"\n]");
    gives("--sort -number", commented, "[\n  \"{M}\",\n  \"{Q}\", // two\n  \"{P}\" // one\n]");
}

#[test]
fn an_answer_at_the_back_is_corrected_or_dropped_with_its_puzzle() {
    let book = |puzzles: &str, answers: &str| {
        format!("<book><puzzles>{puzzles}</puzzles><answers>{answers}</answers></book>")
    };
    let input = book("<p>{P}</p><p>{Q}</p>", "<a n='1'><g>{S}</g></a><a n='2'><g>{T}</g></a>");
    gives("--select 2", &input, &book("<p>{Q}</p>", "<a n='2'><g>{T}</g></a>"));
    gives("--fill", &input.replace("{T}", &grids("{T}").replacen('7', "1", 1)), &input);
}

#[test]
fn a_damaged_solution_is_replaced_and_a_right_one_of_several_is_kept() {
    gives(
        "--fill",
        &format!("<game data='{{P}}' solution='{}'/>", &SOLUTION[..79]),
        "<game data='{P}' solution='{S}'/>",
    );
    gives("--fill", "<game data='{M}' solution='{S}'/>", "<game data='{M}' solution='{S}'/>");
    assert_eq!(
        pipe("--to source --fill", pack(&[&unsolvable()])).ends(1, "unsolvable").stdout,
        pack(&[&unsolvable()])
    );
    gives("--fill", "<game solution='' data='{P}'/>", "<game solution='{S}' data='{P}'/>");
}

#[test]
fn large_grids_keep_their_alphabet_and_their_columns() {
    let digit = |cell: usize| (cell / 16 % 4 * 4 + cell / 64 + cell) % 16;
    let grid = |is_filled: bool, spell: &dyn Fn(Option<usize>) -> String, end: &str| -> String {
        let shown = |cell: usize| Some(digit(cell)).filter(|_| is_filled || cell % 7 != 3);
        (0..256).map(|cell| spell(shown(cell)) + if cell % 16 == 15 { end } else { "" }).collect()
    };
    let hex = |digit: Option<usize>| digit.map_or(".".into(), |digit| format!("{digit:x}"));
    let letters = |digit: Option<usize>| digit.map_or('.', |digit| char::from(b'A' + digit as u8)).into();
    let numbers = |digit: Option<usize>| digit.map_or("  .".into(), |digit| format!("{:3}", digit + 1));
    let wide = |digit: Option<usize>| digit.map_or(" --".into(), |digit| format!("{:3}", digit + 1));
    for (spell, end) in
        [(&hex as &dyn Fn(Option<usize>) -> String, ""), (&letters, "\n"), (&numbers, "\n"), (&wide, "\n")]
    {
        gives("--fill", &grid(false, spell, end), &grid(true, spell, end));
    }
}

#[test]
fn a_row_without_givens_gets_its_cells() {
    let puzzle = format!("{}.........{}", &SOLUTION[..18], &SOLUTION[27..]);
    let rows = |grid: &str, empty: &str| {
        let cells = |row: usize| {
            by_cells(grid, |own, column, digit| {
                if own == row && !digit.is_empty() {
                    format!("<c col='{column}'>{digit}</c>")
                } else {
                    String::new()
                }
            })
        };
        let row = |row: usize| {
            if cells(row).is_empty() {
                empty.to_owned()
            } else {
                format!("\n<row n='{row}'>{}</row>", cells(row))
            }
        };
        format!("<sudoku>{}\n</sudoku>", (0..9).map(row).collect::<String>())
    };
    for empty in ["", "\n<row n='2'/>"] {
        gives("--fill", &rows(&puzzle, empty), &rows(SOLUTION, ""));
    }
}

#[test]
fn what_cannot_be_written_back_is_refused_with_its_place() {
    let entity = format!(
        "<!DOCTYPE p [<!ENTITY e '{}'>]>\n<p><g>{{Q}}</g>\n<g>&e;{}</g></p>",
        &PUZZLE[..9],
        &PUZZLE[9..]
    );
    gives("", &entity, &entity);
    refuses("--fill", &entity, "3:1: error: this puzzle cannot be written back: a cell is made by an entity");
    let whole = "<!DOCTYPE p [<!ENTITY e '<g>{P}</g>'>]>\n<p><g>{Q}</g>&e;</p>";
    refuses("--limit 1", whole, "it comes from an entity");
    refuses("--add clues", "<game clues='{P}'/>", "its givens are in clues");
    refuses(
        "--add status=puzzle",
        "id,puzzle\n1,{P}\n",
        "2:3: error: this puzzle cannot be written back: its givens",
    );
    refuses("--add status=1st", "<game data='{P}'/>", "no name for an attribute");
    refuses("--add status", "{P}\n", "no element of its own");
    refuses("--add status", "[\"{P}\", \"{Q}\"]", "no object");
    refuses("--limit 1", "{P} {Q}\n", "shares its lines");
    pipe("--fill", PUZZLE).ends(2, "--fill applies only to --to source");
    pipe("--to source --renumber", PUZZLE).ends(0, "--add number=NAME");

    let sandbox = Sandbox::with(&[("out.xml", "old")]);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(PUZZLE.as_bytes()).unwrap();
    sandbox.write("in.gz", packed.finish().unwrap());
    sandbox
        .run("in.gz --to source -o out.xml")
        .ends(2, "in.gz: error: the document cannot be written back: it is in a container");
    assert_eq!(sandbox.read("out.xml"), "old");
}

#[test]
fn a_long_document_stays_whole() {
    let item = |number: usize| {
        format!(
            "{{\"id\": {number}, \"é\": \"{}\"}}",
            if number.is_multiple_of(3) { PUZZLE.into() } else { unsolvable() }
        )
    };
    let document = |numbers: &mut dyn Iterator<Item = usize>| {
        format!("[\n{}\n]", numbers.map(item).collect::<Vec<_>>().join(",\n"))
    };
    let latin1 = |text: String| -> Vec<u8> { text.chars().map(|symbol| symbol as u8).collect() };
    let options = "--to source --encoding latin1 --where status=unique --limit 9000";
    let run = pipe(options, latin1(document(&mut (1..45_000)))).ends(0, "");
    assert!(run.bytes == latin1(document(&mut (3..=27_000).step_by(3))));
}

#[test]
fn the_short_help_fits_a_screen_and_names_only_real_options() {
    let (short, long) = (pipe("-h", "").ok(), pipe("--help", "").ok());
    assert!(short.lines().count() < 24 && short.lines().all(|line| line.len() <= 80));
    let options: Vec<&str> = short.split([' ', ':']).filter(|word| word.starts_with("--")).collect();
    assert!(options.len() > 10 && options.iter().all(|option| long.contains(option.trim_end())));
    assert!(long.contains("--date-order") && pipe("check -h", "").ok().contains("--levels"));
}

#[test]
fn a_place_for_the_solution_is_used_in_any_vocabulary() {
    let list = |value: &str| {
        format!(
            "<plist><array><dict><key>puzzle</key><string>{{P}}</string><key>solution</key>{value}</dict></array></plist>"
        )
    };
    let sheet = |cell: &str| {
        let row = |cells: [&str; 2]| format!("<table:table-row>{}</table:table-row>", cells.concat());
        let [puzzle, solution, grid] = ["Puzzle", "Solution", "{P}"]
            .map(|text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"));
        format!("<table:table>{}{}</table:table>", row([&puzzle, &solution]), row([&grid, cell]))
    };
    for (input, expected) in [
        ("quizzes,solutions\n{P},\n".into(), "quizzes,solutions\n{P},{S}\n".into()),
        ("puzzle,solution\n{P},\n{Q},{S}\n".into(), "puzzle,solution\n{P},{S}\n{Q},{T}\n".into()),
        (
            "<g><grid>{P}</grid><answer>TODO</answer></g>".into(),
            "<g><grid>{P}</grid><answer>{S}</answer></g>".into(),
        ),
        (
            "<game solutions='1' solved='' data='{P}'/>".into(),
            "<game solutions='1' solved='' data='{S}'/>".into(),
        ),
        (
            "<html><table><tr><th>Puzzle<th>Solution<tr><td>{P}<td></table>".into(),
            "<html><table><tr><th>Puzzle<th>Solution<tr><td>{P}<td>{S}</table>".into(),
        ),
        (list("<string/>"), list("<string>{S}</string>")),
        (sheet("<table:table-cell/>"), sheet("<table:table-cell><text:p>{S}</text:p></table:table-cell>")),
    ] {
        gives("--fill", &input, &expected);
    }
    gives("--add clues=n", &list("<string/>"), &list("<string/><key>n</key><integer>25</integer>"));
    gives(
        "--add status=solution",
        &sheet("<table:table-cell/>"),
        &sheet("<table:table-cell><text:p>unique</text:p></table:table-cell>"),
    );
    refuses("--add status", &sheet("<table:table-cell/>"), "its table has no column status");
    let uneven = grids("<p><game data='{P}' solution=''/>\n<game data='{Q}'/></p>");
    pipe("--to source --fill", uneven).ends(0, "2:1: warning: other puzzles keep their solutions apart");
}

#[test]
fn answers_and_labels_in_a_list_of_their_own_keep_step_with_their_puzzles() {
    let lists = |puzzles: &str, answers: &str| {
        format!("{{\"puzzles\": [{puzzles}], \"solutions\": [{answers}]}}")
            .replace('<', "\"{")
            .replace('>', "}\"")
    };
    gives("--sort -number", &lists("<P>, <Q>", "<S>, <T>"), &lists("<Q>, <P>", "<T>, <S>"));
    gives("--select 1,2", &lists("<P>, <Q>, <P>", "<S>, <T>, <S>"), &lists("<P>, <Q>", "<S>, <T>"));
    let book = |first: [&str; 2], second: [&str; 2]| {
        format!(
            "<b><ps><p id='1'>{}</p><p id='2'>{}</p></ps><answers><a for='1'>{}</a><a for='2'>{}</a></answers></b>",
            first[0], second[0], first[1], second[1]
        )
    };
    gives(
        "--sort -number --renumber --add number=id",
        &book(["{P}", "{S}"], ["{Q}", "{T}"]),
        &book(["{Q}", "{T}"], ["{P}", "{S}"]),
    );
    let mapping = "--map puzzle=//p --map name=subsequence(//n,count(preceding-sibling::p)+1,1) --sort -name";
    gives(
        mapping,
        "<d><a><p>{P}</p><p>{Q}</p></a><b><n>a</n><n>b</n></b></d>",
        "<d><a><p>{Q}</p><p>{P}</p></a><b><n>b</n><n>a</n></b></d>",
    );
}

#[test]
fn what_is_no_part_of_a_puzzle_stays_and_is_mentioned() {
    let book = |last: &str| {
        format!(
            "<book><chapter><figure>{{P}}</figure><figure>{{M}}</figure></chapter><chapter><sect1><para>Prose</para>{last}</sect1></chapter></book>"
        )
    };
    gives("--limit 2", &book("<figure>{Q}</figure>"), &book(""));
    gives("--sort -number", "My pack\n{P}\n{Q}\n", "My pack\n{Q}\n{P}\n");
    let hints = grids("<p><g>{P}</g><hint>for P</hint>\n<g>{Q}</g><hint>for Q</hint></p>");
    pipe("--to source --select 2", &hints).ends(0, "2:1: warning: what stands before this puzzle");
    refuses("--sort -number", &hints, "none can be moved");
    assert_eq!(
        pipe("--to source --limit 1", grids("<p><g>{P}</g><hr/><!-- a=b --><g>{Q}</g></p>")).stderr,
        ""
    );
    for text in [
        "## A\n```\n{P}\n```\n## B\n```\n{Q}\n```\n",
        "- name: A\n  puzzle: {P}\n  stars: 1\n- name: B\n  puzzle: {Q}\n",
    ] {
        refuses("--sort -number", text, " moved");
        refuses("--limit 1", text, "Markdown or YAML");
    }
}

#[test]
fn a_filled_cell_is_whole_and_no_longer_says_that_it_is_blank() {
    let filled = |frame: &str, gap: &str, cell: &dyn Fn(&str, bool) -> String, blank: &str| {
        let cells = |is_filled: bool| {
            let own = PUZZLE.chars().zip(SOLUTION.chars()).map(|(given, digit)| {
                if given != '.' || is_filled {
                    cell(&digit.to_string(), given != '.')
                } else {
                    blank.to_owned()
                }
            });
            frame.replace('*', &own.collect::<Vec<_>>().join(gap))
        };
        gives("--fill", &cells(false), &cells(true));
    };
    filled(
        "{\"cells\": [*]}",
        ", ",
        &|digit, is_given| format!("{{\"value\": {digit}, \"given\": {is_given}}}"),
        "{}",
    );
    filled(
        "<sudoku>*</sudoku>",
        "",
        &|digit, is_given| format!("<c><v>{digit}</v><fixed>{is_given}</fixed></c>"),
        "<c/>",
    );
    filled("<sudoku>*</sudoku>", "", &|digit, _| format!("<int>{digit}</int>"), "<int xsi:nil='true'/>");
    filled(
        "<sudoku>*</sudoku>",
        "",
        &|digit, _| format!("<c empty='false' v='{digit}'/>"),
        "<c empty='true'/>",
    );
}

#[test]
fn an_added_name_must_be_one_that_the_document_can_have() {
    for name in ["xmlns", "app:level"] {
        refuses(&format!("--add clues={name}"), "<game data='{P}'/>", "no name for an attribute");
    }
    gives(
        "--add clues=a:n",
        "<p xmlns:a='u'><game data='{P}'/></p>",
        "<p xmlns:a='u'><game data='{P}' a:n='25'/></p>",
    );
    refuses("--add grade=x,rating=x", "<game data='{P}'/>", "cannot both be added");
}

#[test]
fn filling_overwrites_only_a_grid_or_a_placeholder() {
    for placeholder in ["", "TODO", "?", "tbd"] {
        gives(
            "--fill",
            &format!("<puzzle><givens>{{P}}</givens><solution>{placeholder}</solution></puzzle>"),
            "<puzzle><givens>{P}</givens><solution>{S}</solution></puzzle>",
        );
    }
    for kept in [
        "<solution>See page 12</solution>",
        "<solution>In our next issue, on page 12</solution>",
        "<solution for='yesterday'>{T}</solution>",
    ] {
        let run = pipe("--to source --fill", grids(&format!("<day><puzzle>{{P}}</puzzle>{kept}</day>")));
        assert!(run.stdout.contains(&grids(kept)), "{run:?}");
    }
    let twice = "<p><puzzle id='1' solution='{S}'>{P}</puzzle><puzzle id='2'>{Q}</puzzle><answer for='1'>{S}</answer><answer for='2'>{T}</answer></p>";
    gives("--fill", &twice.replace("{S}", &SOLUTION.replacen('2', "3", 1)), twice);
}

#[test]
fn lists_that_run_beside_the_puzzles_stay_in_step() {
    let lists = r#"{"names": ["Mon", "Tue"], "puzzles": ["{P}", "{Q}"], "solutions": ["{S}", "{T}"]}"#;
    let sorted = pipe("--to source --sort -number", grids(lists));
    let in_step =
        grids(r#"{"names": ["Tue", "Mon"], "puzzles": ["{Q}", "{P}"], "solutions": ["{T}", "{S}"]}"#);
    assert_eq!(sorted.ok(), in_step);
    gives("--select 2", lists, r#"{"names": ["Tue"], "puzzles": ["{Q}"], "solutions": ["{T}"]}"#);
}

#[test]
fn a_list_further_away_stays_in_step_or_is_refused() {
    gives(
        "--select 2",
        r#"{"meta": {"names": ["Mon", "Tue"]}, "data": {"puzzles": ["{P}", "{Q}"]}}"#,
        r#"{"meta": {"names": ["Tue"]}, "data": {"puzzles": ["{Q}"]}}"#,
    );
    refuses("--select 2", r#"{"author": ["Ann", "Bob"], "puzzles": ["{P}", "{Q}"]}"#, "out of step");
}

#[test]
fn dropping_a_puzzle_spares_the_data_around_it() {
    let pack = |rest: &str| {
        format!(
            r#"{{"levels": [{{"puzzle": "{{P}}"}}, {{"puzzle": "{{M}}"}}], "settings": {{"users": ["a"]{rest}}}}}"#
        )
    };
    gives("--distinct", &pack(r#", "tutorial": "{P}""#), &pack(""));
}

#[test]
fn sorting_keeps_puzzles_under_their_headings() {
    gives("--sort -number", "# Easy\n{P}\n{Q}\n# Hard\n{M}\n", "# Easy\n{Q}\n{P}\n# Hard\n{M}\n");
    gives(
        "--sort -number",
        "<p><g>{P}</g><g>{Q}</g>\n<!-- the hard ones -->\n<g>{M}</g></p>",
        "<p><g>{Q}</g><g>{P}</g>\n<!-- the hard ones -->\n<g>{M}</g></p>",
    );
}

#[test]
fn a_rating_that_no_longer_holds_goes() {
    gives(
        "--add rating,grade",
        r#"[{"rating": 2.0, "grade": "hard", "puzzle": "{M}"}]"#,
        r#"[{"rating": null, "grade": null, "puzzle": "{M}"}]"#,
    );
    gives("--add grade", "<game grade='hard' data='{M}'/>", "<game grade='' data='{M}'/>");
    gives("--add grade", "puzzle,grade\n{M},hard\n", "puzzle,grade\n{M},\n");
}

#[test]
fn one_day_with_a_second_puzzle_makes_no_groups_of_the_others() {
    let day = |name: &str, grids: &str| format!("<day><name>{name}</name>{grids}</day>\n");
    let (first, last) = (day("Mon", "<grid>{P}</grid><bonus>{Q}</bonus>"), day("Tue", "<grid>{U}</grid>"));
    gives("--select 1,2", &format!("<week>\n{first}{last}</week>"), &format!("<week>\n{first}</week>"));
}

#[test]
fn a_sentence_does_not_go_with_the_solution_in_it() {
    let pack = |note: &str| format!("<pack><grid>{{P}}</grid><grid>{{Q}}</grid><note>{note}</note></pack>");
    refuses("--select 1", &pack("Keep this. See {T} for more."), "stands in a sentence");
    gives("--select 1", &pack("Answer 2: {T} (easy)"), "<pack><grid>{P}</grid></pack>");
}
