//! Where the sources are, as seen from the output folder.
//!
//! The manifest holds relative paths, so that a project can be moved whole. If the output folder or
//! an input folder moves alone, those paths lead nowhere, and that must not pass for "it is gone".

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::plan::Job;
use crate::files::{Origin, Record, folder_of, normalised, path_between};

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
        fs::symlink_metadata(self.home.join(source))
            .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// Whether a source is missing from a folder that is there, or from an input of this run. A folder
    /// that is missing elsewhere may only be renamed, or on a disk that is not mounted.
    pub fn is_gone(&self, origin: &Origin, result: &Path) -> bool {
        !origin.is_adrift
            && self.is_missing(&origin.source)
            && (folder_of(&self.home.join(&origin.source)).is_dir()
                || self.would_build(&origin.source, result))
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
    /// gone is marked as adrift, and its result is kept.
    pub fn follow_moves(&self, records: &mut BTreeMap<PathBuf, Record>, jobs: &[Job]) {
        let read: HashSet<&Path> = jobs.iter().map(|job| job.origin.source.as_path()).collect();
        let (lost, found): (Vec<_>, Vec<_>) = records
            .iter_mut()
            .map(|(result, record)| (result, &mut record.origin))
            .filter(|(_, origin)| !origin.source.as_os_str().is_empty())
            .partition(|(_, origin)| {
                origin.is_adrift
                    || (!read.contains(origin.source.as_path()) && self.is_missing(&origin.source))
            });
        if lost.is_empty() {
            return;
        }
        let by_target: HashMap<&Path, &Job> = jobs.iter().map(|job| (job.target.as_path(), job)).collect();
        let shift = lost.iter().find_map(|(result, old)| {
            let job = result.ancestors().take(2).find_map(|target| by_target.get(target))?;
            Shift::between(self.absolute(&old.source), self.absolute(&job.origin.source))
        });
        if shift.is_none() && !found.is_empty() {
            return;
        }
        for (result, origin) in lost {
            let absolute = self.absolute(&origin.source);
            let shifted = shift
                .as_ref()
                .and_then(|shift| Some(shift.to.join(absolute.strip_prefix(&shift.from).ok()?)));
            let moved = path_between(&self.home, &shifted.unwrap_or(absolute));
            let is_trusted = shift.as_ref().map_or(!origin.is_adrift, |shift| shift.keeps_folder);
            origin.is_adrift = self.is_missing(&moved) && !(is_trusted && self.would_build(&moved, result));
            if !origin.is_adrift {
                origin.source = moved;
            }
        }
    }
}

/// How one source has moved, as two paths without the names that they end in alike.
struct Shift {
    from: PathBuf,
    to: PathBuf,
    /// Whether its folder has the same name. If not, the file may be a mere copy.
    keeps_folder: bool,
}

impl Shift {
    fn between(mut from: PathBuf, mut to: PathBuf) -> Option<Self> {
        let mut shared = 0;
        while from.file_name().is_some() && from.file_name() == to.file_name() {
            shared += usize::from(from.pop() & to.pop());
        }
        (shared > 0).then_some(Self { from, to, keeps_folder: shared > 1 })
    }
}
