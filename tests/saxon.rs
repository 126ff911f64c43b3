//! `gridpress saxon` against runs recorded from Saxon-HE 12.5, and where it differs on purpose.

use std::fs;

use crate::support::command::{Sandbox, files_below, pipe};
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, pack};

fn board(cells: &str) -> String {
    cells.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",")
}

fn digits_of(page: &str) -> String {
    page.split("</td>").filter_map(|cell| cell.chars().last().filter(char::is_ascii_digit)).collect()
}

/// A folder of `fixtures/golden` has the arguments, both streams if not empty, and the files written.
#[test]
fn recorded_runs_are_reproduced() {
    let cases: Vec<_> = fs::read_dir(fixture("golden")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(cases.len() > 30);
    for case in cases {
        let sources =
            ["dummy.xml", "in/monday.xml", "in/tuesday.XML", "in/notes.txt", "in/deeper/skipped.xml"];
        let sandbox = Sandbox::with(&sources.map(|name| (name, "<dummy/>\n")));
        sandbox.write("broken.xml", "<a><b></a>\n");
        fs::create_dir(sandbox.path("out")).unwrap();
        let recorded = |name: &str| fs::read(case.join(name)).unwrap_or_default();
        let arguments = format!("saxon\n{}", String::from_utf8(recorded("arguments")).unwrap());
        let run = sandbox.feed(&arguments.lines().collect::<Vec<_>>(), "<dummy/>");

        assert!(run.bytes == recorded("stdout"), "{case:?}: {}", run.stdout);
        if case.file_name().unwrap().to_string_lossy().starts_with("error") {
            assert!(run.status == 2 && !run.stderr.is_empty(), "{case:?}");
        } else {
            assert_eq!((run.status, run.stderr.as_bytes()), (0, &recorded("stderr")[..]), "{case:?}");
        }
        assert_eq!(sandbox.list("out"), files_below(&case.join("out")), "{case:?}");
        for name in sandbox.list("out") {
            assert_eq!(sandbox.read(format!("out/{name}")).as_bytes(), recorded(&format!("out/{name}")));
        }
    }
}

#[test]
fn the_main_command_writes_the_same_page() {
    let default_board = "1..3..6...2.5....4..9...52....963...716..........8..4.9....53.78..4.6...35......1";
    let recorded = fs::read_to_string(fixture("golden/default-board/stdout")).unwrap();
    assert_eq!(pipe("", default_board).ok(), recorded);
    assert_eq!(pipe("-it:main", "").ok(), recorded, "without the word saxon");
}

#[test]
fn a_source_is_solved_unless_a_board_is_given() {
    assert_eq!(digits_of(&pipe("saxon -s:-", pack(&[PUZZLE])).ok()), SOLUTION);
    let run = pipe(&format!("saxon -s:- board={}", board(SOLUTION)), pack(&[&invalid(), "12"]));
    assert_eq!((digits_of(&run.stdout), run.stderr.as_str()), (SOLUTION.to_owned(), "Done!\n"));

    assert_eq!(pipe("saxon -s:-", pack(&[PUZZLE, &PUZZLE[1..]])).ends(2, ":3:1: error: damaged").stdout, "");
    pipe("saxon -s:-", "<ids>123456789 123456789</ids>").ends(0, "warning: no puzzle found");
    assert_eq!(pipe("saxon -s:-", fs::read(fixture("stand-in.xsl")).unwrap()).stderr, "Done!\n");
}

#[test]
fn clashing_givens_are_an_invalid_board() {
    let run = pipe(&format!("saxon -it:main ?board={}", board(&invalid())), "").ends(0, "! Invalid board");
    assert_eq!(digits_of(&run.stdout), invalid().replace('.', "0"));
}

#[test]
fn what_would_matter_is_refused_by_name() {
    for (argument, words) in [
        ("-dtd:on", "-dtd"),
        ("-config:saxon.xml", "-config"),
        ("-strip:some", "all, none, ignorable"),
        ("?board=reverse((1,2)", "XPST0003"),
        ("?board=1,2", "2 values, not 81"),
        (&format!("?board=12,{}", board(&PUZZLE[1..])), "12 in r1c1"),
        ("verbose=yes", "verbose"),
        ("!method=yaml", "!method=yaml"),
        ("!encoding=klingon", "klingon"),
    ] {
        assert_eq!(Sandbox::with(&[]).feed(&["saxon", "-it:main", argument], "").ends(2, words).stdout, "");
    }
}

#[test]
fn a_bad_file_in_a_folder_stops_no_other() {
    let sandbox =
        Sandbox::with(&[("in/a.xml", "<a>"), ("in/b.xml", "<b/>"), ("in/.gitkeep", ""), ("out/keep", "")]);
    sandbox.run("saxon -s:in -o:out").ends(2, "a.xml:1:4: error: not well-formed").ends(2, "1 of 2");
    assert_eq!(sandbox.list("out"), ["b.xml", "keep"]);
    sandbox.run("saxon -s:in -o:absent").ends(2, "folder that exists");
    sandbox.run("saxon -s:in/b.xml -o:in/b.xml").ends(2, "never overwrites");
}

#[test]
fn an_undeclared_prefix_in_the_source_is_an_error() {
    for source in ["<a><p:b/></a>", "<a p:x='1'/>", "<a><b xmlns:p='urn:p'/><p:c/></a>"] {
        assert_eq!(pipe("saxon -s:-", source).ends(2, "the prefix p is not declared").stdout, "");
    }
    pipe("saxon -s:-", "<p:a p:x='1' xml:lang='de' xmlns:p='urn:p'><p:b/></p:a>").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_address_space_spares_a_small_stylesheet_and_ends_an_endless_one() {
    let stylesheet = |body: &str| {
        format!(
            "<xsl:stylesheet version='2.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:f='f'>\
             <xsl:function name='f:f'><xsl:param name='n'/><xsl:sequence select='f:f(concat($n, $n))'/></xsl:function>\
             <xsl:template name='main'>{body}</xsl:template></xsl:stylesheet>"
        )
    };
    for (body, status) in [("<p/>", 0), ("<xsl:value-of select='f:f(12)'/>", 2)] {
        let sandbox = Sandbox::with(&[("a.xsl", &stylesheet(body))]);
        let line =
            format!("ulimit -v 600000; exec '{}' saxon -it:main -xsl:a.xsl", crate::support::command::BINARY);
        let output =
            std::process::Command::new("sh").args(["-c", &line]).current_dir(sandbox.path("")).output();
        assert_eq!(output.unwrap().status.code(), Some(status));
    }
}

#[test]
fn a_stylesheet_with_a_fixed_board_gets_the_sources_puzzle_even_if_it_reads_a_title() {
    let stylesheet = format!(
        "<xsl:stylesheet version='2.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:output method='text'/>\
         <xsl:param name='board' select='({})'/><xsl:template match='/'><xsl:value-of select='*/@name, $board' separator=','/>\
         </xsl:template></xsl:stylesheet>",
        board(SOLUTION)
    );
    let sandbox = Sandbox::with(&[
        ("a.xsl", &stylesheet),
        ("a.xml", &format!("<board name='Friday'>{PUZZLE}</board>")),
    ]);
    assert_eq!(sandbox.run("saxon -s:a.xml -xsl:a.xsl").ok(), format!("Friday,{}", board(PUZZLE)));
}

#[test]
fn a_stylesheet_that_never_reaches_its_board_may_have_any_source() {
    let sheet = "<xsl:stylesheet version='2.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>\
        <xsl:output method='text'/><xsl:param name='board' select='1, 2'/>\
        <xsl:template name='main'><xsl:value-of select='$board'/></xsl:template>\
        <xsl:template match='/'><xsl:value-of select='count(//p)'/></xsl:template></xsl:stylesheet>";
    let pack = crate::support::grids("<pack><p>{P}</p><p>{Q}</p></pack>");
    let sandbox = Sandbox::with(&[("count.xsl", sheet), ("pack.xml", &pack)]);
    assert_eq!(sandbox.run("saxon -s:pack.xml -xsl:count.xsl").ok(), "2");
    sandbox.run("saxon -s:pack.xml -xsl:count.xsl -it:main").ends(2, "there are 2 puzzles");
}
