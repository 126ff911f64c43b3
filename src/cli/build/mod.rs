//! `gridpress build`: all the outputs that a project file lists.

mod output;
mod project;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridpress::{Error, GenerateOptions, Inputs, Press, Puzzle, Settings, Summary};

use super::args::Build;
use super::reporter::{Reporter, say, verbosity};
use super::transform::Job;
use super::{Exit, depfile, transform, wording};
use output::Output;
use project::{Fault, Project, Table, fault};

pub fn run(arguments: &Build) -> Result<Exit> {
    let file = if arguments.project.is_dir() {
        arguments.project.join(Build::USUAL)
    } else {
        arguments.project.clone()
    };
    build(arguments, file.clone()).or_else(|error| {
        tell(&file, &error.downcast()?);
        Ok(Exit::Failure)
    })
}

fn tell(file: &Path, Fault { line, cause }: &Fault) {
    say(format_args!("{}:{line}: error: {cause}", file.display()));
}

/// All keys are checked before anything is made.
fn build(arguments: &Build, file: PathBuf) -> Result<Exit> {
    let bytes = std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let project = Project::parse(&bytes, &file)?;
    let mut outputs = outputs_of(&project)?;
    let requests: Vec<Request> =
        project.generate.iter().map(|table| Request::new(table, &project)).collect::<Result<_, _>>()?;
    let targets: Vec<PathBuf> =
        outputs.iter().flat_map(|output| &output.jobs).filter_map(|job| job.output.clone()).collect();
    let rule = arguments
        .depfile
        .as_deref()
        .map(|path| depfile::Rule::new(path, &targets, Some(&file)))
        .transpose()?;
    for job in outputs.iter_mut().flat_map(|output| &mut output.jobs) {
        job.press.threads = arguments.jobs.or(job.press.threads);
        job.press.force |= arguments.force;
    }

    let is_quiet = arguments.quiet || outputs.iter().all(|output| output.options.common.quiet);
    let mut reporter = Reporter::new(verbosity(is_quiet), true).without_repeats();
    let mut generated = Vec::new();
    for request in &requests {
        generated.extend(request.puzzles(&outputs[0].jobs[0].press, &generated, &mut reporter)?);
    }
    // No output may replace what another one reads.
    let read = outputs
        .iter()
        .flat_map(|output| &output.read)
        .chain(requests.iter().flat_map(|request| &request.avoid))
        .chain([&file]);
    let puzzles = Puzzles { file: &file, generated, protected: read.collect() };
    let (mut summaries, mut faults) = (Vec::new(), Vec::new());
    for (output, job) in outputs.iter().flat_map(|output| output.jobs.iter().map(move |job| (output, job))) {
        match puzzles.write(output, job, &mut reporter) {
            Ok(summary) => summaries.push(summary),
            Err(error) => faults.push(output.fault_for(&error)),
        }
    }
    reporter.finish(Some(transform::counts(&summaries)));
    faults.dedup_by(|one, other| one.cause == other.cause);
    faults.iter().for_each(|fault| tell(&file, fault));
    if !faults.is_empty() {
        return Ok(Exit::Failure);
    }
    rule.map(|rule| rule.write(&summaries)).transpose()?;
    Ok(summaries.iter().map(Exit::from).max().unwrap_or(Exit::Success))
}

/// What the outputs are made from, beside their sources.
struct Puzzles<'a> {
    file: &'a Path,
    generated: Vec<Puzzle>,
    protected: Vec<&'a PathBuf>,
}

impl Puzzles<'_> {
    fn write(&self, output: &Output, job: &Job, reporter: &mut Reporter) -> Result<Summary> {
        let mut inputs = self.protected.iter().fold(output.options.common.named_inputs()?, Inputs::protect);
        if !self.generated.is_empty() && !output.has_own_sources {
            inputs = inputs.puzzles_of(self.file, self.generated.clone());
        }
        if let Some(folder) = job.output.as_deref().and_then(Path::parent) {
            std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        }
        let summary = job.run(inputs, reporter)?;
        ensure!(summary.puzzles() + summary.errors + summary.pruned > 0, "no puzzle found");
        Ok(summary)
    }
}

/// Fails for an output that could put answers into a site that holds them back.
fn check_held_answers(outputs: &[Output]) -> Result<(), Fault> {
    let sites =
        outputs.iter().map(|output| &output.jobs[0]).filter(|job| job.press.render.publication.hold_answers);
    for site in sites.filter_map(|job| job.output.as_deref()) {
        let is_inside =
            |output: &&Output| output.jobs[0].output.as_deref().is_some_and(|path| path.starts_with(site));
        if let Some(output) = outputs
            .iter()
            .filter(is_inside)
            .find(|output| output.key("hold-answers").or(output.key("show")).is_none())
        {
            let advice = "state show = \"puzzle\", or hold-answers = false if it may have them";
            return Err(fault(
                output.line,
                format_args!("this output lies in a site that holds its answers back; {advice}"),
            ));
        }
    }
    Ok(())
}

/// A file without any table of outputs is one itself.
fn outputs_of(project: &Project) -> Result<Vec<Output>, Fault> {
    let outputs: Vec<Output> = match &project.outputs[..] {
        [] => {
            let (whole, alone) = (
                Table { line: 1, keys: project.shared.clone() },
                Project { folder: project.folder.clone(), ..Project::default() },
            );
            vec![Output { has_own_sources: false, ..Output::new(&whole, &alone)? }]
        }
        tables => tables.iter().map(|table| Output::new(table, project)).collect::<Result<_, _>>()?,
    };
    check_held_answers(&outputs)?;
    let is_used = |name: &str| outputs.iter().flat_map(|output| &output.keys).any(|key| key.name == name);
    if let Some(key) = project.shared.iter().find(|key| !is_used(&key.name)) {
        return Err(key.fault("it applies to none of the outputs"));
    }
    let mut files = HashSet::new();
    for output in &outputs {
        let common = &output.options.common;
        if common.inputs.is_empty() && common.board.is_empty() && project.generate.is_empty() {
            return Err(fault(
                output.line,
                "there are no puzzles; name some sources, or add a table [[generate]]",
            ));
        }
        for path in
            output.jobs.iter().filter(|job| job.folder.is_none()).filter_map(|job| job.output.as_deref())
        {
            if !files.insert(std::path::absolute(path).unwrap_or(path.into())) {
                return Err(fault(output.line, format_args!("{} is written twice", path.display())));
            }
        }
    }
    Ok(outputs)
}

/// A table that asks for new puzzles.
struct Request {
    line: usize,
    options: GenerateOptions,
    avoid: Vec<PathBuf>,
    collection: Option<String>,
}

impl Request {
    fn new(table: &Table, project: &Project) -> Result<Self, Fault> {
        let mut request = Self {
            line: table.line,
            options: GenerateOptions::default(),
            avoid: Vec::new(),
            collection: None,
        };
        for key in &table.keys {
            match &*key.name {
                "avoid" => request.avoid.extend(key.values.iter().map(|path| project.folder.join(path))),
                "collection" => request.collection = Some(key.only_value()?.into()),
                _ if output::set(&mut request.options, key, &project.folder)?.is_some() => {}
                _ => {
                    return Err(key.unknown(
                        GenerateOptions::ALL.iter().map(|setting| setting.key).chain(["avoid", "collection"]),
                    ));
                }
            }
        }
        match request.options.seed {
            Some(_) => Ok(request),
            None => Err(fault(
                table.line,
                "new puzzles need a seed, such as seed = 1, so that each build makes the same",
            )),
        }
    }

    /// None repeats one of the `earlier` ones.
    fn puzzles(
        &self,
        press: &Press,
        earlier: &[Puzzle],
        reporter: &mut Reporter,
    ) -> Result<Vec<Puzzle>, Fault> {
        let mut plain = Press::default();
        plain.threads = press.threads;
        let avoid = self.avoid.iter().fold(Inputs::new().puzzles(earlier.into()), Inputs::path);
        let placed = |error: Error| match &error {
            Error::Input(message) => fault(self.line, format_args!("avoid: {}", wording::line(message))),
            _ => fault(self.line, wording::error(&error.into())),
        };
        let labelled = |puzzle: Puzzle| {
            let mut labels = puzzle.metadata().clone();
            labels.collection = self.collection.as_deref().map(Into::into);
            puzzle.with_metadata(labels)
        };
        Ok(plain
            .generate(&self.options, avoid, reporter)
            .map_err(placed)?
            .into_iter()
            .map(labelled)
            .collect())
    }
}
