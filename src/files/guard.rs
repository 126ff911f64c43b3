//! What a run reads, and so must keep.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use super::paths::{behind_links, folder_of};

/// What tells a file from every other, whatever path leads to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl Identity {
    #[cfg(unix)]
    pub fn new(_: &Path, metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }

    #[cfg(not(unix))]
    pub fn new(path: &Path, _: &Metadata) -> Self {
        Self(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub fn of(path: &Path) -> Option<Self> {
        Some(Self::new(path, &fs::metadata(path).ok()?))
    }
}

/// The files and folders that a run reads. Whether they turn out to hold a puzzle does not matter.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    inputs: HashSet<Identity>,
    /// The folders that are read with all that is below them.
    folders: HashSet<Identity>,
    /// The paths of both, as they were given.
    pub paths: BTreeSet<PathBuf>,
}

impl Guard {
    /// A path that leads to no file is ignored.
    pub fn add_file(&mut self, path: &Path) {
        Identity::of(path).into_iter().for_each(|input| self.add_input(path, input));
    }

    pub(crate) fn add_input(&mut self, path: &Path, input: Identity) {
        self.paths.insert(path.to_owned());
        self.inputs.insert(input);
    }

    pub(crate) fn add_folder(&mut self, path: &Path, folder: Identity) {
        self.paths.insert(path.to_owned());
        self.folders.insert(folder);
    }

    pub(crate) fn is_input(&self, file: &Identity) -> bool {
        self.inputs.contains(file)
    }

    /// Whether a folder is one that is read, or lies below one.
    pub fn reads_folder(&self, folder: &Path) -> bool {
        let is_read =
            |folder: &Path| Identity::of(folder).is_some_and(|folder| self.folders.contains(&folder));
        !self.folders.is_empty() && fs::canonicalize(folder).is_ok_and(|real| real.ancestors().any(is_read))
    }

    /// Whether a path, or the file that it links to, lies in a folder that is read.
    pub fn is_in_read_folder(&self, file: &Path) -> bool {
        self.reads_folder(folder_of(file))
            || behind_links(file).is_ok_and(|(real, _)| real != file && self.reads_folder(folder_of(&real)))
    }
}
