//! Removes the results whose source, or whose puzzle, is gone.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::build::Builder;
use super::origins::Origins;
use super::plan::Job;
use crate::files::{Identity, Record, has_link_below, remove_abandoned};
use crate::model::{Diagnostic, Problem, Severity};
use crate::press::{Observer, Summary};

/// What a run has learnt about its sources.
pub struct Evidence<'a> {
    pub origins: &'a Origins,
    /// The results of this run.
    pub current: HashSet<PathBuf>,
    /// The jobs whose source was read whole, by that source.
    pub read_whole: HashMap<&'a Path, Vec<&'a Job>>,
}

impl Builder<'_> {
    /// Removes stale results that nobody has edited, what killed runs left, and folders so emptied.
    pub fn prune(&self, evidence: &Evidence<'_>, summary: &mut Summary, observer: &mut dyn Observer) {
        remove_abandoned(self.folder);
        self.manifest.records().retain(|path, record| {
            let file = self.folder.join(path);
            let note = |words: &str| Diagnostic::new(Problem::Unwritable, words).or_in_file(&file);
            let mut keep = |cause: &str| {
                observer.report(note(&format!("kept, since {cause}")).with_severity(Severity::Note))
            };
            if !self.is_stale(path, record, evidence) {
                if evidence.origins.is_missing(&record.origin.source) {
                    keep("its source is missing, but may only have moved");
                }
                return true;
            } else if self.is_off_limits(path) {
                keep("it is an input, is read-only, or lies behind a link");
                return true;
            } else if !record.describes(&file) {
                file.exists().then(|| keep("it has been edited"));
                return false;
            } else if let Err(error) = fs::remove_file(&file) {
                summary.report(note(&format!("cannot remove: {error}")), observer);
                return true;
            }
            summary.pruned += 1;
            let mut parents = path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
            _ = parents.try_for_each(|parent| fs::remove_dir(self.folder.join(parent)));
            false
        });
    }

    fn is_stale(&self, path: &Path, Record { origin, .. }: &Record, evidence: &Evidence<'_>) -> bool {
        if evidence.current.contains(path) {
            return false;
        }
        match evidence.read_whole.get(origin.source.as_path()) {
            // The same job, read in the same way, did not make this result again.
            Some(jobs) => jobs.iter().any(|job| job.origin == *origin && self.could_make(job, path)),
            // In a folder that is read, another build's result may be what this one was meant to read.
            None => {
                evidence.origins.is_gone(origin, path)
                    && (evidence.origins.would_build(&origin.source, path)
                        || !self.guard.is_in_read_folder(&self.folder.join(path)))
            }
        }
    }

    /// Whether a file is an input, is read-only, or may lie outside the output folder.
    fn is_off_limits(&self, path: &Path) -> bool {
        let file = self.folder.join(path);
        has_link_below(self.folder, path)
            || fs::metadata(&file).is_ok_and(|metadata| {
                metadata.permissions().readonly() || self.guard.is_input(&Identity::new(&file, &metadata))
            })
    }
}
