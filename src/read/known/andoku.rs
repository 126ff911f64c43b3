//! Andoku's lines: `givens|regions|extra`.

use crate::model::Rules;
use crate::read::grid::{Draft, Flaw, Reading, is_diagram, regions_from, size_for, split};

pub fn read(line: &str, offset: Option<u64>) -> Option<Reading> {
    let mut fields = line.split('|');
    let (givens, regions, extra) = (fields.next()?, fields.next()?, fields.next().unwrap_or_default());
    let size = size_for(givens.len())
        .filter(|&size| size >= 5 && givens.is_ascii() && !givens.contains(split::is_filler))?;
    // A solution after the bar has the length of a map of regions, but repeats no digit in a row.
    let has_regions = regions.len() == givens.len() && is_diagram(regions.as_bytes());
    (fields.next().is_none() && extra.len() <= 1 && (regions.is_empty() || has_regions)).then(|| {
        let draft = Draft::from_symbols(&split::cells(givens).symbols, |index| Some(offset? + index as u64))?;
        let regions = has_regions.then(|| regions_from(regions.as_bytes())).flatten();
        let rules = regions.unwrap_or_else(|| Rules::for_size(size).map_err(Flaw::damaged))?;
        Ok(draft.with_rules(Some(with_extra(rules, extra)?)))
    })
}

fn with_extra(rules: Rules, extra: &str) -> Result<Rules, Flaw> {
    match extra {
        "" => Ok(rules),
        "X" | "x" => Ok(rules.and_diagonals()),
        "H" | "h" => rules.and_hyper().map_err(Flaw::damaged),
        "P" | "p" => Err(Flaw::unsupported("percent")),
        "C" | "c" => Err(Flaw::unsupported("colour")),
        _ => Err(Flaw::refused(format!("the extra rule {extra} is not supported"))),
    }
}
