//! Where paths lead.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// The folder that holds a file, which for a bare name is `.`.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path that a write would reach, and what is there now.
pub fn behind_links(path: &Path) -> io::Result<(PathBuf, Option<Metadata>)> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let metadata = match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((path, None)),
            other => other?,
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        // Links such as /dev/stdout name an open descriptor, which is written to and not replaced.
        if !metadata.is_symlink() || fs::canonicalize(folder).is_ok_and(|folder| folder.starts_with("/proc"))
        {
            return Ok((path, Some(metadata)));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether a symbolic link lies on the way from a folder to a path below it.
pub fn has_link_below(folder: &Path, path: &Path) -> bool {
    path.ancestors().any(|part| !part.as_os_str().is_empty() && folder.join(part).is_symlink())
}

/// The path that leads from one absolute folder to another path.
pub fn path_between(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared)).collect()
}

/// A path with each `..` taken against the name before it, whether or not it leads anywhere.
pub fn normalised(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir if path.file_name().is_some() || path.has_root() => _ = path.pop(),
            Component::CurDir => {}
            _ => path.push(part),
        }
        path
    })
}
