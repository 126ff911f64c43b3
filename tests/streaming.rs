//! Streaming and short cuts may change the time, and never the result.

use std::io::Read;

use crate::support::command::{Sandbox, pipe};
use crate::support::{PUZZLE, SOLUTION, grids, read, read_with};
use fastrand::Rng;
use gridpress::{ReadOptions, inspect};

/// More than a reader looks ahead.
const MANY: usize = 7000;

/// Another puzzle and its solution for each number below 9!, by renaming the digits.
fn renamed(mut number: usize) -> [String; 2] {
    let (mut left, mut digits) = (b"123456789".to_vec(), Vec::new());
    for count in (1..=9).rev() {
        digits.push(left.remove(number % count));
        number /= count;
    }
    let rename =
        |symbol: u8| char::from(if symbol == b'.' { symbol } else { digits[usize::from(symbol - b'1')] });
    [PUZZLE, SOLUTION].map(|grid| grid.bytes().map(rename).collect())
}

fn listed(which: usize, line: impl Fn(usize, &str) -> String) -> String {
    (0..MANY).map(|number| line(number, &renamed(number)[which])).collect()
}

#[test]
fn answers_at_the_back_of_a_long_book_find_their_puzzles() {
    let book = format!(
        "<book><puzzles>\n{}</puzzles><answers>\n{}</answers></book>",
        listed(0, |id, grid| format!("<puzzle id='{id}'>{grid}</puzzle>\n")),
        listed(1, |id, grid| format!("<answer id='{id}'>{grid}</answer>\n"))
    );
    let [puzzle, answer] = renamed(1);
    assert_eq!(
        pipe("--to source --select 2", &book).ok(),
        format!(
            "<book><puzzles>\n<puzzle id='1'>{puzzle}</puzzle>\n</puzzles><answers>\n<answer id='1'>{answer}</answer>\n</answers></book>"
        )
    );
    pipe("check", book.replace(&answer, SOLUTION)).ends(1, "7000 puzzles checked, 1 failed");
}

#[test]
fn late_answers_are_no_puzzles_in_any_output() {
    let [puzzles, answers] = [0, 1].map(|which| listed(which, |_, grid| format!("{grid}\n")));
    let (text, expected) = (format!("{puzzles}\nSolutions\n{answers}"), puzzles.replace('.', "0"));
    let sandbox = Sandbox::with(&[("in/a.txt", &text)]);
    sandbox.run("in/a.txt -o a.sdm").ok();
    sandbox.run("in -o out --to sdm").ok();
    assert!(
        [sandbox.read("a.sdm"), sandbox.read("out/a.sdm"), pipe("--to sdm", &text).ok()]
            .iter()
            .all(|output| *output == expected)
    );
}

#[test]
fn a_late_rule_or_label_reaches_the_first_puzzle_or_the_run_fails() {
    let pack = |end: &str| {
        format!("<pack>{}{end}</pack>", listed(0, |_, grid| format!("<puzzle>{grid}</puzzle>")).repeat(2))
    };
    pipe("--to line --limit 1", pack("<rules>diagonal</rules>")).ends(1, "error: the puzzle is");
    let (signed, sandbox) = (pack("<author>Kim</author>"), Sandbox::with(&[]));
    sandbox.feed(&["-o", "a.jsonl"], &signed).ok();
    assert_eq!(sandbox.read("a.jsonl").matches("Kim").count(), 2 * MANY);
    // What has gone down a pipe cannot be mended.
    pipe("--to jsonl", &signed).ends(2, "the output with -o");
    assert_eq!(pipe("--to line", &signed).ok().lines().count(), 2 * MANY);
}

/// `inspect` turns every short cut off, and `whole` the streaming.
#[test]
fn every_command_finds_the_same_puzzles() {
    let progress = format!("{}{}", &SOLUTION[..40], &PUZZLE[40..]);
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let shape = rng
            .choice([
                "<grid id='ID'>GRID</grid>",
                "<game name='ID' data='GRID'/>",
                "<e><title>ID</title><g>GRID</g></e>",
            ])
            .unwrap();
        let mut member = |number: usize| {
            let word = rng
                .choice(["p", "p", "p", "p", "current", "solution", "answer", "history", "mask", "diagonal"])
                .unwrap();
            let grid = rng.choice(["{P}", "{P}", "{P}", "{Q}", "{S}", &progress, &PUZZLE[1..]]).unwrap();
            shape
                .replace("ID", &if word == "p" { format!("p{number}") } else { word.into() })
                .replace("GRID", grid)
        };
        let pack = grids(&format!("<pack>{}</pack>", (0..8).map(&mut member).collect::<String>()));
        let (inspection, (puzzles, errors)) =
            (inspect(pack.as_bytes(), &ReadOptions::default()), read(&pack));
        let count: u64 = inspection.runs.iter().map(|run| run.count).sum();
        assert_eq!((count, inspection.errors.len()), (puzzles.len() as u64, errors.len()), "{pack}");

        let mut whole = ReadOptions::default();
        whole.whole = true;
        assert_eq!(format!("{:?}", read_with(&pack, whole).0), format!("{puzzles:?}"));
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let sandbox = Sandbox::with(&[("a.txt", &grids(&("{P}\n".repeat(5000) + "{U}\n")))]);
    for arguments in [&["check", "a.txt", "--report", "json"][..], &["a.txt", "--to", "line"]] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}
