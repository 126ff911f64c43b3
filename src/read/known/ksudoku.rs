//! KSudoku's saves: letters from `b` for 1, column by column, beside a graph of the rules.

use crate::model::{CellSource, Key, Rules};
use crate::read::grid::{Draft, Flaw, Reading, rules_of_groups, size_for};
use crate::read::options::CellOrder;
use crate::read::tree::Element;

pub const PATHS: &[(Key, &str)] = &[
    (Key::Cells, "translate(values, \"bcdefghijklmnopqrstuvwxyz\", \"123456789ABCDEFGHIJKLMNOP\")"),
    (Key::Solution, "translate(solution, \"bcdefghijklmnopqrstuvwxyz\", \"123456789ABCDEFGHIJKLMNOP\")"),
];

pub fn read(puzzle: Element<'_>) -> Option<Reading> {
    let is_graph = |child: &Element<'_>| child.name().is("graph") && child.attribute("order").is_some();
    let graph = puzzle.children().take(4).find(is_graph)?;
    Some(draft(graph, puzzle.child("values")?, puzzle.child("solution")))
}

fn draft(graph: Element<'_>, givens: Element<'_>, solution: Option<Element<'_>>) -> Reading {
    let kind =
        graph.attribute("specific-type").or(graph.attribute("type")).unwrap_or_default().to_lowercase();
    let size: usize = graph.attribute("order").and_then(|order| order.parse().ok()).unwrap_or(0);
    let is_larger = |extent: &str, expected: usize| {
        graph.attribute(extent).is_some_and(|value| value.parse() != Ok(expected))
    };
    if graph.child("cage").is_some() {
        return Err(Flaw::unsupported(if kind.contains("mathdoku") { "mathdoku" } else { "killer" }));
    }
    if graph.attribute("type") == Some("roxdoku") || is_larger("sizeZ", 1) {
        return Err(Flaw::unsupported("roxdoku"));
    }
    if is_larger("sizeX", size) || is_larger("sizeY", size) {
        return Err(Flaw::unsupported("samurai"));
    }
    let mut draft = Draft::new(&values(givens, size)?);
    draft.locate(sources(givens));
    if let Some(element) = solution.filter(|element| !element.text().trim().is_empty()) {
        match values(element, size) {
            Ok(solution) => {
                draft.store_solution(&solution);
                draft.locate_solution(&solution, sources(element));
            }
            Err(_) => draft.note_damaged_solution(),
        }
    }
    let rules =
        (graph.attribute("type") == Some("custom")).then(|| rules_of_groups(size, groups(graph, size)));
    Ok(draft.fixed_in(CellOrder::Columns, None).with_rules(rules.transpose()?))
}

fn sources(element: Element<'_>) -> impl Iterator<Item = CellSource> {
    let letters = (0..).zip(element.text().bytes()).filter(|(_, byte)| !byte.is_ascii_whitespace());
    letters.map(move |(index, _)| CellSource::InElement(element.offset(), index))
}

fn values(element: Element<'_>, size: usize) -> Result<Vec<u8>, Flaw> {
    let value = |letter: u8| match letter {
        b'_' => Some(0),
        _ => letter.checked_sub(b'a').filter(|&value| usize::from(value) <= size),
    };
    let values: Option<Vec<u8>> =
        element.text().bytes().filter(|byte| !byte.is_ascii_whitespace()).map(value).collect();
    let values = values.ok_or_else(|| Flaw::damaged("a letter in it is no digit of this grid"))?;
    if size_for(values.len()) != Some(size) {
        let cause = format!("it has {} cells, which is not the square of its order {size}", values.len());
        return Err(Flaw::damaged(cause));
    }
    Ok(values)
}

/// The groups other than rows and columns, as row-major indices.
fn groups(graph: Element<'_>, size: usize) -> Vec<Vec<usize>> {
    let cliques = graph.children().filter(|child| child.name().is("clique"));
    let cells = |clique: Element<'_>| {
        let indices = clique.text().split_whitespace().filter_map(|index| index.parse::<usize>().ok());
        indices.map(|index| index % size * size + index / size).collect()
    };
    let mut groups: Vec<Vec<usize>> = cliques.map(cells).collect();
    if graph.child("sudokugroups").is_some_and(|square| square.attribute("withblocks") == Some("1")) {
        groups.extend(Rules::for_size(size).iter().flat_map(Rules::houses).map(|house| house.cells));
    }
    groups
}
