//! Whole runs of the command beside their yardsticks: `cargo bench --bench command [-- FILE]`.
//! A comparison is left out if its other program is not installed.

mod killers;
mod large;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use gridpress::Grid;

const GRIDPRESS: &str = env!("CARGO_BIN_EXE_gridpress");
/// The exit statuses of a SAT solver.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;

struct Bench<'a> {
    folder: &'a Path,
}

impl Bench<'_> {
    /// Runs words with spaces between them, and returns whether the program exists. `<FILE` is input.
    fn run(&self, line: &str) -> bool {
        let (line, input) = line.split_once(" <").map_or((line, None), |(line, input)| (line, Some(input)));
        let mut words = line.split(' ');
        let program = words.next().filter(|&program| program != "gridpress").unwrap_or(GRIDPRESS);
        let input = input.map_or(Stdio::null(), |name| {
            File::open(self.folder.join(name)).expect("the input exists").into()
        });
        let status = Command::new(program)
            .args(words)
            .current_dir(self.folder)
            .stdin(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        status
            .inspect(|status| {
                assert!(matches!(status.code(), Some(0 | 1 | SATISFIABLE | UNSATISFIABLE)), "{line} failed")
            })
            .is_ok()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).expect("the scratch folder is writable");
    }

    /// Prints the time of the first command over that of the second. `#` is new in each run.
    fn compare(&self, name: &str, lines: [&str; 2]) {
        if !lines.iter().all(|line| self.run(&line.replace('#', "0"))) {
            return;
        }
        let [mut first, mut second] = lines.map(|line| {
            let mut numbers = 1..;
            move || _ = self.run(&line.replace('#', &numbers.next().unwrap_or(0).to_string()))
        });
        report(name, support::race([&mut first, &mut second]));
    }

    /// Compares large grids with cadical. It takes one run to find the solution and another to prove that
    /// there is no second. As that run learns nothing from the first, it is also compared alone.
    fn large_grids(&self, side: usize, count: usize) {
        if !self.run("cadical --version") {
            return;
        }
        let mut rng = Rng::with_seed(3);
        for number in 0..count {
            let puzzle = large::puzzle(side, &mut rng);
            self.write(&format!("{number}.txt"), &puzzle.to_string());
            for (job, formula) in ["find", "prove"].into_iter().zip(large::formulas(&puzzle)) {
                self.write(&format!("{job}{number}.cnf"), &formula);
            }
        }
        let lines = ["cadical -q find#.cnf", "cadical -q prove#.cnf", "gridpress check #.txt"];
        let [mut find, mut prove, mut check] = lines.map(|line| {
            move || (0..count).for_each(|number| _ = self.run(&line.replace('#', &number.to_string())))
        });
        let [find, prove, check] = support::race([&mut find, &mut prove, &mut check]);
        report(&format!("cadical / check, on {count} of {0}x{0}", side * side), [find + prove, check]);
        report("its proof alone / check", [prove, check]);
    }

    /// Compares killers with the copy of the Interactive Sudoku Solver that `ISS` names. Both prove that there is one solution.
    fn killers(&self) {
        let Ok(folder) = std::env::var("ISS") else { return };
        let strings = killers::strings(100);
        let inputs: Vec<String> = strings.iter().map(|string| format!("input:{string}")).collect();
        let quoted: Vec<String> = strings.iter().map(|string| format!("\"{string}\"")).collect();
        self.write("killers.json", &format!("[{}]", quoted.join(",")));
        let theirs = format!(
            "node {folder}/tools/perf/benchmark_puzzles.js --max-backtracks none --puzzles {}",
            inputs.join(",")
        );
        self.compare(
            &format!("ISS / check, on {} killers", strings.len()),
            [&theirs, "gridpress check -j1 killers.json"],
        );
    }

    /// Compares new puzzles with qqwing's, and with those of the program that `GENERATOR` names. Its argument is how many.
    fn generators(&self) {
        self.compare(
            "qqwing intermediate / 100 times as many hard",
            [
                "qqwing --generate 20 --difficulty intermediate",
                "gridpress generate -j1 --count 2000 --grade hard --seed #",
            ],
        );
        if let Ok(program) = std::env::var("GENERATOR") {
            self.compare(
                "GENERATOR / generate, for 5,000",
                [&format!("{program} 5000"), "gridpress generate -j1 --count 5000"],
            );
        }
    }

    /// Compares the XSLT processor with others, on the example page.
    fn stylesheets(&self, puzzles: &[Grid]) {
        self.write("page.xsl", include_str!("../../examples/xslt/page.xsl"));
        for count in [1, 2000] {
            let lines = puzzles.iter().cycle().take(count).map(|puzzle| format!("{puzzle}\n"));
            self.write("lines.txt", &lines.collect::<String>());
            self.run("gridpress lines.txt -o result.xml");
            for (other, line) in
                [("xsltproc", "xsltproc page.xsl result.xml"), ("Saxon", "saxon result.xml page.xsl")]
            {
                let name = format!("{other} / XSLT, on a result of {count}");
                self.compare(&name, [line, "gridpress saxon result.xml page.xsl"]);
            }
        }
    }

    /// Compares the board that takes the solver longest with a solved one.
    fn worst_case(&self, puzzles: &[Grid]) {
        let mut rng = Rng::with_seed(2);
        let mut boards: Vec<Grid> = puzzles
            .iter()
            .cycle()
            .take(3000)
            .map(|puzzle| support::shuffled(puzzle.values(), &mut rng))
            .collect();
        boards.extend((0..21_000).map(|index| support::grid(&support::scattered(index % 21, &mut rng))));
        let time = |board: &Grid| {
            let start = std::time::Instant::now();
            std::hint::black_box(gridpress::Solver::new().solve(board));
            start.elapsed()
        };
        let slowest =
            boards.iter().max_by_key(|board| time(board).min(time(board))).expect("there are boards");
        let solved = gridpress::Solver::new()
            .solve(&support::grid(&[0; 81]))
            .solution()
            .expect("the blank board is solvable")
            .to_string();
        self.compare(
            "slowest single board / a solved one",
            [&format!("gridpress --board {slowest}"), &format!("gridpress --board {solved}")],
        );
    }
}

fn report(name: &str, [first, second]: [f64; 2]) {
    println!("{name:<44} {:>6.2}  ({:.1} ms / {:.1} ms)", first / second, 1e3 * first, 1e3 * second);
}

fn main() {
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    let (bench, puzzles) = (Bench { folder: folder.path() }, support::puzzles(50_000));
    let some = &puzzles[..puzzles.len().min(10_000)];
    bench.write("pack.xml", &support::documents(&puzzles)[0].1);
    bench.compare(
        "one thread / two",
        ["gridpress -j1 --to line pack.xml", "gridpress -j2 --to line pack.xml"],
    );
    let named = |(number, puzzle): (usize, &Grid)| {
        format!(
            "<puzzle id='{number}'><name>No. {number}</name><level>easy</level><givens>{puzzle}</givens></puzzle>\n"
        )
    };
    let records: String = puzzles.iter().cycle().take(500_000).enumerate().map(named).collect();
    bench.write("named.xml", &format!("<pack>\n{records}</pack>\n"));
    bench.compare(
        "the same, on 500,000 with metadata",
        ["gridpress -j1 --to line named.xml", "gridpress -j2 --to line named.xml"],
    );
    for change in ["--fill", "--add solution"] {
        let line = format!("gridpress -j1 --to source {change} pack.xml");
        bench.compare(&format!("source {change} / line"), [&line, "gridpress -j1 --to line pack.xml"]);
    }
    bench.compare("classic HTML / line", ["gridpress -j1 pack.xml", "gridpress -j1 --to line pack.xml"]);
    bench.compare(
        "portable / fastest back end",
        ["gridpress -j1 --portable --to line pack.xml", "gridpress -j1 --to line pack.xml"],
    );

    // With a selection, every puzzle is read and only one is solved.
    for (shape, document) in &support::documents(some)[1..] {
        bench.write("cells.xml", document);
        bench.compare(
            &format!("xmllint parsing / reading {shape}"),
            ["xmllint --stream --noout cells.xml", "gridpress -j1 --select 1 cells.xml"],
        );
    }

    bench.write(
        "lines.txt",
        &some.iter().cycle().take(3000).map(|puzzle| format!("{puzzle}\n")).collect::<String>(),
    );
    bench.compare(
        "qqwing --stats / --rate, on 3,000",
        ["qqwing --solve --stats <lines.txt", "gridpress -j1 --rate --to jsonl lines.txt"],
    );
    bench.generators();
    bench.stylesheets(&puzzles);
    bench.killers();
    bench.worst_case(&puzzles);
    bench.large_grids(4, 40);
    bench.large_grids(5, 8);

    fs::create_dir(folder.path().join("files")).expect("the scratch folder is writable");
    some.iter().cycle().take(10_000).enumerate().for_each(|(number, puzzle)| {
        bench.write(&format!("files/{number}.xml"), &format!("<game data=\"{puzzle}\"/>\n"))
    });
    bench.compare("10,000 files / cp -r of the results", ["gridpress files -o site#", "cp -r site0 copy#"]);
}
