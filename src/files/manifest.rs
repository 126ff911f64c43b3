//! The list of the files that gridpress wrote in a folder, kept in that folder.
//!
//! ```text
//! gridpress manifest 2
//! 8c1d0f3a9b2e4d57 <tab> may/a.html <tab> 51f2… 09ac… 7be0… site
//! ```
//!
//! A line has a digest of the file, its path in the folder, and its [`Origin`].
//!
//! Runs on one folder take turns. Each appends a line *before* it puts a result in place, so a killed run leaves
//! no result unlisted. At its end it tidies the list.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::guard::Identity;
use super::origin::{Origin, PathDigest};
use super::output::{OutputFile, digest_of};
use super::temporary::FolderLock;
use crate::sync::lock;
use crate::uri::{percent_decoded, percent_encoded};

pub const NAME: &str = ".gridpress-manifest";
const HEADER: &str = "gridpress manifest 2";
const HEADER_OF_VERSION_1: &str = "gridpress manifest 1";

type Records = BTreeMap<PathBuf, Record>;

#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    pub(super) digest: u64,
    pub origin: Origin,
}

impl Record {
    /// Whether the file still has the bytes that gridpress wrote.
    pub fn describes(&self, file: &Path) -> bool {
        file.is_file() && digest_of(file).is_ok_and(|digest| digest == self.digest)
    }

    fn parse(line: &str, origin: impl Fn(&str) -> Option<Origin>) -> Option<(PathBuf, Self)> {
        let (digest, rest) = line.split_once('\t')?;
        let (path, rest) = rest.split_once('\t').map(|(path, rest)| (percent_decoded(path), rest))?;
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        is_inside
            .then_some((path, Self { digest: u64::from_str_radix(digest, 16).ok()?, origin: origin(rest)? }))
    }

    fn line(&self, path: &Path) -> String {
        format!("{:016x}\t{}\t{}\n", self.digest, percent_encoded(path), self.origin)
    }
}

pub struct Manifest {
    folder: PathBuf,
    /// Whether the file is not ours or is of a later version. It then claims nothing and is left alone.
    is_foreign: bool,
    records: Mutex<Records>,
    /// The file, once a line has been added to it.
    journal: Mutex<Option<File>>,
    _lock: Option<FolderLock>,
}

impl Manifest {
    /// Reads a folder's list. If another run holds the folder, this calls `wait` and waits.
    pub fn open(folder: &Path, wait: impl FnMut()) -> io::Result<Self> {
        let _lock = FolderLock::take(folder, wait)?;
        let records = match fs::read(folder.join(NAME)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Some(Records::new()),
            text => records_in(&text?, folder),
        };
        let (is_foreign, records) = (records.is_none(), Mutex::new(records.unwrap_or_default()));
        Ok(Self { folder: folder.to_owned(), is_foreign, records, journal: Mutex::default(), _lock })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(NAME)
    }

    pub const fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    pub fn records(&self) -> MutexGuard<'_, Records> {
        lock(&self.records)
    }

    /// Lists a file as it is now, because something else shows that gridpress wrote it.
    pub fn adopt(&self, path: &Path) {
        if let Ok(digest) = digest_of(&self.folder.join(path)) {
            self.records().entry(path.to_owned()).or_insert(Record { digest, origin: Origin::default() });
        }
    }

    /// Adds the line for a result that is about to be put in place.
    pub(super) fn append(&self, path: &Path, record: &Record) -> io::Result<()> {
        let mut journal = lock(&self.journal);
        let mut append = || {
            let file = match &mut *journal {
                Some(file) => file,
                None => {
                    journal.insert(self.save().and_then(|()| File::options().append(true).open(self.path()))?)
                }
            };
            file.write_all(record.line(path).as_bytes())
        };
        match if self.is_foreign { Ok(()) } else { append() } {
            // A folder that takes no new file has no list.
            Err(_) if self.path().exists() => {
                Err(io::Error::other(format!("{} cannot be added to", self.path().display())))
            }
            _ => Ok(()),
        }
    }

    fn save(&self) -> io::Result<()> {
        let lines: String = self.records().iter().map(|(path, record)| record.line(path)).collect();
        let mut file = OutputFile::create(&self.path())?.with_digest();
        file.write_all(format!("{HEADER}\n{lines}").as_bytes())?;
        if file.is_unchanged() { Ok(()) } else { file.commit() }
    }

    /// Writes the list in order, with one line for each file, and lets the next run have the folder.
    pub fn close(self) -> io::Result<()> {
        *lock(&self.journal) = None;
        let is_empty = self.records().is_empty();
        if self.is_foreign || !self.path().exists() {
            return Ok(());
        }
        if is_empty { fs::remove_file(self.path()) } else { self.save() }
    }
}

/// Version 1 has the relative path of the source, the options of the run, and `adrift` if that path leads nowhere.
fn origin_of_version_1(fields: &str) -> Option<Origin> {
    let source = fields.split('\t').next()?;
    Some(match source {
        "" => Origin::default(),
        // No input has this path, so nothing takes the result for its own.
        _ if fields.ends_with("\tadrift") => Origin::of(Path::new("/")),
        _ => Origin::of(&percent_decoded(source)),
    })
}

/// Version 1 does not mark the pages of a site. They are those beside an index or a feed.
fn mark_site_of_version_1(records: &mut Records) {
    let is_front = |(path, record): (&PathBuf, &Record)| {
        record.origin.source().is_none()
            && ["index.html", "feed.xml"].iter().any(|name| path == Path::new(name))
    };
    if records.iter().any(is_front) {
        for (path, record) in records {
            let is_page = record.origin.source().is_some()
                && path.extension().is_some_and(|extension| extension == "html");
            record.origin.is_site = is_page || is_front((path, record));
        }
    }
}

/// `None` for a text that is no manifest of a known version.
fn records_in(text: &[u8], folder: &Path) -> Option<Records> {
    // A line that a full disk cut short would name the wrong source.
    let whole_lines = &text[..text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
    let (lines, mut records) = (String::from_utf8_lossy(whole_lines), Records::new());
    let is_version_1 = match lines.lines().next() {
        Some(HEADER_OF_VERSION_1) => true,
        Some(HEADER) => false,
        _ => return text.is_empty().then_some(records),
    };
    let origin = if is_version_1 { origin_of_version_1 } else { Origin::parse };
    for (path, record) in lines.lines().filter_map(|line| Record::parse(line, origin)) {
        // A run may have been killed between listing a new result and putting it in place.
        if !records.contains_key(&path) || record.describes(&folder.join(&path)) {
            records.insert(path, record);
        }
    }
    if is_version_1 {
        mark_site_of_version_1(&mut records);
    }
    Some(records)
}

/// A folder's list as it is now, without waiting for a run that holds it.
fn read_unlocked(folder: &Path) -> Records {
    fs::read(folder.join(NAME)).ok().and_then(|text| records_in(&text, folder)).unwrap_or_default()
}

/// The files that a folder's list names and nobody has edited, each with its source if it has one.
pub fn intact_results(folder: &Path) -> impl Iterator<Item = (Identity, Option<PathDigest>)> {
    read_unlocked(folder).into_iter().filter_map(|(path, record)| {
        let file = folder.join(path);
        Some((Identity::of(&file).filter(|_| record.describes(&file))?, record.origin.source()))
    })
}

/// Tells the lists that name a file that gridpress wrote it again, so that it does not pass for edited.
pub(super) fn note_rewritten(file: &Path) {
    let Ok(file) = fs::canonicalize(file) else { return };
    for folder in file.ancestors().skip(1) {
        if let Ok(path) = file.strip_prefix(folder)
            && let Some(old) = read_unlocked(folder).get(path)
            && fs::read(folder.join(NAME)).is_ok_and(|text| text.starts_with(HEADER.as_bytes()))
            && let Some(digest) = digest_of(&file).ok().filter(|&digest| digest != old.digest)
            && let Ok(mut list) = File::options().append(true).open(folder.join(NAME))
        {
            _ = list.write_all(Record { digest, ..old.clone() }.line(path).as_bytes());
        }
    }
}
