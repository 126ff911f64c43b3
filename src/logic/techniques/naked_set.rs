//! Some cells of a house that have only as many candidates, which the other cells therefore lose.

use crate::logic::bits::{count, find_subset};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::reason::Reason;
use crate::logic::words;
use crate::model::Technique;

pub fn find<'a, const SIZE: usize>(board: &'a Board, technique: Technique) -> Option<Finding<'a>> {
    let layout = board.layout;
    // In a fuller house the other cells form a hidden set that is easier.
    layout.all_houses().filter(|&house| count(board.open(house)) >= 2 * SIZE).find_map(|house| {
        let candidates = |place: usize| board.candidates(layout.houses[house].cells[place]);
        find_subset::<_, SIZE>(board.open(house), candidates, |set| {
            let marks = board.marks_in(house, board.open(house) & !set.items, set.options);
            Finding::removing(technique, marks, move || {
                let cells = layout.cells(house, set.items);
                let (names, digits) = (words::cells(layout, cells.clone()), words::digits(set.options));
                let words = format!("In {}, {names} must hold {digits} between them", layout.houses[house]);
                Reason::new(cells, set.options, words).within([house])
            })
        })
    })
}
