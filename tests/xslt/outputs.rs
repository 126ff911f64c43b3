//! Result documents, and folders of results.

use std::fs;

use super::{stylesheet, writing};
use crate::support::command::Sandbox;
use crate::support::{PUZZLE, fixture, pack};

fn example(name: &str) -> String {
    fixture("../examples/xslt").join(name).display().to_string()
}

#[test]
fn a_folder_gives_the_same_files_and_messages_on_any_threads() {
    let sandbox = Sandbox::with(&[
        ("s.xsl", &writing("", "<xsl:message>{.}</xsl:message>{60 idiv .}")),
        ("out/keep", ""),
    ]);
    (0..30).for_each(|number| sandbox.write(format!("in/{number:02}.xml"), format!("<n>{number}</n>")));
    let [one, several] = [1, 4].map(|threads| {
        sandbox.run(&format!("saxon -s:in -o:out -xsl:s.xsl -threads:{threads}")).ends(2, "1 of 30")
    });
    assert_eq!(one.stderr, several.stderr);
    assert!(several.stderr.starts_with("0\n1\n2\n"), "{several:?}");
    assert_eq!(sandbox.read("out/12.xml"), "5");
}

#[test]
fn a_result_document_survives_a_caught_error_and_a_depfile_of_its_name() {
    let body = "<xsl:try><xsl:result-document href='r.txt'>kept</xsl:result-document>{error()}<xsl:catch/></xsl:try>";
    let sandbox = Sandbox::with(&[("s.xsl", &writing("", body))]);
    sandbox.run("saxon -it:main -xsl:s.xsl -o:out.txt --depfile r.txt").ends(2, "no depfile");
    assert_eq!(sandbox.read("r.txt"), "kept");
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
