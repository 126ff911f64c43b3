//! Books and figures. `print/check.py` has other programs read the PDFs.

use std::io::Read;

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, fixture, multiple, read, unsolvable};
use gridpress::{Format, Length, PageSize, Paper, RenderOptions, Sections, Solver};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn pdf(options: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    pipe(&format!("--to pdf {options}"), input).ends(0, "").bytes
}

fn count(words: &str, bytes: &[u8]) -> usize {
    memchr::memmem::find_iter(bytes, words).count()
}

fn pages_of(pdf: &[u8]) -> usize {
    count("/MediaBox", pdf)
}

fn svg(arguments: &[&str], input: &str) -> String {
    Sandbox::with(&[]).feed(&[&["--to", "svg"], arguments].concat(), input).stdout
}

/// The lines of a class.
fn texts<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    let tagged = svg.lines().filter(|line| line.starts_with(&format!("<text class=\"{class}\"")));
    tagged.map(|line| line.split(['>', '<']).nth(2).unwrap()).collect()
}

#[test]
fn a_book_has_the_pages_that_its_options_ask_for() {
    for (options, pages) in [
        ("", 1 + 2 + 1),
        ("--per-page 1 --answers-per-page 2", 1 + 7 + 4),
        ("--per-page 12 --show puzzle", 1 + 1),
        ("--per-page 6 --show solution", 1 + 2),
        ("--paper 6x9in", 1 + 4 + 1),
        ("--sections grade", 2 + 4 + 1),
        ("--select 1", 1 + 1),
        ("--width 80mm --show both", 14),
    ] {
        assert_eq!(pages_of(&pdf(options, file("week.xml"))), pages, "{options}");
    }
}

#[test]
fn a_large_grid_starts_a_page_and_leaves_the_others_their_size() {
    let large = pipe("--to line --show puzzle --where size=16", file("variants.xml")).ok();
    let pack = format!("{PUZZLE}\n").repeat(8) + &large;
    assert_eq!(pages_of(&pdf("", &pack)), 1 + (2 + 1) + (1 + 1));
    assert_eq!(texts(&svg(&[], &large), "rules"), ["Use the symbols 1–9, A–G."]);
    pipe("--to pdf --per-page 1 --show puzzle", format!("{PUZZLE}\n").repeat(828)).ends(0, "829 pages");
    pipe("--to pdf --sections level", pack).ends(0, "no puzzle has a level");
}

#[test]
fn a_book_is_the_same_from_any_thread_and_from_the_library() {
    let book = pdf("--sections grade --paper a5 -j1", file("variants.xml"));
    assert!(book == pdf("--sections grade --paper 148x210mm -j4", file("variants.xml")));
    let (puzzles, mut options, mut own) =
        (read(file("variants.xml")).0, RenderOptions::new(Format::Pdf), Vec::new());
    (options.sections, options.page_size) = (Some(Sections::Grade), Some(Paper::A5.into()));
    gridpress::render(puzzles.iter().zip(&Solver::new().solve_all(&puzzles)), &options, &mut own).unwrap();
    assert!(own == book);
}

#[test]
fn every_colour_is_a_grey() {
    let book =
        pipe("--to pdf", String::from_utf8(file("variants.xml")).unwrap().replace("...2...4", "2..2...4"))
            .ends(1, "invalid")
            .bytes;
    let mut operators = String::new();
    for start in memchr::memmem::find_iter(&book, "\nstream\n").take(pages_of(&book)) {
        let mut content = Vec::new();
        flate2::read::ZlibDecoder::new(&book[start + 8..]).read_to_end(&mut content).unwrap();
        operators += &String::from_utf8_lossy(&content);
    }
    let has = |names: &[&str]| operators.split_ascii_whitespace().any(|word| names.contains(&word));
    assert!(has(&["g"]) && !has(&["rg", "RG", "k", "K", "cs", "CS", "sc", "scn"]));
}

#[test]
fn a_character_that_the_font_lacks_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::with(&[
        ("a.txt", &format!("{PUZZLE}\n数独\n{PUZZLE}\n")),
        ("b.txt", &format!("Tea ★\n{PUZZLE}\n")),
    ]);
    sandbox.write("noto.ttf", notosans::ITALIC_TTF);
    sandbox.write("dejavu.ttf", dejavu::sans_mono::regular());
    sandbox.run("a.txt -o x.pdf").ends(2, "a.txt:3:1: error: the font has no \"数\" (U+6570)");
    sandbox.run("b.txt -o x.pdf --font noto.ttf").ends(2, "U+2605");
    sandbox.run("b.txt -o x.pdf --font a.txt").ends(2, "--font number 1 is no TrueType or OpenType font");
    sandbox.run("b.txt -o noto.ttf --to pdf --font noto.ttf").ends(2, "input");
    assert!(!sandbox.path("x.pdf").exists());
    let book = sandbox.run("b.txt --to pdf --font noto.ttf --font dejavu.ttf --title Tea").ends(0, "").bytes;
    assert!(
        count("+NotoSans-Italic", &book) > 0
            && count("+DejaVuSansMono", &book) > 0
            && count("Bold", &book) == 0
    );
}

#[test]
fn what_is_too_small_is_warned_of_or_refused() {
    let words = "8:3: warning: the cells of a 16x16 grid are 3.";
    let run = pipe("--to pdf --per-page 9", file("variants.xml")).ends(0, words);
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(pipe("--to pdf", file("variants.xml")).stderr, "");
    pipe("--to svg --width 40mm", PUZZLE).ends(0, "4.4 mm wide, too small to write in");
    pipe("--to pdf --gutter 5mm", PUZZLE).ends(0, "note: for 2 pages, Amazon KDP asks for");
    for (options, words) in [
        ("--margin 4in", "no room"),
        ("--width 1mm", "no room"),
        ("--paper 50x50mm --per-page 12", "no room"),
        ("--paper 300x300in", "up to 200 inches"),
        ("--paper 6x9", "as in 6x9in"),
        ("--width 80", "as in 80mm"),
        ("--width 80mm --paper a4", "--paper does not apply to a figure"),
        ("--theme modern", "does not apply to --to pdf"),
    ] {
        assert!(pipe(&format!("--to pdf {options}"), PUZZLE).ends(2, words).bytes.is_empty());
    }
}

#[test]
fn lengths_are_read_in_every_unit() {
    let inch = Length::from_millimetres(25.4);
    for text in ["1in", "25.4mm", "2,54 cm", "72PT"] {
        assert_eq!(text.parse().ok(), inch, "{text}");
    }
    for text in ["letter", "8.5x11in", "215.9mm x 11in"] {
        assert_eq!(text.parse(), Ok(PageSize::from(Paper::Letter)), "{text}");
    }
    assert!(["-1mm", "NaNmm", "201in", "mm"].iter().all(|text| text.parse::<Length>().is_err()));
    assert!(pipe("--theme modern --paper 6x9in", PUZZLE).ok().contains("@page { size: 152.4mm 228.6mm; }"));
}

#[test]
fn a_figure_of_a_width_is_its_grid_and_each_can_have_a_file() {
    let figure = svg(&["--width", "80mm"], PUZZLE);
    assert!(figure.contains(r#"width="80mm" height="80mm" viewBox="0 0 364 364""#), "{figure}");
    let sandbox = Sandbox::with(&[]);
    sandbox.write("week.xml", file("week.xml"));
    sandbox.run("week.xml --width 80mm --split --to pdf -o pdf").ends(0, "7 files written");
    sandbox.run("week.xml --width 80mm --split --to svg --rate -o svg").ok();
    assert_eq!(texts(&sandbox.read("svg/001-monday.svg"), "byline"), ["easy (1.2)"]);
}

#[test]
fn captions_are_whole_numbered_and_say_what_a_reader_must_know() {
    let name = "The Northern Counties Open Sudoku Championship, qualifying round";
    let japanese = "全国数独選手権大会の予選第一回戦のとても難しい問題その一、制限時間は三十分です";
    let title = "A title of exactly thirty-nine letters.";
    let sheet = svg(
        &["--title", title],
        &format!("{name} 1\n{PUZZLE}\n{name} 2\n{}\n{japanese}\n{}", multiple(), unsolvable()),
    );
    let captions = texts(&sheet, "caption");
    assert_eq!(captions.join(" ").replace("し い", "しい"), format!("1. {name} 1 2. {name} 2 3. {japanese}"));
    // Each of those characters is as wide as the type is large.
    assert!(
        captions
            .iter()
            .all(|line| line.is_ascii() || 15 * line.chars().filter(|own| !own.is_ascii()).count() <= 364)
    );
    assert_eq!(
        texts(&sheet, "notice"),
        ["This puzzle has more than one solution.", "This puzzle has no solution."]
    );
    assert_eq!(texts(&svg(&["--title", title], PUZZLE), "title").join(" "), title);
    assert_eq!(texts(&svg(&["--show", "solution"], PUZZLE), "caption"), ["Solution"]);
    assert_eq!(texts(&svg(&[], &String::from_utf8(file("variants.xml")).unwrap()), "rules").len(), 4);
    assert!(sheet.contains(r#"<rect class="paper" x="-12""#));

    let endless = svg(
        &[],
        &format!(
            "<p><g name='{0} round 1'>{PUZZLE}</g><g name='{0} round 2'>{PUZZLE}</g></p>",
            "word ".repeat(500)
        ),
    );
    let captions = texts(&endless, "caption");
    assert!(
        captions.len() < 16
            && captions.join(" ").contains("round 1 2. word")
            && captions.concat().contains('…')
    );
}
