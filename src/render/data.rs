//! The outputs that are for programs.

use std::io::{self, Write};
use std::sync::LazyLock;

use askama::Template;
use serde::{Serialize, Serializer};

use super::json::{self, LabelFields, Rated, Shown};
use super::stencil::{Stencil, append_around};
use super::versioned::{Document, FIRST_VERSION, stated_version, version_for, versioned};
use super::view::{GridView, box_shape, region_map, rule_fields, variant_list};
use super::{Contents, Frame, Layout, Navigation, Parts, SLOT, Show, Writer, append_line, text_of};
use crate::model::notation::LISTS;
use crate::model::{Cage, Cell, Diagnostic, Digit, Entry, Grid, Listing, Outcome, Problem, Rules};

pub struct Line(pub Show);

impl Layout for Line {
    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        if self.0 != Show::Solution {
            let rules = entry.givens().rules();
            if version_for(rules) > FIRST_VERSION {
                let message =
                    format!("a line can hold the solution of a {rules} puzzle, but not the puzzle itself");
                return Err(Diagnostic::new(Problem::Unsupported, message));
            }
            entry.givens().push_symbols(body);
            body.push(b' ');
        }
        if self.0 != Show::Puzzle {
            entry.result().push_symbols(body);
            body.push(b' ');
        }
        body.extend_from_slice(entry.outcome.status().as_str().as_bytes());
        if let Some(Listing { grids, is_partial }) = entry.solutions {
            body.extend(format!(" {}{}", grids.len(), if *is_partial { "+" } else { "" }).bytes());
        }
        body.push(b'\n');
        Ok(())
    }

    fn is_bulky(&self) -> bool {
        false
    }
}

pub struct Sdm;

impl Layout for Sdm {
    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        let rules = entry.givens().rules();
        if !rules.is_classic() && Rules::for_size(rules.size()).as_ref() != Ok(rules) {
            let boxes = box_shape(rules).map(|shape| format!(" with boxes of {shape}")).unwrap_or_default();
            let message = format!("sdm cannot state rules, and this puzzle is {rules}{boxes}");
            return Err(Diagnostic::new(Problem::Unsupported, message));
        }
        // Some apps skip every line that has a dot.
        let symbol = |&value: &u8| if value == 0 { b'0' } else { Digit::symbol(value) };
        body.extend(entry.givens().values().iter().map(symbol));
        body.push(b'\n');
        Ok(())
    }

    fn is_bulky(&self) -> bool {
        false
    }
}

pub enum Json {
    Array,
    Lines,
}

impl Layout for Json {
    fn frame(&self, _: &Contents, _: &Navigation) -> Frame {
        match self {
            Self::Array => Frame { head: b"[".into(), foot: b"\n]\n".into(), ..Frame::default() },
            Self::Lines => Frame::default(),
        }
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        match self {
            Self::Array => json::append_item(body, &JsonEntry::from(entry), entry.ordinal == 0),
            Self::Lines => json::append_line(body, &JsonEntry::from(entry)),
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    #[serde(flatten)]
    labels: LabelFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Shown<std::path::Display<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    member: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    rules: Option<JsonRules<'a>>,
    givens: Shown<&'a Grid>,
    status: &'static str,
    solution: Option<Shown<&'a Grid>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clash: Option<[Shown<Cell>; 2]>,
    #[serde(flatten)]
    rating: Option<Rated>,
    #[serde(flatten)]
    solutions: Option<JsonSolutions<'a>>,
}

#[derive(Serialize)]
struct JsonSolutions<'a> {
    solution_count: usize,
    solution_count_is_lower_bound: bool,
    solutions: Vec<Shown<&'a Grid>>,
}

#[derive(Serialize)]
struct JsonRules<'a> {
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#box: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(flatten)]
    lists: Lists,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cages: Vec<JsonCage<'a>>,
}

/// XML and JSON give cages a structure, and have the other lists of rules as texts.
fn is_text(list: &str) -> bool {
    list != "cages"
}

struct Lists([String; LISTS.len()]);

impl Serialize for Lists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(LISTS.iter().zip(&self.0).filter(|(name, text)| is_text(name) && !text.is_empty()))
    }
}

#[derive(Serialize)]
struct JsonCage<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<u32>,
    cells: Vec<Shown<&'a Cell>>,
}

impl<'a> From<&'a Cage> for JsonCage<'a> {
    fn from(cage: &'a Cage) -> Self {
        Self { sum: cage.sum, cells: cage.cells.iter().map(Shown).collect() }
    }
}

impl<'a> From<&Entry<'a>> for JsonEntry<'a> {
    fn from(entry: &Entry<'a>) -> Self {
        let stated = |rules: &'a Rules| JsonRules {
            size: rules.size(),
            r#box: box_shape(rules),
            regions: rules.is_jigsaw().then(|| region_map(rules)),
            rules: variant_list(rules),
            lists: Lists(rules.lists()),
            cages: rules.cages().map(JsonCage::from).collect(),
        };
        Self {
            number: entry.number,
            version: stated_version(entry.givens().rules()),
            labels: LabelFields(entry.puzzle.metadata()),
            file: entry.source.map(|source| Shown(source.display())),
            member: entry.puzzle.member(),
            line: entry.puzzle.position().map(|position| position.line),
            rules: Some(entry.givens().rules()).filter(|rules| !rules.is_classic()).map(stated),
            givens: Shown(entry.givens()),
            status: entry.outcome.status().as_str(),
            solution: entry.outcome.solution().map(Shown),
            clash: match entry.outcome {
                Outcome::Invalid(clash) => Some([Shown(clash.first), Shown(clash.second)]),
                _ => None,
            },
            rating: entry.rating.map(Rated::from),
            solutions: entry.solutions.map(|Listing { grids, is_partial }| JsonSolutions {
                solution_count: grids.len(),
                solution_count_is_lower_bound: *is_partial,
                solutions: grids.iter().map(Shown).collect(),
            }),
        }
    }
}

pub struct Xml;

#[derive(Template)]
#[template(path = "result.xml")]
struct XmlPage {
    version: u32,
}

/// A puzzle that comes too late for the root's version still states its own.
impl Document for Xml {
    const DECIDING: usize = 1_000;

    fn head(&mut self, version: u32, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&Frame::of(&XmlPage { version }).head)
    }

    fn body(&mut self, puzzles: &[u8], _: u32, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(puzzles)
    }

    fn foot(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Frame { middle, foot, .. } = Frame::of(&XmlPage { version: FIRST_VERSION });
        out.write_all(&[middle, foot].concat())
    }
}

#[derive(Template)]
#[template(path = "result-puzzle.xml")]
struct XmlEntry<'a> {
    rules: &'a [(&'static str, String)],
    entry: &'a Entry<'a>,
}

#[derive(Template)]
#[template(path = "result-rows.xml")]
struct XmlRows<'a> {
    grid: &'a GridView<'a>,
}

static XML_ROWS: Stencil<48> = Stencil::new();

impl Layout for Xml {
    fn writer<'a>(&'a self, _: &'a Navigation) -> Box<dyn Writer + 'a> {
        versioned(Self)
    }

    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic> {
        let grid = GridView::new(entry.givens(), entry.result());
        static CLASSIC: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| rule_fields(&Rules::CLASSIC));
        let rules = if grid.rules.is_classic() { &*CLASSIC } else { &rule_fields(grid.rules) };
        append_around(&XmlEntry { rules, entry }, &mut parts.body, |out| {
            XML_ROWS.append(&grid, &|grid| text_of(&XmlRows { grid }), out)
        });
        Ok(())
    }
}

pub struct OpenSudoku {
    pub title: Option<String>,
}

#[derive(Template)]
#[template(path = "opensudoku.xml")]
struct Pack<'a> {
    name: &'a str,
    contents: &'a Contents,
}

#[derive(Template)]
#[template(path = "opensudoku-game.xml")]
struct Game<'a> {
    values: &'a [u8],
}

impl Layout for OpenSudoku {
    fn frame(&self, contents: &Contents, _: &Navigation) -> Frame {
        // The app makes its folder from the name, so it cannot be empty.
        let name = contents.title(self.title.as_deref()).unwrap_or("Sudoku");
        Frame::of(&Pack { name, contents })
    }

    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic> {
        let Some(values) = entry.givens().as_classic() else {
            let rules = entry.givens().rules();
            let message = format!("opensudoku holds only classic 9x9 puzzles, and this one is {rules}");
            return Err(Diagnostic::new(Problem::Unsupported, message));
        };
        append_line(&mut parts.body, &Game { values });
        Ok(())
    }
}
