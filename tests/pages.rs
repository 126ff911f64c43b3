//! The themes and the other writers. `tests/browser` looks at them in a browser.

use std::fs;

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, only, read};
use gridpress::{Puzzle, Solver};

fn every_kind() -> Vec<u8> {
    fs::read(fixture("variants.xml")).unwrap()
}

/// The digits that are text, and not markup.
fn digits_in(markup: &str) -> String {
    let body = markup.rsplit("</style>").next().unwrap();
    body.split('<')
        .filter_map(|tag| tag.split_once('>'))
        .map(|(_, text)| text)
        .filter(|text| text.len() == 1 && *text != "\n")
        .collect()
}

#[test]
fn results_and_pages_read_back_with_their_givens_and_rules() {
    let givens =
        |puzzles: &[Puzzle]| puzzles.iter().map(|puzzle| puzzle.givens().clone()).collect::<Vec<_>>();
    for input in
        [every_kind(), fs::read(fixture("week.xml")).unwrap(), fs::read(fixture("puzzle.xml")).unwrap()]
    {
        let (original, _) = read(&input);
        for options in [
            "--to xml",
            "--theme modern",
            "--theme play --per-page 2",
            "--theme modern --show puzzle",
            "--show puzzle",
        ] {
            let (puzzles, errors) = read(pipe(options, &input).ok());
            assert_eq!((givens(&puzzles), errors), (givens(&original), vec![]), "{options}");
            for (puzzle, original) in puzzles.iter().zip(&original) {
                assert!(puzzle.notes().is_empty(), "{options}: {:?}", puzzle.notes());
                assert!(
                    puzzle
                        .stored_solution()
                        .is_none_or(
                            |stored| Solver::new().solve(original.givens()).solution() == Some(stored)
                        )
                );
                assert!(options != "--to xml" || puzzle.metadata() == original.metadata());
            }
        }
    }
    assert_eq!(only(pipe("", PUZZLE).ok()).givens().to_string(), SOLUTION);
    assert_eq!(only(pipe("--to opensudoku", PUZZLE).ok()).givens().to_string(), PUZZLE);
    pipe("--to opensudoku", every_kind()).ends(2, "only classic 9x9 puzzles, and this one is 9x9 diagonal");
}

#[test]
fn show_puzzle_leaves_the_answer_out() {
    let input = format!(
        "<html><body><sudoku><problem>{PUZZLE}</problem><solved>{SOLUTION}</solved></sudoku></body></html>"
    );
    for options in ["--to svg", "--to embed", "--fragment", "--show puzzle", "--theme modern --show puzzle"] {
        let output = pipe(options, &input).ok();
        assert_eq!(digits_in(&output), PUZZLE.replace('.', ""), "{options}");
        assert!(!output.contains(&SOLUTION[..9]), "{options}");
    }
    assert_eq!(digits_in(&pipe("--to svg --show solution", PUZZLE).ok()), SOLUTION);
    assert_eq!(digits_in(&pipe("--fragment --show both", PUZZLE).ok()), PUZZLE.replace('.', "") + SOLUTION);
}

#[test]
fn text_from_the_source_stays_text() {
    let input = format!("A </script><b \"x\"> & 'y' \u{1}]]>\n{PUZZLE}");
    for options in [
        "--to xml",
        "--theme play",
        "--to svg --show both",
        "--fragment",
        "--to opensudoku",
        "explain --to html",
        "explain --to xml",
    ] {
        let output = pipe(&format!("{options} --from text"), &input).stdout;
        assert!(
            output.contains("&lt;/script&gt;&lt;b &quot;x&quot;&gt; &amp;")
                && !output.contains(['\u{1}', '\0']),
            "{options}"
        );
    }
    assert_eq!(pipe("--to jsonl --from text", &input).objects()[0]["name"], input.lines().next().unwrap());
}

#[test]
fn clashing_cells_are_marked() {
    assert_eq!(
        pipe("--theme modern", invalid()).ends(1, "").stdout.matches(r#"class="given clash"#).count(),
        2
    );
}

#[test]
fn embed_keeps_every_other_byte() {
    let (before, after) = (
        "<html xmlns='http://www.w3.org/1999/xhtml'>\r\n<body><p>Café &amp;  tea</p>\r\n",
        "<!-- é -->\r\n</body></html>\r\n",
    );
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [(&str, Encode); 3] = [
        ("\u{feff}", |text| text.into()),
        ("\u{feff}", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("<?xml version='1.0' encoding='ISO-8859-1'?>", |text| {
            text.chars().map(|symbol| symbol as u8).collect()
        }),
    ];
    for (start, encode) in encodings {
        let source =
            encode(&format!("{start}{before}<s:game xmlns:s='urn:s' name='Né' data='{PUZZLE}'/>{after}"));
        let output = pipe("--to embed", source).ends(0, "").bytes;
        assert!(
            output.starts_with(&encode(&format!("{start}{before}<table")))
                && output.ends_with(&encode(&format!("\r\n</table>{after}")))
        );
        assert_eq!(only(&output).givens().to_string(), PUZZLE);
    }
}

#[test]
fn embed_writes_cals_in_docbook_and_names_a_place_without_room() {
    let output = pipe(
        "--to embed",
        format!("<d:book xmlns:d='urn:d'><d:para><sudoku>{PUZZLE}</sudoku></d:para></d:book>"),
    )
    .ok();
    assert!(output.contains("<d:para><d:informaltable") && output.contains("<d:tgroup cols=\"9\""));
    assert_eq!(only(output).givens().to_string(), PUZZLE);
    pipe("--to embed", format!("<html><body><p>Try <sudoku>{PUZZLE}</sudoku></p></body></html>"))
        .ends(2, "<p> cannot hold one");
    pipe("--to embed", PUZZLE).ends(2, "XML or HTML");
}

#[test]
fn a_shell_gets_the_fragment_at_its_mark() {
    let sandbox = Sandbox::with(&[
        ("p.txt", PUZZLE),
        ("shell.html", "<!-- <?gridpress?> -->A<?gridpress ?>B"),
        ("none.html", "A"),
    ]);
    assert_eq!(
        sandbox.run("p.txt --shell shell.html").ok(),
        format!("<!-- <?gridpress?> -->A{}B", sandbox.run("p.txt --fragment").ok())
    );
    sandbox.run("p.txt --shell none.html").ends(2, "no <?gridpress?> mark");
    sandbox.run("p.txt --shell shell.html -o shell.html").ends(2, "never overwrites");
}

#[test]
fn page_options_apply_or_are_errors() {
    let sandbox = Sandbox::with(&[("p.txt", PUZZLE), ("extra.css", "h1 { color: teal }")]);
    let page = sandbox
        .run("p.txt --theme modern --title Rätsel --lang de --css extra.css --label solution=Lösung")
        .ok();
    for part in ["<h1>Rätsel</h1>", "<html lang=\"de\">", "h1 { color: teal }", "<summary>Lösung</summary>"]
    {
        assert!(page.contains(part), "{part}");
    }
    for options in [
        "--to xml --theme modern",
        "--per-page 2",
        "--to sdm --show puzzle",
        "--fragment --title x",
        "--to svg --fragment",
        "--rate",
        "--theme play --fragment --show solution",
        "--assets link",
    ] {
        assert_eq!(sandbox.run(&format!("p.txt {options}")).ends(2, "does not apply").stdout, "");
    }
    sandbox.run("p.txt --theme modern --label answer=x").ends(2, "the labels are");
}

#[test]
fn embed_takes_out_the_answer_and_nothing_else() {
    let other = pipe("--to line", fs::read(fixture("puzzle.xml")).unwrap()).ok()[..81].to_owned();
    for (body, kept) in [
        (
            format!("<div data-solution='{SOLUTION}'>{PUZZLE}</div>"),
            "<div data-solution=''><table".to_owned(),
        ),
        (
            format!("<pre class='solution'>{SOLUTION}</pre><pre id='mon'>{PUZZLE}</pre>"),
            "id=\"mon\"".to_owned(),
        ),
        (
            format!("<pre>{PUZZLE}</pre><p>Closes on Friday. Solution: {SOLUTION}</p>"),
            "<p>Closes on Friday. Solution: </p>".to_owned(),
        ),
        (
            format!("<table><tr><td>{PUZZLE}</td><td>{SOLUTION}</td><td>Ann</td></tr></table>"),
            "<td></td><td>Ann".to_owned(),
        ),
        (format!("<pre>{PUZZLE}</pre><pre class='solution yesterday'>{other}</pre>"), other.clone()),
    ] {
        let output = pipe("--to embed", format!("<html><body>{body}</body></html>")).ok();
        assert!(
            output.contains(&kept) && !output.contains(SOLUTION) && output.matches("gridpress").count() == 1,
            "{body}"
        );
    }
}

#[test]
fn embed_loses_no_word_condition_or_target() {
    let row = |digits: &[u8]| {
        format!(
            "<tr><td>{}</tr>",
            digits.iter().map(|&digit| char::from(digit).to_string()).collect::<Vec<_>>().join("<td>")
        )
    };
    let rows: String = PUZZLE.as_bytes().chunks(9).map(row).collect();
    let embed = |options: &str, body: &str| {
        pipe(&format!("--to embed {options}"), format!("<!DOCTYPE html><body>{body}</body>"))
    };
    embed("", &format!("<table><thead><tr><th colspan=9>Send in by Friday</thead>{rows}</table>"))
        .ends(2, "a row of words");
    embed("", &format!("<a href='#c'>Look</a><table>{}</table>", rows.replacen("<td>", "<td id=c>", 1)))
        .ends(2, "a link leads to \"c\"");
    let caption = "<caption>By <a href='ann.html'>Änn</a></caption>";
    let output = embed("", &format!("<table hidden lang=de data-day=3>{caption}{rows}</table>")).ok();
    assert!(
        output.contains(caption)
            && output.contains(r#"hidden="" lang="de" data-day="3""#)
            && !output.contains("display:table;")
    );

    let body =
        format!("<pre>{PUZZLE}</pre><a href='#s'>Answer</a><div hidden><pre id='s'>{SOLUTION}</pre></div>");
    assert!(embed("--show both", &body).ok().contains("<div hidden><table class=\"gridpress solution\""));
    assert!(embed("", &body).ok().contains("<pre id='s'></pre>"));
    let source = format!("<article><para>x</para><screen condition='pupil'>{PUZZLE}</screen></article>");
    assert!(pipe("--to embed", source).ok().contains("<informaltable condition=\"pupil\""));
}
