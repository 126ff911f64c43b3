//! Recognising the original, on a small stand-in with digests of its own.

use super::digest::Original;
use super::host::Files;
use super::native::{self, Solving};
use super::original::Copy;
use crate::xpath::{Item, Name, Node, Sequence};
use crate::xslt::{Invocation, Stylesheet};

const STAND_IN: &str = include_str!("../../fixtures/stand-in.xsl");

/// Pinned, because a change to the digests would also disown every copy of the original.
const DIGESTS: Original = Original {
    solver: &[("variable steps", 0x9c1ac096bc3965ff), ("function solveSudoku", 0x968a54652a04a1a3)],
    page: &[
        ("stylesheet", 0xcbcd12fb60010e72),
        ("param board", 0x4b9bda3cbc28cb58),
        ("param verbose", 0x5a149b0c6a05e13e),
        ("template main", 0xc2c3b1f144ee5ed9),
    ],
};

fn edited(edits: &[(&str, &str)], files: &mut Files<'_>) -> Node {
    let apply = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    files
        .module_from("stand-in.xsl".as_ref(), edits.iter().fold(STAND_IN.to_owned(), apply).as_bytes())
        .unwrap()
}

fn copy(edits: &[(&str, &str)]) -> Option<Copy> {
    let mut ignore = |_: super::Remark<'_>| {};
    let mut files = Files::new(&mut ignore);
    Copy::read(&edited(edits, &mut files), &DIGESTS, false)
}

fn first_cells(edits: &[(&str, &str)], parameters: &[(Name, Sequence)]) -> Option<String> {
    Some(copy(edits)?.board(parameters, &mut Files::new(&mut |_| {})).unwrap().to_string()[..3].to_owned())
}

/// Who solves, and the messages of a run.
fn run(edits: &[(&str, &str)]) -> (Solving, String) {
    let mut said = String::new();
    let mut listen = |remark: super::Remark<'_>| {
        if let super::Remark::Message(line) = remark {
            said += line;
        }
    };
    let mut files = Files::new(&mut listen);
    let mut stylesheet = Stylesheet::compile(&edited(edits, &mut files), None, &[], &mut files).unwrap();
    let solving = native::install(&mut stylesheet, &DIGESTS);
    stylesheet
        .transform(&Invocation { template: Some(Name::plain("main")), ..Invocation::default() }, &mut files)
        .unwrap();
    (solving, said)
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
        &[("xsl:stylesheet", "xsl:transform")],
    ] {
        assert_eq!(first_cells(edits, &[]).as_deref(), Some("5.4"), "{edits:?}");
    }
}

#[test]
fn boards_title_and_style_are_edited_without_running_the_stylesheet() {
    for (edit, cells) in [
        (("5,0,4,", "0,7,4,"), ".74"),
        (("Stand-in", "Tea &amp; cake"), "5.4"),
        (("color: red", "color: blue"), "5.4"),
        (("solveSudoku($board)", "solveSudoku( $spare )"), "1.."),
    ] {
        assert_eq!(first_cells(&[edit], &[]).as_deref(), Some(cells), "{edit:?}");
    }
    let nines = (Name::plain("board"), (0..81).map(|_| Item::Integer(9)).collect());
    let cells = first_cells(&[("solveSudoku($board)", "solveSudoku($spare)")], &[nines]);
    assert_eq!(cells.unwrap(), "1..", "the main template wins over the parameter");
}

#[test]
fn other_edits_leave_the_native_solver_in_place() {
    for edit in [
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
        assert!(copy(&[edit]).is_none(), "{edit:?}");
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

#[test]
fn another_stylesheet_is_no_copy() {
    let mut ignore = |_: super::Remark<'_>| {};
    let mut files = Files::new(&mut ignore);
    assert!(Copy::read(&edited(&[], &mut files), &super::digest::ORIGINAL, true).is_none());
}
