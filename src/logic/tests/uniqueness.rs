//! Unique rectangles and loops, and the positions in which they would be false.

use super::position::Position;
use crate::model::Rules;

/// Two corners with just 1 and 2, whose naked pair is used up.
fn floor() -> Position {
    Position::classic().holding("12", &[11, 14]).confining("12", "row 1", &[11, 14])
}

/// Three corners with just 1 and 2, whose naked pairs are used up.
fn three_corners(rules: Rules) -> Position {
    Position::under(rules)
        .holding("12", &[11, 14, 21])
        .confining("12", "row 1", &[11, 14])
        .confining("12", "column 1", &[11, 21])
        .confining("12", "box 1", &[11, 21])
}

#[test]
fn one_roof_cell_loses_the_pair() {
    assert_eq!(
        three_corners(Rules::CLASSIC).removes("unique rectangle 4.5", "12", &[24]),
        "To stop 1 and 2 from swapping in r1c1, r1c4, r2c1 and r2c4 for a second solution, \
         r2c4 must be 3, 4, 5, 6, 7, 8 or 9, so remove 1 and 2 from r2c4."
    );
}

#[test]
fn a_rectangle_needs_a_unique_puzzle() {
    assert_eq!(three_corners(Rules::CLASSIC).ambiguous().steps(), []);
}

#[test]
fn a_corner_alone_in_a_further_house_cannot_swap() {
    for rules in [Rules::CLASSIC.and_diagonals(), Rules::CLASSIC.and_hyper().unwrap()] {
        assert!(three_corners(rules).steps().iter().all(|step| !step.technique.name().starts_with("unique")));
    }
}

#[test]
fn corners_swap_only_if_every_cage_holds_two_or_none() {
    let has_rectangle = |list, text| {
        let steps = three_corners(Rules::CLASSIC.and_list(list, text).unwrap()).steps();
        steps.iter().any(|step| step.technique.name() == "unique rectangle")
    };
    assert!(has_rectangle("cages", "3=r1c1+r2c1"));
    assert!(!has_rectangle("cages", "9=r2c4+r2c5"));
    assert!(has_rectangle("odd", "r2c5"));
    assert!(!has_rectangle("odd", "r2c4"));
}

#[test]
fn corners_in_four_boxes_cannot_swap() {
    assert_eq!(floor().holding("12", &[41]).confining("12", "column 1", &[11, 41]).steps(), []);
}

#[test]
fn one_extra_digit_leaves_the_cells_that_see_the_roof() {
    floor().holding("123", &[21, 24]).removes("unique rectangle 4.5", "3", &[22, 23, 25, 26, 27, 28, 29]);
}

#[test]
fn the_roof_joins_a_naked_set() {
    let position = floor().holding("1234", &[21, 24]).holding("34", &[27]);
    position.removes("unique rectangle 4.6", "34", &[22, 23, 25, 26, 28, 29]);
}

#[test]
fn the_roof_joins_a_hidden_set() {
    let position = floor().confining("12", "row 2", &[21, 24, 27]);
    position.removes("unique rectangle 4.5", "3456789", &[27]);
}

#[test]
fn a_digit_locked_in_the_roof_drives_out_the_other() {
    // The further limits use up the X-wing and the claiming that the first one brings.
    let position = floor().confining("1", "row 2", &[21, 24]);
    let position = position.confining("1", "row 3", &[37, 38, 39]);
    let position = position.confining("1", "column 1", &[11, 21]).confining("1", "column 4", &[14, 24]);
    position.removes("unique rectangle 4.5", "2", &[21, 24]);
}

#[test]
fn a_loop_of_six_cells() {
    Position::classic()
        .holding("12", &[11, 14, 24, 27, 31])
        .confining("12", "row 1", &[11, 14])
        .confining("12", "row 2", &[24, 27])
        .confining("12", "column 1", &[11, 31])
        .confining("12", "column 4", &[14, 24])
        .confining("12", "box 1", &[11, 31])
        .confining("12", "box 2", &[14, 24])
        .removes("unique loop 4.6", "12", &[37]);
}
