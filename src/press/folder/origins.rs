//! Where the sources are, as seen from the output folder.
//!
//! The manifest holds relative paths, so that a project can be moved whole. If the output folder or
//! an input folder moves alone, those paths lead nowhere, and that must not pass for "it is gone".

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::plan::Job;
use crate::files::{Record, folder_of, normalised, path_between};

pub struct Origins {
    /// The output folder. This and all other paths here are absolute.
    home: PathBuf,
    /// The input folders, and the folders of the input files.
    roots: HashSet<PathBuf>,
    /// Sources come folder by folder, so the last one is kept: as given, and as seen from home.
    last_folder: Option<(PathBuf, PathBuf)>,
}

impl Origins {
    pub fn new(home: PathBuf, inputs: &[PathBuf]) -> Self {
        let folders: HashSet<&Path> =
            inputs.iter().map(|input| if input.is_dir() { input } else { folder_of(input) }).collect();
        Self { home, roots: folders.into_iter().flat_map(fs::canonicalize).collect(), last_folder: None }
    }

    /// A source's path as the manifest holds it.
    pub fn of(&mut self, source: &Path) -> PathBuf {
        let folder = folder_of(source);
        let known = self.last_folder.take().filter(|(last, _)| last == folder).unwrap_or_else(|| {
            let absolute = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
            (folder.to_owned(), path_between(&self.home, &absolute))
        });
        self.last_folder.insert(known).1.join(source.file_name().unwrap_or_default())
    }

    fn absolute(&self, source: &Path) -> PathBuf {
        normalised(&self.home.join(source))
    }

    pub fn is_missing(&self, source: &Path) -> bool {
        fs::symlink_metadata(self.home.join(source)).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// Whether this run would make such a result from such a source, were it there.
    pub fn would_build(&self, source: &Path, result: &Path) -> bool {
        let source = self.absolute(source);
        let mut roots = source.ancestors().skip(1).filter(|&folder| self.roots.contains(folder));
        roots.any(|root| {
            source.strip_prefix(root).ok().and_then(Path::parent).is_some_and(|way| result.starts_with(way))
        })
    }

    /// Mends the records after a move, so that from here on a missing source is one that is gone.
    ///
    /// Say `site` became `old/site`. The record `a.html <- ../in/a.xml` now points to `old/in/a.xml`,
    /// and a job makes `a.html` from `in/a.xml`. So what seems to be in `old` is really in `.`, and
    /// the other lost sources are looked for there. One that can be neither found nor shown to be
    /// gone loses its path, and its result is kept.
    pub fn follow_moves(&self, records: &mut BTreeMap<PathBuf, Record>, jobs: &[Job]) {
        let read: HashSet<&Path> = jobs.iter().map(|job| job.origin.source.as_path()).collect();
        let (lost, found): (Vec<_>, Vec<_>) = records
            .iter_mut()
            .map(|(result, record)| (result, &mut record.origin.source))
            .filter(|(_, source)| !source.as_os_str().is_empty())
            .partition(|(_, source)| !read.contains(source.as_path()) && self.is_missing(source));
        if lost.is_empty() {
            return;
        }
        let by_target: HashMap<&Path, &Job> = jobs.iter().map(|job| (job.target.as_path(), job)).collect();
        let shift = lost.iter().find_map(|(result, old)| {
            let job = result.ancestors().take(2).find_map(|target| by_target.get(target))?;
            let new = &job.origin.source;
            (old.file_name() == new.file_name())
                .then(|| differing_starts(self.absolute(old), self.absolute(new)))
        });
        if shift.is_none() && !found.is_empty() {
            return;
        }
        for (result, source) in lost {
            let absolute = self.absolute(source);
            let shifted =
                shift.as_ref().and_then(|(from, to)| Some(to.join(absolute.strip_prefix(from).ok()?)));
            let moved = path_between(&self.home, &shifted.unwrap_or(absolute));
            let is_known = !self.is_missing(&moved) || self.would_build(&moved, result);
            *source = if is_known { moved } else { PathBuf::new() };
        }
    }
}

/// Two paths without the names that they end in alike.
fn differing_starts(mut old: PathBuf, mut new: PathBuf) -> (PathBuf, PathBuf) {
    while old.file_name().is_some() && old.file_name() == new.file_name() {
        old.pop();
        new.pop();
    }
    (old, new)
}
