//! Counts what a query did to the puzzles, and says so at the end.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::verdict::Fate;
use crate::model::{Diagnostic, Problem};
use crate::press::batch::Batch;
use crate::query::{Field, Query};

#[derive(Default)]
pub struct Tally {
    read: u64,
    kept: u64,
    repeats: u64,
    /// For each field, those that lack it and were left out, or sorted last.
    left_out: BTreeMap<Field, u64>,
    sorted_last: BTreeMap<Field, u64>,
    pub has_failed: bool,
}

impl Tally {
    pub fn add(&mut self, fate: &Fate) {
        self.read += 1;
        match fate {
            Fate::Kept(values, _) => {
                self.kept += 1;
                values.lacking().for_each(|field| *self.sorted_last.entry(field).or_default() += 1);
            }
            Fate::Failed => {}
            Fate::Lacking(field) => *self.left_out.entry(*field).or_default() += 1,
            Fate::Repeated => self.repeats += 1,
        }
    }

    /// If the input `is_required` to give a puzzle, it is an error that none was kept.
    pub fn report(&self, query: &Query, is_required: bool, file: Option<&Arc<Path>>, batch: &mut Batch) {
        let mut note = |count: u64, what: &str, why: String| {
            let puzzles =
                if count == 1 { "1 puzzle was".to_owned() } else { format!("{count} puzzles were") };
            let note = Diagnostic::new(Problem::Query, format!("{puzzles} {what} {why}"));
            batch.push_error(None, note.in_file(file));
        };
        for (what, counts) in [("left out", &self.left_out), ("sorted last", &self.sorted_last)] {
            for (field, &count) in counts {
                note(count, what, format!("for lack of {}", article_and_name(*field)));
            }
        }
        if self.repeats > 0 {
            note(self.repeats, "left out", "for repeating an earlier one".to_owned());
        }
        if self.kept > 0 || self.read == 0 || self.has_failed {
            return;
        }
        if is_required {
            let conditions: Vec<String> = query.conditions.iter().map(ToString::to_string).collect();
            let message =
                format!("no puzzle found with {}, of {} that were read", conditions.join(" and "), self.read);
            batch.push_error(None, Diagnostic::new(Problem::NoPuzzle, message).in_file(file));
        } else {
            batch.is_skipped = true;
        }
    }
}

fn article_and_name(field: Field) -> String {
    match field {
        Field::Id | Field::Author => format!("an {}", field.name()),
        Field::Level => "a level that can be compared".to_owned(),
        Field::Grade | Field::Rating => format!("a {}, which takes a unique solution", field.name()),
        _ => format!("a {}", field.name()),
    }
}
