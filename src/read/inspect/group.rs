//! Gathers the traces of like puzzles.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::PuzzleRun;
use crate::model::{Label, Position, Puzzle, Rules, Text};
use crate::read::mapping::Key;
use crate::read::relate::{Fact, Origin, Relation, Side, Trace};

/// A run remembers only so many names for one step, wordings of notes, and the like.
const MOST_VARIANTS: usize = 8;

/// The keys of a mapping that can be right or wrong each on its own. `Cells` stands for the givens.
pub const ASPECTS: [Key; 10] = [
    Key::Cells,
    Key::Regions,
    Key::Rules,
    Key::Solution,
    Key::Label(Label::Id),
    Key::Label(Label::Name),
    Key::Label(Label::Collection),
    Key::Label(Label::Author),
    Key::Label(Label::Level),
    Key::Label(Label::Date),
];

/// Where a puzzle is, and a hash of each of its [`ASPECTS`].
pub type Print = (Option<Position>, [u64; ASPECTS.len()]);

pub fn print_of(puzzle: &Puzzle) -> Print {
    fn hash(value: impl Hash) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
    }
    let (givens, rules) = (puzzle.givens(), puzzle.givens().rules());
    let aspects = ASPECTS.map(|key| match key {
        Key::Regions => hash(rules.regions().collect::<Vec<_>>()),
        Key::Rules => hash((rules.has_diagonals(), rules.has_hyper())),
        Key::Solution => hash(puzzle.stored_solution().map(|solution| solution.values())),
        Key::Label(_) => hash(label_of(puzzle, key)),
        _ => hash(givens.values()),
    });
    (puzzle.position(), aspects)
}

fn label_of(puzzle: &Puzzle, key: Key) -> Option<&str> {
    puzzle.metadata().fields().find(|&(name, _)| name == key.name()).map(|(_, text)| text)
}

/// Where something about a puzzle is stated: so many steps up from its element, then along a path.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub ups: usize,
    pub path: Text,
    pub side: Side,
}

impl Source {
    pub fn plain(&self) -> String {
        "../".repeat(self.ups) + self.path.trim_end_matches("/.")
    }

    /// The same as the nearest sibling of its name, for statements that stand between the puzzles.
    pub fn as_sibling(&self) -> String {
        let (step, rest) = self.path.split_at(self.path.find('/').unwrap_or(self.path.len()));
        let axis = if self.side == Side::Leading { "preceding" } else { "following" };
        match self.ups {
            1.. if !step.starts_with('@') && !step.contains("()") => format!(
                "{}{axis}-sibling::{step}[1]{}",
                "../".repeat(self.ups - 1),
                rest.trim_end_matches("/.")
            ),
            _ => self.plain(),
        }
    }
}

/// For each depth, the names that some elements or their ancestors have there.
#[derive(Default)]
pub struct Steps(Vec<Vec<Text>>);

impl Steps {
    fn add(&mut self, steps: &[Text]) {
        self.0.resize(steps.len(), Vec::new());
        self.0
            .iter_mut()
            .zip(steps)
            .for_each(|(names, step)| add_new(names, step.clone(), MOST_VARIANTS + 1));
    }

    pub fn path(&self) -> String {
        let step = |names: &Vec<Text>| match &names[..] {
            [only] => format!("/{only}"),
            _ if names.len() > MOST_VARIANTS => "/*".to_owned(),
            _ => format!("/({})", names.join("|")),
        };
        self.0.iter().map(step).collect()
    }
}

#[derive(Default)]
pub struct Group {
    run: PuzzleRun,
    pub elements: Steps,
    /// The elements of their stored solutions, and the path from there to the cells.
    pub solutions: (Steps, Vec<Text>),
    pub paths: Vec<(Key, Text)>,
    pub sources: Vec<(Key, Source)>,
    pub rules: Vec<Rules>,
    pub prints: Vec<Print>,
}

fn add_new<T: PartialEq>(all: &mut Vec<T>, new: T, most: usize) {
    if all.len() < most && !all.contains(&new) {
        all.push(new);
    }
}

impl Group {
    pub fn into_run(self) -> PuzzleRun {
        let path = self.elements.path();
        // In a text there are no elements to go up through.
        let described =
            |source: &Source| if path.is_empty() { source.path.to_string() } else { source.plain() };
        let mut sources: Vec<_> =
            self.sources.iter().map(|(key, source)| (key.name(), described(source))).collect();
        sources.extend(
            self.paths
                .iter()
                .filter(|(key, _)| *key != Key::Cells || self.paths.len() > 1)
                .map(|(key, path)| (key.name(), path.to_string())),
        );
        sources.retain(|(_, from)| !from.is_empty());
        PuzzleRun { sources, rules: self.rules.iter().map(Rules::to_string).collect(), path, ..self.run }
    }

    fn add(&mut self, number: u64, puzzle: &Puzzle, trace: &Trace) {
        let (run, place) =
            (&mut self.run, puzzle.location().map(|location| location.to_string()).unwrap_or_default());
        if run.count == 0 {
            (run.numbers[0], run.places[0], run.shape) = (number, place.clone(), trace.shape.description());
        }
        (run.count, run.numbers[1], run.places[1]) = (run.count + 1, number, place);
        for note in puzzle.notes() {
            let is_known = run.notes.iter().any(|known| {
                known.message().trim_start_matches(char::is_numeric)
                    == note.message().trim_start_matches(char::is_numeric)
            });
            run.notes.extend((!is_known && run.notes.len() < MOST_VARIANTS).then(|| note.clone()));
        }
        self.elements.add(&trace.steps);
        if let Some((_, solution)) =
            trace.companions.iter().find(|(relation, _)| *relation == Relation::Solution)
        {
            self.solutions.0.add(&solution.steps);
            self.solutions.1 = cell_steps(solution).cloned().collect();
        }
        for (key, path) in &trace.paths {
            self.paths.extend(self.paths.iter().all(|(known, _)| known != key).then(|| (*key, path.clone())));
        }
        for source in sources_of(puzzle, trace) {
            add_new(&mut self.sources, source, MOST_VARIANTS * ASPECTS.len());
        }
        add_new(&mut self.rules, puzzle.givens().rules().clone(), MOST_VARIANTS);
        self.prints.push(print_of(puzzle));
    }
}

fn cell_steps(trace: &Trace) -> impl Iterator<Item = &Text> {
    trace.paths.iter().filter(|(key, _)| matches!(key, Key::Cells | Key::Value)).map(|(_, path)| path)
}

fn sources_of(puzzle: &Puzzle, trace: &Trace) -> Vec<(Key, Source)> {
    let source = |origin: &Origin| Source {
        ups: trace.steps.len().saturating_sub(origin.depth),
        path: origin.path.clone(),
        side: origin.side,
    };
    let mut sources = Vec::new();
    for key in ASPECTS {
        // A name may have become the collection, and an id the name, so a label is known by its text.
        let states_it = |origin: &&Origin| match (&origin.fact, key) {
            (Fact::Label(own, text), Key::Label(label)) if *own == label => {
                label_of(puzzle, key) == Some(text)
            }
            (
                Fact::Label(Label::Name | Label::Id, text) | Fact::Description(text),
                Key::Label(Label::Name | Label::Collection),
            ) => label_of(puzzle, key) == Some(text),
            (Fact::Variants(variants), Key::Rules) => variants.has_effect() || variants.is_complete,
            (Fact::Regions(_) | Fact::Boxes { .. }, Key::Regions) => true,
            _ => false,
        };
        let is_named_so =
            |origin: &&Origin| matches!(origin.fact, Fact::Label(label, _) if Key::Label(label) == key);
        let origin = trace.origins.iter().filter(states_it).max_by_key(is_named_so);
        sources.extend(origin.map(|origin| (key, source(origin))));
    }
    for (relation, other) in &trace.companions {
        let key = match relation {
            Relation::Solution | Relation::Misfit => Key::Solution,
            Relation::Mask(_) => Key::Given,
            Relation::Regions => Key::Regions,
            _ => continue,
        };
        let shared = trace.steps.iter().zip(&other.steps).take_while(|(own, other)| own == other).count();
        let steps: Vec<&str> =
            other.steps[shared..].iter().chain(cell_steps(other)).map(Text::as_str).collect();
        let path = if trace.steps.is_empty() { "a grid near it".into() } else { steps.join("/").into() };
        sources.push((key, Source { ups: trace.steps.len() - shared, path, side: Side::Following }));
    }
    sources
}

/// In the order of their first puzzles.
#[derive(Default)]
pub struct Groups {
    all: Vec<Group>,
    /// By depth, shape and the path to the cells.
    indices: HashMap<(usize, &'static str, Option<Text>), usize>,
}

impl Groups {
    pub fn add(&mut self, number: u64, puzzle: &Puzzle, trace: &Trace) {
        let likeness = (
            trace.steps.len(),
            trace.shape.description(),
            trace.paths.first().map(|(_, cells)| cells.clone()),
        );
        let index = *self.indices.entry(likeness).or_insert(self.all.len());
        self.all.extend((index == self.all.len()).then(Group::default));
        self.all[index].add(number, puzzle, trace);
    }

    pub fn into_iter(self) -> impl Iterator<Item = Group> {
        self.all.into_iter()
    }
}
