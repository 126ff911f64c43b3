//! The functions that any stylesheet can call: `solve`, `status` and `rating`.

use crate::logic;
use crate::model::notation::LISTS;
use crate::model::{Arrangement, Constraint, Grid, GridError, Outcome, Rules};
use crate::solve::Solver;
use crate::xpath::functions::{all, one};
use crate::xpath::{Call, Decimal, Error, Item, Result, Sequence, Text, trim, words};
use crate::xslt::Extensions;

pub const EXTENSIONS: Extensions = &[(
    "urn:gridpress",
    &[
        ("solve(anyAtomicType+, item()? = ()) as anyAtomicType*", solve),
        ("status(anyAtomicType+, item()? = ()) as string", |call| one(solved(call)?.1.status().as_str())),
        ("rating(anyAtomicType+, item()? = ()) as decimal?", |call| {
            let (givens, outcome) = solved(call)?;
            let rating = logic::rate(&givens, &outcome);
            all(rating.and_then(|rating| Decimal::parse(&rating.to_string())))
        }),
    ],
)];

/// A string gives a string, and a sequence of cells gives integers.
fn solve(call: &Call<'_>) -> Result<Sequence> {
    match solved(call)?.1.solution() {
        Some(solution) if solution.values().len() == call.arguments[0].len() => Ok(integers_of(solution)),
        solution => all(solution.map(Grid::to_string)),
    }
}

pub fn integers_of(grid: &Grid) -> Sequence {
    grid.values().iter().map(|&value| usize::from(value)).collect()
}

fn solved(call: &Call<'_>) -> Result<(Grid, Outcome)> {
    let refusal =
        |cause: &dyn std::fmt::Display| Error::new("FORG0001", format_args!("this is no board: {cause}"));
    let symbols = symbols_of(&call.arguments[0]);
    let rules = rules_of(call.item(1), symbols.chars().count()).map_err(|cause| refusal(&cause))?;
    let value = |symbol: char| {
        if matches!(symbol, '.' | '-') { 0 } else { symbol.to_digit(36).map_or(u8::MAX, |value| value as u8) }
    };
    let givens =
        Grid::new(rules, &symbols.chars().map(value).collect::<Vec<_>>()).map_err(|error| refusal(&error))?;
    let outcome = Solver::new().solve(&givens);
    Ok((givens, outcome))
}

/// From some names such as `diagonal samurai`, or from a map with those as `rules`, and perhaps a `size` and the [`LISTS`].
fn rules_of(stated: Option<&Item>, cells: usize) -> std::result::Result<Rules, String> {
    let part = |name: &str| match stated {
        Some(Item::Map(map)) => map.named(name).and_then(|value| value.join(" ").ok()).unwrap_or_default(),
        Some(names) if name == "rules" => names.to_text(),
        _ => Text::new(),
    };
    if let Some(Item::Map(map)) = stated
        && let Some((key, _)) = map
            .iter()
            .find(|(key, _)| !LISTS.iter().chain(&["rules", "size"]).any(|known| key.to_text() == *known))
    {
        return Err(format!(
            "the keys of its rules are rules, size, {}, not {}",
            LISTS.join(", "),
            key.to_text()
        ));
    }
    let names = part("rules");
    let arrangement =
        Arrangement::ALL.into_iter().find(|named| words(&names).any(|name| name == named.as_str()));
    let size = match &*part("size") {
        "" if arrangement.is_some() || !part("grids").is_empty() => Rules::CLASSIC.size(),
        "" if cells.isqrt().pow(2) == cells => cells.isqrt(),
        "" => return Err(GridError::CellCount(cells).to_string()),
        stated => stated.parse().map_err(|_| format!("{stated} is no size"))?,
    };
    let board =
        Rules::for_size(size).and_then(|rules| arrangement.into_iter().try_fold(rules, Rules::arranged_as));
    let listed = LISTS.iter().try_fold(board.map_err(|error| error.to_string())?, |rules, name| {
        rules.and_list(name, &part(name))
    })?;
    words(&names).try_fold(listed, |rules, name| {
        match name {
            "diagonal" => Ok(rules.and_diagonals()),
            "falling-diagonal" => rules.and([Constraint::FallingDiagonal]),
            "rising-diagonal" => rules.and([Constraint::RisingDiagonal]),
            "hyper" => rules.and_hyper(),
            _ if rules.variants().any(|variant| variant == name) => Ok(rules),
            _ => {
                return Err(format!(
                    "nothing states the rule {name}; diagonal, hyper and samurai need only their name"
                ));
            }
        }
        .map_err(|error| error.to_string())
    })
}

/// One symbol for each cell, from a string, from a string for each row, or from an item for each cell.
fn symbols_of(items: &[Item]) -> String {
    let symbols = |item: &Item| match (trim(&item.to_text()), item.to_double()) {
        ("", _) => ".".to_owned(),
        (text, value @ 10.0..=25.0) if text.len() == 2 => {
            char::from(crate::model::Digit::symbol(value as u8)).to_string()
        }
        // One cell that holds too much must not shift the others.
        _ if item.is_number() && item.to_text().len() > 1 => "!".to_owned(),
        (text, _) => text.replace(|symbol: char| symbol.is_whitespace() || symbol == ',', ""),
    };
    items.iter().map(symbols).collect()
}
