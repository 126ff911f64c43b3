//! Paths as URIs spell them.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// The bytes that are special somewhere: all but the unreserved ones.
const SPECIAL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A path with slashes, and with a percent code for each special byte.
pub fn percent_encoded(path: &Path) -> String {
    let names = path.as_os_str().as_encoded_bytes().split(|&byte| std::path::is_separator(byte.into()));
    names.map(|name| percent_encode(name, SPECIAL).to_string()).collect::<Vec<_>>().join("/")
}

/// A `%` that starts no code stands for itself.
pub fn percent_decoded(text: &str) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(
        percent_decode_str(text).collect(),
    )
    .into();
    #[cfg(not(unix))]
    return percent_decode_str(text).decode_utf8_lossy().into_owned().into();
}
