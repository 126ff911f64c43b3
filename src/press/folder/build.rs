//! The results of each source file.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::names::{Contenders, Pattern, usual_stem};
use super::options::FolderOptions;
use super::plan::Job;
use crate::error::Error;
use crate::files::{Claim, OutputFile, Outputs, Published};
use crate::model::{Diagnostic, Entry, Observer, Problem, Severity};
use crate::press::batch::{Batch, findings};
use crate::press::batches::Batches;
use crate::press::calendar::series_of;
use crate::press::ordered;
use crate::press::pipeline::each_batch;
use crate::press::publish::{Document, diagnostic_of, failure_at, publish_all};
use crate::press::reread::{Out, Sink, with_reread};
use crate::press::run::Run;
use crate::press::summary::Summary;
use crate::press::transform::write_output;
use crate::query::date_of;
use crate::render::html::{Listing, Site};
use crate::render::{Layout, Navigation, Operation, Parts};
use crate::stylesheet::Xslt;
use crate::sync::lock;

/// From this size on, a file is worth all the threads.
const LARGE_FILE: u64 = 128 << 10;
/// Small files go to a thread this many at a time.
const FILES_PER_JOB: usize = 16;
/// Messages of one kind that are kept for one file until its turn comes.
const MESSAGES_KEPT: u64 = 1000;

pub struct Made {
    /// Relative to the output folder.
    pub path: PathBuf,
    pub state: State,
    pub listing: Listing,
}

pub enum State {
    Placed(Published),
    /// The XML result, which waits for the stylesheet.
    Waiting(Vec<u8>),
}

#[derive(Default)]
pub struct Built {
    pub summary: Summary,
    pub messages: Messages,
    pub results: Vec<Made>,
}

#[derive(Default)]
pub struct Messages {
    kept: Vec<Diagnostic>,
    counts: BTreeMap<Problem, u64>,
}

impl Observer for Messages {
    fn report(&mut self, message: Diagnostic) {
        let count = self.counts.entry(message.problem()).or_default();
        *count += 1;
        if *count <= MESSAGES_KEPT {
            self.kept.push(message);
        }
    }
}

impl Messages {
    pub fn replay(self, observer: &mut dyn Observer) {
        self.kept.into_iter().for_each(|message| observer.report(message));
        let omitted = self.counts.into_iter().filter(|&(_, count)| count > MESSAGES_KEPT);
        omitted.for_each(|(problem, count)| observer.omit(problem, count - MESSAGES_KEPT));
    }
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub run: &'a Run<'a>,
    pub operation: &'a Operation,
    pub xslt: Option<&'a Xslt>,
    pub options: &'a FolderOptions,
    /// `None` where a result keeps the extension of its source.
    pub extension: Option<&'a str>,
    pub outputs: &'a Outputs,
    pub pattern: Option<&'a Pattern>,
    pub contenders: &'a Contenders,
    /// If the pages link to each other.
    pub site: Option<&'a Site<'a>>,
}

impl Builder<'_> {
    pub fn build_all<'j>(&self, jobs: &'j [Job], take: impl FnMut(&'j Job, Built) + Send) {
        let build = |run: &Run<'_>, job: &Job| {
            let mut built = Built::default();
            let result = match (&job.refusal, self.operation.layout()) {
                (Some(refusal), _) => Err(refusal.clone().into()),
                (None, Some(layout)) if self.options.split => self.split(run, layout, job, &mut built),
                (None, _) => self
                    .whole(run, job, &mut built)
                    .map_err(|error| error.in_output(&self.outputs.path(&job.target))),
            };
            if let Err(error) = result {
                built.summary.report(diagnostic_of(error).or_in_file(&job.source.path), &mut built.messages);
            }
            built
        };
        self.for_each_job(jobs, build, take);
    }

    /// Small files are spread over the threads. A large one, one at a time, has threads of its own.
    pub fn for_each_job<'j, T: Send>(
        &self,
        jobs: &'j [Job],
        work: impl Fn(&Run<'_>, &Job) -> T + Sync,
        mut take: impl FnMut(&'j Job, T) + Send,
    ) {
        let (on_one_thread, one_at_a_time) =
            (Run { threads: Some(NonZeroUsize::MIN), ..self.run.clone() }, Mutex::new(()));
        let build = |job: &Job| {
            let is_large = job.source.size >= LARGE_FILE || jobs.len() == 1;
            let (run, _guard) =
                if is_large { (self.run, Some(lock(&one_at_a_time))) } else { (&on_one_thread, None) };
            work(run, job)
        };
        // Which of two repeats is kept must not depend on the threads.
        let threads = if self.run.query.distinct { 1 } else { self.run.threads() };
        let per_job = (jobs.len() / (4 * threads)).clamp(1, FILES_PER_JOB);
        let Ok(()) = ordered::run(
            || threads,
            jobs.chunks(per_job),
            |group| (group, group.iter().map(build).collect::<Vec<_>>()),
            |(group, results)| {
                group.iter().zip(results).for_each(|(job, built)| take(job, built));
                Ok::<(), std::convert::Infallible>(())
            },
        );
    }

    /// The path of a puzzle's own file.
    pub fn path_of(&self, entry: &Entry<'_>, job: &Job) -> Result<PathBuf, Diagnostic> {
        let stem = match self.pattern {
            Some(pattern) => pattern.stem(entry, self.run.query.date_order)?,
            None => usual_stem(entry).into(),
        };
        Ok(job.target.join(format!("{}.{}", stem.display(), self.extension.unwrap_or_default())))
    }

    /// Adds a puzzle to the listing of its file, if anything lists files. Returns a warning if its date is ambiguous.
    pub fn list(&self, entry: &Entry<'_>, listing: &mut Listing) -> Option<Diagnostic> {
        self.options.is_site().then_some(())?;
        let date =
            entry.puzzle.metadata().date.as_deref().map(|text| date_of(text, self.run.query.date_order));
        listing.add(entry, date.clone().and_then(Result::ok), || series_of(entry));
        date?
            .err()
            .filter(|fault| fault.severity() == Severity::Error)
            .map(|fault| fault.with_severity(Severity::Warning))
    }

    fn navigation_of(&self, path: &Path) -> Navigation {
        let root = "../".repeat(path.components().count().saturating_sub(1));
        let (has_index, has_feed) = (self.options.index, self.options.feed.is_some());
        let mut navigation = Navigation { root, has_index, has_feed, ..Navigation::default() };
        self.site.inspect(|site| site.place(path, &mut navigation));
        navigation
    }

    pub fn publish(&self, documents: &[Document]) -> Result<Vec<Published>, Diagnostic> {
        publish_all(self.outputs, documents).map_err(diagnostic_of)
    }

    /// One file for the whole source.
    fn whole(&self, run: &Run<'_>, job: &Job, built: &mut Built) -> Result<(), Error> {
        let (path, navigation) = (job.target.clone(), self.navigation_of(&job.target));
        let render = |run: &Run<'_>, out: Out<'_>, observer: &mut dyn Observer| {
            let (mut listing, mut first_warning) = (Listing::default(), None);
            let mut list = |batch: &Batch| {
                for entry in batch.entries() {
                    let warning = self.list(&entry, &mut listing);
                    first_warning =
                        first_warning.take().or(warning.map(|warning| batch.placed(warning, &entry)));
                }
            };
            let mut rendered = write_output(
                run,
                self.operation,
                &navigation,
                vec![&job.source.input],
                out,
                observer,
                &mut list,
            )?;
            first_warning
                .into_iter()
                .for_each(|first_warning| rendered.summary.report(first_warning, observer));
            Ok((rendered, listing))
        };
        // A source without puzzles has no output, so it cannot be in the way of anything.
        let mut file = self.xslt.is_none().then(|| self.outputs.begin(&path).map(OutputFile::making_folder));
        let mut xml = Vec::new();
        let sink = match &mut file {
            Some(Ok(file)) => Sink::File(file),
            Some(Err(_)) => Sink::Writer(&mut std::io::sink()),
            None => Sink::Writer(&mut xml),
        };
        let (rendered, listing) = with_reread(run, sink, &mut built.messages, render)?;
        built.summary = rendered.summary;
        if rendered.is_whole {
            let publish = |file: std::io::Result<_>| {
                self.outputs.publish(file?, &path, &Claim::Derived(job.origin.clone()))
            };
            let published = file.map(publish).transpose().map_err(failure_at(self.outputs, &path))?;
            let state = published.map_or(State::Waiting(xml), State::Placed);
            built.results.push(Made { path, state, listing });
        }
        Ok(())
    }

    /// A file for each puzzle.
    fn split(&self, run: &Run<'_>, layout: &dyn Layout, job: &Job, built: &mut Built) -> Result<(), Error> {
        let work = |batch: &Batch| {
            let mut results = Vec::new();
            let messages = batch.messages(|entry, messages| {
                findings(entry, messages);
                let result =
                    self.single(layout, &Entry { ordinal: 0, is_only: true, ..*entry }, job, messages);
                messages.extend(result.map(|made| results.push(made)).err());
            });
            (results, messages)
        };
        each_batch(Batches::new(run, vec![&job.source.input], true), work, |batch, (results, messages)| {
            built.summary.add_batch(batch, messages, &mut built.messages);
            built.results.extend(results);
            Ok(())
        })
    }

    fn single(
        &self,
        layout: &dyn Layout,
        entry: &Entry<'_>,
        job: &Job,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Made, Diagnostic> {
        let path = self.path_of(entry, job)?;
        if let Some(rival) = self.contenders.rival(&path, &job.source.path, entry.number) {
            let message =
                format!("refused: {rival} would be written to {} too", self.outputs.path(&path).display());
            return Err(Diagnostic::new(Problem::Unwritable, message));
        }
        let (mut parts, mut listing, mut bytes) = (Parts::default(), Listing::default(), Vec::new());
        layout.entry(entry, &mut parts)?;
        warnings.extend(self.list(entry, &mut listing).into_iter().chain(layout.warning(entry)));
        let navigation = self.navigation_of(&path);
        let mut writer = layout.writer(&navigation);
        let written = writer
            .add(&mut std::iter::once(*entry), &parts, &mut bytes)
            .and_then(|()| writer.finish(&mut bytes));
        written.map_err(|error| diagnostic_of(error.in_output(&self.outputs.path(&path))))?;
        warnings.extend(writer.take_warnings());
        let state = match self.xslt {
            Some(_) => State::Waiting(bytes),
            None => State::Placed(self.publish(&[Document::derived(&path, bytes, &job.origin)])?[0]),
        };
        Ok(Made { path, state, listing })
    }
}
