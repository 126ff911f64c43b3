//! What the names from the root to an element say about it.

use crate::read::infer::{Evidence, PathKind, Setting};
use crate::read::known::result;
use crate::read::mapping::{Layout, string};
use crate::read::options::ReadOptions;
use crate::read::tree::{Element, Name, mix};
use crate::read::vocabulary::{Part, Role};

#[derive(Clone, Copy, Default)]
pub struct Ancestry {
    pub kind: PathKind,
    pub role: Role,
    pub part: Part,
    /// The number of the first grid in the ancestor from which `part` comes.
    pub part_since: u64,
    /// As far as the source has stated it.
    pub layout: Layout,
    /// Whether it or something around it is named like a puzzle.
    is_in_puzzle: bool,
    /// Whether it is inside the element that the options name.
    is_chosen: bool,
    /// Whether it is inside a result that gridpress wrote.
    pub is_in_result: bool,
    /// Whether it is part of a flawed grid, which accounts for its digits.
    pub is_in_near_miss: bool,
}

impl Ancestry {
    /// `role` is what the element's name, or its column's heading, suggests.
    #[inline]
    pub fn inside(self, element: Element<'_>, role: Role, is_root: bool, options: &ReadOptions) -> Self {
        let is_chosen = options.element.as_deref().is_some_and(|name| element.name().is(name));
        let role = if is_chosen { Role::Puzzle } else { role };
        let mut part = match self.part {
            _ if is_root && role != Role::Puzzle => Part::Unnamed,
            Part::History if is_chosen => Part::Puzzle,
            outer => outer.inside(role),
        };
        // As in `type="solution"`. A game's `status="solved"` says no such thing of its grid.
        let could_hold_grid = !element.is_leaf() || element.text().len() >= string::SHORTEST;
        for (name, value) in element.attributes().filter(|_| could_hold_grid) {
            if matches!(name.role, Role::Kind | Role::Id) || name.is("class") || name.is("role") {
                part = Part::named_in(value).unwrap_or(part);
            } else if name.raw == "for" && element.name().raw != "label" {
                part = Part::Solution;
            }
        }
        let is_named = matches!(role, Role::Puzzle | Role::Pack)
            || matches!(part, Part::Puzzle | Part::Solution | Part::Progress);
        Self {
            kind: self.kind_of(element.name().family),
            role,
            part,
            is_in_puzzle: self.is_in_puzzle || is_named,
            is_chosen: self.is_chosen || is_chosen,
            is_in_result: self.is_in_result || result::is_result(element),
            ..self
        }
    }

    /// The kind of place of a child.
    #[inline]
    pub const fn kind_of(&self, family: u64) -> PathKind {
        PathKind { path: mix(self.kind.path, family), parent: self.kind.path, name: family }
    }

    pub const fn may_read(&self, options: &ReadOptions) -> bool {
        self.is_chosen || options.element.is_none()
    }

    pub const fn evidence(&self) -> Evidence {
        match self.role {
            Role::Puzzle | Role::Givens | Role::Solution => Evidence::Named,
            Role::Grid if self.is_in_puzzle => Evidence::Named,
            _ if self.is_chosen => Evidence::Named,
            _ if self.is_in_puzzle => Evidence::Nearby,
            _ => Evidence::None,
        }
    }

    /// What the options state, or else the source.
    pub fn layout(&self, options: &ReadOptions) -> Layout {
        Layout {
            size: options.layout.as_ref().map(|rules| rules.size()).or(self.layout.size),
            base: options.base.or(self.layout.base),
            locates: options.locates,
        }
    }

    /// For a grid in its text or its children.
    pub fn setting(&self, options: &ReadOptions) -> Setting {
        let (evidence, stated_size) = (self.evidence(), self.layout(options).size);
        Setting { kind: self.kind, role: self.role, part: self.part, evidence, stated_size }
    }

    pub fn attribute_setting(&self, name: &Name, options: &ReadOptions) -> Setting {
        let evidence = match name.role {
            Role::Puzzle | Role::Givens | Role::Solution => Evidence::Named,
            Role::Grid | Role::Value => self.evidence(),
            _ => Evidence::None,
        };
        // The element stands in for its attribute, so that `<a x="…"/>` and `<b x="…"/>` are siblings.
        let with = |hash: u64| mix(hash, name.attribute_family());
        let kind = PathKind {
            path: with(self.kind.path),
            parent: with(self.kind.parent),
            name: with(self.kind.name),
        };
        let part = self.part.inside(name.role);
        Setting { kind, role: name.role, part, evidence, ..self.setting(options) }
    }
}
