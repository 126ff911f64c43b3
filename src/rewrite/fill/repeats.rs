//! The one element that an OpenDocument sheet has for a run of like cells.

use super::cell::Cell;
use super::cells::Cells;
use crate::rewrite::edit::{Edit, Refusal};
use crate::rewrite::outline::Node;
use crate::rewrite::slot::Slot;

fn counter_of(node: Node<'_>) -> Option<Slot<'_>> {
    Slot::attributes_of(node).find(|slot| slot.name().ends_with("-repeated"))
}

/// How many cells or rows an element stands for.
fn own_count(node: Node<'_>) -> usize {
    counter_of(node).and_then(|slot| slot.value().parse().ok()).unwrap_or(1)
}

/// How many cells an element stands for, in its row and in the copies of that.
pub fn count_of(node: Node<'_>) -> usize {
    own_count(node).saturating_mul(node.parent().map_or(1, own_count))
}

fn first_column_of(node: Node<'_>) -> usize {
    node.siblings().take(node.position()).map(own_count).fold(0, usize::saturating_add)
}

/// Gives each of some cells an element of its own, with its digit. They come in row-major order.
pub fn edits<'a>(cells: &Cells<'a>, changes: &[(&Cell<'a>, u8)]) -> Result<Vec<Edit>, Refusal> {
    let size = cells.rules.width();
    let edit = |run: &[(&Cell<'a>, u8)]| {
        let (first, node) = (run[0].0, run[0].0.node);
        let counter = counter_of(node)
            .filter(|_| count_of(node) == own_count(node))
            .ok_or("one element stands for several of its rows")?;
        // The run may reach into the margins of the sheet.
        let single = cells.all.iter().find(|cell| count_of(cell.node) == 1);
        let single = single.ok_or("none of its cells has an element of its own")?;
        let start = (first_column_of(single.node) + first.index % size)
            .checked_sub(single.index % size + first_column_of(node));
        let rest = start.and_then(|start| own_count(node).checked_sub(start + run.len()));
        let is_unbroken = run[run.len() - 1].0.index - first.index == run.len() - 1;
        let (start, rest) =
            start.zip(rest).filter(|_| is_unbroken).ok_or("its cells are not written as they are read")?;

        let margin =
            |count: usize| (count > 0).then(|| node.edited(vec![counter.set(&count.to_string(), true)]));
        let mut markup = margin(start).unwrap_or_default();
        for &(cell, digit) in run {
            markup += &node
                .edited(counter.remove_attribute().into_iter().chain(cells.fill(cell, digit)?).collect());
        }
        Ok(Edit::new(node.span(), markup + &margin(rest).unwrap_or_default()))
    };
    changes.chunk_by(|(a, _), (b, _)| a.node == b.node).map(edit).collect()
}
