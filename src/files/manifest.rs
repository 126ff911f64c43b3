//! The list of the files that gridpress wrote in a folder, kept in that folder.
//!
//! ```text
//! gridpress manifest 1
//! 8c1d0f3a9b2e4d57 <tab> may/a.html <tab> ../in/may/a.xml <tab> element%3Dgame
//! ```
//!
//! A line has a digest of the file, its path, the path of its source, and perhaps the options that
//! narrowed the reading of that source. Paths are relative to the folder.
//!
//! A run holds the file's lock, so runs on one folder take turns. It appends a line *before* it puts
//! each result in place, so a killed run leaves no result unlisted. At its end it tidies the list.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::guard::{Guard, Identity};
use super::output::{OutputFile, Refresh, digest_of};
use crate::uri::{percent_decoded, percent_encoded};

const NAME: &str = ".gridpress-manifest";
const HEADER: &str = "gridpress manifest 1";

/// Where a result came from.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Origin {
    /// Empty if there is not just one, as for an index, or if its place is unknown.
    pub source: PathBuf,
    /// The options that decided which puzzles were found in it. Empty if there were none.
    pub reading: String,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    digest: u64,
    pub origin: Origin,
}

impl Record {
    /// Whether the file still has the bytes that gridpress wrote.
    pub fn describes(&self, file: &Path) -> bool {
        file.is_file() && digest_of(file).is_ok_and(|digest| digest == self.digest)
    }

    fn parse(line: &str) -> Option<(PathBuf, Self)> {
        let mut fields = line.split('\t');
        let digest = u64::from_str_radix(fields.next()?, 16).ok()?;
        let (path, source) = (percent_decoded(fields.next()?), percent_decoded(fields.next()?));
        let reading = percent_decoded(fields.next().unwrap_or_default()).to_string_lossy().into_owned();
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        is_inside.then_some((path, Self { digest, origin: Origin { source, reading } }))
    }

    fn line(&self, path: &Path) -> String {
        let Self { digest, origin: Origin { source, reading } } = self;
        let (path, source, reading) =
            (percent_encoded(path), percent_encoded(source), percent_encoded(Path::new(reading)));
        format!("{digest:016x}\t{path}\t{source}{}{reading}\n", if reading.is_empty() { "" } else { "\t" })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Published {
    Written,
    Unchanged,
}

pub struct Manifest {
    folder: PathBuf,
    /// Locked. `None` in a folder that takes no new file.
    file: Option<File>,
    /// Whether the file is not ours or is of a later version. It then claims nothing and is left alone.
    is_foreign: bool,
    records: Mutex<BTreeMap<PathBuf, Record>>,
}

impl Manifest {
    /// Reads a folder's list. If another run holds it, this calls `wait` and waits.
    pub fn open(folder: &Path, wait: impl FnMut()) -> io::Result<Self> {
        let (file, mut text) = (locked(&folder.join(NAME), wait)?, Vec::new());
        file.as_ref().map(|mut file| file.read_to_end(&mut text)).transpose()?;
        // A line that a full disk cut short would name the wrong source.
        let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines = String::from_utf8_lossy(&text[..whole]);
        let is_foreign = !text.is_empty() && lines.lines().next() != Some(HEADER);

        let mut records = BTreeMap::new();
        if let Some(mut file) = file.as_ref().filter(|_| !is_foreign) {
            // The list may be read-only. That matters only if it changes, and is reported then.
            if text.is_empty() {
                _ = file.write_all(format!("{HEADER}\n").as_bytes());
            } else if whole < text.len() {
                _ = file.set_len(whole as u64);
            }
            for (path, record) in lines.lines().filter_map(Record::parse) {
                // A run may have been killed between listing a new result and putting it in place.
                if !records.contains_key(&path) || record.describes(&folder.join(&path)) {
                    records.insert(path, record);
                }
            }
        }
        Ok(Self { folder: folder.to_owned(), file, is_foreign, records: Mutex::new(records) })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(NAME)
    }

    pub const fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    pub fn records(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Record>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The listed files that nobody has edited, among those whose record is wanted.
    pub fn intact(&self, is_wanted: impl Fn(&Record) -> bool) -> Vec<Identity> {
        let records = self.records();
        let files = records.iter().map(|(path, record)| (self.folder.join(path), record));
        files
            .filter(|(file, record)| is_wanted(record) && record.describes(file))
            .filter_map(|(file, _)| Identity::of(&file))
            .collect()
    }

    /// Lists a file as it is now, because something else shows that gridpress wrote it.
    pub fn adopt(&self, path: &Path) {
        if let Ok(digest) = digest_of(&self.folder.join(path)) {
            self.records().entry(path.to_owned()).or_insert(Record { digest, origin: Origin::default() });
        }
    }

    /// Starts the result that goes to a path below the folder.
    pub fn begin(&self, path: &Path, guard: &Guard) -> io::Result<OutputFile> {
        Ok(OutputFile::create(&self.folder.join(path), guard)?.making_folder().with_digest())
    }

    /// Lists a result and puts it in place, unless that would cost someone a file.
    pub fn publish(
        &self,
        file: OutputFile,
        path: &Path,
        origin: Origin,
        refresh: Refresh,
        guard: &Guard,
    ) -> io::Result<Published> {
        let (place, is_unchanged) = (self.folder.join(path), file.is_unchanged());
        let (old, new) = (self.records().get(path).cloned(), Record { digest: file.digest(), origin });
        if file.replaces() && !is_unchanged && guard.is_in_read_folder(&place) {
            let cause = match &old {
                None => Some("gridpress has no record of writing it"),
                Some(old) => (!old.describes(&place)).then_some("it was edited after gridpress wrote it"),
            };
            if let Some(cause) = cause {
                let rule = "in a folder that is read, an output never overwrites such a file";
                return Err(io::Error::other(format!("{cause}, and {rule}; move it or write elsewhere")));
            }
        }
        if let Some(mut list) = self.file.as_ref().filter(|_| !self.is_foreign && old.as_ref() != Some(&new))
        {
            // If this fails, so does `close`, which reports it.
            _ = list.write_all(new.line(path).as_bytes());
        }
        let is_due = !is_unchanged || refresh == Refresh::Always;
        if is_due {
            file.commit()?;
        }
        self.records().insert(path.to_owned(), new);
        Ok(if is_due { Published::Written } else { Published::Unchanged })
    }

    /// Writes the list in order, with one line for each file, and lets the next run have it.
    pub fn close(self) -> io::Result<()> {
        let records = self.records();
        if self.is_foreign || self.file.is_none() {
            return Ok(());
        } else if records.is_empty() {
            return fs::remove_file(self.path());
        }
        let lines: String = records.iter().map(|(path, record)| record.line(path)).collect();
        let mut file = OutputFile::create(&self.path(), &Guard::default())?.with_digest();
        file.write_all(format!("{HEADER}\n{lines}").as_bytes())?;
        if file.is_unchanged() { Ok(()) } else { file.commit() }
    }
}

fn locked(path: &Path, mut wait: impl FnMut()) -> io::Result<Option<File>> {
    loop {
        let opened =
            File::options().read(true).append(true).create(true).open(path).or_else(|_| File::open(path));
        let file = match opened {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other?,
        };
        // On a file system without locks, runs cannot take turns, but each still works.
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            wait();
            file.lock()?;
            // Windows cannot say whether the open file is still the one with that name.
            if cfg!(not(unix)) {
                continue;
            }
        }
        // The run that held the lock may have replaced or removed the file.
        if Identity::of(path) == Some(Identity::new(path, &file.metadata()?)) {
            return Ok(Some(file));
        }
    }
}
