//! Output files that are either whole or untouched.

use std::cell::OnceCell;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;
use xxhash_rust::xxh64::Xxh64;

use super::guard::Identity;
use super::paths::{behind_links, folder_of};
use super::temporary::{Temporary, uninterrupted};

/// Content up to this size stays in memory, so that an unchanged result costs no write.
const HELD_IN_MEMORY: usize = 256 << 10;

/// A file that appears under its name only when it is committed.
#[derive(Default)]
pub struct OutputFile {
    /// Behind any symbolic links.
    path: PathBuf,
    existing: Option<Metadata>,
    makes_folder: bool,
    held: Vec<u8>,
    target: Option<Target>,
    length: u64,
    digest: Option<Xxh64>,
    old_digest: OnceCell<Option<u64>>,
}

enum Target {
    /// A temporary file in the same folder.
    ToRename(Temporary),
    /// For a file that is writable in a folder that is not.
    ToCopy(SpooledTempFile),
    /// A device or pipe, which cannot be replaced.
    Direct(File),
}

impl OutputFile {
    /// Refuses a folder. A device or pipe is written to directly.
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let (resolved, existing) = behind_links(path)?;
        let target = match &existing {
            Some(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(metadata) if !metadata.is_file() => {
                Some(Target::Direct(File::options().append(true).open(path)?))
            }
            _ => None,
        };
        Ok(Self { path: resolved, existing, target, ..Self::default() })
    }

    /// Makes the file's folder if need be.
    pub fn making_folder(self) -> Self {
        Self { makes_folder: true, ..self }
    }

    pub(super) fn with_digest(self) -> Self {
        Self { digest: Some(Xxh64::new(0)), ..self }
    }

    pub(super) fn digest(&self) -> u64 {
        self.digest.as_ref().map_or(0, Xxh64::digest)
    }

    /// The file that committing would replace. A device or pipe is none.
    fn old_file(&self) -> Option<&Metadata> {
        self.existing.as_ref().filter(|existing| existing.is_file())
    }

    pub(super) fn replaced(&self) -> Option<Identity> {
        self.old_file().map(|old| Identity::new(&self.path, old))
    }

    /// Whether it is a device or a pipe, from which nothing can be taken back.
    pub const fn is_direct(&self) -> bool {
        matches!(self.target, Some(Target::Direct(_)))
    }

    /// Forgets what was written.
    pub fn restart(&mut self) {
        self.target.take_if(|target| !matches!(target, Target::Direct(_)));
        (self.held, self.length) = (Vec::new(), 0);
        self.digest.iter_mut().for_each(|digest| digest.reset(0));
    }

    pub(super) fn is_unchanged(&self) -> bool {
        self.old_file().is_some_and(|old| old.len() == self.length)
            && self.digest.is_some()
            && self.old_digest() == Some(self.digest())
    }

    /// The digest of the file that it would replace.
    pub(super) fn old_digest(&self) -> Option<u64> {
        *self.old_digest.get_or_init(|| digest_of(&self.path).ok())
    }

    /// Fails for a file that may not be written. Renaming alone would need no right to it.
    pub fn check_rights(&self) -> io::Result<()> {
        match self.old_file() {
            Some(existing) if existing.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
            }
            Some(_) => File::options().write(true).open(&self.path).map(drop),
            None => Ok(()),
        }
    }

    fn open(&mut self) -> io::Result<Target> {
        self.check_rights()?;
        let folder = folder_of(&self.path);
        let created = match Temporary::create_in(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound && self.makes_folder => {
                fs::create_dir_all(folder).and_then(|()| Temporary::create_in(folder))
            }
            other => other,
        };
        let mut target = match (created, &self.existing) {
            (Ok(mut temporary), Some(existing)) => {
                copy_permissions(existing, temporary.file())?;
                Target::ToRename(temporary)
            }
            (Err(error), Some(_)) if forbids_renaming(&error) => {
                Target::ToCopy(SpooledTempFile::new(HELD_IN_MEMORY))
            }
            (created, _) => Target::ToRename(created?),
        };
        target.write_all(&std::mem::take(&mut self.held))?;
        Ok(target)
    }

    /// Puts the file in place.
    pub(super) fn commit(mut self) -> io::Result<()> {
        match self.target.take().map_or_else(|| self.open(), Ok)? {
            Target::ToRename(temporary) => temporary.rename(&self.path, |error, content| {
                if self.replaced().is_some() && forbids_renaming(&error) {
                    overwrite(&self.path, content)
                } else {
                    Err(error)
                }
            }),
            Target::ToCopy(mut content) => {
                let _gate = uninterrupted();
                overwrite(&self.path, &mut content)
            }
            Target::Direct(_) => Ok(()),
        }
    }
}

impl Target {
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::ToRename(temporary) => temporary.file().write_all(bytes),
            Self::ToCopy(content) => content.write_all(bytes),
            Self::Direct(file) => file.write_all(bytes),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.target.is_none() && self.held.len() + bytes.len() > HELD_IN_MEMORY {
            self.target = Some(self.open()?);
        }
        match &mut self.target {
            Some(target) => target.write_all(bytes)?,
            None => self.held.extend_from_slice(bytes),
        }
        self.length += bytes.len() as u64;
        self.digest.iter_mut().for_each(|digest| digest.update(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether the file may still be writable: its folder is read-only or sticky, or it is a mount point.
fn forbids_renaming(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy
    )
}

fn overwrite(path: &Path, content: &mut (impl Read + Seek)) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    content.rewind()?;
    let length = io::copy(content, &mut file)?;
    file.set_len(length)
}

/// Gives a new file the permissions of the one that it replaces, and its owner where that is allowed.
fn copy_permissions(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}

pub fn digest_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut digest, mut buffer) = (File::open(path)?, Xxh64::new(0), [0; 16 << 10]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(digest.digest()),
            length => digest.update(&buffer[..length]),
        }
    }
}
