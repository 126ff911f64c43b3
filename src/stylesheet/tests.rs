//! Recognising the original, on a small stand-in with digests of its own.

use super::digest::{Digest, Digests, SOLVER_NAMESPACE};
use super::host::Files;
use super::native::{self, Solving};
use super::original::messages_of;
use crate::xpath::{Name, Node};
use crate::xslt::{Invocation, Stylesheet};

const STAND_IN: &str = include_str!("../../fixtures/stand-in.xsl");

/// Pinned, because a change to the digests would also disown every copy of the original.
const DIGESTS: Digests =
    &[("variable steps", 0x9c1ac096bc3965ff), ("function solveSudoku", 0x968a54652a04a1a3)];

fn edited(edits: &[(&str, &str)], files: &mut Files<'_>) -> Node {
    let apply = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    files
        .module_from("stand-in.xsl".as_ref(), edits.iter().fold(STAND_IN.to_owned(), apply).as_bytes())
        .unwrap()
}

fn is_unedited(edits: &[(&str, &str)]) -> bool {
    let module = |edits| edited(edits, &mut Files::new(&mut Vec::new()));
    let digest = Digest::of(&module(&[]).elements().next().unwrap(), SOLVER_NAMESPACE);
    messages_of(&module(edits), digest).is_some()
}

/// Who solves, and the messages of a run.
fn run(edits: &[(&str, &str)]) -> (Solving, String) {
    let mut said = Vec::new();
    let mut files = Files::new(&mut said);
    let mut stylesheet = Stylesheet::compile(&edited(edits, &mut files), None, &[], &mut files).unwrap();
    let solving = native::install(&mut stylesheet, DIGESTS);
    stylesheet
        .transform(&Invocation { template: Some(Name::plain("main")), ..Invocation::default() }, &mut files)
        .unwrap();
    drop(files);
    (solving, said.iter().map(crate::Diagnostic::message).collect())
}

#[test]
fn layout_comments_and_prefixes_are_no_edits() {
    for edits in [
        &[][..],
        &[("\n", "\r\n")],
        &[("\n  ", "\n\t")],
        &[("<html>", "<!-- page --><html>"), ("No luck", "No <!-- really -->luck")],
        &[("(10, 20, 30,", "( 10,20 , (: third :) 30,")],
        &[("name=\"steps\" as=\"xs:integer+\"", "as='xs:integer+' name='steps'")],
        &[("xsl:", "t:"), ("xmlns:xsl", "xmlns:t")],
    ] {
        assert!(is_unedited(edits), "{edits:?}");
    }
}

#[test]
fn edits_of_the_page_leave_the_native_solver_in_place() {
    for edit in [
        ("Stand-in", "Tea &amp; cake"),
        ("color: red", "color:  red"),
        ("<body>", "<body><h1>Hello</h1>"),
        ("<body>", "<body xmlns:x='urn:x'>"),
        ("class=\"a {1}\"", "class=\"a  {1}\""),
        ("solveSudoku($board)", "solveSudoku(reverse($board))"),
        ("select=\"false()\"", "select=\"1 = 2\""),
        ("</xsl:stylesheet>", "<xsl:output method='xml'/></xsl:stylesheet>"),
        ("version=\"2.0\"", "version=\"3.0\""),
        ("\"sudoku\"", "\"urn:mine\""),
        ("fn", "mine"),
    ] {
        assert!(!is_unedited(&[edit]), "{edit:?}");
        assert_eq!(run(&[edit]), (Solving::Native, "Done!".to_owned()), "{edit:?}");
    }
}

#[test]
fn a_changed_solver_is_run_as_written() {
    for (edit, declaration, said) in [
        (("10, 20", "10, 21"), "variable steps", "No luck"),
        (("name=\"steps\"", "name=\"paces\""), "variable steps", "No luck"),
        (("version=\"2.0\"", "version=\"1.0\""), "variable steps", "No luck"),
        (("No luck", "Bad luck"), "function solveSudoku", "Bad luck"),
    ] {
        assert_eq!(run(&[edit]), (Solving::AsWritten(declaration.to_owned()), said.to_owned()));
    }
}
