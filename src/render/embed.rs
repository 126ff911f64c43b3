//! The table that takes a puzzle's place in its author's own document.

use askama::Template;

use super::escape::ascii_only;
use super::fragment::{caption, guest_table};
use super::view::GridView;
use super::words::Words;
use super::{Show, text_of};
use crate::model::{Diagnostic, Entry, Outcome, Problem, Puzzle, Rating, Site, Span, Text};

const DOCBOOK_ROOTS: &[&str] = &[
    "appendix",
    "article",
    "book",
    "chapter",
    "part",
    "preface",
    "refentry",
    "sect1",
    "sect2",
    "section",
    "set",
    "simplesect",
    "topic",
];
/// Elements that belong to the document's structure, so that only their content is replaced.
const KEPT: &[&str] = &[
    "article",
    "aside",
    "blockquote",
    "body",
    "dd",
    "details",
    "div",
    "entry",
    "example",
    "figure",
    "html",
    "li",
    "listitem",
    "main",
    "section",
    "sidebar",
    "td",
    "th",
];
/// Elements that cannot hold a table.
const CLOSED_IN_HTML: &[&str] = &[
    "b", "button", "caption", "code", "dl", "dt", "em", "h1", "h2", "h3", "h4", "h5", "h6", "head", "i",
    "label", "ol", "option", "p", "pre", "q", "select", "small", "span", "strong", "summary", "svg", "table",
    "tbody", "textarea", "thead", "title", "tr", "u", "ul",
];
const CLOSED_IN_DOCBOOK: &[&str] = &[
    "articleinfo",
    "bookinfo",
    "emphasis",
    "entry",
    "info",
    "itemizedlist",
    "link",
    "literal",
    "literallayout",
    "orderedlist",
    "phrase",
    "programlisting",
    "quote",
    "row",
    "screen",
    "simpara",
    "subtitle",
    "tbody",
    "term",
    "title",
];

/// Bytes of the decoded document, and what replaces them.
pub struct Edit {
    pub span: Span,
    /// Its tables are many times its size, so they are made only when they are written.
    guest: Option<Box<Guest>>,
}

/// A solved puzzle, and what its tables need to know of the document.
struct Guest {
    puzzle: Puzzle,
    outcome: Outcome,
    rating: Option<Rating>,
    number: u64,
    is_only: bool,
    host: Host,
    id: Option<(String, String)>,
}

enum Host {
    Html { needs_namespace: bool },
    Docbook { prefix: Text, is_group_only: bool },
}

#[derive(Template)]
#[template(path = "cals.xml")]
struct Cals<'a> {
    grid: &'a GridView<'a>,
    caption: Vec<String>,
    /// With its colon.
    prefix: &'a str,
    /// Whether the author's own table stays around it.
    is_group_only: bool,
    id: Option<(String, String)>,
}

impl Cals<'_> {
    /// Only a formal table may have a title.
    const fn wrapper(&self) -> &'static str {
        if self.caption.is_empty() { "informaltable" } else { "table" }
    }
}

pub struct Embed {
    pub words: Words,
    pub show: Show,
}

fn local(name: &str) -> String {
    name.rsplit(':').next().unwrap_or(name).to_ascii_lowercase()
}

/// Takes out a stored solution, and no more than that.
fn removal(site: &Site) -> Option<Edit> {
    let is_kept = site.path.last().is_some_and(|name| KEPT.contains(&local(name).as_str()));
    let whole = if is_kept && !site.content.is_empty() { &site.content } else { &site.span };
    let span = site.cells.clone().or(site.obstacle.is_none().then(|| whole.clone()))?;
    Some(Edit { span, guest: None })
}

impl Embed {
    pub fn edits(&self, entry: &Entry<'_>) -> Result<Vec<Edit>, Diagnostic> {
        let refuse = |cause: &str| {
            Diagnostic::new(Problem::Unsupported, format!("no table can take this puzzle's place: {cause}"))
        };
        let site = entry.puzzle.site().ok_or_else(|| refuse("the input is no XML or HTML document"))?;
        if let Some(obstacle) = site.obstacle.or(site.span.is_empty().then_some("it comes from an entity")) {
            return Err(refuse(obstacle));
        }
        let names: Vec<String> = site.path.iter().map(|name| local(name)).collect();
        let (Some(root), Some((own, outer))) = (names.first(), names.split_last()) else {
            return Err(refuse("it is in no element"));
        };
        if matches!(root.as_str(), "workbook" | "document" | "document-content" | "svg") {
            return Err(refuse("this kind of document has no XHTML or DocBook tables"));
        }
        let is_docbook = DOCBOOK_ROOTS.contains(&root.as_str());
        let closed = if is_docbook { CLOSED_IN_DOCBOOK } else { CLOSED_IN_HTML };
        let keeps_element = KEPT.contains(&own.as_str()) && !site.content.is_empty();
        let hosts = if keeps_element { &names[..] } else { outer };
        let host = hosts
            .iter()
            .rev()
            .take_while(|name| {
                closed.contains(&name.as_str()) || !KEPT.contains(&name.as_str()) && *name != "para"
            })
            .find(|name| closed.contains(&name.as_str()));
        if let Some(host) = host {
            return Err(refuse(&format!("<{host}> cannot hold one")));
        }

        if outer.is_empty() && !keeps_element && GridView::shown(entry, self.show).len() > 1 {
            return Err(refuse("it is the root element, which two tables cannot replace"));
        }
        // Labels outside the element stay in the document, so the table does not repeat them.
        let mut puzzle = Puzzle::new(entry.givens().clone());
        puzzle.labels = site.labels.clone().filter(|_| !keeps_element);
        let host = if is_docbook {
            let prefix = site.path[0].find(':').map_or("", |colon| &site.path[0][..=colon]);
            Host::Docbook { prefix: prefix.into(), is_group_only: own == "tgroup" }
        } else {
            // Only an unprefixed parent of XHTML's own is sure to have the right default namespace.
            let is_at_home = site.path[0].eq_ignore_ascii_case("html")
                && site.path.iter().rev().nth(1).is_some_and(|parent| KEPT.contains(&parent.as_str()));
            Host::Html { needs_namespace: !is_at_home }
        };
        let (Entry { rating, number, is_only, .. }, id) =
            (*entry, site.id.clone().filter(|_| !keeps_element));
        let guest = Guest { puzzle, outcome: entry.outcome.clone(), rating, number, is_only, host, id };
        let span = if keeps_element { site.content.clone() } else { site.span.clone() };
        let removals: Option<Vec<Edit>> = site.companions.iter().map(removal).collect();
        let mut edits = removals
            .ok_or_else(|| refuse("its stored solution cannot be parted from the words around it"))?;
        edits.push(Edit { span, guest: Some(guest.into()) });
        Ok(edits)
    }

    /// The ASCII text that an edit puts in.
    pub fn text_for(&self, edit: Edit) -> String {
        let Some(guest) = edit.guest else { return String::new() };
        let Guest { puzzle, outcome, rating, number, is_only, host, mut id } = *guest;
        let entry = Entry { rating, number, is_only, ..Entry::only(&puzzle, &outcome) };
        let table = |grid: &GridView<'_>| match host {
            Host::Html { needs_namespace } => {
                guest_table(&self.words, &entry, grid, needs_namespace, id.take())
            }
            Host::Docbook { ref prefix, is_group_only } => {
                let caption = caption(&self.words, &entry, grid);
                ascii_only(&text_of(&Cals { grid, caption, prefix, is_group_only, id: id.take() }))
            }
        };
        GridView::shown(&entry, self.show).iter().map(table).collect::<Vec<_>>().join("\n")
    }
}
