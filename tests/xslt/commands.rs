//! Options, and the ways in which a stylesheet gets at the solver.

use super::{run, stylesheet, writing};
use crate::support::command::Sandbox;
use crate::support::{PUZZLE, SOLUTION, invalid, multiple, pack};

#[test]
fn the_clock_can_be_set_for_a_reproducible_build() {
    let sandbox = Sandbox::with(&[("s.xsl", &writing("", "{current-dateTime()}")), ("p.txt", PUZZLE)]);
    let at_epoch = |arguments: &[&str]| {
        sandbox.command(arguments).env("SOURCE_DATE_EPOCH", "86400").output().unwrap().stdout
    };
    assert_eq!(at_epoch(&["saxon", "-it:main", "-xsl:s.xsl"]), b"1970-01-02T00:00:00Z");
    assert_eq!(at_epoch(&["p.txt", "--xsl", "s.xsl"]), b"1970-01-02T00:00:00Z");
    assert_eq!(
        at_epoch(&["saxon", "-it:main", "-xsl:s.xsl", "-now:2026-03-04T05:06:07+01:00"]),
        b"2026-03-04T05:06:07+01:00"
    );
}

#[test]
fn saxons_options_and_old_spellings_work() {
    let content = "<xsl:output method='text' media-type='text/plain'/><xsl:param name='p' select='0'/><xsl:param name='f:q'/>
        <xsl:template name='start'>start {$p} {$f:q}</xsl:template>
        <xsl:template name='xsl:initial-template'>initial {current-date()}</xsl:template>
        <xsl:template match='/' mode='m'>mode {count(//text())}</xsl:template>
        <xsl:template match='/'>root {name(*)}</xsl:template>";
    let sandbox = Sandbox::with(&[
        ("s.xsl", &stylesheet(content)),
        ("a b.xml", "<a> <b>x</b></a>"),
        ("in/c.xml", "<?xml-stylesheet type='text/xsl' href='../s.xsl'?><c/>"),
        ("out/keep", ""),
    ]);
    let uri = format!("file://{}/a%20b.xml", sandbox.path("").display());
    for (options, expected) in [
        ("-it start -novw ?p=sum((1,2,3)) {urn:f}q=text", "start 6 text"),
        (&format!("-it:start +p={uri}"), "start  x "),
        ("-it -now:2026-01-02T03:04:05Z", "initial 2026-01-02Z"),
        ("-u -s a%20b.xml -im:m", "mode 2"),
        ("-u -s:a%20b.xml -im:m -strip:all", "mode 1"),
    ] {
        assert_eq!(sandbox.run(&format!("saxon -xsl:s.xsl {options}")).ok(), expected);
    }
    sandbox.run("saxon -a -s in -o out").ok();
    assert_eq!(sandbox.read("out/c.txt"), "root c");
    sandbox.run("saxon -xsl:s.xsl -it:start -catalog:c.xml").ends(2, "no catalog c.xml");
}

#[test]
fn a_stylesheet_with_a_fixed_board_gets_the_sources_puzzle() {
    let board = "<xsl:param name='board' as='xs:integer+' select='1'/>";
    let sandbox = Sandbox::with(&[
        ("blind.xsl", &writing(board, "{$board[1]}")),
        ("seeing.xsl", &writing(board, "{$board[1]} {name(*)}")),
        (
            "outer.xsl",
            &stylesheet(
                "<xsl:import href='blind.xsl'/><xsl:template match='/'>(<xsl:apply-imports/>)</xsl:template>",
            ),
        ),
        ("one.xml", &pack(&[PUZZLE])),
        ("two.xml", &pack(&[PUZZLE; 2])),
        ("damaged.xml", &pack(&[&PUZZLE[1..]])),
    ]);
    assert_eq!(sandbox.run("saxon one.xml blind.xsl").ok(), "9");
    assert_eq!(sandbox.run("saxon one.xml outer.xsl").ok(), "(9)");
    sandbox.run("one.xml --xsl blind.xsl").ends(0, "never looks at its source");
    assert_eq!(sandbox.run("saxon two.xml blind.xsl board=7,8").ok(), "7");
    assert_eq!(sandbox.run("saxon one.xml seeing.xsl").ok(), "9 opensudoku");
    sandbox.run("saxon two.xml seeing.xsl").ends(2, "there are 2 puzzles");
    sandbox.run("saxon two.xml blind.xsl").ends(2, "two.xml:3:1").ends(2, "--xsl");
    sandbox.run("saxon damaged.xml blind.xsl").ends(2, "damaged puzzle");
}

#[test]
fn any_stylesheet_can_solve_and_rate() {
    let cells = format!("string-to-codepoints('{}') ! (. - 48)", PUZZLE.replace('.', "0"));
    let body = format!(
        "{{gp:solve('{PUZZLE}')}} {{gp:solve({cells})[2] + 1}} {{gp:status('{}')}} {{gp:status('{}')}} {{count(gp:solve('{1}'))}} {{gp:status('{PUZZLE}', 'diagonal')}}",
        multiple(),
        invalid()
    );
    assert_eq!(run("", &body).ok(), format!("{SOLUTION} 3 multiple invalid 0 invalid"));
    let rated = crate::support::command::pipe("--to jsonl --rate", PUZZLE).objects()[0]["rating"].to_string();
    assert_eq!(run("", &format!("{{format-number(gp:rating('{PUZZLE}'), '0.0')}}")).ok(), rated);
    run("", "{gp:solve('123')}").ends(2, "this is no board");
}
