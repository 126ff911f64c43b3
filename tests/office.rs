//! Documents as their reader sees them, and spreadsheets by their values.

use crate::containers::{links, workbook, zipped};
use crate::support::command::pipe;
use crate::support::{PUZZLE, SOLUTION, by_cells, by_rows, grids, only, only_error, other};
use gridpress::Problem;

const STYLES: &str = "<w:styles>\
    <w:style w:type='paragraph' w:styleId='Titre1'><w:name w:val='heading 1'/></w:style>\
    <w:style w:type='character' w:styleId='Loud'><w:rPr><w:b/></w:rPr></w:style>\
    <w:style w:type='character' w:styleId='Clue'><w:basedOn w:val='Loud'/></w:style>\
    <w:style w:type='character' w:styleId='Secret'><w:rPr><w:vanish/></w:rPr></w:style></w:styles>";

fn word(body: &str) -> Vec<u8> {
    zipped(&[
        ("_rels/.rels", &links(&[("officeDocument", "word/document.xml")])),
        ("word/_rels/document.xml.rels", &links(&[("styles", "styles.xml")])),
        ("word/Styles.xml", STYLES),
        ("word/Document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>")),
    ])
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

/// `cell` gets the digit of the solution, and whether it is given.
fn word_rows(cell: impl Fn(&str, bool) -> String) -> String {
    let cell = |index: usize| {
        format!("<w:tc><w:p>{}</w:p></w:tc>", cell(&SOLUTION[index..=index], &PUZZLE[index..=index] != "."))
    };
    (0..9)
        .map(|row| format!("<w:tr>{}</w:tr>", (9 * row..9 * row + 9).map(&cell).collect::<String>()))
        .collect()
}

#[test]
fn a_word_table_is_read_as_it_is_shown() {
    let with_answers = |hide: &dyn Fn(&str) -> String| {
        word_rows(|digit, is_given| if is_given { run("", digit) } else { hide(digit) })
    };
    let plain = with_answers(&|_| String::new());
    let former = "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>";
    for rows in [
        with_answers(&|digit| run("<w:vanish/>", digit)),
        with_answers(&|digit| run("<w:rStyle w:val='Secret'/>", digit)),
        with_answers(&|digit| format!("<w:moveFrom>{}</w:moveFrom>", run("", digit))),
        word_rows(|digit, is_given| run(if is_given { "<w:rStyle w:val='Clue'/>" } else { former }, digit)),
        format!(
            "<w:tr><w:trPr><w:del/></w:trPr>{}</w:tr>{plain}",
            format!("<w:tc><w:p>{}</w:p></w:tc>", run("", "1")).repeat(9)
        ),
    ] {
        let heading = format!("<w:p><w:pPr><w:pStyle w:val='Titre1'/></w:pPr>{}</w:p>", run("", "Lundi"));
        let puzzle = only(word(&format!("{heading}<w:tbl>{rows}</w:tbl>")));
        assert_eq!(
            (puzzle.givens().to_string(), puzzle.metadata().name.as_deref()),
            (PUZZLE.into(), Some("Lundi")),
            "{rows}"
        );
    }
    let typed = only(word(&format!("<w:p>{}</w:p>", run("", &PUZZLE.replace("...", "…")))));
    assert_eq!(typed.givens().to_string(), PUZZLE);
}

#[test]
fn an_open_document_is_read_as_it_is_shown() {
    let text = |body: &str| {
        let styles = "<office:automatic-styles><style:style style:name='T1' style:family='text'>\
            <style:text-properties fo:font-weight='bold'/></style:style></office:automatic-styles>";
        let content = format!(
            "<office:document-content>{styles}<office:body><office:text>{body}</office:text></office:body></office:document-content>"
        );
        zipped(&[("mimetype", "application/vnd.oasis.opendocument.text"), ("content.xml", &content)])
    };
    let cell = |index: usize| {
        let style = if &PUZZLE[index..=index] == "." { "" } else { "T1" };
        format!(
            "<table:table-cell><text:p><text:span text:style-name='{style}'>{}</text:span></text:p></table:table-cell>",
            &SOLUTION[index..=index]
        )
    };
    let rows: String = (0..9)
        .map(|row| {
            format!(
                "<table:table-row>{}</table:table-row>",
                (9 * row..9 * row + 9).map(cell).collect::<String>()
            )
        })
        .collect();
    let tabbed = by_rows(PUZZLE, |row| {
        let cells = by_cells(row, |_, column, digit| {
            format!(
                "{}{}",
                if column > 0 { "<text:tab/>" } else { "" },
                if digit.is_empty() { "." } else { digit }
            )
        });
        format!("<text:p>{cells}</text:p>")
    });
    let spaced = format!(
        "<text:p>{}</text:p>",
        PUZZLE.replace("...", "<text:s text:c='3'/>").replace('.', "<text:s/>")
    );
    for body in [format!("<table:table>{rows}</table:table>"), tabbed, spaced] {
        assert_eq!(only(text(&body)).givens().to_string(), PUZZLE, "{body}");
    }
}

fn text_cell(text: &str) -> String {
    format!("<c t='str'><v>{text}</v></c>")
}

#[test]
fn a_workbook_is_read_by_its_values() {
    let header = ["Id", "Name", "Date", "Puzzle"].map(text_cell).concat();
    let row = format!(
        "<c><v>7.0</v></c>{}<c s='2'><v>46381.5</v></c>{}",
        text_cell("Tea_x0020_time"),
        text_cell(&format!("{PUZZLE}_x000D_"))
    );
    let puzzle = only(workbook(&format!("<row>{header}</row><row>{row}</row>"), ""));
    let labels = puzzle.metadata();
    assert_eq!([&labels.id, &labels.name].map(Option::as_deref), [Some("7"), Some("Tea time")]);
    assert!(labels.date.as_deref().unwrap().starts_with("2026-12-25"));

    let rounded = format!("<row>{}</row><row><c><v>9.05000000030102E+80</v></c></row>", text_cell("Puzzle"));
    assert_eq!(only_error(workbook(&rounded, "")).problem(), Problem::Damaged);
}

#[test]
fn a_string_that_a_workbook_uses_again_and_again_is_refused() {
    let file = zipped(&[
        ("_rels/.rels", &links(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/_rels/workbook.xml.rels", &links(&[("worksheet", "a.xml"), ("sharedStrings", "s.xml")])),
        ("xl/workbook.xml", "<workbook xmlns:r='urn:r'><sheet name='A' r:id='a.xml'/></workbook>"),
        ("xl/s.xml", &format!("<sst><si><t>{}</t></si></sst>", "x".repeat(1 << 20))),
        (
            "xl/a.xml",
            &format!(
                "<worksheet><sheetData>{}</sheetData></worksheet>",
                "<row><c t='s'><v>0</v></c></row>".repeat(2000)
            ),
        ),
    ]);
    assert_eq!(only_error(file).problem(), Problem::Limit);
}

#[test]
fn text_is_decoded_as_it_is_stated_and_never_by_a_guess() {
    let csv = [&b"name,puzzle\n\xc7\xe8\xec\xe0,"[..], other().as_bytes()].concat();
    pipe("--to jsonl", &csv).ends(2, "--encoding");
    assert_eq!(pipe("--to jsonl --encoding windows-1251", &csv).ends(0, "").objects()[0]["name"], "Зима");
    let marked = pipe("--to jsonl --encoding windows-1251", grids("\u{feff}name,puzzle\nЗима,{P}"));
    assert_eq!(marked.ends(0, "").objects()[0]["name"], "Зима");
}
