//! SudoQ's saves: cells with coordinates, whose rules only a number on the root states.

use crate::model::{GridError, Key, Rules};
use crate::read::grid::{Flaw, Reading};
use crate::read::mapping::{CellMapping, Fields, Layout, Places};
use crate::read::tree::Element;

/// The regions of types 7, 8 and 9.
const JIGSAWS: [&[u8]; 3] = [
    b"112222233111222333411123335441666355444666555447666855477798885777999888779999988",
    b"111112222113333422133563442155563342756666642758864449755864889775888899777799999",
    b"111122233111222333112223333444455566444555666445556666777788899777888999778889999",
];

pub const PATHS: &[(Key, &str)] = &[
    (Key::Cells, "fieldmap"),
    (Key::Row, "position/@y"),
    (Key::Column, "position/@x"),
    (Key::Value, "@solution + 1"),
    (Key::Given, "@editable = \"false\""),
    (Key::Solution, "fieldmap/@solution"),
];

pub fn read(element: Element<'_>) -> Option<Reading> {
    let is_cell = |cell: &Element<'_>| cell.name().is("fieldmap");
    element.children().next().filter(is_cell)?;
    let (kind, cells) = (element.attribute("type")?, element.children().filter(is_cell).collect::<Vec<_>>());
    let fields = Fields::gather(&cells)?;
    let field = |path: &str| fields.those(|field| field.path == path).next();
    let mapping = CellMapping {
        places: Places::Axes { row: field("position/@y")?, column: field("position/@x")? },
        value: None,
        given: Some(field("@editable")?),
        solution: Some(field("@solution")?),
        region: None,
    };
    Some(rules_of(kind).and_then(|rules| {
        let layout = Layout { size: Some(rules.size()), base: Some(0), locates: true };
        Ok(mapping.extract(&fields, layout)?.draft.with_rules(Some(rules)))
    }))
}

fn rules_of(kind: &str) -> Result<Rules, Flaw> {
    let rules: Result<Rules, GridError> = match kind.parse::<usize>() {
        Ok(kind @ 0..=3) => Rules::for_size([9, 4, 6, 16][kind]),
        Ok(4) => return Err(Flaw::unsupported("samurai")),
        Ok(5) => Ok(Rules::CLASSIC.and_diagonals()),
        Ok(6) => Rules::CLASSIC.and_hyper(),
        Ok(kind @ 7..=9) => Rules::jigsaw(JIGSAWS[kind - 7]),
        _ => return Err(Flaw::refused(format!("SudoQ's type {kind} is not supported"))),
    };
    rules.map_err(Flaw::damaged)
}
