//! Overlapping grids with an element for each row, or a bare one for each cell.

use super::levels::Levels;
use super::sheet::{self, Block};
use super::{Candidate, Context, Shape, rows};
use crate::model::{CellSource, Key};
use crate::read::grid::{SAMURAI_SIZE, Symbol};

/// Cells with attributes or children are left to `cells::propose`, whose large square `Boards::lay` then converts.
#[inline]
pub fn propose(levels: &Levels<'_>, context: Context<'_>) -> Option<Candidate> {
    let (elements, Context { boards, layout, .. }) = (&levels.last.elements, context);
    (levels.groups.is_empty() && (elements.len() == SAMURAI_SIZE || boards.may_have(elements.len())))
        .then_some(())?;
    let rows: Option<Vec<_>> = elements.iter().map(|&row| rows::in_run(row, layout.locates)).collect();
    let (reading, shape, path) = if let Some(rows) = rows {
        let [Block { reading, .. }] = sheet::overlapping(&rows, boards, false)?.try_into().ok()?;
        let cells = elements[0].children().nth(1).map(|cell| format!("/{}", cell.name().step));
        let shape = if cells.is_some() { Shape::Cells } else { Shape::RowsOfText };
        (reading, shape, levels.path() + &cells.unwrap_or_default())
    } else {
        elements.iter().all(|cell| cell.is_bare()).then_some(())?;
        let symbols: Vec<Symbol> = elements.iter().map(|cell| Symbol::of_text(cell.text())).collect();
        let mut reading = boards.read_list(&symbols, |cell| Some(elements[cell].offset()))?;
        if let (Ok(draft), true) = (&mut reading, layout.locates) {
            draft.locate(elements.iter().map(|cell| CellSource::Element(cell.offset())));
        }
        (reading, Shape::Cells, levels.path())
    };
    let paths = vec![(Key::Cells, path.into())];
    Some(Candidate { paths, ..Candidate::new(reading, shape, levels.holder.offset()) })
}
