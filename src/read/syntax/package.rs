//! Which members of a zip container hold its content, and in which order.

use std::collections::HashMap;
use std::sync::Arc;

use super::dialect::Dialect;
use super::excel::{Excel, Workbook};
use super::markup::Markup;
use super::sink::{Sink, local_name};
use crate::model::{Problem, Span};
use crate::read::fault::{Fault, Result};
use crate::read::source::packed::Archive;
use crate::uri;

/// A member to read.
pub struct Content {
    pub name: String,
    pub dialect: Dialect,
    /// Whether its tables are the sheets of a workbook.
    pub has_sheets: bool,
}

impl Content {
    fn plain(name: String) -> Self {
        Self { name, dialect: Dialect::default(), has_sheets: false }
    }
}

pub fn contents_of(archive: &mut Archive) -> Result<Vec<Content>> {
    if archive.has("META-INF/container.xml") {
        return epub(archive);
    } else if archive.has("content.xml") {
        let has_sheets = archive
            .unpack("mimetype")
            .is_ok_and(|kind| String::from_utf8_lossy(&kind).contains("spreadsheet"));
        return Ok(vec![Content { has_sheets, ..Content::plain("content.xml".to_owned()) }]);
    }
    let links = if archive.has("_rels/.rels") { relationships(archive, "")? } else { Vec::new() };
    match links.into_iter().find(|link| link.kind.ends_with("/officeDocument")).map(|link| link.target) {
        Some(main) if main.contains("workbook") && main.ends_with(".xml") => workbook(archive, &main),
        Some(main) if main.contains("document") && main.ends_with(".xml") => {
            Ok(vec![Content { dialect: Dialect::Word(Box::default()), ..Content::plain(main) }])
        }
        _ => Err(Fault::general(
            Problem::NoPuzzle,
            "no puzzle found: this zip container is no xlsx, ods, docx, odt or EPUB; unzip it",
        )),
    }
}

/// The chapters in the order of the spine.
fn epub(archive: &mut Archive) -> Result<Vec<Content>> {
    let container = Tags::of(archive, "META-INF/container.xml")?;
    let package = container
        .named("rootfile")
        .find_map(|tag| tag.get("full-path"))
        .map(|path| resolved(path, ""))
        .unwrap_or_default();
    let tags = Tags::of(archive, &package)?;
    let is_markup = |tag: &&Attributes| tag.get("media-type").is_none_or(|kind| kind.contains("ml"));
    let files: HashMap<_, _> =
        tags.named("item").filter(is_markup).filter_map(|tag| tag.get("id").zip(tag.get("href"))).collect();
    let chapters = tags.named("itemref").filter_map(|tag| files.get(tag.get("idref")?));
    Ok(chapters.map(|href| Content::plain(resolved(href, &package))).collect())
}

/// The sheets in the order of their tabs.
fn workbook(archive: &mut Archive, main: &str) -> Result<Vec<Content>> {
    let (links, tags, mut shared) =
        (relationships(archive, main)?, Tags::of(archive, main)?, Workbook::default());
    for Link { kind, target, .. } in &links {
        if kind.ends_with("/sharedStrings") {
            parse(archive, target, &mut shared.strings)?;
        } else if kind.ends_with("/styles") {
            parse(archive, target, &mut shared.styles)?;
        }
    }
    shared.styles.counts_from_1904 =
        tags.named("workbookPr").filter_map(|tag| tag.get("date1904")).any(|on| on == "1" || on == "true");
    let shared = Arc::new(shared);
    let sheet = |tag: &Attributes| {
        let link =
            links.iter().find(|link| Some(&link.id) == tag.get("id") && link.kind.ends_with("/worksheet"))?;
        let dialect = Dialect::Excel(Box::new(Excel::new(tag.get("name")?.clone(), shared.clone())));
        Some(Content { name: link.target.clone(), dialect, has_sheets: true })
    };
    Ok(tags.named("sheet").filter_map(sheet).collect())
}

struct Link {
    id: String,
    kind: String,
    target: String,
}

/// What a member of an Office file refers to, or with no name the file itself.
fn relationships(archive: &mut Archive, member: &str) -> Result<Vec<Link>> {
    let (folder, file) = member.split_at(member.rfind('/').map_or(0, |slash| slash + 1));
    let tags = Tags::of(archive, &format!("{folder}_rels/{file}.rels"))?;
    let link = |tag: &Attributes| {
        Some(Link {
            id: tag.get("Id")?.clone(),
            kind: tag.get("Type")?.clone(),
            target: resolved(tag.get("Target")?, member),
        })
    };
    Ok(tags.named("Relationship").filter_map(link).collect())
}

/// The name of the member that another refers to.
fn resolved(reference: &str, member: &str) -> String {
    let whole = uri::resolve(reference, &format!("zip:/{member}"));
    uri::percent_decoded(whole.trim_start_matches("zip:/")).to_string_lossy().into_owned()
}

fn parse(archive: &mut Archive, name: &str, sink: &mut impl Sink) -> Result<()> {
    let parsed = Markup::decode(&archive.unpack(name)?).and_then(|markup| markup.parse(sink));
    parsed.map_err(|error| {
        Fault::general(Problem::Unreadable, format!("cannot read {name}: {}", error.message()))
    })
}

/// By their local names.
type Attributes = HashMap<String, String>;

/// The start tags of a small member, which only lists others.
struct Tags(Vec<(String, Attributes)>);

impl Tags {
    fn of(archive: &mut Archive, name: &str) -> Result<Self> {
        let mut tags = Self(Vec::new());
        parse(archive, name, &mut tags).map(|()| tags)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Attributes> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, attributes)| attributes)
    }
}

impl Sink for Tags {
    fn open(&mut self, name: &str, _: Span) -> Result<()> {
        self.0.push((local_name(name).to_owned(), Attributes::new()));
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str) {
        if let Some((_, attributes)) = self.0.last_mut() {
            attributes.insert(local_name(name).to_owned(), value.to_owned());
        }
    }
}
