//! Reading files by their URIs. Only local files are ever opened.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::uri;
use crate::xpath::{Error, Result, fail};

/// Bytes in a file that a stylesheet reads. A device might have no end.
const LARGEST_FILE: u64 = 1 << 30;

pub fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 {
        LARGEST_FILE => {
            Err(io::Error::other(format!("it is longer than the limit of {} GiB", LARGEST_FILE >> 30)))
        }
        _ => Ok(bytes),
    }
}

/// A file's path as a message would show it, and its bytes. The path is added to `files_read`.
///
/// A missing file is an error with this `code`. A URL is one without a code, which no stylesheet can catch.
pub fn read_uri(uri: &str, code: &str, files_read: &mut Vec<PathBuf>) -> Result<(PathBuf, Vec<u8>)> {
    let has_fragment = uri.contains('#');
    let Some(path) = uri::to_file(uri).filter(|_| !has_fragment) else {
        let is_url =
            ["http:", "https:", "ftp:", "jar:", "file:"].iter().any(|scheme| uri.starts_with(scheme));
        if has_fragment || !is_url {
            fail!(code, "{uri} names no file");
        }
        return Err(Error::plain(format_args!("{uri} is no local file, and nothing is fetched")));
    };
    let relative =
        std::env::current_dir().ok().and_then(|here| Some(path.strip_prefix(here).ok()?.to_owned()));
    let path = relative.unwrap_or(path);
    let bytes = read_whole(&path)
        .map_err(|error| Error::new(code, format_args!("cannot read {}: {error}", path.display())))?;
    files_read.push(path.clone());
    Ok((path, bytes))
}

/// Whether a URI leads to a document's folder or below, also once links are followed.
pub fn lies_beside(uri: &str, document: &Path) -> bool {
    let folder = document.canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()));
    let file = uri::to_file(uri).and_then(|file| file.canonicalize().ok());
    // Standard input has no folder.
    document.is_file() && file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
}

/// What a result's references are relative to: its own path, or else the working directory.
pub fn base_of(output: Option<&Path>) -> String {
    output.map_or_else(|| uri::resolve(".", &uri::of_file(Path::new("file"))), uri::of_file)
}
