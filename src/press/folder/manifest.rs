//! The list of the files that gridpress wrote in an output folder, kept in that folder.
//!
//! After a line with the format's version, each line has a digest of the file, its path, and the
//! path of its source, with tabs between them. Paths are relative to the folder.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::build::unwritable;
use crate::press::file::{TEMPORARY_PREFIX, digest_of};
use crate::press::{Observer, Summary};
use crate::render::index::percent_encoded;

pub const NAME: &str = ".gridpress-manifest";
const HEADER: &str = "gridpress manifest 1";

pub struct Record {
    pub digest: u64,
    /// Empty for the index.
    pub source: PathBuf,
}

#[derive(Default)]
pub struct Manifest(pub BTreeMap<PathBuf, Record>);

impl Manifest {
    /// A missing or unknown list claims no file, so nothing is removed on its word.
    pub fn load(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(NAME)).unwrap_or_default();
        let mut lines = text.lines();
        let record = |line: &str| {
            let mut fields = line.split('\t');
            let digest = u64::from_str_radix(fields.next()?, 16).ok()?;
            let (path, source) = (percent_decoded(fields.next()?)?, percent_decoded(fields.next()?)?);
            path.components()
                .all(|part| matches!(part, Component::Normal(_)))
                .then_some((path, Record { digest, source }))
        };
        if lines.next() == Some(HEADER) { Self(lines.filter_map(record).collect()) } else { Self::default() }
    }

    pub fn text(&self) -> String {
        self.0.iter().fold(format!("{HEADER}\n"), |mut text, (path, Record { digest, source })| {
            _ = writeln!(text, "{digest:016x}\t{}\t{}", percent_encoded(path), percent_encoded(source));
            text
        })
    }
}

impl Record {
    /// Whether the file still has the bytes that gridpress wrote.
    pub fn describes(&self, file: &Path) -> bool {
        file.is_file() && digest_of(file).is_ok_and(|digest| digest == self.digest)
    }
}

fn percent_decoded(text: &str) -> Option<PathBuf> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    #[cfg(unix)]
    return Some(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into());
    #[cfg(not(unix))]
    return String::from_utf8(bytes).ok().map(PathBuf::from);
}

/// The path that leads from one absolute folder to another path.
fn path_between(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared)).collect()
}

/// The paths from the output folder to sources, which come folder by folder.
pub struct Origins<'a> {
    home: &'a Path,
    last: Option<(PathBuf, PathBuf)>,
}

impl<'a> Origins<'a> {
    pub const fn new(home: &'a Path) -> Self {
        Self { home, last: None }
    }

    pub fn of(&mut self, source: &Path) -> PathBuf {
        let folder = source.parent().unwrap_or(Path::new(""));
        let (_, way) = match self.last.take().filter(|(last, _)| last == folder) {
            Some(known) => self.last.insert(known),
            None => {
                let absolute =
                    fs::canonicalize(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
                self.last.insert((folder.to_owned(), path_between(self.home, &absolute)))
            }
        };
        way.join(source.file_name().unwrap_or_default())
    }
}

/// Removes stale results that nobody has edited, what a killed run left, and folders so emptied.
pub fn prune(
    manifest: &mut Manifest,
    folder: &Path,
    is_stale: impl Fn(&Path, &Record) -> bool,
    summary: &mut Summary,
    observer: &mut dyn Observer,
) {
    let leftovers = walkdir::WalkDir::new(folder).into_iter().flatten();
    leftovers
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()))
        .for_each(|entry| _ = fs::remove_file(entry.path()));
    let stale: BTreeMap<_, _>;
    (stale, manifest.0) =
        std::mem::take(&mut manifest.0).into_iter().partition(|(path, record)| is_stale(path, record));
    for (path, record) in stale {
        let file = folder.join(&path);
        if !record.describes(&file) {
            continue;
        }
        match fs::remove_file(&file) {
            Ok(()) => summary.pruned += 1,
            Err(error) => summary.report(unwritable(&file, error), observer),
        }
        _ = path
            .ancestors()
            .skip(1)
            .filter(|parent| !parent.as_os_str().is_empty())
            .try_for_each(|parent| fs::remove_dir(folder.join(parent)));
    }
}
