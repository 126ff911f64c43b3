//! gridpress's own XML result. Its givens, solution, rules and labels are read like anyone's.

use crate::model::{Problem, RESULT_VERSION};
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Flaw, Reading};

pub fn is_root(element: Element<'_>) -> bool {
    &*element.name().raw == "gridpress"
}

/// Whether an element of a result spells out, cell by cell, what its siblings say as strings.
pub fn repeats_strings(element: Element<'_>) -> bool {
    &*element.name().raw == "grid"
}

/// Refuses a result that a later release wrote.
pub fn check_version(element: Element<'_>) -> Option<Reading> {
    let version: u32 = is_root(element).then(|| element.attribute("version"))??.parse().ok()?;
    let message =
        format!("this result has version {version}, and this gridpress reads up to {RESULT_VERSION}");
    (version > RESULT_VERSION).then(|| Err(Flaw::refused(Problem::Unsupported, message)))
}
