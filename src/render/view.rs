//! A grid as the templates see it: each cell with its digit, borders and shading.

use std::cell::OnceCell;

use super::options::Show;
use crate::model::{Cell, Digit, Entry, Grid, Outcome, Rules};

#[derive(Clone, Copy)]
pub struct CellView {
    pub place: Cell,
    pub digit: Option<Digit>,
    pub is_given: bool,
    pub clashes: bool,
    /// Whether a box or region ends on that side, or the grid does.
    pub wall_above: bool,
    pub wall_left: bool,
    pub wall_below: bool,
    pub wall_right: bool,
    pub in_window: bool,
    pub on_falling: bool,
    pub on_rising: bool,
}

impl CellView {
    pub const fn value(&self) -> u8 {
        if let Some(digit) = self.digit { digit.get() } else { 0 }
    }

    pub const fn is_shaded(&self) -> bool {
        self.in_window || self.on_falling || self.on_rising
    }

    /// The sides that have a wall, as CSS calls them.
    pub fn walls(&self) -> impl Iterator<Item = &'static str> + use<> {
        let sides = [
            (self.wall_above, "top"),
            (self.wall_right, "right"),
            (self.wall_below, "bottom"),
            (self.wall_left, "left"),
        ];
        sides.into_iter().filter_map(|(has_wall, side)| has_wall.then_some(side))
    }

    pub fn classes(&self) -> String {
        let classes = [
            (self.is_given, "given"),
            (self.clashes, "clash"),
            (self.wall_above && self.place.row > 1, "top"),
            (self.wall_left && self.place.column > 1, "left"),
            (self.in_window, "hyper"),
            (self.on_falling, "falling"),
            (self.on_rising, "rising"),
        ];
        classes.iter().filter(|(applies, _)| *applies).map(|&(_, class)| class).collect::<Vec<_>>().join(" ")
    }
}

pub struct GridView<'a> {
    pub rules: &'a Rules,
    pub givens: &'a Grid,
    pub shown: &'a Grid,
    pub is_solution: bool,
    /// Whether givens clash, and are to be marked.
    pub has_clashes: bool,
    /// Most grids are written from a stencil, and never need these.
    cells: OnceCell<Vec<CellView>>,
}

impl<'a> GridView<'a> {
    /// Shows `shown`, with the cells of `givens` set apart.
    pub const fn new(givens: &'a Grid, shown: &'a Grid) -> Self {
        Self {
            rules: givens.rules(),
            givens,
            shown,
            is_solution: false,
            has_clashes: false,
            cells: OnceCell::new(),
        }
    }

    pub const fn puzzle(entry: &Entry<'a>) -> Self {
        let mut view = Self::new(entry.givens(), entry.givens());
        view.has_clashes = matches!(entry.outcome, Outcome::Invalid(_));
        view
    }

    pub fn solution(entry: &Entry<'a>) -> Option<Self> {
        Some(Self { is_solution: true, ..Self::new(entry.givens(), entry.outcome.solution()?) })
    }

    pub fn cells(&self) -> &[CellView] {
        self.cells.get_or_init(|| {
            let (rules, size) = (self.rules, self.size());
            let regions: Vec<u8> = rules.board().regions();
            let windows =
                rules.houses().into_iter().filter(|house| house.kind == crate::model::HouseKind::Window);
            let in_windows: Vec<usize> = windows.flat_map(|house| house.cells).collect();
            let clashes = self.has_clashes.then(|| self.givens.clashes()).into_iter().flatten();
            let clashing: Vec<Cell> = clashes.flat_map(|clash| [clash.first, clash.second]).collect();
            let cell = |index: usize| {
                let place = Cell::at(index, size);
                let wall = |neighbour: Cell| {
                    rules.board().index(neighbour).is_none_or(|other| regions[other] != regions[index])
                };
                CellView {
                    place,
                    digit: Digit::new(self.shown.values()[index]),
                    is_given: self.givens.values()[index] != 0,
                    clashes: clashing.contains(&place),
                    wall_above: wall(Cell::new(place.row - 1, place.column)),
                    wall_left: wall(Cell::new(place.row, place.column - 1)),
                    wall_below: wall(Cell::new(place.row + 1, place.column)),
                    wall_right: wall(Cell::new(place.row, place.column + 1)),
                    in_window: in_windows.contains(&index),
                    on_falling: rules.has_diagonals() && place.row == place.column,
                    on_rising: rules.has_diagonals() && place.row + place.column == size + 1,
                }
            };
            (0..size * size).map(cell).collect()
        })
    }

    /// The one or two grids to show of a puzzle.
    pub fn shown(entry: &Entry<'a>, show: Show) -> Vec<Self> {
        let solution = (show != Show::Puzzle).then(|| Self::solution(entry)).flatten();
        let puzzle = (show != Show::Solution || solution.is_none()).then(|| Self::puzzle(entry));
        puzzle.into_iter().chain(solution).collect()
    }

    pub fn size(&self) -> usize {
        self.rules.size()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[CellView]> {
        self.cells().chunks(self.size())
    }

    /// The attributes from which a reader gets the rules back. Classic rules need none.
    pub fn rule_attributes(&self) -> Vec<(&'static str, String)> {
        if self.rules.is_classic() { Vec::new() } else { rule_fields(self.rules) }
    }
}

/// The size, the boxes or regions, and the further rules, each as a name and a value.
pub fn rule_fields(rules: &Rules) -> Vec<(&'static str, String)> {
    let mut fields = vec![("size", rules.size().to_string())];
    fields.push(box_shape(rules).map_or_else(|| ("regions", region_map(rules)), |shape| ("box", shape)));
    fields.extend(variant_list(rules).map(|variants| ("rules", variants)));
    fields
}

/// As in `3x2`. A jigsaw has none.
pub fn box_shape(rules: &Rules) -> Option<String> {
    rules.box_shape().map(|(width, height)| format!("{width}x{height}"))
}

/// A symbol for each cell's region.
pub fn region_map(rules: &Rules) -> String {
    rules.board().regions().into_iter().map(|region| char::from(Digit::symbol(region + 1))).collect()
}

pub fn variant_list(rules: &Rules) -> Option<String> {
    Some(rules.variants().collect::<Vec<_>>().join(" ")).filter(|list| !list.is_empty())
}
