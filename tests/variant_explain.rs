//! `explain` and `--rate` on killers and overlapping grids, in each form.

use crate::support::command::pipe;

/// Cut from 1234 3412 2143 4321.
const KILLER: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~4~R1C3~R2C3.Cage~9~R1C4~R2C4~R3C4.Cage~7~R2C1~R2C2\
                      .Cage~6~R3C1~R4C1.Cage~5~R3C2~R3C3.Cage~5~R4C2~R4C3.Cage~1~R4C4";

/// Two 4x4 grids that share a box.
const TWINS: &str =
    r#"<puzzle size="4" grids="r1c1 r3c3"><givens>.234--3.12--21.32143.14.--1.34--341.</givens></puzzle>"#;
const SOLVED_TWINS: [&str; 6] = ["1234--", "3412--", "214321", "432143", "--1234", "--3412"];

#[test]
fn a_killer_is_explained_and_rated() {
    let text = pipe("explain", KILLER).ok();
    assert!(
        text.starts_with(
            "1. Last cell of a cage (1.0): The cage in r4c4 adds up to 1, so place 1 in r4c4.\n"
        )
    );
    assert!(text.ends_with("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"), "{text}");
    let explanation = &pipe("explain --to jsonl", KILLER).objects()[0];
    assert_eq!((&explanation["size"], &explanation["rules"]), (&4.into(), &"killer".into()));
    assert!(explanation["cages"].as_str().unwrap().starts_with("3=r1c1+r1c2 4=r1c3+r2c3"));
    assert_eq!(pipe("--rate --to jsonl", KILLER).objects()[0]["rating"], explanation["rating"]);
    let page = pipe("explain --to html", KILLER).ok();
    assert!(page.contains(r#"data-corner="9""#) && page.contains(r#"data-counted="15""#));
}

#[test]
fn holes_keep_their_places_in_every_form() {
    let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let lines = |end: &str| SOLVED_TWINS.map(|row| spaced(row) + end).concat();
    assert!(pipe("explain", TWINS).ok().ends_with(&lines("\n")));
    assert_eq!(pipe("explain --singles", TWINS).ok(), lines(" \n") + "SUCCESS!!!\n");

    let explanation = &pipe("explain --to jsonl", TWINS).objects()[0];
    let candidates = explanation["candidates"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap());
    assert_eq!(candidates.collect::<String>(), SOLVED_TWINS.concat());
    let xml = pipe("explain --to xml", TWINS).ok();
    assert!(
        xml.contains(r#"grids="r1c1 r3c3""#)
            && xml.contains("<row><cell>-</cell><cell>-</cell><cell>1</cell>")
    );
    let page = pipe("explain --to html", TWINS).ok();
    assert_eq!((page.matches("<td").count(), page.matches(r#"<td class="hole"></td>"#).count()), (36, 8));
}
