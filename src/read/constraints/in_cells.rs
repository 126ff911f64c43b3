//! Constraints that each cell of a grid states of itself, as in `<cell cage="3" sum="17" parity="odd">`.

use super::cage::sum_in;
use super::map::{label_of, parity_in};
use crate::read::grid::{Address, Clue, Content, Flaw, GroupKind};
use crate::read::vocabulary::{Term, truth_of};

/// Each field has its term, and its text for each cell of the grid.
pub fn in_cells(fields: &[(Term, Vec<Option<&str>>)]) -> Vec<Clue> {
    let mut contents = Vec::new();
    let labels = fields.iter().find(|(term, _)| *term == Term::Cage).map(|(_, texts)| texts);
    let labels: Vec<_> = labels.into_iter().flatten().map(|text| text.and_then(label_of)).collect();
    for (term, texts) in fields {
        let written = || texts.iter().enumerate().filter_map(|(cell, text)| Some((cell, (*text)?)));
        let group = |kind: GroupKind, has: &dyn Fn(&str) -> bool| {
            let members = written().filter(|(_, text)| has(text)).map(|(cell, _)| Address::WithDigit(cell));
            Content::Group(kind, members.collect())
        };
        let is_on = |text: &str| truth_of(text) == Some(true);
        match term {
            Term::Odd => contents.push(group(GroupKind::Odd, &is_on)),
            Term::Even => contents.push(group(GroupKind::Even, &is_on)),
            Term::Parity if written().any(|(_, text)| parity_in(text).is_none()) => {
                contents.push(Content::Flaw(Flaw::damaged("the parity of a cell is neither odd nor even")))
            }
            Term::Parity => contents.extend(
                [GroupKind::Odd, GroupKind::Even]
                    .map(|kind| group(kind, &|text| parity_in(text) == Some(Some(kind)))),
            ),
            Term::Sum | Term::Total if *term == Term::Sum || !labels.is_empty() => {
                contents.extend(written().map(|(cell, text)| match sum_in(text) {
                    Some(sum) => {
                        Content::Sum { label: labels.get(cell).cloned().flatten(), sum, is_sure: true }
                    }
                    None => Content::Flaw(Flaw::damaged(format_args!("\"{text}\" is no sum of a cage"))),
                }))
            }
            _ => {}
        }
    }
    if labels.iter().any(Option::is_some) {
        contents.push(Content::Map(labels, Address::WithDigit));
    }
    contents.into_iter().map(|content| Clue::new(content, 0)).collect()
}
