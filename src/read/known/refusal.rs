//! Why the rules that a format states cannot be had.

use crate::model::GridError;
use crate::read::grid::Flaw;

pub fn flaw_of(error: GridError) -> Flaw {
    match error {
        GridError::Size(_) | GridError::NoHyper(_) | GridError::Corners => Flaw::refused(error.to_string()),
        _ => Flaw::damaged(error),
    }
}

/// Refuses some rules, each named in the plural.
pub fn lacking(rules: &[impl AsRef<str>]) -> Flaw {
    let mut names: Vec<&str> = Vec::new();
    for name in rules.iter().map(AsRef::as_ref) {
        if names.len() < 8 && !names.contains(&name) {
            names.push(name);
        }
    }
    let last = names.pop().unwrap_or_default();
    let others = if names.is_empty() { String::new() } else { names.join(", ") + " and " };
    Flaw::refused(format!("puzzles with {others}{last} are not supported"))
}
