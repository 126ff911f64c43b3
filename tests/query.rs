//! Choosing and ordering, through the command.

use crate::support::command::{Run, Sandbox, pipe};
use crate::support::{PUZZLE, fixture, multiple, other, pack, unsolvable};

fn week() -> String {
    std::fs::read_to_string(fixture("week.xml")).unwrap()
}

/// A pack whose puzzles have these values of a label.
fn labelled(label: &str, values: &[&str]) -> String {
    let game = |value: &&str| format!("<game {label}='{value}' data='{PUZZLE}'/>\n");
    format!("<pack>\n{}</pack>", values.iter().map(game).collect::<String>())
}

fn numbers_of(run: &Run) -> Vec<u64> {
    run.objects().iter().map(|object| object["number"].as_u64().unwrap()).collect()
}

fn run(arguments: &[&str], input: &str) -> Run {
    Sandbox::with(&[]).feed(&[&["--to", "jsonl"], arguments].concat(), input)
}

#[track_caller]
fn chosen(test: &str, input: &str) -> Vec<u64> {
    numbers_of(&run(&["--where", test], input))
}

#[track_caller]
fn sorted(fields: &str, input: &str) -> Vec<u64> {
    numbers_of(&run(&["--sort", fields], input))
}

#[test]
fn conditions_agree_with_the_rated_output() {
    let (input, all) = (week(), run(&["--rate"], &week()).objects());
    let those = |test: &dyn Fn(&serde_json::Value) -> bool| -> Vec<u64> {
        all.iter().filter(|own| test(own)).map(|own| own["number"].as_u64().unwrap()).collect()
    };
    let clues = |own: &serde_json::Value| own["givens"].as_str().unwrap().replace('.', "").len();
    for (test, expected) in [
        ("grade=easy,Medium", those(&|own| own["grade"] == "easy" || own["grade"] == "medium")),
        ("grade != easy, medium", those(&|own| own["grade"] == "hard" || own["grade"] == "diabolical")),
        ("grade>medium", those(&|own| own["grade"] == "hard" || own["grade"] == "diabolical")),
        ("rating>=2", those(&|own| own["rating"].as_f64().unwrap() >= 2.0)),
        ("rating<2", those(&|own| own["rating"].as_f64().unwrap() < 2.0)),
        ("rating=1.2", those(&|own| own["rating"] == 1.2)),
        ("clues<=30", those(&|own| clues(own) <= 30)),
    ] {
        assert!((1..7).contains(&expected.len()), "{test}");
        assert_eq!(chosen(test, &input), expected, "{test}");
    }
    let both = run(&["--where", "grade=easy", "--where", "name!=monday"], &input);
    assert_eq!(both.objects(), all[1..2]);
    assert_eq!(pipe("--to line --where grade=easy", &input).ok().lines().count(), 2);
}

#[test]
fn sizes_rules_and_statuses_can_be_chosen() {
    let variants = std::fs::read_to_string(fixture("variants.xml")).unwrap();
    for (test, expected) in [
        ("size<9", &[1, 2][..]),
        ("size=16x16", &[6]),
        ("rules=classic", &[1, 2, 6]),
        ("rules=jigsaw,diagonal", &[3, 5]),
        ("rules!=classic,hyper", &[3, 5]),
    ] {
        assert_eq!(chosen(test, &variants), expected, "{test}");
    }
    let mixed = pack(&[&multiple(), PUZZLE, &unsolvable()]);
    assert_eq!(run(&["--where", "status=unique"], &mixed).ends(0, "").stderr, "");
    assert_eq!(chosen("status!=unique", &mixed), [1, 3]);
    run(&["--where", "rating>0"], &mixed).ends(0, "note: 2 puzzles were left out for lack of a rating");
}

#[test]
fn labels_compare_as_people_read_them() {
    let names = labelled("name", &["Day 10", "day 9", "Émile", "Doe, Jane", "Zoe"]);
    assert_eq!(sorted("name", &names), [2, 1, 4, 3, 5]);
    assert_eq!(chosen("name=Doe, Jane", &names), [4]);
    assert_eq!(chosen("name=E\u{301}MILE,zoe", &names), [3, 5]);
    assert_eq!(sorted("level", &labelled("level", &["Hard", "expert", "easy", "medium"])), [3, 4, 1, 2]);
    assert_eq!(sorted("level", &labelled("level", &["1.5", "10", "1.25", "2"])), [3, 1, 4, 2]);
    let mixed = run(&["--where", "level>=hard"], &labelled("level", &["easy", "evil", "3", ""]));
    assert_eq!(numbers_of(&mixed.ends(0, "2 puzzles were left out for lack of a level")), [2]);
}

#[test]
fn dates_compare_as_dates() {
    let input = labelled("date", &["2 Jan 2027", "2026-12-25T08:00:00Z", "31.10.2026", "", "12/26/2026"]);
    assert_eq!(sorted("date", &input), [3, 2, 5, 1, 4]);
    assert_eq!(sorted("-date", &input), [1, 5, 2, 3, 4]);
    assert_eq!(chosen("date=2026-12", &input), [2, 5]);
    assert_eq!(chosen("date>December 25, 2026", &input), [1, 5]);
    let sandbox = Sandbox::with(&[("a.xml", &input)]);
    let until = |seconds: &str| {
        let mut command = sandbox.command(&["a.xml", "--to", "sdm", "--where", "date<=today"]);
        let output =
            command.env("SOURCE_DATE_EPOCH", seconds).env("TZ", "Pacific/Kiritimati").output().unwrap();
        (output.status.code().unwrap(), output.stdout.len() / 82)
    };
    // The last second of 25 December 2026, and the next.
    assert_eq!([until("1798243199"), until("1798243200"), until("soon")], [(0, 2), (0, 3), (2, 0)]);

    let doubtful = labelled("date", &["2026-01-01", "03/04/2026"]);
    run(&["--where", "date<2027"], &doubtful).ends(2, "3:1: error: the date \"03/04/2026\" is ambiguous");
    run(&["--sort", "date"], &doubtful).ends(2, "--date-order dmy or mdy");
    assert_eq!(numbers_of(&run(&["--where", "date=2026-04", "--date-order", "dmy"], &doubtful)), [2]);
}

#[test]
fn a_test_that_cannot_be_meant_is_refused() {
    for (test, words) in [
        ("colour=red", "the fields are grade, rating"),
        ("grade", "expected a field"),
        ("rating=>3", "expected a field"),
        ("grade=simple", "none of easy, medium, hard, diabolical"),
        ("clues<many", "no number"),
        ("clues<1,2", "only = and != take a list"),
        ("status>unique", "takes only = and !="),
        ("date<03/04/2026", "ambiguous"),
        ("clues>80", "no puzzle found with clues>80, of 7"),
    ] {
        assert_eq!(run(&["--where", test], &week()).ends(2, words).stdout, "");
    }
}

#[test]
fn sorting_is_stable_and_comes_before_the_limit() {
    let mut expected: Vec<(u64, u64)> = (1..=3000).map(|number| (number * 7 % 5, number)).collect();
    let levels: Vec<String> = expected.iter().map(|(level, _)| level.to_string()).collect();
    let input = labelled("level", &levels.iter().map(String::as_str).collect::<Vec<_>>());
    expected.sort_by_key(|&(level, _)| std::cmp::Reverse(level));
    let expected: Vec<u64> = expected.into_iter().map(|(_, number)| number).collect();
    assert_eq!(sorted("-level", &input), expected);
    for threads in ["-j1", "-j3"] {
        assert_eq!(
            numbers_of(&run(&["--sort", "-level", "--limit", "700", threads], &input)),
            expected[..700]
        );
    }
    assert_eq!(numbers_of(&run(&["--sort", "level,-number", "--limit", "2"], &input)), [3000, 2995]);
    assert_eq!(numbers_of(&run(&["--where", "level=1", "--limit", "3", "--renumber"], &input)), [1, 2, 3]);
    assert_eq!(sorted("grade,-date", &week()), [2, 1, 7, 6, 3, 5, 4]);
}

#[test]
fn a_lone_choice_gets_the_page_of_a_lone_puzzle() {
    let (input, page) = (week(), |options: &str| format!("--theme modern {options}"));
    let expected = pipe(&page("--select 7"), &input).ok();
    for options in ["--where name=sunday", "--sort -date --limit 1"] {
        assert_eq!(pipe(&page(options), &input).ok(), expected, "{options}");
    }
}

#[test]
fn repeats_are_named_or_dropped_across_files() {
    let sandbox =
        Sandbox::with(&[("in/a.sdm", PUZZLE), ("in/b.xml", &pack(&[&multiple(), &other(), PUZZLE]))]);
    let exact =
        sandbox.run("check --duplicates in --where status=unique").ends(1, "3 puzzles checked, 1 failed");
    assert!(exact.stderr.contains("b.xml:4:1: error: the puzzle is a duplicate of the one at in/a.sdm:1:1"));
    let words = "b.xml:3:1: error: the puzzle is equivalent to the one at in/a.sdm:1:1";
    sandbox.run("check --duplicates=equivalent in").ends(1, words);
    let kept = sandbox.run("in --distinct --to sdm").ends(0, "2 puzzles were left out for repeating");
    assert_eq!(kept.stdout, format!("{PUZZLE}\n{}\n", multiple()).replace('.', "0"));
    sandbox.run("in --distinct --to sdm -o out/").ok();
    assert_eq!(sandbox.read("out/b.sdm"), format!("{}\n", multiple()).replace('.', "0"));
}

#[test]
fn a_stated_level_must_be_the_grade_if_it_is_one() {
    let grade = run(&["--rate"], PUZZLE).objects()[0]["grade"].as_str().unwrap().to_owned();
    let input = labelled("level", &[&grade.to_uppercase(), "expert", "Easy", "3"]);
    pipe("check", &input).ok();
    let words = format!("4:1: error: its level is Easy, but its grade is {grade}");
    pipe("check --levels", &input).ends(1, &words).ends(1, "4 puzzles checked, 1 failed");
}

#[test]
fn in_a_folder_a_file_without_a_match_is_skipped_and_stale_pages_are_pruned() {
    let sandbox = Sandbox::with(&[("in/a.xml", &labelled("level", &["1", "2"])), ("in/b.sdm", PUZZLE)]);
    let build = "in -o out --split --prune --where level=1,2";
    sandbox.run(build).ends(0, "2 files written, 1 skipped");
    sandbox.write("in/a.xml", labelled("level", &["3", "2"]));
    sandbox.run(build).ends(0, "1 pruned");
    assert_eq!(sandbox.list("out"), ["a/002.html"]);
}
