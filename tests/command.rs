//! The main command, `check` and `explain`, as their users run them.

use std::io::Read;

use crate::support::command::{Sandbox, pipe};
use crate::support::reference::{Houses, text, thinned};
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, multiple, pack, unsolvable};
use fastrand::Rng;
use serde_json::json;

fn values(grid: &str) -> Vec<u8> {
    grid.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect()
}

#[test]
fn each_status_has_its_line_message_and_exit_status() {
    let houses = Houses::classic();
    assert_eq!(houses.solutions(&values(PUZZLE), 2), [values(SOLUTION)]);
    assert!(houses.solutions(&values(&unsolvable()), 1).is_empty());
    for (givens, line, status, words) in [
        (PUZZLE.to_owned(), format!("{SOLUTION} unique\n"), 0, ""),
        (
            multiple(),
            format!("{} multiple\n", text(&houses.least(&values(&multiple())))),
            0,
            "<stdin>:2:1: warning: the puzzle has multiple",
        ),
        (unsolvable(), format!("{} unsolvable\n", unsolvable()), 1, "unsolvable"),
        (invalid(), format!("{} invalid\n", invalid()), 1, "r1c2 and r2c2 both hold 3"),
    ] {
        assert_eq!(pipe("--to line", pack(&[&givens])).ends(status, words).stdout, line);
    }
}

#[test]
fn jsonl_has_labels_and_null_for_no_solution() {
    let run = pipe(
        "--to jsonl",
        format!("<puzzles author='A \"B\"'>\n<sudoku name='x\\y'>{}</sudoku></puzzles>", invalid()),
    );
    let expected = json!({"number": 1, "name": "x\\y", "author": "A \"B\"", "line": 2, "givens": invalid(), "status": "invalid",
        "solution": null, "clash": ["r1c2", "r2c2"]});
    assert_eq!(run.objects(), [expected]);
}

#[test]
fn the_output_is_the_same_on_any_threads_and_back_end() {
    let (mut rng, houses) = (Rng::with_seed(8), Houses::classic());
    let grids: Vec<Vec<u8>> = (0..20).map(|_| houses.filled(&mut rng)).collect();
    let games: Vec<String> =
        (0..3000).map(|index| text(&thinned(&mut rng, &grids[index % 20], 25 + index % 30))).collect();
    let input = pack(&games.iter().map(String::as_str).collect::<Vec<_>>());
    let one = pipe("--to jsonl -j1", &input).ends(0, "more not listed: multiple");
    assert_eq!(one.stderr.lines().count(), 6, "five warnings and a count");
    assert!(
        one.objects().iter().zip(&games).all(|(object, game)| object["givens"] == *game)
            && one.objects().len() == 3000
    );
    for options in ["-j2", "-j7", "-j3 --portable"] {
        assert!(pipe(&format!("--to jsonl {options}"), &input) == one, "{options}");
    }
}

#[test]
fn an_error_shows_its_line() {
    let run = pipe("", "<a>\n  <b></c>\n</a>").ends(2, "");
    assert_eq!(
        run.stderr,
        "<stdin>:2:6: error: not well-formed: expected </b>, found </c>\n  |   <b></c>\n  |      ^\n"
    );
    assert_eq!(run.stdout, "");
    pipe("", "<a/>").ends(2, "no puzzle found");
    pipe("absent.xml", "").ends(2, "absent.xml: error: cannot read");
}

#[test]
fn the_extension_chooses_the_format_and_a_failure_keeps_the_old_file() {
    let sandbox = Sandbox::with(&[
        ("good.xml", &pack(&[PUZZLE])),
        ("cut.xml", pack(&[PUZZLE; 3000]).trim_end_matches("</opensudoku>\n")),
    ]);
    sandbox.run("good.xml -o out/a.txt").ends(2, "cannot write out/a.txt");
    sandbox.run("good.xml -o a.txt").ok();
    for failing in ["cut.xml -o a.txt", "good.xml absent.xml -o a.txt"] {
        sandbox.run(failing).ends(2, "");
        assert_eq!(sandbox.read("a.txt"), format!("{SOLUTION} unique\n"));
    }
    sandbox.run("good.xml -o good.xml").ends(2, "never overwrites");
    assert_eq!(sandbox.list(""), ["a.txt", "cut.xml", "good.xml"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::with(&[("pack.xml", &pack(&[PUZZLE; 5000]))]);
    let mut child = sandbox.command(&["pack.xml"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn select_takes_numbers_ranges_and_names() {
    let numbers = |choices: &str| {
        let run = pipe(&format!("--to jsonl {choices}"), std::fs::read(fixture("week.xml")).unwrap());
        (
            run.status,
            run.objects().iter().map(|object| object["number"].as_u64().unwrap()).collect::<Vec<_>>(),
        )
    };
    assert_eq!(numbers("--select 1,3-4 --select sunday"), (0, vec![1, 3, 4, 7]));
    assert_eq!(numbers("--select 6-"), (0, vec![6, 7]));
    assert_eq!(numbers("--select 8"), (2, vec![]));
}

#[test]
fn check_fails_for_several_solutions_and_shows_where() {
    let open: String = SOLUTION
        .char_indices()
        .map(|(index, symbol)| if RECTANGLE.contains(&index) { '.' } else { symbol })
        .collect();
    let run = pipe("check", pack(&[PUZZLE, &open]))
        .ends(1, "<stdin>:3:1: error: the puzzle has multiple solutions");
    assert!(
        RECTANGLE.iter().all(|index| run.stderr.contains(&format!("r{}c{} (", index / 9 + 1, index % 9 + 1))),
        "{}",
        run.stderr
    );
    assert_eq!(run.stdout, "");
    assert_eq!(pipe("check --quiet", pack(&[PUZZLE, &open])).ends(1, "").stderr, "");
    pipe("check", pack(&[PUZZLE, PUZZLE])).ok();
    pipe("check --duplicates", pack(&[PUZZLE, PUZZLE])).ends(1, "duplicate of the one at <stdin>:2:1");
}

/// The solution has two digits crosswise in these cells.
const RECTANGLE: [usize; 4] = [6, 7, 33, 34];

#[test]
fn a_wrong_stored_solution_warns_and_fails_a_check() {
    let input = format!(
        "<s><problem>{PUZZLE}</problem><solved>92{}</solved></s>",
        SOLUTION[2..].replacen('6', "7", 1)
    );
    pipe("--to line", &input).ends(0, "it has 7 in r1c4, where 6 belongs");
    pipe("check", &input).ends(1, "stored solution");
}

#[test]
fn reports_count_puzzles_failures_and_errors() {
    let input = pack(&[PUZZLE, &invalid(), &PUZZLE[1..]]);
    let report: serde_json::Value =
        serde_json::from_str(&pipe("check --report json", &input).ends(2, "").stdout).unwrap();
    assert_eq!(
        json!([report["ok"], report["puzzles"], report["failed"], report["errors"]]),
        json!([false, 2, 1, 1])
    );
    assert_eq!(report["results"][1]["problems"][0]["problem"], "invalid");
    assert!(pipe("check absent.xml --report json", "").ends(2, "").stdout.contains(r#""ok":false"#));
    let junit = pipe("check --report junit", &input).stdout;
    assert!(
        junit.contains(r#"<testsuites tests="3" failures="1" errors="1">"#)
            && junit.matches("<testcase").count() == 3,
        "{junit}"
    );
}

#[test]
fn singles_prints_the_published_report() {
    let board =
        ".6.1.4.5...83.56..2.......18..4.7..6..6...3..7..9.1..45.......2..72.69...4.5.8.7.".replace('.', " ");
    let published = "963174258178325649254689731821437596496852317735961824589713462317246985642598173";
    let report = crate::support::by_rows(published, |row| {
        row.chars().map(|digit| format!("{digit} ")).collect::<String>() + "\n"
    });
    let singles = |board: &str| Sandbox::with(&[]).feed(&["explain", "--singles", "--board", board], "");
    assert_eq!(singles(&board).ok(), report + "SUCCESS!!!\n");
    assert_eq!(
        singles(&" ".repeat(81)).ends(1, "").stdout,
        ("123456789 ".repeat(9) + "\n").repeat(9) + "FAILED!!!\n"
    );
    assert!(singles(&invalid()).ends(1, "r1c2").stdout.ends_with("FAILED!!!\n"));
}

#[test]
fn explained_steps_place_the_true_digits_and_give_the_rating() {
    let puzzle = crate::support::only(std::fs::read(fixture("puzzle.xml")).unwrap()).givens().to_string();
    let explanation = &pipe("explain --to jsonl", &puzzle).objects()[0];
    let mut grid = puzzle.as_bytes().to_vec();
    for place in
        explanation["steps"].as_array().unwrap().iter().flat_map(|step| step["places"].as_array().unwrap())
    {
        let cell = place["cell"].as_str().unwrap().as_bytes();
        grid[usize::from((cell[1] - b'1') * 9 + cell[3] - b'1')] =
            b'0' + place["digit"].as_u64().unwrap() as u8;
    }
    assert_eq!(grid, text(&Houses::classic().solutions(&values(&puzzle), 1)[0]).as_bytes());
    let hardest = explanation["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["rating"].as_f64().unwrap())
        .fold(0.0, f64::max);
    assert_eq!(pipe("--to jsonl --rate", &puzzle).objects()[0]["rating"], hardest);
    assert!(pipe("explain", multiple()).ends(1, "").stdout.contains("The techniques run out here"));
}

#[test]
fn help_completions_and_the_man_page_come_from_the_options() {
    assert!(pipe("--help", "").ok().contains("Exit status:"));
    assert!(pipe("completions bash", "").ok().contains("--per-page"));
    assert!(pipe("man", "").ok().contains(r"\-\-duplicates"));
}

#[test]
fn every_junit_case_has_a_name_of_its_own() {
    let sandbox = Sandbox::with(&[("p.xml", &pack(&[PUZZLE, &PUZZLE[1..], &PUZZLE[2..]]))]);
    let junit =
        sandbox.run(&format!("check p.xml no.xml --board {PUZZLE} --board {PUZZLE} --report junit")).stdout;
    let names: Vec<&str> = junit
        .lines()
        .filter(|line| line.contains("<testcase"))
        .map(|line| line.split('"').nth(5).unwrap())
        .collect();
    assert_eq!(names, ["puzzle 1", "puzzle 2", "puzzle 3", "input: unreadable", "puzzle 1", "puzzle 1 (2)"]);
}

#[test]
fn a_mistyped_command_is_no_missing_file() {
    for (typed, meant) in [
        ("chek", "check"),
        ("Explain", "explain"),
        ("generaet --count 3", "generate"),
        ("saxn -s:a.xml", "saxon"),
    ] {
        pipe(typed, PUZZLE).ends(2, &format!("the nearest command is \"{meant}\""));
    }
    assert_eq!(pipe("solve -", PUZZLE).ends(2, "no command or file \"solve\"").stdout, "");
    pipe("week.xml", PUZZLE).ends(2, "cannot read");
    for late in ["-q check -", "-j2 generate --count 2"] {
        assert_eq!(pipe(late, PUZZLE).ends(2, "must come first").stdout, "");
    }
    pipe("--title check week.xml", PUZZLE).ends(2, "cannot read");
    assert_eq!(pipe("help check", "").ok(), pipe("check --help", "").stdout);
    Sandbox::with(&[("chek", PUZZLE)]).run("chek").ok();
}

#[test]
fn hints_name_the_commands_options() {
    let sparse = "<sudoku><c row='1' col='2' v='9'/><c row='3' col='3' v='8'/></sudoku>";
    let words = "1 was taken, and --base 0 states otherwise";
    assert!(pipe("check --report json", sparse).ends(1, words).stdout.contains(words));
    pipe("--to line --rate", PUZZLE).ends(2, "--rate does not apply to --to line");
}

#[test]
fn json_spells_out_what_could_break_a_line_and_csv_quotes_are_undone() {
    let run = pipe(
        "--to jsonl",
        format!("name,puzzle,author\n\"5\"\" \u{8}disk\u{2028}, é\",{PUZZLE}, \"B, C\"\n"),
    );
    assert!(
        run.stdout.starts_with(r#"{"number":1,"name":"5\" \u0008disk\u2028, é","author":"B, C","#),
        "{run:?}"
    );
}
