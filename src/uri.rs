//! URIs, and paths as they spell them.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// The bytes that are special somewhere: all but the unreserved ones.
const SPECIAL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A path with slashes, and with a percent code for each special byte.
pub fn percent_encoded(path: &Path) -> String {
    encoded(path, SPECIAL)
}

fn encoded(path: &Path, special: &'static AsciiSet) -> String {
    let names = path.as_os_str().as_encoded_bytes().split(|&byte| std::path::is_separator(byte.into()));
    names.map(|name| percent_encode(name, special).to_string()).collect::<Vec<_>>().join("/")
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

/// The URI of a file, as Java spells it: `file:/home/a%20b.xml`.
pub fn of_file(path: &Path) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let path = encoded(&absolute, UNSAFE);
    resolve(&format!("file:/{}", path.trim_start_matches('/')), "")
}

/// The file that a `file:` URI names. Any other, and one with a host, names none.
pub fn to_file(uri: &str) -> Option<PathBuf> {
    let Parts { scheme, authority, path, .. } = Parts::of(uri);
    (scheme.eq_ignore_ascii_case("file:") && matches!(authority, "" | "//" | "//localhost")).then_some(())?;
    // In `file:///C:/x`, the slash before the drive is not part of the path.
    let has_drive = |rest: &&str| cfg!(windows) && rest.get(1..2) == Some(":");
    // Windows would take a path that starts with two slashes to a server.
    let path = percent_decoded(path.strip_prefix('/').filter(has_drive).unwrap_or(path));
    let leads_to_server = cfg!(windows) && path.to_string_lossy().replace('\\', "/").starts_with("//");
    (!leads_to_server).then_some(path)
}

/// A URI, cut as RFC 3986 has it. Each part keeps its delimiter, so that together they are the whole.
struct Parts<'a> {
    scheme: &'a str,
    authority: &'a str,
    path: &'a str,
    /// The query and the fragment.
    rest: &'a str,
}

impl<'a> Parts<'a> {
    fn of(uri: &'a str) -> Self {
        let (uri, rest) = uri.split_at(uri.find(['?', '#']).unwrap_or(uri.len()));
        let colon = uri.find([':', '/']).filter(|&at| at > 0 && uri[at..].starts_with(':'));
        let (scheme, uri) = uri.split_at(colon.map_or(0, |at| at + 1));
        let host = uri.strip_prefix("//").map(|after| after.find('/').unwrap_or(after.len()));
        let (authority, path) = uri.split_at(host.map_or(0, |length| length + 2));
        Self { scheme, authority, path, rest }
    }
}

/// The URI that a reference stands for, seen from a base.
pub fn resolve(reference: &str, base: &str) -> String {
    let (own, base) = (Parts::of(reference), Parts::of(base));
    let scheme = if own.scheme.is_empty() { base.scheme } else { own.scheme };
    let is_local = own.scheme.is_empty() && own.authority.is_empty();
    let path = match own.path {
        _ if !is_local || own.path.starts_with('/') => own.path.to_owned(),
        "" => base.path.to_owned(),
        _ if base.path.is_empty() && !base.authority.is_empty() => format!("/{}", own.path),
        _ => format!("{}{}", base.path.trim_end_matches(|symbol| symbol != '/'), own.path),
    };
    let mut names: Vec<&str> = Vec::new();
    for name in
        path.split('/').chain(path.rsplit('/').next().filter(|last| matches!(*last, "." | "..")).map(|_| ""))
    {
        match name {
            "." => {}
            ".." if names.len() > 1 || names.last().is_some_and(|last| !last.is_empty()) => _ = names.pop(),
            ".." if !names.is_empty() => {}
            _ => names.push(name),
        }
    }
    format!(
        "{scheme}{}{}{}",
        if is_local { base.authority } else { own.authority },
        names.join("/"),
        own.rest
    )
}

/// The examples are those of RFC 3986, section 5.4.
#[test]
fn references_resolve_against_a_base() {
    for (reference, expected) in [
        ("g:h", "g:h"),
        ("./g", "http://a/b/c/g"),
        ("/g", "http://a/g"),
        ("//g", "http://g"),
        ("g?y#s", "http://a/b/c/g?y#s"),
        (".", "http://a/b/c/"),
        ("../..", "http://a/"),
        ("../../../g", "http://a/g"),
        ("g/../h", "http://a/b/c/h"),
    ] {
        assert_eq!(resolve(reference, "http://a/b/c/d;p?q"), expected);
    }
}
