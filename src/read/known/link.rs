//! Web addresses that carry a puzzle.

use super::wrapped;

/// The address that starts a text, with or without its scheme.
pub fn at_start(text: &str) -> Option<&str> {
    let host =
        ["https://", "http://"].into_iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(text);
    let name =
        &host[..wrapped::run_length(host, |byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))];
    let is_address = host.len() < text.len()
        || (name.starts_with(char::is_alphabetic)
            && name.contains('.')
            && host[name.len()..].starts_with(['/', '?']));
    is_address.then(|| {
        &text[..wrapped::run_length(text, |byte| byte.is_ascii_graphic() && !b"\"'<>()[]".contains(&byte))]
    })
}

pub fn unescaped(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
