//! Where each source's result goes, and which sources would get in each other's way.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::options::FolderOptions;
use crate::files::{Identity, Origin, behind_links};
use crate::model::{Diagnostic, Problem};
use crate::press::walk::Source;
use crate::read::ReadOptions;

pub struct Job {
    pub source: Source,
    pub origin: Origin,
    /// The file, or the folder for a file for each puzzle, relative to the output folder.
    pub target: PathBuf,
    /// Why it is refused: something else wants the same place.
    pub refusal: Option<Diagnostic>,
}

/// A path without its extension, unless that would leave `.` or `..`, as of `...txt`.
fn stem_of(path: &Path) -> PathBuf {
    match path.file_stem() {
        Some(stem) if stem != "." && stem != ".." => path.with_file_name(stem),
        _ => path.to_owned(),
    }
}

/// `real_folder` is the output `folder` without links or `..`.
pub fn plan(
    sources: Vec<Source>,
    options: &FolderOptions,
    extension: Option<&str>,
    read: &ReadOptions,
    site_files: &[&str],
    folder: &Path,
    real_folder: &Path,
) -> Vec<Job> {
    let is_alone = matches!(&sources[..], [only] if !only.input.is_found);
    let target = |source: &Source| match extension {
        _ if options.split && is_alone => PathBuf::new(),
        _ if options.split => stem_of(&source.relative),
        Some(extension) => {
            let mut path = stem_of(&source.relative).into_os_string();
            path.extend([".", extension].map(OsStr::new));
            path.into()
        }
        None => source.relative.clone(),
    };
    let job = |source: Source| {
        let origin = Origin::of(&source.path_from(real_folder)).in_site(options.is_site());
        Job { target: target(&source), origin, source, refusal: None }
    };
    let mut jobs: Vec<Job> = sources.into_iter().map(job).collect();
    // A file that is named twice does not collide with itself.
    let mut seen = HashSet::with_capacity(jobs.len());
    jobs.retain(|job| seen.insert((job.source.identity.clone(), job.target.as_os_str().to_owned())));
    refuse_collisions(&mut jobs, read, site_files, folder);
    jobs
}

fn refuse_collisions(jobs: &mut [Job], read: &ReadOptions, site_files: &[&str], folder: &Path) {
    let is_plain_file = |entry: fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
    let has_links = !fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_plain_file));
    let mut places = RealPaths { folder, has_links, parents: HashMap::new() };
    let site_files: Vec<OsString> = site_files.iter().map(|name| places.of(Path::new(name))).collect();
    let mut claims: BTreeMap<OsString, Vec<usize>> = BTreeMap::new();
    for (number, job) in jobs.iter().enumerate() {
        claims.entry(places.of(&job.target)).or_default().push(number);
    }
    for (place, mut contenders) in claims {
        let is_site_file = site_files.contains(&place);
        if contenders.len() > 1 || is_site_file {
            // A source that is its own target is refused for that, and so is whatever else wants it.
            let is_own_target =
                |job: &Job| Identity::of(&folder.join(&job.target)).as_ref() == Some(&job.source.identity);
            contenders
                .retain(|&number| !is_own_target(&jobs[number]) && jobs[number].source.holds_puzzles(read));
        }
        for (rank, &number) in contenders.iter().enumerate().filter(|_| contenders.len() > 1 || is_site_file)
        {
            let other = &jobs[contenders[(rank + 1) % contenders.len()]].source.path;
            let other = if is_site_file {
                "the index, the feed or a style sheet".to_owned()
            } else {
                other.display().to_string()
            };
            let target = folder.join(&jobs[number].target);
            let message = format!("refused: {other} would be written to {} too", target.display());
            jobs[number].refusal = Some(Diagnostic::new(Problem::Unwritable, message));
        }
    }
}

/// Tells which targets are the same file.
struct RealPaths<'a> {
    folder: &'a Path,
    /// A folder with only plain files has no links to follow.
    has_links: bool,
    parents: HashMap<PathBuf, PathBuf>,
}

impl RealPaths<'_> {
    fn of(&mut self, target: &Path) -> OsString {
        let mut path = self.folder.join(target);
        if self.has_links
            && let Ok((resolved, _)) = behind_links(&path)
            && let Some((parent, name)) = resolved.parent().zip(resolved.file_name())
        {
            let real = || {
                fs::canonicalize(parent)
                    .or_else(|_| behind_links(parent).map(|(path, _)| path))
                    .unwrap_or_else(|_| parent.to_owned())
            };
            path = self.parents.entry(parent.to_owned()).or_insert_with(real).join(name);
        }
        // Windows and macOS take names that differ only in case for the same file.
        if cfg!(any(windows, target_os = "macos")) {
            path.to_string_lossy().to_lowercase().into()
        } else {
            path.into()
        }
    }
}
