//! The source document of a transformation.

use askama::Template;

use super::host::{Files, XmlFile};
use crate::model::{Diagnostic, Problem, Puzzle, Severity};
use crate::read::{Loading, Markup, ReadOptions, Reader, Syntax};
use crate::xpath::Kind;

const SAXONS_TYPES: [&str; 4] = ["text/xsl", "text/xml", "application/xml", "application/xml+xslt"];

/// The puzzles of a source, for a stylesheet that would itself ignore them.
///
/// The source must be well-formed even if a parameter overrides them. A stylesheet holds none.
pub fn puzzles_in(
    (path, bytes): XmlFile<'_>,
    is_overridden: bool,
    files: &mut Files<'_>,
) -> Result<Vec<Puzzle>, Diagnostic> {
    let options = ReadOptions {
        syntax: Some(Syntax::Xml),
        skip_stylesheets: true,
        whole: true,
        ..ReadOptions::default()
    };
    let mut reader = Reader::with_options(bytes, options.named(path));
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for item in reader.by_ref() {
        match item {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => errors.push(error),
        }
    }
    errors.retain(|error| match error.problem() {
        Problem::NoPuzzle => !reader.has_parsed(),
        Problem::Damaged | Problem::Unsupported => !is_overridden,
        _ => true,
    });
    if let Some(last) = errors.pop() {
        errors.into_iter().for_each(|error| files.warn(error));
        return Err(last);
    }
    // Only a tree shows a prefix that is not declared.
    if bytes.contains(&b':') {
        Markup::decode(bytes)
            .and_then(|markup| markup.tree(Loading::default()))
            .map_err(|error| error.or_in_file(path))?;
    }
    if is_overridden {
        return Ok(Vec::new());
    }
    puzzles.iter().flat_map(Puzzle::notes).for_each(|note| files.warn(note.clone().or_in_file(path)));
    if puzzles.is_empty() && reader.has_many_digits() {
        let words = "no puzzle found, though it has many digits; the stylesheet's own board is shown";
        files.warn(
            Diagnostic::new(Problem::NoPuzzle, words).with_severity(Severity::Warning).or_in_file(path),
        );
    }
    Ok(puzzles)
}

/// The `href` of each `xml-stylesheet` instruction for XSLT, by rising precedence.
///
/// As in Saxon, all of them count. Those with a title or marked as alternate win over the others, and
/// the later of them over the earlier. Among the others, the first wins.
pub fn associated_stylesheets((path, bytes): XmlFile<'_>) -> Result<Vec<String>, Diagnostic> {
    let document = Files::new(&mut |_| {}).document_from(path, bytes, &|_| false)?;
    let (mut hrefs, mut of_other_types) = (Vec::new(), Vec::new());
    let prolog = document.children().take_while(|node| node.kind() != Kind::Element);
    for instruction in prolog.filter(|node| node.local_name() == "xml-stylesheet") {
        let data = instruction.value();
        let value = |name: &str| pseudo_attribute(&data, name);
        let is_xslt = value("type").is_some_and(|kind| kind.contains("xsl") || kind.ends_with("/xml"));
        let is_persistent = value("title").is_none() && value("alternate").is_none_or(|flag| flag == "no");
        if let Some(href) = value("href").filter(|_| is_xslt) {
            let is_usual = value("type").is_some_and(|kind| SAXONS_TYPES.contains(&kind));
            let list = if is_usual { &mut hrefs } else { &mut of_other_types };
            let href = quick_xml::escape::unescape(href).unwrap_or(href.into());
            list.insert(if is_persistent { 0 } else { list.len() }, href.into_owned());
        }
    }
    // Where Saxon would find none, one such as `application/xslt+xml` will do.
    let hrefs = if hrefs.is_empty() { of_other_types } else { hrefs };
    if hrefs.is_empty() {
        return Err(
            Diagnostic::new(Problem::Stylesheet, "it has no xml-stylesheet instruction").or_in_file(path)
        );
    }
    Ok(hrefs)
}

/// A value in a processing instruction such as `type="text/xsl" href="a.xsl"`. Names and values alternate between its quotes.
fn pseudo_attribute<'a>(data: &'a str, name: &str) -> Option<&'a str> {
    let pieces: Vec<&str> = data.split(['"', '\'']).collect();
    let pair = pieces.chunks_exact(2).find(|pair| pair[0].trim_matches([' ', '\t', '\n', '=']) == name)?;
    Some(pair[1])
}

/// A stylesheet that only imports others.
pub fn importing(hrefs: &[String]) -> String {
    #[derive(Template)]
    #[template(path = "imports.xml")]
    struct Imports<'a> {
        hrefs: &'a [String],
    }
    Imports { hrefs }.to_string()
}
