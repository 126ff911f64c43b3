//! Random histories of builds, edits, moves and prunes over a small tree.
//!
//! The test keeps its own book of who wrote each file. After every run, the user's files must be as
//! they were, and a result may be missing only after a run that prunes or builds a site.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::{PUZZLE, pack};
use fastrand::Rng;
use gridpress::{CheckOptions, Destination, FolderOptions, Format, Inputs, Press, RenderOptions, Report};

const HISTORIES: u64 = 100;
const STEPS: usize = 30;

type Files = BTreeMap<String, Vec<u8>>;

struct History {
    rng: Rng,
    root: tempfile::TempDir,
    /// Where the folder of sources and the separate output folder are now.
    input: &'static str,
    site: &'static str,
    users_files: BTreeSet<String>,
    log: Vec<String>,
    pruned: u64,
    written: u64,
}

fn files_in(root: &Path) -> Files {
    let files = walkdir::WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    let files = files.filter(|entry| entry.file_name() != ".gridpress-manifest");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

impl History {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Few names, so that sources, results and hand-written files often want the same one.
    fn some_file(&mut self) -> String {
        let (folder, stem) =
            (self.pick(&["", "", "deep/", "site/"]), self.pick(&["a", "b", "index", "a/001"]));
        let extension = self.pick(&["xml", "xml", "html", "txt"]);
        format!("{}/{folder}{stem}.{extension}", self.input)
    }

    fn write(&mut self, name: String) {
        let content = match self.rng.usize(..6) {
            0 => "<p>By hand</p>".to_owned(),
            1 => pack(&[&PUZZLE[1..]]),
            2 => format!("<sudoku type='killer'>{PUZZLE}</sudoku>"),
            count => pack(&vec![PUZZLE; count - 2]),
        };
        let path = self.root.path().join(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{content}<!-- {} -->", self.log.len())).unwrap();
        self.log.push(format!("write {name}"));
        self.users_files.insert(name);
    }

    fn rename(&mut self, from: &str, to: &str) {
        let root = self.root.path();
        fs::create_dir_all(root.join(to).parent().unwrap()).unwrap();
        if !root.join(to).exists() && fs::rename(root.join(from), root.join(to)).is_ok() {
            let moved = |name: &String| match name.strip_prefix(from) {
                Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{to}{rest}"),
                _ => name.clone(),
            };
            self.users_files = self.users_files.iter().map(moved).collect();
            self.log.push(format!("move {from} to {to}"));
        }
    }

    fn step(&mut self) {
        let (file, other) = (self.some_file(), self.some_file());
        match self.rng.usize(..12) {
            0..3 => self.write(file),
            3 if fs::remove_file(self.root.path().join(&file)).is_ok() => {
                self.users_files.remove(&file);
                self.log.push(format!("remove {file}"));
            }
            4 if self.users_files.contains(&file) => {
                self.rename(&file, &other);
            }
            5 => {
                let (input, site) =
                    (self.pick(&["in", "in", "in", "src/in"]), self.pick(&["site", "old/site"]));
                self.rename(self.input, input);
                self.rename(self.site, site);
                (self.input, self.site) = (input, site);
            }
            _ => self.build(file),
        }
    }

    fn build(&mut self, file: String) {
        let mut press = Press::new(RenderOptions::new(self.pick(&[Format::Html, Format::Xml, Format::Line])));
        press.read.element = self.pick(&[None, None, None, Some("game"), Some("gmae")]).map(String::from);
        let mut options = FolderOptions::default();
        (options.split, options.index, options.prune) =
            (self.rng.u8(..4) == 0, self.rng.bool(), self.rng.bool());
        let glob = self.pick(&["*.xml", "*"]);
        let (root, inside) = (self.root.path().to_owned(), format!("{}/site", self.input));
        let (kind, folder) = (self.rng.usize(..7), self.pick(&[self.input, &inside, self.site, self.site]));
        self.log.push(format!(
            "build {kind}: {file} {folder} {:?} {:?} {options:?}",
            press.render.format, press.read.element
        ));

        let (before, path, messages) = (files_in(&root), root.join(&file), &mut Vec::new());
        let all = Inputs::new().path(root.join(self.input)).include(glob);
        let summary = match kind {
            0 => press.transform_all(all, Destination::File(&path), messages),
            1 => press.check_with_report(
                all,
                &CheckOptions::default(),
                Report::Junit,
                Destination::File(&path),
                messages,
            ),
            2 => press.transform_into_folder(
                Inputs::new().path(&path),
                root.join(self.site),
                &options,
                messages,
            ),
            _ => press.transform_into_folder(all, root.join(folder), &options, messages),
        }
        .unwrap_or_default();
        (self.pruned, self.written) = (self.pruned + summary.pruned, self.written + summary.written);

        let (after, log) = (files_in(&root), self.log.join("\n"));
        for name in &self.users_files {
            assert!(after.get(name) == before.get(name), "{name} changed:\n{log}");
        }
        let lost: Vec<_> = before.keys().filter(|name| !after.contains_key(*name)).collect();
        assert!(lost.is_empty() || options.prune || options.index, "{lost:?} lost:\n{log}");
        assert!(lost.is_empty() || summary.puzzles() > 0, "{lost:?} lost to a run without puzzles:\n{log}");
    }
}

#[test]
fn no_file_that_gridpress_did_not_write_ever_changes() {
    let (mut pruned, mut written) = (0, 0);
    for seed in 0..HISTORIES {
        let mut history = History {
            rng: Rng::with_seed(seed),
            root: tempfile::tempdir().unwrap(),
            input: "in",
            site: "site",
            users_files: BTreeSet::new(),
            log: vec![format!("seed {seed}")],
            pruned: 0,
            written: 0,
        };
        ["in/a.xml", "in/deep/b.xml"].into_iter().for_each(|name| history.write(name.to_owned()));
        (0..STEPS).for_each(|_| history.step());
        (pruned, written) = (pruned + history.pruned, written + history.written);
    }
    assert!(pruned > 5 && written > 500, "too little happened: {pruned} pruned, {written} written");
}
