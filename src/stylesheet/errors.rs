//! Shows an error of the processor in its line of the stylesheet.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use crate::model::{Diagnostic, Problem};
use crate::read::Markup;
use crate::xpath::{Error, Kind, Node};

/// The path and the text of each of a stylesheet's modules, by URI.
pub type Modules = HashMap<String, Rc<(PathBuf, Markup<'static>)>>;

pub fn diagnose(error: &Error, modules: &Modules) -> Diagnostic {
    let problem = if error.code().is_some() { Problem::Stylesheet } else { Problem::Unsupported };
    let module = error.place().and_then(|place| Some((place, &**modules.get(place.tree_uri().as_str())?)));
    let Some((place, (path, markup))) = module else {
        return Diagnostic::new(problem, error.to_string());
    };
    let offset =
        error.offset().map_or(place.offset(), |in_value| offset_in_text(place, in_value, markup.text()));
    markup.diagnose(problem, offset, error.to_string()).or_in_file(path)
}

/// Where a byte of a node's value stands in its module's text. The two differ by their references:
///
/// ```text
/// value   1 < $nope               the $ is at 4
/// text    select='1 &lt; $nope'   the $ is 7 bytes after the quote
/// ```
fn offset_in_text(place: &Node, in_value: usize, text: &str) -> usize {
    let written = text.get(place.offset()..).unwrap_or_default();
    let quote = written.find(['"', '\'']).filter(|_| place.kind() == Kind::Attribute);
    let mut at = quote.map_or(0, |quote| quote + 1);
    for _ in place.value().get(..in_value).unwrap_or_default().chars() {
        at += match written[at..].chars().next() {
            Some('&') => written[at..].find(';').map_or(0, |end| end + 1),
            symbol => symbol.map_or(0, char::len_utf8),
        };
    }
    place.offset() + at
}
