//! SudoQ's saves: cells with coordinates, whose rules only a number on the root states.

use crate::model::{Arrangement, Cell, CellSource, Grid, GridError, Key, Rules};
use crate::read::grid::{Draft, Flaw, Reading};
use crate::read::mapping::{CellMapping, Fields, Layout, Places};
use crate::read::tree::Element;

/// The regions of types 7, 8 and 9.
const JIGSAWS: [&[u8]; 3] = [
    b"112222233111222333411123335441666355444666555447666855477798885777999888779999988",
    b"111112222113333422133563442155563342756666642758864449755864889775888899777799999",
    b"111122233111222333112223333444455566444555666445556666777788899777888999778889999",
];

const PATHS: &[(Key, &str)] = &[
    (Key::Cells, "fieldmap"),
    (Key::Row, "position/@y"),
    (Key::Column, "position/@x"),
    (Key::Value, "@solution + 1"),
    (Key::Given, "@editable = \"false\""),
    (Key::Solution, "fieldmap/@solution"),
];

const SAMURAI: &str = "4";

/// No mapping states overlapping grids.
pub fn paths(element: Element<'_>) -> &'static [(Key, &'static str)] {
    if element.attribute("type") == Some(SAMURAI) { &[] } else { PATHS }
}

pub fn read(element: Element<'_>) -> Option<Reading> {
    let is_cell = |cell: &Element<'_>| cell.name().is("fieldmap");
    element.children().next().filter(is_cell)?;
    let (kind, cells) = (element.attribute("type")?, element.children().filter(is_cell).collect::<Vec<_>>());
    if kind == SAMURAI {
        return Some(samurai(&cells));
    }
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

fn samurai(cells: &[Element<'_>]) -> Reading {
    let rules = Rules::CLASSIC.arranged_as(Arrangement::Samurai).map_err(Flaw::damaged)?;
    let (board, area) = (rules.board(), rules.cell_count());
    let (mut givens, mut solution, mut sources) =
        (vec![0; area], vec![0; area], vec![CellSource::Absent; area]);
    for &cell in cells {
        let damaged = |cause: String| Flaw::damaged(cause).at(cell.offset());
        let line =
            |axis: &str| Some(usize::from(cell.child("position")?.attribute(axis)?.parse::<u8>().ok()?) + 1);
        let (row, column) =
            line("y").zip(line("x")).ok_or_else(|| damaged("a cell has no position".into()))?;
        let place = Cell::new(row, column);
        let index = board.index(place).ok_or_else(|| damaged(GridError::NoCell(place).to_string()))?;
        let digit =
            cell.attribute("solution").and_then(|digit| digit.parse::<u8>().ok()).filter(|&digit| digit < 9);
        let digit = digit.ok_or_else(|| damaged(GridError::Value(place).to_string()))? + 1;
        if std::mem::replace(&mut solution[index], digit) != 0 {
            return Err(damaged(format!("{place} is listed twice")));
        }
        givens[index] = if cell.attribute("editable") == Some("false") { digit } else { 0 };
        sources[index] = CellSource::Element(cell.offset());
    }
    if let Some(missing) = board.cells().find(|&index| solution[index] == 0) {
        return Err(Flaw::damaged(format_args!("{} is missing", board.cell(missing))));
    }
    let mut draft = Draft::whole(&Grid::new(rules, &givens).map_err(Flaw::damaged)?).with_solution(&solution);
    draft.locate(sources);
    Ok(draft)
}

fn rules_of(kind: &str) -> Result<Rules, Flaw> {
    let rules: Result<Rules, GridError> = match kind.parse::<usize>() {
        Ok(kind @ 0..=3) => Rules::for_size([9, 4, 6, 16][kind]),
        Ok(5) => Ok(Rules::CLASSIC.and_diagonals()),
        Ok(6) => Rules::CLASSIC.and_hyper(),
        Ok(kind @ 7..=9) => Rules::jigsaw(JIGSAWS[kind - 7]),
        _ => return Err(Flaw::refused(format!("SudoQ's type {kind} is not supported"))),
    };
    rules.map_err(Flaw::damaged)
}
