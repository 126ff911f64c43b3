//! URIs, and paths as they spell them.

use std::path::{Path, PathBuf};

use fluent_uri::{Iri, IriRef};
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
    let uri =
        Iri::parse(escaped(uri)).ok().filter(|uri| uri.scheme().as_str().eq_ignore_ascii_case("file"))?;
    let path = uri
        .authority()
        .is_none_or(|host| matches!(host.as_str(), "" | "localhost"))
        .then(|| uri.path().as_str())?;
    // In `file:///C:/x`, the slash before the drive is not part of the path.
    let has_drive = |rest: &&str| cfg!(windows) && rest.get(1..2) == Some(":");
    // Windows would take a path that starts with two slashes to a server.
    let path = percent_decoded(path.strip_prefix('/').filter(has_drive).unwrap_or(path));
    let leads_to_server = cfg!(windows) && path.to_string_lossy().replace('\\', "/").starts_with("//");
    (!leads_to_server).then_some(path)
}

pub fn is_absolute(uri: &str) -> bool {
    Iri::parse(escaped(uri)).is_ok()
}

/// People write spaces and the like in an `href`, though a URI has a code for each.
fn escaped(uri: &str) -> String {
    let is_code =
        |rest: &str| rest.get(1..3).is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let escape = |(at, symbol): (usize, char)| match symbol {
        '%' if is_code(&uri[at..]) => "%".to_owned(),
        '\0'..=' ' | '"' | '%' | '<' | '>' | '['..='^' | '`' | '{'..='}' => format!("%{:02X}", symbol as u8),
        _ => symbol.into(),
    };
    uri.char_indices().map(escape).collect()
}

/// The URI that a reference stands for, seen from a base. Without an absolute base, it stays as it is.
pub fn resolve(reference: &str, base: &str) -> String {
    let resolved = || {
        let reference = IriRef::parse(escaped(reference)).ok()?;
        let base = Iri::parse(if reference.has_scheme() { "file:/".into() } else { escaped(base) }).ok()?;
        Some(reference.resolve_against(&base.strip_fragment()).ok()?.into_string())
    };
    resolved().unwrap_or_else(|| reference.to_owned())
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
