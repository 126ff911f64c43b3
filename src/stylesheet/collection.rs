//! The URIs of the members of a `collection()`.

use std::path::Path;

use crate::uri;
use crate::xpath::{Error, Node, Result};

/// The members that a document lists as `<doc href="…"/>`.
pub fn listed_in(document: &Node) -> Vec<String> {
    let uri_of =
        |member: Node| Some(uri::resolve(&member.attribute("", "href")?.value(), &member.base_uri()));
    document.elements().flat_map(|list| list.elements()).filter_map(uri_of).collect()
}

/// The files of a folder, as a query such as Saxon's `select=*.xml;recurse=yes` chooses them.
pub fn in_folder(folder: &Path, query: &str) -> Result<Vec<String>> {
    let (mut pattern, mut depth) = ("*".to_owned(), 1);
    for setting in query.split([';', '&']).filter(|setting| !setting.is_empty()) {
        match setting.split_once('=') {
            Some(("select", select)) => pattern = as_glob(select),
            Some(("recurse", "yes" | "true")) => depth = usize::MAX,
            Some(("recurse", _)) => depth = 1,
            _ => return Err(Error::unsupported(format_args!("{setting} for a collection"))),
        }
    }
    let glob = globset::Glob::new(&pattern).map_err(|error| Error::new("FODC0004", error))?.compile_matcher();
    let mut members = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(depth).sort_by_file_name() {
        let entry = entry.map_err(|error| Error::new("FODC0002", error))?;
        if entry.path().is_file() && glob.is_match(entry.file_name()) {
            members.push(uri::of_file(entry.path()));
        }
    }
    Ok(members)
}

/// Saxon's `*.(xml|xsl)` is the glob `*.{xml,xsl}`.
fn as_glob(select: &str) -> String {
    uri::percent_decoded(select).to_string_lossy().replace('(', "{").replace(')', "}").replace('|', ",")
}
