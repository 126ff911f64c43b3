//! The table of imports in `docs/architecture.md`, held against the code.

use std::fs;
use std::path::Path;

fn sources(module: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let named =
        files.map(|entry| (entry.path().display().to_string(), fs::read_to_string(entry.path()).unwrap()));
    let sources: Vec<_> =
        named.filter(|(name, _)| !name.rsplit("src").next().unwrap().contains("tests")).collect();
    assert!(!sources.is_empty(), "no code in {module}");
    sources
}

const LIBRARY: [&str; 13] = [
    "model",
    "error",
    "files",
    "read",
    "solve",
    "logic",
    "query",
    "rewrite",
    "render",
    "press",
    "stylesheet",
    "xpath",
    "xslt",
];

#[test]
fn the_stages_share_only_the_model() {
    for (module, allowed) in [
        ("model", &[][..]),
        ("read", &["model", "uri", "xpath"]),
        ("xpath", &["uri"]),
        ("xslt", &["xpath", "uri"]),
        ("stylesheet", &["model", "error", "uri", "read", "solve", "logic", "render", "xpath", "xslt"]),
        ("solve", &["model"]),
        ("query", &["model"]),
        ("rewrite", &["model", "error", "read", "render", "sync", "xpath"]),
        ("logic", &["model"]),
        ("error", &["model"]),
        ("files", &["sync", "uri"]),
        ("render", &["model", "error", "uri"]),
    ] {
        for (file, code) in sources(module) {
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in lines.flat_map(|line| line.split("crate::").skip(1)) {
                let imported = path.split(|symbol: char| !symbol.is_alphanumeric()).next().unwrap();
                assert!(imported == module || allowed.contains(&imported), "{file} imports {imported}");
            }
        }
    }
}

#[test]
fn the_library_never_prints_or_exits() {
    for (file, code) in LIBRARY.into_iter().flat_map(sources) {
        for call in ["print!", "println!", "stdout()", "stderr()", "process::", "anyhow"] {
            assert!(!code.contains(call), "{file} uses {call}");
        }
    }
}

#[test]
fn only_the_command_speaks_of_its_flags() {
    for (file, code) in LIBRARY.into_iter().flat_map(sources) {
        let has_flag = |line: &&str| {
            line.split([' ', '"', '`'])
                .any(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)))
        };
        assert_eq!(code.lines().find(has_flag), None, "{file}");
    }
}

#[test]
fn the_xslt_processor_knows_no_sudoku_and_opens_no_file() {
    for (file, code) in ["xpath", "xslt"].into_iter().flat_map(sources) {
        let mut lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let is_foreign = |line: &&str| {
            ["sudoku", "puzzle", "std::fs", "std::net"].iter().any(|word| line.to_lowercase().contains(word))
        };
        assert_eq!(lines.find(is_foreign), None, "{file}");
    }
}

#[test]
fn each_layer_of_the_reader_uses_only_those_before_it() {
    let layers = [
        "source",
        "syntax",
        "vocabulary",
        "tree",
        "grid",
        "mapping",
        "known",
        "infer",
        "relate",
        "search",
        "inspect",
    ];
    for (index, layer) in layers.iter().enumerate() {
        for (file, code) in sources(&format!("read/{layer}")) {
            // In a layer's own `mod.rs`, `super` would be another way to say `read`.
            assert!(
                !file.ends_with(&format!("{layer}/mod.rs")) || !code.contains("super::"),
                "{file} uses super"
            );
            for later in &layers[index + 1..] {
                assert!(!code.contains(&format!("read::{later}")), "{file} uses {later}");
            }
        }
    }
}
