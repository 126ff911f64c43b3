//! The XSLT processor, through `gridpress saxon` and `--xsl`.

use std::fs;

use crate::support::command::{Run, Sandbox};
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, multiple, pack};

fn stylesheet(content: &str) -> String {
    format!(
        "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' exclude-result-prefixes='#all'
    xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:f='urn:f' xmlns:gp='urn:gridpress' expand-text='yes'>
{content}
</xsl:stylesheet>"
    )
}

/// A stylesheet that writes text, with some declarations and the body of its main template.
fn writing(declarations: &str, body: &str) -> String {
    stylesheet(&format!(
        "<xsl:output method='text'/>{declarations}\n<xsl:template name='main' match='/'>{body}</xsl:template>"
    ))
}

fn run(declarations: &str, body: &str) -> Run {
    Sandbox::with(&[("s.xsl", &writing(declarations, body))]).run("saxon -it:main -xsl:s.xsl")
}

fn example(name: &str) -> String {
    fixture("../examples/xslt").join(name).display().to_string()
}

/// Each `.out` and `.err` is what Saxon-HE 12.5 wrote for the `.xsl` beside it, on `source.xml`.
#[test]
fn recorded_runs_are_reproduced() {
    let (folder, mut count) = (fixture("xslt"), 0);
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "xsl") {
            let (source, own) =
                (format!("-s:{}", folder.join("source.xml").display()), format!("-xsl:{}", path.display()));
            let run = Sandbox::with(&[]).feed(&["saxon", &source, &own], "");
            assert_eq!(
                run.stderr,
                fs::read_to_string(path.with_extension("err")).unwrap_or_default(),
                "{path:?}"
            );
            assert!(run.bytes == fs::read(path.with_extension("out")).unwrap(), "{path:?}:\n{}", run.stdout);
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn an_error_has_its_code_file_line_and_column() {
    let error = run("", "\n  <xsl:value-of select='1 &lt; $nope'/>").ends(2, "");
    let expected = "s.xsl:5:32: error: XPST0008: the variable $nope is not declared
  |   <xsl:value-of select='1 &lt; $nope'/></xsl:template>
  |                                ^
";
    assert_eq!((error.stderr.as_str(), error.stdout.as_str()), (expected, ""));
    for (body, words) in [
        ("\n{1 + }", "s.xsl:5:6: error: XPST0003"),
        ("\n<xsl:if tset='1' test='1'/>", "s.xsl:5:9: error: XTSE0090"),
        ("\n<xsl:call-template name='absent'/>", "s.xsl:5:1: error: XTSE0650"),
        ("written\n<xsl:sequence select='1 idiv 0'/>", "s.xsl:5:15: error: FOAR0001"),
        ("\n<xsl:message terminate='yes'>Stop</xsl:message>", "Stop\ns.xsl:5:1: error: XTMM9000"),
    ] {
        assert_eq!(run("", body).ends(2, words).stdout, "");
    }
}

#[test]
fn what_is_out_of_scope_is_refused_by_name_even_if_it_never_runs() {
    for (body, name) in [
        ("{load-xquery-module('urn:a')}", "the function load-xquery-module()"),
        ("<a xmlns:j='java:java.util.Date'>{j:new()}</a>", "the function j:new()"),
    ] {
        let refused = run("", &format!("x<xsl:if test='false()'>{body}</xsl:if>"))
            .ends(2, &format!("{name} is not supported"));
        assert!(refused.stderr.starts_with("s.xsl:4:") && refused.stdout.is_empty(), "{refused:?}");
    }
}

#[test]
fn undeclaring_prefixes_matters_only_to_xml() {
    assert_eq!(run("<xsl:output undeclare-prefixes='yes'/>", "a").ok(), "a");
    run("", "<xsl:result-document method='xml' undeclare-prefixes='yes'><a/></xsl:result-document>")
        .ends(2, "SEPM0010");
}

#[test]
fn one_run_names_every_place_that_is_out_of_scope() {
    let body = "\n<xsl:variable name='v' xmlns:j='java:a.B' select='j:new()'/><xsl:for-each select='load-xquery-module($v)'>
        <a xmlns:j='java:a.B' b='{j:other()}'/></xsl:for-each>";
    let refused = run("<xsl:import-schema/>", body).ends(2, "");
    let places = refused.stderr.lines().filter(|line| line.ends_with("is not supported"));
    assert_eq!(
        places.map(|line| &line[..7]).collect::<Vec<_>>(),
        ["s.xsl:3", "s.xsl:5", "s.xsl:5", "s.xsl:6"]
    );
}

/// The orders are Saxon's.
#[test]
fn all_the_stylesheets_that_a_source_names_are_imported() {
    for (further, expected) in
        [(["", "", ""], "abc"), (["title='A'", "alternate='yes'", "alternate='no'"], "bac")]
    {
        let sandbox = Sandbox::with(&[]);
        let mut source = String::new();
        for (name, further) in ["a", "b", "c"].into_iter().zip(further) {
            sandbox.write(&format!("{name}.xsl"), writing("", &format!("{name}<xsl:next-match/>")));
            source += &format!("<?xml-stylesheet type='text/xsl' href='{name}.xsl' {further}?>");
        }
        sandbox.write("in.xml", source + "<r/>");
        assert_eq!(sandbox.run("saxon -a -s:in.xml").ok(), expected);
    }
}

#[test]
fn without_external_functions_no_variable_is_seen_and_no_file_is_named() {
    let sandbox = Sandbox::with(&[
        (
            "reads.xsl",
            &writing("", "{exists(environment-variable('PATH')), exists(available-environment-variables())}"),
        ),
        ("writes.xsl", &writing("", "<xsl:result-document href='a.txt'/>")),
    ]);
    assert_eq!(sandbox.run("saxon -it:main -xsl:reads.xsl").ok(), "true true");
    for option in ["-ext:off", "--allow-external-functions:off"] {
        assert_eq!(sandbox.run(&format!("saxon -it:main -xsl:reads.xsl {option}")).ok(), "false false");
        sandbox.run(&format!("saxon -it:main -xsl:writes.xsl {option}")).ends(2, "XTSE0010");
    }
}

#[test]
fn a_catalog_finds_a_dtd_by_its_public_identifier_and_its_parts_beside_it() {
    let sandbox = Sandbox::with(&[
        ("in/a.xml", "<!DOCTYPE a PUBLIC '-//Press//DTD  Book//EN' 'book.dtd'><a>&press;</a>"),
        (
            "catalog.xml",
            "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'><public publicId='-//Press//DTD Book//EN' uri='dtd/book.dtd'/></catalog>",
        ),
        ("dtd/book.dtd", "<!ENTITY % names SYSTEM 'names.ent'>%names;"),
        ("dtd/names.ent", "<!ENTITY press 'Nine Press'>"),
        ("s.xsl", &writing("", "{.}")),
    ]);
    assert_eq!(sandbox.run("saxon -s:in/a.xml -xsl:s.xsl -catalog:catalog.xml").ok(), "Nine Press");
}

#[test]
fn a_folder_gives_the_same_files_and_messages_on_any_threads() {
    let sandbox = Sandbox::with(&[
        ("s.xsl", &writing("", "<xsl:message>{.}</xsl:message>{60 idiv .}")),
        ("out/keep", ""),
    ]);
    (0..30).for_each(|number| sandbox.write(&format!("in/{number:02}.xml"), format!("<n>{number}</n>")));
    let [one, several] = [1, 4].map(|threads| {
        sandbox.run(&format!("saxon -s:in -o:out -xsl:s.xsl -threads:{threads}")).ends(2, "1 of 30")
    });
    assert_eq!(one.stderr, several.stderr);
    assert!(several.stderr.starts_with("0\n1\n2\n"), "{several:?}");
    assert_eq!(sandbox.read("out/12.xml"), "5");
}

#[test]
fn values_that_are_nested_very_deeply_are_no_crash() {
    for nesting in ["[$inner]", "map{1: $inner}", "function() { $inner }"] {
        let body = format!("{{count(fold-left(1 to 300000, (), function($inner, $n) {{ {nesting} }}))}}");
        assert_eq!(run("", &body).ok(), "1");
    }
}

#[test]
fn a_path_is_remembered_only_if_nothing_in_it_can_change() {
    let large = "<xsl:variable name='d'><r><xsl:for-each select='1 to 600'><x n='{.}'/></xsl:for-each></r></xsl:variable>
        <xsl:function name='f:new'><a/></xsl:function>";
    let body = "<xsl:for-each-group select='$d/r/x[position() le 2]' group-by='@n'><xsl:variable name='n' select='@n'/>
        <xsl:text>{count(//x/@n), /r/x[@n = $n]/@n, /r/x[. is current()]/@n, /r/x[@n = current-grouping-key()]/@n, ../x[last()]/@n};</xsl:text>
        </xsl:for-each-group><xsl:text>{count(((1, 2) ! $d/f:new())/.)}</xsl:text>";
    assert_eq!(run(large, body).ok(), "600 1 1 1 600;600 2 2 2 600;2");
}

#[test]
fn only_local_files_are_read_and_a_source_brings_in_only_its_neighbours() {
    for call in ["doc", "doc-available", "unparsed-text", "document"] {
        run("", &format!("{{{call}('http://localhost/a.xml')}}")).ends(2, "nothing is fetched");
    }
    run("<xsl:import href='https://localhost/a.xsl'/>", "").ends(2, "nothing is fetched");
    let doctype = "<!DOCTYPE a [<!ENTITY e SYSTEM 'private.txt'>]>";
    let sandbox = Sandbox::with(&[
        ("private.txt", "private"),
        ("a.xml", &format!("{doctype}<a>&e;</a>")),
        ("in/b.xml", &format!("{}<a>&e;</a>", doctype.replace("private", "../private"))),
        ("own.xsl", &format!("{doctype}{}", writing("", "&e;"))),
        ("copy.xsl", &writing("", "{.}")),
    ]);
    assert_eq!(sandbox.run("saxon -it:main -xsl:own.xsl").ok(), "private");
    assert_eq!(sandbox.run("saxon -s:a.xml -xsl:copy.xsl").ok(), "private");
    sandbox.run("saxon -s:in/b.xml -xsl:copy.xsl").ends(2, "opens no external entity");
    sandbox
        .feed(&["saxon", "-s:-", "-xsl:copy.xsl"], sandbox.read("a.xml"))
        .ends(2, "opens no external entity");
}

#[test]
fn a_book_is_put_together_by_xinclude_and_a_catalog() {
    let include =
        |attributes: &str| format!("<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' {attributes}/>");
    let parts = [
        "href='http://example.org/a.xml' xpointer='b'",
        "href='local/a.xml' xpointer='element(/1/1)'",
        "href='local/c.txt' parse='text'",
    ];
    let catalog = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>\
        <rewriteURI uriStartString='http://example.org/' rewritePrefix='local/'/></catalog>";
    let sandbox = Sandbox::with(&[
        ("book.xml", &format!("<book>{}</book>", parts.map(include).concat())),
        ("loop.xml", &format!("<book>{}</book>", include("href='loop.xml'"))),
        ("catalog.xml", catalog),
        ("local/a.xml", "<a><p>one</p><p xml:id='b'>two</p></a>"),
        ("local/c.txt", "<3"),
        ("local/s.xsl", &writing("", "{.}")),
    ]);
    let options = "-xi -catalog:catalog.xml -xsl:http://example.org/s.xsl";
    assert_eq!(sandbox.run(&format!("saxon -s:book.xml {options}")).ok(), "twoone<3");
    sandbox.run(&format!("saxon -s:loop.xml {options}")).ends(2, "includes itself");
    sandbox.run("saxon -s:book.xml -xsl:http://example.org/s.xsl").ends(2, "fetches nothing");
    sandbox.run(&format!("saxon -s:book.xml {options} -o:local/c.txt")).ends(2, "it is an input");
}

#[test]
fn an_included_chapter_does_not_take_the_language_of_its_book() {
    let book = "<book xml:lang='de'><include xmlns='http://www.w3.org/2001/XInclude' href='a.xml'/></book>";
    let sandbox =
        Sandbox::with(&[("book.xml", book), ("a.xml", "<a/>"), ("s.xsl", &writing("", "{//*/lang('de')}"))]);
    assert_eq!(sandbox.run("saxon -s:book.xml -xsl:s.xsl -xi").ok(), "true false");
}

#[test]
fn a_result_document_survives_a_caught_error_and_a_depfile_of_its_name() {
    let body = "<xsl:try><xsl:result-document href='r.txt'>kept</xsl:result-document>{error()}<xsl:catch/></xsl:try>";
    let sandbox = Sandbox::with(&[("s.xsl", &writing("", body))]);
    sandbox.run("saxon -it:main -xsl:s.xsl -o:out.txt --depfile r.txt").ends(2, "no depfile");
    assert_eq!(sandbox.read("r.txt"), "kept");
}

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
fn honest_recursion_goes_deep_and_endless_recursion_ends() {
    let sum = "<xsl:function name='f:sum'><xsl:param name='n'/>
        <xsl:sequence select='if ($n = 0) then 0 else $n + f:sum($n - 1)'/></xsl:function>";
    assert_eq!(run(sum, "{f:sum(100000)}").ok(), "5000050000");
    let count = "<xsl:function name='f:count' as='xs:integer'><xsl:param name='n'/>
        <xsl:sequence select='if ($n = 3000000) then $n else f:count($n + 1)'/></xsl:function>";
    assert_eq!(run(count, "{f:count(0)}").ok(), "3000000");
    let down = "<xsl:template name='down'><xsl:param name='n' select='3000000'/><xsl:if test='$n mod 1000000 = 0'>.</xsl:if>
        <xsl:if test='$n'><xsl:call-template name='down'><xsl:with-param name='n' select='$n - 1'/></xsl:call-template></xsl:if></xsl:template>";
    assert_eq!(run(down, "<xsl:call-template name='down'/>").ok(), "....");

    let gather = "<xsl:function name='f:gather'><xsl:param name='all'/>
        <xsl:sequence select='if (count($all) = 200000) then $all else f:gather(($all, count($all) + 1))'/></xsl:function>";
    assert_eq!(run(gather, "{sum(f:gather(()))}").ok(), "20000100000");
    let shared = "{let $a := 1 to 200, $b := ($a, 7), $c := ($a, 8) return ($c[last()], $b[201], count($a))}";
    assert_eq!(run("", shared).ok(), "8 7 200");

    run(sum, "{f:sum(-1)}").ends(2, "limit of 1024 MiB of stack");
    let double = "<xsl:function name='f:double'><xsl:param name='s'/><xsl:sequence select='f:double($s || $s)'/></xsl:function>";
    run(double, "{f:double('x')}").ends(2, "limit of 2 GiB of memory");
    run("", "{count(1 to 1000000000000)}").ends(2, "limit of 2 GiB of memory");
    run("", &format!("{{{}1{}}}", "(".repeat(600), ")".repeat(600))).ends(2, "500 levels");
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

#[test]
fn result_documents_are_as_safe_as_any_output() {
    let writes = |href: &str| {
        let body = format!(
            "{{unparsed-text('notes.txt')}}<xsl:result-document href='a.txt'>A</xsl:result-document><xsl:result-document href='{href}'>B</xsl:result-document>"
        );
        Sandbox::with(&[("s.xsl", &writing("", &body)), ("notes.txt", "N"), ("p.sdm", PUZZLE)])
    };
    for command in ["saxon -it:main -xsl:s.xsl", "p.sdm --xsl s.xsl"] {
        let sandbox = writes("deep/b.txt");
        sandbox.run(&format!("{command} -o main.txt")).ok();
        assert_eq!(["main.txt", "a.txt", "deep/b.txt"].map(|name| sandbox.read(name)), ["N", "A", "B"]);
        for (href, words) in [
            ("s.xsl", "never overwrites"),
            ("notes.txt", "never overwrites"),
            ("a.txt", "XTDE1490"),
            ("http://localhost/b", "no local file"),
        ] {
            let sandbox = writes(href);
            sandbox.run(&format!("{command} -o main.txt")).ends(2, words);
            assert_eq!((sandbox.list("").len(), sandbox.read("notes.txt")), (3, "N".to_owned()), "{href}");
        }
    }
    writes("../b.txt").run("p.sdm --xsl s.xsl -o out/").ends(2, "outside the output's folder");
}

#[test]
fn no_result_of_a_folder_replaces_what_a_later_run_reads() {
    for (command, read) in [
        ("saxon -s:in -xsl:s.xsl -o:out", "out/a.xml"),
        ("in --xsl s.xsl -o out", "out/a.txt"),
        ("in --xsl s.xsl -o out --index", "out/index.html"),
    ] {
        let body =
            format!("<xsl:if test='count(//game | //puzzle) = 2'>{{unparsed-text('{read}')}}</xsl:if>");
        let sandbox = Sandbox::with(&[
            ("s.xsl", &writing("", &body)),
            ("in/a.xml", &pack(&[PUZZLE])),
            ("in/b.xml", &pack(&[PUZZLE; 2])),
            (read, "mine"),
        ]);
        sandbox.run(command).ends(2, "never overwrites");
        assert_eq!(sandbox.read(read), "mine");
    }
}

#[test]
fn an_error_in_a_folder_names_its_page_and_any_extension_names_a_file() {
    let sandbox = Sandbox::with(&[
        ("s.xsl", &writing("", "{1 idiv (2 - //puzzle[1]/@number)}")),
        ("in/a.xml", &pack(&[PUZZLE; 2])),
    ]);
    sandbox.run("in --xsl s.xsl -o out --split").ends(2, "while making out/a/002.txt");
    sandbox.run("in --xsl s.xsl -o all.md").ok();
    assert_eq!(sandbox.read("all.md"), "1");
}

#[test]
fn serialization_parameters_reach_only_the_principal_result() {
    let content = "<xsl:template name='main'><a/><xsl:result-document href='b.xml'><b/></xsl:result-document></xsl:template>";
    let sandbox = Sandbox::with(&[("s.xsl", &stylesheet(content))]);
    assert_eq!(sandbox.run("saxon -it:main -xsl:s.xsl !omit-xml-declaration=yes").ok(), "<a/>");
    assert_eq!(sandbox.read("b.xml"), "<?xml version=\"1.0\" encoding=\"UTF-8\"?><b/>");
}

#[test]
fn split_pages_are_told_their_neighbours() {
    let sandbox = Sandbox::with(&[("in/a.xml", &pack(&[PUZZLE; 2])), ("in/b.sdm", PUZZLE)]);
    let build = || {
        sandbox.feed(
            &[
                "in",
                "-o",
                "site",
                "--split",
                "--index",
                "--prune",
                "--xsl",
                &example("page.xsl"),
                "--param",
                "title=A & B",
            ],
            "",
        )
    };
    build().ends(0, "4 files written");
    let page = sandbox.read("site/a/002.html");
    for part in
        ["<title>A &amp; B</title>", "href=\"001.html\"", "href=\"../index.html\"", "href=\"../b/001.html\""]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(
        !sandbox.read("site/a/001.html").contains("Previous")
            && !sandbox.read("site/b/001.html").contains("Next")
    );
    sandbox.write("in/a.xml", pack(&[PUZZLE]));
    build().ends(0, "1 pruned");
    sandbox
        .feed(&["in", "--xsl", &example("page.xsl"), "--param", "titel=x"], "")
        .ends(2, "no parameter $titel");
}

#[test]
fn the_examples_make_a_site_among_its_sources_and_a_pack_that_reads_back() {
    let sandbox = Sandbox::with(&[("in/week.xml", &fs::read_to_string(fixture("week.xml")).unwrap())]);
    let lines = sandbox.run("in --to line").ok();
    sandbox.feed(&["in", "--xsl", &example("pack.xsl"), "-o", "packs"], "").ok();
    assert_eq!(sandbox.run("packs/week.xml --to line").ok(), lines);
    for _ in 0..2 {
        sandbox.feed(&["in", "--xsl", &example("site.xsl"), "-o", "in/index.html"], "").ok();
        assert_eq!((sandbox.list("in").len(), sandbox.read("in/index.html").matches("<li>").count()), (9, 7));
    }
    assert!(sandbox.read("in/7.html").contains("<h2>Sunday</h2>"));
}

#[test]
fn a_depfile_lists_all_that_was_read() {
    let sandbox = Sandbox::with(&[
        ("a.xml", &format!("<puzzle>{PUZZLE}</puzzle>")),
        ("my notes.txt", "x"),
        ("part.xsl", &writing("", "{unparsed-text('my notes.txt')}")),
        ("s.xsl", &stylesheet("<xsl:import href='part.xsl'/>")),
    ]);
    for command in ["saxon -s:a.xml -xsl:s.xsl -o:out.txt", "a.xml --xsl s.xsl -o out.txt"] {
        assert_eq!(sandbox.run(&format!("{command} --depfile out.d")).status, 0);
        let rule = "out.txt: a.xml \\\n  my\\ notes.txt \\\n  part.xsl \\\n  s.xsl\na.xml:\n";
        assert!(sandbox.read("out.d").starts_with(rule), "{}", sandbox.read("out.d"));
        sandbox.run(&format!("{command} --depfile a.xml")).ends(2, "no depfile");
    }
}

#[test]
fn a_sequence_that_grows_at_its_front_is_not_changed_for_others() {
    let gather = "<xsl:function name='f:gather'><xsl:param name='all'/>
        <xsl:sequence select='if (count($all) = 200000) then $all else f:gather((count($all) + 1, $all))'/></xsl:function>";
    assert_eq!(run(gather, "{f:gather(())[position() = (1, 200000)]}").ok(), "200000 1");
    assert_eq!(
        run("", "{let $a := (0, 1 to 200), $b := (7, $a), $c := (8, $a) return ($c[1], $b[1], $a[1])}").ok(),
        "8 7 0"
    );
}
