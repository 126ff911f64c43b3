//! States a reading as a mapping, and tries that on the input.
//!
//! There are several ways to write most paths, and the trace does not tell which is right for every
//! puzzle of a run. So the plainest is tried first, and whichever aspect comes out wrong gets its next.

use std::collections::HashSet;

use super::group::{ASPECTS, Fingerprint, Group, Source, fingerprint_of};
use crate::model::{Digit, Key, Problem, Rules};
use crate::read::{CellOrder, Mapping, ReadOptions, Reader};

/// A path names only so many elements that it must leave out.
const MOST_EXCEPTIONS: usize = 40;
/// A run with more puzzles gets no mapping to answers that stand apart, since that takes quadratic time.
const MOST_SEARCHED: usize = 200;
/// The place of the grid among the [`ASPECTS`].
const GRID: usize = 0;
/// How tables mark their givens, if they do.
const MARKS_IN_TABLES: [&str; 3] =
    ["descendant-or-self::*/@class[contains(., \"given\")]", ".//(b|strong)", "not(.//input)"];

/// One way to state an aspect.
#[derive(Clone, Default)]
struct Attempt {
    paths: Vec<(Key, String)>,
    order: Option<CellOrder>,
    base: Option<u8>,
}

/// The mapping, with the order and the base that it needs.
pub fn verified(
    group: &Group,
    input: &[u8],
    options: &ReadOptions,
) -> Option<(Mapping, Option<CellOrder>, Option<u8>)> {
    let has_cages =
        !group.elements.path().is_empty() && group.sources.iter().any(|&(key, _)| key == Key::Cage);
    if options.mapping.is_some() || (group.paths.is_empty() && !has_cages) {
        return options.mapping.clone().map(|mapping| (mapping, None, None));
    }
    let mut attempts = ASPECTS.map(|key| attempts_for(key, group).into_iter().peekable());
    let mut puzzle = group.elements.path();
    loop {
        let chosen: Vec<Attempt> =
            attempts.iter_mut().map(|attempts| attempts.peek().cloned()).collect::<Option<_>>()?;
        let paths =
            chosen.iter().flat_map(|attempt| attempt.paths.clone()).chain([(Key::Puzzle, puzzle.clone())]);
        let mapping = paths.fold(Mapping::new(), |mapping, (key, path)| mapping.with_checked(key, path));
        let (order, base) = (chosen[GRID].order, chosen[GRID].base);
        let trial = ReadOptions {
            mapping: Some(mapping.clone()),
            order: order.or(options.order),
            base: base.or(options.base),
            ..options.clone()
        };
        match compare(&group.fingerprints, input, trial) {
            Outcome::Same => return Some((mapping, order, base)),
            Outcome::Extra(numbers) if puzzle == group.elements.path() => {
                puzzle = format!("({puzzle})[not(position() = ({}))]", numbers.join(", "))
            }
            Outcome::Extra(_) => return None,
            Outcome::Wrong(aspects) => aspects.into_iter().for_each(|aspect| drop(attempts[aspect].next())),
        }
    }
}

enum Outcome {
    Same,
    /// It also selects these elements, which are no puzzles of the run.
    Extra(Vec<String>),
    /// Indices into [`ASPECTS`].
    Wrong(Vec<usize>),
}

fn compare(expected: &[Fingerprint], input: &[u8], options: ReadOptions) -> Outcome {
    let mapping = options.mapping.clone().unwrap_or_default();
    let (mut rest, mut extra, mut wrong) = (expected.iter().peekable(), Vec::new(), HashSet::new());
    for (number, item) in (1..).zip(Reader::with_options(input, options)) {
        match item.as_ref().map(fingerprint_of) {
            Ok((position, aspects)) => match rest.next_if(|(at, _)| *at == position) {
                Some((_, found)) => {
                    wrong.extend((0..aspects.len()).filter(|&aspect| aspects[aspect] != found[aspect]))
                }
                None => extra.push(number.to_string()),
            },
            Err(error) if error.problem() == Problem::Mapping => {
                let is_blamed = |key: &Key| {
                    mapping
                        .get(*key)
                        .is_some_and(|path| error.message().contains(&format!("{}={path}", key.name())))
                };
                return Outcome::Wrong(vec![ASPECTS.iter().position(is_blamed).unwrap_or(GRID)]);
            }
            Err(error) => {
                let is_blamed = |key: &Key| {
                    matches!(key, Key::Rules | Key::Regions | Key::Cage)
                        && error.message().contains(key.name())
                };
                wrong.extend(ASPECTS.iter().position(is_blamed).filter(|_| rest.len() > 0));
                extra.push(number.to_string());
            }
        }
    }
    // With wrong cells, nothing can be said of the rest.
    let has_other_puzzles = wrong.is_empty() && (rest.len() > 0 || extra.len() > MOST_EXCEPTIONS);
    if wrong.contains(&GRID) || has_other_puzzles {
        Outcome::Wrong(vec![GRID])
    } else if !wrong.is_empty() {
        Outcome::Wrong(wrong.into_iter().collect())
    } else if extra.is_empty() {
        Outcome::Same
    } else {
        Outcome::Extra(extra)
    }
}

fn attempts_for(key: Key, group: &Group) -> Vec<Attempt> {
    let stated = |key: Key, write: fn(&Source) -> String| {
        let sources = group.sources.iter().filter(|(known, source)| *known == key && !source.is_apart);
        let paths: Vec<String> = sources.map(|(_, source)| write(source)).collect();
        match &paths[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(format!("({})[1]", paths.join(", "))),
        }
    };
    if key == Key::Cage {
        let attempt = |keys: &[Key]| {
            let paths = keys.iter().filter_map(|&key| Some((key, stated(key, Source::plain)?)));
            Attempt { paths: paths.collect(), ..Attempt::default() }
        };
        return vec![attempt(&[Key::Cage, Key::Sum, Key::Members]), attempt(&[Key::Cage])];
    } else if key == Key::Cells && group.paths.is_empty() {
        return vec![Attempt::default()];
    } else if key == Key::Cells {
        let masks = stated(Key::Given, Source::plain).into_iter().map(|mask| mask_test(&mask, group));
        return grid_attempts(group, masks.collect());
    }
    let constant = match (key, &group.rules[..]) {
        (Key::Rules, [rules, ..]) => Some(
            rules
                .variants()
                .filter(|&name| name != "jigsaw" && name != "killer")
                .collect::<Vec<_>>()
                .join(" "),
        ),
        (Key::Regions, [rules]) if !rules.board().is_overlapping() => Some(region_map(rules)),
        _ => None,
    };
    // Answers may stand apart and in order, or be the cells that a mask hides.
    let (answers, cells) = &group.solutions;
    let elsewhere = (key == Key::Solution).then(|| {
        if cells.is_empty() {
            group.paths.first().map_or("()".into(), |(_, cells)| cells.to_string())
        } else {
            format!("let $puzzle := position() return ({})[$puzzle]/{}", answers.path(), cells.join("/"))
                .trim_end_matches("/.")
                .to_owned()
        }
    });
    // Each of these paths searches the document once for each puzzle.
    let elsewhere = elsewhere.filter(|_| cells.is_empty() || group.fingerprints.len() <= MOST_SEARCHED);
    let constant = constant.map(|text| format!("\"{text}\""));
    let paths = [stated(key, Source::plain), stated(key, Source::as_sibling), constant, elsewhere];
    // The first has no path: the cells may state it themselves, or there may be nothing to state.
    let mut attempts = vec![Attempt::default()];
    for path in paths.into_iter().flatten() {
        attempts.push(Attempt { paths: vec![(key, path)], ..Attempt::default() });
    }
    attempts
}

/// The ways to read the cells: with each way to tell the givens, in each order, from each base.
fn grid_attempts(group: &Group, masks: Vec<String>) -> Vec<Attempt> {
    let has = |key: Key| group.paths.iter().any(|&(known, _)| known == key);
    let is_table = group.paths[0].1.contains("/td");
    let marks = MARKS_IN_TABLES.iter().filter(|_| is_table).map(|&mark| mark.to_owned());
    let stated = group.paths.iter().find(|(key, _)| *key == Key::Given).map(|(_, path)| path.to_string());
    let givens: Vec<Option<String>> =
        stated.into_iter().chain(masks).map(Some).chain([None]).chain(marks.map(Some)).collect();
    let options = if has(Key::Row) {
        vec![(None, None), (None, Some(0)), (Some(CellOrder::Columns), None)]
    } else {
        vec![(None, None), (Some(CellOrder::Boxes), None), (Some(CellOrder::Columns), None)]
    };
    let attempt = |given: &Option<String>, (order, base)| {
        let others = group.paths.iter().filter(|(key, _)| *key != Key::Given);
        let paths = others.map(|(key, path)| (*key, path.to_string()));
        Attempt { paths: paths.chain(given.clone().map(|given| (Key::Given, given))).collect(), order, base }
    };
    options.into_iter().flat_map(|options| givens.iter().map(move |given| attempt(given, options))).collect()
}

/// From a cell, the flag in the same place of a mask that has this path from the puzzle.
fn mask_test(mask: &str, group: &Group) -> String {
    let cells = &group.paths[0].1;
    match "../".repeat(cells.split('/').filter(|&step| step != ".").count()) {
        up if cells == "." || cells.starts_with('@') => up + mask,
        up => format!("let $cell := position() return ({up}{mask})[$cell]"),
    }
}

fn region_map(rules: &Rules) -> String {
    rules.board().regions().into_iter().map(|region| char::from(Digit::symbol(region + 1))).collect()
}
