//! Office files, EPUB, gzip and XInclude.

use std::io::{Cursor, Write};

use crate::support::command::{Sandbox, pipe};
use crate::support::{
    PUZZLE, SOLUTION, by_cells, by_rows, invalid, only_error, other, pack, read, with_cell,
};
use flate2::write::GzEncoder;
use gridpress::Problem;
use zip::write::SimpleFileOptions;

pub fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn links(links: &[(&str, &str)]) -> String {
    let link = |(kind, target): &(&str, &str)| {
        format!("<Relationship Id='{target}' Type='urn:x/{kind}' Target='{target}'/>")
    };
    format!("<Relationships>{}</Relationships>", links.iter().map(link).collect::<String>())
}

/// The sheets are Monday and Tuesday, the shared strings `Name` and `Puzzle`, and the styles plain, bold and date.
pub fn workbook(monday: &str, tuesday: &str) -> Vec<u8> {
    let sheet = |rows: &str| format!("<worksheet><cols/><sheetData>{rows}</sheetData></worksheet>");
    zipped(&[
        ("_rels/.rels", &links(&[("officeDocument", "xl/workbook.xml")])),
        (
            "xl/_rels/workbook.xml.rels",
            &links(&[
                ("worksheet", "a.xml"),
                ("worksheet", "/xl/b.xml"),
                ("sharedStrings", "s.xml"),
                ("styles", "t.xml"),
            ]),
        ),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='urn:r'><sheet name='Monday' r:id='/xl/b.xml'/><sheet name='Tuesday' r:id='a.xml'/></workbook>",
        ),
        (
            "xl/s.xml",
            "<sst><si><r><t>Na</t></r><r><t>me</t></r><rPh><t>x</t></rPh></si><si><t>Puzzle</t></si></sst>",
        ),
        (
            "xl/t.xml",
            "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='d.m.yyyy'/></numFmts>\
             <fonts><font><b val='0'/></font><font><b/></font></fonts>\
             <cellXfs><xf fontId='0'/><xf fontId='1'/><xf numFmtId='164'/></cellXfs></styleSheet>",
        ),
        ("xl/a.xml", &sheet(tuesday)),
        ("xl/b.xml", &sheet(monday)),
    ])
}

/// The grid starts in C4, and only its filled cells are written.
fn sheet_rows(grid: &str) -> String {
    let cell = |row: usize, column: usize, digit: &str| match digit {
        "" => String::new(),
        _ => format!("<c r='{}{row}'><v>{digit}</v></c>", char::from(b'C' + column as u8)),
    };
    (4..13)
        .map(|row| {
            format!(
                "<row r='{row}'>{}</row>",
                by_cells(&grid[9 * (row - 4)..][..9], |_, column, digit| cell(row, column, digit))
            )
        })
        .collect()
}

#[test]
fn a_workbook_is_read_by_its_tabs_and_names_sheet_and_cell() {
    let list = format!(
        "<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='s'><v>1</v></c></row>\
         <row r='2'><c r='A2' t='inlineStr'><is><t>Tea</t></is></c><c r='B2' t='str'><f>1+1</f><v>{}</v></c></row>",
        invalid()
    );
    let run = pipe("--to jsonl", workbook(&sheet_rows(PUZZLE), &list))
        .ends(1, "<stdin>:Tuesday!B2: error: the puzzle is invalid");
    let fields = |field: &str| {
        run.objects().iter().map(|object| object[field].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        (fields("givens"), fields("name")),
        (vec![PUZZLE.to_owned(), invalid()], vec!["Monday".to_owned(), "Tea".to_owned()])
    );
    pipe("--to line", workbook(&sheet_rows(PUZZLE), &sheet_rows(&with_cell(12, "k"))))
        .ends(2, "Tuesday!F5: error: damaged");
}

#[test]
fn a_workbook_marks_givens_and_dates_by_style() {
    let cell = |(index, digit): (usize, char)| {
        format!("<c s='{}'><v>{digit}</v></c>", u8::from(PUZZLE.as_bytes()[index] != b'.'))
    };
    let cells: Vec<String> = SOLUTION.char_indices().map(cell).collect();
    let bold: String = cells.chunks(9).map(|row| format!("<row>{}</row>", row.concat())).collect();
    let text = |text: &str| format!("<c t='str'><v>{text}</v></c>");
    let dated = format!(
        "<row>{}{}</row><row><c s='2'><v>45292</v></c>{}</row>",
        text("Date"),
        text("Puzzle"),
        text(PUZZLE)
    );
    let objects = pipe("--to jsonl", workbook(&bold, &dated)).ends(0, "left out").objects();
    assert_eq!([&objects[0]["givens"], &objects[1]["date"]], [PUZZLE, "2024-01-01"]);
}

#[test]
fn a_workbook_warns_of_what_it_cannot_take_in() {
    let below = |cell: &str| workbook(&format!("{}<row r='20'>{cell}</row>", sheet_rows(PUZZLE)), "");
    pipe("--to line", below("<c r='D20'><f>1+2</f><v/></c>")).ends(0, "Monday!D20 has no stored result");
    for without_value in ["><f>2+3</f>", " t='s'><v>77</v>"] {
        let rows = sheet_rows(PUZZLE).replacen("><v>5</v>", without_value, 1);
        assert_eq!(pipe("--to line", workbook(&rows, "")).ends(2, "error: damaged").stdout, "");
    }
    pipe("--to line", below("<c t='str'><v>Killer Sudoku</v></c>")).ends(0, "mention killer");
}

#[test]
fn open_documents_are_read_without_their_comments() {
    let cell = |digit: &str| match digit {
        "" => "<table-cell><annotation><p>7</p></annotation></table-cell>".to_owned(),
        _ => format!("<table-cell><p>{digit}</p></table-cell>"),
    };
    let rows = by_rows(&invalid(), |row| {
        format!("<table-row>{}</table-row>", by_cells(row, |_, _, digit| cell(digit)))
    });
    let content = format!("<document-content>\n<table name='Today'>{rows}</table></document-content>");
    for (kind, place) in [("spreadsheet", "<stdin>:Today!A1: "), ("text", "<stdin>:content.xml:2:1: ")] {
        let file = zipped(&[
            ("mimetype", &format!("application/vnd.oasis.opendocument.{kind}")),
            ("content.xml", &content),
        ]);
        assert_eq!(pipe("--to line", file).ends(1, place).stdout, format!("{} invalid\n", invalid()));
    }
}

#[test]
fn a_word_document_keeps_its_headings_bold_givens_and_split_runs() {
    let run = |text: &str, is_bold: bool| {
        format!("<w:r><w:rPr><w:b w:val='{}'/></w:rPr><w:t>{text}</w:t></w:r>", u8::from(is_bold))
    };
    let cell = |index: usize| {
        format!(
            "<w:tc><w:tcPr><w:tcW w:val='5'/></w:tcPr><w:p>{}</w:p></w:tc>",
            run(&SOLUTION[index..=index], &PUZZLE[index..=index] != ".")
        )
    };
    let rows: String = (0..9)
        .map(|row| format!("<w:tr>{}</w:tr>", (9 * row..9 * row + 9).map(cell).collect::<String>()))
        .collect();
    let body = format!(
        "<w:document><w:body><w:p><w:pPr><w:outlineLvl w:val='0'/></w:pPr>{}</w:p><w:tbl>{rows}</w:tbl>\
         <w:p>{}<w:del><w:r><w:delText>5</w:delText></w:r></w:del>{}</w:p></w:body></w:document>",
        run("Train", false),
        run(&other()[..3], true),
        run(&other()[3..], false),
    );
    let (puzzles, errors) = read(zipped(&[
        ("_rels/.rels", &links(&[("officeDocument", "word/document.xml")])),
        ("word/document.xml", &body),
    ]));
    let givens: Vec<String> = puzzles.iter().map(|puzzle| puzzle.givens().to_string()).collect();
    assert_eq!((givens, errors), (vec![PUZZLE.to_owned(), other()], vec![]));
    assert_eq!(
        (puzzles[0].metadata().collection.as_deref(), puzzles[0].member()),
        (Some("Train"), Some("word/document.xml"))
    );
}

#[test]
fn a_book_is_read_in_spine_order_and_its_answers_are_compared() {
    let chapter =
        |body: String| format!("<html xmlns='http://www.w3.org/1999/xhtml'><body>{body}</body></html>");
    let other = other();
    let (puzzles, errors) = read(zipped(&[
        ("META-INF/container.xml", "<container><rootfile full-path='b/p.opf'/></container>"),
        ("b/a.xhtml", &chapter(format!("<p>{other}</p>"))),
        ("b/end.xhtml", &chapter(format!("<p class='answer'>{SOLUTION}</p>"))),
        ("b/z z.xhtml", &chapter(format!("<p>{PUZZLE}</p>"))),
        ("b/unlisted.xhtml", &chapter(format!("<p>{}</p>", invalid()))),
        (
            "b/p.opf",
            "<package><item id='a' href='a.xhtml'/><item id='z' href='z%20z.xhtml'/><item id='e' href='end.xhtml'/>\
             <itemref idref='z'/><itemref idref='a'/><itemref idref='e'/></package>",
        ),
    ]));
    let found: Vec<_> = puzzles
        .iter()
        .map(|puzzle| {
            (puzzle.givens().to_string(), puzzle.member().unwrap(), puzzle.stored_solution().is_some())
        })
        .collect();
    assert_eq!(
        (found, errors),
        (vec![(PUZZLE.to_owned(), "b/z z.xhtml", true), (other, "b/a.xhtml", false)], vec![])
    );
}

#[test]
fn gzip_is_unpacked_up_to_a_limit_and_other_containers_are_refused() {
    let (whole, line) = (gzipped(pack(&[PUZZLE]).as_bytes()), gzipped(format!("{PUZZLE}\n").as_bytes()));
    assert_eq!(pipe("--to line", &whole).ok(), format!("{SOLUTION} unique\n"));
    assert_eq!(read(line.repeat(3)).0.len(), 3);
    assert_eq!(only_error(&whole[..whole.len() - 9]).problem(), Problem::Unreadable);
    let comment = gzipped(format!("#{}\n", " ".repeat(1 << 20)).as_bytes());
    assert_eq!(only_error(comment.repeat(270)).problem(), Problem::Limit);
    assert!(only_error(zipped(&[("a.txt", PUZZLE)])).message().contains("unzip it"));
    assert_eq!(pipe("--to embed", &whole).ends(2, "container").stdout, "");
}

fn book(reference: &str) -> String {
    format!(
        "<book xmlns:i='http://www.w3.org/2001/XInclude'>\n<p>{PUZZLE}</p><i:include {reference}><i:fallback/></i:include></book>"
    )
}

#[test]
fn an_xinclude_that_is_not_followed_is_an_error_unless_it_stays_in_the_output() {
    let sandbox = Sandbox::with(&[
        ("book.xml", &book("href='more.xml'")),
        ("more.xml", &pack(&[PUZZLE])),
        ("web.xml", &book("href='https://example.org/a.xml'")),
    ]);
    let error = "book.xml:2:89: error: more.xml is not included; --xinclude follows it";
    assert_eq!(sandbox.run("book.xml --to line").ends(2, error).stdout.lines().count(), 1);
    sandbox.run("book.xml --to embed").ends(0, "warning: more.xml is not included");
    sandbox.run("check web.xml --xinclude").ends(2, "nothing is fetched");
    pipe("check", format!("<a><include href='more.xml'/><p>{PUZZLE}</p></a>")).ok();
}

#[test]
fn xinclude_follows_local_files_from_where_they_are_named() {
    let sandbox = Sandbox::with(&[
        ("in/book.xml", &book("href='parts/one.xml'")),
        ("in/parts/one.xml", &book("href='two%20lines.txt' parse='text'")),
        ("in/parts/two lines.txt", &format!("{PUZZLE}\n{PUZZLE}\n")),
        ("loop.xml", &book("href='loop.xml'")),
        ("broken.xml", &book("href='bad.xml'")),
        ("bad.xml", "<a>\n</b>"),
    ]);
    sandbox.run("check in/book.xml --xinclude").ends(0, "4 puzzles checked");
    sandbox.run("check in/book.xml --xinclude --map puzzle=//p").ends(0, "2 puzzles checked");
    sandbox.run("loop.xml --xinclude").ends(2, "includes itself");
    sandbox.run("broken.xml --xinclude").ends(2, "in bad.xml:2:1: not well-formed");
}
