//! Which reader a file needs, judged by its first chunk.

use crate::read::options::Syntax;

pub fn syntax_of(start: &str) -> Syntax {
    let start = start.trim();
    // Stray text before a document does not make it a text file.
    let has_tags =
        start.contains("<?xml") || (start.ends_with('>') && (start.contains("</") || start.contains("/>")));
    if is_html(start) {
        Syntax::Html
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
                return (name == "html" || has_html_doctype) && !tag.contains(crate::read::XHTML_NAMESPACE);
            }
        }
        rest = after.trim_start();
    }
}

/// Whether a text is a JSON object, as ipuz files are. Its lists can hide rules, so it is not read.
pub fn is_json(start: &str) -> bool {
    let start = start.trim_start();
    let object = start.strip_prefix("ipuz(").unwrap_or(start).trim_start_matches(['[', ' ', '\r', '\n']);
    object
        .strip_prefix('{')
        .is_some_and(|members| members.trim_start().starts_with('"') && members.contains("\":"))
}
