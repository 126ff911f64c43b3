//! The second half of a folder build with a stylesheet: from each XML result to its page.
//!
//! A page is told about the next one, so no page is made until all are known.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::build::Builder;
use super::plan::Job;
use crate::files::{Published, folder_of, path_between};
use crate::model::{Diagnostic, Observer, Problem};
use crate::press::publish::Document;
use crate::press::xslt_threads::transform_each;
use crate::render::html::{INDEX, Listing};
use crate::stylesheet::{Links, ResultDocument, Stylesheet};
use crate::uri::percent_encoded;

/// A result that waits for the stylesheet.
pub struct Pending<'j> {
    pub job: &'j Job,
    pub path: PathBuf,
    pub xml: Vec<u8>,
    pub listing: Listing,
}

/// The files that one run of the stylesheet has put in place.
type Placed = Result<Vec<(PathBuf, Published)>, Diagnostic>;

/// Makes every page before any is written, since a later run may read where an earlier one would write.
pub fn make_all<'j>(
    builder: &Builder<'_>,
    pages: Vec<Pending<'j>>,
    site_files: &[&str],
    observer: &mut dyn Observer,
) -> Vec<(Pending<'j>, Placed)> {
    let Some(xslt) = builder.xslt.filter(|_| !pages.is_empty()) else { return Vec::new() };
    let paths: Vec<&Path> = pages.iter().map(|page| page.path.as_path()).collect();
    let make = |stylesheet: &Result<Stylesheet, Diagnostic>, number: usize, observer: &mut dyn Observer| {
        let page = &pages[number];
        let (stylesheet, output) =
            (stylesheet.as_ref().map_err(Clone::clone)?, builder.outputs.path(&page.path));
        let links = if builder.options.split {
            links_of(number, &paths, builder.options.index)
        } else {
            Links::new()
        };
        let results =
            xslt.apply(stylesheet, (&page.job.source.path, &page.xml), Some(&output), links, observer);
        builder.outputs.protect(stylesheet.take_files_read());
        results.map_err(|error| {
            let message = format!("{}, while making {}", error.message(), output.display());
            error.reworded(message)
        })
    };
    let compile = |observer: &mut dyn Observer| xslt.compile(observer);
    let all =
        transform_each(builder.run.threads(), pages.len(), (compile(observer), compile), make, observer);
    let mut taken: HashSet<PathBuf> =
        paths.into_iter().chain(site_files.iter().map(Path::new)).map(Path::to_owned).collect();
    let placed: Vec<Placed> =
        pages.iter().zip(all).map(|(page, made)| place(builder, page, made?, &mut taken)).collect();
    pages.into_iter().zip(placed).collect()
}

/// `taken` has the paths of all other results.
fn place(
    builder: &Builder<'_>,
    page: &Pending<'_>,
    results: Vec<ResultDocument>,
    taken: &mut HashSet<PathBuf>,
) -> Placed {
    let documents = Document::of_results(builder.outputs, results, &page.path, &page.job.origin)?;
    if let Some(Document { path, .. }) =
        documents.iter().find(|document| document.path != page.path && !taken.insert(document.path.clone()))
    {
        let message =
            format!("cannot write {}: another result goes there too", builder.outputs.path(path).display());
        return Err(Diagnostic::new(Problem::Unwritable, message));
    }
    let published = builder.publish(&documents)?;
    Ok(documents.into_iter().map(|document| document.path).zip(published).collect())
}

/// A link is empty where there is no such page.
fn links_of(number: usize, paths: &[&Path], has_index: bool) -> Links {
    let here = Path::new("/").join(paths[number]);
    let link = |to: Option<&Path>| {
        to.map(|to| percent_encoded(&path_between(folder_of(&here), &Path::new("/").join(to))))
    };
    vec![
        ("position", (number + 1).to_string()),
        ("last", paths.len().to_string()),
        ("index", link(has_index.then_some(Path::new(INDEX))).unwrap_or_default()),
        ("previous", link(number.checked_sub(1).map(|previous| paths[previous])).unwrap_or_default()),
        ("next", link(paths.get(number + 1).copied()).unwrap_or_default()),
    ]
}
