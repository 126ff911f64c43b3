//! What a stylesheet and its source may read.

use super::{run, stylesheet, writing};
use crate::support::PUZZLE;
use crate::support::command::Sandbox;

/// The orders are Saxon's.
#[test]
fn all_the_stylesheets_that_a_source_names_are_imported() {
    for (further, expected) in
        [(["", "", ""], "abc"), (["title='A'", "alternate='yes'", "alternate='no'"], "bac")]
    {
        let sandbox = Sandbox::with(&[]);
        let mut source = String::new();
        for (name, further) in ["a", "b", "c"].into_iter().zip(further) {
            sandbox.write(format!("{name}.xsl"), writing("", &format!("{name}<xsl:next-match/>")));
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
