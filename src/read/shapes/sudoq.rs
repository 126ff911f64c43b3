//! SudoQ's saves: cells with coordinates, whose rules only a number on the root states.

use super::{Context, coordinates, level_below};
use crate::model::{GridError, Problem, Rules};
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Flaw, Reading};

/// The regions of types 7, 8 and 9.
const JIGSAWS: [&[u8]; 3] = [
    b"112222233111222333411123335441666355444666555447666855477798885777999888779999988",
    b"111112222113333422133563442155563342756666642758864449755864889775888899777799999",
    b"111122233111222333112223333444455566444555666445556666777788899777888999778889999",
];

pub fn read(element: Element<'_>, context: Context<'_>) -> Option<Reading> {
    element.children().next().filter(|cell| cell.name().is("fieldmap"))?;
    let rules = match rules_of(element.attribute("type")?) {
        Ok(rules) => rules,
        Err(flaw) => return Some(Err(flaw)),
    };
    let reading = coordinates::read(element, &[level_below(&[element])?], context)?;
    Some(reading.map(|draft| Draft { rules: Some(rules), ..draft }))
}

fn rules_of(kind: &str) -> Result<Rules, Flaw> {
    let rules: Result<Rules, GridError> = match kind.parse::<usize>() {
        Ok(kind @ 0..=3) => Rules::for_size([9, 4, 6, 16][kind]),
        Ok(4) => return Err(Flaw::unsupported("samurai")),
        Ok(5) => Ok(Rules::CLASSIC.and_diagonals()),
        Ok(6) => Rules::CLASSIC.and_hyper(),
        Ok(kind @ 7..=9) => Rules::jigsaw(JIGSAWS[kind - 7]),
        _ => {
            return Err(Flaw::refused(Problem::Unsupported, format!("SudoQ's type {kind} is not supported")));
        }
    };
    rules.map_err(Flaw::damaged)
}
