//! A person's way through a puzzle: as text, as data, or as a page that shows each step.

mod page;

use std::path::Path;

use askama::Template;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::escape::printable;
use super::json::{self, LabelFields, Rated, Shown};
use super::view::rule_fields;
use super::words::Words;
use super::{Frame, Parts, SLOT, Writer, append_line, framed};
use crate::model::{Cell, Digit, DigitSet, Ending, Entry, Explanation, Format, Grid, Rules, Status, Step};

/// The forms that an explanation can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplainFormat {
    /// One sentence a line.
    #[default]
    Text,
    /// An element for each step.
    Xml,
    /// An object for each puzzle.
    Jsonl,
    /// A page that shows each step on its grid.
    Html,
    /// No steps, but the candidates that are left when naked and hidden singles run out.
    Singles,
}

/// The candidates as the PL/SQL solver prints them, and its verdict.
#[derive(Template)]
#[template(path = "explain/singles.txt")]
struct Singles {
    rows: Vec<Vec<String>>,
    is_solved: bool,
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    entry: &'a Entry<'a>,
    explanation: &'a Explanation,
}

impl Walk<'_> {
    fn name(&self) -> String {
        Words::default().name_of(self.entry)
    }

    const fn ending(&self) -> &'static str {
        match self.explanation.ending {
            Ending::Solved => "solved",
            Ending::Stuck => "stuck",
            Ending::Contradiction(_) => "contradiction",
        }
    }

    fn conclusion(&self) -> String {
        let rating = self.explanation.rating;
        let stop = if self.explanation.is_cut_short {
            "The allowed work runs out"
        } else {
            "The techniques run out"
        };
        match (&self.explanation.ending, Words::default().fault(self.entry.outcome)) {
            (Ending::Solved, _) => format!("Solved by logic alone. Rating {rating}, {}.", rating.grade()),
            (Ending::Contradiction(cause), _) => format!("Contradiction: {}.", cause.trim_end_matches('.')),
            (Ending::Stuck, Some(fault)) => format!("{stop} here. {fault}"),
            (Ending::Stuck, None) => {
                format!("{stop} here, so the rating is at least {rating}, {}.", rating.grade())
            }
        }
    }

    /// The last candidates, with `-` for a hole.
    fn end_cells(&self) -> Vec<String> {
        let board = self.entry.givens().rules().board();
        let text = |(index, digits): (usize, &DigitSet)| {
            if board.is_hole(index) { "-".to_owned() } else { digits.to_string() }
        };
        self.explanation.end.iter().enumerate().map(text).collect()
    }

    fn end_rows(&self) -> Vec<Vec<String>> {
        self.end_cells().chunks(self.entry.givens().rules().width()).map(<[String]>::to_vec).collect()
    }

    /// The last candidates in aligned columns.
    fn end_lines(&self) -> Vec<String> {
        let rows = self.end_rows();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let padded = |(column, digits): (usize, &String)| {
            format!("{:1$}", if digits.is_empty() { "!" } else { digits }, width(column))
        };
        let line = |row: &[String]| row.iter().enumerate().map(padded).collect::<Vec<_>>().join(" ");
        rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
    }
}

/// With a capital at its start, and the others as they are, as in `XY-wing`.
fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

#[derive(Template)]
#[template(path = "explain/steps.txt")]
struct Text<'a> {
    walk: Walk<'a>,
}

#[derive(Serialize)]
struct Json<'a> {
    number: u64,
    #[serde(flatten)]
    labels: LabelFields<'a>,
    #[serde(flatten)]
    rules: RuleFields<'a>,
    givens: Shown<&'a Grid>,
    status: &'static str,
    steps: Vec<JsonStep<'a>>,
    ending: &'static str,
    conclusion: String,
    #[serde(flatten)]
    rating: Option<Rated>,
    candidates: Vec<String>,
}

/// Those of the XML form. Classic rules need none.
struct RuleFields<'a>(&'a Rules);

impl Serialize for RuleFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = |(name, text): (&'static str, String)| match name {
            "size" => (name, Value::from(self.0.size())),
            _ => (name, Value::from(text)),
        };
        let fields = if self.0.is_classic() { Vec::new() } else { rule_fields(self.0) };
        serializer.collect_map(fields.into_iter().map(value))
    }
}

#[derive(Serialize)]
struct JsonStep<'a> {
    technique: &'static str,
    rating: f64,
    text: &'a str,
    cells: Vec<Shown<&'a Cell>>,
    places: Vec<JsonCandidate>,
    removes: Vec<JsonCandidate>,
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: Shown<Cell>,
    digit: u8,
}

impl<'a> From<Walk<'a>> for Json<'a> {
    fn from(walk @ Walk { entry, explanation }: Walk<'a>) -> Self {
        let candidate =
            |&(cell, digit): &(Cell, Digit)| JsonCandidate { cell: Shown(cell), digit: digit.get() };
        let step = |step: &'a Step| JsonStep {
            technique: step.technique.name(),
            rating: step.technique.rating().value(),
            text: &step.sentence,
            cells: step.cells.iter().map(Shown).collect(),
            places: step.places.iter().map(candidate).collect(),
            removes: step.removes.iter().map(candidate).collect(),
        };
        Self {
            number: entry.number,
            labels: LabelFields(entry.puzzle.labels()),
            rules: RuleFields(entry.givens().rules()),
            givens: Shown(entry.givens()),
            status: entry.outcome.status().as_str(),
            steps: explanation.steps.iter().map(step).collect(),
            ending: walk.ending(),
            conclusion: walk.conclusion(),
            rating: (entry.outcome.status() == Status::Unique).then(|| explanation.rating.into()),
            candidates: walk.end_cells(),
        }
    }
}

#[derive(Template)]
#[template(path = "explain/steps.xml")]
struct Xml<'a> {
    walk: Walk<'a>,
}

#[derive(Template)]
#[template(path = "explain/page.xml")]
struct XmlPage;

impl ExplainFormat {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match Format::of_path(path)? {
            Format::Html => Some(Self::Html),
            Format::Xml => Some(Self::Xml),
            Format::Jsonl => Some(Self::Jsonl),
            Format::Line => Some(Self::Text),
            _ => None,
        }
    }

    pub(crate) fn writer(self) -> Box<dyn Writer> {
        framed(move |contents| match self {
            Self::Text | Self::Jsonl | Self::Singles => Frame::default(),
            Self::Xml => Frame::of(&XmlPage),
            Self::Html => page::frame(contents),
        })
    }

    pub(crate) fn entry(self, entry: &Entry<'_>, explanation: &Explanation, parts: &mut Parts) {
        let (walk, out) = (Walk { entry, explanation }, &mut parts.body);
        match self {
            Self::Text => append_line(out, &Text { walk }),
            Self::Jsonl => json::append_line(out, &Json::from(walk)),
            Self::Xml => append_line(out, &Xml { walk }),
            Self::Html => page::add(walk, parts),
            Self::Singles => {
                let is_solved = explanation.ending == Ending::Solved;
                append_line(out, &Singles { rows: walk.end_rows(), is_solved })
            }
        }
    }
}
