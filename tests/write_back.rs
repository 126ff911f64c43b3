//! Every shape is written back as its author would have written it.
//!
//! A shape is a function from puzzles to a document. So what a rewriting should give is known
//! without it: the same function of the chosen puzzles, in their order, with their blanks filled.

use crate::support::{PUZZLE, SOLUTION, read_with};
use fastrand::Rng;
use gridpress::{Format, Mapping, Press, RenderOptions, Severity};

#[derive(Clone)]
struct Game {
    level: usize,
    givens: Vec<u8>,
    solution: Vec<u8>,
    is_filled: bool,
}

/// A cell's row and column from 0, its digit or 0, and whether that is a given.
#[derive(Clone, Copy)]
struct Cell(usize, usize, u8, bool);

impl Game {
    /// The puzzle of the fixtures with its digits relabelled and the rows of each band turned.
    fn random(level: usize, rng: &mut Rng) -> Self {
        let (mut digits, turn): (Vec<u8>, _) = ((1..=9).collect(), rng.usize(..3));
        rng.shuffle(&mut digits);
        let moved = |grid: &str| -> Vec<u8> {
            let old = |cell: usize| grid.as_bytes()[cell / 27 * 27 + (cell / 9 + turn) % 3 * 9 + cell % 9];
            (0..81)
                .map(old)
                .map(|byte| if byte == b'.' { 0 } else { digits[usize::from(byte - b'1')] })
                .collect()
        };
        Self { level, givens: moved(PUZZLE), solution: moved(SOLUTION), is_filled: false }
    }

    fn cell(&self, index: usize) -> Cell {
        let digits = if self.is_filled { &self.solution } else { &self.givens };
        Cell(index / 9, index % 9, digits[index], self.givens[index] != 0)
    }

    /// Empty texts are left out.
    fn cells(&self, gap: &str, cell: impl Fn(Cell) -> String) -> String {
        joined((0..81).map(|index| cell(self.cell(index))), gap)
    }

    fn by_columns(&self, gap: &str, cell: impl Fn(Cell) -> String) -> String {
        joined((0..81).map(|index| cell(self.cell(index % 9 * 9 + index / 9))), gap)
    }

    fn rows(
        &self,
        gaps: [&str; 2],
        cell: impl Fn(Cell) -> String,
        row: impl Fn(usize, String) -> String,
    ) -> String {
        let cells =
            |number: usize| (0..9).map(|column| cell(self.cell(number * 9 + column))).collect::<Vec<_>>();
        joined((0..9).map(|number| row(number, cells(number).join(gaps[1]))), gaps[0])
    }

    fn text(&self, blank: &str) -> String {
        self.cells("", |cell| cell.or(blank))
    }

    fn unfilled(&self) -> Self {
        Self { is_filled: false, ..self.clone() }
    }

    /// A stored solution, in which two digits are swapped until it is corrected.
    fn answer(&self) -> Self {
        let mut solution = self.solution.clone();
        solution.swap(1, if self.is_filled { 1 } else { 3 });
        Self { solution, is_filled: true, ..self.clone() }
    }

    fn if_filled(&self, text: String, otherwise: &str) -> String {
        if self.is_filled { text } else { otherwise.to_owned() }
    }
}

impl Cell {
    fn or(self, blank: &str) -> String {
        if self.2 == 0 { blank.to_owned() } else { self.2.to_string() }
    }

    fn if_filled(self, text: String, blank: &str) -> String {
        if self.2 == 0 { blank.to_owned() } else { text }
    }
}

fn joined(texts: impl Iterator<Item = String>, gap: &str) -> String {
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(gap)
}

struct Shape {
    /// What comes before, between and after the puzzles.
    frame: [&'static str; 3],
    item: fn(&Game) -> String,
    /// Whether the givens can still be told once the puzzle is filled.
    keeps_givens: bool,
    mapping: &'static str,
}

const XML: [&str; 3] = ["<?xml version='1.0'?>\n<!-- é -->\n<pack by = \"Kim\">\n  ", "\n  ", "\n</pack>\n"];
const ONE_LINE: [&str; 3] = ["<pack>", "", "</pack>"];
const HTML: [&str; 3] = ["<!DOCTYPE html>\n<title>é</title>\n<body>\n", "\n", "\n<p>The end"];
const JSON: [&str; 3] = ["{\"title\": \"é\", \"puzzles\": [\n  ", ",\n  ", "\n]}\n"];
const LINES: [&str; 3] = ["", "\n", "\n"];
const BLOCKS: [&str; 3] = ["", "\n\n", "\n"];

const fn plain(frame: [&'static str; 3], item: fn(&Game) -> String) -> Shape {
    Shape { frame, item, keeps_givens: false, mapping: "" }
}

const fn marked(frame: [&'static str; 3], item: fn(&Game) -> String) -> Shape {
    Shape { keeps_givens: true, ..plain(frame, item) }
}

fn game(own: &Game, inner: String) -> String {
    format!("<game level=\"{}\">{inner}</game>", own.level)
}

fn object(own: &Game, inner: String) -> String {
    format!("{{\"level\": {}, {inner}}}", own.level)
}

fn tagged(name: &str) -> impl Fn(usize, String) -> String {
    move |_, cells| format!("<{name}>{cells}</{name}>")
}

fn list(_: usize, cells: String) -> String {
    format!("[{cells}]")
}

fn strings() -> Vec<Shape> {
    vec![
        plain(XML, |g| {
            format!("<game note='a &amp; b' data='{}' level='{}' /> <!-- {1} -->", g.text("0"), g.level)
        }),
        plain(ONE_LINE, |g| game(g, g.text("."))),
        plain(XML, |g| game(g, format!("<![CDATA[{}]]>", g.cells(", ", |c| c.or("0"))))),
        plain(XML, |g| game(g, g.text("&#46;"))),
        plain(XML, |g| game(g, g.text(" "))),
        plain(XML, |g| format!("<level>{}</level>\n  <grid>{}</grid>", g.level, g.text("_"))),
        plain(XML, |g| {
            format!("<day>\n    <grid>{}</grid>\n    <level>{}</level>\n  </day>", g.text("x"), g.level)
        }),
        plain(XML, |g| game(g, g.rows(["\n", ","], |c| c.or("0"), tagged("row")))),
        plain(XML, |g| {
            game(g, g.rows(["", ""], |c| c.or("-"), |n, cells| format!("<r n='{n}' v='{cells}'/>")))
        }),
        plain(XML, |g| game(g, g.rows(["<br/>\n", " "], |c| c.or("."), |_, cells| cells))),
        plain(XML, |g| {
            format!("<game order='columns' level='{}'>{}</game>", g.level, g.by_columns("", |c| c.or(".")))
        }),
        plain(["<pack>\n", "\n", "\n</pack>"], |g| format!("{} {}.0", g.text("."), g.level)),
        plain(JSON, |g| {
            object(g, format!("\"grid\": \"{}\"", g.rows(["\\n", ""], |c| c.or("."), |_, cells| cells)))
        }),
        plain(JSON, |g| {
            object(
                g,
                format!(
                    "\"rows\": [{}]",
                    g.rows([", ", ""], |c| c.or("0"), |_, cells| format!("\"{cells}\""))
                ),
            )
        }),
        plain(LINES, |g| object(g, format!("\"puzzle\": \"{}\"", g.text("0")))),
        plain(["{", ",", "}"], |g| {
            format!("\"day {}\":{}", g.level, object(g, format!("\"grid\":\"{}\"", g.text("."))))
        }),
    ]
}

fn cells() -> Vec<Shape> {
    vec![
        plain(XML, |g| {
            game(g, g.rows(["\n", ""], |c| c.if_filled(format!("<c>{}</c>", c.2), "<c/>"), tagged("r")))
        }),
        plain(XML, |g| {
            game(
                g,
                g.cells("", |c| {
                    c.if_filled(
                        format!("<c id='r{}c{}' v='{}'/>", c.0 + 1, c.1 + 1, c.2),
                        &format!("<c id='r{}c{}'/>", c.0 + 1, c.1 + 1),
                    )
                }),
            )
        }),
        plain(XML, |g| game(g, g.cells("", |c| c.if_filled(format!("<cell>{}</cell>", c.2), "<empty/>")))),
        plain(XML, |g| {
            game(
                g,
                g.cells("", |c| {
                    format!(
                        "<c><x>{}</x><y>{}</y>{}</c>",
                        c.1,
                        c.0,
                        c.if_filled(format!("<value>{}</value>", c.2), "")
                    )
                }),
            )
        }),
        plain(XML, |g| {
            game(
                g,
                g.rows(
                    ["", ""],
                    |c| format!(" c{}='{}'", c.1 + 1, c.or("")),
                    |_, cells| format!("<row{cells}/>"),
                ),
            )
        }),
        marked(XML, |g| {
            game(
                g,
                g.cells("", |c| {
                    c.if_filled(
                        format!("<c v='{}' fixed='{}'/>", c.2, if c.3 { "True" } else { "False" }),
                        "<c/>",
                    )
                }),
            )
        }),
        marked(XML, |g| {
            game(g, g.cells("", |c| format!("<c editable='{}'>{}</c>", u8::from(!c.3), c.or("0"))))
        }),
        marked(XML, |g| {
            game(
                g,
                g.cells("", |c| {
                    if c.3 {
                        format!("<c value='{}' guess=''/>", c.2)
                    } else {
                        format!("<c value='' guess='{}'/>", c.or(""))
                    }
                }),
            )
        }),
        plain(JSON, |g| object(g, format!("\"grid\": [{}]", g.rows([",", ","], |c| c.or("null"), list)))),
        plain(JSON, |g| {
            object(
                g,
                format!(
                    "\"grid\": [{}]",
                    g.rows([",", ", "], |c| c.if_filled(format!("\"{}\"", c.2), "null"), list)
                ),
            )
        }),
        marked(JSON, |g| {
            object(
                g,
                format!(
                    "\"cells\": [{}]",
                    g.cells(", ", |c| format!("{{\"value\": {}, \"given\": {}}}", c.2, c.3))
                ),
            )
        }),
        marked(JSON, |g| {
            object(
                g,
                format!(
                    "\"cells\": [{}]",
                    g.cells(", ", |c| c
                        .if_filled(format!("{{\"value\": {}, \"given\": {}}}", c.2, c.3), "null"))
                ),
            )
        }),
    ]
}

fn sparse_lists() -> Vec<Shape> {
    vec![
        plain(XML, |g| {
            game(
                g,
                g.cells("\n    ", |c| {
                    c.if_filled(
                        format!(
                            "<cell row='{}' col='{}' box='{}'>{}</cell>",
                            c.0 + 1,
                            c.1 + 1,
                            c.0 / 3 * 3 + c.1 / 3,
                            c.2
                        ),
                        "",
                    )
                }),
            )
        }),
        marked(XML, |g| {
            game(
                g,
                g.by_columns(" ", |c| {
                    c.if_filled(
                        format!(
                            "<c y='{}' x='{}' v='{}' given='{}'/>",
                            c.0,
                            c.1,
                            c.2,
                            if c.3 { "yes" } else { "no" }
                        ),
                        "",
                    )
                }),
            )
        }),
        marked(XML, |g| {
            game(
                g,
                g.cells("", |c| {
                    c.if_filled(
                        format!(
                            "<c index='{:02}' class='cell {}'>{}</c>",
                            c.0 * 9 + c.1 + 1,
                            if c.3 { "given" } else { "solved" },
                            c.2
                        ),
                        "",
                    )
                }),
            )
        }),
        plain(XML, |g| {
            game(
                g,
                g.rows(
                    ["", ""],
                    |c| c.if_filled(format!("<c col='{}'>{}</c>", c.1 + 1, c.2), ""),
                    |n, cells| format!("<row n='{}'>{cells}</row>", n + 1),
                ),
            )
        }),
        plain(JSON, |g| {
            object(
                g,
                format!(
                    "\"cells\": [{}]",
                    g.cells(", ", |c| c.if_filled(
                        format!("{{\"row\": {}, \"col\": {}, \"value\": {}}}", c.0, c.1, c.2),
                        ""
                    ))
                ),
            )
        }),
        plain(JSON, |g| {
            object(
                g,
                format!(
                    "\"cells\": {{{}}}",
                    g.cells(",", |c| c
                        .if_filled(format!("\"{}{}\":{}", char::from(b'A' + c.1 as u8), c.0 + 1, c.2), ""))
                ),
            )
        }),
    ]
}

fn tables() -> Vec<Shape> {
    fn table(own: &Game, cell: impl Fn(Cell) -> String) -> String {
        format!(
            "<table><caption>{}</caption>{}</table>",
            own.level,
            own.rows(["\n", ""], cell, |_, cells| format!("<tr>{cells}"))
        )
    }
    vec![
        plain(HTML, |g| {
            format!(
                "<h2>Day {}</h2>\n<div data-level={0}>{}</div>",
                g.level,
                table(g, |c| format!("<td>{}", c.or("&nbsp;")))
            )
        }),
        marked(HTML, |g| {
            format!(
                "<div data-level={}>{}</div>",
                g.level,
                table(g, |c| if c.3 {
                    format!("<td><b>{}</b></td>", c.2)
                } else {
                    format!("<td>{}</td>", c.or(""))
                })
            )
        }),
        marked(HTML, |g| {
            format!(
                "<div data-level={}>{}</div>",
                g.level,
                table(g, |c| if c.3 {
                    format!("<td>{}", c.2)
                } else {
                    format!("<td><input size=1{}>", c.if_filled(format!(" value=\"{}\"", c.2), ""))
                })
            )
        }),
        plain(XML, |g| {
            game(
                g,
                format!(
                    "<tgroup><tbody>{}</tbody></tgroup>",
                    g.rows(
                        ["", ""],
                        |c| c.if_filled(format!("<entry><para>{}</para></entry>", c.2), "<entry/>"),
                        tagged("row")
                    )
                ),
            )
        }),
        plain(["<html><table>\n<tr><th>Level<th>Puzzle</tr>\n", "\n", "\n</table>"], |g| {
            format!("<tr><td>{}<td>{}</tr>", g.level, g.text("."))
        }),
        plain(HTML, |g| {
            format!(
                "<pre data-level={}>\n{}\n</pre>",
                g.level,
                g.rows(["\n", " "], |c| c.or("&middot;"), |_, cells| cells)
            )
        }),
    ]
}

fn texts() -> Vec<Shape> {
    fn ruled(number: usize, cells: String) -> String {
        format!(
            "{}| {cells} |{}",
            if number.is_multiple_of(3) { "+-------+\n" } else { "" },
            if number == 8 { "\n+-------+" } else { "" }
        )
    }
    vec![
        plain(LINES, |g| format!("{} # {}.0", g.text("."), g.level)),
        plain(["level;name;puzzle\n", "\n", "\n"], |g| format!("{};\"a;\nb\";\"{}\"", g.level, g.text("0"))),
        plain(BLOCKS, |g| {
            format!("#L{}\n#AKim\n{}", g.level, g.rows(["\n", ""], |c| c.or("."), |_, cells| cells))
        }),
        plain(BLOCKS, |g| format!("Level: {}\nTea\n{}", g.level, g.rows(["\n", " "], |c| c.or("."), ruled))),
        plain(BLOCKS, |g| {
            format!("Level: {}\n{}", g.level, g.rows(["\n", ","], |c| c.or(""), |_, cells| cells))
        }),
        plain(BLOCKS, |g| {
            format!(
                "Level: {}\n{}",
                g.level,
                g.rows(["\n", " | "], |c| c.or(" "), |_, cells| format!("| {cells} |"))
            )
        }),
        marked(BLOCKS, |g| {
            format!(
                "#L{}\n{}",
                g.level,
                g.rows(
                    ["\n", " "],
                    |c| if c.3 { c.or("") } else { c.if_filled(format!("u{}", c.2), "139") },
                    |_, cells| cells
                )
            )
        }),
    ]
}

fn stored_solutions() -> Vec<Shape> {
    vec![
        marked(XML, |g| {
            format!(
                "<game level='{}' solution='{}' data='{}'/>",
                g.level,
                g.answer().text(""),
                g.unfilled().text("0")
            )
        }),
        marked(XML, |g| {
            game(
                g,
                format!(
                    "<givens>{}</givens><solution>{}</solution>",
                    g.unfilled().text("."),
                    g.answer().rows(["", " "], |c| c.or(""), tagged("row"))
                ),
            )
        }),
        marked(XML, |g| {
            game(
                g,
                format!(
                    "<grid>{}</grid>{}",
                    g.unfilled().cells(",", |c| c.or("0")),
                    g.if_filled(format!("<answer>{}</answer>", g.cells(",", |c| c.or(""))), "<answer/>")
                ),
            )
        }),
        marked(XML, |g| {
            game(g, format!("<givens>{}</givens><current>{}</current>", g.unfilled().text("."), g.text(".")))
        }),
        marked(XML, |g| {
            format!(
                "<puzzle level='{}'>{}</puzzle>\n  <solution>{}</solution>",
                g.level,
                g.unfilled().text("."),
                g.answer().text("")
            )
        }),
        marked(XML, |g| {
            game(
                g,
                g.answer().cells("", |c| format!("<c solution='{}' v='{}'/>", c.2, g.givens[c.0 * 9 + c.1])),
            )
        }),
        marked(JSON, |g| {
            let grid = |own: &Game| format!("[{}]", own.rows([",", ","], |c| c.or("0"), list));
            object(
                g,
                format!(
                    "\"puzzle\": {}, \"solution\": {}",
                    grid(&g.unfilled()),
                    g.if_filled(grid(g), "null")
                ),
            )
        }),
        marked(["quizzes,solutions,level\n", "\n", "\n"], |g| {
            format!("{},{},{}", g.unfilled().text("0"), g.answer().text(""), g.level)
        }),
        marked(["puzzle,solution,level\n", "\n", "\n"], |g| {
            format!("{},{},{}", g.unfilled().text("0"), g.if_filled(g.text(""), ""), g.level)
        }),
    ]
}

fn mapped() -> Vec<Shape> {
    let shape = |mapping, shape| Shape { mapping, ..shape };
    vec![
        shape(
            "puzzle=//q\ncells=translate(@a, 'abcdefghi', '123456789')\nlevel=preceding-sibling::w[1]",
            plain(XML, |g| {
                format!(
                    "<w>{}</w><q a='{}'/>",
                    g.level,
                    g.cells("", |c| c.if_filled(char::from(b'a' - 1 + c.2).into(), "."))
                )
            }),
        ),
        shape(
            "puzzle=//game\ncells=k\nrow=(@top - 5) idiv 40\ncolumn=@left idiv 40\nvalue=@z\nlevel=@level",
            plain(XML, |g| {
                game(
                    g,
                    g.cells("", |c| {
                        c.if_filled(
                            format!("<k left='{}' top='{}' z='{}'/>", c.1 * 40, c.0 * 40 + 5, c.2),
                            "",
                        )
                    }),
                )
            }),
        ),
        shape(
            "puzzle=//game\ncells=a/b\nsolution=z\nlevel=@level",
            marked(XML, |g| {
                game(
                    g,
                    format!(
                        "<a>{}</a><z>{}</z>",
                        g.unfilled().rows(["", ""], |c| c.or("."), tagged("b")),
                        g.answer().text("")
                    ),
                )
            }),
        ),
    ]
}

/// As people save it: with either line end, and in one of three encodings.
fn saved(text: &str, way: usize) -> Vec<u8> {
    let text = if way.is_multiple_of(2) { text.to_owned() } else { text.replace('\n', "\r\n") };
    match way / 2 {
        0 => text.into(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.replace("'1.0'", "'1.0' encoding='latin1'").chars().map(|symbol| symbol as u8).collect(),
    }
}

fn holds_for(shapes: Vec<Shape>, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    for (shape, round) in shapes.iter().flat_map(|shape| (0..8).map(move |round| (shape, round))) {
        let mut levels: Vec<usize> = (1..=rng.usize(1..12)).collect();
        rng.shuffle(&mut levels);
        let games: Vec<Game> = levels.iter().map(|&level| Game::random(level, &mut rng)).collect();
        let (way, [head, gap, foot]) = (rng.usize(..6), shape.frame);
        let text = |games: &[Game]| format!("{head}{}{foot}", joined(games.iter().map(shape.item), gap));

        let (mut press, mut expected) = (Press::new(RenderOptions::new(Format::Source)), games.clone());
        press.read.mapping = Some(shape.mapping)
            .filter(|lines| !lines.is_empty())
            .map(|lines| Mapping::new().with_lines(lines).unwrap());
        press.read.encoding = (way / 2 == 2).then(|| "latin1".parse().unwrap());
        press.render.fill = round & 1 != 0;
        expected.iter_mut().for_each(|game| game.is_filled = press.render.fill);
        if round & 2 != 0 {
            expected.retain(|game| game.level == 1 || rng.bool());
            let list: Vec<String> = expected.iter().map(|game| game.level.to_string()).collect();
            press.query.conditions.push(format!("level={}", list.join(",")).parse().unwrap());
        }
        if round & 4 != 0 {
            expected.sort_by_key(|game| game.level);
            press.query.sort.push("level".parse().unwrap());
        }
        let (mut output, mut messages) = (Vec::new(), Vec::new());
        press.transform(&saved(&text(&games), way)[..], &mut output, &mut messages).unwrap();
        messages.retain(|message| message.severity() == Severity::Error);
        let shown = String::from_utf8_lossy(&output).replace('\0', "");
        assert!(
            messages.is_empty() && output == saved(&text(&expected), way),
            "round {round}, way {way}: {messages:?}\ngot\n{shown}\nand not\n{}",
            text(&expected)
        );

        let (puzzles, errors) = read_with(&output, press.read.clone());
        let read: Vec<&[u8]> = puzzles.iter().map(|puzzle| puzzle.givens().values()).collect();
        let meant = expected.iter().map(|game| {
            if game.is_filled && !shape.keeps_givens { &game.solution[..] } else { &game.givens[..] }
        });
        assert!(errors.is_empty() && meant.eq(read), "{errors:?} in {shown}");
    }
}

#[test]
fn strings_and_rows() {
    holds_for(strings(), 1);
}

#[test]
fn an_element_for_each_cell() {
    holds_for(cells(), 2);
}

#[test]
fn lists_of_the_filled_cells() {
    holds_for(sparse_lists(), 3);
}

#[test]
fn tables_of_documents() {
    holds_for(tables(), 4);
}

#[test]
fn text_files() {
    holds_for(texts(), 5);
}

#[test]
fn solutions_that_are_kept_apart() {
    holds_for(stored_solutions(), 6);
}

#[test]
fn what_a_mapping_selects() {
    holds_for(mapped(), 7);
}
