//! Gathers the puzzles that are written alike.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::PuzzleRun;
use crate::model::{
    GridRole, Key, Label, Position, Provenance, Puzzle, Rules, Text, WrittenGrid, WrittenStatement,
};
use crate::read::vocabulary::{Role, role_of, term_of};

/// A run remembers only so many names for one step, wordings of notes, and the like.
const MOST_VARIANTS: usize = 8;

/// The keys of a mapping that can be right or wrong each on its own. `Cells` stands for the givens.
pub const ASPECTS: [Key; 11] = [
    Key::Cells,
    Key::Regions,
    Key::Rules,
    Key::Cage,
    Key::Solution,
    Key::Label(Label::Id),
    Key::Label(Label::Name),
    Key::Label(Label::Collection),
    Key::Label(Label::Author),
    Key::Label(Label::Level),
    Key::Label(Label::Date),
];

/// Where a puzzle is, and a hash of each of its [`ASPECTS`].
pub type Fingerprint = (Option<Position>, [u64; ASPECTS.len()]);

pub fn fingerprint_of(puzzle: &Puzzle) -> Fingerprint {
    fn hash(value: impl Hash) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
    }
    let (givens, rules) = (puzzle.givens(), puzzle.givens().rules());
    let aspects = ASPECTS.map(|key| match key {
        Key::Regions => hash(rules.board().regions()),
        Key::Rules => hash(
            rules
                .constraints()
                .iter()
                .filter(|constraint| constraint.variant() != "killer")
                .collect::<Vec<_>>(),
        ),
        Key::Cage => hash(rules.cages().collect::<Vec<_>>()),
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
    /// Whether it stands after the puzzle.
    pub follows: bool,
    /// Whether it stands among those of other puzzles, so that the path alone selects them all.
    pub is_apart: bool,
}

impl Source {
    pub fn plain(&self) -> String {
        "../".repeat(self.ups) + self.path.trim_end_matches("/.")
    }

    /// The same as the nearest sibling of its name, for statements that stand between the puzzles.
    pub fn as_sibling(&self) -> String {
        let (step, rest) = self.path.split_at(self.path.find('/').unwrap_or(self.path.len()));
        let axis = if self.follows { "following" } else { "preceding" };
        if self.ups == 0 || step.starts_with('@') || step.contains("()") {
            return self.plain();
        }
        format!("{}{axis}-sibling::{step}[1]{}", "../".repeat(self.ups - 1), rest.trim_end_matches("/."))
    }
}

/// For each depth, the names that some elements or their ancestors have there.
#[derive(Default)]
pub struct Steps(Vec<Vec<Text>>);

impl Steps {
    fn add(&mut self, steps: &[Text]) {
        self.0.resize(steps.len(), Vec::new());
        for (names, step) in self.0.iter_mut().zip(steps) {
            add_new(names, step.clone(), MOST_VARIANTS + 1);
        }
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
    pub fingerprints: Vec<Fingerprint>,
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
        let paths = self.paths.iter().filter(|(key, _)| *key != Key::Cells || self.paths.len() > 1);
        sources.extend(paths.map(|(key, path)| (key.name(), path.to_string())));
        sources.retain(|(_, from)| !from.is_empty());
        let mut rules = Vec::new();
        self.rules.iter().for_each(|each| add_new(&mut rules, each.to_string(), MOST_VARIANTS));
        PuzzleRun { sources, rules, path, ..self.run }
    }

    fn add(&mut self, number: u64, puzzle: &Puzzle, provenance: &Provenance) {
        let givens = &provenance.grids[0];
        let (run, place) =
            (&mut self.run, puzzle.location().map(|location| location.to_string()).unwrap_or_default());
        if run.count == 0 {
            (run.numbers[0], run.places[0], run.shape) = (number, place.clone(), givens.shape);
        }
        (run.count, run.numbers[1], run.places[1]) = (run.count + 1, number, place);
        for note in puzzle.notes() {
            let is_known = run.notes.iter().any(|known| {
                known.message().trim_start_matches(char::is_numeric)
                    == note.message().trim_start_matches(char::is_numeric)
            });
            run.notes.extend((!is_known && run.notes.len() < MOST_VARIANTS).then(|| note.clone()));
        }
        self.elements.add(&givens.steps);
        if let Some(solution) = grids_apart(provenance).find(|grid| grid.role == GridRole::Solution) {
            self.solutions.0.add(&solution.steps);
            self.solutions.1 = cell_steps(solution).cloned().collect();
        }
        for (key, path) in &givens.paths {
            self.paths.extend(self.paths.iter().all(|(known, _)| known != key).then(|| (*key, path.clone())));
        }
        for path in unused_fields(provenance) {
            add_new(&mut self.run.unused, path, MOST_VARIANTS * ASPECTS.len());
        }
        for source in sources_of(puzzle, provenance) {
            add_new(&mut self.sources, source, MOST_VARIANTS * ASPECTS.len());
        }
        add_new(&mut self.rules, puzzle.givens().rules().clone(), MOST_VARIANTS);
        self.fingerprints.push(fingerprint_of(puzzle));
    }
}

/// The other grids of a puzzle, but for a solution that is written in the cells of the givens.
fn grids_apart(provenance: &Provenance) -> impl Iterator<Item = &WrittenGrid> {
    provenance.grids[1..].iter().filter(|grid| !grid.shape.is_empty())
}

fn cell_steps(grid: &WrittenGrid) -> impl Iterator<Item = &Text> {
    grid.paths.iter().filter(|(key, _)| matches!(key, Key::Cells | Key::Value)).map(|(_, path)| path)
}

/// The fields and columns that hold neither a grid nor a statement, each as a path from the puzzle's element.
fn unused_fields(provenance: &Provenance) -> impl Iterator<Item = String> {
    let Provenance { grids, statements, fields, columns, .. } = provenance;
    let is_used = |&&(depth, ref step): &&(usize, Text)| {
        let leads_to = |grid: &WrittenGrid| {
            grid.steps.get(depth) == Some(step)
                || (grid.steps.len() == depth && cell_steps(grid).any(|path| path == step))
        };
        // A size, an order or a base is used without a statement that a mapping has a key for.
        let is_layout = matches!(role_of(step), Role::Size | Role::Base);
        is_layout
            || term_of(step).is_list()
            || grids.iter().any(leads_to)
            || statements.iter().any(|stated| stated.depth == depth && stated.path == *step)
    };
    let unused = fields.iter().filter(move |field| columns.is_empty() && !is_used(field));
    let headings = columns.iter().map(|(heading, _)| heading);
    let headings = headings.filter(|heading| {
        !heading.is_empty() && role_of(heading) == Role::Other && !term_of(heading).is_list()
    });
    let path =
        |(depth, step): &(usize, Text)| "../".repeat(grids[0].steps.len().saturating_sub(*depth)) + step;
    unused.map(path).chain(headings.map(Text::to_string))
}

fn sources_of(puzzle: &Puzzle, provenance: &Provenance) -> Vec<(Key, Source)> {
    let (steps, mut sources) = (&provenance.grids[0].steps, Vec::new());
    for key in ASPECTS.into_iter().chain([Key::Sum, Key::Members]) {
        // A name may have become the collection, and an id the name, so a label is known by its text.
        let states_it = |stated: &&WrittenStatement| match (stated.key, key) {
            (Key::Label(Label::Name | Label::Id), Key::Label(Label::Name | Label::Collection)) => {
                label_of(puzzle, key) == Some(&stated.text)
            }
            _ => stated.key == key && label_of(puzzle, key).unwrap_or_default() == stated.text,
        };
        if let Some(stated) =
            provenance.statements.iter().filter(states_it).max_by_key(|stated| stated.key == key)
        {
            let ups = steps.len().saturating_sub(stated.depth);
            let source = Source { ups, path: stated.path.clone(), follows: stated.follows, is_apart: false };
            sources.push((key, source));
        }
    }
    for other in grids_apart(provenance) {
        let key = match other.role {
            GridRole::Solution if puzzle.stored_solution().is_some() => Key::Solution,
            GridRole::Mask => Key::Given,
            GridRole::Regions => Key::Regions,
            _ => continue,
        };
        let shared = steps.iter().zip(&other.steps).take_while(|(a, b)| a == b).count();
        let path: Vec<&str> =
            other.steps[shared..].iter().chain(cell_steps(other)).map(Text::as_str).collect();
        let path = if steps.is_empty() { "a grid near it".into() } else { path.join("/").into() };
        let is_apart = provenance.elsewhere.iter().any(|range| range.contains(&other.range.span));
        sources.push((key, Source { ups: steps.len() - shared, path, follows: true, is_apart }));
    }
    sources
}

/// In the order of their first puzzles.
#[derive(Default)]
pub struct Groups {
    pub all: Vec<Group>,
    /// By depth, shape and the path to the cells.
    indices: HashMap<(usize, &'static str, Option<Text>), usize>,
}

impl Groups {
    pub fn add(&mut self, number: u64, puzzle: &Puzzle) {
        let Some(provenance) = puzzle.provenance() else { return };
        let givens = &provenance.grids[0];
        let likeness =
            (givens.steps.len(), givens.shape, givens.paths.first().map(|(_, cells)| cells.clone()));
        let index = *self.indices.entry(likeness).or_insert(self.all.len());
        self.all.extend((index == self.all.len()).then(Group::default));
        self.all[index].add(number, puzzle, &provenance);
    }
}
