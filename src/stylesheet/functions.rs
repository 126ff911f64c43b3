//! The functions that any stylesheet can call: `solve`, `status` and `rating`.

use crate::logic;
use crate::model::{Grid, Outcome, Rules};
use crate::solve::Solver;
use crate::xpath::functions::{all, one};
use crate::xpath::{Call, Decimal, Error, Item, Result, Sequence, trim, words};
use crate::xslt::Extensions;

pub const EXTENSIONS: Extensions = &[(
    "urn:gridpress",
    &[
        ("solve(anyAtomicType+, string? = ()) as anyAtomicType*", solve),
        ("status(anyAtomicType+, string? = ()) as string", |call| one(solved(call)?.1.status().as_str())),
        ("rating(anyAtomicType+, string? = ()) as decimal?", |call| {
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
    let givens: Grid = symbols_of(&call.arguments[0]).parse().map_err(|error| refusal(&error))?;
    let add = |rules: Rules, name: &str| match name {
        "diagonal" => Ok(rules.and_diagonals()),
        "hyper" => rules.and_hyper().map_err(|error| refusal(&error)),
        _ => Err(refusal(&format_args!("the further rules are diagonal and hyper, not {name}"))),
    };
    let givens =
        Grid::of_checked(words(call.text(1)).try_fold(givens.rules().clone(), add)?, givens.values());
    let outcome = Solver::new().solve(&givens);
    Ok((givens, outcome))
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
