//! Folder builds, and what they may and may not do to files.

use std::fs;
use std::time::SystemTime;

use crate::support::command::Sandbox;
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, pack};

fn tree() -> Sandbox {
    let one = pack(&[PUZZLE]);
    let sandbox = Sandbox::with(&[
        ("in/a.xml", &one),
        ("in/deep/b.sdm", PUZZLE),
        ("in/notes.md", "No puzzle."),
        ("in/logo.png", "\u{89}PNG\0\0"),
    ]);
    sandbox.write("in/style.xsl", fs::read(fixture("stand-in.xsl")).unwrap());
    sandbox
}

#[test]
fn a_tree_is_mirrored_and_a_bad_file_stops_nothing() {
    let sandbox = tree();
    sandbox.write("in/bad.xml", "<a>");
    sandbox.write("in/clash.txt", invalid());
    let run = sandbox.run("in -o site --to line").ends(2, "bad.xml:1:4: error");
    assert_eq!(
        run.stderr.lines().last(),
        Some("gridpress: 3 puzzles, 3 files written, 3 skipped, 1 without a solution, 1 error")
    );
    assert_eq!(sandbox.list("site"), ["a.txt", "clash.txt", "deep/b.txt"]);
    assert_eq!(sandbox.read("site/deep/b.txt"), format!("{SOLUTION} unique\n"));
}

#[test]
fn globs_choose_files() {
    for (globs, built) in [
        ("--include *.sdm", "deep/b.html"),
        ("--exclude deep", "a.html"),
        ("--include deep/**", "deep/b.html"),
    ] {
        let sandbox = tree();
        sandbox.run(&format!("in -o site {globs}")).ok();
        assert_eq!(sandbox.list("site"), [built], "{globs}");
    }
}

#[test]
fn only_a_single_output_is_always_refreshed() {
    let sandbox = tree();
    for (line, output, is_refreshed) in [
        ("in -o site --index", "site/a.html", false),
        ("in -o site --index", "site/index.html", false),
        ("in/a.xml -o a.html", "a.html", true),
    ] {
        sandbox.run(line).ok();
        fs::File::options()
            .write(true)
            .open(sandbox.path(output))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        sandbox.run(line).ok();
        assert_eq!(
            fs::metadata(sandbox.path(output)).unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH,
            is_refreshed,
            "{output}"
        );
    }
}

#[test]
fn prune_removes_only_unedited_results_whose_source_is_gone() {
    let sandbox = tree();
    ["in/edited.sdm", "in/broken.sdm", "other/c.sdm"].iter().for_each(|name| sandbox.write(name, PUZZLE));
    sandbox.run("in other -o site").ok();
    sandbox.write("site/edited.html", "mine now");
    sandbox.write("site/mine.html", sandbox.read("site/a.html"));
    sandbox.write("in/broken.sdm", "<a>");
    ["in/edited.sdm", "in/deep/b.sdm"].iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    sandbox.run("in -o site --prune").ends(2, "1 pruned");
    assert_eq!(sandbox.list("site"), ["a.html", "broken.html", "c.html", "edited.html", "mine.html"]);
}

#[test]
fn split_names_stay_inside_the_folder_and_are_indexed() {
    let puzzles = |names: &[&str]| {
        format!(
            "<puzzles>{}</puzzles>",
            names.iter().map(|name| format!("<sudoku name='{name}'>{PUZZLE}</sudoku>")).collect::<String>()
        )
    };
    let sandbox = Sandbox::with(&[("in/p.xml", &puzzles(&["../../Up &lt;", "Same", "Same"]))]);
    sandbox.run("in -o site --split --index").ok();
    assert_eq!(sandbox.list("site"), ["index.html", "p/001-up.html", "p/002-same.html", "p/003-same.html"]);
    assert!(sandbox.read("site/index.html").contains(r#"<a href="p/001-up.html">../../Up &lt;</a>"#));
    sandbox.write("in/p.xml", puzzles(&["Up"]));
    sandbox.run("in -o site --split --prune").ok();
    assert_eq!(sandbox.list("site"), ["p/001-up.html"], "an index goes with its pages");
}

#[test]
fn shared_outputs_and_overwritten_inputs_are_refused() {
    let sandbox = tree();
    sandbox.write("in/a.md", "It has the same stem, and no puzzle.");
    sandbox.write("in/deep/b.txt", PUZZLE);
    let run = sandbox.run("in -o site").ends(2, "b.sdm: error: refused");
    assert!(run.stderr.contains("b.txt: error: refused"));
    assert_eq!(sandbox.list("site"), ["a.html"]);

    sandbox.run("in -o in --to xml").ends(2, "never overwrites");
    assert_eq!(sandbox.read("in/a.xml"), pack(&[PUZZLE]));
}

#[test]
fn a_source_in_a_walked_folder_is_never_the_output() {
    let sandbox = tree();
    sandbox.write("in/deep/a.xml", pack(&[PUZZLE; 2]));
    for line in
        ["in -o in/deep/a.xml --force", "check in --report junit -o in/deep/a.xml", "in -o in/deep --to xml"]
    {
        sandbox.run(line).ends(2, "cannot write in/deep/a.xml");
        assert_eq!(sandbox.read("in/deep/a.xml"), pack(&[PUZZLE; 2]));
    }
}

#[test]
fn results_inside_the_input_are_not_read_again() {
    for output in ["in/site", "in"] {
        let sandbox = tree();
        sandbox.run(&format!("in -o {output}")).ok();
        sandbox.run(&format!("in -o {output}")).ends(0, "2 puzzles, 0 files written, 2 unchanged");
    }
}

#[test]
fn messages_come_in_the_order_of_the_files() {
    let sandbox = Sandbox::with(&[]);
    (0..200).for_each(|number| sandbox.write(format!("in/{number:03}.txt"), invalid()));
    let run = sandbox.run("in -o site -j5").ends(1, "");
    let named: Vec<&str> = run.stderr.lines().filter(|line| line.contains("invalid")).collect();
    assert!(named.len() == 200 && named.is_sorted());
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::support::command::BINARY;

    fn shell(sandbox: &Sandbox, script: &str) -> Option<i32> {
        Command::new("sh")
            .args(["-c", script, BINARY])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .code()
    }

    #[test]
    fn links_devices_and_permissions_behave() {
        let sandbox = tree();
        symlink("..", sandbox.path("in/deep/loop")).unwrap();
        sandbox.run("in -o site").ends(0, "symbolic link");

        sandbox.write("in/c.sdm", PUZZLE);
        symlink("a.html", sandbox.path("site/c.html")).unwrap();
        sandbox.run("in -o site").ends(2, "c.sdm: error: refused");

        symlink("real.txt", sandbox.path("link.txt")).unwrap();
        assert_eq!(shell(&sandbox, "umask 027; \"$0\" in/a.xml -o link.txt"), Some(0));
        assert!(sandbox.path("link.txt").is_symlink());
        assert_eq!(fs::metadata(sandbox.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(sandbox.run("in/a.xml --to line -o /dev/stdout").ok(), sandbox.read("real.txt"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_need_not_be_utf8() {
        use std::os::unix::ffi::OsStrExt;
        let sandbox = tree();
        sandbox.write(std::ffi::OsStr::from_bytes(b"in/caf\xe9.txt"), PUZZLE);
        sandbox.run("in -o site --index").ok();
        assert!(sandbox.path(std::ffi::OsStr::from_bytes(b"site/caf\xe9.html")).exists());
        assert!(sandbox.read("site/index.html").contains("caf%E9.html"));
    }

    /// A limit on file size fails a write just as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_output() {
        let sandbox = Sandbox::with(&[("in/big.xml", &pack(&[PUZZLE; 500])), ("site/big.html", "old")]);
        for target in ["in -o site", "in/big.xml -o site/big.html"] {
            assert_eq!(shell(&sandbox, &format!("trap '' XFSZ; ulimit -f 100; \"$0\" {target}")), Some(2));
            assert_eq!(
                (sandbox.list("site"), sandbox.read("site/big.html")),
                (vec!["big.html".to_owned()], "old".to_owned())
            );
        }
    }

    #[test]
    fn a_kill_leaves_the_old_output() {
        let sandbox = Sandbox::with(&[("site/out.html", "old")]);
        let mut child = sandbox.command(&["-j1", "-o", "site/out.html"]).spawn().unwrap();
        // This returns only when most of it has been read, and so thousands of tables written.
        child.stdin.as_mut().unwrap().write_all(format!("{PUZZLE}\n").repeat(8000).as_bytes()).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(sandbox.list("site").len(), 2, "the kill came in the middle of the write");
        assert_eq!(sandbox.read("site/out.html"), "old");
    }
}

#[test]
fn a_source_whose_puzzles_are_all_included_shares_no_output() {
    let sandbox = Sandbox::with(&[
        ("in/parts/p.xml", &format!("<sudoku>{PUZZLE}</sudoku>")),
        ("in/a.xml", "<a><include xmlns='http://www.w3.org/2001/XInclude' href='parts/p.xml'/></a>"),
        ("in/a.txt", PUZZLE),
    ]);
    sandbox.run("in --exclude parts --xinclude --to sdm -o out/").ends(2, "a.sdm");
}
