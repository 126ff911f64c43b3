//! The steps for programs: as JSON, and as XML.

use askama::Template;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Walk;
use crate::model::{Cell, Chain, Claim, Digit, Ending, Grid, Link, Rating, Rules, Status, Step};
use crate::render::json::{self, LabelFields, Rated, Shown};
use crate::render::view::rule_fields;
use crate::render::{Frame, SLOT, append_line};

impl Walk<'_> {
    const fn ending(&self) -> &'static str {
        match self.explanation.ending {
            Ending::Solved => "solved",
            Ending::Stuck => "stuck",
            Ending::Contradiction(_) => "contradiction",
            Ending::Placed => "placed",
            Ending::WrongEntries(_) => "wrong-entries",
        }
    }

    fn wrong_entries(&self) -> &[(Cell, Digit)] {
        if let Ending::WrongEntries(wrong) = &self.explanation.ending { wrong } else { &[] }
    }

    /// The steps from a player's position say nothing of the whole puzzle.
    fn rating(&self) -> Option<Rating> {
        let is_whole = self.entry.outcome.status() == Status::Unique && !self.explanation.is_from_position;
        is_whole.then_some(self.explanation.rating)
    }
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wrong: Vec<JsonCandidate>,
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
    /// By their numbers, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rests_on: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chains: Vec<Vec<JsonLink<'a>>>,
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: Shown<Cell>,
    digit: u8,
}

#[derive(Serialize)]
struct JsonLink<'a> {
    #[serde(flatten)]
    conclusion: JsonClaim,
    text: &'a str,
    premises: Vec<JsonClaim>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chains: Vec<Vec<JsonLink<'a>>>,
}

#[derive(Serialize)]
struct JsonClaim {
    cell: Shown<Cell>,
    digit: u8,
    holds: bool,
}

fn candidates(marks: &[(Cell, Digit)]) -> Vec<JsonCandidate> {
    marks.iter().map(|&(cell, digit)| JsonCandidate { cell: Shown(cell), digit: digit.get() }).collect()
}

fn chains<'a>(all: &'a [Chain]) -> Vec<Vec<JsonLink<'a>>> {
    let claim =
        |&Claim { cell, digit, holds }: &Claim| JsonClaim { cell: Shown(cell), digit: digit.get(), holds };
    let link = |link: &'a Link| JsonLink {
        conclusion: claim(&link.conclusion),
        text: &link.sentence,
        premises: link.premises.iter().map(claim).collect(),
        chains: chains(&link.inner),
    };
    all.iter().map(|chain| chain.links.iter().map(link).collect()).collect()
}

pub(super) fn add_json<'a>(walk @ Walk { entry, explanation, .. }: Walk<'a>, out: &mut Vec<u8>) {
    let step = |step: &'a Step| JsonStep {
        technique: step.technique.name(),
        rating: step.technique.rating().value(),
        text: &step.sentence,
        cells: step.cells.iter().map(Shown).collect(),
        places: candidates(step.places.as_slice()),
        removes: candidates(&step.removes),
        rests_on: step.rests_on.iter().map(|nth| nth + 1).collect(),
        chains: chains(&step.chains),
    };
    let object = Json {
        number: entry.number,
        labels: LabelFields(entry.puzzle.metadata()),
        rules: RuleFields(entry.givens().rules()),
        givens: Shown(entry.givens()),
        status: entry.outcome.status().as_str(),
        steps: explanation.steps.iter().map(step).collect(),
        ending: walk.ending(),
        wrong: candidates(walk.wrong_entries()),
        conclusion: walk.conclusion(),
        rating: walk.rating().map(Rated::from),
        candidates: walk.end_cells(),
    };
    json::append_line(out, &object);
}

#[derive(Template)]
#[template(path = "explain/page.xml")]
struct XmlPage;

#[derive(Template)]
#[template(path = "explain/steps.xml")]
struct Xml<'a> {
    walk: Walk<'a>,
}

#[derive(Template)]
#[template(path = "explain/chains.xml")]
struct XmlChains<'a> {
    chains: &'a [Chain],
    indent: String,
}

/// For a template, which cannot name its own type.
fn xml_chains(chains: &[Chain], depth: usize) -> String {
    XmlChains { chains, indent: " ".repeat(depth) }.to_string()
}

pub(super) fn xml_frame() -> Frame {
    Frame::of(&XmlPage)
}

pub(super) fn add_xml(walk: Walk<'_>, out: &mut Vec<u8>) {
    append_line(out, &Xml { walk });
}
