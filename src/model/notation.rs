//! Rules as named texts, for the formats that have only attributes or columns.
//!
//! ```text
//! grids="r1c1 r1c13 r7c7"           the top left cell of each grid
//! cages="17=r1c1+r1c2 r5c5+r5c6"    a cage of 17, and one without a sum
//! houses="r1c1+r1c4+…"  odd="r1c1 r2c2"  even="r3c3"
//! ```

use super::{Cage, Cell, Constraint, Rules};

/// The names of the lists, in the order in which they are written and must be applied.
pub const LISTS: [&str; 5] = ["grids", "cages", "houses", "odd", "even"];

fn joined(cells: &[Cell], separator: &str) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}

impl Rules {
    /// The text of each of the [`LISTS`], which is empty if there is nothing to list.
    pub(crate) fn lists(&self) -> [String; 5] {
        let [mut cages, mut houses, mut odd, mut even] = [const { Vec::new() }; 4];
        for constraint in self.constraints() {
            let cells = joined(constraint.cells(), "+");
            match constraint {
                Constraint::Cage(Cage { sum: Some(sum), .. }) => cages.push(format!("{sum}={cells}")),
                Constraint::Cage(_) => cages.push(cells),
                Constraint::House(_) => houses.push(cells),
                Constraint::Odd(_) => odd.push(cells),
                Constraint::Even(_) => even.push(cells),
                // The name of the variant says all.
                Constraint::FallingDiagonal | Constraint::RisingDiagonal | Constraint::Hyper => {}
            }
        }
        let grids = if self.board().is_overlapping() { joined(self.corners(), " ") } else { String::new() };
        [grids, cages.join(" "), houses.join(" "), odd.join(" "), even.join(" ")]
    }

    /// The same rules and those in one of the [`LISTS`], or why its text will not do.
    pub(crate) fn and_list(self, name: &str, text: &str) -> Result<Self, String> {
        let cell = |word: &str| {
            Cell::parse(word).ok_or_else(|| format!("\"{word}\" in {name} is no cell such as r1c2"))
        };
        let cells = |word: &str| word.split('+').map(cell).collect::<Result<Vec<_>, _>>();
        let constraint = |word: &str| match (name, word.split_once('=')) {
            ("cages", Some((sum, members))) => {
                let sum = sum.parse().map_err(|_| format!("\"{sum}\" in cages is no sum"))?;
                Ok(Constraint::Cage(Cage { cells: cells(members)?, sum: Some(sum) }))
            }
            ("cages", None) => cells(word).map(|cells| Constraint::Cage(Cage { cells, sum: None })),
            ("houses", _) => cells(word).map(Constraint::House),
            ("odd", _) => cell(word).map(Constraint::Odd),
            ("even", _) => cell(word).map(Constraint::Even),
            _ => Err(format!("{name} is no list of rules")),
        };
        let words = text.split_whitespace();
        let rules = match name {
            _ if text.trim().is_empty() => Ok(self),
            "grids" => self.overlapping(&words.map(cell).collect::<Result<Vec<_>, _>>()?),
            _ => self.and(words.map(constraint).collect::<Result<Vec<_>, _>>()?),
        };
        rules.map_err(|error| error.to_string())
    }
}
