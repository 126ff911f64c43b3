use super::Label;

/// What a path of a mapping gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Puzzle,
    Cells,
    Row,
    Column,
    Value,
    Given,
    Solution,
    Rules,
    Regions,
    Cage,
    Sum,
    Members,
    Label(Label),
}

impl Key {
    pub const ALL: [(Self, &'static str); 18] = [
        (Self::Puzzle, "puzzle"),
        (Self::Cells, "cells"),
        (Self::Row, "row"),
        (Self::Column, "column"),
        (Self::Value, "value"),
        (Self::Given, "given"),
        (Self::Solution, "solution"),
        (Self::Rules, "rules"),
        (Self::Regions, "regions"),
        (Self::Cage, "cage"),
        (Self::Sum, "sum"),
        (Self::Members, "members"),
        (Self::Label(Label::Id), "id"),
        (Self::Label(Label::Name), "name"),
        (Self::Label(Label::Collection), "collection"),
        (Self::Label(Label::Author), "author"),
        (Self::Label(Label::Level), "level"),
        (Self::Label(Label::Date), "date"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.into_iter().find(|&(key, _)| key == self).map_or("", |(_, name)| name)
    }
}
