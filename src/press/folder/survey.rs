//! A first look at all sources, for what no page can tell from its own puzzles: who its neighbours are, whether
//! another wants its name, and whether the whole site can be built.
//!
//! It reads and solves as the build will, and keeps only a listing for each file.

use std::path::PathBuf;

use super::build::Builder;
use super::names::Contenders;
use super::plan::Job;
use crate::model::{Diagnostic, Problem, Severity};
use crate::press::batch::Batch;
use crate::press::batches::Batches;
use crate::press::pipeline::each_batch;
use crate::press::run::{Run, Seen};
use crate::press::select::Selection;
use crate::press::summary::Summary;
use crate::query::Query;
use crate::render::html::Listing;

#[derive(Default)]
pub struct Survey<'j> {
    /// The files that will be written, in order.
    pub files: Vec<(PathBuf, Listing)>,
    pub contenders: Contenders,
    pub has_puzzles: bool,
    /// Why some sources cannot be read.
    errors: Vec<Diagnostic>,
    /// The files in folders that are skipped for holding no puzzle.
    skipped: Vec<&'j Job>,
}

#[derive(Default)]
struct Preview {
    /// Each file that the source will make, with the number of its puzzle.
    files: Vec<(PathBuf, Listing, u64)>,
    summary: Summary,
    errors: Vec<Diagnostic>,
}

/// `site_files` are those that belong to no source.
pub fn survey<'j>(builder: &Builder<'_>, jobs: &'j [Job], site_files: &[&str]) -> Survey<'j> {
    let run = Run { seen: builder.run.seen.as_ref().map(|_| Seen::default()), ..builder.run.reading_whole() };
    let mut survey = Survey { contenders: Contenders::new(site_files), ..Survey::default() };
    Builder { run: &run, ..*builder }.for_each_job(
        jobs,
        |run, job| preview(builder, run, job),
        |job, Preview { files, summary, errors }| {
            for (path, listing, number) in files {
                if builder.pattern.is_some() {
                    survey.contenders.add(&path, &job.source.path, number);
                }
                survey.files.push((path, listing));
            }
            survey.has_puzzles |= summary.found > 0;
            survey.errors.extend(errors.into_iter().filter(|_| summary.is_incomplete || summary.found == 0));
            survey.skipped.extend((summary.skipped > 0 && summary.found == 0).then_some(job));
        },
    );
    survey.files.retain(|(path, _)| !survey.contenders.is_contested(path));
    survey
}

/// The results that a source's readable puzzles would make if all were chosen.
pub fn possible_results(builder: &Builder<'_>, job: &Job) -> Vec<PathBuf> {
    let query = Query { date_order: builder.run.query.date_order, ..Query::default() };
    let run = Run { query: &query, selection: &Selection::default(), ..builder.run.reading_whole() };
    preview(builder, &run, job).files.into_iter().map(|(path, ..)| path).collect()
}

fn preview(builder: &Builder<'_>, run: &Run<'_>, job: &Job) -> Preview {
    let (mut found, mut whole) = (Preview::default(), Listing::default());
    let take = |batch: &Batch, ()| {
        found.summary.add_batch(batch, Vec::new(), &mut |_| {});
        let errors = batch.errors.iter().filter(|unread| unread.error.severity() == Severity::Error);
        found.errors.extend(errors.map(|unread| unread.error.clone()));
        for entry in batch.entries() {
            if !builder.options.split {
                builder.list(&entry, &mut whole);
            } else if let Ok(path) = builder.path_of(&entry, job) {
                let mut listing = Listing::default();
                builder.list(&entry, &mut listing);
                found.files.push((path, listing, entry.number));
            }
        }
        Ok(())
    };
    match &job.refusal {
        None => _ = each_batch(Batches::new(run, vec![&job.source.input], true), |_| (), take),
        Some(refusal) => found.errors.push(refusal.clone().or_in_file(&job.source.path)),
    }
    let is_whole = !builder.options.split && found.summary.puzzles() > 0 && !found.summary.is_incomplete;
    found.files.extend(is_whole.then(|| (job.target.clone(), whole, 0)));
    found
}

impl Survey<'_> {
    /// The errors of the sources that cannot be read. One that is skipped counts if it `had_pages`.
    pub fn failures(&self, had_pages: impl Fn(&Job) -> bool) -> Vec<Diagnostic> {
        let message = "the site has puzzles from this file, and now none is found in it; mend or remove it";
        let emptied = self.skipped.iter().filter(|job| had_pages(job));
        let errors =
            emptied.map(|job| Diagnostic::new(Problem::NoPuzzle, message).or_in_file(&job.source.path));
        self.errors.iter().cloned().chain(errors).collect()
    }
}
