//! The outputs for other programs, and that each reads back.

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, SOLUTION, fixture, other, pack, read, unsolvable};
use serde_json::Value;

fn variants_and_week() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("in/a.xml", std::fs::read(fixture("variants.xml")).unwrap());
    sandbox.write("in/b.xml", std::fs::read(fixture("week.xml")).unwrap());
    let five = "<puzzle regions='1122211122333443344455555' name='Five'>1....2..................3</puzzle>";
    sandbox.write("in/c.xml", five);
    sandbox.write("in/d.xml", pack(&[SOLUTION, &unsolvable()]));
    sandbox
}

#[test]
fn sdm_and_lines_give_the_givens() {
    let input = pack(&[PUZZLE, &other()]);
    assert_eq!(pipe("--to sdm", &input).ok(), format!("{PUZZLE}\n{}\n", other()).replace('.', "0"));
    assert_eq!(pipe("--to line --show puzzle", PUZZLE).ok(), format!("{PUZZLE} unique\n"));
    assert_eq!(pipe("--to line --show both", PUZZLE).ok(), format!("{PUZZLE} {SOLUTION} unique\n"));
    let run = pipe("--to sdm --rules diagonal", PUZZLE).ends(2, "1:1: error: sdm cannot state rules");
    assert_eq!(run.stdout, "");
}

#[test]
fn json_is_one_array_of_the_objects_of_jsonl() {
    let input = pack(&[PUZZLE; 700]);
    let array: Vec<Value> = serde_json::from_str(&pipe("--to json --rate", &input).ok()).unwrap();
    assert_eq!(array, pipe("--to jsonl --rate", &input).objects());
    assert_eq!(array.len(), 700);
}

#[test]
fn json_and_csv_are_chosen_by_extension_and_read_back_whole() {
    let sandbox = variants_and_week();
    let summary = |name: &str| {
        let (puzzles, errors) = read(sandbox.read(name));
        assert_eq!(errors, [], "{name}");
        puzzles.iter().map(|own| (own.givens().clone(), own.metadata().clone())).collect::<Vec<_>>()
    };
    let sources: Vec<_> =
        ["a", "b", "c", "d"].iter().flat_map(|name| summary(&format!("in/{name}.xml"))).collect();
    assert_eq!(sources.len(), 16);
    for name in ["all.json", "all.csv"] {
        sandbox.run(&format!("in --rate -o {name}")).ends(1, "unsolvable");
        assert_eq!(summary(name), sources, "{name}");
    }
    sandbox.run("in/b.xml -o week.sdm").ok();
    assert!(summary("week.sdm").iter().map(|own| &own.0).eq(sources[6..13].iter().map(|own| &own.0)));
}

#[test]
fn a_label_that_starts_like_a_formula_stays_text() {
    for (name, field) in [
        ("=1+1", "'=1+1"),
        ("+49", "'+49"),
        ("-2", "'-2"),
        ("@home", "'@home"),
        ("'=x", "''=x"),
        ("'tis", "'tis"),
        ("a;=1", "\"a;=1\""),
        ("=SUM(1,\"2\")", "\"'=SUM(1,\"\"2\"\")\""),
    ] {
        let table =
            pipe("--to csv", format!("<puzzle><name>{name}</name><grid>{PUZZLE}</grid></puzzle>")).ok();
        let row = format!("1,,{field},,,,,9,3x3,,,{PUZZLE},unique,{SOLUTION},,");
        assert_eq!(table.lines().nth(1), Some(&*row));
        assert_eq!(read(&table).0[0].metadata().name.as_deref(), Some(name));
    }
}

#[test]
fn anyones_csv_may_have_many_columns_small_puzzles_or_regions() {
    let wide = format!("id,name,aaa,bbb,ccc,ddd,eee,puzzle,author,level\n7,Tea,,,,,,{PUZZLE},Kim,easy\n");
    assert_eq!(crate::support::only(wide).metadata().author.as_deref(), Some("Kim"));
    let small = crate::support::only("name,puzzle,solution,clues\nTea,.....14..2.3....,2431314242131324,4\n");
    assert_eq!(small.metadata().name.as_deref(), Some("Tea"));
    assert_eq!(small.stored_solution().unwrap().to_string(), "2431314242131324");
    let regions = "111222333111222333114222333414555666444555666444555667888999767888999777888999777";
    assert!(
        crate::support::only(format!("regions,puzzle\n{regions},{PUZZLE}\n")).givens().rules().is_jigsaw()
    );
}
