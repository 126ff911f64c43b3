//! `gridpress inspect`: an inspection in words or as JSON, with its mapping as options.

use std::io::{self, Write};

use anyhow::Result;
use gridpress::printable;
use gridpress::{Diagnostic, Inspection, PuzzleRun, Syntax};
use serde_json::{Value, json};

use super::args::Inspect;
use super::session::Session;
use super::{Exit, plural, verbosity, wording};

pub fn run(Inspect { to, output, common }: &Inspect) -> Result<Exit> {
    let mut session = Session::new(common, verbosity(common.quiet), output.is_none())?;
    let extension = output.as_deref().and_then(|path| path.extension()?.to_str());
    let write = if to.as_deref().or(extension).is_some_and(|format| format.eq_ignore_ascii_case("json")) {
        as_json
    } else {
        as_text
    };
    let inputs = common.to_inputs()?;
    let summary =
        session.write(output.as_deref(), |press, to, reporter| press.inspect(inputs, to, reporter, write))?;
    session.reporter.finish(None);
    Ok(Exit::from(&summary))
}

fn name_of(syntax: Option<Syntax>) -> Option<String> {
    Some(format!("{:?}", syntax?).to_lowercase())
}

/// The arguments that state the reading of a run.
fn arguments_for(run: &PuzzleRun) -> Option<Vec<String>> {
    let paths = run.mapping.as_ref()?.paths().map(|(key, path)| ("--map", format!("{key}={path}")));
    let order = run.order.map(|order| ("--order", format!("{order:?}").to_lowercase()));
    let base = run.base.map(|base| ("--base", base.to_string()));
    Some(paths.chain(order).chain(base).flat_map(|(flag, value)| [flag.to_owned(), value]).collect())
}

fn for_shell(arguments: &[String]) -> String {
    let quoted = |argument: &String| {
        if argument.contains('=') {
            format!("'{}'", argument.replace('\'', "'\\''"))
        } else {
            argument.clone()
        }
    };
    arguments.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn as_text(inspection: &Inspection, out: &mut dyn Write) -> io::Result<()> {
    let mut line = |text: String| writeln!(out, "{}", printable(&text));
    let Inspection { file, runs, errors, passed_over, .. } = inspection;
    let (file, count) =
        (file.as_deref().unwrap_or("-".as_ref()).display(), runs.iter().map(|run| run.count).sum());
    let syntax = name_of(inspection.syntax).map(|name| format!(", read as {name}")).unwrap_or_default();
    line(format!("{file}: {}{syntax}", plural(count, "puzzle")))?;
    for run in runs {
        let ([first, last], [start, end]) = (run.numbers, &run.places);
        line(String::new())?;
        line(match run.count {
            1 => format!("puzzle {first}, at {start}"),
            count if count == last - first + 1 => format!("puzzles {first} to {last}, from {start} to {end}"),
            count => format!("{count} of the puzzles {first} to {last}, from {start} to {end}"),
        })?;
        let facts =
            [("element", run.path.clone()), ("shape", run.shape.to_owned()), ("grid", run.rules.join(", "))];
        let sources = run.sources.iter().map(|(what, from)| (*what, format!("from {from}")));
        let unused = [("not used", run.unused.join(", "))];
        let notes = run.notes.iter().map(|note| ("assumed", wording::message(note)));
        for (what, text) in
            facts.into_iter().chain(sources).chain(unused).chain(notes).filter(|(_, text)| !text.is_empty())
        {
            line(format!("  {what:<12}{text}"))?;
        }
        match arguments_for(run) {
            Some(arguments) => line(format!("  {}", for_shell(&arguments)))?,
            None if run.path.is_empty() => {}
            None => line("  no mapping was found that states this reading".to_owned())?,
        }
    }
    if !errors.is_empty() {
        line(String::new())?;
        line("not read".to_owned())?;
        errors.iter().try_for_each(|error| line(format!("  {}", wording::line(error))))?;
    }
    if !passed_over.is_empty() {
        line(String::new())?;
        line("passed over".to_owned())?;
    }
    for passed in passed_over {
        let more =
            if passed.count > 1 { format!(" and {} more like it", passed.count - 1) } else { String::new() };
        let place = format!("{} {}", passed.place, passed.path);
        line(format!("  {}{more}: {}", place.trim_end(), passed.reason))?;
    }
    line(String::new())
}

/// One object on one line, so that several inputs make JSON Lines.
fn as_json(inspection: &Inspection, out: &mut dyn Write) -> io::Result<()> {
    let problem = |problem: &Diagnostic| {
        json!({
            "problem": problem.problem().as_str(),
            "member": problem.member(),
            "line": problem.position().map(|position| position.line),
            "column": problem.position().map(|position| position.column),
            "message": wording::message(problem),
        })
    };
    let run = |run: &PuzzleRun| {
        let map = run.mapping.as_ref().map(|mapping| mapping.paths().collect::<Value>());
        json!({
            "count": run.count,
            "numbers": run.numbers,
            "places": run.places,
            "path": run.path,
            "shape": run.shape,
            "rules": run.rules,
            "sources": run.sources.iter().map(|(what, from)| json!({ "what": what, "from": from })).collect::<Value>(),
            "unused": run.unused,
            "assumed": run.notes.iter().map(problem).collect::<Value>(),
            "map": map,
            "arguments": arguments_for(run),
        })
    };
    let passed = inspection.passed_over.iter().map(|passed| json!({ "count": passed.count, "place": passed.place, "path": passed.path, "reason": passed.reason }));
    let object = json!({
        "version": 1,
        "file": inspection.file.as_ref().map(|file| file.to_string_lossy()),
        "syntax": name_of(inspection.syntax),
        "runs": inspection.runs.iter().map(run).collect::<Value>(),
        "errors": inspection.errors.iter().map(problem).collect::<Value>(),
        "passed_over": passed.collect::<Value>(),
    });
    writeln!(out, "{object}")
}
