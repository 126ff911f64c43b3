//! What is not yet due, and the answers that are not to be shown, are nowhere in the output.

use std::fs;

use crate::support::command::{Sandbox, pipe};
use crate::support::{SOLUTION, by_cells, by_rows, grids, other};

const DAYS: &str =
    "<days><puzzle date='2020-01-01'>{P}</puzzle><puzzle date='2099-01-01'>{Q}</puzzle></days>";
const SITE: &str = "-o site/ --split --index --file-name {date}";

#[test]
fn a_dropped_puzzle_takes_every_answer_along() {
    for format in ["source", "embed"] {
        for document in [
            "<html><div><time datetime='2020-01-01'></time><pre>{P}</pre></div><div><time datetime='2099-01-01'></time><pre>{Q}</pre><pre class='solution'>{T}</pre></div></html>",
            "<pack><puzzle date='2020-01-01' id='a'>{P}</puzzle><puzzle date='2099-01-01' id='b' solution='{T}'>{Q}</puzzle>\
             <answers><answer for='b'>{T}</answer><answer for='a'>{S}</answer></answers><key><answer ref='b'>{T}</answer></key></pack>",
        ] {
            let output = pipe(&format!("--to {format} --where date<=today"), grids(document)).ok();
            assert!(["{Q}", "{T}", "2099"].iter().all(|secret| !output.contains(&grids(secret))), "{output}");
            assert_eq!(output.contains(SOLUTION), format == "source" && document.contains("{S}"));
        }
    }
}

#[test]
fn a_copy_that_would_stay_is_refused_by_its_place() {
    let table = by_rows(&grids("{T}"), |row| {
        by_cells(row, |_, column, digit| format!("<b c{column}='1'>{digit}</b>"))
    });
    let list = other().replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(", ");
    for (copy, what) in [("{T}", "solution"), ("{Q}", "givens"), (&table, "solution"), (&list, "givens")] {
        let document = grids(&format!("{DAYS}\n\n<!-- {copy} -->"));
        for format in ["source", "embed"] {
            let run = pipe(&format!("--to {format} --where date<=today"), &document)
                .ends(2, &format!("withheld {what}"));
            assert!(run.stdout.is_empty() && run.stderr.starts_with("<stdin>:3:"), "{}", run.stderr);
        }
        assert_eq!(pipe("--to source", &document).ok(), document);
    }
    let page = grids("<html><pre>{P}</pre><!-- {S} --></html>");
    pipe("--to embed", &page).ends(2, "withheld solution");
    pipe("--to embed --show both", &page).ok();
}

#[test]
fn a_dropped_repeat_is_no_secret() {
    let document = grids("<pack><puzzle solution='{S}'>{P}</puzzle><puzzle>{P}</puzzle></pack>");
    assert_eq!(pipe("--to source --limit 1", document).ok().matches(SOLUTION).count(), 1);
}

#[test]
fn a_puzzle_that_cannot_be_read_may_be_one_to_withhold() {
    let document = grids(&DAYS.replace("{Q}", &other()[1..]));
    assert_eq!(
        pipe("--to source --where date<=today", document).ends(2, "may be one to leave out").stdout,
        ""
    );
}

#[test]
fn a_site_holds_what_its_latest_build_made() {
    let sandbox = Sandbox::with(&[("secret/days.xml", &grids(DAYS)), ("site/about.html", "Mine")]);
    sandbox.run(&format!("secret/days.xml {SITE} --feed https://example.org/")).ok();
    assert!(sandbox.read("site/2020-01-01.html").contains("href=\"index.html\""));
    sandbox.run(&format!("secret/days.xml {SITE} --where date<=today")).ends(0, "2 pruned");
    assert_eq!(sandbox.list("site"), ["2020-01-01.html", "about.html", "index.html"]);
    let manifest = sandbox.read("site/.gridpress-manifest");
    assert!(["secret", "days", "2099"].iter().all(|word| !manifest.contains(word)), "{manifest}");

    sandbox.run(&format!("secret/days.xml {SITE} --where date<2000-01-01")).ends(2, "no puzzle found with");
    assert!(sandbox.list("site").len() == 2 && !sandbox.read("site/index.html").contains("2020"));
}

#[test]
fn a_site_stays_as_it_was_if_a_source_cannot_be_read() {
    for content in [&b"<puzzle>&</puzzle>"[..], b"<puzzle>123456789</puzzle>", b"\0\0\0\x01"] {
        let sandbox = Sandbox::with(&[("in/a.xml", &grids(DAYS)), ("in/b.xml", &grids(DAYS))]);
        let site = || {
            sandbox
                .list("site")
                .into_iter()
                .map(|name| sandbox.read(&format!("site/{name}")))
                .collect::<Vec<_>>()
        };
        sandbox.run(&format!("in {SITE}")).ok();
        let before = site();
        sandbox.write("in/a.xml", grids(&DAYS.replace("2020", "2021")));
        sandbox.write("in/b.xml", content);
        sandbox.run(&format!("in {SITE}")).ends(2, "the site stays as it was");
        assert!(site() == before);

        fs::remove_file(sandbox.path("in/b.xml")).unwrap();
        sandbox.run(&format!("in {SITE}")).ok();
        assert_eq!(sandbox.list("site"), ["a/2021-01-01.html", "a/2099-01-01.html", "index.html"]);
    }
}

#[test]
fn a_site_with_a_manifest_of_version_1_loses_its_early_pages_too() {
    let sandbox = Sandbox::with(&[("days.xml", &grids(DAYS))]);
    sandbox.run(&format!("days.xml {SITE}")).ok();
    let old_line = |line: &str| {
        let (digest_and_path, _) = line.rsplit_once('\t').unwrap();
        format!(
            "{digest_and_path}\t{}\n",
            if line.contains("index") { "" } else { "../days.xml\tnames%3D5e" }
        )
    };
    let lines: String = sandbox.read("site/.gridpress-manifest").lines().skip(1).map(old_line).collect();
    sandbox.write("site/.gridpress-manifest", format!("gridpress manifest 1\n{lines}"));
    sandbox.run(&format!("days.xml {SITE} --where date<=today")).ok();
    assert_eq!(sandbox.list("site"), ["2020-01-01.html", "index.html"]);
}
