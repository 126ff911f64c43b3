//! Conflict-driven search over groups in which exactly one proposition is true.
//!
//! At a dead end the engine works out which assignments caused it, learns a clause that forbids
//! them, and jumps back. It chooses the propositions that took part in recent dead ends.

use super::clauses::{Clauses, Literal};
use crate::solve::OutOfBudget;

/// Dead ends between restarts, times the terms 1, 1, 2, 1, 1, 2, 4, ... of Luby's sequence.
const RESTART_UNIT: u64 = 100;
/// How much more each dead end weighs than the one before.
const RECENCY: f32 = 1.05;
/// Learnt clauses to keep before forgetting some.
const MEMORY: usize = 8000;

/// Why a literal holds.
#[derive(Clone, Copy)]
enum Reason {
    Chosen,
    /// This other proposition of one of its groups is true.
    Rival(Literal),
    Clause(u32),
}

/// A literal that is false, though its reason demands it.
type Conflict = (Literal, Reason);

pub struct Engine {
    groups: Vec<Vec<usize>>,
    groups_of: Vec<Vec<usize>>,
    clauses: Clauses,
    /// For each literal.
    holds: Vec<bool>,
    /// For each assigned proposition, its level and reason.
    causes: Vec<(usize, Reason)>,
    /// The literals that hold, oldest first.
    trail: Vec<Literal>,
    propagated: usize,
    /// Where each choice starts in the trail.
    levels: Vec<usize>,
    activity: Vec<f32>,
    /// What a dead end adds to the activity of its causes.
    weight: f32,
    budget: u64,
    impossible: bool,
}

impl Engine {
    pub fn new(propositions: usize, groups: Vec<Vec<usize>>, budget: u64) -> Self {
        let mut engine = Self {
            groups: Vec::new(),
            groups_of: vec![Vec::new(); propositions],
            clauses: Clauses::new(propositions),
            holds: vec![false; 2 * propositions],
            causes: vec![(0, Reason::Chosen); propositions],
            trail: Vec::new(),
            propagated: 0,
            levels: Vec::new(),
            activity: vec![0.0; propositions],
            weight: 1.0,
            budget,
            impossible: false,
        };
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&proposition| engine.groups_of[proposition].push(number));
            match group[..] {
                [] => engine.impossible = true,
                [only] => engine.assign(Literal::positive(only), Reason::Chosen),
                _ => _ = engine.clauses.add(group.iter().copied().map(Literal::positive).collect(), 0),
            }
        }
        Self { groups, ..engine }
    }

    /// Always chooses the first open proposition, so that the first solution is the least one.
    pub fn keep_order(&mut self) {
        self.weight = 0.0;
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    /// The choices behind the current solution, apart from the assumptions.
    pub fn choices_after(&self, assumptions: usize) -> impl Iterator<Item = Literal> {
        self.levels[assumptions..].iter().map(|&start| self.trail[start])
    }

    /// Looks for a solution in which all the assumptions hold.
    pub fn solve(&mut self, assumptions: &[Literal]) -> Result<bool, OutOfBudget> {
        self.undo_to(0);
        let (mut luby, mut patience) = ((1u64, 1u64), RESTART_UNIT);
        while !self.impossible {
            if let Err(conflict) = self.propagate() {
                self.impossible = self.levels.is_empty();
                if !self.impossible {
                    self.budget = self.budget.checked_sub(1).ok_or(OutOfBudget)?;
                    patience = patience.saturating_sub(1);
                    self.learn(conflict);
                }
            } else if self.levels.is_empty() && self.clauses.len() > self.groups.len() + MEMORY {
                self.clauses.forget();
            } else if patience == 0 {
                luby = if luby.0 & luby.0.wrapping_neg() == luby.1 {
                    (luby.0 + 1, 1)
                } else {
                    (luby.0, 2 * luby.1)
                };
                patience = RESTART_UNIT * luby.1;
                self.undo_to(0);
            } else {
                match assumptions.get(self.levels.len()).copied().or_else(|| self.most_active()) {
                    None => return Ok(true),
                    Some(choice) if self.holds(!choice) => return Ok(false),
                    Some(choice) => {
                        self.levels.push(self.trail.len());
                        self.assign(choice, Reason::Chosen);
                    }
                }
            }
        }
        Ok(false)
    }

    fn most_active(&self) -> Option<Literal> {
        let mut best = (-1.0, None);
        for (proposition, (&activity, holds)) in
            self.activity.iter().zip(self.holds.as_chunks().0).enumerate()
        {
            if activity > best.0 && *holds == [false; 2] {
                best = (activity, Some(Literal::positive(proposition)));
            }
        }
        best.1
    }

    /// Makes a literal hold that is not false.
    fn assign(&mut self, literal: Literal, reason: Reason) {
        if !std::mem::replace(&mut self.holds[literal.index()], true) {
            self.causes[literal.proposition()] = (self.levels.len(), reason);
            self.trail.push(literal);
        }
    }

    fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.holds(!literal) {
            return Err((literal, reason));
        }
        self.assign(literal, reason);
        Ok(())
    }

    fn undo_to(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        self.trail.drain(start..).for_each(|literal| self.holds[literal.index()] = false);
        self.levels.truncate(level);
        self.propagated = start;
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let mut forced = Vec::new();
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if literal.is_positive() {
                self.exclude_rivals(literal)?;
            }
            self.clauses.falsify(!literal, &self.holds, &mut forced);
            for (literal, clause) in forced.drain(..) {
                self.imply(literal, Reason::Clause(clause))?;
            }
        }
        Ok(())
    }

    fn exclude_rivals(&mut self, literal: Literal) -> Result<(), Conflict> {
        let proposition = literal.proposition();
        for membership in 0..self.groups_of[proposition].len() {
            let group = self.groups_of[proposition][membership];
            for member in 0..self.groups[group].len() {
                let rival = self.groups[group][member];
                if rival != proposition {
                    self.imply(!Literal::positive(rival), Reason::Rival(literal))?;
                }
            }
        }
        Ok(())
    }

    /// The false literals that leave only `literal` to satisfy its reason.
    fn antecedents(&self, literal: Literal, reason: Reason) -> impl Iterator<Item = Literal> {
        let (rival, clause) = match reason {
            Reason::Chosen => (None, &[][..]),
            Reason::Rival(rival) => (Some(!rival), &[][..]),
            Reason::Clause(clause) => (None, self.clauses.literals(clause)),
        };
        rival.into_iter().chain(clause.iter().copied().filter(move |&other| other != literal))
    }

    fn level_of(&self, literal: Literal) -> usize {
        self.causes[literal.proposition()].0
    }

    /// Traces a conflict back to one assignment of the latest level, and learns to deny it.
    fn learn(&mut self, (literal, reason): Conflict) {
        let mut seen = vec![false; self.activity.len()];
        let mut earlier: Vec<Literal> = Vec::new();
        let mut causes: Vec<Literal> = self.antecedents(literal, reason).chain([literal]).collect();
        let (mut untraced, mut cursor) = (0, self.trail.len());
        let culprit = loop {
            for cause in causes.drain(..) {
                let level = self.level_of(cause);
                if level > 0 && !std::mem::replace(&mut seen[cause.proposition()], true) {
                    self.activity[cause.proposition()] += self.weight;
                    if level == self.levels.len() { untraced += 1 } else { earlier.push(cause) }
                }
            }
            cursor -= 1;
            let latest = self.trail[cursor];
            if seen[latest.proposition()] {
                untraced -= 1;
                if untraced == 0 {
                    break latest;
                }
                causes.extend(self.antecedents(latest, self.causes[latest.proposition()].1));
            }
        };

        // A literal that follows from the others adds nothing.
        earlier.retain(|&cause| match self.causes[cause.proposition()].1 {
            Reason::Chosen => true,
            reason => self
                .antecedents(!cause, reason)
                .any(|other| !seen[other.proposition()] && self.level_of(other) > 0),
        });
        earlier.sort_by_key(|&cause| std::cmp::Reverse(self.level_of(cause)));
        let glue = 1 + earlier.chunk_by(|&a, &b| self.level_of(a) == self.level_of(b)).count();
        self.undo_to(earlier.first().map_or(0, |&cause| self.level_of(cause)));
        earlier.insert(0, !culprit);
        let reason =
            if earlier.len() == 1 { Reason::Chosen } else { Reason::Clause(self.clauses.add(earlier, glue)) };
        self.assign(!culprit, reason);

        self.weight *= RECENCY;
        if self.weight > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.weight);
            self.weight = 1.0;
        }
    }
}
