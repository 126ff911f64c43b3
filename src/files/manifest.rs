//! The list of the files that gridpress wrote in a folder, kept in that folder.
//!
//! ```text
//! gridpress manifest 1
//! 8c1d0f3a9b2e4d57 <tab> may/a.html <tab> ../in/may/a.xml <tab> element%3Dgame
//! ```
//!
//! A line has a digest of the file, its path, the path of its source, and perhaps the options that
//! narrowed the reading of that source and the word `adrift`. Paths are relative to the folder.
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

pub const NAME: &str = ".gridpress-manifest";
const ADRIFT: &str = "adrift";
const HEADER: &str = "gridpress manifest 1";

/// Where a result came from.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Origin {
    /// Empty if there is not just one, as for an index.
    pub source: PathBuf,
    /// The options that decided which puzzles were found in it. Empty if there were none.
    pub reading: String,
    /// Whether a folder has moved since, so that the path of the source proves nothing.
    pub is_adrift: bool,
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
        let is_adrift = fields.next() == Some(ADRIFT);
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        is_inside.then_some((path, Self { digest, origin: Origin { source, reading, is_adrift } }))
    }

    fn line(&self, path: &Path) -> String {
        let Self { digest, origin: Origin { source, reading, is_adrift } } = self;
        let (path, source, reading) =
            (percent_encoded(path), percent_encoded(source), percent_encoded(Path::new(reading)));
        let optional = format!("\t{reading}\t{}", if *is_adrift { ADRIFT } else { "" });
        format!("{digest:016x}\t{path}\t{source}{}\n", optional.trim_end())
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
        let records = records_in(&text, folder);
        if let Some(mut file) = file.as_ref().filter(|_| records.is_some()) {
            // The list may be read-only. That matters only if it changes, and is reported then.
            if text.is_empty() {
                _ = file.write_all(format!("{HEADER}\n").as_bytes());
            } else if whole_lines(&text).len() < text.len() {
                _ = file.set_len(whole_lines(&text).len() as u64);
            }
        }
        let (is_foreign, records) = (records.is_none(), records.unwrap_or_default());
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
                return Err(io::Error::other(format!(
                    "{cause}, and {rule}; move or remove it, or write elsewhere"
                )));
            }
        }
        if let Some(mut list) = self.file.as_ref().filter(|_| !self.is_foreign && old.as_ref() != Some(&new))
        {
            let cannot_list = |_| io::Error::other(format!("{} cannot be added to", self.path().display()));
            list.write_all(new.line(path).as_bytes()).map_err(cannot_list)?;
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

/// A line that a full disk cut short would name the wrong source.
fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

/// `None` for a text that is no manifest of our version.
fn records_in(text: &[u8], folder: &Path) -> Option<BTreeMap<PathBuf, Record>> {
    let (lines, mut records) = (String::from_utf8_lossy(whole_lines(text)), BTreeMap::new());
    for (path, record) in lines.lines().filter_map(Record::parse) {
        // A run may have been killed between listing a new result and putting it in place.
        if !records.contains_key(&path) || record.describes(&folder.join(&path)) {
            records.insert(path, record);
        }
    }
    (text.is_empty() || lines.lines().next() == Some(HEADER)).then_some(records)
}

/// A folder's list as it is now, without waiting for a run that holds it.
fn glance(folder: &Path) -> BTreeMap<PathBuf, Record> {
    fs::read(folder.join(NAME)).ok().and_then(|text| records_in(&text, folder)).unwrap_or_default()
}

/// The files that a folder's list names and nobody has edited, each with its source if it has one.
pub fn intact_results(folder: &Path) -> impl Iterator<Item = (Identity, Option<PathBuf>)> {
    glance(folder).into_iter().filter_map(|(path, record)| {
        let (file, source) = (folder.join(path), &record.origin.source);
        record.describes(&file).then_some(())?;
        Some((Identity::of(&file)?, (!source.as_os_str().is_empty()).then(|| folder.join(source))))
    })
}

/// Tells the lists that name a file that gridpress wrote it again, so that it does not pass for edited.
pub fn note_rewritten(file: &Path) {
    let Ok(file) = fs::canonicalize(file) else { return };
    for folder in file.ancestors().skip(1) {
        if let Ok(path) = file.strip_prefix(folder)
            && let Some(old) = glance(folder).get(path)
            && let Some(digest) = digest_of(&file).ok().filter(|&digest| digest != old.digest)
            && let Ok(mut list) = File::options().append(true).open(folder.join(NAME))
        {
            _ = list.write_all(Record { digest, origin: Origin::default() }.line(path).as_bytes());
        }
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
