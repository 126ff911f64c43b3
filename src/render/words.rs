//! The few words that pages add to their puzzles, which users may replace.

use std::fmt::Display;

use super::markings::{Markings, Parity};
use super::publication::Difficulty;
use super::view::{CellView, GridView, Letters};
use crate::error::Misuse;
use crate::model::phrases::{Phrases, english, names_in};
use crate::model::{Cage, Cell, Constraint, Date, Digit, Entry, Grade, Outcome, Rating, Rules};

fn names_of(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Default)]
pub struct Words {
    pub phrases: Phrases,
    /// The tag of their language, if that is stated.
    pub lang: Option<String>,
    /// How a grade is shown even without its rating.
    pub difficulty: Option<Difficulty>,
}

/// The languages and scripts that are written from right to left.
const RIGHT_TO_LEFT: [&str; 12] = ["ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "syr", "ug", "ur", "yi"];
const RIGHT_TO_LEFT_SCRIPTS: [&str; 6] = ["adlm", "arab", "hebr", "nkoo", "syrc", "thaa"];

/// Whether a key is for the steps of an explanation.
fn is_for_steps(key: &str) -> bool {
    key.starts_with("step-") || key.starts_with("technique-")
}

impl Words {
    pub fn new(lang: Option<String>, replacements: Vec<(String, String)>) -> Result<Self, Misuse> {
        for (key, text) in &replacements {
            let Some(english) = Phrases::english_for(key) else {
                let known = english()
                    .map(|(known, _)| known)
                    .filter(|known| is_for_steps(known) == is_for_steps(key));
                return Err(Misuse::UnknownLabel { key: key.clone(), known: known.collect() });
            };
            let is_unknown = |name: &&str| is_for_steps(key) && names_in(english).all(|known| known != *name);
            if let Some(name) = names_in(text).find(is_unknown) {
                return Err(Misuse::UnknownName { key: key.clone(), name: name.to_owned(), english });
            }
        }
        let language = lang.as_deref().and_then(|tag| tag.split('-').next()).unwrap_or_default();
        let words = Self { phrases: Phrases::new(language, replacements), lang, difficulty: None };
        if words.get("months").split(',').count() == 12 { Ok(words) } else { Err(Misuse::Months) }
    }

    pub fn has(key: &str) -> bool {
        Phrases::english_for(key).is_some()
    }

    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.phrases.get(key)
    }

    pub fn lang(&self) -> &str {
        self.lang.as_deref().unwrap_or("en")
    }

    /// A script in the tag decides, as in `az-Arab`.
    pub fn is_right_to_left(&self) -> bool {
        match self.lang().to_lowercase().split('-').collect::<Vec<_>>()[..] {
            [_, script, ..] if script.len() == 4 => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            [language, ..] => RIGHT_TO_LEFT.contains(&language),
            [] => false,
        }
    }

    /// A puzzle's name, or its number if it has none.
    pub fn name_of(&self, entry: &Entry<'_>) -> String {
        let name = entry.puzzle.metadata().name.as_deref();
        name.map_or_else(|| format!("{} {}", self.get("puzzle"), entry.number), String::from)
    }

    /// Whether a puzzle's name is no more than its number, as `Puzzle 7`, `#7` and `No. 007` are.
    pub fn is_named_by_number(&self, entry: &Entry<'_>) -> bool {
        let name = entry.puzzle.metadata().name.as_deref().unwrap_or_default();
        let (word, number) =
            name.split_at(name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len());
        let word = word.trim_matches([' ', '#', '.']).to_lowercase();
        number.parse() == Ok(entry.number)
            && ["", "no", "nr", "puzzle", "sudoku", &self.get("puzzle").to_lowercase()]
                .contains(&word.as_str())
    }

    /// The name, with the number in any case.
    pub fn numbered_name(&self, entry: &Entry<'_>) -> String {
        match &entry.puzzle.metadata().name {
            Some(name) if !self.is_named_by_number(entry) => format!("{}. {name}", entry.number),
            Some(name) if name.parse::<u64>().is_err() => name.into(),
            _ => format!("{} {}", self.get("puzzle"), entry.number),
        }
    }

    /// A phrase with a value in place of its `{}`, or else after it.
    pub fn filled(&self, key: &str, value: impl Display) -> String {
        let phrase = self.get(key);
        if phrase.contains("{}") {
            phrase.replace("{}", &value.to_string())
        } else {
            format!("{phrase} {value}")
        }
    }

    /// What one grid of a puzzle is called.
    pub fn label(&self, entry: &Entry<'_>, grid: &GridView<'_>) -> String {
        let name = self.name_of(entry);
        if grid.is_solution { format!("{}: {name}", self.get("solution")) } else { name }
    }

    /// The author, level, date and rating that a puzzle has.
    pub fn byline(&self, entry: &Entry<'_>) -> Vec<String> {
        let labels = entry.puzzle.metadata();
        let author = labels.author.as_ref().map(|author| format!("{} {author}", self.get("by")));
        let grade = self.shown_grade(entry);
        let level =
            labels.level.as_deref().filter(|level| !grade.is_some_and(|grade| self.is_grade(level, grade)));
        let date = labels.date.as_deref().map(|text| self.written_date(text));
        [author, level.map(|level| self.level(level).to_owned()), date, self.grading(entry)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Whether a stated level says no more than a grade does.
    pub fn is_grade(&self, level: &str, grade: Grade) -> bool {
        [grade.as_str(), self.get(grade.as_str())]
            .iter()
            .any(|grade| grade.to_lowercase() == level.to_lowercase())
    }

    /// A level that is the English name of a grade is translated as the grade is.
    pub fn level<'a>(&'a self, level: &'a str) -> &'a str {
        let grade = Grade::ALL.map(Grade::as_str).into_iter().find(|grade| grade.eq_ignore_ascii_case(level));
        grade.filter(|grade| self.phrases.replaces(grade)).map_or(level, |grade| self.get(grade))
    }

    fn shown_grade(&self, entry: &Entry<'_>) -> Option<Grade> {
        entry.rating.map(Rating::grade).or(entry.grade.filter(|_| self.difficulty.is_some()))
    }

    /// How hard a puzzle is, as far as that is to be shown.
    pub fn grading(&self, entry: &Entry<'_>) -> Option<String> {
        entry.rating.map(|rating| self.rating(rating)).or_else(|| Some(self.grade(self.shown_grade(entry)?)))
    }

    pub fn grade(&self, grade: Grade) -> String {
        match self.difficulty {
            Some(Difficulty::Stars) => Grade::ALL.map(|star| if star <= grade { "★" } else { "☆" }).concat(),
            _ => self.get(grade.as_str()).to_owned(),
        }
    }

    /// What a rule is called, by its name in data.
    pub fn rule_name(&self, rule: &str) -> String {
        self.get(&format!("name-{rule}")).to_owned()
    }

    /// The words above a grid that stands in someone else's page.
    pub fn caption(&self, entry: &Entry<'_>, grid: &GridView<'_>) -> Vec<String> {
        let name = entry.puzzle.metadata().name.as_deref().map(String::from);
        if grid.is_solution {
            return [Some(self.get("solution").to_owned()), name].into_iter().flatten().collect();
        }
        name.into_iter()
            .chain(self.byline(entry))
            .chain(self.rules(grid.rules))
            .chain(self.fault(entry.outcome))
            .collect()
    }

    /// A date stays as its source spells it, unless the labels say how dates are spelled.
    pub fn written_date(&self, text: &str) -> String {
        let is_stated = self.phrases.replaces("date") || self.phrases.replaces("months");
        if is_stated && let Ok(date) = Date::parse(text, None) { self.date(date) } else { text.to_owned() }
    }

    pub fn date(&self, Date { year, month, day }: Date) -> String {
        let name = month.and_then(|month| self.get("months").split(',').nth(month as usize - 1));
        let pattern = name.map_or("{year}", |_| self.get(if day.is_some() { "date" } else { "month" }));
        let with_numbers =
            pattern.replace("{day}", &day.unwrap_or(1).to_string()).replace("{year}", &year.to_string());
        with_numbers.replace("{month}", name.unwrap_or_default().trim())
    }

    pub fn rating(&self, rating: Rating) -> String {
        let or_more = if rating.lower_bound { "+" } else { "" };
        format!("{} ({rating}{or_more})", self.grade(rating.grade()))
    }

    /// Names them in the order of the alphabet, which gives no word away.
    pub fn letters(&self, letters: &Letters) -> String {
        let mut sorted: Vec<String> = letters.by_digit.iter().map(char::to_string).collect();
        sorted.sort();
        let sentence = self.filled("letters", sorted.join(" "));
        if letters.spells_word { format!("{sentence} {}", self.get("hidden-word")) } else { sentence }
    }

    /// The rules beyond the usual ones, in sentences.
    pub fn rules(&self, rules: &Rules) -> Option<String> {
        let sentences: Vec<String> = rules.variants().map(|rule| self.rule(rules, rule)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// One of those, by its name in data.
    pub fn rule(&self, rules: &Rules, name: &str) -> String {
        let markings = || Markings::of(rules);
        let has = |parity| markings().cells.iter().any(|cell| cell.parity == Some(parity));
        let keys = match name {
            "overlapping" => return self.filled(name, names_of(rules.corners())),
            "killer" => [
                Some(if rules.cages().any(|cage| cage.sum.is_some()) { "killer" } else { "cages" }),
                markings().has_lettered_cages.then_some("cage-letters"),
            ],
            "odd-even" => {
                [has(Parity::Odd).then_some("odd-cells"), has(Parity::Even).then_some("even-cells")]
            }
            "extra-houses" => [Some(name), markings().has_lettered_houses.then_some("house-letters")],
            _ => [Some(name), None],
        };
        keys.into_iter().flatten().map(|key| self.get(key)).collect::<Vec<_>>().join(" ")
    }

    /// All those rules, and for a grid with digits above 9 which symbols it has.
    pub fn instructions(&self, rules: &Rules) -> Option<String> {
        let last = char::from(Digit::symbol(rules.size() as u8));
        let symbols = last
            .is_alphabetic()
            .then(|| self.filled("symbols", format!("1–9, A–{last}").replace("A–A", "A")));
        self.rules(rules).into_iter().chain(symbols).reduce(|first, second| format!("{first} {second}"))
    }

    /// As in `cage r1c1 r1c2, sum 17`. `None` for a constraint of which its sentence says all.
    fn phrase(&self, constraint: &Constraint) -> Option<String> {
        let cells = names_of(constraint.cells());
        Some(match constraint {
            Constraint::FallingDiagonal | Constraint::RisingDiagonal | Constraint::Hyper => return None,
            Constraint::House(_) => self.filled("house", cells),
            Constraint::Cage(Cage { sum: None, .. }) => self.filled("cage", cells),
            Constraint::Cage(Cage { sum: Some(sum), .. }) => {
                format!("{}, {}", self.filled("cage", cells), self.filled("sum", sum))
            }
            Constraint::Odd(_) => format!("{cells} {}", self.get("odd")),
            Constraint::Even(_) => format!("{cells} {}", self.get("even")),
        })
    }

    /// For a screen reader: the cage, extra houses and parity of a cell.
    pub fn description(&self, rules: &Rules, cell: &CellView) -> Option<String> {
        let groups = cell.marking.cage.iter().chain(&cell.marking.houses);
        let phrases = groups.filter_map(|&place| self.phrase(&rules.constraints()[place]));
        let parity = cell.marking.parity.map(|parity| self.get(parity.name()).to_owned());
        phrases.chain(parity).reduce(|first, second| format!("{first}; {second}"))
    }

    /// For a table that cannot draw them: all cages, extra houses, and odd and even cells.
    pub fn listing(&self, rules: &Rules) -> Option<String> {
        let phrases: Vec<String> =
            rules.constraints().iter().filter_map(|constraint| self.phrase(constraint)).collect();
        (!phrases.is_empty()).then(|| self.filled("listed", phrases.join("; ")))
    }

    /// What is wrong with a puzzle.
    pub fn fault(&self, outcome: &Outcome) -> Option<String> {
        match outcome {
            Outcome::Unique(_) => None,
            Outcome::Invalid(clash) => {
                Some(format!("{} {}, {}", self.get("invalid"), clash.first, clash.second))
            }
            other => Some(self.get(other.status().as_str()).to_owned()),
        }
    }
}
