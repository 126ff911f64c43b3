//! A person's way through a puzzle: as text, as data, or as a page that shows each step.

mod data;
mod page;

use std::path::Path;

use super::escape::printable;
use super::words::Words;
use super::{Appendix, Contents, Frame, Parts, RenderOptions, Writer, append_line, framed};
use crate::error::Misuse;
use crate::model::phrases::{Phrases, capitalised, say};
use crate::model::{Chain, DigitSet, Ending, Entry, Explanation, Format, Link, Step};
use askama::Template;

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
    words: &'a Words,
}

impl Walk<'_> {
    fn name(&self) -> String {
        self.words.name_of(self.entry)
    }

    fn technique(&self, step: &Step) -> String {
        capitalised(&self.words.phrases.technique(step.technique.name()))
    }

    /// The words before and after the numbers of the steps that one rests on.
    fn rests_on(&self) -> (&str, &str) {
        let phrase = self.words.get("step-rests-on");
        phrase.split_once("{steps}").unwrap_or((phrase, ""))
    }

    fn conclusion(&self) -> String {
        let (phrases, rating) = (&self.words.phrases, self.explanation.rating);
        let grade = phrases.get(rating.grade().as_str());
        let reason =
            phrases.get(if self.explanation.is_cut_short { "step-work-ends" } else { "step-techniques-end" });
        match (&self.explanation.ending, self.words.fault(self.entry.outcome)) {
            (Ending::Solved, _) if self.explanation.is_from_position => say!(phrases, "step-all-right"),
            (Ending::Solved, _) => say!(phrases, "step-solved", rating, grade),
            (Ending::Placed, _) => say!(phrases, "step-placed"),
            (Ending::WrongEntries(wrong), _) => {
                let entries =
                    wrong.iter().map(|(cell, digits)| say!(phrases, "step-digits-in", digits, cell));
                say!(phrases, "step-wrong-entries", entries = phrases.all(entries))
            }
            (Ending::Contradiction(reason), _) => say!(phrases, "step-contradiction", reason),
            (Ending::Stuck, Some(fault)) => format!("{reason}. {fault}"),
            (Ending::Stuck, None) => say!(phrases, "step-stuck", reason, rating, grade),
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

/// Each link after its depth, from 0, and followed by those of its inner chains.
fn outline(chains: &[Chain]) -> Vec<(usize, &Link)> {
    let mut lines = Vec::new();
    for link in chains.iter().flat_map(|chain| &chain.links) {
        lines.push((0, link));
        lines.extend(outline(&link.inner).into_iter().map(|(depth, link)| (depth + 1, link)));
    }
    lines
}

#[derive(Template)]
#[template(path = "explain/steps.txt")]
struct Text<'a> {
    walk: Walk<'a>,
}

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
}

/// A format, and the language to write it in.
pub struct Explainer {
    pub format: ExplainFormat,
    words: Words,
}

impl Explainer {
    /// Of the options, only the labels and the language count.
    pub fn new(format: ExplainFormat, options: &RenderOptions) -> Result<Self, Misuse> {
        Ok(Self { format, words: options.clone().take_words()? })
    }

    pub const fn phrases(&self) -> &Phrases {
        &self.words.phrases
    }

    pub fn writer(&self) -> Box<dyn Writer + '_> {
        let frame = move |contents: &Contents| match self.format {
            ExplainFormat::Text | ExplainFormat::Jsonl | ExplainFormat::Singles => Frame::default(),
            ExplainFormat::Xml => data::xml_frame(),
            ExplainFormat::Html => page::frame(contents, &self.words),
        };
        framed(frame, Appendix::new(None))
    }

    pub fn entry(&self, entry: &Entry<'_>, explanation: &Explanation, parts: &mut Parts) {
        let (walk, out) = (Walk { entry, explanation, words: &self.words }, &mut parts.body);
        match self.format {
            ExplainFormat::Text => append_line(out, &Text { walk }),
            ExplainFormat::Jsonl => data::add_json(walk, out),
            ExplainFormat::Xml => data::add_xml(walk, out),
            ExplainFormat::Html => page::add(walk, parts),
            ExplainFormat::Singles => {
                let is_solved = explanation.ending == Ending::Solved;
                append_line(out, &Singles { rows: walk.end_rows(), is_solved })
            }
        }
    }
}
