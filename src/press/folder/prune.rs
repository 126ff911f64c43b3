//! Removes the earlier results that this run has not made again.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::options::FolderOptions;
use super::plan::Job;
use crate::files::{
    Manifest, Origin, Outputs, PathDigest, Record, folder_of, path_between, remove_abandoned,
};
use crate::model::{Diagnostic, Observer, Problem, Severity};
use crate::press::summary::Summary;
use crate::press::walk::real_path;

pub struct Pruner<'a> {
    options: &'a FolderOptions,
    /// If this run builds a site where there was one: the sources of its pages.
    site_sources: Option<HashSet<PathDigest>>,
    input_folders: HashSet<PathDigest>,
    /// The folders of the input files, each with the files that it has now.
    neighbours: HashMap<PathDigest, HashSet<PathDigest>>,
    /// What became of each source of this run.
    sources: HashMap<PathDigest, SourceState>,
    /// The pages that the undecided sources would make without a query. One that was not made must go.
    pub withheld: HashSet<PathBuf>,
}

/// Of a source that is read twice, the worse counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SourceState {
    HasPuzzles,
    Empty,
    Failed,
}

impl<'a> Pruner<'a> {
    /// `real_folder` is the output folder. Unless all `inputs` `are_listed`, no source counts as gone.
    pub fn new(
        manifest: &Manifest,
        options: &'a FolderOptions,
        real_folder: &Path,
        inputs: &[PathBuf],
        are_listed: bool,
    ) -> Self {
        let records = manifest.records();
        let site = || records.values().filter(|record| options.is_site() && record.origin.is_site);
        let (folders, files): (Vec<&PathBuf>, _) =
            inputs.iter().filter(|_| options.prune && are_listed).partition(|input| input.is_dir());
        let relative = |folder: &Path| path_between(real_folder, &real_path(folder));
        let listing = |folder: &Path| {
            let (path, entries) = (relative(folder), fs::read_dir(folder).ok()?);
            let files = entries.map(|entry| Some(PathDigest::of(&path.join(entry.ok()?.file_name()))));
            Some((PathDigest::of(&path), files.collect::<Option<_>>()?))
        };
        let parents: HashSet<&Path> = files.into_iter().map(|file| folder_of(file)).collect();
        Self {
            options,
            site_sources: site().next().map(|_| site().filter_map(|record| record.origin.source()).collect()),
            input_folders: folders.into_iter().map(|folder| PathDigest::of(&relative(folder))).collect(),
            neighbours: parents.into_iter().filter_map(listing).collect(),
            sources: HashMap::new(),
            withheld: HashSet::new(),
        }
    }

    pub const fn updates_site(&self) -> bool {
        self.site_sources.is_some()
    }

    pub fn has_page_of(&self, job: &Job) -> bool {
        let (Some(sources), Some(source)) = (&self.site_sources, job.origin.source()) else { return false };
        sources.contains(&source)
    }

    pub fn note_source(&mut self, job: &Job, summary: &Summary) {
        let state = match summary {
            Summary { is_flawed: true, .. } | Summary { is_incomplete: true, .. } => SourceState::Failed,
            Summary { found: 0, .. } => SourceState::Empty,
            _ => SourceState::HasPuzzles,
        };
        if let Some(source) = job.origin.source() {
            self.sources.entry(source).and_modify(|known| *known = state.max(*known)).or_insert(state);
        }
    }

    /// Keeps all results of a source, since something has gone wrong with it.
    pub fn keep_results_of(&mut self, job: &Job) {
        self.sources.extend(job.origin.source().map(|source| (source, SourceState::Failed)));
    }

    /// The sources of a site with pages that only [`withheld`](Self::withheld) can decide on: they have an
    /// error, or a build without an index has made those pages.
    pub fn undecided_sources(&self, outputs: &Outputs, made: &HashSet<PathBuf>) -> HashSet<PathDigest> {
        let Some(manifest) = outputs.manifest.as_ref().filter(|_| self.options.is_site()) else {
            return HashSet::new();
        };
        let is_undecided = |(path, Record { origin, .. }): &(&PathBuf, &Record)| {
            !made.contains(*path) && (!origin.is_site || self.state_of(origin) == Some(SourceState::Failed))
        };
        let records = manifest.records();
        records.iter().filter(is_undecided).filter_map(|(_, record)| record.origin.source()).collect()
    }

    fn state_of(&self, origin: &Origin) -> Option<SourceState> {
        self.sources.get(&origin.source()?).copied()
    }

    /// Whether a result that was not made again is to go. Without any puzzle, the inputs may be on a disk that is not mounted.
    fn is_stale(&self, origin: &Origin, has_puzzles: bool) -> bool {
        let is_gone = || {
            let files = origin.folders().first().and_then(|folder| self.neighbours.get(folder));
            files.zip(origin.source()).is_some_and(|(files, source)| !files.contains(&source))
        };
        let is_input = |folder| self.input_folders.contains(folder);
        match self.state_of(origin) {
            Some(SourceState::Failed) => false,
            _ if origin.is_site && self.updates_site() => true,
            Some(state) => self.options.prune && state == SourceState::HasPuzzles,
            None => has_puzzles && (origin.folders().iter().any(is_input) || is_gone()),
        }
    }

    /// Removes the stale results that nobody has edited, what killed runs left, and the folders so emptied.
    pub fn prune(
        &self,
        outputs: &Outputs,
        made: &HashSet<PathBuf>,
        summary: &mut Summary,
        observer: &mut dyn Observer,
    ) {
        let Some(manifest) =
            outputs.manifest.as_ref().filter(|_| self.options.prune || self.options.is_site())
        else {
            return;
        };
        remove_abandoned(&outputs.path(Path::new(".")));
        let (has_puzzles, mut records) = (summary.found > 0, manifest.records());
        let is_old = |path: &PathBuf| !made.contains(path);
        // An index or a feed goes with the first of its pages.
        let breaks_site = records.iter().any(|(path, Record { origin, .. })| {
            is_old(path) && origin.is_site && self.is_stale(origin, has_puzzles)
        });
        records.retain(|path, record| {
            let Record { origin, .. } = &*record;
            let is_front = origin.is_site && origin.source().is_none();
            let is_site_page = origin.is_site && self.updates_site();
            let is_stale = self.is_stale(origin, has_puzzles)
                || (is_front && breaks_site)
                || self.withheld.contains(path);
            let file = outputs.path(path);
            if !is_old(path) || !(is_stale || is_site_page) {
                return true;
            } else if file.symlink_metadata().is_err() {
                return false;
            }
            let say = |words: String| Diagnostic::new(Problem::Unwritable, words).or_in_file(&file);
            if let Some(cause) =
                if is_stale { outputs.obstacle(path, record) } else { Some("its source has an error") }
            {
                // A page that stays on a site may be one that is not yet due.
                let severity = if is_site_page { Severity::Warning } else { Severity::Note };
                observer.report(say(format!("kept, since {cause}")).with_severity(severity));
                return is_site_page || record.describes(&file);
            }
            match outputs.remove(path) {
                Ok(()) => summary.pruned += 1,
                Err(error) => summary.report(say(format!("cannot remove: {error}")), observer),
            }
            file.exists()
        });
    }
}
