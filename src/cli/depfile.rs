//! `--depfile`: a rule that tells Make or Ninja which files an output was made from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridpress::Summary;

fn escaped(path: &Path) -> String {
    path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
}

/// The rule's start. It fails unless the file is new, or has an earlier rule for the same output.
pub fn target(depfile: &Path, output: Option<&Path>) -> Result<String> {
    let target = escaped(output.context("--depfile needs an output that -o names")?) + ":";
    let is_ours = fs::read(depfile).map_or(true, |old| old.is_empty() || old.starts_with(target.as_bytes()));
    ensure!(
        is_ours && output != Some(depfile),
        "{} is no depfile for this output; move it, or name another",
        depfile.display()
    );
    Ok(target)
}

pub fn write(depfile: &Path, target: &str, summary: &Summary) -> Result<()> {
    let files: Vec<String> =
        summary.read.iter().filter(|path| !path.starts_with("/dev")).map(|path| escaped(path)).collect();
    // With a rule of its own, a file that is gone makes the output stale, and does not stop Make.
    let rules: String = files.iter().map(|file| format!("{file}:\n")).collect();
    fs::write(depfile, format!("{target} {}\n{rules}", files.join(" \\\n  ")))
        .with_context(|| format!("cannot write {}", depfile.display()))
}
