//! Web addresses that carry a puzzle.

use super::wrapped;

/// The address that starts a text, with or without its scheme.
pub fn at_start(text: &str) -> Option<&str> {
    let host =
        ["https://", "http://"].into_iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(text);
    let is_host_and_path = || {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
        let (name, path) = host.split_at(wrapped::run_length(host, is_part));
        path.starts_with(['/', '?']) && name.contains('.')
    };
    let is_address = host.len() < text.len() || (host.starts_with(char::is_alphabetic) && is_host_and_path());
    is_address.then(|| {
        &text[..wrapped::run_length(text, |byte| byte.is_ascii_graphic() && !b"\"'<>()[]".contains(&byte))]
    })
}

pub fn unescaped(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
