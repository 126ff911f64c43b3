//! Which reader a file needs, judged by its first chunk.

use super::json;
use crate::read::options::Syntax;

const XHTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";
/// So many characters of a list must be JSON.
const JSON_SAMPLE: usize = 4096;
const OPENING: [char; 5] = ['[', ' ', '\t', '\r', '\n'];

pub fn syntax_of(start: &str) -> Syntax {
    let start = start.trim();
    // Stray text before a document does not make it a text file.
    let has_tags =
        start.contains("<?xml") || (start.ends_with('>') && (start.contains("</") || start.contains("/>")));
    if is_html(start) {
        Syntax::Html
    } else if is_json(start) {
        Syntax::Json
    } else if start.starts_with('<') || has_tags {
        Syntax::Xml
    } else {
        Syntax::Text
    }
}

/// Whether the root is `html`, with neither an XML declaration nor the XHTML namespace.
fn is_html(start: &str) -> bool {
    let mut rest = start.trim_start();
    let mut has_html_doctype = false;
    loop {
        let end = if rest.starts_with("<!--") { "-->" } else { ">" };
        let Some((tag, after)) = rest.strip_prefix('<').and_then(|tag| tag.split_once(end)) else {
            return false;
        };
        let mut words = tag.split(|symbol: char| symbol.is_whitespace() || symbol == '/');
        match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "?xml" => return false,
            // An internal subset is XML's alone.
            "!doctype" if tag.contains('[') => return false,
            "!doctype" => has_html_doctype = words.any(|name| name.eq_ignore_ascii_case("html")),
            name if name.starts_with(['!', '?']) => {}
            // After its DOCTYPE, HTML may leave the root's tag out.
            name => {
                return (name == "html" || has_html_doctype) && !tag.contains(XHTML_NAMESPACE);
            }
        }
        rest = after.trim_start();
    }
}

/// An object is JSON. A list is if it starts as JSON would, and is no flat list of numbers,
/// which text has more ways to write.
fn is_json(start: &str) -> bool {
    let mut lines =
        start.lines().map(str::trim_start).skip_while(|line| line.is_empty() || line.starts_with("//"));
    let start = lines.next().map_or("", |line| &start[line.as_ptr().addr() - start.as_ptr().addr()..]);
    let value = start.strip_prefix("ipuz(").unwrap_or(start);
    let mut inner = value.trim_start_matches(OPENING);
    while let Some((_, rest)) = [("//", "\n"), ("/*", "*/")]
        .into_iter()
        .find_map(|(start, end)| inner.strip_prefix(start)?.split_once(end))
    {
        inner = rest.trim_start_matches(OPENING);
    }
    let depth = value[..value.len() - inner.len()].matches('[').count();
    let sample = start.char_indices().nth(JSON_SAMPLE).map_or(start, |(end, _)| &start[..end]);
    match inner.strip_prefix('{') {
        Some(members) => members.trim_start().starts_with(['"', '}', '/']) && members.contains(':'),
        None if depth > 1 || (depth == 1 && inner.starts_with('"')) => {
            json::Parser::default().parse(sample, false, &mut ()).is_ok()
        }
        None => false,
    }
}
