//! Which members of a zip container hold its content, and in which order.

use std::collections::HashMap;
use std::sync::Arc;

use super::dialect::Dialect;
use super::office::tags::{Tag, Tags, parse};
use super::office::{Excel, OpenDocument, Word, Workbook};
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

pub fn contents_of(archive: &mut Archive) -> Result<Vec<Content>> {
    if archive.has("META-INF/container.xml") {
        return epub(archive);
    } else if archive.has("content.xml") {
        return open_document(archive).map(|content| vec![content]);
    }
    let links = if archive.has("_rels/.rels") { relationships(archive, "")? } else { Vec::new() };
    match links.into_iter().find(|link| link.kind.ends_with("/officeDocument")).map(|link| link.target) {
        Some(main) if main.to_lowercase().contains("workbook") && main.ends_with(".xml") => {
            workbook(archive, &main)
        }
        Some(main) if main.to_lowercase().contains("document") && main.ends_with(".xml") => {
            word_document(archive, main).map(|content| vec![content])
        }
        _ => Err(Fault::no_puzzle("this zip container is no xlsx, ods, docx, odt or EPUB; unzip it")),
    }
}

fn open_document(archive: &mut Archive) -> Result<Content> {
    let is_sheet = |kind: Vec<u8>| String::from_utf8_lossy(&kind).contains("spreadsheet");
    let (has_sheets, mut document) =
        (archive.unpack("mimetype").is_ok_and(is_sheet), OpenDocument::default());
    if archive.has("styles.xml") {
        parse(&archive.unpack("styles.xml")?, "styles.xml", &mut document)?;
    }
    Ok(Content {
        name: "content.xml".to_owned(),
        dialect: Dialect::OpenDocument(document.into()),
        has_sheets,
    })
}

fn word_document(archive: &mut Archive, main: String) -> Result<Content> {
    // A document that refers to nothing has no such list.
    let links = relationships(archive, &main).unwrap_or_default();
    let styles = links.iter().find(|link| link.kind.ends_with("/styles"));
    let styles = styles.map(|link| Tags::of(archive, &link.target)).transpose()?.unwrap_or_default();
    Ok(Content { name: main, dialect: Dialect::Word(Word::new(&styles).into()), has_sheets: false })
}

/// The chapters in the order of the spine.
fn epub(archive: &mut Archive) -> Result<Vec<Content>> {
    let container = Tags::of(archive, "META-INF/container.xml")?;
    let path = container.named("rootfile").find_map(|tag| tag.get("full-path"));
    let package = path.map(|path| resolved(path, "")).unwrap_or_default();
    let tags = Tags::of(archive, &package)?;
    let is_markup = |tag: &&Tag| tag.get("media-type").is_none_or(|kind| kind.contains("ml"));
    let files: HashMap<_, _> =
        tags.named("item").filter(is_markup).filter_map(|tag| tag.get("id").zip(tag.get("href"))).collect();
    let chapters = tags.named("itemref").filter_map(|tag| files.get(tag.get("idref")?));
    let names = chapters.map(|href| resolved(href, &package));
    Ok(names.map(|name| Content { name, dialect: Dialect::default(), has_sheets: false }).collect())
}

/// The sheets in the order of their tabs.
fn workbook(archive: &mut Archive, main: &str) -> Result<Vec<Content>> {
    let (links, tags, mut shared) =
        (relationships(archive, main)?, Tags::of(archive, main)?, Workbook::default());
    for Link { kind, target, .. } in &links {
        if kind.ends_with("/sharedStrings") {
            parse(&archive.unpack(target)?, target, &mut shared.strings)?;
        } else if kind.ends_with("/styles") {
            parse(&archive.unpack(target)?, target, &mut shared.styles)?;
        }
    }
    shared.styles.counts_from_1904 =
        tags.named("workbookPr").filter_map(|tag| tag.get("date1904")).any(|on| on == "1" || on == "true");
    let shared = Arc::new(shared);
    let sheets: HashMap<&str, &Link> =
        links.iter().filter(|link| link.kind.ends_with("/worksheet")).map(|link| (&*link.id, link)).collect();
    let sheet = |tag: &Tag| {
        let link = sheets.get(tag.get("id")?)?;
        let dialect = Dialect::Excel(Excel::new(tag.get("name")?.to_owned(), shared.clone()).into());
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
    let link = |tag: &Tag| {
        Some(Link {
            id: tag.get("Id")?.to_owned(),
            kind: tag.get("Type")?.to_owned(),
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
