//! The files that exist only while a run lasts: outputs before they get their names, and the lock of a folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use tempfile::NamedTempFile;

use super::guard::Identity;
use crate::sync::{exclusive, lock, shared};

const PREFIX: &str = ".gridpress-tmp-";
const LOCK_NAME: &str = ".gridpress-lock";
const RANDOM_CHARACTERS: usize = 6;

/// The temporary files of this process.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Shared by the steps that must not be cut in two, and taken whole by an interruption.
static GATE: RwLock<()> = RwLock::new(());

/// Holds off an interruption for as long as the result lives.
pub fn uninterrupted() -> RwLockReadGuard<'static, ()> {
    shared(&GATE)
}

/// While this lives, no output file is begun or put in place.
#[derive(Debug)]
#[must_use = "writing goes on as soon as this is dropped"]
pub struct Interruption(
    #[expect(dead_code, reason = "it only holds the lock")] RwLockWriteGuard<'static, ()>,
);

/// Removes this process's unfinished output files, for a program that is about to end on a signal.
///
/// Every output is then old or new. Keep the result until the process ends. This takes locks, so
/// call it from a thread and not from within a signal handler.
pub fn interrupt_writing() -> Interruption {
    let gate = exclusive(&GATE);
    lock(&UNFINISHED).drain(..).for_each(|path| _ = fs::remove_file(path));
    Interruption(gate)
}

/// A file that is removed unless it is renamed. It stays locked, which shows that its run is alive.
pub struct Temporary {
    file: NamedTempFile,
    _listed: Listed,
}

/// An entry in [`UNFINISHED`].
struct Listed(PathBuf);

impl Listed {
    fn new(path: &Path) -> Self {
        lock(&UNFINISHED).push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        lock(&UNFINISHED).retain(|path| *path != self.0);
    }
}

impl Temporary {
    pub fn create_in(folder: &Path) -> io::Result<Self> {
        let _gate = uninterrupted();
        let file = loop {
            // Unlike the crate's own files, this one gets the permissions that the umask gives.
            let file = tempfile::Builder::new()
                .prefix(PREFIX)
                .rand_bytes(RANDOM_CHARACTERS)
                .make_in(folder, |path| File::create_new(path))?;
            // Until it is locked, another run may take it for abandoned.
            if !matches!(file.as_file().try_lock(), Err(fs::TryLockError::WouldBlock)) && file.path().exists()
            {
                break file;
            }
        };
        Ok(Self { _listed: Listed::new(file.path()), file })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Gives the file its name. If that is refused, `otherwise` gets the cause and the content.
    pub fn rename(
        self,
        path: &Path,
        otherwise: impl FnOnce(io::Error, &mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let _gate = uninterrupted();
        match self.file.persist(path) {
            Ok(_) => Ok(()),
            Err(mut refused) => otherwise(refused.error, refused.file.as_file_mut()),
        }
    }
}

/// A run's turn in a folder. It is a file of its own, since Windows lets nobody read or replace a locked file.
pub struct FolderLock {
    /// `None` where the file stays: only Unix can tell whether an open file still has its name.
    listed: Option<Listed>,
    _file: File,
}

impl FolderLock {
    /// If another run has the folder, this calls `wait` and waits. `None` in a folder that takes no new file.
    pub fn take(folder: &Path, mut wait: impl FnMut()) -> io::Result<Option<Self>> {
        let path = folder.join(LOCK_NAME);
        loop {
            let Ok(file) = File::options().write(true).create(true).truncate(false).open(&path) else {
                return Ok(None);
            };
            // On a file system without locks, runs cannot take turns, but each still works.
            if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                wait();
                file.lock()?;
            }
            // The run that held the lock may have removed the file.
            if Identity::of(&path) == Some(Identity::new(&path, &file.metadata()?)) {
                return Ok(Some(Self { listed: cfg!(unix).then(|| Listed::new(&path)), _file: file }));
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _gate = uninterrupted();
        self.listed.take().inspect(|Listed(path)| _ = fs::remove_file(path));
    }
}

/// Removes the temporary files that killed runs left in and below a folder.
pub fn remove_abandoned(folder: &Path) {
    let is_ours = |name: &str| {
        name.strip_prefix(PREFIX).is_some_and(|random| {
            random.len() == RANDOM_CHARACTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if entry.file_type().is_file()
            && entry.file_name().to_str().is_some_and(is_ours)
            // On NFS, only a handle that can write takes this lock.
            && let Ok(file) = File::options().write(true).open(entry.path()).or_else(|_| File::open(entry.path()))
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
