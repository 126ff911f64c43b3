//! What the HTML and XHTML methods know about HTML's elements.

use super::Method;
use crate::xpath::{Name, Namespaces, Node, trim};

pub const XHTML: &str = "http://www.w3.org/1999/xhtml";
/// HTML5 knows these elements by their bare names.
const UNPREFIXED: &[&str] = &[XHTML, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML"];

const VOID: &[&str] = &["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param"];
const VOID_BEFORE_5: &[&str] = &["basefont", "frame", "isindex"];
const VOID_SINCE_5: &[&str] = &["keygen", "source", "track", "wbr"];

/// No line breaks around these.
pub const INLINE: &[&str] = &[
    "a", "abbr", "acronym", "applet", "area", "audio", "b", "basefont", "bdi", "bdo", "big", "br", "button",
    "canvas", "cite", "code", "data", "datalist", "del", "dfn", "em", "embed", "font", "i", "iframe", "img",
    "input", "ins", "kbd", "label", "map", "mark", "math", "meter", "noscript", "object", "output",
    "picture", "progress", "q", "ruby", "s", "samp", "script", "select", "small", "span", "strike", "strong",
    "sub", "sup", "svg", "template", "textarea", "time", "tt", "u", "var", "video", "wbr",
];
/// No line breaks inside these.
pub const PREFORMATTED: &[&str] = &["pre", "script", "style", "textarea", "title", "xmp"];
/// Their text is not escaped.
pub const RAW: &[&str] = &["script", "style"];

/// Each attribute that holds a URI, with the elements on which it does.
const URI_ATTRIBUTES: &[(&str, &[&str])] = &[
    ("href", &["a", "area", "base", "link"]),
    ("src", &["frame", "iframe", "img", "input", "script"]),
    ("action", &["form"]),
    ("archive", &["object"]),
    ("background", &["body"]),
    ("cite", &["blockquote", "del", "ins", "q"]),
    ("classid", &["object"]),
    ("codebase", &["applet", "object"]),
    ("data", &["object"]),
    ("datasrc", &["button", "div", "input", "object", "select", "span", "table", "textarea"]),
    ("for", &["script"]),
    ("longdesc", &["frame", "iframe", "img"]),
    ("name", &["a"]),
    ("profile", &["head"]),
    ("usemap", &["img", "input", "object"]),
];

/// Each attribute that is written without its value, with the elements on which it is, or none for all.
const BOOLEAN_ATTRIBUTES: &[(&str, &[&str])] = &[
    ("async", &["script"]),
    ("autofocus", &["button", "input", "keygen", "select", "textarea"]),
    ("autoplay", &["audio", "video"]),
    ("checked", &["input"]),
    ("compact", &["dir", "dl", "menu", "ol", "ul"]),
    ("controls", &["audio", "video"]),
    ("declare", &["object"]),
    ("default", &["track"]),
    ("defer", &["script"]),
    ("disabled", &["button", "fieldset", "input", "keygen", "optgroup", "option", "select", "textarea"]),
    ("formnovalidate", &["button", "input"]),
    ("hidden", &[]),
    ("ismap", &["img"]),
    ("loop", &["audio", "video"]),
    ("multiple", &["input", "select"]),
    ("muted", &["audio", "video"]),
    ("nohref", &["area"]),
    ("noresize", &["frame"]),
    ("noshade", &["hr"]),
    ("novalidate", &["form"]),
    ("nowrap", &["td", "th"]),
    ("open", &["details", "dialog"]),
    ("readonly", &["input", "textarea"]),
    ("required", &["input", "select", "textarea"]),
    ("reversed", &["ol"]),
    ("scoped", &["style"]),
    ("seamless", &["iframe"]),
    ("selected", &["option"]),
    ("typemustmatch", &["object"]),
];

pub fn is_among(name: &Name, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(name.local()))
}

/// Whether a method takes an element for one of HTML's.
pub fn is_html(name: &Name, method: Method, is_html5: bool) -> bool {
    match (method, name.uri()) {
        (Method::Html, "") | (Method::Xhtml, XHTML) => true,
        (Method::Html, XHTML) | (Method::Xhtml, "") => is_html5,
        _ => false,
    }
}

pub fn is_void(name: &Name, method: Method, is_html5: bool) -> bool {
    let is_lenient = method == Method::Html;
    let is_among = |name: &Name, list: &[&str]| {
        if is_lenient { is_among(name, list) } else { list.contains(&name.local()) }
    };
    is_among(name, VOID)
        || ((is_lenient || is_html5) && is_among(name, VOID_SINCE_5))
        || ((is_lenient || !is_html5) && is_among(name, VOID_BEFORE_5))
}

fn is_listed(list: &[(&str, &[&str])], element: &Name, attribute: &Name) -> bool {
    attribute.uri().is_empty()
        && list.iter().any(|(known, on)| {
            known.eq_ignore_ascii_case(attribute.local()) && (on.is_empty() || is_among(element, on))
        })
}

pub fn is_uri(element: &Name, attribute: &Name) -> bool {
    is_listed(URI_ATTRIBUTES, element, attribute)
}

pub fn is_boolean(element: &Name, attribute: &Name, value: &str) -> bool {
    value.eq_ignore_ascii_case(attribute.local()) && is_listed(BOOLEAN_ATTRIBUTES, element, attribute)
}

/// Whether a `meta` element would compete with the one that the serializer adds.
pub fn states_encoding(meta: &Node, method: Method) -> bool {
    let is_same = |a: &str, b: &str| if method == Method::Html { a.eq_ignore_ascii_case(b) } else { a == b };
    meta.attributes().any(|attribute| {
        is_same(attribute.local_name(), "charset")
            || (is_same(attribute.local_name(), "http-equiv")
                && trim(&attribute.value()).eq_ignore_ascii_case("content-type"))
    })
}

/// An element's name and namespaces, with no prefix for XHTML, SVG or MathML.
pub fn without_prefixes(element: &Node, name: &Name) -> (Name, Namespaces) {
    let is_needed = |uri: &str| element.attributes().any(|attribute| attribute.uri() == uri);
    let namespaces = element.namespaces().without(|uri| UNPREFIXED.contains(&uri) && !is_needed(uri));
    if UNPREFIXED.contains(&name.uri()) {
        (name.with_prefix(""), namespaces.with("", name.uri()))
    } else {
        (name.clone(), namespaces)
    }
}
